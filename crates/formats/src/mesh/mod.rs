//! From the polygons of a 3D file to the faces of a solid.
//!
//! The vertices alone decide the solid: it is their convex [`hull`]. Its faces are sought first as those of a solid
//! with regular faces ([`listed`], [`shape`]), and else as [`irregular`] ones. The polygons only have to [`cover`]
//! them once, so their winding and the way in which they cut up a face do not matter.

mod cover;
mod die;
mod hull;
mod irregular;
mod listed;
mod shape;
#[cfg(test)]
mod tests;

use rollatlas_core::error::{ErrorKind, Result, ensure, fault, quote};
use rollatlas_core::shapes::{Precision, Tolerance};
use rollatlas_core::solid::{Solid, Vec3};
use rollatlas_core::{catalog, limits};
use rustc_hash::{FxHashMap, FxHashSet};
use shape::Polyhedron;

/// Polygons in any scale and winding. Those with fewer than three vertices are decoration.
#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<[f64; 3]>,
    pub faces: Vec<Vec<usize>>,
}

struct Polygon {
    /// Its place in the file.
    number: usize,
    vertices: Vec<usize>,
}

pub fn check_count(count: usize, of: &str) -> Result<()> {
    ensure!(
        count <= limits::MESH_ELEMENTS,
        TooLarge: "there are more {of} than the limit of {}",
        limits::MESH_ELEMENTS
    );
    Ok(())
}

pub fn check_corners(count: usize) -> Result<()> {
    let most = limits::MESH_CORNERS;
    ensure!(count <= most, TooLarge: "the faces have more corners than the limit of {most}");
    Ok(())
}

/// Commas may separate coordinates, as in `1,2,3`, but a lone one inside a word is a decimal comma.
pub fn check_decimal_points(row: &str) -> Result<()> {
    for word in row.split_whitespace() {
        let Some((whole, fraction)) = word.trim_end_matches(',').split_once(',') else { continue };
        let is_decimal = whole.trim_start_matches(['-', '+', '−']).bytes().all(|byte| byte.is_ascii_digit())
            && fraction.starts_with(|c: char| c.is_ascii_digit())
            && !fraction.contains([',', '.']);
        ensure!(!is_decimal, "{} has a decimal comma; write numbers with a point", quote(word));
    }
    Ok(())
}

/// Each item with the one after it, round the cycle.
fn edges<T: Copy>(cycle: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1))
}

impl Mesh {
    pub fn check_size(&self) -> Result<()> {
        check_count(self.vertices.len(), "vertices").and(check_count(self.faces.len(), "faces"))
    }

