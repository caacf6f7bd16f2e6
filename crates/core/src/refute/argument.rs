//! A refutation laid out to be told: what each step assumes, and each of its cases as tiles in the plane.

use super::proof::{Rule, Scope};
use super::rectangles::Tooth;
use crate::tiling::{Vec2, VertexType};
use std::collections::BTreeSet;

/// A refutation that has been replayed, and found to hold.
pub struct Argument {
    /// The tilings for which it holds.
    pub scope: Scope,
    /// In the order of the file. There are none if the first split leaves no case.
    pub steps: Vec<Deduction>,
}

impl Argument {
    /// The least simple of its rules.
    pub fn rule(&self) -> Option<Rule> {
        self.steps.iter().map(|step| step.rule).max()
    }

    /// The leaves of all its trees.
    pub fn leaves(&self) -> usize {
        self.steps.iter().map(Deduction::leaves).sum()
    }
}

/// One step.
pub struct Deduction {
    /// How it closes its case.
    pub rule: Rule,
    /// The types of the case's stars.
    pub possible: BTreeSet<VertexType>,
    /// The number of those stars.
    pub stars: usize,
    /// Whether the case lacks some headings.
    pub is_narrowed: bool,
    /// One for a star, and one for each fork.
    pub trees: Vec<CaseTree>,
    /// What the split after it does. Only a star step has one.
    pub sieve: Sieve,
    /// The count of a tally step, which has no tree.
    pub tally: Option<Tally>,
}

impl Deduction {
    /// The leaves of all its trees.
    pub fn leaves(&self) -> usize {
        self.trees.iter().map(|tree| tree.leaves.len()).sum()
    }
}

/// Why no rectangle of squares has a surplus.
pub struct Tally {
    /// The sizes, the longer side first, at which some component can have a positive score.
    pub gaining: BTreeSet<[usize; 2]>,
    /// For the small ones among them, the bridges and components that come closest to a surplus.
    pub closest: Vec<Ledger>,
}

/// A rectangle of squares, and some of its components.
#[derive(Clone)]
pub struct Ledger {
    /// Its columns and rows.
    pub size: [usize; 2],
    /// All the triangles on its border.
    pub teeth: Vec<Tooth>,
    /// For each corner, counter-clockwise from the lower left, the tooth with a second square there.
    pub bridges: [Tooth; 4],
    /// The components.
    pub accounts: Vec<Account>,
}

/// One component of a rectangle.
#[derive(Clone)]
pub struct Account {
    /// For each state its column and row, and the kind of its face.
    pub squares: Vec<([usize; 2], usize)>,
    /// For each way out its tooth, and the kind of the face that lands there.
    pub teeth: Vec<(Tooth, usize)>,
    /// Its score, in sixths.
    pub sixths: i32,
}

/// What a split does to the vertex types.
#[derive(Default)]
pub struct Sieve {
    /// For each mixed type that it takes away, the star that came nearest to staying.
    pub struck: Vec<Vertex>,
    /// The types of the cases that it leaves.
    pub left: BTreeSet<VertexType>,
}

/// A star, and which of its tiles one piece has headings on.
pub struct Vertex {
    /// Its type.
    pub vertex_type: VertexType,
    /// The corners of each tile round the origin, and whether the piece gets there.
    pub tiles: Vec<(Vec<Vec2>, bool)>,
}

/// What a tree grows from.
pub enum Premise {
    /// A vertex at the origin.
    Star {
        /// Its type.
        vertex_type: VertexType,
        /// How many stars fall with it, itself included.
        turns: usize,
        /// Whether the case keeps other stars of this type.
        has_others: bool,
        /// On a cylinder, the step that leads round it.
        round: Option<Vec2>,
    },
    /// A state on tile 0.
    Fork {
        /// The kind of its face.
        kind: usize,
        /// The kind of the face beyond each side of the tile, unless it is a wall.
        beyond: Vec<Option<usize>>,
    },
}

/// One tree.
pub struct CaseTree {
    /// What it refutes.
    pub premise: Premise,
    /// The tiles that every leaf begins with.
    pub given: usize,
    /// The nodes with several branches.
    pub choices: usize,
    /// The nodes with one.
    pub forced: usize,
    /// Depth first, the smaller tile before the larger.
    pub leaves: Vec<Leaf>,
}

/// A tile of a patch.
#[derive(Clone)]
pub struct LaidTile {
    /// Counter-clockwise.
    pub corners: Vec<Vec2>,
    /// The sizes that fitted in its place; none for a tile that is given.
    pub fitting: Vec<usize>,
}

/// A patch that cannot be part of the tiling.
pub struct Leaf {
    /// In the order in which they were laid.
    pub tiles: Vec<LaidTile>,
    /// Why not.
    pub ending: Ending,
    /// The flood from each state that no earlier one has reached.
    pub floods: Vec<Flood>,
}

impl Leaf {
    /// The tiles on which some flood has a state.
    pub fn flooded(&self) -> BTreeSet<usize> {
        self.floods.iter().flat_map(|flood| &flood.stands).map(|&(tile, _)| tile).collect()
    }
}

/// The ways in which a branch ends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    /// No state on this tile has an exit.
    Dead(usize),
    /// The fork has none but by two rolls at most.
    Cut,
    /// Nothing fits across this tile's side.
    Gap(usize, usize),
}

/// Where the solid can go from one state.
#[derive(Default)]
pub struct Flood {
    /// A tile and the kind of the face on it, for each merged state; the start first.
    pub stands: Vec<(usize, usize)>,
    /// A tile, its side, and what becomes of a roll over it, for each side of those states.
    pub sides: BTreeSet<(usize, usize, Outcome)>,
}

/// What becomes of a roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// It lands within the patch.
    Rolls,
    /// The next face is a wall.
    Wall,
    /// The next face has another size than the tile that lies there, or than any that can.
    Misfit,
    /// It is not live.
    DeadEnd,
    /// The cut leaves it out.
    Cut,
}
