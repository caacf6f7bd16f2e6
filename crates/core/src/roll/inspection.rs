//! One pair as `inspect --json` tells it: the columns of `rollers.csv`, and more.

use super::{Class, NearMiss, Pair, Properties, Report, Rolling, RouteAnswer, Rule};
use crate::catalog;
use crate::lattice::Shift;
use crate::map::Face;
use crate::tiling::{Cell, Wallpaper};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

/// All that is told of one pair, to be serialised. What does not apply to it is null.
#[derive(Serialize)]
pub struct Inspection {
    solid: String,
    tiling: String,
    class: Class,
    stable: Option<bool>,
    #[serde(flatten)]
    properties: Map<String, Value>,
    solid_name: String,
    tiling_name: String,
    cells: usize,
    states: usize,
    super_positions: usize,
    #[serde(serialize_with = "as_map")]
    components_by_class: Vec<(Class, usize)>,
    stable_cells: Vec<Cell>,
    start_class: Option<Class>,
    unused_faces: Vec<Face>,
    direction: Option<Shift>,
    direction_degrees: Option<f64>,
    tiles: Option<u32>,
    width: Option<f64>,
    symmetry: Wallpaper,
    fit: Rule,
    size: Option<f64>,
    near_miss: Option<NearMiss>,
    /// If a route was asked for.
    #[serde(flatten)]
    pub route: Option<RouteAnswer>,
}

fn as_map<S: Serializer>(entries: &[(Class, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().copied())
}

/// Every property in its place, with the value that `known` has for it, or else null.
fn every_property(known: impl Serialize) -> Map<String, Value> {
    let (known, all) = (json!(known), json!(Properties::default()));
    all.as_object().into_iter().flat_map(Map::keys).map(|name| (name.clone(), known[name].clone())).collect()
}

impl Inspection {
    /// An incompatible pair has no report.
    pub fn new(graph: &Rolling, report: Option<&Report>) -> Inspection {
        let Pair { solid, tiling, .. } = graph.pair();
        let component = report.map(|report| &report.component);
        let direction = report.and_then(Report::direction);
        let is_stable = |cell: &Cell| report.is_some_and(|report| report.stable_cells[cell.index()]);
        Inspection {
            solid: solid.id.clone(),
            tiling: tiling.id.clone(),
            class: graph.verdict().class(),
            stable: graph.verdict().stable(),
            properties: match report {
                Some(report) => every_property(&report.properties),
                None => every_property(json!({"components": 0, "best_components": 0, "k": tiling.k()})),
            },
            solid_name: solid.name.clone(),
            tiling_name: catalog::full_name(&tiling.form),
            cells: tiling.map.face_count(),
            states: graph.state_count(),
            super_positions: graph.super_positions().len(),
            components_by_class: graph.components_by_class(),
            stable_cells: tiling.map.faces().filter(is_stable).collect(),
            start_class: component.map(|component| component.class),
            unused_faces: report
                .map_or_else(|| solid.map.faces().collect(), |report| report.unused_faces.clone()),
            direction: direction.map(|(along, _)| along),
            direction_degrees: direction.map(|(_, degrees)| degrees),
            tiles: component
                .filter(|component| component.class == Class::Bounded)
                .map(|component| component.tiles),
            width: component.and_then(|component| graph.width(component)),
            symmetry: tiling.symmetry(),
            fit: graph.rule(),
            size: graph.size(),
            near_miss: graph.near_miss(),
            route: None,
        }
    }
}
