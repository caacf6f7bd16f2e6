//! Filters the pairs of a run. Only plane, quasi and hollow pairs have stored properties.

use super::matrix::{Matrix, PairPlace};
use super::rollers::PropertyReader;
use super::run::Run;
use super::table::{Row, flatten, spelt};
use rollatlas_core::catalog::{self, Finder, Found};
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::formats::text::{self, quote};
use rollatlas_core::roll::{Class, Properties, Verdict};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

/// What a condition compares.
#[derive(Debug, Clone, Copy)]
pub enum Quantity {
    K,
    Faces,
    /// A number or a truth value among the [`Properties`], by its column.
    Property(&'static str),
}

impl FromStr for Quantity {
    type Err = Error;

    fn from_str(name: &str) -> Result<Quantity> {
        let mut properties = Vec::new();
        Properties::describe(|column, example| properties.extend(example.number().map(|_| column)));
        match name.replace('-', "_").as_str() {
            "k" => Ok(Quantity::K),
            "faces" => Ok(Quantity::Faces),
            wanted => match properties.iter().find(|&&column| column == wanted) {
                Some(column) => Ok(Quantity::Property(column)),
                None => Err(fault!("{} is not one of k, faces, {}", quote(name), properties.join(", "))),
            },
        }
    }
}

/// A comparison such as `density>=0.5`, `faces<=12` or `perfect=true`.
#[derive(Debug, Clone)]
pub struct Condition {
    quantity: Quantity,
    allowed: &'static [Ordering],
    value: f64,
}

impl Condition {
    pub fn equal(quantity: Quantity, value: u32) -> Condition {
        Condition { quantity, allowed: &[Equal], value: value.into() }
    }

    pub fn at_most(quantity: Quantity, value: u32) -> Condition {
        Condition { quantity, allowed: &[Less, Equal], value: value.into() }
    }

    fn holds(&self, pair: &MatchedPair, properties: Option<&Properties>) -> bool {
        let own = match self.quantity {
            Quantity::K => pair.k.map(f64::from),
            Quantity::Faces => Some(pair.faces as f64),
            Quantity::Property(column) => properties.and_then(|properties| number_in(properties, column)),
        };
        own.and_then(|own| own.partial_cmp(&self.value)).is_some_and(|order| self.allowed.contains(&order))
    }

    fn property(&self) -> Option<&'static str> {
        match self.quantity {
            Quantity::Property(column) => Some(column),
            Quantity::K | Quantity::Faces => None,
        }
    }
}

fn number_in(properties: &Properties, wanted: &str) -> Option<f64> {
    let mut number = None;
    let flattened = flatten(properties, |column, value| {
        if column == wanted {
            number = value.number();
        }
    });
    flattened.ok().and(number)
}

/// A decimal, a fraction or a truth value, rounded as the tables round.
fn parse_value(text: &str) -> Result<f64> {
    let exact = match (text, text.split_once('/')) {
        ("true", _) => 1.0,
        ("false", _) => 0.0,
        (_, Some((part, whole))) => text::number(part)? / text::number(whole)?,
        _ => text::number(text)?,
    };
    ensure!(exact.is_finite(), "{} is not a finite number", quote(text));
    Ok((exact * 1e6).round() / 1e6)
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(source: &str) -> Result<Condition> {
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
        for (operator, allowed) in OPERATORS {
            if let Some((name, value)) = source.split_once(operator) {
                return Ok(Condition { quantity: name.parse()?, allowed, value: parse_value(value)? });
            }
        }
        Err(fault!("expected a comparison such as density>=0.5"))
    }
}

/// Empty lists and `None` allow everything.
pub struct Filter {
    pub classes: Vec<Class>,
    pub stable: Option<bool>,
    /// Ids, names or files.
    pub solids: Vec<String>,
    pub tilings: Vec<String>,
    pub conditions: Vec<Condition>,
}

