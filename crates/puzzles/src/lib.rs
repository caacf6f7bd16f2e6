//! Four papers' puzzles on the same core: rolling boards, with their papers' results recomputed,
//! oriented sliding tiles, and Sadisticube's coloured blocks.

pub mod blocks;
pub mod die;
pub mod papers;
pub mod rolling;
pub mod slide;

fn replace_all(numbers: &mut [usize], old: usize, new: usize) {
    for number in numbers {
        if *number == old {
            *number = new;
        }
    }
}
