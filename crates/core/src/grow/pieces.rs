//! What the search knows beforehand: how the solid rolls, and the stars that it may use.
//!
//! A *flag* is a chamber of the solid. Flags that no sequence of rolls tells apart are merged, and
//! so are mirror images: a state on a symbol stands for the solid on either hand of the tiling.

use super::group::Area;
use super::isometry::Linear;
use crate::map::Action;
use crate::roll::definition::is_crossable_between;
use crate::solid::Solid;
use crate::tiling::enumerate::{STARS, Star};
use crate::tiling::{EDGE, FACE, VERTEX, VertexType, chambers};
use std::collections::BTreeSet;

/// The flags on faces of one shape, numbered from 0.
#[derive(Default)]
pub struct FaceFlags {
    /// The image of each under s0.
    pub along_edge: Vec<u16>,
    /// `exits[n]`: those from which one of the next n sides of the face starts an endless walk.
    pub exits: Vec<Vec<u16>>,
}

/// A star, with its shape and the states on it.
pub struct Piece {
    pub star: &'static Star,
    pub area: Area,
    /// The frame of each chamber, where chamber 0 is the standard one.
    pub frames: Vec<Linear>,
    /// Generators of the star's own symmetry.
    pub symmetries: Vec<Linear>,
    /// For each chamber and each flag that fits it, the component of that state within the star.
    pub component: Vec<Vec<u16>>,
    pub components: u16,
}

pub struct Pieces {
    /// By number of sides.
    pub shapes: [FaceFlags; 13],
    /// By number of the star; none if it is not allowed.
    pub of_star: Vec<Option<Piece>>,
}

impl Pieces {
    /// The vertex types must have no octagon.
    pub fn new(solid: &Solid, vertex_types: &BTreeSet<VertexType>) -> Pieces {
        let flags = Flags::new(solid, vertex_types);
        let piece = |star: &'static Star| {
            let fits = star.chambers.colour.iter().all(|&sides| !flags.of_shape(sides).is_empty());
            (fits && vertex_types.contains(&star.vertex_type))
                .then(|| Piece::new(star, flags.components(&star.chambers)))
        };
        Pieces {
            shapes: std::array::from_fn(|sides| flags.shape(sides as u32)),
            of_star: STARS.iter().map(piece).collect(),
        }
    }
}

/// The merged flags, coloured by the sides of their face and of the next, which is 0 at a wall.
struct Flags {
    action: Action<3>,
    /// Whether an endless walk without backtracking starts across the flag's edge.
    live: Vec<bool>,
}

impl Flags {
    fn new(solid: &Solid, vertex_types: &BTreeSet<VertexType>) -> Flags {
        let whole = chambers(&solid.map);
        let mut walled = whole.clone();
        for (flag, images) in whole.image.iter().enumerate() {
            let sides = [whole.colour[flag], whole.colour[images[FACE] as usize]];
            let edge = sides.map(|sides| u8::try_from(sides).unwrap_or(0));
            let passable = is_crossable_between(sides[0] as usize, sides[1] as usize)
                && vertex_types.iter().any(|vertex_type| vertex_type.contains(&edge));
            walled.colour[flag] = sides[0] << 8 | if passable { sides[1] } else { 0 };
            if !passable {
                walled.image[flag][FACE] = flag as u32;
            }
        }
        let action = walled.quotient(&walled.classes());
        let live = action.colour.iter().map(|colour| colour & 255 != 0).collect();
        let mut flags = Flags { action, live };
        let leads_nowhere = |flags: &Flags, flag: u32| {
            let landed = flags.action.apply(FACE, flag);
            flags.live[flag as usize] && !flags.has_exit(landed, flags.sides(landed) - 1)
        };
        while let Some(flag) = (0..flags.live.len() as u32).find(|&flag| leads_nowhere(&flags, flag)) {
            flags.live[flag as usize] = false;
        }
        flags
    }

    fn sides(&self, flag: u32) -> u32 {
        self.action.colour[flag as usize] >> 8
    }

    fn sides_across(&self, flag: u32) -> u32 {
        self.action.colour[flag as usize] & 255
    }

    fn of_shape(&self, sides: u32) -> Vec<u32> {
        (0..self.action.len() as u32).filter(|&flag| self.sides(flag) == sides).collect()
    }

    /// The flag's number among those of its shape.
    fn number(&self, flag: u32) -> usize {
        (0..flag).filter(|&other| self.sides(other) == self.sides(flag)).count()
    }

    /// Whether one of the next `count` sides of the face is live.
    fn has_exit(&self, mut flag: u32, count: u32) -> bool {
        (0..count).any(|_| {
            flag = self.action.apply(EDGE, self.action.apply(VERTEX, flag));
            self.live[flag as usize]
        })
    }

    fn shape(&self, sides: u32) -> FaceFlags {
        let flags = self.of_shape(sides);
        let exits = |count| {
            (0..flags.len() as u16)
                .filter(|&number| self.has_exit(flags[usize::from(number)], count))
                .collect()
        };
        FaceFlags {
            along_edge: flags
                .iter()
                .map(|&flag| self.number(self.action.apply(VERTEX, flag)) as u16)
                .collect(),
            exits: (0..sides).map(exits).collect(),
        }
    }

    /// The components of the states on a star, as in [`Piece`], and their number.
    fn components(&self, star: &Action<2>) -> (Vec<Vec<u16>>, u16) {
        const UNSEEN: u16 = u16::MAX;
        let mut component: Vec<_> =
            star.colour.iter().map(|&sides| vec![UNSEEN; self.of_shape(sides).len()]).collect();
        let mut count = 0;
        for (start, &sides) in star.colour.iter().enumerate() {
            for (number, flag) in self.of_shape(sides).into_iter().enumerate() {
                if component[start][number] != UNSEEN {
                    continue;
                }
                let mut states = vec![(start, flag)];
                while let Some((chamber, flag)) = states.pop() {
                    if std::mem::replace(&mut component[chamber][self.number(flag)], count) == UNSEEN {
                        let [beside, behind] = star.image[chamber].map(|image| image as usize);
                        states.push((beside, self.action.apply(EDGE, flag)));
                        if self.sides_across(flag) == star.colour[behind] {
                            states.push((behind, self.action.apply(FACE, flag)));
                        }
                    }
                }
                count += 1;
            }
        }
        (component, count)
    }
}

impl Piece {
    pub fn new(star: &'static Star, (component, components): (Vec<Vec<u16>>, u16)) -> Piece {
        let chambers = &star.chambers;
        // Chambers are numbered breadth first, so each is met before it is read.
        let mut frames = vec![Linear::IDENTITY];
        let mut symmetries = Vec::new();
        for (chamber, (&sides, images)) in chambers.colour.iter().zip(&chambers.image).enumerate() {
            for (&image, step) in images.iter().zip(Linear::round_vertex(sides as u8)) {
                let frame = frames[chamber] * step;
                match frames.get(image as usize) {
                    None => frames.push(frame),
                    Some(&known) if known == frame => {}
                    Some(known) => symmetries.push(frame * known.inverse()),
                }
            }
        }
        let area = chambers.colour.iter().fold(Area::default(), |sum, &sides| sum + Area::of_chamber(sides));
        Piece { star, area, frames, symmetries, component, components }
    }
}
