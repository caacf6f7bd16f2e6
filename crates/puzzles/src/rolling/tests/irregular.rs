//! Boards with irregular faces and tiles, and designs, held against a search that knows only coordinates.

use crate::rolling::design::{Difficulty, Footprint, Request, design};
use crate::rolling::files::json::parse_json;
use crate::rolling::{Board, Labels, Limit, Objective, Settings, find_floor, fit_of, solve};
use rollatlas_core::catalog;
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::roll::{Pair, Position, Rolling};
use rollatlas_core::shapes::Tolerance;
use rollatlas_core::solid::{Solid, Vec3};
use rollatlas_core::tiling::{Form, Tile, Tiling, Vec2};
use rollatlas_formats::Finder;
use std::collections::BTreeSet;
use std::path::Path;

fn floor(periods: [Vec2; 2], polygons: &[Vec<Vec2>]) -> Tiling {
    catalog::tiling(Form::of_polygons(periods, polygons, Tolerance::default().into()).unwrap())
}

/// Rectangles between vertical lines at these x and horizontal ones at these y.
fn tartan(xs: &[f64], ys: &[f64]) -> Tiling {
    let rectangle =
        |x: &[f64], y: &[f64]| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| Vec2::new(x[i], y[j])).to_vec();
    let tiles: Vec<_> = xs.windows(2).flat_map(|x| ys.windows(2).map(move |y| rectangle(x, y))).collect();
    floor([Vec2::x() * xs[xs.len() - 1], Vec2::y() * ys[ys.len() - 1]], &tiles)
}

/// A tetrahedron whose faces are one scalene triangle, and the floor that it stamps.
fn disphenoid() -> (Solid, Tiling) {
    let vertices = [(1., 1., 1.), (1., -1., -1.), (-1., 1., -1.), (-1., -1., 1.)]
        .map(|(x, y, z)| Vec3::new(x, 1.3 * y, 1.7 * z));
    let faces = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]].map(Vec::from);
    let solid = catalog::shaped_solid(&vertices, &faces, Tolerance::default().into()).unwrap();
    let face = solid.polygon(Face(0));
    let [u, v] = [1, 2].map(|corner| Vec2::new(face[corner].x, -face[corner].y));
    (solid, floor([u, v], &[vec![Vec2::zeros(), v, u], vec![u, v, u + v]]))
}

fn with_pairs(mut check: impl FnMut(Pair)) {
    let named = |name| Solid::find(name).unwrap();
    for (solid, tiling) in [
        (named("box_1x1x2"), tartan(&[0., 1., 3.], &[0., 1., 3.])),
        (named("box_1x2x3"), tartan(&[0., 1., 3., 6.], &[0., 1., 3., 6.])),
        (named("box_1x1x2"), tartan(&[0., 1., 2., 4.], &[0., 1., 2., 4.])),
        disphenoid(),
    ] {
        check(Pair { solid: &solid, tiling: &tiling, fit: &fit_of(&solid, &tiling).unwrap() });
    }
}

/// Whether the face's corners are as far from each other as the tile's corners under them.
fn covers(board: &Board, Position { tile, dart }: Position) -> bool {
    let Board { solid, floor, .. } = board;
    let corners = floor.tile_polygon(tile);
    let over =
        |corner: usize| solid.points[solid.tail[solid.map.turn_back(solid.map.next(dart), corner).index()]];
    let agree = |i: usize, j: usize| {
        ((over(i) - over(j)).norm() * board.solid_size() - (corners[i] - corners[j]).norm()).abs() < 1e-6
    };
    solid.map.size(dart) == corners.len() && (0..corners.len()).all(|i| (0..i).all(|j| agree(i, j)))
}

/// Whether the solid may stand so, where `judged` is what the tile's label is compared with.
fn may_stand(board: &Board, at: Position, judged: Dart) -> bool {
    let allows = |label: &Option<u32>| label.is_none_or(|label| label == board.shown(judged));
    board.open.get(&at.tile).is_some_and(allows) && covers(board, at)
}

fn steps(board: &Board, from: Position) -> Vec<Position> {
    let map = &board.solid.map;
    let over = |side: usize| {
        let tile = board.floor.across(from.tile, side)?;
        let entry =
            board.floor.map().side(board.floor.map().twin(board.floor.map().dart(from.tile.cell, side)));
        Some(Position { tile, dart: map.turn(map.twin(map.turn_back(from.dart, side)), entry) })
    };
    let judged =
        |to: Position| if board.objective == Some(Objective::AbbottMaze) { from.dart } else { to.dart };
    (0..map.size(from.dart)).filter_map(over).filter(|&to| may_stand(board, to, judged(to))).collect()
}

fn starts(board: &Board) -> Vec<Position> {
    let at = |dart: Dart| Position { tile: board.start.unwrap(), dart };
    board
        .solid
        .map
        .darts()
        .map(at)
        .filter(|&at| may_stand(board, at, at.dart) && board.may_start(at))
        .collect()
}

/// The tours that go on from here.
fn tours(board: &Board, here: Position, visited: &[Tile]) -> u64 {
    let visited = [visited, &[here.tile]].concat();
    if visited.len() == board.open.len() {
        return u64::from(board.goal.is_none_or(|goal| goal == here.tile));
    }
    let onward = steps(board, here).into_iter().filter(|to| !visited.contains(&to.tile));
    onward.map(|to| tours(board, to, &visited)).sum()
}

