//! `settle`.

use crate::solid::Solid;
use crate::tiling::Tiling;
use crate::values::Svg;
use crate::{arguments, values, work};
use pyo3::prelude::*;
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::refute::Scope;
use rollatlas_core::roll::Rolling;
use rollatlas_core::settle::{DEFAULT_BUDGET, Settlement, settle_until};
use rollatlas_core::solid;
use rollatlas_draw::Look;
use rollatlas_draw::why::Explanation;

/// The fields of Python's `Settlement`.
#[derive(IntoPyObject)]
struct Answer {
    solid: Solid,
    rolls_plane: &'static str,
    tiling: Option<Tiling>,
    certificate: Option<String>,
    never_on: Option<&'static str>,
    none_to_k: Option<u32>,
    reason: String,
    figure: Option<Svg>,
}

fn answer(solid: solid::Solid, settlement: Settlement, look: Look) -> Result<Answer> {
    let mut answer = Answer {
        solid: Solid(solid),
        rolls_plane: "open",
        tiling: None,
        certificate: None,
        never_on: None,
        none_to_k: None,
        reason: describe::reason(&settlement),
        figure: None,
    };
    match settlement {
        Settlement::Yes { witness, none_to_k } => {
            let graph = Rolling::new(&answer.solid.0, &witness)?;
            let explanation = Explanation::yes(&answer.solid.0, &witness, none_to_k)?;
            answer.rolls_plane = "yes";
            answer.certificate = Some(graph.certificate()?.to_json());
            answer.figure = Some(explanation.figure(look)?.into());
            answer.tiling = Some(witness.form.into());
            answer.none_to_k = Some(none_to_k);
        }
        Settlement::Never(refutation) => {
            answer.rolls_plane = "never";
            answer.certificate = Some(refutation.to_json());
            answer.figure = Some(Explanation::never(&answer.solid.0, &refutation)?.figure(look)?.into());
            answer.never_on = Some(match refutation.scope() {
                Scope::All => "all",
                Scope::Periodic => "periodic",
            });
        }
        Settlement::Open { growth, .. } => answer.none_to_k = Some(growth.none_to_k),
    }
    Ok(answer)
}

/// Decides whether a solid can reach every tile of any tiling at all: yes, never or open.
///
/// Most solids take a second, and the hardest a minute or two. `budget` limits the steps of search,
/// by default as the program does. The same budget gives the same answer on every machine.
/// A solid with irregular faces is refused. `width`, `style` and `title` are for the answer's figure.
#[pyfunction]
#[pyo3(signature = (solid, *, budget = None, width = None, style = "screen", title = true))]
pub fn settle<'py>(
    solid: &Bound<'py, PyAny>,
    budget: Option<&Bound<PyAny>>,
    width: Option<&str>,
    style: &str,
    title: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let py = solid.py();
    let look = arguments::look(width, style, title)?;
    let budget =
        budget.map_or(Ok(DEFAULT_BUDGET), |steps| arguments::whole(steps, "the budget", 0..=i64::MAX))?;
    let solid = Solid::new(solid, None)?.0;
    let answer = work::on_one_core(py, move |stop| {
        let settlement = settle_until(&solid, budget, stop)?;
        answer(solid, settlement, look)
    })?;
    values::class(py, "Settlement")?.call((), Some(&answer.into_pyobject(py)?))
}
