use crate::Desk;
use resvg::{tiny_skia, usvg};
use rollatlas_core::roll::{Class, Verdict};
use rollatlas_draw::palette::{
    self, Colour, FACE_COMPLETE, INCOMPATIBLE, INK, Key, NOT_REACHED, ORIENTATION_COMPLETE, REACHED, STABLE,
    START_FACE, UNSTABLE, UNUSED_FACE, USED_FACE, WHITE,
};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;

#[test]
fn a_run_draws_a_small_sheet_for_every_roller_and_needs_no_font() {
    let desk = Desk::new();
    assert!(desk.ok("run --out run").contains("457 sheets for 457 rollers"));
    let sheets = desk.files("run/figures/sheets");
    assert_eq!(sheets.len(), 457);
    for name in sheets.keys() {
        let svg = desk.read(&format!("run/figures/sheets/{name}"));
        assert!(svg.len() < 200_000 && !svg.contains("<text") && !svg.contains("NaN"), "{name}");
    }
    assert!(
        desk.read("run/figures/plane-rollers.md")
            .contains("| 1u06 | 3².4.3.4 | cuboctahedron, J26, J31 | J1, J29 |")
    );
    for table in ["plane-rollers.tex", "plane-rollers-k1.tex"] {
        let latex = desk.read(&format!("run/figures/{table}"));
        assert!(
            latex.lines().any(|line| line.contains("$3^4.6$ (1u04)") && line.contains("hexagonal antiprism"))
        );
    }
    assert!(desk.read("run/figures/matrix.svg").contains("stable plane (33)"));
}

#[test]
fn a_large_run_draws_summaries_and_as_many_sheets_as_asked() {
    let desk = Desk::new();
    assert!(desk.ok("run --max-k 5 --solids j1,j45,j2 --sheets 2 --out run").contains("2 sheets for "));
    let sheets: Vec<String> = desk.files("run/figures/sheets").into_keys().collect();
    assert!(sheets[0] == "j1-on-1u06.svg" && sheets[1].starts_with("j45-on-5u-"));
    assert!(desk.path("run/figures/best-by-k.svg").exists() && !desk.path("run/figures/matrix.svg").exists());
    desk.ok("figures run --format pdf --sheets 0");
    assert!(fs::read(desk.path("run/figures/classes-by-k.pdf")).unwrap().starts_with(b"%PDF"));
    assert!(desk.ok("atlas run --max-tilings 4").contains("4 of 575 tilings"));
    assert!(
        desk.files("run/atlas/tilings")
            .contains_key(&sheets[1].replace("j45-on-", "").replace(".svg", ".js"))
    );
}

/// The picture of one panel, without its heading and legend.
struct Picture {
    name: String,
    /// For each colour, the squares of 2 × 2 pixels that have it throughout. Blended edges make none.
    patches: BTreeMap<Colour, usize>,
}

/// The left, top, width and height of each picture, which is an `<svg>` in the page. The properties hold no drawing.
fn frames(svg: &str) -> Vec<[u32; 4]> {
    let pictures =
        svg.split("<svg x=").skip(1).filter(|rest| rest.lines().nth(1).unwrap().starts_with("<path"));
    let frame = |rest: &str| {
        let values = rest.lines().next().unwrap().split('"').filter_map(|word| word.parse::<f64>().ok());
        values.map(|value| value as u32).collect::<Vec<_>>().try_into().unwrap()
    };
    pictures.map(frame).collect()
}

fn pictures<const N: usize>(desk: &Desk, pair: &str, panel: &str) -> [Picture; N] {
    desk.ok(&format!("figure {pair} --panel {panel} -o f.svg"));
    let svg = desk.read("f.svg");
    let tree = usvg::Tree::from_str(&svg, &Default::default()).unwrap();
    let size = tree.size().to_int_size();
    let mut page = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, Default::default(), &mut page.as_mut());
    let pixels: Vec<Colour> =
        page.data().chunks(4).map(|rgba| Colour::from_channels([rgba[0], rgba[1], rgba[2]])).collect();
    let at = |x: u32, y: u32| pixels[(y * size.width() + x) as usize];

    let frames: [_; N] = frames(&svg).try_into().expect("a picture for each panel");
    frames.map(|[left, top, width, height]| {
        let mut patches = BTreeMap::new();
        for y in top..top + height - 1 {
            for x in left..left + width - 1 {
                if [at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)] == [at(x, y); 3] {
                    *patches.entry(at(x, y)).or_default() += 1;
                }
            }
        }
        Picture { name: format!("{pair}, {panel}, the picture at ({left},{top})"), patches }
    })
}

