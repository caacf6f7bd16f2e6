//! Nets that tile the plane (Baes, sections 2.2 and 5.6; Akiyama et al., 2011).
//!
//! Cutting a solid along a spanning tree of its edges gives a net (`trees`). If the net's
//! boundary meets the translation or the Conway criterion (`criteria`), gluing it accordingly
//! gives a flat orbifold, which unrolls to a periodic tiling like any other symbol. That also
//! settles overlap: a disc in a flat orbifold lifts to the plane without any.

mod criteria;
mod table;
mod trees;

#[cfg(test)]
mod tests;

pub use table::{Method, NetCount, TessellationRow};

use crate::catalog;
use crate::error::{Result, fault};
use crate::map::{Action, Dart, Face, Map};
use crate::roll::{Class, Rolling, Verdict};
use crate::solid::Solid;
use crate::tiling::{
    EDGE, FACE, FULL_TURN, Form, HALF_TURN, Symbol, TILE_SIZES, Tile, Tiling, VERTEX, VertexType, chambers,
    exterior_angle,
};
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;
use trees::{Cut, Skeleton};

/// How thoroughly a solid's nets were searched.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Thoroughness {
    /// Some face has a shape that occurs in no tiling.
    Needless,
    /// All faces are alike, so the first tiling found is the only one.
    OneShape,
    /// Every spanning tree was tried, up to symmetry.
    Exhaustive,
    /// The trees were too many, and a sample was tried.
    Seeded {
        /// The seed of the sample.
        seed: u64,
        /// The steps spent on it.
        steps: u64,
    },
}

impl Thoroughness {
    /// As tables tell it.
    pub(crate) fn method(self) -> Method {
        match self {
            Thoroughness::Needless | Thoroughness::OneShape | Thoroughness::Exhaustive => Method::Exhaustive,
            Thoroughness::Seeded { .. } => Method::Seeded,
        }
    }
}

/// A tiling by copies of one net, and how the solid rolls on it.
pub struct Tessellation {
    /// The tiling by the faces of all copies.
    pub tiling: Tiling,
    /// The solid's verdict on this tiling.
    pub verdict: Verdict,
    /// The net's faces, glued along its boundary as its copies are.
    glued: Map,
    /// Which of their sides lie on that boundary.
    boundary: Vec<bool>,
}

/// What the search of one solid's nets found.
pub struct Survey {
    /// Whose nets were searched.
    pub solid: Solid,
    /// Whether all were tried.
    pub thoroughness: Thoroughness,
    /// Spanning trees unfolded.
    pub tried: u64,
    /// Distinct up to mirror image, the best verdict first, and then the simplest.
    pub tessellations: Vec<Tessellation>,
}

impl Survey {
    /// The tessellation that makes the tiling with this id, or with no id the first.
    pub fn tessellation(&self, id: Option<&str>) -> Result<&Tessellation> {
        let is_wanted = |found: &&Tessellation| id.is_none_or(|id| found.tiling.id.eq_ignore_ascii_case(id));
        self.tessellations.iter().find(is_wanted).ok_or_else(|| {
            fault!(UnknownName: "no net of {} was found that makes {}", self.solid.id, id.unwrap_or("a tiling"))
        })
    }

    /// How many tessellations have each class that occurs, the best first.
    pub fn class_counts(&self) -> Vec<(Class, usize)> {
        let runs = self.tessellations.chunk_by(|a, b| a.verdict.class() == b.verdict.class());
        runs.map(|run| (run[0].verdict.class(), run.len())).collect()
    }
}

/// A sample gets this part of the budget. Solids too large to search whole are many, and no net
/// of theirs is known to tile.
const SAMPLE_PART: u64 = 100;

/// Searches all trees if that takes at most `budget` steps, and else a seeded sample.
pub fn search(solid: &Solid, budget: u64, seed: u64) -> Result<Survey> {
    solid.check_regular("the search for nets that tile")?;
    if solid.map.faces().any(|face| !TILE_SIZES.contains(&solid.map.sides(face))) {
        return Ok(Survey {
            solid: solid.clone(),
            thoroughness: Thoroughness::Needless,
            tried: 0,
            tessellations: Vec::new(),
        });
    }
    // A tiling by nets has the solid's shapes and no others.
    let mut types = VertexType::all();
    let absent =
        TILE_SIZES.into_iter().filter(|&size| solid.map.faces().all(|face| solid.map.sides(face) != size));
    for size in absent {
        types.retain(|vertex| !vertex.contains(&[size as u8]));
    }
    search_in(
        solid,
        &Skeleton::new(solid, |tiles| types.iter().any(|vertex| vertex.contains(tiles))),
        budget,
        seed,
    )
}

