//! Conditions and tours against brute force, which states the rules anew and uses the core's roll alone.

use crate::die;
use crate::rolling::files::json::parse_json;
use crate::rolling::solvers::{backtrack, joins, visits};
use crate::rolling::*;
use rollatlas_core::roll::{Pair, Position, Rolling};
use rollatlas_core::tiling::Tile;
use rollatlas_formats::Finder;
use std::collections::{BTreeMap, BTreeSet, HashSet};

struct Referee<'a> {
    board: &'a Board,
    objective: Objective,
}

impl Referee<'_> {
    fn face(&self, at: Position) -> u32 {
        self.board.shown(at.dart)
    }

    fn is_banned(&self, at: Position) -> bool {
        self.board.conditions.never.contains(&self.face(at))
    }

    fn value(&self, at: Position) -> Option<u64> {
        Some(self.board.conditions.sum.as_ref()?.values[&self.face(at)].into())
    }

    fn value_at_start(&self, at: Position) -> u64 {
        self.value(at).filter(|_| self.board.counts_start()).unwrap_or(0)
    }

    fn starts(&self) -> Vec<Position> {
        let board = self.board;
        let mut starts = Vec::new();
        for (&tile, label) in
            board.open.iter().filter(|(tile, _)| board.start.is_none_or(|start| start == **tile))
        {
            let darts = board.orientations.clone().unwrap_or(board.solid.map.darts().collect());
            let is_asked = darts.iter().all(|&dart| board.shown(dart) == board.shown(darts[0]));
            for at in darts.into_iter().map(|dart| Position { tile, dart }) {
                let fits = board.solid.map.size(at.dart) == board.floor.sides(tile);
                let matches = self.objective == Objective::AbbottMaze
                    || label.is_none_or(|label| label == self.face(at));
                if fits && matches && (is_asked || !self.is_banned(at)) {
                    starts.push(at);
                }
            }
        }
        starts
    }

    fn moves(&self, here: Position) -> Vec<Position> {
        let matches = |there: &Position| {
            let judged = if self.objective == Objective::AbbottMaze { here } else { *there };
            self.board
                .open
                .get(&there.tile)
                .is_some_and(|label| label.is_none_or(|label| label == self.face(judged)))
        };
        self.board.rolls(here).map(|(_, there)| there).filter(matches).collect()
    }

    fn ends(&self, start: Position, at: Position, has_moved: bool) -> bool {
        let arrived = match self.objective {
            Objective::Path | Objective::Tour => self.board.goal.is_none_or(|goal| goal == at.tile),
            Objective::Cycle => has_moved && at == start,
            Objective::ClosedTour => has_moved && at.tile == start.tile,
            _ => has_moved && at.tile == self.board.goal.unwrap_or(start.tile),
        };
        arrived && self.board.conditions.end.map_or(!self.is_banned(at), |face| face == self.face(at))
    }

    /// The best sum, and the solutions with it as the positions that count, up to reversal.
    fn visits(&self) -> (Option<u64>, u64) {
        let is_tour = matches!(self.objective, Objective::Tour | Objective::ClosedTour);
        let is_closed = matches!(self.objective, Objective::Cycle | Objective::ClosedTour);
        let counts = |at: Position| is_tour || self.board.open[&at.tile].is_some();
        let due = self.board.open.values().filter(|label| is_tour || label.is_some()).count();
        let mut solutions = BTreeMap::<Option<u64>, BTreeSet<Vec<Position>>>::new();
        for start in self.starts() {
            let first = if counts(start) && !is_closed { vec![start] } else { Vec::new() };
            let mut stack = vec![(start, first, false)];
            let mut seen = HashSet::new();
            while let Some((here, stops, has_moved)) = stack.pop() {
                if stops.len() == due && self.ends(start, here, has_moved) {
                    let mut stops = stops.clone();
                    if self.objective == Objective::ClosedTour {
                        stops.insert(0, start);
                    }
                    let counted = stops.iter().skip(usize::from(!self.board.counts_start()));
                    let cost = self.value(start).and_then(|_| counted.map(|&at| self.value(at)).sum());
                    let turns = if self.objective == Objective::Cycle { due.max(1) } else { 1 };
                    let readings = (0..turns).map(|turn| [&stops[turn..], &stops[..turn]].concat());
                    let least =
                        readings.flat_map(|reading| [reading.iter().rev().copied().collect(), reading]).min();
                    solutions.entry(cost).or_default().extend(least);
                }
                if has_moved && self.is_banned(here) {
                    continue;
                }
                for there in
                    self.moves(here).into_iter().filter(|to| stops.iter().all(|at| at.tile != to.tile))
                {
                    let stops: Vec<_> = stops.iter().copied().chain(counts(there).then_some(there)).collect();
                    if seen.insert((there, stops.clone())) {
                        stack.push((there, stops, true));
                    }
                }
            }
        }
        let best = if self.board.seeks_greatest() { solutions.pop_last() } else { solutions.pop_first() };
        best.map_or((None, 0), |(cost, routes)| (cost, routes.len() as u64))
    }

    /// For each cost and number of moves, the routes that are cheapest at their length. A route with
    /// more moves than there are positions has a loop, and if there is any, one has at most twice as many.
    fn maze(&self) -> (BTreeMap<(u64, usize), u64>, usize) {
        let starts = self.starts();
        let mut layer: BTreeMap<Position, (u64, u64)> =
            starts.iter().map(|&at| (at, (self.value_at_start(at), 1))).collect();
        let mut seen = BTreeSet::new();
        let mut routes = BTreeMap::<(u64, usize), u64>::new();
        let mut moves = 0;
        while moves <= 2 * seen.len() + 2 {
            moves += 1;
            let mut next = BTreeMap::new();
            for (here, (cost, walks)) in layer {
                for there in self.moves(here) {
                    let cost = cost + self.value(there).unwrap_or(1);
                    if self.ends(starts[0], there, true) {
                        let known = routes.entry((cost, moves)).or_default();
                        *known = known.saturating_add(walks);
                    } else if !self.is_banned(there) && routes.keys().next().is_none_or(|best| cost <= best.0)
                    {
                        seen.insert(there);
                        let known: &mut (u64, u64) = next.entry(there).or_insert((cost, 0));
                        if cost <= known.0 {
                            *known = (cost, walks.saturating_add(if cost == known.0 { known.1 } else { 0 }));
                        }
                    }
                }
            }
            layer = next;
        }
        (routes, seen.len())
    }

    /// The sum of each route with the fewest moves.
    fn sums_of_shortest(&self) -> Vec<u64> {
        let starts = self.starts();
        let mut layer: Vec<_> = starts.iter().map(|&at| (at, self.value_at_start(at))).collect();
        let mut seen = BTreeSet::new();
        while !layer.is_empty() {
            let onward = |&(here, sum): &(Position, u64)| {
                self.moves(here).into_iter().map(move |there| (there, sum + self.value(there).unwrap()))
            };
            layer = layer.iter().flat_map(onward).filter(|(at, _)| !seen.contains(at)).collect();
            let sums: Vec<u64> =
                layer.iter().filter(|(at, _)| self.ends(starts[0], *at, true)).map(|&(_, sum)| sum).collect();
            if !sums.is_empty() {
                return sums;
            }
            layer.retain(|&(at, _)| !self.is_banned(at));
            seen.extend(layer.iter().map(|&(at, _)| at));
        }
        Vec::new()
    }
}

