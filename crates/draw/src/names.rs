//! What figures call solids and tilings: names, not ids.

use rollatlas_core::catalog::{self, Family, is_nameless};
use rollatlas_core::solid::Solid;
use rollatlas_core::tiling::Form;

/// `hexagonal antiprism`, `J1 square pyramid`; with its id if it has no name of its own.
pub fn solid(solid: &Solid) -> String {
    match Family::of(solid) {
        Family::Johnson(number) => format!("J{number} {}", solid.name()),
        _ if is_nameless(solid.id()) => format!("{}, {}", solid.name(), solid.id()),
        _ => solid.name().to_string(),
    }
}

/// Where room is short: `hexagonal antiprism`, `J1`, `J44 (mirror)`.
pub fn short_solid(solid: &Solid) -> String {
    match Family::of(solid) {
        Family::Johnson(number) if solid.id().ends_with("_mirror") => format!("J{number} (mirror)"),
        Family::Johnson(number) => format!("J{number}"),
        _ if is_nameless(solid.id()) => solid.id().to_string(),
        // What follows a comma explains the name.
        Family::Irregular => solid.name().chars().take_while(|&letter| letter != ',').collect(),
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
    let mut chars = name.chars().peekable();
    while let Some(c) = chars.next() {
        let mut raised = |digits: &str| -> Vec<char> {
            let number = std::iter::from_fn(|| chars.next_if(char::is_ascii_digit)?.to_digit(10));
            number.filter_map(|digit| digits.chars().nth(digit as usize)).collect()
        };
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

#[test]
fn every_digit_of_an_exponent_is_raised() {
    assert_eq!(typeset("(3^12;3^3.4^2)_1"), "(3¹²; 3³.4²)₁");
}
