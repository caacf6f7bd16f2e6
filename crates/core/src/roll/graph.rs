//! The detailed method: the super-position graph of the unreduced solid (Baes, definition 54).
//!
//! A super-position is a connected set of states inside one supertile. A search of their graph
//! gives each the shift at which it is first reached; every other edge closes a loop, and the
//! shifts of those loops generate the component's lattice exactly.

use super::crossings::Crossings;
use super::{Class, Fit, NearMiss, Pair, Position, Rule, Share, Start, Verdict};
use crate::error::{Locate, Result, ensure};
use crate::lattice::{Lattice, Shift};
use crate::limits;
use crate::map::Dart;
use crate::shapes::rounded;
use crate::solid::Solid;
use crate::tiling::{Cell, Tile, Tiling};
use std::ops::Range;
use std::sync::Arc;

const UNSEEN: u32 = u32::MAX;

/// A connected set of states inside one period.
pub struct SuperPosition {
    /// Its least state.
    pub start: Position,
    /// The number of its states.
    pub states: u32,
    /// The place of its component in [`Rolling::components`].
    pub component: u32,
    /// Where it is reached from its component's start, modulo the component's lattice.
    pub offset: Shift,
    /// Shared by the super-positions with the same component and offset, which therefore lie on
    /// the same supertiles: the number of the first of them.
    layer: u32,
    links: Range<u32>,
}

/// A connected component of the state graph on one primitive period.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Component {
    /// Where the solid can go from any of its states.
    pub class: Class,
    /// The translations that the solid can make and land as it began.
    pub lattice: Lattice,
    /// That lattice's basis, in Hermite normal form.
    pub basis: Vec<Shift>,
    /// Its least state.
    pub start: Start,
    /// That state in the period at (0,0).
    pub position: Position,
    /// The number of its states.
    pub states: usize,
    /// The number of its super-positions.
    pub super_positions: u32,
    /// The number of tiles that it reaches, modulo the lattice.
    pub tiles: u32,
    /// The share of all tiles that it reaches.
    pub density: Share,
    /// How many of its tiles are complete.
    pub(super) face_complete: u32,
    pub(super) orientation_complete: u32,
}

/// The states in which one component reaches one tile.
#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub component: u32,
    pub offset: Shift,
    pub every_face: bool,
    pub every_state: bool,
}

/// One solid on one tiling, worked out in full. It owns its data.
///
/// ```
/// use rollatlas_core::{Class, Rolling, Shift, Solid, Tiling};
///
/// let die = Rolling::new(&Solid::find("cube")?, &Tiling::find("4.4.4.4")?)?;
/// assert_eq!(die.verdict().class(), Class::Plane);
/// // A die returns to its orientation only on squares of its own colour.
/// assert_eq!(die.components()[0].basis, [Shift(1, 1), Shift(0, 2)]);
/// assert!(die.properties().is_some_and(|properties| properties.perfect));
/// # Ok::<(), rollatlas_core::Error>(())
/// ```
pub struct Rolling {
    pub(super) solid: Arc<Solid>,
    pub(super) tiling: Arc<Tiling>,
    rule: Rule,
    fit: Fit,
    super_positions: Vec<SuperPosition>,
    pub(super) components: Vec<Component>,
    /// The solid's darts that fit each shape of tile, and each dart's place in its list.
    darts: Vec<Vec<Dart>>,
    rank: Vec<u32>,
    /// States are numbered by cell and then by dart.
    first_state: Vec<u32>,
    super_of: Vec<u32>,
    /// The rolls that leave the supertile: the super-position reached, and the shift.
    links: Vec<(u32, Shift)>,
    /// Ordered by cell.
    visits: Vec<Visit>,
    first_visit: Vec<u32>,
}

/// Unites two sets, so that each set's root is its least member (Rem's algorithm).
fn join(parent: &mut [u32], mut a: u32, mut b: u32) {
    loop {
        if parent[a as usize] < parent[b as usize] {
            std::mem::swap(&mut a, &mut b);
        }
        let lesser = parent[b as usize];
        let above = std::mem::replace(&mut parent[a as usize], lesser);
        if above == a || above == lesser {
            return;
        }
        a = above;
    }
}

impl Rolling {
    /// Searches every state of the pair. It fails if they are too many, or if the tolerance of a file
    /// cannot tell which faces fit.
    pub fn new(solid: &Solid, tiling: &Tiling) -> Result<Rolling> {
        Rolling::with_rule(solid, tiling, Rule::Shape)
    }

    /// The same under either rule. Of the sizes at which a face fits a tile it takes that with the best
    /// verdict, and of those the smallest.
    pub fn with_rule(solid: &Solid, tiling: &Tiling, rule: Rule) -> Result<Rolling> {
        Rolling::of_shared(&Arc::new(solid.clone()), &Arc::new(tiling.clone()), rule)
    }

