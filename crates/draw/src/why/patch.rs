//! The pictures of an argument: a patch as it grows, the floods of a leaf, a vertex, and a rectangle.

use crate::canvas::Canvas;
use crate::legend::{Legend, Mark};
use crate::palette::{AMBER, BLUE, Colour, FAINT, Fill, INK, Key, PURPLE, RUST, SKY, WHITE};
use crate::scene::{Scene, Window, centre};
use rollatlas_core::refute::{CaseTree, Ending, Flood, LaidTile, Leaf, Outcome, Premise, Vertex};
use rollatlas_core::tiling::Vec2;
use std::collections::{BTreeMap, BTreeSet};

pub const DEAD: Key = Key::new(Fill::plain(RUST, 0x60), "the trap");
const FORK: Key = Key::new(Fill::plain(AMBER, 0x9c), "the supposed fork");
const NEW: Fill = Fill::plain(Colour(0xfbe7b5), 0xdc);
pub const REACHED: Key = Key::new(Fill::plain(SKY, 0xc8), "reached from there, dead ends aside");
pub const OTHER: Key = Key::new(Fill::plain(Colour(0xf4f5f6), 0xf8), "other tile");
pub const WALL: Key = Key::new(Fill::plain(Colour(0x6f7883), 0x78), "wall: never lands");
pub const FACE: Fill = Fill::plain(FAINT, 0xec);

/// The copies of a cylinder's tiles to each side of the one that is numbered.
const COPIES: i8 = 2;
/// The least edge, in units, at which a triangle holds a label.
const LABELLED_EDGE: f64 = 25.0;

/// The name of a kind of face: A to Z, then AA.
pub fn letter(kind: usize) -> String {
    let last = char::from(b'A' + (kind % 26) as u8);
    if kind < 26 { last.into() } else { format!("{}{last}", letter(kind / 26 - 1)) }
}

/// A leaf's patch on a canvas. A cylinder is unrolled, with its rows level.
pub struct PatchView<'a> {
    scene: Scene,
    search: &'a CaseTree,
    leaf: &'a Leaf,
    /// For each tile the corners of its copies, the middle one first.
    copies: Vec<Vec<Vec<Vec2>>>,
}

impl<'a> PatchView<'a> {
    pub fn new(search: &'a CaseTree, leaf: &'a Leaf, canvas: Canvas) -> PatchView<'a> {
        let round = if let Premise::Star { round, .. } = search.premise { round } else { None };
        let copies = |LaidTile { corners, .. }: &LaidTile| match round {
            None => vec![corners.clone()],
            Some(round) => {
                let home = (centre(corners).dot(&round) + 0.01).floor();
                let moved =
                    |by: i8| corners.iter().map(|corner| corner + round * (f64::from(by) - home)).collect();
                (0..=COPIES).chain(-COPIES..0).map(moved).collect()
            }
        };
        let copies: Vec<Vec<Vec<Vec2>>> = leaf.tiles.iter().map(copies).collect();
        let angle = round.map_or(0.0, |round| round.y.atan2(round.x));

