//! Floors whose tiles are of any shape.
//!
//! They go through the same steps as tilings by regular polygons: a symbol, its minimal and canonical form,
//! and one primitive period. Two things differ. A chamber's colour is the number of its shape, in place of
//! its tile's number of sides. And the symbol does not give the coordinates, so the form keeps them in
//! `floor`.

use super::form::{IrregularPeriod, canonical};
use super::glue::Period;
use super::{EDGE, FACE, Form, Hand, Symbol, VERTEX, VertexType, chambers};
use crate::error::{Result, ensure, fault};
use crate::map::{Action, Dart, digest};
use crate::shapes::{self, Polygon, Precision, Shapes, Tolerance, Vec2, spelt};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;
use std::sync::Arc;

/// The orders that a rotation of a periodic tiling can have.
const ROTATION_ORDERS: [f64; 5] = [1.0, 2.0, 3.0, 4.0, 6.0];
/// The angles round a vertex may miss a full turn by this many times the tolerance, as a share of the turn.
const ANGLE_SLACK: f64 = 10.0;

/// The JSON that [`Form::text`] writes for a floor. It can also be read as a file of that floor.
#[derive(Serialize, Deserialize)]
struct Spelt {
    periods: [[f64; 2]; 2],
    polygons: Vec<Vec<[f64; 2]>>,
    /// The share of a side's length by which tiles of one shape may differ.
    tolerance: f64,
    /// How far rounding in the first file may have moved one end of a side against the other.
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

/// The sum of the tiles' angles round a chamber's vertex, in full turns, until the chamber comes again.
/// It is 1/n if the symbol is divided by a rotation of order n about that vertex.
fn turns_round_vertex(symbol: &Action<3>, chamber: u32, outline: impl Fn(u32) -> Polygon) -> f64 {
    symbol.cycle(EDGE, FACE, chamber).map(|next| shapes::angle(&outline(next), 0)).sum::<f64>() / TAU
}

fn vertex_types(symbol: &Action<3>, shapes: &Shapes) -> Vec<VertexType> {
    let outline = |chamber: u32| shapes.outline(symbol.colour[chamber as usize]);
    let of_vertex = |start| {
        let sizes: Vec<u8> =
            symbol.cycle(EDGE, FACE, start).map(|chamber| outline(chamber).len() as u8).collect();
        let turns = turns_round_vertex(symbol, start, |chamber| outline(chamber).clone());
        let rotation_order = turns.recip().round() as usize;
        VertexType::new(&sizes.repeat(rotation_order))
    };
    let mut types: Vec<VertexType> = symbol.orbit_starts(EDGE, FACE).into_iter().map(of_vertex).collect();
    types.sort();
    types
}

impl Form {
    /// The floor of these polygons, repeated by two vectors. If they are all regular, it is an ordinary
    /// tiling. [`catalog::shaped_floor`](crate::catalog::shaped_floor) also knows the floors that have a
    /// name.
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
        // The form keeps averaged tiles, which may fall into other shapes than the given ones did. So that
        // its export is read as the same floor, we read it again until its period stops shrinking.
        let mut cells_before = usize::MAX;
        while let Some(floor) = form.floor.clone().filter(|_| form.cells() < cells_before) {
            cells_before = form.cells();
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
            let turns = turns_round_vertex(symbol, vertex, &outline);
            let is_flat = ROTATION_ORDERS
                .iter()
                .any(|order| (turns * order - 1.0).abs() < ANGLE_SLACK * tolerance.share());
            ensure!(is_flat, NotATiling: "the angles at a vertex sum to {:.2}°, which does not fill the plane there", turns * 360.0);
        }
        // A tile is placed by its side 0: the chamber there, the point where it starts, and its direction.
        type Placed = (u32, Vec2, Vec2);
        let corners_of = |&(chamber, start, along): &Placed| shapes::laid(&outline(chamber), start, along);
        let tile_across = |&(first, ..): &Placed, corners: &Polygon, side: usize| {
            let next_side = |chamber| symbol.apply(EDGE, symbol.apply(VERTEX, chamber));
            let chamber = (0..side).fold(first, |earlier, _| next_side(earlier));
            // The neighbour runs along the shared side the other way.
            let end = corners[(side + 1) % corners.len()];
            (symbol.apply(FACE, symbol.apply(VERTEX, chamber)), end, corners[side] - end)
        };
        let period = Period::unroll(symbol, (0, Vec2::zeros(), Vec2::x()), corners_of, tile_across)?;
        Form::of_polygons(period.vectors, &period.polygons, tolerance.into())
    }

