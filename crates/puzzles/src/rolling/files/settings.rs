//! A board's task, start, goal, die and conditions, which both kinds of file and the command line can give.

use crate::die::Pips;
use crate::rolling::board::{Board, Conditions, Labels, Objective, Sum};
use rollatlas_core::error::{Result, ensure, fault, quote};
use rollatlas_core::floor::FloorKind;
use rollatlas_core::map::Dart;
use rollatlas_formats::literal;
use serde_json::Value;
use std::collections::BTreeMap;

/// What a file or the command line may say besides the tiles. The command line wins.
#[derive(Default, Clone)]
pub struct Settings {
    /// The file's task, and its rule as one of the two kinds of maze.
    pub task: Option<Objective>,
    pub rule: Option<Objective>,
    pub start: Option<Vec<i32>>,
    pub goal: Option<Vec<i32>>,
    /// A die's orientation at the start.
    pub top: Option<i32>,
    pub north: Option<i32>,
    /// Any solid's: the face that is down, and its side on the tile's side 0.
    pub face: Option<i32>,
    pub side: Option<i32>,
    pub left_handed: Option<bool>,
    /// Conditions on the face on top, and on the one that is down. A board takes those of its labels.
    pub on_top: FaceSettings,
    pub down: FaceSettings,
    pub cheapest: Option<bool>,
    pub greatest: Option<bool>,
    pub count_start: Option<bool>,
    /// The faces' values, in the order of their labels. Alone they ask for the cheapest route.
    pub values: Option<Vec<i32>>,
}

#[derive(Default, Clone, PartialEq)]
pub struct FaceSettings {
    pub end: Option<i32>,
    pub never: Option<Vec<i32>>,
}

/// The items of a list, or else the value alone.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn numbers(value: &Value) -> Result<Vec<i32>> {
    items(value).iter().map(literal::integer).collect()
}

/// JSON's true or false, or in a grid a word or nothing after the key.
fn switch(value: &Value) -> Result<bool> {
    match items(value) {
        [] => Ok(true),
        [Value::Bool(on)] => Ok(*on),
        [word] if word == "true" || word == "yes" => Ok(true),
        [word] if word == "false" || word == "no" => Ok(false),
        _ => Err(fault!("expected true or false, found {}", literal::shown(value))),
    }
}

/// What one of these words stands for.
fn choice<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Result<T> {
    let words: Vec<String> = items(value)
        .iter()
        .map(|word| word.as_str().map_or_else(|| word.to_string(), str::to_lowercase))
        .collect();
    let typed = words.join("-").trim().replace([' ', '_'], "-");
    let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
    let chosen = choices.iter().find(|choice| choice.0 == typed).map(|choice| choice.1);
    chosen.ok_or_else(|| fault!("expected one of {}, found {}", names.join(", "), quote(&typed)))
}

/// The one name of a setting. Like the flag, `goal` before a word is the task.
pub(super) fn setting_name(key: &str, value: &Value) -> String {
    let is_word =
        || value.get(0).unwrap_or(value).as_str().is_some_and(|text| text.starts_with(char::is_alphabetic));
    match key.to_lowercase().replace('_', "-").as_str() {
        "goal" if is_word() => "task".into(),
        "front" | "south" => "north".into(),
        "cheapest" | "greatest" if switch(value).unwrap_or(true) => "the aim of the sum".into(),
        name => name.into(),
    }
}

fn set_if_missing<T>(setting: &mut Option<T>, value: T) {
    setting.get_or_insert(value);
}

