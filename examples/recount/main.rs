//! Checks a census of k-uniform tilings without the enumerator's code or method: `recount < tilings.csv`.
//! `scripts/census_findings.py` shows how to pipe it the tilings of a large run.
//! Prints a row for each k; exits with 1 on a disagreement and with 2 on bad input.
//!
//! `stacks` counts the tilings that are made of rows, and `moves` checks the others against each other.

mod moves;
mod stacks;
mod symbol;

use stacks::{classify, recount};
use std::io::{self, BufRead};
use std::process::ExitCode;
use symbol::Symbol;

/// The recount's time and memory double with each k.
const MAX_K: usize = 22;

fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}

/// What the census holds for one k, and what the moves say that it must hold, as hashes.
#[derive(Clone, Default)]
struct Level {
    stacks: Vec<u64>,
    others: Vec<u64>,
    reached: Vec<u64>,
    /// Rows whose k is not their tiling's, or whose symbol is neither minimal nor visibly a stack.
    wrong: usize,
}

fn read_row(line: &str, levels: &mut [Level]) -> Result<(), String> {
    let k = line.split(',').nth(1).and_then(|k| k.parse().ok()).filter(|k| (1..=MAX_K).contains(k));
    let k: usize = k.ok_or_else(|| format!("k must be a number from 1 to {MAX_K}"))?;
    let symbol =
        line.split('"').nth(1).and_then(Symbol::parse).ok_or("form is not the symbol of a tiling")?;
    // Testing the symbol as given also bounds the length of a gap.
    if symbol.orbits(1).len() != k {
        levels[k].wrong += 1;
    } else if let Some(word) = symbol.word() {
        let (found, hash) = classify(&word);
        if found == k { levels[k].stacks.push(hash) } else { levels[k].wrong += 1 }
    } else {
        let size = symbol.0.len();
        let (symbol, hash) = symbol.canonical();
        if symbol.0.len() == size {
            levels[k].others.push(hash)
        } else {
            levels[k].wrong += 1
        }
        for (result, hash) in symbol.moves().into_iter().map(Symbol::canonical) {
            if let Some(level) = levels.get_mut(result.orbits(1).len()).filter(|_| result.word().is_none()) {
                level.reached.push(hash);
            }
        }
    }
    Ok(())
}

/// Prints the table, and says whether everything agrees.
fn run() -> Result<bool, String> {
    let mut lines = io::BufReader::with_capacity(1 << 20, io::stdin()).lines();
    if !matches!(lines.next(), Some(Ok(header)) if header.starts_with("tiling,k,")) {
        return Err("line 1: expected the header of tilings.csv".into());
    }
    let mut levels = vec![Level::default(); MAX_K + 1];
    for (number, line) in (2u64..).zip(lines) {
        let row = line.map_err(|error| error.to_string()).and_then(|line| read_row(&line, &mut levels));
        row.map_err(|error| format!("line {number}: {error}"))?;
    }
    let rows = |level: &Level| level.stacks.len() + level.others.len() + level.wrong;
    let max = levels.iter().rposition(|level| rows(level) > 0).ok_or("line 2: expected a tiling")?;
    println!("k,tilings,stacks,stacks_recounted,others,others_reached_by_moves,missing,repeated,wrong");
    let mut agreed = true;
    for (k, (level, recounted)) in levels.into_iter().zip(recount(max)).enumerate().skip(1) {
        let (tilings, wrong) = (rows(&level), level.wrong);
        let sets = [level.stacks, recounted, level.others, level.reached].map(|mut hashes| {
            hashes.sort_unstable();
            hashes.dedup();
            hashes
        });
        let absent =
            |all: &[u64], from: &[u64]| all.iter().filter(|h| from.binary_search(h).is_err()).count();
        let missing = absent(&sets[1], &sets[0]) + absent(&sets[3], &sets[2]);
        let [stacks, recounted, others, reached] = sets.map(|set| set.len());
        let repeated = tilings - stacks - others - wrong;
        println!("{k},{tilings},{stacks},{recounted},{others},{reached},{missing},{repeated},{wrong}");
        agreed &= stacks == recounted && missing + repeated + wrong == 0;
    }
    Ok(agreed)
}

fn main() -> ExitCode {
    let agreed = run().inspect_err(|error| eprintln!("recount: {error}"));
    ExitCode::from(agreed.map_or(2, |agreed| u8::from(!agreed)))
}
