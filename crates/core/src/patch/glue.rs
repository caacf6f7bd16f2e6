//! Glues the polygons of a patch side to side, as those of a period are glued.

use crate::error::{Result, ensure};
use crate::limits;
use crate::map::Map;
use crate::shapes::{self, Polygon, Precision, Vec2};
use crate::tiling::glue::{overlap, reach, spot, tidied};
use crate::tiling::joiner::Joiner;

/// Tiles that are joined wherever they share a side, and may still overlap.
pub(super) struct Glued {
    pub map: Map,
    /// Counter-clockwise, in the scale given.
    pub polygons: Vec<Polygon>,
    /// Each tile's place among the polygons given.
    pub numbers: Vec<usize>,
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
        let mut joiner = Joiner::new([Vec2::x(), Vec2::y()].map(|axis| axis * 8.0 * extent), reach);

        // `firsts` has each tile's first dart.
        let (mut polygons, mut numbers, mut firsts) = (Vec::new(), Vec::new(), vec![0]);
        for (number, polygon) in given.into_iter().enumerate() {
            let corners = Vec::from_iter(polygon.iter().map(|&point| joiner.corner(point)));
            let Err((side, earlier)) = joiner.add(&corners) else {
                firsts.push(joiner.twins.len());
                polygons.push(polygon);
                numbers.push(number);
                continue;
            };
            let other = firsts.partition_point(|&first| first <= earlier.index()) - 1;
            ensure!(other < polygons.len(), NotATiling: "polygon {number}, from {}, runs twice along one side", spot(polygon[0]));
            let known = &joiner.tails[firsts[other]..firsts[other + 1]];
            let is_repeated = side == 0
                && known.len() == corners.len()
                && corners.iter().all(|corner| known.contains(corner));
            if !is_repeated {
                return Err(overlap(
                    [numbers[other], number],
                    [polygon[side], polygon[(side + 1) % polygon.len()]],
                ));
            }
        }
        let (map, tails) = (
            Map::new(polygons.iter().map(Vec::len), joiner.twins),
            joiner.tails.into_iter().map(|(vertex, _)| vertex).collect(),
        );
        Ok(Glued { map, polygons, numbers, tails, reach, shortest, longest, precision })
    }
}
