//! The results of Buchin et al. and De Biasi on the rolling die, recomputed.

mod cycles;
mod eight_cubes;
mod grid;
mod reductions;
mod tours;
mod twins;

#[cfg(test)]
mod tests;

use rayon::prelude::*;
use rollatlas_core::error::Result;
use std::fmt::Display;

/// One number or word of the table.
#[derive(Debug, PartialEq)]
pub struct Fact {
    pub topic: &'static str,
    pub case: String,
    pub quantity: &'static str,
    pub value: String,
}

/// The facts of one topic, and any boards found on the way, as file name and text.
#[derive(Default)]
pub struct Topic {
    topic: &'static str,
    pub facts: Vec<Fact>,
    pub boards: Vec<(&'static str, String)>,
}

impl Topic {
    fn new(topic: &'static str) -> Topic {
        Topic { topic, ..Topic::default() }
    }

    fn add(&mut self, case: impl Display, quantity: &'static str, value: impl Display) {
        self.facts.push(Fact {
            topic: self.topic,
            case: case.to_string(),
            quantity,
            value: value.to_string(),
        });
    }
}

pub fn recompute() -> Result<Vec<Topic>> {
    let topics: [fn() -> Result<Topic>; 8] = [
        || Ok(cycles::parity(8)),
        || Ok(cycles::shortest(14)),
        || Ok(tours::rollable(8)),
        || Ok(tours::red_faced()),
        || Ok(eight_cubes::solve()),
        || Ok(tours::blackening(6)),
        || reductions::test(3, 4),
        twins::search,
    ];
    topics.into_par_iter().with_max_len(1).map(|topic| topic()).collect()
}
