use super::{ReadPatch, parse, write};
use rollatlas_core::error::Result;
use rollatlas_core::map::Face;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::shapes::{self, Tolerance};

fn read(text: &str) -> Result<ReadPatch> {
    parse("file", text.as_bytes(), Tolerance::default())
}

fn svg(body: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="50mm" height="80mm" viewBox="-50 -50 100 100">{body}</svg>"#
    )
}

#[test]
fn a_saved_patch_is_read_again() {
    let patch = Aperiodic::Penrose.patch(5.0, 3).unwrap();
    assert_eq!(read(&write(&patch)).unwrap().patch.map, patch.map);
}

#[test]
fn every_format_gives_the_hand_that_is_seen_from_above() {
    for text in [
        "{polygons: [[[0,0],[4,0],[0,3]]]}".into(),
        "v 0 0 7\nv 4 0 7\nv 0 3 7\nf 3 2 1".into(),
        "v 0 0 0\nv 4 0 0\nv 0 0 -3\nf 1 2 3".into(),
        svg(r#"<path d="M0 0h4L0-3z"/>"#),
        svg(r#"<g transform="rotate(31) scale(2 -2)"><polygon points="0,0 4,0 0,3"/></g>"#),
    ] {
        let patch = read(&text).unwrap().patch;
        let mut sides: Vec<_> =
            shapes::sides(patch.polygon(Face(0))).map(|side| (side.norm() * 5.0).round() as u32).collect();
        let shortest = sides.iter().position(|&side| side == 3).unwrap();
        sides.rotate_left(shortest);
        assert_eq!(sides, [3, 4, 5], "{text}");
    }
}

#[test]
fn a_picture_is_read_as_editors_write_it() {
    let ReadPatch { patch, backgrounds, lines } = read(&svg(r##"
        <defs><rect id="a" width="10" height="10"/><symbol id="s" overflow="visible"><use href="#a"/></symbol></defs>
        <rect x="-50" y="-50" width="100" height="100" fill="white"/>
        <use href="#a"/><use href="#a" fill="none" stroke="red"/><use href="#s" x="10" transform="translate(0 10)"/>
        <g transform="translate(10)"><path d="m0 0c0 0 5 0 10 0v10h-10z m10 0h10v10h-10l0.001-10"/></g>
        <path d="M0 5a5 5 0 0 0 5-5" fill="none" stroke="red"/><text>7</text><image href="photo.png"/>
        <circle r="3" display="none"/><circle r="3" opacity="0"/>"##)).unwrap();
    assert_eq!((patch.tiles(), patch.parts(), patch.doubles(), backgrounds, lines), (4, 1, 1, 1, 1));
}

#[test]
fn what_would_lose_a_tile_is_refused_with_its_place() {
    let square = r#"<rect width="10" height="10"/>"#;
    for (body, cause) in [
        (
            r#"<rect y="10" x="5" width="10" height="10"/>"#,
            "the corner (10, 10) of polygon 0 lies in the middle",
        ),
        (r#"<circle id="dot" cx="30" cy="20" r="2"/>"#, "\"dot\" is curved from (32.00, 20.00)"),
        (r#"<use href="tiles.svg#a"/>"#, "line 1: \"tiles.svg#a\" names no element"),
        (r#"<path d="M10 0h10v10 NaN"/>"#, "is no path"),
        (r#"<polygon points="10,0 20,0 20,10 x,10"/>"#, "is no list of points"),
        (r#"<g transform="turn(3)"/>"#, "is no transform"),
        ("<g>", "malformed"),
        (&"<g>".repeat(200), "nested deeper"),
    ] {
        let error = read(&svg(&format!("{square}{body}"))).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        read("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4")
            .unwrap_err()
            .to_string()
            .contains("face 0: there is no vertex 4")
    );
}
