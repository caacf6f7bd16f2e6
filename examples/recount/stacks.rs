//! **Stacks are recounted.** A stack is a tiling that parallel lines cut into rows of squares, rows of
//! triangles, and double rows in which hexagons touch corner to corner with triangles in the notches.
//! In a given direction the cut is unique, so a stack is a cyclic word (see `Letter`) up to rotation,
//! reversal and negation, and its symmetries are the word's. Only 3^6, 4^4 and 3.6.3.6 are stacks in two
//! directions: a row of squares would cross all rows of the other direction, and without squares two
//! translations of length 2 leave room for one class of hexagons. Each of the three has just one word.
//!
//! The recount is complete because a word's symmetries fold it into a circle or a segment. So its
//! period is `w` or `w (-w)`, where `w` is either any word, of weight k, or `a u b u'`, of weight at
//! most 2k: `a` and `b` are palindromic letters or absent, and `u'` is `u` reversed, negated or not.
//! All of these are listed, and must be the same set as the words read off the census's symbols.

use crate::mix;
use crate::symbol::{SIDES, Symbol};

/// The gap between successive rows of hexagons: `lines` lines with `lines - 1` rows between them (a set
/// bit for triangles), and the hexagons' offset in half edges modulo 4, whose parity is that of the
/// number of rows of triangles. In a stack without hexagons a letter is one row, and `lines` is 0.
/// Either way, one class of vertices lies between two letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Letter {
    rows: u64,
    lines: u32,
    shift: u32,
}

impl Letter {
    /// A half turn reverses a gap and keeps its offset; a reflection across the rows negates the offset.
    fn image(self, reverse: bool, negate: bool) -> Self {
        let turned = reverse && self.lines > 1;
        let rows = if turned { self.rows.reverse_bits() >> (65 - self.lines) } else { self.rows };
        Self { rows, shift: if negate { (4 - self.shift) % 4 } else { self.shift }, ..self }
    }

    /// Whether a line has its vertices straight above the centres of the hexagons below the gap.
    fn centred(self, line: u32) -> bool {
        (self.rows & ((1 << line) - 1)).count_ones() % 2 == 1
    }

    /// Classes of vertices in and after the letter, under translations and perhaps a mirror across the rows.
    fn weight(self, mirror: bool) -> usize {
        1 + self.lines as usize + (0..self.lines).filter(|&line| !mirror || self.centred(line)).count()
    }
}

fn image(word: &[Letter], reverse: bool, negate: bool) -> impl Iterator<Item = Letter> {
    (0..word.len()).map(move |i| word[if reverse { word.len() - 1 - i } else { i }].image(reverse, negate))
}

/// A stack's k, by Burnside's lemma on its vertices modulo translations, and its canonical hash.
pub fn classify(word: &[Letter]) -> (usize, u64) {
    let repeats = |&n: &usize| word.len().is_multiple_of(n) && word[n..] == word[..word.len() - n];
    let n = (1..word.len()).find(repeats).unwrap_or(word.len());
    let word = &word[..n];
    let (mut order, mut fixed, mut least, mut twice) = (0, 0, word.to_vec(), Vec::with_capacity(2 * n));
    for (reverse, negate) in [(false, false), (false, true), (true, false), (true, true)] {
        twice.clear();
        twice.extend(image(word, reverse, negate));
        twice.extend_from_within(..);
        for (turn, other) in twice.windows(n).take(n).enumerate() {
            if other < &least[..] {
                least.copy_from_slice(other);
            }
            if other != word {
                continue;
            }
            order += 1;
            for (i, a) in word.iter().enumerate() {
                if reverse {
                    // The axis may run between two letters, or along the middle line of a gap.
                    fixed += usize::from((2 * i + turn) % n == 0);
                    let along = (2 * i + turn + 1) % n == 0 && a.lines % 2 == 1;
                    fixed += 2 * usize::from(along && (a.shift == 0) == (negate || a.centred(a.lines / 2)));
                } else if turn == 0 {
                    fixed += 1 + 2 * (0..a.lines).filter(|&line| !negate || a.centred(line)).count();
                }
            }
        }
    }
    // 3.6.3.6 is the one stack whose other directions join orbits that its word keeps apart.
    let k = if word == [Letter { rows: 0, lines: 1, shift: 2 }] { 1 } else { fixed / order };
    (k, least.iter().fold(0, |h, a| mix(mix(h, a.rows), u64::from(4 * a.lines + a.shift))))
}

/// Letters with their weights, the lightest first.
type Alphabet = [(usize, Letter)];

/// Visits every continuation of `word` that weighs at most `left` more, with the weight it leaves.
fn extend(word: &mut Vec<Letter>, letters: &Alphabet, left: usize, visit: &mut impl FnMut(&[Letter], usize)) {
    visit(word, left);
    for &(weight, letter) in letters.iter().take_while(|a| a.0 <= left) {
        word.push(letter);
        extend(word, letters, left - weight, visit);
        word.pop();
    }
}

