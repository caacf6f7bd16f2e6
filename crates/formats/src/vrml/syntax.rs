//! The grammar that VRML 1 and VRML 97 share, read into a graph of nodes.
//! A value's own form tells its type, so nothing here knows the kinds of node.

use super::check_depth;
use crate::text::{self, line};
use rollatlas_core::error::{Locate, Result, ensure, fault, quote};
use rollatlas_core::limits;
use rustc_hash::FxHashMap;

/// An index into [`Scene::nodes`]. `USE` repeats one.
pub type NodeId = usize;

#[derive(Default)]
pub struct Scene {
    pub nodes: Vec<Node>,
    pub roots: Vec<NodeId>,
}

#[derive(Default)]
pub struct Node {
    pub line: usize,
    /// As the file spells it.
    pub kind: String,
    /// By name, in lower case.
    pub fields: FxHashMap<String, Value>,
    /// The nodes that stand in the body itself, as in VRML 1.
    pub children: Vec<NodeId>,
    /// The `PROTO` that this is an instance of: a node with the defaults as fields and the body as children.
    pub prototype: Option<NodeId>,
}

/// Strings, flags and enumerations shape nothing, and are not kept.
#[derive(Default)]
pub struct Value {
    pub line: usize,
    pub numbers: Vec<f64>,
    pub nodes: Vec<NodeId>,
    /// The field of the enclosing prototype that `IS` names.
    pub parameter: Option<String>,
}

/// Words, brackets and whole strings, each with its line.
pub fn tokens(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_space = |c: char| c.is_whitespace() || c == ',';
    let mut rest = source;
    let mut number = 1;
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let length = match first {
                '#' => rest.find('\n'),
                '"' => string_length(rest),
                _ if rest.starts_with("//") => rest.find('\n'),
                _ if is_space(first) || "{}[]()".contains(first) => Some(first.len_utf8()),
                _ => rest.find(|c| is_space(c) || "{}[]()#\"".contains(c)),
            };
            let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
            let start = number;
            rest = after;
            number += token.bytes().filter(|&byte| byte == b'\n').count();
            if !is_space(first) && first != '#' && !token.starts_with("//") {
                return Some((start, token));
            }
        }
    })
}

fn string_length(text: &str) -> Option<usize> {
    let mut escaped = true;
    let closes = |byte: u8| {
        let closes = !escaped && byte == b'"';
        escaped = !escaped && byte == b'\\';
        closes
    };
    text.bytes().position(closes).map(|at| at + 1)
}

