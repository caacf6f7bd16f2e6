//! What the site's scripts are given. `site/types.d.ts` describes the same types to them.

use super::colours::{Colours, colours};
use super::families;
use super::settled::{Settled, Witnesses};
use rayon::prelude::*;
use rollatlas_core::catalog::Names;
use rollatlas_core::describe;
use rollatlas_core::error::Result;
use rollatlas_core::lattice::Shift;
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::roll::{Class, NearMiss, Pair, Properties, Report, Rolling, Rule, Share, Start, Verdict};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Cell, Tile, Tiling, Vec2};
use rollatlas_draw::{body, names};
use serde::{Serialize, Serializer};

type Point = [f64; 2];

fn rounded(x: f64) -> f64 {
    (x * 1e5).round() / 1e5 + 0.0
}

fn point(point: Vec2) -> Point {
    [point.x, point.y].map(rounded)
}

fn is_false(value: &bool) -> bool {
    !value
}

fn by_name<S: Serializer>(verdict: &Verdict, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_str(verdict)
}

/// All that the matrix and the summary need.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Index {
    /// The number of the run's tilings, of which the atlas may have only some.
    pub all_tilings: usize,
    /// Whether the run has `--fit sides`.
    #[serde(skip_serializing_if = "is_false")]
    pub fits_by_sides: bool,
    pub solids: Vec<SolidEntry>,
    pub tilings: Vec<TilingEntry>,
    /// The witnesses that are not among `tilings`.
    pub witnesses: Vec<TilingEntry>,
    pub figures: Vec<Figure>,
    #[serde(flatten)]
    pub vocabulary: Vocabulary,
}

#[derive(Serialize)]
pub struct Figure {
    pub file: String,
    pub title: String,
}

/// What is the same in every atlas.
#[derive(Serialize)]
pub struct Vocabulary {
    /// The best first.
    verdicts: Vec<VerdictEntry>,
    properties: Vec<&'static str>,
    colours: Colours,
}

#[derive(Serialize)]
struct VerdictEntry {
    #[serde(serialize_with = "by_name")]
    name: Verdict,
    class: Class,
    stable: Option<bool>,
}

