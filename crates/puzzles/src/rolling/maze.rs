//! Mazes: tiles may be repeated, so a breadth-first search of the state graph solves them
//! (Buchin et al., proposition 1). Without a goal the task is to leave the start and come back.

use super::states::States;
use super::{Answer, Board, Objective};
use rollatlas_core::error::{Result, fault};
use std::collections::BTreeMap;

pub fn solve(board: &Board, rule: Objective) -> Result<Answer> {
    let start =
        board.start.ok_or_else(|| fault!("a maze needs a start: give --start, or `start` in the file"))?;
    let goal = board.goal.unwrap_or(start);
    let states = States::new(board, rule)?;

    // Each state at the current distance, with the number of shortest walks to it.
    let mut layer: BTreeMap<usize, u64> = states.starts(board).map(|state| (state, 1)).collect();
    let mut before: Vec<Option<usize>> = vec![None; states.position.len()];
    for &state in layer.keys() {
        before[state] = Some(state);
    }
    while !layer.is_empty() {
        let mut next = BTreeMap::new();
        let mut last_move = None;
        let mut count = 0u64;
        for (&here, &walks) in &layer {
            for (_, there) in states.rolls(here).filter(|&(_, there)| states.allows(board, rule, here, there))
            {
                if states.position[there].tile == goal {
                    last_move.get_or_insert((here, there));
                    count = count.saturating_add(walks);
                } else if before[there].is_none() || next.contains_key(&there) {
                    before[there].get_or_insert(here);
                    let known = next.entry(there).or_insert(0u64);
                    *known = known.saturating_add(walks);
                }
            }
        }
        if let Some((here, there)) = last_move {
            let back =
                std::iter::successors(Some(here), |&state| before[state].filter(|&earlier| earlier != state));
            let mut path: Vec<usize> = std::iter::once(there).chain(back).collect();
            path.reverse();
            return Ok(Answer { route: Some(states.route(&path)), count, complete: count < u64::MAX });
        }
        layer = next;
    }
    Ok(Answer { route: None, count: 0, complete: true })
}
