//! A refutation's steps in a booklet: for each tree one case tile by tile, the tree's shape, and its cases.

use super::flow::Flow;
use super::patch::{self, PatchView, letter};
use super::sentences::{polygon, star_of, vertex, vertices};
use super::{shape, tally};
use crate::legend::Legend;
use rollatlas_core::describe::{counted, listed};
use rollatlas_core::refute::{
    Argument, CaseTree, Deduction, Ending, Flood, Leaf, Premise, Rule, Sieve, Vertex,
};
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// A refutation with up to so many cases shows them all.
const ALL_CASES: usize = 64;
/// A longer one shows so many of each tree.
const MAIN_CASES: usize = 3;
/// The most tiles that a worked case should lay, and the most floods that it shows.
const FRAMES: usize = 11;
const FLOODS: usize = 8;
const CELL: f64 = 175.0;

/// How a case ends, in a few words.
pub fn ending(leaf: &Leaf) -> String {
    match (leaf.ending, leaf.flooded().len()) {
        (Ending::Dead(_), 0 | 1) => "trapped on 1 tile".into(),
        (Ending::Dead(_), tiles) => format!("trapped within {tiles} tiles"),
        (Ending::Cut, _) => "at most two ways out".into(),
        (Ending::Gap(..), _) => "no tile fits".into(),
    }
}

/// The vertices that a sieve has struck.
pub fn struck(flow: &mut Flow, sieve: &Sieve) {
    if sieve.struck.is_empty() {
        return;
    }
    let types = vertices(sieve.struck.iter().map(|gone| &gone.vertex_type));
    flow.lead_in(
        &format!(
            "The sieve strikes {types}. With the rolls that the list allows, no family has placements for all the tiles \
             of such a vertex: one that has the shaded tiles never stands on a tile with the shape and direction of a white one."
        ),
        90.0,
    );
    named_vertices(flow, &sieve.struck);
}

/// Each above its name.
pub fn named_vertices(flow: &mut Flow, shown: &[Vertex]) {
    let cell = |gone| (patch::vertex(gone, flow.cell(7, 90.0)), vertex(&gone.vertex_type));
    let cells: Vec<_> = shown.iter().map(cell).collect();
    flow.grid(cells, &Legend::default());
}

/// The case to work through: of the short ones the one that floods the most tiles, or else the shortest.
fn worked(search: &CaseTree) -> usize {
    let merit = |&place: &usize| {
        let leaf = &search.leaves[place];
        let laid = leaf.tiles.len() - search.given;
        (!leaf.floods.is_empty(), Reverse(laid.max(FRAMES)), leaf.flooded().len(), Reverse(laid))
    };
    (0..search.leaves.len()).max_by_key(merit).unwrap_or(0)
}

/// The cases with the fewest, the middle number and the most tiles.
fn main_cases(search: &CaseTree) -> BTreeSet<usize> {
    let mut places: Vec<usize> = (0..search.leaves.len()).collect();
    places.sort_by_key(|&place| search.leaves[place].tiles.len());
    (0..MAIN_CASES).map(|rank| places[rank * (places.len() - 1) / (MAIN_CASES - 1)]).collect()
}

fn start(search: &CaseTree) -> String {
    let is_fork = matches!(search.premise, Premise::Fork { .. });
    if is_fork { "The start, and the face that each roll brings down" } else { "The start" }.into()
}

