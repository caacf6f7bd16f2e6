//! When a polygon tiles the plane, read off the directions of its boundary.
//!
//! Write Â for the part A walked backwards. Copies tile by translation if the boundary is
//! A B C Â B̂ Ĉ (Beauquier and Nivat), and by translations and half-turns if it is A B C Â D E
//! with B, C, D and E palindromes, that is, centrally symmetric (Conway). Parts may be empty.

use crate::tiling::HALF_TURN;

/// Sets of lengths are bits, which bounds the boundary.
const LONGEST: usize = 127;

fn lengths(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}

/// Calls `found` with each way to meet a criterion, as the partner of every edge of the boundary.
pub fn gluings(directions: &[u8], mut found: impl FnMut(&[usize])) {
    let n = directions.len();
    assert!(n <= LONGEST);
    // Three laps, so that places from n on can look a lap back or ahead.
    let mut word = [0; 3 * LONGEST];
    for lap in 0..3 {
        word[lap * n..][..n].copy_from_slice(directions);
    }
    let opposite = |i: usize, j: usize| word[i].abs_diff(word[j]) == HALF_TURN;
    let wrap = |place: usize| if place >= n { place - n } else { place };
    // Each triple glues `length` edges from `a` on to those from `b` on, in reverse.
    let mut report = |parts: &[(usize, usize, usize)]| {
        let mut partner = vec![0; n];
        for &(a, b, length) in parts {
            for i in 0..length {
                let one = (a + i) % n;
                let other = (b + length - 1 - i) % n;
                partner[one] = other;
                partner[other] = one;
            }
        }
        found(&partner);
    };

    // The lengths of the palindromes, and of the parts that match those half a lap on, at each place.
    let mut palindrome = [1u128; LONGEST];
    let mut translate = [1u128; LONGEST];
    let half = n / 2;
    // Translations pair every edge with an opposite one, which few boundaries allow.
    let mut counts = [0u8; 2 * HALF_TURN as usize];
    for &direction in directions {
        counts[usize::from(direction)] += 1;
    }
    let balanced = counts[..HALF_TURN.into()] == counts[HALF_TURN.into()..];
    for (centre, even) in (n..2 * n).flat_map(|centre| [(centre, 0), (centre, 1)]) {
        let spans = || (0..half).map(move |reach| (centre - reach, centre + reach + even));
        for (from, to) in spans().take_while(|&(from, to)| word[from] == word[to]) {
            palindrome[wrap(from)] |= 1 << (to - from + 1);
        }
        let matches = |&(from, to): &(usize, usize)| {
            to - from < half && opposite(from, to + half) && opposite(to, from + half)
        };
        for (from, to) in spans().take_while(|span| balanced && matches(span)) {
            translate[wrap(from)] |= 1 << (to - from + 1);
        }
    }

    for p in 0..half {
        for a in lengths(translate[p] & !1) {
            for b in lengths(translate[wrap(p + a)] & !1).take_while(|b| a + b <= half) {
                let q = p + a;
                let r = p + a + b;
                let c = half - a - b;
                if translate[wrap(r)] >> c & 1 == 1 {
                    report(&[(p, p + half, a), (q, q + half, b), (r, r + half, c)]);
                }
            }
        }
    }

    let mut two = [0u128; LONGEST];
    for p in 0..n {
        two[p] = lengths(palindrome[p]).fold(0, |set, first| set | palindrome[wrap(p + first)] << first);
    }
    let splits = |p: usize, both: usize| {
        lengths(palindrome[p])
            .filter(move |&first| first <= both && palindrome[wrap(p + first)] >> (both - first) & 1 == 1)
    };
    // B C starts at p and has length `gap`; A ends before it and Â starts after it.
    for (p, gap) in (0..n).flat_map(|p| lengths(two[p]).take_while(|&gap| gap <= n).map(move |gap| (p, gap)))
    {
        for a in (0..=(n - gap) / 2).take_while(|&a| a == 0 || opposite(n + p - a, p + gap + a - 1)) {
            let q = wrap(p + gap + a);
            let rest = n - gap - 2 * a;
            if rest >= gap && two[q] >> rest & 1 == 1 {
                for (b, d) in splits(p, gap).flat_map(|b| splits(q, rest).map(move |d| (b, d))) {
                    report(&[
                        (n + p - a, p + gap, a),
                        (p, p, b),
                        (p + b, p + b, gap - b),
                        (q, q, d),
                        (q + d, q + d, rest - d),
                    ]);
                }
            }
        }
    }
}
