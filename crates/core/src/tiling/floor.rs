//! Floors whose tiles are of any shape.
//!
//! They take the road of every tiling, with a chamber's colour as its shape where it was its tile's size:
//! symbol, minimal and canonical form, one primitive period. Only the coordinates cannot be had from the
//! symbol, so the form keeps them.

use super::form::canonical;
use super::glue::{Period, translation};
use super::{EDGE, FACE, Form, Symbol, VERTEX, VertexType, chambers};
use crate::error::{Result, ensure, fault};
use crate::lattice::Shift;
use crate::map::{Action, Dart, digest};
use crate::shapes::{self, Polygon, Shapes, Tolerance, Vec2, spelt};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::sync::Arc;

/// The primitive period of a floor with irregular tiles, in canonical numbering and pose.
#[derive(Debug)]
pub(crate) struct Floor {
    pub period: Period,
    pub shapes: Shapes,
    /// That of each dart.
    pub shape: Vec<u32>,
}

/// A floor's form as text, which is also a file of it.
#[derive(Serialize, Deserialize)]
struct Spelt {
    periods: [[f64; 2]; 2],
    polygons: Vec<Vec<[f64; 2]>>,
    tolerance: f64,
}

/// The turns that one cycle round a chamber's vertex makes.
fn sector(symbol: &Action<3>, chamber: u32, outline: impl Fn(u32) -> Polygon) -> f64 {
    symbol.cycle(EDGE, FACE, chamber).map(|own| shapes::angle(&outline(own), 0)).sum::<f64>() / TAU
}

fn vertex_types(symbol: &Action<3>, shapes: &Shapes) -> Vec<VertexType> {
    let outline = |chamber: u32| shapes.outline(symbol.colour[chamber as usize]);
    let of_vertex = |start| {
        let sizes: Vec<u8> =
            symbol.cycle(EDGE, FACE, start).map(|chamber| outline(chamber).len() as u8).collect();
        VertexType::new(
            &sizes.repeat(sector(symbol, start, |chamber| outline(chamber).clone()).recip().round() as usize),
        )
    };
    let mut types: Vec<VertexType> = symbol.orbit_starts(EDGE, FACE).into_iter().map(of_vertex).collect();
    types.sort();
    types
}

impl Form {
    /// The floor of these polygons, repeated by two vectors. If they are all regular, it is an ordinary tiling.
    /// [`catalog::shaped_floor`](crate::catalog::shaped_floor) also knows the floors that have a name.
    pub fn of_polygons(periods: [Vec2; 2], polygons: &[Polygon], tolerance: Tolerance) -> Result<Form> {
        let form = Form::of_period(&Period::glue(periods, polygons, tolerance)?, tolerance)?;
        // The shapes are sorted again from what is kept, so that the stored form gives the same digest.
        form.floor.as_ref().map_or(Ok(form.clone()), |floor| Form::of_period(&floor.period, tolerance))
    }

    /// The floor that a symbol unrolls to, with this [outline](shapes::outline) at each chamber. The symbol
    /// may be that of a period, or of its quotient by any symmetries.
    pub fn of_shaped_symbol(
        symbol: &Action<3>,
        outline: impl Fn(u32) -> Polygon,
        tolerance: Tolerance,
    ) -> Result<Form> {
        for vertex in symbol.orbit_starts(EDGE, FACE) {
            let turns = sector(symbol, vertex, &outline);
            let is_flat = [1.0, 2.0, 3.0, 4.0, 6.0]
                .iter()
                .any(|order| (turns * order - 1.0).abs() < 10.0 * tolerance.share());
            ensure!(is_flat, NotATiling: "the angles at a vertex sum to {:.2}°, which does not fill the plane there", turns * 360.0);
        }
        let period = Period::unroll(
            symbol,
            (0, Vec2::zeros(), Vec2::x()),
            |&(chamber, start, along)| shapes::laid(&outline(chamber), start, along),
            |&(first, ..), corners, side| {
                let chamber = (0..side).fold(first, |own, _| symbol.apply(EDGE, symbol.apply(VERTEX, own)));
                let end = corners[(side + 1) % corners.len()];
                (symbol.apply(FACE, symbol.apply(VERTEX, chamber)), end, corners[side] - end)
            },
        )?;
        Form::of_polygons(period.vectors, &period.polygons, tolerance)
    }

