//! Board files: JSON for any solid on any tiling, or else a grid for the die.

use super::{Board, Labels, Settings, parse_grid};
use crate::die;
use rollatlas_core::catalog::Finder;
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::formats::literal::{self, Object};
use rollatlas_core::formats::text::{self, quote};
use rollatlas_core::lattice::Shift;
use rollatlas_core::map::Face;
use rollatlas_core::roll::Pair;
use rollatlas_core::tiling::Tile;
use serde_json::{Value, json};
use std::path::Path;

pub fn read_board(path: &Path, settings: Settings, finder: &Finder) -> Result<Board> {
    let source = text::read(path)?;
    let is_json = text::lines(&source).next().is_some_and(|(_, first)| first.starts_with('{'));
    if is_json { parse_json(&source, path, settings, finder) } else { parse_grid(&source, settings) }
        .in_file(path)
}

fn parse_json(source: &str, path: &Path, mut settings: Settings, finder: &Finder) -> Result<Board> {
    let object: Object = literal::object(source)?;
    for (key, value) in object.0.iter().filter(|(_, value)| !value.is_null()) {
        let known = settings.learn(&key.to_lowercase(), value).at(|| format!("\"{key}\""))?;
        let other =
            ["solid", "tiling", "labels", "tiles", "name", "comment"].contains(&key.to_lowercase().as_str());
        ensure!(known || other, "the key {} is unknown", quote(key));
    }
    // A file that the board names is looked for beside it.
    let entry = |key: &str| -> Result<String> {
        let name = object
            .require(key)?
            .as_str()
            .ok_or_else(|| fault!("\"{key}\" must be an id, a name or a file"))?;
        let beside = path.parent().unwrap_or(path).join(name);
        Ok(if name.contains('.') && beside.is_file() {
            beside.to_string_lossy().into_owned()
        } else {
            name.into()
        })
    };
    let (solid, tiling) = (finder.solid(&entry("solid")?)?, finder.tiling(&entry("tiling")?)?);
    let labels = match (
        object.get("labels").map(|value| value.as_str().unwrap_or_default()),
        Labels::usual(&solid, settings.left_handed == Some(true)),
    ) {
        (None, usual) | (Some("top"), usual @ Labels::Pips(_)) => usual,
        (Some("top"), _) => Labels::top(&solid)?,
        (Some("down"), _) => Labels::Down,
        _ => return Err(fault!("\"labels\" must be \"top\" or \"down\"")),
    };

    let (mut board, tiles) =
        (Board::new(Pair { solid: &solid, tiling: &tiling }, labels, false), object.list("tiles")?);
    Board::check_size(tiles.len())?;
    let (shown, mut listed): (Vec<u32>, _) =
        (solid.map.darts().map(|dart| board.shown(dart)).collect(), rustc_hash::FxHashSet::default());
    for (number, entry) in tiles.iter().enumerate() {
        let mut add = || -> Result<()> {
            let [cell, x, y, label @ ..] = literal::list(entry)? else {
                return Err(fault!("expected [cell, x, y, label]"));
            };
            let tile = Tile {
                cell: Face(literal::index(cell)? as u32),
                shift: Shift(literal::integer(x)?, literal::integer(y)?),
            };
            board.pair().check_cell(tile.cell)?;
            ensure!(
                tile.shift.0.abs().max(tile.shift.1.abs()) <= 1_000_000,
                "it lies beyond the limit of a million periods"
            );
            ensure!(listed.insert(tile), "the tile is listed twice");
            match label {
                [] | [Value::Null] => _ = board.open.insert(tile, None),
                [mark] if mark == "." => _ = board.open.insert(tile, None),
                [mark] if mark == "#" => board.blocked.push(tile),
                [label] => {
                    let label = literal::index(label)? as u32;
                    ensure!(shown.contains(&label), "{} never shows the label {label}", solid.id);
                    board.open.insert(tile, Some(label));
                }
                _ => return Err(fault!("expected [cell, x, y, label]")),
            }
            Ok(())
        };
        add().at(|| format!("tile {number}"))?;
    }
    ensure!(!tiles.is_empty(), "the board has no tiles");
    settings.apply(board)
}

impl Board {
    /// The tiles as a file that [`read_board`] reads, for a board with the usual labels and no start.
    pub fn to_text(&self) -> String {
        if self.is_grid {
            let all = || self.open.keys().chain(&self.blocked).map(|&tile| self.place(tile));
            let [rows, columns] = [0, 1].map(|axis| all().map(|place| place[axis]).max().unwrap_or(0));
            let cell = |tile| {
                self.open
                    .get(&tile)
                    .map_or("#".into(), |label| label.map_or(".".into(), |label| label.to_string()))
            };
            return (0..=rows)
                .map(|row| {
                    (0..=columns).map(|column| cell(die::tile(row, column))).collect::<String>() + "\n"
                })
                .collect();
        }
        let entry = |(tile, label): (&Tile, &Option<u32>)| {
            format!("  {}", json!([tile.cell, tile.shift.0, tile.shift.1, label]))
        };
        let tiles: Vec<String> = self.open.iter().map(entry).collect();
        format!(
            "{{\"solid\": \"{}\", \"tiling\": \"{}\", \"tiles\": [\n{}\n]}}\n",
            self.solid.id,
            self.tiling.id,
            tiles.join(",\n")
        )
    }
}
