//! `Tiling` and `tilings`.

use crate::arguments::{self, Wanted};
use crate::values::{self, Error, FlatTile, Svg};
use crate::work;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rollatlas_core::catalog::{self, Census, Identified, NamedForm};
use rollatlas_core::error::Result;
use rollatlas_core::shapes;
use rollatlas_core::stop::Stop;
use rollatlas_core::tiling::{self, Form, Hand, Vec2};
use rollatlas_core::{Shift, limits};
use rollatlas_formats::Finder;
use rollatlas_formats::dsymbol;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, OnceLock};

static CENSUS: LazyLock<Census> = LazyLock::new(Census::default);

/// A periodic edge-to-edge tiling by polygons.
///
/// `name` is an id ("1u07", "5u-0ab2d9844a84041b"), vertex types ("3.4.6.4"), a common name
/// ("kagome") or the path of a file with one tiling. In a file, shapes are the same within
/// `tolerance`, a share of each side's length; by default 0.001.
#[pyclass(module = "rollatlas", frozen, eq, hash)]
pub struct Tiling {
    pub named: Arc<NamedForm>,
    /// Only for the few whose corners are asked for.
    unrolled: OnceLock<Box<tiling::Tiling>>,
}

impl From<Arc<NamedForm>> for Tiling {
    fn from(named: Arc<NamedForm>) -> Tiling {
        Tiling { named, unrolled: OnceLock::new() }
    }
}

impl From<Form> for Tiling {
    fn from(form: Form) -> Tiling {
        Arc::new(NamedForm::new(form)).into()
    }
}

impl PartialEq for Tiling {
    fn eq(&self, other: &Tiling) -> bool {
        self.named.id == other.named.id && self.named.agrees_with(&other.named)
    }
}

impl Hash for Tiling {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.named.id.hash(state);
    }
}

pub fn wanted(value: &Bound<PyAny>) -> PyResult<Wanted<Arc<NamedForm>>> {
    match value.cast::<Tiling>() {
        Ok(given) => Ok(Wanted::Given(Arc::clone(&given.get().named))),
        Err(_) => arguments::name(value, "a Tiling, or its id, name or path").map(Wanted::Named),
    }
}

/// The given ones, and then the named ones.
pub fn find(wanted: &[Wanted<Arc<NamedForm>>], finder: &Finder, stop: &Stop) -> Result<Vec<Arc<NamedForm>>> {
    let mut found = Vec::new();
    let mut texts = Vec::new();
    for one in wanted {
        match one {
            Wanted::Given(named) => found.push(Arc::clone(named)),
            Wanted::Named(text) => texts.push(text.as_str()),
        }
    }
    found.extend(CENSUS.find_each(&texts, |text| finder.form(text), stop)?);
    Ok(found)
}

impl Tiling {
    fn unrolled(&self) -> &tiling::Tiling {
        self.unrolled.get_or_init(|| Box::new(self.named.unroll()))
    }
}

#[pymethods]
impl Tiling {
    #[new]
    #[pyo3(signature = (name, *, tolerance = None))]
    pub fn new(name: &Bound<PyAny>, tolerance: Option<&Bound<PyAny>>) -> PyResult<Tiling> {
        let finder = arguments::finder(tolerance)?;
        match wanted(name)? {
            Wanted::Given(named) => Ok(named.into()),
            named => {
                work::on_all_cores(name.py(), move |stop| Ok(find(&[named], &finder, stop)?.remove(0).into()))
            }
        }
    }

    /// The tiling with this `form`, as a run's tilings.csv has it. It needs no enumeration, for any k.
    #[staticmethod]
    fn from_form(py: Python, form: String) -> PyResult<Tiling> {
        work::on_one_core(py, move |_| dsymbol::form(&form).map(Tiling::from))
    }

    /// Its id in every table, such as "3u15".
    #[getter]
    fn id(&self) -> &str {
        &self.named.id
    }

    /// The type of each orbit of vertices, with the thesis's subscript where it has one.
    #[getter]
    fn name(&self) -> String {
        catalog::full_name(&self.named.form)
    }

    /// The number of its orbits of vertices.
    #[getter]
    fn k(&self) -> u32 {
        self.named.k()
    }

    /// Its distinct vertex types, such as "3^6;3^4.6".
    #[getter]
    fn vertex_types(&self) -> String {
        self.named.form.name()
    }

    /// The number of cells in its primitive period.
    #[getter]
    fn cells(&self) -> usize {
        self.named.form.cells()
    }

    /// Whether it differs from its mirror image.
    #[getter]
    fn chiral(&self) -> bool {
        self.named.form.hand != Hand::Achiral
    }

