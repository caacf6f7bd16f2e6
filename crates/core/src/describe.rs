//! Describes the answers in English. The figures, the program and Python all take their sentences from here.

use crate::explore::Exploration;
use crate::patch::{Aperiodic, Patch};
use crate::refute::{Refutation, Rule, Scope, Survivors};
use crate::roll::{self, NearMiss, Pair, Report, Rolling};
use crate::settle::{Growth, ORDERS, SIMPLE_K, Settlement};
use crate::shapes::Polygons;
use crate::{Class, Share, Tiling, Verdict};

/// `1 case`, `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`, with that conjunction.
pub fn listed(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &Vec::from_iter(items)[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {conjunction} {last}", first.join(", ")),
        few => few.concat(),
    }
}

/// What must be said beside any answer under this rule, lest it be taken for one about true shapes.
pub fn caveat(rule: roll::Rule) -> Option<&'static str> {
    (rule == roll::Rule::Sides)
        .then_some("Fit by sides: a face lies on any tile with as many sides, whatever their shapes.")
}

/// Why a pair is incompatible, as a clause.
pub fn incompatibility(rule: roll::Rule) -> &'static str {
    match rule {
        roll::Rule::Shape => "no face of the solid has the shape of a tile",
        roll::Rule::Sides => "no face of the solid has as many sides as a tile",
    }
}

/// What a verdict means, as a clause.
pub fn meaning(verdict: Verdict, rule: roll::Rule) -> String {
    let reach = match verdict.class() {
        Class::Incompatible => incompatibility(rule),
        Class::Bounded => "from every start it reaches only finitely many tiles",
        Class::Band => "at best it rolls along an endless band",
        Class::Hollow => "at best it goes on in all directions, but misses tiles that it has a face for",
        Class::Quasi => "it can reach every tile that it has a face for",
        Class::Plane => "it can reach every tile",
    };
    let starts = match verdict.stable() {
        Some(true) => ", from every start",
        Some(false) => ", but not from every start",
        None => "",
    };
    format!("{reach}{starts}")
}

/// The solid's size and any near miss, each with a label. A regular pair has neither.
pub fn fit_facts(graph: &Rolling) -> Vec<(&'static str, String)> {
    let Pair { solid, tiling, .. } = graph.pair();
    let size = graph.size().filter(|_| !(solid.is_regular() && tiling.is_regular()));
    size_and_miss(size, graph.near_miss(), graph.pair().tiling.noun())
}

/// The solid's size on a patch and any near miss, each with a label.
pub fn patch_fit_facts(exploration: &Exploration) -> Vec<(&'static str, String)> {
    let size = exploration.size().filter(|&size| size != 1.0 || !exploration.solid().is_regular());
    size_and_miss(size, exploration.near_miss(), exploration.patch().noun())
}

/// What a patch is called inside a sentence.
pub fn patch(patch: &Patch) -> String {
    match Aperiodic::named(patch.name()) {
        Some(Aperiodic::Penrose) => "a Penrose patch".into(),
        Some(Aperiodic::AmmannBeenker) => "an Ammann-Beenker patch".into(),
        Some(Aperiodic::Stampfli) => "a Stampfli patch".into(),
        None => patch.name().into(),
    }
}

fn size_and_miss(size: Option<f64>, near_miss: Option<NearMiss>, noun: &str) -> Vec<(&'static str, String)> {
    let size = size.map(|size| ("size", format!("longest edge = {size} × the floor's longest side")));
    let near_miss = near_miss.map(|NearMiss { face, cell, distance }| {
        let percent = (distance * 1e4).round() / 1e2;
        let gap = if percent > 0.0 { format!("{percent}%") } else { "less than 0.01%".into() };
        ("near miss", format!("face {} is {gap} off {noun} {}, and does not fit it", face.0, cell.0))
    });
    size.into_iter().chain(near_miss).collect()
}

/// What the start reaches, as the end of a sentence.
pub fn reach(report: &Report) -> String {
    let tiles = report.component.tiles;
    let density = report.component.density.fraction();
    match (report.component.class, report.direction()) {
        (Class::Plane, _) => "every tile".into(),
        (Class::Quasi, _) => format!("every tile that it has a face for, {density} of all"),
        (Class::Hollow, _) => format!("{density} of all tiles"),
        (_, Some((along, degrees))) => format!("a band along {along}, at {degrees}°"),
        _ => counted(tiles as usize, "tile"),
    }
}

fn shape_facts(report: &Report, room: usize) -> Vec<(&'static str, String)> {
    let p = &report.properties;
    let of_tiling = report.graph.pair().tiling.symmetry();
    let mut facts = Vec::new();
    if let Some(width) = report.graph.width(&report.component) {
        let unit =
            if report.graph.pair().tiling.is_regular() { "edges" } else { "× the floor's longest side" };
        facts.push(("width", format!("{width:.3} {unit}")));
    }
    let Some(group) = p.area_symmetry else {
        facts.push(("wallpaper group", format!("{of_tiling}, of the tiling")));
        return facts;
    };
    let sizes: Vec<String> = p.holes.iter().map(u32::to_string).collect();
    let holes = match (&p.holes[..], sizes.join(", ")) {
        ([], _) => "none".into(),
        ([1], _) => "of 1 tile".into(),
        ([least, .., most], list) if list.len() > room => format!("of {least} to {most} tiles"),
        (_, list) => format!("of {list} tiles"),
    };
    facts.push(("covers", format!("{:.1}% of the floor", 100.0 * p.area_density)));
    facts.push(("holes", holes));
    facts.push(("wallpaper group", format!("{group}; the tiling has {of_tiling}")));
    facts
}