    /// The floor of a period that has these shapes at its chambers.
    fn of_period(given: &Period, shapes: Shapes, colour: Vec<u32>) -> Result<Form> {
        let map = &given.map;
        let all_chambers = Action { colour, ..chambers(map) };
        let class = all_chambers.classes();
        let minimal = all_chambers.quotient(&class);
        // `root` numbers this hand canonically. `lesser_root` numbers the lesser hand, whose digest both
        // share.
        let (root, hand, lesser_root) = canonical(&minimal, class[0]);
        let symbol = minimal.rooted(root);

        // Chamber 2d lies at the start of dart d.
        let class_of_dart = |dart: Dart| class[2 * dart.index()];
        let first = map
            .darts()
            .find(|&dart| class_of_dart(dart) == root)
            .expect("the root has the hand of the darts");
        // Each side is averaged over its translates, which may differ within the tolerance.
        let sides = given.mean_sides(class_of_dart);
        // A tile is placed by its side 0: the given dart that it copies, and the point where it starts.
        type Placed = (Dart, Vec2);
        let corners_of = |&(dart, start): &Placed| {
            shapes::walk(start, (0..map.size(dart)).map(|side| sides[map.turn(dart, side).index()]))
        };
        let tile_across = |&(dart, _): &Placed, corners: &Polygon, side: usize| {
            (map.twin(map.turn(dart, side)), corners[(side + 1) % corners.len()])
        };
        let period = Period::unroll(&symbol, (first, Vec2::zeros()), corners_of, tile_across)?;
        let dart_shapes = super::symmetry::chambers_of_darts(&symbol, &period.map)
            .into_iter()
            .map(|chamber| symbol.colour[chamber as usize]);
        let code: Vec<_> = minimal.rooted(lesser_root).code().collect();
        Ok(Form {
            hand,
            digest: digest(&format!("{code:?}{:?}", shapes.measures())),
            vertex_types: vertex_types(&symbol, &shapes),
            floor: Some(Arc::new(IrregularPeriod {
                shape: dart_shapes.collect(),
                period,
                shapes,
                fine_digest: None,
            })),
            symbol: Symbol(symbol),
        })
    }

    /// Reads what [`Form::text`] writes for a floor with irregular tiles, and computes its form and digest
    /// anew.
    pub fn of_floor_text(text: &str) -> Result<Form> {
        let written = Spelt::parse(text)?;
        let tolerance = Tolerance::new(written.tolerance)?;
        let mut form =
            Form::of_polygons(written.periods.map(Vec2::from), &written.polygons(), tolerance.into())?;
        if let Some(floor) = form.floor.as_mut().map(Arc::make_mut) {
            floor.shapes.rounding = written.rounding.unwrap_or(0.0);
        }
        Ok(form)
    }

    /// Reads what [`Form::text`] writes, and keeps its numbering and coordinates. The other arguments are the
    /// parts of the id that it was stored under. A `fine_digest` tells apart two floors with the same digest.
    pub(crate) fn stored(text: &str, digest: u64, fine_digest: Option<u32>, is_mirror: bool) -> Result<Form> {
        let written = Spelt::parse(text)?;
        let tolerance = Tolerance::new(written.tolerance)?;
        let period =
            Period::glue_as_given(written.periods.map(Vec2::from), &written.polygons(), tolerance.into())?;
        let (shapes, colour) = Shapes::stored(&period.polygons, tolerance, written.rounding.unwrap_or(0.0))?;
        // Each dart has two chambers, and takes its shape from the first.
        let shape = colour.iter().copied().step_by(2).collect();
        let all_chambers = Action { colour, ..chambers(&period.map) };
        let class = all_chambers.classes();
        let symbol = all_chambers.quotient(&class).rooted(class[0]);
        // The id says which hand this is. The symbol only says whether there are two.
        let (_, hand_of_symbol, _) = canonical(&symbol, 0);
        let hand = match hand_of_symbol {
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
    /// The form of a period with the same tiles as this one, read with the same tolerance and rounding.
    fn reread(&self, period: Period) -> Result<Form> {
        let (shapes, colours) =
            Shapes::stored(&period.tiles_at_unit_size(), self.shapes.tolerance, self.shapes.rounding)?;
        let mut form = Form::of_period(&period, shapes, colours)?;
        form.floor.iter_mut().for_each(|floor| Arc::make_mut(floor).fine_digest = self.fine_digest);
        Ok(form)
    }

    /// The form of the floor's reflection in the x axis.
    pub fn mirror(&self) -> Form {
        let flipped = |point: &Vec2| Vec2::new(point.x, -point.y);
        let polygons: Vec<Polygon> =
            self.period.polygons.iter().map(|polygon| polygon.iter().map(flipped).collect()).collect();
        Period::glue(self.period.vectors.each_ref().map(flipped), &polygons, self.shapes.tolerance.into())
            .and_then(|period| self.reread(period))
            .expect("the mirror image of a floor is one")
    }

    /// The floor as JSON, with its coordinates rounded by [`spelt`].
    pub fn text(&self) -> String {
        let point = |point: &Vec2| [point.x, point.y].map(spelt);
        let written = Spelt {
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
        serde_json::to_string(&written).expect("numbers are JSON")
    }
}
