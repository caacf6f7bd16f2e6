//! HyperRogue's `.tes` files with Euclidean tiles, as its `tessellations/sample/README.md`
//! describes them. A tile's sides are numbered clockwise, against the sense of every map here.
//!
//! `tile` and `unittile` give the tiles; `c` and `conway` glue their sides, mirrored or not; and
//! `repeat` says that a tile's gluing repeats round it. A command that is neither read nor
//! known to be harmless is refused, for it might change the tiling.

use rollatlas_core::shapes::Polygons;
mod formula;
mod glue;
mod shaped;

#[cfg(test)]
mod tests;

use super::ReadTiling;
use super::text::{self, line};
use formula::{Scope, regular_angle};
use glue::{Corner, GluedSide, Gluing, Prototile, reversed};
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::lattice::Shift;
use rollatlas_core::limits;
use rollatlas_core::shapes::{self, Tolerance};
use rollatlas_core::tiling::{Cell, TILE_SIZES, Tile, Tiling};

/// The commands that only say how the game draws the tiling or plays on it.
const HARMLESS: [&str; 12] = [
    "boundary_ratio",
    "cscale",
    "debug",
    "floor_scale",
    "grave",
    "line",
    "quotient",
    "range",
    "small",
    "subline",
    "sublines",
    "yendor_backsteps",
];

/// The flags of the game's command line that only set colours or the view. `option` may pass on any flag.
const HARMLESS_FLAGS: [&str; 12] = [
    "-apeirocolor",
    "-back",
    "-canvas",
    "-canvas-random",
    "-canvasfloor",
    "-fore",
    "-pal",
    "-palrgba",
    "-palw",
    "-pcol",
    "-PM",
    "-switch-fpp",
];

const MOST_SIDES: usize = TILE_SIZES[TILE_SIZES.len() - 1];

pub(crate) fn is_start(line: &str) -> bool {
    ["e2.", "h2.", "s2.", "a2.", "c2("]
        .iter()
        .any(|geometry| line.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(geometry)))
}

struct Reader {
    scope: Scope,
    tolerance: Tolerance,
    /// The length of the first side, which regular tiles all share.
    edge: Option<f64>,
    are_regular: bool,
    /// Negative angles turn the other way; all must have the sign of the first.
    clockwise: Option<bool>,
    tiles: Vec<Prototile>,
    gluings: Vec<Gluing>,
}

pub(crate) fn read(source: &str, tolerance: Tolerance) -> Result<ReadTiling> {
    let mut reader = Reader {
        scope: Scope::new(),
        tolerance,
        edge: None,
        are_regular: true,
        clockwise: None,
        tiles: Vec::new(),
        gluings: Vec::new(),
    };
    let mut statement = String::new();
    let mut first_line = 0;
    let mut depth = 0;
    let mut in_string = false;
    for (number, row) in text::lines(source) {
        for c in row.chars().chain([' ']) {
            if statement.is_empty() {
                if c.is_whitespace() || c == ';' {
                    continue;
                }
                first_line = number;
            }
            statement.push(c);
            in_string ^= c == '"';
            depth += if in_string { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
            if !in_string && depth <= 0 && matches!(c, ')' | '.') {
                reader.run(&std::mem::take(&mut statement), first_line).at(line(first_line))?;
                depth = 0;
            }
        }
    }
    ensure!(statement.is_empty(), "line {first_line}: {} is not a complete command", quote(&statement));
    let clockwise = reader.clockwise.unwrap_or(true);
    if reader.are_regular {
        for (number, Prototile { sides, line, .. }) in reader.tiles.iter().enumerate() {
            ensure!(
                *sides <= MOST_SIDES,
                NotATiling: "line {line}: tile {number} has {sides} sides, and no such polygon occurs in a tiling of the plane"
            );
        }
        glue::symbol(&reader.tiles, &reader.gluings, clockwise).map(ReadTiling::Handed)
    } else {
        shaped::form(&reader.tiles, &reader.gluings, clockwise, tolerance).map(ReadTiling::Shaped)
    }
}

/// Splits at the commas that are not inside brackets. One may follow the last argument.
fn arguments(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    list.trim_end().trim_end_matches(',').splitn(limits::TES_ARGUMENTS, separates).map(str::trim).collect()
}

/// Splits off a last argument that begins with `mark`.
fn marked<'a, 'b>(values: &'a [&'b str], mark: char) -> (&'a [&'b str], Option<&'b str>) {
    match values.last().and_then(|last| last.strip_prefix(mark)) {
        Some(formula) => (&values[..values.len() - 1], Some(formula)),
        None => (values, None),
    }
}

