//! One leaf of a refutation, laid out for a picture: a patch, its dead tile, and the trapped states.

use super::case::Case;
use super::flood::Rules;
use super::patch::{Patch, PatchSide};
use super::proof::{Namer, Node, Step};
use super::stars::STARS;
use crate::tiling::{Vec2, VertexType, polygon};

/// A patch with more tiles than this is no longer a small picture.
const MOST_TILES: usize = 40;

/// A tile of the patch.
pub struct ObstructionTile {
    /// Counter-clockwise.
    pub corners: Vec<Vec2>,
    /// How many states on it can be reached from the dead tile, and are trapped with it.
    pub trapped: usize,
}

/// A patch round a vertex, in which the solid is trapped.
pub struct Obstruction {
    /// The vertex at the origin, which the step rules out.
    pub vertex_type: VertexType,
    /// The patches of that step's tree.
    pub patches: usize,
    /// The steps of the refutation before it.
    pub earlier_steps: usize,
    /// The patch.
    pub tiles: Vec<ObstructionTile>,
    /// The place among them of the tile that cannot be reached from far away.
    pub dead: usize,
    /// The pairs of tiles between which the trapped states roll.
    pub rolls: Vec<[usize; 2]>,
}

/// The tiles laid on the way to a leaf, each across a side and with its size.
type Way = Vec<(PatchSide, usize)>;

/// Every dead tile below a node, with the way to it.
fn leaves(node: &Node, way: &mut Way, found: &mut Vec<(Way, usize)>) {
    match node {
        Node::Dead(tile) => found.push((way.clone(), *tile)),
        Node::Cut { .. } => {}
        Node::Branch(tile, side, branches) => {
            for (&size, branch) in branches {
                way.push((PatchSide { tile: *tile, side: *side }, size));
                leaves(branch, way, found);
                way.pop();
            }
        }
    }
}

impl Obstruction {
    /// From the largest tree of a star in the plane: the small leaf that traps the most tiles.
    pub(super) fn choose(namer: Namer, steps: &[(Case, Step)]) -> Option<Obstruction> {
        let of_step = |(earlier_steps, (case, step)): (usize, &(Case, Step))| {
            let Step::Star { star, rows: false, tree, .. } = step else { return None };
            let rules = Rules::new(namer.darts, &case.live(namer.darts));
            let mut found = Vec::new();
            leaves(tree, &mut Vec::new(), &mut found);
            found.retain(|(way, _)| way.len() + STARS[star.number].0.len() <= MOST_TILES);
            let laid_out = found.iter().map(|(way, dead)| {
                let (tiles, rolls) = lay_out(case, &rules, star.number, way, *dead);
                let vertex_type = STARS[star.number].vertex_type();
                Obstruction { vertex_type, patches: tree.patches(), earlier_steps, tiles, dead: *dead, rolls }
            });
            laid_out.max_by_key(|own| (own.rolls.len(), std::cmp::Reverse(own.tiles.len())))
        };
        steps.iter().enumerate().filter_map(of_step).max_by_key(|own| (own.patches, own.rolls.len()))
    }
}

fn lay_out(
    case: &Case,
    rules: &Rules,
    star: usize,
    way: &Way,
    dead: usize,
) -> (Vec<ObstructionTile>, Vec<[usize; 2]>) {
    let mut patch = Patch::new(case.stars, None);
    patch.push_star(star);
    // Pictures count directions in 24ths.
    let tile = |from: Vec2, size, direction: usize| ObstructionTile {
        corners: polygon(from, 2 * direction as u8, size),
        trapped: 0,
    };
    let mut tiles: Vec<_> =
        STARS[star].0.iter().map(|own| tile(Vec2::zeros(), own.size, own.direction)).collect();
    for &(open, size) in way {
        let corners = &tiles[open.tile].corners;
        tiles.push(tile(
            corners[(open.side + 1) % corners.len()],
            size,
            patch.corner(open).across(size).direction,
        ));
        patch.push_across(open, size);
    }
    let trap = rules.trap(&patch, rules.states(&patch, dead), &[]);
    for state in &trap.states {
        tiles[state.tile].trapped += 1;
    }
    let mut rolls: Vec<_> = trap.states.iter().flat_map(|&state| rules.tiles_beside(&patch, state)).collect();
    rolls.sort_unstable();
    rolls.dedup();
    (tiles, rolls)
}