impl Picture {
    #[track_caller]
    fn expect(&self, key: Key, expected: bool) {
        self.expect_colour(key.fill.colour, expected);
    }

    #[track_caller]
    fn expect_colour(&self, colour: Colour, expected: bool) {
        // Besides tiles, the start's dot and the edges of arrows are white.
        let least = if colour == WHITE { 1000 } else { 1 };
        let patches = self.patches.get(&colour).copied().unwrap_or(0);
        assert_eq!(patches >= least, expected, "{}: {patches} patches of {colour}", self.name);
    }

    /// Whether the colour shows in any light that a face of the solid can have.
    fn has_shade_of(&self, key: Key) -> bool {
        (8000..=10_000).any(|light| self.patches.contains_key(&key.fill.colour.lit(f64::from(light) / 1e4)))
    }
}

/// What `inspect` says of a pair, and so what its pictures must show.
struct Expected {
    facts: Value,
    class: Class,
    has_incompatible_tiles: bool,
}

impl Expected {
    fn share(&self, key: &str) -> f64 {
        if self.rolls() { self.facts[key].as_f64().unwrap() } else { 0.0 }
    }

    fn rolls(&self) -> bool {
        self.class != Class::Incompatible
    }

    fn has_unused_faces(&self) -> bool {
        !self.rolls() || !self.facts["unused_faces"].as_array().unwrap().is_empty()
    }

    fn check_area(&self, picture: &Picture) {
        let face_complete = self.share("face_complete_share");
        let orientation_complete = self.share("orientation_complete_share");
        picture.expect(REACHED, self.rolls() && face_complete < 1.0);
        picture.expect(FACE_COMPLETE, face_complete > orientation_complete);
        picture.expect(ORIENTATION_COMPLETE, orientation_complete > 0.0);
        picture.expect(NOT_REACHED, self.rolls() && self.class < Class::Quasi);
        picture.expect(INCOMPATIBLE, self.has_incompatible_tiles);
    }

    fn check_stability(&self, picture: &Picture) {
        picture.expect(STABLE, self.share("stable_share") > 0.0);
        picture.expect(UNSTABLE, self.rolls() && self.share("stable_share") < 1.0);
        picture.expect(INCOMPATIBLE, self.has_incompatible_tiles);
    }

    fn check_net(&self, picture: &Picture) {
        picture.expect(START_FACE, self.rolls());
        picture.expect(USED_FACE, self.rolls());
        picture.expect(UNUSED_FACE, self.has_unused_faces());
    }

    /// An unused face may be hidden, but the start face and a neighbour that it rolls to are not.
    fn check_solid(&self, picture: &Picture) {
        let name = &picture.name;
        assert_eq!(picture.has_shade_of(START_FACE), self.rolls(), "{name}");
        assert_eq!(picture.has_shade_of(USED_FACE), self.rolls(), "{name}");
        if !self.rolls() || !self.has_unused_faces() {
            assert_eq!(picture.has_shade_of(UNUSED_FACE), !self.rolls(), "{name}");
        }
    }

    fn check_adjacency(&self, picture: &Picture) {
        picture.expect_colour(INK, self.rolls());
        for class in [Class::Bounded, Class::Band, Class::Hollow, Class::Quasi, Class::Plane] {
            let components = self.facts["components_by_class"][class.name()].as_u64().unwrap_or(0);
            picture.expect_colour(palette::of_verdict(Verdict::new(class, false)).colour, components > 0);
        }
    }
}