impl Vocabulary {
    pub fn new() -> Vocabulary {
        let entry = |name: Verdict| VerdictEntry { name, class: name.class(), stable: name.stable() };
        Vocabulary {
            verdicts: Verdict::ALL.into_iter().rev().map(entry).collect(),
            properties: FEATURES.iter().map(|feature| feature.name).collect(),
            colours: colours(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SolidEntry {
    id: String,
    /// With its number, if it is a Johnson solid.
    label: String,
    family: &'static str,
    names: Names,
    #[serde(skip_serializing_if = "is_false")]
    irregular: bool,
    settled: Option<Settled>,
    /// The ids of its [`Witnesses`].
    witness: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    irregular_witness: Option<String>,
    /// For each side of each face, the face across it and that face's side.
    across: Vec<Vec<(Face, usize)>>,
    faces: Vec<Vec<usize>>,
    vertices: Vec<[f64; 3]>,
    net: Vec<Vec<Point>>,
}

impl SolidEntry {
    pub fn new(solid: &Solid, settled: Option<Settled>, witnesses: &Witnesses) -> Result<SolidEntry> {
        let id = |tiling: &Tiling| tiling.id().to_string();
        let map = &solid.map;
        let across = |dart: Dart| (map.across(dart), map.side(map.twin(dart)));
        let net = solid.net(Face(0))?;
        let (sin, cos) = body::best_window(&net, (4.0, 3.0)).angle.sin_cos();
        let level = |at: &Vec2| point(Vec2::new(at.x * cos + at.y * sin, at.y * cos - at.x * sin));
        Ok(SolidEntry {
            id: solid.id().to_string(),
            label: names::solid(solid),
            family: families::of_solid(solid),
            names: families::names(solid),
            irregular: !solid.is_regular(),
            settled,
            witness: witnesses.regular.as_ref().map(id),
            irregular_witness: witnesses.irregular.as_ref().map(id),
            across: map.faces().map(|face| map.darts_of(face).map(across).collect()).collect(),
            faces: solid.faces(),
            vertices: solid.points.iter().map(|at| [at.x, at.y, at.z].map(rounded)).collect(),
            net: net.iter().map(|face| face.iter().map(level).collect()).collect(),
        })
    }
}

#[derive(Serialize)]
pub struct TilingEntry {
    id: String,
    k: u32,
    label: String,
    /// Only if its tiles are irregular.
    #[serde(skip_serializing_if = "Option::is_none")]
    family: Option<&'static str>,
    names: Names,
    /// For each solid that has a page on it.
    entries: Vec<Option<PairEntry>>,
}

/// What the matrix knows of a pair.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PairEntry {
    #[serde(serialize_with = "by_name")]
    verdict: Verdict,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    near_miss: Option<NearMiss>,
}

/// A property that the matrix filters by.
struct Feature {
    name: &'static str,
    holds: fn(&Properties) -> bool,
}

const FEATURES: [Feature; 5] = [
    Feature { name: "face-complete", holds: |pair| pair.face_complete_share == Share::new(1, 1) },
    Feature {
        name: "orientation-complete",
        holds: |pair| pair.orientation_complete_share == Share::new(1, 1),
    },
    Feature { name: "face-static", holds: |pair| pair.face_static },
    Feature { name: "perfect", holds: |pair| pair.perfect },
    Feature { name: "with stable tiles", holds: |pair| pair.stable_share > Share::new(0, 1) },
];

/// What the pages of one tiling's pairs need.
#[derive(Serialize)]
pub struct TilingData {
    /// For each side of each cell, what lies across it.
    cells: Vec<Vec<Across>>,
    corners: Vec<Vec<Point>>,
    period: [Point; 2],
    /// For each solid. An incompatible pair has nothing.
    pairs: Vec<Option<PairData>>,
}

#[derive(Serialize)]
struct Across {
    cell: Cell,
    side: usize,
    shift: Shift,
}

#[derive(Serialize)]
struct PairData {
    /// One start of each class that occurs. The first is the representative's.
    starts: Vec<Example>,
    /// The facts of the first start, each with its label.
    facts: Vec<(&'static str, String)>,
    stable: Vec<Cell>,
    /// Only if faces or tiles are irregular; else numbers of sides decide.
    #[serde(skip_serializing_if = "Option::is_none")]
    shapes: Option<NumberedShapes>,
}

/// A side of a face lies on side 0 of a cell if their numbers are equal.
#[derive(Serialize)]
struct NumberedShapes {
    /// For each side of each face.
    faces: Vec<Vec<usize>>,
    cells: Vec<usize>,
    /// The solid's longest edge, where the tiling's longest side is 1. The rule `sides` knows none.
    size: Option<f64>,
}

impl NumberedShapes {
    fn new(Pair { solid, tiling, fit }: Pair) -> NumberedShapes {
        let of_face = |face| solid.map.darts_of(face).map(|dart| fit.of_dart(solid, dart)).collect();
        NumberedShapes {
            faces: solid.map.faces().map(of_face).collect(),
            cells: tiling.map.faces().map(|cell| fit.of_side(tiling, tiling.map.dart(cell, 0))).collect(),
            size: fit.size().map(rounded),
        }
    }
}

fn is_irregular(pair: Pair) -> bool {
    !pair.solid.is_regular() || !pair.tiling.is_regular()
}

#[derive(Serialize)]
struct Example {
    class: Class,
    start: Start,
}

impl PairData {
    fn new(report: &Report) -> PairData {
        let pair = report.graph.pair();
        let components = std::cell::LazyCell::new(|| report.graph.components());
        let best = report.component.class;
        let mut starts = vec![Example { class: best, start: pair.start_of(report.start) }];
        for (class, _) in
            report.graph.components_by_class().into_iter().filter(|&(class, count)| class < best && count > 0)
        {
            let of_class = components.iter().filter(|component| component.class == class);
            let largest = of_class.max_by_key(|component| component.tiles);
            starts.extend(largest.map(|component| Example { class, start: component.start }));
        }
        PairData {
            starts,
            facts: describe::facts(report, usize::MAX),
            stable: pair.tiling.map.faces().filter(|cell| report.stable_cells[cell.index()]).collect(),
            shapes: is_irregular(pair).then(|| NumberedShapes::new(pair)),
        }
    }
}

fn of_pair(
    solid: Option<&Solid>,
    tiling: &Tiling,
    rule: Rule,
) -> Result<(Option<PairData>, Option<PairEntry>)> {
    let Some(solid) = solid else { return Ok((None, None)) };
    let graph = Rolling::of_run(solid, tiling, rule)?;
    let report = Report::new(&graph, None);
    let holds = |feature: &&Feature| report.as_ref().is_some_and(|best| (feature.holds)(&best.properties));
    let properties = FEATURES.iter().filter(holds).map(|feature| feature.name).collect();
    Ok((
        report.as_ref().map(PairData::new),
        Some(PairEntry { verdict: graph.verdict(), properties, near_miss: graph.near_miss() }),
    ))
}

/// The tiling's own data, and its entry in the index. `solids` has a gap for each that gets no page on it.
pub fn of_tiling(
    tiling: &Tiling,
    solids: &[Option<&Solid>],
    rule: Rule,
) -> Result<(TilingData, TilingEntry)> {
    let (pairs, entries): (Vec<_>, Vec<_>) =
        solids.par_iter().map(|&solid| of_pair(solid, tiling, rule)).collect::<Result<_>>()?;
    let map = &tiling.map;
    let across = |dart: Dart| Across {
        cell: map.across(dart),
        side: map.side(map.twin(dart)),
        shift: tiling.shift[dart.index()],
    };
    let corners = |cell| tiling.polygon(Tile { cell, shift: Shift::ZERO }).into_iter().map(point).collect();
    let data = TilingData {
        cells: map.faces().map(|cell| map.darts_of(cell).map(across).collect()).collect(),
        corners: map.faces().map(corners).collect(),
        period: tiling.period.map(point),
        pairs,
    };
    let entry = TilingEntry {
        id: tiling.id().to_string(),
        k: tiling.k(),
        label: names::tiling(&tiling.form),
        family: families::of_tiling(tiling),
        names: Names::of_tiling(&tiling.form),
        entries,
    };
    Ok((data, entry))
}