    fn of_period(given: &Period, tolerance: Tolerance) -> Result<Form> {
        let map = &given.map;
        let longest = given.polygons.iter().map(|polygon| shapes::longest_side(polygon)).fold(0.0, f64::max);
        let scaled =
            |polygon: &Polygon| polygon.iter().map(|corner| (corner - polygon[0]) / longest).collect();
        let polygons: Vec<Polygon> = given.polygons.iter().map(scaled).collect();
        let name = |cell: usize| format!("polygon {cell}");
        let (shapes, colour) = Shapes::of(&polygons, tolerance, name)?;
        if shapes.are_regular() {
            return Ok(Form::new(&Symbol::of_map(map, false, name)?));
        }
        let all = Action { colour, ..chambers(map) };
        let class = all.classes();
        let minimal = all.quotient(&class);
        let (root, hand, lesser) = canonical(&minimal, class[0]);
        let symbol = minimal.rooted(root);

        let first = map
            .darts()
            .find(|dart| class[2 * dart.index()] == root)
            .expect("the root has the hand of the darts");
        let period = Period::unroll(
            &symbol,
            (first, Shift::ZERO),
            |&(dart, shift)| {
                (0..map.size(dart))
                    .map(|side| given.tail(map.turn(dart, side)) + translation(given.vectors, shift))
                    .collect()
            },
            |&(dart, shift): &(Dart, Shift), _, side| {
                (map.twin(map.turn(dart, side)), shift + given.shift[map.turn(dart, side).index()])
            },
        )?;
        let shape = super::symmetry::chambers_of_darts(&symbol, &period.map)
            .into_iter()
            .map(|own| symbol.colour[own as usize]);
        let code: Vec<_> = minimal.rooted(lesser).code().collect();
        Ok(Form {
            hand,
            digest: digest(&format!("{code:?}{:?}", shapes.measures())),
            vertex_types: vertex_types(&symbol, &shapes),
            floor: Some(Arc::new(Floor { shape: shape.collect(), period, shapes })),
            symbol: Symbol(symbol),
        })
    }

    /// The floor that [`Form::text`] spells, if it has irregular tiles.
    pub fn of_floor_text(text: &str) -> Result<Form> {
        let Spelt { periods, polygons, tolerance } =
            serde_json::from_str(text).map_err(|error| fault!("{error}"))?;
        let polygons: Vec<Polygon> =
            polygons.into_iter().map(|own| own.into_iter().map(Vec2::from).collect()).collect();
        Form::of_polygons(periods.map(Vec2::from), &polygons, Tolerance::new(tolerance)?)
    }
}

impl Floor {
    pub fn mirror(&self) -> Form {
        let flipped = |point: &Vec2| Vec2::new(point.x, -point.y);
        let polygons: Vec<Polygon> =
            self.period.polygons.iter().map(|own| own.iter().map(flipped).collect()).collect();
        Form::of_polygons(self.period.vectors.each_ref().map(flipped), &polygons, self.shapes.tolerance)
            .expect("the mirror image of a floor is one")
    }

    pub fn text(&self) -> String {
        let point = |point: &Vec2| [point.x, point.y].map(spelt);
        let spelt = Spelt {
            periods: self.period.vectors.each_ref().map(point),
            polygons: self
                .period
                .polygons
                .iter()
                .map(|polygon| polygon.iter().map(point).collect())
                .collect(),
            tolerance: self.shapes.tolerance.share(),
        };
        serde_json::to_string(&spelt).expect("numbers are JSON")
    }
}
