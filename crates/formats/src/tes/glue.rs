//! From a `.tes` file's tiles and gluings to a symbol.
//!
//! A file may say that a tile is symmetric, or only rely on it: by gluing one side in two ways, or
//! by numbering sides so that a walk round a vertex returns to a turned copy of the first tile.
//! So chambers that the file makes alike are merged, with all that follows from it, as in Stallings's
//! folding; and then those that no walk tells apart. If tiles of two shapes never merge and the
//! vertices then close, there is just one tiling, and it obeys every gluing.

use rollatlas_core::error::{Result, ensure, fault};
use rollatlas_core::map::{Action, Dart, Face, Map};
use rollatlas_core::tiling::{FACE, Symbol, chambers};

/// A side, and the angle at its end.
#[derive(Clone, Copy)]
pub struct Corner {
    pub length: f64,
    pub angle: f64,
}

const UNGLUED: u32 = u32::MAX;

/// A polygon as the file defines it, of which the tiling has many copies.
pub struct Prototile {
    pub sides: usize,
    /// After how many sides the gluing repeats.
    pub cycle: usize,
    /// Side i is the mirror image of side `mirror` - i.
    pub mirror: Option<usize>,
    /// As the file lists them, before they are repeated.
    pub corners: Vec<Corner>,
    pub line: usize,
}

impl Prototile {
    fn reflect(&self, side: usize) -> Option<usize> {
        self.mirror.map(|mirror| (mirror + self.sides - side) % self.sides)
    }

    /// The first side that the declared symmetries make like this one.
    fn first_like(&self, side: usize) -> usize {
        (side % self.cycle).min(self.reflect(side).unwrap_or(side) % self.cycle)
    }
}

#[derive(Clone, Copy)]
pub struct GluedSide {
    pub tile: usize,
    pub number: usize,
}

pub struct Gluing {
    pub sides: [GluedSide; 2],
    pub mirrored: bool,
    pub line: usize,
}

/// A side's number when its tile is walked the other way round from side 0.
pub fn reversed(side: usize, sides: usize) -> usize {
    (sides - side) % sides
}

/// The chambers of loose tiles, as a union-find forest whose roots hold the images.
struct Folding {
    action: Action<3>,
    parent: Vec<u32>,
}

impl Folding {
    fn new(loose: &Map, colour: Vec<u32>) -> Folding {
        let mut action = Action { colour, ..chambers(loose) };
        for images in &mut action.image {
            images[FACE] = UNGLUED;
        }
        Folding { parent: (0..action.len() as u32).collect(), action }
    }

    fn root(&mut self, mut chamber: u32) -> u32 {
        while self.parent[chamber as usize] != chamber {
            let above = self.parent[self.parent[chamber as usize] as usize];
            self.parent[chamber as usize] = above;
            chamber = above;
        }
        chamber
    }

    /// Merges two chambers, and their images in turn. False if that meets tiles of two shapes.
    fn merge(&mut self, a: u32, b: u32) -> bool {
        let mut pending = vec![(a, b)];
        while let Some((a, b)) = pending.pop() {
            let roots = [a, b].map(|chamber| self.root(chamber) as usize);
            let kept = roots[0].min(roots[1]);
            let gone = roots[0].max(roots[1]);
            if kept == gone {
                continue;
            }
            if self.action.colour[kept] != self.action.colour[gone] {
                return false;
            }
            self.parent[gone] = kept as u32;
            let others = self.action.image[gone];
            for (image, other) in self.action.image[kept].iter_mut().zip(others) {
                if *image == UNGLUED {
                    *image = other;
                } else if other != UNGLUED {
                    pending.push((*image, other));
                }
            }
        }
        true
    }

    /// Puts two sides against each other. False if that contradicts an earlier gluing.
    fn glue(&mut self, a: Dart, b: Dart, mirrored: bool) -> bool {
        for (first, other) in [(a, b), (b, a)] {
            for end in 0..2 {
                let from = self.root(2 * first.0 + end) as usize;
                let to = 2 * other.0 + if mirrored { end } else { 1 - end };
                let earlier = self.action.image[from][FACE];
                if earlier == UNGLUED {
                    self.action.image[from][FACE] = to;
                } else if !self.merge(earlier, to) {
                    return false;
                }
            }
        }
        true
    }

