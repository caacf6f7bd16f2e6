//! `classify`.

use crate::{arguments, solid, tiling, work};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use rollatlas_core::error::Result;
use rollatlas_core::matrix::VerdictMatrix;
use rollatlas_core::{Properties, Verdict};
use serde_json::json;

/// A column with few distinct values, which its rows share: `pick` gives a row's place among them.
fn column<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    rows: usize,
    values: impl IntoIterator<Item = T>,
    pick: impl Fn(usize) -> usize,
) -> PyResult<Bound<'py, PyList>> {
    py.check_signals()?;
    let values = values.into_iter().map(|value| value.into_bound_py_any(py)).collect::<PyResult<Vec<_>>>()?;
    PyList::new(py, (0..rows).map(|row| &values[pick(row)]))
}

/// The class and stability of every solid on every tiling, worked out on all cores.
///
/// Both are lists of objects, ids, names or paths. The result has the columns of pairs.csv as lists:
/// "solid", "tiling", "k", "class" and "stable". pandas.DataFrame and polars.DataFrame accept it.
/// Rows are ordered by k, tiling and solid; order and repeats in the arguments do not matter.
/// `fit` and `tolerance` are as for `inspect`. With `properties` it also has the columns of rollers.csv, as
/// `inspect(...).to_dict()` gives them; they are None for a pair that is not plane, quasi or hollow.
#[pyfunction]
#[pyo3(signature = (solids, tilings, *, fit = "shape", tolerance = None, properties = false))]
pub fn classify<'py>(
    solids: &Bound<'py, PyAny>,
    tilings: &Bound<'py, PyAny>,
    fit: &str,
    tolerance: Option<&Bound<'py, PyAny>>,
    properties: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let py = solids.py();
    let (rule, finder) = (arguments::rule(fit)?, arguments::finder(tolerance)?);
    let solids = arguments::list(solids, "a list of solids", solid::wanted)?;
    let tilings = arguments::list(tilings, "a list of tilings", tiling::wanted)?;
    let (VerdictMatrix { solids, tilings, verdicts }, properties) = work::on_all_cores(py, move |stop| {
        let solids = solids.into_iter().map(|wanted| solid::find(wanted, &finder)).collect::<Result<_>>()?;
        let matrix = VerdictMatrix::with_rule(solids, tiling::find(&tilings, &finder, stop)?, rule, stop)?;
        let properties = properties.then(|| matrix.properties(rule, stop)).transpose()?;
        Ok((matrix, properties))
    })?;

    let rows = verdicts.len();
    let solid = |row: usize| row % solids.len();
    let tiling = |row: usize| row / solids.len();
    let verdict = |row: usize| verdicts[row].index();
    let columns = PyDict::new(py);
    columns.set_item("solid", column(py, rows, solids.iter().map(|entry| entry.id()), solid)?)?;
    columns.set_item("tiling", column(py, rows, tilings.iter().map(|entry| &entry.id), tiling)?)?;
    columns.set_item("k", column(py, rows, tilings.iter().map(|entry| entry.k()), tiling)?)?;
    columns
        .set_item("class", column(py, rows, Verdict::ALL.map(|of_byte| of_byte.class().name()), verdict)?)?;
    columns.set_item("stable", column(py, rows, Verdict::ALL.map(Verdict::stable), verdict)?)?;
    if let Some(properties) = properties {
        let load = |json: serde_json::Value| py.import("json")?.call_method1("loads", (json.to_string(),));
        let (rows_of_rollers, properties): (Vec<usize>, Vec<Properties>) = properties.into_iter().unzip();
        let rollers = load(json!(properties))?;
        for name in load(json!(Properties::default()))?.try_iter()? {
            let (name, values) = (name?, PyList::new(py, (0..rows).map(|_| py.None()))?);
            for (&row, roller) in rows_of_rollers.iter().zip(rollers.try_iter()?) {
                values.set_item(row, roller?.get_item(&name)?)?;
            }
            columns.call_method1("setdefault", (name, values))?;
        }
    }
    Ok(columns)
}
