//! The 171 ways to fill the turn round a point with tiles whose sides have the 12 directions.

use super::bits::Bits;
use crate::tiling::VertexType;
use std::sync::LazyLock;

/// The tiles of every tiling but 4.8².
pub const SIZES: [usize; 4] = [3, 4, 6, 12];
pub const DIRECTIONS: usize = 12;

/// A tile seen from one of its corners: its size, and the direction of the side that leaves there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Corner {
    pub size: usize,
    pub direction: usize,
}

impl Corner {
    pub fn turned(self, by: usize) -> Corner {
        Corner { direction: (self.direction + by) % DIRECTIONS, ..self }
    }

    /// The corner of this tile so many sides further on.
    pub fn further(self, sides: usize) -> Corner {
        self.turned(sides * (DIRECTIONS / self.size))
    }

    /// The tile of that size across the side which leaves here, seen from that side's end.
    pub fn across(self, size: usize) -> Corner {
        Corner { size, ..self.turned(DIRECTIONS / 2) }
    }

    pub fn angle(self) -> usize {
        DIRECTIONS / 2 - DIRECTIONS / self.size
    }

    /// The stars that have this corner.
    pub fn stars(self) -> Bits {
        static TABLE: LazyLock<[[Bits; DIRECTIONS]; 13]> = LazyLock::new(|| {
            let with = |corner| (0..STARS.len()).filter(|&star| STARS[star].0.contains(&corner)).collect();
            std::array::from_fn(|size| std::array::from_fn(|direction| with(Corner { size, direction })))
        });
        TABLE[self.size][self.direction]
    }

    /// The stars in which this corner comes just after one of that size.
    pub fn stars_after(self, size: usize) -> Bits {
        self.stars() & self.across(size).further(1).stars()
    }
}

/// Corners in the order of their directions.
#[derive(Debug, PartialEq)]
pub struct Star(pub Vec<Corner>);

pub static STARS: LazyLock<Vec<Star>> = LazyLock::new(|| {
    let mut stars = Vec::new();
    for first in 0..DIRECTIONS / 2 {
        let mut unfinished = vec![(Vec::new(), first)];
        while let Some((corners, direction)) = unfinished.pop() {
            if direction == first + DIRECTIONS {
                stars.push(Star(corners));
            } else if direction < DIRECTIONS {
                for corner in SIZES.map(|size| Corner { size, direction }) {
                    unfinished.push(([&corners[..], &[corner]].concat(), direction + corner.angle()));
                }
            }
        }
    }
    stars
});

impl Star {
    pub fn is_mixed(&self) -> bool {
        self.0.iter().any(|corner| corner.size != self.0[0].size)
    }

    pub fn vertex_type(&self) -> VertexType {
        VertexType::new(&self.0.iter().map(|corner| corner.size as u8).collect::<Vec<_>>())
    }

    /// For a star of the type 3³.4², the direction of the line between its squares and its triangles.
    pub fn row_direction(&self) -> Option<usize> {
        let has =
            |size, direction: usize| self.0.contains(&Corner { size, direction: direction % DIRECTIONS });
        (0..DIRECTIONS).find(|&line| has(4, line) && has(4, line + 3) && has(3, line + 6) && has(3, line + 8))
    }
}

/// The number of a star's image under a rotation.
pub fn turned(star: usize, by: usize) -> usize {
    let with = STARS[star].0.iter().map(|corner| corner.turned(by).stars());
    with.reduce(|a, b| a & b).and_then(|image| image.iter().next()).expect("a turned star is a star")
}

#[test]
fn the_stars_are_171_of_14_types() {
    let types: std::collections::BTreeSet<_> = STARS.iter().map(Star::vertex_type).collect();
    assert_eq!((STARS.len(), types.len()), (171, 14));
    for star in STARS.iter() {
        assert_eq!(star.row_direction().is_some(), star.vertex_type() == VertexType::new(&[3, 3, 3, 4, 4]));
    }
}