        let window = Window::around(copies.iter().flatten().flatten().copied(), angle, 0.2);
        let window = Window { half: window.half.sup(&Vec2::repeat(1.4)), ..window };
        PatchView { scene: Scene::new(window, canvas), search, leaf, copies }
    }

    fn fill(&mut self, tiles: usize, fill: impl Fn(usize) -> Fill) {
        let copies = self.copies[..tiles].iter().enumerate();
        let polygons = copies.flat_map(|(tile, copies)| copies.iter().map(move |copy| (copy.clone(), tile)));
        self.scene.fill(polygons.map(|(corners, tile)| (corners, fill(tile))));
        if matches!(self.search.premise, Premise::Star { .. }) {
            let radius = (self.scene.scale / 9.0).clamp(2.5, 5.0);
            self.scene.canvas.dot(self.scene.pixel(Vec2::zeros()), radius, INK, WHITE);
        }
    }

    fn write(&mut self, at: Vec2, text: &str, colour: Colour) {
        let style = self.scene.canvas.look.text((self.scene.scale / 4.2).clamp(10.0, 16.0));
        if self.scene.scale >= LABELLED_EDGE {
            let at = self.scene.pixel(at);
            self.scene.canvas.text((at.x, at.y), text, style.anchor(0.5).colour(colour));
        }
    }

    /// The order in which the tiles were laid, with a disc for each choice.
    fn number(&mut self, tiles: usize, fill: impl Fn(usize) -> Fill) {
        for tile in self.search.given..tiles {
            let at = centre(&self.copies[tile][0]);
            let mut colour = self.scene.canvas.look.ground(fill(tile)).contrast();
            if self.leaf.tiles[tile].fitting.len() > 1 {
                let scale = self.scene.scale;
                let radius = if scale < LABELLED_EDGE { scale / 7.0 } else { (scale / 6.0).clamp(7.5, 10.0) };
                self.scene.canvas.dot(self.scene.pixel(at), radius, PURPLE, PURPLE);
                colour = WHITE;
            }
            self.write(at, &(tile + 1 - self.search.given).to_string(), colour);
        }
    }

    /// A fork's face and its walls. While it is alone, each other side names the face beyond it.
    fn name_fork(&mut self, is_alone: bool) {
        let Premise::Fork { kind, beyond } = &self.search.premise else { return };
        let middle = centre(&self.copies[0][0]);
        self.write(middle, &letter(*kind), INK);
        for (side, kind) in beyond.iter().enumerate() {
            let edge = centre(&self.side(0, side));
            match kind {
                None => self.mark(0, side, Outcome::Wall),
                Some(kind) if is_alone => {
                    self.write(edge + (edge - middle).normalize() * 0.25, &letter(*kind), INK)
                }
                Some(_) => {}
            }
        }
    }

    fn side(&self, tile: usize, side: usize) -> [Vec2; 2] {
        let corners = &self.copies[tile][0];
        [side, side + 1].map(|corner| corners[corner % corners.len()])
    }

    fn mark(&mut self, tile: usize, side: usize, outcome: Outcome) {
        let [from, to] = self.side(tile, side).map(|end| self.scene.pixel(end));
        let (middle, along) = (from.lerp(&to, 0.5), (to - from).normalize());
        let outward = Vec2::new(-along.y, along.x);
        let size = (self.scene.scale / 11.0).clamp(2.0, 4.5);
        let canvas = &mut self.scene.canvas;
        match outcome {
            Outcome::Rolls => {
                canvas.lines([[middle - outward * size, middle + outward * size]], BLUE, 0.8 * size)
            }
            Outcome::Wall => {
                let ends = [0.1, 0.9].map(|share| from.lerp(&to, share) - outward * 0.35 * size);
                canvas.lines([ends], INK, 0.7 * size);
            }
            Outcome::Misfit => Mark::Cross.draw(canvas, middle),
            Outcome::DeadEnd => canvas.dot(middle, 0.8 * size, WHITE, INK),
            Outcome::Cut => {
                canvas.arrow(middle - outward * 1.3 * size, middle + outward * 1.7 * size, RUST, 0.45 * size)
            }
        }
    }

    fn fill_of(&self, reached: BTreeSet<usize>) -> impl Fn(usize) -> Fill + use<> {
        let (ending, is_fork) = (self.leaf.ending, matches!(self.search.premise, Premise::Fork { .. }));
        move |tile| match tile {
            _ if ending == Ending::Dead(tile) => DEAD.fill,
            0 if is_fork => FORK.fill,
            _ if reached.contains(&tile) => REACHED.fill,
            _ => OTHER.fill,
        }
    }

    /// The first so many tiles, of which the last has just been laid.
    pub fn growing(mut self, tiles: usize) -> Canvas {
        let (given, is_fork) = (self.search.given, matches!(self.search.premise, Premise::Fork { .. }));
        let fill = |tile: usize| match tile {
            0 if is_fork => FORK.fill,
            _ if tile >= given && tile + 1 == tiles => NEW,
            _ => OTHER.fill,
        };
        self.fill(tiles, fill);
        self.number(tiles, fill);
        self.name_fork(tiles == 1);
        self.scene.canvas
    }

    /// The whole leaf. A cut has one flood, which is drawn with its marks.
    pub fn whole(mut self) -> Canvas {
        let fill = self.fill_of(self.leaf.flooded());
        self.fill(self.copies.len(), &fill);
        self.number(self.copies.len(), &fill);
        self.name_fork(false);
        match self.leaf.ending {
            Ending::Dead(_) => {}
            Ending::Cut => self.leaf.floods.iter().for_each(|flood| self.marks(flood)),
            Ending::Gap(tile, side) => self.scene.lines([self.side(tile, side)], RUST, 4.0),
        }
        self.scene.canvas
    }

    fn marks(&mut self, flood: &Flood) {
        for &(tile, side, outcome) in &flood.sides {
            self.mark(tile, side, outcome);
        }
    }

    /// One flood, with the faces that land on each tile.
    pub fn flood(mut self, flood: &Flood) -> Canvas {
        let mut kinds = BTreeMap::<usize, BTreeSet<String>>::new();
        for &(tile, kind) in &flood.stands {
            kinds.entry(tile).or_default().insert(letter(kind));
        }
        let fill = self.fill_of(kinds.keys().copied().collect());
        self.fill(self.copies.len(), &fill);
        self.marks(flood);
        for (tile, kinds) in kinds {
            let colour = self.scene.canvas.look.ground(fill(tile)).contrast();
            self.write(centre(&self.copies[tile][0]), &Vec::from_iter(kinds).join(","), colour);
        }
        self.scene.canvas
    }
}