impl Filter {
    fn compares_properties(&self) -> bool {
        self.conditions.iter().any(|condition| condition.property().is_some())
    }

    /// No pair of a worse class can match.
    fn worst_class(&self) -> Class {
        let named = self.classes.iter().copied().min().unwrap_or(Class::Incompatible);
        if self.stable.is_some() || self.compares_properties() { named.max(Class::Hollow) } else { named }
    }
}

/// The columns of a result that come before the properties.
#[derive(Serialize, Deserialize)]
pub struct MatchedPair<'a> {
    solid: &'a str,
    tiling: &'a str,
    k: Option<u32>,
    faces: usize,
    class: Class,
    stable: Option<bool>,
}

impl Row for MatchedPair<'_> {
    type Of<'a> = MatchedPair<'a>;
    const REQUIRED: &'static [&'static str] = &[];
}

/// A row of the result. In JSON it has the keys and types of `inspect --json`.
pub struct Match<'a> {
    pair: MatchedPair<'a>,
    properties: Option<Properties>,
    query: &'a Query<'a>,
}

impl Match<'_> {
    pub fn columns() -> Vec<&'static str> {
        [MatchedPair::columns(), Properties::columns()].concat()
    }

    /// Every column with its value as the tables spell it. What the run does not store is empty.
    pub fn spelt(&self) -> Result<Vec<(&'static str, String)>> {
        let mut values = spelt(&self.pair)?;
        match &self.properties {
            Some(properties) => values.extend(spelt(properties)?),
            None => values.extend(self.query.property_columns.iter().map(|&column| (column, String::new()))),
        }
        for (column, value) in &mut values {
            if self.query.absent.contains(column) {
                value.clear();
            }
        }
        Ok(values)
    }
}

impl Serialize for Match<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        use serde::ser::Error;
        let mut object = serde_json::to_value(&self.pair).map_err(S::Error::custom)?;
        let mut properties = serde_json::to_value(&self.properties).map_err(S::Error::custom)?;
        for &column in &self.query.property_columns {
            let stored = properties.get_mut(column).filter(|_| !self.query.absent.contains(&column));
            object[column] = stored.map(serde_json::Value::take).unwrap_or_default();
        }
        object.serialize(serializer)
    }
}

/// The places of the entries that the run has. A word such as `all` may stand for others too.
fn places<T>(
    found: Found<T>,
    id_of: impl Fn(&T) -> String,
    place_of: impl Fn(&str) -> Option<usize>,
) -> Result<FxHashSet<usize>> {
    if let Some(error) = found.refused.into_iter().next() {
        return Err(error);
    }
    let mut places = FxHashSet::default();
    for of_one_word in found.entries.chunk_by(|(source, _), (other, _)| source == other) {
        let ids: Vec<String> = of_one_word.iter().map(|(_, entry)| id_of(entry)).collect();
        let known: Vec<usize> = ids.iter().filter_map(|id| place_of(id)).collect();
        ensure!(!known.is_empty(), UnknownName: "the run has no {}", ids[0]);
        places.extend(known);
    }
    Ok(places)
}

/// A filter with the tables that it is applied to.
pub struct Query<'a> {
    run: &'a Run,
    filter: Filter,
    /// The places that the filter names, or `None` for all.
    solids: Option<FxHashSet<usize>>,
    tilings: Option<FxHashSet<usize>>,
    /// It may lack the pairs that are too bad for the filter.
    matrix: Matrix,
    /// For each solid.
    faces: Vec<usize>,
    property_columns: Vec<&'static str>,
    /// Those of them that the run lacks.
    absent: Vec<&'static str>,
}

