//! Ids and names as people type them.

mod all;
mod notation;

pub use all::Names;
pub use notation::parse_vertex_types;

use super::embedded::thesis_tilings;
use super::irregular_solids::{self, catalan_solids, cuboid, dual_prismatic};
use super::laves;
use super::solids::{Family, mirror, prismatic, solids};
use super::tilings::{
    LABELLED_K, enumerated, full_name, in_catalog_hand, labelled_tilings, thesis_name, thesis_namesakes,
    tiling_id,
};
use crate::error::{Error, Result, ensure, fault, quote};
use crate::limits;
use crate::map::Dart;
use crate::solid::Solid;
use crate::tiling::enumerate::branches;
use crate::tiling::{Form, VertexType};
use rayon::prelude::*;

const SYNONYMS: &[(&str, &str)] = &[
    ("hexahedron", "cube"),
    ("die", "cube"),
    ("triangular pyramid", "tetrahedron"),
    ("square bipyramid", "octahedron"),
    ("small rhombicuboctahedron", "rhombicuboctahedron"),
    ("small rhombicosidodecahedron", "rhombicosidodecahedron"),
    ("pseudorhombicuboctahedron", "j37"),
    ("d4", "tetrahedron"),
    ("d6", "cube"),
    ("d8", "octahedron"),
    ("d12", "dodecahedron"),
    ("d20", "icosahedron"),
    ("d10", "pentagonal_trapezohedron"),
    ("d24", "deltoidal_icositetrahedron"),
    ("d30", "rhombic_triacontahedron"),
    ("d48", "disdyakis_dodecahedron"),
    ("d60", "deltoidal_hexecontahedron"),
    ("d120", "disdyakis_triacontahedron"),
    ("tetrakis cube", "tetrakis_hexahedron"),
    ("hexakis octahedron", "disdyakis_dodecahedron"),
    ("hexakis icosahedron", "disdyakis_triacontahedron"),
    ("trapezoidal icositetrahedron", "deltoidal_icositetrahedron"),
    ("trapezoidal hexecontahedron", "deltoidal_hexecontahedron"),
    ("truncated hexahedron", "truncated_cube"),
    ("cubeoctahedron", "cuboctahedron"),
    ("triangular gyrobicupola", "cuboctahedron"),
    ("pentagonal gyrobirotunda", "icosidodecahedron"),
    ("elongated square orthobicupola", "rhombicuboctahedron"),
    ("great rhombicuboctahedron", "truncated_cuboctahedron"),
    ("rhombitruncated cuboctahedron", "truncated_cuboctahedron"),
    ("great rhombicosidodecahedron", "truncated_icosidodecahedron"),
    ("rhombitruncated icosidodecahedron", "truncated_icosidodecahedron"),
    ("snub cuboctahedron", "snub_cube"),
    ("snub hexahedron", "snub_cube"),
    ("snub icosidodecahedron", "snub_dodecahedron"),
];

