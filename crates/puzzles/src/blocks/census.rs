//! The census of all sets of eight different blocks. It lists each target's buildable sets, which
//! are few, and then counts how often each set was listed.

use super::{Attempt, ColouredBlock, corners};
use serde::Serialize;
use std::collections::BTreeMap;

/// All sets of eight different blocks.
pub struct Census {
    /// By the number of solution cubes.
    pub by_solutions: BTreeMap<usize, SetCount>,
    pub counterexample: Option<Counterexample>,
}

pub struct SetCount {
    pub sets: u64,
    /// The first of them.
    pub example: [ColouredBlock; 8],
}

/// A set with no solution at all that meets the paper's conditions for this target.
#[derive(Clone, Copy, Serialize)]
pub struct Counterexample {
    pub target: ColouredBlock,
    pub blocks: [ColouredBlock; 8],
}

impl Census {
    pub fn total(&self) -> u64 {
        self.by_solutions.values().map(|count| count.sets).sum()
    }
}

/// Gives `block` a corner, moving others along if need be (Kuhn's augmenting paths).
pub(super) fn seat(rows: &[u8], holder: &mut [Option<u8>; 8], block: u8, tried: &mut u8) -> bool {
    for corner in corners(rows[usize::from(block)]) {
        if *tried >> corner & 1 == 1 {
            continue;
        }
        *tried |= 1 << corner;
        if holder[corner].is_none_or(|other| seat(rows, holder, other, tried)) {
            holder[corner] = Some(block);
            return true;
        }
    }
    false
}

/// Reports each set of eight, as bits, that extends `set` by later blocks and has a perfect matching.
fn buildable(rows: &[u8], set: u32, holder: [Option<u8>; 8], found: &mut impl FnMut(u32)) {
    if set.count_ones() == 8 {
        return found(set);
    }
    for block in 32 - set.leading_zeros()..rows.len() as u32 {
        let mut holder = holder;
        if seat(rows, &mut holder, block as u8, &mut 0) {
            buildable(rows, set | 1 << block, holder, found);
        }
    }
}

pub fn census() -> Census {
    let all = ColouredBlock::all();
    let mut solved = Vec::new();
    for &target in &all {
        let rows: Vec<u8> = all.iter().map(|block| block.fits(target)).collect();
        buildable(&rows, 0, [None; 8], &mut |set| solved.push(set));
    }
    solved.sort_unstable();
    let blocks = |set: u32| {
        let mut members =
            all.iter().enumerate().filter(move |(i, _)| set >> i & 1 == 1).map(|(_, &block)| block);
        [(); 8].map(|()| members.next().expect("a set has eight blocks"))
    };
    // Gosper's next number with as many bits.
    let following = |&set: &u32| {
        Some(set + (1 << set.trailing_zeros())).map(|up| up | (set ^ up) >> (set.trailing_zeros() + 2))
    };
    let mut by_solutions = BTreeMap::new();
    let mut counterexample = None;
    let mut solved = solved.into_iter().peekable();
    for set in std::iter::successors(Some(0xFF), following).take_while(|set| set >> all.len() == 0) {
        let solutions = std::iter::from_fn(|| solved.next_if_eq(&set)).count();
        let count =
            by_solutions.entry(solutions).or_insert_with(|| SetCount { sets: 0, example: blocks(set) });
        count.sets += 1;
        if solutions == 0 && counterexample.is_none() {
            let misleads = |&&target: &&ColouredBlock| {
                !blocks(set).contains(&target) && Attempt::new(&blocks(set), target).meets_conditions()
            };
            counterexample =
                all.iter().find(misleads).map(|&target| Counterexample { target, blocks: blocks(set) });
        }
    }
    Census { by_solutions, counterexample }
}