    /// The same without copying the two, for work on many pairs.
    pub fn of_shared(solid: &Arc<Solid>, tiling: &Arc<Tiling>, rule: Rule) -> Result<Rolling> {
        let fits = Fit::all(solid, tiling.as_ref(), rule).at(|| format!("{} on {}", solid.id, tiling.id))?;
        Rolling::best_of(solid, tiling, rule, fits)
    }

    /// A pair that a run has classified, which must not be refused now.
    pub fn of_run(solid: &Solid, tiling: &Tiling, rule: Rule) -> Result<Rolling> {
        let fits = Fit::all(solid, tiling, rule).unwrap_or_else(|_| Fit::all_leniently(solid, tiling));
        Rolling::best_of(&Arc::new(solid.clone()), &Arc::new(tiling.clone()), rule, fits)
    }

    fn best_of(solid: &Arc<Solid>, tiling: &Arc<Tiling>, rule: Rule, fits: Vec<Fit>) -> Result<Rolling> {
        let most = limits::STATES;
        let mut best: Option<Rolling> = None;
        for fit in fits {
            let own = Rolling::at_size(solid, tiling, rule, fit, most)?;
            best = best.filter(|best| best.verdict() >= own.verdict()).or(Some(own));
        }
        best.map_or_else(|| Rolling::at_size(solid, tiling, rule, Fit::NOTHING, most), Ok)
    }

    /// It fails if there are more states than `most`.
    pub(super) fn at_size(
        solid: &Arc<Solid>,
        tiling: &Arc<Tiling>,
        rule: Rule,
        fit: Fit,
        most: usize,
    ) -> Result<Rolling> {
        let cells = &tiling.map;
        let shapes =
            cells.darts().map(|dart| fit.of_side(tiling.as_ref(), dart)).max().map_or(0, |last| last + 1);
        let mut darts = vec![Vec::new(); shapes];
        let mut rank = vec![0; solid.map.dart_count()];
        for dart in solid.map.darts() {
            if let Some(fitting) = darts.get_mut(fit.of_dart(solid, dart)) {
                rank[dart.index()] = fitting.len() as u32;
                fitting.push(dart);
            }
        }
        let mut first_state = Vec::with_capacity(cells.face_count());
        let mut count = 0;
        for cell in cells.faces() {
            first_state.push(count as u32);
            count += darts[fit.of_side(tiling.as_ref(), cells.dart(cell, 0))].len();
        }
        ensure!(count <= most, TooLarge: "{} on {} has {count} states, and the limit is {most}", solid.id, tiling.id);
        let mut graph = Rolling {
            solid: solid.clone(),
            tiling: tiling.clone(),
            rule,
            fit,
            super_positions: Vec::new(),
            components: Vec::new(),
            darts,
            rank,
            first_state,
            super_of: vec![UNSEEN; count],
            links: Vec::new(),
            visits: Vec::new(),
            first_visit: vec![0],
        };
        graph.find_super_positions();
        graph.find_components();
        graph.count_tiles();
        Ok(graph)
    }

