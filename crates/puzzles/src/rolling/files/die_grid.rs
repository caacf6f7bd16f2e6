//! The die's boards as people type them: a row of cells on each line.

use super::settings::{Settings, setting_name};
use crate::die;
use crate::rolling::board::{Board, Labels};
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use rollatlas_formats::text::{self, line};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const EMPTY: &str = "write . for free or # for blocked";

/// The error that a spreadsheet left in a row, such as `#DIV/0!`, `#N/A` or `#WERT!`. It is known by
/// its shape, for each language has its own; and only before any other word, so comments may name one.
fn spreadsheet_error(row: &str) -> Option<&str> {
    let letter = row.find(char::is_alphabetic)?;
    let rest = &row[row[..letter].trim_end_matches(['¡', '¿']).strip_suffix('#')?.len()..];
    let end = rest.find(|c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c));
    let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
    let is_marked = word.ends_with(['!', '?']) || word.contains(['/', '_']);
    let is_cell = after.starts_with(SEPARATORS) || !after.is_empty() && !after.contains(char::is_alphabetic);
    (!word.contains(char::is_lowercase) && (is_marked || is_cell)).then_some(word)
}

/// `#` is a blocked cell, so it begins a comment only where it stands apart and words follow it.
fn uncommented(row: &str) -> &str {
    let is_word =
        |&(at, _): &(usize, char)| row[at..].chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    let Some((word, _)) = row.char_indices().find(is_word) else { return row };
    let stands_apart = |&at: &usize| {
        if at > 0 && !row[..at].ends_with([' ', '\t']) {
            return false;
        }
        let after = row[at..].trim_start_matches('#');
        let is_cell = after.strip_prefix('\t').is_some_and(|cells| cells.trim_end().contains('\t'));
        !is_cell && after.starts_with(|c: char| c.is_whitespace() || c.is_alphabetic())
    };
    let before_words = if row[..word].trim().is_empty() { row } else { &row[..word] };
    let comment = before_words.rmatch_indices('#').map(|(at, _)| at).find(stands_apart);
    comment.map_or(row, |at| row[..at].trim_end())
}

/// What stands before a row's first cell: indentation, or a table's rule.
#[derive(Clone, Copy, PartialEq)]
struct Margin {
    tabs: usize,
    ruled: bool,
}

/// A row's margin and the rest. Where tabs separate cells, one at the start ends an empty cell.
fn split_margin(row: &str) -> (Margin, &str) {
    let content = row.trim();
    if content.contains('\t') && !content.starts_with('|') {
        return (Margin { tabs: 0, ruled: false }, row.trim_end());
    }
    let tabs = row[..row.len() - row.trim_start().len()].matches('\t').count();
    let inside = content.strip_prefix('|');
    (Margin { tabs, ruled: inside.is_some() }, inside.unwrap_or(content))
}

/// A row's cells, which stand either all together or all apart.
fn cells(row: &str) -> Result<Vec<char>> {
    let row = row.replace("-1", ".").replace('"', "");
    let row = row.trim_end_matches(|c: char| c == ' ' || SEPARATORS.contains(&c));
    // Nothing between two separators is an empty cell, which must not shift the others.
    let words = |field| {
        str::trim(field).split(' ').filter(move |word| !word.is_empty() || str::trim(field).is_empty())
    };
    let fields: Vec<&str> = match (row.contains(SEPARATORS), row.contains(char::is_whitespace)) {
        (true, _) => row.split(SEPARATORS).flat_map(words).collect(),
        (_, true) => row.split_whitespace().collect(),
        _ => row.split_inclusive(|_| true).collect(),
    };
    Board::check_size(fields.len())?;
    let cell = |field: &str| {
        ensure!(!field.is_empty(), "it is empty; {EMPTY}");
        let mark = field.parse::<char>().ok().filter(|&mark| "123456.*#0".contains(mark));
        mark.ok_or_else(|| fault!("{} is not a label from 1 to 6, . for free or # for blocked", quote(field)))
    };
    (1..).zip(fields).map(|(column, field)| cell(field).at(|| format!("cell {column}"))).collect()
}

/// The rows so far. An empty cell may mean free or blocked, so none may lie among them.
#[derive(Default)]
struct GridRows {
    cells: Vec<Vec<char>>,
    margin: Option<Margin>,
    /// The line of a row of empty cells that follows the others.
    gap: Option<usize>,
}

