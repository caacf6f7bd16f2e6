//! Glues the polygons of a patch side to side, as those of a period are glued.

use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::map::{Dart, Map};
use crate::shapes::{self, Polygon, Precision, Vec2};
use crate::tiling::glue::{Vertices, reach, spot, tidied};
use rustc_hash::FxHashMap;

/// Tiles that are joined wherever they share a side, and may still overlap.
pub(super) struct Glued {
    pub map: Map,
    /// Counter-clockwise, in the scale given.
    pub polygons: Vec<Polygon>,
    /// Each tile's place among the polygons given.
    pub numbers: Vec<u32>,
    /// The vertex at which each dart begins.
    pub tails: Vec<u32>,
    /// Corners that are this close are one vertex.
    pub reach: f64,
    pub shortest: f64,
    pub longest: f64,
    pub precision: Precision,
}

impl Glued {
    pub fn new(mut given: Vec<Polygon>, precision: Precision) -> Result<Glued> {
        let (count, most) = (given.len(), limits::PATCH_TILES);
        ensure!(count > 0, NotATiling: "the patch has no polygons");
        ensure!(count <= most, TooLarge: "the patch has {count} tiles, and the limit is {most}");
        for (number, polygon) in given.iter_mut().enumerate() {
            *polygon = tidied(polygon).map_err(|error| error.at(format_args!("polygon {number}")))?;
        }
        let precision = precision.with_sides(given.iter().flat_map(|polygon| shapes::sides(polygon)));
        let (reach, shortest) = (reach(&given, precision), shapes::shortest_side(&given));
        let longest = given.iter().map(|polygon| shapes::longest_side(polygon)).fold(0.0, f64::max);
        let extent = given.iter().flatten().map(Vec2::amax).fold(0.0, f64::max);
        ensure!(extent <= longest * f64::from(limits::BOARD_PERIODS), TooLarge: "a corner lies more than a million sides from the origin");
        // A torus that is so large that the patch does not meet itself.
        let mut vertices = Vertices::new([Vec2::x(), Vec2::y()].map(|axis| axis * 8.0 * extent), reach);

        let (mut polygons, mut numbers, mut tails) = (Vec::new(), Vec::<u32>::new(), Vec::new());
        let mut firsts = vec![0];
        let mut twins = Vec::new();
        let mut dart_of = FxHashMap::<[u32; 2], Dart>::default();
        for (number, polygon) in (0..).zip(given) {
            let at: Vec<u32> = polygon.iter().map(|&corner| vertices.at(corner).0).collect();
            let ends = |side: usize| [at[side], at[(side + 1) % at.len()]];
            if let Some((side, earlier)) =
                (0..at.len()).find_map(|side| Some((side, dart_of.get(&ends(side))?)))
            {
                let other = firsts.partition_point(|&first| first <= earlier.index()) - 1;
                let corners: &[u32] = &tails[firsts[other]..firsts[other + 1]];
                if corners.len() == at.len() && at.iter().all(|vertex| corners.contains(vertex)) {
                    continue;
                }
                return Err(fault!(
                    NotATiling: "polygons {} and {number} overlap, at the side from {} to {}",
                    numbers[other], spot(polygon[side]), spot(polygon[(side + 1) % at.len()])
                ));
            }
            for [from, to] in (0..at.len()).map(ends) {
                let dart = Dart(twins.len() as u32);
                let twin = dart_of.get(&[to, from]).copied().unwrap_or(dart);
                twins.push(twin);
                twins[twin.index()] = dart;
                let is_new = dart_of.insert([from, to], dart).is_none();
                ensure!(is_new, NotATiling: "polygon {number}, from {}, runs twice along one side", spot(polygon[0]));
            }
            tails.extend(at);
            firsts.push(tails.len());
            polygons.push(polygon);
            numbers.push(number);
        }
        let map = Map::new(polygons.iter().map(Vec::len), twins);
        Ok(Glued { map, polygons, numbers, tails, reach, shortest, longest, precision })
    }
}
