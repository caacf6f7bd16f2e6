//! What `puzzle blocks` prints as JSON. Blocks and corners count from 1 here, as in the paper.

use super::{Attempt, Census, ColouredBlock, Counterexample, Placed, Survey, matrix_row};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct BlockMessage {
    faces: ColouredBlock,
    canonical: ColouredBlock,
    triples: [u16; 8],
}

impl BlockMessage {
    fn new(block: ColouredBlock) -> BlockMessage {
        BlockMessage { faces: block, canonical: block.canonical(), triples: block.triples() }
    }
}

#[derive(Serialize)]
struct CornerMessage {
    corner: usize,
    block: usize,
    rolls: &'static str,
    faces: ColouredBlock,
}

fn placement(by_corner: &[Placed]) -> Vec<CornerMessage> {
    (1..)
        .zip(by_corner)
        .map(|(corner, placement)| CornerMessage {
            corner,
            block: placement.block + 1,
            rolls: placement.rolls,
            faces: placement.turned,
        })
        .collect()
}

#[derive(Serialize)]
struct AttemptMessage {
    faces: ColouredBlock,
    triples: [u16; 8],
    matrix: [String; 8],
    edges: Vec<[usize; 2]>,
    meets_paper_conditions: bool,
    assignments: u32,
    placement: Option<Vec<CornerMessage>>,
}

impl AttemptMessage {
    fn new(attempt: &Attempt) -> AttemptMessage {
        AttemptMessage {
            faces: attempt.target,
            triples: attempt.target.triples(),
            matrix: attempt.rows.map(matrix_row),
            edges: attempt.edges().iter().map(|edge| edge.corners.map(|corner| corner + 1)).collect(),
            meets_paper_conditions: attempt.meets_conditions(),
            assignments: attempt.assignments,
            placement: attempt.placed.as_deref().map(placement),
        }
    }
}

#[derive(Serialize)]
pub struct SurveyMessage {
    blocks: [BlockMessage; 8],
    solutions: Vec<AttemptMessage>,
    target: Option<AttemptMessage>,
    targets: Vec<AttemptMessage>,
}

impl SurveyMessage {
    pub fn new(survey: &Survey) -> SurveyMessage {
        SurveyMessage {
            blocks: survey.set.map(BlockMessage::new),
            solutions: survey.solutions().map(AttemptMessage::new).collect(),
            target: survey.chosen.as_ref().map(AttemptMessage::new),
            targets: survey.attempts.iter().map(AttemptMessage::new).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct CensusMessage {
    total_sets: u64,
    sets_by_solutions: BTreeMap<usize, u64>,
    examples: BTreeMap<usize, [ColouredBlock; 8]>,
    counterexample: Option<Counterexample>,
}

impl CensusMessage {
    pub fn new(census: &Census) -> CensusMessage {
        let counts = || census.by_solutions.iter();
        CensusMessage {
            total_sets: census.total(),
            sets_by_solutions: counts().map(|(&solutions, count)| (solutions, count.sets)).collect(),
            examples: counts().map(|(&solutions, count)| (solutions, count.example)).collect(),
            counterexample: census.counterexample,
        }
    }
}
