//! The core's answers in English, as the sheets, the program and Python all tell them.

use rollatlas_core::explore::Exploration;
use rollatlas_core::patch::{Aperiodic, Patch};
use rollatlas_core::refute::{Refutation, Rule, Scope, Survivors};
use rollatlas_core::roll::{self, NearMiss, Pair, Report, Rolling};
use rollatlas_core::settle::{Growth, ORDERS, SIMPLE_K, Settlement};
use rollatlas_core::shapes::Polygons;
use rollatlas_core::{Class, Share, Tiling};

/// `1 case`, `2 cases`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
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
        roll::Rule::Shape => "no face has the shape of a tile",
        roll::Rule::Sides => "no face has as many sides as a tile",
    }
}

/// The solid's size and any near miss, each with a label. A regular pair has neither.
pub fn fit_facts(graph: &Rolling) -> Vec<(&'static str, String)> {
    let Pair { solid, tiling, .. } = graph.pair();
    let size = graph.size().filter(|_| !(solid.is_regular() && tiling.is_regular()));
    size_and_miss(size, graph.near_miss(), graph.pair().tiling.noun())
}

/// The same on a patch.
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

fn reason_for_never(refutation: &Refutation) -> String {
    let tilings = match refutation.scope() {
        Scope::All => "no edge-to-edge tiling by regular polygons",
        Scope::Periodic => "no periodic tiling by regular polygons",
    };
    let elsewhere = match refutation.rules().last() {
        None => "no other can be made of faces that it can roll between",
        Some(Rule::DeadTiles) => "every other has a tile on which it is trapped",
        Some(Rule::Rows) => {
            "every other either traps it on some tile or is a stack of rows that it cannot cross"
        }
        Some(Rule::Forks) => {
            "every other either traps it on some tile or gives it no state with three separate ways to infinity, which reaching a whole periodic tiling needs"
        }
        Some(Rule::Rectangles) => {
            "every other either traps it on some tile or lets it out of each rectangle of squares by two ways at most, where reaching a whole periodic tiling needs three from one"
        }
        Some(Rule::Tally) => {
            "every other either traps it on some tile or gives it a dead end for every fork, where reaching a whole periodic tiling needs more forks than dead ends"
        }
    };
    format!("It rolls the plane on {tilings}. It fails on 3^6, 4^4, 6^3 and 4.8^2, and {elsewhere}.")
}

fn reason_for_open(survivors: &Survivors, growth: &Growth) -> String {
    let types: Vec<String> = survivors.vertex_types().iter().map(ToString::to_string).collect();
    let ending = if survivors.out_of_steps { "ran out of steps with" } else { "leaves" };
    let reason = format!("The search for a refutation {ending} the vertices {}.", types.join(";"));
    if growth.none_to_k <= SIMPLE_K {
        return format!("{reason} No tiling with k ≤ {SIMPLE_K} is a witness.");
    }
    let by_order = ORDERS.into_iter().zip(growth.none_to_k_by_order);
    let by_order: Vec<String> = by_order.map(|(order, k)| format!("k ≤ {k} for order {order}")).collect();
    format!(
        "{reason} No tiling with k ≤ {} is a witness; by its highest order of rotation, none with {}.",
        growth.none_to_k,
        by_order.join(", ")
    )
}
