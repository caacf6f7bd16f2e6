//! A solid's net as a thing to cut out: lines to cut and to fold, and a tab to glue at every seam.

use super::board_view::{LABELLED, narrowness, numeral, numeral_beside, snapped};
use crate::rolling::board::Board;
use rollatlas_core::error::Result;
use rollatlas_core::map::{Dart, Face};
use rollatlas_core::shapes;
use rollatlas_core::shapes::Polygons;
use rollatlas_core::solid::{Solid, polygons_overlap};
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::body;
use rollatlas_draw::legend::{Legend, Mark};
use rollatlas_draw::palette::{FAINT, Fill, Hatch, INK, Key};
use rollatlas_draw::scene::{Scene, Window, centre};

const TAB: Key = Key::new(Fill::hatched(FAINT, 0xff, Hatch::Falling), "tab to glue");
/// A tab's height in edges, and the angles at its feet in degrees, the best first.
const TAB_HEIGHT: f64 = 0.22;
const FEET: [f64; 5] = [48.0, 30.0, 18.0, 11.0, 5.0];

pub struct Cutout {
    faces: Vec<Vec<Vec2>>,
    /// The tabs, each with the side that it hangs on. Corners run counter-clockwise, and the last two lie on that side.
    tabs: Vec<(Dart, Vec<Vec2>)>,
    hinges: Vec<Dart>,
}

/// A tab outside a side, with these angles at its start and its end, to go under a face of this narrowness.
fn tab([from, to]: [Vec2; 2], feet: [f64; 2], narrowness: f64) -> Vec<Vec2> {
    let [first, second] = feet.map(|degrees| 1.0 / degrees.to_radians().tan());
    let along = to - from;
    let height = (TAB_HEIGHT * narrowness / snapped(along.norm())).min(0.9 / (first + second));
    let outward = Vec2::new(along.y, -along.x) * height;
    vec![from + along * first * height + outward, to - along * second * height + outward, to, from]
}

impl Cutout {
    /// `size` is the length of the solid's longest edge.
    pub fn new(solid: &Solid, size: f64) -> Result<Cutout> {
        let map = &solid.map;
        let mut faces = solid.net(Face(0))?;
        faces.iter_mut().flatten().for_each(|corner| *corner *= size);
        // The faces of a file need be flat only within its tolerance.
        let slack = size * solid.tolerance().share().max(1e-6);
        let mut cutout = Cutout { faces, tabs: Vec::new(), hinges: Vec::new() };
        let mut all_feet: Vec<[f64; 2]> =
            FEET.into_iter().flat_map(|first| FEET.map(|second| [first, second])).collect();
        all_feet.sort_by(|a, b| b[0].min(b[1]).total_cmp(&a[0].min(a[1])));
        for dart in map.darts().filter(|&dart| dart < map.twin(dart)) {
            let [from, to] = cutout.side(solid, dart);
            let [twin_from, twin_to] = cutout.side(solid, map.twin(dart));
            if (from - twin_to).norm() + (to - twin_from).norm() < slack {
                cutout.hinges.push(dart);
                continue;
            }
            let on_both_sides = |&feet: &[f64; 2]| {
                [dart, map.twin(dart)].map(|side| cutout.tab_on(solid, side, feet).map(|tab| (side, tab)))
            };
            let is_clear =
                |(_, tab): &(Dart, Vec<Vec2>)| !cutout.polygons().any(|other| polygons_overlap(tab, other));
            let found = all_feet.iter().flat_map(on_both_sides).flatten().find(is_clear);
            cutout.tabs.extend(found);
        }
        Ok(cutout)
    }

    /// `None` if the tab would not fit into the corners of the face that it is glued under.
    fn tab_on(&self, solid: &Solid, dart: Dart, feet: [f64; 2]) -> Option<Vec<Vec2>> {
        let map = &solid.map;
        let face = &self.faces[map.across(dart).index()];
        let [first, second] = [map.next(map.twin(dart)), map.twin(dart)]
            .map(|corner| shapes::angle(face, map.side(corner)).to_degrees());
        (feet[0] <= first && feet[1] <= second).then(|| tab(self.side(solid, dart), feet, narrowness(face)))
    }

    fn side(&self, solid: &Solid, dart: Dart) -> [Vec2; 2] {
        [dart, solid.map.next(dart)].map(|end| self.faces[solid.map.face(end).index()][solid.map.side(end)])
    }

    pub fn polygons(&self) -> impl Iterator<Item = &Vec<Vec2>> {
        self.faces.iter().chain(self.tabs.iter().map(|(_, corners)| corners))
    }

    /// False if a vertex is so flat that its seam leaves no room for a tab.
    pub fn has_every_tab(&self) -> bool {
        2 * (self.hinges.len() + self.tabs.len()) == self.faces.iter().map(Vec::len).sum::<usize>()
    }

    /// The narrowness of its narrowest face.
    pub fn narrowness(&self) -> f64 {
        self.faces.iter().map(|corners| narrowness(corners)).fold(1.0, f64::min)
    }

    pub fn window(&self) -> Window {
        Window::around(self.polygons().flatten().copied(), 0.0, 0.1)
    }

