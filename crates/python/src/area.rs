//! `Area`.

use crate::arguments;
use crate::values::{self, FlatTile};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};
use rollatlas_core::Coverage;

/// The tiles that a start reaches: a finite set, repeated by a lattice.
///
/// `(cell, x, y) in area` answers for any tile of the plane.
#[pyclass(module = "rollatlas", frozen)]
pub struct Area {
    pub reached: rollatlas_core::Area,
    pub cells: usize,
}

fn name(coverage: Coverage) -> &'static str {
    match coverage {
        Coverage::Reached => "reached",
        Coverage::FaceComplete => "face-complete",
        Coverage::OrientationComplete => "orientation-complete",
    }
}

#[pymethods]
impl Area {
    /// The shifts that repeat `tiles`, in Hermite normal form.
    #[getter]
    fn basis<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        values::basis(py, self.reached.lattice)
    }

    /// One tile for each class modulo the basis, with its coverage.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tiles = self.reached.tiles().into_iter();
        tiles.map(|(tile, coverage)| (values::flat_tile(tile), name(coverage))).into_py_dict(py)
    }

    /// How the tile (cell, x, y) is reached: "reached", "face-complete", "orientation-complete" or None.
    fn coverage(&self, tile: &Bound<PyAny>) -> PyResult<Option<&'static str>> {
        Ok(self.reached.coverage(arguments::tile(tile)?).map(name))
    }

    /// The reached tiles (cell, x, y) with x and y from -periods to periods.
    fn within(&self, periods: &Bound<PyAny>) -> PyResult<Vec<FlatTile>> {
        let tiles = arguments::block(self.cells, periods)?;
        Ok(tiles.filter(|&tile| self.reached.coverage(tile).is_some()).map(values::flat_tile).collect())
    }

    fn __contains__(&self, tile: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.coverage(tile)?.is_some())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(format!("<Area: tiles={}, basis={}>", self.reached.tiles().len(), self.basis(py)?))
    }
}
