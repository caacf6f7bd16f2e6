//! The arguments that name a pair, a start and a goal.

use super::choices::one_of;
use crate::store::finder_of;
use clap::Args;
use rollatlas_core::error::{Locate, Result, fault, quote};
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::map::Face;
use rollatlas_core::roll::{Destination, Position, Rolling, Rule, Stance, Start};
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Tiling};
use rollatlas_formats::Finder;
use rollatlas_formats::text;
use std::path::PathBuf;

#[derive(Args)]
pub struct FromRun {
    /// Also find the tilings and solids of this run, or the witnesses of this folder of `settle`, so that their ids need no enumeration
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// In a file, two shapes are the same if each side differs from its partner by at most this share of its length [default: 0.1%, and what the file's rounding explains]
    #[arg(long, value_name = "SHARE")]
    tolerance: Option<Tolerance>,
}

impl FromRun {
    pub fn finder(&self) -> Result<Finder> {
        let finder = self.from.as_deref().map_or_else(|| Ok(Finder::default()), finder_of)?;
        Ok(Finder { tolerance: self.tolerance.unwrap_or_default(), ..finder })
    }
}

#[derive(Args)]
pub struct FitArgument {
    /// What a face must share with a tile: its shape, or only its number of sides
    #[arg(long, default_value = "shape", ignore_case = true)]
    #[arg(value_parser = one_of([(Rule::Shape, "shape".into()), (Rule::Sides, "sides".into())]))]
    pub fit: Rule,
}

#[derive(Args)]
pub struct PairArguments {
    /// An id (cube, j37), a name ("square pyramid") or a file
    solid: String,
    /// An id (1u02), vertex types (3.4.6.4) or a file
    tiling: String,
    #[command(flatten)]
    pub from: FromRun,
}

impl PairArguments {
    pub fn resolve(&self) -> Result<(Solid, Tiling)> {
        let finder = self.from.finder()?;
        Ok((finder.solid(&self.solid)?, finder.tiling(&self.tiling)?))
    }
}

#[derive(Args)]
pub struct StartArgument {
    /// Start on this cell with this face down, and this side of it on the cell's side 0
    /// [default: the best start]
    #[arg(long, value_name = "CELL,FACE,SIDE", value_parser = parse_start)]
    pub start: Option<Start>,
}

impl StartArgument {
    /// `None` only if the pair is incompatible.
    pub fn position(&self, graph: &Rolling) -> Result<Option<Position>> {
        match self.start {
            Some(start) => graph.pair().position(start).map(Some).at(|| "--start".into()),
            None => Ok(graph.best_start()),
        }
    }
}

/// With spaces for the brackets and colons that people write in a list.
pub fn unbracketed(list: &str) -> String {
    list.replace(['(', ')', '[', ']', ':', ';'], " ")
}

/// Whole numbers between commas, colons or spaces, in brackets or not.
pub fn integers(list: &str) -> Result<Vec<i32>> {
    let bare = unbracketed(list);
    let integer = |word: &str| word.parse::<i32>().ok().filter(|n| n.unsigned_abs() <= limits::BOARD_PERIODS);
    text::words(&bare)
        .map(|word| {
            integer(word).ok_or_else(|| fault!("{} is not a whole number of at most a million", quote(word)))
        })
        .collect()
}

fn start(cell: i32, face: i32, side: i32) -> Result<Start> {
    match [cell, face, side].map(u32::try_from) {
        [Ok(cell), Ok(face), Ok(side)] => Ok(Start { cell: Face(cell), face: Face(face), side }),
        _ => Err(fault!("cells, faces and sides count from 0")),
    }
}

fn parse_start(list: &str) -> Result<Start> {
    match integers(list)?[..] {
        [cell, face, side] => start(cell, face, side),
        _ => Err(fault!("expected three numbers, as in 0,2,1")),
    }
}

pub fn parse_destination(list: &str) -> Result<Destination> {
    match integers(list)?[..] {
        [cell, x, y] => Ok(Destination::Tile(Tile { cell: start(cell, 0, 0)?.cell, shift: Shift(x, y) })),
        [cell, x, y, face] => {
            let Start { cell, face, .. } = start(cell, face, 0)?;
            Ok(Destination::Face(Tile { cell, shift: Shift(x, y) }, face))
        }
        [cell, x, y, face, side] => {
            let Start { cell, face, side } = start(cell, face, side)?;
            Ok(Destination::Stance(Stance { tile: Tile { cell, shift: Shift(x, y) }, face, side }))
        }
        _ => Err(fault!("expected CELL,X,Y or CELL,X,Y,FACE or CELL,X,Y,FACE,SIDE")),
    }
}
