//! Reads a JSON board, which may have any solid on any floor.

use super::settings::{Settings, setting_name};
use super::{find_floor, inline};
use crate::rolling::board::{Board, Labels};
use rollatlas_core::error::{Error, Locate, Result, ensure, fault, quote};
use rollatlas_core::floor::{Floor, FloorKind};
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::map::Face;
use rollatlas_core::tiling::Tile;
use rollatlas_formats::Finder;
use rollatlas_formats::literal::{self, Object};
use rustc_hash::FxHashSet;
use serde_json::Value;
use std::path::Path;

fn misshapen(floor: &dyn Floor) -> Error {
    fault!("expected [{}, label]", if floor.is_patch() { "tile" } else { "cell, x, y" })
}

/// The tile with which an entry of `tiles` begins, and the rest.
fn split_entry<'a>(floor: &dyn Floor, entry: &'a [Value]) -> Result<(Tile, &'a [Value])> {
    let (noun, cell, shift, rest) = match (floor.kind(), entry) {
        (FloorKind::Patch(_), [tile, rest @ ..]) => ("tiles", tile, Shift::ZERO, rest),
        (_, [cell, x, y, rest @ ..]) => {
            ("cells", cell, Shift(literal::integer(x)?, literal::integer(y)?), rest)
        }
        _ => return Err(misshapen(floor)),
    };
    let (cell, cells) = (literal::index(cell)?, floor.map().face_count());
    ensure!(cell < cells, OutOfRange: "{} has {noun} 0 to {}, not {cell}", floor.id(), cells - 1);
    let periods = shift.0.unsigned_abs().max(shift.1.unsigned_abs());
    const { assert!(limits::BOARD_PERIODS == 1_000_000, "the message spells the limit out") };
    ensure!(periods <= limits::BOARD_PERIODS, TooLarge: "it lies beyond the limit of a million periods");
    Ok((Tile { cell: Face(cell as u32), shift }, rest))
}

pub fn parse_json(source: &str, path: &Path, mut settings: Settings, finder: &Finder) -> Result<Board> {
    let object: Object = rollatlas_formats::objects::only(source)?;
    let mut keys = FxHashSet::default();
    for (key, value) in object.0.iter().filter(|(_, value)| !value.is_null()) {
        ensure!(keys.insert(setting_name(key, value)), "the key {} is set twice", quote(key));
        let known = settings.learn(&key.to_lowercase(), value).at(|| format!("\"{key}\""))?;
        let other = ["solid", "tiling", "radius", "seed", "labels", "tiles", "name", "comment"]
            .contains(&key.to_lowercase().as_str());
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
    let solid = match object.require("solid")? {
        form @ Value::Object(_) => inline::solid(form).at(|| "\"solid\"".into())?,
        _ => finder.solid(&entry("solid")?)?,
    };
    let radius = object.get("radius").map(literal::number).transpose().at(|| "\"radius\"".into())?;
    let seed =
        object.get("seed").map(literal::index).transpose().at(|| "\"seed\"".into())?.map(|seed| seed as u64);
    let floor = match object.require("tiling")? {
        Value::Object(form) if radius.is_none() && seed.is_none() => {
            inline::floor(form, finder.tolerance).at(|| "\"tiling\"".into())?
        }
        Value::Object(_) => return Err(fault!("a floor that is spelt out takes no radius or seed")),
        _ => find_floor(finder, &entry("tiling")?, radius, seed)?,
    };
    let left_handed = settings.left_handed == Some(true);
    let labels = match object.get("labels").map(|value| value.as_str().unwrap_or_default()) {
        None => Labels::usual(&solid, left_handed),
        Some("top") => Labels::on_top(&solid, left_handed)?,
        Some("down") => Labels::Down,
        _ => return Err(fault!("\"labels\" must be \"top\" or \"down\"")),
    };

    let mut board = Board::on(&solid, floor, labels)?;
    let tiles = object.list("tiles")?;
    Board::check_size(tiles.len())?;
    let shown = board.faces();
    let mut listed = FxHashSet::default();
    for (number, entry) in tiles.iter().enumerate() {
        let mut add = || -> Result<()> {
            let (tile, label) = split_entry(&*board.floor, literal::list(entry)?)?;
            ensure!(listed.insert(tile), "the tile is listed twice");
            let label = match label {
                [mark] if mark == "#" => {
                    board.blocked.push(tile);
                    return Ok(());
                }
                [] | [Value::Null] => None,
                [mark] if mark == "." => None,
                [label] => {
                    let label = literal::index(label)? as u32;
                    ensure!(shown.contains(&label), OutOfRange: "{} never shows the label {label}", solid.id());
                    Some(label)
                }
                _ => return Err(misshapen(&*board.floor)),
            };
            board.open.insert(tile, label);
            Ok(())
        };
        add().at(|| format!("tile {number}"))?;
    }
    ensure!(!tiles.is_empty(), "the board has no tiles");
    settings.apply(board)
}
