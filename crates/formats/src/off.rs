//! OFF, as the OOGL chapter of Geomview's manual describes it. Colours and normals are ignored.
//!
//! Line breaks mean nothing, except that a face's colour runs to the end of its line. Many programs
//! write a vertex to a line with other columns than the keyword announces, so that is read too.

use super::mesh::{Mesh, check_corners, check_count, check_decimal_points};
use super::text::{self, line};
use rollatlas_core::error::{Locate, Result, ensure, quote};
use rollatlas_core::shapes::Polygons;
use rollatlas_core::shapes::spelt;
use rollatlas_core::solid::{Solid, Vec3};

/// OOGL's other objects, and its references to objects elsewhere.
const OTHER_OBJECTS: [&str; 14] = [
    "INST", "GROUP", "TLIST", "QUAD", "CQUAD", "POLY", "MESH", "CMESH", "VECT", "SKEL", "SPHERE", "BBP", "<",
    ":",
];

/// What follows the keyword, which is `OFF` after any of the letters of `STCN`.
pub(crate) fn after_keyword(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(['S', 'T', 'C', 'N', 's', 't', 'c', 'n']);
    rest.get(..3).filter(|keyword| keyword.eq_ignore_ascii_case("off")).map(|_| &rest[3..])
}

/// The letters before `OFF`, if the word is the keyword. The first count may follow with no space.
fn prefix(word: &str) -> Option<&str> {
    let keyword = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let (prefix, off) = keyword.split_at_checked(keyword.len().checked_sub(3)?)?;
    (off.eq_ignore_ascii_case("off") && prefix.chars().all(|c| "STCNstcn4".contains(c))).then_some(prefix)
}

/// A place in the text. Braces and `=` are words of their own.
#[derive(Clone)]
struct Words<'a, Rows> {
    rows: Rows,
    number: usize,
    /// What is left of the present line.
    rest: &'a str,
}

fn words(source: &str) -> Words<'_, impl Iterator<Item = (usize, &str)> + Clone> {
    Words { rows: text::lines(source), number: 1, rest: "" }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'a, Rows: Iterator<Item = (usize, &'a str)> + Clone> Words<'a, Rows> {
    /// The next word, or nothing at the end of the text.
    fn peek(&mut self) -> &'a str {
        self.rest = self.rest.trim_start_matches(is_space);
        while self.rest.is_empty() {
            let Some((number, row)) = self.rows.next() else { return "" };
            self.number = number;
            self.rest = row.trim_start_matches(is_space);
        }
        let end = self.rest.find(|c| is_space(c) || matches!(c, '{' | '}' | '='));
        &self.rest[..end.unwrap_or(self.rest.len()).max(1)]
    }

    fn next(&mut self) -> &'a str {
        let word = self.peek();
        self.rest = &self.rest[word.len()..];
        word
    }

    /// Takes the line up to its end or to a brace.
    fn rest_of_line(&mut self) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(['{', '}']).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Passes over what wraps an object without changing it.
    fn skip_wrapping(&mut self) {
        loop {
            match self.peek().to_ascii_lowercase().as_str() {
                "{" | "}" | "=" | "list" => {}
                "define" => _ = self.next(),
                "appearance" => {
                    self.next();
                    self.skip_block();
                    continue;
                }
                _ => return,
            }
            self.next();
        }
    }

    fn skip_block(&mut self) {
        let mut depth = 0;
        loop {
            match self.next() {
                "{" => depth += 1,
                "}" => depth -= 1,
                "" => return,
                _ => {}
            }
            if depth <= 0 {
                return;
            }
        }
    }

    fn header(&mut self) -> Result<Header> {
        self.skip_wrapping();
        let word = self.peek();
        ensure!(
            !OTHER_OBJECTS.contains(&word),
            Unsupported: "Geomview's {} is not supported; save the solid as one OFF",
            quote(word)
        );
        let mut extras = 0;
        if let Some(prefix) = prefix(word) {
            // `n` is a dimension and `N` a normal, unless the whole keyword is in lower case.
            let has_dimension = prefix.contains('4') || prefix.ends_with('n') && word.contains("OFF");
            ensure!(!has_dimension, Unsupported: "{} is not supported: vertices must have three coordinates", quote(word));
            for (letter, count) in [('T', 2), ('C', 4), ('N', 3)] {
                extras += if prefix.to_ascii_uppercase().contains(letter) { count } else { 0 };
            }
            self.rest = &self.rest[prefix.len() + 3..];
        }
        ensure!(!self.peek().eq_ignore_ascii_case("binary"), Unsupported: "binary OFF is not supported");
        ensure!(!self.peek().is_empty(), "expected the counts of vertices and faces");
        let vertices = text::count(self.next())?;
        let faces = text::count(self.next())?;
        let left = self.rows.clone().map(|(_, row)| row).chain([self.rest]).flat_map(text::words).count();
        ensure!(
            vertices.saturating_add(faces) <= left,
            "the header promises {vertices} vertices and {faces} faces, but only {left} numbers follow"
        );
        check_count(vertices, "vertices").and(check_count(faces, "faces"))?;
        let rows = self.rows.clone().filter(|(_, row)| row.contains(|c: char| c.is_ascii_digit())).count();
        Ok(Header { vertices, faces, extras, rows })
    }

    /// The body as Geomview reads it.
    fn free_body(&mut self, header: &Header) -> Result<Mesh> {
        let _edges = text::count(self.next())?;
        let mut vertices = Vec::new();
        for _ in 0..header.vertices {
            let mut numbers = std::iter::from_fn(|| Some(self.next()).filter(|word| !word.is_empty()));
            vertices.push(text::coordinates(&mut numbers)?);
            for word in numbers.take(header.extras) {
                text::number(word)?;
            }
        }
        // With a line for each vertex and face, this is a number missing, and not a free layout.
        let is_shifted =
            header.rows == header.vertices + header.faces && !self.rest.trim_matches(is_space).is_empty();
        ensure!(!is_shifted, "the vertices end in mid-line");
        let faces = self.faces(header)?;
        self.end()?;
        Ok(Mesh { vertices, faces })
    }

    /// The body with a vertex to a line, and perhaps with edges after the faces.
    fn lined_body(&mut self, header: &Header) -> Result<Mesh> {
        let edges = text::words(self.rest_of_line()).next().and_then(|word| word.parse().ok()).unwrap_or(0);
        let mut vertices = Vec::new();
        for _ in 0..header.vertices {
            self.peek();
            vertices.push(text::coordinates(&mut text::words(self.rest_of_line()))?);
        }
        let faces = self.faces(header)?;
        let lists_edges = header.faces > 0 && self.rows.clone().count() == edges;
        while text::count(self.peek()).is_ok() {
            let is_edge = text::words(self.rest_of_line()).count() <= 3 && header.faces > 0;
            ensure!(
                is_edge || lists_edges,
                "there are more faces than the {} that the header promises",
                header.faces
            );
        }
        self.end()?;
        Ok(Mesh { vertices, faces })
    }

    fn faces(&mut self, header: &Header) -> Result<Vec<Vec<usize>>> {
        let mut faces = Vec::new();
        let mut corners = 0;
        while faces.len() < header.faces {
            ensure!(
                !self.peek().is_empty(),
                "the header promises {} faces, but only {} follow",
                header.faces,
                faces.len()
            );
            let size = text::count(self.next())?;
            corners = size.saturating_add(corners);
            check_corners(corners)?;
            let mut face = Vec::new();
            while face.len() < size {
                ensure!(
                    !self.peek().is_empty(),
                    "the face promises {size} vertices and lists {}",
                    face.len()
                );
                face.push(text::count(self.next())?);
            }
            let _colour = self.rest_of_line();
            faces.push(face);
        }
        Ok(faces)
    }

    fn end(&mut self) -> Result<()> {
        self.skip_wrapping();
        let word = self.peek();
        ensure!(prefix(word).is_none(), Unsupported: "a second solid begins; OFF holds one");
        ensure!(word.is_empty(), "{} follows the last face", quote(word));
        Ok(())
    }
}

