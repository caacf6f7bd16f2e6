//! The atlas: a static site that opens from disk.
//!
//! A sheet for each of thousands of pairs would take hundreds of megabytes, so the page draws
//! them itself from what is computed here. Browsers let a page on disk load scripts but not
//! fetch files, so the data are scripts: one for the index and one for each tiling.

use crate::figures;
use crate::store::{Annex, Run, write_annex};
use rayon::prelude::*;
use rollatlas_core::catalog;
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::formats::native;
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::map::Face;
use rollatlas_core::roll::{Graph, Pair, Report, Share, Verdict};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::{Tile, Tiling, Vec2};
use rollatlas_draw::palette::{self, Key};
use rollatlas_draw::{Format, body, frame, sheet, typeset};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};
use std::fs;

const SITE: [(&str, &str); 7] = [
    ("index.html", include_str!("site/index.html")),
    ("atlas.css", include_str!("site/atlas.css")),
    ("dom.js", include_str!("site/dom.js")),
    ("matrix.js", include_str!("site/matrix.js")),
    ("drawing.js", include_str!("site/drawing.js")),
    ("pair.js", include_str!("site/pair.js")),
    ("main.js", include_str!("site/main.js")),
];

/// The properties that the matrix filters by, in the order of their bits.
const PROPERTIES: [&str; 5] =
    ["face-complete", "orientation-complete", "face-static", "perfect", "with stable tiles"];

fn rounded(x: f64) -> f64 {
    (x * 1e5).round() / 1e5 + 0.0
}

fn points(points: &[Vec2]) -> Value {
    points.iter().map(|point| json!([rounded(point.x), rounded(point.y)])).collect()
}

fn window(window: rollatlas_draw::scene::Window) -> Value {
    json!([window.centre.x, window.centre.y, window.half.x, window.half.y, window.angle].map(rounded))
}

fn solid_data(solid: &Solid) -> Result<Value> {
    let (map, net) = (&solid.map, solid.net(Face(0))?);
    let across = |face| {
        map.darts_of(face).map(|dart| json!([map.across(dart), map.side(map.twin(dart))])).collect::<Value>()
    };
    Ok(json!({
        "id": solid.id,
        "name": solid.name,
        "across": map.faces().map(across).collect::<Value>(),
        "faces": solid.faces(),
        "vertices": solid.vertices.iter().map(|v| [v.x, v.y, v.z].map(rounded)).collect::<Vec<_>>(),
        "net": net.iter().map(|face| points(face)).collect::<Value>(),
        "netWindow": window(body::best_window(&net, (4.0, 3.0))),
    }))
}

/// What the pair's view needs, and its verdict and property bits for the matrix.
fn pair_data(pair: Pair) -> Result<(Value, usize)> {
    let graph = Graph::new(pair)?;
    let (title, subtitle) = sheet::titles(&graph);
    let Some(report) = Report::new(&graph, None) else {
        return Ok((json!({"title": title, "subtitle": subtitle, "reach": null}), graph.verdict().index()));
    };
    let (p, all, none) = (&report.properties, Share::new(1, 1), Share::new(0, 1));
    let holds = [
        p.face_complete_share == all,
        p.orientation_complete_share == all,
        p.face_static,
        p.perfect,
        p.stable_share > none,
    ];
    let bits: usize = holds.iter().enumerate().map(|(bit, &holds)| usize::from(holds) << bit).sum();
    let start = pair.start_of(report.start);
    let tile = |(Tile { cell, shift }, coverage): (Tile, _)| json!([cell, shift.0, shift.1, coverage as u8]);
    let reach = json!({
        "facts": report.facts(),
        "start": [start.cell.0, start.face.0, start.side],
        "lattice": report.area.lattice.basis(),
        "arrows": points(&frame::basis(&report)),
        "tiles": report.area.tiles().into_iter().map(tile).collect::<Value>(),
        "stable": pair.tiling.map.faces().filter(|cell| report.stable_cells[cell.index()]).collect::<Vec<_>>(),
        "unused": report.unused_faces,
        "window": window(frame::area(&report)),
    });
    Ok((
        json!({"title": title, "subtitle": subtitle, "reach": reach}),
        graph.verdict().index() + Verdict::ALL.len() * bits,
    ))
}

