//! Compares two runs, tables of pairs, or folders of `settle`.
//!
//! Solids and tilings that only one side has are listed apart, and their rows are no changes. Of the
//! rest, every column that the `schema` lists is compared, where both sides store it and the verdict
//! is the same. The summaries are not: each run's were held against its pairs.

mod compare;
mod kind;
mod side;

pub use compare::FieldChange;
pub use kind::Kind;

use super::axes::{Axes, Ids, PairPlace};
use super::check::DETAILS;
use super::csv::CsvReader;
use super::run::Run;
use super::schema::*;
use super::settled;
use compare::{Comparison, VerdictChange};
use itertools::Itertools;
use rollatlas_core::error::{Result, ShowPath, ensure};
use rollatlas_core::roll::{Rule, Verdict};
use rustc_hash::FxHashSet;
use serde::Serialize;
use side::{Aligned, Compared};
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// What only one side has is a difference.
    Everything,
    /// What only one side has is left out.
    Common,
}

/// The numbers of pairs that only one side has.
#[derive(Clone, Copy, Serialize)]
pub struct LeftOut {
    pub old: u64,
    pub new: u64,
}

/// A pair whose verdict differs; `None` where a CSV file lacks the pair.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    pub solid: &'a str,
    pub tiling: &'a str,
    pub old: Option<Verdict>,
    pub new: Option<Verdict>,
}

impl Change<'_> {
    pub fn kind(&self) -> Kind {
        Kind::of_verdicts(self.old, self.new)
    }
}

/// The ids that only one side has.
#[derive(Default, Serialize)]
pub struct Unshared {
    pub added_solids: Vec<String>,
    pub removed_solids: Vec<String>,
    pub added_tilings: Vec<String>,
    pub removed_tilings: Vec<String>,
}

impl Unshared {
    fn new(old: &Axes, new: &Axes) -> Unshared {
        let only_in = |ids: &Ids, others: &Ids| {
            let mut last = 0;
            ids.iter().filter(|id| others.find_after(id, &mut last).is_none()).map(String::from).collect()
        };
        Unshared {
            added_solids: only_in(&new.solids, &old.solids),
            removed_solids: only_in(&old.solids, &new.solids),
            added_tilings: only_in(&new.tilings, &old.tilings),
            removed_tilings: only_in(&old.tilings, &new.tilings),
        }
    }

