//! `Solid` and `solids`.

use crate::arguments::{self, Wanted};
use crate::values::Svg;
use crate::work;
use pyo3::prelude::*;
use rollatlas_core::catalog::{self, Identified};
use rollatlas_core::error::Result;
use rollatlas_core::solid;
use rollatlas_draw::solid_figure;
use rollatlas_formats::Finder;
use std::hash::{Hash, Hasher};

/// A convex solid.
///
/// `name` is an id ("j1"), a name ("square pyramid") or the path of a file with one solid.
/// In a file, shapes are the same within `tolerance`, a share of each side's length; by default 0.001.
#[pyclass(module = "rollatlas", frozen, eq, hash)]
pub struct Solid(pub solid::Solid);

impl PartialEq for Solid {
    fn eq(&self, other: &Solid) -> bool {
        self.0.id() == other.0.id() && self.0.agrees_with(&other.0)
    }
}

impl Hash for Solid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.id().hash(state);
    }
}

pub fn wanted(value: &Bound<PyAny>) -> PyResult<Wanted<solid::Solid>> {
    match value.cast::<Solid>() {
        Ok(given) => Ok(Wanted::Given(given.get().0.clone())),
        Err(_) => arguments::name(value, "a Solid, or its id, name or path").map(Wanted::Named),
    }
}

pub fn find(wanted: Wanted<solid::Solid>, finder: &Finder) -> Result<solid::Solid> {
    match wanted {
        Wanted::Given(solid) => Ok(solid),
        Wanted::Named(text) => finder.solid(&text),
    }
}

#[pymethods]
impl Solid {
    #[new]
    #[pyo3(signature = (name, *, tolerance = None))]
    pub fn new(name: &Bound<PyAny>, tolerance: Option<&Bound<PyAny>>) -> PyResult<Solid> {
        let (wanted, finder) = (wanted(name)?, arguments::finder(tolerance)?);
        work::on_one_core(name.py(), move |_| find(wanted, &finder)).map(Solid)
    }

    /// The irregular solid with this `form`. It needs no file.
    #[staticmethod]
    fn from_form(py: Python, form: String) -> PyResult<Solid> {
        work::on_one_core(py, move |_| catalog::solid_of_form(&form)).map(Solid)
    }

    /// Whether all its faces are regular polygons.
    #[getter]
    fn regular(&self) -> bool {
        self.0.is_regular()
    }

    /// An irregular solid's faces, coordinates and tolerance as text. None for a regular one, whose id says all.
    #[getter]
    fn form(&self) -> Option<String> {
        (!self.0.is_regular()).then(|| self.0.form())
    }

    /// Its id in every table, such as "cube" or "j44_mirror".
    #[getter]
    fn id(&self) -> &str {
        self.0.id()
    }

    /// Its English name.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// The vertices of each face, counter-clockwise from outside. Side i starts at a face's vertex i.
    #[getter]
    fn faces(&self) -> Vec<Vec<usize>> {
        self.0.faces()
    }

    /// The coordinates of its vertices. The longest edge has length 1.
    #[getter]
    fn vertices(&self) -> Vec<(f64, f64, f64)> {
        self.0.vertices().into_iter().map(Into::into).collect()
    }

    /// A view of it and its net, with numbered faces, as SVG.
    #[pyo3(signature = (*, width = None, style = "screen", title = true))]
    fn to_svg(&self, py: Python, width: Option<&str>, style: &str, title: bool) -> PyResult<Svg> {
        let look = arguments::look(width, style, title)?;
        let solid = self.0.clone();
        work::on_one_core(py, move |_| Ok(solid_figure(&solid, look)?.into()))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Svg> {
        self.to_svg(py, None, "screen", true)
    }

    fn __repr__(&self) -> String {
        format!("Solid('{}')", self.0.id())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let class = py.get_type::<Solid>().into_any();
        if rollatlas_core::catalog::is_nameless(self.0.id()) {
            return Ok((class.getattr("from_form")?, (self.0.form(),)));
        }
        Ok((class, (self.0.id().to_string(),)))
    }
}

/// The catalog's 129 solids, or those of `source`: "thesis" for its 122, "catalan", or a file or a folder.
///
/// An entry that cannot be read raises its error.
#[pyfunction]
#[pyo3(signature = (source = None, *, tolerance = None))]
pub fn solids(
    py: Python,
    source: Option<&Bound<PyAny>>,
    tolerance: Option<&Bound<PyAny>>,
) -> PyResult<Vec<Solid>> {
    let source = source.map_or(Ok("all".into()), |source| arguments::name(source, "a word or a path"))?;
    let finder = arguments::finder(tolerance)?;
    let found = work::on_all_cores(py, move |_| finder.solids(&[source])?.all())?;
    Ok(found.into_iter().map(Solid).collect())
}
