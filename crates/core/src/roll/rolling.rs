//! One solid on one tiling, with all its components searched.

use super::definition::{Reach, class_of};
use super::detailed::{self, SuperPosition};
use super::families::{Families, Family, Within};
use super::footprint::Footprint;
use super::moves::{Ground, Moves};
use super::rotations::Rotations;
use super::{Class, Fit, Method, NearMiss, Pair, Position, Rule, Verdict, plain};
use crate::error::{Locate, Result, ensure};
use crate::lattice::Shift;
use crate::limits;
use crate::map::Dart;
use crate::shapes::rounded;
use crate::shapes::{Comparison, Specimens};
use crate::solid::Solid;
use crate::tiling::{Cell, Tile, Tiling};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// A solid that is ready to roll on many tilings, under one rule of fit.
pub(super) struct Body {
    pub solid: Solid,
    rule: Rule,
    rotations: OnceLock<Arc<Rotations>>,
    specimens: OnceLock<Specimens>,
    /// The moves where numbers of sides decide, which are the same on every tiling.
    moves_by_sides: OnceLock<Arc<Moves>>,
}

impl Body {
    pub fn new(solid: &Solid, rule: Rule) -> Arc<Body> {
        Arc::new(Body {
            solid: solid.clone(),
            rule,
            rotations: OnceLock::new(),
            specimens: OnceLock::new(),
            moves_by_sides: OnceLock::new(),
        })
    }

    fn rotations(&self) -> &Arc<Rotations> {
        self.rotations.get_or_init(|| Arc::new(Rotations::of(&self.solid, self.rule)))
    }

    fn moves(&self, fit: &Fit) -> Arc<Moves> {
        let compile = || Arc::new(Moves::new(&self.solid, fit, self.rotations().clone()));
        if fit.is_by_sides() { self.moves_by_sides.get_or_init(compile).clone() } else { compile() }
    }

    fn moves_of_every_dart(&self, fit: &Fit) -> Moves {
        Moves::new(&self.solid, fit, Arc::new(Rotations::identity(&self.solid)))
    }

    /// The shapes of the pair, unless numbers of sides decide.
    fn comparison<'a>(&'a self, ground: &'a Ground) -> std::result::Result<Comparison<'a>, &'static Fit> {
        Fit::by_sides(&self.solid, &ground.tiling, self.rule).map_or(Ok(()), Err)?;
        let faces = self.specimens.get_or_init(|| Specimens::of(&self.solid));
        Ok(Comparison::new(faces, ground.specimens.get_or_init(|| Specimens::of(&ground.tiling))))
    }

    /// What [`Fit::all`] gives, from the shapes that are known already.
    pub fn fits(&self, ground: &Ground) -> Result<Vec<Fit>> {
        let sizes = match self.comparison(ground) {
            Ok(comparison) => {
                comparison.sizes().at(|| format!("{} on {}", self.solid.id, ground.tiling.id))?
            }
            Err(fit) => return Ok(vec![fit.clone()]),
        };
        Ok(sizes.into_iter().map(Fit::at_size).collect())
    }

    /// The best verdict over all sizes, by the plain search.
    pub fn plain_verdict(&self, tiling: &Tiling) -> Result<Verdict> {
        let at_size = |fit| plain::verdict(Pair { solid: &self.solid, tiling, fit }, self.rotations());
        Ok(Fit::all(&self.solid, tiling, self.rule)?
            .iter()
            .map(at_size)
            .max()
            .unwrap_or(Verdict::Incompatible))
    }
}

