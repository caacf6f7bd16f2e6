//! The depth-first search from one seed: the enumerator's gluings, less those that the
//! geometry ([`group`](super::group)) or the solid ([`states`](super::states)) rules out.

use super::group::{Area, Subgroup};
use super::isometry::{Isometry, Linear, Vector};
use super::pieces::{Piece, Pieces};
use super::seed::{Place, Rank, Seed};
use super::states::States;
use super::{GrowingSymbol, WORDS};
use crate::stop::Stop;
use crate::tiling::enumerate::{Chamber, Codes, Table};
use crate::tiling::{FACE, Symbol};

/// What a search may still do. The receiver of a symbol may lower both.
pub struct Allowance {
    pub max_k: u8,
    pub steps: u64,
    /// A request takes away all steps.
    pub stop: Stop,
}

impl Allowance {
    pub fn spend(&mut self, steps: u64) {
        self.steps = if self.stop.is_requested() { 0 } else { self.steps.saturating_sub(steps) };
    }
}

/// A gluing costs one step, and another for each so many stars, as its tests read the whole patch.
const STARS_PER_STEP: u8 = 12;
/// Comparing codes is charged too: in a stack of rows many chambers look alike for a long way.
const CHAMBERS_PER_STEP: u64 = 20;

/// A star of the patch, laid in the plane.
#[derive(Clone, Copy)]
struct Laid<'a> {
    piece: &'a Piece,
    base: Chamber,
    vertex: Vector,
    /// Of this star and all before it.
    area: Area,
}

/// How many of the stars and gluings the tests have taken in. They wait for a choice, because
/// most branches end among the forced gluings before it.
#[derive(Clone, Copy, Default)]
struct Seen {
    stars: usize,
    gluings: usize,
}

pub struct WitnessSearch<'a> {
    seed: Seed,
    allowance: &'a mut Allowance,
    report: &'a mut dyn FnMut(Symbol, u8, &mut Allowance),
    /// By number, the stars that the seed allows, and the greatest weight among them.
    allowed: Vec<Option<&'a Piece>>,
    heaviest: i64,
    laid: Vec<Laid<'a>>,
    /// For each chamber its star in `laid`, and the linear part of its frame.
    frames: Table<(u8, Linear), WORDS>,
    /// One chamber of each gluing.
    gluings: Vec<Chamber>,
    /// The choices of all levels of the search: a chamber, and the symmetry that gluing it shows.
    choices: Vec<(Chamber, Isometry)>,
    states: States<'a>,
    /// The chambers that rank as the seed does.
    rivals: Vec<Chamber>,
    codes: Codes<WORDS>,
}

impl<'a> WitnessSearch<'a> {
    /// Reports with their k the minimal symbols from this seed on which the solid might roll the
    /// plane. If steps are left, it has reported all.
    pub fn run(
        pieces: &'a Pieces,
        seed: Seed,
        allowance: &'a mut Allowance,
        report: &'a mut dyn FnMut(Symbol, u8, &mut Allowance),
    ) {
        let allowed: Vec<_> = pieces
            .of_star
            .iter()
            .map(|piece| piece.as_ref().filter(|piece| seed.allows(piece.star)))
            .collect();
        let root = allowed[seed.star].expect("a seed allows its own star");
        let mut search = WitnessSearch {
            seed,
            allowance,
            report,
            heaviest: allowed.iter().flatten().fold(0, |most, piece| most.max(piece.area.weight())),
            allowed,
            laid: Vec::new(),
            frames: Table::filled((0, Linear::IDENTITY)),
            gluings: Vec::new(),
            choices: Vec::new(),
            states: States::new(pieces),
            rivals: Vec::new(),
            codes: Codes::default(),
        };
        let frame = Isometry { linear: Linear::IDENTITY, shift: Vector::ZERO - seed.centre() };
        if let Some(group) = search.lay(root, 0, seed.chamber, frame, &Subgroup::of_rotation(seed.order)) {
            search.visit(&mut GrowingSymbol::new(seed.star), &group, Seen::default());
        }
    }

