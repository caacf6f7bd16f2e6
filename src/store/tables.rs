//! Writes a run's tables from its records, a batch of tilings at a time.

use super::manifest::BATCH;
use super::parquet::{self, ComponentWriter, Components};
use super::{Index, Manifest, Record};
use rayon::prelude::*;
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::roll::{Class, Properties, Verdict};
use rollatlas_core::solid::Solid;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const PAIRS: &str = "solid,tiling,k,class,stable\n";
const ROLLERS: &str = "solid,tiling,class,stable,components,best_components,stable_share,face_complete_share,\
                       orientation_complete_share,face_static,perfect,density,density_exact,basis,start\n";
const TILINGS: &str = "tiling,k,vertex_types,cells,chiral,form\n";
const SOLIDS: &str = "solid,name,faces,edges,vertices,first_plane_k,first_plane_tiling,form\n";

/// No field here is a user's text, and those that can hold a comma are always quoted.
fn roller_row(solid: &str, tiling: &str, verdict: Verdict, p: &Properties) -> String {
    let pair = format!("{solid},{tiling},{},{}", verdict.class().name(), verdict.stable_text());
    let shares = format!("{},{},{}", p.stable_share, p.face_complete_share, p.orientation_complete_share);
    let area = format!("{},{},\"{}\",\"{}\"", p.density, p.density.fraction(), p.basis, p.start);
    format!("{pair},{},{},{shares},{},{},{area}\n", p.components, p.best_components, p.face_static, p.perfect)
}

/// A plane pair as k, cells and id, so that the least is the simplest witness.
type Witness = (u32, usize, String);

/// What is summed over all batches.
#[derive(Default)]
struct Totals {
    pairs: BTreeMap<(u32, Verdict, usize), u64>,
    first_plane: BTreeMap<usize, Witness>,
}

impl Totals {
    fn of(records: &[Record]) -> Totals {
        let mut totals = Totals::default();
        for same_k in records.chunk_by(|a, b| a.k == b.k) {
            let mut counts = vec![[0; Verdict::ALL.len()]; same_k[0].verdicts.len()];
            for record in same_k {
                for (solid, verdict) in record.verdicts.iter().enumerate() {
                    counts[solid][verdict.index()] += 1;
                    if verdict.class() == Class::Plane {
                        totals.witness(solid, (record.k, record.cells, record.tiling.clone()));
                    }
                }
            }
            for (solid, counts) in counts.iter().enumerate() {
                let found = Verdict::ALL.into_iter().zip(counts).filter(|(_, count)| **count > 0);
                totals.pairs.extend(found.map(|(verdict, &count)| ((same_k[0].k, verdict, solid), count)));
            }
        }
        totals
    }

    fn witness(&mut self, solid: usize, witness: Witness) {
        if self.first_plane.get(&solid).is_none_or(|known| witness < *known) {
            self.first_plane.insert(solid, witness);
        }
    }

    fn add(&mut self, other: Totals) {
        other.pairs.into_iter().for_each(|(key, count)| *self.pairs.entry(key).or_default() += count);
        other.first_plane.into_iter().for_each(|(solid, witness)| self.witness(solid, witness));
    }

    fn solids_csv(&self, solids: &[Solid]) -> String {
        let row = |(i, solid): (usize, &Solid)| {
            let size =
                format!("{},{},{}", solid.map.face_count(), solid.map.dart_count() / 2, solid.vertices.len());
            let first = self.first_plane.get(&i).map_or(",".into(), |(k, _, tiling)| format!("{k},{tiling}"));
            format!("{},{},{size},{first},{}\n", solid.id, solid.name, solid.form())
        };
        SOLIDS.to_string() + &solids.iter().enumerate().map(row).collect::<String>()
    }
}

/// One batch's share of the files that all batches append to.
struct Rows {
    /// For `tilings.csv`, `rollers.csv` and `pairs.csv`.
    csv: [String; 3],
    components: Components,
    totals: Totals,
}

