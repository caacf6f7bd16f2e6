//! The theorem against a search of all positions, and against Schreier-Sims on the whole puzzle.

use super::group::PermutationGroup;
use super::search::shortest_solution;
use super::*;
use std::collections::{BTreeSet, HashMap, VecDeque};

fn random_permutation(points: usize, rng: &mut fastrand::Rng) -> Permutation {
    let mut permutation = Permutation::identity(points);
    rng.shuffle(&mut permutation.0);
    permutation
}

fn puzzle(edges: &[(usize, usize)], points: usize, rng: &mut fastrand::Rng) -> SlidingPuzzle {
    let mut puzzle =
        SlidingPuzzle::new(edges.iter().map(|edge| edge.0.max(edge.1) + 1).max().unwrap_or(1), points);
    // Powers of one permutation make the bound cases likely.
    let base = random_permutation(points, rng);
    let cyclic = rng.bool();
    for &(from, to) in edges {
        let power = (0..rng.usize(..3)).fold(Permutation::identity(points), |power, _| power.then(&base));
        puzzle.join(from, to, if cyclic { power } else { random_permutation(points, rng) });
    }
    puzzle
}

fn random_graph(vertices: usize, rng: &mut fastrand::Rng) -> Vec<(usize, usize)> {
    let mut names: Vec<usize> = (0..vertices).collect();
    rng.shuffle(&mut names);
    let edges = match (vertices, rng.u8(..3)) {
        (5, 0) => vec![(0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4)],
        (7, 0) => vec![(1, 2), (2, 3), (3, 4), (4, 5), (5, 6), (6, 1), (0, 1), (0, 4)],
        _ => (0..vertices)
            .flat_map(|i| (0..i).map(move |j| (i, j)))
            .filter(|_| rng.usize(..vertices) < 3)
            .collect(),
    };
    edges.into_iter().map(|(a, b)| (names[a], names[b])).collect()
}

fn distances(puzzle: &SlidingPuzzle) -> HashMap<Configuration, usize> {
    let mut distance = HashMap::from([(puzzle.start(), 0)]);
    let mut queue = VecDeque::from([(puzzle.start(), 0)]);
    while let Some((position, moves)) = queue.pop_front() {
        for &from in puzzle.edges[position.empty()].keys() {
            let mut next = position.clone();
            puzzle.slide(&mut next, [from]);
            distance.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), moves + 1));
                moves + 1
            });
        }
    }
    distance
}

/// Checks what the obstacle claims against all the positions that can be reached.
fn check_obstacle(obstacle: &Obstacle, goal: &Configuration, reached: &HashMap<Configuration, usize>) {
    let any = |test: &dyn Fn(&Configuration) -> bool| reached.keys().any(test);
    let tile_on =
        |position: &Configuration, vertex: usize| position.0[vertex].as_ref().map(|(tile, _)| *tile);
    let vertices = || 0..goal.0.len();
    let are_placed =
        any(&|reached| vertices().all(|vertex| tile_on(reached, vertex) == tile_on(goal, vertex)));
    let is_possible = |vertex: usize| any(&|reached| reached.0[vertex] == goal.0[vertex]);
    let places_of =
        |block: &[usize]| -> Vec<usize> { block.iter().map(|&tile| goal.vertex_of(tile)).collect() };
    let holds = match obstacle {
        Obstacle::Stranded { vertex } => !is_possible(*vertex),
        Obstacle::OtherBlock { tile, vertex } => {
            tile_on(goal, *vertex) == Some(*tile)
                && !any(&|reached| {
                    reached.empty() == goal.empty() && tile_on(reached, *vertex) == Some(*tile)
                })
        }
        Obstacle::CyclicOrder { block }
        | Obstacle::OddPermutation { block }
        | Obstacle::ThetaPermutation { block } => {
            let places = places_of(block);
            !any(&|reached| {
                reached.empty() == goal.empty()
                    && places.iter().all(|&at| tile_on(reached, at) == tile_on(goal, at))
            })
        }
        Obstacle::Orientation { tile, vertex } => {
            are_placed && tile_on(goal, *vertex) == Some(*tile) && !is_possible(*vertex)
        }
        Obstacle::UnequalTurns { block } | Obstacle::OrientationProduct { block } => {
            let places = places_of(block);
            are_placed
                && vertices().all(is_possible)
                && !any(&|reached| {
                    reached.empty() == goal.empty() && places.iter().all(|&at| reached.0[at] == goal.0[at])
                })
        }
    };
    assert!(holds, "{obstacle:?} for {goal:?}");
}

