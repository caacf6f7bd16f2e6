//! The canonical form of a tiling: its minimal symbol, numbered from the chamber that gives the
//! least code among those of its hand. Ids are digests of it, so nothing here may ever change.

use super::period::torus;
use super::{EDGE, FACE, Symbol, VERTEX, VertexType};
use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Action, digest};
use serde::Deserialize;

/// Which of a tiling and its mirror image a form is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    /// The tiling is its own mirror image.
    Achiral,
    /// The one with the smaller code.
    Lesser,
    /// The one with the greater code.
    Greater,
}

/// A tiling in one hand. Congruent tilings have equal forms.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Form {
    /// Minimal, and canonically numbered.
    pub symbol: Symbol,
    /// Whether it has a mirror image, and which of the two it is.
    pub hand: Hand,
    /// The digest of the lesser hand's symbol as text, which both hands share.
    pub digest: u64,
    /// One for each orbit of vertices.
    pub vertex_types: Vec<VertexType>,
}

impl Form {
    /// The form of the tiling that any symbol describes.
    pub fn new(symbol: &Symbol) -> Form {
        Form::of_minimal(&symbol.minimal())
    }

    pub(super) fn of_minimal(Symbol(action): &Symbol) -> Form {
        // The chambers an even number of reflections from chamber 0 share its hand.
        let two_steps = |images: &[u32; 3]| [EDGE, FACE].map(|second| action.apply(second, images[VERTEX]));
        let same_hand =
            Action { colour: action.colour.clone(), image: action.image.iter().map(two_steps).collect() };
        let roots = same_hand.orbit(0);
        let canonical = |roots: Vec<u32>| Symbol(action.rooted(action.least_root(roots)));

        let others = roots.iter().map(|&root| action.apply(VERTEX, root)).collect();
        let mirror = (roots.len() < action.len()).then(|| canonical(others));
        let symbol = canonical(roots);
        let (hand, lesser) = match &mirror {
            None => (Hand::Achiral, &symbol),
            Some(mirror) if symbol.0.code().lt(mirror.0.code()) => (Hand::Lesser, &symbol),
            Some(mirror) => (Hand::Greater, mirror),
        };
        Form { hand, digest: digest(&lesser.to_string()), vertex_types: symbol.vertex_types(), symbol }
    }

    /// The other hand, or the same form if it has none.
    pub fn mirror(&self) -> Form {
        let Symbol(action) = &self.symbol;
        Form::of_minimal(&Symbol(action.rooted(action.apply(VERTEX, 0))))
    }

    /// The cells of a primitive period.
    pub fn cells(&self) -> usize {
        torus(&self.symbol.0).0.face_count()
    }

    /// A symbol's period has at most twelve times as many cells as the symbol has tiles, so
    /// a file within the limits can still unroll beyond them.
    pub fn check_size(&self) -> Result<()> {
        let tiles = self.symbol.0.orbit_starts(VERTEX, EDGE).len();
        let cells = if 12 * tiles > limits::CELLS { self.cells() } else { tiles };
        ensure!(cells <= limits::CELLS, TooLarge: "the period has {cells} cells, and the limit is {}", limits::CELLS);
        Ok(())
    }

    /// The distinct vertex types, as in `3^6;3^4.6`.
    pub fn name(&self) -> String {
        let distinct = self.vertex_types.chunk_by(|a, b| a == b);
        distinct.map(|run| run[0].to_string()).collect::<Vec<_>>().join(";")
    }
}
