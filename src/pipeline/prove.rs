//! Writes the certificates of a list of pairs.

use crate::disk::{Folder, Target, Writer};
use crate::store::read_pair_list;
use rayon::prelude::*;
use rollatlas_core::catalog;
use rollatlas_core::error::{Error, Result};
use rollatlas_core::roll::{Rolling, Rule};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;
use rollatlas_formats::Finder;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A tiling, and the solids that are listed with it, each with its line.
struct Job {
    form: Form,
    solids: Vec<(usize, Solid)>,
}

/// Why the pair on a line has no certificate.
type Failures = BTreeMap<usize, Error>;

fn file_name(solid: &Solid, tiling: &str) -> String {
    format!("{}-on-{tiling}.json", solid.id())
}

/// Finding a tiling can take long, so each is found once.
fn jobs(list: &Path, finder: &Finder, failures: &mut Failures) -> Result<Vec<Job>> {
    let mut by_tiling = BTreeMap::<String, Vec<(usize, String)>>::new();
    for (line, solid, tiling) in read_pair_list(list)? {
        by_tiling.entry(tiling).or_default().push((line, solid));
    }
    let mut jobs = Vec::new();
    for (tiling, rows) in by_tiling {
        let form = finder.form(&tiling);
        let mut solids = Vec::new();
        for (line, solid) in rows {
            match finder.solid(&solid).and_then(|solid| form.as_ref().map(|_| solid).map_err(Error::clone)) {
                Ok(solid) => solids.push((line, solid)),
                Err(error) => drop(failures.insert(line, error)),
            }
        }
        jobs.extend(form.map(|form| Job { form, solids }));
    }
    catalog::tell_apart(jobs.iter_mut().map(|job| &mut job.form));
    catalog::tell_apart(jobs.iter_mut().flat_map(|job| &mut job.solids).map(|(_, solid)| solid));
    Ok(jobs)
}

/// Returns how many certificates were written, and why the others were not.
pub fn prove_all(list: &Path, finder: &Finder, rule: Rule, out: Target) -> Result<(usize, Vec<Error>)> {
    let mut failures = Failures::new();
    let jobs = jobs(list, finder, &mut failures)?;
    let folder = Folder::open(out, Writer::Prove)?;
    let names = jobs.iter().flat_map(|job| {
        let tiling = catalog::tiling_id(&job.form);
        job.solids.iter().map(move |(_, solid)| file_name(solid, &tiling))
    });
    folder.check_ahead(names, |_| true)?;

    let mut written = BTreeSet::new();
    folder.publish(|stage| {
        for Job { form, solids } in jobs {
            let tiling = &catalog::tiling(form);
            let prove = |solid| Ok(Rolling::with_rule(solid, tiling, rule)?.certificate()?.to_json());
            let certificates: Vec<Result<String>> =
                solids.par_iter().map(|(_, solid)| prove(solid)).collect();
            for ((line, solid), certificate) in solids.iter().zip(certificates) {
                match certificate {
                    Ok(text) => {
                        let name = file_name(solid, tiling.id());
                        stage.write(&name, text)?;
                        written.insert(name);
                    }
                    Err(error) => drop(failures.insert(*line, error)),
                }
            }
        }
        Ok(())
    })?;
    let locate = |(line, error): (usize, Error)| {
        Error::new(error.kind(), error).at(format!("line {line}")).in_file(list)
    };
    Ok((written.len(), failures.into_iter().map(locate).collect()))
}
