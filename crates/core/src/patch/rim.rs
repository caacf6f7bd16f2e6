//! Says where glued polygons fail to be a patch.
//!
//! Every fault shows at the rim. A side that is not met edge to edge is shared by no tile, and where
//! tiles lie in two layers, one layer ends above the other. So only the rim is held against the tiles.

use super::boxes::{Bounds, Boxes};
use super::glue::Glued;
use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Dart, Face};
use crate::shapes::Vec2;
use crate::tiling::glue::{cross, is_in_middle, not_edge_to_edge, spot};

/// Two sides whose ends are closer than this share of their length were meant to be one.
const CRACK: f64 = 0.03;

impl Glued {
    fn ends(&self, dart: Dart) -> [Vec2; 2] {
        let corners = &self.polygons[self.map.face(dart).index()];
        [dart, self.map.next(dart)].map(|own| corners[self.map.side(own)])
    }

    fn number(&self, dart: Dart) -> usize {
        self.numbers[self.map.face(dart).index()] as usize
    }

    pub fn check_rim(&self) -> Result<()> {
        let rim = self.map.darts().filter(|&dart| self.map.twin(dart) == dart);
        let bounds = |dart| {
            let [from, to] = self.ends(dart);
            (dart, Bounds::around([from, to], self.reach.max(CRACK * (to - from).norm())))
        };
        let sides = Boxes::new(rim.clone().map(bounds));
        let mut comparisons = 0;
        for tile in self.map.faces() {
            let near = sides.meeting(&Bounds::around(self.polygons[tile.index()].iter().copied(), 0.0));
            comparisons += near.len();
            ensure!(comparisons <= limits::RIM_COMPARISONS, TooLarge: "too many long, thin tiles lie near the rim to check that none overlap");
            for side in near.into_iter().filter(|&side| self.map.face(side) != tile) {
                self.check_no_crack(side, tile)?;
                self.check_edge_to_edge(side, tile)?;
                self.check_outside(side, tile)?;
            }
        }
        ensure!(
            self.map.face_count() == 1 || rim.count() < self.map.dart_count(),
            NotATiling: "no two polygons share a side; draw the tiles without gaps between them"
        );
        Ok(())
    }

    fn check_no_crack(&self, side: Dart, tile: Face) -> Result<()> {
        let [from, to] = self.ends(side);
        for other in self.map.darts_of(tile).filter(|&dart| self.map.twin(dart) == dart) {
            let [other_from, other_to] = self.ends(other);
            let gap = (from - other_to).norm().max((to - other_from).norm());
            ensure!(
                gap > CRACK * (to - from).norm(),
                NotATiling: "polygons {} and {} nearly share the side from {} to {}, but are {:.2}% of the longest side apart; mend that, or give a larger --tolerance",
                self.number(side), self.number(other), spot(from), spot(to), 100.0 * gap / self.longest
            );
        }
        Ok(())
    }

    fn check_edge_to_edge(&self, side: Dart, tile: Face) -> Result<()> {
        for (own, other) in self.map.darts_of(tile).flat_map(|dart| [(dart, side), (side, dart)]) {
            let ends = self.ends(other);
            if let Some(corner) =
                self.ends(own).into_iter().find(|&corner| is_in_middle(corner, ends, self.reach))
            {
                return Err(not_edge_to_edge((self.number(own), corner), (self.number(other), ends)));
            }
        }
        Ok(())
    }

    /// The side must neither cross the tile's boundary nor lie within it.
    fn check_outside(&self, side: Dart, tile: Face) -> Result<()> {
        let [from, to] = self.ends(side);
        let middle = (from + to) / 2.0;
        let vertices = |dart: Dart| [dart, self.map.next(dart)].map(|own| self.tails[own.index()]);
        let crosses = |dart: Dart| {
            cross([from, to], self.ends(dart))
                && !vertices(dart).iter().any(|vertex| vertices(side).contains(vertex))
        };
        let passes_on_the_right = |&dart: &Dart| {
            let [a, b] = self.ends(dart);
            (a.y > middle.y) != (b.y > middle.y) && ((b - a).perp(&(middle - a)) > 0.0) == (b.y > a.y)
        };
        let darts = || self.map.darts_of(tile);
        ensure!(
            !darts().any(crosses) && darts().filter(passes_on_the_right).count().is_multiple_of(2),
            NotATiling: "polygons {} and {} overlap, at the side from {} to {}",
            self.numbers[tile.index()], self.number(side), spot(from), spot(to)
        );
        Ok(())
    }
}