impl Rows {
    fn new(solids: &[String], records: &[Record], with_pairs: bool) -> Result<Rows> {
        let [mut tilings, mut rollers, mut pairs] = [const { String::new() }; 3];
        for Record { k, tiling, vertex_types, cells, chiral, form, verdicts, rollers: found, .. } in records {
            tilings += &format!("{tiling},{k},{vertex_types},{cells},{chiral},\"{form}\"\n");
            rollers.extend(
                found.iter().map(|(solid, p)| roller_row(&solids[*solid], tiling, verdicts[*solid], p)),
            );
            let middle = format!(",{tiling},{k},");
            for (solid, verdict) in solids.iter().zip(verdicts).filter(|_| with_pairs) {
                pairs.extend([solid, &middle, verdict.class().name(), ",", verdict.stable_text(), "\n"]);
            }
        }
        Ok(Rows {
            csv: [tilings, rollers, pairs],
            components: Components::new(solids, records)?,
            totals: Totals::of(records),
        })
    }
}

struct Output {
    path: PathBuf,
    file: File,
}

impl Output {
    fn create(folder: &Path, name: &str, start: &[u8]) -> Result<Output> {
        let path = folder.join(name);
        let output = Output { file: File::create(&path).in_file(&path)?, path };
        output.append(start).map(|()| output)
    }

    fn append(&self, bytes: &[u8]) -> Result<()> {
        (&self.file).write_all(bytes).in_file(&self.path)
    }
}

/// Fills `folder` with the tables of the indexed records, and with the manifest.
pub fn write_tables(folder: &Path, mut manifest: Manifest, solids: &[Solid], index: &Index) -> Result<()> {
    manifest.tilings = index.places.len();
    manifest.pairs = manifest.tilings as u64 * solids.len() as u64;
    let (ids, with_pairs) = (&manifest.selection.solids, manifest.has_pairs_csv());
    let create = |name: &str, start: &str| Output::create(folder, name, start.as_bytes());
    let mut outputs = vec![create("tilings.csv", TILINGS)?, create("rollers.csv", ROLLERS)?];
    outputs.extend(with_pairs.then(|| create("pairs.csv", PAIRS)).transpose()?);
    let components = manifest.selection.components.then(|| create("components.parquet", "")).transpose()?;
    let mut component_writer =
        components.as_ref().map(|output| ComponentWriter::new(&output.file)).transpose()?;
    let components_path = folder.join("components.parquet");
    fs::create_dir(folder.join("pairs")).in_file(folder)?;

    let batch = |&(number, places): &(usize, _)| {
        let records = index.read(places)?;
        ensure!(
            records.iter().all(|record| record.verdicts.len() == ids.len()),
            "the records are for other solids"
        );
        let path = folder.join(format!("pairs/part-{number:05}.parquet"));
        let (written, rows) = rayon::join(
            || parquet::write_pairs(&path, ids, &records),
            || Rows::new(ids, &records, with_pairs),
        );
        written.and(rows)
    };
    // An empty shard still gets one file, so that readers find the columns.
    let batches: Vec<_> =
        index.places.chunks(BATCH).chain(index.places.is_empty().then_some(&[][..])).enumerate().collect();
    let mut totals = Totals::default();
    for wave in batches.chunks(2 * rayon::current_num_threads().min(8)) {
        for rows in wave.par_iter().map(batch).collect::<Result<Vec<Rows>>>()? {
            outputs.iter().zip(&rows.csv).try_for_each(|(output, text)| output.append(text.as_bytes()))?;
            component_writer
                .iter_mut()
                .try_for_each(|writer| writer.write(&rows.components))
                .in_file(&components_path)?;
            totals.add(rows.totals);
        }
    }
    component_writer.map(ComponentWriter::finish).transpose().in_file(&components_path)?;

    let counts =
        totals.pairs.iter().map(|(&(k, verdict, solid), &pairs)| (k, verdict, ids[solid].as_str(), pairs));
    let [by_k, by_solid] = parquet::summaries(counts)?;
    outputs.extend(components);
    outputs.push(Output::create(folder, "summary.csv", &by_k)?);
    outputs.push(Output::create(folder, "summary-by-solid.csv", &by_solid)?);
    outputs.push(create("solids.csv", &totals.solids_csv(solids))?);
    let parquet = manifest.tables().into_iter().filter(|name| name.ends_with(".parquet"));
    let sums = parquet.map(|name| super::owned::checksum(&folder.join(&name)).map(|sum| (name, sum)));
    manifest.checksums = Some(sums.collect::<Result<_>>()?);
    outputs.push(create(super::manifest::FILE, &manifest.to_json()?)?);
    if manifest.shard.is_some() {
        index.save(&folder.join("records.bin"))?;
    }
    outputs.par_iter().try_for_each(|output| output.file.sync_all().in_file(&output.path))
}
