//! Where a tiling is grown from: a centre of its highest order of rotation.
//!
//! Of all chambers at such centres the least is the seed, by place, kind and then code, so each
//! tiling is grown once. In a tiling without rotations every vertex is a centre of order 1.

use super::GrowingSymbol;
use super::isometry::Vector;
use super::pieces::Pieces;
use crate::tiling::enumerate::{Chamber, NONE, STARS, Star};
use crate::tiling::{EDGE, FACE, VERTEX};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Vertex,
    Edge,
    Tile,
}

/// The order among chambers at centres, before their codes are compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    place: Place,
    /// A patch that starts on a mirror has a shorter border, and so fewer ways to grow.
    off_mirror: bool,
    kind: u8,
}

impl Rank {
    pub fn new(place: Place, star: &Star, kind: u8) -> Rank {
        Rank { place, off_mirror: !star.on_mirror, kind }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Seed {
    pub order: u8,
    pub star: usize,
    pub chamber: Chamber,
    pub rank: Rank,
}

impl Seed {
    pub fn all(pieces: &Pieces, order: u8) -> Vec<Seed> {
        let mut seeds = Vec::new();
        for (number, star) in STARS.iter().enumerate().filter(|&(number, _)| pieces.of_star[number].is_some())
        {
            for (chamber, &kind) in star.kind.iter().enumerate() {
                let places = [
                    (Place::Vertex, star.order == order && chamber == 0),
                    (Place::Edge, order == 2),
                    (Place::Tile, order > 1 && star.chambers.colour[chamber].is_multiple_of(order.into())),
                ];
                for (place, possible) in places {
                    let rank = Rank::new(place, star, kind);
                    let seed = Seed { order, star: number, chamber: chamber as Chamber, rank };
                    if possible && seed.allows(star) && !star.kind[..chamber].contains(&kind) {
                        seeds.push(seed);
                    }
                }
            }
        }
        seeds
    }

    /// Whether a tiling that is grown from here can have the star.
    pub fn allows(&self, star: &Star) -> bool {
        self.order.is_multiple_of(star.order)
            && (star.order < self.order || Rank::new(Place::Vertex, star, star.kind[0]) >= self.rank)
    }

    /// The centre, if the seed's chamber is the standard one.
    pub fn centre(&self) -> Vector {
        match self.rank.place {
            Place::Vertex => Vector::ZERO,
            Place::Edge => Vector::EDGE_CENTRE,
            Place::Tile => {
                Vector::tile_centre(STARS[self.star].chambers.colour[usize::from(self.chamber)] as u8)
            }
        }
    }

    /// The next chamber to glue on the way round the centre, until that is closed.
    pub fn open_end(&self, patch: &GrowingSymbol) -> Option<Chamber> {
        let is_open = |&chamber: &Chamber| patch.step[VERTEX][chamber] == NONE;
        match self.rank.place {
            Place::Vertex => None,
            Place::Edge => Some(self.chamber).filter(is_open),
            Place::Tile => round_tile(patch, self.chamber).find(is_open),
        }
    }

    /// Passes on the chambers of a glued chamber's edge and tile, if these are centres that
    /// could come before the seed.
    pub fn centres_at(&self, patch: &GrowingSymbol, chamber: Chamber, mut found: impl FnMut(Place, Chamber)) {
        if self.order == 2 && patch.step[VERTEX][chamber] == patch.step[FACE][chamber] {
            found(Place::Edge, chamber);
        }
        if self.rank.place == Place::Tile {
            let sides = round_tile(patch, chamber)
                .try_fold(0, |sides, side| (patch.step[VERTEX][side] != NONE).then_some(sides + 1));
            if sides.is_some_and(|sides: u8| sides * self.order == patch.size[chamber]) {
                for side in round_tile(patch, chamber) {
                    found(Place::Tile, side);
                    found(Place::Tile, patch.step[VERTEX][side]);
                }
            }
        }
    }
}

/// A chamber on each side of a tile, until the sides repeat or one is not glued.
fn round_tile(patch: &GrowingSymbol, start: Chamber) -> impl Iterator<Item = Chamber> {
    std::iter::successors(Some(start), move |&chamber| {
        let end = patch.step[VERTEX][chamber];
        Some(patch.step[EDGE][end]).filter(|&next| end != NONE && next != start)
    })
}
