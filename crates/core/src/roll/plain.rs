//! The plain search: every state of the solid divided by its rotations, each visited once.
//! It is the twin against which tests hold the tuned classifier, and the benchmark's baseline.

use super::{Class, Verdict};
use crate::lattice::{Lattice, Shift};
use crate::map::Face;
use crate::solid::Solid;
use crate::tiling::Tiling;

/// A solid's darts up to rotation.
pub struct Quotient {
    size: Vec<usize>,
    twin: Vec<usize>,
    /// `turn[dart][steps]`, for up to a full turn.
    turn: Vec<Vec<usize>>,
}

impl Quotient {
    pub fn new(solid: &Solid) -> Quotient {
        let whole = solid.map.action();
        let class = whole.classes();
        let darts = whole.quotient(&class);
        let mut size = vec![0; darts.len()];
        solid.map.darts().for_each(|dart| size[class[dart.index()] as usize] = solid.map.size(dart));
        let round = |dart: usize| std::iter::successors(Some(dart), |&d| Some(darts.image[d][0] as usize));
        Quotient {
            twin: darts.image.iter().map(|images| images[1] as usize).collect(),
            turn: (0..darts.len()).map(|dart| round(dart).take(size[dart] + 1).collect()).collect(),
            size,
        }
    }

    pub fn dart_count(&self) -> usize {
        self.size.len()
    }

    /// The verdict, and the number of states visited.
    pub fn classify(&self, tiling: &Tiling) -> (Verdict, usize) {
        let map = &tiling.map;
        let darts = self.dart_count();
        let compatible = map.faces().filter(|&cell| self.size.contains(&map.sides(cell))).count();
        let mut reached: Vec<Option<Shift>> = vec![None; map.face_count() * darts];
        let mut classes = Vec::new();
        let mut queue = Vec::<(Face, usize, Shift)>::new();
        let mut visited = 0;
        for (cell, dart) in map.faces().flat_map(|cell| (0..darts).map(move |dart| (cell, dart))) {
            if self.size[dart] != map.sides(cell) || reached[cell.index() * darts + dart].is_some() {
                continue;
            }
            let mut lattice = Lattice::default();
            let mut read = 0;
            reached[cell.index() * darts + dart] = Some(Shift::ZERO);
            queue.clear();
            queue.push((cell, dart, Shift::ZERO));
            while let Some(&(cell, dart, shift)) = queue.get(read) {
                read += 1;
                for (side, edge) in map.darts_of(cell).enumerate() {
                    let landing = self.twin[self.turn[dart][self.size[dart] - side]];
                    let entry = map.twin(edge);
                    if self.size[landing] != map.size(entry) {
                        continue;
                    }
                    let next = (
                        map.face(entry),
                        self.turn[landing][map.side(entry)],
                        shift + tiling.shift[edge.index()],
                    );
                    match &mut reached[next.0.index() * darts + next.1] {
                        Some(first) if *first == next.2 => {}
                        Some(first) => lattice.include(next.2 - *first),
                        unseen => {
                            *unseen = Some(next.2);
                            queue.push(next);
                        }
                    }
                }
            }
            let covers = lattice.index().is_some_and(|index| {
                let mut tiles: Vec<_> =
                    queue.iter().map(|&(cell, _, shift)| (cell, lattice.reduce(shift))).collect();
                tiles.sort_unstable();
                tiles.dedup();
                tiles.len() as u64 == index * compatible as u64
            });
            classes.push(Class::of_component(lattice.rank(), covers, compatible == map.face_count()));
            visited += queue.len();
        }
        (Verdict::of_components(classes.into_iter()), visited)
    }
}
