//! The answer in a few sentences, for a reader who knows none of the manual's terms.

use super::{Answer, Explanation};
use crate::{names, typeset};
use rollatlas_core::describe::{counted, listed};
use rollatlas_core::refute::{Argument, Deduction, Premise, Rule, Scope};
use rollatlas_core::roll::Report;
use rollatlas_core::tiling::VertexType;
use rollatlas_core::{Class, Rolling};

pub fn polygon(sides: usize) -> String {
    let names = [(3, "triangle"), (4, "square"), (5, "pentagon"), (6, "hexagon"), (8, "octagon")];
    let names = names.into_iter().chain([(10, "decagon"), (12, "dodecagon")]);
    names
        .into_iter()
        .find(|named| named.0 == sides)
        .map_or_else(|| format!("{sides}-gon"), |named| named.1.into())
}

pub fn vertex(vertex_type: &VertexType) -> String {
    typeset(&vertex_type.to_string())
}

pub fn vertices<'a>(types: impl IntoIterator<Item = &'a VertexType>) -> String {
    listed(types.into_iter().map(vertex), "and")
}

/// The type of the star that a step rules out, unless the step is about forks.
pub fn star_of(step: &Deduction) -> Option<&VertexType> {
    match &step.trees.first()?.premise {
        Premise::Star { vertex_type, .. } => Some(vertex_type),
        Premise::Fork { .. } => None,
    }
}

/// What the steps of one rule show.
fn of_rule(argument: &Argument, rule: Rule) -> Option<String> {
    let steps: Vec<&Deduction> = argument.steps.iter().filter(|step| step.rule == rule).collect();
    let cases = counted(steps.iter().map(|step| step.leaves()).sum(), "case");
    let mut stars: Vec<&VertexType> = Vec::new();
    for star in steps.iter().filter_map(|step| star_of(step)) {
        if !stars.contains(&star) {
            stars.push(star);
        }
    }
    let is_partly_left = |star: &&VertexType| {
        let last = steps.iter().rfind(|step| star_of(step) == Some(star));
        last.is_some_and(|step| matches!(step.trees[0].premise, Premise::Star { has_others: true, .. }))
    };
    let forks = "To cover a periodic floor it needs a fork, a place from which three separate routes lead to infinity";
    (!steps.is_empty()).then(|| match rule {
        Rule::DeadTiles => format!(
            "A search rules out {}{}: round each, every way to go on tiling gets stuck or makes a trap, a tile from \
             which the solid cannot get far however it stands there ({cases}, in {}).",
            vertices(stars.iter().copied()),
            if stars.iter().any(is_partly_left) { ", some only in certain directions" } else { "" },
            counted(steps.len(), "step")
        ),
        Rule::Rows => format!(
            "{} a stack of rows of squares and of triangles, and in every such stack there is a row \
             from which the solid can cross only a few others ({cases}).",
            if steps.len() < argument.steps.len() { "What is then left is" } else { "The only floor left to try is" }
        ),
        Rule::Forks => format!("{forks}; but however the tiles are laid, no place has more than two such routes ({cases})."),
        Rule::Rectangles => format!(
            "{forks}; but it has none on a triangle ({cases}), and no rectangle of squares both lets it \
             out by three ways and is free of traps."
        ),
        Rule::Tally => "To cover a periodic floor its routes must fork more often than they end; but it cannot roll \
             from a triangle to a triangle, and in each rectangle of squares it needs a dead end for every fork to \
             reach the triangles along the border."
            .into(),
    })
}

impl Explanation {
    /// `The elongated pentagonal cupola (J20)`.
    pub(super) fn subject(&self) -> String {
        match names::short_solid(&self.solid) {
            short if short == self.solid.name() => format!("The {short}"),
            short => match (self.solid.name().strip_suffix(" (mirror)"), short.strip_suffix(" (mirror)")) {
                (Some(name), Some(number)) => format!("The mirror image of the {name} ({number})"),
                _ => format!("The {} ({short})", self.solid.name()),
            },
        }
    }

    /// The answer alone.
    pub(super) fn claim(&self) -> String {
        let subject = self.subject();
        match &self.answer {
            Answer::Yes { .. } => format!("{subject} rolls the plane"),
            Answer::Never(Argument { scope: Scope::All, .. }) => format!("{subject} never rolls the plane"),
            Answer::Never(_) => format!("{subject} rolls the plane on no periodic tiling"),
            Answer::Open { .. } => format!("Whether t{} rolls the plane is open", &subject[1..]),
        }
    }