    fn visit(&mut self, patch: &mut GrowingSymbol, group: &Subgroup, seen: Seen) {
        let at_centre = self.seed.open_end(patch);
        if at_centre.is_none() && group.spans_plane() && group.area.is_none() {
            if let Some(group) = group.whole() {
                self.visit(patch, &group, seen);
            }
            return;
        }
        if self.allowance.steps == 0 || !self.has_room(group) {
            return;
        }
        self.allowance.spend(1 + u64::from(patch.stars / STARS_PER_STEP));
        let Some(here) = at_centre.or_else(|| self.most_urgent(patch)) else {
            return self.tested(patch, seen, |search, patch, _| search.finish(patch));
        };
        if patch.slack(here) == 0 {
            // The tile closes in the plane, or by mirrors that the group has.
            return self.glue(patch, here, patch.closer(here), group, seen);
        }
        let first = self.choices.len();
        let across = self.frame(here).along_edge();
        match self.list_choices(patch, here, across, group) {
            Some(forced) => self.glue(patch, here, forced, group, seen),
            None => self.tested(patch, seen, |search, patch, seen| {
                if !search.states.has_dead_tile(patch, group.spans_plane()) {
                    search.glue_choices(patch, here, first, group, seen);
                    search.add_stars(patch, here, across, group, seen);
                }
            }),
        }
        self.choices.truncate(first);
    }

    /// The open chamber to glue next: one that closes its tile, or else an old one whose tile is
    /// nearly closed. That keeps the patch round, so that its inner tiles lose their exits early.
    fn most_urgent(&self, patch: &GrowingSymbol) -> Option<Chamber> {
        let mut best = None;
        for edge in patch.open_edges() {
            for end in [edge, patch.step[FACE][edge]] {
                let slack = patch.slack(end);
                if slack == 0 {
                    return Some(end);
                }
                let delay = self.frames[end].0 + 2 * slack;
                if best.is_none_or(|(least, _)| delay < least) {
                    best = Some((delay, end));
                }
            }
        }
        best.map(|(_, end)| end)
    }

    /// Whether the stars that may still come can make up the area that the group asks for.
    fn has_room(&self, group: &Subgroup) -> bool {
        let stars_left = i64::from(self.allowance.max_k) - self.laid.len() as i64;
        let missing = group.area.map_or(Area::default(), |area| area - self.area());
        missing.0 >= 0 && missing.1 >= 0 && missing.weight() <= stars_left * self.heaviest
    }

    fn area(&self) -> Area {
        self.laid.last().map_or(Area::default(), |laid| laid.area)
    }

    fn frame(&self, chamber: Chamber) -> Isometry {
        let (star, linear) = self.frames[chamber];
        Isometry { linear, shift: self.laid[usize::from(star)].vertex }
    }

    /// Lists the open chambers that a new symmetry could take to the frame across from `here`.
    /// If a known symmetry takes one there, there is no choice, and that one is returned.
    fn list_choices(
        &mut self,
        patch: &GrowingSymbol,
        here: Chamber,
        across: Isometry,
        group: &Subgroup,
    ) -> Option<Chamber> {
        for edge in patch.open_edges() {
            let other = patch.step[FACE][edge];
            for there in [edge, other].into_iter().take(if other == edge { 1 } else { 2 }) {
                let linear = across.linear * self.frames[there].1.inverse();
                if !group.admits(linear) {
                    continue;
                }
                let symmetry = Isometry::taking(self.frame(there).shift, across.shift, linear);
                if group.contains(symmetry) {
                    return Some(there);
                }
                if group.area.is_none() && patch.edge_type[there] == patch.edge_type[here] {
                    self.choices.push((there, symmetry));
                }
            }
        }
        None
    }

    fn glue(
        &mut self,
        patch: &mut GrowingSymbol,
        here: Chamber,
        there: Chamber,
        group: &Subgroup,
        seen: Seen,
    ) {
        if patch.edge_type[here] == patch.edge_type[there] {
            self.gluings.push(here);
            patch.glued(here, there, |patch| self.visit(patch, group, seen));
            self.gluings.pop();
        }
    }