    /// Each list, with what happened to its ids and the noun for one of them.
    pub fn lists(&self) -> [(Kind, &'static str, &[String]); 4] {
        [
            (Kind::Added, "solid", &self.added_solids),
            (Kind::Removed, "solid", &self.removed_solids),
            (Kind::Added, "tiling", &self.added_tilings),
            (Kind::Removed, "tiling", &self.removed_tilings),
        ]
    }
}

/// What two runs, or two folders of `settle`, say beyond the verdicts.
#[derive(Default)]
pub struct Fields {
    /// `None` if a side does not store them. The first are those of the components.
    pub bases: Option<Vec<FieldChange>>,
    pub properties: Option<Vec<FieldChange>>,
    /// The columns that a side lacks.
    pub uncompared: Vec<&'static str>,
    /// The kinds that the others could show.
    visible: Vec<Kind>,
}

impl Fields {
    /// The columns of a table that are to be compared. The others are noted.
    fn choose(&mut self, mut columns: Vec<&'static Column>, absent: &[&Column]) -> Vec<&'static Column> {
        columns.retain(|column| ![SOLID, TILING, CLASS, STABLE, FIT].contains(column));
        self.uncompared
            .extend(columns.extract_if(.., |column| absent.contains(column)).map(|column| column.name));
        self.visible.extend(columns.iter().map(|column| Kind::of_column(column)));
        columns
    }

    fn of_runs(comparison: &Comparison, old: &Run, new: &Run, changed: &[VerdictChange]) -> Result<Fields> {
        let has_same_tilings = old.axes().tilings.iter().eq(new.axes().tilings.iter());
        let changed_solids =
            FxHashSet::from_iter(changed.iter().map(|change| PairPlace::of_key(change.key).solid));
        // These two columns follow from a solid's verdicts on all of a run's tilings, and one is a place among those.
        let is_first_plane = |column: &Column| [FIRST_PLANE_K, FIRST_PLANE_TILING].contains(column);
        let mut fields = Fields::default();
        let mut properties = Vec::new();
        for table in [&ROLLERS, &EXTENTS, &TILINGS, &SOLIDS, &COMPONENTS] {
            if *table == COMPONENTS && !(old.has(table) && new.has(table)) {
                continue;
            }
            let due = old.manifest.selection.columns(table).filter(|column| {
                new.manifest.selection.has(column) && (has_same_tilings || !is_first_plane(column))
            });
            let columns = fields.choose(due.collect(), &[old.absent(table)?, new.absent(table)?].concat());
            let are_pairs = table.has(&SOLID) && table.has(&TILING);
            let counts = |place: PairPlace, column: &Column| {
                if is_first_plane(column) {
                    return !changed_solids.contains(&place.solid);
                }
                !are_pairs || changed.binary_search_by_key(&place.key(), |change| change.key).is_err()
            };
            let are_equal = columns.is_empty()
                || [old, new].map(|run| run.sums.get(run.manifest.file(table))).iter().all_equal();
            let mut changes =
                if are_equal { Vec::new() } else { comparison.fields(table, &columns, counts)? };
            if *table == COMPONENTS {
                fields.bases = Some(changes.extract_if(.., |change| change.kind == Kind::Bases).collect());
            }
            properties.append(&mut changes);
        }
        Ok(Fields { properties: Some(properties), ..fields })
    }

    fn of_settled(comparison: &Comparison, folders: [&Path; 2]) -> Result<Fields> {
        let [old, new] = folders.map(|folder| CsvReader::open(&folder.join(SETTLED.file), &SETTLED));
        let mut fields = Fields::default();
        let columns =
            fields.choose(SETTLED.columns.iter().collect(), &[old?.absent(), new?.absent()].concat());
        let mut changes = comparison.fields(&SETTLED, &columns, |_, _| true)?;
        for solid in comparison.shared_solids() {
            if let [Some(old), Some(new)] = folders.map(|folder| settled::proof_checksum(folder, solid))
                && old != new
            {
                let [old, new] = [old, new].map(|sum| format!("{sum:08x}"));
                let (solid, tiling, field) = (solid.into(), String::new(), "certificate_crc32");
                changes.push(FieldChange { solid, tiling, field, old, new, kind: Kind::Properties });
            }
        }
        // As with pairs, the rest of a row is compared only where the answer is the same.
        let answered = changes.iter().filter(|change| change.kind == Kind::Class);
        let answered: FxHashSet<String> = answered.map(|change| change.solid.clone()).collect();
        changes.retain(|change| change.kind == Kind::Class || !answered.contains(&change.solid));
        Ok(Fields { properties: Some(changes), ..fields })
    }
}

pub struct Diff {
    pub old: Compared,
    pub new: Compared,
    /// Pairs, or settled solids.
    pub compared: u64,
    /// `None` unless the scope is the common pairs.
    pub left_out: Option<LeftOut>,
    pub transitions: BTreeMap<(Option<Verdict>, Option<Verdict>), u64>,
    pub unshared: Unshared,
    pub fields: Fields,
    changed: Vec<VerdictChange>,
}

/// The side in whose places both are compared. A run's rows are read in its own order.
fn lead<'a>(old: &'a Compared, new: &'a Compared) -> &'a Axes {
    if old.run().is_none() && new.run().is_some() { new.axes() } else { old.axes() }
}

fn checked(side: Compared, details: &[&'static Table]) -> Result<Compared> {
    let Compared::Run(run) = side else { return Ok(side) };
    Ok(Compared::Run(Box::new(run.checked(details)?)))
}

impl Diff {
    pub fn new(old_path: &Path, new_path: &Path, scope: Scope) -> Result<Diff> {
        let (old, new) = rayon::join(|| Compared::read(old_path), || Compared::read(new_path));
        let (old, new) = (old?, new?);
        let (old_name, new_name) = (old_path.shown(), new_path.shown());
        let is_settled = matches!(old, Compared::Settled(..));
        ensure!(
            is_settled == matches!(new, Compared::Settled(..)),
            Mistaken: "only one of {old_name} and {new_name} is a folder of `settle`; give two of those, or two runs"
        );
        let is_shared =
            |table: &&Table| [&old, &new].iter().all(|side| side.run().is_some_and(|run| run.has(table)));
        let details: Vec<&Table> = DETAILS.into_iter().filter(is_shared).collect();
        let (old, new) = rayon::join(|| checked(old, &details), || checked(new, &details));
        let (old, new) = (old?, new?);

        let axes = lead(&old, &new);
        let comparison =
            Comparison { old: Aligned::new(&old, &new, axes), new: Aligned::new(&new, &old, axes), axes };
        let (changed, compared) = match is_settled {
            true => (Vec::new(), comparison.shared_solids().count() as u64),
            false => comparison.verdicts(scope)?,
        };
        ensure!(
            compared > 0 || scope == Scope::Everything,
            "{old_name} and {new_name} have no {} in common, so there is nothing to compare; without --common, what each has is listed",
            if is_settled { "solid" } else { "pair" }
        );
        let fields = match old.run().zip(new.run()) {
            Some((old, new)) => Fields::of_runs(&comparison, old, new, &changed)?,
            None if is_settled => Fields::of_settled(&comparison, [old_path, new_path])?,
            None => Fields::default(),
        };
        let mut transitions = BTreeMap::new();
        changed.iter().for_each(|change| *transitions.entry((change.old, change.new)).or_default() += 1);
        let is_common = scope == Scope::Common;
        let left_out =
            is_common.then(|| LeftOut { old: old.count() - compared, new: new.count() - compared });
        let unshared = if is_common { Unshared::default() } else { Unshared::new(old.axes(), new.axes()) };
        Ok(Diff { old, new, compared, left_out, transitions, unshared, fields, changed })
    }

    pub fn is_of_settled(&self) -> bool {
        matches!(self.old, Compared::Settled(..))
    }

    /// The old and the new rule of fit, if the sides answer different questions.
    pub fn fits(&self) -> Option<[Rule; 2]> {
        Some([self.old.fit(), self.new.fit()]).filter(|[old, new]| old != new)
    }

    /// The programs that made the old and the new run, if they differ. That alone is no difference of the results.
    pub fn makers(&self) -> Option<[String; 2]> {
        let [old, new] = [self.old.run()?, self.new.run()?].map(|run| run.manifest.maker());
        (old != new).then_some([old, new])
    }

    /// Whether both sides store anything in which a difference of this kind would show.
    pub fn can_show(&self, kind: Kind) -> bool {
        !kind.needs_runs() || self.fields.visible.contains(&kind)
    }

    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        let axes = lead(&self.old, &self.new);
        self.changed.iter().map(|&VerdictChange { key, old, new }| {
            let PairPlace { tiling, solid } = PairPlace::of_key(key);
            Change { solid: &axes.solids[solid], tiling: &axes.tilings[tiling], old, new }
        })
    }

    /// How many of the [`Diff::changes`] are of one kind.
    pub fn change_count(&self, kind: Kind) -> u64 {
        let of_kind = self.transitions.iter().filter(|&(&(old, new), _)| Kind::of_verdicts(old, new) == kind);
        of_kind.map(|(_, pairs)| pairs).sum()
    }

    /// The changed bases, and then the changed properties.
    pub fn field_changes(&self) -> impl Iterator<Item = &FieldChange> {
        self.fields.bases.iter().chain(&self.fields.properties).flatten()
    }

    /// The solid and the column of each changed value.
    pub fn changed_values(&self) -> impl Iterator<Item = (&str, &str)> {
        let verdicts = self.changes().filter_map(|Change { solid, old, new, .. }| {
            Some((solid, if old?.class() == new?.class() { STABLE.name } else { CLASS.name }))
        });
        verdicts.chain(self.field_changes().map(|change| (&*change.solid, change.field)))
    }

    /// All the differences of one kind.
    pub fn count(&self, kind: Kind) -> u64 {
        let fields = self.field_changes().filter(|change| change.kind == kind).count();
        let lists = self.unshared.lists().into_iter().filter(|&(listed, ..)| listed == kind);
        let ids: usize = lists.map(|(.., ids)| ids.len()).sum();
        self.change_count(kind) + (fields + ids) as u64
    }

    pub fn is_same(&self) -> bool {
        Kind::ALL.into_iter().all(|kind| self.count(kind) == 0)
    }
}
