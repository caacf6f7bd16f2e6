//! `Pair` and `inspect`.

use crate::area::Area;
use crate::solid::Solid;
use crate::tiling::Tiling;
use crate::values::{self, Error, FlatStart, Svg};
use crate::{arguments, work};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::roll::{Inspection, NearMiss, Position, Report, Searched};
use rollatlas_core::{Lattice, Move, Rolling, Rule, Stance};
use rollatlas_draw::film::route_film;
use rollatlas_draw::{Overlay, Panel, View, pair_figure};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

const PANELS: [(&str, Panel); 6] = [
    ("sheet", Panel::Sheet),
    ("area", Panel::Area),
    ("stability", Panel::Stability),
    ("net", Panel::Net),
    ("solid", Panel::Solid),
    ("adjacency", Panel::Adjacency),
];

/// One solid on one tiling, worked out in full and seen from one start. `inspect` makes it.
#[pyclass(module = "rollatlas", frozen, eq, hash)]
pub struct Pair {
    rolling: Arc<Rolling>,
    /// An incompatible pair has none.
    start: Option<Position>,
}

impl Pair {
    fn key(&self) -> (&str, &str, String, Option<Position>) {
        let pair = self.rolling.pair();
        (pair.solid.id(), pair.tiling.id(), self.fit(), self.start)
    }

    /// Asks something of the graph and the start that takes long on a large tiling.
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&Rolling, Option<Position>) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let rolling = Arc::clone(&self.rolling);
        let start = self.start;
        work::on_one_core(py, move |_| question(&rolling, start))
    }
}

impl PartialEq for Pair {
    fn eq(&self, other: &Pair) -> bool {
        self.key() == other.key()
    }
}

impl Hash for Pair {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

#[pymethods]
impl Pair {
    /// The solid that rolls.
    #[getter]
    fn solid(&self) -> Solid {
        Solid(self.rolling.pair().solid.clone())
    }

    /// The tiling that it rolls on.
    #[getter]
    fn tiling(&self) -> Tiling {
        self.rolling.pair().tiling.form.clone().into()
    }

    /// The class of the best start: "plane", "quasi", "hollow", "band", "bounded" or "incompatible".
    #[getter]
    fn class_(&self) -> &'static str {
        self.rolling.verdict().class().name()
    }

    /// Whether every start does as well as the best; None unless the class is "plane" or "quasi".
    #[getter]
    fn stable(&self) -> Option<bool> {
        self.rolling.verdict().stable()
    }

    /// The rule of fit: "shape" or "sides".
    #[getter]
    fn fit(&self) -> String {
        self.rolling.rule().to_string()
    }

    /// The solid's longest edge, where the floor's longest side is 1; None under "sides", or if no face fits.
    #[getter]
    fn size(&self) -> Option<f64> {
        self.rolling.size()
    }

