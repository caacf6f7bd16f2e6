//! The append-only file in which a run keeps its records until it writes its tables.
//!
//! Each unit of work is appended as one frame: a length, a CRC-32, and a payload with the unit's number and its
//! records. Whatever follows the last whole frame was cut short by a kill or a full disk, and is dropped. A repeated
//! unit counts once. Memory holds only an index, with one entry for each tiling.

use super::rows::Record;
use crate::disk::Workspace;
use compact_str::CompactString;
use rollatlas_core::error::{Error, Locate, Result, fault};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const HEADER: u64 = 8;

fn damaged(error: postcard::Error) -> Error {
    fault!(Damaged: "a record is damaged: {error}; delete this file")
}

/// Where one tiling's record lies. Places are ordered as the tables are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    k: u32,
    tiling: CompactString,
    offset: u64,
    length: u32,
}

/// The records of one unit of work so far.
pub struct Entry(Vec<u8>);

impl Entry {
    pub fn new(unit: usize) -> Entry {
        Entry((unit as u64).to_le_bytes().into())
    }

    pub fn add(&mut self, record: &Record) -> Result<()> {
        let bytes = postcard::to_stdvec(record).map_err(damaged)?;
        self.0.extend((bytes.len() as u32).to_le_bytes());
        self.0.extend(bytes);
        Ok(())
    }
}

/// The whole units of a journal, and the places of their records.
#[derive(Default)]
pub struct Index {
    pub places: Vec<Place>,
    pub units: BTreeSet<usize>,
    /// The length of the file up to the end of its last whole frame.
    length: u64,
}

impl Index {
    /// Enters the next frame of the file.
    fn add(&mut self, Entry(payload): &Entry) -> Option<()> {
        self.length += HEADER + payload.len() as u64;
        let (unit, mut rest) = payload.split_first_chunk()?;
        self.units.insert(u64::from_le_bytes(*unit) as usize).then_some(())?;
        while let Some((length, records)) = rest.split_first_chunk() {
            // A record begins with the id and the k of its tiling.
            let (tiling, k) = postcard::from_bytes::<(&str, u32)>(records).ok()?;
            let length = u32::from_le_bytes(*length);
            self.places.push(Place {
                k,
                tiling: tiling.into(),
                offset: self.length - records.len() as u64,
                length,
            });
            rest = records.get(length as usize..)?;
        }
        Some(())
    }
}

/// The next frame, if it is whole.
fn read_frame(file: &mut File) -> Option<Entry> {
    let (mut header, mut payload) = ([[0; 4]; 2], Vec::new());
    file.read_exact(header.as_flattened_mut()).ok()?;
    let [length, checksum] = header.map(u32::from_le_bytes);
    file.take(length.into()).read_to_end(&mut payload).ok()?;
    (length > 0 && crc32fast::hash(&payload) == checksum).then_some(Entry(payload))
}

pub struct Journal {
    path: PathBuf,
    state: Mutex<(File, Index)>,
}

impl Journal {
    /// Opens or begins a journal, and says which units it already has.
    pub fn resume(workspace: &Workspace, path: &Path) -> Result<(Journal, BTreeSet<usize>)> {
        let (mut file, mut index) = (workspace.open_file(path)?, Index::default());
        while let Some(entry) = read_frame(&mut file) {
            index.add(&entry);
        }
        file.set_len(index.length).and_then(|()| file.seek(SeekFrom::End(0))).in_file(path)?;
        let units = index.units.clone();
        Ok((Journal { path: path.to_owned(), state: Mutex::new((file, index)) }, units))
    }

    pub fn append(&self, entry: &Entry) -> Result<()> {
        let header = [entry.0.len() as u32, crc32fast::hash(&entry.0)].map(u32::to_le_bytes);
        let (file, index) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(header.as_flattened()).and_then(|()| file.write_all(&entry.0)).in_file(&self.path)?;
        index.add(entry);
        Ok(())
    }

    /// The places of all records, in the order of the tables.
    pub fn into_places(self) -> Vec<Place> {
        let (_, mut index) = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        index.places.sort_unstable();
        index.places
    }

    /// Reads records from the journal at this path.
    pub fn read(path: &Path, places: &[Place]) -> Result<Vec<Record>> {
        let (mut file, mut bytes) = (rollatlas_core::input::open(path)?, Vec::new());
        let read = |place: &Place| {
            bytes.resize(place.length as usize, 0);
            file.seek(SeekFrom::Start(place.offset))?;
            file.read_exact(&mut bytes)?;
            postcard::from_bytes(&bytes).map_err(damaged)
        };
        places.iter().map(read).collect::<Result<_>>().in_file(path)
    }
}
