//! Holds the shapes of a solid's faces against those of a floor's tiles.

use super::Polygons;
use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::map::Face;
use crate::shapes::{self, Difference, Profile, Tolerance};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeSet;

/// A face that is within this distance of a tile's shape, and does not fit it, is a near miss.
const NEAR: f64 = 0.03;

/// A face and a tile that almost fit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct NearMiss {
    /// The first face with that shape.
    pub face: Face,
    /// The first cell with that shape.
    pub cell: Face,
    /// The most by which a side differs from its partner, as a share of its length.
    pub distance: f64,
}

/// A shape, with the first face or cell that has it.
struct Specimen {
    shape: u32,
    polygon: Face,
    profile: Profile,
    longest_side: f64,
}

/// The shapes of a solid's faces, or of a floor's tiles.
pub(crate) struct Specimens {
    all: Vec<Specimen>,
    tolerance: Tolerance,
    rounding: f64,
    noun: &'static str,
}

impl Specimens {
    pub fn of(polygons: &dyn Polygons) -> Specimens {
        let specimen = |dart| {
            let (shape, polygon) = (polygons.shape(dart), polygons.map().face(dart));
            let outline = polygons.outline(shape);
            Specimen {
                shape,
                polygon,
                profile: Profile::of(&outline),
                longest_side: shapes::longest_side(&outline),
            }
        };
        let firsts = polygons.map().darts().unique_by(|&dart| polygons.shape(dart));
        let all = firsts.map(specimen).sorted_by_key(|specimen| specimen.shape).collect();
        Specimens {
            all,
            tolerance: polygons.tolerance(),
            rounding: polygons.rounding(),
            noun: polygons.noun(),
        }
    }
}

/// A shape of the solid and one of the floor that are nearly similar.
struct Likeness<'a> {
    face: &'a Specimen,
    tile: &'a Specimen,
    difference: Difference,
}

impl Likeness<'_> {
    fn size(&self) -> f64 {
        self.difference.best_size()
    }
}

/// A size of the solid, and each shape of a face with the shape of the tile that it fits at that size.
pub(crate) type Size = (f64, Vec<(u32, u32)>);

/// The shapes of a pair.
pub(crate) struct Comparison<'a> {
    faces: &'a [Specimen],
    tiles: &'a [Specimen],
    tolerance: Tolerance,
    /// The [rounding](Polygons::rounding) of the solid and of the floor.
    rounding: [f64; 2],
    noun: &'static str,
}

