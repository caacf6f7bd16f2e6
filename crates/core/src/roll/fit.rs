//! The rule of fit: which darts of a solid lie on which darts of a floor.
//!
//! Solids and floors have no common unit. A roll keeps the solid's size, so each size at which some
//! face fits some tile is a problem of its own.

use super::definition::{Shape, is_valid};
use super::{Position, Start};
use crate::error::{Error, Result, ensure, fault, quote};
use crate::map::{Dart, Face};
use crate::shapes::{Comparison, NearMiss, Polygons, Size, Specimens};
use crate::solid::Solid;
use crate::tiling::Cell;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// In the place of a tile's shape, for a dart that fits none.
const NONE: u32 = u32::MAX;

/// What a face must share with a tile to lie on it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    /// Its shape, side by side, without being flipped.
    #[default]
    Shape,
    /// Only its number of sides, as if both were rubber.
    Sides,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Rule> {
        let rule =
            [Rule::Shape, Rule::Sides].into_iter().find(|rule| word.eq_ignore_ascii_case(&rule.to_string()));
        rule.ok_or_else(|| fault!("{} is not a rule of fit; they are shape and sides", quote(word)))
    }
}

/// A rule, applied to one pair at one size.
#[derive(Debug, Clone)]
pub struct Fit {
    size: Option<f64>,
    /// For each shape of the solid, that of the floor on which it lies. `None` where numbers of sides decide.
    lies_on: Option<Vec<u32>>,
}

impl Fit {
    /// The rule `sides`, which knows no size.
    pub const SIDES: &Fit = &Fit { size: None, lies_on: None };
    /// The rule `shape` for regular faces and tiles.
    pub const REGULAR: &Fit = &Fit { size: Some(1.0), lies_on: None };
    /// No face fits any tile.
    pub(crate) const NOTHING: Fit = Fit { size: None, lies_on: Some(Vec::new()) };

    /// Every size at which a face fits a tile, the smallest first. It fails if the tolerance and the rounding
    /// of a file cannot tell which faces fit.
    pub fn all(solid: &Solid, tiling: &dyn Polygons, rule: Rule) -> Result<Vec<Fit>> {
        match Fit::by_sides(solid, tiling, rule) {
            Some(fit) => Ok(vec![fit.clone()]),
            None => Ok(Comparison::new(&Specimens::of(solid), &Specimens::of(tiling))
                .sizes()?
                .into_iter()
                .map(Fit::at_size)
                .collect()),
        }
    }

