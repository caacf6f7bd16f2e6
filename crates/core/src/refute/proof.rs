//! A refutation as it is written. `docs/refutations.md` defines every part.

use super::darts::{Heading, Merged};
use super::stars::{Corner, DIRECTIONS, SIZES, STARS};
use super::tree::Tree;
use crate::error::{Error, Result, ensure, fault};
use crate::evidence::{self, SolidEvidence};
use crate::map::{Face, Map};
use crate::solid::Solid;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const FORMAT: &str = "rollatlas refutation";

/// The tilings for which a solid is shown never to roll the plane.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// Every edge-to-edge tiling by regular polygons.
    All,
    /// The periodic ones.
    Periodic,
}

/// The ways in which a step closes a case, the simplest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// Every way to go on tiling traps the solid on some tile.
    DeadTiles,
    /// The tiling is a stack of rows that the solid cannot cross.
    Rows,
    /// No state has three separate ways to infinity.
    Forks,
    /// No rectangle of squares has three ways out.
    Rectangles,
    /// Every fork is paid for by a dead end.
    Tally,
}

impl Rule {
    /// The simplest first.
    pub const ALL: [Rule; 5] = [Rule::DeadTiles, Rule::Rows, Rule::Forks, Rule::Rectangles, Rule::Tally];
}

/// A proof that a solid never rolls the plane, which `scripts/check_refutation.py` checks.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    format: String,
    version: u32,
    tilings: Scope,
    solid: SolidEvidence,
    pub(super) steps: Vec<Step>,
}

impl Refutation {
    pub(super) fn new(solid: &Solid, steps: Vec<Step>) -> Refutation {
        let last = steps.iter().map(Step::rule).max();
        Refutation {
            format: FORMAT.into(),
            version: if last == Some(Rule::Tally) { 2 } else { 1 },
            tilings: if last >= Some(Rule::Forks) { Scope::Periodic } else { Scope::All },
            solid: SolidEvidence::of(solid),
            steps,
        }
    }

    /// From a parsed file. Only [`Refutation::replay`] shows that it holds.
    pub fn from_json(file: Value) -> Result<Refutation> {
        let read: Refutation = serde_json::from_value(file)?;
        let is_known = read.format == FORMAT && (1..=2).contains(&read.version);
        ensure!(is_known, Unsupported: "it is not a {FORMAT} of version 1 or 2");
        ensure!(read.version == 2 || !read.rules().contains(&Rule::Tally), Damaged: "a tally needs version 2");
        Ok(read)
    }

    pub(super) fn is_about(&self, solid: &Solid) -> bool {
        self.solid.faces == solid.faces()
    }

    /// The tilings for which it holds.
    pub fn scope(&self) -> Scope {
        self.tilings
    }

    /// The rules that its steps use.
    pub fn rules(&self) -> BTreeSet<Rule> {
        self.steps.iter().map(Step::rule).collect()
    }

    /// The file that `rollatlas settle` writes.
    pub fn to_json(&self) -> String {
        evidence::to_json(self)
    }
}

pub type NamedDart = (Face, usize);
pub type NamedHeading = (Face, usize, usize);

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a step is not a star step, a fork step or a tally step")]
pub enum Step {
    Star { case: NamedHeading, star: NamedStar, rows: bool, tree: Node },
    Forks { case: NamedHeading, rectangles: bool, forks: Vec<Fork> },
    Tally { case: NamedHeading, tally: bool },
}

impl Step {
    pub fn rule(&self) -> Rule {
        match self {
            Step::Star { rows: false, .. } => Rule::DeadTiles,
            Step::Star { rows: true, .. } => Rule::Rows,
            Step::Forks { rectangles: false, .. } => Rule::Forks,
            Step::Forks { rectangles: true, .. } => Rule::Rectangles,
            Step::Tally { .. } => Rule::Tally,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedStar {
    direction: usize,
    sizes: Vec<usize>,
}

impl NamedStar {
    pub fn new(star: usize) -> NamedStar {
        let corners = &STARS[star].0;
        NamedStar {
            direction: corners[0].direction,
            sizes: corners.iter().map(|corner| corner.size).collect(),
        }
    }

    /// In the order as written; none if a number is out of range.
    pub fn corners(&self) -> Vec<Corner> {
        if self.direction >= DIRECTIONS || !self.sizes.iter().all(|size| SIZES.contains(size)) {
            return Vec::new();
        }
        let mut direction = self.direction;
        let next = |&size: &usize| {
            let corner = Corner { size, direction };
            direction = corner.turned(corner.angle()).direction;
            corner
        };
        self.sizes.iter().map(next).collect()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fork {
    pub heading: NamedHeading,
    pub tree: Node,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged, try_from = "Value")]
pub enum Node {
    Dead(usize),
    Cut { cut: Vec<(usize, usize, NamedDart)> },
    Branch(usize, usize, BTreeMap<usize, Node>),
}

/// Serde's untagged enums cannot read numbers as keys.
impl TryFrom<Value> for Node {
    type Error = Error;

    fn try_from(node: Value) -> Result<Node> {
        Node::read(&node)
    }
}

impl Node {
    fn read(node: &Value) -> Result<Node> {
        if let Some([tile, side, Value::Object(branches)]) = node.as_array().map(Vec::as_slice) {
            let branch = |(size, tree): (&String, &Value)| {
                Ok((size.parse().map_err(|_| fault!("a branch is not named by a size"))?, Node::read(tree)?))
            };
            let branches = branches.iter().map(branch).collect::<Result<_>>()?;
            return Ok(Node::Branch(usize::deserialize(tile)?, usize::deserialize(side)?, branches));
        }
        Ok(match node.get("cut") {
            Some(cut) => Node::Cut { cut: Vec::deserialize(cut)? },
            None => Node::Dead(usize::deserialize(node)?),
        })
    }
}

/// Puts the search's numbers into the solid's own terms.
#[derive(Clone, Copy)]
pub struct Namer<'a> {
    pub map: &'a Map,
    pub darts: &'a [Merged],
}

impl Namer<'_> {
    fn dart(self, merged: usize) -> NamedDart {
        let dart = self.darts[merged].least;
        (self.map.face(dart), self.map.side(dart))
    }

    pub fn heading(self, heading: Heading) -> NamedHeading {
        let (face, side) = self.dart(heading.dart);
        (face, side, heading.direction)
    }

    /// `laid` has the search's numbers of the tiles that the tree has laid so far, in order.
    pub fn node(self, tree: &Tree, laid: &mut Vec<usize>) -> Node {
        let place =
            |laid: &[usize], tile| laid.binary_search(&tile).expect("a tree lays the tiles that it needs");
        match tree {
            Tree::Dead(tile) => Node::Dead(place(laid, *tile)),
            Tree::Cut(rolls) => {
                let entries = rolls.iter().map(|roll| {
                    let lying = self.darts[roll.from.dart].round[roll.over];
                    (place(laid, roll.from.tile), roll.over, self.dart(lying))
                });
                Node::Cut { cut: entries.collect() }
            }
            Tree::Branch(open, new, branches) => {
                laid.push(*new);
                let branches = branches.iter().map(|(size, tree)| (*size, self.node(tree, laid))).collect();
                laid.pop();
                Node::Branch(place(laid, open.tile), open.side, branches)
            }
        }
    }
}
