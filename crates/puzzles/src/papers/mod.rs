//! The results of Buchin et al. and De Biasi on the rolling die, recomputed.

mod bitboard;
mod cycles;
mod eight_cubes;
mod reductions;
mod tours;
mod two_cycles;

#[cfg(test)]
mod tests;

use rayon::prelude::*;
use rollatlas_core::error::Result;
use serde::Serialize;
use std::fmt::Display;

/// One number or word of the table.
#[derive(Debug, PartialEq, Serialize)]
pub struct Fact {
    pub topic: &'static str,
    pub case: String,
    pub quantity: &'static str,
    pub value: String,
}

#[derive(Clone)]
pub struct ResultFile {
    pub name: &'static str,
    pub bytes: Vec<u8>,
}

/// The facts of one topic, and any boards found on the way.
#[derive(Default)]
pub struct Topic {
    name: &'static str,
    facts: Vec<Fact>,
    boards: Vec<ResultFile>,
}

impl Topic {
    fn new(name: &'static str) -> Topic {
        Topic { name, ..Topic::default() }
    }

    fn add(&mut self, case: impl Display, quantity: &'static str, value: impl Display) {
        self.facts.push(Fact {
            topic: self.name,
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
        two_cycles::search,
    ];
    topics.into_par_iter().with_max_len(1).map(|topic| topic()).collect()
}

/// All facts, as CSV.
pub fn table(topics: &[Topic]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for fact in topics.iter().flat_map(|topic| &topic.facts) {
        writer.serialize(fact)?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The boards, and then the table.
pub fn files(topics: &[Topic]) -> Result<Vec<ResultFile>> {
    let mut files: Vec<ResultFile> = topics.iter().flat_map(|topic| &topic.boards).cloned().collect();
    files.push(ResultFile { name: "rolling-die.csv", bytes: table(topics)? });
    Ok(files)
}
