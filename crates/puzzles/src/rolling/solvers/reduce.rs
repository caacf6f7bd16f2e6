//! What can be seen before any search: elimination and cutting (Buchin et al., section 4.1),
//! extended to tiles with several states, and the count of black and white tiles.

use super::Limit;
use super::chessboard::colours;
use super::group_tour::{Link, Problem, link};
use std::collections::BTreeSet;

/// The most rounds. Each may strip as little as one layer of tiles, and the SAT solver draws the remaining
/// conclusions itself.
const ROUNDS: usize = 64;

/// Removes links that no tour can use. Gives `None` if the problem plainly has no tour.
pub fn reduce(mut problem: Problem, limit: Limit) -> Option<Problem> {
    for _ in (0..ROUNDS).take_while(|_| !limit.is_late()) {
        let useless = useless_links(&problem)?;
        if useless.is_empty() {
            break;
        }
        problem.links.retain(|link| !useless.contains(link));
    }
    is_balanced(&problem).then_some(problem)
}

/// One round of elimination and cutting. `None` if it shows that there is no tour.
fn useless_links(problem: &Problem) -> Option<BTreeSet<Link>> {
    let group = &problem.group;
    let neighbours = problem.neighbours();
    let mut useless = BTreeSet::new();

    // A node must lead on to two different tiles.
    let mut usable = vec![Vec::new(); problem.groups];
    for (node, others) in neighbours.iter().enumerate() {
        if others.iter().any(|&other| group[other] != group[others[0]]) {
            usable[group[node]].push(node);
        } else {
            useless.extend(others.iter().map(|&other| link(node, other)));
        }
    }
    if usable.iter().any(Vec::is_empty) {
        return None;
    }

    // The only usable node of a tile must use its links if it has just two.
    let mut forced = vec![BTreeSet::new(); neighbours.len()];
    let only_nodes = usable.iter().filter(|nodes| nodes.len() == 1).map(|nodes| nodes[0]);
    for node in only_nodes.filter(|&node| neighbours[node].len() == 2) {
        for &other in &neighbours[node] {
            forced[node].insert(other);
            forced[other].insert(node);
        }
    }
    for (node, fixed) in forced.iter().enumerate().filter(|(_, fixed)| !fixed.is_empty()) {
        if fixed.len() > 2 {
            return None;
        }
        for &rival in usable[group[node]].iter().filter(|&&rival| rival != node) {
            useless.extend(neighbours[rival].iter().map(|&other| link(rival, other)));
        }
        if fixed.len() == 2 {
            // Elimination: two forced links leave room for no other.
            let unforced = neighbours[node].iter().filter(|other| !fixed.contains(other));
            useless.extend(unforced.map(|&other| link(node, other)));
        } else {
            // Cutting: a link between the ends of a forced chain would close it too early.
            let mut behind = node;
            let mut end = node;
            let mut length = 1;
            while let Some(&next) =
                forced[end].iter().find(|&&next| next != behind).filter(|_| length <= forced.len())
            {
                behind = end;
                end = next;
                length += 1;
            }
            if length > 2 && length < problem.groups && problem.links.contains(&link(node, end)) {
                useless.insert(link(node, end));
            }
        }
    }
    Some(useless)
}

/// Whether the links connect the tiles, and the tiles' colours allow a tour.
fn is_balanced(problem: &Problem) -> bool {
    let is_path = problem.real_nodes < problem.group.len();
    let tiles = problem.groups - 2 * usize::from(is_path);
    let mut neighbours = vec![Vec::new(); tiles];
    for link in problem.links.iter().filter(|link| link[1] < problem.real_nodes) {
        let [a, b] = link.map(|node| problem.group[node]);
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    colours(&neighbours).is_some_and(|colour| colour.iter().sum::<i64>().abs() <= i64::from(is_path))
}
