//! The core's errors and small values as Python has them. The classes are in `_values.py`.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use rollatlas_core::{ErrorKind, Lattice, Start, Tile};
use rollatlas_draw::Canvas;

pyo3::import_exception!(rollatlas._values, Error);

/// Cell, x and y.
pub type FlatTile = (u32, i32, i32);
/// Cell, face and side.
pub type FlatStart = (u32, u32, u32);

/// A picture, which Python gets as its `Svg`.
pub struct Svg(pub String);

impl From<Canvas> for Svg {
    fn from(canvas: Canvas) -> Svg {
        Svg(canvas.to_svg())
    }
}

impl<'py> IntoPyObject<'py> for Svg {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        class(py, "Svg")?.call1((self.0,))
    }
}

pub fn raise(error: rollatlas_core::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(kind) => std::io::Error::new(kind, error.to_string()).into(),
        ErrorKind::Defect => PyRuntimeError::new_err(error.to_string()),
        _ => Error::new_err(error.to_string()),
    }
}

/// One of the dataclasses.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("rollatlas._values")?.getattr(name)
}

pub fn flat_tile(Tile { cell, shift }: Tile) -> FlatTile {
    (cell.0, shift.0, shift.1)
}

pub fn flat_start(Start { cell, face, side }: Start) -> FlatStart {
    (cell.0, face.0, side)
}

pub fn basis(py: Python<'_>, lattice: Lattice) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, lattice.basis().into_iter().map(|shift| (shift.0, shift.1)))
}
