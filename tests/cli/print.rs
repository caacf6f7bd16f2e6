//! Figures for paper: their width, their text, their greys, and what they leave out.

use crate::Desk;
use std::fs;

const BLOCKS: &str = "165432 163542 264351 263541 365241 463251 462351 564231";

/// The text between each `before` and the next `after`.
fn between<'a>(text: &'a str, before: &'a str, after: char) -> impl Iterator<Item = &'a str> {
    text.split(before).skip(1).map(move |rest| rest.split(after).next().unwrap())
}

pub fn texts(svg: &str) -> Vec<&str> {
    between(svg, "aria-label=\"", '"').collect()
}

/// Paths are drawn in tenths of a unit, and the rims of letters in the font's units.
fn assert_no_hairline(svg: &str, name: &str) {
    let number = |text: &str| text.parse::<f64>().unwrap();
    let units = number(between(svg, "viewBox=\"0 0 ", ' ').next().unwrap());
    let points = number(between(svg, " width=\"", 'm').next().unwrap()) * 72.0 / 25.4;
    for line in svg.lines() {
        let scale = between(line, "scale(", ')').next().map_or(1.0, number);
        for width in between(line, "stroke-width=\"", '"').map(|spelt| number(spelt) * scale * points / units)
        {
            assert!(width == 0.0 || width >= 0.3 - 1e-9, "{name} has a line of {width} pt");
        }
    }
}

#[test]
fn no_line_is_thinner_than_three_tenths_of_a_point_at_any_width() {
    let desk = Desk::new();
    for look in ["50mm --style print", "127mm", "297mm --style print", "2000mm"] {
        for command in ["figure j44 2u05", "figure j1 2u03 --panel adjacency"] {
            desk.ok(&format!("{command} -o f.svg --width {look}"));
            assert_no_hairline(&desk.read("f.svg"), command);
        }
    }
}

/// Checks a figure that is to be 84 mm wide and grey.
fn assert_fit_for_a_column(svg: &str, name: &str) {
    assert!(svg.contains("width=\"84mm\""), "{name}");
    let units: Vec<f64> =
        between(svg, "viewBox=\"", '"').next().unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
    let mm_per_unit = 84.0 / units[2];
    assert!(units[3] * mm_per_unit < 250.0, "{name} is {} mm high", units[3] * mm_per_unit);
    for scale in between(svg, ")scale(", ')') {
        let points = scale.parse::<f64>().unwrap() * 2048.0 * mm_per_unit * 72.0 / 25.4;
        assert!(points >= 7.0, "{name} has text of {points} pt");
    }
    assert_no_hairline(svg, name);
    for colour in
        between(svg, "fill=\"#", '"').chain(between(svg, "stroke=\"#", '"')).filter(|&own| own != "fff")
    {
        assert!(colour[..2] == colour[2..4] && colour[..2] == colour[4..], "{name} has the colour {colour}");
    }
}

#[test]
fn every_kind_of_figure_fits_a_column_in_grey_with_text_of_7_points() {
    let desk = Desk::new();
    desk.ok("run --solids j1,j44,cube --tables-only --out run");
    desk.write(
        "edited.csv",
        desk.read("run/pairs.csv").replace("cube,1u02,1,plane,true", "cube,1u02,1,band,"),
    );
    desk.write("board.txt", "1 . .\n. . 2\n");
    let look = "--width 84mm --style print";
    let blocks = format!("puzzle blocks {BLOCKS} -o");
    for command in [
        "figure j44 2u05 -o",
        "figure j72 3u29 -o",
        "figure j1 2u03 --panel adjacency -o",
        "figure j44 2u05 --symmetry -o",
        "figure cube 4^4 --to 0,3,2 -o",
        "figure 3u15 -o",
        "figure j37 -o",
        "matrix @results/thesis -o",
        "matrix run --tilings 1u02,1u06 -o",
        "diff run edited.csv --fail-on none --figure",
        "nets cube -o",
        "puzzle roll board.txt --goal path -o",
        "puzzle design cube 4^4 --size 12 -o",
        &blocks,
    ] {
        desk.ok(&format!("{command} f.svg {look}"));
        assert_fit_for_a_column(&desk.read("f.svg"), command);
    }
    desk.ok(&format!("figures run --sheets 1 {look}"));
    desk.ok(&format!("settle cube j6 j7 j20 j32 --out settled {look}"));
    for folder in ["run/figures", "settled/figures"] {
        for name in desk.files(folder).into_keys().filter(|name| name.ends_with(".svg")) {
            assert_fit_for_a_column(&desk.read(&format!("{folder}/{name}")), &name);
        }
    }
    desk.refused("figure cube 1u02 -o f.svg --width 84", "such as 84mm");
    desk.refused("figure cube 1u02 -o f.svg --width 1mm", "from 50 to 2000 mm");
}

