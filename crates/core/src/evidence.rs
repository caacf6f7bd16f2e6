//! What all certificates share: how they state a solid and a tiling, and the layout of their JSON.
//!
//! A certificate is a file from which a separate program can check a result. It gives plain coordinates, so
//! that the checker can verify the geometry for itself.

use crate::lattice::Shift;
use crate::solid::Solid;
use crate::tiling::{Tile, Tiling};
use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

/// A solid in a certificate. Each face lists its corners, as indices into `vertices`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SolidEvidence {
    id: String,
    vertices: Vec<[f64; 3]>,
    pub faces: Vec<Vec<usize>>,
}

/// A tiling in a certificate: the two translations that repeat it, and the corners of each cell.
#[derive(Debug, Clone, Serialize)]
pub struct TilingEvidence {
    id: String,
    periods: [[f64; 2]; 2],
    cells: Vec<Vec<[f64; 2]>>,
}

/// Rounds to nine decimals. Adding 0.0 turns a negative zero into a plain one.
fn to_nine_decimals(x: f64) -> f64 {
    (x * 1e9).round() / 1e9 + 0.0
}

impl SolidEvidence {
    pub fn of(solid: &Solid) -> SolidEvidence {
        let vertices = solid.points.iter().map(|v| [v.x, v.y, v.z].map(to_nine_decimals)).collect();
        SolidEvidence { id: solid.id.clone(), vertices, faces: solid.faces() }
    }
}

impl TilingEvidence {
    pub fn of(tiling: &Tiling) -> TilingEvidence {
        let corners = |cell| {
            let corners = tiling.polygon(Tile { cell, shift: Shift::ZERO });
            corners.iter().map(|v| [v.x, v.y].map(to_nine_decimals)).collect()
        };
        TilingEvidence {
            id: tiling.id.clone(),
            periods: tiling.period.map(|v| [v.x, v.y]),
            cells: tiling.map.faces().map(corners).collect(),
        }
    }
}

/// Compact JSON with a line for each key of the outer object, and for each item of a list there.
pub fn to_json(certificate: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    let mut serializer =
        Serializer::with_formatter(&mut bytes, LineBreaks { open_objects: 0, open_lists: 0 });
    certificate.serialize(&mut serializer).expect("a certificate is plain data");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

/// Lays out JSON for [`to_json`]. It counts how deep it is, and breaks lines only at the top level.
struct LineBreaks {
    open_objects: usize,
    open_lists: usize,
}

/// Writes what comes before a key or an item: a comma unless it is the first, and perhaps a line break.
fn separate<W: ?Sized + Write>(writer: &mut W, first: bool, on_new_line: bool) -> io::Result<()> {
    write!(writer, "{}{}", if first { "" } else { "," }, if on_new_line { "\n" } else { "" })
}

impl Formatter for LineBreaks {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_objects += 1;
        writer.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_objects -= 1;
        writer.write_all(b"}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_lists += 1;
        writer.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_lists -= 1;
        writer.write_all(b"]")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        separate(writer, first, self.open_objects == 1 && !first)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        separate(writer, first, self.open_objects == 1 && self.open_lists == 1)
    }
}
