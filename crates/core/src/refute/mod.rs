//! Proves that a solid rolls the plane on no tiling with tiles of several sizes.
//!
//! A tile all of whose states are trapped cannot be reached from far away. So a vertex star is
//! impossible if every way to go on tiling round it traps some tile, and with each star that falls
//! the others fall more easily. `docs/refutations.md` has the terms, and `docs/proofs.md` the proof.

mod bits;
mod case;
mod darts;
mod flood;
mod patch;
mod proof;
mod stars;
mod tree;

pub use proof::{Refutation, Scope};

use crate::solid::Solid;
use crate::tiling::VertexType;
use case::Case;
use darts::Heading;
use flood::{Rules, State};
use patch::Patch;
use proof::{Fork, NamedStar, Namer, Node, Step};
use stars::STARS;
use std::collections::BTreeSet;
use tree::{Closer, Failure, Taste};

/// Every seed is tried with few steps before any is tried with more.
const FIRST_ALLOWANCE: u64 = 16;
const GROWTH: u64 = 4;
/// A seed that stays alive under one taste may still close under another.
const TASTES: [Taste; 3] =
    [Taste { distance: 2, exits: 2 }, Taste { distance: 4, exits: 2 }, Taste { distance: 1, exits: 3 }];

/// The cases that no step could close.
pub struct Survivors {
    cases: Vec<Case>,
    /// Whether the steps ran out. If not, every seed has a branch that stays alive.
    pub out_of_steps: bool,
}

impl Survivors {
    /// A tiling with several sizes of tile on which the solid rolls the plane has only these.
    pub fn vertex_types(&self) -> BTreeSet<VertexType> {
        self.cases.iter().flat_map(|case| case.stars.iter()).map(|star| STARS[star].vertex_type()).collect()
    }
}

/// What a tree grows from.
#[derive(Clone, Copy)]
enum Seed {
    Star(usize),
    /// A star of the type 3³.4², on a cylinder.
    Rows(usize),
    Fork(Heading),
}

/// A seed, and the tastes under which it has not yet been seen to stay alive.
struct Candidate {
    seed: Seed,
    tastes: Vec<Taste>,
    tree: Option<Node>,
}

impl Candidate {
    fn new(seed: Seed) -> Candidate {
        Candidate { seed, tastes: tastes(), tree: None }
    }
}

fn tastes() -> Vec<Taste> {
    match std::env::var("TASTES") {
        Ok(list) => list.split(',').map(|w| Taste { distance: (w.as_bytes()[0] - b'0').into(), exits: (w.as_bytes()[1] - b'0').into() }).collect(),
        _ => TASTES.to_vec(),
    }
}

struct Refuter<'a> {
    namer: Namer<'a>,
    steps_left: u64,
}

/// Searches at most `budget` patches. The tilings with one size of tile, and 4.8², are left to the caller.
pub fn refute(solid: &Solid, budget: u64) -> Result<Refutation, Survivors> {
    let darts = darts::merge(&solid.map);
    let mut refuter = Refuter { namer: Namer { map: &solid.map, darts: &darts }, steps_left: budget };
    let mut open = Case::everything(&darts).split(&darts);
    let mut steps = Vec::new();
    let mut stuck = Vec::new();
    while let Some(case) = open.pop() {
        match refuter.step(&case, budget / 4) {
            Some((step, rest)) => {
                steps.push(step);
                open.extend(rest);
            }
            None => stuck.push(case),
        }
    }
    if std::env::var("V").is_ok() { eprintln!("   {} used {}", solid.id, budget - refuter.steps_left); }
    if stuck.is_empty() {
        Ok(Refutation::new(solid, steps))
    } else {
        Err(Survivors { cases: stuck, out_of_steps: refuter.steps_left == 0 })
    }
}