const COMMON_NAMES: &[(&str, &str)] = &[
    ("triangular", "3^6"),
    ("square", "4^4"),
    ("hexagonal", "6^3"),
    ("snub hexagonal", "3^4.6"),
    ("elongated triangular", "3^3.4^2"),
    ("snub square", "3^2.4.3.4"),
    ("rhombitrihexagonal", "3.4.6.4"),
    ("trihexagonal", "3.6.3.6"),
    ("kagome", "3.6.3.6"),
    ("truncated hexagonal", "3.12^2"),
    ("truncated trihexagonal", "4.6.12"),
    ("truncated square", "4.8^2"),
    ("snub trihexagonal", "3^4.6"),
    ("small rhombitrihexagonal", "3.4.6.4"),
    ("great rhombitrihexagonal", "4.6.12"),
    ("rhombitruncated trihexagonal", "4.6.12"),
    ("honeycomb", "6^3"),
    // Conway's names.
    ("deltille", "3^6"),
    ("quadrille", "4^4"),
    ("hextille", "6^3"),
    ("snub hextille", "3^4.6"),
    ("isosnub quadrille", "3^3.4^2"),
    ("snub quadrille", "3^2.4.3.4"),
    ("rhombihexadeltille", "3.4.6.4"),
    ("hexadeltille", "3.6.3.6"),
    ("truncated hextille", "3.12^2"),
    ("truncated hexadeltille", "4.6.12"),
    ("truncated quadrille", "4.8^2"),
    // The Laves tilings.
    ("floret pentagonal", "V3^4.6"),
    ("floret", "V3^4.6"),
    ("prismatic pentagonal", "V3^3.4^2"),
    ("Cairo", "V3^2.4.3.4"),
    ("Cairo pentagonal", "V3^2.4.3.4"),
    ("deltoidal trihexagonal", "V3.4.6.4"),
    ("tetrille", "V3.4.6.4"),
    ("rhombille", "V3.6.3.6"),
    ("triakis triangular", "V3.12^2"),
    ("kisdeltille", "V3.12^2"),
    ("kisrhombille", "V4.6.12"),
    ("tetrakis square", "V4.8^2"),
    ("kisquadrille", "V4.8^2"),
];

/// The Greek numerals of polygons' names, in each spelling.
const UNITS: [&[&str]; 10] = [
    &[""],
    &["hen", "hena", "un"],
    &["do", "di", "duo"],
    &["tri", "tris"],
    &["tetra"],
    &["penta"],
    &["hexa"],
    &["hepta", "septa"],
    &["octa", "octo"],
    &["ennea", "nona"],
];
const TENS: [(&str, usize); 10] = [
    ("icosa", 20),
    ("icosi", 20),
    ("triaconta", 30),
    ("tetraconta", 40),
    ("pentaconta", 50),
    ("hexaconta", 60),
    ("heptaconta", 70),
    ("octaconta", 80),
    ("enneaconta", 90),
    ("", 0),
];

