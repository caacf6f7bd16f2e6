//! Knows a die as it is printed, whose rounded edges no tolerance can read.

use super::hull::Hull;
use rollatlas_core::error::{Error, fault};
use rollatlas_core::solid::{Vec3, area_vector};
use rustc_hash::FxHashMap;

/// The dice that have names.
const FACES: [usize; 7] = [4, 6, 8, 10, 12, 20, 30];
/// Triangles lie in one face if their unit normals agree to one part in this many.
const NORMAL_STEPS: f64 = 200.0;
/// The least and the most of a rounded die's surface that is flat.
const FLAT_SHARE: std::ops::Range<f64> = 0.25..0.99;

/// The refusal of a hull that has as many large faces as a die, and far more small ones between them.
pub fn refusal(points: &[Vec3], hull: &Hull) -> Option<Error> {
    let mut areas = FxHashMap::<[i32; 3], f64>::default();
    for (&(a, b), &c) in hull {
        let area = area_vector(&[points[a], points[b], points[c]]);
        let direction = (area.normalize() * NORMAL_STEPS).map(|part| part.round() as i32);
        *areas.entry(direction.into()).or_default() += area.norm();
    }
    let largest = areas.values().copied().fold(0.0, f64::max);
    let large: Vec<f64> = areas.values().copied().filter(|&area| area > largest / 2.0).collect();
    let (faces, flat) = (large.len(), large.iter().sum::<f64>() / areas.values().sum::<f64>());
    (FACES.contains(&faces) && FLAT_SHARE.contains(&flat) && areas.len() > 10 * faces).then(|| {
        fault!(NotConvex: "this looks like a die with {faces} faces and rounded edges, which cannot be rolled edge over edge; the name d{faces} gives the ideal one")
    })
}
