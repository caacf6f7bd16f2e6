//! A puzzle on pages of paper: the rules and the board, the solid's net at the same scale, and the answer.
//! What does not fit one page is cut into parts that overlap.

use super::board_view::BoardView;
use super::cutout::Cutout;
use super::figures::Puzzle;
use crate::die;
use crate::rolling::board::{Board, BoardRoute};
use rollatlas_core::error::{Result, ensure};
use rollatlas_core::limits;
use rollatlas_core::tiling::Vec2;
use rollatlas_draw::Canvas;
use rollatlas_draw::legend::Legend;
use rollatlas_draw::look::{Length, Paper, Style};
use rollatlas_draw::palette::{INK, MUTED, RUST};
use rollatlas_draw::scene::{Scene, Window};
use std::ops::RangeInclusive;

/// In mm: what printers leave blank, the room for a page's heading and its foot, and how far parts overlap.
const MARGIN: f64 = 11.0;
const HEAD: f64 = 24.0;
const FOOT: f64 = 9.0;
const OVERLAP: f64 = 8.0;
const RULER: f64 = 50.0;
/// The edges, in mm, that may be asked for; and that are chosen so that the net, or the board, fits one page.
const EDGES: RangeInclusive<f64> = limits::LEAST_EDGE..=limits::EDGE;
const FOR_THE_NET: RangeInclusive<f64> = 16.0..=30.0;
const FOR_THE_BOARD: RangeInclusive<f64> = 20.0..=30.0;

/// A longer answer is only drawn, for its letters would crowd the picture off the page.
const MOST_LETTERS: usize = 300;

#[derive(Clone, Copy)]
pub struct Printing {
    pub paper: Paper,
    pub style: Style,
    /// By default the longest at which little need be split.
    pub edge: Option<Length>,
}

struct Handout<'a> {
    puzzle: &'a Puzzle<'a>,
    printing: Printing,
}

impl Puzzle<'_> {
    pub fn pages(&self, printing: Printing) -> Result<Vec<Canvas>> {
        Handout { puzzle: self, printing }.pages()
    }
}

/// A page that is being filled from the top.
struct Leaf {
    canvas: Canvas,
    /// Units for a millimetre.
    mm: f64,
    top: f64,
}

impl Leaf {
    fn width(&self) -> f64 {
        self.canvas.width - 2.0 * MARGIN * self.mm
    }

    fn paragraph(&mut self, text: &str) {
        let style = self.canvas.look.text(15.0);
        self.top += 3.0 + self.canvas.paragraph((MARGIN * self.mm, self.top), text, style, self.width());
    }

    fn legend(&mut self, legend: &Legend) {
        let legend = legend.draw(self.canvas.look, self.width());
        let height = legend.height;
        self.canvas.set((MARGIN * self.mm, self.top), legend);
        self.top += height + self.mm;
    }

    /// What is left of the page.
    fn room(&self) -> (f64, f64) {
        (self.width().floor(), (self.canvas.height - (MARGIN + FOOT) * self.mm - self.top).floor().max(1.0))
    }

    /// Fills the rest with the plane round `centre`, at `scale` units for an edge.
    fn picture(&mut self, centre: Vec2, scale: f64, draw: impl FnOnce(&mut Scene)) {
        let (width, height) = self.room();
        let window = Window { centre, angle: 0.0, half: Vec2::new(width, height) / scale / 2.0 };
        let mut scene = Scene::new(window, Canvas::new(self.canvas.look, (width, height)));
        draw(&mut scene);
        self.canvas.place((MARGIN * self.mm, self.top), scene.canvas);
    }

