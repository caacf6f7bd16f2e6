use super::{Ornaments, Picture};
use crate::patch::parse;
use crate::patch::tests::{read, svg};
use resvg::tiny_skia::{Pixmap, Transform};
use rollatlas_core::shapes::Polygons;
use rollatlas_core::shapes::{self, Tolerance, Vec2};

/// Three by three blue squares of side 10, from the origin. `extra` is given each one's number.
fn squares_with(extra: impl Fn(usize) -> String) -> String {
    let square = |n: usize| {
        format!(r#"<rect x="{}" y="{}" width="10" height="10" {}/>"#, n % 3 * 10, n / 3 * 10, extra(n))
    };
    format!(r#"<g fill="blue">{}</g>"#, (0..9).map(square).collect::<String>())
}

fn squares() -> String {
    squares_with(|_| String::new())
}

/// Pictures whose tiles are blue and whose ornaments are not, each with its number of tiles.
fn samples() -> Vec<(String, usize)> {
    let all = squares();
    let clip = r#"<clipPath id="c"><rect width="20" height="20"/></clipPath>"#;
    let last = |attributes: &'static str| {
        squares_with(move |n| if n == 8 { attributes.into() } else { String::new() })
    };
    let classes = squares_with(|n| format!(r#"class="tile c{n}""#));
    vec![
        (all.clone(), 9),
        (format!(r#"<rect x="-60" y="-90" width="75" height="200" fill="white"/>{all}"#), 9),
        (format!(r#"{all}<circle cx="12" cy="12" r="1"/><path d="M-40-40h2v9h-2z m5 0h9v9h-9z m2 2v5h5v-5z"/>"#), 9),
        (format!(r#"{clip}<g clip-path="url(#c)">{all}</g>"#), 4),
        (format!(r#"{clip}<g transform="rotate(20) scale(1 -1)" clip-path="url(#c)"><g transform="translate(-10)">{all}</g></g>"#), 4),
        (format!(r#"<svg x="-30" width="20" height="10" viewBox="0 0 20 10">{all}</svg>"#), 2),
        (format!(r#"<g transform="translate(30)">{all}</g>"#), 6),
        (format!(r#"<marker id="m" overflow="visible"><path d="M0 0h10v10h-10z"/></marker>{all}<path d="M30-9V0" stroke="red" marker-end="url(#m)"/>"#), 9),
        (last(r#"fill="transparent""#), 8),
        (last(r#"fill-opacity="0" stroke="none""#), 8),
        (last(r#"style="fill: rgba(0,0,255,0)""#), 8),
        (last(r#"visibility="hidden""#), 8),
        (format!("<style>/* {{ */ .c8, g > .c7 {{ display: none }} .c6:hover {{ opacity: 0 }}</style>{classes}"), 7),
        (format!("<style>.c8 {{ fill: none !important }} rect.tile {{ fill: blue }}</style>{classes}"), 8),
        (format!("<style>.c8 {{ transform: translate(10, -10) }}</style>{classes}"), 9),
        (r##"<defs><rect id="a" width="10" height="10" fill="blue"/></defs><use href="#a"/><use href="#a" x="10"/>"##.into(), 2),
        (r#"<g fill="blue"><polygon points="-40,0 40,0 40,-.4 -40,-.4"/><polygon points="-40,40 40,40 40,0 -40,0"/></g>"#.into(), 2),
    ]
}

#[test]
fn the_tiles_are_where_resvg_paints_them() {
    for (body, count) in samples() {
        let text = svg(&body);
        assert_eq!(read(&text).unwrap().patch.tiles(), count, "{body}");
        let tiles = Picture::read(&text, Tolerance::default()).unwrap().tiles;
        let tree = usvg::Tree::from_str(&text, &usvg::Options::default()).unwrap();
        let mut image = Pixmap::new(tree.size().width() as u32, tree.size().height() as u32).unwrap();
        resvg::render(&tree, Transform::identity(), &mut image.as_mut());

        let centre = |pixel: usize| {
            Vec2::new((pixel as u32 % image.width()).into(), (pixel as u32 / image.width()).into())
                .add_scalar(0.5)
        };
        let mut is_shown = vec![false; count];
        for (pixel, colour) in
            image.pixels().iter().enumerate().filter(|(_, colour)| colour.blue() > 0 && colour.red() == 0)
        {
            let tile = tiles.iter().position(|tile| shapes::winding(tile, centre(pixel)) != 0);
            assert!(tile.is_some() || colour.blue() < 200, "no tile is read at {} of {body}", centre(pixel));
            tile.into_iter().for_each(|tile| is_shown[tile] = true);
        }
        assert!(!is_shown.contains(&false), "a tile is read that is not seen in {body}");
    }
}

#[test]
fn a_picture_is_read_as_editors_write_it() {
    let read = read(&svg(r##"
        <defs><rect id="a" width="10" height="10"/><symbol id="s" overflow="visible"><use href="#a"/></symbol></defs>
        <rect x="-50" y="-50" width="100" height="100" fill="white"/>
        <use href="#a"/><use href="#a" fill="none" stroke="red"/><use href="#s" x="10" transform="translate(0 10)"/>
        <g transform="translate(10)"><path d="m0 0c0 0 5 0 10 0v10h-10z m10 0h10v10h-10l0.001-10"/></g>
        <path d="M0 5a5 5 0 0 0 5-5" fill="none" stroke="red"/><text>7</text><switch><foreignObject/><text>8</text></switch><image href="photo.png"/>
        <path d="M0 0L9 9" stroke="red" style="font-family: 'A &amp; B'"/><polygon points="1,1 1,1 1,1 1,1"/>
        <circle r="3" display="none"/><circle r="3" opacity="0"/>"##)).unwrap();
    assert_eq!((read.patch.tiles(), read.patch.parts(), read.patch.doubles()), (4, 1, 1));
    assert_eq!(read.ornaments, Ornaments { lines: 2, curved: 1, loners: 1, markers: 0, unseen: 0 });
}

#[test]
fn what_could_change_the_picture_is_refused_by_its_name() {
    let square = r#"<rect width="10" height="10"/>"#;
    for (body, cause) in [
        (
            r#"<rect y="10" x="5" width="10" height="10"/>"#,
            "the corner (10, 10) of polygon 0 lies in the middle",
        ),
        (r#"<rect x="10" width="10" height="10"/><rect y="10" width="20" height="20"/>"#, "not edge to edge"),
        (
            r#"<rect x="10" width="10" height="10"/><rect x="20.1" width="10" height="10"/>"#,
            "larger --tolerance",
        ),
        (r#"<use href="tiles.svg#a"/>"#, "line 1: the href \"tiles.svg#a\" names no element"),
        (r#"<path d="M10 0h10v10 NaN"/>"#, "is no path"),
        (r#"<polygon points="10,0 20,0 20,10 x,10"/>"#, "is no list of points"),
        (r#"<g transform="turn(3)"/>"#, "is no transform"),
        (r#"<g style="transform: rotate(3deg)"/>"#, "is no transform"),
        (r#"<rect width="calc(5px + 5px)" height="10"/>"#, "is no length"),
        (r#"<rect style="width: 10px; height: 10px"/>"#, "style property \"width\""),
        (r#"<style>rect { rotate: 3deg }</style>"#, "style property \"rotate\""),
        (r#"<style>rect:nth-child(2) { display: none }</style>"#, "style rule"),
        (r#"<style>@media print { rect { display: none } }</style>"#, "style rule \"@media print\""),
        (r#"<rect width="9" height="9" fill="var(--ink)"/>"#, "is no paint"),
        (
            r#"<pattern id="p" width="1" height="1"><rect width="2" height="2"/></pattern><rect width="9" height="9" fill="url(#p)"/>"#,
            "pattern",
        ),
        (r#"<mask id="m"/><g mask="url(#m)"/>"#, "the mask"),
        (
            r#"<clipPath id="c"><circle r="5"/></clipPath><rect width="9" height="9" clip-path="url(#c)"/>"#,
            "clip that is not one rectangle",
        ),
        (r#"<path fill-rule="evenodd" d="M10 0h10v10h-10z m2 2h5v5h-5z"/>"#, "has a hole"),
        (r#"<path d="M10 0h10v10h-10z m2 2v5h5v-5z"/>"#, "has a hole"),
        (r#"<g><animate attributeName="x"/></g>"#, "element \"animate\""),
        ("<script/>", "element \"script\""),
        ("<g>", "malformed"),
        (&"<g>".repeat(200), "nested deeper"),
        (&r#"<g id="/>">"#.repeat(200_000), "nested deeper"),
    ] {
        let error = read(&svg(&format!("{square}{body}"))).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let strokes = r#"<g stroke="red" fill-opacity="0"><path d="M0 0h9v9"/><path d="M9 9h-9v-9"/></g>"#;
    assert!(read(&svg(strokes)).unwrap_err().to_string().contains("no closed shape"));
}

#[test]
fn turned_squares_in_whole_pixels_are_squares_or_refused() {
    let corner = |x: i32, y: i32| {
        (nalgebra::Rotation2::new(0.3) * Vec2::new(x.into(), y.into()) * 15.3).map(f64::round)
    };
    let square = |n: i32| {
        let points = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| corner(n % 4 + x - 2, n / 4 + y - 2));
        format!(r#"<polygon points="{}"/>"#, points.map(|point| format!("{},{}", point.x, point.y)).join(" "))
    };
    let text = svg(&(0..16).map(square).collect::<String>());
    assert!(read(&text).unwrap_err().to_string().contains("or --tolerance 5% to take them as rounded"));
    let patch = parse("file", text.as_bytes(), "5%".parse().unwrap()).unwrap().patch;
    assert!(patch.tiles() == 16 && patch.are_regular());
}