impl<'a> Query<'a> {
    /// `finder` resolves the filter's names, together with the run's own tilings.
    pub fn new(run: &'a Run, filter: Filter, mut finder: Finder) -> Result<Query<'a>> {
        let compared: Vec<&str> = filter.conditions.iter().filter_map(Condition::property).collect();
        ensure!(
            compared.is_empty() || filter.classes.iter().all(|&class| class >= Class::Hollow),
            Unsupported: "a run stores properties only for plane, quasi and hollow pairs; `rollatlas inspect` gives those of any pair"
        );
        let check = || if filter.worst_class() >= Class::Hollow { run.check_rollers() } else { run.check() };
        let (matrix, properties) = rayon::join(check, || run.check_properties());
        let matrix = matrix?;
        properties?;
        let absent = run.absent_properties()?;
        if let Some(column) = compared.iter().find(|column| absent.contains(column)) {
            return Err(fault!(Unsupported: "its rollers.csv has no column {column}").in_file(&run.folder));
        }

        let mut solids = None;
        if !filter.solids.is_empty() {
            let found = finder.solids(&filter.solids)?;
            solids = Some(places(found, |solid| solid.id.clone(), |id| matrix.solids.find(id))?);
        }
        let mut tilings = None;
        if !filter.tilings.is_empty() {
            let own = run.finder()?;
            finder.stored.extend(own.stored);
            finder.complete_to = finder.complete_to.max(own.complete_to);
            let found = finder.tilings(&filter.tilings)?;
            tilings = Some(places(found, catalog::tiling_id, |id| matrix.tilings.find(id))?);
        }

        Ok(Query {
            run,
            filter,
            solids,
            tilings,
            faces: run.solids()?.iter().map(|solid| solid.map.face_count()).collect(),
            property_columns: Properties::columns(),
            absent,
            matrix,
        })
    }

    /// In the order of the run's tables.
    pub fn matches(&self) -> Result<impl Iterator<Item = Result<Match<'_>>>> {
        let mut reader = PropertyReader::open(self.run, &self.matrix)?;
        let complete =
            move |(place, pair): (PairPlace, _)| self.complete(pair, place, &mut reader).transpose();
        Ok(self.candidates().filter_map(complete))
    }

    /// The number of matches.
    pub fn count(&self) -> Result<usize> {
        if self.filter.compares_properties() {
            self.matches()?.map(|found| found.map(|_| 1)).sum()
        } else {
            Ok(self.candidates().count())
        }
    }

    /// The pairs that match as far as their properties do not matter.
    fn candidates(&self) -> impl Iterator<Item = (PairPlace, MatchedPair<'_>)> {
        let Filter { classes, stable, conditions, .. } = &self.filter;
        let is_admitted = move |(place, verdict): &(PairPlace, Verdict)| {
            (classes.is_empty() || classes.contains(&verdict.class()))
                && (stable.is_none() || *stable == verdict.stable())
                && self.solids.as_ref().is_none_or(|solids| solids.contains(&place.solid))
                && self.tilings.as_ref().is_none_or(|tilings| tilings.contains(&place.tiling))
        };
        let admitted = self.matrix.pairs_from(self.filter.worst_class()).filter(is_admitted);
        admitted.filter_map(move |(place, verdict)| {
            let pair = MatchedPair {
                solid: &self.matrix.solids.list[place.solid],
                tiling: &self.matrix.tilings.list[place.tiling],
                k: self.matrix.k(place.tiling),
                faces: self.faces[place.solid],
                class: verdict.class(),
                stable: verdict.stable(),
            };
            let may_hold =
                |condition: &Condition| condition.property().is_some() || condition.holds(&pair, None);
            conditions.iter().all(may_hold).then_some((place, pair))
        })
    }

    /// A candidate with its properties, if they match too.
    fn complete<'q>(
        &'q self,
        pair: MatchedPair<'q>,
        place: PairPlace,
        reader: &mut PropertyReader,
    ) -> Result<Option<Match<'q>>> {
        let properties = (pair.class >= Class::Hollow).then(|| reader.of(place)).transpose()?;
        let holds =
            self.filter.conditions.iter().all(|condition| condition.holds(&pair, properties.as_ref()));
        Ok(holds.then_some(Match { pair, properties, query: self }))
    }
}