/// The tiles of a random walk, some with the label that it first showed, and random conditions.
fn random_puzzle(pair: Pair, start: Position, objective: Objective, rng: &mut fastrand::Rng) -> Board {
    let on_top = Labels::top(pair.solid).ok().filter(|_| pair.solid.id() != "cube" && rng.bool());
    let labels = on_top.unwrap_or_else(|| Labels::usual(pair.solid, rng.bool()));
    let mut board = Board::new(pair, labels, false);
    let size = rng.usize(1..if objective.is_tour() { 11 } else { 8 });
    let labelled = rng.u8(..4);
    let mut here = start;
    while board.open.len() < size {
        let label = (rng.u8(..5) < labelled).then(|| board.shown(here.dart));
        board.open.entry(here.tile).or_insert(label);
        here = rng.choice(pair.rolls(here).collect::<Vec<_>>()).unwrap().1;
    }
    // A random walk's tiles seldom have a closed tour, but those round a vertex do.
    if objective.is_tour() && rng.bool() {
        let is_around = |tile: &Tile| {
            let corner = pair.tiling.polygon(start.tile)[0];
            pair.tiling.polygon(*tile).iter().any(|other| (other - corner).norm() < 0.1)
        };
        let mut ring = BTreeSet::from([start.tile]);
        for _ in 0..3 {
            ring.extend(
                ring.clone().into_iter().flat_map(|tile| pair.tiling.neighbours(tile)).filter(is_around),
            );
        }
        board.open = ring.into_iter().map(|tile| (tile, None)).collect();
    }
    let faces: Vec<u32> = board.faces().into_iter().collect();
    let first_face = board.shown(start.dart);
    board.start = (objective.is_maze() || rng.bool()).then_some(start.tile);
    board.goal = rng.choice(board.open.keys().copied()).filter(|_| rng.bool());
    board.orientations = match rng.u8(..4) {
        0 => Some(vec![start.dart]),
        1 => Some(pair.solid.map.darts().filter(|&dart| board.shown(dart) == first_face).collect()),
        _ => None,
    };
    let face =
        |rng: &mut fastrand::Rng| if rng.u8(..3) == 0 { first_face } else { faces[rng.usize(..faces.len())] };
    board.conditions.never = (0..rng.u8(..3)).map(|_| face(rng)).collect();
    if objective == Objective::Cycle {
        board.conditions.never.remove(&first_face);
    } else if rng.bool() {
        let forbidden = board.conditions.never.first().copied().filter(|_| rng.bool());
        board.conditions.end = forbidden.or(Some(face(rng)));
    }
    if (objective.is_maze() || objective.is_tour()) && rng.bool() {
        let values = faces.iter().map(|&face| (face, rng.u32(..3))).collect();
        board.conditions.sum = Some(Sum { values, is_greatest: rng.u8(..3) == 0, counts_start: rng.bool() });
    }
    board
}

