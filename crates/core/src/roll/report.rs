//! One pair as seen from one start: what `inspect`, the sheets and the atlas all show.

use super::{Area, Component, Position, Properties, Rolling};
use crate::lattice::Shift;
use crate::map::Face;
use num_integer::gcd;

/// A pair, and all that depends on where the solid starts.
pub struct Report<'a> {
    /// The pair.
    pub graph: &'a Rolling,
    /// With this start in the place of the representative's.
    pub properties: Properties,
    /// For each cell, whether its tiles are stable.
    pub stable_cells: Vec<bool>,
    /// The rest describes the component of this position.
    pub start: Position,
    /// The component of the start.
    pub component: Component,
    /// The tiles reached.
    pub area: Area,
    /// The faces that never land.
    pub unused_faces: Vec<Face>,
}

impl<'a> Report<'a> {
    /// From `start`, or else from the representative's. An incompatible pair has nothing to report.
    pub fn new(graph: &'a Rolling, start: Option<Position>) -> Option<Report<'a>> {
        let start = start.or_else(|| graph.best_start())?;
        let component = graph.component_of(start);
        Some(Report {
            graph,
            properties: graph.properties_from(start)?,
            stable_cells: graph.stable_cells(),
            start,
            component,
            area: graph.area_from(start),
            unused_faces: graph.unused_faces_from(start),
        })
    }

    /// A band's direction: the shortest shift along it, and its angle to the x axis in [0°, 180°).
    pub fn direction(&self) -> Option<(Shift, f64)> {
        let [Shift(x, y)] = self.component.lattice.basis()[..] else { return None };
        let steps = gcd(x, y);
        let along = self.graph.pair().tiling.vector(Shift(x, y));
        Some((
            Shift(x / steps, y / steps),
            ((along.y.atan2(along.x).to_degrees() * 100.0).round() + 36_000.0) % 18_000.0 / 100.0,
        ))
    }
}