#[test]
fn every_panel_shows_the_colours_of_its_verdict_and_no_others() {
    let desk = Desk::new();
    // A pair of each verdict, and whether its tiling has tiles that no face fits.
    for (pair, class, stable, has_incompatible_tiles) in [
        ("cube 1u01", Class::Incompatible, None, true),
        ("j1 1u01", Class::Bounded, None, false),
        ("j26 2u09", Class::Band, None, false),
        ("j44 2u05", Class::Hollow, None, false),
        ("triangular_prism 1u07", Class::Quasi, Some(false), true),
        ("j84 1u04", Class::Quasi, Some(true), true),
        ("j1 1u06", Class::Plane, Some(false), false),
        ("cube 1u02", Class::Plane, Some(true), false),
    ] {
        let facts = desk.json(&format!("inspect {pair}"));
        assert_eq!(facts["class"], class.name(), "{pair}");
        assert_eq!(facts["stable"].as_bool(), stable, "{pair}");
        let expected = Expected { facts, class, has_incompatible_tiles };

        let alone = ["area", "stability", "solid", "net"].map(|panel| {
            let [picture] = pictures(&desk, pair, panel);
            picture
        });
        for [area, stability, solid, net] in [alone, pictures(&desk, pair, "sheet")] {
            expected.check_area(&area);
            expected.check_stability(&stability);
            expected.check_net(&net);
            expected.check_solid(&solid);
        }
        let [adjacency] = pictures(&desk, pair, "adjacency");
        expected.check_adjacency(&adjacency);
    }
    desk.refused("figure cube 1u02 -o f.jpg", ".svg, .png or .pdf");
}

#[test]
fn solids_with_many_faces_are_drawn_too() {
    let desk = Desk::new();
    for pair in ["j74 2u09", "prism_40 1u02"] {
        let [area, _, solid, net] = pictures(&desk, pair, "sheet");
        area.expect(REACHED, true);
        net.expect(UNUSED_FACE, true);
        assert!(solid.has_shade_of(START_FACE), "{pair}");
        let [adjacency] = pictures(&desk, pair, "adjacency");
        assert!(adjacency.patches.len() > 1, "{pair}");
    }
}

#[test]
fn a_picture_shows_the_tiles_of_the_chosen_start() {
    let desk = Desk::new();
    let reached_share = |start: &str| {
        desk.ok(&format!("figure j1 1u06 --panel area --start {start} -o f.PNG"));
        let picture = resvg::tiny_skia::Pixmap::load_png(desk.path("f.PNG")).unwrap();
        let coloured =
            picture.pixels().iter().filter(|pixel| pixel.red().abs_diff(pixel.blue()) > 60).count();
        coloured as f64 / picture.pixels().len() as f64
    };
    assert!(reached_share("0,0,1") > 0.6 && (0.002..0.1).contains(&reached_share("0,0,0")));
}

#[test]
fn a_png_has_the_pixels_of_the_svg() {
    let desk = Desk::new();
    desk.ok("figure j44 2u05 -o f.svg");
    desk.ok("figure j44 2u05 -o f.png");
    let file = fs::read(desk.path("f.png")).unwrap();
    assert!(file.len() <= 1_000_000, "{} bytes", file.len());

    let tree = usvg::Tree::from_str(&desk.read("f.svg"), &Default::default()).unwrap();
    let [width, height] = [tree.size().width(), tree.size().height()].map(|units| (units * 1.5) as u32);
    let mut expected = tiny_skia::Pixmap::new(width, height).unwrap();
    resvg::render(&tree, tiny_skia::Transform::from_scale(1.5, 1.5), &mut expected.as_mut());
    assert!(tiny_skia::Pixmap::decode_png(&file).unwrap() == expected);
}

/// The widths of the rectangles in a verdict's colour, in tenths of a unit. The legend's swatch is the first.
fn widths(svg: &str, verdict: Verdict) -> Vec<u32> {
    let fill = format!("fill=\"{}\"", palette::of_verdict(verdict).colour);
    let paths = svg.lines().filter(|line| line.starts_with("<path") && line.contains(&fill));
    let rectangles = paths.flat_map(|path| path.split_once(" d=\"").unwrap().1.split('m').skip(1));
    let first_step =
        |steps: &str| steps.replace('-', " -").split_whitespace().nth(2).unwrap().parse().unwrap();
    rectangles.map(first_step).collect()
}

#[test]
fn bars_are_as_long_as_their_counts_on_an_axis_of_whole_numbers() {
    let desk = Desk::new();
    // The cube rolls the squares stably, and fits neither the triangles nor the hexagons.
    desk.ok("run --solids cube --tilings 1u01,1u02,1u03 --sheets 0 --out run");
    let svg = desk.read("run/figures/classes-by-solid.svg");
    // A third of the shares' 400 units, and the whole axis of rollers.
    assert_eq!(widths(&svg, Verdict::StablePlane)[1..], [1333, 3999]);
    assert_eq!(widths(&svg, Verdict::Incompatible)[1..], [2666]);
    assert!(crate::print::texts(&svg).ends_with(&["90", "100", "cube", "0", "1"]));
}
