//! Certificates: a pair's verdict with all that a reader needs to check it without this program.
//! `docs/proofs.md` gives the format and the argument; `scripts/check_certificate.py` checks them.

use super::{Class, Component, Destination, Fit, Method, Pair, Position, Rolling, Rule, Searched, Stance};
use crate::error::{Result, fault};
use crate::evidence::{self, SolidEvidence, TilingEvidence};
use crate::lattice::Shift;
use crate::shapes::Polygons;
use crate::tiling::Tile;
use rustc_hash::FxHashSet;
use serde::Serialize;

/// A self-contained proof of one pair's class and stability.
#[derive(Debug, Clone, Serialize)]
pub struct Certificate {
    format: &'static str,
    version: u32,
    class: Class,
    stable: Option<bool>,
    solid: SolidEvidence,
    tiling: TilingEvidence,
    #[serde(flatten)]
    proof: Proof,
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum Proof {
    /// Version 1, for regular faces and tiles.
    Regular { components: Vec<ComponentProof> },
    /// Version 3. The verdict is the best over all sizes, so each has its proof. The version names the measure of
    /// shapes: version 2 had the same keys, and measured each corner against the longest side.
    Shaped { fit: Rule, tolerance: f64, sizes: Vec<SizeProof> },
}

#[derive(Debug, Clone, Serialize)]
struct SizeProof {
    size: Option<f64>,
    components: Vec<ComponentProof>,
}

/// The tree shows what is reached, the loops that it repeats, and the list of states, being closed
/// under rolls, that nothing else is.
#[derive(Debug, Clone, Serialize)]
struct ComponentProof {
    class: Class,
    basis: Vec<Shift>,
    /// For each basis vector the sides to roll over, as digits in base 36.
    loops: Vec<String>,
    /// Cell, face, side, and the shift at which the tree arrives.
    states: Vec<[i32; 5]>,
    /// For each state but the first: an earlier state, and the side to roll over from there.
    tree: Vec<(usize, usize)>,
}

fn loop_digits(graph: &Rolling, start: Position, shift: Shift) -> Result<String> {
    let end = Stance { tile: Tile { shift, ..start.tile }, ..start.stance(graph.pair().solid) };
    let moves = graph.route_from(start, Destination::Stance(end))?;
    let moves = moves
        .ok_or_else(|| fault!(Defect: "a defect in rollatlas: no route realises the basis vector {shift}"))?;
    Ok(moves.iter().filter_map(|step| char::from_digit(step.over as u32, 36)).collect())
}

fn prove(graph: &Rolling, component: &Component) -> Result<ComponentProof> {
    let pair = graph.pair();
    let start = component.position;
    let basis = pair.tiling.shortest_basis(&component.basis);
    let loops = basis.iter().map(|&shift| loop_digits(graph, start, shift)).collect::<Result<_>>()?;

    let mut found = vec![start];
    let mut tree = Vec::new();
    let mut seen = FxHashSet::from_iter([(start.tile.cell, start.dart)]);
    let mut read = 0;
    while let Some(&here) = found.get(read) {
        for (side, there) in pair.rolls(here) {
            if seen.insert((there.tile.cell, there.dart)) {
                found.push(there);
                tree.push((read, side));
            }
        }
        read += 1;
    }
    let states = found.into_iter().map(|position| {
        let Stance { tile, face, side } = position.stance(pair.solid);
        [tile.cell.0 as i32, face.0 as i32, side as i32, tile.shift.0, tile.shift.1]
    });
    Ok(ComponentProof { class: component.class, basis, loops, states: states.collect(), tree })
}

impl Rolling {
    /// A proof of the verdict, which `scripts/check_certificate.py` checks without this library.
    ///
    /// ```
    /// # use rollatlas_core::{Rolling, Solid, Tiling};
    /// let pair = Rolling::new(&Solid::find("j1")?, &Tiling::find("snub square")?)?;
    /// assert!(pair.certificate()?.to_json().contains(r#""class":"plane""#));
    /// # Ok::<(), rollatlas_core::Error>(())
    /// ```
    pub fn certificate(&self) -> Result<Certificate> {
        let Pair { solid, tiling, .. } = self.pair();
        let components = |graph: &Rolling| {
            graph.components().iter().map(|component| prove(graph, component)).collect::<Result<_>>()
        };
        let at_size = |fit: Fit| {
            let size = fit.size().map(|size| (size * 1e9).round() / 1e9);
            Ok(SizeProof {
                size,
                components: components(&Rolling::at_size(&self.body, &self.ground, fit, Method::Plain)?)?,
            })
        };
        let (version, proof) = if solid.is_regular() && tiling.is_regular() {
            (1, Proof::Regular { components: components(self)? })
        } else {
            let sizes =
                Fit::all(solid, tiling, self.rule())?.into_iter().map(at_size).collect::<Result<_>>()?;
            let tolerance = solid.tolerance().share().max(tiling.tolerance().share());
            (3, Proof::Shaped { fit: self.rule(), tolerance, sizes })
        };
        Ok(Certificate {
            format: "rollatlas certificate",
            version,
            class: self.verdict().class(),
            stable: self.verdict().stable(),
            solid: SolidEvidence::of(solid),
            tiling: TilingEvidence::of(tiling),
            proof,
        })
    }
}

impl Certificate {
    /// The file that `rollatlas prove` writes.
    pub fn to_json(&self) -> String {
        evidence::to_json(self)
    }
}
