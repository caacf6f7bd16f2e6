//! Where the searches on one tiling start.
//!
//! For a linear form f on Z², the seam of f is the set of edges whose shift s has f(s) > 0. A
//! loop whose shift f does not kill crosses that seam. So every component of rank 2 crosses
//! any one seam, and every component of rank 1 crosses one of any two independent seams.
//!
//! A piece loops over certain types of edge only. Those edges join the cells into regions, and no
//! component has a higher rank than its region. So the seams leave out the regions of rank 0.

use super::machine::Traffic;
use super::sides::{PackedSide, Sides, unpack};
use crate::lattice::Lattice;

pub struct Seams {
    /// The highest rank of a region.
    pub rank: usize,
    /// The two seams that start the fewest searches.
    pub edges: [Vec<PackedSide>; 2],
}

impl Seams {
    pub fn new(sides: &Sides, traffic: &Traffic) -> Seams {
        let weight = |side: &PackedSide| traffic[usize::from(side.edge_type)];
        let mut rank = 0;
        let mut crossing = Vec::new();
        let mut reached = vec![None; sides.cell_count()];
        let mut pending = Vec::new();
        for first in 0..sides.cell_count() {
            if reached[first].is_some() {
                continue;
            }
            let before = crossing.len();
            let mut lattice = Lattice::default();
            reached[first] = Some(0u64);
            pending.push((first, 0u64));
            while let Some((cell, here)) = pending.pop() {
                for side in sides.of(cell).iter().filter(|side| weight(side) > 0) {
                    let there = here.wrapping_add(side.shift);
                    match reached[side.to as usize] {
                        None => {
                            reached[side.to as usize] = Some(there);
                            pending.push((side.to as usize, there));
                        }
                        Some(known) if known != there && lattice.rank() < 2 => {
                            lattice.include(unpack(there.wrapping_sub(known)));
                        }
                        Some(_) => {}
                    }
                    if side.shift != 0 {
                        crossing.push(*side);
                    }
                }
            }
            if lattice.rank() == 0 {
                crossing.truncate(before);
            }
            rank = rank.max(lattice.rank());
        }

        let seam = |(x, y): (i32, i32)| {
            crossing.iter().filter(move |side| x * unpack(side.shift).0 + y * unpack(side.shift).1 > 0)
        };
        let mut forms =
            [(1, 0), (0, 1), (1, 1), (1, -1)].map(|form| (seam(form).map(weight).sum::<usize>(), form));
        forms.sort_unstable();
        Seams { rank, edges: [0, 1].map(|place| seam(forms[place].1).copied().collect()) }
    }
}
