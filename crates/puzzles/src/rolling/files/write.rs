//! A board as the text of its file.

use super::inline;
use crate::die;
use crate::rolling::board::{Board, Labels, Objective, Sum};
use rollatlas_core::tiling::Tile;
use serde_json::{Value, json};

impl Board {
    /// The board with its task, start, goal and conditions, as a file that [`read_board`](super::read_board) reads.
    pub fn to_text(&self) -> String {
        if self.is_grid { self.to_grid() } else { self.to_json() }
    }

    /// The keys and values of all that is not as usual.
    fn settings(&self) -> Vec<(String, Value)> {
        let mut settings = Vec::new();
        let mut set =
            |key: &str, value: Option<Value>| settings.extend(value.map(|value| (key.into(), value)));
        set("task", self.objective.map(|objective| json!(objective.task())));
        set("rule", (self.objective == Some(Objective::AbbottMaze)).then(|| json!("abbott")));
        match (&self.labels, Labels::usual(&self.solid, false)) {
            _ if self.has_left_handed_die() => set("die", Some(json!("left"))),
            (Labels::Top(_), _) => set("labels", Some(json!("top"))),
            (Labels::Down, Labels::Pips(_)) => set("labels", Some(json!("down"))),
            _ => {}
        }
        set("start", self.start.map(|tile| json!(self.place(tile))));
        set("goal", self.goal.map(|tile| json!(self.place(tile))));
        let top = self.at_start(|dart| self.pips(dart).map(|pips| pips.top)).flatten();
        let north = self.at_start(|dart| self.pips(dart).map(|pips| pips.north)).flatten();
        set("top", top.map(Value::from));
        set("north", north.map(Value::from));
        if top.or(north).is_none() {
            set("face", self.at_start(|dart| self.solid.map.face(dart).0).map(Value::from));
        }
        if north.is_none() {
            set("side", self.at_start(|dart| self.solid.map.side(dart)).map(Value::from));
        }
        let side = self.label_side();
        let conditions = &self.conditions;
        set(&format!("end-{side}"), conditions.end.map(Value::from));
        set(&format!("never-{side}"), (!conditions.never.is_empty()).then(|| json!(conditions.never)));
        if let Some(Sum { values, is_greatest, counts_start }) = &conditions.sum {
            let are_usual = values.iter().all(|(face, value)| face == value);
            set("cheapest", (are_usual && !is_greatest).then_some(json!(true)));
            set("greatest", is_greatest.then_some(json!(true)));
            set("count-start", counts_start.then_some(json!(true)));
            set("values", (!are_usual).then(|| values.values().copied().collect()));
        }
        settings
    }

    fn to_grid(&self) -> String {
        let mut text = String::new();
        for (key, value) in self.settings() {
            text += &match value {
                Value::Bool(_) => format!("{key}\n"),
                Value::String(word) => format!("{key} {word}\n"),
                Value::Array(numbers) => {
                    format!("{key} {}\n", numbers.iter().map(Value::to_string).collect::<Vec<_>>().join(" "))
                }
                number => format!("{key} {number}\n"),
            };
        }
        let places = || self.open.keys().chain(&self.blocked).map(|&tile| die::row_and_column(tile));
        let last_row = places().map(|(row, _)| row).max().unwrap_or(0);
        let last_column = places().map(|(_, column)| column).max().unwrap_or(0);
        for row in 0..=last_row {
            for column in 0..=last_column {
                match self.open.get(&die::tile(row, column)) {
                    Some(Some(label)) => text += &label.to_string(),
                    Some(None) => text.push('.'),
                    None => text.push('#'),
                }
            }
            text.push('\n');
        }
        text
    }

    /// With one tile on each line, for people to edit.
    fn to_json(&self) -> String {
        let entry = |&tile: &Tile, mark: Value| {
            format!("  {}", Value::from_iter(self.place(tile).into_iter().map(Value::from).chain([mark])))
        };
        let open = self.open.iter().map(|(tile, label)| entry(tile, json!(label)));
        let tiles: Vec<String> =
            open.chain(self.blocked.iter().map(|tile| entry(tile, json!("#")))).collect();
        let settings: Vec<String> =
            self.settings().iter().map(|(key, value)| format!("\"{key}\": {value}, ")).collect();
        format!(
            "{{\"solid\": {}, \"tiling\": {}, {}\"tiles\": [\n{}\n]}}\n",
            inline::solid_text(&self.solid),
            inline::floor_text(&*self.floor),
            settings.concat(),
            tiles.join(",\n")
        )
    }
}
