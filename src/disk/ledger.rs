//! The record of what a command wrote into a folder: each file's name, with its checksum.
//!
//! Each command has ledgers of its own, so that two can share a folder. A ledger names files
//! relative to itself.

use super::single::replace;
use rollatlas_core::error::{Locate, Result};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

/// Checksums by name. A name is relative to the folder, with `/` between its parts.
pub(super) type Checksums = BTreeMap<String, u32>;

const FIGURES: &str = "figures/.written.json";
/// Sheets have a ledger of their own, so that version control can ignore both together.
const SHEETS: &str = "figures/.written-sheets";
const ATLAS: &str = "atlas/.written.json";

/// A command that writes into a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    Run,
    Figures,
    Atlas,
    Prove,
    Settle,
    Nets,
    Papers,
    Data,
    Publish,
}

impl Writer {
    /// Whether its files join those that it wrote before. Otherwise they take their place.
    pub(super) fn adds(self) -> bool {
        matches!(self, Writer::Figures | Writer::Prove)
    }

    /// The outermost first. Beside results in JSON, a ledger's name must not match `*.json`.
    pub(super) fn ledgers(self) -> &'static [&'static str] {
        match self {
            Writer::Run => &[".written-by-run", FIGURES, SHEETS, ATLAS],
            Writer::Figures => &[FIGURES, SHEETS],
            Writer::Atlas => &[ATLAS],
            Writer::Prove => &[".written-by-prove"],
            Writer::Settle => &[".written.json"],
            Writer::Nets => &[".written-by-nets"],
            Writer::Papers => &[".written-by-papers"],
            Writer::Data => &[".written-by-data"],
            Writer::Publish => &[".written-by-publish"],
        }
    }
}

/// All that a writer's ledgers in a folder say.
#[derive(Default)]
pub(super) struct Recorded {
    pub files: Checksums,
    /// Files that have the name of a ledger, and are none.
    pub unreadable: Vec<&'static str>,
}

/// As in `figures/`.
fn folder_of(ledger: &str) -> &str {
    &ledger[..ledger.rfind('/').map_or(0, |slash| slash + 1)]
}

fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

impl Recorded {
    pub fn read(root: &Path, writer: Writer) -> Recorded {
        let mut recorded = Recorded::default();
        for &ledger in writer.ledgers().iter().filter(|ledger| root.join(ledger).exists()) {
            let bytes = fs::read(root.join(ledger)).unwrap_or_default();
            let Ok(files) = serde_json::from_slice::<Checksums>(&bytes) else {
                recorded.unreadable.push(ledger);
                continue;
            };
            let inside = files.into_iter().filter(|(name, _)| is_inside(name));
            recorded.files.extend(inside.map(|(name, sum)| (format!("{}{name}", folder_of(ledger)), sum)));
        }
        recorded
    }
}

/// Writes the ledgers that list these files, and removes those that would list nothing.
pub(super) fn record(root: &Path, writer: Writer, mut files: Checksums) -> Result<()> {
    for ledger in writer.ledgers().iter().rev() {
        let base = folder_of(ledger);
        let covered = if *ledger == SHEETS { "figures/sheets/" } else { base };
        let (in_folder, others): (Checksums, _) =
            files.into_iter().partition(|(name, _)| name.starts_with(covered));
        files = others;
        let in_folder: BTreeMap<&str, u32> =
            in_folder.iter().map(|(name, &sum)| (&name[base.len()..], sum)).collect();
        let path = root.join(ledger);
        if !in_folder.is_empty() {
            replace(&path, &serde_json::to_vec_pretty(&in_folder)?[..]).in_file(&path)?;
        } else if path.exists() {
            fs::remove_file(&path).in_file(&path)?;
        }
    }
    Ok(())
}
