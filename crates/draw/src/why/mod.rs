//! Why a solid rolls the plane, never does, or is open: in sentences, in one figure, and as a booklet.
//!
//! All that is said of a witness or a refutation comes from working it through.

mod booklet;
mod figure;
mod flow;
mod patch;
mod rules;
mod sentences;
mod shape;
mod steps;

use rollatlas_core::error::{Result, ensure};
use rollatlas_core::refute::{Argument, Outset, Refutation};
use rollatlas_core::{Class, Rolling, Solid, Tiling};

/// A solid's answer, with its evidence worked through.
pub struct Explanation {
    pub solid: Solid,
    pub outset: Outset,
    pub answer: Answer,
}

pub enum Answer {
    /// The solid on its witness. No tiling with k up to `none_to_k` is one.
    Yes {
        graph: Box<Rolling>,
        none_to_k: u32,
    },
    Never(Argument),
    /// A search that found nothing leaves no evidence, only its `record` in words.
    Open {
        none_to_k: u32,
        record: String,
    },
}

impl Explanation {
    /// The witness must be one.
    pub fn yes(solid: &Solid, witness: &Tiling, none_to_k: u32) -> Result<Explanation> {
        let graph = Box::new(Rolling::new(solid, witness)?);
        let verdict = graph.verdict();
        ensure!(
            verdict.class() == Class::Plane,
            Damaged: "{} is {verdict} on its witness {}", solid.id(), witness.id()
        );
        Explanation::new(solid, |_| Ok(Answer::Yes { graph, none_to_k }))
    }

    /// The refutation must hold.
    pub fn never(solid: &Solid, refutation: &Refutation) -> Result<Explanation> {
        Explanation::new(solid, |outset| refutation.replay(solid, outset).map(Answer::Never))
    }

    pub fn open(solid: &Solid, none_to_k: u32, record: String) -> Result<Explanation> {
        Explanation::new(solid, |_| Ok(Answer::Open { none_to_k, record }))
    }

    fn new(solid: &Solid, answer: impl FnOnce(&Outset) -> Result<Answer>) -> Result<Explanation> {
        let outset = Outset::of(solid)?;
        Ok(Explanation { solid: solid.clone(), answer: answer(&outset)?, outset })
    }

    /// A tiling on which the solid rolls the plane.
    pub fn witness(&self) -> Option<&Tiling> {
        if let Answer::Yes { graph, .. } = &self.answer { Some(graph.pair().tiling) } else { None }
    }
}
