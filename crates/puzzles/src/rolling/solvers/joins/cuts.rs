//! Cut tiles, found by the low points of Hopcroft and Tarjan.
//!
//! Cut tiles divide a board into blocks. A tour passes each cut tile once, so a block with only one is a
//! dead end: the tour must begin or end in it.

use super::partial_tour::{Conflict, PartialTour, Status};

/// What a depth-first search knows of a tile, and of those that it has found from there in the same block.
#[derive(Clone, Copy, Default)]
struct Subtree {
    /// The tile's place in the order of finding, from 1. It is 0 until the tile is found.
    number: usize,
    /// The least number that an edge from these tiles leads to.
    low: usize,
    is_cut: bool,
    /// The number of cut tiles among them.
    cuts: usize,
    /// Bit 0 if the tour may begin on one of them, and bit 1 if it may end on one.
    ends: u8,
}

/// Fails if the tiles fall apart, or have dead ends that the tour's two ends cannot serve.
pub fn check(tour: &PartialTour) -> Result<(), Conflict> {
    let mut found = vec![Subtree::default(); tour.tiles];
    found[0].number = 1;
    let mut numbered = 1;
    let mut stack = vec![(0, tour.edges_of[0].iter())];
    // Each block, with the tile by which it was entered.
    let mut blocks = Vec::new();
    while let Some(&mut (tile, ref mut edges)) = stack.last_mut() {
        match edges.find(|&&edge| tour.edges[edge].status != Status::Dropped).map(|&edge| tour.edges[edge].to)
        {
            Some(to) if !tour.is_tile(to) => found[tile].ends |= 1 << (to - tour.tiles),
            Some(to) if found[to].number > 0 => found[tile].low = found[tile].low.min(found[to].number),
            Some(to) => {
                numbered += 1;
                (found[to].number, found[to].low) = (numbered, numbered);
                stack.push((to, tour.edges_of[to].iter()));
            }
            None => {
                stack.pop();
                let Some(&(entry, _)) = stack.last() else { break };
                let (child, parent) = (found[tile], &mut found[entry]);
                if child.low >= parent.number {
                    parent.cuts += usize::from(!std::mem::replace(&mut parent.is_cut, true));
                    blocks.push((entry, child));
                } else {
                    parent.low = parent.low.min(child.low);
                    parent.cuts += child.cuts;
                    parent.ends |= child.ends;
                }
            }
        }
    }
    if let Some(cut_off) = found.iter().position(|tile| tile.number == 0) {
        return Err(Conflict(cut_off));
    }
    // The first tile cuts nothing off unless two blocks were entered from it.
    let is_first_cut = blocks.iter().filter(|&&(entry, _)| entry == 0).count() > 1;
    let mut dead_ends = 0;
    // The ends of the tour that some dead end can hold. Each dead end needs one for itself.
    let mut served = 0;
    for (entry, block) in blocks {
        let has_no_cut_entry = entry == 0 && !is_first_cut;
        if block.cuts + usize::from(!has_no_cut_entry) == 1 {
            let ends = block.ends | if has_no_cut_entry { found[0].ends } else { 0 };
            dead_ends += 1;
            served |= ends;
            if ends == 0 || dead_ends > served.count_ones() {
                return Err(Conflict(entry));
            }
        }
    }
    Ok(())
}
