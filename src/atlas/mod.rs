//! The atlas: a static site that opens from disk.
//!
//! A sheet for each of thousands of pairs would take hundreds of megabytes, so the page draws
//! them itself, and finds the area of the start that the visitor chooses.
//!
//! Browsers let a page on disk load scripts but not fetch files, so the data are scripts: one for
//! the index and one for each tiling. `data.rs` has their types, and `site/types.d.ts` the same for the
//! site's scripts. Colours with a meaning come from the figures' palette, through `colours.rs`.

mod colours;
mod data;
mod families;
mod settled;

use crate::disk::{Folder, Stage};
use crate::store::{PairPlace, Run};
use crate::{explain, figures};
use data::{Figure, Index, SolidEntry, TilingEntry, Vocabulary};
use rayon::prelude::*;
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::roll::Rule;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;
use rollatlas_draw::{Format, Look};
use serde::Serialize;
use settled::{Settled, Witnesses};
use std::collections::{BTreeMap, BTreeSet};

/// The text of these files of `site/`, one after another.
macro_rules! joined {
    ($($name:literal),+ $(,)?) => {
        concat!($(include_str!(concat!("site/", $name))),+)
    };
}

/// The site's own files. Each script uses only those before it.
const SITE: [(&str, &str); 3] = [
    ("index.html", joined!("index.html")),
    ("atlas.css", joined!("atlas.css", "matrix.css", "summary.css", "pair.css")),
    (
        "main.js",
        joined!(
            "dom.js",
            "words.js",
            "tilings.js",
            "rolling.js",
            "shapes.js",
            "address.js",
            "filters.js",
            "vertices.js",
            "names.js",
            "search.js",
            "scene.js",
            "floor.js",
            "body.js",
            "classes.js",
            "grid.js",
            "matrix.js",
            "summary.js",
            "camera.js",
            "board.js",
            "chooser.js",
            "panels.js",
            "pair.js",
            "main.js",
        ),
    ),
];

fn literal(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("the atlas's maps have text for keys")
}

/// At most `most` of the run's tilings, those with the most interesting rollers, in the run's order.
fn chosen_tilings(run: &Run, most: usize) -> Result<Vec<Tiling>> {
    let tilings = &run.axes().tilings;
    let featured = figures::by_interest(run, run.rollers()?)?.map(|roller| roller.place().tiling);
    let mut places = BTreeSet::new();
    for place in featured.chain(0..tilings.len()) {
        if places.len() == most {
            break;
        }
        places.insert(place);
    }
    let finder = run.finder();
    places.par_iter().map(|&place| finder.tiling(&tilings[place])).collect()
}

fn check_size(tiling: &Tiling, solids: usize) -> Result<()> {
    let cells = tiling.map.face_count();
    ensure!(
        cells * solids <= limits::ATLAS_CELLS,
        TooLarge: "{} has {cells} cells, and with {solids} solids an atlas allows {}; run fewer solids, or use `figure`",
        tiling.id(),
        limits::ATLAS_CELLS / solids
    );
    Ok(())
}

/// Writes a tiling's script, for those solids that are given.
fn write_tiling(
    stage: &Stage,
    tiling: &Tiling,
    solids: &[Option<&Solid>],
    rule: Rule,
) -> Result<TilingEntry> {
    let (data, entry) = data::of_tiling(tiling, solids, rule)?;
    let script = format!("TILINGS[{}] = {};\n", literal(&tiling.id()), literal(&data));
    stage.write(&format!("atlas/tilings/{}.js", tiling.id()), script.as_bytes())?;
    Ok(entry)
}

