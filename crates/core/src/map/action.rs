//! Coloured points under a few permutations: the common core of maps (darts under `next` and
//! `twin`) and Delaney-Dress symbols (chambers under three reflections).
//!
//! Choosing one point of a connected action as the *root* fixes a numbering of all points, breadth first
//! from it. The *code* lists each point's colour and images in that numbering. The least code over all
//! roots is a canonical form. The permutations are also called *generators*.

use super::refine::coarsest_congruence;
use std::cmp::Ordering;

const UNNUMBERED: u32 = u32::MAX;

/// With more points than this, comparing all roots could take quadratic time, so only those in the lowest of
/// their [`Action::classes`] are compared. Ids depend on this number; no enumerated tiling nears it.
const MOST_POINTS_FOR_ALL_ROOTS: usize = 4096;

/// Coloured points, numbered from 0, under `G` permutations.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Action<const G: usize> {
    /// The colour of each point.
    pub colour: Vec<u32>,
    /// Where each permutation takes each point.
    pub image: Vec<[u32; G]>,
}

/// A breadth-first numbering in progress, which yields its code point by point.
struct Numbering<'a, const G: usize> {
    action: &'a Action<G>,
    /// The points found so far, in the order of their new numbers.
    order: Vec<u32>,
    /// The new number of each point, or `UNNUMBERED`.
    number: Vec<u32>,
    /// How many points of `order` have been yielded. The rest are the queue.
    yielded: usize,
}

impl<'a, const G: usize> Numbering<'a, G> {
    fn new(action: &'a Action<G>, root: u32) -> Self {
        let order = Vec::with_capacity(action.len());
        let mut numbering = Numbering { action, order, number: vec![UNNUMBERED; action.len()], yielded: 0 };
        numbering.restart(root);
        numbering
    }

    fn restart(&mut self, root: u32) {
        for point in self.order.drain(..) {
            self.number[point as usize] = UNNUMBERED;
        }
        self.order.push(root);
        self.number[root as usize] = 0;
        self.yielded = 0;
    }
}

impl<const G: usize> Iterator for Numbering<'_, G> {
    type Item = (u32, [u32; G]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let point = *self.order.get(self.yielded)? as usize;
        self.yielded += 1;
        let images = self.action.image[point].map(|image| {
            if self.number[image as usize] == UNNUMBERED {
                self.number[image as usize] = self.order.len() as u32;
                self.order.push(image);
            }
            self.number[image as usize]
        });
        Some((self.action.colour[point], images))
    }
}

impl<const G: usize> Action<G> {
    /// The number of points.
    pub fn len(&self) -> usize {
        self.colour.len()
    }

    /// Whether there is no point.
    pub fn is_empty(&self) -> bool {
        self.colour.is_empty()
    }

    /// Where one of the permutations takes the point.
    pub fn apply(&self, generator: usize, point: u32) -> u32 {
        self.image[point as usize][generator]
    }

    /// The points that `root` reaches, in breadth-first order.
    pub fn orbit(&self, root: u32) -> Vec<u32> {
        let mut numbering = Numbering::new(self, root);
        while numbering.next().is_some() {}
        numbering.order
    }

    /// The orbit of `root`, renumbered breadth first.
    pub(crate) fn rooted(&self, root: u32) -> Self {
        let mut code = (Vec::with_capacity(self.len()), Vec::with_capacity(self.len()));
        code.extend(Numbering::new(self, root));
        let (colour, image) = code;
        Action { colour, image }
    }

