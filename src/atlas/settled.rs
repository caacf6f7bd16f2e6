//! What `explain` says of the catalog's solids, and the tilings on which solids roll the plane.

use crate::explain::{self, Answer, Explanation};
use crate::store::rows::RollsPlane;
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Tiling;
use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settled {
    rolls_plane: RollsPlane,
    /// The witness's k, if no tiling with a smaller one is a witness.
    least_k: Option<u32>,
    sentences: Vec<String>,
    /// The file of the explanation's figure.
    pub picture: String,
}

impl Settled {
    pub fn new(explanation: &Explanation) -> Settled {
        let least_k = match &explanation.answer {
            Answer::Yes { graph, none_to_k } => Some(graph.pair().tiling.k()).filter(|&k| k == none_to_k + 1),
            _ => None,
        };
        Settled {
            rolls_plane: explain::rolls_plane(explanation),
            least_k,
            sentences: explanation.sentences(),
            picture: format!("why/{}.svg", explanation.solid.id()),
        }
    }
}

/// Where one solid rolls the plane.
pub struct Witnesses {
    /// The witness with regular faces and tiles: the explanation's, or else the run's.
    pub regular: Option<Tiling>,
    /// The run's witness, if faces or tiles are irregular. `settle` does not consider such pairs.
    pub irregular: Option<Tiling>,
}

impl Witnesses {
    pub fn new(solid: &Solid, explanation: Option<&Explanation>, of_run: Option<Tiling>) -> Witnesses {
        let (regular, irregular) = match of_run {
            Some(tiling) if solid.is_regular() && tiling.is_regular() => (Some(tiling), None),
            other => (None, other),
        };
        Witnesses { regular: explanation.and_then(Explanation::witness).cloned().or(regular), irregular }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tiling> {
        self.regular.iter().chain(&self.irregular)
    }
}