pub fn parse(source: &str) -> Result<Scene> {
    let tokens: Vec<_> = tokens(source).take(limits::VRML_WORDS + 1).collect();
    ensure!(
        tokens.len() <= limits::VRML_WORDS,
        TooLarge: "there are more words than the limit of {}",
        limits::VRML_WORDS
    );
    let mut parser = Parser { rest: &tokens, ..Parser::default() };
    let mut roots = Vec::new();
    while !parser.rest.is_empty() {
        roots.extend(parser.statement().at(|| line(parser.line)())?);
    }
    Ok(Scene { nodes: parser.nodes, roots })
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a [(usize, &'a str)],
    /// The line of the last token taken.
    line: usize,
    depth: usize,
    /// The `Script` nodes that are open.
    scripts: usize,
    nodes: Vec<Node>,
    named: FxHashMap<&'a str, NodeId>,
    /// The prototypes in scope, by name.
    prototypes: FxHashMap<&'a str, NodeId>,
    /// Each name that a `PROTO` has taken, with what it meant before.
    shadowed: Vec<(&'a str, Option<NodeId>)>,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |token| token.1)
    }

    fn next(&mut self) -> Result<&'a str> {
        let &(number, word) =
            self.rest.split_off_first().ok_or_else(|| fault!("the file ends inside a node"))?;
        self.line = number;
        Ok(word)
    }

    fn is_at(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.peek(0).eq_ignore_ascii_case(word))
    }

    fn accept(&mut self, word: &str) -> bool {
        self.is_at(&[word]) && self.next().is_ok()
    }

    fn expect(&mut self, wanted: &str) -> Result<()> {
        let found = self.next()?;
        ensure!(found.eq_ignore_ascii_case(wanted), "expected {}, found {}", quote(wanted), quote(found));
        Ok(())
    }

    fn is_at_statement(&self) -> bool {
        self.peek(1) == "{" || self.is_at(&["DEF", "USE", "PROTO", "EXTERNPROTO", "ROUTE"])
    }

    fn store(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// A node, or a declaration that gives none.
    fn statement(&mut self) -> Result<Option<NodeId>> {
        self.depth += 1;
        check_depth(self.depth)?;
        let mut node = None;
        if self.accept("PROTO") {
            self.prototype()?;
        } else if self.accept("EXTERNPROTO") {
            // Its body is in another file, so its instances are nodes of an unknown kind.
            while self.next()? != "]" {}
            self.value()?;
        } else if self.accept("ROUTE") {
            self.next()?;
            self.expect("TO")?;
            self.next()?;
        } else if self.accept("USE") {
            let name = self.next()?;
            node = self.named.get(name).copied();
            // A script may name the node that holds it. Its fields are not part of the scene.
            ensure!(node.is_some() || self.scripts > 0, "no finished node is called {}", quote(name));
        } else if self.accept("DEF") {
            let name = self.next()?;
            let defined = self.node()?;
            self.named.insert(name, defined);
            node = Some(defined);
        } else {
            node = Some(self.node()?);
        }
        self.depth -= 1;
        Ok(node)
    }

    fn node(&mut self) -> Result<NodeId> {
        let kind = self.next()?;
        let prototype = self.prototypes.get(kind).copied();
        let mut node = Node { line: self.line, kind: kind.into(), prototype, ..Node::default() };
        let is_script = usize::from(kind.eq_ignore_ascii_case("Script"));
        self.scripts += is_script;
        self.expect("{")?;
        while !self.accept("}") {
            if self.is_at_statement() {
                node.children.extend(self.statement()?);
            } else {
                self.field(&mut node)?;
            }
        }
        self.scripts -= is_script;
        Ok(self.store(node))
    }

    /// Names given inside a prototype hold only there.
    fn prototype(&mut self) -> Result<()> {
        let name = self.next()?;
        let mut prototype = Node::default();
        self.expect("[")?;
        while !self.accept("]") {
            self.field(&mut prototype)?;
        }
        let outer_names = std::mem::take(&mut self.named);
        let outer_prototypes = self.shadowed.len();
        self.expect("{")?;
        while !self.accept("}") {
            prototype.children.extend(self.statement()?);
        }
        self.named = outer_names;
        for (inner, before) in self.shadowed.drain(outer_prototypes..).rev() {
            match before {
                Some(before) => self.prototypes.insert(inner, before),
                None => self.prototypes.remove(inner),
            };
        }
        let prototype = self.store(prototype);
        self.shadowed.push((name, self.prototypes.insert(name, prototype)));
        Ok(())
    }

    /// A field with its value, or the declaration of one in a prototype or a script.
    fn field(&mut self, node: &mut Node) -> Result<()> {
        let is_event = self.is_at(&["eventIn", "eventOut"]);
        if is_event || self.is_at(&["field", "exposedField"]) {
            self.next()?;
            self.next()?;
        }
        let name = self.next()?;
        ensure!(
            name.starts_with(|c: char| c.is_alphabetic() || c == '_'),
            "expected a field, found {}",
            quote(name)
        );
        if !is_event || self.is_at(&["IS"]) {
            let earlier = node.fields.insert(name.to_ascii_lowercase(), self.value()?);
            let shapes = earlier.is_some_and(|value| !value.nodes.is_empty() || value.numbers.len() > 4);
            ensure!(!shapes, "the field {} is given twice", quote(name));
        }
        Ok(())
    }

    fn value(&mut self) -> Result<Value> {
        let mut value = Value { line: self.line, ..Value::default() };
        if self.accept("IS") {
            value.parameter = Some(self.next()?.to_ascii_lowercase());
        } else if self.accept("(") {
            while self.next()? != ")" {}
        } else if self.accept("[") {
            while !self.accept("]") {
                self.item(&mut value)?;
            }
        } else {
            self.item(&mut value)?;
            while is_number(self.peek(0)) || self.peek(0).starts_with('"') {
                self.item(&mut value)?;
            }
        }
        Ok(value)
    }

    fn item(&mut self, value: &mut Value) -> Result<()> {
        if self.is_at_statement() {
            value.nodes.extend(self.statement()?);
            return Ok(());
        }
        let word = self.next()?;
        ensure!(!["{", "}", "[", "]"].contains(&word), "expected a value, found {}", quote(word));
        let (sign, unsigned) =
            word.strip_prefix('-').map_or((1.0, word.trim_start_matches('+')), |rest| (-1.0, rest));
        let hexadecimal = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X"));
        match hexadecimal.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(number) => value.numbers.push(sign * f64::from(number)),
            None if is_number(word) || !value.numbers.is_empty() => value.numbers.push(text::number(word)?),
            None => {}
        }
        Ok(())
    }
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || "+-−.".contains(c))
}
