//! Vertex types, such as 3².4.3.4: the polygons round a vertex, up to rotation and reversal.

use std::fmt;

/// The least of all readings of the cycle, which is also the order in which names list them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VertexType(Vec<u8>);

impl VertexType {
    pub fn new(cycle: &[u8]) -> VertexType {
        let n = cycle.len();
        let reading = |(start, step): (usize, usize)| (0..n).map(move |i| cycle[(start + i * step) % n]);
        let readings = (0..n).flat_map(|start| [(start, 1), (start, n - 1)]).map(reading);
        VertexType(readings.min_by(|a, b| a.clone().cmp(b.clone())).into_iter().flatten().collect())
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