fn work_through(flow: &mut Flow, step: &Deduction, search: &CaseTree, place: usize) {
    let leaf = &search.leaves[place];
    let view = |flow: &Flow| PatchView::new(search, leaf, flow.cell(4, CELL));
    let frame = |tiles: usize| {
        let (tile, number) = (&leaf.tiles[tiles - 1], tiles - search.given);
        let shape = polygon(tile.corners.len());
        let caption = match tile.fitting.len() {
            0 => start(search),
            1 => format!("Tile {number} is forced: only a {shape} fits"),
            _ => {
                let shapes = listed(tile.fitting.iter().map(|&size| polygon(size)), "or");
                format!("Tile {number} is a {shapes}; take the {shape}")
            }
        };
        (view(flow).growing(tiles), caption)
    };
    let frames: Vec<_> = (search.given..=leaf.tiles.len()).map(frame).collect();
    flow.lead_in(&format!("Here is case {}, tile by tile.", place + 1), CELL);
    flow.grid(frames, &Legend::default());

    let floods: Vec<_> = leaf.floods.iter().take(FLOODS).collect();
    let placements = if step.is_narrowed { "The family's placements" } else { "The placements" };
    let which = match (leaf.ending, leaf.floods.len()) {
        (Ending::Gap(..), _) => return flow.paragraph("Now there is a side at which no tile fits."),
        (Ending::Cut, _) => {
            "Now the supposed fork has at most two ways out of the patch, so it is no fork.".into()
        }
        (_, all) if all > FLOODS => format!(
            "Now the darkest tile is a trap. {placements} on it fall into {all} groups, none of which gets out; here are {FLOODS}."
        ),
        _ => format!(
            "Now the darkest tile is a trap. {placements} on it are all in these pictures, and none gets out."
        ),
    };
    flow.lead_in(&format!("{which} A letter names the face that lands on a tile."), CELL + 60.0);
    let cell = |flood: &&Flood| {
        let tiles: BTreeSet<usize> = flood.stands.iter().map(|stand| stand.0).collect();
        let caption = format!("From face {}: {}", letter(flood.stands[0].1), counted(tiles.len(), "tile"));
        (view(flow).flood(flood), caption)
    };
    let cells: Vec<_> = floods.iter().map(cell).collect();
    flow.grid(cells, &patch::legend(search, &[leaf], &floods));
}

fn cases(flow: &mut Flow, search: &CaseTree, shows_all: bool) {
    let count = search.leaves.len();
    let shown = if shows_all || count <= 4 { (0..count).collect() } else { main_cases(search) };
    let leaves: Vec<&Leaf> = shown.iter().map(|&place| &search.leaves[place]).collect();
    let is_fork = matches!(search.premise, Premise::Fork { .. });
    let (columns, height) = match leaves.iter().map(|leaf| leaf.tiles.len()).max() {
        Some(..=5) => (5, 150.0),
        Some(..=28) if shown.len() == count => (4, CELL),
        _ => (3, 235.0),
    };

    let mut text = match search.choices {
        0 => "There is no choice to make, and so one case.".to_string(),
        1 => format!("One choice gives {count} cases."),
        choices => format!("In all, {choices} choices give {count} cases."),
    };
    if count > 4 {
        let is_labelled = shows_all && shape::has_room(search, flow.room());
        let name = |place| shown.contains(&place).then(|| (place + 1).to_string());
        let tree = shape::tree(search, is_labelled, &name, flow.cell(1, 0.0));
        text += if is_labelled {
            " In the tree each disc is a choice, with the number of its tile, and each branch shows the shape that is taken."
        } else {
            " In the tree each branching is a choice, and each end a case."
        };
        if shown.len() < count {
            text += " Below it are the cases with the fewest, the middle number and the most tiles.";
        }
        flow.lead_in(&text, tree.height);
        flow.block(tree);
    } else {
        flow.lead_in(&text, height + 40.0);
    }
    let view = |leaf| PatchView::new(search, leaf, flow.cell(columns, height));
    let fork = is_fork.then(|| (view(leaves[0]).growing(1), start(search)));
    let cases = shown
        .iter()
        .zip(&leaves)
        .map(|(place, leaf)| (view(leaf).whole(), format!("Case {}: {}", place + 1, ending(leaf))));
    let cells: Vec<_> = fork.into_iter().chain(cases).collect();
    flow.grid(cells, &patch::legend(search, &leaves, &[]));
}

