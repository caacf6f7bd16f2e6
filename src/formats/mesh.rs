//! From the polygons of a 3D file to the faces of a solid: weld repeated vertices, mend the
//! winding, merge the pieces of each face, and check the shape.

use crate::error::{Result, ensure, fault};
use crate::limits;
use crate::map::{Dart, Face, Map};
use crate::solid::{Surface, Vec3, area_vector, centroid};
use rustc_hash::FxHashMap;

/// Edges may differ from each other by this share of their length.
const TOLERANCE: f64 = 0.0101;

/// Polygons in any scale and winding. Those with fewer than three vertices are decoration.
#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<[f64; 3]>,
    pub faces: Vec<Vec<usize>>,
}

pub fn check_count(count: usize, of: &str) -> Result<()> {
    ensure!(
        count <= limits::MESH_ELEMENTS,
        "there are more {of} than the limit of {}",
        limits::MESH_ELEMENTS
    );
    Ok(())
}

/// A polygon, with the number by which the file knows it.
type Labelled = (usize, Vec<usize>);

fn edges(face: &[usize]) -> impl Iterator<Item = (usize, usize)> + '_ {
    face.iter().copied().zip(face.iter().copied().cycle().skip(1))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

impl Mesh {
    pub fn check_size(&self) -> Result<()> {
        check_count(self.vertices.len(), "vertices").and(check_count(self.faces.len(), "faces"))
    }

    pub fn into_map(self) -> Result<Map> {
        check_count(self.faces.len(), "faces")?;
        check_count(self.faces.iter().map(Vec::len).sum::<usize>() / 4, "faces")?;
        let mut faces: Vec<Labelled> =
            self.faces.into_iter().enumerate().filter(|(_, face)| face.len() >= 3).collect();
        ensure!(!faces.is_empty(), "the file has no faces");
        for (label, face) in &faces {
            if let Some(vertex) = face.iter().find(|&&vertex| vertex >= self.vertices.len()) {
                return Err(fault!(
                    "face {label} uses vertex {vertex}, but there are only {}",
                    self.vertices.len()
                ));
            }
        }
        // Scaled to the unit cube, so that no product overflows or vanishes.
        let used =
            || faces.iter().flat_map(|(_, face)| face).map(|&vertex| Vec3::from(self.vertices[vertex]) / 4.0);
        let origin = used().next().unwrap_or_default();
        let size = used().map(|point| (point - origin).amax()).fold(0.0, f64::max);
        ensure!(size.is_normal(), "all vertices lie at one point");
        let points: Vec<Vec3> =
            self.vertices.iter().map(|&point| (Vec3::from(point) / 4.0 - origin) / size).collect();

        weld(&points, &mut faces);
        wind_outward(&points, &mut faces)?;
        let surface = merge_coplanar(&points, &glue(faces)?)?;
        let lengths: Vec<f64> = surface.map.darts().map(|dart| length(&points, &surface, dart)).collect();
        let (shortest, longest) =
            lengths.iter().fold((f64::MAX, 0.0), |(low, high), &l| (l.min(low), l.max(high)));
        let (edge, spread) = (median(lengths.clone()), longest / shortest - 1.0);
        let odd = (0..lengths.len())
            .max_by(|&a, &b| (lengths[a] - edge).abs().total_cmp(&(lengths[b] - edge).abs()));
        ensure!(
            spread <= TOLERANCE,
            "face {} is not regular: edges differ in length by {:.1}%, and the limit is 1%",
            surface.label[surface.map.face(Dart(odd.unwrap_or(0) as u32)).index()],
            100.0 * spread
        );
        surface.check_shape(&points, edge, TOLERANCE)?;
        Ok(surface.map)
    }
}

fn glue(faces: Vec<Labelled>) -> Result<Surface> {
    let (label, faces): (Vec<_>, Vec<_>) = faces.into_iter().unzip();
    Surface::glue_labelled(&faces, label)
}

fn length(points: &[Vec3], surface: &Surface, dart: Dart) -> f64 {
    (points[surface.tail[dart.index()]] - points[surface.tail[surface.map.next(dart).index()]]).norm()
}