/// Splits `0'2` into `0'` and `2`.
fn conway_sides(word: &str) -> impl Iterator<Item = &str> {
    let second = word.as_bytes().windows(2).position(|pair| pair[0] == b'\'' && pair[1].is_ascii_digit());
    let (first, second) = word.split_at(second.map_or(word.len(), |prime| prime + 1));
    [first, second].into_iter().filter(|side| !side.is_empty())
}

fn not_euclidean(geometry: &str, statement: &str) -> Result<()> {
    Err(
        fault!(NotATiling: "the tiling is {geometry} ({}), and only Euclidean ones can be rolled on", quote(statement)),
    )
}

impl Reader {
    fn run(&mut self, statement: &str, line: usize) -> Result<()> {
        let (command, list) = statement[..statement.len() - 1].split_once('(').unwrap_or((statement, ""));
        let command = command.trim().to_lowercase();
        match (command.as_str(), &arguments(list)[..]) {
            ("e2.", _) => {}
            ("h2.", _) => not_euclidean("hyperbolic", statement)?,
            ("s2.", _) => not_euclidean("spherical", statement)?,
            ("a2.", _) => not_euclidean("affine", statement)?,
            ("c2", [curvature]) => match self.scope.real(curvature)? {
                0.0 => {}
                ..0.0 => not_euclidean("hyperbolic", statement)?,
                _ => not_euclidean("spherical", statement)?,
            },
            ("angleunit", [unit]) => self.scope.angle_unit = self.scope.real(unit)?,
            ("distunit", [unit]) => self.scope.length_unit = self.scope.real(unit)?,
            ("let", [definition]) => {
                let (name, value) =
                    definition.split_once('=').ok_or_else(|| fault!("expected let(name = value)"))?;
                self.scope.define(name, value)?;
            }
            ("slider" | "intslider", [name, value, ..]) => self.scope.define(name, value)?,
            ("tile" | "unittile", values) => self.add_tile(values, command == "tile", line)?,
            ("c", [a, i, b, j, mirrored]) => {
                let sides = [self.side(a, i)?, self.side(b, j)?];
                let mirrored = self.scope.whole(mirrored)? != 0;
                self.add_gluing(Gluing { sides, mirrored, line })?;
            }
            ("conway", _) => self.add_conway(list.trim().trim_matches('"'), line)?,
            ("repeat", [tile, times]) => self.repeat(self.scope.whole(tile)?, self.scope.whole(times)?)?,
            ("c2" | "angleunit" | "distunit" | "let" | "slider" | "intslider" | "c" | "repeat", _) => {
                return Err(fault!("{command} has the wrong number of arguments"));
            }
            ("option", words) => {
                let is_flag = |word: &&str| {
                    word.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
                };
                for flag in words.iter().map(|word| word.trim_matches('"')).filter(is_flag) {
                    ensure!(HARMLESS_FLAGS.contains(&flag), Unsupported: "the option {} is not supported, and it might change the tiling", quote(flag));
                }
            }
            (command, _) if HARMLESS.contains(&command) => {}
            _ => {
                return Err(fault!(
                    Unsupported: "the command {} is not supported, and it might change the tiling",
                    quote(&command)
                ));
            }
        }
        Ok(())
    }

    fn side(&self, tile: &str, number: &str) -> Result<GluedSide> {
        Ok(GluedSide { tile: self.scope.whole(tile)?, number: self.scope.whole(number)? })
    }

    fn repeat(&mut self, number: usize, times: usize) -> Result<()> {
        let tile = self.tiles.get_mut(number).ok_or_else(|| fault!("there is no tile {number}"))?;
        let sides = tile.sides;
        ensure!(
            sides.is_multiple_of(times),
            "the {sides} sides of tile {number} cannot repeat {times} times"
        );
        tile.cycle = sides / times;
        Ok(())
    }

