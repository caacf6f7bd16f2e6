//! Checks a census of k-uniform tilings without the enumerator's code or method: `recount < tilings.csv`.
//! `scripts/census_findings.py` shows how to pipe it the tilings of a large run.
//! Prints a row for each k; exits with 1 on a disagreement and with 2 on bad input.
//!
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
//!
//! **The other tilings must be closed under moves**: cutting one orbit of hexagons into triangles, or of
//! dodecagons into rosettes (a hexagon ringed by squares and triangles), and joining such patches.
//! A tiling that no move reaches can be absent unnoticed. Canonical forms are compared by 64-bit hashes.

use std::io::{self, BufRead};
use std::process::ExitCode;

/// The recount's time and memory double with each k.
const MAX_K: usize = 22;

fn mix(hash: u64, value: u64) -> u64 {
    let product = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}

/// The gap between successive rows of hexagons: `lines` lines with `lines - 1` rows between them (a set
/// bit for triangles), and the hexagons' offset in half edges modulo 4, whose parity is that of the
/// number of rows of triangles. In a stack without hexagons a letter is one row, and `lines` is 0.
/// Either way, one class of vertices lies between two letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Letter {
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
fn classify(word: &[Letter]) -> (usize, u64) {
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
fn recount(max: usize) -> Vec<Vec<u64>> {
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

/// For each chamber its images under s0, s1 and s2, and the size of its tile. Angles fix the degrees.
#[derive(Clone)]
struct Symbol(Vec<[usize; 4]>);

const SIDES: usize = 3;

impl Symbol {
    /// Reads a symbol and makes sure that it describes a tiling of the plane by regular polygons.
    fn parse(form: &str) -> Option<Self> {
        let mut lists =
            form.strip_prefix("<1.1:")?.strip_suffix('>')?.as_bytes().split(|b| b":,".contains(b));
        let digit =
            |n: usize, b: &u8| (b.is_ascii_digit() && n < 100).then(|| 10 * n + usize::from(b - b'0'));
        let mut list = || Some(lists.next()?.split(|&b| b == b' ').map(|n| n.iter().try_fold(0, digit)));
        let size = list()?.next()?.filter(|&size| size > 0)?;
        let mut symbol = Self(vec![[usize::MAX; 4]; size]);
        for i in 0..3 {
            let mut images = list()?;
            for d in 0..size {
                if symbol.0[d][i] == usize::MAX {
                    let e = images.next()??.checked_sub(1)?;
                    (symbol.0.get(e)?[i] == usize::MAX).then_some(())?;
                    (symbol.0[d][i], symbol.0[e][i]) = (e, d);
                }
            }
            images.next().is_none().then_some(())?;
        }
        for i in 0..2 {
            let mut periods = list()?;
            for orbit in symbol.orbits(i).iter() {
                let m = periods.next()??;
                let (mut d, mut angle) = (orbit[0], 0);
                if i == 0 {
                    [3, 4, 6, 8, 12].contains(&m).then_some(())?;
                    orbit.iter().for_each(|&e| symbol.0[e][SIDES] = m);
                }
                for _ in 0..m {
                    angle += 180 - 360 / symbol.0[d][SIDES];
                    d = symbol.walk(d, &[i, i + 1]);
                }
                (d == orbit[0] && (i == 0 || angle == 360)).then_some(())?;
            }
            periods.next().is_none().then_some(())?;
        }
        let edges = (0..size).all(|d| symbol.walk(d, &[0, 2, 0, 2]) == d);
        (edges && list().is_none() && symbol.renumber(0, |d| d).0.len() == size).then_some(symbol)
    }

    fn walk(&self, d: usize, path: &[usize]) -> usize {
        path.iter().fold(d, |d, &i| self.0[d][i])
    }

    /// The chambers of each orbit of tiles (`i` = 0) or vertices (`i` = 1), by least chamber.
    fn orbits(&self, i: usize) -> Vec<Vec<usize>> {
        let (mut seen, mut orbits) = (vec![false; self.0.len()], Vec::new());
        for start in 0..self.0.len() {
            if !seen[start] {
                let (mut orbit, mut d) = (Vec::with_capacity(12), start);
                while orbit.is_empty() || d != start {
                    orbit.extend(
                        [d, self.0[d][i]].into_iter().filter(|&e| !std::mem::replace(&mut seen[e], true)),
                    );
                    d = self.walk(d, &[i, i + 1]);
                }
                orbits.push(orbit);
            }
        }
        orbits
    }

    /// The classes that can be reached from `start`, numbered breadth first.
    fn renumber(&self, start: usize, class: impl Fn(usize) -> usize) -> Self {
        let (mut number, mut new) = (vec![usize::MAX; self.0.len()], Vec::with_capacity(self.0.len()));
        number[class(start)] = 0;
        new.push(self.0[start]);
        let mut next = 0;
        while next < new.len() {
            for i in 0..3 {
                let e = class(new[next][i]);
                if number[e] == usize::MAX {
                    number[e] = new.len();
                    new.push(self.0[e]);
                }
                new[next][i] = number[e];
            }
            next += 1;
        }
        Self(new)
    }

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
    fn word(&self) -> Option<Vec<Letter>> {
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

    /// The quotient in which two chambers are one, if a symmetry of the tiling relates them.
    fn fold(&self, d: usize, e: usize) -> Option<Self> {
        fn root(parent: &[usize], d: usize) -> usize {
            if parent[d] == d { d } else { root(parent, parent[d]) }
        }
        let (mut parent, mut pairs) = ((0..self.0.len()).collect::<Vec<_>>(), vec![(d, e)]);
        let mut next = 0;
        while let Some(&(a, b)) = pairs.get(next) {
            let (a, b) = (root(&parent, a), root(&parent, b));
            if a != b {
                (self.0[a][SIDES] == self.0[b][SIDES]).then_some(())?;
                parent[a.max(b)] = a.min(b);
                pairs.extend((0..3).map(|i| (self.0[a][i], self.0[b][i])));
            }
            next += 1;
        }
        Some(self.renumber(0, |d| root(&parent, d)))
    }

    /// The minimal symbol and its canonical hash. A chamber's colour depends only on the tiles near it,
    /// so every symmetry keeps the least colour, and only the chambers of that colour need to be tried.
    fn canonical(self) -> (Self, u64) {
        let mut colours: Vec<_> = self.0.iter().map(|c| c[SIDES] as u64).collect();
        for _ in 0..12 {
            let near = |c: &[usize; 4]| {
                colours[c[0]] ^ colours[c[1]].rotate_left(21) ^ colours[c[2]].rotate_left(42)
            };
            colours = self.0.iter().map(|c| mix(near(c), (c[SIDES] as u64) << 8)).collect();
        }
        let least = colours.iter().min();
        let starts: Vec<_> = (0..self.0.len()).filter(|&d| Some(&colours[d]) == least).collect();
        if let Some(smaller) = starts[1..].iter().find_map(|&d| self.fold(starts[0], d)) {
            return smaller.canonical();
        }
        let code = |h, c: &[usize; 4]| mix(h, c.iter().fold(0, |bits, &x| bits << 16 | x as u64));
        let hashes = starts.iter().map(|&d| self.renumber(d, |d| d).0.iter().fold(0, code));
        let hash = hashes.fold(u64::MAX, u64::min);
        (self, hash)
    }

    /// Cuts an orbit of tiles: a square stands on the edges of `squares`, a triangle on every other edge.
    fn cut(&self, orbit: &[usize], squares: &[usize]) -> Self {
        let mut new = self.clone();
        // Four new chambers for each old one: the two ends of its spoke, and both sides of the inner edge.
        let at = |d, j| self.0.len() + 4 * orbit.iter().take_while(|&&e| e != d).count() + j;
        for &d in orbit {
            let [s0, s1, s2, _] = self.0[d];
            let (sides, turn) = if squares.contains(&d) { (4, at(d, 2)) } else { (3, at(s0, 1)) };
            new.0[d] = [s0, at(d, 0), s2, sides];
            new.0.extend([[at(d, 1), d, at(s1, 0), sides], [at(d, 0), turn, at(s1, 1), sides]]);
            new.0.push([at(s0, 2), at(d, 1), at(d, 3), 4]);
            new.0.push([at(s0, 3), at(self.walk(d, &[1, 0, 1]), 3), at(d, 2), 6]);
        }
        new.renumber(0, |d| d)
    }

    /// Joins the triangles round an orbit of vertices into hexagons (`sides` = 6), or the rosettes round an
    /// orbit of hexagons into dodecagons. Patches overlap just when a chamber has two parts to play.
    fn join(&self, orbit: &[usize], sides: usize) -> Option<Self> {
        let (mut inside, mut rims) = (Vec::new(), Vec::new());
        for &d in orbit {
            // The inner ends of a spoke, seen from the two tiles that it parts.
            let a = if sides == 6 { d } else { self.walk(d, &[2, 1]) };
            let b = self.0[a][2];
            (self.0[a][SIDES] == if sides == 6 { 3 } else { 4 } && self.0[b][SIDES] == 3).then_some(())?;
            let [rim_a, rim_b] = [a, b].map(|e| self.walk(e, &[0, 1]));
            inside.extend([a, b, self.0[a][0], self.0[b][0], self.0[a][1]]);
            rims.extend([(rim_a, rim_b), (rim_b, rim_a)]);
        }
        rims.iter().all(|(d, _)| !inside.contains(d)).then_some(())?;
        let mut new = self.clone();
        rims.iter().for_each(|&(d, e)| new.0[d] = [self.0[d][0], e, self.0[d][2], sides]);
        Some(new.renumber(rims[0].0, |d| d))
    }

    /// The results of all moves. They keep the tiling's symmetries, and may gain more.
    fn moves(&self) -> Vec<Self> {
        let mut results: Vec<_> = self.orbits(1).iter().filter_map(|orbit| self.join(orbit, 6)).collect();
        for orbit in self.orbits(0) {
            if self.0[orbit[0]][SIDES] == 6 {
                results.push(self.cut(&orbit, &[]));
                results.extend(self.join(&orbit, 12));
            } else if self.0[orbit[0]][SIDES] == 12 {
                for start in [orbit[0], self.0[orbit[0]][1]] {
                    // Squares stand on every second edge, if no symmetry takes an edge to the next.
                    let edges = (0..6).map(|n| self.walk(start, &[0, 1, 0, 1].repeat(n)));
                    let squares: Vec<_> = edges.flat_map(|d| [d, self.0[d][0]]).collect();
                    if squares.iter().all(|&d| !squares.contains(&self.0[d][1])) {
                        results.push(self.cut(&orbit, &squares));
                    }
                }
            }
        }
        results
    }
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
