//! A period in the making: tiles glued side to side, until they close up to a flat torus.
//!
//! One open side is chosen, and glued in turn to each open side that it can meet and to each new tile.
//! So every torus arises once from each of its roots, and only the root with the least code is
//! followed (Read's orderly generation). A branch ends as soon as
//! - a vertex cannot be completed,
//! - the tiles that are left cannot give every side an opposite one, or
//! - the rim runs as no curve on a torus does.

use super::kit::{Angle, HALF_TURN, Kit, TURN};
use crate::map::{Dart, Map};
use std::cmp::{Ordering, Reverse};

/// In the place of a side's twin, or of its number.
const NONE: u16 = u16::MAX;

/// One side of one tile, directed counter-clockwise.
#[derive(Clone, Copy)]
struct Side {
    shape: u16,
    length: u16,
    /// The following side of the same tile.
    next: u16,
    twin: u16,
    /// While it is open: its neighbours along the rim, and the angle that tiles fill at its start.
    before: u16,
    after: u16,
    fan: Angle,
    direction: Angle,
}

/// Its root is side 0, whose shape is the least that it has.
#[derive(Clone)]
pub(super) struct Period<'a> {
    kit: &'a Kit,
    sides: Vec<Side>,
    /// The tiles that are still to be laid.
    tiles_left: usize,
    /// Sides are paired off with opposite ones of their length, wherever those lie. These are left over.
    unpaired: Vec<u16>,
}

/// The code of a period from one root, as far as it is glued: sides are numbered tile by tile, breadth
/// first, and each gives the number and the shape of its twin.
struct Code<'a> {
    sides: &'a [Side],
    order: Vec<u16>,
    number: Vec<u16>,
    read: usize,
}

impl<'a> Code<'a> {
    fn new(sides: &'a [Side]) -> Code<'a> {
        Code { sides, order: Vec::with_capacity(sides.len()), number: vec![NONE; sides.len()], read: 0 }
    }

    fn begin_at(&mut self, root: usize) -> &mut Self {
        for side in self.order.drain(..) {
            self.number[usize::from(side)] = NONE;
        }
        self.read = 0;
        self.enter(root);
        self
    }

    fn enter(&mut self, mut side: usize) {
        while self.number[side] == NONE {
            self.number[side] = self.order.len() as u16;
            self.order.push(side as u16);
            side = self.sides[side].next.into();
        }
    }
}

impl Iterator for Code<'_> {
    type Item = (u16, u16);

    fn next(&mut self) -> Option<(u16, u16)> {
        let twin = self.sides[usize::from(*self.order.get(self.read)?)].twin;
        let twin = (twin != NONE).then_some(usize::from(twin))?;
        self.read += 1;
        self.enter(twin);
        Some((self.number[twin], self.sides[twin].shape))
    }
}

/// The whole turns that are nearest to an angle.
fn turns(angle: Angle) -> i64 {
    (angle + HALF_TURN).div_euclid(TURN)
}

impl<'a> Period<'a> {
    /// Each first tile of a period that is to have just so many cells.
    pub fn seeds(kit: &'a Kit, cells: usize) -> Vec<Period<'a>> {
        let seed = |shape| {
            let mut period = Period { kit, sides: Vec::new(), tiles_left: cells, unpaired: Vec::new() };
            period.lay(shape, 0).then_some(period)
        };
        kit.usable().filter(|&shape| kit.shapes[shape].tile == shape).filter_map(seed).collect()
    }

    /// Adds a loose tile. Says whether the tiles that are left could still pair off all sides.
    fn lay(&mut self, mut shape: usize, mut direction: Angle) -> bool {
        let kit = self.kit;
        let (first, count) = (self.sides.len(), kit.shapes[shape].outline.len());
        for step in 0..count {
            let marked = &kit.shapes[shape];
            let length = marked.length as u16;
            let [before, next] = [count - 1, 1].map(|ahead| (first + (step + ahead) % count) as u16);
            let is_partner = |&other: &u16| {
                let other = &self.sides[usize::from(other)];
                other.length == length && kit.are_opposite(other.direction, direction)
            };
            match self.unpaired.iter().position(is_partner) {
                Some(place) => _ = self.unpaired.swap_remove(place),
                None => self.unpaired.push((first + step) as u16),
            }
            let (twin, after, fan) = (NONE, next, marked.angle);
            self.sides.push(Side { shape: shape as u16, length, next, twin, before, after, fan, direction });
            shape = marked.next;
            direction += HALF_TURN - kit.shapes[shape].angle;
        }
        self.tiles_left -= 1;
        self.unpaired.len() <= self.tiles_left * kit.most_sides
    }

    /// Joins the fan at the start of `side` to that at the end of `other`. Says whether the vertex is
    /// whole or can become so.
    fn join_fans(&mut self, side: usize, other: usize) -> bool {
        let Side { before, fan, .. } = self.sides[side];
        let after = usize::from(self.sides[other].after);
        if after == side {
            return self.kit.is_full(fan);
        }
        self.sides[usize::from(before)].after = after as u16;
        self.sides[after].before = before;
        self.sides[after].fan += fan;
        let Side { length, fan, .. } = self.sides[after];
        self.kit.can_complete(self.sides[usize::from(before)].length.into(), fan, length.into())
    }

    fn glued(mut self, side: usize, other: usize) -> Option<Period<'a>> {
        (self.sides[side].twin, self.sides[other].twin) = (other as u16, side as u16);
        (self.join_fans(side, other) && self.join_fans(other, side)).then_some(self)
    }

