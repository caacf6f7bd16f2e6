//! The canonical form of a tiling: its minimal symbol, numbered from the chamber that gives the
//! least code among those of its hand. Ids are digests of it, so nothing here may ever change.

use super::glue::Period;
use super::period::torus;
use super::{EDGE, FACE, Symbol, VERTEX, VertexType};
use crate::error::{Result, ensure};
use crate::limits;
use crate::map::{Action, digest};
use crate::shapes::Shapes;
use serde::Deserialize;
use std::sync::Arc;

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

/// The primitive period of a floor with irregular tiles, in canonical numbering and pose.
#[derive(Debug, Clone)]
pub(crate) struct IrregularPeriod {
    pub period: Period,
    pub shapes: Shapes,
    /// The shape of each dart.
    pub shape: Vec<u32>,
    /// What its id has after the digest, where another floor has the same.
    pub fine_digest: Option<u32>,
}

/// A tiling in one hand. Congruent tilings have equal forms.
#[derive(Debug, Clone)]
pub struct Form {
    /// Minimal, and canonically numbered.
    pub(crate) symbol: Symbol,
    /// Whether it has a mirror image, and which of the two it is.
    pub hand: Hand,
    /// The digest of the lesser hand's symbol as text, which both hands share.
    pub digest: u64,
    /// One for each orbit of vertices.
    pub vertex_types: Vec<VertexType>,
    /// The coordinates and shapes of its tiles, unless they are regular. Then the symbol's colours are
    /// those shapes, and the digest is also of their measures.
    pub(crate) floor: Option<Arc<IrregularPeriod>>,
}

impl PartialEq for Form {
    fn eq(&self, other: &Form) -> bool {
        let fine_digest = |form: &Form| form.floor.as_ref().map(|floor| floor.fine_digest);
        self.digest == other.digest && self.symbol == other.symbol && fine_digest(self) == fine_digest(other)
    }
}

impl Eq for Form {}

/// Of a minimal symbol in the hand of chamber `own`: the root that gives the least code in that hand,
/// the hand, and the root that gives the least code in either.
pub(super) fn canonical(action: &Action<3>, chamber: u32) -> (u32, Hand, u32) {
    // The chambers an even number of reflections from one share its hand.
    let two_steps = |images: &[u32; 3]| [EDGE, FACE].map(|second| action.apply(second, images[VERTEX]));
    let same_hand =
        Action { colour: action.colour.clone(), image: action.image.iter().map(two_steps).collect() };
    let roots = same_hand.orbit(chamber);
    let others = roots.iter().map(|&root| action.apply(VERTEX, root)).collect();
    let mirror = (roots.len() < action.len()).then(|| action.least_root(others));
    let root = action.least_root(roots);
    match mirror {
        None => (root, Hand::Achiral, root),
        Some(mirror) if action.rooted(root).code().lt(action.rooted(mirror).code()) => {
            (root, Hand::Lesser, root)
        }
        Some(mirror) => (root, Hand::Greater, mirror),
    }
}

impl Form {
    /// The form of the tiling that any symbol describes.
    pub fn new(symbol: &Symbol) -> Form {
        Form::of_minimal(&symbol.minimal())
    }

    pub(super) fn of_minimal(Symbol(action): &Symbol) -> Form {
        let (root, hand, lesser) = canonical(action, 0);
        let symbol = Symbol(action.rooted(root));
        let text = if lesser == root { symbol.text() } else { Symbol(action.rooted(lesser)).text() };
        Form { hand, digest: digest(&text), vertex_types: symbol.vertex_types(), symbol, floor: None }
    }

    /// Whether all its tiles are regular polygons.
    #[inline]
    pub fn is_regular(&self) -> bool {
        self.floor.is_none()
    }

    /// Its minimal symbol, if its tiles are regular: for others a symbol does not say enough.
    pub fn symbol(&self) -> Option<&Symbol> {
        self.is_regular().then_some(&self.symbol)
    }

    /// As tables store it: the symbol, or for irregular tiles the periods and polygons as JSON.
    pub fn text(&self) -> String {
        self.floor.as_ref().map_or_else(|| self.symbol.text(), |floor| floor.text())
    }

    /// The other hand, or the same form if it has none.
    pub fn mirror(&self) -> Form {
        if let Some(floor) = &self.floor {
            return match self.hand {
                Hand::Achiral => self.clone(),
                Hand::Lesser => Form { hand: Hand::Greater, digest: self.digest, ..floor.mirror() },
                Hand::Greater => Form { hand: Hand::Lesser, digest: self.digest, ..floor.mirror() },
            };
        }
        let Symbol(action) = &self.symbol;
        Form::of_minimal(&Symbol(action.rooted(action.apply(VERTEX, 0))))
    }

    /// The cells of a primitive period.
    pub fn cells(&self) -> usize {
        self.floor
            .as_ref()
            .map_or_else(|| torus(&self.symbol.0).0.face_count(), |floor| floor.period.map.face_count())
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
