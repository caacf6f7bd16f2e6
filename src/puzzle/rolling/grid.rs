//! The die's boards as people type them: a row of cells on each line.

use super::{Board, Labels, Settings};
use crate::error::{Locate, Result, ensure, fault};
use crate::formats::text::{self, line, quote};
use crate::puzzle::die;

/// `#` is a blocked cell, so it begins a comment only where it stands apart and words follow it.
fn uncommented(row: &str) -> &str {
    let row = row.split("//").next().unwrap_or_default().trim();
    let is_word =
        |&(at, _): &(usize, char)| row[at..].chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    let Some((word, _)) = row.char_indices().find(is_word) else { return row };
    let stands_apart = |&at: &usize| {
        let opens =
            row[at..].trim_start_matches('#').starts_with(|c: char| c.is_whitespace() || c.is_alphabetic());
        opens && (at == 0 || row[..at].ends_with([' ', '\t']))
    };
    let before_words = if word == 0 { row } else { &row[..word] };
    let comment = before_words.rmatch_indices('#').map(|(at, _)| at).find(stands_apart);
    row[..comment.unwrap_or(row.len())].trim()
}

/// A row's cells, which stand either all together or all apart.
fn cells(row: &str) -> Result<Vec<char>> {
    const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
    let row = row.replace("-1", ".").replace('"', "");
    let row = row.trim_start_matches('|').trim_end_matches(|c: char| c == ' ' || SEPARATORS.contains(&c));
    // Nothing between two separators is a missing cell, which must not shift the others.
    let words = |field| {
        str::trim(field).split(' ').filter(move |word| !word.is_empty() || str::trim(field).is_empty())
    };
    let fields: Vec<&str> = match (row.contains(SEPARATORS), row.contains(char::is_whitespace)) {
        (true, _) => row.split(SEPARATORS).flat_map(words).collect(),
        (_, true) => row.split_whitespace().collect(),
        _ => row.split_inclusive(|_| true).collect(),
    };
    let cell = |(column, field): (usize, &str)| {
        let mark = field.parse::<char>().ok().filter(|&mark| "123456.*#0".contains(mark));
        let unknown = || fault!("{} is not a label from 1 to 6, . for free or # for blocked", quote(field));
        mark.ok_or_else(unknown).at(|| format!("cell {column}"))
    };
    (1..).zip(fields).map(cell).collect()
}

pub fn parse_grid(source: &str, mut settings: Settings) -> Result<Board> {
    let (mut rows, mut width, mut keys) = (Vec::new(), None, Vec::new());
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
            let setting = if matches!(key, "front" | "south") { "north" } else { key }.to_string();
            ensure!(!keys.contains(&setting), "line {number}: {setting} is set twice");
            keys.push(setting);
            continue;
        }
        let cells = cells(row).at(line(number))?;
        if !cells.is_empty() {
            let width = *width.get_or_insert(cells.len());
            ensure!(
                cells.len() == width,
                "line {number}: the row has {} cells, and the first has {width}",
                cells.len()
            );
            Board::check_size((rows.len() + 1) * width)?;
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
