use crate::Desk;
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
            .contains("| 1u06 | 3².4.3.4 | cuboctahedron, j26, j31 | j1, j29 |")
    );
    assert!(desk.read("run/figures/plane-rollers.tex").contains(r"1u04 & $3^4.6$ &  & hexagonal\_"));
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

#[test]
fn every_panel_is_drawn_for_every_class() {
    let desk = Desk::new();
    for pair in ["cube 1u01", "j74 2u09", "j26 2u09", "j44 2u05", "j84 1u04", "prism_40 1u02"] {
        for panel in ["sheet", "area", "stability", "net", "solid", "adjacency"] {
            desk.ok(&format!("figure {pair} --panel {panel} -o f.svg"));
            let tree = resvg::usvg::Tree::from_str(&desk.read("f.svg"), &Default::default()).unwrap();
            assert!(tree.root().children().len() >= 4, "{pair} {panel}");
        }
    }
    desk.refused("figure cube 1u02 -o f.gif", ".svg, .png or .pdf");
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