    /// The action on chambers that no walk tells apart, and the first chamber of each such class.
    fn minimal(mut self) -> (Action<3>, Vec<u32>) {
        let roots: Vec<u32> = (0..self.action.len() as u32).map(|chamber| self.root(chamber)).collect();
        for (chamber, &root) in roots.iter().enumerate() {
            self.action.image[chamber] = self.action.image[root as usize];
        }
        let (folded, outer) = quotient(&self.action, &roots);
        let (minimal, inner) = quotient(&folded, &folded.classes());
        (minimal, inner.into_iter().map(|first| outer[first as usize]).collect())
    }
}

/// The quotient and the first member of each class. Classes are numbered as they appear, so
/// that chamber 0, which tells the hand, stays first.
fn quotient(action: &Action<3>, class: &[u32]) -> (Action<3>, Vec<u32>) {
    let mut numbers = vec![None; class.len()];
    let mut firsts = Vec::new();
    let mut renumbered = Vec::with_capacity(class.len());
    for (chamber, &of_chamber) in (0..).zip(class) {
        renumbered.push(*numbers[of_chamber as usize].get_or_insert_with(|| {
            firsts.push(chamber);
            firsts.len() as u32 - 1
        }));
    }
    (action.quotient(&renumbered), firsts)
}

/// The symbol of regular tiles.
pub fn symbol(tiles: &[Prototile], gluings: &[Gluing], clockwise: bool) -> Result<Symbol> {
    let sizes = tiles.iter().flat_map(|tile| std::iter::repeat_n(tile.sides as u32, 2 * tile.sides));
    let (action, name) = fold(tiles, gluings, clockwise, sizes.collect())?;
    Symbol::new(action, true, name)
}

/// The chambers of the glued tiles, given the shape at each loose one, and where a chamber's vertex is in the file.
pub fn fold(
    tiles: &[Prototile],
    gluings: &[Gluing],
    clockwise: bool,
    shapes: Vec<u32>,
) -> Result<(Action<3>, impl Fn(u32) -> String)> {
    let sizes = || tiles.iter().map(|tile| tile.sides);
    let loose = Map::new(sizes(), (0..sizes().sum::<usize>() as u32).map(Dart).collect());
    // A map runs counter-clockwise. This turns its numbers into the file's, and back.
    let renumber = move |tile: usize, side| if clockwise { reversed(side, tiles[tile].sides) } else { side };
    let dart = |tile: usize, side| loose.dart(Face(tile as u32), renumber(tile, side));

    let mut folding = Folding::new(&loose, shapes);
    for (number, tile) in tiles.iter().enumerate() {
        let start = 2 * dart(number, 0).0;
        ensure!(
            folding.merge(start, 2 * dart(number, tile.cycle % tile.sides).0)
                && tile.reflect(0).is_none_or(|image| folding.merge(start, 2 * dart(number, image).0 + 1)),
            NotATiling: "line {}: the shape of tile {number} lacks the symmetry that the file gives it",
            tile.line
        );
    }

    let mut named = vec![false; loose.dart_count()];
    for &Gluing { sides: [a, b], mirrored, line } in gluings {
        for GluedSide { tile, number } in [a, b] {
            let prototile = tiles.get(tile).filter(|prototile| number < prototile.sides);
            let prototile =
                prototile.ok_or_else(|| fault!("line {line}: there is no side {number} of tile {tile}"))?;
            named[dart(tile, prototile.first_like(number)).index()] = true;
        }
        ensure!(
            folding.glue(dart(a.tile, a.number), dart(b.tile, b.number), mirrored),
            NotATiling: "line {line}: side {} of tile {} or side {} of tile {} is glued in two ways that no symmetry relates",
            a.number,
            a.tile,
            b.number,
            b.tile
        );
    }
    for (number, tile) in tiles.iter().enumerate() {
        for side in (0..tile.cycle).filter(|&side| !named[dart(number, tile.first_like(side)).index()]) {
            ensure!(
                folding.glue(dart(number, side), dart(number, side), false),
                NotATiling: "side {side} of tile {number} is not named, so it is glued to itself, which the other gluings contradict"
            );
        }
    }

    let (action, firsts) = folding.minimal();
    Ok((action, move |chamber: u32| {
        let first = firsts[chamber as usize];
        let loose_dart = Dart(first / 2);
        let tile = loose.face(loose_dart).index();
        let end = if (first % 2 == 1) == clockwise { "start" } else { "end" };
        format!("the {end} of side {} of tile {tile}", renumber(tile, loose.side(loose_dart)))
    }))
}
