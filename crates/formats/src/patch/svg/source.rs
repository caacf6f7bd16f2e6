//! From the text of a picture to usvg's tree of paths.
//!
//! usvg passes over what it cannot read, turns markers into ordinary paths, and holds every rule of a style sheet
//! against every element. So it is given a copy of the text that has been checked, has no markers, and has each
//! element's style written out.

use super::known;
use super::styles::StyleSheets;
use crate::text::line;
use rollatlas_core::error::{Error, Result, ensure, fault};
use rollatlas_core::limits;
use rustc_hash::FxHashSet;
use std::ops::Range;
use usvg::roxmltree::{Document, Node, ParsingOptions};
use xmlparser::{ElementEnd, EntityDefinition, Token, Tokenizer};

const SVG: &str = "http://www.w3.org/2000/svg";

pub struct Source {
    pub tree: usvg::Tree,
    pub view: Option<svgtypes::ViewBox>,
    /// The number of markers that were taken out.
    pub markers: usize,
}

fn malformed(error: impl std::fmt::Display) -> Error {
    fault!("the SVG is malformed: {error}")
}

/// The parser that builds a tree recurses, so one that does not is asked for the depth first.
fn check_depth(text: &str) -> Result<()> {
    let mut depth = 0usize;
    for token in Tokenizer::from(text) {
        match token.map_err(malformed)? {
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth = depth.saturating_sub(1),
            Token::EntityDeclaration { definition: EntityDefinition::EntityValue(value), name, .. } => {
                ensure!(!value.contains('<'), Unsupported: "the entity {name} holds elements, which is not supported");
            }
            _ => {}
        }
        ensure!(depth <= limits::SVG_DEPTH, TooLarge: "the elements are nested deeper than the limit of {}", limits::SVG_DEPTH);
    }
    Ok(())
}

/// Elements of other namespaces are an editor's notes, which no viewer draws.
fn is_svg(node: &Node) -> bool {
    node.is_element() && node.tag_name().namespace().is_none_or(|namespace| namespace == SVG)
}

/// Makes the copy that usvg is given.
struct Rewriter<'a> {
    sheets: StyleSheets,
    ids: FxHashSet<&'a str>,
    /// Stretches of the text, in order, and what takes their place.
    changes: Vec<(Range<usize>, String)>,
    markers: usize,
}

fn at_line_of(node: Node) -> impl Fn(Error) -> Error {
    move |error| error.at(line(node.document().text_pos_at(node.range().start).row as usize)())
}

impl Rewriter<'_> {
    fn visit(&mut self, node: Node) -> Result<()> {
        let name = node.tag_name().name();
        if known::is_never_a_tile(node) {
            self.markers += usize::from(name == "marker");
            self.changes.push((node.range(), String::new()));
            return Ok(());
        }
        let style = self.sheets.style_of(node);
        known::check_element(node, &style, &self.ids).map_err(at_line_of(node))?;
        let declared: String = style.iter().map(|(name, value)| format!("{name}:{value};")).collect();
        let attribute = format!(
            " style='{}' ",
            declared.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&apos;")
        );
        if let Some(place) = node.attribute_node("style").map(|old| old.range()) {
            self.changes.push((place, attribute));
        } else if !style.is_empty() {
            let tag = &node.document().input_text()[node.range()];
            let after_name =
                node.range().start + tag.find(|c: char| c.is_whitespace() || "/>".contains(c)).unwrap_or(0);
            self.changes.push((after_name..after_name, attribute));
        }
        node.children().filter(is_svg).try_for_each(|child| self.visit(child))
    }
}

pub fn parse(text: &str) -> Result<Source> {
    let text = text.trim_start();
    check_depth(text)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(malformed)?;
    ensure!(
        !document.root().children().any(|node| node.pi().is_some_and(|pi| pi.target == "xml-stylesheet")),
        Unsupported: "the picture names a style sheet in another file, which is not opened"
    );
    let mut sheets = StyleSheets::default();
    for style in document.descendants().filter(|node| is_svg(node) && node.tag_name().name() == "style") {
        let mut parts = style.children().filter(Node::is_text).filter_map(|part| part.text());
        parts.try_for_each(|sheet| sheets.add(sheet)).map_err(at_line_of(style))?;
    }
    let ids = document.descendants().filter_map(|node| node.attribute("id")).collect();
    let mut rewriter = Rewriter { sheets, ids, changes: Vec::new(), markers: 0 };
    rewriter.visit(document.root_element())?;

    let (mut copy, mut copied) = (String::with_capacity(text.len()), 0);
    for (place, replacement) in &rewriter.changes {
        copy.extend([&text[copied..place.start], replacement]);
        copied = place.end;
    }
    copy += &text[copied..];
    let tree = usvg::Tree::from_str(&copy, &usvg::Options::default())
        .map_err(|error| fault!("the SVG cannot be read: {error}"))?;
    let view = document.root_element().attribute("viewBox").and_then(|view| view.parse().ok());
    Ok(Source { tree, view, markers: rewriter.markers })
}
