//! A floor in JSON: the `polygons` of one period, and the two `periods` that repeat them.

use super::literal::{self, Object};
use rollatlas_core::error::{Locate, Result, ensure, fault};
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::shapes::Polygons;
use rollatlas_core::shapes::{self, Polygon, Precision, Tolerance, Vec2};
use rollatlas_core::tiling::{Form, Tile, Tiling};
use serde_json::{Value, json};

/// A floor's polygons list points of the plane, and a mesh's list vertices.
pub fn is_floor(object: &Object) -> bool {
    let is_point = |corner: &Value| corner.as_array().is_some_and(|point| point.len() == 2);
    object.get("periods").is_some() || object.get("polygons").is_some_and(|all| is_point(&all[0][0]))
}

fn points(value: &Value) -> Result<Polygon> {
    let point = |point| literal::tuple::<f64, 2>(point, literal::number).map(Vec2::from);
    literal::list(value)?.iter().map(point).collect()
}

pub fn polygons(object: &Object) -> Result<Vec<Polygon>> {
    let polygon = |(number, value)| points(value).at(|| format!("polygon {number}"));
    object.list("polygons")?.iter().enumerate().map(polygon).collect()
}

/// The file's own tolerance holds, unless one is asked for.
pub fn tolerance(object: &Object, asked: Tolerance) -> Result<Tolerance> {
    let noted = object.get("tolerance").map(|value| match value {
        Value::String(text) => text.parse(),
        _ => literal::number(value).and_then(Tolerance::new),
    });
    let noted = noted.transpose().at(|| "\"tolerance\"".into())?;
    Ok(noted.filter(|_| !asked.is_given()).unwrap_or(asked))
}

pub fn read(object: &Object, asked: Tolerance) -> Result<Form> {
    let [periods, _] = object.parts([&["periods"], &["polygons"]], "tolerance")?;
    let periods = periods.ok_or_else(|| {
        fault!(Mistaken: "the polygons have no \"periods\": a floor needs the two vectors that repeat it, as in \"periods\": [[1, 0], [0, 2]]; without them it is a patch, for `rollatlas explore`")
    })?;
    let periods = points(periods).at(|| "\"periods\"".into())?;
    ensure!(periods.len() == 2, "\"periods\" must be two vectors, and has {}", periods.len());
    check_cell_count(object.list("polygons")?.len())?;
    let polygons = polygons(object)?;
    Form::of_polygons([periods[0], periods[1]], &polygons, precision(&polygons, tolerance(object, asked)?))
}

/// The precision of a file with these polygons.
pub fn precision(polygons: &[Polygon], tolerance: Tolerance) -> Precision {
    Precision::of(tolerance, polygons.iter().flatten().flatten().copied())
}

pub fn spelt(points: &[Vec2]) -> Value {
    points.iter().map(|point| json!([shapes::spelt(point.x), shapes::spelt(point.y)])).collect()
}

/// One primitive period, with a line for each polygon.
pub fn write(tiling: &Tiling) -> String {
    let line = |cell| format!("  {}", spelt(&tiling.polygon(Tile { cell, shift: Shift::ZERO })));
    format!(
        "{{\"name\": {}, \"tolerance\": {}, \"periods\": {}, \"polygons\": [\n{}\n]}}\n",
        json!(tiling.id()),
        tiling.tolerance(),
        spelt(&tiling.period),
        tiling.map.faces().map(line).collect::<Vec<_>>().join(",\n")
    )
}

pub(crate) fn check_cell_count(cells: usize) -> Result<()> {
    ensure!(cells <= limits::CELLS, TooLarge: "the tiling has {cells} cells, and the limit is {}", limits::CELLS);
    Ok(())
}
