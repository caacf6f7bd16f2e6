//! A solid divided by its rotations. Which rolls are valid is the same for it, and so are the tiles reached.

use crate::lattice::Shift;
use crate::map::{Dart, Face};
use crate::solid::Solid;
use crate::tiling::{Tile, Tiling};

/// A solid's darts up to rotation. It knows only numbers of sides, so it is for regular faces and tiles.
pub struct Quotient {
    /// The sides of each dart's face.
    pub(super) size: Vec<usize>,
    pub(super) twin: Vec<usize>,
    /// `turn[dart][steps]`, for up to a full turn.
    pub(super) turn: Vec<Vec<usize>>,
}

impl Quotient {
    /// Divides the solid by its rotations.
    pub fn new(solid: &Solid) -> Quotient {
        let whole = solid.map.action();
        let class = whole.classes();
        let darts = whole.quotient(&class);
        let mut size = vec![0; darts.len()];
        for dart in solid.map.darts() {
            size[class[dart.index()] as usize] = solid.map.size(dart);
        }
        let round = |dart: usize| std::iter::successors(Some(dart), |&d| Some(darts.image[d][0] as usize));
        Quotient {
            twin: darts.image.iter().map(|images| images[1] as usize).collect(),
            turn: (0..darts.len()).map(|dart| round(dart).take(size[dart] + 1).collect()).collect(),
            size,
        }
    }

    pub(crate) fn dart_count(&self) -> usize {
        self.size.len()
    }

    /// With `dart` on side 0 of a cell, rolls over `edge` of that cell. Returns the dart on side 0 of the next.
    #[inline]
    fn roll(&self, tiling: &Tiling, dart: usize, edge: Dart) -> Option<usize> {
        let map = &tiling.map;
        let landing = self.twin[self.turn[dart][self.size[dart] - map.side(edge)]];
        let entry = map.twin(edge);
        (self.size[landing] == map.size(entry)).then(|| self.turn[landing][map.side(entry)])
    }

    /// The most tiles that any start reaches. The pair must be bounded.
    ///
    /// Its states then have one position in each area, and a rotation of the tiling takes areas to
    /// areas, so it is enough to start on one cell of each orbit.
    pub fn largest_bounded_area(&self, tiling: &Tiling) -> usize {
        let map = &tiling.map;
        let darts = self.dart_count();
        let rotations = || tiling.symmetries().iter().filter(|own| !own.reflects());
        let is_first_of_orbit =
            |&cell: &Face| rotations().all(|own| own.apply(Tile { cell, shift: Shift::ZERO }).cell >= cell);
        let mut seen = vec![false; map.face_count() * darts];
        let mut positions = Vec::<(Tile, usize)>::new();
        let mut largest = 0;
        for cell in map.faces().filter(is_first_of_orbit) {
            for dart in (0..darts).filter(|&dart| self.size[dart] == map.sides(cell)) {
                if std::mem::replace(&mut seen[cell.index() * darts + dart], true) {
                    continue;
                }
                positions.clear();
                positions.push((Tile { cell, shift: Shift::ZERO }, dart));
                let mut read = 0;
                while let Some(&(tile, dart)) = positions.get(read) {
                    read += 1;
                    for edge in map.darts_of(tile.cell) {
                        let Some(next) = self.roll(tiling, dart, edge) else { continue };
                        let cell = map.across(edge);
                        if !std::mem::replace(&mut seen[cell.index() * darts + next], true) {
                            positions
                                .push((Tile { cell, shift: tile.shift + tiling.shift[edge.index()] }, next));
                        }
                    }
                }
                if positions.len() > largest {
                    positions.sort_unstable();
                    largest = largest.max(positions.chunk_by(|a, b| a.0 == b.0).count());
                }
            }
        }
        largest
    }
}