/// The width and height of each page, in mm.
pub fn pages(desk: &Desk, name: &str) -> Vec<[i64; 2]> {
    let pdf = String::from_utf8_lossy(&fs::read(desk.path(name)).unwrap()).into_owned();
    let in_mm = |points: &str| (points.parse::<f64>().unwrap() * 25.4 / 72.0).round() as i64;
    let size =
        |corners: &str| <[i64; 2]>::try_from(corners.split(' ').map(in_mm).collect::<Vec<_>>()).unwrap();
    between(&pdf, "/MediaBox [0 0 ", ']').map(size).collect()
}

#[test]
fn a_pdf_and_a_png_have_the_chosen_width() {
    let desk = Desk::new();
    desk.ok("figure cube 1u02 --panel solid --width 8.4cm -o f.pdf");
    assert_eq!(pages(&desk, "f.pdf")[0][0], 84);
    desk.ok("figure cube 1u02 --panel solid --width 2in -o f.png");
    let png = fs::read(desk.path("f.png")).unwrap();
    let number_after = |name: &[u8]| {
        let at = png.windows(4).position(|bytes| bytes == name).unwrap() + 4;
        u32::from_be_bytes(png[at..at + 4].try_into().unwrap())
    };
    assert!(number_after(b"IHDR").abs_diff(1200) <= 1);
    assert_eq!(number_after(b"pHYs"), 23_622, "600 dots per inch, in dots per metre");
}

#[test]
fn legends_list_what_is_drawn_and_labels_are_names() {
    let desk = Desk::new();
    desk.ok("figure cube 1u02 --panel area --no-title -o f.svg");
    assert_eq!(texts(&desk.read("f.svg")), ["face-complete", "supertile", "shortest basis", "start"]);

    desk.ok("matrix @results/thesis --solids j1,hexagonal_antiprism --tilings snub~square,1u04 --no-title -o m.svg");
    let expected = [
        "unstable plane (2)",
        "bounded (2)",
        "3².4.3.4  1u06",
        "3⁴.6  1u04",
        "J1 square pyramid",
        "hexagonal antiprism",
    ];
    assert_eq!(texts(&desk.read("m.svg")), expected);
    desk.refused("matrix @results/thesis --tilings 4u01 -o m.svg", "the run has no 4u01");
}

#[test]
fn a_band_is_drawn_in_its_own_direction() {
    let desk = Desk::new();
    assert_eq!(desk.json("inspect j1 2u03")["direction_degrees"], 90.0);
    desk.ok("figure j1 2u03 --panel area -o f.png");
    let picture = resvg::tiny_skia::Pixmap::load_png(desk.path("f.png")).unwrap();
    let reached =
        |x: u32, y: u32| picture.pixel(x, y).is_some_and(|pixel| pixel.red().abs_diff(pixel.blue()) > 60);
    let (width, height) = (picture.width(), picture.height());
    let along = (height / 4..height * 3 / 4).filter(|&y| (0..width).any(|x| reached(x, y))).count();
    let across = (0..width).filter(|&x| (height / 4..height * 3 / 4).any(|y| reached(x, y))).count();
    assert!(along as u32 >= height / 2 - 8 && (across as u32) < width / 2, "{along} and {across}");
}

#[test]
fn a_route_is_drawn_with_the_faces_that_inspect_gives() {
    let desk = Desk::new();
    let route = desk.json("inspect cube 4^4 --start 0,0,0 --to 0,2,1");
    desk.ok("figure cube 4^4 --start 0,0,0 --to 0,2,1 --no-title -o f.svg");
    let faces = route["positions"].as_array().unwrap().iter().map(|position| position[3].to_string());
    assert_eq!(texts(&desk.read("f.svg"))[1..4], faces.collect::<Vec<_>>());
    desk.refused("figure j1 4^4 --to 0,2,1 -o f.svg", "no way");
    desk.refused("figure cube 4^4 --to 0,400,0 -o f.svg", "more than 60000 tiles");
}

#[test]
fn rollers_are_collated_five_to_a_page_and_each_verdict_apart() {
    let desk = Desk::new();
    desk.ok("run --solids j1,j84,j8 --tilings 1u01,1u02,1u04,1u06,1u08,1u09,2u01,2u02,2u05 --tables-only --out run");
    let summary = desk.ok("query run --class plane,quasi,hollow --group-by class,stable --csv");
    let counts: Vec<usize> =
        summary.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect();
    let all: usize = counts.iter().sum();
    assert!(desk.ok("collate run -o all.pdf").contains(&format!("{all} of {all} rollers")));
    assert_eq!(pages(&desk, "all.pdf"), vec![[210, 297]; counts.iter().map(|count| count.div_ceil(5)).sum()]);

    desk.ok("collate run --class plane --limit 1 --paper letter --style print -o one.pdf");
    assert_eq!(pages(&desk, "one.pdf"), [[216, 279]]);
    desk.refused("collate run -o all.svg", "must end in .pdf");
}
