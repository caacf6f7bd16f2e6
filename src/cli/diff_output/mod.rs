//! Prints a diff: in part as text or Markdown, and whole as CSV or JSON.

mod csv;
mod json;
mod markdown;
mod prose;
mod text;

pub use self::csv::as_csv;
pub use json::as_json;
pub use markdown::as_markdown;
pub use text::as_text;

use crate::store::diff::{Diff, Kind};
use indexmap::IndexMap;
use rollatlas_core::roll::Verdict;
use serde::Serialize;

/// A diff, and the kinds of difference that make it fail.
pub struct Report<'a> {
    pub diff: &'a Diff,
    /// `None` if the user has not chosen; then every kind fails.
    pub fail_on: Option<Vec<Kind>>,
}

/// The differences of one kind.
#[derive(Serialize)]
struct KindCount {
    kind: Kind,
    differences: u64,
    fails: bool,
}

impl Report<'_> {
    fn fails_on(&self, kind: Kind) -> bool {
        self.fail_on.as_ref().is_none_or(|kinds| kinds.contains(&kind))
    }

    /// One for each kind that occurs.
    fn tallies(&self) -> Vec<KindCount> {
        let tally = |kind| KindCount { kind, differences: self.diff.count(kind), fails: self.fails_on(kind) };
        Kind::ALL.into_iter().map(tally).filter(|tally| tally.differences > 0).collect()
    }

    /// The numbers of changed values by column and by solid, the greatest first.
    fn counts(&self) -> [IndexMap<&str, u64>; 2] {
        let [mut by_column, mut by_solid] = [IndexMap::<&str, u64>::new(), IndexMap::new()];
        for (solid, column) in self.diff.changed_values() {
            *by_column.entry(column).or_default() += 1;
            *by_solid.entry(solid).or_default() += 1;
        }
        // Those are the changes of a tiling alone.
        by_solid.shift_remove("");
        [by_column, by_solid].map(|counts| counts.sorted_by(|_, a, _, b| b.cmp(a)).collect())
    }

    pub fn fails(&self) -> bool {
        self.tallies().iter().any(|tally| tally.fails)
    }
}

fn word(verdict: Option<Verdict>) -> String {
    verdict.map_or("missing".into(), |verdict| verdict.to_string())
}
