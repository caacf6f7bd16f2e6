//! The rules of a refutation in plain words. `docs/proofs.md` proves them.

use super::flow::Flow;
use super::patch;
use crate::legend::Legend;
use rollatlas_core::refute::{Argument, Deduction, Ending, Rule, Sieve};

pub const ROLLING: &str = "A floor is an edge-to-edge tiling of the plane by regular polygons, whose sides are as long as \
    the solid's edges. The solid stands with a face exactly on a tile. It may roll over a side of that tile if the face that \
    comes down has the shape of the tile there. A placement is a tile with the face that is on it and the way that face is \
    turned. The solid rolls the plane if from one placement it can reach every tile. A vertex is named by the tiles round \
    it: 3³.4² has three triangles and then two squares.";

pub const WALLS: &str = "Apart from 4.8², a floor has only triangles, squares, hexagons and dodecagons (Grünbaum and \
    Shephard, Tilings and Patterns, section 2.1), so its sides run in 12 directions, 30° apart. A face of any other shape is \
    a wall: the solid can never roll onto it.";

const LIST: &str = "Keep a list of the vertices that may still occur, each in each of its directions. The solid must \
    stand on every tile, so at first the list has the vertices whose tiles all have the shape of some face.";

const SIEVE: &str = "Of a placement note only the face and the directions of its sides, and follow every roll between \
    two shapes that are neighbours at a listed vertex. The placements fall into families that no roll joins, and the \
    solid stays in one of them. (If it can cross squares only straight on, for example, then among squares and triangles \
    it meets only triangles whose sides are parallel to those of its first.) Strike a vertex if the family has no \
    placement for one of its tiles, in that tile's direction. With fewer vertices there are fewer rolls, so repeat. A \
    family that is left with no mixed vertex is refuted.";

const LAYING: &str = "Start from a few tiles that are supposed to be in the floor, and lay one more beside them. A tile \
    fits if, at each of its corners, the tiles there can be completed to a vertex on the list. If just one shape fits, the \
    tile is forced. If several do, that is a choice, and each is followed in turn. The finished patches are the cases, \
    and the floor must contain one of them. A case is impossible if no tile fits at some side.";

const TRAPS: &str = "Rolls can be undone, so from every tile the solid has an endless route that repeats no placement. A \
    tile is a trap if no placement on it starts such a route, however the floor goes on: each way ends at a wall, at a \
    tile of the wrong shape, or in a dead end (a roll after which, on any floor, the solid must soon turn back). So a \
    case with a trap is impossible.";

const ROWS: &str = "If every mixed vertex is 3³.4², the floor is a stack of endless rows, each of squares or of \
    triangles, and a step along the rows maps it to itself. So take tiles that differ by such steps as one, and lay whole \
    rows. The solid must cross endlessly many rows, and a trap is now a tile from which it can cross only a few. \
    The pictures show five copies of each tile, and count them as one.";

const FORKS: &str = "Let the floor be periodic. Then the placements that the solid reaches repeat in two directions. \
    Going again and again from a placement to a copy of it, forwards and backwards, gives a route that is endless both \
    ways and stays in a strip. Far to the side lies a copy of this route that does not meet it. A shortest way from the \
    one to the other begins at a fork: a placement from which three endless routes start that share no roll. Two rolls \
    cannot block three such routes. So a case is impossible if every way from the supposed fork out of the patch takes \
    one of only two rolls.";

const RECTANGLES: &str = "Among squares and triangles, three squares at a vertex force a fourth, so the squares lie in \
    rectangles with triangles all along their borders. This solid cannot roll from a triangle to a triangle. So it can \
    leave a rectangle for good only by a gate: over a triangle at a corner, onto the square beyond. An endless strip of \
    squares has no gate, and would hold it. A fork on a square needs three gates that the solid can roll between within \
    the rectangle. A side of more than 7 squares folds onto one of 6 or 7, two columns at a time, which keeps every \
    roll; so it is enough to try the rectangles up to 7 by 7.";

/// Those that the argument uses.
pub fn write(flow: &mut Flow, argument: &Argument, first: &Sieve) {
    let sifts = |step: &Deduction| step.is_narrowed || !step.sieve.struck.is_empty();
    let uses = |rule| argument.steps.iter().any(|step| step.rule == rule);
    let mut leaves = argument.steps.iter().flat_map(|step| &step.trees).flat_map(|tree| &tree.leaves);
    let rules = [
        ("The list", LIST, true),
        ("The sieve", SIEVE, !first.struck.is_empty() || argument.steps.iter().any(sifts)),
        ("Laying tiles", LAYING, argument.leaves() > 0),
        ("Traps", TRAPS, leaves.any(|leaf| matches!(leaf.ending, Ending::Dead(_))) || uses(Rule::Rectangles)),
        ("Rows", ROWS, uses(Rule::Rows)),
        ("Forks", FORKS, uses(Rule::Forks) || uses(Rule::Rectangles)),
        ("Rectangles", RECTANGLES, uses(Rule::Rectangles)),
    ];
    for (name, text, _) in rules.into_iter().filter(|rule| rule.2) {
        flow.named(name, text);
    }
    if uses(Rule::Rectangles) {
        let caption = "A rectangle of 3 by 2 squares, and the eight places where a gate can be";
        flow.grid([(patch::rectangle(flow.cell(1, 190.0)), caption.into())], &Legend::default());
    }
}
