//! The rule of fit: which darts of a solid lie on which darts of a floor.
//!
//! Solids and floors have no common unit. A roll keeps the solid's size, so each size at which some
//! face fits some tile is a problem of its own.

use super::{Start, Tiles};
use crate::error::{Error, Result, ensure, fault, quote};
use crate::map::{Dart, Face};
use crate::shapes::{self, Polygon};
use crate::solid::Solid;
use crate::tiling::Cell;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

/// A face that is within this distance of a tile's shape, and does not fit it, is a near miss.
const NEAR: f64 = 0.03;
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
            [Rule::Shape, Rule::Sides].into_iter().find(|own| word.eq_ignore_ascii_case(&own.to_string()));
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

/// A face and a tile that almost fit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct NearMiss {
    /// The first face with that shape.
    pub face: Face,
    /// The first cell.
    pub cell: Cell,
    /// How far their corners are apart, as a share of the longest side.
    pub distance: f64,
}

/// A shape of the solid and one of the floor that are nearly similar.
struct Likeness<'a> {
    face: &'a Specimen,
    tile: &'a Specimen,
    size: f64,
    distance: f64,
}

/// A shape, with the first face or cell that has it.
struct Specimen {
    shape: u32,
    polygon: Face,
    outline: Polygon,
    /// The length of the marked side over the sum of all, which similar outlines share.
    proportion: f64,
}

fn specimens(
    darts: impl DoubleEndedIterator<Item = (u32, Face)>,
    outline: impl Fn(u32) -> Polygon,
) -> Vec<Specimen> {
    let specimen = |(shape, polygon)| {
        let outline = outline(shape);
        let proportion =
            (outline[1] - outline[0]).norm() / shapes::sides(&outline).map(|side| side.norm()).sum::<f64>();
        Specimen { shape, polygon, outline, proportion }
    };
    BTreeMap::from_iter(darts.rev()).into_iter().map(specimen).collect()
}

/// The shapes of a pair.
struct Comparison {
    faces: Vec<Specimen>,
    tiles: Vec<Specimen>,
    tolerance: f64,
    noun: &'static str,
}

impl Comparison {
    fn new<T: Tiles>(solid: &Solid, tiling: &T) -> Comparison {
        Comparison {
            faces: specimens(
                solid.map.darts().map(|dart| (solid.shape(dart), solid.map.face(dart))),
                |own| solid.outline(own),
            ),
            tiles: specimens(
                tiling.map().darts().map(|dart| (tiling.shape(dart), tiling.map().face(dart))),
                |own| tiling.outline(own),
            ),
            tolerance: solid.tolerance().share().max(tiling.tolerance().share()),
            noun: T::NOUN,
        }
    }

    /// Those within this distance, the smallest size first.
    fn likenesses(&self, within: f64) -> Vec<Likeness<'_>> {
        let mut found = Vec::new();
        for face in &self.faces {
            let may_be_alike = |tile: &&Specimen| {
                tile.outline.len() == face.outline.len()
                    && (tile.proportion - face.proportion).abs() <= 4.0 * within
            };
            for tile in self.tiles.iter().filter(may_be_alike) {
                let size = shapes::scale_between(&face.outline, &tile.outline);
                let distance = shapes::distance(&face.outline, size, &tile.outline);
                found.extend((distance <= within).then_some(Likeness { face, tile, size, distance }));
            }
        }
        found.sort_by(|a, b| a.size.total_cmp(&b.size));
        found
    }

    /// One for each size, the smallest first; and why the tolerance cannot sort the shapes, if it cannot.
    fn fits(&self) -> (Vec<Fit>, Option<Error>) {
        let chain = |own: &Likeness| {
            fault!(
                Ambiguous: "the shapes form a chain that a tolerance of {}% cannot sort: face {} is close to {} {}, but not to all that that is close to; give a smaller or a larger --tolerance",
                self.tolerance * 100.0, own.face.polygon.0, self.noun, own.tile.polygon.0
            )
        };
        let mut doubt = None;
        let mut fits = Vec::new();
        let count = self.faces.last().map_or(0, |last| last.shape as usize + 1);
        for alike in self.likenesses(self.tolerance).chunk_by(|a, b| b.size / a.size <= 1.0 + self.tolerance)
        {
            let (smallest, largest) = (&alike[0], &alike[alike.len() - 1]);
            if largest.size / smallest.size > 1.0 + self.tolerance {
                doubt = Some(chain(largest));
            }
            let mut lies_on = vec![NONE; count];
            let mut taken = BTreeMap::new();
            for own in alike {
                let before = std::mem::replace(&mut lies_on[own.face.shape as usize], own.tile.shape);
                if before != NONE || taken.insert(own.tile.shape, ()).is_some() {
                    doubt = Some(chain(own));
                }
            }
            fits.push(Fit { size: Some((smallest.size + largest.size) / 2.0), lies_on: Some(lies_on) });
        }
        (fits, doubt)
    }

    /// The closest face and tile that are of nearly one shape, or that at this size nearly fit.
    fn near_miss(&self, fit: &Fit) -> Option<NearMiss> {
        let miss = |Likeness { face, tile, distance, .. }: Likeness| {
            let is_fit = fit
                .lies_on
                .as_ref()
                .is_some_and(|lies_on| lies_on.get(face.shape as usize) == Some(&tile.shape));
            let distance = match fit.size {
                Some(size) if distance <= self.tolerance => {
                    shapes::distance(&face.outline, size, &tile.outline)
                }
                _ => distance,
            };
            (!is_fit && distance <= NEAR).then_some(NearMiss {
                face: face.polygon,
                cell: tile.polygon,
                distance,
            })
        };
        let nearest = self
            .likenesses(NEAR)
            .into_iter()
            .filter_map(miss)
            .min_by_key(|own| (own.distance * 1e6).round() as u64)?;
        Some(NearMiss { distance: shapes::rounded(nearest.distance), ..nearest })
    }
}

