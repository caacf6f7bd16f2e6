//! The arguments that name a pair, a start and a goal.

use super::choices::one_of;
use super::output::{self, Output, counted, row};
use crate::store::finder_of;
use clap::Args;
use rollatlas_core::error::{Locate, Result, fault, quote};
use rollatlas_core::floor::Floor;
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::map::Face;
use rollatlas_core::roll::{Destination, Move, Position, Rule, Searched, Stance, Start};
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Tiling};
use rollatlas_formats::Finder;
use rollatlas_formats::text;
use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
pub struct FromRun {
    /// Look up ids in this run, or in this folder of `settle`. That is quicker than enumerating
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// In a file, two shapes are the same if each side differs from its partner by at most this share of its length [default: 0.1%, or more if the file's numbers are rounded]
    #[arg(long, value_name = "SHARE")]
    tolerance: Option<Tolerance>,
}

impl FromRun {
    pub fn finder(&self) -> Result<Finder> {
        let mut finder = self.from.as_deref().map_or_else(|| Ok(Finder::default()), finder_of)?;
        finder.stored.insert(0, Box::new(crate::explain::Witnesses));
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
    /// Start on this cell (or tile of a patch) with this face down, and with this side of the face on the cell's side 0
    /// [default: the best start]
    #[arg(long, value_name = "CELL,FACE,SIDE", value_parser = parse_start)]
    pub start: Option<Start>,
}

impl StartArgument {
    /// `None` only if no face fits a tile.
    pub fn position(&self, searched: &dyn Searched) -> Result<Option<Position>> {
        searched.position_or_best(self.start).at(|| "--start".into())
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

/// Cells, faces and sides count from 0.
fn counting(numbers: &[i32]) -> Option<Vec<u32>> {
    numbers.iter().map(|&number| number.try_into().ok()).collect()
}

fn parse_start(list: &str) -> Result<Start> {
    match counting(&integers(list)?).as_deref() {
        Some(&[cell, face, side]) => Ok(Start { cell: Face(cell), face: Face(face), side }),
        _ => Err(fault!("expected three numbers that count from 0, as in 0,2,1")),
    }
}

/// A goal on a tiling, where the cell is followed by its shift, or else on a patch.
pub fn parse_destination<const HAS_SHIFT: bool>(list: &str) -> Result<Destination> {
    let mut numbers = integers(list)?;
    let shift = if HAS_SHIFT {
        (numbers.len() >= 3).then(|| Shift(numbers.remove(1), numbers.remove(1)))
    } else {
        Some(Shift::ZERO)
    };
    let destination = || {
        let numbers = counting(&numbers)?;
        Destination::new(Tile { cell: Face(*numbers.first()?), shift: shift? }, &numbers[1..])
    };
    let tile = if HAS_SHIFT { "CELL,X,Y" } else { "TILE" };
    destination().ok_or_else(|| {
        fault!(
            "expected {tile} or {tile},FACE or {tile},FACE,SIDE; cells, tiles, faces and sides count from 0"
        )
    })
}

/// The answer to `--to`.
pub fn print_route(out: &mut Output, floor: &dyn Floor, route: Option<&[Move]>) -> Result<()> {
    let Some(moves) = route else {
        let opening = if floor.is_patch() { "Within the patch there" } else { "There" };
        return Ok(writeln!(out, "\n{opening} is no way from the start to that goal.")?);
    };
    writeln!(out, "\nA shortest way takes {}.", counted(moves.len(), "move"))?;
    let mut rows =
        vec![row(["over side", &format!("to {}", floor.noun()), "of period", "face down", "its side"])];
    for Move { over, to: Stance { tile, face, side }, .. } in moves {
        rows.push(row([over as &dyn Display, &tile.cell.0, &tile.shift, &face.0, side]));
    }
    // A patch has no periods.
    rows.iter_mut().filter(|_| floor.is_patch()).for_each(|row| drop(row.remove(2)));
    if moves.is_empty() { Ok(()) } else { output::table(out, &rows) }
}
