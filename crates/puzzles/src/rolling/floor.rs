//! What a board lies on: a periodic tiling, or a finite patch, whose tiles are cells without a shift.

use rollatlas_core::error::{Error, ErrorKind, Result, ensure};
use rollatlas_core::explore::Exploration;
use rollatlas_core::lattice::Shift;
use rollatlas_core::map::{Dart, Map};
use rollatlas_core::patch::{Aperiodic, Patch};
use rollatlas_core::roll::{Fit, Rolling, Rule, Tiles};
use rollatlas_core::shapes::{Polygon, Tolerance};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Tiling, Vec2};
use rollatlas_formats::Finder;
use std::sync::Arc;

#[derive(Clone)]
pub enum Floor {
    Periodic(Arc<Tiling>),
    Patch(Arc<Patch>),
}

/// How the solid lies on every board of this tiling: by shape, at the size that has the pair's verdict.
/// The board's tiles play no part, so that editing them never changes the solid.
pub fn fit_of(solid: &Solid, tiling: &Tiling) -> Result<Fit> {
    if solid.is_regular() && tiling.is_regular() {
        // There is one size, so a pair that is too large to search still has boards.
        return Ok(Fit::REGULAR.clone());
    }
    Ok(Rolling::new(solid, tiling)?.pair().fit.clone())
}

impl Floor {
    /// The tiling or patch that the text means. Only a built-in patch takes a radius and a seed.
    pub fn find(finder: &Finder, text: &str, radius: Option<f64>, seed: Option<u64>) -> Result<Floor> {
        ensure!(
            Aperiodic::named(text).is_some() || radius.is_none() && seed.is_none(),
            "only penrose, ammann_beenker and stampfli take a radius, or a seed for the floor"
        );
        let no_tiling = match finder.tiling(text) {
            Ok(tiling) => return Ok(Floor::Periodic(tiling.into())),
            Err(error) => error,
        };
        finder.patch(text, radius, seed).map(|read| Floor::Patch(read.patch.into())).map_err(|error| {
            // The reader that knows the file's kind has the better complaint.
            let is_foreign = |error: &Error| {
                matches!(error.kind(), ErrorKind::Mistaken | ErrorKind::Unsupported | ErrorKind::UnknownName)
            };
            if is_foreign(&no_tiling) && !is_foreign(&error) { error } else { no_tiling }
        })
    }

    /// On a patch the solid has the size at which it reaches most.
    pub(super) fn fit(&self, solid: &Solid) -> Result<Fit> {
        match self {
            Floor::Periodic(tiling) => fit_of(solid, tiling),
            Floor::Patch(patch) => Ok(Exploration::new(solid, patch, Rule::Shape)?.fit().clone()),
        }
    }

    pub fn id(&self) -> &str {
        match self {
            Floor::Periodic(tiling) => tiling.id(),
            Floor::Patch(patch) => patch.name(),
        }
    }

    pub fn is_patch(&self) -> bool {
        matches!(self, Floor::Patch(_))
    }

    pub fn sides(&self, tile: Tile) -> usize {
        self.map().sides(tile.cell)
    }

    /// The tile across a side, unless that is on the rim.
    #[inline]
    pub fn neighbour(&self, tile: Tile, side: usize) -> Option<Tile> {
        match self {
            Floor::Periodic(tiling) => Some(tiling.neighbour(tile, side).0),
            Floor::Patch(patch) => {
                let dart = patch.map.dart(tile.cell, side);
                (!patch.is_rim(dart)).then(|| Tile { cell: patch.map.across(dart), shift: Shift::ZERO })
            }
        }
    }

    pub fn neighbours(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        (0..self.sides(tile)).filter_map(move |side| self.neighbour(tile, side))
    }

    pub fn polygon(&self, tile: Tile) -> Polygon {
        match self {
            Floor::Periodic(tiling) => tiling.polygon(tile),
            Floor::Patch(patch) => patch.polygon(tile.cell).to_vec(),
        }
    }

    pub fn centre(&self, tile: Tile) -> Vec2 {
        match self {
            Floor::Periodic(tiling) => tiling.centre(tile),
            Floor::Patch(patch) => patch.centre(tile.cell),
        }
    }
}

/// Calls a method of [`Tiles`] on either kind of floor.
macro_rules! either {
    ($floor:expr, $method:ident $(, $argument:expr)?) => {
        match $floor {
            Floor::Periodic(tiling) => Tiles::$method(tiling.as_ref() $(, $argument)?),
            Floor::Patch(patch) => Tiles::$method(patch.as_ref() $(, $argument)?),
        }
    };
}

impl Tiles for Floor {
    const NOUN: &str = "tile";

    #[inline]
    fn map(&self) -> &Map {
        either!(self, map)
    }

    #[inline]
    fn shape(&self, dart: Dart) -> u32 {
        either!(self, shape, dart)
    }

    fn outline(&self, shape: u32) -> Polygon {
        either!(self, outline, shape)
    }

    fn rounding(&self) -> f64 {
        either!(self, rounding)
    }

    fn tolerance(&self) -> Tolerance {
        either!(self, tolerance)
    }

    fn is_regular(&self) -> bool {
        either!(self, is_regular)
    }
}
