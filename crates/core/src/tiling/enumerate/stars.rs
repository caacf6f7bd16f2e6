//! Vertex stars: each vertex type divided by each subgroup of its own symmetry.
//! They are the pieces that the enumerator glues.

use crate::map::Action;
use crate::tiling::VertexType;
use std::sync::LazyLock;

/// Conway's costs, in 24ths: the features of a wallpaper group's orbifold cost exactly two.
pub const BUDGET: u8 = 48;
pub const MIRROR_COST: u8 = 24;

/// The cost of an n-fold rotation centre, which is halved where it lies on a mirror.
pub fn rotation_cost(order: u8, on_mirror: bool) -> u8 {
    (24 - 24 / order) >> u8::from(on_mirror)
}

/// The chambers round one vertex.
pub struct Star {
    /// The size of each chamber's tile, and its images under s1 and s2.
    pub chambers: Action<2>,
    /// Equal for two chambers, of any stars, when an isomorphism of stars takes one to the other.
    pub kind: Vec<u8>,
    /// Like `kind`, but for the whole vertices, before they are divided by their symmetry.
    pub figure: Vec<u8>,
    pub vertex_type: VertexType,
    /// The order of the rotation about the vertex.
    pub order: u8,
    pub cost: u8,
    pub on_mirror: bool,
}

/// All stars. A tiling is grown from the earliest of its stars, and may use only later ones.
pub static STARS: LazyLock<Vec<Star>> = LazyLock::new(|| {
    let mut divided: Vec<(Action<2>, VertexType)> = Vec::new();
    for vertex_type in VertexType::all() {
        for star in quotients(&vertex_type.0) {
            if divided.iter().all(|(known, _)| *known != star) {
                divided.push((star, vertex_type.clone()));
            }
        }
    }
    divided.sort_by_key(|(star, _)| (std::cmp::Reverse(star.colour.iter().max().copied()), star.len()));

    let mut kinds = Vec::new();
    let mut figures = Vec::new();
    let describe = |(chambers, vertex_type): (Action<2>, VertexType)| {
        let all = || 0..chambers.len() as u32;
        let class = chambers.classes();
        let on_mirror = all().any(|c| chambers.image[c as usize].contains(&c));
        let order = vertex_type.0.len() * if on_mirror { 1 } else { 2 } / chambers.len();
        Star {
            kind: all().map(|c| number(&mut kinds, chambers.rooted(c))).collect(),
            figure: class
                .iter()
                .map(|&c| number(&mut figures, chambers.quotient(&class).rooted(c)))
                .collect(),
            vertex_type,
            order: order as u8,
            cost: rotation_cost(order as u8, on_mirror),
            on_mirror,
            chambers,
        }
    };
    divided.into_iter().map(describe).collect()
});

fn number(known: &mut Vec<Action<2>>, action: Action<2>) -> u8 {
    known.iter().position(|other| *other == action).unwrap_or_else(|| {
        known.push(action);
        known.len() - 1
    }) as u8
}

/// The vertex divided by each subgroup, in canonical numbering. Every subgroup of a dihedral
/// group has two generators.
fn quotients(figure: &[u8]) -> Vec<Action<2>> {
    let count = 2 * figure.len() as u32;
    let whole = Action {
        colour: figure.iter().flat_map(|&size| [u32::from(size); 2]).collect(),
        image: (0..count).map(|c| [c ^ 1, if c % 2 == 1 { c + 1 } else { c + count - 1 } % count]).collect(),
    };
    let symmetries = whole.automorphisms();
    let divide = |(g, h): (&Vec<u32>, &Vec<u32>)| {
        let group =
            Action { colour: whole.colour.clone(), image: g.iter().zip(h).map(|(&a, &b)| [a, b]).collect() };
        let least: Vec<u32> = (0..count).map(|c| group.orbit(c).into_iter().fold(c, u32::min)).collect();
        let star = whole.quotient(&least).rooted(0);
        star.rooted(star.least_root((0..star.len() as u32).collect()))
    };
    symmetries.iter().flat_map(|g| symmetries.iter().map(move |h| (g, h))).map(divide).collect()
}
