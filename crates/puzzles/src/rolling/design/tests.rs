//! The player on boards small enough to count by eye, and designs against brute force.

use super::draft::{Draft, Mark};
use super::player::{Playthrough, play};
use super::rating::Choice;
use super::*;
use crate::die;
use crate::rolling::{Labels, Settings, parse_grid};
use rollatlas_core::roll::{Pair, Position};
use rollatlas_core::tiling::Tile;
use rollatlas_formats::Finder;
use std::collections::BTreeSet;

/// Plays a grid from its top left corner, with 1 on top and 2 to the north.
fn played(rows: &str, objective: Objective, letters: &str) -> Playthrough {
    let board =
        parse_grid(&format!("top 1\nnorth 2\n{}", rows.replace('/', "\n")), Settings::default()).unwrap();
    let start = Position { tile: die::tile(0, 0), dart: board.orientations.as_ref().unwrap()[0] };
    let side = |letter| die::DIRECTIONS.iter().position(|&direction| direction == letter).unwrap();
    let positions = board.positions(&BoardRoute { start, sides: letters.chars().map(side).collect() });
    let mut free = board.clone();
    free.open = board.open.keys().map(|&tile| (tile, None)).collect();
    let ground = Ground::of(free).unwrap();
    let draft = Draft {
        route: positions.iter().map(|at| ground.states.position.binary_search(at).unwrap()).collect(),
        marks: board.open.values().map(|label| label.map_or(Mark::Free, Mark::Label)).collect(),
    };
    assert!(draft.route.iter().all(|&state| draft.marks[ground.tile_of[state]].admits(ground.shown[state])));
    play(&ground, &draft, objective)
}

fn choices(rows: &str, objective: Objective, letters: &str) -> Vec<(usize, usize)> {
    let played = played(rows, objective, letters);
    assert_eq!(played.doubts, [0; 0], "{rows}");
    let Rating { choices, by_eye, .. } = played.rating;
    BTreeSet::from_iter(choices.iter().chain(&by_eye).map(|choice| (choice.after, choice.depth)))
        .into_iter()
        .collect()
}

#[test]
fn the_player_finds_the_choices_that_one_counts_by_eye() {
    assert_eq!(choices("136/532", Objective::Path, "EESWW"), []);
    // South of the 3 is a free tile, from which neither the 5 nor the 2 comes up.
    assert_eq!(choices("136/5.2", Objective::Path, "EESWW"), [(1, 1)]);
    // South and east also brings up the 3, and then nothing fits.
    assert_eq!(choices("136/.32", Objective::Path, "EESW"), [(0, 2)]);
    // The other way round a cycle is no choice.
    assert_eq!(choices("136/2#2/631", Objective::Cycle, "EESSWWNN"), []);
    // In a maze the labels beside the route lure too: 2, 6 and 3, but not the 5.
    assert_eq!(choices("136/2#2/635", Objective::Maze, "EES"), [(0, 3)]);
}

#[test]
fn a_chain_of_labels_gives_a_move_away_unless_a_false_one_looks_as_good() {
    let counted = |rows: &str, letters| {
        let Rating { choices, by_eye, .. } = played(rows, Objective::Maze, letters).rating;
        (choices.len(), by_eye.len())
    };
    // From the 3 one can roll south onto the free tile, but the 6 is the only label to go on to.
    assert_eq!(counted("136/#.#", "EE"), (0, 1));
    // With the right tile free as well, nothing tells them apart.
    assert_eq!(counted("13.4/#.##", "EEE"), (1, 0));
    // After SSE the die shows 3. East is right, north is free, and south would bring up 5.
    // To the eye a 2 and then a 1 could follow a 3, but no 4; and a single label is no chain.
    for (south, expected) in [("#2#/#1#", 1), ("#4#/#1#", 0), ("#2#/###", 0)] {
        assert_eq!(counted(&format!("1##/2.#/631/{south}"), "SSEE").0, expected, "{south}");
    }
}

#[test]
fn a_wrong_turn_ends_where_it_walls_labels_in() {
    // After two moves east the die could go on round the ring, but leaving the 6 cuts the board in two.
    assert_eq!(choices("1.641/2#2##/631##", Objective::Path, "SSEENNEE"), [(0, 3), (6, 1)]);
}

#[test]
fn a_detour_is_a_doubt_and_no_choice() {
    for (rows, objective) in [("1.6/2#2/631", Objective::Maze), ("1.6/.#./...", Objective::Path)] {
        let played = played(rows, objective, "EE");
        assert_eq!(played.doubts.last(), Some(&0), "{rows}");
        assert_eq!(played.rating.choices, [], "{rows}");
    }
}

