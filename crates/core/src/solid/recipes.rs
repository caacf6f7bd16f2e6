//! The 129 solids of the catalog: id, name and construction, in the order of all tables.

use super::assemble::Cap::{Antiprism, Prism, Pyramid};
use super::assemble::Spread::{Meta, Para};
use super::assemble::{Cap, augment, augment_between_pentagons, diminish, gyrate, mirror, stack};
use super::elementary::Symmetry::{C2v, Dnd};
use super::elementary::{bilunabirotunda, hebesphenorotunda, solve};
use super::uniform::{snub, wythoff};
use super::{Solid, Vec3, hull};
use crate::error::{Locate, Result};

type Recipe = (&'static str, fn() -> Vec<Vec3>);

const CUPOLA: Cap = Cap::Cupola { turned: false };
const TURNED_CUPOLA: Cap = Cap::Cupola { turned: true };
const ROTUNDA: Cap = Cap::Rotunda { turned: false };
const TURNED_ROTUNDA: Cap = Cap::Rotunda { turned: true };

const PLATONIC_AND_ARCHIMEDEAN: [Recipe; 18] = [
    ("tetrahedron", || wythoff(3, [1, 0, 0])),
    ("cube", || wythoff(4, [1, 0, 0])),
    ("octahedron", || wythoff(4, [0, 0, 1])),
    ("dodecahedron", dodecahedron),
    ("icosahedron", icosahedron),
    ("truncated tetrahedron", || wythoff(3, [1, 1, 0])),
    ("cuboctahedron", || wythoff(4, [0, 1, 0])),
    ("truncated cube", || wythoff(4, [1, 1, 0])),
    ("truncated octahedron", || wythoff(4, [0, 1, 1])),
    ("rhombicuboctahedron", || wythoff(4, [1, 0, 1])),
    ("truncated cuboctahedron", || wythoff(4, [1, 1, 1])),
    ("snub cube", || snub(4)),
    ("icosidodecahedron", || wythoff(5, [0, 1, 0])),
    ("truncated dodecahedron", || wythoff(5, [1, 1, 0])),
    ("truncated icosahedron", || wythoff(5, [0, 1, 1])),
    ("rhombicosidodecahedron", rhombicosidodecahedron),
    ("truncated icosidodecahedron", || wythoff(5, [1, 1, 1])),
    ("snub dodecahedron", || mirror(snub(5))),
];

/// J1 to J92.
#[rustfmt::skip]
const JOHNSON: [Recipe; 92] = [
    ("square pyramid", || stack(4, &[Pyramid], &[])),
    ("pentagonal pyramid", || stack(5, &[Pyramid], &[])),
    ("triangular cupola", || stack(6, &[CUPOLA], &[])),
    ("square cupola", || stack(8, &[CUPOLA], &[])),
    ("pentagonal cupola", || stack(10, &[CUPOLA], &[])),
    ("pentagonal rotunda", || stack(10, &[ROTUNDA], &[])),
    ("elongated triangular pyramid", || stack(3, &[Pyramid], &[Prism])),
    ("elongated square pyramid", || stack(4, &[Pyramid], &[Prism])),
    ("elongated pentagonal pyramid", || stack(5, &[Pyramid], &[Prism])),
    ("gyroelongated square pyramid", || stack(4, &[Pyramid], &[Antiprism])),
    ("gyroelongated pentagonal pyramid", || stack(5, &[Pyramid], &[Antiprism])),
    ("triangular bipyramid", || stack(3, &[Pyramid], &[Pyramid])),
    ("pentagonal bipyramid", || stack(5, &[Pyramid], &[Pyramid])),
    ("elongated triangular bipyramid", || stack(3, &[Pyramid], &[Prism, Pyramid])),
    ("elongated square bipyramid", || stack(4, &[Pyramid], &[Prism, Pyramid])),
    ("elongated pentagonal bipyramid", || stack(5, &[Pyramid], &[Prism, Pyramid])),
    ("gyroelongated square bipyramid", || stack(4, &[Pyramid], &[Antiprism, Pyramid])),
    ("elongated triangular cupola", || stack(6, &[CUPOLA], &[Prism])),
    ("elongated square cupola", || stack(8, &[CUPOLA], &[Prism])),
    ("elongated pentagonal cupola", || stack(10, &[CUPOLA], &[Prism])),
    ("elongated pentagonal rotunda", || stack(10, &[ROTUNDA], &[Prism])),
    ("gyroelongated triangular cupola", || stack(6, &[CUPOLA], &[Antiprism])),
    ("gyroelongated square cupola", || stack(8, &[CUPOLA], &[Antiprism])),
    ("gyroelongated pentagonal cupola", || stack(10, &[CUPOLA], &[Antiprism])),
    ("gyroelongated pentagonal rotunda", || stack(10, &[ROTUNDA], &[Antiprism])),
    ("gyrobifastigium", || stack(4, &[CUPOLA], &[TURNED_CUPOLA])),
    ("triangular orthobicupola", || stack(6, &[CUPOLA], &[CUPOLA])),
    ("square orthobicupola", || stack(8, &[CUPOLA], &[CUPOLA])),
    ("square gyrobicupola", || stack(8, &[CUPOLA], &[TURNED_CUPOLA])),
    ("pentagonal orthobicupola", || stack(10, &[CUPOLA], &[CUPOLA])),
    ("pentagonal gyrobicupola", || stack(10, &[CUPOLA], &[TURNED_CUPOLA])),
    ("pentagonal orthocupolarotunda", || stack(10, &[CUPOLA], &[TURNED_ROTUNDA])),
    ("pentagonal gyrocupolarotunda", || stack(10, &[CUPOLA], &[ROTUNDA])),
    ("pentagonal orthobirotunda", || stack(10, &[ROTUNDA], &[ROTUNDA])),
    ("elongated triangular orthobicupola", || stack(6, &[CUPOLA], &[Prism, CUPOLA])),
    ("elongated triangular gyrobicupola", || stack(6, &[CUPOLA], &[Prism, TURNED_CUPOLA])),
    ("elongated square gyrobicupola", || stack(8, &[CUPOLA], &[Prism, TURNED_CUPOLA])),
    ("elongated pentagonal orthobicupola", || stack(10, &[CUPOLA], &[Prism, CUPOLA])),
    ("elongated pentagonal gyrobicupola", || stack(10, &[CUPOLA], &[Prism, TURNED_CUPOLA])),
    ("elongated pentagonal orthocupolarotunda", || stack(10, &[CUPOLA], &[Prism, TURNED_ROTUNDA])),
    ("elongated pentagonal gyrocupolarotunda", || stack(10, &[CUPOLA], &[Prism, ROTUNDA])),
    ("elongated pentagonal orthobirotunda", || stack(10, &[ROTUNDA], &[Prism, ROTUNDA])),
    ("elongated pentagonal gyrobirotunda", || stack(10, &[ROTUNDA], &[Prism, TURNED_ROTUNDA])),
    ("gyroelongated triangular bicupola", || stack(6, &[CUPOLA], &[Antiprism, TURNED_CUPOLA])),
    ("gyroelongated square bicupola", || stack(8, &[CUPOLA], &[Antiprism, TURNED_CUPOLA])),
    ("gyroelongated pentagonal bicupola", || stack(10, &[CUPOLA], &[Antiprism, TURNED_CUPOLA])),
    ("gyroelongated pentagonal cupolarotunda", || stack(10, &[CUPOLA], &[Antiprism, TURNED_ROTUNDA])),
    ("gyroelongated pentagonal birotunda", || stack(10, &[ROTUNDA], &[Antiprism, TURNED_ROTUNDA])),
    ("augmented triangular prism", || augment(prism(3), 4, 1, Meta)),
    ("biaugmented triangular prism", || augment(prism(3), 4, 2, Meta)),
    ("triaugmented triangular prism", || augment(prism(3), 4, 3, Meta)),
    ("augmented pentagonal prism", || augment(prism(5), 4, 1, Meta)),
    ("biaugmented pentagonal prism", || augment(prism(5), 4, 2, Meta)),
    ("augmented hexagonal prism", || augment(prism(6), 4, 1, Meta)),
    ("parabiaugmented hexagonal prism", || augment(prism(6), 4, 2, Para)),
    ("metabiaugmented hexagonal prism", || augment(prism(6), 4, 2, Meta)),
    ("triaugmented hexagonal prism", || augment(prism(6), 4, 3, Meta)),
    ("augmented dodecahedron", || augment(dodecahedron(), 5, 1, Meta)),
    ("parabiaugmented dodecahedron", || augment(dodecahedron(), 5, 2, Para)),
    ("metabiaugmented dodecahedron", || augment(dodecahedron(), 5, 2, Meta)),
    ("triaugmented dodecahedron", || augment(dodecahedron(), 5, 3, Meta)),
    ("metabidiminished icosahedron", || diminish(icosahedron(), 2)),
    ("tridiminished icosahedron", || diminish(icosahedron(), 3)),
    ("augmented tridiminished icosahedron", || augment_between_pentagons(diminish(icosahedron(), 3))),
    ("augmented truncated tetrahedron", || augment(wythoff(3, [1, 1, 0]), 6, 1, Meta)),
    ("augmented truncated cube", || augment(wythoff(4, [1, 1, 0]), 8, 1, Meta)),
    ("biaugmented truncated cube", || augment(wythoff(4, [1, 1, 0]), 8, 2, Para)),
    ("augmented truncated dodecahedron", || augment(wythoff(5, [1, 1, 0]), 10, 1, Meta)),
    ("parabiaugmented truncated dodecahedron", || augment(wythoff(5, [1, 1, 0]), 10, 2, Para)),
    ("metabiaugmented truncated dodecahedron", || augment(wythoff(5, [1, 1, 0]), 10, 2, Meta)),
    ("triaugmented truncated dodecahedron", || augment(wythoff(5, [1, 1, 0]), 10, 3, Meta)),
    ("gyrate rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 1, 0, Meta)),
    ("parabigyrate rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 2, 0, Para)),
    ("metabigyrate rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 2, 0, Meta)),
    ("trigyrate rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 3, 0, Meta)),
    ("diminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 0, 1, Meta)),
    ("paragyrate diminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 1, 1, Para)),
    ("metagyrate diminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 1, 1, Meta)),
    ("bigyrate diminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 2, 1, Meta)),
    ("parabidiminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 0, 2, Para)),
    ("metabidiminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 0, 2, Meta)),
    ("gyrate bidiminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 1, 2, Meta)),
    ("tridiminished rhombicosidodecahedron", || gyrate(rhombicosidodecahedron(), 0, 3, Meta)),
    ("snub disphenoid", || solve(Dnd(2), &[[0.0, 0.5, 0.78], [0.64, 0.0, 0.21]])),
    ("snub square antiprism", || solve(Dnd(4), &[[0.5, 0.5, 0.68], [1.21, 0.0, 0.19]])),
    ("sphenocorona", sphenocorona),
    ("augmented sphenocorona", || augment(sphenocorona(), 4, 1, Meta)),
    ("sphenomegacorona", || solve(C2v, &[
        [0.0, 0.5, 0.8], [0.59, 0.5, 0.0], [0.0, 1.28, 0.18], [0.5, 0.0, -0.86], [0.0, 0.85, -0.72],
    ])),
    ("hebesphenomegacorona", || solve(C2v, &[
        [0.5, 0.5, 0.98], [0.72, 0.5, 0.0], [0.0, 1.1, 0.35], [0.5, 0.0, -0.84], [0.0, 0.84, -0.61],
    ])),
    ("disphenocingulum", || solve(Dnd(2), &[[0.5, 0.0, 1.1], [0.5, 0.77, 0.46], [1.13, 0.0, 0.33]])),
    ("bilunabirotunda", bilunabirotunda),
    ("triangular hebesphenorotunda", hebesphenorotunda),
];

const PRISMATIC: [Recipe; 12] = [
    ("triangular prism", || prism(3)),
    ("pentagonal prism", || prism(5)),
    ("hexagonal prism", || prism(6)),
    ("octagonal prism", || prism(8)),
    ("decagonal prism", || prism(10)),
    ("dodecagonal prism", || prism(12)),
    ("square antiprism", || antiprism(4)),
    ("pentagonal antiprism", || antiprism(5)),
    ("hexagonal antiprism", || antiprism(6)),
    ("octagonal antiprism", || antiprism(8)),
    ("decagonal antiprism", || antiprism(10)),
    ("dodecagonal antiprism", || antiprism(12)),
];

/// The solids that differ from their mirror image. The recipes give the hand of the thesis.
const CHIRAL: [&str; 7] = ["snub_cube", "snub_dodecahedron", "j44", "j45", "j46", "j47", "j48"];

fn dodecahedron() -> Vec<Vec3> {
    wythoff(5, [1, 0, 0])
}

fn icosahedron() -> Vec<Vec3> {
    wythoff(5, [0, 0, 1])
}

fn rhombicosidodecahedron() -> Vec<Vec3> {
    wythoff(5, [1, 0, 1])
}

fn sphenocorona() -> Vec<Vec3> {
    solve(C2v, &[[0.0, 0.5, 0.52], [0.85, 0.5, 0.0], [0.0, 0.79, -0.43], [0.5, 0.0, -0.79]])
}

fn prism(sides: usize) -> Vec<Vec3> {
    stack(sides, &[Prism], &[])
}

fn antiprism(sides: usize) -> Vec<Vec3> {
    stack(sides, &[Antiprism], &[])
}

/// The thesis's 122 recipes, each with its id.
fn thesis_recipes() -> impl Iterator<Item = (String, Recipe)> {
    let by_name = |recipe: Recipe| (recipe.0.replace(' ', "_"), recipe);
    let johnson = JOHNSON.into_iter().enumerate().map(|(i, recipe)| (format!("j{}", i + 1), recipe));
    PLATONIC_AND_ARCHIMEDEAN.into_iter().map(by_name).chain(johnson).chain(PRISMATIC.into_iter().map(by_name))
}

/// Id and name of the thesis's 122 solids and then of the 7 mirror images.
pub fn names() -> Vec<(String, String)> {
    let originals = thesis_recipes().map(|(id, (name, _))| (id, name.to_string()));
    let chiral = thesis_recipes().filter(|(id, _)| CHIRAL.contains(&id.as_str()));
    originals
        .chain(chiral.map(|(id, (name, _))| (format!("{id}_mirror"), format!("{name} (mirror)"))))
        .collect()
}

fn from_vertices(id: &str, name: &str, vertices: &[Vec3]) -> Result<Solid> {
    Solid::new(id, name, vertices, &hull::faces(vertices)).at(|| id.to_string())
}

/// Builds and checks the 129 solids, in the order of the tables.
pub fn construct() -> Result<Vec<Solid>> {
    let originals = thesis_recipes().map(|(_, (_, build))| build());
    let chiral = thesis_recipes().filter(|(id, _)| CHIRAL.contains(&id.as_str()));
    let shapes = originals.chain(chiral.map(|(_, (_, build))| mirror(build())));
    names().iter().zip(shapes).map(|((id, name), vertices)| from_vertices(id, name, &vertices)).collect()
}

/// The prism or antiprism on a polygon with at least three sides.
pub fn prismatic(sides: usize, anti: bool) -> Result<Solid> {
    let (family, vertices) = if anti { ("antiprism", antiprism(sides)) } else { ("prism", prism(sides)) };
    from_vertices(&format!("{family}_{sides}"), &format!("{sides}-gonal {family}"), &vertices)
}
