//! Board files: a text grid for the die, and JSON for any solid on any tiling.

use super::{Board, Labels};
use crate::catalog::Finder;
use crate::error::{Locate, Result, ensure, fault};
use crate::formats::literal::{self, Object};
use crate::formats::text::{self, line, quote};
use crate::lattice::Shift;
use crate::limits;
use crate::map::{Dart, Face};
use crate::puzzle::die::{self, NORTH};
use crate::roll::Pair;
use crate::tiling::Tile;
use serde_json::{Value, json};
use std::path::Path;

/// What a file or the command line may say besides the tiles. The command line wins.
#[derive(Default, Clone)]
pub struct Settings {
    pub start: Option<Vec<i32>>,
    pub goal: Option<Vec<i32>>,
    /// A die's orientation at the start.
    pub top: Option<i32>,
    pub north: Option<i32>,
    /// Any solid's: the face that is down, and its side on the tile's side 0.
    pub face: Option<i32>,
    pub side: Option<i32>,
    pub left_handed: Option<bool>,
}

impl Settings {
    /// Takes a value from the file, unless the command line gave one. Says whether the key is known.
    fn learn(&mut self, key: &str, value: &Value) -> Result<bool> {
        let place = || literal::list(value)?.iter().map(literal::integer).collect::<Result<Vec<_>>>();
        let number = || literal::integer(value.get(0).filter(|_| value.get(1).is_none()).unwrap_or(value));
        match key {
            "start" => _ = self.start.get_or_insert(place()?),
            "goal" => _ = self.goal.get_or_insert(place()?),
            "top" => _ = self.top.get_or_insert(number()?),
            "north" => _ = self.north.get_or_insert(number()?),
            "front" | "south" => _ = self.north.get_or_insert(7 - number()?),
            "face" => _ = self.face.get_or_insert(number()?),
            "side" => _ = self.side.get_or_insert(number()?),
            "die" => {
                let word = value.get(0).unwrap_or(value).as_str().unwrap_or_default().to_lowercase();
                ensure!(
                    word.starts_with("left") || word.starts_with("right"),
                    "the die is left or right, not {}",
                    literal::shown(value)
                );
                self.left_handed.get_or_insert(word.starts_with("left"));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn apply(self, mut board: Board) -> Result<Board> {
        let open = |place: &Option<Vec<i32>>, name: &str| {
            let find = |place: &Vec<i32>| {
                let found = board.open.keys().find(|&&tile| board.place(tile) == *place);
                let form = if board.is_grid { "ROW,COLUMN" } else { "CELL,X,Y" };
                found
                    .copied()
                    .ok_or_else(|| fault!("the {name} {place:?} is no open tile, as {form} counted from 0"))
            };
            place.as_ref().map(find).transpose()
        };
        (board.start, board.goal) = (open(&self.start, "start")?, open(&self.goal, "goal")?);
        let is = |wanted: Option<i32>, own: usize| wanted.is_none_or(|wanted| wanted as usize == own);
        let die = match &board.labels {
            Labels::Pips(die) => Some(die),
            _ => None,
        };
        ensure!(
            die.is_some() || self.top.or(self.north).is_none(),
            "top and north are for a die; give face and side"
        );
        if self.top.or(self.north).or(self.face).or(self.side).is_some() {
            let solid = &board.solid.map;
            let fits = |&dart: &Dart| {
                let pips = |die: &die::Die| {
                    is(self.top, die.top[dart.index()].into())
                        && is(self.north, die.beside[dart.index()][NORTH].into())
                };
                is(self.face, solid.face(dart).index())
                    && is(self.side, solid.side(dart))
                    && die.is_none_or(|die| pips(die))
            };
            let darts: Vec<Dart> = solid.darts().filter(fits).collect();
            ensure!(
                !darts.is_empty(),
                "the solid has no such orientation; a die's top and north are neighbours from 1 to 6"
            );
            board.orientations = Some(darts);
        }
        Ok(board)
    }
}

fn check_size(tiles: usize) -> Result<()> {
    ensure!(
        tiles <= limits::BOARD_TILES,
        "the board has more tiles than the limit of {}",
        limits::BOARD_TILES
    );
    Ok(())
}

pub fn read_board(path: &Path, settings: Settings, finder: &Finder) -> Result<Board> {
    let source = text::read(path)?;
    let is_json = text::lines(&source).next().is_some_and(|(_, first)| first.starts_with('{'));
    if is_json { parse_json(&source, path, settings, finder) } else { parse_grid(&source, settings) }
        .in_file(path)
}

/// `#` is a blocked cell, so it begins a comment only where words follow it.
fn uncommented(row: &str) -> &str {
    let row = row.split("//").next().unwrap_or_default().trim();
    let Some(word) = row.find(char::is_alphabetic) else { return row };
    let cells = if word == 0 { row } else { &row[..word] };
    let comment =
        cells.rmatch_indices('#').map(|(at, _)| at).find(|&at| at == 0 || row[..at].ends_with([' ', '\t']));
    row[..comment.unwrap_or(row.len())].trim()
}

pub fn parse_grid(source: &str, mut settings: Settings) -> Result<Board> {
    let (mut rows, mut width) = (Vec::new(), None);
    for (number, row) in (1..).zip(source.lines().map(uncommented)) {
        if row.starts_with(char::is_alphabetic) {
            let spaced = row.to_lowercase().replace([':', '=', '(', ')', '[', ']'], " ");
            let mut words = text::words(&spaced);
            let key = words.next().unwrap_or_default();
            let known = settings.learn(key, &words.collect()).at(line(number))?;
            ensure!(
                known,
                "line {number}: {} is no row, and none of start, goal, top, north, front and die",
                quote(key)
            );
            continue;
        }
        let cells: Vec<char> =
            row.replace("-1", ".").chars().filter(|&c| !c.is_whitespace() && !",;|\"".contains(c)).collect();
        if let Some(column) = cells.iter().position(|c| !"123456.*#0".contains(*c)) {
            return Err(fault!(
                "{:?} is not a label from 1 to 6, . for free or # for blocked",
                cells[column]
            )
            .at(format!("line {number}, cell {}", column + 1)));
        }
        if !cells.is_empty() {
            let width = *width.get_or_insert(cells.len());
            ensure!(
                cells.len() == width,
                "line {number}: the row has {} cells, and the first has {width}",
                cells.len()
            );
            check_size((rows.len() + 1) * width)?;
            rows.push(cells);
        }
    }
    ensure!(!rows.is_empty(), "the board has no rows");

    let mut board =
        Board::new(die::pair(), Labels::usual(die::pair().solid, settings.left_handed == Some(true)), true);
    for (row, cells) in (0..).zip(rows) {
        for (tile, cell) in (0..).map(|column| die::tile(row, column)).zip(cells) {
            match cell {
                '#' | '0' => board.blocked.push(tile),
                _ => _ = board.open.insert(tile, cell.to_digit(10)),
            }
        }
    }
    settings.apply(board)
}

fn parse_json(source: &str, path: &Path, mut settings: Settings, finder: &Finder) -> Result<Board> {
    let object: Object = literal::object(source)?;
    for (key, value) in object.0.iter().filter(|(_, value)| !value.is_null()) {
        let known = settings.learn(&key.to_lowercase(), value).at(|| format!("\"{key}\""))?;
        let other =
            ["solid", "tiling", "labels", "tiles", "name", "comment"].contains(&key.to_lowercase().as_str());
        ensure!(known || other, "the key {} is unknown", quote(key));
    }
    // A file that the board names is looked for beside it.
    let entry = |key: &str| -> Result<String> {
        let name = object
            .require(key)?
            .as_str()
            .ok_or_else(|| fault!("\"{key}\" must be an id, a name or a file"))?;
        let beside = path.parent().unwrap_or(path).join(name);
        Ok(if name.contains('.') && beside.is_file() {
            beside.to_string_lossy().into_owned()
        } else {
            name.into()
        })
    };
    let (solid, tiling) = (finder.solid(&entry("solid")?)?, finder.tiling(&entry("tiling")?)?);
    let labels = match (
        object.get("labels").map(|value| value.as_str().unwrap_or_default()),
        Labels::usual(&solid, settings.left_handed == Some(true)),
    ) {
        (None, usual) | (Some("top"), usual @ Labels::Pips(_)) => usual,
        (Some("top"), _) => Labels::top(&solid)?,
        (Some("down"), _) => Labels::Down,
        _ => return Err(fault!("\"labels\" must be \"top\" or \"down\"")),
    };

    let (mut board, tiles) =
        (Board::new(Pair { solid: &solid, tiling: &tiling }, labels, false), object.list("tiles")?);
    check_size(tiles.len())?;
    let (shown, mut listed): (Vec<u32>, _) =
        (solid.map.darts().map(|dart| board.shown(dart)).collect(), rustc_hash::FxHashSet::default());
    for (number, entry) in tiles.iter().enumerate() {
        let mut add = || -> Result<()> {
            let [cell, x, y, label @ ..] = literal::list(entry)? else {
                return Err(fault!("expected [cell, x, y, label]"));
            };
            let tile = Tile {
                cell: Face(literal::index(cell)? as u32),
                shift: Shift(literal::integer(x)?, literal::integer(y)?),
            };
            board.pair().check_cell(tile.cell)?;
            ensure!(
                tile.shift.0.abs().max(tile.shift.1.abs()) <= 1_000_000,
                "it lies beyond the limit of a million periods"
            );
            ensure!(listed.insert(tile), "the tile is listed twice");
            match label {
                [] | [Value::Null] => _ = board.open.insert(tile, None),
                [mark] if mark == "." => _ = board.open.insert(tile, None),
                [mark] if mark == "#" => board.blocked.push(tile),
                [label] => {
                    let label = literal::index(label)? as u32;
                    ensure!(shown.contains(&label), "{} never shows the label {label}", solid.id);
                    board.open.insert(tile, Some(label));
                }
                _ => return Err(fault!("expected [cell, x, y, label]")),
            }
            Ok(())
        };
        add().at(|| format!("tile {number}"))?;
    }
    ensure!(!tiles.is_empty(), "the board has no tiles");
    settings.apply(board)
}

impl Board {
    /// The tiles as a file that [`read_board`] reads, for a board with the usual labels and no start.
    pub fn to_text(&self) -> String {
        if self.is_grid {
            let all = || self.open.keys().chain(&self.blocked).map(|&tile| self.place(tile));
            let [rows, columns] = [0, 1].map(|axis| all().map(|place| place[axis]).max().unwrap_or(0));
            let cell = |tile| {
                self.open
                    .get(&tile)
                    .map_or("#".into(), |label| label.map_or(".".into(), |label| label.to_string()))
            };
            return (0..=rows)
                .map(|row| {
                    (0..=columns).map(|column| cell(die::tile(row, column))).collect::<String>() + "\n"
                })
                .collect();
        }
        let entry = |(tile, label): (&Tile, &Option<u32>)| {
            format!("  {}", json!([tile.cell, tile.shift.0, tile.shift.1, label]))
        };
        let tiles: Vec<String> = self.open.iter().map(entry).collect();
        format!(
            "{{\"solid\": \"{}\", \"tiling\": \"{}\", \"tiles\": [\n{}\n]}}\n",
            self.solid.id,
            self.tiling.id,
            tiles.join(",\n")
        )
    }
}