    /// What the four plain tilings do.
    pub(super) fn on_plain_tilings(&self) -> String {
        let fate = |class| match class {
            Class::Incompatible => "has no face to stand on",
            Class::Bounded => "reaches only finitely many tiles",
            Class::Band => "stays in a band",
            Class::Hollow | Class::Quasi => "misses some tiles",
            Class::Plane => "reaches every tile",
        };
        let mut groups: Vec<(&str, Vec<String>)> = Vec::new();
        for (tiling, class) in &self.outset.plain {
            match groups.iter_mut().find(|group| group.0 == fate(*class)) {
                Some(group) => group.1.push(typeset(tiling)),
                None => groups.push((fate(*class), vec![typeset(tiling)])),
            }
        }
        let clauses =
            groups.into_iter().map(|(fate, tilings)| format!("on {} it {fate}", listed(tilings, "and")));
        format!("{}.", names::capitalised(&clauses.collect::<Vec<_>>().join("; ")))
    }

    /// Why nothing is left to search, if the first split leaves nothing.
    pub(super) fn without_search(&self) -> String {
        let struck = self.outset.sieve.struck.iter().map(|gone| vertex(&gone.vertex_type));
        let cause = match listed(struck, "or") {
            _ if self.outset.kinds.iter().all(Option::is_none) => {
                "it has no triangle, square, hexagon or dodecagon to stand on them".into()
            }
            struck if struck.is_empty() => "no such vertex can be made of the shapes of its faces".into(),
            struck => format!(
                "its faces allow only {struck}, and from no start can its rolls bring it onto all the tiles of such a vertex"
            ),
        };
        format!("Every other floor has a vertex where tiles of different shapes meet, but {cause}.")
    }

    fn of_witness(&self, graph: &Rolling, none_to_k: u32) -> Vec<String> {
        let tiling = graph.pair().tiling;
        let k = tiling.k();
        let mut sentences = vec![format!(
            "{}: it can reach every tile of the periodic tiling {}, which has {} of vertices (k = {k}), of the type{} {}.",
            self.claim(),
            tiling.id(),
            counted(k as usize, "orbit"),
            if tiling.vertex_types().contains(';') { "s" } else { "" },
            listed(tiling.vertex_types().split(';').map(typeset), "and")
        )];
        sentences.extend(Report::new(graph, None).map(|report| {
            format!(
                "From a good start it can return to the same pose further on, in two independent directions, \
                 and it reaches every tile of the block of {} that these two moves repeat.",
                counted(report.component.tiles as usize, "tile")
            )
        }));
        let is_stable = graph.verdict().stable() == Some(true);
        sentences.push(if is_stable { "Every start is good." } else { "Not every start is good." }.into());
        if k > 1 {
            sentences.push(format!(
                "A search of the tilings with k ≤ {none_to_k} found none that will do; that search has no certificate."
            ));
        }
        sentences
    }

    fn of_refutation(&self, argument: &Argument) -> Vec<String> {
        let floors = match argument.scope {
            Scope::All => {
                "on no edge-to-edge tiling by regular polygons, periodic or not, can it reach every tile"
            }
            Scope::Periodic => {
                "that is proved for edge-to-edge tilings by regular polygons, and tilings that do not repeat are not covered"
            }
        };
        let mut sentences = vec![format!("{}: {floors}.", self.claim()), self.on_plain_tilings()];
        let Some(last) = argument.steps.last() else {
            sentences.push(self.without_search());
            return sentences;
        };
        sentences.push(format!(
            "Every other floor has a vertex where tiles of different shapes meet, and its faces and rolls allow only the vertices {}.",
            vertices(&self.outset.sieve.left)
        ));
        sentences.extend(Rule::ALL.into_iter().filter_map(|rule| of_rule(argument, rule)));
        if last.rule == Rule::DeadTiles {
            sentences.push(
                "Without those, no start brings it onto all the tiles of a vertex where different shapes meet.".into(),
            );
        }
        sentences
    }

    /// The answer, why it holds, and what was searched.
    pub fn sentences(&self) -> Vec<String> {
        match &self.answer {
            Answer::Yes { graph, none_to_k } => self.of_witness(graph, *none_to_k),
            Answer::Never(argument) => self.of_refutation(argument),
            Answer::Open { record, .. } => vec![
                format!("{}: the search found no tiling on which it reaches every tile, and no proof that there is none.", self.claim()),
                self.on_plain_tilings(),
                typeset(&record.replace("; ", ";")),
                "A witness is a periodic tiling on which it reaches every tile, and k counts a tiling's orbits of vertices.".into(),
                "These searches have no certificate.".into(),
            ],
        }
    }
}
