//! The solver against brute force, on seeded boards of several tilings.

use crate::rolling::*;
use rollatlas_core::roll::{Pair, Position, Rolling};
use rollatlas_formats::Finder;
use std::collections::{BTreeSet, HashSet};

/// Every solution as its labelled positions in order, up to reversal and, for a cycle, rotation.
fn brute_force(board: &Board, objective: Objective) -> BTreeSet<Vec<Position>> {
    let labelled = board.open.values().flatten().count();
    let stands = |at: &Position| {
        let fits = board.lies(at.dart, at.tile.cell);
        fits && board
            .open
            .get(&at.tile)
            .is_some_and(|label| label.is_none_or(|label| label == board.shown(at.dart)))
    };
    let starts =
        board.open.keys().flat_map(|&tile| board.solid.map.darts().map(move |dart| Position { tile, dart }));
    let mut solutions = BTreeSet::new();
    for start in starts.filter(|at| stands(at) && board.may_start(*at)) {
        let first = if objective == Objective::Path && board.open[&start.tile].is_some() {
            vec![start]
        } else {
            Vec::new()
        };
        let mut stack = vec![(start, first, false)];
        let mut seen = HashSet::new();
        while let Some((here, visits, moved)) = stack.pop() {
            let ends = if objective == Objective::Cycle {
                moved && here == start
            } else {
                board.goal.is_none_or(|end| end == here.tile)
            };
            if ends && visits.len() == labelled {
                let turns = if objective == Objective::Cycle { labelled.max(1) } else { 1 };
                let readings = (0..turns).map(|turn| [&visits[turn..], &visits[..turn]].concat());
                solutions.extend(
                    readings.flat_map(|reading| [reading.iter().rev().copied().collect(), reading]).min(),
                );
            }
            for (_, there) in board
                .rolls(here)
                .filter(|(_, there)| stands(there) && visits.iter().all(|at| at.tile != there.tile))
            {
                let visits: Vec<Position> =
                    visits.iter().copied().chain(board.open[&there.tile].map(|_| there)).collect();
                if seen.insert((there, visits.clone())) {
                    stack.push((there, visits, true));
                }
            }
        }
    }
    solutions
}

/// The tiles of a random walk, labelled as it first found them; then some freed and a few changed.
fn random_board(pair: Pair, rng: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(pair, Labels::usual(pair.solid, rng.bool()), false);
    let mut here = Rolling::new(pair.solid, pair.tiling).unwrap().representative().unwrap().position;
    let size = rng.usize(1..12);
    let start = here;
    while board.open.len() < size {
        let dart = if rng.u8(..25) == 0 {
            rollatlas_core::map::Dart(rng.u32(..pair.solid.map.dart_count() as u32))
        } else {
            here.dart
        };
        let label = (board.open.values().flatten().count() < 6 && rng.u8(..5) < 3).then(|| board.shown(dart));
        board.open.entry(here.tile).or_insert(label);
        here = rng.choice(pair.rolls(here).collect::<Vec<_>>()).unwrap().1;
    }
    board.start = rng.choice(board.open.keys().copied()).filter(|_| rng.u8(..3) == 0);
    board.goal = rng.choice(board.open.keys().copied()).filter(|_| rng.u8(..3) == 0);
    board.orientations = (rng.u8(..6) == 0).then(|| vec![start.dart]);
    board
}

fn with_pairs(mut check: impl FnMut(Pair)) {
    for (solid, tiling) in [
        ("cube", "1u02"),
        ("octahedron", "1u01"),
        ("tetrahedron", "1u01"),
        ("j1", "1u06"),
        ("hexagonal_antiprism", "2u01"),
    ] {
        let solid = Finder::default().solid(solid).unwrap();
        let tiling = Finder::default().tiling(tiling).unwrap();
        check(Pair { solid: &solid, tiling: &tiling, fit: &fit_of(&solid, &tiling).unwrap() });
    }
}

#[test]
fn paths_and_cycles_are_counted_as_by_brute_force() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut seen = BTreeSet::new();
    with_pairs(|pair| {
        for (board, objective) in (0..250)
            .flat_map(|_| [Objective::Path, Objective::Cycle])
            .map(|objective| (random_board(pair, &mut rng), objective))
        {
            let answer = solve(&board, objective, u64::MAX, Limit::NONE).unwrap();
            let context = format!(
                "{objective:?} {:?} {:?} {:?} {}",
                board.start,
                board.goal,
                board.orientations,
                board.to_text()
            );
            assert_eq!(
                (answer.count, answer.complete),
                (brute_force(&board, objective).len() as u64, true),
                "{context}"
            );
            seen.insert((
                objective == Objective::Cycle,
                board.open.values().flatten().count() > 2,
                answer.count.min(2),
            ));
        }
    });
    assert_eq!(seen.len(), 12, "{seen:?}");
}