/// One solid on one tiling, worked out in full. It owns its data.
///
/// ```
/// use rollatlas_core::{Class, Rolling, Shift, Solid, Tiling};
///
/// let die = Rolling::new(&Solid::find("cube")?, &Tiling::find("4.4.4.4")?)?;
/// assert_eq!(die.verdict().class(), Class::Plane);
/// // A die returns to its orientation only on squares of its own colour.
/// assert_eq!(die.components()[0].basis, [Shift(1, 1), Shift(0, 2)]);
/// assert!(die.properties().is_some_and(|properties| properties.perfect));
/// # Ok::<(), rollatlas_core::Error>(())
/// ```
pub struct Rolling {
    pub(super) body: Arc<Body>,
    pub(super) ground: Arc<Ground>,
    fit: Fit,
    pub(super) moves: Arc<Moves>,
    pub(super) found: Families,
    /// The class of each family.
    pub(super) classes: Vec<Class>,
    verdict: Verdict,
    /// The footprints that the classes needed, by their families' first visits.
    footprints: BTreeMap<usize, Footprint>,
    /// How many cells some face fits.
    pub(super) compatible: usize,
}

impl Rolling {
    /// Searches every state of the pair. It fails if they are too many, or if the numbers in a file
    /// cannot tell which faces fit.
    pub fn new(solid: &Solid, tiling: &Tiling) -> Result<Rolling> {
        Rolling::with_rule(solid, tiling, Rule::Shape)
    }

    /// Searches the pair under either rule of fit. Of the sizes at which a face fits a tile it takes that with the best
    /// verdict, and of those the smallest.
    pub fn with_rule(solid: &Solid, tiling: &Tiling, rule: Rule) -> Result<Rolling> {
        let (body, ground) = (Body::new(solid, rule), Ground::new(tiling.clone(), rule));
        Rolling::best_of(&body, &ground, body.fits(&ground)?, Method::Plain)
    }

    /// Searches a pair that a run has classified, and that must not be refused now. Commit 7443994 measured short
    /// sides more loosely, so the shapes of its pairs may be sorted only by a wider tolerance.
    pub fn of_run(solid: &Solid, tiling: &Tiling, rule: Rule) -> Result<Rolling> {
        let (body, ground) = (Body::new(solid, rule), Ground::new(tiling.clone(), rule));
        let leniently = |_| {
            body.comparison(&ground)
                .into_iter()
                .flat_map(Comparison::sizes_leniently)
                .map(Fit::at_size)
                .collect()
        };
        Rolling::best_of(&body, &ground, body.fits(&ground).unwrap_or_else(leniently), Method::Plain)
    }

    pub(super) fn best_of(
        body: &Arc<Body>,
        ground: &Arc<Ground>,
        fits: Vec<Fit>,
        method: Method,
    ) -> Result<Rolling> {
        let mut best: Option<Rolling> = None;
        for fit in fits {
            let rolling = Rolling::at_size(body, ground, fit, method)?;
            best = best.filter(|best| best.verdict >= rolling.verdict).or(Some(rolling));
        }
        best.map_or_else(|| Rolling::at_size(body, ground, Fit::NOTHING, method), Ok)
    }

    pub(super) fn at_size(
        body: &Arc<Body>,
        ground: &Arc<Ground>,
        fit: Fit,
        method: Method,
    ) -> Result<Rolling> {
        let moves = if method == Method::Detailed {
            Arc::new(body.moves_of_every_dart(&fit))
        } else {
            body.moves(&fit)
        };
        let states_by_cell = || ground.tiling.map.faces().map(|cell| moves.darts(ground.shape(cell)).len());
        let (count, most) = (states_by_cell().sum::<usize>(), limits::STATES);
        ensure!(count <= most, TooLarge: "{} on {} has {count} states, and the limit is {most}", body.solid.id, ground.tiling.id);
        let compatible = states_by_cell().filter(|&states| states > 0).count();
        let found = match method {
            Method::Detailed => detailed::search(&moves, ground).1,
            _ => Families::of(&moves, ground, Within::Plane),
        };

        let mut footprints = BTreeMap::new();
        let class = |family: &Family| {
            let (rank, cells) = (family.lattice.rank(), ground.tiling.cells());
            let periods = (rank == 2).then(|| found.translations(family).index()).flatten();
            // No area has more tiles than states.
            let may_cover =
                periods.is_some_and(|periods| family.visits.len() as u64 >= periods * compatible as u64);
            let mut tiles = 0;
            if may_cover || rank == 2 && method != Method::Fast {
                let footprint = Footprint::new(&body.solid.map, &moves, ground, &found, family);
                tiles = footprint.tiles.len();
                footprints.insert(family.visits.start, footprint);
            }
            let reach = Reach::counted(rank, tiles, periods, compatible, cells);
            // The fast method has counted only the areas that may cover.
            class_of(Reach { density: reach.density.filter(|_| method != Method::Fast), ..reach })
        };
        let classes: Vec<Class> = found.all.iter().map(class).collect();
        let verdict = Verdict::of_components(classes.iter().copied());
        Ok(Rolling {
            body: body.clone(),
            ground: ground.clone(),
            fit,
            moves,
            found,
            classes,
            verdict,
            footprints,
            compatible,
        })
    }

