//! The faces that a scene in VRML 1 or VRML 97 (ISO/IEC 14772-1) shows when it is opened.
//!
//! In VRML 1 a transform or a list of points holds for the nodes after it, up to the end of its
//! `Separator`. In VRML 97 a transform holds for its children, and a face set names its points.

mod syntax;
#[cfg(test)]
mod tests;

use super::mesh::Mesh;
use super::text::line;
use nalgebra::{Matrix4, Point3};
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use rollatlas_core::solid::Vec3;
use syntax::{NodeId, Scene, Value};

/// Nodes that add no face: what marks vertices and edges, and looks, lights, views and behaviour.
const DECORATION: &str = "sphere cylinder pointset indexedlineset lineset text asciitext \
    appearance material materialbinding normal normalbinding color shapehints fontstyle font texture2 \
    texture2transform texturecoordinate2 imagetexture coordinate drawstyle basecolor complexity lightmodel \
    directionallight pointlight spotlight background fog sound info worldinfo label navigationinfo \
    viewpoint perspectivecamera orthographiccamera script timesensor touchsensor spheresensor planesensor \
    cylindersensor proximitysensor visibilitysensor colorinterpolator coordinateinterpolator \
    normalinterpolator orientationinterpolator positioninterpolator scalarinterpolator";

fn has_header(source: &str, header: &str) -> bool {
    source.trim_start().get(..header.len()).is_some_and(|start| start.eq_ignore_ascii_case(header))
}

/// A header tells, or else a face set that opens outside comments and strings.
pub fn is_scene(source: &str) -> bool {
    let mut previous = "";
    has_header(source, "#VRML V")
        || syntax::tokens(source).any(|(_, word)| {
            std::mem::replace(&mut previous, word).eq_ignore_ascii_case("IndexedFaceSet") && word == "{"
        })
}

pub fn read(source: &str) -> Result<Mesh> {
    let scene = syntax::parse(source)?;
    let is_version_1 = has_header(source, "#VRML V1")
        || scene.nodes.iter().any(|node| node.kind.eq_ignore_ascii_case("Coordinate3"));
    let mut traversal = Traversal {
        scene: &scene,
        is_version_1,
        instances: Vec::new(),
        steps: 0,
        placed: None,
        mesh: Mesh::default(),
    };
    let mut state = Surroundings { transform: Matrix4::identity(), points: &[] };
    for &node in &scene.roots {
        traversal.visit(Place { node, instance: None }, &mut state, 0)?;
    }
    ensure!(traversal.mesh.faces.iter().any(|face| face.len() >= 3), "the scene shows no faces");
    Ok(traversal.mesh)
}

/// A node, and the instance of a prototype in whose body it stands.
#[derive(Clone, Copy)]
struct Place {
    node: NodeId,
    instance: Option<usize>,
}

#[derive(Clone, Copy)]
struct Surroundings<'a> {
    transform: Matrix4<f64>,
    points: &'a [f64],
}

struct Traversal<'a> {
    scene: &'a Scene,
    is_version_1: bool,
    /// Where each instance of a prototype stands.
    instances: Vec<Place>,
    steps: usize,
    /// The points at the end of the mesh, which the next face set may share.
    placed: Option<Surroundings<'a>>,
    mesh: Mesh,
}