    fn glue_choices(
        &mut self,
        patch: &mut GrowingSymbol,
        here: Chamber,
        first: usize,
        group: &Subgroup,
        seen: Seen,
    ) {
        self.gluings.push(here);
        for choice in first..self.choices.len() {
            let (there, symmetry) = self.choices[choice];
            patch.glued(here, there, |patch| {
                if let Some(group) = group.with(symmetry) {
                    self.visit(patch, &group, seen);
                }
            });
        }
        self.gluings.pop();
    }

    fn add_stars(
        &mut self,
        patch: &mut GrowingSymbol,
        here: Chamber,
        across: Isometry,
        group: &Subgroup,
        seen: Seen,
    ) {
        self.gluings.push(here);
        for &(star, entry) in patch.entries(here) {
            if patch.stars < self.allowance.max_k
                && let Some(piece) = self.allowed[star]
                && let Some(group) = self.lay(piece, patch.chambers, entry, across, group)
            {
                patch.extended(here, star, entry, |patch| self.visit(patch, &group, seen));
                self.laid.pop();
            }
        }
        self.gluings.pop();
    }

    /// Lays a star so that its chamber `entry` has this frame, if its symmetry can join the group.
    fn lay(
        &mut self,
        piece: &'a Piece,
        base: Chamber,
        entry: Chamber,
        frame: Isometry,
        group: &Subgroup,
    ) -> Option<Subgroup> {
        let vertex = frame.shift;
        let pose = frame.linear * piece.frames[usize::from(entry)].inverse();
        let mut group = *group;
        for &symmetry in &piece.symmetries {
            group = group.with(Isometry::taking(vertex, vertex, pose * symmetry * pose.inverse()))?;
        }
        for (chamber, &linear) in (base..).zip(&piece.frames) {
            self.frames[chamber] = (self.laid.len() as u8, pose * linear);
        }
        self.laid.push(Laid { piece, base, vertex, area: self.area() + piece.area });
        Some(group)
    }

    /// Runs `then` with the states up to date, unless the tiling is grown from another seed.
    fn tested(
        &mut self,
        patch: &mut GrowingSymbol,
        seen: Seen,
        then: impl FnOnce(&mut Self, &mut GrowingSymbol, Seen),
    ) {
        let rivals = self.rivals.len();
        if self.seed_may_be_least(patch, seen) {
            let mark = self.states.mark();
            for laid in &self.laid[seen.stars..] {
                self.states.add_star(patch, laid.piece, laid.base);
            }
            for &chamber in &self.gluings[seen.gluings..] {
                self.states.join(patch, chamber);
                self.states.join(patch, patch.step[FACE][chamber]);
            }
            then(self, patch, Seen { stars: self.laid.len(), gluings: self.gluings.len() });
            self.states.undo(mark);
        }
        self.rivals.truncate(rivals);
    }

    fn seed_may_be_least(&mut self, patch: &GrowingSymbol, seen: Seen) -> bool {
        let seed = self.seed;
        let mut outranked = false;
        let mut compare = |place, chamber: Chamber| {
            let star = self.laid[usize::from(self.frames[chamber].0)].piece.star;
            let rank = Rank::new(place, star, patch.kind[chamber]);
            outranked |= rank < seed.rank;
            if rank == seed.rank && chamber != seed.chamber && !self.rivals.contains(&chamber) {
                self.rivals.push(chamber);
            }
        };
        for laid in self.laid[seen.stars..].iter().filter(|laid| laid.piece.star.order == seed.order) {
            for chamber in laid.base..laid.base + laid.piece.frames.len() as Chamber {
                compare(Place::Vertex, chamber);
            }
        }
        for &chamber in &self.gluings[seen.gluings..] {
            seed.centres_at(patch, chamber, &mut compare);
            seed.centres_at(patch, patch.step[FACE][chamber], &mut compare);
        }
        let least = !outranked
            && self.rivals.iter().all(|&rival| self.codes.compare(patch, rival, seed.chamber).is_ge());
        self.allowance.spend(std::mem::take(&mut self.codes.chambers_read) / CHAMBERS_PER_STEP);
        least
    }

    fn finish(&mut self, patch: &GrowingSymbol) {
        if self.states.one_component_covers() && patch.is_minimal() {
            (self.report)(patch.symbol(), patch.stars, self.allowance);
        }
    }
}
