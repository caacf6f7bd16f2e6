//! Sadisticube (Baker, 2014): stack eight coloured blocks into a cube with one colour on each side.
//!
//! A block fits a corner of a target cube if it has that corner's three colours in the same
//! order. The target can be built just when blocks and corners have a perfect matching. The
//! paper's conditions on the graph of corners are necessary for that, but not sufficient.

mod census;
mod figure;
pub mod message;
mod survey;

#[cfg(test)]
mod tests;

pub use census::{Census, Counterexample, SetCount, census};
pub use figure::blocks_figure;
pub use survey::{Survey, parse_set};

use super::die::{self, Die, ORIENTATIONS};
use rollatlas_core::error::{Error, Result, ensure, quote};
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// The paper's colours 1 to 6.
pub const COLOURS: [&str; 6] = ["blue", "red", "green", "yellow", "orange", "purple"];
pub const CORNERS: [&str; 8] =
    ["top NW", "top NE", "top SE", "top SW", "bottom NW", "bottom NE", "bottom SE", "bottom SW"];
/// The faces at each corner, clockwise, as places in a [`ColouredBlock`].
pub const CORNER_FACES: [[usize; 3]; 8] =
    [[0, 5, 2], [0, 2, 3], [0, 3, 4], [0, 4, 5], [1, 2, 5], [1, 3, 2], [1, 4, 3], [1, 5, 4]];

struct Rotation {
    rolls: String,
    /// Where each face then comes from.
    source: [usize; 6],
}

/// The cube's 24 rotations, those with the fewest rolls first.
static ROTATIONS: LazyLock<Vec<Rotation>> = LazyLock::new(|| {
    let die = Die::new(false);
    let mut found = vec![(String::new(), 0)];
    let mut read = 0;
    while found.len() < ORIENTATIONS {
        let (rolls, orientation) = found[read].clone();
        read += 1;
        for (side, next) in die.roll[orientation].into_iter().enumerate() {
            if found.iter().all(|&(_, known)| known != next) {
                found.push((rolls.clone() + &die::letters([side]), next));
            }
        }
    }
    let source = |pips: u8| die.faces(0).iter().position(|&face| face == pips).unwrap_or(0);
    found
        .into_iter()
        .map(|(rolls, orientation)| Rotation { rolls, source: die.faces(orientation).map(source) })
        .collect()
});

/// The colours at top, bottom, north, east, south and west.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColouredBlock(pub [u8; 6]);

impl FromStr for ColouredBlock {
    type Err = Error;

    fn from_str(text: &str) -> Result<ColouredBlock> {
        let colour = |c: char| {
            (1..).zip(COLOURS).find(|(digit, name)| {
                c.to_digit(10) == Some((*digit).into()) || name.starts_with(c.to_ascii_lowercase())
            })
        };
        let colours: Option<Vec<u8>> =
            text.chars().filter(|c| !" -.".contains(*c)).map(|c| Some(colour(c)?.0)).collect();
        let colours = colours.and_then(|colours| <[u8; 6]>::try_from(colours).ok()).unwrap_or_default();
        ensure!(
            (1..=6).all(|colour| colours.contains(&colour)),
            "{} is no block: give top, bottom, north, east, south and west, each another of 1 to 6 or of B R G Y O P",
            quote(text)
        );
        Ok(ColouredBlock(colours))
    }
}

impl fmt::Display for ColouredBlock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for colour in self.0 {
            write!(f, "{colour}")?;
        }
        Ok(())
    }
}

impl Serialize for ColouredBlock {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl ColouredBlock {
    /// Each way to turn the block, with the rolls that do it.
    fn turned(self) -> impl Iterator<Item = (&'static str, ColouredBlock)> {
        ROTATIONS.iter().map(move |Rotation { rolls, source }| {
            (rolls.as_str(), ColouredBlock(source.map(|face| self.0[face])))
        })
    }

    /// With purple at the bottom, as the paper draws it, and then least.
    pub fn canonical(self) -> ColouredBlock {
        self.turned().map(|(_, block)| block).filter(|block| block.0[1] == 6).min().unwrap_or(self)
    }