    /// The corners may be followed by `*n`, which repeats them and their gluing n times, and by
    /// `|n`, which makes side i the mirror image of side n - i.
    fn add_tile(&mut self, values: &[&str], with_lengths: bool, line: usize) -> Result<()> {
        let number = self.tiles.len();
        super::floor::check_cell_count(number + 1)?;
        let (values, mirror) = marked(values, '|');
        let (values, times) = marked(values, '*');
        let mirror = mirror.map(|n| if n.is_empty() { Ok(0) } else { self.scope.whole(n) }).transpose()?;
        let times = times.map_or(Ok(1), |n| self.scope.whole(n))?;
        let values: Vec<f64> = values.iter().map(|value| self.scope.real(value)).collect::<Result<_>>()?;
        let corners = values.chunks_exact(1 + usize::from(with_lengths));
        ensure!(corners.remainder().is_empty(), "tile {number} needs a length and an angle for each side");
        let cycle = corners.len();
        let sides = cycle.saturating_mul(times);
        ensure!(sides >= 3, "tile {number} has {sides} sides");
        let corner = |values: &[f64]| Corner {
            length: if with_lengths { values[0] } else { 1.0 } * self.scope.length_unit,
            angle: values[values.len() - 1] * self.scope.angle_unit,
        };
        let corners: Vec<Corner> = corners.map(corner).collect();
        for &Corner { length, angle } in &corners {
            ensure!(
                *self.clockwise.get_or_insert(angle > 0.0) == (angle > 0.0),
                "the angles of tile {number} do not all have the sign of the first in tile 0"
            );
            let ratio = length / *self.edge.get_or_insert(length);
            self.are_regular &= (angle.abs() - regular_angle(sides as f64)).abs().max((ratio - 1.0).abs())
                <= self.tolerance.share();
        }
        let most = limits::TILE_SIDES;
        ensure!(sides <= most, TooLarge: "tile {number} has {sides} sides, and the limit is {most}");
        self.tiles.push(Prototile { sides, cycle, mirror, corners, line });
        Ok(())
    }

    fn add_gluing(&mut self, gluing: Gluing) -> Result<()> {
        let most = limits::TES_GLUINGS;
        ensure!(self.gluings.len() < most, TooLarge: "there are more gluings than the limit of {most}");
        self.gluings.push(gluing);
        Ok(())
    }

    /// `(2 0')` glues side 2 of tile 0 to side 0 of tile 1, and `[…]` does so mirrored. A side
    /// alone is glued to itself. `@4` may stand for four primes, and no space is needed after a prime.
    fn add_conway(&mut self, symbol: &str, line: usize) -> Result<()> {
        let side = |word: &str| -> Result<GluedSide> {
            let (number, tile) =
                word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let primes = tile.bytes().all(|byte| byte == b'\'');
            let tile = if primes { tile.len() } else { text::count(tile.strip_prefix('@').unwrap_or(word))? };
            Ok(GluedSide { tile, number: text::count(number)? })
        };
        for group in symbol.split_inclusive([')', ']']).map(str::trim).filter(|group| !group.is_empty()) {
            // As in HyperRogue, either bracket closes a group, and the last needs none.
            let sides = group.strip_prefix(['(', '[']).unwrap_or_default().trim_end_matches([')', ']']);
            let sides: Vec<GluedSide> =
                text::words(sides).flat_map(conway_sides).take(3).map(side).collect::<Result<_>>()?;
            ensure!(matches!(sides.len(), 1 | 2), "cannot read {} in the Conway symbol", quote(group));
            let sides = [sides[0], sides[sides.len() - 1]];
            self.add_gluing(Gluing { sides, mirrored: group.starts_with('['), line })?;
        }
        Ok(())
    }
}

/// Clockwise from side 0: each side's length, and the angle at its end.
fn tile_command(tiling: &Tiling, cell: Cell) -> String {
    let sides = tiling.map.sides(cell);
    if tiling.is_regular() {
        return format!("unittile({})\n", vec![(180 - 360 / sides).to_string(); sides].join(","));
    }
    let polygon = tiling.polygon(Tile { cell, shift: Shift::ZERO });
    let corner = |side: usize| {
        let length = (polygon[(side + 1) % sides] - polygon[side]).norm();
        // Degrees have three digits before the point, and so three fewer after it.
        let angle = (shapes::angle(&polygon, side).to_degrees() * 1e9).round() / 1e9;
        format!("{},{angle}", shapes::spelt(length))
    };
    format!("tile({})\n", (0..sides).map(|side| corner(reversed(side, sides))).collect::<Vec<_>>().join(", "))
}

/// One primitive period, as HyperRogue reads it.
pub fn write(tiling: &Tiling) -> String {
    let map = &tiling.map;
    let note = crate::tolerance_note::write(tiling.tolerance());
    let mut text = format!("## {} ({})\n{note}e2.\nangleunit(deg)\n", tiling.id(), tiling.form.name());
    text.extend(map.faces().map(|cell| tile_command(tiling, cell)));
    let clockwise = |dart| format!("{},{}", map.face(dart).0, reversed(map.side(dart), map.size(dart)));
    for dart in map.darts().filter(|&dart| dart < map.twin(dart)) {
        text += &format!("c({},{},0)\n", clockwise(dart), clockwise(map.twin(dart)));
    }
    text
}
