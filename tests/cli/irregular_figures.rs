//! Irregular solids and floors in figures, in the tables of rollers, and in the words of `inspect`.

use super::Desk;

const CAVEAT: &str = "Fit by sides";

/// The number of letters that a figure shows.
fn letters(svg: &str) -> usize {
    svg.matches("<use").count()
}

#[test]
fn inspect_gives_the_size_the_rule_and_a_near_miss() {
    let desk = Desk::new();
    let brick = desk.ok("inspect box_1x1x2 1u02");
    assert!(brick.starts_with("box_1x1x2 (1 × 1 × 2 box) on 1u02"), "{brick}");
    assert!(brick.contains("longest edge = 2 × the floor's longest side") && !brick.contains(CAVEAT));

    let missed = desk.ok("inspect triakis_icosahedron 1u09_dual");
    assert!(missed.contains("No face of the solid has the shape of a tile."));
    assert!(missed.contains("near miss  face 0 is 0.84"), "{missed}");

    let rubber = desk.ok("inspect d30 rhombille --fit sides");
    assert!(rubber.contains(CAVEAT) && !rubber.contains("size"), "{rubber}");
    assert!(desk.ok("inspect d30 Cairo --fit sides").contains("has as many sides as a tile."));
}

#[test]
fn every_panel_shows_the_rule_sides_even_without_a_title() {
    let desk = Desk::new();
    for panel in ["sheet", "area", "stability", "net", "solid", "adjacency"] {
        // A cube lies on squares under both rules, so the two figures differ only in what they say.
        let [shape, sides] = ["shape", "sides"].map(|fit| {
            desk.ok(&format!("figure cube 1u02 --fit {fit} --panel {panel} --no-title -o {fit}.svg"));
            desk.read(&format!("{fit}.svg"))
        });
        assert!(sides.contains(CAVEAT) && !shape.contains(CAVEAT), "{panel}");
        assert!(letters(&sides) > letters(&shape) + CAVEAT.len(), "{panel}");
    }
    desk.refused("figure d30 --fit sides -o alone.svg", "--fit takes a solid and a tiling");
}

#[test]
fn an_irregular_floor_is_not_called_uniform() {
    let desk = Desk::new();
    desk.ok("figure 1u09_dual -o floor.svg");
    assert!(
        desk.read("floor.svg").contains("V3.12². tiling 1u09_dual: irregular tiles, with the symmetry p6m")
    );
}

#[test]
fn all_that_is_drawn_of_a_run_follows_its_rule() {
    let desk = Desk::new();
    desk.ok("run --solids d10,box_1x2x3 --tilings 1u02,rhombille --fit sides -o run");
    desk.ok("matrix run --no-title -o run/figures/chosen.svg");
    desk.ok("diff run run --figure run/figures/changes.svg");
    for file in desk.files("run/figures").keys().filter(|file| !file.starts_with('.')) {
        assert!(desk.read(&format!("run/figures/{file}")).contains(CAVEAT), "{file}");
    }
    let table = desk.read("run/figures/plane-rollers.tex");
    assert!(
        table.contains("1-uniform tilings (1 of 11)")
            && table.contains("Floors with 2 orbits of vertices (1)")
    );
    assert!(table.contains(r"1 $\times$ 2 $\times$ 3 box"), "{table}");
}

#[test]
fn the_figure_of_a_diff_follows_the_rule_of_a_table_of_pairs() {
    let desk = Desk::new();
    for fit in ["shape", "sides"] {
        desk.ok(&format!("run --tables-only --solids d10 --tilings 1u02 --fit {fit} -o {fit}"));
    }
    desk.ok("diff sides/pairs.csv sides/pairs.csv --figure same.svg");
    assert!(desk.read("same.svg").contains(CAVEAT));
    desk.expect(1, "diff shape sides/pairs.csv --figure other.svg");
    assert!(desk.read("other.svg").contains("fits by shape, and the new one by sides"));
}
