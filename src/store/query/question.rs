//! What is asked of a run, and whether its parts make sense together. None of this reads the run.

use super::condition::Condition;
use super::field::{Field, Owner};
use super::order::SortKey;
use crate::store::schema::{SOLID, TILING, Type};
use itertools::Itertools;
use rollatlas_core::describe;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::roll::Class;

/// What a row of the answer stands for.
pub enum Subject {
    Pairs,
    /// The first pair of each group with equal values in these columns.
    FirstPer(Vec<&'static Field>),
    /// Each such group, with the count of its pairs.
    Groups {
        keys: Vec<&'static Field>,
        with_empty: bool,
    },
}

pub struct Question {
    /// All must hold.
    pub conditions: Vec<Condition>,
    pub subject: Subject,
    pub sort: Vec<SortKey>,
    pub shown: Vec<&'static Field>,
    pub limit: usize,
    /// The most that rows may take while they wait to be sorted, grouped or aligned.
    pub megabytes: u32,
}

/// Whether the pairs of a group agree in a column, as those of one tiling do in its cells.
fn is_determined(field: &Field, keys: &[&Field]) -> bool {
    let is_owners_id = |key: &&Field| key.owner == field.owner && [SOLID, TILING].contains(key.column);
    keys.contains(&field) || keys.iter().any(is_owners_id)
}

impl Subject {
    /// The columns that a group has unless others are chosen.
    pub fn group_fields(&self) -> Option<Vec<&'static Field>> {
        let Subject::Groups { keys, .. } = self else { return None };
        Some(keys.iter().copied().chain([Field::pairs()]).collect())
    }

    /// Every column that such a row has.
    pub fn all_fields(&self) -> Vec<&'static Field> {
        match self {
            Subject::Groups { keys, .. } => Field::of_pairs()
                .filter(|column| is_determined(column, keys))
                .chain([Field::pairs()])
                .collect(),
            _ => Field::of_pairs().collect(),
        }
    }

    pub(super) fn keys(&self) -> &[&'static Field] {
        match self {
            Subject::Pairs => &[],
            Subject::FirstPer(keys) | Subject::Groups { keys, .. } => keys,
        }
    }
}

/// Best first, as in `plane, quasi and hollow`.
fn listed(classes: &[Class]) -> String {
    describe::listed(classes.iter().rev().map(Class::to_string), "and")
}

/// With no class selected there is no pair, and so no false answer.
fn check_is_filled(field: &Field, selected: &[Class]) -> Result<()> {
    let filled: Vec<Class> = Class::ALL.into_iter().filter(|&class| field.is_filled_for(class)).collect();
    let hint =
        if field.is_property() { "; `rollatlas inspect` gives the properties of any pair" } else { "" };
    ensure!(
        selected.is_empty() || selected.iter().any(|class| filled.contains(class)),
        Unsupported: "a run stores {} only for {} pairs, and the question selects only {} pairs{hint}",
        field.name,
        listed(&filled),
        listed(selected)
    );
    Ok(())
}

impl Question {
    /// The conditions that choose pairs, or else those that choose groups by their count.
    pub(super) fn conditions_on(&self, groups: bool) -> impl Iterator<Item = &Condition> {
        self.conditions
            .iter()
            .filter(move |condition| condition.fields().any(|field| field == Field::pairs()) == groups)
    }

    /// The columns that decide which rows there are, and in which order.
    pub(super) fn deciding(&self) -> impl Iterator<Item = &'static Field> {
        let sorted = self.sort.iter().map(|key| key.field);
        let tested = self.conditions.iter().flat_map(Condition::fields);
        tested.chain(sorted).chain(self.subject.keys().iter().copied())
    }

    /// The columns that matching pairs must bring along, each once, the keys of groups first.
    pub(super) fn used(&self) -> Vec<&'static Field> {
        let sorted = self.sort.iter().map(|key| &key.field);
        let given = self.subject.keys().iter().chain(&self.shown).chain(sorted).copied();
        let all = given.chain(self.conditions_on(true).flat_map(Condition::fields));
        all.filter(|field| field.owner != Owner::Group).unique_by(|field| field.name).collect()
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(!self.subject.keys().contains(&Field::pairs()), "pairs counts a group, and cannot form one");
        let Subject::Groups { keys, .. } = &self.subject else {
            let is_named =
                self.deciding().chain(self.shown.iter().copied()).any(|field| field.owner == Owner::Group);
            ensure!(!is_named, "the column pairs needs --group-by");
            return Ok(());
        };
        for field in self.used() {
            ensure!(
                is_determined(field, keys),
                "the pairs of a group may differ in {}, so it has only the columns {}; --first-per gives one pair of each group",
                field.name,
                self.subject.all_fields().iter().map(|field| field.name).join(", ")
            );
        }
        Ok(())
    }

    /// The classes whose pairs can match. It fails if a deciding column is empty for all of them:
    /// the answer would look like one about that column, and be none.
    pub(super) fn classes(&self) -> Result<Vec<Class>> {
        let needed =
            self.conditions.iter().filter(|condition| condition.needs_value()).flat_map(Condition::fields);
        let needed: Vec<&Field> = needed.collect();
        let is_asked_for = |class| self.conditions.iter().any(|condition| condition.asks_for(class));
        let asks_for_worse = Class::ALL.into_iter().any(|class| class < Class::Hollow && is_asked_for(class));
        ensure!(
            !(asks_for_worse && needed.iter().any(|field| field.is_property())),
            Unsupported: "a run stores properties only for plane, quasi and hollow pairs; `rollatlas inspect` gives those of any pair"
        );
        let mut selected = Class::ALL.to_vec();
        for condition in self.conditions.iter().filter(|candidate| candidate.field.kind == Type::Class) {
            selected.retain(|&class| condition.admits(class as u8) != Some(false));
        }
        for field in needed {
            check_is_filled(field, &selected)?;
            selected.retain(|&class| field.is_filled_for(class));
        }
        self.deciding().try_for_each(|field| check_is_filled(field, &selected))?;
        Ok(selected)
    }

    /// Whether the answer has the groups without a matching pair: if that is asked, or if a condition on
    /// `pairs` lets them pass. Only solids and tilings are there whether or not they have such a pair.
    pub(super) fn has_empty_groups(&self) -> Result<bool> {
        let Subject::Groups { keys, with_empty } = &self.subject else { return Ok(false) };
        let admits = |count| self.conditions_on(true).all(|condition| condition.admits(count) != Some(false));
        let are_admitted = self.conditions_on(true).count() > 0 && admits(0);
        let Some(key) = keys.iter().find(|key| key.owner == Owner::Pair) else {
            return Ok(*with_empty || are_admitted);
        };
        let are_wanted = *with_empty || are_admitted && !admits(1);
        let name = key.name;
        ensure!(!are_wanted, "only columns of solids and tilings have empty groups, and {name} is a pair's");
        Ok(false)
    }

    /// `held` says what takes the memory, and `remedy` how to need less.
    pub fn check_memory(&self, bytes: usize, held: &str, remedy: &str) -> Result<()> {
        let (most, fits) = (self.megabytes, bytes as u64 <= u64::from(self.megabytes) << 20);
        ensure!(fits, TooLarge: "the {held} take more than the limit of {most} MB; {remedy}, or raise --memory");
        Ok(())
    }
}
