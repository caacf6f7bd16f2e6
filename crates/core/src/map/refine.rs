//! Hopcroft's partition refinement, in O(n log n).
//!
//! The generators are permutations, so a partition that their images cannot split is also one
//! that their preimages cannot, and no inverse tables are needed. Every choice below depends on
//! colours, sizes and part numbers alone, which makes the numbering of the classes canonical.

use super::Action;

/// A run of `points`, whose first `marked` entries were hit by the current splitter.
#[derive(Clone, Copy)]
struct Part {
    start: usize,
    end: usize,
    marked: usize,
}

pub fn coarsest_congruence<const G: usize>(action: &Action<G>) -> Vec<u32> {
    let mut points: Vec<u32> = (0..action.len() as u32).collect();
    points.sort_by_key(|&point| action.colour[point as usize]);
    let mut class = vec![0; points.len()];
    let mut slot = vec![0; points.len()];
    let mut parts: Vec<Part> = Vec::new();
    for run in points.chunk_by(|&p, &q| action.colour[p as usize] == action.colour[q as usize]) {
        let start = parts.last().map_or(0, |part| part.end);
        for (offset, &point) in run.iter().enumerate() {
            class[point as usize] = parts.len() as u32;
            slot[point as usize] = start + offset;
        }
        parts.push(Part { start, end: start + run.len(), marked: 0 });
    }

    // A split gives the smaller half a new number, so each part serves as splitter once.
    let mut splitter = Vec::new();
    let mut touched = Vec::new();
    let mut served = 0;
    while let Some(&Part { start, end, .. }) = parts.get(served) {
        served += 1;
        splitter.clear();
        splitter.extend_from_slice(&points[start..end]);
        for generator in 0..G {
            for hit in splitter.iter().map(|&point| action.apply(generator, point) as usize) {
                let part = &mut parts[class[hit] as usize];
                if part.marked == 0 {
                    touched.push(class[hit] as usize);
                }
                let from = slot[hit];
                let to = part.start + part.marked;
                points.swap(from, to);
                slot[points[from] as usize] = from;
                slot[hit] = to;
                part.marked += 1;
            }
            touched.sort_unstable();
            for number in touched.drain(..) {
                let Part { start, end, marked } = parts[number];
                let mut small = Part { start, end: start + marked, marked: 0 };
                let mut large = Part { start: start + marked, end, marked: 0 };
                if 2 * marked > end - start {
                    std::mem::swap(&mut small, &mut large);
                }
                parts[number] = large;
                if small.start < small.end {
                    for &point in &points[small.start..small.end] {
                        class[point as usize] = parts.len() as u32;
                    }
                    parts.push(small);
                }
            }
        }
    }
    class
}
