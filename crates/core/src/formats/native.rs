//! The native JSON files: a tiling's `cells`, and a solid's `faces`, `vertices` or both.

use super::literal::{self, Object};
use super::mesh::Mesh;
use crate::error::{Locate, Result, ensure};
use crate::lattice::{Lattice, Shift};
use crate::limits;
use crate::map::{Dart, Map};
use crate::solid::Surface;
use crate::tiling::{Symbol, Tiling};
use serde_json::{Value, json};

pub fn read_solid(object: &Object) -> Result<Map> {
    let face = |(i, face): (usize, &Value)| {
        literal::list(face)
            .and_then(|face| face.iter().map(literal::index).collect())
            .at(|| format!("face {i}"))
    };
    let faces = if object.get("faces").is_some() { object.list("faces")? } else { &[] };
    super::mesh::check_count(faces.len(), "faces")?;
    // Faces under another key may be a star's, so the vertices must not be taken for all there is.
    let is_index_lists =
        |value: &Value| value.get(0).is_some_and(|first| first.is_array() || first.is_object());
    for (key, value) in object.0.iter().filter(|_| faces.is_empty()) {
        ensure!(
            key.trim().eq_ignore_ascii_case("vertices") || !is_index_lists(value),
            "the solid has {} but no \"faces\"",
            super::text::quote(key)
        );
    }
    let faces: Vec<Vec<usize>> = faces.iter().enumerate().map(face).collect::<Result<_>>()?;
    if object.get("vertices").is_none() {
        return Ok(Surface::glue(&faces)?.map);
    }
    let vertex = |(i, vertex)| literal::tuple(vertex, literal::number).at(|| format!("vertex {i}"));
    Mesh { vertices: object.list("vertices")?.iter().enumerate().map(vertex).collect::<Result<_>>()?, faces }
        .into_map()
}

pub fn check_cell_count(cells: usize) -> Result<()> {
    ensure!(cells <= limits::CELLS, TooLarge: "the tiling has {cells} cells, and the limit is {}", limits::CELLS);
    Ok(())
}

/// The first dart of each cell, given their sizes, which must be those of polygons.
pub fn first_darts(sizes: &[usize], name: impl Fn(usize) -> String) -> Result<Vec<u32>> {
    check_cell_count(sizes.len())?;
    let mut first = vec![0];
    for (cell, &size) in sizes.iter().enumerate() {
        ensure!(size >= 3, "{} has {size} sides", name(cell));
        ensure!(size <= limits::SIDES, TooLarge: "{} has {size} sides, and the limit is {}", name(cell), limits::SIDES);
        first.push(first[cell] + size as u32);
    }
    Ok(first)
}

pub fn read_tiling(object: &Object) -> Result<Symbol> {
    let name = |cell: usize| format!("cell {cell}");
    let cells = object.list("cells")?;
    let cells: Vec<&[Value]> = cells
        .iter()
        .enumerate()
        .map(|(i, cell)| literal::list(cell).at(|| name(i)))
        .collect::<Result<_>>()?;
    let sizes: Vec<usize> = cells.iter().map(|cell| cell.len()).collect();
    let first = first_darts(&sizes, name)?;

    let mut twin = Vec::new();
    let mut shifts = Vec::new();
    for (cell, sides) in cells.iter().enumerate() {
        for (side, value) in sides.iter().enumerate() {
            let mut read = || -> Result<()> {
                let [to, entry, x, y] = literal::tuple(value, literal::integer)?;
                let exists = sizes.get(to as usize).is_some_and(|&size| (entry as usize) < size);
                ensure!(exists, "it leads to side {entry} of cell {to}, which does not exist");
                ensure!(
                    x.abs().max(y.abs()) <= limits::SIDE_SHIFT, TooLarge: "its shift is beyond the limit of {} periods", limits::SIDE_SHIFT
                );
                twin.push(Dart(first[to as usize] + entry as u32));
                shifts.push(Shift(x, y));
                Ok(())
            };
            read().at(|| format!("cell {cell}, side {side}"))?;
        }
    }

    let map = Map::new(sizes, twin);
    let place = |dart: Dart| format!("side {} of cell {}", map.side(dart), map.face(dart).0);
    for (dart, twin) in map.darts().map(|dart| (dart, map.twin(dart))) {
        ensure!(twin != dart, NotATiling: "{} is unpaired: it leads to itself", place(dart));
        ensure!(
            map.twin(twin) == dart,
            NotATiling: "{} is unpaired: it leads to {}, which does not lead back",
            place(dart),
            place(twin)
        );
        let there = shifts[dart.index()];
        let back = shifts[twin.index()];
        ensure!(
            there == -back,
            NotATiling: "{} has the shift {there}, but {} leads back by {back}",
            place(dart),
            place(twin)
        );
    }
    let symbol = Symbol::of_map(&map, false, name)?;
    check_shifts(&map, &shifts)?;
    Ok(symbol)
}

/// The gluing alone fixes the tiling. The shifts agree with it if they cancel round every vertex
/// and if loops reach every period, since a map of Z² onto Z² is an isomorphism.
fn check_shifts(map: &Map, shifts: &[Shift]) -> Result<()> {
    for start in map.darts() {
        let sum = map.around(start).fold(Shift::ZERO, |sum, dart| sum + shifts[dart.index()]);
        ensure!(
            sum == Shift::ZERO,
            NotATiling: "the shifts contradict the geometry: round corner {} of cell {} they add up to {sum}, not to (0,0)",
            map.side(start),
            map.face(start).0
        );
    }
    let mut at = vec![None; map.face_count()];
    let mut loops = Lattice::default();
    at[0] = Some(Shift::ZERO);
    for dart in map.rooted(Dart(0)).1 {
        let there = at[map.face(dart).index()].unwrap_or_default() + shifts[dart.index()];
        let gap = there - *at[map.across(dart).index()].get_or_insert(there);
        ensure!(
            [there.0, there.1, gap.0, gap.1].iter().all(|periods| periods.abs() <= limits::PATH_SHIFT), TooLarge: "the shifts carry cell {} beyond the limit of {} periods", map.across(dart).0, limits::PATH_SHIFT
        );
        loops.include(gap);
    }
    ensure!(
        loops.index() == Some(1),
        NotATiling: "the shifts contradict the geometry: from cell 0 they reach only the periods generated by [{loops}]"
    );
    Ok(())
}

/// Each cell's sides as `[cell, side, dx, dy]`.
pub fn cells(tiling: &Tiling) -> Vec<Value> {
    let map = &tiling.map;
    let side = |dart: Dart| {
        let Shift(x, y) = tiling.shift[dart.index()];
        json!([map.across(dart), map.side(map.twin(dart)), x, y])
    };
    map.faces().map(|cell| map.darts_of(cell).map(side).collect()).collect()
}

pub fn write_tiling(tiling: &Tiling) -> String {
    let cells: Vec<String> = cells(tiling).iter().map(|cell| format!("  {cell}")).collect();
    format!("{{\"name\": {}, \"cells\": [\n{}\n]}}\n", json!(tiling.id), cells.join(",\n"))
}
