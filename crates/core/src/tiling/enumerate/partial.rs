//! A symbol under construction, and the depth-first search that completes it.
//!
//! Stars bring s1 and s2; the search defines s0. The chambers of an unfinished tile form a chain,
//! and each open end of a chain knows the other end and the length. Joining two ends rewrites
//! only the far ends, so it takes constant time and, as in dancing links, undoes itself.

use super::stars::{BUDGET, MIRROR_COST, STARS, rotation_cost};
use crate::map::Action;
use crate::tiling::Symbol;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

pub type Chamber = u16;

/// As an image under s0: not glued yet. As the far end of a chain: a mirror.
pub const NONE: Chamber = Chamber::MAX;

/// A value for each of 64 × `WORDS` chambers, of which the last stands for [`NONE`].
#[derive(Clone)]
pub struct Table<T, const WORDS: usize>([[T; 64]; WORDS]);

impl<T: Copy, const WORDS: usize> Table<T, WORDS> {
    pub fn filled(value: T) -> Self {
        const { assert!(WORDS.is_power_of_two()) };
        Table([[value; 64]; WORDS])
    }
}

impl<T, const WORDS: usize> Index<Chamber> for Table<T, WORDS> {
    type Output = T;
    fn index(&self, chamber: Chamber) -> &T {
        &self.0.as_flattened()[usize::from(chamber) % (64 * WORDS)]
    }
}

impl<T, const WORDS: usize> IndexMut<Chamber> for Table<T, WORDS> {
    fn index_mut(&mut self, chamber: Chamber) -> &mut T {
        &mut self.0.as_flattened_mut()[usize::from(chamber) % (64 * WORDS)]
    }
}

/// What the orbifold has spent of Conway's budget.
#[derive(Clone, Copy)]
struct Spent {
    rotations: u8,
    mirror: bool,
}

impl Spent {
    fn add(&mut self, cost: u8, mirror: bool) -> bool {
        (self.rotations, self.mirror) = (self.rotations + cost, self.mirror | mirror);
        self.rotations + MIRROR_COST * u8::from(self.mirror) <= BUDGET
    }
}

/// The tiles on the two sides of a half-edge, or the one tile if the edge lies on a mirror.
fn edge_type(size: u8, other: u8, on_mirror: bool) -> usize {
    usize::from(size) * 13 + if on_mirror { 0 } else { usize::from(other) }
}

/// For each edge type the stars that have it, with one chamber for each way to attach them.
static ENTRIES: LazyLock<Vec<Vec<(usize, Chamber)>>> = LazyLock::new(|| {
    let mut entries = vec![Vec::new(); 13 * 13];
    for (number, star) in STARS.iter().enumerate() {
        for c in (0..star.kind.len()).filter(|&c| !star.kind[..c].contains(&star.kind[c])) {
            let size = &star.chambers.colour;
            let other = star.chambers.image[c][1] as usize;
            entries[edge_type(size[c] as u8, size[other] as u8, other == c)].push((number, c as Chamber));
        }
    }
    entries
});

/// Has room for fewer than 64 × `WORDS` chambers.
#[derive(Clone)]
pub struct PartialSymbol<const WORDS: usize> {
    /// s0, s1 and s2.
    pub step: [Table<Chamber, WORDS>; 3],
    pub kind: Table<u8, WORDS>,
    pub figure: Table<u8, WORDS>,
    pub size: Table<u8, WORDS>,
    pub edge_type: Table<u8, WORDS>,
    pub chambers: Chamber,
    pub stars: u8,
    far: Table<Chamber, WORDS>,
    length: Table<u8, WORDS>,
    /// A bit for each half-edge that is not glued yet, at the lesser of its chambers.
    open: [u64; WORDS],
    spent: Spent,
    root: usize,
}

