//! The append-only file in which a run keeps its records until it writes its tables.
//!
//! A frame is a length, a CRC-32 and a payload. A unit of work is appended in one piece: its
//! records, and then its number. Whatever follows the last whole unit was cut short by a kill or
//! a full disk, and is dropped. A repeated unit counts once. Memory holds only an index, with one
//! entry for each tiling.

use super::record::Record;
use crate::disk::Workspace;
use compact_str::CompactString;
use rollatlas_core::error::{Locate, Result, fault};
use rollatlas_core::input;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const HEADER: usize = 8;

#[derive(Serialize, Deserialize)]
enum Frame<R> {
    Record(R),
    Done { unit: usize, records: usize },
}

fn push_frame(bytes: &mut Vec<u8>, frame: &Frame<&Record>) -> Result<()> {
    let payload =
        postcard::to_stdvec(frame).map_err(|error| fault!(Defect: "cannot encode a record: {error}"))?;
    bytes.extend((payload.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(&payload).to_le_bytes());
    bytes.extend(payload);
    Ok(())
}

/// The payload of the next frame, or `None` if it is not whole.
fn read_frame(file: &mut impl Read) -> Result<Option<Vec<u8>>> {
    let mut header = Vec::new();
    file.take(HEADER as u64).read_to_end(&mut header)?;
    let [a, b, c, d, e, f, g, h] = header[..] else { return Ok(None) };
    let length = u32::from_le_bytes([a, b, c, d]);
    let checksum = u32::from_le_bytes([e, f, g, h]);
    // A damaged length must not reserve gigabytes.
    let mut payload = Vec::with_capacity(length.min(1 << 20) as usize);
    file.take(length.into()).read_to_end(&mut payload)?;
    Ok((length > 0 && crc32fast::hash(&payload) == checksum).then_some(payload))
}

/// Where one tiling's record lies. Places are ordered as the tables are.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    k: u32,
    tiling: CompactString,
    offset: u64,
}

/// The whole units of a journal, and their records in the order of the tables.
#[derive(Default)]
pub struct Index {
    path: PathBuf,
    pub places: Vec<Place>,
    pub units: BTreeSet<usize>,
    /// The length of the file up to the end of its last whole unit.
    length: u64,
}

impl Index {
    pub fn of(path: &Path) -> Result<Index> {
        let mut file = BufReader::new(input::open(path)?);
        let mut index = Index { path: path.into(), ..Index::default() };
        let mut pending = Vec::new();
        let mut offset = 0;
        while let Some(payload) = read_frame(&mut file).in_file(path)? {
            let end = offset + (HEADER + payload.len()) as u64;
            match postcard::from_bytes::<Frame<(&str, u32)>>(&payload) {
                Ok(Frame::Record((id, k))) => pending.push(Place { k, tiling: id.into(), offset }),
                Ok(Frame::Done { unit, records }) => {
                    pending.sort();
                    pending.dedup_by(|a, b| a.tiling == b.tiling);
                    // A unit that has lost or gained a record is done again.
                    if pending.len() == records && index.units.insert(unit) {
                        index.places.append(&mut pending);
                    }
                    pending.clear();
                    index.length = end;
                }
                Err(_) => break,
            }
            offset = end;
        }
        index.places.sort_unstable();
        Ok(index)
    }

    /// A tiling that has two records.
    pub fn repeated(&self) -> Option<&str> {
        self.places.windows(2).find(|pair| pair[0].tiling == pair[1].tiling).map(|pair| &*pair[0].tiling)
    }

    pub fn read(&self, places: &[Place]) -> Result<Vec<Record>> {
        let (path, mut file) = (&self.path, input::open(&self.path)?);
        let read = |place: &Place| {
            file.seek(SeekFrom::Start(place.offset))?;
            match read_frame(&mut file)?.map(|payload| postcard::from_bytes(&payload)) {
                Some(Ok(Frame::Record(record))) => Ok(record),
                _ => Err(fault!(Damaged: "the record of {} is damaged", place.tiling)),
            }
        };
        places.iter().map(read).collect::<Result<_>>().in_file(path)
    }
}

/// The records of one unit so far, as frames.
#[derive(Default)]
pub struct Entry {
    bytes: Vec<u8>,
    records: usize,
}

impl Entry {
    pub fn add(&mut self, records: &[Record]) -> Result<()> {
        self.records += records.len();
        records.iter().try_for_each(|record| push_frame(&mut self.bytes, &Frame::Record(record)))
    }
}

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
}

impl Journal {
    /// Opens or begins a journal, and says which units it already has.
    pub fn resume(workspace: &Workspace, path: &Path) -> Result<(Journal, BTreeSet<usize>)> {
        let mut file = workspace.open_file(path)?;
        let index = Index::of(path)?;
        file.set_len(index.length).and_then(|()| file.seek(SeekFrom::End(0))).in_file(path)?;
        Ok((Journal { path: path.to_owned(), file: Mutex::new(file) }, index.units))
    }

    pub fn append(&self, unit: usize, Entry { mut bytes, records }: Entry) -> Result<()> {
        push_frame(&mut bytes, &Frame::Done { unit, records })?;
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(&bytes).in_file(&self.path)
    }
}
