//! A patch as a picture.
//!
//! Its tiles are the straight-sided shapes of which something is painted on the page, inside their clip. Curved
//! shapes, markers and shapes that lie beside no other are ornaments. Whatever else could change what is seen, and
//! is not understood, is refused by its name. No other file is opened.

mod known;
mod shapes;
mod source;
mod styles;

#[cfg(test)]
mod tests;

use super::ReadPatch;
use nalgebra::Matrix3;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::patch::{Patch, have_neighbours};
use rollatlas_core::shapes::{Polygon, Precision, Tolerance, Vec2};

/// How many things of each kind a picture has that are no tiles.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Ornaments {
    /// Outlines that enclose nothing.
    pub lines: usize,
    pub curved: usize,
    /// Backgrounds, straight letters and other shapes that lie beside no tile.
    pub loners: usize,
    /// Definitions of arrowheads and the like.
    pub markers: usize,
    /// Shapes without paint, off the page, or outside their clip.
    pub unseen: usize,
}

/// What a picture shows.
struct Picture {
    /// In the page's pixels, with y downwards.
    tiles: Vec<Polygon>,
    /// The precision of the tiles' coordinates.
    precision: Precision,
    ornaments: Ornaments,
    /// From pixels to the file's own units, in which a message should give places.
    to_file_units: Matrix3<f64>,
}

fn to_file_units(view: svgtypes::ViewBox, page: Vec2) -> Matrix3<f64> {
    let scale = (view.w / page.x).max(view.h / page.y);
    let origin = Vec2::new(view.x + view.w / 2.0, view.y + view.h / 2.0) - page * scale / 2.0;
    Matrix3::new_scaling(scale).append_translation(&origin)
}

impl Picture {
    fn read(text: &str, tolerance: Tolerance) -> Result<Picture> {
        let source::Source { tree, view, markers } = source::parse(text)?;
        let page = Vec2::new(tree.size().width().into(), tree.size().height().into());
        let shapes::Seen { mut shapes, mut ornaments } = shapes::seen(&tree, page, tolerance)?;
        drop(tree);
        ensure!(
            !shapes.is_empty(),
            NotATiling: "the picture shows no closed shape with straight sides; each tile must be one, and not a set of lines"
        );
        let mut tiles: Vec<Polygon> =
            shapes.iter_mut().map(|shape| std::mem::take(&mut shape.corners)).collect();
        let has_neighbour = have_neighbours(&tiles)?;
        // Where nothing lies side by side there is no telling tiles from ornaments, and all are tried as tiles.
        if has_neighbour.contains(&true) {
            let mut is_tile = has_neighbour.iter().chain(&has_neighbour).copied();
            tiles.retain(|_| is_tile.next() == Some(true));
            shapes.retain(|_| is_tile.next() == Some(true));
            ornaments.loners = has_neighbour.len() - tiles.len();
        }
        ensure!(
            !shapes.iter().any(|shape| shape.bounds_hole),
            NotATiling: "a filled shape has a hole, and a tile has none; draw the tiles round the hole one by one"
        );
        let written = shapes.iter().flat_map(|shape| &shape.written).map(|&coordinate| f64::from(coordinate));
        let scale = shapes.iter().map(|shape| shape.scale).fold(0.0, f64::max);
        Ok(Picture {
            tiles,
            precision: Precision::of(tolerance, written).scaled(scale),
            ornaments: Ornaments { markers, ..ornaments },
            to_file_units: view.map_or_else(Matrix3::identity, |view| to_file_units(view, page)),
        })
    }

    fn patch(&self, name: &str, transform: Matrix3<f64>) -> Result<Patch> {
        let moved =
            |corners: &Polygon| corners.iter().map(|corner| (transform * corner.push(1.0)).xy()).collect();
        Patch::new(name, self.tiles.iter().map(moved).collect(), self.precision.scaled(transform.m11))
    }
}

pub fn read(name: &str, text: &str, tolerance: Tolerance) -> Result<ReadPatch> {
    let picture = Picture::read(text, tolerance)?;
    let upright = picture.to_file_units.append_nonuniform_scaling(&Vec2::new(1.0, -1.0));
    // In the file y runs downwards. A fault is sought again there, so that its place is the file's.
    let in_file = |error| picture.patch(name, picture.to_file_units).err().unwrap_or(error);
    Ok(ReadPatch { patch: picture.patch(name, upright).map_err(in_file)?, ornaments: picture.ornaments })
}