impl Settings {
    /// Takes a value from the file, unless the command line gave one. Says whether the key is known.
    pub(super) fn learn(&mut self, key: &str, value: &Value) -> Result<bool> {
        let number = || literal::integer(value.get(0).filter(|_| value.get(1).is_none()).unwrap_or(value));
        match key.replace('_', "-").as_str() {
            _ if setting_name(key, value) == "task" => self.task = Some(choice(value, &Objective::TASKS)?),
            "rule" => {
                self.rule =
                    Some(choice(value, &[("paper", Objective::Maze), ("abbott", Objective::AbbottMaze)])?)
            }
            "start" => set_if_missing(&mut self.start, numbers(value)?),
            "goal" => set_if_missing(&mut self.goal, numbers(value)?),
            "top" => set_if_missing(&mut self.top, number()?),
            "north" => set_if_missing(&mut self.north, number()?),
            "front" | "south" => set_if_missing(&mut self.north, 7 - number()?),
            "face" => set_if_missing(&mut self.face, number()?),
            "side" => set_if_missing(&mut self.side, number()?),
            "end-top" => set_if_missing(&mut self.on_top.end, number()?),
            "end-down" => set_if_missing(&mut self.down.end, number()?),
            "never-top" => set_if_missing(&mut self.on_top.never, numbers(value)?),
            "never-down" => set_if_missing(&mut self.down.never, numbers(value)?),
            "cheapest" => set_if_missing(&mut self.cheapest, switch(value)?),
            "greatest" => set_if_missing(&mut self.greatest, switch(value)?),
            "count-start" => set_if_missing(&mut self.count_start, switch(value)?),
            "values" => set_if_missing(&mut self.values, numbers(value)?),
            "die" => {
                let word = value.get(0).unwrap_or(value).as_str().unwrap_or_default().to_lowercase();
                ensure!(
                    word.starts_with("left") || word.starts_with("right"),
                    "the die is left or right, not {}",
                    literal::shown(value)
                );
                set_if_missing(&mut self.left_handed, word.starts_with("left"));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn conditions(&self, board: &Board) -> Result<Conditions> {
        let side = board.label_side();
        let (asked, other, meaning) = match board.labels {
            Labels::Down => (&self.down, &self.on_top, "that is down"),
            _ => (&self.on_top, &self.down, "on top"),
        };
        ensure!(
            *other == FaceSettings::default(),
            "this board's labels name the face {meaning}, so it takes end-{side} and never-{side}"
        );
        let faces = board.faces();
        let range = format!("{} to {}", faces.first().unwrap_or(&0), faces.last().unwrap_or(&0));
        let face = |key: &str, number: i32| {
            let known = u32::try_from(number).ok().filter(|face| faces.contains(face));
            known.ok_or_else(|| fault!(OutOfRange: "{key}-{side}: the faces are {range}, not {number}"))
        };
        let (is_greatest, counts_start) = (self.greatest == Some(true), self.count_start == Some(true));
        let values = match &self.values {
            Some(values) => {
                ensure!(
                    is_greatest || self.cheapest != Some(false),
                    "values are for the cheapest route, but cheapest is false"
                );
                ensure!(
                    values.len() == faces.len(),
                    "values: expected one for each of the faces {range}, found {}",
                    values.len()
                );
                let mut of_face = BTreeMap::new();
                for (&face, &value) in faces.iter().zip(values) {
                    ensure!(value >= 0, OutOfRange: "values: face {face} has {value}, but none may be negative");
                    of_face.insert(face, value.unsigned_abs());
                }
                Some(of_face)
            }
            None => (is_greatest || self.cheapest == Some(true))
                .then(|| faces.iter().map(|&face| (face, face)).collect()),
        };
        ensure!(
            values.is_some() || !counts_start,
            "count-start is for a sum: give cheapest, greatest or values"
        );
        Ok(Conditions {
            end: asked.end.map(|number| face("end", number)).transpose()?,
            never: asked
                .never
                .iter()
                .flatten()
                .map(|&number| face("never", number))
                .collect::<Result<_>>()?,
            sum: values.map(|values| Sum { values, is_greatest, counts_start }),
        })
    }

    pub(super) fn apply(self, mut board: Board) -> Result<Board> {
        ensure!(
            self.rule.is_none() || self.task.is_none_or(Objective::is_maze),
            "a rule is for the task maze"
        );
        board.objective = self.rule.or(self.task);
        board.conditions = self.conditions(&board)?;
        let open = |place: &Option<Vec<i32>>, name: &str| {
            let find = |place: &Vec<i32>| {
                let found = board.open.keys().find(|&&tile| board.place(tile) == *place);
                let form = match board.floor.kind() {
                    _ if board.is_grid => "ROW,COLUMN",
                    FloorKind::Periodic(_) => "CELL,X,Y",
                    FloorKind::Patch(_) => "TILE",
                };
                found.copied().ok_or_else(
                    || fault!(OutOfRange: "the {name} {place:?} is no open tile, as {form} counted from 0"),
                )
            };
            place.as_ref().map(find).transpose()
        };
        let start = open(&self.start, "start")?;
        let goal = open(&self.goal, "goal")?;
        board.start = start;
        board.goal = goal;
        let is = |wanted: Option<i32>, actual: usize| wanted.is_none_or(|wanted| wanted as usize == actual);
        let is_die = matches!(board.labels, Labels::Pips(_));
        ensure!(
            is_die || self.top.or(self.north).is_none(),
            "top and north are for a die; give face and side"
        );
        ensure!(is_die || self.left_handed.is_none(), "only a die is left- or right-handed");
        if self.top.or(self.north).or(self.face).or(self.side).is_some() {
            let solid = &board.solid.map;
            let shows = |pips: Pips| is(self.top, pips.top.into()) && is(self.north, pips.north.into());
            let is_meant = |&dart: &Dart| {
                is(self.face, solid.face(dart).index())
                    && is(self.side, solid.side(dart))
                    && board.pips(dart).is_none_or(shows)
            };
            let darts: Vec<Dart> = solid.darts().filter(is_meant).collect();
            ensure!(
                !darts.is_empty(),
                OutOfRange: "the solid has no such orientation; a die's top and north are neighbours from 1 to 6"
            );
            if let Some(tile) = start.filter(|_| !board.is_regular()) {
                ensure!(
                    board.darts_on(tile).any(|dart| darts.contains(&dart)),
                    OutOfRange: "turned so, the solid does not cover the start {:?}; give another face or side",
                    board.place(tile)
                );
            }
            board.orientations = Some(darts);
        }
        Ok(board)
    }
}
