//! The enumerated tilings, kept for a process that asks for many by id. [`Tiling::find`]
//! enumerates anew for each.

use super::{names, tiling_id, tilings};
use crate::error::{Result, ensure};
use crate::limits;
use crate::stop::Stop;
use crate::tiling::{Form, Tiling};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A tiling that is not unrolled, and so takes a fraction of the memory.
#[derive(Debug)]
pub struct NamedForm {
    /// Its id in every table.
    pub id: String,
    /// Its canonical form.
    pub form: Form,
}

impl NamedForm {
    /// Gives the form its id.
    pub fn new(form: Form) -> NamedForm {
        NamedForm { id: tiling_id(&form), form }
    }

    /// The number of its orbits of vertices.
    pub fn k(&self) -> u32 {
        self.form.vertex_types.len() as u32
    }

    /// Sorts as tables do.
    pub(crate) fn order(&self) -> (u32, &str) {
        (self.k(), &self.id)
    }

    /// The tiling, with its period.
    pub fn unroll(&self) -> Tiling {
        Tiling::new(self.id.clone(), self.form.clone())
    }
}

/// Every tiling up to some k, in the order of the tables.
type Listing = Arc<[Arc<NamedForm>]>;

fn max_k_of(listing: &Listing) -> u32 {
    listing.last().map_or(0, |last| last.k())
}

/// Grows to the largest k that it is asked for. Threads share one.
#[derive(Default)]
pub struct Census(Mutex<Listing>);

impl Census {
    fn kept(&self) -> MutexGuard<'_, Listing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A listing that goes at least to `max_k`. The lock is not held while it is enumerated.
    fn covering(&self, max_k: u32, stop: &Stop) -> Result<Listing> {
        if max_k_of(&self.kept()) < max_k {
            let found = tilings::enumerated_until(max_k, stop)?;
            let listing = found.into_iter().map(|(id, form)| Arc::new(NamedForm { id, form })).collect();
            let mut kept = self.kept();
            if max_k_of(&kept) < max_k {
                *kept = listing;
            }
        }
        Ok(self.kept().clone())
    }

    /// Every tiling with k ≤ `max_k`, in the order of the tables.
    pub fn up_to(&self, max_k: u32, stop: &Stop) -> Result<Vec<Arc<NamedForm>>> {
        let most = limits::HELD_K;
        ensure!((1..=most).contains(&max_k), OutOfRange: "k must be from 1 to {most}, not {max_k}");
        Ok(self.covering(max_k, stop)?.iter().take_while(|entry| entry.k() <= max_k).cloned().collect())
    }

    /// The one tiling that each text means, from `find_other` unless it is the id of an enumerated one.
    pub fn find_each(
        &self,
        texts: &[&str],
        find_other: impl Fn(&str) -> Result<Form>,
        stop: &Stop,
    ) -> Result<Vec<Arc<NamedForm>>> {
        let k_of = |text: &str| names::split_id(text).map(|(k, _)| k);
        let ks = texts.iter().filter_map(|text| k_of(text));
        let listing = self.covering(ks.filter(|&k| k <= limits::LOOKUP_K).max().unwrap_or(0), stop)?;
        let listed = |id: &str| {
            let wanted = (k_of(id)?, id);
            let place = listing.binary_search_by(|entry| entry.order().cmp(&wanted)).ok()?;
            Some(&listing[place])
        };
        let find = |text: &str| {
            stop.check()?;
            if let Some(found) = listed(text) {
                return Ok(Arc::clone(found));
            }
            let form = match text.strip_suffix("_mirror").and_then(listed) {
                Some(original) => original.form.mirror(),
                None => find_other(text)?,
            };
            Ok(Arc::new(NamedForm::new(form)))
        };
        texts.iter().map(|text| find(text)).collect()
    }
}

#[test]
fn the_census_finds_what_is_found_by_name_and_keeps_nothing_half_done() {
    let census = Census::default();
    let stopped = Stop::default();
    stopped.request();
    assert!(census.up_to(5, &stopped).is_err());

    let texts = ["1u04_mirror", "5u-0ab2d9844a84041b", "3U15", "kagome", "1u02_mirror"];
    let found = census.find_each(&texts, |text| Ok(Tiling::find(text)?.form), &Stop::default()).unwrap();
    for (text, entry) in texts.iter().zip(found) {
        let expected = Tiling::find(text).unwrap();
        assert_eq!((&entry.id, &entry.form), (&expected.id, &expected.form));
    }
    assert_eq!(census.up_to(2, &Stop::default()).unwrap().len(), 11 + 20);
}
