//! The tiles that a family of components reaches, and how fully it reaches each.

use super::families::{Families, Family};
use super::moves::{Ground, Moves};
use super::{Coverage, Position, Share};
use crate::lattice::{Lattice, Shift};
use crate::map::{Face, Map};
use crate::tiling::Tile;
use num_integer::gcd;

/// The area of one component, which every member of its family has too.
#[derive(Clone)]
pub struct Footprint {
    /// The translations by which it repeats.
    pub translations: Lattice,
    /// One tile of each class modulo them.
    pub tiles: Vec<(Tile, Coverage)>,
    /// How many periods of the area make one of the component's lattice.
    pub copies: usize,
}

/// How often the area repeats in a step: per period of the plane, or per step along a band. 1 if it is bounded.
pub fn periods(translations: Lattice) -> u64 {
    translations
        .index()
        .unwrap_or_else(|| translations.rows().next().map_or(1, |along| gcd(along.0, along.1) as u64))
}

/// For each face, the least face of its orbit under a group, and the size of that orbit.
fn face_orbits(solid: &Map, moves: &Moves, group: &[usize]) -> Vec<(Face, usize)> {
    let mut orbits = Vec::from_iter(solid.faces().map(|face| (face, 1)));
    for face in solid.faces().filter(|_| group.len() > 1) {
        if orbits[face.index()].0 == face {
            let images = || {
                group.iter().map(|&rotation| solid.face(moves.rotations.apply(rotation, solid.dart(face, 0))))
            };
            let size = group.len() / images().filter(|&image| image == face).count();
            images().for_each(|image| orbits[image.index()] = (face, size));
        }
    }
    orbits
}

impl Footprint {
    pub fn new(solid: &Map, moves: &Moves, ground: &Ground, found: &Families, family: &Family) -> Footprint {
        let (lattice, translations) = (family.lattice, found.translations(family));
        let voltages = found.voltages(family);
        // The rotations that keep the component without moving it.
        let on_the_spot: Vec<usize> =
            voltages.iter().filter(|voltage| lattice.contains(voltage.1)).map(|voltage| voltage.0).collect();
        let face_orbits = face_orbits(solid, moves, &on_the_spot);

        // Each tile has a number. They fill a table at rank 2, and are few otherwise.
        let cells = ground.tiling.cells();
        let mut tiles: Vec<Tile> = match translations.cosets() {
            Some(shifts) => shifts
                .into_iter()
                .flat_map(|shift| ground.tiling.map.faces().map(move |cell| Tile { cell, shift }))
                .collect(),
            None => found
                .positions(family)
                .map(|Position { tile, .. }| Tile { shift: translations.reduce(tile.shift), ..tile })
                .collect(),
        };
        if translations.rank() < 2 {
            tiles.sort_unstable();
            tiles.dedup();
        }

        // For each tile its states and faces, and a set of bits for the orbits of those faces.
        let words = solid.face_count().div_ceil(64);
        let (mut counts, mut seen) = (vec![(0, 0); tiles.len()], vec![0u64; tiles.len() * words]);
        // A voltage moves each position into the chosen period. Neighbouring visits mostly need the same one.
        let (mut last_shift, mut shift, mut rotation) = (Shift::ZERO, Shift::ZERO, 0);
        for Position { tile, dart } in found.positions(family) {
            if tile.shift != last_shift && lattice != Lattice::WHOLE {
                (last_shift, shift) = (tile.shift, translations.reduce(tile.shift));
                let moves_there =
                    |voltage: &&(usize, Shift)| lattice.contains(last_shift + voltage.1 - shift);
                rotation = if translations == lattice {
                    0
                } else {
                    voltages.iter().find(moves_there).map_or(0, |voltage| voltage.0)
                };
            }
            let number = match translations.rank() {
                2 => translations.number_of_reduced(shift) * cells + tile.cell.index(),
                _ => tiles.partition_point(|&other| other < Tile { shift, ..tile }),
            };
            let dart = if rotation == 0 { dart } else { moves.rotations.apply(rotation, dart) };
            let (face, orbit_size) = face_orbits[solid.face(dart).index()];
            let (word, bit) = (&mut seen[number * words + face.index() / 64], 1 << (face.0 % 64));
            counts[number].0 += on_the_spot.len();
            counts[number].1 += orbit_size * usize::from(*word & bit == 0);
            *word |= bit;
        }

        let coverage = |(tile, (states, faces)): (Tile, (usize, usize))| {
            let darts = moves.darts(ground.shape(tile.cell));
            // Each face that fits does so in as many ways as the tile has turns onto itself.
            let ways = || darts.iter().take_while(|&&dart| solid.face(dart) == solid.face(darts[0])).count();
            match states {
                0 => None,
                _ if states == darts.len() => Some((tile, Coverage::OrientationComplete)),
                _ if faces * ways() == darts.len() => Some((tile, Coverage::FaceComplete)),
                _ => Some((tile, Coverage::Reached)),
            }
        };
        let mut reached = Vec::with_capacity(tiles.len());
        reached.extend(tiles.into_iter().zip(counts).filter_map(coverage));
        Footprint { translations, tiles: reached, copies: voltages.len() / on_the_spot.len() }
    }

    /// Tiles per period of the plane or per step along a band, or all the tiles of a bounded area.
    pub fn extent(&self) -> Share {
        Share::new(self.tiles.len() as u64, periods(self.translations))
    }

    /// The share of its tiles that it reaches at least so fully.
    pub fn share(&self, least: Coverage) -> Share {
        Share::new(self.tiles.iter().filter(|tile| tile.1 >= least).count() as u64, self.tiles.len() as u64)
    }
}