    /// A ruler by which to check the printer, for a page that is to scale.
    fn ruler(&mut self, board: &Board, edge: f64) {
        let left = Vec2::new(MARGIN * self.mm, self.canvas.height - (MARGIN + 2.0) * self.mm);
        let at = |x: f64, y: f64| left + Vec2::new(x, y) * self.mm;
        self.canvas.lines([[at(0.0, -1.5), at(0.0, 0.0), at(RULER, 0.0), at(RULER, -1.5)]], INK, 1.0);
        let subject = if board.is_regular() { "Edges are" } else { "The tiling's longest side is" };
        let text = format!("{subject} {edge} mm long. Print at 100%: this line is {RULER} mm long.");
        let start = at(RULER + 3.0, -0.7);
        self.canvas.text((start.x, start.y), &text, self.canvas.look.text(13.0).colour(MUTED));
    }
}

/// One page's share of a drawing.
struct Share {
    row: usize,
    column: usize,
    centre: Vec2,
}

impl Handout<'_> {
    fn leaf(&self, heading: &str) -> Leaf {
        let mut canvas = Canvas::of_paper(self.printing.paper, self.printing.style);
        canvas.title = self.puzzle.title();
        let mm = canvas.width / self.printing.paper.mm().0;
        let mut leaf = Leaf { canvas, mm, top: MARGIN * mm };
        let style = leaf.canvas.look.text(22.0).bold();
        let heading = style.shortened(heading, leaf.width());
        leaf.top += 4.0 + leaf.canvas.paragraph((leaf.top, leaf.top), &heading, style, leaf.canvas.width);
        leaf
    }

    /// The room for a drawing on a page of its own, in mm.
    fn room(&self) -> (f64, f64) {
        let (width, height) = self.printing.paper.mm();
        (width - 2.0 * MARGIN - 0.5, height - 2.0 * MARGIN - HEAD - FOOT - 0.5)
    }

    /// The pages that a drawing needs at this edge, apart from those that would be empty.
    fn shares(&self, polygons: &[Vec<Vec2>], edge: f64) -> Result<Vec<Share>> {
        let window = Window::around(polygons.iter().flatten().copied(), 0.0, 0.05);
        let room = Vec2::new(self.room().0, self.room().1) / edge;
        let step = room.add_scalar(-OVERLAP / edge);
        let counts = (window.half * 2.0)
            .add_scalar(-OVERLAP / edge)
            .component_div(&step)
            .map(|count| count.ceil().max(1.0));
        ensure!(
            counts.product() <= limits::HANDOUT_PAGES as f64,
            TooLarge: "with edges of {edge} mm the puzzle would take more than {} pages", limits::HANDOUT_PAGES
        );
        let mut shares = Vec::new();
        for row in 0..counts.y as usize {
            for column in 0..counts.x as usize {
                let steps =
                    Vec2::new(column as f64 - (counts.x - 1.0) / 2.0, (counts.y - 1.0) / 2.0 - row as f64);
                let centre = window.centre + steps.component_mul(&step);
                let meets = |polygon: &Vec<Vec2>| {
                    let bounds = Window::around(polygon.iter().copied(), 0.0, 0.0);
                    ((bounds.centre - centre).abs() - bounds.half - room / 2.0).max() < 0.0
                };
                if polygons.iter().any(meets) {
                    shares.push(Share { row, column, centre });
                }
            }
        }
        Ok(shares)
    }

    /// A drawing to scale, on as many pages as it has shares. `preface` may fill each page's head.
    fn spread(
        &self,
        name: &str,
        shares: &[Share],
        edge: f64,
        preface: impl Fn(&mut Leaf),
        draw: impl Fn(&mut Scene),
    ) -> Vec<Canvas> {
        let mut pages = Vec::new();
        for share in shares {
            let place = format!(": row {}, column {}", share.row + 1, share.column + 1);
            let mut leaf = self.leaf(&format!("{name}{}", if shares.len() > 1 { &place } else { "" }));
            preface(&mut leaf);
            leaf.top = (MARGIN + HEAD) * leaf.mm;
            let seam = (Vec2::new(self.room().0, self.room().1).add_scalar(-OVERLAP)) * leaf.mm / 2.0;
            leaf.picture(share.centre, edge * leaf.mm, |scene| {
                draw(scene);
                let middle = scene.pixel(share.centre);
                for other in shares
                    .iter()
                    .filter(|other| other.row.abs_diff(share.row) + other.column.abs_diff(share.column) == 1)
                {
                    let towards = (scene.pixel(other.centre) - middle).normalize();
                    let along = Vec2::new(towards.y, towards.x).component_mul(&seam);
                    let on_seam = middle + towards.component_mul(&seam);
                    scene.canvas.dashes(on_seam - along, on_seam + along, RUST, 1.0);
                }
            });
            leaf.ruler(self.puzzle.board, edge);
            pages.push(leaf.canvas);
        }
        pages
    }

    fn board_pages(&self, view: &BoardView, edge: f64) -> Result<Vec<Canvas>> {
        let mut first = self.leaf(&self.puzzle.title());
        for rule in self.puzzle.board.rules(self.puzzle.objective) {
            first.paragraph(&rule);
        }
        if view.board.fixed_start().is_some() {
            first.paragraph(
                "At each side of the start tile, a small number names the face that must look that way.",
            );
        }
        let shares = self.shares(&view.polygons(), edge)?;
        first.legend(&view.legend_of_all());
        let to_scale = edge * first.mm;
        if to_scale <= view.window.scale(first.room()) {
            first.picture(view.window.centre, to_scale, |scene| view.draw(scene));
            first.ruler(view.board, edge);
            return Ok(vec![first.canvas]);
        }

        first.paragraph(&match shares.len() {
            1 => "Below is the board, reduced. Play on the next page.".into(),
            count => format!(
                "Below is the whole board, reduced. To play, trim the next {count} pages along their dashed lines and join them there."
            ),
        });
        let reduced = view.window.scale(first.room()).min(to_scale * 0.6);
        first.picture(view.window.centre, reduced, |scene| view.draw(scene));
        let mut pages = vec![first.canvas];
        pages.extend(self.spread("Board to play on", &shares, edge, |_| (), |scene| view.draw(scene)));
        Ok(pages)
    }

    fn net_pages(&self, cutout: &Cutout, edge: f64) -> Result<Vec<Canvas>> {
        let shares = self.shares(&cutout.polygons().cloned().collect::<Vec<_>>(), edge)?;
        let join = if shares.len() > 1 { "Join the pages at the long dashed lines. " } else { "" };
        let lacks_tabs = !self.puzzle.board.solid.is_regular() && !cutout.has_every_tab();
        let tape = if lacks_tabs { " Tape the seams that have no tab." } else { "" };
        let preface = |leaf: &mut Leaf| {
            leaf.paragraph(&format!(
                "{join}Cut out, fold with the numbers outside, and glue each tab under the face that meets it.{tape} \
                 A small number names the face beyond that edge."
            ));
            leaf.legend(&Cutout::legend());
        };
        let name = format!("The {}", self.puzzle.board.solid.name());
        Ok(self.spread(&name, &shares, edge, preface, |scene| cutout.draw(scene, self.puzzle.board)))
    }

    fn answer_page(&self, view: &BoardView, answer: &BoardRoute, edge: f64) -> Canvas {
        let mut leaf = self.leaf("Answer");
        let moves = answer.sides.len();
        let mut text = format!("{moves} move{}", if moves == 1 { "" } else { "s" });
        if let Some(cost) = self.puzzle.board.cost(answer) {
            text += &format!(
                " that {} {cost}",
                if self.puzzle.board.seeks_greatest() { "score" } else { "cost" }
            );
        }
        if self.puzzle.board.is_grid && moves <= MOST_LETTERS {
            text += &format!(", with north at the top: {}", die::letters(answer.sides.iter().copied()));
        }
        leaf.paragraph(&text);
        leaf.paragraph(&format!(
            "A number on the route names the face that is {} there.",
            self.puzzle.board.label_place()
        ));
        leaf.legend(&view.route_legend());
        let scale = view.window.scale(leaf.room()).min(edge.max(*FOR_THE_BOARD.end()) * leaf.mm);
        leaf.picture(view.window.centre, scale, |scene| view.draw_route(scene, answer));
        leaf.canvas
    }

    fn pages(&self) -> Result<Vec<Canvas>> {
        let view = BoardView::new(self.puzzle.board);
        let cutout = Cutout::new(&view.board.solid, view.board.solid_size())?.turned_to_fit(self.room());

        // Narrow faces need longer edges, to hold their numbers and to be folded.
        let widened = |mm: &f64| (mm / cutout.narrowness()).ceil().min(*EDGES.end());
        let longest = |window: Window, range: RangeInclusive<f64>| {
            window.scale(self.room()).floor().clamp(widened(range.start()), widened(range.end()))
        };
        let chosen = longest(cutout.window(), FOR_THE_NET).min(longest(view.window, FOR_THE_BOARD));
        let edge = self.printing.edge.map_or(chosen, |edge| (edge.mm * 100.0).round() / 100.0);
        ensure!(EDGES.contains(&edge), OutOfRange: "an edge may be from {} to {} mm long", EDGES.start(), EDGES.end());

        let mut pages = self.board_pages(&view, edge)?;
        pages.extend(self.net_pages(&cutout, edge)?);
        pages.extend(self.puzzle.answer.map(|answer| self.answer_page(&view, answer, edge)));
        Ok(pages)
    }
}

