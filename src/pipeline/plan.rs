//! What a run is to do, and how that is cut into units of work.

use crate::store::{Manifest, Selection, Shard};
use rollatlas_core::catalog::{self, Identified};
use rollatlas_core::error::{Error, Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::{Fit, Method, Rule};
use rollatlas_core::shapes::Polygons;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use rollatlas_core::tiling::enumerate::{Branch, PUBLISHED_COUNTS, branches};
use rollatlas_formats::{Finder, Found};
use std::cell::LazyCell;
use std::path::Path;

/// A fingerprint of all the code that cuts the work, and makes and stores its records. Journals and
/// shards from other code are not mixed with this code's.
pub fn build() -> String {
    let sources = [
        include_str!("plan.rs"),
        include_str!("classify.rs"),
        include_str!("../store/journal.rs"),
        include_str!("../store/schema.rs"),
        include_str!("../store/rows.rs"),
    ];
    format!("{:08x}{:08x}", rollatlas_core::fingerprint(), crc32fast::hash(sources.concat().as_bytes()))
}

/// A run as the user asks for it.
pub struct Request {
    /// Ids, names, files or folders. An empty list stands for the thesis's, or with `max_k` for all.
    pub solids: Vec<String>,
    pub tilings: Vec<String>,
    pub max_k: Option<u32>,
    /// Whether to write `components.parquet`; by default, only in a small run.
    pub components: Option<bool>,
    /// The most sheets to draw; `None` for tables only.
    pub sheets: Option<usize>,
    /// The index, from 1, and the count.
    pub shard: Option<(usize, usize)>,
    pub fit: Rule,
    /// `None` for the fast method, checked by the plain search.
    pub method: Option<Method>,
}

enum Tilings {
    UpTo(u32),
    Listed(Vec<Form>),
}

pub struct Plan {
    pub(super) solids: Vec<Solid>,
    tilings: Tilings,
    request: Request,
}

/// Entries, each with the argument or the file that gave it.
type Sourced<T> = Vec<(String, T)>;

fn accepted<T>(found: Found<T>, refused: &mut Vec<Error>) -> Sourced<T> {
    refused.extend(found.refused);
    found.entries
}

/// Leaves out a file of each pair for which the numbers cannot tell which faces fit. Where both are files, it is the
/// solid's only if that is rounded more coarsely.
fn leave_out_ambiguous(solids: &mut Sourced<Solid>, floors: &mut Sourced<Form>, refused: &mut Vec<Error>) {
    floors.retain(|(floor_source, form)| {
        let is_file = form.nameless().is_some();
        let tiling = LazyCell::new(|| catalog::tiling(form.clone()));
        let mut is_kept = true;
        solids.retain(|(solid_source, solid)| {
            let solid_is_file = catalog::is_nameless(solid.id());
            let checked =
                (is_kept && (is_file || solid_is_file)).then(|| Fit::all(solid, &*tiling, Rule::Shape));
            let Some(Err(error)) = checked else { return true };
            is_kept = solid_is_file && (!is_file || solid.rounding() > tiling.rounding());
            let [file, other] =
                if is_kept { [solid_source, floor_source] } else { [floor_source, solid_source] };
            refused.push(error.at(format_args!("with {other}")).in_file(Path::new(file)));
            !is_kept
        });
        is_kept
    });
}

pub enum Unit<'a> {
    Branch(Box<Branch>),
    Listed(&'a Form),
}

impl Unit<'_> {
    /// Passes on the unit's forms a few at a time, since a branch can have tens of thousands.
    pub fn in_batches(&self, mut take: impl FnMut(Vec<Form>) -> Result<()>) -> Result<()> {
        const BATCH: usize = 256;
        let mut batch = Vec::new();
        let mut outcome = Ok(());
        match self {
            Unit::Listed(form) => batch.push((*form).clone()),
            Unit::Branch(branch) => branch.for_each(&mut |form| {
                if outcome.is_ok() {
                    batch.push(catalog::in_catalog_hand(form));
                }
                if batch.len() == BATCH {
                    outcome = take(std::mem::take(&mut batch));
                }
            }),
        }
        outcome.and_then(|()| take(batch))
    }
}