impl Fit {
    /// The rule `sides`, which knows no size.
    pub const SIDES: &Fit = &Fit { size: None, lies_on: None };
    /// The rule `shape` for regular faces and tiles.
    pub const REGULAR: &Fit = &Fit { size: Some(1.0), lies_on: None };
    /// No face fits any tile.
    pub(crate) const NOTHING: Fit = Fit { size: None, lies_on: Some(Vec::new()) };

    /// Every size at which a face fits a tile, the smallest first; and why that is in doubt, if it is.
    pub(crate) fn all(solid: &Solid, tiling: &impl Tiles, rule: Rule) -> (Vec<Fit>, Option<Error>) {
        match rule {
            Rule::Sides => (vec![Fit::SIDES.clone()], None),
            Rule::Shape if solid.is_regular() && tiling.is_regular() => (vec![Fit::REGULAR.clone()], None),
            Rule::Shape => Comparison::new(solid, tiling).fits(),
        }
    }

    /// The face and the tile that come closest to fitting without doing so, where shapes decide.
    pub(crate) fn near_miss(&self, solid: &Solid, tiling: &impl Tiles, rule: Rule) -> Option<NearMiss> {
        let has_shapes = rule == Rule::Shape && !(solid.is_regular() && tiling.is_regular());
        has_shapes.then(|| Comparison::new(solid, tiling).near_miss(self))?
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
    pub fn of_side(&self, tiling: &impl Tiles, dart: Dart) -> usize {
        if self.lies_on.is_none() { tiling.map().size(dart) } else { tiling.shape(dart) as usize }
    }

    /// With `dart` on side 0 of a tile, rolls over `edge` of that tile, if the next face has the shape of
    /// the next tile. Returns the dart on side 0 of that one.
    ///
    /// The face on the table runs clockwise seen from above and the tile counter-clockwise, so
    /// going forward round the tile is going back round the face. This is where hand is decided.
    #[inline]
    pub fn roll(&self, solid: &Solid, tiling: &impl Tiles, dart: Dart, edge: Dart) -> Option<Dart> {
        let map = tiling.map();
        let entry = map.twin(edge);
        let landing = solid.map.twin(solid.map.turn_back(dart, map.side(edge)));
        (self.of_dart(solid, landing) == self.of_side(tiling, entry))
            .then(|| solid.map.turn(landing, map.side(entry)))
    }

    /// The darts of a face that can lie on side 0 of a cell, or why there is none.
    pub(crate) fn darts_lying<T: Tiles>(
        &self,
        solid: &Solid,
        tiling: &T,
        face: Face,
        cell: Cell,
    ) -> Result<Vec<Dart>> {
        let (faces, noun) = (solid.map.face_count(), T::NOUN);
        ensure!(face.index() < faces, OutOfRange: "{} has faces 0 to {}, not {}", solid.id, faces - 1, face.0);
        let (sides, tile_sides) = (solid.map.sides(face), tiling.map().sides(cell));
        ensure!(sides == tile_sides, OutOfRange: "face {} has {sides} sides and {noun} {} has {tile_sides}", face.0, cell.0);
        let shape = self.of_side(tiling, tiling.map().dart(cell, 0));
        let darts: Vec<Dart> =
            solid.map.darts_of(face).filter(|&dart| self.of_dart(solid, dart) == shape).collect();
        ensure!(!darts.is_empty(), OutOfRange: "face {} has another shape or size than {noun} {}; the solid has the size at which it does best", face.0, cell.0);
        Ok(darts)
    }

    /// The dart that a start puts on side 0 of its cell, or why it cannot lie there.
    pub(crate) fn dart_of<T: Tiles>(
        &self,
        solid: &Solid,
        tiling: &T,
        Start { cell, face, side }: Start,
    ) -> Result<Dart> {
        let darts = self.darts_lying(solid, tiling, face, cell)?;
        let sides = solid.map.sides(face);
        ensure!((side as usize) < sides, OutOfRange: "face {} has sides 0 to {}, not {side}", face.0, sides - 1);
        let dart = solid.map.dart(face, side as usize);
        ensure!(darts.contains(&dart), OutOfRange: "face {} fits {} {}, but not with its side {side} on side 0", face.0, T::NOUN, cell.0);
        Ok(dart)
    }
}
