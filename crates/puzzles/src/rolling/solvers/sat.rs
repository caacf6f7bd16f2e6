//! The SAT solver, batsat, with a limit and a counting constraint.

use super::Limit;
use batsat::{BasicSolver, SolverInterface, lbool};
use std::cell::Cell;

pub use batsat::Lit;

/// Up to so many literals, a clause for each is cheaper than a counter with its further variables.
const FEW_LITERALS: usize = 8;

pub struct Sat(BasicSolver);

impl Sat {
    pub fn new(limit: Limit) -> Sat {
        let mut solver = BasicSolver::default();
        let steps = Cell::new(0);
        solver.cb_mut().set_stop(move || steps.replace(steps.get() + 1) >= limit.steps || limit.is_late());
        Sat(solver)
    }

    pub fn variable(&mut self) -> Lit {
        Lit::new(self.0.new_var_default(), true)
    }

    pub fn clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.0.add_clause_reuse(&mut literals.into_iter().collect());
    }

    /// At most `most` of these different literals are true.
    pub fn at_most(&mut self, most: usize, literals: &[Lit]) {
        match literals.len().saturating_sub(most) {
            0 => {}
            1 => self.clause(literals.iter().map(|&literal| !literal)),
            // Whichever literal is left out, one of the others is false.
            2 => {
                for left_out in literals {
                    self.clause(literals.iter().filter(|&other| other != left_out).map(|&other| !other));
                }
            }
            _ => self.count_up_to(most, literals),
        }
    }

    /// At most `most` are true, by Sinz's sequential counter.
    fn count_up_to(&mut self, most: usize, literals: &[Lit]) {
        // `reached[j]`: more than j of the literals so far are true.
        let mut reached: Vec<Lit> = Vec::new();
        for &literal in literals {
            let next: Vec<Lit> = (0..most.min(reached.len() + 1)).map(|_| self.variable()).collect();
            self.clause([!literal, next[0]]);
            for (j, &before) in reached.iter().enumerate() {
                self.clause([!before, next[j]]);
                self.clause([!before, !literal].into_iter().chain(next.get(j + 1).copied()));
            }
            reached = next;
        }
    }

    /// If `condition` holds, at least two are true.
    pub fn at_least_two(&mut self, condition: Lit, literals: &[Lit]) {
        self.clause(literals.iter().copied().chain([!condition]));
        if literals.len() <= FEW_LITERALS {
            for skip in literals {
                self.clause(literals.iter().filter(|&other| other != skip).copied().chain([!condition]));
            }
            return;
        }
        // `one` and `two` imply that so many of the literals so far are true.
        let mut one = literals[0];
        let mut two = None;
        for &literal in &literals[1..] {
            let next_one = self.variable();
            let next_two = self.variable();
            self.clause([!next_one, one, literal]);
            self.clause([!next_two, one].into_iter().chain(two));
            self.clause([!next_two, literal].into_iter().chain(two));
            one = next_one;
            two = Some(next_two);
        }
        self.clause([!condition].into_iter().chain(two));
    }

    /// `None` if the limit came first.
    pub fn solve(&mut self) -> Option<bool> {
        let result = self.0.solve_limited(&[]);
        (result != lbool::UNDEF).then_some(result == lbool::TRUE)
    }

    pub fn holds(&self, literal: Lit) -> bool {
        self.0.value_lit(literal) == lbool::TRUE
    }
}
