//! Board files: JSON for any solid on any floor, or else a grid for the die.

mod die_grid;
mod find_floor;
mod inline;
pub(super) mod json;
mod settings;
mod write;

pub use die_grid::parse_grid;
pub use find_floor::find_floor;
pub use settings::{FaceSettings, Settings};

use super::board::Board;
use json::parse_json;
use rollatlas_core::error::{Locate, Result};
use rollatlas_formats::{Finder, text};
use std::path::Path;

pub fn read_board(path: &Path, settings: Settings, finder: &Finder) -> Result<Board> {
    let source = text::read(path)?;
    let is_json = text::lines(&source).next().is_some_and(|(_, first)| first.starts_with('{'));
    let board =
        if is_json { parse_json(&source, path, settings, finder) } else { parse_grid(&source, settings) };
    board.in_file(path)
}