fn search_in(solid: &Solid, skeleton: &Skeleton, budget: u64, seed: u64) -> Result<Survey> {
    let map = &solid.map;
    let one_shape = map.faces().all(|face| map.sides(face) == map.sides(Face(0)));
    let mut found = FxHashMap::default();
    let mut tried = 0;
    let mut outline = Outline::default();
    let mut unfold = |cut: Cut| {
        tried += 1;
        outline.trace(map, skeleton, cut);
        criteria::gluings(&outline.directions, |partner| {
            let mut twin: Vec<Dart> = map.darts().map(|dart| map.twin(dart)).collect();
            for (dart, &other) in outline.darts.iter().zip(partner) {
                twin[dart.index()] = outline.darts[other];
            }
            let glued = Map::new(map.faces().map(|face| map.sides(face)), twin);
            // The criteria also admit a few degenerate boundaries, whose angles then do not close.
            if let Ok(symbol) = Symbol::of_map(&glued, true, |_| String::new()) {
                let form = Form::new(&symbol);
                found.entry(form.digest).or_insert((form, glued, cut));
            }
        });
        if one_shape && !found.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    // A dry run costs little next to unfolding, and tells whether the budget is enough.
    let thoroughness = if !one_shape && !skeleton.each_tree(budget, |_| ControlFlow::Continue(())) {
        let steps = budget.div_ceil(SAMPLE_PART);
        skeleton.sample(steps, seed, |cut| _ = unfold(cut));
        Thoroughness::Seeded { seed, steps }
    } else if skeleton.each_tree(u64::MAX, |cut| {
        if skeleton.is_first_of_its_kind(cut) { unfold(cut) } else { ControlFlow::Continue(()) }
    }) {
        Thoroughness::Exhaustive
    } else {
        Thoroughness::OneShape
    };

    let roll = |(form, glued, cut): (Form, Map, Cut)| {
        let tiling = catalog::tiling(catalog::in_catalog_hand(form));
        let verdict = Rolling::new(solid, &tiling)?.verdict();
        Ok(Tessellation {
            tiling,
            verdict,
            glued,
            boundary: map.darts().map(|dart| skeleton.is_cut(cut, dart)).collect(),
        })
    };
    let mut tessellations: Vec<_> = found.into_values().map(roll).collect::<Result<_>>()?;
    tessellations.sort_by_cached_key(|found| {
        (std::cmp::Reverse(found.verdict), found.tiling.k(), found.tiling.id.clone())
    });
    Ok(Survey { solid: solid.clone(), thoroughness, tried, tessellations })
}

/// The boundary of a net, counter-clockwise.
#[derive(Default)]
struct Outline {
    darts: Vec<Dart>,
    /// In 24ths of a turn.
    directions: Vec<u8>,
}

impl Outline {
    fn trace(&mut self, map: &Map, skeleton: &Skeleton, cut: Cut) {
        self.darts.clear();
        self.directions.clear();
        let first =
            map.darts().find(|&dart| skeleton.is_cut(cut, dart)).expect("a spanning tree has an edge");
        let mut dart = first;
        let mut direction = 0;
        while self.darts.is_empty() || dart != first {
            if skeleton.is_cut(cut, dart) {
                self.darts.push(dart);
                self.directions.push(direction);
            } else {
                dart = map.twin(dart);
                direction += HALF_TURN;
            }
            direction = (direction + exterior_angle(map.size(dart))) % FULL_TURN;
            dart = map.next(dart);
        }
    }
}

/// One tile as part of a copy of the net.
pub struct NetTile {
    /// The tile of the plane.
    pub tile: Tile,
    /// The face of the net that lies on it.
    pub face: Face,
    /// For each side of the tile, whether the copy ends there.
    pub on_boundary: Vec<bool>,
}

impl Tessellation {
    /// Lays copies of the net over connected tiles, of which the first is cell 0.
    pub fn net_tiles(&self, tiles: &[Tile]) -> Vec<NetTile> {
        // Two chambers may lie on each other if no walk tells them apart.
        let net = chambers(&self.glued);
        let period = chambers(&self.tiling.map);
        let both = Action {
            colour: [&net.colour[..], &period.colour].concat(),
            image: net
                .image
                .iter()
                .copied()
                .chain(period.image.iter().map(|images| images.map(|c| c + net.len() as u32)))
                .collect(),
        };
        let class = both.classes();
        let first = class.iter().position(|&of_chamber| of_chamber == class[net.len()]).unwrap_or(0) as u32;

        let round = |chamber: u32| {
            std::iter::successors(Some(chamber), |&c| Some(net.apply(EDGE, net.apply(VERTEX, c))))
        };
        let mut on_side_0 = FxHashMap::from_iter([(tiles[0], first)]);
        let lay = |&tile: &Tile| {
            let tile_chambers: Vec<u32> =
                round(*on_side_0.get(&tile)?).take(self.tiling.map.sides(tile.cell)).collect();
            for (side, &chamber) in tile_chambers.iter().enumerate() {
                let (next, entry) = self.tiling.neighbour(tile, side);
                let entered = net.apply(FACE, net.apply(VERTEX, chamber));
                on_side_0.insert(next, round(entered).nth(self.tiling.map.sides(next.cell) - entry)?);
            }
            let on_boundary =
                tile_chambers.iter().map(|&chamber| self.boundary[chamber as usize / 2]).collect();
            Some(NetTile { tile, face: self.glued.face(Dart(tile_chambers[0] / 2)), on_boundary })
        };
        tiles.iter().filter_map(lay).collect()
    }
}