impl<'a> Traversal<'a> {
    fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps += steps;
        let most = limits::VRML_WORDS;
        ensure!(self.steps <= most, TooLarge: "USE and PROTO expand the scene beyond the limit of {most} words");
        Ok(())
    }

    /// A field's value, followed through `IS`, and the instance in which its nodes stand.
    fn field(&self, place: Place, name: &str) -> Option<(&'a Value, Option<usize>)> {
        let node = &self.scene.nodes[place.node];
        let Some(value) = node.fields.get(name) else {
            return Some((self.scene.nodes[node.prototype?].fields.get(name)?, None));
        };
        match &value.parameter {
            Some(parameter) => self.field(self.instances[place.instance?], parameter),
            None => Some((value, place.instance)),
        }
    }

    fn numbers<const N: usize>(&self, place: Place, name: &str, default: [f64; N]) -> Result<[f64; N]> {
        let Some((value, _)) = self.field(place, name) else { return Ok(default) };
        let wrong = |_| fault!("{name} needs {N} numbers, and has {}", value.numbers.len());
        value.numbers[..].try_into().map_err(wrong).at(line(value.line))
    }

    fn nodes(&mut self, place: Place, name: &str) -> Result<Vec<Place>> {
        let Some((value, instance)) = self.field(place, name) else { return Ok(Vec::new()) };
        self.spend(value.nodes.len())?;
        Ok(value.nodes.iter().map(|&node| Place { node, instance }).collect())
    }

    fn children(&mut self, place: Place) -> Result<Vec<Place>> {
        let inline = &self.scene.nodes[place.node].children;
        self.spend(inline.len())?;
        let mut children: Vec<Place> = inline.iter().map(|&node| Place { node, ..place }).collect();
        for name in ["children", "choice", "level", "geometry"] {
            children.extend(self.nodes(place, name)?);
        }
        Ok(children)
    }

    /// The node itself, or for an instance of a prototype the first node of its body.
    fn expanded(&mut self, mut place: Place) -> Result<Place> {
        while let Some(prototype) = self.scene.nodes[place.node].prototype {
            let empty = || fault!("the prototype has no node").at(line(self.scene.nodes[place.node].line)());
            let node = *self.scene.nodes[prototype].children.first().ok_or_else(empty)?;
            let nesting =
                std::iter::successors(place.instance, |&outer| self.instances[outer].instance).count();
            check_depth(nesting)?;
            self.spend(1 + nesting)?;
            self.instances.push(place);
            place = Place { node, instance: Some(self.instances.len() - 1) };
        }
        Ok(place)
    }

    fn visit(&mut self, place: Place, state: &mut Surroundings<'a>, depth: usize) -> Result<()> {
        check_depth(depth)?;
        self.spend(3)?;
        let place = self.expanded(place)?;
        let node = &self.scene.nodes[place.node];
        let before = *state;
        let faces_before = self.mesh.faces.len();
        let kind = node.kind.to_ascii_lowercase();
        let mut children = self.children(place)?;
        match kind.as_str() {
            "separator" | "transformseparator" | "group" | "anchor" | "wwwanchor" | "collision" | "shape"
            | "billboard" => {}
            "lod" => children.truncate(1),
            "switch" => {
                let [chosen] = self.numbers(
                    place,
                    if self.is_version_1 { "whichchild" } else { "whichchoice" },
                    [-1.0],
                )?;
                if !(self.is_version_1 && chosen == -3.0) {
                    children = children
                        .get(chosen as usize)
                        .filter(|_| chosen >= 0.0)
                        .into_iter()
                        .copied()
                        .collect();
                }
            }
            "transform" | "translation" | "rotation" | "scale" => state.transform *= self.transform(place)?,
            "matrixtransform" => {
                // VRML multiplies row vectors, so its rows are the columns here.
                let identity = std::array::from_fn(|i| if i % 5 == 0 { 1.0 } else { 0.0 });
                state.transform *=
                    Matrix4::from_column_slice(&self.numbers::<16>(place, "matrix", identity)?);
            }
            "coordinate3" => state.points = self.points(place)?,
            "indexedfaceset" => self.add_face_set(place, before)?,
            "box" | "cube" => self.add_box(place, before.transform)?,
            _ if DECORATION.split(' ').any(|known| known == kind) => return Ok(()),
            _ => {
                let cause = fault!(Unsupported: "the node {} may change the solid, and is not supported", quote(&node.kind));
                return Err(cause.at(line(node.line)()));
            }
        }
        for child in children {
            self.visit(child, state, depth + 1)?;
        }
        match kind.as_str() {
            "billboard" if self.mesh.faces.len() > faces_before => {
                return Err(
                    fault!(Unsupported: "faces in a Billboard have no fixed place").at(line(node.line)())
                );
            }
            "transformseparator" => state.transform = before.transform,
            "separator" | "wwwanchor" => *state = before,
            _ if !self.is_version_1 => *state = before,
            _ => {}
        }
        Ok(())
    }

    /// Scales along the axes of `scaleOrientation` and rotates, both about `center`, and then translates.
    fn transform(&self, place: Place) -> Result<Matrix4<f64>> {
        let vector = |name, default| self.numbers(place, name, [default; 3]).map(Vec3::from);
        let rotation = |name| -> Result<Matrix4<f64>> {
            let [x, y, z, angle] = self.numbers(place, name, [0.0, 0.0, 1.0, 0.0])?;
            Ok(Matrix4::new_rotation(Vec3::new(x, y, z).try_normalize(0.0).unwrap_or_default() * angle))
        };
        let centre = vector("center", 0.0)?;
        let axes = rotation("scaleorientation")?;
        let scale = vector("scale", 1.0)?.component_mul(&vector("scalefactor", 1.0)?);
        Ok(Matrix4::new_translation(&(vector("translation", 0.0)? + centre))
            * rotation("rotation")?
            * axes
            * Matrix4::new_nonuniform_scaling(&scale)
            * axes.transpose()
            * Matrix4::new_translation(&-centre))
    }

    fn points(&self, place: Place) -> Result<&'a [f64]> {
        let Some((value, _)) = self.field(place, "point") else { return Ok(&[]) };
        if !value.numbers.len().is_multiple_of(3) {
            return Err(fault!("a vertex needs three coordinates").at(line(value.line)()));
        }
        Ok(&value.numbers)
    }

    fn add_vertex(&mut self, point: &[f64], transform: &Matrix4<f64>) -> Result<()> {
        let moved = transform * Point3::from_slice(point).to_homogeneous();
        let vertex = moved.xyz() / moved.w;
        ensure!(vertex.iter().all(|x| x.is_finite()), "a transform sends a vertex to infinity");
        self.mesh.vertices.push(vertex.into());
        self.mesh.check_size()
    }

    fn add_face_set(&mut self, place: Place, mut state: Surroundings<'a>) -> Result<()> {
        if let Some(&coordinates) = self.nodes(place, "coord")?.first() {
            let coordinates = self.expanded(coordinates)?;
            state.points = self.points(coordinates)?;
        }
        let Some((indices, _)) = self.field(place, "coordindex") else { return Ok(()) };
        self.spend(indices.numbers.len())?;
        let is_placed =
            |last: Surroundings| std::ptr::eq(last.points, state.points) && last.transform == state.transform;
        if !self.placed.replace(state).is_some_and(is_placed) {
            for point in state.points.chunks(3) {
                self.add_vertex(point, &state.transform).at(line(indices.line))?;
            }
        }
        let count = state.points.len() / 3;
        let first = self.mesh.vertices.len() - count;
        let vertex = |&index: &f64| {
            let exists = index.fract() == 0.0 && (0.0..count as f64).contains(&index);
            ensure!(exists, "there is no point {index}: the set has {count}");
            Ok(first + index as usize)
        };
        for face in indices.numbers.split(|&index| index == -1.0).filter(|face| !face.is_empty()) {
            self.mesh.faces.push(face.iter().map(vertex).collect::<Result<_>>().at(line(indices.line))?);
            self.mesh.check_size()?;
        }
        Ok(())
    }

    /// VRML 97's `Box` has a size, and VRML 1's `Cube` a width, a height and a depth.
    fn add_box(&mut self, place: Place, transform: Matrix4<f64>) -> Result<()> {
        let mut size = self.numbers(place, "size", [2.0; 3])?;
        for (extent, name) in size.iter_mut().zip(["width", "height", "depth"]) {
            [*extent] = self.numbers(place, name, [*extent])?;
        }
        let first = self.mesh.vertices.len();
        self.placed = None;
        for corner in 0..8 {
            let point = [0, 1, 2].map(|axis| size[axis] * (f64::from((corner >> axis) & 1) - 0.5));
            self.add_vertex(&point, &transform)?;
        }
        for face in [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]] {
            self.mesh.faces.push(face.map(|corner| first + corner).to_vec());
        }
        Ok(())
    }
}

fn check_depth(depth: usize) -> Result<()> {
    ensure!(depth <= limits::VRML_DEPTH, TooLarge: "nodes are nested beyond the limit of {}", limits::VRML_DEPTH);
    Ok(())
}
