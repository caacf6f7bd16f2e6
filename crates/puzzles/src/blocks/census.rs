//! The census of all sets of eight different blocks. It lists each target's buildable sets, which
//! are few, and then counts how often each set was listed.

use super::{Attempt, Block, corners};

/// All sets of eight different blocks by their number of solution cubes, with the first set of each.
pub struct Census {
    pub sets: Vec<(u64, [Block; 8])>,
    /// A set with no solution at all that meets the paper's conditions for this target.
    pub counterexample: Option<(Block, [Block; 8])>,
}

/// Gives `block` a corner, moving others along if need be (Kuhn's augmenting paths).
pub(super) fn seat(rows: &[u8], holder: &mut [Option<u8>; 8], block: u8, tried: &mut u8) -> bool {
    corners(rows[usize::from(block)]).any(|corner| {
        let is_new = std::mem::replace(tried, *tried | 1 << corner) >> corner & 1 == 0;
        let seated = is_new && holder[corner].is_none_or(|other| seat(rows, holder, other, tried));
        holder[corner] = if seated { Some(block) } else { holder[corner] };
        seated
    })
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
    let (all, mut solved) = (Block::all(), Vec::new());
    for &target in &all {
        buildable(
            &all.iter().map(|block| block.fits(target)).collect::<Vec<_>>(),
            0,
            [None; 8],
            &mut |set| solved.push(set),
        );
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
    let (mut sets, mut counterexample, mut solved) =
        (std::collections::BTreeMap::new(), None, solved.into_iter().peekable());
    for set in std::iter::successors(Some(0xFF), following).take_while(|set| set >> all.len() == 0) {
        let solutions = std::iter::from_fn(|| solved.next_if_eq(&set)).count();
        sets.entry(solutions).or_insert_with(|| (0, blocks(set))).0 += 1;
        if solutions == 0 && counterexample.is_none() {
            let misleads = |&&target: &&Block| {
                !blocks(set).contains(&target) && Attempt::new(&blocks(set), target).meets_conditions()
            };
            counterexample = all.iter().find(misleads).map(|&target| (target, blocks(set)));
        }
    }
    Census { sets: sets.into_values().collect(), counterexample }
}
