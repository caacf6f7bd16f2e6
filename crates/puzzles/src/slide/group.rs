//! Permutation groups, by the Schreier-Sims algorithm in Knuth's formulation (1991).

use num_bigint::BigUint;
use serde::Serialize;

/// How many random products stand in for a longer list of generators.
const PRODUCTS: usize = 3;

/// A permutation as its list of images.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Permutation(pub Vec<u8>);

impl Permutation {
    pub fn identity(points: usize) -> Permutation {
        Permutation((0..points as u8).collect())
    }

    /// The product that applies `self` first, and then `other`.
    pub fn then(&self, other: &Permutation) -> Permutation {
        Permutation(self.0.iter().map(|&point| other.0[usize::from(point)]).collect())
    }

    pub fn inverse(&self) -> Permutation {
        let mut inverse = self.clone();
        for (point, &image) in (0..).zip(&self.0) {
            inverse.0[usize::from(image)] = point;
        }
        inverse
    }

    /// The permutation that acts as `self` on the first points, and as `other` on further ones.
    pub fn beside(&self, other: &Permutation) -> Permutation {
        Permutation(
            self.0.iter().copied().chain(other.0.iter().map(|point| point + self.0.len() as u8)).collect(),
        )
    }
}

/// The elements that fix all points before one.
#[derive(Clone, Default)]
struct Level {
    generators: Vec<Permutation>,
    /// For each image of that point: an element that takes it there, and its inverse.
    transversal: Vec<Option<[Permutation; 2]>>,
}

pub struct PermutationGroup(Vec<Level>);

impl PermutationGroup {
    pub fn new(points: usize, generators: impl IntoIterator<Item = Permutation>) -> PermutationGroup {
        let level = |point: usize| Level {
            generators: Vec::new(),
            transversal: (0..points)
                .map(|image| (image == point).then(|| [(); 2].map(|()| Permutation::identity(points))))
                .collect(),
        };
        let mut group = PermutationGroup((0..points).map(level).collect());
        let generators = generators.into_iter().collect();
        group.include(0, generators, &mut fastrand::Rng::with_seed(0));
        group
    }

    /// Makes the group at a level hold all these elements. A few random products of them go first:
    /// those mostly generate the rest, which then only have to be sifted, and so each level keeps
    /// few generators. Chance affects the time alone.
    fn include(&mut self, level: usize, elements: Vec<Permutation>, rng: &mut fastrand::Rng) {
        if elements.len() <= PRODUCTS {
            return self.extend(level, elements, rng);
        }
        // Each product also takes in the next, so that the words soon grow long and well mixed.
        let mut products = vec![Permutation::identity(self.0.len()); PRODUCTS];
        for (step, element) in elements.iter().chain(&elements).enumerate() {
            let chosen = rng.usize(..PRODUCTS);
            products[chosen] = products[chosen].then(element);
            products[step % PRODUCTS] = products[step % PRODUCTS].then(&products[(step + 1) % PRODUCTS]);
        }
        self.extend(level, products, rng);
        for element in elements {
            self.extend(level, vec![element], rng);
        }
    }

    /// Adds generators to a level, and the Schreier generators that they bring to the next.
    fn extend(&mut self, level: usize, mut added: Vec<Permutation>, rng: &mut fastrand::Rng) {
        added.retain(|generator| !self.sifts(level, generator));
        if added.is_empty() {
            return;
        }
        let Level { generators, transversal } = &mut self.0[level];
        let mut work = Vec::new();
        for [element, _] in transversal.iter().flatten() {
            work.extend(added.iter().map(|generator| element.then(generator)));
        }
        generators.extend(added);
        let mut fixing = Vec::new();
        while let Some(element) = work.pop() {
            match &mut transversal[usize::from(element.0[level])] {
                Some([_, back]) => fixing.push(element.then(back)),
                new => {
                    work.extend(generators.iter().map(|generator| element.then(generator)));
                    *new = Some([element.clone(), element.inverse()]);
                }
            }
        }
        self.include(level + 1, fixing, rng);
    }

    /// Nearly all the time is spent here, so the element changes in place, and only where it is not yet fixed.
    fn sifts(&self, from: usize, element: &Permutation) -> bool {
        let mut images = element.0.clone();
        for (point, level) in self.0.iter().enumerate().skip(from) {
            let image = usize::from(images[point]);
            if image == point {
                continue;
            }
            let Some([_, Permutation(back)]) = &level.transversal[image] else { return false };
            let back = back.as_slice();
            for later in &mut images[point + 1..] {
                *later = back[usize::from(*later)];
            }
        }
        true
    }

    /// What the group does to the first points, which it must keep among themselves.
    pub fn restricted(&self, points: usize) -> PermutationGroup {
        let cut = |element: &Permutation| Permutation(element.0[..points].to_vec());
        let cut_pair = |pair: &Option<[Permutation; 2]>| pair.as_ref().map(|pair| pair.each_ref().map(cut));
        let level = |level: &Level| Level {
            generators: level.generators.iter().map(cut).collect(),
            transversal: level.transversal[..points].iter().map(cut_pair).collect(),
        };
        PermutationGroup(self.0[..points].iter().map(level).collect())
    }

    pub fn contains(&self, element: &Permutation) -> bool {
        self.sifts(0, element)
    }

    pub fn order(&self) -> BigUint {
        self.0.iter().map(|level| BigUint::from(level.transversal.iter().flatten().count())).product()
    }
}
