//! Floors whose tiles are of any shape.
//!
//! They take the road of every tiling, with a chamber's colour as its shape where it was its tile's size:
//! symbol, minimal and canonical form, one primitive period. Only the coordinates cannot be had from the
//! symbol, so the form keeps them.

use super::form::{IrregularPeriod, canonical};
use super::glue::Period;
use super::{EDGE, FACE, Form, Hand, Symbol, VERTEX, VertexType, chambers};
use crate::error::{Result, ensure, fault};
use crate::map::{Action, Dart, digest};
use crate::shapes::{self, Polygon, Precision, Shapes, Tolerance, Vec2, spelt};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::sync::Arc;

/// A floor's form as text, which is also a file of it.
#[derive(Serialize, Deserialize)]
struct Spelt {
    periods: [[f64; 2]; 2],
    polygons: Vec<Vec<[f64; 2]>>,
    tolerance: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rounding: Option<f64>,
}

impl Spelt {
    fn parse(text: &str) -> Result<Spelt> {
        serde_json::from_str(text).map_err(|error| fault!("{error}"))
    }

    fn polygons(&self) -> Vec<Polygon> {
        self.polygons.iter().map(|corners| corners.iter().copied().map(Vec2::from).collect()).collect()
    }
}

/// The turns that one cycle round a chamber's vertex makes.
fn sector(symbol: &Action<3>, chamber: u32, outline: impl Fn(u32) -> Polygon) -> f64 {
    symbol.cycle(EDGE, FACE, chamber).map(|round| shapes::angle(&outline(round), 0)).sum::<f64>() / TAU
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
    pub fn of_polygons(periods: [Vec2; 2], polygons: &[Polygon], precision: Precision) -> Result<Form> {
        let precision = precision.with_sides(
            polygons.iter().flat_map(|polygon| shapes::sides(polygon)).filter(|side| side.norm() > 0.0),
        );
        let given = Period::glue(periods, polygons, precision)?;
        let longest = given.longest_side();
        let name = |cell: usize| format!("polygon {cell}");
        let (shapes, colours) =
            Shapes::of(&given.tiles_at_unit_size(), precision.scaled(1.0 / longest), name)?;
        if shapes.are_regular() {
            return Ok(Form::new(&Symbol::of_map(&given.map, false, name)?));
        }
        let mut form = Form::of_period(&given, shapes, colours)?;
        // The shapes are sorted again from what is kept, so that its export is read as the same floor.
        let mut cells = usize::MAX;
        while let Some(floor) = form.floor.clone().filter(|_| form.cells() < cells) {
            cells = form.cells();
            form = floor.reread(floor.period.clone())?;
        }
        Ok(form)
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
                let chamber =
                    (0..side).fold(first, |earlier, _| symbol.apply(EDGE, symbol.apply(VERTEX, earlier)));
                let end = corners[(side + 1) % corners.len()];
                (symbol.apply(FACE, symbol.apply(VERTEX, chamber)), end, corners[side] - end)
            },
        )?;
        Form::of_polygons(period.vectors, &period.polygons, tolerance.into())
    }

    /// The floor of a period that has these shapes at its chambers.
    fn of_period(given: &Period, shapes: Shapes, colour: Vec<u32>) -> Result<Form> {
        let map = &given.map;
        let all = Action { colour, ..chambers(map) };
        let class = all.classes();
        let minimal = all.quotient(&class);
        let (root, hand, lesser) = canonical(&minimal, class[0]);
        let symbol = minimal.rooted(root);

        let first = map
            .darts()
            .find(|dart| class[2 * dart.index()] == root)
            .expect("the root has the hand of the darts");
        let sides = given.mean_sides(|dart| class[2 * dart.index()]);
        let period = Period::unroll(
            &symbol,
            (first, Vec2::zeros()),
            |&(dart, start)| {
                shapes::walk(start, (0..map.size(dart)).map(|side| sides[map.turn(dart, side).index()]))
            },
            |&(dart, _): &(Dart, Vec2), corners, side| {
                (map.twin(map.turn(dart, side)), corners[(side + 1) % corners.len()])
            },
        )?;
        let shape = super::symmetry::chambers_of_darts(&symbol, &period.map)
            .into_iter()
            .map(|round| symbol.colour[round as usize]);
        let code: Vec<_> = minimal.rooted(lesser).code().collect();
        Ok(Form {
            hand,
            digest: digest(&format!("{code:?}{:?}", shapes.measures())),
            vertex_types: vertex_types(&symbol, &shapes),
            floor: Some(Arc::new(IrregularPeriod {
                shape: shape.collect(),
                period,
                shapes,
                fine_digest: None,
            })),
            symbol: Symbol(symbol),
        })
    }

    /// The floor that [`Form::text`] spells, if it has irregular tiles, with the digest that follows from it.
    pub fn of_floor_text(text: &str) -> Result<Form> {
        let spelt = Spelt::parse(text)?;
        let tolerance = Tolerance::new(spelt.tolerance)?;
        let mut form = Form::of_polygons(spelt.periods.map(Vec2::from), &spelt.polygons(), tolerance.into())?;
        if let Some(floor) = form.floor.as_mut().map(Arc::make_mut) {
            floor.shapes.rounding = spelt.rounding.unwrap_or(0.0);
        }
        Ok(form)
    }

    /// The floor that [`Form::text`] spells, with the numbering and pose that it has there, and with this identity.
    pub(crate) fn stored(text: &str, digest: u64, fine_digest: Option<u32>, is_mirror: bool) -> Result<Form> {
        let spelt = Spelt::parse(text)?;
        let tolerance = Tolerance::new(spelt.tolerance)?;
        let period =
            Period::glue_as_given(spelt.periods.map(Vec2::from), &spelt.polygons(), tolerance.into())?;
        let (shapes, colour) = Shapes::stored(&period.polygons, tolerance, spelt.rounding.unwrap_or(0.0))?;
        let shape = colour.iter().copied().step_by(2).collect();
        let all = Action { colour, ..chambers(&period.map) };
        let class = all.classes();
        let symbol = all.quotient(&class).rooted(class[0]);
        let hand = match canonical(&symbol, 0).1 {
            _ if is_mirror => Hand::Greater,
            Hand::Achiral => Hand::Achiral,
            _ => Hand::Lesser,
        };
        Ok(Form {
            hand,
            digest,
            vertex_types: vertex_types(&symbol, &shapes),
            floor: Some(Arc::new(IrregularPeriod { shape, period, shapes, fine_digest })),
            symbol: Symbol(symbol),
        })
    }
}

impl IrregularPeriod {
    /// The floor of another period with the same tiles, read as this one was.
    fn reread(&self, period: Period) -> Result<Form> {
        let (shapes, colours) =
            Shapes::stored(&period.tiles_at_unit_size(), self.shapes.tolerance, self.shapes.rounding)?;
        let mut form = Form::of_period(&period, shapes, colours)?;
        form.floor.iter_mut().for_each(|floor| Arc::make_mut(floor).fine_digest = self.fine_digest);
        Ok(form)
    }

    pub fn mirror(&self) -> Form {
        let flipped = |point: &Vec2| Vec2::new(point.x, -point.y);
        let polygons: Vec<Polygon> =
            self.period.polygons.iter().map(|polygon| polygon.iter().map(flipped).collect()).collect();
        Period::glue(self.period.vectors.each_ref().map(flipped), &polygons, self.shapes.tolerance.into())
            .and_then(|period| self.reread(period))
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
            rounding: Some(spelt(self.shapes.rounding)).filter(|&rounding| rounding > 0.0),
        };
        serde_json::to_string(&spelt).expect("numbers are JSON")
    }
}