impl Refuter<'_> {
    /// A step that closes the case, and the cases that it leaves open. Stars come before forks,
    /// because they prove more.
    fn step(&mut self, case: &Case, most: u64) -> Option<(Step, Vec<Case>)> {
        let darts = self.namer.darts;
        let rules = Rules::new(darts, &case.live(darts));
        let name = self.namer.heading(*case.headings.first()?);
        let only_rows = case.mixed_stars().all(|star| STARS[star].row_direction().is_some());
        let seed = |star: usize| if only_rows && STARS[star].is_mixed() { Seed::Rows(star) } else { Seed::Star(star) };
        let mut stars: Vec<Candidate> = case.distinct_stars().into_iter().map(seed).map(Candidate::new).collect();
        let mut forks: Vec<Candidate> = case.forks(darts).into_iter().map(Seed::Fork).map(Candidate::new).collect();

        let mut allowance = FIRST_ALLOWANCE;
        loop {
            for candidate in &mut stars {
                self.attempt(case, &rules, candidate, allowance);
                if let (Seed::Star(star) | Seed::Rows(star), Some(tree)) = (candidate.seed, candidate.tree.take()) {
                    let rows = matches!(candidate.seed, Seed::Rows(_));
                    if std::env::var("V").is_ok() && allowance > 300 { eprintln!("   star {} at {allowance}: {}", STARS[star].vertex_type(), tree.patches()); }
                    let step = Step::Star { case: name, star: NamedStar::new(star), rows, tree };
                    return Some((step, case.without(star).split(darts)));
                }
            }
            stars.retain(|candidate| !candidate.tastes.is_empty());

            let is_hopeless = |fork: &Candidate| fork.tree.is_none() && fork.tastes.is_empty();
            let share = if stars.is_empty() { allowance } else { allowance / 256 };
            if share > 0 && !forks.iter().any(is_hopeless) {
                for candidate in forks.iter_mut().filter(|fork| fork.tree.is_none()) {
                    self.attempt(case, &rules, candidate, share);
                }
                if forks.iter().all(|fork| fork.tree.is_some()) {
                    let named = |fork: Candidate| match fork.seed {
                        Seed::Fork(heading) => Some(Fork { heading: self.namer.heading(heading), tree: fork.tree? }),
                        _ => None,
                    };
                    let forks = forks.into_iter().filter_map(named).collect();
                    return Some((Step::Forks { case: name, forks }, Vec::new()));
                }
            }
            if stars.is_empty() && forks.iter().any(is_hopeless) || allowance > most || self.steps_left == 0 {
                if std::env::var("V").is_ok() { eprintln!("   stuck at {allowance}: stars {} forks {:?}", stars.len(), forks.iter().map(|f| (f.tree.as_ref().map(Node::patches), f.tastes.len())).collect::<Vec<_>>()); }
                return None;
            }
            allowance *= GROWTH;
        }
    }

    fn attempt(&mut self, case: &Case, rules: &Rules, candidate: &mut Candidate, allowance: u64) {
        for taste in std::mem::take(&mut candidate.tastes) {
            let (patch, fork) = self.plant(case, candidate.seed);
            let mut laid = (0..patch.tiles.len()).collect();
            let allowance = allowance.min(self.steps_left);
            let mut closer = Closer::new(rules, patch, fork, taste, allowance);
            let closed = closer.close();
            self.steps_left -= allowance - closer.steps_left;
            match closed {
                Ok((tree, _)) => return candidate.tree = Some(self.namer.node(&tree, &mut laid)),
                Err(Failure::OutOfSteps) => candidate.tastes.push(taste),
                Err(Failure::Alive) => {}
            }
        }
    }

    fn plant(&self, case: &Case, seed: Seed) -> (Patch, Option<State>) {
        let round = match seed {
            Seed::Rows(star) => STARS[star].row_direction(),
            _ => None,
        };
        let mut patch = Patch::new(case.stars, round);
        match seed {
            Seed::Star(star) | Seed::Rows(star) => {
                patch.push_star(star);
                (patch, None)
            }
            Seed::Fork(heading) => {
                patch.push_at_origin(heading.corner(self.namer.darts));
                (patch, Some(State { tile: 0, dart: heading.dart }))
            }
        }
    }
}
