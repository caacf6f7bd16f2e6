//! Permutation groups, by the Schreier-Sims algorithm in Knuth's formulation (1991).

use num_bigint::BigUint;

/// A permutation as its list of images.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Permutation(pub Vec<u8>);

impl Permutation {
    pub fn identity(points: usize) -> Permutation {
        Permutation((0..points as u8).collect())
    }

    /// This one, followed by the other.
    pub fn then(&self, other: &Permutation) -> Permutation {
        Permutation(self.0.iter().map(|&point| other.0[usize::from(point)]).collect())
    }

    pub fn inverse(&self) -> Permutation {
        let mut inverse = self.clone();
        (0..).zip(&self.0).for_each(|(point, &image)| inverse.0[usize::from(image)] = point);
        inverse
    }

    /// This one on its own points, and the other on further ones.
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

pub struct Group(Vec<Level>);

impl Group {
    pub fn new(points: usize, generators: impl IntoIterator<Item = Permutation>) -> Group {
        let level = |point: usize| Level {
            generators: Vec::new(),
            transversal: (0..points)
                .map(|image| (image == point).then(|| [(); 2].map(|()| Permutation::identity(points))))
                .collect(),
        };
        let mut group = Group((0..points).map(level).collect());
        generators.into_iter().for_each(|generator| group.add(0, generator));
        group
    }

    fn add(&mut self, level: usize, generator: Permutation) {
        if self.sifts(level, generator.clone()) {
            return;
        }
        let mut work: Vec<_> =
            self.0[level].transversal.iter().flatten().map(|[element, _]| element.then(&generator)).collect();
        self.0[level].generators.push(generator);
        while let Some(element) = work.pop() {
            let Level { generators, transversal } = &mut self.0[level];
            match &mut transversal[usize::from(element.0[level])] {
                Some([_, back]) => {
                    let fixing = element.then(back);
                    self.add(level + 1, fixing);
                }
                new => {
                    work.extend(generators.iter().map(|generator| element.then(generator)));
                    *new = Some([element.clone(), element.inverse()]);
                }
            }
        }
    }

    fn sifts(&self, from: usize, mut element: Permutation) -> bool {
        for (point, level) in self.0.iter().enumerate().skip(from) {
            match &level.transversal[usize::from(element.0[point])] {
                Some(_) if usize::from(element.0[point]) == point => {}
                Some([_, back]) => element = element.then(back),
                None => return false,
            }
        }
        true
    }

    pub fn contains(&self, element: &Permutation) -> bool {
        self.sifts(0, element.clone())
    }

    pub fn order(&self) -> BigUint {
        self.0.iter().map(|level| BigUint::from(level.transversal.iter().flatten().count())).product()
    }
}
