//! The solid's darts, merged where no sequence of rolls tells them apart.

use super::stars::{Corner, DIRECTIONS, SIZES};
use crate::map::{Action, Dart, Map};
use crate::roll::definition::is_crossable_between;

pub struct Merged {
    /// The least of the solid's darts in this class.
    pub least: Dart,
    pub size: usize,
    /// `None` on a wall.
    pub twin: Option<usize>,
    /// With this dart on a tile's side 0, the darts on all its sides.
    pub round: Vec<usize>,
}

/// In the order of their least members.
pub fn merge(map: &Map) -> Vec<Merged> {
    merge_with_classes(map).0
}

/// The merged darts, and for each of the solid's darts its class, unless it is on a wall.
pub fn merge_with_classes(map: &Map) -> (Vec<Merged>, Vec<Option<usize>>) {
    let landing: Vec<Dart> = map.darts().filter(|&dart| SIZES.contains(&map.size(dart))).collect();
    let number = |dart: Dart| landing.binary_search(&dart).ok();
    let twin = |dart: Dart| {
        Some(map.twin(dart))
            .filter(|&twin| number(twin).is_some() && is_crossable_between(map.size(dart), map.size(twin)))
    };
    let mut action = Action { colour: Vec::new(), image: Vec::new() };
    for (itself, &dart) in landing.iter().enumerate() {
        action.colour.push(2 * map.size(dart) as u32 + u32::from(twin(dart).is_none()));
        action.image.push(
            [Some(map.next(dart)), twin(dart)].map(|image| image.and_then(number).unwrap_or(itself) as u32),
        );
    }
    let class = action.classes();
    let mut renumbered = vec![None; class.len()];
    let mut least = Vec::new();
    for (&dart, &class) in landing.iter().zip(&class) {
        if renumbered[class as usize].is_none() {
            renumbered[class as usize] = Some(least.len());
            least.push(dart);
        }
    }
    let merged = |dart: Dart| renumbered[class[number(dart)?] as usize];
    let describe = |least: Dart| Merged {
        least,
        size: map.size(least),
        twin: twin(least).and_then(merged),
        round: (0..map.size(least)).filter_map(|side| merged(map.turn_back(least, side))).collect(),
    };
    (least.into_iter().map(describe).collect(), map.darts().map(merged).collect())
}

/// A merged dart that lies on a tile's side of this direction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Heading {
    pub dart: usize,
    pub direction: usize,
}

impl Heading {
    pub fn index(self) -> usize {
        self.dart * DIRECTIONS + self.direction
    }

    pub fn turned(self, by: usize) -> Heading {
        Heading { direction: (self.direction + by) % DIRECTIONS, ..self }
    }

    pub fn corner(self, darts: &[Merged]) -> Corner {
        Corner { size: darts[self.dart].size, direction: self.direction }
    }

    /// The headings on all sides of the tile, this one first.
    pub fn state(self, darts: &[Merged]) -> impl Iterator<Item = Heading> {
        let corner = self.corner(darts);
        let sides = darts[self.dart].round.iter().enumerate();
        sides.map(move |(side, &dart)| Heading { dart, direction: corner.further(side).direction })
    }

    /// The heading on the same edge after a roll over it.
    pub fn rolled(self, darts: &[Merged]) -> Option<Heading> {
        Some(Heading { dart: darts[self.dart].twin?, ..self.turned(DIRECTIONS / 2) })
    }
}