impl<const WORDS: usize> PartialSymbol<WORDS> {
    pub fn new(root: usize) -> Self {
        let mut patch = PartialSymbol {
            step: [Table::filled(NONE), Table::filled(NONE), Table::filled(NONE)],
            kind: Table::filled(0),
            figure: Table::filled(0),
            size: Table::filled(0),
            edge_type: Table::filled(0),
            chambers: 0,
            stars: 0,
            far: Table::filled(NONE),
            length: Table::filled(0),
            open: [0; WORDS],
            spent: Spent { rotations: 0, mirror: false },
            root,
        };
        patch.add_star(root);
        patch
    }

    pub fn symbol(&self) -> Symbol {
        let all = || 0..self.chambers;
        Symbol(Action {
            colour: all().map(|c| self.size[c].into()).collect(),
            image: all().map(|c| [0, 1, 2].map(|i| self.step[i][c].into())).collect(),
        })
    }

    /// Reports each accepted symbol below this patch, and each patch that reaches `cut_at`
    /// stars instead of going on from it. The patch is left as it was.
    pub fn search(&mut self, max_k: u8, cut_at: u8, report: &mut dyn FnMut(&Self)) {
        let Some(here) = self.tightest() else {
            if self.is_minimal() && self.may_be_canonical() {
                report(self);
            }
            return;
        };
        if self.stars >= cut_at {
            return report(self);
        }

        let wanted = self.edge_type[here];
        // Most gluings are forced: the tile is full, and must close.
        if self.slack(here) == 0 {
            let there = self.closer(here);
            if self.edge_type[there] == wanted {
                self.glued(here, there, |patch| patch.search(max_k, cut_at, report));
            }
            return;
        }
        for edge in self.open_edges() {
            let other = self.step[2][edge];
            for there in [edge, other].into_iter().take(if other == edge { 1 } else { 2 }) {
                if self.edge_type[there] == wanted {
                    self.glued(here, there, |patch| patch.search(max_k, cut_at, report));
                }
            }
        }

        if self.stars == max_k {
            return;
        }
        // Near the leaves the test costs more than it saves.
        if self.stars + 2 < max_k && !self.may_be_canonical() {
            return;
        }
        for &(star, entry) in self.entries(here).iter().rev() {
            if star < self.root {
                break;
            }
            self.extended(here, star, entry, |patch| patch.search(max_k, cut_at, report));
        }
    }