/// The pair's properties in words, each with a label. A list beyond `room` characters is summed up.
pub fn facts(report: &Report, room: usize) -> Vec<(&'static str, String)> {
    let p = &report.properties;
    let yes = |holds: bool| if holds { "yes" } else { "no" }.to_string();
    let share = |share: Share, of: &str| {
        if share == Share::new(0, 1) {
            "none".into()
        } else if share == Share::new(1, 1) {
            format!("all {of} tiles")
        } else {
            format!("{} of the {of} tiles", share.fraction())
        }
    };
    let unused: Vec<String> = report.unused_faces.iter().map(|face| face.0.to_string()).collect();
    let unused = match unused.join(" ") {
        list if list.is_empty() => "none".into(),
        list if list.len() > room => {
            format!("{} of {}", unused.len(), report.graph.pair().solid.map.face_count())
        }
        list => list,
    };
    let basis = report.component.lattice.to_string();
    let mut facts = fit_facts(report.graph);
    facts.extend([
        ("start", format!("{} as cell, face and side", report.graph.pair().start_of(report.start))),
        ("reaches", reach(report)),
    ]);
    facts.extend(shape_facts(report, room));
    facts.extend([
        ("symmetry basis", if basis.is_empty() { "none".into() } else { basis }),
        ("unused faces", unused),
        (
            "components",
            format!("{}, of which {} {}", p.components, p.best_components, report.graph.verdict().class()),
        ),
        ("stable tiles", share(p.stable_share, "compatible")),
        ("face-complete", share(p.face_complete_share, "reached")),
        ("orientation-complete", share(p.orientation_complete_share, "reached")),
        ("face-static", yes(p.face_static)),
        ("perfect", yes(p.perfect)),
    ]);
    facts
}

/// Why a solid does or does not roll the plane, in a sentence or two.
pub fn reason(settlement: &Settlement) -> String {
    match settlement {
        Settlement::Yes { witness, none_to_k } => reason_for_yes(witness, *none_to_k),
        Settlement::Never(refutation) => reason_for_never(refutation),
        Settlement::Open { survivors, growth } => reason_for_open(survivors, growth),
    }
}

fn reason_for_yes(witness: &Tiling, none_to_k: u32) -> String {
    let k = witness.k();
    let least = match k - none_to_k {
        1 if k == 1 => String::new(),
        1 => ", and on none with a smaller k".into(),
        _ => format!("; the least k that will do is above {none_to_k}"),
    };
    format!(
        "It reaches every tile on a tiling with k = {k} and the vertices {}{least}.",
        witness.vertex_types()
    )
}

/// What a refutation shows of the tilings that it does not try one by one, as a letter and a sentence. `rule` is the
/// least simple rule that it uses, if it needs any.
pub fn obstacle(rule: Option<Rule>) -> (&'static str, &'static str) {
    match rule {
        None => (
            "V",
            "Every other tiling has a vertex where different shapes meet, and the solid cannot reach all the tiles round that vertex.",
        ),
        Some(Rule::DeadTiles) => {
            ("T", "Every other tiling has a trap: a tile from which the solid cannot get far.")
        }
        Some(Rule::Rows) => {
            ("R", "Every other tiling has a trap, or is a stack of rows that the solid cannot cross.")
        }
        Some(Rule::Forks) => (
            "F",
            "The solid needs a fork: a place with three separate routes to infinity. Every other periodic tiling has a trap, or has no fork.",
        ),
        Some(Rule::Rectangles) => (
            "G",
            "The solid needs a rectangle of squares that it can leave by three ways. Every other periodic tiling has a trap, or has no such rectangle.",
        ),
        Some(Rule::Tally) => (
            "D",
            "The solid's routes must fork more often than they end. Every other periodic tiling has a trap, or has a dead end for every fork.",
        ),
    }
}

fn reason_for_never(refutation: &Refutation) -> String {
    let tilings = match refutation.scope() {
        Scope::All => "no edge-to-edge tiling by regular polygons",
        Scope::Periodic => "no periodic tiling by regular polygons",
    };
    let (_, elsewhere) = obstacle(refutation.rules().last().copied());
    format!("It rolls the plane on {tilings}. It fails on 3^6, 4^4, 6^3 and 4.8^2. {elsewhere}")
}

fn reason_for_open(survivors: &Survivors, growth: &Growth) -> String {
    let types: Vec<String> = survivors.vertex_types().iter().map(ToString::to_string).collect();
    let ending =
        if survivors.out_of_steps { "ran out of steps before it ruled out" } else { "cannot rule out" };
    let reason = format!("The search for a refutation {ending} the vertex types {}.", types.join(";"));
    if growth.none_to_k <= SIMPLE_K {
        return format!("{reason} No tiling with k ≤ {SIMPLE_K} is a witness.");
    }
    let by_order = ORDERS.into_iter().zip(growth.none_to_k_by_order);
    let by_order: Vec<String> = by_order.map(|(order, k)| format!("k ≤ {k} for order {order}")).collect();
    format!(
        "{reason} No tiling with k ≤ {} is a witness. Among the tilings whose highest rotation has a given order, none is with {}.",
        growth.none_to_k,
        by_order.join(", ")
    )
}