    fn open_sides(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.sides.len()).filter(|&side| self.sides[side].twin == NONE)
    }

    /// The sides along the rim after this one, and itself last; each with how far the rim has turned right.
    fn rim(&self, start: usize) -> impl Iterator<Item = (usize, Angle)> + '_ {
        let step = move |(side, turned): (usize, Angle)| {
            let after = usize::from(self.sides[side].after);
            (after, turned + self.sides[after].fan - HALF_TURN)
        };
        std::iter::successors(Some(step((start, 0))), move |&at| (at.0 != start).then(|| step(at)))
    }

    /// The open sides that this one may be glued to.
    ///
    /// A loop of the rim turns right once round a hole, left once round the outside, and not at all round
    /// the torus. Gluing a loop to itself makes two, which turn right once more in all, and neither may
    /// do so twice. Only loops round the torus can be glued to each other.
    fn partners(&self, side: usize) -> Vec<usize> {
        let open = &self.sides[side];
        let meets = |other: usize| {
            self.sides[other].length == open.length
                && self.kit.are_opposite(self.sides[other].direction, open.direction)
        };
        let whole = self.rim(side).last().map_or(0, |(_, turned)| turns(turned));
        let splits_well = |turned: Angle| (whole..=1).contains(&turns(turned + HALF_TURN));
        let on_loop = self.rim(side).filter(|&(other, turned)| meets(other) && splits_well(turned));
        let mut partners: Vec<usize> = on_loop.map(|(other, _)| other).collect();
        if whole == 0 {
            let is_opposite_rim = |&other: &usize| {
                self.rim(other).all(|(at, turned)| at != side && (at != other || turns(turned) == 0))
            };
            partners.extend(self.open_sides().filter(|&other| meets(other)).filter(is_opposite_rim));
        }
        partners
    }

    /// Whether no other root has a lesser code so far, and no translation takes the root to another.
    fn may_be_canonical(&self) -> bool {
        let root = &self.sides[0];
        let mut code = Code::new(&self.sides);
        let least: Vec<(u16, u16)> = code.begin_at(0).collect();
        (1..self.sides.len()).filter(|&other| self.sides[other].shape == root.shape).all(|other| {
            let orders = code.begin_at(other).zip(&least).map(|(entry, least)| entry.cmp(least));
            let difference = orders.into_iter().find(|order| order.is_ne());
            // A symmetry that turns at all turns by a sixth of a turn or more.
            let turn = (self.sides[other].direction - root.direction + TURN / 12).rem_euclid(TURN);
            let is_translation = least.len() == self.sides.len() && turn < TURN / 6;
            difference.map_or(!is_translation, Ordering::is_gt)
        })
    }

    pub fn is_closed(&self) -> bool {
        self.open_sides().next().is_none()
    }

    /// Whether this closed period has all its cells, is primitive, and is rooted canonically.
    pub fn is_wanted(&self) -> bool {
        self.tiles_left == 0 && self.may_be_canonical()
    }

    /// Visits every way to glue one more side.
    pub fn extend(&self, mut visit: impl FnMut(Period<'a>)) {
        let fullest = self.open_sides().min_by_key(|&side| Reverse(self.sides[side].fan));
        let Some(side) = fullest else { return };
        let open = &self.sides[side];
        if self.kit.is_full(open.fan) {
            let before = usize::from(open.before);
            let closed = (before != side).then(|| self.clone().glued(side, before));
            return closed.flatten().into_iter().for_each(visit);
        }
        if !self.may_be_canonical() {
            return;
        }
        for other in self.partners(side) {
            self.clone().glued(side, other).into_iter().for_each(&mut visit);
        }
        if self.tiles_left == 0 {
            return;
        }
        for &shape in &self.kit.with_length[usize::from(open.length)] {
            if self.kit.shapes[shape].tile < self.sides[0].shape.into() {
                continue;
            }
            let mut larger = self.with_room();
            if larger.lay(shape, open.direction + HALF_TURN) {
                larger.glued(side, self.sides.len()).into_iter().for_each(&mut visit);
            }
        }
    }

    /// A copy that takes one more tile without being moved in memory.
    fn with_room(&self) -> Period<'a> {
        fn roomy<T: Copy>(items: &[T], more: usize) -> Vec<T> {
            let mut copy = Vec::with_capacity(items.len() + more);
            copy.extend_from_slice(items);
            copy
        }
        let more = self.kit.most_sides;
        Period { sides: roomy(&self.sides, more), unpaired: roomy(&self.unpaired, more), ..*self }
    }

    /// The torus of a closed period, and the shape of each of its darts.
    pub fn torus(&self) -> (Map, Vec<usize>) {
        let last_sides = self.sides.iter().enumerate().filter(|(at, side)| usize::from(side.next) < *at);
        let sizes = last_sides.map(|(at, side)| at + 1 - usize::from(side.next));
        let map = Map::new(sizes, self.sides.iter().map(|side| Dart(side.twin.into())).collect());
        (map, self.sides.iter().map(|side| side.shape.into()).collect())
    }
}