/// Writes the picture of each solid's explanation.
fn write_solids(stage: &Stage, run: &Run, solids: &[Solid]) -> Result<(Vec<SolidEntry>, Vec<Witnesses>)> {
    let axes = run.axes();
    let ids = |pair: PairPlace| (&axes.solids[pair.solid], axes.tilings[pair.tiling].to_owned());
    let of_run: BTreeMap<&str, String> = run.witnesses()?.into_iter().map(ids).collect();
    let finder = run.finder();
    let write = |solid: &Solid| {
        let explanation = explain::of_catalog(solid)?;
        let settled = explanation.as_ref().map(Settled::new);
        if let Some((explanation, settled)) = explanation.as_ref().zip(settled.as_ref()) {
            let picture = Format::Svg.render(&explanation.figure(Look::default())?)?;
            stage.write(&format!("atlas/{}", settled.picture), &picture)?;
        }
        let run_witness = of_run.get(solid.id()).map(|id| finder.tiling(id)).transpose()?;
        let witnesses = Witnesses::new(solid, explanation.as_ref(), run_witness);
        Ok((SolidEntry::new(solid, settled, &witnesses)?, witnesses))
    };
    solids.par_iter().map(write).collect()
}

/// The witnesses that the matrix lacks, each with only the solids whose witness it is.
fn beyond_matrix<'a>(
    tilings: &[Tiling],
    solids: &'a [Solid],
    witnesses: &'a [Witnesses],
) -> Vec<(&'a Tiling, Vec<Option<&'a Solid>>)> {
    let mut beyond = BTreeMap::new();
    for (place, of_solid) in witnesses.iter().enumerate() {
        for witness in
            of_solid.iter().filter(|witness| tilings.iter().all(|tiling| tiling.id() != witness.id()))
        {
            let (_, served) =
                beyond.entry(witness.id()).or_insert_with(|| (witness, vec![None; solids.len()]));
            served[place] = Some(&solids[place]);
        }
    }
    beyond.into_values().collect()
}

fn write_site(stage: &Stage, run: &Run, solids: &[Solid], tilings: &[Tiling]) -> Result<()> {
    let save = |name: &str, bytes: &[u8]| stage.write(&format!("atlas/{name}"), bytes);
    let rule = run.manifest.selection.fit;
    let (entries, witnesses) = write_solids(stage, run, solids)?;
    let write_witness = |(tiling, served): (&Tiling, Vec<Option<&Solid>>)| {
        check_size(tiling, served.iter().flatten().count())?;
        write_tiling(stage, tiling, &served, rule)
    };
    let witnesses = beyond_matrix(tilings, solids, &witnesses)
        .into_par_iter()
        .map(write_witness)
        .collect::<Result<_>>()?;
    let all: Vec<_> = solids.iter().map(Some).collect();
    let tilings =
        tilings.par_iter().map(|tiling| write_tiling(stage, tiling, &all, rule)).collect::<Result<_>>()?;

    let mut figures = Vec::new();
    for (name, canvas) in figures::summaries(run, Default::default())?.0 {
        let file = format!("{name}.svg");
        save(&file, &Format::Svg.render(&canvas)?)?;
        figures.push(Figure { file, title: canvas.title });
    }

    let index = Index {
        all_tilings: run.manifest.tilings,
        fits_by_sides: rule == Rule::Sides,
        solids: entries,
        tilings,
        witnesses,
        figures,
        vocabulary: Vocabulary::new(),
    };
    save("index.js", format!("const ATLAS = {};\nconst TILINGS = {{}};\n", literal(&index)).as_bytes())?;
    for (name, text) in SITE {
        save(name, text.as_bytes())?;
    }
    Ok(())
}

/// Writes the run's `atlas` with at most `most` tilings, and returns how many it has.
pub fn write(run: &Run, most: usize, folder: &Folder) -> Result<usize> {
    folder.check_ahead([], |_| true)?;
    let solids = run.solids()?;
    let tilings = chosen_tilings(run, most)?;
    for tiling in &tilings {
        check_size(tiling, solids.len())?;
    }
    folder.publish(|stage| write_site(stage, run, &solids, &tilings))?;
    Ok(tilings.len())
}
