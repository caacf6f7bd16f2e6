//! The reductions of Buchin et al.'s theorems 2 and 8, tried on every connected grid graph of
//! three or more vertices inside a small rectangle, against a plain search of the graph itself.

use super::Topic;
use crate::die;
use crate::rolling::{Board, Limit, Objective, Settings, parse_grid, solve};
use pathfinding::prelude::bfs_reach;
use rollatlas_core::error::Result;
use rollatlas_core::roll::Position;

type Vertex = (i32, i32);

fn adjacent(a: Vertex, b: Vertex) -> bool {
    (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
}

fn is_hamiltonian(graph: &[Vertex], closed: bool, path: &mut Vec<Vertex>) -> bool {
    if path.len() == graph.len() {
        return !closed || adjacent(path[0], path[path.len() - 1]);
    }
    graph.iter().any(|&next| {
        if path.contains(&next) || path.last().is_some_and(|&last| !adjacent(last, next)) {
            return false;
        }
        path.push(next);
        let found = is_hamiltonian(graph, closed, path);
        path.pop();
        found
    })
}

fn is_connected(graph: &[Vertex]) -> bool {
    let neighbours = |&from: &Vertex| graph.iter().copied().filter(move |&to| adjacent(from, to));
    bfs_reach(graph[0], neighbours).count() == graph.len()
}

/// The graph drawn `scale` times as large with a margin of one cell. `mark` is told whether a
/// cell lies on the graph, and its row and column there.
fn drawn(
    graph: &[Vertex],
    (rows, columns): Vertex,
    scale: i32,
    mark: impl Fn(bool, Vertex) -> char,
) -> String {
    let cell = |y: i32, x: i32| {
        let ends = [
            (y.div_euclid(scale), x.div_euclid(scale)),
            ((y + scale - 1).div_euclid(scale), (x + scale - 1).div_euclid(scale)),
        ];
        mark((y % scale == 0 || x % scale == 0) && ends.iter().all(|end| graph.contains(end)), (y, x))
    };
    (-1..=scale * (rows - 1) + 1)
        .map(|y| (-1..=scale * (columns - 1) + 1).map(|x| cell(y, x)).collect::<String>() + "\n")
        .collect()
}

/// Vertices are labelled 1 and 6 in turn, edges are free, and the rest is blocked.
fn theorem_2(graph: &[Vertex], size: Vertex) -> Result<Board> {
    let mark = |on_graph: bool, (y, x): Vertex| {
        if on_graph { ['1', '.', '6', '.'][((y + x) % 4) as usize] } else { '#' }
    };
    parse_grid(&drawn(graph, size, 2, mark), Settings::default())
}

/// Vertices are labelled 1, edges as a left-handed die rolls along them, and the rest 6.
fn theorem_8(graph: &[Vertex], size: Vertex) -> Result<Board> {
    let mark = |on_graph: bool, (y, x): Vertex| match on_graph {
        true if y % 4 == 0 => ['1', '3', '6', '4'][(x % 4) as usize],
        true => ['1', '5', '6', '2'][(y % 4) as usize],
        false => '6',
    };
    let settings = Settings { left_handed: Some(true), top: Some(1), north: Some(5), ..Settings::default() };
    parse_grid(&drawn(graph, size, 4, mark), settings)
}

/// Whether a walk that repeats no cell can close after exactly `length` moves.
fn has_cycle(board: &Board, walk: &mut Vec<Position>, length: usize) -> bool {
    board.rolls(walk[walk.len() - 1]).any(|(_, next)| {
        if walk.len() == length || walk.iter().any(|at| at.tile == next.tile) {
            return walk.len() == length && next == walk[0];
        }
        walk.push(next);
        let found = board.open.get(&next.tile) == Some(&Some(board.shown(next.dart)))
            && has_cycle(board, walk, length);
        walk.pop();
        found
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Reduction {
    Theorem2Path,
    Theorem2Cycle,
    Theorem8,
}

impl Reduction {
    const ALL: [Reduction; 3] = [Reduction::Theorem2Path, Reduction::Theorem2Cycle, Reduction::Theorem8];

    fn name(self) -> &'static str {
        match self {
            Reduction::Theorem2Path => "theorem 2 path",
            Reduction::Theorem2Cycle => "theorem 2 cycle",
            Reduction::Theorem8 => "theorem 8",
        }
    }

    /// Whether the board that it makes of the graph has a solution.
    fn is_solvable(self, graph: &[Vertex], size: Vertex) -> Result<bool> {
        let by_solver = |objective| Ok(solve(&theorem_2(graph, size)?, objective, 1, Limit::NONE)?.count > 0);
        match self {
            Reduction::Theorem2Path => by_solver(Objective::Path),
            Reduction::Theorem2Cycle => by_solver(Objective::Cycle),
            Reduction::Theorem8 => {
                let board = theorem_8(graph, size)?;
                let (row, column) = graph[0];
                let tile = die::tile(4 * row + 1, 4 * column + 1);
                let mut starts = board.orientations.iter().flatten().map(|&dart| Position { tile, dart });
                Ok(starts.any(|start| has_cycle(&board, &mut vec![start], 4 * graph.len())))
            }
        }
    }
}

pub fn test(rows: i32, columns: i32) -> Result<Topic> {
    let subset = |bits: u32| {
        (0..rows * columns)
            .filter(|cell| bits >> cell & 1 == 1)
            .map(|cell| (cell / columns, cell % columns))
            .collect()
    };
    let graphs: Vec<Vec<Vertex>> = (0..1 << (rows * columns))
        .map(subset)
        .filter(|graph: &Vec<_>| graph.len() >= 3 && is_connected(graph))
        .collect();
    let mut topic = Topic::new("reductions");
    for reduction in Reduction::ALL {
        let mut hamiltonian = 0;
        let mut agree = 0;
        for graph in &graphs {
            let rolls = reduction.is_solvable(graph, (rows, columns))?;
            let truth = is_hamiltonian(graph, reduction != Reduction::Theorem2Path, &mut Vec::new());
            hamiltonian += usize::from(truth);
            agree += usize::from(truth == rolls);
        }
        let case = format!("{} within {rows}x{columns}", reduction.name());
        topic.add(&case, "grid graphs", graphs.len());
        topic.add(&case, "hamiltonian", hamiltonian);
        topic.add(&case, "board and graph agree", agree);
    }
    Ok(topic)
}
