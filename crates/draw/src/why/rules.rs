//! The rules of a refutation in plain words. `docs/proofs.md` proves them.

use super::flow::Flow;
use super::patch;
use crate::legend::Legend;
use rollatlas_core::refute::{Argument, Deduction, Ending, Rule, Scope, Sieve};

pub const ROLLING: &str = "A floor is an edge-to-edge tiling of the plane by regular polygons, whose sides are as long as \
    the solid's edges. The solid stands with a face exactly on a tile. It may roll over a side of that tile if the face that \
    comes down has the shape of the tile there. A placement is a tile with the face that is on it and the way that face is \
    turned. The solid rolls the plane if from one placement it can reach every tile. A vertex is named by the tiles round \
    it: 3³.4² has three triangles and then two squares.";

pub const WALLS: &str = "Apart from 4.8², a floor has only triangles, squares, hexagons and dodecagons (Grünbaum and \
    Shephard, Tilings and Patterns, section 2.1), so its sides run in 12 directions, 30° apart. On such a floor a face of any \
    other shape is a wall: the solid can never roll onto it.";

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

const REPEATS: &str = "Take two placements on a tile as one if the same sequences of rolls are possible from both, as they \
    are if a rotation of the solid takes one to the other; that changes no tile that is reached. Now move the set of all \
    reached placements by the floor's translations. Two such sets are equal or share nothing, and each has a placement on \
    every tile, so there are only finitely many. So some translations, in two directions, keep the set: they take each of \
    its placements to a copy.";

const FORKS: &str = "A route is a sequence of rolls that repeats no placement. Roll again and again from a placement to a \
    copy of it, forwards and backwards, and cut out the loops: that gives a route that is endless both \
    ways and stays in a strip. Far to the side lies a copy of this route that does not meet it. A shortest way from the \
    one to the other begins at a fork: a placement from which three endless routes start that share no roll. Two rolls \
    cannot block three such routes. So a case is impossible if every way from the supposed fork out of the patch takes \
    one of only two rolls.";

const RECTANGLES: &str = "Among squares and triangles, three squares at a vertex force a fourth, so the squares lie in \
    rectangles with triangles all along their borders. This solid cannot roll from a triangle to a triangle. So it can \
    leave a rectangle for good only by a gate: over a triangle at a corner, onto the square beyond. An endless strip of \
    squares has no gate, and would hold it. A fork on a square needs three gates that the solid can roll between within \
    the rectangle.";

const FOLDING: &str = "It is enough to try the rectangles up to 7 by 7. If a side is longer, keep its first two columns and \
    its last two or three, and lay those between, in turn, on just two: a roll from the second of these onwards may also lead \
    back to the first, and the other way round. That keeps every roll, and keeps the corner squares apart.";

const BRIDGES: &str = "Among squares and triangles, three squares at a vertex force a fourth, so the squares lie in \
    rectangles with triangles all along their borders. This solid cannot roll from a triangle to a triangle, so an endless \
    strip of squares would hold it; and on a periodic floor no strip is endless one way only. At each corner of a rectangle lies just one more square, beside one of the two border \
    triangles there: call that triangle a bridge. Any other border triangle can be reached only from the rectangle. A walk \
    is all that the solid can reach from one placement without leaving the rectangle's squares; a picture of it also \
    shows the triangles that it can roll onto.";

const TALLY: &str = "Make a network whose nodes are the solid's walks and its placements on triangles, and whose links are the \
    rolls between them. Take copies as one. The network is connected and has a loop for each of the two directions, so it \
    has more links than nodes: forks, with three links or more, outweigh dead ends, with one. Now share out links minus \
    nodes. A placement on a triangle with n links counts n − 1: at most 1/2 for each link if the triangle lies beside two \
    squares, 2/3 if beside three, and 0 if beside one. So give each walk a score: these shares for its rolls onto bridges, \
    minus 1 for itself. In some rectangle the solid's walks must have a positive sum of scores, and yet reach every border \
    triangle that is no bridge. Folding, below, can only raise that sum: where it joins two walks, one −1 is saved.";

/// Writes the rules that the argument uses.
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
        ("Copies", REPEATS, argument.scope == Scope::Periodic),
        ("Forks", FORKS, uses(Rule::Forks) || uses(Rule::Rectangles)),
        ("Rectangles", RECTANGLES, uses(Rule::Rectangles)),
        ("Bridges", BRIDGES, uses(Rule::Tally)),
        ("The tally", TALLY, uses(Rule::Tally)),
        ("Folding", FOLDING, uses(Rule::Rectangles) || uses(Rule::Tally)),
    ];
    for (name, text, _) in rules.into_iter().filter(|rule| rule.2) {
        flow.named(name, text);
    }
    if uses(Rule::Rectangles) {
        let caption = "A rectangle of 3 by 2 squares, and the eight places where a gate can be";
        flow.grid([(patch::rectangle(flow.cell(1, 190.0)), caption.into())], &Legend::default());
    }
}
