//! Random draws that are the same on every machine, so that a seed always gives the same puzzle.

use fastrand::Rng;

/// A number below `count`, whatever the width of `usize`.
pub fn below(rng: &mut Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}

/// True once in so many times.
pub fn one_in(rng: &mut Rng, times: u8) -> bool {
    rng.u8(..times) == 0
}

/// One of the options, each as often as its weight says.
pub fn weighted<T: Copy>(rng: &mut Rng, options: &[(T, u8)]) -> T {
    let mut draw = rng.u8(..options.iter().map(|&(_, weight)| weight).sum::<u8>());
    for &(option, weight) in options {
        if draw < weight {
            return option;
        }
        draw -= weight;
    }
    unreachable!("the draw is less than the sum of the weights")
}