/// Replaces each vertex by the first one within half a percent of an edge of it, and drops the
/// polygons that collapse or repeat another, as the two sides of a two-sided face do.
fn weld(points: &[Vec3], faces: &mut Vec<Labelled>) {
    let shortest_edge = |(_, face): &Labelled| {
        edges(face).map(|(a, b)| (points[a] - points[b]).norm()).filter(|&l| l > 0.0).fold(2.0, f64::min)
    };
    let reach = (median(faces.iter().map(shortest_edge).collect()) * 0.005).max(1e-9);
    let mut grid: FxHashMap<[i64; 3], Vec<usize>> = FxHashMap::default();
    for (_, face) in faces.iter_mut() {
        for vertex in face.iter_mut() {
            let (point, own) = (points[*vertex], *vertex);
            let cell = [point.x, point.y, point.z].map(|x| (x / reach).floor() as i64);
            let around = (0..27).filter_map(|i| {
                grid.get(&[cell[0] + i % 3 - 1, cell[1] + i / 3 % 3 - 1, cell[2] + i / 9 - 1])
            });
            match around.flatten().copied().find(|&other| (points[other] - point).norm() <= reach) {
                Some(other) => *vertex = other,
                None => grid.entry(cell).or_default().push(own),
            }
        }
        face.dedup();
        if face.first() == face.last() {
            face.pop();
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    faces.retain(|(_, face)| {
        let mut vertices = face.clone();
        vertices.sort_unstable();
        face.len() >= 3 && seen.insert(vertices)
    });
}

/// Turns faces over until neighbours agree, and then all of them if the volume is negative.
fn wind_outward(points: &[Vec3], faces: &mut [Labelled]) -> Result<()> {
    ensure!(!faces.is_empty(), "every face is degenerate");
    let mut users: FxHashMap<(usize, usize), Vec<(usize, bool)>> = FxHashMap::default();
    for (number, (label, face)) in faces.iter().enumerate() {
        for (a, b) in edges(face) {
            let users = users.entry((a.min(b), a.max(b))).or_default();
            ensure!(users.len() < 2, "face {label} is a third face on the edge between vertices {a} and {b}");
            users.push((number, a < b));
        }
    }
    let (mut flipped, mut stack) = (vec![None; faces.len()], vec![(0, false)]);
    flipped[0] = Some(false);
    while let Some((number, own)) = stack.pop() {
        let (label, face) = &faces[number];
        for (a, b) in edges(face) {
            let other = users[&(a.min(b), a.max(b))].iter().find(|user| user.0 != number);
            let open = || fault!("the surface is open: edge {a}-{b} of face {label} has no second face");
            let &(other, ascending) = other.ok_or_else(open)?;
            let wanted = own ^ (ascending == (a < b));
            match flipped[other].replace(wanted) {
                None => stack.push((other, wanted)),
                Some(before) => {
                    ensure!(before == wanted, "the surface is one-sided: no winding suits face {label}");
                }
            }
        }
    }
    let mut volume = 0.0;
    for ((label, face), flipped) in faces.iter_mut().zip(flipped) {
        if flipped.ok_or_else(|| fault!("face {label} belongs to a second surface"))? {
            face.reverse();
        }
        let corners: Vec<Vec3> = face.iter().map(|&vertex| points[vertex]).collect();
        volume += centroid(&corners).dot(&area_vector(&corners));
    }
    if volume < 0.0 {
        faces.iter_mut().for_each(|(_, face)| face.reverse());
    }
    Ok(())
}

/// Removes the edges that only subdivide a face.
///
/// The angle alone cannot tell them: real edges bend by under 6° on J24 and by less on a large
/// prism, while noise of 1% bends a decagon's thin triangles by more. But diagonals have the
/// wrong length, and spokes end at a vertex where nothing bends.
fn merge_coplanar(points: &[Vec3], surface: &Surface) -> Result<Surface> {
    let (map, tail) = (&surface.map, &surface.tail);
    let normal = |face: Face| {
        area_vector(&map.darts_of(face).map(|dart| points[tail[dart.index()]]).collect::<Vec<_>>())
    };
    let normals: Vec<Vec3> = map.faces().map(normal).collect();
    let bend =
        |dart: Dart| normals[map.face(dart).index()].angle(&normals[map.across(dart).index()]).to_degrees();
    let edge = median(
        map.darts().filter(|&dart| bend(dart) > 12.0).map(|dart| length(points, surface, dart)).collect(),
    );
    let mut sharpest = vec![0.0f64; points.len()];
    map.darts().for_each(|dart| sharpest[tail[dart.index()]] = sharpest[tail[dart.index()]].max(bend(dart)));
    let is_inner = |dart: Dart| {
        let diagonal = (length(points, surface, dart) / edge - 1.0).abs() > 0.05;
        let spoke = [dart, map.twin(dart)].iter().any(|end| sharpest[tail[end.index()]] < 3.0);
        bend(dart) < if diagonal { 12.0 } else { 0.05 } || spoke
    };
    let inner: Vec<bool> = map.darts().map(|dart| is_inner(dart.min(map.twin(dart)))).collect();

    let mut degree = vec![0; points.len()];
    map.darts().for_each(|dart| degree[tail[dart.index()]] += usize::from(!inner[dart.index()]));
    let (mut faces, mut done) = (Vec::new(), inner.clone());
    for mut dart in map.darts() {
        let (label, mut face) = (surface.label[map.face(dart).index()], Vec::new());
        while !std::mem::replace(&mut done[dart.index()], true) {
            // A vertex on only two real edges merely subdivides an edge.
            face.extend(Some(tail[dart.index()]).filter(|&vertex| degree[vertex] > 2));
            dart = map.around(map.next(dart)).find(|next| !inner[next.index()]).unwrap_or(dart);
        }
        if !face.is_empty() {
            faces.push((label, face));
        }
    }
    ensure!(
        !faces.is_empty(),
        "the faces are not regular: the surface is smooth, with no edge between flat faces"
    );
    glue(faces)
}