#[test]
fn a_mazes_solution_is_as_short_as_any_walk_that_replays() {
    let mut rng = fastrand::Rng::with_seed(10);
    let mut solved = 0;
    with_pairs(|pair| {
        for objective in [Objective::Maze, Objective::AbbottMaze].repeat(20) {
            let mut board = random_board(pair, &mut rng);
            let tile = *board.start.get_or_insert(*board.open.keys().next().unwrap());
            let darts =
                pair.solid.map.darts().filter(|&dart| pair.fits(pair.solid.map.face(dart), tile.cell));
            let mut walks: Vec<BoardRoute> =
                darts.map(|dart| BoardRoute { start: Position { tile, dart }, sides: Vec::new() }).collect();
            let answer = solve(&board, objective, 1, Limit::NONE).unwrap();
            for length in 1..=answer.route.as_ref().map_or(5, |route| route.sides.len().min(5)) {
                let longer = |route: &BoardRoute| {
                    let rolls = pair
                        .rolls(*board.positions(route).last().unwrap())
                        .filter(|(_, at)| board.open.contains_key(&at.tile));
                    rolls
                        .map(|(side, _)| BoardRoute {
                            start: route.start,
                            sides: [&route.sides[..], &[side]].concat(),
                        })
                        .collect::<Vec<_>>()
                };
                walks = walks.iter().flat_map(longer).collect();
                let expected = if answer.route.as_ref().is_some_and(|route| route.sides.len() == length) {
                    answer.count
                } else {
                    0
                };
                assert_eq!(
                    walks.iter().filter(|route| board.replay(route, objective).is_ok()).count() as u64,
                    expected
                );
                solved += usize::from(expected > 0);
            }
        }
    });
    assert!(solved > 50);
}

#[test]
fn a_board_with_wide_open_space_is_solved_by_short_detours() {
    let mut rng = fastrand::Rng::with_seed(11);
    // Labels that crowd each other or a corner can rule out every walk, so these stand apart.
    let mut cell =
        |row: u8, column: u8| if row % 3 == 1 && column % 3 == 1 { rng.char('1'..='6') } else { '.' };
    let rows: Vec<String> = (0..24).map(|row| (0..24).map(|column| cell(row, column)).collect()).collect();
    let board = parse_grid(&rows.join("\n"), Settings::default()).unwrap();
    for objective in [Objective::Path, Objective::Cycle] {
        let answer = solve(&board, objective, 2, Limit { steps: 1_000_000, ..Limit::NONE }).unwrap();
        assert_eq!(answer.unique(), Some(false));
        assert!(answer.route.unwrap().sides.len() < 12 * board.open.values().flatten().count());
    }
    assert_eq!(
        solve(&board, Objective::Path, 1, Limit { steps: 10, ..Limit::NONE }).unwrap().solvable(),
        None
    );
}

#[test]
fn grids_are_read_as_people_type_them() {
    let read = |text: &str| {
        parse_grid(text, Settings::default()).map(|board| board.to_text()).map_err(|error| error.to_string())
    };
    for text in [
        "#1.\n2#3",
        "# a 2x3 board\n\n# 1 .\n2 # 3\n",
        "#,1,.  # top row\n2, #, 3, // done",
        "### Title ###\n0;1;-1\n2\t0\t3",
    ] {
        assert_eq!(read(text), Ok("#1.\n2#3\n".into()), "{text}");
    }
    assert_eq!(read("start: 0, 1\ndie = Left\n#1*\n2#3"), Ok("die left\nstart 0 1\n#1.\n2#3\n".into()));
    for (text, cause) in [
        ("12\n1", "line 2: the row has 1"),
        ("12\n17", "line 2, cell 2"),
        ("1,,2\n,3,4", "line 1, cell 2"),
        ("10 2", "line 1, cell 1: \"10\" is not a label"),
        ("#12\n#3l", "line 2, cell 3"),
        ("#12\n#34 note", "line 2"),
        ("top 1\ntop 2\n1", "line 2: top is set twice"),
        ("", "no rows"),
        ("start 5 5\n1", "no open tile"),
        ("top 1\nnorth 6\n1", "orientation"),
    ] {
        assert!(read(text).unwrap_err().contains(cause), "{text}");
    }
}
