//! A solid's faces as a kit of tiles, in integers: lengths as classes, and angles as parts of a turn.
//!
//! A *fan* is a run of corners round one vertex, each glued to the next along sides of one length. The
//! kit lists all fans, so that the search knows at once whether a vertex can still be completed.

use crate::error::{Result, ensure};
use crate::limits;
use crate::shapes::Polygons;
use crate::shapes::{self, Polygon};
use crate::solid::Solid;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// In parts of a [`TURN`].
pub(super) type Angle = i64;

pub(super) const TURN: Angle = 1 << 44;
pub(super) const HALF_TURN: Angle = TURN / 2;

/// By how many radians the corners at a vertex may miss a full turn, for each unit of the tolerance.
const SLACK: f64 = 4.0;

/// A face as it lies on the table, with one side marked.
pub(super) struct Shape {
    pub outline: Polygon,
    /// The class of the marked side's length.
    pub length: usize,
    /// At the start of the marked side.
    pub angle: Angle,
    /// The shape of this face with the next side counter-clockwise marked.
    pub next: usize,
    /// The least shape of the same face.
    pub tile: usize,
}

pub(super) struct Kit {
    pub shapes: Vec<Shape>,
    /// For each length, the shapes that have it, apart from faces with a corner that fits no vertex.
    pub with_length: Vec<Vec<usize>>,
    /// The most sides that one of those has.
    pub most_sides: usize,
    /// Angles that differ by no more than this are equal.
    pub slack: Angle,
    /// For each length that a fan begins with, the length that it ends with and its angle, sorted.
    /// `None` if there are too many to list.
    fans: Option<Vec<Vec<(usize, Angle)>>>,
}

fn angle_of(radians: f64) -> Angle {
    (radians / TAU * TURN as f64).round() as Angle
}

/// The values in runs, each within `gap` of the one before.
fn runs(values: &[f64], gap: f64) -> Vec<Vec<f64>> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.chunk_by(|a, b| b - a <= gap).map(Vec::from).collect()
}

fn run_of(runs: &[Vec<f64>], value: f64) -> usize {
    runs.partition_point(|run| run[0] <= value) - 1
}

impl Kit {
    pub fn new(solid: &Solid) -> Result<Kit> {
        let (map, tolerance) = (&solid.map, solid.tolerance().share());
        // A face on the table runs clockwise, so the tile's next side is the face's last.
        let following: BTreeMap<u32, u32> =
            map.darts().map(|dart| (solid.shape(dart), solid.shape(map.turn_back(dart, 1)))).collect();
        let number: BTreeMap<u32, usize> = following.keys().copied().zip(0..).collect();
        let next: Vec<usize> = following.values().map(|shape| number[shape]).collect();
        let outlines: Vec<Polygon> = following.keys().map(|&shape| solid.outline(shape)).collect();

        let log_lengths: Vec<f64> =
            outlines.iter().map(|corners| (corners[1] - corners[0]).norm().ln()).collect();
        let length_runs = runs(&log_lengths, tolerance);
        for run in &length_runs {
            let (least, most) = (run[0], run[run.len() - 1]);
            ensure!(
                most - least <= tolerance,
                Ambiguous: "the edges of {} from {:.5} to {:.5} of the longest form a chain that a tolerance of {} cannot sort; give a smaller or a larger --tolerance",
                solid.id, least.exp(), most.exp(), solid.tolerance().percent()
            );
        }
        // Angles that differ only by rounding become one number, which keeps the list of fans short.
        let angles: Vec<f64> = outlines.iter().map(|corners| shapes::angle(corners, 0)).collect();
        let angle_runs = runs(&angles, tolerance / 1000.0);

        let shape = |(number, outline): (usize, Polygon)| Shape {
            length: run_of(&length_runs, log_lengths[number]),
            angle: angle_of(angle_runs[run_of(&angle_runs, angles[number])][0]),
            next: next[number],
            tile: (0..outline.len()).fold((number, number), |(at, least), _| (next[at], least.min(at))).1,
            outline,
        };
        let mut kit = Kit {
            shapes: outlines.into_iter().enumerate().map(shape).collect(),
            with_length: vec![Vec::new(); length_runs.len()],
            most_sides: 0,
            slack: angle_of(SLACK * tolerance),
            fans: None,
        };
        for (number, shape) in kit.shapes.iter().enumerate() {
            kit.with_length[shape.length].push(number);
        }
        while kit.drop_useless_tiles() {}
        kit.most_sides = kit.usable().map(|usable| kit.shapes[usable].outline.len()).max().unwrap_or(0);
        Ok(kit)
    }

    /// The shapes that a floor may have.
    pub fn usable(&self) -> impl Iterator<Item = usize> + '_ {
        self.with_length.iter().flatten().copied()
    }

    /// Lists the fans, and drops each face with a corner that none completes. Says whether there was one.
    fn drop_useless_tiles(&mut self) -> bool {
        self.fans = self.list_fans();
        let is_stuck = |shape: &&Shape| {
            let next = &self.shapes[shape.next];
            !self.can_complete(shape.length, next.angle, next.length)
        };
        let useless: FxHashSet<usize> = self
            .usable()
            .map(|usable| &self.shapes[usable])
            .filter(is_stuck)
            .map(|shape| shape.tile)
            .collect();
        for alike in &mut self.with_length {
            alike.retain(|&candidate| !useless.contains(&self.shapes[candidate].tile));
        }
        !useless.is_empty()
    }

    fn list_fans(&self) -> Option<Vec<Vec<(usize, Angle)>>> {
        let mut steps_left = limits::FLOOR_FAN_STEPS;
        let beginning_with = |first: usize| {
            let mut found = FxHashSet::from_iter([(first, 0)]);
            let mut pending = vec![(first, 0)];
            while let Some((last, angle)) = pending.pop() {
                for &shape in &self.with_length[last] {
                    steps_left = steps_left.checked_sub(1)?;
                    let corner = &self.shapes[self.shapes[shape].next];
                    let wider = (corner.length, angle + corner.angle);
                    if wider.1 <= TURN + self.slack && found.insert(wider) {
                        pending.push(wider);
                    }
                }
            }
            let mut fans = Vec::from_iter(found);
            fans.sort_unstable();
            Some(fans)
        };
        (0..self.with_length.len()).map(beginning_with).collect()
    }

    /// Whether a fan of this angle, between sides of these log_lengths, may be part of a whole vertex.
    pub fn can_complete(&self, first: usize, angle: Angle, last: usize) -> bool {
        let gap = TURN - angle;
        let Some(fans) = &self.fans else { return gap >= -self.slack };
        let fans = &fans[last];
        let nearest = fans.partition_point(|&fan| fan < (first, gap - self.slack));
        fans.get(nearest).is_some_and(|&fan| fan <= (first, gap + self.slack))
    }

    pub fn is_full(&self, angle: Angle) -> bool {
        (angle - TURN).abs() <= self.slack
    }

    /// Whether two directions are opposite. Errors add up along a path, so this allows more than a vertex does.
    pub fn are_opposite(&self, a: Angle, b: Angle) -> bool {
        ((a - b).rem_euclid(TURN) - HALF_TURN).abs() <= 2 * self.slack
    }
}