#[test]
fn order_reachability_and_shortest_solutions_match_a_search_of_all_positions() {
    let mut rng = fastrand::Rng::with_seed(11);
    let mut cases = BTreeSet::new();
    let mut obstacles = HashMap::new();
    // Round 15 has five vertices and three points, which case 3 needs.
    for round in (0..400).chain([15; 150]) {
        let puzzle = puzzle(&random_graph(2 + round % 6, &mut rng), 1 + round / 6 % 3, &mut rng);
        let analysis = Analysis::new(&puzzle);
        if analysis.order() > 8000u32.into() {
            continue;
        }
        let distance = distances(&puzzle);
        assert_eq!(analysis.order(), distance.keys().filter(|position| position.empty() == 0).count().into());
        cases.insert(analysis.whole().map(|factor| u8::from(factor.case)));
        let mut position = puzzle.start();
        for step in 0..40 {
            let from = rng.choice(puzzle.edges[position.empty()].keys().copied());
            puzzle.slide(&mut position, from);
            let mut goal = position.clone();
            let vertex = rng.usize(..puzzle.edges.len());
            match step % 3 {
                0 => goal.0.swap(vertex, rng.usize(..puzzle.edges.len())),
                1 => {
                    if let Some((_, orientation)) = &mut goal.0[vertex] {
                        *orientation = random_permutation(puzzle.points, &mut rng);
                    }
                }
                _ => {}
            }
            assert_eq!(analysis.reaches(&goal), distance.contains_key(&goal));
            if let Some(obstacle) = analysis.obstacle(&goal) {
                // Each check reads all positions, so a kind that is common is checked only at first.
                let checks = obstacles.entry(std::mem::discriminant(&obstacle)).or_insert(0);
                *checks += 1;
                if *checks <= 100 {
                    check_obstacle(&obstacle, &goal, &distance);
                }
            }
            if let Some(&fewest) = distance.get(&goal).filter(|_| step > 35) {
                let moves = shortest_solution(&puzzle, &goal).unwrap();
                let mut replayed = puzzle.start();
                puzzle.slide(&mut replayed, moves.iter().copied());
                assert_eq!((moves.len(), replayed), (fewest, goal));
            }
        }
    }
    assert_eq!(cases, (1..=7).map(Some).chain([None]).collect());
    assert_eq!(obstacles.len(), 8);
}

/// The group of closed random walks of the empty vertex, acting on the points of all tiles.
fn order_by_walks(puzzle: &SlidingPuzzle, rng: &mut fastrand::Rng) -> BigUint {
    let mut position = puzzle.start();
    let mut generators = Vec::new();
    let points = puzzle.points;
    for _ in 0..4000 {
        let from = rng.choice(puzzle.edges[position.empty()].keys().copied());
        puzzle.slide(&mut position, from);
        if position.empty() == 0 {
            let mut images = Permutation::identity(puzzle.edges.len() * points);
            for (vertex, (tile, turn)) in
                position.0.iter().enumerate().filter_map(|(vertex, tile)| Some((vertex, tile.as_ref()?)))
            {
                for point in 0..points {
                    images.0[tile * points + point] = (vertex * points) as u8 + turn.0[point];
                }
            }
            generators.push(images);
        }
    }
    PermutationGroup::new(puzzle.edges.len() * points, generators).order()
}

#[test]
fn larger_orders_match_schreier_sims_on_the_whole_puzzle() {
    let mut rng = fastrand::Rng::with_seed(12);
    let mut puzzles: Vec<SlidingPuzzle> = (0..60)
        .map(|round| puzzle(&random_graph(5 + round % 5, &mut rng), 3 + round % 3, &mut rng))
        .collect();
    for (id, size) in
        [("tetrahedron", (2, 2)), ("tetrahedron", (2, 3)), ("cube", (2, 3)), ("octahedron", (2, 2))]
    {
        puzzles.push(rolling(&rollatlas_core::Solid::find(id).unwrap(), size).unwrap());
    }
    for puzzle in puzzles.iter().chain([&hex()]) {
        assert_eq!(Analysis::new(puzzle).order(), order_by_walks(puzzle, &mut rng));
    }
}

#[test]
fn the_presets_have_their_published_orders() {
    let cubes = rolling(crate::die::pair().solid, (3, 3)).unwrap();
    let answers = [hex(), plain_grid((4, 4)).unwrap(), cubes]
        .map(|puzzle| Analysis::new(&puzzle))
        .map(|analysis| (analysis.order().to_string(), u8::from(analysis.whole().unwrap().case)));
    assert_eq!(answers, [("16796160".into(), 7), ("653837184000".into(), 2), ("8668430991360".into(), 2)]);
}

#[test]
fn a_board_of_triangles_is_a_parallelogram_either_way_round() {
    for id in ["tetrahedron", "octahedron", "icosahedron"] {
        let solid = rollatlas_core::Solid::find(id).unwrap();
        for (rows, columns) in [(1, 4), (2, 2), (2, 3), (3, 4)] {
            let puzzle = rolling(&solid, (rows, columns)).unwrap();
            let width = 2 * columns;
            for (vertex, others) in puzzle.edges.iter().enumerate() {
                let along = Some(vertex + 1).filter(|next| next % width != 0);
                let down = Some(vertex + width - 1).filter(|_| vertex % 2 == 1 && vertex / width + 1 < rows);
                let later: Vec<usize> = others.range(vertex..).map(|(&other, _)| other).collect();
                assert_eq!(later, along.into_iter().chain(down).collect::<Vec<_>>());
            }
            let transposed = rolling(&solid, (columns, rows)).unwrap();
            assert_eq!(Analysis::new(&puzzle).order(), Analysis::new(&transposed).order());
        }
    }
}

#[test]
fn a_restricted_group_is_that_of_the_restricted_generators() {
    let mut rng = fastrand::Rng::with_seed(13);
    for round in 0..200 {
        let points = 1 + round % 7;
        let generators: Vec<_> = (0..round % 3).map(|_| random_permutation(points, &mut rng)).collect();
        let longer = generators.iter().map(|generator| generator.beside(&random_permutation(3, &mut rng)));
        let restricted = PermutationGroup::new(points + 3, longer).restricted(points);
        let plain = PermutationGroup::new(points, generators);
        let element = random_permutation(points, &mut rng);
        assert_eq!(restricted.order(), plain.order());
        assert_eq!(restricted.contains(&element), plain.contains(&element));
    }
}
