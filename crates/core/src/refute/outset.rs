//! What is known of a solid before any search: its kinds of face, the four plain tilings, and the first split.

use super::argument::{Sieve, Vertex};
use super::case::Case;
use super::darts::{self, Merged};
use super::stars::{Corner, STARS};
use crate::catalog::{self, thesis_tilings, tiling_id};
use crate::error::Result;
use crate::roll::{Class, classify};
use crate::solid::Solid;
use crate::tiling::{Tiling, Vec2, VertexType, polygon};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

/// 3⁶, 4⁴, 6³ and 4.8², of which no step speaks.
static PLAIN: LazyLock<Vec<Tiling>> = LazyLock::new(|| {
    let form = |id| thesis_tilings().iter().find(|form| tiling_id(form) == id);
    ["1u01", "1u02", "1u03", "1u11"].into_iter().filter_map(form).cloned().map(catalog::tiling).collect()
});

/// Where every argument starts.
pub struct Outset {
    /// For each face its kind, unless it is a wall. Faces whose darts are merged are of one kind.
    pub kinds: Vec<Option<usize>>,
    /// The vertex type of each tiling without a mixed star and of 4.8², and the solid's class there.
    pub plain: Vec<(String, Class)>,
    /// The split of all stars, without the types that have a tile for which there is no face.
    pub sieve: Sieve,
}

impl Outset {
    /// The solid's faces must be regular.
    pub fn of(solid: &Solid) -> Result<Outset> {
        let (darts, class) = darts::merge_with_classes(&solid.map);
        let kind = |face| class[solid.map.dart(face, 0).index()].map(|dart| kind(&darts, dart));
        let on = |tiling: &Tiling| (tiling.vertex_types(), classify(solid, tiling).class());
        let (_, mut sieve) = sift(&Case::everything(&darts), &darts);
        let has_face = |size| darts.iter().any(|dart| dart.size == size);
        sieve.struck.retain(|vertex| vertex.tiles.iter().all(|(corners, _)| has_face(corners.len())));
        Ok(Outset {
            kinds: solid.map.faces().map(kind).collect(),
            plain: PLAIN.iter().map(on).collect(),
            sieve,
        })
    }
}

impl Vertex {
    /// Some star of that type, with every tile reached. 4.8² has none.
    pub fn of_type(vertex_type: &VertexType) -> Option<Vertex> {
        let star = STARS.iter().position(|star| star.vertex_type() == *vertex_type)?;
        Some(Vertex::new(star, |_| true))
    }

    fn new(star: usize, is_reached: impl Fn(&Corner) -> bool) -> Vertex {
        let tiles = STARS[star].0.iter().map(|corner| (outline(Vec2::zeros(), *corner), is_reached(corner)));
        Vertex { vertex_type: STARS[star].vertex_type(), tiles: tiles.collect() }
    }

    fn reached(&self) -> usize {
        self.tiles.iter().filter(|(_, is_reached)| *is_reached).count()
    }
}

/// Kinds are numbered in the order of their least darts.
pub(super) fn kind(darts: &[Merged], dart: usize) -> usize {
    let least = |dart: usize| darts[dart].round.iter().copied().fold(dart, usize::min);
    (0..least(dart)).filter(|&earlier| least(earlier) == earlier).count()
}

pub(super) fn outline(from: Vec2, Corner { size, direction }: Corner) -> Vec<Vec2> {
    // Tilings count directions in 24ths.
    polygon(from, 2 * direction as u8, size)
}

pub(super) fn vertex_types(case: &Case) -> BTreeSet<VertexType> {
    case.stars.iter().map(|star| STARS[star].vertex_type()).collect()
}

/// Splits a case, and tells what that did.
pub(super) fn sift(case: &Case, darts: &[Merged]) -> (Vec<Case>, Sieve) {
    let mut struck = BTreeMap::<VertexType, Vertex>::new();
    let cases = case.split_noting(darts, &mut |star, corners| {
        let vertex = Vertex::new(star, |corner| corners.contains(corner));
        let is_best = struck.get(&vertex.vertex_type).is_none_or(|best| best.reached() < vertex.reached());
        if STARS[star].is_mixed() && is_best {
            struck.insert(vertex.vertex_type.clone(), vertex);
        }
    });
    let left: BTreeSet<_> = cases.iter().flat_map(vertex_types).collect();
    struck.retain(|vertex_type, _| !left.contains(vertex_type));
    (cases, Sieve { struck: struck.into_values().collect(), left })
}
