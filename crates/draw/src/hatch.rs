//! Hatching as plain lines, cut to each polygon. Publishers' tools mangle pattern fills, and never lines.

use rollatlas_core::shapes;
use rollatlas_core::tiling::Vec2;

/// The distance between two lines, along an axis.
const PITCH: f64 = 5.0;
/// Keeps lines off the corners of shapes that lie at whole numbers.
const OFFSET: f64 = 0.37;
/// A tile with a smaller inradius is hatched only in its middle, which is this share of its size.
const SMALL_TILE: f64 = 16.0;
const MIDDLE: f64 = 0.55;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hatch {
    None,
    Rising,
    Falling,
    Crossed,
}

impl Hatch {
    /// The lines inside a polygon. They run on from one polygon into the next.
    pub fn lines(self, corners: &[Vec2]) -> Vec<[Vec2; 2]> {
        let slopes: &[f64] = match self {
            Hatch::None => &[],
            Hatch::Rising => &[1.0],
            Hatch::Falling => &[-1.0],
            Hatch::Crossed => &[1.0, -1.0],
        };
        let mut lines = Vec::new();
        for slope in slopes {
            let level = |point: &Vec2| (point.x + slope * point.y) / PITCH + OFFSET;
            let lowest = corners.iter().map(level).fold(f64::MAX, f64::min).ceil() as i64;
            let highest = corners.iter().map(level).fold(f64::MIN, f64::max).floor() as i64;
            for line in (lowest..=highest).map(|line| line as f64) {
                let sides = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossed = sides.filter(|(from, to)| (level(from) < line) != (level(to) < line));
                let mut ends: Vec<Vec2> = crossed
                    .map(|(from, to)| from.lerp(to, (line - level(from)) / (level(to) - level(from))))
                    .collect();
                // A line may leave a bent tile and enter it again.
                if ends.len() > 2 {
                    ends.sort_by(|a, b| a.x.total_cmp(&b.x));
                }
                lines.extend(ends.chunks_exact(2).map(|ends| [ends[0], ends[1]]));
            }
        }
        lines
    }

    /// Lines that ran on over small tiles would be taken for their edges, and hide them. So such a tile has
    /// a clear rim, and lines of its own, of which one goes through its centre.
    pub fn lines_in_tile(self, corners: &[Vec2]) -> Vec<[Vec2; 2]> {
        if self == Hatch::None {
            return Vec::new();
        }
        let centre = shapes::centre(corners);
        let twice_area: f64 =
            corners.iter().zip(shapes::sides(corners)).map(|(at, side)| at.perp(&side)).sum();
        let perimeter: f64 = shapes::sides(corners).map(|side| side.norm()).sum();
        if twice_area.abs() / perimeter >= SMALL_TILE {
            return self.lines(corners);
        }
        let on_a_line = Vec2::new(-OFFSET * PITCH, 0.0);
        let middle: Vec<Vec2> = corners.iter().map(|corner| on_a_line + (corner - centre) * MIDDLE).collect();
        self.lines(&middle).into_iter().map(|ends| ends.map(|end| end - on_a_line + centre)).collect()
    }
}

#[test]
fn a_small_tile_is_hatched_but_keeps_a_clear_rim() {
    for (sides, edge) in
        [3, 4, 6].into_iter().flat_map(|sides| [4.0, 7.0, 11.0, 17.0].map(|edge| (sides, edge)))
    {
        let corners: Vec<Vec2> =
            shapes::regular(sides).iter().map(|corner| corner * edge + Vec2::new(3.3, 8.1)).collect();
        let clearance = |point: Vec2| {
            let to_side = |(corner, side): (&Vec2, Vec2)| side.normalize().perp(&(point - corner));
            corners.iter().zip(shapes::sides(&corners)).map(to_side).fold(f64::MAX, f64::min)
        };
        let rim = 0.4 * clearance(shapes::centre(&corners));
        let lines = Hatch::Rising.lines_in_tile(&corners);
        assert!(
            !lines.is_empty() && lines.into_iter().flatten().all(|end| clearance(end) > rim),
            "{sides} {edge}"
        );
    }
}

#[test]
fn the_lines_of_a_polygon_are_as_long_as_its_area_demands() {
    let triangle = [Vec2::new(3.0, 1.0), Vec2::new(203.0, 1.0), Vec2::new(50.0, 151.0)];
    let length: f64 = Hatch::Crossed.lines(&triangle).iter().map(|[from, to]| (to - from).norm()).sum();
    let expected = 2.0 * 15_000.0 / (PITCH / 2f64.sqrt());
    assert!((length / expected - 1.0).abs() < 0.01);
}