struct Header {
    vertices: usize,
    faces: usize,
    /// The numbers that follow each vertex's coordinates.
    extras: usize,
    /// The lines of numbers that follow it.
    rows: usize,
}

/// The keyword is optional, so a file may also open with its count of vertices.
pub(crate) fn is_object(source: &str) -> bool {
    let mut words = words(source);
    let opens_with_count = text::count(words.peek()).is_ok();
    words.skip_wrapping();
    opens_with_count || prefix(words.peek()).is_some() || OTHER_OBJECTS.contains(&words.peek())
}

pub(crate) fn read(source: &str) -> Result<Mesh> {
    let mut free = words(source);
    let header = free.header().at(|| line(free.number)())?;
    for (number, row) in free.rows.clone().take(header.vertices) {
        check_decimal_points(row).at(line(number))?;
    }
    let mut lined = free.clone();
    free.free_body(&header).or_else(|free_error| {
        lined.lined_body(&header).map_err(|lined_error| match header.rows >= header.vertices + header.faces {
            true => lined_error.at(line(lined.number)()),
            false => free_error.at(line(free.number)()),
        })
    })
}

/// Twelve decimals, and no negative zero, so that the text is the same on every platform.
pub(crate) fn coordinates(vertex: &Vec3) -> String {
    let decimal = |x: &f64| format!("{:.12}", spelt(*x));
    vertex.iter().map(decimal).collect::<Vec<_>>().join(" ")
}

/// The solid's vertices and faces, with its name as a comment.
pub fn write(solid: &Solid) -> String {
    let vertices = solid.points.len();
    let faces = solid.map.face_count();
    let mut text = format!(
        "OFF\n# {}\n{}{vertices} {faces} {}\n",
        solid.name(),
        crate::tolerance_note::write(solid.tolerance()),
        solid.map.dart_count() / 2
    );
    text.extend(solid.points.iter().map(|vertex| coordinates(vertex) + "\n"));
    for face in solid.faces() {
        text += &face.len().to_string();
        text.extend(face.iter().map(|vertex| format!(" {vertex}")));
        text.push('\n');
    }
    text
}
