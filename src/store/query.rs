//! Filters the pairs of a run. Only plane, quasi and hollow pairs have stored properties, so a
//! filter that names one, or only those classes, reads nothing but `rollers.csv`.

use super::{Matrix, Roller, Run};
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::formats::text::{self, quote};
use rollatlas_core::roll::{Class, Verdict};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Ordering;
use std::str::FromStr;

/// The columns that can be compared: `k`, `faces`, and the properties up to `density`.
const COMPARABLE: usize = 8;

/// A comparison such as `density>=0.5`, `faces<=12` or `perfect=true`.
#[derive(Debug, Clone)]
pub struct Condition {
    column: Column,
    allowed: &'static [Ordering],
    value: f64,
}

#[derive(Debug, Clone, Copy)]
enum Column {
    K,
    Faces,
    Property(usize),
}

/// A decimal, a fraction or a truth value, rounded as the tables round.
fn value(text: &str) -> Result<f64> {
    let exact = match (text, text.split_once('/')) {
        ("true", _) => 1.0,
        ("false", _) => 0.0,
        (_, Some((part, whole))) => text::number(part)? / text::number(whole)?,
        _ => text::number(text)?,
    };
    Ok((exact * 1e6).round() / 1e6)
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(source: &str) -> Result<Condition> {
        use Ordering::{Equal, Greater, Less};
        const OPERATORS: [(&str, &[Ordering]); 7] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("!=", &[Less, Greater]),
            ("==", &[Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("=", &[Equal]),
        ];
        let source = source.to_lowercase().replace(char::is_whitespace, "");
        let split = OPERATORS
            .into_iter()
            .find_map(|(operator, allowed)| Some((source.split_once(operator)?, allowed)));
        let ((name, number), allowed) =
            split.ok_or_else(|| fault!("expected a comparison such as density>=0.5"))?;
        let properties = &Roller::PROPERTIES[..COMPARABLE];
        let column = match (name, properties.iter().position(|own| *own == name.replace('-', "_"))) {
            ("k", _) => Column::K,
            ("faces", _) => Column::Faces,
            (_, Some(i)) => Column::Property(i),
            _ => return Err(fault!("{} is not one of k, faces, {}", quote(name), properties.join(", "))),
        };
        Ok(Condition { column, allowed, value: value(number)? })
    }
}

/// Empty lists and `None` allow everything.
#[derive(Default)]
pub struct Filter {
    pub classes: Vec<Class>,
    pub stable: Option<bool>,
    pub solids: FxHashSet<String>,
    pub tilings: FxHashSet<String>,
    pub conditions: Vec<Condition>,
}

pub struct Match<'a> {
    pub solid: &'a str,
    pub tiling: &'a str,
    pub k: u32,
    pub faces: usize,
    pub verdict: Verdict,
    pub roller: Option<&'a Roller>,
}

impl Filter {
    fn names_property(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition.column, Column::Property(_)))
    }

    fn admits(&self, pair: &Match) -> bool {
        let holds = |condition: &Condition| {
            let own = match condition.column {
                Column::K => Some(pair.k.into()),
                Column::Faces => Some(pair.faces as f64),
                Column::Property(i) => pair.roller.and_then(|roller| value(roller.values().nth(i)?).ok()),
            };
            own.is_some_and(|own| condition.allowed.contains(&own.total_cmp(&condition.value)))
        };
        (self.classes.is_empty() || self.classes.contains(&pair.verdict.class()))
            && (self.stable.is_none() || self.stable == pair.verdict.stable())
            && (self.solids.is_empty() || self.solids.contains(pair.solid))
            && (self.tilings.is_empty() || self.tilings.contains(pair.tiling))
            && self.conditions.iter().all(holds)
    }
}

/// The tables that one filter needs.
pub struct Query {
    filter: Filter,
    rollers: Vec<Roller>,
    /// Empty if rollers alone can match.
    matrix: Matrix,
    faces: FxHashMap<String, usize>,
}

impl Query {
    pub fn new(run: &Run, filter: Filter) -> Result<Query> {
        let worst = filter.classes.iter().min().copied();
        ensure!(
            !filter.names_property() || worst.is_none_or(|class| class >= Class::Hollow),
            "a run stores properties only for plane, quasi and hollow pairs; `rollatlas inspect` gives those of any pair"
        );
        let rollers_only = filter.names_property() || filter.stable.is_some() || worst >= Some(Class::Hollow);
        let matrix = if rollers_only { Matrix::default() } else { run.matrix()? };
        let faces = run.solids()?.into_iter().map(|solid| (solid.id, solid.map.face_count())).collect();
        Ok(Query { filter, rollers: run.rollers()?, matrix, faces })
    }

    /// In the order of the run's tables.
    pub fn matches(&self) -> impl Iterator<Item = Match<'_>> {
        let (matrix, rollers) = (&self.matrix, self.rollers.iter());
        let rollers_only = matrix.tilings.list.is_empty();
        let by_pair: FxHashMap<(&str, &str), &Roller> =
            rollers.clone().filter(|_| !rollers_only).map(|row| ((&*row.solid, &*row.tiling), row)).collect();
        let all = matrix.pairs().map(move |(solid, tiling, verdict)| {
            let (solid, tiling) = (&*matrix.solids.list[solid], &*matrix.tilings.list[tiling]);
            (
                solid,
                tiling,
                verdict,
                (verdict.class() >= Class::Hollow).then(|| by_pair.get(&(solid, tiling)).copied()).flatten(),
            )
        });
        let rollers = rollers
            .filter(move |_| rollers_only)
            .map(|row| (&*row.solid, &*row.tiling, row.verdict, Some(row)));
        let pairs = all.chain(rollers).map(|(solid, tiling, verdict, roller)| Match {
            solid,
            tiling,
            k: Matrix::k_of(tiling),
            faces: self.faces.get(solid).copied().unwrap_or(0),
            verdict,
            roller,
        });
        pairs.filter(|pair| self.filter.admits(pair))
    }
}
