//! The `T1`, `T2`, `Seed` form of Galebach's collection, by Soto Sánchez, Medeiros e Sá and
//! de Figueiredo: two translations and the vertices of a period, each as [a, b, c, d] for
//! a + bω + cω² + dω³ with ω = exp(iπ/6). Vertices at distance 1 are joined.

use super::literal::{self, Object};
use rollatlas_core::error::{Locate, Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::map::{Dart, Map};
use rollatlas_core::tiling::{Point, Symbol};
use rustc_hash::FxHashMap;
use serde_json::Value;

const DIRECTIONS: usize = 12;

fn point(value: &Value) -> Result<Point> {
    let [a, b, c, d] = literal::tuple(value, literal::integer)?.map(i64::from);
    let most = limits::GALEBACH_COEFFICIENT;
    ensure!([a, b, c, d].iter().all(|x| x.abs() <= most), TooLarge: "a coefficient is beyond the limit of {most}");
    Ok(Point([a, 0, b, 0, c, 0, d, 0]))
}

pub fn read(object: &Object) -> Result<Symbol> {
    object.parts([&["T1"], &["T2"], &["Seed"]], "")?;
    let translation = |key: &str| point(object.require(key)?).at(|| key.into());
    let t1 = translation("T1")?;
    let t2 = translation("T2")?;
    let area = t1.embed().perp(&t2.embed());
    ensure!(area.abs() > 0.5, NotATiling: "T1 and T2 are parallel or zero: the lattice is singular");
    // The odd offset keeps exact points off the edge of the fundamental cell.
    let periods = |x: f64| (x / area + 0.123_456_789).floor() as i64;
    let reduce =
        |p: Point| p - t1 * periods(p.embed().perp(&t2.embed())) - t2 * periods(t1.embed().perp(&p.embed()));

    let seeds = object.list("Seed")?;
    let most = limits::GALEBACH_SEEDS;
    ensure!(seeds.len() <= most, TooLarge: "the tiling has {} seeds, and the limit is {most}", seeds.len());
    let mut vertices = Vec::new();
    let mut number = FxHashMap::default();
    for (i, seed) in seeds.iter().enumerate() {
        let seed = reduce(point(seed).at(|| format!("seed {i}"))?);
        number.entry(seed).or_insert_with(|| {
            vertices.push((i, seed));
            vertices.len() - 1
        });
    }
    let star = |&(_, seed): &(usize, Point)| -> [Option<usize>; DIRECTIONS] {
        std::array::from_fn(|direction| number.get(&reduce(seed + Point::unit(2 * direction as u8))).copied())
    };
    let neighbour: Vec<_> = vertices.iter().map(star).collect();

    // Walks round each tile, turning as far left as possible at every vertex.
    let mut dart_of = vec![[None; DIRECTIONS]; vertices.len()];
    let mut darts = Vec::new();
    let mut tiles = Vec::new();
    for (first, &(seed, _)) in vertices.iter().enumerate() {
        ensure!(
            neighbour[first].iter().flatten().count() >= 3,
            NotATiling: "seed {seed} has fewer than three neighbours"
        );
        for direction in 0..DIRECTIONS {
            let mut at = (first, direction);
            let mut turns = Vec::new();
            while let (Some(head), None) = (neighbour[at.0][at.1], dart_of[at.0][at.1]) {
                let back = (at.1 + DIRECTIONS / 2) % DIRECTIONS;
                ensure!(
                    neighbour[head][back] == Some(at.0),
                    NotATiling: "the edges at seed {} do not pair up",
                    vertices[head].0
                );
                dart_of[at.0][at.1] = Some(Dart(darts.len() as u32));
                darts.push((head, back));
                let corner = (1..DIRECTIONS)
                    .find(|corner| neighbour[head][(back + DIRECTIONS - corner) % DIRECTIONS].is_some());
                let corner = corner.unwrap_or(DIRECTIONS);
                turns.push(6 - corner as isize);
                at = (head, (back + DIRECTIONS - corner) % DIRECTIONS);
            }
            let regular =
                turns.iter().all(|&turn| turn < 5 && turn * turns.len() as isize == DIRECTIONS as isize);
            ensure!(regular, NotRegular: "a tile at seed {seed} is not a regular polygon");
            if !turns.is_empty() {
                tiles.push((turns.len(), seed));
            }
        }
    }
    let twin = darts.iter().filter_map(|&(vertex, direction)| dart_of[vertex][direction]).collect();
    let map = Map::new(tiles.iter().map(|tile| tile.0), twin);
    Symbol::of_map(&map, false, |tile| format!("a tile at seed {}", tiles[tile].1))
}
