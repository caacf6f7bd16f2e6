//! Rules out forks on squares for all sizes of rectangle at once.
//!
//! Among squares and triangles, the squares lie in rectangles. A solid that cannot roll from a
//! triangle to a triangle can leave a rectangle for good only by a *gate*: over a triangle at a
//! corner, onto the square beyond. A fork needs three gates. Wide rectangles are folded onto narrow
//! ones, two columns at a time, which can only join components.

use super::case::Case;
use super::darts::{Heading, Merged};
use super::stars::{Corner, STARS};
use rustc_hash::FxHashSet;

/// A line of squares is folded at this place and the next, if it has `FOLDED` or more.
const FOLD: usize = 2;
pub const FOLDED: usize = 6;

/// The places after one step along a line of squares, forwards or back; none beyond its ends.
fn steps(place: usize, forwards: bool, length: usize) -> impl Iterator<Item = usize> {
    let plain = if forwards { Some(place + 1).filter(|&next| next < length) } else { place.checked_sub(1) };
    let (from, to) = if forwards { (FOLD + 1, FOLD) } else { (FOLD, FOLD + 1) };
    plain.into_iter().chain((length >= FOLDED && place == from).then_some(to))
}

/// Column and row, and the heading on the square's lower side.
pub type SquareState = ([usize; 2], Heading);

/// A triangle on the border: the column and row of its square, and the side, counter-clockwise from the lower one.
pub type Tooth = ([usize; 2], usize);

pub struct Rectangle<'a> {
    pub darts: &'a [Merged],
    live: &'a [bool],
    /// The case's headings on the lower side of a square.
    on_squares: &'a [Heading],
    pub size: [usize; 2],
}

impl Rectangle<'_> {
    /// The squares across a side. Sides count counter-clockwise from the lower one.
    fn across(&self, place: [usize; 2], side: usize) -> impl Iterator<Item = [usize; 2]> {
        let axis = 1 - side % 2;
        steps(place[axis], side == 1 || side == 2, self.size[axis]).map(move |moved| {
            let mut next = place;
            next[axis] = moved;
            next
        })
    }

    fn is_border(&self, place: [usize; 2], side: usize) -> bool {
        self.across(place, side % 4).next().is_none()
    }

    fn places(&self) -> impl Iterator<Item = [usize; 2]> {
        let [width, height] = self.size;
        (0..width).flat_map(move |column| (0..height).map(move |row| [column, row]))
    }

    pub fn teeth(&self) -> impl Iterator<Item = Tooth> {
        let sides = self.places().flat_map(|place| (0..4).map(move |side| (place, side)));
        sides.filter(|&(place, side)| self.is_border(place, side))
    }

    pub fn components(&self) -> impl Iterator<Item = Vec<SquareState>> {
        let mut seen = FxHashSet::default();
        let starts = self.places().flat_map(|place| self.on_squares.iter().map(move |&lower| (place, lower)));
        starts.map(move |start| self.component(start, &mut seen)).filter(|states| !states.is_empty())
    }

    /// The component of a state among the squares, whose states are added to `seen`.
    fn component(&self, start: SquareState, seen: &mut FxHashSet<SquareState>) -> Vec<SquareState> {
        let mut component = Vec::new();
        let mut stack = vec![start];
        while let Some(state @ (place, lower)) = stack.pop() {
            if !seen.insert(state) {
                continue;
            }
            component.push(state);
            for (side, heading) in lower.state(self.darts).enumerate() {
                let landed = heading.rolled(self.darts).filter(|landed| self.darts[landed.dart].size == 4);
                if let Some(lower) = landed.and_then(|landed| landed.state(self.darts).nth((6 - side) % 4))
                    && self.on_squares.contains(&lower)
                {
                    stack.extend(self.across(place, side).map(|next| (next, lower)));
                }
            }
        }
        component
    }

    /// The sides over which a state can roll out onto a triangle, each with whether that is a gate.
    pub fn ways_out(&self, (place, lower): SquareState) -> impl Iterator<Item = (usize, bool)> {
        lower.state(self.darts).enumerate().filter_map(move |(side, heading)| {
            let round: Vec<Heading> = heading.rolled(self.darts)?.state(self.darts).collect();
            // The triangle's side 1 begins where the square's side does, and its side 2 ends at the other end.
            let leads_on =
                |over: usize, beside| self.live[round[over].index()] && self.is_border(place, beside);
            let is_out = round.len() == 3 && self.is_border(place, side);
            is_out.then(|| (side, leads_on(1, side + 3) || leads_on(2, side + 1)))
        })
    }

    /// Whether some component has three gates, and those with a gate reach all that only they can.
    fn may_hold_fork(&self) -> bool {
        let mut squares = FxHashSet::default();
        let mut triangles = FxHashSet::default();
        let mut most_gates = 0;
        for component in self.components() {
            let gates = component.iter().flat_map(|&state| self.ways_out(state)).filter(|way| way.1).count();
            most_gates = most_gates.max(gates);
            if gates == 0 {
                continue;
            }
            for &state in &component {
                squares.insert(state.0);
                triangles.extend(self.ways_out(state).map(|(side, _)| (state.0, side)));
            }
        }
        let is_missed = |place, side: usize| {
            let at_corner = self.is_border(place, side + 1) || self.is_border(place, side + 3);
            self.is_border(place, side) && !at_corner && !triangles.contains(&(place, side))
        };
        let is_dead = |place| !squares.contains(&place) || (0..4).any(|side| is_missed(place, side));
        most_gates >= 3 && !self.places().any(is_dead)
    }
}

/// Whether the rule applies to the case, and no rectangle can hold a fork.
pub fn have_no_forks(case: &Case, darts: &[Merged]) -> bool {
    all(case, darts, |rectangle| !rectangle.may_hold_fork())
}

/// Whether the solid can pass between rectangles only at their corners, and each rectangle passes the test.
pub fn all(case: &Case, darts: &[Merged], mut test: impl FnMut(&Rectangle) -> bool) -> bool {
    let live = &case.live(darts);
    let is_small = |star: usize| STARS[star].0.iter().all(|corner| corner.size <= 4);
    let joins_triangles = |heading: &Heading| {
        let merged = &darts[heading.dart];
        live[heading.index()] && merged.size == 3 && merged.twin.is_some_and(|twin| darts[twin].size == 3)
    };
    if !case.stars.iter().all(is_small) || case.headings.iter().any(joins_triangles) {
        return false;
    }
    let sizes = || (1..=FOLDED + 1).flat_map(|width| (1..=FOLDED + 1).map(move |height| [width, height]));
    (0..3).all(|direction| {
        let lies_so = |heading: &Heading| heading.corner(darts) == Corner { size: 4, direction };
        let on_squares: Vec<Heading> = case.headings.iter().copied().filter(lies_so).collect();
        sizes().all(|size| test(&Rectangle { darts, live, on_squares: &on_squares, size }))
    })
}
