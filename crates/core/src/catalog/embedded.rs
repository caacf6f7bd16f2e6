//! The files of `data/`, built in. They are the program's own, so they are read as it writes them.

use crate::map::{Dart, Map};
use crate::solid::{Solid, Vec3};
use crate::tiling::{Form, Symbol};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use std::str::FromStr;
use std::sync::LazyLock;

static SOLIDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/solids");
static TILINGS: Dir = include_dir!("$CARGO_MANIFEST_DIR/data/tilings");
pub static LABELS: &str = include_str!("../../data/labels.csv");

fn numbers<T: FromStr>(line: &str) -> Option<Vec<T>> {
    line.split_whitespace().map(|word| word.parse().ok()).collect()
}

/// After a keyword and a name come the counts, a line for each vertex, and one for each face.
pub fn solid(id: &str, name: &str) -> Option<Solid> {
    let mut lines = SOLIDS.get_file(format!("{id}.off"))?.contents_utf8()?.lines().skip(2);
    let counts: Vec<usize> = numbers(lines.next()?)?;
    let vertices = lines.by_ref().take(counts[0]).map(|line| numbers(line).map(Vec3::from_vec));
    let vertices: Vec<Vec3> = vertices.collect::<Option<_>>()?;
    let faces: Vec<Vec<usize>> =
        lines.map(|line| Some(numbers(line)?.split_off(1))).collect::<Option<_>>()?;
    Solid::new(id, name, &vertices, &faces).ok()
}

/// For each side of each cell: the cell and the side that it leads to, and the shift.
#[derive(Deserialize)]
struct Period {
    cells: Vec<Vec<(usize, usize, i32, i32)>>,
}

fn form(json: &[u8]) -> Option<Form> {
    let Period { cells } = serde_json::from_slice(json).ok()?;
    let first_dart = |cell: usize| cells[..cell].iter().map(Vec::len).sum::<usize>();
    let twins = cells.iter().flatten().map(|&(cell, side, ..)| Dart((first_dart(cell) + side) as u32));
    let map = Map::new(cells.iter().map(Vec::len), twins.collect());
    Some(Form::new(&Symbol::of_map(&map, false, |_| String::new()).ok()?))
}

/// In the order of their ids.
pub fn tilings() -> impl Iterator<Item = Form> {
    TILINGS.files().map(|file| form(file.contents()).expect("data/ holds enumerated tilings"))
}

/// The thesis's 70: those with k ≤ 3 whose orbits all have different vertex types.
pub fn thesis_tilings() -> &'static [Form] {
    static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
        let forms = tilings();
        forms.filter(|form| form.vertex_types.windows(2).all(|pair| pair[0] != pair[1])).collect()
    });
    &FORMS
}
