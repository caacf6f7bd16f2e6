//! A refutation's file names a dart by a face and a side. This finds the merged dart that is meant.

use super::darts::{self, Heading, Merged};
use super::proof::{NamedDart, NamedHeading};
use super::stars::DIRECTIONS;
use crate::error::{Result, ensure, fault};
use crate::map::Map;

/// The solid's darts under the names that a file gives them.
pub(super) struct Names<'a> {
    map: &'a Map,
    pub darts: Vec<Merged>,
    class: Vec<Option<usize>>,
}

impl Names<'_> {
    pub fn new(map: &Map) -> Names<'_> {
        let (darts, class) = darts::merge_with_classes(map);
        Names { map, darts, class }
    }

    pub fn dart(&self, (face, side): NamedDart) -> Result<usize> {
        let exists = face.index() < self.map.face_count() && side < self.map.sides(face);
        let class = if exists { self.class[self.map.dart(face, side).index()] } else { None };
        class.ok_or_else(|| fault!(Damaged: "[{}, {side}] is no side of a face that can land", face.0))
    }

    pub fn heading(&self, (face, side, direction): NamedHeading) -> Result<Heading> {
        ensure!(direction < DIRECTIONS, Damaged: "{direction} is no direction");
        Ok(Heading { dart: self.dart((face, side))?, direction })
    }
}