/// Every gap that can stand in a word with k ≤ `max`: the short ones, and palindromes twice as long.
fn gaps(max: usize, mirror: bool) -> Vec<(usize, Letter)> {
    let mut all = Vec::new();
    for lines in 1..2 * max as u32 {
        let short = (lines as usize) < max;
        for bits in 0..1 << if short { lines - 1 } else { lines / 2 } {
            let back = Letter { rows: bits, lines, shift: 0 }.image(true, false).rows;
            let rows = if short { bits } else { bits | back };
            let shifts = (0..4).filter(|s| s % 2 == rows.count_ones() % 2 && !(mirror && s % 2 == 1));
            all.extend(shifts.map(|shift| Letter { rows, lines, shift }).map(|a| (a.weight(mirror), a)));
        }
    }
    all.sort_unstable();
    all
}

/// The hashes of all stacks for each k ≤ `max`, with repeats.
pub fn recount(max: usize) -> Vec<Vec<u64>> {
    let mut found = vec![Vec::new(); max + 1];
    let mut record = |word: &[Letter]| {
        let odd = word.iter().any(|a| a.shift % 2 == 1);
        let glided = odd.then(|| word.iter().copied().chain(image(word, false, true)).collect::<Vec<_>>());
        let periods = [Some(word), glided.as_deref()].into_iter().flatten().filter(|w| !w.is_empty());
        periods.map(classify).filter(|&(k, _)| k <= max).for_each(|(k, hash)| found[k].push(hash));
    };
    // A mirror across the rows exists just when no offset is odd, and then negation changes nothing.
    let plain = [0, 1].map(|rows| (1, Letter { rows, lines: 0, shift: 0 })).to_vec();
    for (letters, mirror) in [(plain, true), (gaps(max, true), true), (gaps(max, false), false)] {
        let palindromes = letters.iter().filter(|(_, a)| a.image(true, false) == *a);
        let ends: Vec<_> = [(0, None)].into_iter().chain(palindromes.map(|&(w, a)| (w, Some(a)))).collect();
        let mut word = Vec::new();
        extend(&mut Vec::new(), &letters, max, &mut |u, left| {
            record(u);
            for (i, &(first, a)) in ends.iter().enumerate().take_while(|(_, a)| a.0 <= 2 * left) {
                // Read from its other end the segment has `a` and `b` exchanged, so one order is enough.
                for &(_, b) in ends[..=i].iter().take_while(|b| first + b.0 <= 2 * left) {
                    for &negate in if mirror { &[false][..] } else { &[false, true] } {
                        word.clear();
                        word.extend(a.iter().chain(u).chain(&b).copied().chain(image(u, true, negate)));
                        record(&word);
                    }
                }
            }
        });
    }
    found
}

impl Symbol {
    /// The row that stands on the edge of `d`, and the chamber on top of it: half an edge further on for
    /// triangles, else straight above. Rows are named by the tile of `d` and the next tile on the line.
    /// Coming back to `d` after two edges proves that the row goes on for ever.
    fn row(&self, d: usize) -> Option<([usize; 2], usize)> {
        let sides = |d, path: &[usize]| self.0[self.walk(d, path)][SIDES];
        let tiles = [sides(d, &[]), sides(d, &[0, 1, 2])];
        let (along, up): (&[usize], &[usize]) = match tiles {
            [4, 4] => (&[0, 1, 2, 1], &[1, 0, 1, 2]),
            [6, 3] => (&[0, 1, 2, 1], &[1, 0, 1, 0, 1, 2]),
            [3, 6] => (&[0, 1, 2, 1], &[1, 0, 2, 1, 2, 0, 1, 2]),
            [3, 3] => (&[0, 1, 2, 1, 2, 1], &[1, 0, 1, 2, 1, 2]),
            _ => return None,
        };
        let e = self.walk(d, along);
        let whole = self.walk(e, along) == d && [sides(e, &[0, 1, 2]), sides(e, &[])] == tiles;
        whole.then(|| (tiles, self.walk(d, up)))
    }

    /// The word of a stack. Climbing back to the first chamber proves that the rows fill the plane. No stack
    /// escapes if the symbol is minimal, for then its translations lead from each chamber back to itself.
    pub fn word(&self) -> Option<Vec<Letter>> {
        let mut rows = Vec::new();
        (0..self.0.len()).find_map(|start| {
            rows.clear();
            let mut d = start;
            while rows.is_empty() || d != start {
                let (tiles, above) = self.row(d).filter(|_| rows.len() < self.0.len())?;
                rows.push(tiles);
                d = above;
            }
            Some(())
        })?;
        let Some(last) = rows.iter().rposition(|row| row.contains(&6)) else {
            return Some(
                rows.iter().map(|row| Letter { rows: u64::from(row[0] == 3), lines: 0, shift: 0 }).collect(),
            );
        };
        let mut below = rows[last];
        rows.rotate_left(last + 1);
        let gaps = rows.split_inclusive(|row| row.contains(&6)).map(|gap| {
            let rows = gap.iter().rev().fold(0, |bits: u64, row| bits << 1 | u64::from(*row == [3, 3]));
            let moved = std::mem::replace(&mut below, gap[gap.len() - 1]) != below;
            Letter { rows, lines: gap.len() as u32, shift: (rows.count_ones() + 2 * u32::from(moved)) % 4 }
        });
        Some(gaps.collect())
    }
}
