//! Cut tiles, found by the low points of Hopcroft and Tarjan.
//!
//! Cut tiles divide a board into blocks. A tour passes each cut tile once, so a block with only one is a
//! dead end: the tour must begin or end in it.

use super::web::{Conflict, Status, Web};

/// What a depth-first search knows of a tile, and of those that it has found from there in the same block.
#[derive(Clone, Copy, Default)]
struct Found {
    /// From 1, in the order of finding; and the least that a way leads back to.
    number: usize,
    low: usize,
    is_cut: bool,
    cuts: usize,
    /// Bit 0 if the tour may begin there, and bit 1 if it may end.
    ends: u8,
}

/// Fails if the tiles fall apart, or have dead ends that the tour's two ends cannot serve.
pub fn check(web: &Web) -> Result<(), Conflict> {
    let mut found = vec![Found::default(); web.tiles];
    found[0].number = 1;
    let mut numbered = 1;
    let mut stack = vec![(0, web.ways_of[0].iter())];
    // Each block, with the tile by which it was entered.
    let mut blocks = Vec::new();
    while let Some(&mut (tile, ref mut ways)) = stack.last_mut() {
        match ways.find(|&&way| web.ways[way].status != Status::Apart).map(|&way| web.ways[way].to) {
            Some(to) if to >= web.tiles => found[tile].ends |= 1 << (to - web.tiles),
            Some(to) if found[to].number > 0 => found[tile].low = found[tile].low.min(found[to].number),
            Some(to) => {
                numbered += 1;
                (found[to].number, found[to].low) = (numbered, numbered);
                stack.push((to, web.ways_of[to].iter()));
            }
            None => {
                stack.pop();
                let Some(&(entry, _)) = stack.last() else { break };
                let (own, parent) = (found[tile], &mut found[entry]);
                if own.low >= parent.number {
                    parent.cuts += usize::from(!std::mem::replace(&mut parent.is_cut, true));
                    blocks.push((entry, own));
                } else {
                    parent.low = parent.low.min(own.low);
                    parent.cuts += own.cuts;
                    parent.ends |= own.ends;
                }
            }
        }
    }
    if let Some(cut_off) = found.iter().position(|own| own.number == 0) {
        return Err(Conflict(cut_off));
    }
    // The first tile cuts nothing off unless two blocks were entered from it.
    let is_first_cut = blocks.iter().filter(|&&(entry, _)| entry == 0).count() > 1;
    let (mut dead_ends, mut served) = (0, 0);
    for (entry, block) in blocks {
        let is_inside = entry == 0 && !is_first_cut;
        if block.cuts + usize::from(!is_inside) == 1 {
            let ends = block.ends | if is_inside { found[0].ends } else { 0 };
            dead_ends += 1;
            served |= ends;
            if ends == 0 || dead_ends > served.count_ones() {
                return Err(Conflict(entry));
            }
        }
    }
    Ok(())
}
