//! Sliding puzzles and their positions as JSON.

use super::{Configuration, Permutation, SlidingPuzzle};
use rollatlas_core::error::{Error, ErrorKind, Locate, Result, ensure, fault};
use rollatlas_core::limits;
use rollatlas_formats::literal::{self, Object};
use rollatlas_formats::text;
use serde_json::Value;
use std::path::Path;

fn is_arrangement(images: &[usize]) -> bool {
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..images.len())
}

fn permutation(value: &Value, points: usize) -> Result<Permutation> {
    let images: Vec<usize> = literal::list(value)?.iter().map(literal::index).collect::<Result<_>>()?;
    ensure!(
        images.len() == points,
        "{} permutes {} points, and the first edge permutes {points}",
        literal::shown(value),
        images.len()
    );
    ensure!(
        is_arrangement(&images),
        "{} is no permutation: it must list each of 0 to {} once",
        literal::shown(value),
        points - 1
    );
    Ok(Permutation(images.into_iter().map(|image| image as u8).collect()))
}

/// `{"edges": [[i, j, permutation], ...]}`. An edge without a permutation turns no tile.
pub fn read_puzzle(path: &Path) -> Result<SlidingPuzzle> {
    let parse = |object: Object| -> Result<SlidingPuzzle> {
        object.parts([&["edges"]], "")?;
        let edges = object.list("edges")?;
        ensure!(
            edges.len() <= limits::SLIDE_EDGES,
            TooLarge: "there are more edges than the limit of {}",
            limits::SLIDE_EDGES
        );
        let points = edges.iter().find_map(|edge| edge.get(2)?.as_array()).map_or(1, Vec::len);
        let most = limits::SLIDE_POINTS;
        if !(1..=most).contains(&points) {
            let kind = if points > most { ErrorKind::TooLarge } else { ErrorKind::Malformed };
            return Err(Error::new(kind, format!("a permutation may have 1 to {most} points, not {points}")));
        }
        let mut puzzle = SlidingPuzzle::new(1, points);
        for (number, edge) in edges.iter().enumerate() {
            let mut add = || -> Result<()> {
                let (from, to, turn) = match literal::list(edge)? {
                    [from, to] => (from, to, Permutation::identity(points)),
                    [from, to, turn] => (from, to, permutation(turn, points)?),
                    _ => return Err(fault!("expected [i, j, permutation]")),
                };
                let from = literal::index(from)?;
                let to = literal::index(to)?;
                ensure!(
                    from.max(to) < limits::SLIDE_VERTICES,
                    TooLarge: "vertices count from 0 to the limit of {}",
                    limits::SLIDE_VERTICES - 1
                );
                puzzle.edges.resize(puzzle.edges.len().max(from.max(to) + 1), Default::default());
                ensure!(from != to, "it joins vertex {from} to itself");
                ensure!(
                    !puzzle.edges[from].contains_key(&to),
                    "vertices {from} and {to} are joined already; parallel edges are refused"
                );
                puzzle.join(from, to, turn);
                Ok(())
            };
            add().at(|| format!("edge {number}"))?;
        }
        Ok(puzzle)
    };
    rollatlas_formats::objects::only(&text::read(path)?).and_then(parse).in_file(path)
}

/// `{"tiles": [...], "orientations": [...]}`: for each vertex its tile, 0 on the empty one, and
/// optionally that tile's orientation. A bare list of tiles will do as well.
pub fn read_position(source: &str, puzzle: &SlidingPuzzle) -> Result<Configuration> {
    let bare = format!(
        "{{tiles: [{}]}}",
        text::words(&source.replace(['[', ']'], " ")).collect::<Vec<_>>().join(",")
    );
    let object = rollatlas_formats::objects::only(if source.contains('{') { source } else { &bare })?;
    object.parts([&["tiles"], &["orientations"]], "")?;
    let tile = |value: &Value| if value.is_null() { Ok(0) } else { literal::index(value) };
    let tiles = object.list("tiles")?.iter().map(tile).collect::<Result<Vec<_>>>()?;
    let count = puzzle.edges.len();
    ensure!(
        tiles.len() == count && is_arrangement(&tiles),
        "the tiles must be 0 to {}, each once, with 0 for the empty vertex",
        count - 1
    );
    let orientations = if object.get("orientations").is_some() { object.list("orientations")? } else { &[] };
    ensure!(
        orientations.is_empty() || orientations.len() == count,
        "there are {} orientations for {count} vertices",
        orientations.len()
    );
    let mut places = Vec::new();
    for (vertex, tile) in tiles.into_iter().enumerate() {
        let orientation = match orientations.get(vertex) {
            None | Some(Value::Null) => Permutation::identity(puzzle.points),
            Some(value) => permutation(value, puzzle.points).at(|| format!("orientation {vertex}"))?,
        };
        places.push(if tile == 0 { None } else { Some((tile, orientation)) });
    }
    Ok(Configuration(places))
}