/// The ways to the goal that go on from the line, and come to no position twice.
fn ways(board: &Board, line: &[Position]) -> u64 {
    let here = line[line.len() - 1];
    if Some(here.tile) == board.goal {
        return 1;
    }
    let onward = steps(board, here).into_iter().filter(|to| !line.contains(to));
    onward.map(|to| ways(board, &[line, &[to]].concat())).sum()
}

/// The fewest moves to the goal.
fn distance(board: &Board) -> Option<usize> {
    let mut reached = BTreeSet::from_iter(starts(board));
    (1..100).find(|_| {
        reached = reached.iter().flat_map(|&at| steps(board, at)).collect();
        reached.iter().any(|at| Some(at.tile) == board.goal)
    })
}

/// The tiles of a random walk, some labelled as it found them, and at times a neighbour that it never met.
fn random_board(pair: Pair, states: &[Position], rng: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(pair, Labels::Down, false);
    let mut here = *rng.choice(states).unwrap();
    board.start = Some(here.tile);
    for _ in 0..rng.usize(2..14) {
        let label = (rng.u8(..3) == 0).then(|| board.shown(here.dart));
        board.open.entry(here.tile).or_insert(label);
        board.goal = Some(here.tile);
        here = rng.choice(pair.rolls(here).collect::<Vec<_>>()).map_or(here, |(_, to)| to);
    }
    if rng.u8(..3) == 0 || board.goal == board.start {
        board.goal = rng.choice(pair.tiling.neighbours(board.start.unwrap()).collect::<Vec<_>>());
        board.open.entry(board.goal.unwrap()).or_insert(None);
    }
    board
}

#[test]
fn tours_and_mazes_agree_with_a_search_by_coordinates() {
    let mut rng = fastrand::Rng::with_seed(23);
    let mut seen = BTreeSet::new();
    with_pairs(|pair| {
        let states: Vec<Position> = Rolling::new(pair.solid, pair.tiling).unwrap().states().collect();
        for _ in 0..150 {
            let board = random_board(pair, &states, &mut rng);
            let count: u64 = starts(&board).into_iter().map(|at| tours(&board, at, &[])).sum();
            let tour = solve(&board, Objective::Tour, u64::MAX, Limit::NONE).unwrap();
            assert_eq!((tour.count, tour.complete), (count, true), "{}", board.to_text());
            let maze = solve(&board, Objective::Maze, 1, Limit::NONE).unwrap().route;
            assert_eq!(maze.as_ref().map(|route| route.sides.len()), distance(&board), "{}", board.to_text());
            seen.insert((count > 0, maze.is_some()));
        }
    });
    assert_eq!(seen, BTreeSet::from([(false, false), (false, true), (true, true)]));
}

#[test]
fn a_design_reads_back_from_its_file_alone() {
    with_pairs(|pair| {
        let (objective, difficulty) = (Objective::Maze, Difficulty::Easy);
        let request =
            Request { shape: Footprint::Compact(8), objective, moves: None, difficulty, free: None, seed: 1 };
        let design = design(&Board::new(pair, Labels::Down, false), &request).unwrap();
        let text = design.board.to_text();
        let read = parse_json(&text, Path::new("board"), Settings::default(), &Finder::default()).unwrap();
        assert_eq!((read.solid.id(), read.floor.id()), (pair.solid.id(), pair.tiling.id()));
        assert_eq!(distance(&read), Some(design.route.sides.len()));
        let answer = solve(&read, objective, 2, Limit::NONE).unwrap();
        assert_eq!(answer.unique(), Some(true));
        assert_eq!(read.positions(&answer.route.unwrap()), design.board.positions(&design.route));
    });
}

#[test]
fn twenty_seeds_of_each_kind_have_one_solution_as_read_from_the_file() {
    let finder = Finder::default();
    let blank = |solid: &str, floor: &str| {
        let solid = finder.solid(solid).unwrap();
        let floor = find_floor(&finder, floor, None, None).unwrap();
        Board::on(&solid, floor, Labels::on_top(&solid, false).unwrap()).unwrap()
    };
    let rhombohedron = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/examples/rhombohedron.json");
    let bricks = std::sync::Arc::new(tartan(&[0., 1., 3.], &[0., 1., 3.]));
    let blanks = [
        blank("cube", "1u02"),
        blank("octahedron", "1u01"),
        blank(rhombohedron, "penrose"),
        Board::on(&finder.solid("box_1x1x2").unwrap(), bricks, Labels::Down).unwrap(),
    ];
    for objective in [Objective::Tour, Objective::AbbottMaze, Objective::Maze] {
        for seed in 0..20 {
            let moves = (objective.is_maze() && seed % 3 == 0).then_some(5);
            let shape = Footprint::Compact(9);
            let request =
                Request { shape, objective, moves, difficulty: Difficulty::Medium, free: None, seed };
            let design = design(&blanks[seed as usize % blanks.len()], &request).unwrap();
            let text = design.board.to_text();
            let read = if design.board.is_grid {
                crate::rolling::parse_grid(&text, Settings::default()).unwrap()
            } else {
                parse_json(&text, Path::new("board"), Settings::default(), &finder).unwrap()
            };
            assert_eq!((read.objective, read.open.len()), (Some(objective), 9), "{text}");
            let count = |at| if objective.is_maze() { ways(&read, &[at]) } else { tours(&read, at, &[]) };
            assert_eq!(starts(&read).into_iter().map(count).collect::<Vec<_>>(), [1], "{text}");
            assert!(read.replay(&design.route, objective).is_ok(), "{text}");
            assert!(moves.is_none_or(|moves| distance(&read) == Some(moves)), "{text}");
        }
    }
}
