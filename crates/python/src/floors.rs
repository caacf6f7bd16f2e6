//! `floors`.

use crate::solid::Solid;
use crate::tiling::Tiling;
use crate::{arguments, values, work};
use pyo3::prelude::*;
use rollatlas_core::limits;
use rollatlas_core::own_floors::survey;

/// The fields of Python's `Floors`.
#[derive(IntoPyObject)]
struct Answer {
    solid: Solid,
    class_: Option<&'static str>,
    stable: Option<bool>,
    cells: Option<usize>,
    floor: Option<Tiling>,
    searched_cells: usize,
    verdicts: Vec<(&'static str, Option<bool>, usize)>,
    near_misses: usize,
}

/// Classifies a solid on every floor that is made of its own faces, and gives the best verdict.
///
/// `max_cells` is the most tiles in a period, up to 64 and by default 12. The time grows exponentially with it.
#[pyfunction]
#[pyo3(signature = (solid, *, max_cells = None, tolerance = None))]
pub fn floors<'py>(
    solid: &Bound<'py, PyAny>,
    max_cells: Option<&Bound<PyAny>>,
    tolerance: Option<&Bound<PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = solid.py();
    let max_cells = max_cells
        .map_or(Ok(12), |most| arguments::whole(most, "max_cells", 1..=limits::FLOOR_CELLS as i64))?;
    let solid = Solid::new(solid, tolerance)?.0;
    let answer = work::on_all_cores(py, move |stop| {
        let survey = survey(&solid, max_cells, stop, |_| ())?;
        let (verdict, floor) = survey.best.unzip();
        let counts = survey.verdicts.iter().rev();
        Ok(Answer {
            solid: Solid(solid),
            class_: verdict.map(|verdict| verdict.class().name()),
            stable: verdict.and_then(|verdict| verdict.stable()),
            cells: floor.as_ref().map(|floor| floor.cells()),
            floor: floor.map(|floor| floor.form.into()),
            searched_cells: survey.searched,
            verdicts: counts
                .map(|(verdict, &count)| (verdict.class().name(), verdict.stable(), count))
                .collect(),
            near_misses: survey.near_misses,
        })
    })?;
    values::class(py, "Floors")?.call((), Some(&answer.into_pyobject(py)?))
}
