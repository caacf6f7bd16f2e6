//! What a puzzle may ask besides its labels. Faces are named as the board's labels name them.

use super::{Board, Labels, Objective};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::map::Dart;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Conditions {
    /// The face that must show at the end.
    pub end: Option<u32>,
    /// Faces that may show only where they are asked for: by the start's orientation, or by `end`.
    pub never: BTreeSet<u32>,
    pub sum: Option<Sum>,
}

/// The sum of the values that show after each move, which is to be least or greatest.
#[derive(Debug, Clone, PartialEq)]
pub struct Sum {
    /// The value of every face.
    pub values: BTreeMap<u32, u32>,
    /// Going to and fro makes any sum, so in a maze it is the greatest among the shortest routes.
    pub is_greatest: bool,
    /// Whether the face that shows before the first move is added.
    pub counts_start: bool,
}

impl Board {
    /// The labels that the solid can show.
    pub fn faces(&self) -> BTreeSet<u32> {
        self.solid.map.darts().map(|dart| self.shown(dart)).collect()
    }

    /// What all the start's orientations have in common, if they do.
    pub(crate) fn at_start<T: PartialEq>(&self, property: impl Fn(Dart) -> T) -> Option<T> {
        let (&first, others) = self.orientations.as_ref()?.split_first()?;
        let common = property(first);
        others.iter().all(|&dart| property(dart) == common).then_some(common)
    }

    /// The face that the start's orientation asks for.
    pub(crate) fn start_face(&self) -> Option<u32> {
        self.at_start(|dart| self.shown(dart))
    }

    pub fn is_forbidden(&self, dart: Dart) -> bool {
        self.conditions.never.contains(&self.shown(dart))
    }

    /// For each dart, what the searches pay for showing it, and keep least; `None` if no sum is asked for.
    /// Among routes of one length, the greatest sum is the least shortfall from the highest value.
    pub(crate) fn prices(&self) -> Option<Vec<u32>> {
        let Sum { values, is_greatest, .. } = self.conditions.sum.as_ref()?;
        let highest = values.values().copied().max().unwrap_or(0);
        let price = |value: u32| if *is_greatest { highest - value } else { value };
        Some(self.solid.map.darts().map(|dart| price(values[&self.shown(dart)])).collect())
    }

    pub fn seeks_greatest(&self) -> bool {
        self.conditions.sum.as_ref().is_some_and(|sum| sum.is_greatest)
    }

    pub(crate) fn counts_start(&self) -> bool {
        self.conditions.sum.as_ref().is_some_and(|sum| sum.counts_start)
    }

    /// The word in the keys and flags of this board's conditions, as in `end-top`.
    pub(crate) fn label_side(&self) -> &'static str {
        if matches!(self.labels, Labels::Down) { "down" } else { "top" }
    }

    /// Refuses conditions that make no sense for the objective.
    pub(crate) fn check_conditions(&self, objective: Objective) -> Result<()> {
        let side = self.label_side();
        if let Some(Sum { values, is_greatest, .. }) = &self.conditions.sum {
            ensure!(
                !matches!(objective, Objective::Path | Objective::Cycle),
                "the {} is sought for a maze or a tour, not for a path or cycle",
                if *is_greatest { "greatest sum" } else { "cheapest route" }
            );
            ensure!(values.keys().eq(&self.faces()), "every face needs one value");
        }
        if objective == Objective::Cycle {
            ensure!(self.conditions.end.is_none(), "a cycle ends as it starts, so it takes no end-{side}");
            ensure!(
                self.start_face().is_none_or(|face| !self.conditions.never.contains(&face)),
                "a cycle ends as it starts, so it cannot start with a face of never-{side}"
            );
        }
        Ok(())
    }
}
