//! An answer as a booklet that can be read without the manual.

use super::flow::Flow;
use super::patch::letter;
use super::sentences::{polygon, vertices};
use super::{Answer, Explanation, rules, steps};
use crate::canvas::Canvas;
use crate::legend::Legend;
use crate::look::{Paper, Style};
use crate::page::Picture;
use crate::{body, floor, reach};
use rollatlas_core::Rolling;
use rollatlas_core::describe::{counted, listed};
use rollatlas_core::error::Result;
use rollatlas_core::refute::{Argument, Scope};
use rollatlas_core::roll::Report;
use std::collections::BTreeMap;

/// The most kinds of face whose neighbours are listed in words.
const LISTED_KINDS: usize = 6;

impl Explanation {
    /// Its faces by shape, and what lies round each kind.
    fn faces_in_words(&self) -> String {
        let (map, kinds) = (&self.solid.map, &self.outset.kinds);
        let mut sizes = BTreeMap::<usize, usize>::new();
        let mut examples = BTreeMap::new();
        for face in map.faces() {
            *sizes.entry(map.sides(face)).or_default() += 1;
            kinds[face.index()].map(|kind| examples.entry(kind).or_insert(face));
        }
        let shapes = sizes.into_iter().map(|(sides, count)| counted(count, &polygon(sides)));
        let mut text = format!("The solid has {}.", listed(shapes, "and"));
        if !examples.is_empty() {
            text += " Faces share a letter if the same sequences of rolls are possible from them.";
        }
        for (&kind, &face) in examples.iter().filter(|_| examples.len() <= LISTED_KINDS) {
            let beyond = map.darts_of(face).map(|dart| kinds[map.across(dart).index()]);
            let beyond: Vec<String> = beyond.map(|kind| kind.map_or("wall".into(), letter)).collect();
            text += &format!(
                " Round the {} {} lie, in order: {}.",
                polygon(map.sides(face)),
                letter(kind),
                beyond.join(", ")
            );
        }
        text
    }

    fn write_solid(&self, flow: &mut Flow) -> Result<()> {
        flow.heading("The solid");
        flow.paragraph(rules::WALLS);
        flow.paragraph(&self.faces_in_words());
        let height = if self.solid.map.face_count() > 30 { 400.0 } else { 260.0 };
        let net = Canvas::new(flow.look(), (flow.room() * 0.66, height));
        flow.pictures(vec![self.body(flow.cell(4, height)), self.lettered_net(net)?]);
        Ok(())
    }

    fn write_witness(&self, flow: &mut Flow, graph: &Rolling) -> Result<()> {
        let report = Report::new(graph, None);
        let (solid, report) = (&self.solid, report.as_ref());
        flow.heading("The solid and its floor");
        let net = Canvas::new(flow.look(), (flow.room() * 0.66, 260.0));
        let view = Picture { legend: Legend::default(), ..body::view(solid, report, flow.cell(4, 260.0)) };
        flow.pictures(vec![view, body::net(solid, report, net)?]);
        flow.pictures(vec![floor::floor(graph.pair().tiling, flow.cell(1, 400.0))]);
        flow.heading("Why it reaches every tile");
        if let Some(report) = report {
            flow.paragraph(&format!(
                "The floor repeats a supertile of {}. Start on the marked tile with face {} down; as cell, face and \
                 side that is {}. The solid can roll to the tip of each arrow and arrive there just as it started. So it \
                 can repeat and undo these two moves, and if it reaches a tile, it reaches every copy of that tile along \
                 the arrows. Up to such copies the floor has {}, and following all rolls from the start reaches each.",
                counted(graph.pair().tiling.cells(), "tile"),
                solid.map.face(report.start.dart).0,
                graph.pair().start_of(report.start),
                counted(report.component.tiles as usize, "tile"),
            ));
        }
        flow.paragraph(
            "A tile is face-complete if every face of its shape can land on it, and orientation-complete if each can \
             in every turn. Neither is needed for the proof.",
        );
        flow.pictures(vec![reach::area(graph, report, flow.cell(1, 560.0))]);
        Ok(())
    }

    fn write_refutation(&self, flow: &mut Flow, argument: &Argument) -> Result<()> {
        self.write_solid(flow)?;
        flow.heading("The rules");
        let floor = if argument.scope == Scope::All { "floor" } else { "periodic floor" };
        flow.paragraph(&format!(
            "Suppose that the solid rolls the plane on some {floor}. These rules lead to a contradiction."
        ));
        flow.named(
            "Four floors apart",
            &format!(
                "The floors 3⁶, 4⁴, 6³ and 4.8² are periodic, so each is a finite computation. {} Any other floor has a \
                 mixed vertex: one where tiles of different shapes meet.",
                self.on_plain_tilings()
            ),
        );
        rules::write(flow, argument, &self.outset.sieve);
        flow.heading("The list at the start");
        steps::struck(flow, &self.outset.sieve);
        if argument.steps.is_empty() {
            flow.paragraph("No mixed vertex is on the list, though the floor must have one.");
        } else {
            flow.paragraph(&format!("The list has {}.", vertices(&self.outset.sieve.left)));
            steps::named_vertices(flow, &self.vertices_left());
        }
        steps::write(flow, argument);
        flow.paragraph(&format!("That is the contradiction. {}.", self.claim()));
        Ok(())
    }

    fn write_open(&self, flow: &mut Flow) -> Result<()> {
        self.write_solid(flow)?;
        flow.heading("What a floor for it could be made of");
        flow.paragraph(
            "The solid must stand on every tile round every vertex, which its faces allow for the vertices below. A \
             proof of \"never\" would show that each of them forces a tile from which the solid cannot get far; the search \
             for one did not succeed. A proof of \"yes\" would be one floor, and the search for it built the periodic \
             floors with these vertices in order of k.",
        );
        steps::named_vertices(flow, &self.vertices_left());
        Ok(())
    }

    /// The pages.
    pub fn booklet(&self, paper: Paper, style: Style) -> Result<Vec<Canvas>> {
        let mut flow = Flow::new(paper, style, &self.claim());
        flow.paragraph(rules::ROLLING);
        flow.named("In short", &self.sentences().join(" "));
        match &self.answer {
            Answer::Yes { graph, .. } => self.write_witness(&mut flow, graph)?,
            Answer::Never(argument) => self.write_refutation(&mut flow, argument)?,
            Answer::Open { .. } => self.write_open(&mut flow)?,
        }
        Ok(flow.finish())
    }
}
