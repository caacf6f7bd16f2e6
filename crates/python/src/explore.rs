//! `Exploration` and `explore`.

use crate::solid::Solid;
use crate::values::{self, FlatStart, Svg};
use crate::{arguments, work};
use pyo3::prelude::*;
use rollatlas_core::Face;
use rollatlas_core::error::{Locate, Result};
use rollatlas_core::explore::{Counts, Exploration as Explored, Summary};
use rollatlas_core::roll::{Move, Position, Searched};
use rollatlas_draw::film::route_film;
use rollatlas_draw::patch::{patch_figure, titles};
use std::sync::Arc;

/// One solid on a finite patch, seen from one start. `explore` makes it. Tiles count from 0.
#[pyclass(module = "rollatlas", frozen)]
pub struct Exploration {
    all: Arc<Explored>,
    summary: Summary,
}

impl Exploration {
    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&Explored, Option<Position>) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (all, start) = (Arc::clone(&self.all), self.summary.start);
        work::on_one_core(py, move |_| question(&all, all.position_or_best(start)?))
    }

    /// The tiles with these numbers, or else all.
    fn chosen(&self, tiles: Option<&Bound<PyAny>>) -> PyResult<Vec<Face>> {
        let Some(tiles) = tiles else { return Ok(self.all.patch().map.faces().collect()) };
        let numbers = 0..=self.tiles() as i64 - 1;
        arguments::list(tiles, "numbers of tiles", |tile| {
            arguments::whole(tile, "a tile", numbers.clone()).map(Face)
        })
    }
}

#[pymethods]
impl Exploration {
    /// The number of the patch's tiles.
    #[getter]
    fn tiles(&self) -> usize {
        self.summary.counts.tiles
    }

    /// The number of tiles that some face fits.
    #[getter]
    fn fitting(&self) -> usize {
        self.summary.counts.fitting
    }

    /// The most tiles that one start reaches.
    #[getter]
    fn reached(&self) -> usize {
        self.summary.counts.reached
    }

    /// The number of fitting tiles from which no state gets to the rim.
    #[getter]
    fn trapped(&self) -> usize {
        self.summary.counts.trapped
    }

    /// The start as (tile, face, side); None if no face fits.
    #[getter]
    fn start(&self) -> Option<FlatStart> {
        self.summary.start.map(values::flat_start)
    }

    /// The tiles that the start reaches, in order.
    fn area(&self, py: Python) -> PyResult<Vec<usize>> {
        let area = self.ask(py, |all, start| start.map_or(Ok(Vec::new()), |start| all.area(start)))?;
        Ok((0..area.len()).filter(|&tile| area[tile]).collect())
    }

    /// The corners of each of these tiles, or of all, counter-clockwise. The longest side has length 1.
    #[pyo3(signature = (tiles = None))]
    fn polygons(&self, tiles: Option<&Bound<PyAny>>) -> PyResult<Vec<Vec<(f64, f64)>>> {
        let corners =
            |tile| self.all.patch().polygon(tile).iter().map(|corner| (corner.x, corner.y)).collect();
        Ok(self.chosen(tiles)?.into_iter().map(corners).collect())
    }

    /// The centre of each of these tiles, or of all.
    #[pyo3(signature = (tiles = None))]
    fn centres(&self, tiles: Option<&Bound<PyAny>>) -> PyResult<Vec<(f64, f64)>> {
        let centres = self.chosen(tiles)?.into_iter().map(|tile| self.all.patch().centre(tile));
        Ok(centres.map(|centre| (centre.x, centre.y)).collect())
    }

    /// A shortest route within the patch, or None. The goal is a tile, (tile, face) or (tile, face, side).
    fn route<'py>(&self, to: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        let goal = arguments::destination(to, false)?;
        let steps =
            self.ask(to.py(), move |all, start| start.map_or(Ok(None), |start| all.route_from(start, goal)))?;
        let new = values::class(to.py(), "Step")?;
        let describe = |Move { over, to, .. }| new.call1((over, to.tile.cell.0, to.face.0, to.side));
        steps.map(|steps| steps.into_iter().map(describe).collect()).transpose()
    }

    /// All that `rollatlas explore --json` tells, with the same keys and values.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let json = serde_json::to_string(&self.summary).map_err(|error| values::raise(error.into()))?;
        py.import("json")?.call_method1("loads", (json,))
    }

    /// The reached, trapped and unfitting tiles as SVG. With `to`, a goal as for `route`, a shortest route.
    #[pyo3(signature = (*, to = None, width = None, style = "screen", title = true))]
    fn to_svg(
        &self,
        py: Python,
        to: Option<&Bound<PyAny>>,
        width: Option<&str>,
        style: &str,
        title: bool,
    ) -> PyResult<Svg> {
        let (goal, look) = (
            to.map(|to| arguments::destination(to, false)).transpose()?,
            arguments::look(width, style, title)?,
        );
        self.ask(py, move |all, start| Ok(patch_figure(all, start, goal, look)?.into()))
    }

    /// A shortest route as an animated SVG, in which the solid tips over each edge.
    #[pyo3(signature = (to, *, width = None, style = "screen", title = true))]
    fn film(&self, to: &Bound<PyAny>, width: Option<&str>, style: &str, title: bool) -> PyResult<Svg> {
        let (goal, look) = (arguments::destination(to, false)?, arguments::look(width, style, title)?);
        self.ask(to.py(), move |all, start| {
            Ok(Svg(route_film(all, titles(all), start, goal, look)?.into_svg()))
        })
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Svg> {
        self.to_svg(py, None, None, "screen", true)
    }

    fn __repr__(&self) -> String {
        let Summary { solid, patch, counts: Counts { tiles, reached, .. }, .. } = &self.summary;
        format!("<Exploration {solid} on {patch}: {reached} of {tiles} tiles reached>")
    }
}

/// Rolls a solid on a finite patch: "penrose", "ammann_beenker", "stampfli", or a file of JSON polygons, flat OBJ or SVG.
///
/// A built-in patch takes a `radius` in edges and a `seed`. `start` is (tile, face, side), by default the best.
/// What a file holds besides its tiles, such as a background, is named in a warning.
#[pyfunction]
#[pyo3(signature = (solid, patch, start = None, *, radius = None, seed = None, fit = "shape", tolerance = None))]
pub fn explore(
    solid: &Bound<PyAny>,
    patch: &Bound<PyAny>,
    start: Option<&Bound<PyAny>>,
    radius: Option<f64>,
    seed: Option<&Bound<PyAny>>,
    fit: &str,
    tolerance: Option<&Bound<PyAny>>,
) -> PyResult<Exploration> {
    let py = solid.py();
    let name = arguments::name(patch, "a patch's name or path")?;
    let start = start.map(arguments::start).transpose()?;
    let seed = seed.map(|seed| arguments::whole(seed, "the seed", 0..=i64::MAX)).transpose()?;
    let (rule, finder) = (arguments::rule(fit)?, arguments::finder(tolerance)?);
    let solid = Solid::new(solid, tolerance)?.0;
    let (exploration, left_out) = work::on_one_core(py, move |_| {
        let read = finder.patch(&name, radius, seed)?;
        let left_out = read.left_out();
        let all = Explored::new(&solid, &read.patch.into(), rule)?;
        let summary = Summary::new(&all, start).at(|| "start".into())?;
        Ok((Exploration { all: all.into(), summary }, left_out))
    })?;
    for (count, what) in left_out {
        let note = format!("{}: {what}s left out: {count}", exploration.summary.patch);
        py.import("warnings")?.call_method1("warn", (note,))?;
    }
    Ok(exploration)
}