/// Letters and digits only, in lower case.
fn key(text: &str) -> String {
    text.to_lowercase().replace("dipyramid", "bipyramid").chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The text in lower case, and whether `_mirror` stood after it.
fn without_mirror(text: &str) -> (String, bool) {
    let text = text.trim().to_lowercase();
    match text.strip_suffix("mirror").or(text.strip_suffix("(mirror)")) {
        Some(rest) => (rest.trim_end_matches(['_', '-', ' ']).to_string(), true),
        None => (text, false),
    }
}

/// What stands before `_dual`, or after `dual of`.
fn without_dual(name: &str) -> Option<&str> {
    let original = name.strip_suffix("dual").or_else(|| name.strip_prefix("dual of"))?;
    Some(original.trim_matches(['_', '-', ' ']))
        .filter(|original| !original.is_empty() && !original.contains("dual"))
}

/// The edges of `box_1x2x3` or `1 × 2 × 3 box`.
fn box_edges(name: &str) -> Option<[u32; 3]> {
    let edges = ["box", "brick", "cuboid"]
        .iter()
        .find_map(|noun| name.strip_prefix(noun).or(name.strip_suffix(noun)))?;
    let edges = edges.trim_matches(['_', '-', ' ']).split(['x', '×']).map(|edge| edge.trim().parse().ok());
    edges.collect::<Option<Vec<u32>>>()?.try_into().ok()
}

/// The sides of a polygon below a hundred by its name, as in `heptagonal` or `icositetragon`, or of any
/// by its number, as in `7gonal`.
fn polygon_sides(name: &str) -> Option<usize> {
    let unit = |word: &str| UNITS.iter().position(|spellings| spellings.contains(&word));
    let stem = ["gonal", "gon", "sided"].iter().find_map(|ending| name.strip_suffix(ending));
    match (name, stem) {
        ("triangular" | "triangle", _) => Some(3),
        ("square", _) => Some(4),
        (_, None) => name.parse().ok(),
        (_, Some(stem)) => {
            // "Kai" is the Greek "and", which may stand between tens and units.
            let stem = stem.replace("kai", "");
            let teen = || Some(10 + unit(stem.strip_suffix("deca")?)?);
            let other = || TENS.iter().find_map(|(ten, value)| Some(value + unit(stem.strip_prefix(ten)?)?));
            stem.parse().ok().or_else(teen).or_else(other)
        }
    }
}

/// The solid whose vertices are all alike and of this type. J37, whose vertices only look alike, is not meant.
fn uniform_solid(vertex: &VertexType) -> Option<Solid> {
    let has_vertex = |solid: &&Solid| {
        let cycle: Vec<u8> = solid.map.around(Dart(0)).map(|dart| solid.map.size(dart) as u8).collect();
        !matches!(Family::of(solid), Family::Johnson(_)) && VertexType::new(&cycle) == *vertex
    };
    solids().iter().find(has_vertex).cloned()
}

/// The solid with this id or name, if there is one.
pub fn named_solid(text: &str) -> Result<Option<Solid>> {
    let (name, mirrored) = without_mirror(text);
    let in_hand = |solid| if mirrored { mirror(solid) } else { solid };
    if let Some((types, None)) = parse_vertex_types(&name).filter(|(types, _)| types.len() == 1) {
        return Ok(uniform_solid(&types[0]).map(in_hand));
    }
    if let Some([vertex]) = notation::dual_of(&name).as_deref() {
        return uniform_solid(vertex).map(|solid| irregular_solids::dual(&solid).map(in_hand)).transpose();
    }
    if let Some(original) = without_dual(&name) {
        return named_solid(original)?.map(|solid| irregular_solids::dual(&solid).map(in_hand)).transpose();
    }
    if let Some(edges) = box_edges(&name) {
        return cuboid(edges).map(Some);
    }
    // Dropping punctuation must not join digits: `j1.5` is not J15.
    if name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count() > 1 {
        return Ok(None);
    }
    let name = key(&name);
    let name = SYNONYMS.iter().find(|(other, _)| key(other) == name).map_or(name, |(_, id)| key(id));
    let number = |prefix: &str| name.strip_prefix(prefix).and_then(|number| number.parse::<usize>().ok());
    let order = |family: &str| number(family).or_else(|| polygon_sides(name.strip_suffix(family)?));
    let id = number("j").or(number("johnson")).map_or(name.clone(), |number| format!("j{number}"));
    let is_it = |solid: &&Solid| key(&solid.id) == id || key(&solid.name) == id;
    let found = match (order("prism"), order("antiprism")) {
        (Some(sides), _) => Some(prismatic(sides, false)?),
        (_, Some(sides)) => Some(prismatic(sides, true)?),
        _ => solids().iter().find(is_it).or_else(|| catalan_solids().iter().find(is_it)).cloned(),
    };
    // The triangular and the pentagonal bipyramid are Johnson's, which have just been found.
    let found = match (found, order("bipyramid"), order("trapezohedron")) {
        (None, Some(sides), _) => Some(dual_prismatic(sides, false)?),
        (None, _, Some(sides)) => Some(dual_prismatic(sides, true)?),
        (found, ..) => found,
    };
    Ok(found.map(in_hand))
}

/// Lists the entries that contain the text, or else those spelt most like it.
fn unknown(kind: &str, text: &str, known: impl Iterator<Item = (String, String)>) -> Error {
    let wanted = key(&text.chars().take(100).collect::<String>());
    let distance = |name: &str| {
        if key(name).contains(&wanted) { 0 } else { strsim::damerau_levenshtein(&key(name), &wanted) }
    };
    let mut ranked: Vec<_> = known.map(|(id, name)| (distance(&id).min(distance(&name)), id, name)).collect();
    ranked.sort_by_key(|entry| entry.0);
    let closest = ranked.iter().take_while(|entry| entry.0 == ranked[0].0 && 2 * entry.0 <= wanted.len());
    let shown = |(_, id, name): &(usize, String, String)| {
        if key(id) == key(name) { id.clone() } else { format!("{id} ({name})") }
    };
    // A near miss among numbers is another thing altogether: d10 is not J10.
    let is_numeric = wanted.contains(char::is_numeric) && wanted.matches(char::is_alphabetic).count() < 3;
    let hint = candidates(closest.filter(|_| !is_numeric).map(shown).collect());
    fault!(
        UnknownName: "{} is no {kind}'s id or name, and no file{hint}; `rollatlas {kind}s` lists the catalog",
        quote(text)
    )
}

fn candidates(mut names: Vec<String>) -> String {
    const SHOWN: usize = 12;
    if names.len() > SHOWN {
        let more = names.split_off(SHOWN).len();
        names.push(format!("and {more} more"));
    }
    if names.is_empty() { String::new() } else { format!("; candidates: {}", names.join(", ")) }
}

/// The refusal of a digest of an irregular solid or floor, if the text is one.
fn stored_elsewhere(text: &str) -> Option<Error> {
    super::namesakes::DigestId::parse(text).map(|_| {
        fault!(UnknownName: "{text} is the digest of a file; give that file, or with --from a run that has it")
    })
}

/// Why no solid has this name, and what may have been meant.
pub fn unknown_solid(text: &str) -> Error {
    let (name, _) = without_mirror(text);
    if let Some(error) = stored_elsewhere(text) {
        return error;
    }
    let types = parse_vertex_types(&name).map(|(types, _)| types).or_else(|| notation::dual_of(&name));
    let is_flat = |types: &Vec<VertexType>| types.iter().all(|vertex| VertexType::all().contains(vertex));
    if split_id(&name).is_some() || types.as_ref().is_some_and(is_flat) {
        return fault!(Mistaken: "{} names a tiling, where a solid is expected", quote(text));
    }
    if name.strip_prefix('d').is_some_and(|faces| faces.parse::<u32>().is_ok()) {
        return fault!(UnknownName: "{} is not one of the dice d4, d6, d8, d10, d12, d20, d24, d30, d48, d60 and d120; bipyramid_N and trapezohedron_N have 2N faces", quote(text));
    }
    unknown(
        "solid",
        text,
        solids().iter().chain(catalan_solids()).map(|solid| (solid.id.clone(), solid.name.clone())),
    )
}

/// Why no tiling has this name, and what may have been meant.
pub fn unknown_tiling(text: &str) -> Error {
    if let Ok(Some(solid)) = named_solid(text) {
        return fault!(Mistaken: "{} is a solid, where a tiling is expected", solid.id);
    }
    if let Some(error) = stored_elsewhere(text) {
        return error;
    }
    if let Some((types, _)) = parse_vertex_types(&text.trim().to_lowercase()) {
        let most = limits::NAMED_K;
        let why = match types.iter().find(|vertex| !VertexType::all().contains(vertex)) {
            Some(vertex) => format!("no tiling of the plane has a vertex {vertex}"),
            None if types.len() > most => format!("a name may list {most} orbits; give the id"),
            None => {
                "none has just these orbits of vertices; a name repeats a type for each of its orbits".into()
            }
        };
        return fault!(UnknownName: "{} is no tiling's id or name: {why}", quote(text));
    }
    let common = COMMON_NAMES.iter().map(|&(name, types)| (name.to_string(), types.to_string()));
    unknown(
        "tiling",
        text,
        labelled_tilings().into_iter().map(|(id, form)| (id, full_name(&form))).chain(common),
    )
}

/// The k of an id, and what follows its `u`.
pub fn split_id(name: &str) -> Option<(u32, &str)> {
    name.split_once('u').and_then(|(k, rest)| Some((k.parse().ok()?, rest)))
}

/// The tiling with this id or name, if there is one. `stored` is given the k and the id, to look
/// them up among those of a run, which spares enumerating.
pub fn named_tiling(text: &str, stored: &dyn Fn(u32, &str) -> Result<Option<Form>>) -> Result<Option<Form>> {
    let (name, mirrored) = without_mirror(text);
    let in_hand = |form: Form| if mirrored { form.mirror() } else { form };
    if name.starts_with("floor_") {
        return Ok(stored(0, &name)?.map(in_catalog_hand).map(in_hand));
    }
    if let Some(original) = without_dual(&name) {
        return named_tiling(original, &|_, _| Ok(None))?
            .map(|form| laves::dual(&form).map(in_hand))
            .transpose();
    }
    let typed = key(&name);
    let bare = ["tiling", "tessellation", "grid"].iter().find_map(|noun| typed.strip_suffix(noun));
    let common = COMMON_NAMES.iter().find(|(common, _)| key(common) == bare.unwrap_or(&typed));
    let found = match split_id(&name) {
        Some((k, rest)) => match stored(k, &name)? {
            Some(form) => Some(in_catalog_hand(form)),
            None => by_id(k, rest)?,
        },
        None => {
            let name = common.map_or(name, |(_, types)| types.to_lowercase());
            match notation::dual_of(&name) {
                Some(types) => thesis_tilings()
                    .iter()
                    .find(|form| form.vertex_types == types)
                    .map(laves::dual)
                    .transpose()?,
                None => by_vertex_types(&name)?,
            }
        }
    };
    Ok(found.map(in_hand))
}

fn by_id(k: u32, rest: &str) -> Result<Option<Form>> {
    if let Some(digest) =
        rest.strip_prefix('-').filter(|hex| hex.len() == 16).and_then(|hex| u64::from_str_radix(hex, 16).ok())
    {
        ensure!(
            (1..=limits::LOOKUP_K).contains(&k),
            OutOfRange: "an id is looked up by enumerating, for k up to {}; give the file of {k}u{rest}, as `settle` writes into witnesses/, or a run that has it: with --from, or in Python its form to Tiling.from_form",
            limits::LOOKUP_K
        );
        let matches = |form: &Form| form.digest == digest && form.vertex_types.len() == k as usize;
        return Ok(branches(k)
            .par_iter()
            .find_map_any(|branch| branch.forms().into_iter().find(matches))
            .map(in_catalog_hand));
    }
    let label = rest.parse::<u8>().ok().filter(|_| k <= LABELLED_K).map(|number| format!("{k}u{number:02}"));
    Ok(label
        .and_then(|label| labelled_tilings().into_iter().find(|(id, _)| *id == label))
        .map(|(_, form)| form))
}

/// A name lists one type for each orbit of vertices.
fn by_vertex_types(name: &str) -> Result<Option<Form>> {
    let Some((types, subscript)) =
        parse_vertex_types(name).filter(|(types, _)| types.len() <= limits::NAMED_K)
    else {
        return Ok(None);
    };
    let mut matches: Vec<Form> = match thesis_tilings().iter().find(|form| form.vertex_types == types) {
        Some(form) => thesis_namesakes(form).cloned().collect(),
        None => enumerated(types.len() as u32)
            .into_iter()
            .map(|(_, form)| form)
            .filter(|form| form.vertex_types == types)
            .collect(),
    };
    let numbered = subscript
        .and_then(|n| matches.iter().position(|form| thesis_name(form).ends_with(&format!(")_{n}"))));
    match (numbered, matches.len(), subscript) {
        (Some(i), ..) => Ok(Some(matches.swap_remove(i))),
        (_, 0, _) | (_, 1, None | Some(1)) => Ok(matches.pop()),
        _ => {
            let listed = matches.iter().map(|form| format!("{} = {}", tiling_id(form), full_name(form)));
            Err(
                fault!(Ambiguous: "{} does not single out one tiling{}", quote(name), candidates(listed.collect())),
            )
        }
    }
}
