//! Vertex types, such as 3².4.3.4: the polygons round a vertex, up to rotation and reversal.

use super::{FULL_TURN, HALF_TURN, TILE_SIZES, exterior_angle};
use std::collections::BTreeSet;
use std::fmt;

/// The least of all readings of the cycle, which is also the order in which names list them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexType(pub(super) Vec<u8>);

impl VertexType {
    /// From the sizes of the polygons round a vertex, read from any of them in either direction.
    pub fn new(cycle: &[u8]) -> VertexType {
        let forwards = cycle.iter().chain(cycle);
        let readings: Vec<u8> = forwards.clone().chain(forwards.rev()).copied().collect();
        let (n, both) = (cycle.len().max(1), readings.chunks(2 * cycle.len().max(1)));
        let least = both.flat_map(|twice| twice.windows(n)).min_by(|a, b| a.iter().cmp(*b));
        VertexType(least.unwrap_or_default().to_vec())
    }

    /// The cycles of tiles whose angles fill a turn.
    pub fn all() -> BTreeSet<VertexType> {
        let mut complete = BTreeSet::new();
        let mut partial = vec![(Vec::new(), FULL_TURN)];
        while let Some((cycle, left)) = partial.pop() {
            if left == 0 {
                complete.insert(VertexType::new(&cycle));
            }
            for size in TILE_SIZES {
                if let Some(left) = left.checked_sub(HALF_TURN - exterior_angle(size)) {
                    partial.push(([&cycle[..], &[size as u8]].concat(), left));
                }
            }
        }
        complete
    }

    /// Whether these tiles follow each other round the vertex, one way or the other.
    pub(crate) fn contains(&self, tiles: &[u8]) -> bool {
        let twice = self.0.repeat(2);
        tiles.len() <= self.0.len()
            && twice.windows(tiles.len()).any(|run| run == tiles || run.iter().rev().eq(tiles))
    }
}

impl fmt::Display for VertexType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, run) in self.0.chunk_by(|a, b| a == b).enumerate() {
            write!(f, "{}{}", if i > 0 { "." } else { "" }, run[0])?;
            if run.len() > 1 {
                write!(f, "^{}", run.len())?;
            }
        }
        Ok(())
    }
}

#[test]
fn fifteen_vertex_types_fill_a_turn_with_these_tiles() {
    assert_eq!(VertexType::all().len(), 15);
}
