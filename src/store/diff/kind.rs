//! The kinds of difference. Every difference is of exactly one.

use crate::store::schema::{Column, Type};
use rollatlas_core::roll::Verdict;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A pair's class or stability, or whether a settled solid rolls the plane.
    Class,
    /// The bases of a pair's components, or that of its representative.
    Bases,
    Properties,
    /// The start of a pair's representative, or of any component.
    Starts,
    /// A solid, a tiling or a pair that only the new side has.
    Added,
    Removed,
}

impl Kind {
    pub const ALL: [Kind; 6] =
        [Kind::Class, Kind::Bases, Kind::Properties, Kind::Starts, Kind::Added, Kind::Removed];

    pub(super) fn of_column(column: &Column) -> Kind {
        match column.kind {
            Type::Basis => Kind::Bases,
            Type::Start => Kind::Starts,
            _ if column.name == "rolls_plane" => Kind::Class,
            _ => Kind::Properties,
        }
    }

    pub(super) fn of_verdicts(old: Option<Verdict>, new: Option<Verdict>) -> Kind {
        match (old, new) {
            (None, _) => Kind::Added,
            (_, None) => Kind::Removed,
            _ => Kind::Class,
        }
    }

    /// Whether a table of pairs, which has verdicts only, cannot show it.
    pub fn needs_runs(self) -> bool {
        matches!(self, Kind::Bases | Kind::Properties | Kind::Starts)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
