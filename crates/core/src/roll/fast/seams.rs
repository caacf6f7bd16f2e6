//! Where the searches on one tiling start.
//!
//! For a linear form f on Z², the seam of f is the set of edges whose shift s has f(s) > 0. A
//! loop whose shift f does not kill crosses that seam. So every component of rank 2 crosses
//! any one seam, and every component of rank 1 crosses one of any two independent seams.
//!
//! A piece loops over certain types of edge only. Those edges join the cells into regions, and no
//! component has a higher rank than its region. So the seams leave out the regions of rank 0, and a
//! region of rank 1 needs one seam. They also leave out what a symmetry of the tiling repeats: any
//! rotation, and for a piece that is its own mirror image any reflection too.

use super::machine::Batch;
use super::sides::{PackedSide, Sides, unpack};
use crate::lattice::{Lattice, Shift};
use crate::tiling::{Symmetry, Tiling};

const FORMS: [Shift; 4] = [Shift(1, 0), Shift(0, 1), Shift(1, 1), Shift(1, -1)];

fn value(form: Shift, shift: Shift) -> i32 {
    form.0 * shift.0 + form.1 * shift.1
}

/// The seams of one batch after another.
pub struct Seams<'a> {
    sides: &'a Sides,
    symmetries: &'a [Symmetry],
    /// For each cell, the least that a rotation takes it to, and the least that any symmetry does.
    least: Vec<[u32; 2]>,
    /// For each of those two, whether some cell of its orbit is in a region so far.
    is_done: Vec<[bool; 2]>,
    reached: Vec<Option<u64>>,
    pending: Vec<(u32, u64)>,
    /// The edges of the last region that have a shift.
    crossing: Vec<PackedSide>,
    /// The highest rank of a region.
    pub rank: usize,
    /// Every component of that rank crosses one of these edges, up to the symmetries.
    pub first: Starts,
    /// Every other band crosses one of those or of these.
    pub second: Starts,
}

/// Some edges, by whether they are needed for every piece or only for a chiral one.
#[derive(Default)]
pub struct Starts([Vec<PackedSide>; 2]);

impl Starts {
    pub fn edges(&self, is_chiral: bool) -> impl Iterator<Item = &PackedSide> {
        self.0[..1 + usize::from(is_chiral)].iter().flatten()
    }
}

impl<'a> Seams<'a> {
    pub fn new(tiling: &'a Tiling, sides: &'a Sides) -> Seams<'a> {
        let symmetries = tiling.symmetries();
        let mut least = Vec::from_iter(tiling.map.faces().map(|cell| [cell.0; 2]));
        for symmetry in &symmetries[1..] {
            let reflects = symmetry.reflects();
            for ([turned, any], image) in least.iter_mut().zip(symmetry.cells()) {
                (*turned, *any) = (if reflects { *turned } else { image.0.min(*turned) }, image.0.min(*any));
            }
        }
        let (is_done, reached) = (vec![[false; 2]; least.len()], vec![None; least.len()]);
        let (pending, crossing, first, second) = Default::default();
        Seams { sides, symmetries, least, is_done, reached, pending, crossing, rank: 0, first, second }
    }

    /// One cell of each orbit of the tiling's symmetries; for a chiral piece, of its rotations.
    pub fn first_cells(&self, is_chiral: bool) -> impl Iterator<Item = usize> {
        (0..self.least.len()).filter(move |&cell| self.least[cell][usize::from(!is_chiral)] as usize == cell)
    }

    pub fn find(&mut self, batch: &Batch) {
        self.is_done.fill([false; 2]);
        self.reached.fill(None);
        self.first.0.iter_mut().chain(&mut self.second.0).for_each(Vec::clear);
        self.rank = 0;
        for cell in 0..self.least.len() {
            let [turned, any] = self.least[cell].map(|least| least as usize);
            if self.is_done[turned][0] || self.sides.looped_over(batch, cell).is_empty() {
                continue;
            }
            let is_mirrored = self.is_done[any][1];
            let lattice = self.spread(cell, batch);
            self.rank = self.rank.max(lattice.rank());
            match lattice.rank() {
                0 => {}
                1 => self.cut_strip(lattice.basis()[0], is_mirrored, batch),
                // In the plane it leaves no room for a strip.
                _ => return self.cut_plane(batch),
            }
        }
    }

    /// Goes over the cell's region, and returns the lattice of its loops.
    fn spread(&mut self, first: usize, batch: &Batch) -> Lattice {
        let mut lattice = Lattice::default();
        let mut last_loop = 0;
        self.crossing.clear();
        self.reached[first] = Some(0);
        self.pending.push((first as u32, 0));
        while let Some((cell, here)) = self.pending.pop() {
            let [turned, any] = self.least[cell as usize];
            (self.is_done[turned as usize][0], self.is_done[any as usize][1]) = (true, true);
            let mut rolls = self.sides.looped_over(batch, cell as usize);
            while let Some(number) = rolls.pop() {
                let side = self.sides.get(cell as usize, number);
                let there = here.wrapping_add(side.shift);
                match self.reached[side.to as usize] {
                    None => {
                        self.reached[side.to as usize] = Some(there);
                        self.pending.push((side.to, there));
                    }
                    // Each loop is met from both ends, with opposite signs.
                    Some(known)
                        if there.wrapping_sub(known) as i64 > 0 && there.wrapping_sub(known) != last_loop =>
                    {
                        last_loop = there.wrapping_sub(known);
                        lattice.include(unpack(last_loop));
                    }
                    Some(_) => {}
                }
                if side.shift != 0 {
                    self.crossing.push(*side);
                }
            }
        }
        lattice
    }

    /// The forms, those whose seams start the fewest searches first.
    fn forms_by_cost(&self, batch: &Batch) -> [Shift; 4] {
        let mut forms = FORMS.map(|form| (0, form));
        for side in &self.crossing {
            let searches = batch.traffic[usize::from(side.edge_type)];
            for (cost, form) in &mut forms {
                *cost += searches * usize::from(value(*form, unpack(side.shift)) > 0);
            }
        }
        forms.sort_unstable();
        forms.map(|(_, form)| form)
    }

    fn seam(crossing: &[PackedSide], form: Shift) -> impl Iterator<Item = &PackedSide> {
        crossing.iter().filter(move |side| value(form, unpack(side.shift)) > 0)
    }

    fn cut_strip(&mut self, along: Shift, is_mirrored: bool, batch: &Batch) {
        let form = self.forms_by_cost(batch).into_iter().find(|&form| value(form, along) != 0);
        let form = form.expect("two of the forms are independent");
        self.first.0[usize::from(is_mirrored)].extend(Seams::seam(&self.crossing, form));
    }

    fn cut_plane(&mut self, batch: &Batch) {
        let [form, other, ..] = self.forms_by_cost(batch);
        self.first.0[0].extend(Seams::seam(&self.crossing, form));
        // A band that runs along the first seam may have an image that crosses it.
        let along = Shift(-form.1, form.0);
        let turning =
            self.symmetries.iter().filter(|symmetry| value(form, symmetry.linear.apply(along)) != 0);
        match turning.map(Symmetry::reflects).min() {
            Some(false) => {}
            reflects => {
                self.second.0[usize::from(reflects.is_some())].extend(Seams::seam(&self.crossing, other))
            }
        }
    }
}
