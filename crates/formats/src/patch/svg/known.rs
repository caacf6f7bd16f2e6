//! The parts of SVG that are understood. A viewer passes over what it cannot read, and usvg over more. Here that
//! would lose or move tiles in silence, so everything else is refused.

use super::styles::Style;
use crate::text;
use rollatlas_core::error::{Result, ensure, fault, quote};
use rustc_hash::FxHashSet;
use std::str::FromStr;
use svgtypes::{AspectRatio, Length, Paint, Transform, TransformOrigin, ViewBox};
use usvg::roxmltree::Node;

/// Shapes, what groups them and what paints them. Patterns, masks and clips are judged where they are used.
const ELEMENTS: &str = "svg g a defs symbol use path polygon polyline rect line circle ellipse \
    linearGradient radialGradient stop pattern mask clipPath";

/// Elements that are left out with all that they hold. A filter is refused where it is used.
const NEVER_TILES: &str = "text flowRoot foreignObject image marker style title desc metadata view font font-face color-profile filter";

/// Style properties that cannot move, hide or show a shape.
const HARMLESS: &str = "color stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset \
    paint-order vector-effect shape-rendering image-rendering color-rendering stop-color flood-color flood-opacity \
    lighting-color solid-color solid-opacity isolation enable-background background background-color cursor \
    pointer-events transition letter-spacing word-spacing line-height white-space direction writing-mode unicode-bidi \
    baseline-shift dominant-baseline alignment-baseline block-progression shape-padding shape-margin inline-size user-select max-width";
/// The beginnings of more such properties.
const HARMLESS_FAMILIES: [&str; 6] =
    ["font", "text-", "marker", "color-interpolation", "-inkscape-", "-webkit-font"];

/// Style properties that usvg follows.
const FOLLOWED: &str = "fill stroke opacity fill-opacity stroke-opacity stop-opacity stroke-width fill-rule clip-rule \
    display visibility overflow clip-path mask filter mix-blend-mode transform transform-origin";

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn is_never_a_tile(node: Node) -> bool {
    let is_one_of = |node: Node, list| is_among(node.tag_name().name(), list);
    // Diagram editors wrap each label in a switch between HTML and plain text.
    let holds_no_shape =
        || !node.descendants().any(|inner| is_one_of(inner, "use path polygon polyline rect"));
    is_one_of(node, NEVER_TILES) || is_one_of(node, "switch") && holds_no_shape()
}

fn parses<T: FromStr>(value: &str) -> bool {
    value.parse::<T>().is_ok()
}

/// What is wrong with the value of an attribute or a property, if anything is.
fn flaw(element: &str, name: &str, value: &str, ids: &FxHashSet<&str>) -> Option<&'static str> {
    let names_element = |link: &str| link.strip_prefix('#').is_some_and(|id| ids.contains(id));
    let linked =
        || value.strip_prefix("url(")?.split(')').next().map(|link| link.trim_matches(['"', '\'', ' ']));
    let (is_sound, flaw) = match (element, name) {
        ("use", "href") => (names_element(value), "names no element of this file"),
        ("path", "d") => (svgtypes::PathParser::from(value).all(|part| part.is_ok()), "is no path"),
        ("polygon" | "polyline", "points") => (
            2 * svgtypes::PointsParser::from(value).count() >= text::words(value).count(),
            "is no list of points",
        ),
        _ if value == "inherit" => return None,
        (_, "x" | "y" | "width" | "height" | "rx" | "ry" | "stroke-width") => {
            (value == "auto" || parses::<Length>(value), "is no length")
        }
        (_, "opacity" | "fill-opacity" | "stroke-opacity" | "stop-opacity") => {
            (parses::<Length>(value), "is no opacity")
        }
        (_, "transform") => {
            (value == "none" || parses::<Transform>(value), "is no transform that is supported")
        }
        (_, "transform-origin") => (parses::<TransformOrigin>(value), "is no origin"),
        (_, "viewBox") => (parses::<ViewBox>(value), "is no box"),
        (_, "preserveAspectRatio") => (parses::<AspectRatio>(value), "is no aspect ratio"),
        (_, "fill" | "stroke") => {
            (Paint::from_str(value).is_ok() && linked().is_none_or(names_element), "is no paint in this file")
        }
        (_, "display") => (is_among(value, "none inline block"), "is not supported"),
        (_, "visibility") => (is_among(value, "visible hidden collapse"), "is not supported"),
        (_, "clip-path") => {
            (value == "none" || linked().is_some_and(names_element), "names no clip in this file")
        }
        (_, "mask" | "filter" | "mix-blend-mode") => {
            (is_among(value, "none normal"), "could change what is seen, and is not supported")
        }
        (
            _,
            "onload" | "systemLanguage" | "requiredFeatures" | "requiredExtensions" | "clip"
            | "transform-box",
        ) => (false, "could change what is seen, and is not supported"),
        _ => return None,
    };
    (!is_sound).then_some(flaw)
}

/// Refuses an element that is not understood whole. `ids` are those of the file.
pub fn check_element(node: Node, style: &Style, ids: &FxHashSet<&str>) -> Result<()> {
    let element = node.tag_name().name();
    ensure!(is_among(element, ELEMENTS), Unsupported: "the element {} could change what is seen, and is not supported", quote(element));
    let is_harmless = |name: &str| {
        is_among(name, HARMLESS) || HARMLESS_FAMILIES.iter().any(|start| name.starts_with(start))
    };
    if let Some(name) = style.keys().find(|name| !is_among(name, FOLLOWED) && !is_harmless(name)) {
        return Err(
            fault!(Unsupported: "the style property {} could change what is seen, and is not supported", quote(name)),
        );
    }
    let attributes =
        node.attributes().filter(|attribute| attribute.namespace().is_none() || attribute.name() == "href");
    let declared = style.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    for (name, value) in
        attributes.map(|attribute| (attribute.name(), attribute.value().trim())).chain(declared)
    {
        if let Some(flaw) = flaw(element, name, value, ids) {
            return Err(fault!("the {name} {} {flaw}", quote(value)));
        }
    }
    Ok(())
}
