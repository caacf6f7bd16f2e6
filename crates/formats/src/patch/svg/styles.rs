//! The style of each element of a picture, from its style sheets and its own `style`.
//!
//! The reader needs these styles before the picture is drawn, so that it can refuse a property that it does
//! not know.

use indexmap::IndexMap;
use rollatlas_core::error::{Result, ensure, fault, quote};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, Element, PseudoClass, Selector, SelectorToken, SelectorTokenizer};
use usvg::roxmltree::Node;

/// The value of each property, by its name in lower case.
pub type Style = IndexMap<String, String>;

/// What a rule is filed under if its selector asks for no class or id.
const ANY_ELEMENT: &str = "";

struct Rule {
    selector: String,
    /// How many ids, classes and tag names the selector has. The greater specificity wins.
    specificity: [u8; 3],
    declarations: String,
}

#[derive(Default)]
pub struct StyleSheets {
    rules: Vec<Rule>,
    /// Indices into `rules`, filed under [`needed_class_or_id`], so that an element is tried against few
    /// rules.
    by_class_or_id: FxHashMap<String, Vec<usize>>,
}

/// An XML element that `simplecss` can match a selector against.
struct Selectable<'a>(Node<'a, 'a>);

impl Element for Selectable<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Selectable)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Selectable)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    /// Nothing is hovered over, visited or in focus.
    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}

fn without_comments(css: &str) -> String {
    let mut parts = css.split("/*");
    let before_comments = parts.next().unwrap_or_default();
    let after_each_comment = parts.filter_map(|part| part.split_once("*/")).map(|(_comment, after)| after);
    [before_comments].into_iter().chain(after_each_comment).collect()
}

/// A class or an id that every element which matches the selector has, or else [`ANY_ELEMENT`].
fn needed_class_or_id(selector: &str) -> &str {
    SelectorTokenizer::from(selector).flatten().fold(ANY_ELEMENT, |needed, token| match token {
        SelectorToken::ClassSelector(name) | SelectorToken::IdSelector(name) => name,
        // What came before a combinator describes an ancestor or a sibling, not the element itself.
        SelectorToken::DescendantCombinator
        | SelectorToken::ChildCombinator
        | SelectorToken::AdjacentCombinator => ANY_ELEMENT,
        _ => needed,
    })
}

impl StyleSheets {
    /// Adds the rules of a sheet. Refuses a sheet of which some part is not understood.
    pub fn add(&mut self, sheet: &str) -> Result<()> {
        for block in without_comments(sheet).split('}').map(str::trim).filter(|block| !block.is_empty()) {
            // A brace among the declarations means a nested block, as in `@media`, and is refused below.
            // A block with no opening brace is given one there, so that it is refused too.
            let (selectors, declarations) = block.split_once('{').unwrap_or((block, "{"));
            // A font changes no tile.
            if selectors.trim() == "@font-face" {
                continue;
            }
            let unknown =
                || fault!(Unsupported: "the style rule {} is not supported", quote(selectors.trim()));
            for selector in selectors.split(',').map(str::trim) {
                let parsed =
                    Selector::parse(selector).filter(|_| !declarations.contains('{')).ok_or_else(unknown)?;
                let rules = self.by_class_or_id.entry(needed_class_or_id(selector).into()).or_default();
                rules.push(self.rules.len());
                let most = rollatlas_core::limits::SVG_RULES;
                ensure!(rules.len() <= most, TooLarge: "more style rules than the limit of {most} could match one element");
                let specificity = parsed.specificity();
                self.rules.push(Rule {
                    selector: selector.into(),
                    specificity,
                    declarations: declarations.into(),
                });
            }
        }
        Ok(())
    }

    /// The declarations that win the CSS cascade. One without a colon becomes a property with no value, which
    /// the caller then checks like any other.
    pub fn style_of(&self, node: Node) -> Style {
        let classes_and_id =
            node.attribute("class").unwrap_or_default().split_whitespace().chain(node.attribute("id"));
        let mut matching: Vec<usize> = classes_and_id
            .chain([ANY_ELEMENT])
            .filter_map(|name| self.by_class_or_id.get(name))
            .flatten()
            .copied()
            .collect();
        matching.retain(|&rule| {
            Selector::parse(&self.rules[rule].selector)
                .is_some_and(|selector| selector.matches(&Selectable(node)))
        });
        // The last value of a property wins, so the weakest go first: the rules by specificity and then as
        // written, the element's own style, and last whatever is `!important`. The sorts are stable.
        matching.sort_by_key(|&rule| (self.rules[rule].specificity, rule));
        let inline = without_comments(node.attribute("style").unwrap_or_default());
        let blocks = matching.iter().map(|&rule| &self.rules[rule].declarations).chain([&inline]);
        let mut declarations: Vec<&str> = blocks
            .flat_map(|block| block.split(';'))
            .filter(|declaration| !declaration.trim().is_empty())
            .collect();
        declarations.sort_by_key(|declaration| declaration.contains("!important"));
        let name_and_value = |declaration: &str| {
            let (name, value) = declaration.split_once(':').unwrap_or((declaration, ""));
            (name.trim().to_lowercase(), value.replace("!important", "").trim().to_string())
        };
        declarations.into_iter().map(name_and_value).collect()
    }
}