#[test]
fn the_board_and_the_net_have_edges_of_the_stated_length() {
    use crate::rolling::{Labels, Objective};
    let mut board = Board::new(die::pair(), Labels::usual(die::pair().solid, false), true);
    board.open.insert(die::tile(0, 0), Some(1));
    let puzzle = Puzzle { board: &board, objective: Objective::Path, difficulty: None, answer: None };
    for paper in [Paper::A4, Paper::Letter] {
        let printing = Printing { paper, style: Style::Screen, edge: Some(Length { mm: 23.0 }) };
        let pages = puzzle.pages(printing).unwrap();
        assert_eq!(pages.len(), 2);
        for page in pages {
            // The first side of the first labelled square, in tenths of a unit.
            let svg = page.to_svg();
            let (_, picture) = svg.split_once("<svg x=").unwrap();
            let fill = format!("fill=\"{}\"", super::board_view::LABELLED.fill.colour);
            let (_, path) =
                picture.lines().find(|line| line.contains(&fill)).unwrap().split_once("d=\"m").unwrap();
            let numbers: Vec<f64> = path
                .replace('-', " -")
                .split_whitespace()
                .take(4)
                .map(|number| number.parse().unwrap())
                .collect();
            let mm = numbers[2].hypot(numbers[3]) / 10.0 * paper.mm().0 / page.width;
            assert!((mm - 23.0).abs() < 0.05, "{mm}");
        }
    }
}

#[test]
fn at_the_shortest_edge_the_small_numbers_are_still_there() {
    use crate::rolling::{Labels, Objective};
    use rollatlas_core::map::Dart;
    let mut board = Board::new(die::pair(), Labels::usual(die::pair().solid, false), true);
    board.open.insert(die::tile(0, 0), None);
    board.start = Some(die::tile(0, 0));
    board.orientations = Some(vec![Dart(0)]);
    let puzzle = Puzzle { board: &board, objective: Objective::Tour, difficulty: None, answer: None };
    for paper in [Paper::A4, Paper::Letter] {
        let printing = Printing { paper, style: Style::Screen, edge: Some(Length { mm: *EDGES.start() }) };
        let numbers = |page: &Canvas| {
            let svg = page.to_svg();
            (1..=6).map(|pips| svg.matches(&format!("aria-label=\"{pips}\"")).count()).sum::<usize>()
        };
        assert_eq!(puzzle.pages(printing).unwrap().iter().map(numbers).collect::<Vec<_>>(), [4, 6 * 5]);
    }
}
