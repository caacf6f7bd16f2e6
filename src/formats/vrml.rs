//! The face sets of VRML 1 and 2. Each `IndexedFaceSet` uses the points inside it, or else the
//! last ones before it. Transforms are not applied, so one that mirrors is refused.

use super::mesh::Mesh;
use super::text::{self, line};
use crate::error::{Locate, Result, ensure, fault};
use std::ops::Range;

/// A line's number and a word or bracket on it.
type Token = (usize, String);

/// What stands outside strings and comments, in lower case.
fn tokens(source: &str) -> Vec<Token> {
    let (mut tokens, mut in_string) = (Vec::new(), false);
    for (number, row) in (1..).zip(source.lines()) {
        let (mut spaced, mut chars) = (String::new(), row.chars());
        while let Some(c) = chars.next() {
            match c {
                '\\' if in_string => drop(chars.next()),
                '"' => in_string = !in_string,
                _ if in_string => {}
                '#' => break,
                '{' | '}' | '[' | ']' => spaced.extend([' ', c, ' ']),
                _ => spaced.push(c.to_ascii_lowercase()),
            }
        }
        tokens.extend(text::words(&spaced).map(|word| (number, word.to_string())));
    }
    tokens
}

pub fn read(source: &str) -> Result<Mesh> {
    let tokens = tokens(source);
    let (mut mesh, mut nodes) = (Mesh::default(), Vec::new());
    let (mut points, mut indices): (Range<usize>, &[Token]) = (0..0, &[]);
    let (mut rest, mut previous) = (&tokens[..], "");
    while let [(number, word), after @ ..] = rest {
        rest = after;
        match (nodes.last().copied().unwrap_or(""), previous, word.as_str()) {
            (_, node, "{") => nodes.push(node),
            ("coordinate" | "coordinate3", "point", "[") => {
                points.start = mesh.vertices.len();
                for vertex in list(&mut rest, *number)?.chunks(3) {
                    let mut words = vertex.iter().map(|token| token.1.as_str());
                    mesh.vertices.push(text::coordinates(&mut words).at(line(vertex[0].0))?);
                }
                points.end = mesh.vertices.len();
            }
            ("indexedfaceset", "coordindex", "[") => indices = list(&mut rest, *number)?,
            ("indexedfaceset", _, "}") => {
                nodes.pop();
                for face in std::mem::take(&mut indices)
                    .split(|token| token.1 == "-1")
                    .filter(|face| !face.is_empty())
                {
                    mesh.faces.push(
                        face.iter()
                            .map(|token| vertex(token, &points).at(line(token.0)))
                            .collect::<Result<_>>()?,
                    );
                }
            }
            (_, _, "}") => drop(nodes.pop()),
            (_, _, "scale" | "scalefactor") => {
                let factors = text::coordinates(&mut rest.iter().map(|token| token.1.as_str()));
                let mirrors = factors.is_ok_and(|factors| factors.iter().product::<f64>() < 0.0);
                ensure!(!mirrors, "line {number}: a transform mirrors the solid; apply it before exporting");
            }
            _ => {}
        }
        mesh.check_size()?;
        previous = word;
    }
    Ok(mesh)
}

/// Takes the tokens up to the closing bracket.
fn list<'a>(rest: &mut &'a [Token], opened: usize) -> Result<&'a [Token]> {
    let end = rest.iter().position(|token| token.1 == "]");
    let (items, after) =
        rest.split_at(end.ok_or_else(|| fault!("the list is never closed")).at(line(opened))?);
    *rest = after;
    Ok(items)
}

fn vertex((_, word): &Token, points: &Range<usize>) -> Result<usize> {
    let index = text::count(word)?;
    ensure!(index < points.len(), "there is no point {index}: the set has {}", points.len());
    Ok(points.start + index)
}