    /// Its solid and its tiling.
    pub fn pair(&self) -> Pair<'_> {
        Pair { solid: &self.body.solid, tiling: &self.ground.tiling, fit: &self.fit }
    }

    /// The rule of fit.
    pub fn rule(&self) -> Rule {
        self.ground.rule
    }

    /// The pair's class and stability.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The length of the solid's longest edge, where the floor's longest side is 1, to six decimals.
    /// There is none under the rule `sides`, or if no face fits.
    pub fn size(&self) -> Option<f64> {
        self.fit.size().filter(|_| self.compatible > 0).map(rounded)
    }

    /// The face and the tile that come closest to fitting without doing so, if they are within 3%.
    pub fn near_miss(&self) -> Option<NearMiss> {
        self.body.comparison(&self.ground).ok()?.near_miss(self.fit.size())
    }

    /// Builds the graph of all super-positions, in the order of their least states.
    pub fn super_positions(&self) -> Vec<SuperPosition> {
        detailed::search(&self.body.moves_of_every_dart(&self.fit), &self.ground).0
    }

    /// The darts that can lie on a cell; none if it is incompatible.
    pub fn darts_on(&self, cell: Cell) -> &[Dart] {
        self.moves.darts(self.ground.shape(cell))
    }

    /// Every state, as its position in the supertile at (0,0).
    pub fn states(&self) -> impl Iterator<Item = Position> + '_ {
        let tiles = self.ground.tiling.map.faces().map(|cell| Tile { cell, shift: Shift::ZERO });
        tiles.flat_map(|tile| self.darts_on(tile.cell).iter().map(move |&dart| Position { tile, dart }))
    }

    /// The number of states in one period.
    pub fn state_count(&self) -> usize {
        self.found.visits.len() * self.moves.rotations.count()
    }

    pub(super) fn footprint(&self, family: &Family) -> Cow<'_, Footprint> {
        let make = || {
            Cow::Owned(Footprint::new(&self.body.solid.map, &self.moves, &self.ground, &self.found, family))
        };
        self.footprints.get(&family.visits.start).map_or_else(make, Cow::Borrowed)
    }

    /// The number of the family of a position's component, and the position that its search has in that one's place.
    #[inline]
    pub(super) fn family_of(&self, position: Position) -> (usize, Position) {
        let visit = self.found.visit(&self.moves, position.tile.cell, position.dart);
        (visit.family as usize, visit.position)
    }

    /// Whether some sequence of rolls leads from one position to the other.
    pub fn connects(&self, from: Position, to: Position) -> bool {
        let [(number, first), (other, second)] = [from, to].map(|position| self.family_of(position));
        let (family, rotations) = (&self.found.all[number], &self.moves.rotations);
        // Turn the solid so that `from` is in the member that was searched.
        let turned = rotations.apply(rotations.between(from.dart, first.dart), to.dart);
        let gap = (to.tile.shift - second.tile.shift) - (from.tile.shift - first.tile.shift);
        number == other
            && self.found.voltages(family).iter().any(|&(rotation, shift)| {
                rotations.apply(rotation, second.dart) == turned && family.lattice.contains(gap - shift)
            })
    }
}
