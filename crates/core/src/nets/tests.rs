use super::*;

use rayon::prelude::*;
use std::collections::BTreeSet;

fn solid(id: &str) -> Solid {
    Solid::find(id).unwrap()
}

fn ids(survey: &Survey) -> Vec<&str> {
    survey.tessellations.iter().map(|found| found.tiling.id.as_str()).collect()
}

#[test]
fn trees_and_nets_are_as_many_as_is_known() {
    for (id, trees, nets) in
        [("tetrahedron", 16, 2), ("cube", 384, 11), ("octahedron", 384, 11), ("j1", 45, 8)]
    {
        let skeleton = Skeleton::new(&solid(id), |_| true);
        let mut counts = (0, 0);
        assert!(skeleton.each_tree(u64::MAX, |cut| {
            counts = (counts.0 + 1, counts.1 + usize::from(skeleton.is_first_of_its_kind(cut)));
            ControlFlow::Continue(())
        }));
        assert_eq!(counts, (trees, nets), "{id}");
    }
}

#[test]
fn all_eleven_nets_of_the_cube_tile() {
    let cube = solid("cube");
    let mut outline = Outline::default();
    let mut tiling = BTreeSet::new();
    let skeleton = Skeleton::new(&cube, |_| true);
    skeleton.each_tree(u64::MAX, |cut| {
        outline.trace(&cube.map, &skeleton, cut);
        criteria::gluings(&outline.directions, |partner| {
            assert!((0..partner.len()).all(|edge| partner[partner[edge]] == edge));
            if skeleton.is_first_of_its_kind(cut) {
                tiling.insert(cut);
            }
        });
        ControlFlow::Continue(())
    });
    assert_eq!(tiling.len(), 11);
}

#[test]
fn pruning_loses_no_tiling_and_a_sample_invents_none() {
    for solid in ["j87", "hexagonal_antiprism", "j3", "truncated_tetrahedron"].map(solid) {
        let pruned = search(&solid, u64::MAX, 1).unwrap();
        let sample = search(&solid, 2_000, 1).unwrap();
        assert_eq!(
            ids(&pruned),
            ids(&search_in(&solid, &Skeleton::new(&solid, |_| true), u64::MAX, 1).unwrap())
        );
        assert!(ids(&sample).iter().all(|id| ids(&pruned).contains(id)));
        assert!(solid.id != "j87" || sample.thoroughness.method() == Method::Seeded);
    }
}

/// J89 and J90 take seconds each; `make nets` finds them, and an end-to-end test checks its table.
#[test]
fn the_thesis_classes_hold_on_a_tiling_by_nets_whose_copies_have_each_face_once() {
    let plane = "tetrahedron cube octahedron icosahedron j8 j10 j12 j13 j17 j50 j51 j84 j86 j87 j88"
        .split(' ')
        .map(|id| (id, Class::Plane));
    let band = "hexagonal_antiprism j1 j14 j15 j16 j49".split(' ').map(|id| (id, Class::Band));
    plane.chain(band).par_bridge().for_each(|(id, class)| {
        let solid = solid(id);
        let survey = search(&solid, u64::MAX, 1).unwrap();
        let found = survey.tessellations.iter().find(|found| found.verdict.class() == class).expect(id);
        let spread = |mut tiles: Vec<Tile>, most: usize, crosses: &dyn Fn(Tile, usize) -> bool| {
            let mut read = 0;
            while let Some(&tile) = tiles.get(read).filter(|_| tiles.len() < most) {
                read += 1;
                let next = (0..found.tiling.map.sides(tile.cell)).filter(|&side| crosses(tile, side));
                let new: Vec<Tile> = next
                    .map(|side| found.tiling.neighbour(tile, side).0)
                    .filter(|next| !tiles.contains(next))
                    .collect();
                tiles.extend(new);
            }
            tiles
        };
        let origin = vec![Tile { cell: Face(0), shift: Default::default() }];
        let net_tiles = found.net_tiles(&spread(origin.clone(), 1500, &|_, _| true));
        let net_tile = |tile: Tile| net_tiles.iter().find(|net_tile| net_tile.tile == tile).unwrap();
        let mut faces: Vec<Face> = spread(origin, 100, &|tile, side| !net_tile(tile).on_boundary[side])
            .into_iter()
            .map(|tile| net_tile(tile).face)
            .collect();
        faces.sort();
        assert!(faces.into_iter().eq(solid.map.faces()), "{id}");
    });
}

#[test]
fn each_tessellation_has_a_row_and_the_tally_counts_every_solid() {
    let surveys = ["cube", "dodecahedron", "snub_cube"].map(|id| search(&solid(id), 100, 1).unwrap());
    assert_eq!(NetCount::of(&surveys), NetCount { tiling: 1, excluded: 1, open: 1 });

    let row = serde_json::json!({
        "solid": "cube", "tiling": "1u02", "class": "plane", "stable": true, "k": 1, "vertex_types": "4^4",
        "search": "exhaustive", "trees": surveys[0].tried,
    });
    assert_eq!(
        serde_json::to_value(surveys[0].rows().collect::<Vec<_>>()).unwrap(),
        serde_json::json!([row])
    );
}
