//! Sadisticube (Baker, 2014): stack eight coloured blocks into a cube with one colour on each side.
//!
//! A block fits a corner of a target cube if it has that corner's three colours in the same
//! order. The target can be built just when blocks and corners have a perfect matching. The
//! paper's conditions on the graph of corners are necessary for that, but not sufficient.

mod census;
mod figure;

#[cfg(test)]
mod tests;

pub use census::{Census, census};
pub use figure::blocks_figure;

use super::die::{self, Die, ORIENTATIONS};
use rollatlas_core::error::{Error, Result, ensure};
use rollatlas_core::formats::text::quote;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// The paper's colours 1 to 6.
pub const COLOURS: [&str; 6] = ["blue", "red", "green", "yellow", "orange", "purple"];
pub const CORNERS: [&str; 8] =
    ["top NW", "top NE", "top SE", "top SW", "bottom NW", "bottom NE", "bottom SE", "bottom SW"];
/// The faces at each corner, clockwise, as places in a [`Block`].
pub const CORNER_FACES: [[usize; 3]; 8] =
    [[0, 5, 2], [0, 2, 3], [0, 3, 4], [0, 4, 5], [1, 2, 5], [1, 3, 2], [1, 4, 3], [1, 5, 4]];

/// The cube's 24 rotations, shortest first: the rolls that make one, and where each face then comes from.
static ROTATIONS: LazyLock<Vec<(String, [usize; 6])>> = LazyLock::new(|| {
    let (die, mut found, mut read) = (Die::new(false), vec![(String::new(), 0)], 0);
    while found.len() < ORIENTATIONS {
        let (rolls, own) = found[read].clone();
        read += 1;
        for (side, next) in die.roll[own].into_iter().enumerate() {
            if found.iter().all(|known| known.1 != next) {
                found.push((rolls.clone() + &die::letters([side]), next));
            }
        }
    }
    let source = |pips: u8| die.faces(0).iter().position(|&own| own == pips).unwrap_or(0);
    found.into_iter().map(|(rolls, own)| (rolls, die.faces(own).map(source))).collect()
});

/// The colours at top, bottom, north, east, south and west.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block(pub [u8; 6]);

impl FromStr for Block {
    type Err = Error;

    fn from_str(text: &str) -> Result<Block> {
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
        Ok(Block(colours))
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|colour| write!(f, "{colour}"))
    }
}

impl Block {
    /// Each way to turn the block, with the rolls that do it.
    fn turned(self) -> impl Iterator<Item = (&'static str, Block)> {
        ROTATIONS.iter().map(move |(rolls, source)| (rolls.as_str(), Block(source.map(|face| self.0[face]))))
    }

    /// With purple at the bottom, as the paper draws it, and then least.
    pub fn canonical(self) -> Block {
        self.turned().map(|(_, block)| block).filter(|block| block.0[1] == 6).min().unwrap_or(self)
    }

    /// The 30 colourings.
    pub fn all() -> Vec<Block> {
        let words = (0..6u32.pow(6))
            .map(|number| Block(std::array::from_fn(|face| (number / 6u32.pow(face as u32) % 6) as u8 + 1)));
        words
            .filter(|block| (1..=6).all(|colour| block.0.contains(&colour)))
            .map(Block::canonical)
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
    pub fn fits(self, target: Block) -> u8 {
        let own = self.triples();
        target
            .triples()
            .iter()
            .enumerate()
            .map(|(corner, triple)| u8::from(own.contains(triple)) << corner)
            .sum()
    }
}

pub fn corners(row: u8) -> impl Iterator<Item = usize> {
    (0..8).filter(move |corner| row >> corner & 1 == 1)
}

/// One block in its corner.
pub struct Placed {
    /// Its place in the set, from 0.
    pub block: usize,
    /// The rolls that turn it from how it was typed, and how it then lies.
    pub rolls: &'static str,
    pub turned: Block,
}

/// Eight blocks held against one target.
pub struct Attempt {
    pub target: Block,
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
    pub fn new(blocks: &[Block; 8], target: Block) -> Attempt {
        let rows = blocks.map(|block| block.fits(target));
        let (ways, mut left) = (matchings(&rows), u8::MAX);
        let place = |block: usize| {
            let corner =
                corners(left & rows[block]).find(|corner| ways[usize::from(left ^ 1 << corner)] > 0)?;
            left ^= 1 << corner;
            let shows = |(_, turned): &(&str, Block)| {
                CORNER_FACES[corner].iter().all(|&face| turned.0[face] == target.0[face])
            };
            blocks[block]
                .turned()
                .find(shows)
                .map(|(rolls, turned)| (corner, Placed { block, rolls, turned }))
        };
        let placed: Option<std::collections::BTreeMap<_, _>> = (0..8).rev().map(place).collect();
        Attempt {
            target,
            rows,
            assignments: ways[255],
            placed: placed.map(|placed| placed.into_values().collect()),
        }
    }

    /// The paper's graph: each block that fits two corners is an edge between them.
    pub fn edges(&self) -> Vec<(usize, [usize; 2])> {
        let edge =
            |(block, &row): (usize, &u8)| Some((block, corners(row).collect::<Vec<_>>().try_into().ok()?));
        self.rows.iter().enumerate().filter_map(edge).collect()
    }

    /// Eight edges, hence a cycle, and no isolated vertex. A copy of the target is an edge from
    /// corner 1 to an isolated corner.
    pub fn meets_conditions(&self) -> bool {
        let (covered, copies) = self.rows.iter().fold((0, 0), |(covered, copies), &row| {
            if row == u8::MAX { (covered | 1, copies + 1) } else { (covered | row, copies) }
        });
        !self.rows.contains(&0) && covered.count_zeros() <= copies
    }
}
