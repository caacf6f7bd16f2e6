//! Delaney-Dress symbols: reading one, and finding its canonical form.

use crate::mix;

/// For each chamber its images under s0, s1 and s2, and the size of its tile. Angles fix the degrees.
#[derive(Clone)]
pub struct Symbol(pub Vec<[usize; 4]>);

pub const SIDES: usize = 3;

impl Symbol {
    /// Reads a symbol and makes sure that it describes a tiling of the plane by regular polygons.
    pub fn parse(form: &str) -> Option<Self> {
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

    pub fn walk(&self, d: usize, path: &[usize]) -> usize {
        path.iter().fold(d, |d, &i| self.0[d][i])
    }

    /// The chambers of each orbit of tiles (`i` = 0) or vertices (`i` = 1), by least chamber.
    pub fn orbits(&self, i: usize) -> Vec<Vec<usize>> {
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
    pub fn renumber(&self, start: usize, class: impl Fn(usize) -> usize) -> Self {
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
    pub fn canonical(self) -> (Self, u64) {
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
}