impl GridRows {
    fn add(&mut self, row: &str, number: usize) -> Result<()> {
        let (margin, rest) = split_margin(row);
        let cells = cells(rest).at(line(number))?;
        if cells.is_empty() {
            let is_indentation = rest.is_empty() && self.margin == Some(margin);
            if row.contains(SEPARATORS) && !is_indentation && !self.cells.is_empty() {
                self.gap.get_or_insert(number);
            }
            return Ok(());
        }
        if let Some(gap) = self.gap {
            return Err(fault!("line {gap}: the row's cells are empty; {EMPTY}"));
        }
        ensure!(
            *self.margin.get_or_insert(margin) == margin,
            "line {number}: the row does not start in the column of the first; for an empty cell, {EMPTY}"
        );
        let width = self.cells.first().map_or(cells.len(), Vec::len);
        ensure!(
            cells.len() == width,
            "line {number}: the row has {} cells, and the first has {width}; for an empty cell, {EMPTY}",
            cells.len()
        );
        Board::check_size((self.cells.len() + 1) * width)?;
        self.cells.push(cells);
        Ok(())
    }
}

/// Learns a line such as `start: 0, 1`, and says what it sets.
fn learn(settings: &mut Settings, row: &str) -> Result<String> {
    let spaced = row.to_lowercase().replace([':', '=', '(', ')', '[', ']'], " ");
    let mut words = text::words(&spaced);
    let key = words.next().unwrap_or_default();
    let value = words.collect();
    ensure!(
        settings.learn(key, &value)?,
        "{} is no row, and none of task, rule, start, goal, top, north, front, die, end-top, never-top, cheapest, greatest, count-start and values",
        quote(key)
    );
    Ok(setting_name(key, &value))
}

pub fn parse_grid(source: &str, mut settings: Settings) -> Result<Board> {
    let mut rows = GridRows::default();
    let mut keys = Vec::new();
    for (number, row) in (1..).zip(source.lines()) {
        let most = limits::BOARD_LINE;
        ensure!(row.len() <= most, TooLarge: "line {number}: it is longer than the limit of {} MiB", most >> 20);
        let row = row.split_once("//").map_or(row, |(before, _)| before.trim_end());
        if let Some(error) = spreadsheet_error(row) {
            return Err(fault!("line {number}: {} is a spreadsheet's error, not a cell", quote(error)));
        }
        let row = uncommented(row);
        if row.trim_start().starts_with(char::is_alphabetic) {
            let setting = learn(&mut settings, row).at(line(number))?;
            ensure!(!keys.contains(&setting), "line {number}: {setting} is set twice");
            keys.push(setting);
        } else {
            rows.add(row, number)?;
        }
    }
    ensure!(!rows.cells.is_empty(), "the board has no rows");

    let labels = Labels::usual(die::pair().solid, settings.left_handed == Some(true));
    let mut board = Board::new(die::pair(), labels, true);
    for (row, cells) in (0..).zip(rows.cells) {
        for (tile, cell) in (0..).map(|column| die::tile(row, column)).zip(cells) {
            if matches!(cell, '#' | '0') {
                board.blocked.push(tile);
            } else {
                board.open.insert(tile, cell.to_digit(10));
            }
        }
    }
    settings.apply(board)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> std::result::Result<String, String> {
        parse_grid(text, Settings::default()).map(|board| board.to_text()).map_err(|error| error.to_string())
    }

    #[test]
    fn empty_cells_never_shift_the_others() {
        for text in ["_1_2\n3_4_", "1_2_\n_3_4", "_1\n2_", "1__2\n3_4_5", "1_2\n_\n3_4", "1_2_3\n4_5_"] {
            for separator in SEPARATORS {
                let text = text.replace('_', &separator.to_string());
                assert!(read(&text).unwrap_err().contains("empty"), "{text:?}");
            }
        }
        for text in
            ["\t12\n\t\n\t34", "| 1 | 2 |\n| 3 | 4 |", ",,\n1,2,\n3,4,\n,,", "1\t2\t\n\t# a note\n3\t4"]
        {
            assert_eq!(read(text), Ok("12\n34\n".into()), "{text:?}");
        }
    }

    #[test]
    fn a_spreadsheets_error_is_no_comment() {
        for error in ["#DIV/0!", "#N/A", "#NAME?", "#REF!", "#WERT!", "#¡VALOR!", "#NV"] {
            for separator in [",", ";", "\t", "|", " "] {
                for row in [[error, "1", "2"], ["#", error, "2"]] {
                    let text = format!("123\n{}\n456", row.join(separator));
                    assert!(read(&text).unwrap_err().contains("is a spreadsheet's error"), "{text:?}");
                }
            }
        }
        assert!(read("1\t2\t3\n#\t1\tErr:502").unwrap_err().contains("line 2, cell 3"));
        assert_eq!(read("#TODO\n# was #REF!\n#My board!\n12"), Ok("12\n".into()));
    }

    #[test]
    fn a_row_beyond_the_limit_is_refused() {
        for cell in [".", ". ", ".,"] {
            assert!(read(&cell.repeat(limits::BOARD_TILES + 1)).unwrap_err().contains("more tiles"));
        }
        assert!(read(&".".repeat(limits::BOARD_LINE + 1)).unwrap_err().contains("longer than the limit"));
    }
}
