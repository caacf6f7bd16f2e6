//! The style of each element of a picture, from its style sheets and its own `style`.

use indexmap::IndexMap;
use rollatlas_core::error::{Result, ensure, fault, quote};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, Element, PseudoClass, Selector, SelectorToken, SelectorTokenizer};
use usvg::roxmltree::Node;

/// The value of each property, by its name in lower case.
pub type Style = IndexMap<String, String>;

struct Rule {
    selector: String,
    specificity: [u8; 3],
    declarations: String,
}

#[derive(Default)]
pub struct StyleSheets {
    rules: Vec<Rule>,
    /// The rules that need an element to have some class or id, by that word; all others, by the empty word.
    by_word: FxHashMap<String, Vec<usize>>,
}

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
    let first = parts.next().unwrap_or_default();
    [first].into_iter().chain(parts.filter_map(|part| Some(part.split_once("*/")?.1))).collect()
}

/// A class or an id that every element which matches the selector has; or else the empty word.
fn needed_word(selector: &str) -> &str {
    SelectorTokenizer::from(selector).flatten().fold("", |word, token| match token {
        SelectorToken::ClassSelector(name) | SelectorToken::IdSelector(name) => name,
        SelectorToken::DescendantCombinator
        | SelectorToken::ChildCombinator
        | SelectorToken::AdjacentCombinator => "",
        _ => word,
    })
}

impl StyleSheets {
    /// Refuses a sheet of which some part is not understood.
    pub fn add(&mut self, sheet: &str) -> Result<()> {
        for block in without_comments(sheet).split('}').map(str::trim).filter(|block| !block.is_empty()) {
            let (selectors, declarations) = block.split_once('{').unwrap_or((block, "{"));
            if selectors.trim() == "@font-face" {
                continue;
            }
            let unknown =
                || fault!(Unsupported: "the style rule {} is not supported", quote(selectors.trim()));
            for selector in selectors.split(',').map(str::trim) {
                let parsed =
                    Selector::parse(selector).filter(|_| !declarations.contains('{')).ok_or_else(unknown)?;
                let rules = self.by_word.entry(needed_word(selector).into()).or_default();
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

    /// The declarations that win the cascade. One without a colon is kept as a name, to be refused.
    pub fn style_of(&self, node: Node) -> Style {
        let words =
            node.attribute("class").unwrap_or_default().split_whitespace().chain(node.attribute("id"));
        let mut matching: Vec<usize> =
            words.chain([""]).filter_map(|word| self.by_word.get(word)).flatten().copied().collect();
        matching.retain(|&rule| {
            Selector::parse(&self.rules[rule].selector)
                .is_some_and(|selector| selector.matches(&Selectable(node)))
        });
        matching.sort_by_key(|&rule| (self.rules[rule].specificity, rule));
        let inline = without_comments(node.attribute("style").unwrap_or_default());
        let blocks = matching.iter().map(|&rule| &self.rules[rule].declarations).chain([&inline]);
        let mut declarations: Vec<&str> = blocks
            .flat_map(|block| block.split(';'))
            .filter(|declaration| !declaration.trim().is_empty())
            .collect();
        declarations.sort_by_key(|declaration| declaration.contains("!important"));
        let parts = |declaration: &str| {
            let (name, value) = declaration.split_once(':').unwrap_or((declaration, ""));
            (name.trim().to_lowercase(), value.replace("!important", "").trim().to_string())
        };
        declarations.into_iter().map(parts).collect()
    }
}
