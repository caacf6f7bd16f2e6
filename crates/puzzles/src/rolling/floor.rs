//! Finds what a board lies on, and how the solid lies there.

use rollatlas_core::error::{Error, ErrorKind, Result, ensure};
use rollatlas_core::floor::Floor;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::roll::{Fit, Rolling};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;
use rollatlas_formats::Finder;
use std::sync::Arc;

pub type SharedFloor = Arc<dyn Floor>;

/// How the solid lies on every board of this tiling: by shape, at the size that has the pair's verdict.
/// The board's tiles play no part, so that editing them never changes the solid.
pub fn fit_of(solid: &Solid, tiling: &Tiling) -> Result<Fit> {
    if solid.is_regular() && tiling.is_regular() {
        // There is one size, so a pair that is too large to search still has boards.
        return Ok(Fit::REGULAR.clone());
    }
    Ok(Rolling::new(solid, tiling)?.pair().fit.clone())
}

/// The tiling or patch that the text means. Only a built-in patch takes a radius and a seed.
pub fn find_floor(
    finder: &Finder,
    text: &str,
    radius: Option<f64>,
    seed: Option<u64>,
) -> Result<SharedFloor> {
    ensure!(
        Aperiodic::named(text).is_some() || radius.is_none() && seed.is_none(),
        "only penrose, ammann_beenker and stampfli take a radius, or a seed for the floor"
    );
    let no_tiling = match finder.tiling(text) {
        Ok(tiling) => return Ok(Arc::new(tiling)),
        Err(error) => error,
    };
    finder.patch(text, radius, seed).map(|read| Arc::new(read.patch) as SharedFloor).map_err(|error| {
        // The reader that knows the file's kind has the better complaint.
        let is_foreign = |error: &Error| {
            matches!(error.kind(), ErrorKind::Mistaken | ErrorKind::Unsupported | ErrorKind::UnknownName)
        };
        if is_foreign(&no_tiling) && !is_foreign(&error) { error } else { no_tiling }
    })
}