fn premise(search: &CaseTree) -> String {
    match &search.premise {
        Premise::Star { vertex_type, round, has_others, .. } => format!(
            "Suppose that the floor has the vertex {}{}. Tiles are numbered as they are laid.",
            vertex(vertex_type),
            match round {
                Some(_) => ". No other mixed vertex is on the list, so the floor is a stack of rows",
                None if *has_others => ", as it is drawn",
                None => "",
            }
        ),
        Premise::Fork { kind, .. } => {
            format!(
                "Suppose that a fork has face {} down. Tiles are numbered as they are laid.",
                letter(*kind)
            )
        }
    }
}

/// What a step sets out to show, given the list.
fn opening(step: &Deduction, was_narrowed: bool) -> String {
    let mut text = format!(
        "{} list has {}: {} entries, with their directions.",
        if step.is_narrowed { "After the sieve the" } else { "The" },
        vertices(&step.possible),
        step.stars
    );
    if step.is_narrowed && !was_narrowed {
        text += " From here on only the placements of one family count. The other families are refuted by the sieve, \
                 are treated in a step of their own, or become this one when the floor is turned.";
    }
    if step.rule == Rule::Rectangles {
        text += " In no rectangle up to 7 by 7 can the solid roll between three gates, unless the rectangle has a trap. \
                 So no fork is on a square.";
    }
    if step.rule >= Rule::Forks && !step.trees.is_empty() {
        let kind = |tree: &CaseTree| {
            if let Premise::Fork { kind, .. } = tree.premise { Some(letter(kind)) } else { None }
        };
        let faces = listed(step.trees.iter().filter_map(kind).collect::<BTreeSet<_>>(), "or");
        text += &format!(
            " A fork needs a face with three sides that lead to neither a wall nor a dead end, after \
             which the solid must soon turn back. It can be {faces}: \
             up to turning the floor, {}.",
            counted(step.trees.len(), "placement")
        );
    }
    text
}

fn conclusion(flow: &mut Flow, step: &Deduction) {
    let Some(Premise::Star { vertex_type, turns, has_others, .. }) =
        step.trees.first().map(|tree| &tree.premise)
    else {
        return flow.paragraph("So no placement is a fork, though on a periodic floor one must be.");
    };
    let which = match has_others {
        true => format!("as it is drawn, and in each turn that keeps the family: {turns} of its entries"),
        false => "altogether".into(),
    };
    flow.paragraph(&format!("Every case is impossible, so {} leaves the list {which}.", vertex(vertex_type)));
    struck(flow, &step.sieve);
    if step.sieve.left.is_empty() {
        flow.paragraph("No mixed vertex is left, though the floor must have one.");
    }
}

pub fn write(flow: &mut Flow, argument: &Argument) {
    let shows_all = argument.leaves() <= ALL_CASES;
    let mut was_narrowed = false;
    let mut worked_rules = BTreeSet::new();
    for (number, step) in (1..).zip(&argument.steps) {
        let aim = match star_of(step) {
            Some(star) => format!("The vertex {}", vertex(star)),
            None if step.rule == Rule::Tally => "Every fork costs a dead end".into(),
            None => "There is no fork".into(),
        };
        flow.heading(&format!("Step {number} of {}. {aim}", argument.steps.len()));
        flow.lead_in(&opening(step, was_narrowed), 110.0);
        was_narrowed = step.is_narrowed;
        for (place, search) in step.trees.iter().enumerate() {
            flow.lead_in(&premise(search), CELL);
            // A short refutation works through a case in each step, and a long one for each rule.
            let worked = worked(search);
            let is_short = search.leaves[worked].tiles.len() - search.given <= FRAMES + 4;
            if place == 0 && is_short && (worked_rules.insert(step.rule) || shows_all) {
                work_through(flow, step, search, worked);
            }
            cases(flow, search, shows_all);
        }
        match &step.tally {
            Some(counted) => tally::write(flow, counted),
            None => conclusion(flow, step),
        }
    }
}