    /// Its wallpaper group, such as "p4g".
    #[getter]
    fn symmetry(&self, py: Python) -> String {
        py.detach(|| self.named.unroll().symmetry().to_string())
    }

    /// Whether all its tiles are regular polygons.
    #[getter]
    fn regular(&self) -> bool {
        self.named.form.is_regular()
    }

    /// Its canonical Delaney-Dress symbol, or for irregular tiles its periods and polygons as JSON.
    #[getter]
    fn form(&self) -> String {
        self.named.form.text()
    }

    /// The corners of the tile (cell, x, y), counter-clockwise. Side i starts at corner i.
    /// The longest side of any tile has length 1.
    fn corners(&self, tile: &Bound<PyAny>) -> PyResult<Vec<(f64, f64)>> {
        let tile = arguments::tile(tile)?;
        let tiling = self.unrolled();
        let corners = tiling.corners(tile).ok_or_else(|| {
            Error::new_err(format!(
                "{} has cells 0 to {}, not {}",
                tiling.id(),
                tiling.cells() - 1,
                tile.cell.0
            ))
        })?;
        Ok(corners.into_iter().map(Into::into).collect())
    }

    /// The two vectors by which x and y move a tile.
    #[getter]
    fn periods(&self) -> [(f64, f64); 2] {
        [Shift(1, 0), Shift(0, 1)].map(|shift| self.unrolled().vector(shift)).map(|along| (along.x, along.y))
    }

    /// The tiles (cell, x, y) with x and y from -periods to periods.
    fn within(&self, periods: &Bound<PyAny>) -> PyResult<Vec<FlatTile>> {
        Ok(arguments::block(self.cells(), periods)?.map(values::flat_tile).collect())
    }

    /// The corners of each of these tiles.
    fn polygons(&self, tiles: &Bound<PyAny>) -> PyResult<Vec<Vec<(f64, f64)>>> {
        arguments::list(tiles, "tiles", |tile| self.corners(tile))
    }

    /// The centre of each of these tiles.
    fn centres(&self, tiles: &Bound<PyAny>) -> PyResult<Vec<(f64, f64)>> {
        arguments::list(tiles, "tiles", |tile| {
            let corners: Vec<Vec2> = self.corners(tile)?.into_iter().map(|(x, y)| Vec2::new(x, y)).collect();
            let centre = shapes::centre(&corners);
            Ok((centre.x, centre.y))
        })
    }

    /// A picture of it with numbered cells, as SVG.
    #[pyo3(signature = (*, width = None, style = "screen", title = true))]
    fn to_svg(&self, py: Python, width: Option<&str>, style: &str, title: bool) -> PyResult<Svg> {
        let look = arguments::look(width, style, title)?;
        let named = Arc::clone(&self.named);
        work::on_one_core(py, move |_| Ok(rollatlas_draw::tiling_figure(&named.unroll(), look)?.into()))
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Svg> {
        self.to_svg(py, None, "screen", true)
    }

    fn __repr__(&self) -> String {
        format!("Tiling('{}')", self.named.id)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Tiling>().getattr("from_form")?, (self.form(),)))
    }
}

/// The 131 tilings with published labels, or those of `source`: "thesis" for its 70, "laves", or a file or a folder.
///
/// An entry that cannot be read raises its error. With `max_k` instead, from 1 to 16, it enumerates
/// every tiling with k up to that, mirror images counted once, ordered by k and id.
#[pyfunction]
#[pyo3(signature = (source = None, *, max_k = None, tolerance = None))]
pub fn tilings(
    py: Python,
    source: Option<&Bound<PyAny>>,
    max_k: Option<&Bound<PyAny>>,
    tolerance: Option<&Bound<PyAny>>,
) -> PyResult<Vec<Tiling>> {
    let finder = arguments::finder(tolerance)?;
    let source = match (source, max_k) {
        (Some(_), Some(_)) => return Err(PyTypeError::new_err("give a source or max_k, not both")),
        (Some(source), None) => arguments::name(source, "a word, a path or max_k=")?,
        (None, None) => "labelled".into(),
        (None, Some(max_k)) => {
            let max_k = arguments::whole(max_k, "k", 1..=limits::HELD_K.into())?;
            let found = work::on_all_cores(py, move |stop| CENSUS.up_to(max_k, stop))?;
            return Ok(found.into_iter().map(Tiling::from).collect());
        }
    };
    let found = work::on_all_cores(py, move |_| finder.tilings(&[source])?.all())?;
    Ok(found.into_iter().map(Tiling::from).collect())
}
