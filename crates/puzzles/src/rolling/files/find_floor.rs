//! Finds the floor that a name or a file stands for, be it a tiling or a patch.

use crate::rolling::board::SharedFloor;
use rollatlas_core::error::{Error, ErrorKind, Result, ensure};
use rollatlas_core::patch::Aperiodic;
use rollatlas_formats::Finder;
use std::sync::Arc;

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
