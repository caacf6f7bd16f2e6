use crate::Desk;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use std::fs;

/// The picture on the screen once a GIF has played, and the number of its frames.
fn played(bytes: &[u8]) -> (Vec<[u8; 4]>, usize) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let mut frames = 0;
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.palette.is_none());
        frames += 1;
        let [left, top, own_width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, pixel) in
            frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0)
        {
            screen[(top + at / own_width) * width + left + at % own_width] = *pixel;
        }
    }
    (screen, frames)
}

#[test]
fn a_gif_ends_on_the_picture_that_the_svg_shows_as_a_still() {
    let desk = Desk::new();
    desk.write("board.txt", "1.\n.3\n");
    for line in ["figure cube 1u02 --to 0,2,1", "puzzle roll board.txt"] {
        desk.ok(&format!("{line} --width 60mm --animate -o film.gif"));
        desk.ok(&format!("{line} --width 60mm --animate -o film.svg"));
        let svg = desk.read("film.svg");
        assert!(!svg.contains("<script"));
        let (screen, frames) = played(&fs::read(desk.path("film.gif")).unwrap());
        assert!(frames > 20 && svg.matches("<animate ").count() > frames);

        let tree = usvg::Tree::from_str(&svg, &usvg::Options::default()).unwrap();
        let scale = 283.0 / tree.size().width();
        let mut still = Pixmap::new(283, screen.len() as u32 / 283).unwrap();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut still.as_mut());
        let differs =
            |(a, b): &(&[u8; 4], &[u8; 4])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 40);
        assert_eq!(still.data().as_chunks::<4>().0.iter().zip(&screen).filter(differs).count(), 0, "{line}");
    }
}

#[test]
fn twenty_moves_of_a_solid_with_many_faces_take_less_than_two_megabytes() {
    let desk = Desk::new();
    let route = "icosahedron 1u01 --to 0,10,0";
    assert_eq!(desk.json(&format!("inspect {route}"))["moves"].as_array().unwrap().len(), 20);
    for file in ["film.gif", "film.svg"] {
        desk.ok(&format!("figure {route} --animate -o {file}"));
        assert!(fs::metadata(desk.path(file)).unwrap().len() < 2_000_000);
    }
}

#[test]
fn irregular_pairs_designs_and_routes_without_a_move_have_films() {
    let desk = Desk::new();
    for line in [
        "figure box_1x1x2 @data/examples/box-floor.json --to 0,1,0",
        "figure cube 1u02 --to 0,0,0",
        "puzzle design octahedron 1u01 --size 8",
    ] {
        desk.ok(&format!("{line} --animate -o film.svg"));
        assert!(desk.read("film.svg").contains("<animate "), "{line}");
    }
}

#[test]
fn what_cannot_be_filmed_is_refused_with_the_reason() {
    let desk = Desk::new();
    desk.write("board.txt", "11\n");
    for (line, cause) in [
        ("figure cube 1u02 --animate -o a.gif", "--to"),
        ("figure cube 1u02 --to 0,1,0 -o a.gif", "needs --animate"),
        ("figure cube 1u02 --to 0,1,0 --animate -o a.png", ".gif or .svg"),
        ("figure cube 1u02 --to 0,1,0 --animate --panel net -o a.gif", "--panel"),
        ("figure d30 rhombille --fit sides --to 0,1,0 --animate -o a.gif", "rigid solid"),
        ("figure cube 1u01 --to 0,1,0 --animate -o a.gif", "no way"),
        ("figure cube 1u02 --to 0,201,0 --animate -o a.gif", "the limit for a film is 200"),
        ("puzzle roll board.txt --animate -o a.gif", "no route to film"),
        ("puzzle design cube 1u02 --no-answer --animate -o a.gif", "--no-answer"),
    ] {
        desk.refused(line, cause);
    }
    assert_eq!(desk.files(".").len(), 1);
}
