//! What figures call solids and tilings: names, not ids.

use rollatlas_core::catalog::{self, Family};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;

/// `hexagonal antiprism`, `J1 square pyramid`.
pub fn solid(solid: &Solid) -> String {
    match Family::of(solid) {
        Family::Johnson(number) => format!("J{number} {}", solid.name()),
        _ => solid.name().to_string(),
    }
}

/// Where room is short: `hexagonal antiprism`, `J1`, `J44 (mirror)`.
pub fn short_solid(solid: &Solid) -> String {
    match Family::of(solid) {
        Family::Johnson(number) if solid.id().ends_with("_mirror") => format!("J{number} (mirror)"),
        Family::Johnson(number) => format!("J{number}"),
        _ => solid.name().to_string(),
    }
}

/// `(3⁶; 3³.4²)₁`.
pub fn tiling(form: &Form) -> String {
    typeset(&catalog::thesis_name(form))
}

/// A tiling's name with real superscripts and subscripts: `(3⁶; 3³.4²)₁`.
pub fn typeset(name: &str) -> String {
    let mut text = String::new();
    let mut chars = name.chars();
    while let Some(c) = chars.next() {
        let mut raised =
            |digits: &str| chars.next().and_then(|digit| digits.chars().nth(digit.to_digit(10)? as usize));
        match c {
            '^' => text.extend(raised("⁰¹²³⁴⁵⁶⁷⁸⁹")),
            '_' => text.extend(raised("₀₁₂₃₄₅₆₇₈₉")),
            ';' => text += "; ",
            _ => text.push(c),
        }
    }
    text
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
