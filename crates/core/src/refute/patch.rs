//! A stack of tiles with exact corners, in the plane or on a cylinder.

use super::bits::Bits;
use super::stars::{Corner, DIRECTIONS, STARS};
use rustc_hash::FxHashMap;

/// The coefficients of 1, ω, ω² and ω³ as 16-bit digits of one word, so that points add as numbers.
type Point = i64;

/// The powers of ω = exp(iπ/6), by ω⁴ = ω² − 1 and ω⁶ = −1.
const POWERS: [[i64; 4]; 6] =
    [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [-1, 0, 1, 0], [0, -1, 0, 1]];

/// A side of a tile of the patch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PatchSide {
    pub tile: usize,
    pub side: usize,
}

pub struct Laid {
    /// Its size, and the direction of its side 0.
    pub shape: Corner,
    /// `None` across an open side.
    pub across: [Option<PatchSide>; DIRECTIONS],
    /// The vertex at which each side starts.
    vertices: [usize; DIRECTIONS],
}

struct Vertex {
    point: Point,
    /// The sides that start here, each with the stars that are left once its tile is laid.
    sides: Vec<(PatchSide, Bits)>,
}

pub struct Paving {
    pub tiles: Vec<Laid>,
    stars: Bits,
    /// The step in each direction.
    unit: [Point; DIRECTIONS],
    /// Vertices stay when their tiles are taken away.
    vertices: Vec<Vertex>,
    vertex_at: FxHashMap<Point, usize>,
}

impl Paving {
    /// An empty patch whose vertices must be among `stars`. On a cylinder, steps `round` it lead nowhere.
    pub fn new(stars: Bits, round: Option<usize>) -> Paving {
        let unit = std::array::from_fn(|direction| {
            let power = (direction + DIRECTIONS - round.unwrap_or(0)) % DIRECTIONS;
            let [a, b, c, d] = POWERS[power % 6];
            let point = if round.is_some() { 0 } else { a } + (b << 16) + (c << 32) + (d << 48);
            if power < 6 { point } else { -point }
        });
        Paving { tiles: Vec::new(), stars, unit, vertices: Vec::new(), vertex_at: FxHashMap::default() }
    }

    pub fn corner(&self, PatchSide { tile, side }: PatchSide) -> Corner {
        self.tiles[tile].shape.further(side)
    }

    fn end(&self, PatchSide { tile, side }: PatchSide) -> usize {
        let tile = &self.tiles[tile];
        tile.vertices[if side + 1 == tile.shape.size { 0 } else { side + 1 }]
    }

    fn stars_at(&self, vertex: usize) -> Bits {
        self.vertices[vertex].sides.last().map_or(self.stars, |&(_, stars)| stars)
    }

    fn side_from(&self, vertex: usize, direction: usize) -> Option<PatchSide> {
        let mut sides = self.vertices[vertex].sides.iter().map(|&(side, _)| side);
        sides.find(|&side| self.corner(side).direction == direction)
    }

    /// Lays a tile with its corner 0 at the origin, unless it is there.
    pub fn push_at_origin(&mut self, shape: Corner) {
        if self.vertex_at.get(&0).and_then(|&origin| self.side_from(origin, shape.direction)).is_none() {
            self.push(0, shape);
        }
    }

    pub fn push_star(&mut self, star: usize) {
        for &corner in &STARS[star].0 {
            self.push_at_origin(corner);
        }
    }

    pub fn push_across(&mut self, open: PatchSide, size: usize) {
        self.push(self.vertices[self.end(open)].point, self.corner(open).across(size));
    }

    fn push(&mut self, mut point: Point, shape: Corner) {
        let tile = self.tiles.len();
        self.tiles.push(Laid { shape, across: [None; DIRECTIONS], vertices: [0; DIRECTIONS] });
        for side in 0..shape.size {
            let vertex = *self.vertex_at.entry(point).or_insert(self.vertices.len());
            if vertex == self.vertices.len() {
                self.vertices.push(Vertex { point, sides: Vec::new() });
            }
            let corner = shape.further(side);
            let stars = self.stars_at(vertex) & corner.stars();
            self.vertices[vertex].sides.push((PatchSide { tile, side }, stars));
            self.tiles[tile].vertices[side] = vertex;
            point += self.unit[corner.direction];
        }
        for new_side in (0..shape.size).map(|side| PatchSide { tile, side }) {
            let back = self.corner(new_side).turned(DIRECTIONS / 2).direction;
            if let Some(other) = self.side_from(self.end(new_side), back) {
                self.tiles[tile].across[new_side.side] = Some(other);
                self.tiles[other.tile].across[other.side] = Some(new_side);
            }
        }
    }

    pub fn pop(&mut self) {
        let Some(laid) = self.tiles.pop() else { return };
        for side in 0..laid.shape.size {
            self.vertices[laid.vertices[side]].sides.pop();
            if let Some(other) = laid.across[side].filter(|other| other.tile < self.tiles.len()) {
                self.tiles[other.tile].across[other.side] = None;
            }
        }
    }

    /// The corners of the tile across an open side that no star has, each with its vertex if it is one.
    fn clashes(&self, open: PatchSide, size: usize) -> impl Iterator<Item = (Corner, Option<usize>)> {
        let shape = self.corner(open).across(size);
        let ends = [self.end(open), self.tiles[open.tile].vertices[open.side]];
        let mut point = self.vertices[ends[0]].point;
        (0..size).filter_map(move |side| {
            let corner = shape.further(side);
            let vertex = ends.get(side).or_else(|| self.vertex_at.get(&point)).copied();
            point += self.unit[corner.direction];
            let stars = vertex.map_or(self.stars, |vertex| self.stars_at(vertex));
            (stars & corner.stars()).is_empty().then_some((corner, vertex))
        })
    }

    pub fn fits(&self, open: PatchSide, size: usize) -> bool {
        self.clashes(open, size).next().is_none()
    }

    /// Few and early tiles that alone keep a tile from fitting across an open side; `None` if it fits.
    pub fn obstacle(&self, open: PatchSide, size: usize) -> Option<Bits> {
        let blame = |(corner, vertex): (Corner, Option<usize>)| {
            let sides = vertex.map_or(&[][..], |vertex| &self.vertices[vertex].sides);
            let mut tiles: Bits = sides.iter().map(|(side, _)| side.tile).collect();
            for (spared, _) in sides.iter().rev().filter(|(side, _)| side.tile != open.tile) {
                tiles.remove(spared.tile);
                let kept = sides.iter().filter(|(side, _)| tiles.contains(side.tile));
                let stars = kept.fold(self.stars, |stars, &(side, _)| stars & self.corner(side).stars());
                if !(stars & corner.stars()).is_empty() {
                    tiles.insert(spared.tile);
                }
            }
            tiles
        };
        self.clashes(open, size).map(blame).min_by_key(|tiles| tiles.lateness())
    }
}
