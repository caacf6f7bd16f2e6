//! All the names that one solid or tiling answers to.

use super::{COMMON_NAMES, SYNONYMS, TENS, UNITS, polygon_sides};
use crate::catalog::solids::{Family, mirror, prismatic};
use crate::catalog::tilings::{full_name, tiling_id};
use crate::solid::Solid;
use crate::tiling::{Form, Hand};
use serde::Serialize;

/// The names of one solid or tiling, for a search of its own such as the atlas's. Each stands for all
/// its spellings: in any case and punctuation, and with vertex types read from any corner.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Names {
    /// Its common names, if it is a tiling that has any, the usual one first.
    pub common: Vec<&'static str>,
    /// Every name, the usual ones too. A mirror image has the names of its original.
    pub all: Vec<String>,
    /// Whether they name it with `mirror` after them: it is a mirror image, or has no hand.
    pub with_mirror: bool,
}

impl Names {
    /// A solid's id, name, synonyms and numbers.
    pub fn of_solid(solid: &Solid) -> Names {
        let is_image = solid.id.ends_with("_mirror");
        let other = mirror(solid.clone());
        let original = if is_image { &other } else { solid };
        let mut all = vec![original.id.clone(), original.name.clone()];
        all.extend(SYNONYMS.iter().filter(|(_, id)| *id == original.id).map(|(name, _)| name.to_string()));
        if let Family::Johnson(number) = Family::of(solid) {
            all.push(format!("johnson {number}"));
        }
        let round = solid.map.face_count() - 2;
        for (family, anti, sides) in [("prism", false, round), ("antiprism", true, round / 2)] {
            if prismatic(sides, anti).is_ok_and(|prism| prism.id == solid.id) {
                all.push(format!("{family} {sides}"));
                all.extend(polygon_names(sides).iter().map(|polygon| format!("{polygon} {family}")));
            }
        }
        Names { common: Vec::new(), all, with_mirror: is_image || other.id == solid.id }
    }

    /// A tiling's ids, vertex types and common names.
    pub fn of_tiling(form: &Form) -> Names {
        let id = tiling_id(form);
        let name = full_name(form);
        let common: Vec<&str> =
            COMMON_NAMES.iter().filter(|(_, types)| *types == name).map(|(common, _)| *common).collect();
        let mut all = vec![
            id.trim_end_matches("_mirror").to_string(),
            format!("{}u-{:016x}", form.vertex_types.len(), form.digest),
            name,
        ];
        if !form.is_regular() {
            all.remove(1);
        }
        all.dedup();
        all.extend(common.iter().map(ToString::to_string));
        Names { common, all, with_mirror: id.ends_with("_mirror") || form.hand == Hand::Achiral }
    }
}

/// The names that [`polygon_sides`] reads as this number, but for other endings than `gonal`, and "kai".
fn polygon_names(sides: usize) -> Vec<String> {
    let mut names = ["triangular", "triangle", "square"].map(String::from).to_vec();
    names.extend([sides.to_string(), format!("{sides}gonal")]);
    for unit in UNITS[sides % 10] {
        names.push(format!("{unit}decagonal"));
        names.extend(TENS.iter().map(|(ten, _)| format!("{ten}{unit}gonal")));
    }
    names.retain(|name| polygon_sides(name) == Some(sides));
    names
}

#[test]
fn every_synonym_and_common_name_is_listed_for_its_entry() {
    for (synonym, _) in SYNONYMS {
        let names = Names::of_solid(&super::named_solid(synonym).unwrap().unwrap());
        assert!(names.all.iter().any(|name| name == synonym), "{synonym}");
    }
    for (common, _) in COMMON_NAMES {
        let names = Names::of_tiling(&super::named_tiling(common, &|_, _| Ok(None)).unwrap().unwrap());
        assert!(names.all.iter().any(|name| name == common), "{common}");
    }
    for sides in 3..100 {
        assert!(polygon_names(sides).len() > 2, "{sides} has no Greek name");
    }
}
