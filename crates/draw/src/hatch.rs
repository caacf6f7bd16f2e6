//! Hatching as plain lines, cut to each polygon. Publishers' tools mangle pattern fills, and never lines.

use rollatlas_core::tiling::Vec2;

/// The distance between two lines, along an axis.
const PITCH: f64 = 5.0;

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
            // The offset keeps lines off the corners of shapes that lie at whole numbers.
            let level = |point: &Vec2| (point.x + slope * point.y) / PITCH + 0.37;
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
}

#[test]
fn the_lines_of_a_polygon_are_as_long_as_its_area_demands() {
    let triangle = [Vec2::new(3.0, 1.0), Vec2::new(203.0, 1.0), Vec2::new(50.0, 151.0)];
    let length: f64 = Hatch::Crossed.lines(&triangle).iter().map(|[from, to]| (to - from).norm()).sum();
    let expected = 2.0 * 15_000.0 / (PITCH / 2f64.sqrt());
    assert!((length / expected - 1.0).abs() < 0.01);
}
