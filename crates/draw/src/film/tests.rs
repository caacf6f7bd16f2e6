use super::{Stop, motion};
use rollatlas_core::roll::{Rolling, Searched};
use rollatlas_core::solid::{Solid, Vec3};
use rollatlas_core::tiling::Tiling;

/// Regular and irregular pairs, chiral ones among them, and a solid of another size than 1.
const PAIRS: [(&str, &str); 7] = [
    ("cube", "1u02"),
    ("tetrahedron", "1u01"),
    ("j1", "1u06"),
    ("j44", "2u05"),
    ("snub_cube", "2u02"),
    ("truncated_tetrahedron", "2u07"),
    ("box_1x1x2", "1u02"),
];

/// Holds the frames of a route against its tiles alone.
fn check(solid: &Solid, stops: &[Stop]) {
    let frames = motion::frames(solid, stops).unwrap();
    let corners = |stop: &Stop| Vec::from_iter(stop.corners.iter().map(|corner| corner.push(0.0)));
    let is_among = |point: &Vec3, points: &[Vec3]| points.iter().any(|listed| (listed - point).norm() < 1e-6);
    let spans = |points: &[Vec3]| Vec::from_iter(points.iter().map(|point| (point - points[0]).norm()));
    let mut landed = 0;
    for (number, frame) in frames.iter().enumerate() {
        assert!(frame.points.iter().all(|point| point.z > -1e-6), "it dips below the floor");
        let is_rigid =
            spans(&frame.points).iter().zip(spans(&frames[0].points)).all(|(a, b)| (a - b).abs() < 1e-6);
        assert!(is_rigid);
        if let Some(stop) = frame.rests_on {
            assert_eq!(stop, landed);
            landed += 1;
            let face = solid.map.darts_of(solid.map.face(stops[stop].dart));
            let face = Vec::from_iter(face.map(|dart| frame.points[solid.tail[dart.index()]]));
            assert!(
                corners(&stops[stop]).iter().all(|corner| is_among(corner, &face)),
                "the face is off its tile"
            );
        } else {
            let mut hinge = corners(&stops[landed - 1]);
            hinge.retain(|corner| is_among(corner, &corners(&stops[landed])));
            let touching = Vec::from_iter(frame.points.iter().copied().filter(|point| point.z < 1e-6));
            assert_eq!((hinge.len(), touching.len()), (2, 2));
            assert!(hinge.iter().all(|end| is_among(end, &touching)), "the hinge has left the shared side");
        }
        // No vertex jumps, as one would if a roll ended in another pose than the next began with.
        let reach = spans(&frame.points).into_iter().fold(0.0, f64::max);
        let before = &frames[number.saturating_sub(1)].points;
        assert!(frame.points.iter().zip(before).all(|(now, then)| (now - then).norm() < 0.4 * reach));
    }
    assert_eq!(landed, stops.len());
}

#[test]
fn the_hinge_stays_on_the_floor_and_each_move_ends_with_the_face_on_its_tile() {
    for (solid, tiling) in PAIRS {
        let (solid, tiling) = (Solid::find(solid).unwrap(), Tiling::find(tiling).unwrap());
        let graph = Rolling::new(&solid, &tiling).unwrap();
        let start = graph.representative().unwrap().position;
        let mut goal = start.tile;
        for shift in graph.component_of(start).lattice.basis() {
            goal.shift = goal.shift + shift + shift;
        }
        // A route there, and every roll from each of its positions.
        let route = graph.way(start, goal, graph.darts_on(goal.cell)).unwrap().unwrap();
        let rolls =
            route.iter().flat_map(|&from| graph.pair().rolls(from).map(move |(_, to)| vec![from, to]));
        for positions in rolls.chain([route.clone()]) {
            let stops = positions.iter().map(|at| Stop { corners: tiling.polygon(at.tile), dart: at.dart });
            check(&solid, &Vec::from_iter(stops));
        }
    }
}