    pub fn into_solid(self, tolerance: Tolerance) -> Result<Solid> {
        check_count(self.faces.len(), "faces")?;
        check_corners(self.faces.iter().map(Vec::len).sum())?;
        ensure!(!self.vertices.is_empty(), "the file has no vertices");
        // Edges without faces may be those of a star, which has the vertices of a convex solid.
        let has_vertices_alone = self.faces.iter().all(|face| face.len() < 2);
        let polygons = self.distinct_polygons()?;
        let mut used: Vec<usize> = if has_vertices_alone {
            check_count(self.vertices.len(), "vertices")?;
            (0..self.vertices.len()).collect()
        } else {
            polygons.iter().flat_map(|polygon| &polygon.vertices).copied().collect()
        };
        ensure!(!used.is_empty(), "the file has edges but no faces");
        used.sort_unstable();
        used.dedup();

        let (points, scale) = self.in_unit_ball(&used)?;
        let coordinates = used.iter().flat_map(|&vertex| self.vertices[vertex]);
        let precision = Precision::of(tolerance, coordinates).scaled(scale);
        let solid_of = |shape: &Polyhedron, precision| {
            match has_vertices_alone {
                true => cover::check_vertices(shape, &points)?,
                false => cover::check_polygons(shape, &points, &polygons)?,
            }
            let faces: Vec<Vec<usize>> = shape.faces.iter().map(|face| face.vertices.clone()).collect();
            catalog::shaped_solid(&points, &faces, precision)
        };
        let regular = |shape: &Polyhedron, solid: Result<Solid>| match solid {
            Ok(solid) => (solid.is_regular() && shape.is_flat()).then_some(Ok(solid)),
            Err(error) => (error.kind() == ErrorKind::Ambiguous).then_some(Err(error)),
        };

        if let Some(faces) = listed::whole_faces(&points, &used, &polygons, precision) {
            let solid = catalog::shaped_solid(&points, &faces, precision);
            if let Some(answer) = regular(&Polyhedron::new(&points, faces, precision), solid) {
                return answer;
            }
        }
        let hull = hull::of(&points, &used).ok_or_else(irregular::flat)?;
        if let Some(shape) = shape::find_regular(&points, &used, &hull, precision)
            && let Some(answer) = regular(&shape, solid_of(&shape, precision))
        {
            return answer;
        }
        let within = |precision| solid_of(&irregular::find(&points, &used, &hull, precision)?, precision);
        // A bipyramid of high order bends by less than any usual tolerance, yet its exact file is known.
        let named = within(Tolerance::EXACT.into()).ok().filter(|solid| !catalog::is_nameless(solid.id()));
        match named {
            Some(named) if tolerance.is_widened() => within(precision).or(Ok(named)),
            Some(named) if precision.step == 0.0 => Ok(named),
            // Few digits can make an exact box out of a cube.
            Some(named) => match within(precision) {
                Err(error) if error.kind() == ErrorKind::Ambiguous => Err(error),
                _ => Ok(named),
            },
            None => within(precision).map_err(|error| {
                let no_tolerance_helps = || tolerance.wider().all(|wider| within(wider.into()).is_err());
                die::refusal(&points, &hull).filter(|_| no_tolerance_helps()).unwrap_or(error)
            }),
        }
    }

    /// The polygons, without those that collapse or repeat another, as the back of a two-sided
    /// face does. Of several vertices at one place the first stands for all.
    fn distinct_polygons(&self) -> Result<Vec<Polygon>> {
        let mut first_at = FxHashMap::default();
        let mut outlines = FxHashSet::default();
        let mut polygons = Vec::new();
        for (number, face) in self.faces.iter().enumerate().filter(|(_, face)| face.len() >= 3) {
            let mut vertices = Vec::new();
            for &vertex in face {
                let place = self.vertices.get(vertex).ok_or_else(|| {
                    fault!("face {number} uses vertex {vertex}, but there are only {}", self.vertices.len())
                })?;
                // Adding zero turns -0 into 0.
                vertices.push(*first_at.entry(place.map(|x| (x + 0.0).to_be_bytes())).or_insert(vertex));
            }
            let mut outline: Vec<_> =
                edges(&vertices).filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))).collect();
            outline.sort_unstable();
            if outline.len() >= 3 && outlines.insert(outline) {
                polygons.push(Polygon { number, vertices });
            }
        }
        Ok(polygons)
    }

    /// The vertices, moved and scaled so that the used ones just fit in the unit ball; and that scale.
    fn in_unit_ball(&self, used: &[usize]) -> Result<(Vec<Vec3>, f64)> {
        // Quartered, and then divided by the box's size, so that nothing overflows or vanishes.
        let quartered: Vec<Vec3> = self.vertices.iter().map(|&vertex| Vec3::from(vertex) / 4.0).collect();
        let low = used.iter().fold(Vec3::repeat(f64::MAX), |low, &vertex| low.inf(&quartered[vertex]));
        let high = used.iter().fold(Vec3::repeat(f64::MIN), |high, &vertex| high.sup(&quartered[vertex]));
        let size = (high - low).amax();
        ensure!(size.is_normal(), NotConvex: "all vertices lie at one point");
        let boxed: Vec<Vec3> = quartered.iter().map(|point| (point - (low + high) / 2.0) / size).collect();
        let radius = used.iter().map(|&vertex| boxed[vertex].norm()).fold(0.0, f64::max);
        Ok((boxed.iter().map(|point| point / radius).collect(), 0.25 / size / radius))
    }
}
