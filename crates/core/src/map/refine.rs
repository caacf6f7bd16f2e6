//! Hopcroft's partition refinement, in O(n log n).
//!
//! The generators are permutations, so a partition that their images cannot split is also one
//! that their preimages cannot, and no inverse tables are needed. Every choice below depends on
//! colours, sizes and block numbers alone, which makes the numbering of the classes canonical.

use super::Action;

/// A run of `points`, whose first `marked` entries were hit by the current splitter.
#[derive(Clone, Copy)]
struct Block {
    start: usize,
    end: usize,
    marked: usize,
}

pub fn coarsest_congruence<const G: usize>(action: &Action<G>) -> Vec<u32> {
    let mut points: Vec<u32> = (0..action.len() as u32).collect();
    points.sort_by_key(|&point| action.colour[point as usize]);
    let (mut class, mut slot) = (vec![0; points.len()], vec![0; points.len()]);
    let mut blocks: Vec<Block> = Vec::new();
    for run in points.chunk_by(|&p, &q| action.colour[p as usize] == action.colour[q as usize]) {
        let start = blocks.last().map_or(0, |block| block.end);
        for (offset, &point) in run.iter().enumerate() {
            (class[point as usize], slot[point as usize]) = (blocks.len() as u32, start + offset);
        }
        blocks.push(Block { start, end: start + run.len(), marked: 0 });
    }

    // A split gives the smaller part a new number, so each block serves as splitter once.
    let (mut splitter, mut touched, mut served) = (Vec::new(), Vec::new(), 0);
    while let Some(&Block { start, end, .. }) = blocks.get(served) {
        served += 1;
        splitter.clear();
        splitter.extend_from_slice(&points[start..end]);
        for generator in 0..G {
            for hit in splitter.iter().map(|&point| action.apply(generator, point) as usize) {
                let block = &mut blocks[class[hit] as usize];
                if block.marked == 0 {
                    touched.push(class[hit] as usize);
                }
                let (from, to) = (slot[hit], block.start + block.marked);
                points.swap(from, to);
                (slot[points[from] as usize], slot[hit]) = (from, to);
                block.marked += 1;
            }
            touched.sort_unstable();
            for number in touched.drain(..) {
                let Block { start, end, marked } = blocks[number];
                let mut small = Block { start, end: start + marked, marked: 0 };
                let mut large = Block { start: start + marked, end, marked: 0 };
                if 2 * marked > end - start {
                    std::mem::swap(&mut small, &mut large);
                }
                blocks[number] = large;
                if small.start < small.end {
                    points[small.start..small.end]
                        .iter()
                        .for_each(|&p| class[p as usize] = blocks.len() as u32);
                    blocks.push(small);
                }
            }
        }
    }
    class
}
