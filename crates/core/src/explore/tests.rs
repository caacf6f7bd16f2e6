use super::{Exploration, Prospect};
use crate::catalog;
use crate::lattice::Shift;
use crate::map::Face;
use crate::patch::Patch;
use crate::roll::{Class, Destination, Position, Rolling, Rule, Searched, Stance};
use crate::shapes::Tolerance;
use crate::solid::Solid;
use crate::tiling::{Tile, Tiling};
use std::sync::Arc;

/// The tiles within a radius of the origin's, the nearest first.
fn cut(tiling: &Tiling, radius: f64) -> (Vec<Tile>, Arc<Patch>) {
    let distance = |tile: &Tile| (tiling.centre(*tile) - tiling.centre(Tile::ORIGIN)).norm();
    let shifts = (-40..=40).flat_map(|x| (-40..=40).map(move |y| Shift(x, y)));
    let near = shifts.filter(|&shift| tiling.vector(shift).norm() < radius + 20.0);
    let mut tiles: Vec<Tile> =
        near.flat_map(|shift| tiling.map.faces().map(move |cell| Tile { cell, shift })).collect();
    tiles.retain(|tile| distance(tile) < radius);
    tiles.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let polygons = tiles.iter().map(|&tile| tiling.polygon(tile)).collect();
    (tiles, Arc::new(Patch::new("cut", polygons, Tolerance::EXACT.into()).unwrap()))
}

#[test]
fn a_patch_of_a_periodic_floor_agrees_with_its_class_area_and_routes() {
    let mut rng = fastrand::Rng::with_seed(24);
    let rollers =
        ["cube", "cuboctahedron", "j1", "j8", "j10", "j26", "j44", "j44_mirror", "j86", "j90", "snub_cube"];
    let mut classes = std::collections::BTreeSet::new();
    // Each floor's first solid is chosen, so that every class occurs.
    for (id, first) in [
        ("1u01", "tetrahedron"),
        ("1u02", "j7"),
        ("1u05", "j85"),
        ("1u06", "j1"),
        ("2u02", "octahedron"),
        ("2u03", "cube"),
        ("2u05", "j44"),
        ("2u09", "j26"),
        ("1u06_dual", "dodecahedron"),
        ("1u08_dual", "cube"),
    ] {
        let tiling = Tiling::find(id).unwrap();
        let (tiles, patch) = cut(&tiling, 22.0);
        let inner = tiles.len() / 25;
        let rule = if tiling.is_regular() { Rule::Shape } else { Rule::Sides };
        let solids = catalog::solids();
        for round in 0..7 {
            let solid = match round {
                0 => Solid::find(first).unwrap(),
                1 | 2 => solids[rng.usize(..solids.len())].clone(),
                _ => Solid::find(rng.choice(rollers).unwrap()).unwrap(),
            };
            let pair = format!("{} on {id}", solid.id());
            let rolling = Rolling::with_rule(&solid, &tiling, rule).unwrap();
            let exploration = Exploration::new(&solid, &patch, rule).unwrap();
            let counts = exploration.counts();
            let fitting = tiles.iter().filter(|tile| !rolling.darts_on(tile.cell).is_empty());
            assert_eq!(counts.fitting, fitting.count(), "{pair}");
            let Some(best) = rolling.representative() else { continue };
            classes.insert(best.class);

            let place =
                |tile: Tile| Tile::from(Face(tiles.iter().position(|&other| other == tile).unwrap() as u32));
            let start = Position { tile: place(best.position.tile), ..best.position };
            let (endless, finite) = (rolling.area(best.start).unwrap(), exploration.area(start).unwrap());
            for (number, &tile) in tiles.iter().enumerate() {
                // Near the rim the only way to a tile may lead outside.
                let is_reached = endless.coverage(tile).is_some();
                assert!(finite[number] == is_reached || is_reached && number > inner, "{pair}: {tile:?}");
            }
            let prospects = &exploration.prospects()[..inner];
            match best.class {
                Class::Bounded => assert!(!prospects.contains(&Prospect::Free), "{pair}"),
                Class::Quasi | Class::Plane => assert!(
                    counts.trapped < counts.fitting / 20 && !prospects.contains(&Prospect::Trapped),
                    "{pair}"
                ),
                _ => assert_eq!(exploration.prospects()[start.tile.cell.index()], Prospect::Free, "{pair}"),
            }
            let area = exploration.area(exploration.best_position().unwrap()).unwrap();
            assert_eq!(area.into_iter().filter(|&is_reached| is_reached).count(), counts.reached, "{pair}");

            let tile = tiles[rng.usize(..inner / 4)];
            let mut goals = vec![(Destination::Tile(tile), Destination::Tile(place(tile)))];
            if let Some(&dart) = rng.choice(rolling.darts_on(tile.cell)) {
                let face = solid.map.face(dart);
                goals.push((Destination::Face(tile, face), Destination::Face(place(tile), face)));
            }
            for (destination, goal) in goals {
                let Some(moves) = rolling.route(best.start, destination).unwrap() else {
                    assert_eq!(exploration.route_from(start, goal).unwrap(), None, "{pair}");
                    continue;
                };
                if moves.iter().all(|step| tiles.contains(&step.to.tile)) {
                    let steps = exploration.route_from(start, goal).unwrap().unwrap();
                    assert_eq!(steps.len(), moves.len(), "{pair}");
                    let mut position = best.position;
                    for step in steps {
                        position = rolling.pair().roll(position, step.over).unwrap();
                        let Stance { tile, face, side } = position.stance(&solid);
                        assert_eq!(step.to, Stance { tile: place(tile), face, side }, "{pair}");
                    }
                    assert_eq!(position.tile, tile, "{pair}");
                }
            }
        }
    }
    assert_eq!(
        Vec::from_iter(classes),
        [Class::Bounded, Class::Band, Class::Hollow, Class::Quasi, Class::Plane]
    );
}