    /// Its solid and its tiling.
    pub fn pair(&self) -> Pair<'_> {
        Pair { solid: &self.solid, tiling: &self.tiling, fit: &self.fit }
    }

    /// The rule of fit.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The length of the solid's longest edge, where the floor's longest side is 1, to six decimals.
    /// There is none under the rule `sides`, or if no face fits.
    pub fn size(&self) -> Option<f64> {
        self.fit.size().filter(|_| self.state_count() > 0).map(rounded)
    }

    /// The face and the tile that come closest to fitting without doing so, if they are within 3%.
    pub fn near_miss(&self) -> Option<NearMiss> {
        self.fit.near_miss(&self.solid, self.tiling.as_ref(), self.rule)
    }

    /// All components, in the order of their least states.
    pub fn components(&self) -> Vec<Component> {
        self.components.clone()
    }

    /// All super-positions, in the order of their least states.
    pub fn super_positions(&self) -> &[SuperPosition] {
        &self.super_positions
    }

    /// The darts that can lie on a cell; none if it is incompatible.
    pub fn darts_on(&self, cell: Cell) -> &[Dart] {
        &self.darts[self.fit.of_side(self.tiling.as_ref(), self.tiling.map.dart(cell, 0))]
    }

    /// Every state, as its position in the supertile at (0,0).
    pub fn states(&self) -> impl Iterator<Item = Position> + '_ {
        let tiles = self.tiling.map.faces().map(|cell| Tile { cell, shift: Shift::ZERO });
        tiles.flat_map(|tile| self.darts_on(tile.cell).iter().map(move |&dart| Position { tile, dart }))
    }

    fn number(&self, position: Position) -> usize {
        (self.first_state[position.tile.cell.index()] + self.rank[position.dart.index()]) as usize
    }

    pub(crate) fn super_position(&self, position: Position) -> &SuperPosition {
        &self.super_positions[self.super_of[self.number(position)] as usize]
    }

    /// The super-positions that one roll out of the supertile reaches, with the shift.
    pub fn links(&self, from: usize) -> impl Iterator<Item = (usize, Shift)> + '_ {
        let Range { start, end } = self.super_positions[from].links;
        self.links[start as usize..end as usize].iter().map(|&(to, shift)| (to as usize, shift))
    }

    pub(crate) fn visits(&self, cell: Cell) -> &[Visit] {
        &self.visits[self.first_visit[cell.index()] as usize..self.first_visit[cell.index() + 1] as usize]
    }

    /// The pair's class and stability.
    pub fn verdict(&self) -> Verdict {
        Verdict::of_components(self.components.iter().map(|component| component.class))
    }

    /// The number of states in one period.
    pub fn state_count(&self) -> usize {
        self.super_of.len()
    }

    /// The component that has the position's state.
    pub fn component_of(&self, position: Position) -> &Component {
        &self.components[self.super_position(position).component as usize]
    }

    /// How many components each class has, the best class first.
    pub fn components_by_class(&self) -> Vec<(Class, usize)> {
        let count = |class| self.components.iter().filter(|component| component.class == class).count();
        let classes = Class::ALL.into_iter().rev().filter(|&class| class != Class::Incompatible);
        classes.map(|class| (class, count(class))).collect()
    }

    /// Whether some sequence of rolls leads from one position to the other.
    pub(crate) fn connects(&self, from: Position, to: Position) -> bool {
        let a = self.super_position(from);
        let b = self.super_position(to);
        let gap = (to.tile.shift - b.offset) - (from.tile.shift - a.offset);
        a.component == b.component && self.components[a.component as usize].lattice.contains(gap)
    }

    fn crossings(&self) -> Crossings<'_> {
        Crossings::new(self.pair(), &self.darts, &self.rank, &self.first_state)
    }

    /// Joins the states over every edge inside the supertile, and lists the rolls over the others.
    fn find_super_positions(&mut self) {
        let tiling = &self.tiling;
        let crossings = self.crossings();
        let mut parent: Vec<u32> = (0..self.super_of.len() as u32).collect();
        let mut leaving = Vec::new();
        for dart in tiling.map.darts() {
            let shift = tiling.shift[dart.index()];
            if shift != Shift::ZERO {
                leaving.extend(crossings.over(dart).map(|(from, to)| (from, to, shift)));
            } else if dart < tiling.map.twin(dart) {
                for (from, to) in crossings.over(dart) {
                    join(&mut parent, from, to);
                }
            }
        }

        // A state's parent is never greater, so it has its super-position already.
        let mut state = 0;
        for cell in tiling.map.faces() {
            for &dart in &self.darts[self.fit.of_side(tiling.as_ref(), tiling.map.dart(cell, 0))] {
                let own = if parent[state] as usize == state {
                    let start = Position { tile: Tile { cell, shift: Shift::ZERO }, dart };
                    let layer = self.super_positions.len() as u32;
                    self.super_positions.push(SuperPosition {
                        start,
                        states: 0,
                        component: UNSEEN,
                        offset: Shift::ZERO,
                        layer,
                        links: 0..0,
                    });
                    layer
                } else {
                    self.super_of[parent[state] as usize]
                };
                self.super_of[state] = own;
                self.super_positions[own as usize].states += 1;
                state += 1;
            }
        }
        self.sort_links(&leaving);
    }

    /// Gives each super-position its run of `links`, by counting.
    fn sort_links(&mut self, leaving: &[(u32, u32, Shift)]) {
        for &(from, ..) in leaving {
            self.super_positions[self.super_of[from as usize] as usize].links.end += 1;
        }
        let mut first = 0;
        for own in &mut self.super_positions {
            let count = own.links.end;
            own.links = first..first;
            first += count;
        }
        self.links = vec![(0, Shift::ZERO); leaving.len()];
        for &(from, to, shift) in leaving {
            let links = &mut self.super_positions[self.super_of[from as usize] as usize].links;
            self.links[links.end as usize] = (self.super_of[to as usize], shift);
            links.end += 1;
        }
    }

    fn find_components(&mut self) {
        let pair = Pair { solid: &self.solid, tiling: &self.tiling, fit: &self.fit };
        let supers = &mut self.super_positions;
        let mut members = Vec::new();
        for first in 0..supers.len() {
            if supers[first].component != UNSEEN {
                continue;
            }
            let own = self.components.len() as u32;
            let mut lattice = Lattice::default();
            let mut read = 0;
            supers[first].component = own;
            members.clear();
            members.push(first);
            while let Some(&member) = members.get(read) {
                read += 1;
                let here = supers[member].offset;
                let Range { start, end } = supers[member].links;
                for &(other, shift) in &self.links[start as usize..end as usize] {
                    let other = other as usize;
                    if supers[other].component == UNSEEN {
                        (supers[other].component, supers[other].offset) = (own, here + shift);
                        members.push(other);
                    } else if supers[other].offset != here + shift {
                        lattice.include(here + shift - supers[other].offset);
                    }
                }
            }
            for &member in &members {
                supers[member].offset = lattice.reduce(supers[member].offset);
            }
            members.sort_unstable_by_key(|&member| (supers[member].offset, member));
            for pair in members.windows(2) {
                if supers[pair[0]].offset == supers[pair[1]].offset {
                    supers[pair[1]].layer = supers[pair[0]].layer;
                }
            }
            self.components.push(Component {
                class: Class::Bounded,
                lattice,
                basis: lattice.basis(),
                start: pair.start_of(supers[first].start),
                position: supers[first].start,
                states: members.iter().map(|&member| supers[member].states as usize).sum(),
                super_positions: members.len() as u32,
                tiles: 0,
                density: Share::new(0, 1),
                face_complete: 0,
                orientation_complete: 0,
            });
        }
    }

    /// Groups each cell's states by layer, which gives the tiles reached and so the classes.
    fn count_tiles(&mut self) {
        /// What one layer has on the current cell.
        #[derive(Clone, Copy, Default)]
        struct Tally {
            states: u32,
            faces: u32,
            last_face: u32,
        }
        let cells = &self.tiling.map;
        let mut tallies = vec![Tally::default(); self.super_positions.len()];
        let mut layers = Vec::new();
        let mut compatible = 0;
        for cell in cells.faces() {
            let count = self.darts_on(cell).len();
            // Each face that fits does so in as many ways as the tile has turns onto itself.
            let darts = self.darts_on(cell);
            let face = |dart: &Dart| self.solid.map.face(*dart);
            let ways = darts.iter().take_while(|dart| face(dart) == face(&darts[0])).count().max(1);
            compatible += u64::from(count > 0);
            let states = &self.super_of[self.first_state[cell.index()] as usize..][..count];
            for (face, states) in (1..).zip(states.chunks_exact(ways)) {
                for layer in states.iter().map(|&own| self.super_positions[own as usize].layer as usize) {
                    let Tally { states, faces, last_face } = tallies[layer];
                    if states == 0 {
                        layers.push(layer);
                    }
                    tallies[layer] = Tally {
                        states: states + 1,
                        faces: faces + u32::from(last_face != face),
                        last_face: face,
                    };
                }
            }
            for layer in layers.drain(..) {
                let Tally { states, faces, .. } = std::mem::take(&mut tallies[layer]);
                let SuperPosition { component, offset, .. } = self.super_positions[layer];
                let every_face = faces as usize * ways == count;
                let every_state = states as usize == count;
                self.visits.push(Visit { component, offset, every_face, every_state });
                let component = &mut self.components[component as usize];
                component.tiles += 1;
                component.face_complete += u32::from(every_face);
                component.orientation_complete += u32::from(every_state);
            }
            self.first_visit.push(self.visits.len() as u32);
        }
        for component in &mut self.components {
            if let Some(periods) = component.lattice.index() {
                component.density = Share::new(component.tiles.into(), periods * cells.face_count() as u64);
            }
            let covers = component
                .lattice
                .index()
                .is_some_and(|index| index * compatible == u64::from(component.tiles));
            component.class = Class::of_component(
                component.lattice.rank(),
                covers,
                compatible == cells.face_count() as u64,
            );
        }
    }
}

#[test]
fn the_crossings_of_an_edge_are_the_valid_rolls_over_it() {
    super::tests::sample(12, |graph| {
        let map = &graph.pair().tiling.map;
        for dart in map.darts() {
            let states = graph.states().filter(|state| state.tile.cell == map.face(dart));
            let roll = |from| Some((from, graph.pair().roll(from, map.side(dart))?));
            let number = |state| graph.number(state) as u32;
            let plain: Vec<_> =
                states.filter_map(roll).map(|(from, to)| (number(from), number(to))).collect();
            let mut tuned: Vec<_> = graph.crossings().over(dart).collect();
            tuned.sort_unstable();
            assert_eq!(tuned, plain);
        }
    });
}