fn with_puzzles(objectives: &[Objective], each: usize, mut check: impl FnMut(&Board, Objective)) {
    let mut rng = fastrand::Rng::with_seed(17);
    for (solid, tiling) in [("cube", "1u02"), ("octahedron", "1u01"), ("j1", "1u06")] {
        let solid = Finder::default().solid(solid).unwrap();
        let tiling = Finder::default().tiling(tiling).unwrap();
        let pair = Pair { solid: &solid, tiling: &tiling, fit: &fit_of(&solid, &tiling).unwrap() };
        let start = Rolling::new(pair.solid, pair.tiling).unwrap().representative().unwrap().position;
        for objective in objectives.repeat(each) {
            check(&random_puzzle(pair, start, objective, &mut rng), objective);
        }
    }
}

#[test]
fn paths_cycles_and_tours_with_conditions_are_counted_as_by_brute_force() {
    let mut seen = BTreeSet::new();
    let objectives = [Objective::Path, Objective::Cycle, Objective::Tour, Objective::ClosedTour];
    with_puzzles(&objectives, 120, |board, objective| {
        let (cost, count) = Referee { board, objective }.visits();
        let answer = solve(board, objective, u64::MAX, Limit::NONE).unwrap();
        let found = answer.route.as_ref().and_then(|route| board.cost(route));
        assert_eq!(
            (found, answer.count, answer.complete),
            (cost, count, true),
            "{objective:?} {}",
            board.to_text()
        );
        let two = solve(board, objective, 2, Limit::NONE).unwrap();
        assert_eq!(two.route.as_ref().and_then(|route| board.cost(route)), cost);
        assert_eq!(two.unique(), Some(count == 1), "{objective:?} {}", board.to_text());
        // Small tours never get as far as the search by joins. The graph of `visits` is the one that is drawn.
        if objective == Objective::Tour && board.conditions.sum.is_none() {
            let by_joins = joins::solve(board, u64::MAX, Limit::NONE).unwrap();
            assert_eq!((by_joins.count, by_joins.complete), (count, true), "{}", board.to_text());
            assert!(by_joins.route.is_none_or(|route| board.replay(&route, objective).is_ok()));
            let by_sat = visits::solve(board, objective, u64::MAX, Limit::NONE).unwrap();
            assert_eq!(by_sat.count, count, "{}", board.to_text());
            assert!(by_sat.route.is_none_or(|route| board.replay(&route, objective).is_ok()));
        }
        if count > 0 && board.open.len() > 3 {
            let Conditions { end, never, sum } = &board.conditions;
            seen.insert((format!("{objective:?}"), end.is_some(), never.is_empty(), sum.is_some()));
        }
    });
    // Every combination that is not refused has been solvable.
    assert_eq!(seen.len(), 4 + 2 + 8 + 8, "{seen:?}");
}

#[test]
fn tours_of_rectangles_are_as_many_as_by_brute_force() {
    for text in [
        "top 1\nnorth 2\n....\n....\n....",
        "start 1 1\ntop 1\nnever-top 1\nend-top 1\n....\n....\n....\n....",
        "start 0 0\nnorth 2\ncheapest\n....\n.3..\n....\n....",
    ] {
        let board = parse_grid(text, Settings::default()).unwrap();
        for objective in [Objective::Tour, Objective::ClosedTour] {
            let answer = solve(&board, objective, u64::MAX, Limit::NONE).unwrap();
            let cost = answer.route.and_then(|route| board.cost(&route));
            assert_eq!((cost, answer.count), Referee { board: &board, objective }.visits(), "{text}");
        }
    }
}

