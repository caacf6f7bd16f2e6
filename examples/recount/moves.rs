//! **The other tilings must be closed under moves**: cutting one orbit of hexagons into triangles, or of
//! dodecagons into rosettes (a hexagon ringed by squares and triangles), and joining such patches.
//! A tiling that no move reaches can be absent unnoticed. Canonical forms are compared by 64-bit hashes.

use crate::symbol::{SIDES, Symbol};

impl Symbol {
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
    pub fn moves(&self) -> Vec<Self> {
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
