//! The centres of rotation and the mirrors of an area's wallpaper group, in the crystallographers' marks.

use crate::legend::{Legend, Mark, centre_mark};
use crate::palette::{INK, WHITE};
use crate::scene::Scene;
use nalgebra::Matrix2;
use rollatlas_core::lattice::Shift;
use rollatlas_core::tiling::{Isometry, SymmetryGroup, Tile, Tiling, Vec2};
use std::collections::BTreeMap;

/// The group's elements within a disc of the plane.
pub struct Elements {
    /// Each with the highest order of a rotation about it.
    centres: Vec<(Vec2, u32)>,
    mirrors: Vec<[Vec2; 2]>,
}

/// Points closer than a thousandth of an edge are the same.
fn key(point: Vec2) -> (i64, i64) {
    ((point.x * 1e3 + 0.3).round() as i64, (point.y * 1e3 + 0.3).round() as i64)
}

/// The isometry in the plane, as a matrix and the image of the origin.
fn affine(tiling: &Tiling, isometry: &Isometry) -> (Matrix2<f64>, Vec2) {
    let period = Matrix2::from_columns(&tiling.period);
    let images = Matrix2::from_columns(&isometry.linear().0.map(|shift| tiling.vector(shift)));
    let matrix = images * period.try_inverse().expect("a period has an area");
    (matrix, tiling.centre(isometry.apply(Tile::ORIGIN)) - matrix * tiling.centre(Tile::ORIGIN))
}

impl Elements {
    pub fn on(scene: &Scene, tiling: &Tiling, group: &SymmetryGroup) -> Elements {
        let (middle, radius) = scene.disc();
        Elements::within(tiling, group, middle, radius)
    }

    fn within(tiling: &Tiling, group: &SymmetryGroup, middle: Vec2, radius: f64) -> Elements {
        let basis = tiling.shortest_basis(&group.translations.basis());
        let plane = Matrix2::from_columns(&[tiling.vector(basis[0]), tiling.vector(basis[1])]);
        let to_steps = plane.try_inverse().expect("the translations have rank 2");
        // An element in the disc moves its middle by at most twice the radius.
        let reach = [0, 1].map(|row| (2.0 * radius * to_steps.row(row).norm()).ceil() as i32 + 1);

        let mut centres = BTreeMap::new();
        let mut mirrors = BTreeMap::new();
        for coset in &group.cosets[1..] {
            let (matrix, offset) = affine(tiling, coset);
            let back = to_steps * (middle - matrix * middle - offset);
            let row = |x| {
                (-reach[1]..=reach[1]).map(move |y| (x + back.x.round() as i32, y + back.y.round() as i32))
            };
            for (x, y) in (-reach[0]..=reach[0]).flat_map(row) {
                let shift = basis[0] * x + basis[1] * y;
                let offset = offset + tiling.vector(shift);
                if let Some(order) = coset.linear().rotation_order() {
                    let to_centre =
                        (Matrix2::identity() - matrix).try_inverse().expect("it is no translation");
                    let centre = to_centre * offset;
                    let (_, highest) = centres.entry(key(centre)).or_insert((centre, order));
                    *highest = order.max(*highest);
                } else if coset.followed_by(shift).double_glide() == Shift::ZERO {
                    let angle = matrix.m21.atan2(matrix.m11) / 2.0;
                    let along = Vec2::new(angle.cos(), angle.sin()) * radius;
                    let foot = (middle + matrix * middle + offset) / 2.0;
                    mirrors.insert((key(foot), key(along)), [foot - along, foot + along]);
                }
            }
        }
        let is_near = |point: Vec2| (point - middle).norm() <= radius;
        Elements {
            centres: centres.into_values().filter(|&(centre, _)| is_near(centre)).collect(),
            mirrors: mirrors.into_values().filter(|[from, to]| is_near((from + to) / 2.0)).collect(),
        }
    }

    /// Returns the legend with its marks.
    pub fn draw(&self, scene: &mut Scene, mut legend: Legend) -> Legend {
        scene.lines(&self.mirrors, WHITE, 2.8);
        scene.lines(&self.mirrors, INK, 1.4);
        let marks: Vec<_> =
            self.centres.iter().map(|&(centre, order)| centre_mark(scene.pixel(centre), order)).collect();
        scene.canvas.polygons(marks, INK, WHITE, 1.2);

        if !self.mirrors.is_empty() {
            legend = legend.with(Mark::Line(INK), "mirror");
        }
        for (order, meaning) in
            [(2, "half turn"), (3, "third of a turn"), (4, "quarter turn"), (6, "sixth of a turn")]
        {
            if self.centres.iter().any(|&(_, drawn)| drawn == order) {
                legend = legend.with(Mark::Centre(order), meaning);
            }
        }
        legend
    }
}

#[test]
fn the_square_tiling_has_its_centres_and_mirrors_where_they_belong() {
    let tiling = rollatlas_core::Tiling::find("4^4").unwrap();
    // Round the middle of a square: itself, the middles of its sides, and its corners.
    let elements = Elements::within(&tiling, &tiling.group(), tiling.centre(Tile::ORIGIN), 0.72);
    let count = |order| elements.centres.iter().filter(|centre| centre.1 == order).count();
    assert_eq!((count(4), count(2), elements.centres.len()), (5, 4, 9));
    // Four through the middle, four along the sides, and four diagonals that touch a corner.
    assert_eq!(elements.mirrors.len(), 12);
}