    /// The code as numbered: each point's colour and images.
    pub(crate) fn code(&self) -> impl Iterator<Item = (u32, [u32; G])> + '_ {
        self.colour.iter().copied().zip(self.image.iter().copied())
    }

    /// Which of `roots`, which must not be empty, gives the least code.
    pub(crate) fn least_root(&self, mut roots: Vec<u32>) -> u32 {
        if self.len() > MOST_POINTS_FOR_ALL_ROOTS {
            let class = self.classes();
            let least = roots.iter().map(|&root| class[root as usize]).min();
            roots.retain(|&root| Some(class[root as usize]) == least);
        }
        let mut numbering = Numbering::new(self, roots[0]);
        let mut best = roots[0];
        let mut least_code = Vec::with_capacity(self.len());
        least_code.extend(numbering.by_ref());
        for &root in &roots[1..] {
            // A code begins with its root's colour, so a root with a greater colour cannot win.
            let (least_colour, _) = least_code[0];
            if self.colour[root as usize] > least_colour {
                continue;
            }
            numbering.restart(root);
            if numbering.by_ref().cmp(least_code.iter().copied()) == Ordering::Less {
                numbering.restart(root);
                best = root;
                least_code.clear();
                least_code.extend(numbering.by_ref());
            }
        }
        best
    }

    /// The automorphisms of a connected action, each as the list of its images; the identity is first.
    pub(crate) fn automorphisms(&self) -> Vec<Vec<u32>> {
        // An automorphism takes point 0 to a root with the same code, and one numbering to the other.
        let from_zero = self.rooted(0);
        let order = self.orbit(0);
        let images = |root: u32| {
            let mut images = vec![0; self.len()];
            for (&point, image) in order.iter().zip(self.orbit(root)) {
                images[point as usize] = image;
            }
            images
        };
        (0..self.len() as u32)
            .filter(|&root| Numbering::new(self, root).eq(from_zero.code()))
            .map(images)
            .collect()
    }

    /// The class of each point, where two points share a class if no sequence of the permutations
    /// takes them to points of different colours. Classes are numbered alike in isomorphic actions.
    pub fn classes(&self) -> Vec<u32> {
        coarsest_congruence(self)
    }

    /// The action with one point for each class. The classes must be numbered from 0 without gaps, and be a
    /// congruence: the points of a class have one colour, and each permutation takes them into one class.
    pub fn quotient(&self, class: &[u32]) -> Self {
        let count = class.iter().max().map_or(0, |&last| last as usize + 1);
        let mut quotient = Action { colour: vec![0; count], image: vec![[0; G]; count] };
        for (point, &to) in class.iter().enumerate() {
            quotient.colour[to as usize] = self.colour[point];
            quotient.image[to as usize] = self.image[point].map(|image| class[image as usize]);
        }
        quotient
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    fn shuffled(rng: &mut fastrand::Rng, count: usize) -> Vec<u32> {
        let mut points: Vec<u32> = (0..count as u32).collect();
        rng.shuffle(&mut points);
        points
    }

    /// Copies of one random action on `base` points, joined in a ring, so that there are classes to find.
    fn random_cover(rng: &mut fastrand::Rng, base: usize, copies: u32) -> Action<2> {
        let second = shuffled(rng, base);
        let colours: Vec<u32> = (0..base).map(|_| rng.u32(..2)).collect();
        let count = base as u32 * copies;
        let start_of_copy = |p: u32| p - p % base as u32;
        let image = |p: u32| [(p + 1) % count, start_of_copy(p) + second[p as usize % base]];
        Action {
            colour: (0..count).map(|p| colours[p as usize % base]).collect(),
            image: (0..count).map(image).collect(),
        }
    }

    /// Moore's algorithm, the plain twin of `classes`: recolour by the neighbours until nothing splits.
    fn moore(action: &Action<2>) -> Vec<u32> {
        (0..action.len()).fold(action.colour.clone(), |class, _| {
            let mut names = BTreeMap::new();
            let mut name = |key| {
                let fresh = names.len() as u32;
                *names.entry(key).or_insert(fresh)
            };
            (0..action.len()).map(|p| name((class[p], action.image[p].map(|q| class[q as usize])))).collect()
        })
    }

    #[test]
    fn classes_match_plain_refinement() {
        let mut rng = fastrand::Rng::with_seed(2);
        for round in 0..300 {
            let action = random_cover(&mut rng, 1 + round % 11, 1 + round as u32 % 4);
            let fast = action.classes();
            let plain = moore(&action);
            for (p, q) in (0..action.len()).flat_map(|p| (0..p).map(move |q| (p, q))) {
                assert_eq!(fast[p] == fast[q], plain[p] == plain[q]);
            }
        }
    }

    #[test]
    fn the_canonical_form_ignores_numbering_on_both_sides_of_the_size_threshold() {
        let mut rng = fastrand::Rng::with_seed(3);
        for base in [1, 2, 7, 30, MOST_POINTS_FOR_ALL_ROOTS] {
            let action = random_cover(&mut rng, base, 2);
            // With one point in each class, a quotient only renumbers the points.
            let renamed = action.quotient(&shuffled(&mut rng, action.len()));
            let canonical = |a: &Action<2>| a.rooted(a.least_root((0..a.len() as u32).collect()));
            assert_eq!(canonical(&action), canonical(&renamed));
        }
    }
}