    /// The 30 colourings.
    pub fn all() -> Vec<ColouredBlock> {
        let words = (0..6u32.pow(6)).map(|number| {
            ColouredBlock(std::array::from_fn(|face| (number / 6u32.pow(face as u32) % 6) as u8 + 1))
        });
        words
            .filter(|block| (1..=6).all(|colour| block.0.contains(&colour)))
            .map(ColouredBlock::canonical)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Each corner's colours clockwise, from purple if it has that and else from the least.
    pub fn triples(self) -> [u16; 8] {
        CORNER_FACES.map(|faces| {
            let first = (0..3).min_by_key(|&i| self.0[faces[i]] % 6).unwrap_or(0);
            (first..first + 3).fold(0, |number, i| 10 * number + u16::from(self.0[faces[i % 3]]))
        })
    }

    /// The corners of the target that the block fits, as bits: a row of the paper's matrix.
    pub fn fits(self, target: ColouredBlock) -> u8 {
        let offered = self.triples();
        target
            .triples()
            .iter()
            .enumerate()
            .map(|(corner, triple)| u8::from(offered.contains(triple)) << corner)
            .sum()
    }
}

pub fn corners(row: u8) -> impl Iterator<Item = usize> {
    (0..8).filter(move |corner| row >> corner & 1 == 1)
}

/// A row as the paper prints it, corner 1 first.
pub fn matrix_row(row: u8) -> String {
    format!("{:08b}", row.reverse_bits())
}

/// A block that fits just two corners.
pub struct CornerEdge {
    pub block: usize,
    pub corners: [usize; 2],
}

/// One block in its corner.
pub struct Placed {
    /// Its place in the set, from 0.
    pub block: usize,
    /// The rolls that turn it from how it was typed, and how it then lies.
    pub rolls: &'static str,
    pub turned: ColouredBlock,
}

/// Eight blocks held against one target.
pub struct Attempt {
    pub target: ColouredBlock,
    pub rows: [u8; 8],
    /// The number of perfect matchings, and one of them by corner.
    pub assignments: u32,
    pub placed: Option<Vec<Placed>>,
}

/// For each set of corners, the ways to fill just those with as many of the first blocks.
fn matchings(rows: &[u8; 8]) -> [u32; 256] {
    let mut ways = [0; 256];
    ways[0] = 1;
    for set in 1..=u8::MAX {
        ways[usize::from(set)] = corners(set & rows[set.count_ones() as usize - 1])
            .map(|corner| ways[usize::from(set ^ 1 << corner)])
            .sum();
    }
    ways
}

impl Attempt {
    pub fn new(blocks: &[ColouredBlock; 8], target: ColouredBlock) -> Attempt {
        let rows = blocks.map(|block| block.fits(target));
        let ways = matchings(&rows);
        let mut left = u8::MAX;
        let place = |block: usize| {
            let corner =
                corners(left & rows[block]).find(|corner| ways[usize::from(left ^ 1 << corner)] > 0)?;
            left ^= 1 << corner;
            let shows = |(_, turned): &(&str, ColouredBlock)| {
                CORNER_FACES[corner].iter().all(|&face| turned.0[face] == target.0[face])
            };
            blocks[block]
                .turned()
                .find(shows)
                .map(|(rolls, turned)| (corner, Placed { block, rolls, turned }))
        };
        let placed: Option<BTreeMap<_, _>> = (0..8).rev().map(place).collect();
        Attempt {
            target,
            rows,
            assignments: ways[255],
            placed: placed.map(|placed| placed.into_values().collect()),
        }
    }

    /// The corner that a block goes to, if the target can be built.
    pub fn corner_of(&self, block: usize) -> Option<(usize, &Placed)> {
        self.placed.iter().flatten().enumerate().find(|(_, placement)| placement.block == block)
    }

    /// The paper's graph on the corners.
    pub fn edges(&self) -> Vec<CornerEdge> {
        let mut edges = Vec::new();
        for (block, &row) in self.rows.iter().enumerate() {
            if let [first, second] = corners(row).collect::<Vec<_>>()[..] {
                edges.push(CornerEdge { block, corners: [first, second] });
            }
        }
        edges
    }

    /// Eight edges, hence a cycle, and no isolated vertex. A copy of the target is an edge from
    /// corner 1 to an isolated corner.
    pub fn meets_conditions(&self) -> bool {
        let mut covered = 0u8;
        let mut copies = 0;
        for row in self.rows {
            if row == u8::MAX {
                covered |= 1;
                copies += 1;
            } else {
                covered |= row;
            }
        }
        !self.rows.contains(&0) && covered.count_zeros() <= copies
    }
}