impl Plan {
    /// Order and repeats in the lists do not matter. Inputs that cannot be read are left out, and
    /// their errors added to `refused`.
    pub fn new(request: Request, finder: &Finder, refused: &mut Vec<Error>) -> Result<Plan> {
        let or_else = |listed: &[String], word: &str| {
            if listed.is_empty() { vec![word.into()] } else { listed.to_vec() }
        };
        let usual_solids = if request.max_k.is_some() { "all" } else { "thesis" };
        let mut solids = accepted(finder.solids(&or_else(&request.solids, usual_solids))?, refused);
        // With `max_k` the thesis's tilings stand in for all: they have every set of regular tiles.
        let mut floors = accepted(finder.tilings(&or_else(&request.tilings, "thesis"))?, refused);
        if request.fit == Rule::Shape {
            leave_out_ambiguous(&mut solids, &mut floors, refused);
        }
        let solids: Vec<Solid> = solids.into_iter().map(|(_, solid)| solid).collect();
        let mut tilings = match request.max_k.filter(|_| request.tilings.is_empty()) {
            Some(k) => Tilings::UpTo(k),
            None => Tilings::Listed(floors.into_iter().map(|(_, form)| form).collect()),
        };
        ensure!(!solids.is_empty(), "no solid is left to roll");
        let solids = catalog::in_table_order(solids);
        if let Tilings::Listed(forms) = &mut tilings {
            ensure!(!forms.is_empty(), "no tiling is left to roll on");
            forms.sort_by_cached_key(|form| (form.vertex_types.len(), catalog::tiling_id(form)));
            forms.dedup_by_key(|form| catalog::tiling_id(form));
        }
        Ok(Plan { solids, tilings, request })
    }

    /// The tilings of the whole run; beyond the published counts, at least so many.
    fn all_tilings(&self) -> u64 {
        match &self.tilings {
            Tilings::UpTo(k) => PUBLISHED_COUNTS.iter().take(*k as usize).sum(),
            Tilings::Listed(forms) => forms.len() as u64,
        }
    }

    /// The number of tilings in this shard, if all shards are of one size.
    pub(super) fn expected_tilings(&self) -> usize {
        self.all_tilings() as usize / self.request.shard.map_or(1, |(_, count)| count)
    }

    pub(super) fn all_pairs(&self) -> u64 {
        self.all_tilings() * self.solids.len() as u64
    }

    fn is_small(&self) -> bool {
        let is_counted = !matches!(self.tilings, Tilings::UpTo(k) if k as usize > PUBLISHED_COUNTS.len());
        is_counted && self.all_pairs() <= limits::SMALL_RUN_PAIRS
    }

    fn is_regular(&self) -> bool {
        let forms = if let Tilings::Listed(forms) = &self.tilings { &forms[..] } else { &[] };
        self.solids.iter().all(Solid::is_regular) && forms.iter().all(Form::is_regular)
    }

    pub(super) fn manifest(&self) -> Manifest {
        let is_unnamed = |solid: &&Solid| catalog::is_nameless(solid.id());
        let mut selection = Selection {
            solids: self.solids.iter().map(|solid| solid.id().to_string()).collect(),
            max_k: None,
            tilings: None,
            components: self.request.components.unwrap_or_else(|| self.is_small()),
            sheets: self.request.sheets,
            method: self.request.method,
            fit: self.request.fit,
            has_sizes: self.request.fit == Rule::Shape && !self.is_regular(),
            forms: self
                .solids
                .iter()
                .filter(is_unnamed)
                .map(|solid| (solid.id().into(), solid.form()))
                .collect(),
        };
        match &self.tilings {
            Tilings::UpTo(k) => selection.max_k = Some(*k),
            Tilings::Listed(forms) => {
                selection.tilings = Some(forms.iter().map(catalog::tiling_id).collect())
            }
        }
        let shard = self.request.shard.map(|(index, count)| Shard { index, count, build: build() });
        Manifest::new(selection, shard, self.all_pairs())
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
        let (index, count) = self.request.shard.unwrap_or((1, 1));
        units.into_iter().skip(index - 1).step_by(count).collect()
    }
}