    /// The face and the cell that come closest to fitting without doing so, if they are within 3%.
    #[getter]
    fn near_miss<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let nearest = self.ask(py, |graph, _| Ok(graph.near_miss()))?;
        let new = values::class(py, "NearMiss")?;
        nearest.map(|NearMiss { face, cell, distance }| new.call1((face.0, cell.0, distance))).transpose()
    }

    /// The start as (cell, face, side); None for an incompatible pair.
    #[getter]
    fn start(&self) -> Option<FlatStart> {
        self.start.map(|start| values::flat_start(self.rolling.pair().start_of(start)))
    }

    /// The shifts that the solid can make from the start and land as it began, in Hermite normal form.
    #[getter]
    fn basis<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        values::basis(
            py,
            self.start.map_or(Lattice::default(), |start| self.rolling.component_of(start).lattice),
        )
    }

    /// All components of the state graph, in the order of their least states.
    fn components<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let new = values::class(py, "Component")?;
        let fraction = py.import("fractions")?.getattr("Fraction")?;
        let describe = |component: rollatlas_core::Component| {
            let basis = values::basis(py, component.lattice)?;
            let density = fraction.call1((component.density.fraction(),))?;
            new.call1((
                component.class.name(),
                basis,
                values::flat_start(component.start),
                component.states,
                density,
            ))
        };
        self.rolling.components().into_iter().map(describe).collect()
    }

    /// The tiles that the start reaches; None for an incompatible pair.
    fn area(&self, py: Python) -> PyResult<Option<Area>> {
        let cells = self.rolling.pair().tiling.cells();
        self.ask(py, move |graph, start| {
            Ok(start.map(|start| Area { reached: graph.area_from(start), cells }))
        })
    }

    /// A shortest route from the start to the goal, or None if there is none.
    ///
    /// The goal is a tile (cell, x, y), perhaps followed by the face to land on, and then by its side.
    fn route<'py>(&self, to: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        let py = to.py();
        let to = arguments::destination(to, true)?;
        let moves =
            self.ask(py, move |graph, start| start.map_or(Ok(None), |start| graph.route_from(start, to)))?;
        let new = values::class(py, "Move")?;
        let describe = |step: Move| {
            let Stance { tile, face, side } = step.to;
            new.call1((step.over, values::flat_tile(tile), face.0, side))
        };
        moves.map(|moves| moves.into_iter().map(describe).collect()).transpose()
    }

    /// A proof of the class and stability: the JSON that `rollatlas prove` writes.
    fn certificate(&self, py: Python) -> PyResult<String> {
        self.ask(py, |graph, _| Ok(graph.certificate()?.to_json()))
    }

    /// All that `rollatlas inspect --json` tells, with the same keys and values.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = self.ask(py, |graph, start| {
            let inspection = Inspection::new(graph, Report::new(graph, start).as_ref());
            Ok(serde_json::to_string(&inspection)?)
        })?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// The pair's "sheet" as SVG, or one panel: "area", "stability", "net", "solid" or "adjacency".
    ///
    /// With `symmetry`, a plane, quasi or hollow area shows its centres and mirrors. With `to`, a goal as for
    /// `route`, it shows a shortest route, and the default panel is "area".
    #[pyo3(signature = (panel = None, *, symmetry = false, to = None, width = None, style = "screen", title = true))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn to_svg(
        &self,
        py: Python,
        panel: Option<&str>,
        symmetry: bool,
        to: Option<&Bound<PyAny>>,
        width: Option<&str>,
        style: &str,
        title: bool,
    ) -> PyResult<Svg> {
        let look = arguments::look(width, style, title)?;
        let panel = panel.unwrap_or(if to.is_some() { "area" } else { "sheet" });
        let Some((_, panel)) = PANELS.into_iter().find(|(name, _)| *name == panel) else {
            let names = PANELS.map(|(name, _)| name).join(", ");
            return Err(Error::new_err(format!("there is no panel {panel:?}; the panels are {names}")));
        };
        let overlay = match to {
            Some(_) if symmetry || !matches!(panel, Panel::Sheet | Panel::Area) => {
                return Err(Error::new_err("a route takes the sheet or the area, without symmetry"));
            }
            Some(to) => Overlay::Route(arguments::destination(to, true)?),
            None if symmetry => Overlay::Symmetry,
            None => Overlay::Basis,
        };
        self.ask(py, move |graph, start| {
            Ok(pair_figure(graph, View { panels: &[panel], start, overlay }, look)?.into())
        })
    }

    /// A shortest route to a goal, as for `route`, as an animated SVG in which the solid tips over each edge.
    #[pyo3(signature = (to, *, width = None, style = "screen", title = true))]
    fn film(&self, to: &Bound<PyAny>, width: Option<&str>, style: &str, title: bool) -> PyResult<Svg> {
        let (goal, look) = (arguments::destination(to, true)?, arguments::look(width, style, title)?);
        self.ask(to.py(), move |graph, start| {
            Ok(Svg(route_film(graph, rollatlas_draw::sheet::titles(graph), start, goal, look)?.into_svg()))
        })
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Svg> {
        self.to_svg(py, None, false, None, None, "screen", true)
    }

    fn __repr__(&self) -> String {
        let (solid, tiling, ..) = self.key();
        let rule = if self.rolling.rule() == Rule::Sides { ", fit by sides" } else { "" };
        format!("<Pair {solid} on {tiling}{rule}: {}>", self.rolling.verdict())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let arguments = (self.solid(), self.tiling(), self.start()).into_pyobject(py)?;
        let inspect = py.import("rollatlas")?.getattr("inspect")?;
        let keywords = [("fit", self.fit())].into_py_dict(py)?;
        Ok((py.import("functools")?.call_method("partial", (inspect,), Some(&keywords))?, arguments))
    }
}

/// Works out one pair in full. Solid and tiling are each an object, an id, a name or a path.
///
/// `start` is (cell, face, side): that face lies on that cell, with that side on the cell's side 0.
/// By default it is the best start, which tables and figures show.
///
/// With `fit="sides"` a face lies on any tile with as many sides, and not only on one of its shape.
/// `tolerance` is that with which files are read.
#[pyfunction]
#[pyo3(signature = (solid, tiling, start = None, *, fit = "shape", tolerance = None))]
pub fn inspect(
    solid: &Bound<PyAny>,
    tiling: &Bound<PyAny>,
    start: Option<&Bound<PyAny>>,
    fit: &str,
    tolerance: Option<&Bound<PyAny>>,
) -> PyResult<Pair> {
    let py = solid.py();
    let start = start.map(arguments::start).transpose()?;
    let rule = arguments::rule(fit)?;
    let solid = Solid::new(solid, tolerance)?.0;
    let tiling = Tiling::new(tiling, tolerance)?.named;
    work::on_one_core(py, move |_| {
        let rolling = Rolling::with_rule(&solid, &tiling.unroll(), rule)?;
        let start = rolling.position_or_best(start).at(|| "start".into())?;
        Ok(Pair { rolling: Arc::new(rolling), start })
    })
}