impl<'a> Comparison<'a> {
    pub fn new(solid: &'a Specimens, floor: &'a Specimens) -> Comparison<'a> {
        let is_wider = solid.tolerance.share() > floor.tolerance.share();
        let tolerance = if is_wider { solid.tolerance } else { floor.tolerance };
        Comparison {
            faces: &solid.all,
            tiles: &floor.all,
            tolerance,
            rounding: [solid.rounding, floor.rounding],
            noun: floor.noun,
        }
    }

    /// The shapes that are similar within this distance, the smallest size first.
    fn likenesses(&self, within: f64) -> Vec<Likeness<'_>> {
        let all = self.faces.iter().flat_map(|face| {
            self.tiles.iter().map(move |tile| Likeness {
                face,
                tile,
                difference: face.profile.difference(&tile.profile),
            })
        });
        let mut found: Vec<Likeness> = all.filter(|likeness| likeness.difference.least() <= within).collect();
        found.sort_by(|a, b| a.size().total_cmp(&b.size()));
        found
    }

    fn names(&self, likeness: &Likeness) -> (String, String) {
        (format!("face {}", likeness.face.polygon.0), format!("{} {}", self.noun, likeness.tile.polygon.0))
    }

    /// Every size at which a face fits a tile, the smallest first.
    pub fn sizes(&self) -> Result<Vec<Size>> {
        let tolerance = self.tolerance.share();
        let mut similar = self.likenesses(tolerance);
        self.check_rounding(&similar)?;
        // Each face fits its tile over a range of sizes. Ranges that overlap are one size, and must share a point.
        let range = |likeness: &Likeness| likeness.difference.sizes_within(tolerance);
        similar.sort_by(|a, b| range(a)[0].total_cmp(&range(b)[0]));
        let mut end = 0.0;
        let overlap = |a: &Likeness, b: &Likeness| {
            end = range(a)[1].max(end);
            range(b)[0] <= end
        };
        let size = |alike: &[Likeness]| {
            let size = alike
                .iter()
                .map(|likeness| likeness.difference)
                .fold(Difference::NONE, Difference::and)
                .best_size();
            let (mut faces, mut tiles) = (BTreeSet::new(), BTreeSet::new());
            for likeness in alike {
                let (face, tile) = self.names(likeness);
                ensure!(
                    likeness.difference.at(size) <= tolerance
                        && faces.insert(likeness.face.shape)
                        && tiles.insert(likeness.tile.shape),
                    Ambiguous: "the shapes form a chain that a tolerance of {} cannot sort: {face} is close to {tile}, which is close to a third shape, but the first and the third are not close; give a smaller or a larger --tolerance",
                    self.tolerance.percent()
                );
            }
            Ok((size, alike.iter().map(|likeness| (likeness.face.shape, likeness.tile.shape)).collect()))
        };
        similar.chunk_by(overlap).map(size).collect()
    }

    /// The sizes within the first wider tolerance that can sort the shapes.
    pub fn sizes_leniently(mut self) -> Vec<Size> {
        self.rounding = [0.0; 2];
        let sizes = self.tolerance.wider().find_map(|wider| {
            self.tolerance = wider;
            self.sizes().ok()
        });
        sizes.unwrap_or_default()
    }

    /// Fails if only the rounding of a file may keep a face from fitting a tile, or keep two sizes apart.
    fn check_rounding(&self, similar: &[Likeness]) -> Result<()> {
        if self.rounding == [0.0; 2] {
            return Ok(());
        }
        let tolerance = self.tolerance.share();
        let doubt = |likeness: &Likeness, distance: f64| {
            let (face, tile) = self.names(likeness);
            let wider = self.tolerance.wider().find(|wider| wider.share() >= 2.0 * distance);
            Err(fault!(
                Ambiguous: "the numbers have too few digits to tell whether {face} fits {tile}; give --tolerance {} to take them as exact, or --tolerance {} to take them as rounded",
                self.tolerance.percent(), wider.map_or("5%".into(), Tolerance::percent)
            ))
        };
        for likeness @ Likeness { face, tile, difference } in &self.likenesses(limits::TOLERANCE) {
            let unexplained = face.profile.difference_at(&tile.profile, 0, self.rounding);
            if difference.least() > tolerance && unexplained.least() <= Tolerance::EXACT.share() {
                return doubt(likeness, difference.least());
            }
        }
        let blur = |Likeness { face, tile, .. }: &Likeness| {
            self.rounding[0] / face.longest_side + self.rounding[1] / tile.longest_side
        };
        for pair in similar.windows(2) {
            let growth = (pair[1].size() / pair[0].size()).ln();
            if pair[0].difference.and(pair[1].difference).least() > tolerance
                && growth <= (blur(&pair[0]) + blur(&pair[1])).min(limits::TOLERANCE)
            {
                return doubt(&pair[1], growth / 2.0);
            }
        }
        Ok(())
    }

    /// The closest face and tile that are of nearly one shape, or that at the solid's `size` nearly fit.
    pub fn near_miss(&self, size: Option<f64>) -> Option<NearMiss> {
        let tolerance = self.tolerance.share();
        let miss = |Likeness { face, tile, difference }: Likeness| {
            let distance = match size {
                Some(size) if difference.least() <= tolerance => difference.at(size),
                _ => difference.least(),
            };
            let miss =
                NearMiss { face: face.polygon, cell: tile.polygon, distance: shapes::rounded(distance) };
            (distance > tolerance && distance <= NEAR).then_some(miss)
        };
        self.likenesses(NEAR).into_iter().filter_map(miss).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