    /// Turns the net so that it is largest in a box of this size.
    pub fn turned_to_fit(self, size: (f64, f64)) -> Cutout {
        let best = body::best_window(&self.polygons().cloned().collect::<Vec<_>>(), size);
        self.moved(-best.angle, Vec2::zeros())
    }

    /// Turns the net by an angle, and then moves it.
    pub fn moved(mut self, angle: f64, by: Vec2) -> Cutout {
        let (sin, cos) = angle.sin_cos();
        for corner in self.faces.iter_mut().chain(self.tabs.iter_mut().map(|(_, corners)| corners)).flatten()
        {
            *corner = Vec2::new(cos * corner.x - sin * corner.y, sin * corner.x + cos * corner.y) + by;
        }
        self
    }

    pub fn legend() -> Legend {
        Legend::default()
            .with(Mark::Line(INK), "cut")
            .with(Mark::Dashes, "fold")
            .with(Mark::Swatch(TAB.fill), TAB.meaning)
    }

    /// Where there is room, each side also names the face beyond it, so that a player can tell which face is down.
    pub fn draw(&self, scene: &mut Scene, board: &Board) {
        let solid = &board.solid;
        let map = &solid.map;
        let tabs: Vec<_> = self.tabs.iter().map(|(_, corners)| scene.pixels(corners)).collect();
        let faces: Vec<_> = self.faces.iter().map(|corners| scene.pixels(corners)).collect();
        for (polygons, fill) in [(tabs, TAB.fill), (faces, LABELLED.fill)] {
            scene.canvas.fill(&polygons, fill, scene.canvas.look.ground(fill), 0.1);
        }

        let folds: Vec<Dart> =
            self.hinges.iter().copied().chain(self.tabs.iter().map(|&(dart, _)| dart)).collect();
        for &dart in &folds {
            let [from, to] = self.side(solid, dart).map(|end| scene.pixel(end));
            scene.canvas.dashes(from, to, INK, 0.9);
        }
        let is_cut = |&dart: &Dart| !folds.contains(&dart) && !self.hinges.contains(&map.twin(dart));
        let width = (scene.scale / 40.0).clamp(0.8, 1.8);
        scene.lines(map.darts().filter(is_cut).map(|dart| self.side(solid, dart)), INK, width);
        scene.lines(self.tabs.iter().map(|(_, tab)| [tab[3], tab[0], tab[1], tab[2]]), INK, width);

        for (face, corners) in map.faces().zip(&self.faces) {
            let size = narrowness(corners) * if corners.len() == 3 { 0.17 } else { 0.38 };
            numeral(scene, centre(corners), board.number_on(face), size, LABELLED.fill);
            for dart in map.darts_of(face) {
                let beyond = board.number_on(map.across(dart));
                numeral_beside(scene, corners, map.side(dart), beyond, LABELLED.fill);
            }
        }
    }
}

#[test]
fn every_seam_with_room_has_one_tab_that_lies_clear() {
    use rollatlas_core::catalog;
    let others = ["box_1x2x3", "bipyramid_3", "bipyramid_9", "d10"].map(|name| Solid::find(name).unwrap());
    for solid in catalog::solids().iter().chain(catalog::catalan_solids()).chain(&others) {
        let cutout = Cutout::new(solid, 1.0).unwrap();
        assert_eq!(cutout.hinges.len(), solid.map.face_count() - 1, "{}", solid.id());
        let angle = |dart| shapes::angle(&solid.polygon(solid.map.face(dart)), solid.map.side(dart));
        let gap = |dart| 360.0 - solid.map.around(dart).map(angle).sum::<f64>().to_degrees();
        let has_room = solid.map.darts().all(|dart| gap(dart) > FEET[FEET.len() - 1]);
        assert!(cutout.has_every_tab() || !has_room && !solid.is_regular(), "{}", solid.id());
        for (_, tab) in &cutout.tabs {
            let middle = centre(tab);
            let holds = |polygon: &&Vec<Vec2>| shapes::winding(polygon, middle) == 1;
            assert_eq!(cutout.polygons().filter(holds).count(), 1, "{}", solid.id());
        }
    }
}

#[test]
fn a_face_of_the_net_is_as_large_as_the_tile_that_it_fits() {
    use crate::rolling::{Labels, fit_of};
    use rollatlas_core::roll::Pair;
    use rollatlas_core::shapes::area;
    let tiling = rollatlas_core::tiling::Tiling::find("1u02").unwrap();
    for (name, size) in [("box_1x1x2", 2.0), ("box_1x3x3", 1.0)] {
        let solid = Solid::find(name).unwrap();
        let pair = Pair { solid: &solid, tiling: &tiling, fit: &fit_of(&solid, &tiling).unwrap() };
        let board = Board::new(pair, Labels::Down, false);
        assert!((board.solid_size() - size).abs() < 1e-9);
        let cutout = Cutout::new(&solid, board.solid_size()).unwrap();
        let square = solid.map.faces().find(|&face| pair.fits(face, Face(0))).unwrap();
        assert!((area(&cutout.faces[square.index()]) - 1.0).abs() < 1e-9);
    }
}
