//! Solids and tilings as certificates state them: by coordinates, which a checker need not trust.

use crate::lattice::Shift;
use crate::solid::Solid;
use crate::tiling::{Tile, Tiling};
use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};
use std::io::{self, Write};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SolidEvidence {
    id: String,
    vertices: Vec<[f64; 3]>,
    pub faces: Vec<Vec<usize>>,
}

#[derive(Debug, Clone, Serialize)]
pub struct TilingEvidence {
    id: String,
    periods: [[f64; 2]; 2],
    cells: Vec<Vec<[f64; 2]>>,
}

/// Nine decimals, and no negative zero.
fn decimal(x: f64) -> f64 {
    (x * 1e9).round() / 1e9 + 0.0
}

impl SolidEvidence {
    pub fn of(solid: &Solid) -> SolidEvidence {
        let vertices = solid.points.iter().map(|v| [v.x, v.y, v.z].map(decimal)).collect();
        SolidEvidence { id: solid.id.clone(), vertices, faces: solid.faces() }
    }
}

impl TilingEvidence {
    pub fn of(tiling: &Tiling) -> TilingEvidence {
        let corners = |cell| {
            let corners = tiling.polygon(Tile { cell, shift: Shift::ZERO });
            corners.iter().map(|v| [v.x, v.y].map(decimal)).collect()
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
    let mut serializer = Serializer::with_formatter(&mut bytes, Lines { objects: 0, lists: 0 });
    certificate.serialize(&mut serializer).expect("a certificate is plain data");
    String::from_utf8_lossy(&bytes).into_owned() + "\n"
}

/// How many objects and lists are open.
struct Lines {
    objects: usize,
    lists: usize,
}

fn separate<W: ?Sized + Write>(writer: &mut W, first: bool, on_new_line: bool) -> io::Result<()> {
    write!(writer, "{}{}", if first { "" } else { "," }, if on_new_line { "\n" } else { "" })
}

impl Formatter for Lines {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.objects += 1;
        writer.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.objects -= 1;
        writer.write_all(b"}")
    }

    fn begin_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.lists += 1;
        writer.write_all(b"[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        self.lists -= 1;
        writer.write_all(b"]")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        separate(writer, first, self.objects == 1 && !first)
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        separate(writer, first, self.objects == 1 && self.lists == 1)
    }
}