    /// The one fit of a pair for which numbers of sides decide.
    pub(super) fn by_sides(solid: &Solid, tiling: &dyn Polygons, rule: Rule) -> Option<&'static Fit> {
        if rule == Rule::Sides {
            Some(Fit::SIDES)
        } else {
            (solid.is_regular() && tiling.are_regular()).then_some(Fit::REGULAR)
        }
    }

    pub(super) fn at_size((size, pairs): Size) -> Fit {
        let mut lies_on = vec![NONE; pairs.iter().map(|&(face, _)| face as usize + 1).max().unwrap_or(0)];
        pairs.into_iter().for_each(|(face, tile)| lies_on[face as usize] = tile);
        Fit { size: Some(size), lies_on: Some(lies_on) }
    }

    /// The face and the tile that come closest to fitting without doing so, where shapes decide.
    pub(crate) fn near_miss(&self, solid: &Solid, tiling: &dyn Polygons, rule: Rule) -> Option<NearMiss> {
        let has_shapes = Fit::by_sides(solid, tiling, rule).is_none();
        has_shapes
            .then(|| Comparison::new(&Specimens::of(solid), &Specimens::of(tiling)).near_miss(self.size))?
    }

    /// The length of the solid's longest edge, where the floor's longest side is 1.
    pub fn size(&self) -> Option<f64> {
        self.size
    }

    /// A dart of the solid lies on a dart of the floor if this equals that one's [`of_side`](Fit::of_side).
    #[inline]
    pub fn of_dart(&self, solid: &Solid, dart: Dart) -> usize {
        match &self.lies_on {
            None => solid.map.size(dart),
            Some(lies_on) => *lies_on.get(solid.shape(dart) as usize).unwrap_or(&NONE) as usize,
        }
    }

    /// The shape of a dart of the floor, as far as the rule looks at it.
    #[inline]
    pub fn of_side(&self, tiling: &(impl Polygons + ?Sized), dart: Dart) -> usize {
        if self.lies_on.is_none() { tiling.map().size(dart) } else { tiling.shape(dart) as usize }
    }

    /// Whether numbers of sides decide which darts lie on which.
    pub(super) fn is_by_sides(&self) -> bool {
        self.lies_on.is_none()
    }

    #[inline]
    pub(super) fn face_shape(&self, solid: &Solid, dart: Dart) -> Shape {
        Shape { sides: solid.map.size(dart), number: self.of_dart(solid, dart) }
    }

    // Only when inlined can the compiler drop a shape that the rule does not read.
    #[inline(always)]
    fn tile_shape(&self, tiling: &(impl Polygons + ?Sized), dart: Dart) -> Shape {
        Shape { sides: tiling.map().size(dart), number: self.of_side(tiling, dart) }
    }

    /// With `dart` on side 0 of a tile, the dart that lies on another `side`.
    ///
    /// Seen from above, the face on the table runs clockwise and the tile counter-clockwise. So going forward round
    /// the tile is going back round the face. Reverse that, and every chiral solid becomes its mirror image.
    #[inline]
    pub(super) fn hinge(solid: &Solid, dart: Dart, side: usize) -> Dart {
        solid.map.turn_back(dart, side)
    }

    /// With `dart` on this `side` of a tile, the dart that lies on side 0.
    #[inline]
    pub(super) fn settled(solid: &Solid, dart: Dart, side: usize) -> Dart {
        solid.map.turn(dart, side)
    }

    /// With `dart` on side 0 of a tile, rolls over `edge` of that tile, if that [is valid](is_valid). Returns the
    /// dart on side 0 of the next tile.
    #[inline]
    pub fn roll(
        &self,
        solid: &Solid,
        tiling: &(impl Polygons + ?Sized),
        dart: Dart,
        edge: Dart,
    ) -> Option<Dart> {
        let map = tiling.map();
        let entry = map.twin(edge);
        let landing = solid.map.twin(Fit::hinge(solid, dart, map.side(edge)));
        is_valid(
            self.tile_shape(tiling, edge),
            self.face_shape(solid, landing),
            self.tile_shape(tiling, entry),
        )
        .then(|| Fit::settled(solid, landing, map.side(entry)))
    }

    /// The darts of a face that can lie on side 0 of a cell, or why there is none.
    pub(crate) fn darts_lying(
        &self,
        solid: &Solid,
        tiling: &dyn Polygons,
        face: Face,
        cell: Cell,
    ) -> Result<Vec<Dart>> {
        check_cell(tiling, cell)?;
        let (faces, noun) = (solid.map.face_count(), tiling.noun());
        ensure!(face.index() < faces, OutOfRange: "{} has faces 0 to {}, not {}", solid.id, faces - 1, face.0);
        let (sides, tile_sides) = (solid.map.sides(face), tiling.map().sides(cell));
        ensure!(sides == tile_sides, OutOfRange: "face {} has {sides} sides and {noun} {} has {tile_sides}", face.0, cell.0);
        let shape = self.of_side(tiling, tiling.map().dart(cell, 0));
        let darts: Vec<Dart> =
            solid.map.darts_of(face).filter(|&dart| self.of_dart(solid, dart) == shape).collect();
        ensure!(!darts.is_empty(), OutOfRange: "face {} has another shape or size than {noun} {}; the solid has the size at which it does best", face.0, cell.0);
        Ok(darts)
    }

    /// The position of a start, or why the solid cannot lie there.
    pub fn position(
        &self,
        solid: &Solid,
        tiling: &dyn Polygons,
        Start { cell, face, side }: Start,
    ) -> Result<Position> {
        let darts = self.darts_lying(solid, tiling, face, cell)?;
        let sides = solid.map.sides(face);
        ensure!((side as usize) < sides, OutOfRange: "face {} has sides 0 to {}, not {side}", face.0, sides - 1);
        let dart = solid.map.dart(face, side as usize);
        ensure!(darts.contains(&dart), OutOfRange: "face {} fits {} {}, but not with its side {side} on side 0", face.0, tiling.noun(), cell.0);
        Ok(Position { tile: cell.into(), dart })
    }
}

/// An error unless the floor has this cell.
pub fn check_cell(floor: &dyn Polygons, cell: Cell) -> Result<()> {
    let (count, noun) = (floor.map().face_count(), floor.noun());
    ensure!(cell.index() < count, OutOfRange: "the floor has {noun}s 0 to {}, not {}", count - 1, cell.0);
    Ok(())
}
