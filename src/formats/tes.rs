//! HyperRogue's `.tes` files with regular Euclidean tiles. Tiles are read as counter-clockwise.
//!
//! `tile` and `unittile` give the tiles; `c` and `conway` glue their sides, mirrored or not; and
//! `repeat` says that a tile's gluing repeats round it. Other commands only affect the game.

use super::expression::Scope;
use super::text::{self, line, quote};
use crate::error::{Locate, Result, ensure, fault};
use crate::map::{Dart, Face, Map};
use crate::tiling::{FACE, Symbol, Tiling, chambers};
use std::f64::consts::PI;

pub fn is_start(line: &str) -> bool {
    ["e2.", "h2.", "s2.", "a2."]
        .iter()
        .any(|geometry| line.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(geometry)))
}

/// A tile and one of its sides.
type Side = (usize, usize);

struct Tile {
    sides: usize,
    /// After how many sides the gluing repeats.
    cycle: usize,
}

struct Reader {
    scope: Scope,
    edge: Option<f64>,
    tiles: Vec<Tile>,
    /// Two sides, whether they are glued mirrored, and the line.
    gluings: Vec<(Side, Side, bool, usize)>,
}

pub fn read(source: &str) -> Result<Symbol> {
    let mut reader = Reader { scope: Scope::new(), edge: None, tiles: Vec::new(), gluings: Vec::new() };
    let (mut statement, mut depth, mut in_string, mut first_line) = (String::new(), 0, false, 0);
    for (number, row) in text::lines(source) {
        for c in row.to_lowercase().chars().chain([' ']) {
            in_string ^= c == '"';
            if !in_string && (c.is_whitespace() || c == ';') {
                continue;
            }
            first_line = if statement.is_empty() { number } else { first_line };
            statement.push(c);
            depth += if in_string { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
            if !in_string && depth <= 0 && matches!(c, ')' | '.') {
                reader.run(&std::mem::take(&mut statement), first_line).at(line(first_line))?;
                depth = 0;
            }
        }
    }
    ensure!(statement.is_empty(), "line {first_line}: {} is not a complete command", quote(&statement));
    reader.finish()
}

/// Splits at the commas that are not inside brackets.
fn arguments(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    list.split(separates).filter(|argument| !argument.is_empty()).collect()
}

impl Reader {
    fn run(&mut self, statement: &str, line: usize) -> Result<()> {
        let (command, list) = statement[..statement.len() - 1].split_once('(').unwrap_or((statement, ""));
        match (command, &arguments(list)[..]) {
            ("h2.", _) => {
                return Err(fault!(
                    "the tiling is hyperbolic (h2.), and only Euclidean ones can be rolled on"
                ));
            }
            ("s2." | "a2.", _) => {
                return Err(fault!("the tiling is spherical or affine ({command}), not Euclidean"));
            }
            ("angleunit", [unit]) => self.scope.angle_unit = self.scope.evaluate(unit)?,
            ("let", [definition]) => {
                let (name, value) =
                    definition.split_once('=').ok_or_else(|| fault!("expected let(name = value)"))?;
                self.scope.variables.insert(name.into(), self.scope.evaluate(value)?);
            }
            ("slider" | "intslider", [name, value, ..]) => {
                self.scope.variables.insert(name.to_string(), self.scope.evaluate(value)?);
            }
            ("tile" | "unittile", values) => self.add_tile(values, command == "tile")?,
            ("c", [a, i, b, j, mirrored]) => {
                let gluing = (
                    (self.whole(a)?, self.whole(i)?),
                    (self.whole(b)?, self.whole(j)?),
                    self.whole(mirrored)? != 0,
                    line,
                );
                self.gluings.push(gluing);
            }
            ("conway", _) => self.add_conway(list.trim_matches('"'), line)?,
            ("repeat", [tile, times]) => {
                let (number, times) = (self.whole(tile)?, self.whole(times)?);
                let tile = self.tiles.get_mut(number).ok_or_else(|| fault!("there is no tile {number}"))?;
                ensure!(
                    tile.sides.is_multiple_of(times),
                    "the {} sides of tile {number} cannot repeat {times} times",
                    tile.sides
                );
                tile.cycle = tile.sides / times;
            }
            ("angleunit" | "let" | "c" | "repeat", _) => {
                return Err(fault!("{command} has the wrong number of arguments"));
            }
            _ => {}
        }
        Ok(())
    }

    fn whole(&self, source: &str) -> Result<usize> {
        let value = self.scope.evaluate(source)?;
        ensure!(
            value.fract() == 0.0 && (0.0..1e9).contains(&value),
            "{} is not a whole number from 0 up",
            quote(source)
        );
        Ok(value as usize)
    }

    /// A last argument `*n` repeats the list, and its gluing, n times.
    fn add_tile(&mut self, values: &[&str], with_lengths: bool) -> Result<()> {
        let number = self.tiles.len();
        super::native::check_cell_count(number + 1)?;
        let (times, values) = match values.split_last() {
            Some((last, others)) if last.starts_with('*') => (self.whole(&last[1..])?, others),
            _ => (1, values),
        };
        let values: Vec<f64> =
            values.iter().map(|value| self.scope.evaluate(value)).collect::<Result<_>>()?;
        let corners = values.chunks_exact(1 + usize::from(with_lengths));
        ensure!(corners.remainder().is_empty(), "tile {number} needs a length and an angle for each side");
        let (cycle, sides) = (corners.len(), corners.len() * times);
        ensure!((3..=1000).contains(&sides), "tile {number} has {sides} sides");
        for corner in corners {
            let (length, angle) = (
                if with_lengths { corner[0] } else { 1.0 },
                corner[corner.len() - 1] * self.scope.angle_unit,
            );
            let regular = PI - 2.0 * PI / sides as f64;
            ensure!(
                (angle.abs() - regular).abs() < 1e-3,
                "tile {number} is not regular: it has an angle of {:.1}° where its {sides} sides ask for {:.1}°",
                angle.to_degrees(),
                regular.to_degrees()
            );
            let ratio = length / *self.edge.get_or_insert(length);
            ensure!(
                (ratio - 1.0).abs() < 1e-3,
                "tile {number} is not regular, or differs in size from tile 0"
            );
        }
        self.tiles.push(Tile { sides, cycle });
        Ok(())
    }

    /// `(2 0')` glues side 2 of tile 0 to side 0 of tile 1, and `[…]` does so mirrored. A side
    /// alone is glued to itself. `@4` may stand for four primes.
    fn add_conway(&mut self, symbol: &str, line: usize) -> Result<()> {
        let side = |word: &str| -> Result<Side> {
            let (side, tile) = word.split_at(word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len()));
            let primes = tile.bytes().all(|byte| byte == b'\'');
            Ok((
                if primes { tile.len() } else { text::count(tile.strip_prefix('@').unwrap_or(word))? },
                text::count(side)?,
            ))
        };
        for group in symbol.split_inclusive([')', ']']).map(str::trim).filter(|group| !group.is_empty()) {
            let inside = |open, close| group.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
            let sides = inside('(', ')').or(inside('[', ']')).unwrap_or_default();
            let sides: Vec<Side> = text::words(sides).map(side).collect::<Result<_>>()?;
            ensure!(matches!(sides.len(), 1 | 2), "cannot read {} in the Conway symbol", quote(group));
            self.gluings.push((sides[0], sides[sides.len() - 1], group.starts_with('['), line));
        }
        Ok(())
    }

    fn finish(self) -> Result<Symbol> {
        let cycles = || self.tiles.iter().map(|tile| tile.cycle);
        let loose = Map::new(cycles(), (0..cycles().sum::<usize>() as u32).map(Dart).collect());
        let mut glued = vec![None; loose.dart_count()];
        for &(a, b, mirrored, line) in &self.gluings {
            for (from, to) in [(a, b), (b, a)] {
                let [own, other] = [from, to].map(|(tile, side): Side| {
                    let exists = self.tiles.get(tile).filter(|tile| side < tile.sides);
                    let cycle = exists
                        .ok_or_else(|| fault!("line {line}: there is no side {side} of tile {tile}"))?
                        .cycle;
                    Ok(loose.dart(Face(tile as u32), side % cycle)) as Result<Dart>
                });
                let gluing = (other?, mirrored);
                let first = *glued[own?.index()].get_or_insert(gluing);
                ensure!(
                    first == gluing,
                    "line {line}: side {} of tile {} is glued in two ways",
                    from.1,
                    from.0
                );
            }
        }

        let mut action = chambers(&loose);
        for dart in loose.darts() {
            let tile = loose.face(dart).index();
            let (twin, mirrored) = glued[dart.index()]
                .ok_or_else(|| fault!("side {} of tile {tile} is unpaired", loose.side(dart)))?;
            for end in 0..2 {
                action.colour[2 * dart.index() + end] = self.tiles[tile].sides as u32;
                action.image[2 * dart.index() + end][FACE] = 2 * twin.0 + u32::from((end == 1) == mirrored);
            }
        }
        Symbol::new(action, true, |chamber| {
            let dart = Dart(chamber / 2);
            format!(
                "the {} of side {} of tile {}",
                ["start", "end"][chamber as usize % 2],
                loose.side(dart),
                loose.face(dart).0
            )
        })
    }
}

pub fn write(tiling: &Tiling) -> String {
    let map = &tiling.map;
    let mut text = format!("## {} ({})\ne2.\nangleunit(deg)\n", tiling.id, tiling.form.name());
    for sides in map.faces().map(|cell| map.sides(cell)) {
        text += &format!("unittile({})\n", vec![(180 - 360 / sides).to_string(); sides].join(","));
    }
    for (dart, twin) in map.darts().map(|dart| (dart, map.twin(dart))).filter(|(dart, twin)| dart < twin) {
        text += &format!(
            "c({},{},{},{},0)\n",
            map.face(dart).0,
            map.side(dart),
            map.face(twin).0,
            map.side(twin)
        );
    }
    text
}