    /// The stars that fit an open chamber, each with the chamber of its own that would be glued.
    pub fn entries(&self, here: Chamber) -> &'static [(usize, Chamber)] {
        &ENTRIES[usize::from(self.edge_type[here])]
    }

    /// Runs `then` with a new star glued on, if the budget allows it and both tiles can still close.
    pub fn extended(&mut self, here: Chamber, star: usize, entry: Chamber, then: impl FnOnce(&mut Self)) {
        let before = (self.chambers, self.open, self.spent, self.stars);
        if self.add_star(star) {
            self.glued(here, before.0 + entry, then);
        }
        (self.chambers, self.open, self.spent, self.stars) = before;
    }

    /// The lesser chamber of each half-edge that is not glued yet.
    pub fn open_edges(&self) -> impl Iterator<Item = Chamber> + use<WORDS> {
        let mut bits = self.open;
        let mut word = 0;
        std::iter::from_fn(move || {
            while *bits.get(word)? == 0 {
                word += 1;
            }
            let edge = 64 * word as Chamber + bits[word].trailing_zeros() as Chamber;
            bits[word] &= bits[word] - 1;
            Some(edge)
        })
    }

    /// The chamber that closes the chain if glued to this end: its other end, or this one again.
    pub fn closer(&self, end: Chamber) -> Chamber {
        if self.far[end] == NONE { end } else { self.far[end] }
    }

    /// The chambers that the chain's tile still lacks. A mirror at the far end doubles the chain.
    pub fn slack(&self, end: Chamber) -> u8 {
        2 * self.size[end] - (self.length[end] << u8::from(self.far[end] == NONE))
    }

    /// The open chamber whose tile is nearest to closing, so that dead ends show early.
    fn tightest(&self) -> Option<Chamber> {
        let rank = |edge: Chamber| {
            let other = self.step[2][edge];
            let mine = self.slack(edge);
            let theirs = self.slack(other);
            let chamber = if mine <= theirs { edge } else { other };
            u32::from_be_bytes([mine.min(theirs), mine.max(theirs), 0, 0]) | u32::from(chamber)
        };
        self.open_edges().map(rank).min().map(|rank| rank as Chamber)
    }

    /// Adds a loose star, and says whether the budget allows it.
    fn add_star(&mut self, number: usize) -> bool {
        let star = &STARS[number];
        let base = self.chambers;
        for (i, (&size, images)) in star.chambers.colour.iter().zip(&star.chambers.image).enumerate() {
            let c = base + i as Chamber;
            let [beside, behind] = images.map(|image| base + image as Chamber);
            let other = star.chambers.colour[images[1] as usize];
            (self.step[0][c], self.step[1][c], self.step[2][c]) = (NONE, beside, behind);
            (self.kind[c], self.figure[c], self.size[c]) = (star.kind[i], star.figure[i], size as u8);
            self.edge_type[c] = edge_type(size as u8, other as u8, behind == c) as u8;
            (self.far[c], self.length[c]) = if beside == c { (NONE, 1) } else { (beside, 2) };
            self.open[usize::from(c / 64)] |= u64::from(c <= behind) << (c % 64);
        }
        self.chambers += star.kind.len() as Chamber;
        self.stars += 1;
        self.spent.add(star.cost, star.on_mirror)
    }

    /// Runs `then` with s0(a) = b, and so s0(s2 a) = s2 b, if both tiles can still close.
    pub fn glued(&mut self, a: Chamber, b: Chamber, then: impl FnOnce(&mut Self)) {
        let open = self.open;
        let spent = self.spent;
        let behind_a = self.step[2][a];
        let behind_b = self.step[2][b];
        let one_tile = behind_a == a || behind_a == b;
        let half_turn = if behind_a == b { rotation_cost(2, a == b) } else { 0 };
        if self.spent.add(half_turn, a == b) && self.join(a, b) {
            if one_tile || self.join(behind_a, behind_b) {
                for edge in [a.min(behind_a), b.min(behind_b)] {
                    self.open[usize::from(edge / 64)] &= !(1 << (edge % 64));
                }
                then(self);
                if !one_tile {
                    self.part(behind_a, behind_b);
                }
            }
            self.part(a, b);
        }
        (self.open, self.spent) = (open, spent);
    }

    /// Joins two ends of chains, or caps one end with a mirror, unless the tile could not close.
    fn join(&mut self, a: Chamber, b: Chamber) -> bool {
        let size = self.size[a];
        let ring = self.far[a] == b;
        let start = self.far[a];
        let end = if a == b { NONE } else { self.far[b] };
        let length = self.length[a] + if a == b || ring { 0 } else { self.length[b] };
        if ring || (start == NONE && end == NONE) {
            // The tile closes, and repeats what it shows by a rotation about its centre.
            let shown = if ring { length / 2 } else { length };
            if !size.is_multiple_of(shown) || !self.spent.add(rotation_cost(size / shown, !ring), false) {
                return false;
            }
        } else {
            if length > size << u8::from(start != NONE && end != NONE) {
                return false;
            }
            // Writing to the slot of NONE is harmless, and saves two branches.
            (self.far[start], self.length[start]) = (end, length);
            (self.far[end], self.length[end]) = (start, length);
        }
        (self.step[0][a], self.step[0][b]) = (b, a);
        true
    }

    fn part(&mut self, a: Chamber, b: Chamber) {
        for end in [a, b] {
            let far = self.far[end];
            (self.far[far], self.length[far], self.step[0][end]) = (end, self.length[end], NONE);
        }
    }
}
