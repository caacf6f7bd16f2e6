//! Walks a written tree: lays its tiles, checks that no branch is missing, and floods each leaf.

use super::argument::{CaseTree, Ending, Flood, LaidTile, Leaf, Outcome, Premise};
use super::case::Case;
use super::darts::Heading;
use super::flood::State;
use super::names::Names;
use super::outset::{kind, outline};
use super::patch::{PatchSide, Paving};
use super::proof::Node;
use super::stars::{Corner, SIZES};
use crate::error::{Result, ensure, fault};
use crate::tiling::Vec2;

/// A tile, its side, and the dart that lies on it.
type CutRoll = (usize, usize, usize);

pub struct Walker<'a> {
    names: &'a Names<'a>,
    case: &'a Case,
    live: Vec<bool>,
    fork: Option<Heading>,
    patch: Paving,
    /// The patch's tiles in the plane. Those of a cylinder are unrolled.
    tiles: Vec<LaidTile>,
    search: CaseTree,
}

impl<'a> Walker<'a> {
    pub fn new(
        names: &'a Names<'a>,
        case: &'a Case,
        round: Option<usize>,
        fork: Option<Heading>,
        premise: Premise,
    ) -> Walker<'a> {
        let search = CaseTree { premise, given: 0, choices: 0, forced: 0, leaves: Vec::new() };
        let patch = Paving::new(case.stars, round);
        Walker { names, case, live: case.live(&names.darts), fork, patch, tiles: Vec::new(), search }
    }

    /// The tree must close the patch of these tiles at the origin.
    pub fn search(mut self, given: &[Corner], tree: &Node) -> Result<CaseTree> {
        for &corner in given {
            self.patch.push_at_origin(corner);
            if self.tiles.len() < self.patch.tiles.len() {
                self.tiles.push(LaidTile { corners: outline(Vec2::zeros(), corner), fitting: Vec::new() });
            }
        }
        self.search.given = self.tiles.len();
        self.close(tree)?;
        Ok(self.search)
    }

    fn side(&self, tile: usize, side: usize) -> Result<PatchSide> {
        let exists = self.tiles.get(tile).is_some_and(|laid| side < laid.corners.len());
        ensure!(exists, Damaged: "a patch has no side {side} of a tile {tile}");
        Ok(PatchSide { tile, side })
    }

    fn close(&mut self, node: &Node) -> Result<()> {
        match node {
            Node::Dead(tile) => {
                let corner = self.patch.corner(self.side(*tile, 0)?);
                let lying =
                    self.case.headings.iter().filter(|heading| heading.corner(&self.names.darts) == corner);
                let states: Vec<State> =
                    lying.map(|heading| State { tile: *tile, dart: heading.dart }).collect();
                self.leaf(Ending::Dead(*tile), &states, &[])
            }
            Node::Cut { cut } => {
                let fork = self.fork.filter(|_| cut.len() <= 2);
                let fork =
                    fork.ok_or_else(|| fault!(Damaged: "a cut needs a fork, and two rolls at most"))?;
                let cut = cut.iter().map(|&(tile, side, dart)| Ok((tile, side, self.names.dart(dart)?)));
                let cut: Vec<CutRoll> = cut.collect::<Result<_>>()?;
                self.leaf(Ending::Cut, &[State { tile: 0, dart: fork.dart }], &cut)
            }
            Node::Branch(tile, side, branches) => {
                let open = self.side(*tile, *side)?;
                ensure!(self.patch.tiles[*tile].across[*side].is_none(), Damaged: "a side is laid on twice");
                let fitting: Vec<usize> = SIZES.into_iter().filter(|&n| self.patch.fits(open, n)).collect();
                ensure!(branches.keys().eq(&fitting), Damaged: "a node's branches are not {fitting:?}");
                match fitting.len() {
                    0 => self.leaf(Ending::Gap(*tile, *side), &[], &[])?,
                    1 => self.search.forced += 1,
                    _ => self.search.choices += 1,
                }
                let corners = &self.tiles[*tile].corners;
                let end = corners[(side + 1) % corners.len()];
                for (&size, branch) in branches {
                    let corners = outline(end, self.patch.corner(open).across(size));
                    self.tiles.push(LaidTile { corners, fitting: fitting.clone() });
                    self.patch.push_across(open, size);
                    self.close(branch)?;
                    self.patch.pop();
                    self.tiles.pop();
                }
                Ok(())
            }
        }
    }

    fn leaf(&mut self, ending: Ending, starts: &[State], cut: &[CutRoll]) -> Result<()> {
        let mut reached = Vec::new();
        let mut floods = Vec::new();
        for &start in starts {
            if !reached.contains(&start) {
                let (flood, states) = self.flood(start, cut)?;
                floods.push(flood);
                reached.extend(states);
            }
        }
        self.search.leaves.push(Leaf { tiles: self.tiles.clone(), ending, floods });
        Ok(())
    }

    /// It must have no exit.
    fn flood(&self, start: State, cut: &[CutRoll]) -> Result<(Flood, Vec<State>)> {
        let darts = &self.names.darts;
        let mut flood = Flood::default();
        let mut states = vec![start];
        while let Some(&State { tile, dart }) = states.get(flood.stands.len()) {
            flood.stands.push((tile, kind(darts, dart)));
            let laid = &self.patch.tiles[tile];
            for (side, heading) in
                (Heading { dart, direction: laid.shape.direction }).state(darts).enumerate()
            {
                let can_land = |size| match laid.across[side] {
                    Some(across) => self.patch.tiles[across.tile].shape.size == size,
                    None => self.patch.fits(PatchSide { tile, side }, size),
                };
                let outcome = match darts[heading.dart].twin.map(|twin| &darts[twin]) {
                    None => Outcome::Wall,
                    Some(landing) if !can_land(landing.size) => Outcome::Misfit,
                    Some(_) if !self.live[heading.index()] => Outcome::DeadEnd,
                    Some(_) if cut.contains(&(tile, side, heading.dart)) => Outcome::Cut,
                    Some(landing) => {
                        let exit = || fault!(Damaged: "a leaf has an exit over side {side} of tile {tile}");
                        let across = laid.across[side].ok_or_else(exit)?;
                        let dart = landing.round[(landing.size - across.side) % landing.size];
                        let next = State { tile: across.tile, dart };
                        if !states.contains(&next) {
                            states.push(next);
                        }
                        Outcome::Rolls
                    }
                };
                flood.sides.insert((tile, side, outcome));
            }
        }
        Ok((flood, states))
    }
}