/// For [`PatchView::whole`] of these leaves, and for [`PatchView::flood`] of these floods.
pub fn legend<'a>(search: &CaseTree, leaves: &[&'a Leaf], floods: &[&'a Flood]) -> Legend {
    let ends = |test: fn(Ending) -> bool| leaves.iter().any(|leaf| test(leaf.ending));
    let cuts = leaves.iter().filter(|leaf| leaf.ending == Ending::Cut).flat_map(|leaf| &leaf.floods);
    let sides = cuts.chain(floods.iter().copied()).flat_map(|flood| &flood.sides);
    let outcomes: BTreeSet<Outcome> = sides.map(|side| side.2).collect();
    let has_choice = leaves.iter().flat_map(|leaf| &leaf.tiles).any(|tile| tile.fitting.len() > 1);
    let is_fork = matches!(search.premise, Premise::Fork { .. });
    Legend::default()
        .with_if(!is_fork, Mark::Dot(INK), "the supposed vertex")
        .with_if(is_fork, Mark::Swatch(FORK.fill), FORK.meaning)
        .with_if(has_choice, Mark::Dot(PURPLE), "a chosen tile; the other laid tiles are forced")
        .with_if(ends(|ending| matches!(ending, Ending::Dead(_))), Mark::Swatch(DEAD.fill), DEAD.meaning)
        .with_if(
            leaves.iter().any(|leaf| leaf.flooded().len() > 1),
            Mark::Swatch(REACHED.fill),
            REACHED.meaning,
        )
        .with_if(ends(|ending| matches!(ending, Ending::Gap(..))), Mark::Line(RUST), "no tile fits here")
        .with_if(outcomes.contains(&Outcome::Rolls), Mark::Line(BLUE), "a roll")
        .with_if(outcomes.contains(&Outcome::Wall), Mark::Line(INK), "no roll: the next face is a wall")
        .with_if(
            outcomes.contains(&Outcome::Misfit),
            Mark::Cross,
            "no roll: the tile there is not, or cannot be, the next face's shape",
        )
        .with_if(outcomes.contains(&Outcome::DeadEnd), Mark::Dot(WHITE), "a dead end")
        .with_if(outcomes.contains(&Outcome::Cut), Mark::Arrow(RUST), "a roll that may lead out")
}

/// A vertex, with the tiles that are reached.
pub fn vertex(vertex: &Vertex, canvas: Canvas) -> Canvas {
    let window = Window::around(vertex.tiles.iter().flat_map(|tile| tile.0.clone()), 0.0, 0.12);
    let mut scene = Scene::new(window, canvas);
    let fill = |is_reached| if is_reached { REACHED.fill } else { OTHER.fill };
    scene.fill(vertex.tiles.iter().map(|(corners, is_reached)| (corners.clone(), fill(*is_reached))));
    scene.canvas.dot(scene.pixel(Vec2::zeros()), 3.5, INK, WHITE);
    scene.canvas
}

/// Three by two squares with their triangles, and an arrow on each side through which a route may leave.
pub fn rectangle(canvas: Canvas) -> Canvas {
    let mut scene = Scene::new(Window::around([Vec2::zeros(), Vec2::new(3.0, 2.0)], 0.0, 1.1), canvas);
    let point = |x: i8, y: i8| Vec2::new(x.into(), y.into());
    let square =
        |x: i8, y: i8| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| point(x + dx, y + dy)).to_vec();
    scene.fill((0..6).map(|place| (square(place % 3, place / 3), REACHED.fill)));
    let corners = [point(0, 0), point(3, 0), point(3, 2), point(0, 2), point(0, 0)];
    for ends in corners.windows(2) {
        let (along, length) = ((ends[1] - ends[0]).normalize(), (ends[1] - ends[0]).norm().round());
        let tip = along / 2.0 + Vec2::new(along.y, -along.x) * 0.75f64.sqrt();
        let tooth = |place: f64| [Vec2::zeros(), tip, along].map(|offset| ends[0] + along * place + offset);
        scene.fill((0..length as u8).map(|place| (tooth(place.into()).to_vec(), OTHER.fill)));
        for (tooth, side) in [(tooth(0.0), 0), (tooth(length - 1.0), 1)] {
            let middle = centre(&tooth[side..side + 2]);
            let [from, to] = [0.0, 2.0].map(|share| scene.pixel(centre(&tooth).lerp(&middle, share)));
            scene.canvas.arrow(from, to, RUST, 2.0);
        }
    }
    scene.canvas
}