/// The tiling's own script, and its entry in the index.
fn tiling_data(tiling: &Tiling, solids: &[Solid]) -> Result<(String, Value)> {
    let (pairs, codes): (Vec<_>, Vec<_>) =
        solids.par_iter().map(|solid| pair_data(Pair { solid, tiling })).collect::<Result<_>>()?;
    let at_origin = |cell| Tile { cell, shift: Shift::ZERO };
    let data = json!({
        "cells": native::cells(tiling),
        "corners": tiling.map.faces().map(|cell| points(&tiling.corners(at_origin(cell)))).collect::<Value>(),
        "period": points(&tiling.period),
        "window": window(frame::supertile(tiling, at_origin(Face(0)))),
        "pairs": pairs,
    });
    let name = catalog::thesis_name(&tiling.form);
    let entry =
        json!({"id": tiling.id, "k": tiling.k(), "name": typeset(&name), "plain": name, "codes": codes});
    Ok((format!("TILINGS[{}] = {data};\n", json!(tiling.id)), entry))
}

/// Writes the run's `atlas` with at most `most` tilings, and returns how many it has.
pub fn write(run: &Run, most: usize) -> Result<usize> {
    let (finder, solids, rollers) = (run.finder()?, run.solids()?, run.rollers()?);
    let order = |id: &&String| (crate::store::Matrix::k_of(id), id.to_string());
    let mut all: Vec<&String> = finder.stored.keys().collect();
    all.sort_by_cached_key(order);
    let (featured, mut seen) = (figures::by_interest(run, &rollers)?, FxHashSet::default());
    let mut ids: Vec<&String> = featured
        .iter()
        .map(|roller| &roller.tiling)
        .chain(all)
        .filter(|&id| seen.insert(id))
        .take(most)
        .collect();
    ids.sort_by_cached_key(order);

    let tilings: Vec<Tiling> = ids.par_iter().map(|id| finder.tiling(id)).collect::<Result<_>>()?;
    for tiling in &tilings {
        let cells = tiling.map.face_count();
        ensure!(
            cells * solids.len() <= limits::ATLAS_CELLS,
            "{} has {cells} cells, and with {} solids an atlas allows {}; run fewer solids, or use `figure`",
            tiling.id,
            solids.len(),
            limits::ATLAS_CELLS / solids.len()
        );
    }

    write_annex(run, Annex::Atlas, |folder| {
        let save = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).in_file(&folder.join(name));
        fs::create_dir(folder.join("tilings")).in_file(folder)?;
        let entry = |tiling: &Tiling| {
            let (script, entry) = tiling_data(tiling, &solids)?;
            save(&format!("tilings/{}.js", tiling.id), script.as_bytes()).map(|()| entry)
        };
        let tilings: Vec<Value> = tilings.par_iter().map(entry).collect::<Result<_>>()?;
        let summaries = figures::summaries(run)?;
        for (name, canvas) in &summaries {
            save(&format!("{name}.svg"), &Format::Svg.render(canvas)?)?;
        }
        let keys = |keys: &[Key]| {
            keys.iter().map(|(colour, meaning)| json!([colour.to_string(), meaning])).collect::<Value>()
        };
        let index = json!({
            "allTilings": run.manifest.tilings,
            "solids": solids.iter().map(solid_data).collect::<Result<Value>>()?,
            "tilings": tilings,
            "witnesses": run.witnesses()?,
            "figures": summaries.map(|(name, canvas)| [format!("{name}.svg"), canvas.title]),
            "properties": PROPERTIES,
            "verdicts": Verdict::ALL.map(|verdict| [palette::of_verdict(verdict).to_string(), verdict.to_string()]),
            "keys": {"reach": keys(&palette::REACH), "stability": keys(&palette::STABILITY), "faces": keys(&palette::FACES)},
        });
        save("index.js", format!("const ATLAS = {index};\nconst TILINGS = {{}};\n").as_bytes())?;
        SITE.iter().try_for_each(|(name, text)| save(name, text.as_bytes())).map(|()| ids.len())
    })
}
