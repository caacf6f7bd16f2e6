//! The append-only file in which a run keeps its records until it writes its tables.
//!
//! A frame is a length, a CRC-32 and a payload. A unit of work is appended in one piece: its
//! records, and then its number. Whatever follows the last whole unit was cut short by a kill or
//! a full disk, and is dropped. A repeated unit counts once. Memory holds only an index, with one entry for each tiling.

use super::Record;
use rollatlas_core::error::{Locate, Result, fault};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const HEADER: usize = 8;

#[derive(Serialize, Deserialize)]
enum Frame<R> {
    Record(R),
    Done { unit: usize, records: usize },
}

fn push_frame(bytes: &mut Vec<u8>, frame: &Frame<&Record>) -> Result<()> {
    let payload = postcard::to_stdvec(frame).map_err(|error| fault!("cannot encode a record: {error}"))?;
    bytes.extend((payload.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(&payload).to_le_bytes());
    bytes.extend(payload);
    Ok(())
}

/// The payload of the next frame, or `None` if it is not whole.
fn read_frame(file: &mut impl Read) -> Result<Option<Vec<u8>>> {
    let (mut header, mut payload) = (Vec::new(), Vec::new());
    file.take(HEADER as u64).read_to_end(&mut header)?;
    let [a, b, c, d, e, f, g, h] = header[..] else { return Ok(None) };
    let length = u32::from_le_bytes([a, b, c, d]);
    payload.reserve(length.min(1 << 20) as usize);
    file.take(length.into()).read_to_end(&mut payload)?;
    Ok((length > 0 && crc32fast::hash(&payload) == u32::from_le_bytes([e, f, g, h])).then_some(payload))
}

/// Where one tiling's record lies.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    k: u32,
    tiling: Box<str>,
    file: usize,
    offset: u64,
}

/// The records of one or more journals, in the order of the tables.
#[derive(Default)]
pub struct Index {
    files: Vec<PathBuf>,
    pub places: Vec<Place>,
}

impl Index {
    /// Adds a journal's whole units, and returns their numbers and the length of the file up to there.
    pub fn add(&mut self, path: &Path) -> Result<(BTreeSet<usize>, u64)> {
        let mut file = BufReader::new(File::open(path).in_file(path)?);
        let (mut units, mut pending, mut offset, mut whole) = (BTreeSet::new(), Vec::new(), 0, 0);
        while let Some(payload) = read_frame(&mut file).in_file(path)? {
            let end = offset + (HEADER + payload.len()) as u64;
            match postcard::from_bytes::<Frame<(u32, &str)>>(&payload) {
                Ok(Frame::Record((k, id))) => {
                    pending.push(Place { k, tiling: id.into(), file: self.files.len(), offset })
                }
                Ok(Frame::Done { unit, records }) => {
                    pending.sort();
                    pending.dedup_by(|a, b| a.tiling == b.tiling);
                    // A unit that has lost or gained a record is done again.
                    if pending.len() == records && units.insert(unit) {
                        self.places.append(&mut pending);
                    }
                    pending.clear();
                    whole = end;
                }
                Err(_) => break,
            }
            offset = end;
        }
        self.files.push(path.to_owned());
        self.places.sort();
        Ok((units, whole))
    }

    /// A tiling that has two records.
    pub fn repeated(&self) -> Option<&str> {
        self.places.windows(2).find(|pair| pair[0].tiling == pair[1].tiling).map(|pair| &*pair[0].tiling)
    }

    pub fn read(&self, places: &[Place]) -> Result<Vec<Record>> {
        let mut by_file: Vec<(usize, &Place)> = places.iter().enumerate().collect();
        by_file.sort_by_key(|(_, place)| (place.file, place.offset));
        let mut records = Vec::with_capacity(places.len());
        for run in by_file.chunk_by(|a, b| a.1.file == b.1.file) {
            let path = &self.files[run[0].1.file];
            let mut file = File::open(path).in_file(path)?;
            for &(row, place) in run {
                file.seek(SeekFrom::Start(place.offset)).in_file(path)?;
                match read_frame(&mut file).in_file(path)?.map(|payload| postcard::from_bytes(&payload)) {
                    Some(Ok(Frame::Record(record))) => records.push((row, record)),
                    _ => return Err(fault!("the record of {} is damaged", place.tiling).in_file(path)),
                }
            }
        }
        records.sort_by_key(|&(row, _)| row);
        Ok(records.into_iter().map(|(_, record)| record).collect())
    }

    /// Writes all records in order, as one unit. This is the file that a shard keeps for `merge`.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut file = BufWriter::new(File::create(path).in_file(path)?);
        let mut write = |frame: Frame<&Record>| {
            let mut bytes = Vec::new();
            push_frame(&mut bytes, &frame)?;
            file.write_all(&bytes).in_file(path)
        };
        for places in self.places.chunks(256) {
            self.read(places)?.iter().try_for_each(|record| write(Frame::Record(record)))?;
        }
        write(Frame::Done { unit: 0, records: self.places.len() })?;
        file.flush().and_then(|()| file.get_ref().sync_all()).in_file(path)
    }
}

pub struct Journal {
    path: PathBuf,
    file: Mutex<File>,
}

impl Journal {
    /// Opens or begins a journal, and says which units it already has.
    pub fn resume(path: &Path) -> Result<(Journal, BTreeSet<usize>)> {
        let file = File::options().create(true).append(true).open(path).in_file(path)?;
        let (units, whole) = Index::default().add(path)?;
        file.set_len(whole).in_file(path)?;
        Ok((Journal { path: path.to_owned(), file: Mutex::new(file) }, units))
    }

    pub fn append(&self, unit: usize, records: &[Record]) -> Result<()> {
        let mut bytes = Vec::new();
        records
            .iter()
            .map(Frame::Record)
            .chain([Frame::Done { unit, records: records.len() }])
            .try_for_each(|frame| push_frame(&mut bytes, &frame))?;
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(&bytes).in_file(&self.path)
    }
}

impl Drop for Journal {
    /// An empty journal has nothing to resume.
    fn drop(&mut self) {
        if self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}