/// A square of free tiles, with the labels of a random tour on about a fifth.
fn sparsely_labelled(side: i32, rng: &mut fastrand::Rng) -> Board {
    let mut board =
        parse_grid(&format!("{}\n", ".".repeat(side as usize)).repeat(side as usize), Settings::default())
            .unwrap();
    let row = |row: i32| {
        (0..side).map(move |step| die::tile(row, if row % 2 == 0 { step } else { side - 1 - step }))
    };
    let mut tiles: Vec<Tile> = (0..side).flat_map(row).collect();
    for _ in 0..2_000 {
        // An end is joined to a neighbour, which gives up another.
        tiles.reverse();
        let next = board.floor.across(tiles[0], rng.usize(..4));
        if let Some(place) = tiles.iter().position(|&tile| Some(tile) == next) {
            tiles[..place].reverse();
        }
    }
    let mut here = Position { tile: tiles[0], dart: board.darts_on(tiles[0]).next().unwrap() };
    for &tile in &tiles[1..] {
        here = board.rolls(here).find(|(_, there)| there.tile == tile).unwrap().1;
        board.open.insert(tile, (rng.u8(..5) == 0).then(|| board.shown(here.dart)));
    }
    board
}

#[test]
fn the_search_by_joins_counts_as_the_walk_does_and_decides_larger_boards() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut verdicts = BTreeSet::new();
    for round in 0..48 {
        let mut board = sparsely_labelled(5, &mut rng);
        for _ in 0..rng.usize(1..5) {
            board.open.insert(die::tile(rng.i32(0..5), rng.i32(0..5)), Some(rng.u32(1..=6)));
        }
        for _ in 0..round % 6 {
            board.open.remove(&die::tile(rng.i32(0..5), rng.i32(0..5)));
        }
        let by_walk = backtrack::solve(&board, Objective::Tour, u64::MAX, Limit::NONE).unwrap();
        let by_joins = joins::solve(&board, u64::MAX, Limit::NONE).unwrap();
        assert_eq!((by_joins.count, by_joins.complete), (by_walk.count, true), "{}", board.to_text());
        verdicts.insert(by_walk.count > 0);
    }
    assert_eq!(verdicts.len(), 2);

    let board = sparsely_labelled(12, &mut rng);
    let route = joins::solve(&board, 1, Limit { steps: 300_000, ..Limit::NONE }).unwrap().route;
    assert!(board.replay(&route.unwrap(), Objective::Tour).is_ok());

    // Three rooms hang on cut tiles, and a tour has but two ends. The colours would allow one.
    let rooms = "#..###.../........./...#.#.../####.####/###...###/###...###/###...###";
    let board = parse_grid(&rooms.replace('/', "\n"), Settings::default()).unwrap();
    assert_eq!(joins::solve(&board, 1, Limit { steps: 1, ..Limit::NONE }).unwrap().solvable(), Some(false));
}

#[test]
fn a_cheapest_tour_that_is_cut_short_claims_no_more_than_it_knows() {
    let board = parse_grid(&format!("cheapest\n{}", "......\n".repeat(6)), Settings::default()).unwrap();
    let answer = solve(&board, Objective::Tour, 2, Limit { steps: 2000, ..Limit::NONE }).unwrap();
    assert_eq!((answer.solvable(), answer.unique(), answer.may_be_worse), (Some(true), None, true));
}

