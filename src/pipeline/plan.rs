//! What a run is to do, and how that is cut into units of work.

use crate::store::{Manifest, Selection, Shard};
use rollatlas_core::catalog;
use rollatlas_core::limits;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use rollatlas_core::tiling::enumerate::{Branch, PUBLISHED_COUNTS, branches};

/// A fingerprint of all the code that cuts the work and makes its records. Journals and shards
/// from other code are not mixed with this code's.
pub fn build() -> String {
    let own = [include_str!("plan.rs"), include_str!("classify.rs"), include_str!("../store/record.rs")];
    format!("{:08x}{:08x}", rollatlas_core::fingerprint(), crc32fast::hash(own.concat().as_bytes()))
}

pub enum Tilings {
    UpTo(u32),
    Listed(Vec<Form>),
}

pub struct Plan {
    pub(super) solids: Vec<Solid>,
    tilings: Tilings,
    /// Whether to write `components.parquet`; by default, only in a small run.
    pub components: Option<bool>,
    /// The most sheets to draw; `None` for tables only.
    pub sheets: Option<usize>,
    /// The index, from 1, and the count.
    pub shard: Option<(usize, usize)>,
}

pub enum Unit<'a> {
    Branch(Box<Branch>),
    Listed(&'a Form),
}

impl Unit<'_> {
    pub fn forms(&self) -> Vec<Form> {
        match self {
            Unit::Branch(branch) => branch.forms().into_iter().map(catalog::in_catalog_hand).collect(),
            Unit::Listed(form) => vec![(*form).clone()],
        }
    }
}

impl Plan {
    /// A plan for tables only. Order and repeats in the lists do not matter.
    pub fn new(mut solids: Vec<Solid>, mut tilings: Tilings) -> Plan {
        solids.sort_by_cached_key(|solid| catalog::solid_order(&solid.id));
        solids.dedup_by(|a, b| a.id == b.id);
        if let Tilings::Listed(forms) = &mut tilings {
            forms.sort_by_cached_key(|form| (form.vertex_types.len(), catalog::tiling_id(form)));
            forms.dedup();
        }
        Plan { solids, tilings, components: None, sheets: None, shard: None }
    }

    pub(super) fn manifest(&self) -> Manifest {
        let (max_k, tilings, count) = match &self.tilings {
            Tilings::UpTo(k) => (Some(*k), None, PUBLISHED_COUNTS.iter().take(*k as usize).sum()),
            Tilings::Listed(forms) => {
                (None, Some(forms.iter().map(catalog::tiling_id).collect()), forms.len() as u64)
            }
        };
        let small = count * self.solids.len() as u64 <= limits::SMALL_RUN_PAIRS
            && max_k <= Some(PUBLISHED_COUNTS.len() as u32);
        let solids = self.solids.iter().map(|solid| solid.id.clone()).collect();
        let selection = Selection {
            solids,
            max_k,
            tilings,
            components: self.components.unwrap_or(small),
            sheets: self.sheets,
        };
        Manifest::new(selection, self.shard.map(|(index, count)| Shard { index, count, build: build() }))
    }

    /// This shard's units with their numbers. They are shuffled, always alike, so that shards are
    /// of similar size and the work done foretells the work left.
    pub(super) fn units(&self) -> Vec<(usize, Unit<'_>)> {
        let units: Vec<Unit> = match &self.tilings {
            Tilings::UpTo(k) => {
                branches(*k).into_iter().map(|branch| Unit::Branch(Box::new(branch))).collect()
            }
            Tilings::Listed(forms) => forms.iter().map(Unit::Listed).collect(),
        };
        let mut units: Vec<_> = units.into_iter().enumerate().collect();
        units.sort_by_cached_key(|(place, _)| rollatlas_core::map::digest(&place.to_string()));
        let (index, count) = self.shard.unwrap_or((1, 1));
        units.into_iter().skip(index - 1).step_by(count).collect()
    }
}