#[test]
fn a_level_needs_both_choices_and_depth() {
    let rating = |choices, depth| Rating {
        moves: 40,
        choices: vec![Choice { after: 0, depth }; choices],
        by_eye: Vec::new(),
    };
    for (choices, depth, level) in [
        (10, 3, Difficulty::Hard),
        (9, 10, Difficulty::Medium),
        (20, 2, Difficulty::Medium),
        (6, 2, Difficulty::Medium),
        (5, 10, Difficulty::Easy),
        (20, 1, Difficulty::Easy),
        (0, 0, Difficulty::Easy),
    ] {
        assert_eq!(rating(choices, depth).level(), level, "{choices} of depth {depth}");
    }
    for (moves, choices, level) in [
        (5, 5, Difficulty::Easy),
        (11, 5, Difficulty::Medium),
        (12, 4, Difficulty::Medium),
        (12, 5, Difficulty::Hard),
    ] {
        assert_eq!(Rating { moves, ..rating(choices, 10) }.level(), level);
    }
}

fn legal_rolls(board: &Board, here: Position) -> Vec<Position> {
    let fits = |at: &Position| {
        board.open.get(&at.tile).is_some_and(|label| label.is_none_or(|label| label == board.shown(at.dart)))
    };
    board.rolls(here).map(|(_, there)| there).filter(fits).collect()
}

/// Counts the solutions that go on from `line` and never repeat a position with the same labels visited.
fn brute_force(design: &Design, line: &mut Vec<(Position, BTreeSet<Tile>)>) -> usize {
    let board = &design.board;
    let (here, visited) = line[line.len() - 1].clone();
    let is_complete = visited.len() == board.open.values().flatten().count();
    let is_solved = match design.objective {
        Objective::Path => is_complete,
        Objective::Cycle => is_complete && here == line[0].0,
        _ => Some(here.tile) == board.goal,
    };
    if is_solved {
        return 1;
    }
    let mut count = 0;
    for there in legal_rolls(board, here) {
        let mut next = (there, visited.clone());
        let counts = design.objective != Objective::Maze && board.open[&there.tile].is_some();
        if (!counts || next.1.insert(there.tile)) && !line.contains(&next) {
            line.push(next);
            count += brute_force(design, line);
            line.pop();
        }
    }
    count
}

#[test]
fn designs_have_one_route_and_their_choices_by_brute_force() {
    let finder = Finder::default();
    for (solid, tiling, objective, size) in [
        ("cube", "1u02", Objective::Path, 14),
        ("cube", "1u02", Objective::Cycle, 14),
        ("cube", "1u02", Objective::Maze, 14),
        ("octahedron", "1u01", Objective::Path, 14),
        ("octahedron", "1u01", Objective::Cycle, 18),
        ("tetrahedron", "1u01", Objective::Path, 12),
        ("j1", "1u06", Objective::Maze, 12),
        ("hexagonal_antiprism", "2u01", Objective::Path, 12),
    ] {
        let (solid, tiling) = (finder.solid(solid).unwrap(), finder.tiling(tiling).unwrap());
        let pair =
            Pair { solid: &solid, tiling: &tiling, fit: &crate::rolling::fit_of(&solid, &tiling).unwrap() };
        for (seed, difficulty) in [(1, Difficulty::Easy), (2, Difficulty::Hard)] {
            let request = Request {
                shape: Footprint::Compact(size),
                objective,
                moves: None,
                difficulty,
                free: Some(4),
                seed,
            };
            let design = design(&Board::new(pair, Labels::usual(&solid, false), false), &request).unwrap();
            let board = &design.board;
            let text = design.board.to_text();
            assert_eq!(board.open.len(), size, "{text}");
            assert!(board.open.values().filter(|label| label.is_none()).count() <= 4, "{text}");

            let start = design.route.start;
            let visited = BTreeSet::from_iter((objective == Objective::Path).then_some(start.tile));
            let directions = if objective == Objective::Cycle { 2 } else { 1 };
            assert_eq!(brute_force(&design, &mut vec![(start, visited)]), directions, "{text}");

            let positions = board.positions(&design.route);
            let has_choice = |&after: &usize| {
                let is_new = |at: &Position| positions[..=after].iter().all(|old| old.tile != at.tile);
                let backwards = if after == 0 { directions - 1 } else { 0 };
                legal_rolls(board, positions[after]).into_iter().filter(is_new).count() > 1 + backwards
            };
            let counted: Vec<usize> = (0..design.rating.moves).filter(has_choice).collect();
            let Rating { choices, by_eye, .. } = &design.rating;
            let mut rated: Vec<usize> = choices.iter().chain(by_eye).map(|choice| choice.after).collect();
            rated.sort_unstable();
            assert_eq!(rated, counted, "{text}");
        }
    }
}