#[test]
fn mazes_with_conditions_cost_and_count_as_by_brute_force() {
    let mut seen = BTreeSet::new();
    let mut has_had_a_choice = false;
    with_puzzles(&[Objective::Maze, Objective::AbbottMaze], 250, |board, objective| {
        let answer = solve(board, objective, 2, Limit::NONE).unwrap();
        if board.seeks_greatest() {
            let sums = Referee { board, objective }.sums_of_shortest();
            let greatest = sums.iter().copied().max();
            let count = sums.iter().filter(|&&sum| Some(sum) == greatest).count() as u64;
            let found = answer.route.and_then(|route| board.cost(&route));
            has_had_a_choice |= count < sums.len() as u64;
            return assert_eq!((found, answer.count), (greatest, count), "{objective:?} {}", board.to_text());
        }
        let (routes, positions) = Referee { board, objective }.maze();
        let found = answer.route.as_ref().map(|route| {
            let moves = route.sides.len();
            (board.cost(route).unwrap_or(moves as u64), moves)
        });
        let best = routes.keys().next().copied();
        assert_eq!(found, best, "{objective:?} {}", board.to_text());
        let Some((least, _)) = best else { return assert_eq!(answer.solvable(), Some(false)) };
        let cheapest = || routes.iter().filter(|((cost, _), _)| *cost == least);
        let is_endless = cheapest().any(|((_, moves), _)| *moves > positions + 1);
        let count = if is_endless { u64::MAX } else { cheapest().map(|(_, walks)| walks).sum() };
        assert_eq!((answer.endless, answer.count), (is_endless, count), "{objective:?} {}", board.to_text());
        let Conditions { end, never, sum } = &board.conditions;
        seen.insert((end.is_some(), never.is_empty(), sum.is_some(), is_endless));
    });
    assert_eq!((seen.len(), has_had_a_choice), (12, true), "{seen:?}");
}

#[test]
fn a_boards_text_keeps_its_start_goal_and_conditions() {
    let finder = Finder::default();
    with_puzzles(&[Objective::Tour], 8, |board, _| {
        let text = board.to_text();
        let read = parse_json(&text, "board.json".as_ref(), Settings::default(), &finder).unwrap();
        let shown = |board: &Board| board.solid.map.darts().map(|dart| board.shown(dart)).collect::<Vec<_>>();
        assert_eq!(shown(&read), shown(board), "{text}");
        assert_eq!((&read.open, read.start, read.goal), (&board.open, board.start, board.goal), "{text}");
        assert_eq!(
            (&read.orientations, &read.conditions),
            (&board.orientations, &board.conditions),
            "{text}"
        );
    });
    for text in [
        "start 0 0\ngoal 0 1\ntop 1\nend-top 3\nnever-top 1 6\ncheapest\n..\n",
        "greatest\ncount-start\n..\n",
        "north 2\nvalues 0 1 2 3 4 9\n.#\n",
    ] {
        assert_eq!(parse_grid(text, Settings::default()).unwrap().to_text(), text);
    }
}

#[test]
fn the_replay_refuses_what_a_condition_forbids() {
    // Rolling east from top 1 and north 2 shows 3, 6, 4 and 1.
    let replay = |conditions: &str, objective: Objective| {
        let board = parse_grid(&format!("top 1\nnorth 2\n{conditions}"), Settings::default()).unwrap();
        let start = Position { tile: die::tile(0, 0), dart: board.orientations.as_ref().unwrap()[0] };
        board.replay(&BoardRoute { start, sides: vec![die::EAST; 4] }, objective).is_ok()
    };
    for objective in [Objective::Path, Objective::Tour, Objective::Maze] {
        for (conditions, holds) in [
            ("never-top 2 5", true),
            ("never-top 2 6", false),
            ("never-top 1", false),
            ("never-top 1\nend-top 1", true),
            ("end-top 4", false),
        ] {
            assert_eq!(replay(&format!("goal 0 4\n{conditions}\n....."), objective), holds, "{conditions}");
        }
    }
    assert!(replay("......", Objective::Path) && !replay("......", Objective::Tour));
    assert!(!replay(".....", Objective::ClosedTour));
}

#[test]
fn the_rules_name_every_condition() {
    let text = "start 0 0\ngoal 0 2\ntop 1\nnorth 2\nend-top 1\nnever-top 1 6\nvalues 0 1 1 1 1 5\n.3.";
    let rules = parse_grid(text, Settings::default()).unwrap().rules(Objective::Tour).join(" ");
    for part in [
        "with 1 on top and 2 facing north",
        "every tile exactly once, and end on the goal tile (row 0, column 2",
        "that number must be on top",
        "End with 1 on top",
        "never stand with 1 or 6 on top, except as asked for at the start and at the very end",
        "5 costs 1 and 6 costs 5",
    ] {
        assert!(rules.contains(part), "{part}: {rules}");
    }
    let mut board = parse_grid("top 1\nnorth 2\nstart 0 0\n.3", Settings::default()).unwrap();
    board.is_grid = false;
    assert!(board.rules(Objective::Path)[1].contains("face 5 rising from the tile's edge at 6 o'clock"));
    board.labels = Labels::Down;
    assert!(
        board.rules(Objective::AbbottMaze).join(" ").contains("hidden face that is down before the move")
    );
}
