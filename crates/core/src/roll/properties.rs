//! What puzzle designers ask of a pair (Baes, definitions 38 to 50), over its best components:
//! those that have the pair's class. Each property is computed here and nowhere else.

use super::families::Family;
use super::share::as_fraction;
use super::{Coverage, Position, Rolling, Share, Start};
use crate::error::Error;
use crate::lattice::Lattice;
use crate::map::Face;
use crate::shapes::rounded;
use crate::tiling::{Pattern, Tile, Wallpaper};
use serde::Serialize;

/// A pair's properties, which `docs/definitions.md` defines. Each field is a column of `rollers.csv`,
/// `diff` and `query`, and a key of their JSON. A new one goes last.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Properties {
    /// The components of the state graph on one primitive period.
    pub components: usize,
    /// The number of components that have the pair's class.
    pub best_components: usize,
    /// The share of the compatible tiles that are stable.
    pub stable_share: Share,
    /// The highest share of a best component's tiles on which every compatible face can land.
    pub face_complete_share: Share,
    /// The highest share of such tiles on which every face can land in every orientation.
    pub orientation_complete_share: Share,
    /// Every best component reaches each of its tiles in one state only.
    pub face_static: bool,
    /// Some best component uses every face.
    pub perfect: bool,
    /// The share of all tiles that the representative reaches.
    pub density: Share,
    /// The density again, which is serialised as a fraction.
    #[serde(serialize_with = "as_fraction")]
    pub density_exact: Share,
    /// The representative's lattice, which is serialised as the rows of its normal form.
    pub basis: Lattice,
    /// The representative's least state, which is serialised as cell, face and side.
    pub start: Start,
    /// The tiling's orbits of vertices.
    pub k: u32,
    /// The symmetries of the tiling that keep the representative's area, unless that is a band or bounded.
    pub area_symmetry: Option<Wallpaper>,
    /// The share of the plane's area that the representative covers, to six decimals.
    pub area_density: f64,
    /// The distinct sizes of the holes in that area, in tiles and in rising order.
    pub holes: Vec<u32>,
    /// The last of them, or 0 if there is no hole. Round a band or a bounded area the floor is endless: `None`.
    pub largest_hole: Option<u32>,
}

impl Rolling {
    /// The columns of `rollers.csv`. An incompatible pair has none.
    pub fn properties(&self) -> Option<Properties> {
        self.properties_from(self.best_start()?)
    }

    /// The pair's properties, but with this start in the place of the representative's.
    pub(crate) fn properties_from(&self, start: Position) -> Option<Properties> {
        let (tiling, class) = (self.pair().tiling, self.verdict().class());
        let best = Vec::from_iter(self.families(class).map(|family| (family, self.footprint(family))));
        let highest_share = |coverage| best.iter().map(|(_, footprint)| footprint.share(coverage)).max();
        let family = &self.found.all[self.family_of(start).0];
        let footprint = self.footprint(family);
        // An area of all compatible tiles repeats as soon as the floor does.
        let covers = footprint
            .translations
            .index()
            .is_some_and(|periods| footprint.tiles.len() == periods as usize * self.compatible);
        let (lattice, copies) =
            if covers { (Lattice::WHOLE, 1) } else { (footprint.translations, footprint.copies) };
        let tiles = &footprint.tiles[..if covers { self.compatible } else { footprint.tiles.len() }];
        let pattern = Pattern::new(tiling, lattice, tiles.iter().map(|tile| tile.0));
        let density = pattern
            .as_ref()
            .map_or(Share::NONE, |pattern| Share::new(tiles.len() as u64, pattern.tiles_in_period() as u64));
        let holes = pattern.as_ref().map(Pattern::hole_sizes);
        let stable = self.stable_cells().into_iter().filter(|&stable| stable).count();
        Some(Properties {
            components: self.found.all.iter().map(|family| self.size_of(family)).sum(),
            best_components: self.count_components(class),
            stable_share: Share::new(stable as u64, self.compatible as u64),
            face_complete_share: highest_share(Coverage::FaceComplete)?,
            orientation_complete_share: highest_share(Coverage::OrientationComplete)?,
            face_static: best.iter().all(|(family, footprint)| {
                footprint.tiles.len() * footprint.copies == family.visits.len() * family.voltages.len()
            }),
            perfect: best.iter().any(|(family, _)| !self.used_faces(family, 0).contains(&false)),
            density,
            density_exact: density,
            basis: family.lattice,
            start: self.pair().start_of(start),
            k: tiling.k(),
            area_symmetry: pattern.as_ref().map(|pattern| pattern.group().wallpaper()),
            // A share such as 97/128 lies half way between two roundings, so it matters how it is summed.
            area_density: pattern.as_ref().map_or(0.0, |pattern| rounded(pattern.share_of_plane(copies))),
            largest_hole: holes.as_ref().map(|sizes| sizes.last().copied().unwrap_or(0)),
            holes: holes.unwrap_or_default(),
        })
    }

    /// For each face, whether it lands in the member of a family that this rotation makes of the searched one.
    fn used_faces(&self, family: &Family, to_member: usize) -> Vec<bool> {
        let (solid, rotations) = (&self.pair().solid.map, &self.moves.rotations);
        let [mut visited, mut used] = [0; 2].map(|_| vec![false; solid.face_count()]);
        self.found.positions(family).for_each(|position| visited[solid.face(position.dart).index()] = true);
        for dart in solid.faces().filter(|face| visited[face.index()]).map(|face| solid.dart(face, 0)) {
            let image =
                |rotation| solid.face(rotations.apply(rotations.compose(rotation, to_member), dart)).index();
            if !used[image(0)] {
                self.found.voltages(family).iter().for_each(|&(rotation, _)| used[image(rotation)] = true);
            }
        }
        used
    }

    /// The faces that never land after this start.
    pub fn unused_faces(&self, start: Start) -> Result<Vec<Face>, Error> {
        Ok(self.unused_faces_from(self.pair().position(start)?))
    }

    pub(super) fn unused_faces_from(&self, start: Position) -> Vec<Face> {
        let (family, searched) = self.family_of(start);
        let used =
            self.used_faces(&self.found.all[family], self.moves.rotations.between(searched.dart, start.dart));
        self.pair().solid.map.faces().filter(|face| !used[face.index()]).collect()
    }

    /// The [`width`](Rolling::width) of the representative, if that is a band.
    pub fn best_width(&self) -> Option<f64> {
        let mut widths = self.families(self.verdict().class()).map(|family| self.width_of(family));
        let first = widths.next()?;
        // The best bands are nearly always equally wide, and then it does not matter which is chosen.
        if widths.all(|width| width == first) { first } else { self.width_from(self.best_start()?) }
    }

    fn width_from(&self, start: Position) -> Option<f64> {
        self.width_of(&self.found.all[self.family_of(start).0])
    }

    fn width_of(&self, family: &Family) -> Option<f64> {
        let tiling = self.pair().tiling;
        let along =
            tiling.vector(family.lattice.rows().next().filter(|_| family.lattice.rank() == 1)?).normalize();
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for Position { tile: Tile { cell, shift }, .. } in self.found.positions(family) {
            let moved = along.perp(&tiling.vector(shift));
            for across in self.ground.corners(cell).iter().map(|corner| moved + along.perp(corner)) {
                (low, high) = (low.min(across), high.max(across));
            }
        }
        Some(rounded(high - low))
    }

    /// The width of the narrowest strip that holds a band, where the longest side is 1.
    pub fn width(&self, component: &super::Component) -> Option<f64> {
        self.width_from(component.position)
    }
}
