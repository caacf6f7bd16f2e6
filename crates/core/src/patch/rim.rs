//! Says where glued polygons fail to be a patch.
//!
//! Every fault shows at the rim. A side that is not met edge to edge is shared by no tile, and where
//! tiles lie in two layers, one layer ends above the other. So only the rim is held against the tiles.

use super::glue::Glued;
use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Dart, Face};
use crate::shapes::{self, Boxes, Vec2};
use crate::tiling::glue::{CRACK, crack, cross, is_in_middle, not_edge_to_edge, overlap};

impl Glued {
    fn ends(&self, dart: Dart) -> [Vec2; 2] {
        let corners = &self.polygons[self.map.face(dart).index()];
        [dart, self.map.next(dart)].map(|leaving| corners[self.map.side(leaving)])
    }

    fn number(&self, dart: Dart) -> usize {
        self.numbers[self.map.face(dart).index()]
    }

    pub fn check_rim(&self) -> Result<()> {
        let rim = self.map.darts().filter(|&dart| self.map.twin(dart) == dart);
        let bounds = |dart| (dart, shapes::bounds(&self.ends(dart), CRACK * self.shortest));
        let sides = Boxes::new(rim.clone().map(bounds));
        let mut near_rim = Vec::new();
        for tile in self.map.faces() {
            let near = sides.meeting(shapes::bounds(&self.polygons[tile.index()], 0.0));
            near_rim.extend(near.filter(|&side| self.map.face(side) != tile).map(|side| (tile, side)));
            ensure!(near_rim.len() <= limits::RIM_COMPARISONS, TooLarge: "too many long, thin tiles lie near the rim to check that none overlap");
        }
        near_rim.sort_unstable();
        // A crack makes corners seem to lie in the middle of sides, so it is looked for first.
        near_rim.iter().try_for_each(|&(tile, side)| self.check_no_crack(side, tile))?;
        for (tile, side) in near_rim {
            self.check_edge_to_edge(side, tile)?;
            self.check_outside(side, tile)?;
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
            let gap = (from - other_to).norm().max((to - other_from).norm()) / self.shortest;
            if gap <= CRACK {
                return Err(crack([self.number(side), self.number(other)], [from, to], gap));
            }
        }
        Ok(())
    }

    fn check_edge_to_edge(&self, side: Dart, tile: Face) -> Result<()> {
        for (first, other) in self.map.darts_of(tile).flat_map(|dart| [(dart, side), (side, dart)]) {
            let ends = self.ends(other);
            if let Some(corner) =
                self.ends(first).into_iter().find(|&corner| is_in_middle(corner, ends, self.reach))
            {
                return Err(not_edge_to_edge((self.number(first), corner), (self.number(other), ends)));
            }
        }
        Ok(())
    }

    /// The side must neither cross the tile's boundary nor lie within it.
    fn check_outside(&self, side: Dart, tile: Face) -> Result<()> {
        let [from, to] = self.ends(side);
        let middle = (from + to) / 2.0;
        let vertices = |dart: Dart| [dart, self.map.next(dart)].map(|leaving| self.tails[leaving.index()]);
        let crosses = |dart: Dart| {
            cross([from, to], self.ends(dart))
                && !vertices(dart).iter().any(|vertex| vertices(side).contains(vertex))
        };
        let is_outside = !self.map.darts_of(tile).any(crosses)
            && shapes::winding(&self.polygons[tile.index()], middle) == 0;
        if is_outside {
            Ok(())
        } else {
            Err(overlap([self.numbers[tile.index()], self.number(side)], [from, to]))
        }
    }
}
