use super::{ReadPatch, parse, write};
use rollatlas_core::error::Result;
use rollatlas_core::map::Face;
use rollatlas_core::patch::Aperiodic;
use rollatlas_core::shapes::{self, Tolerance};

pub fn read(text: &str) -> Result<ReadPatch> {
    parse("file", text.as_bytes(), Tolerance::default())
}

pub fn svg(body: &str) -> String {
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
fn a_face_of_a_mesh_must_have_its_vertices() {
    let error = read("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4").unwrap_err().to_string();
    assert!(error.contains("face 0: there is no vertex 4"), "{error}");
}

#[test]
fn slender_tiles_are_glued_along_their_long_sides() {
    let patch =
        read("{polygons: [[[0,0],[100,0],[100,1],[0,1]], [[0,1],[100,1],[100,2],[0,2]]]}").unwrap().patch;
    assert_eq!((patch.tiles(), patch.parts()), (2, 1));
}
