//! A list whose changes can be taken back, for a search that backtracks.

use std::ops::Deref;

pub struct Undoable<T> {
    items: Vec<T>,
    /// The place and the old value of each change.
    trail: Vec<(usize, T)>,
}

impl<T: Copy> Undoable<T> {
    pub fn new(items: Vec<T>) -> Undoable<T> {
        Undoable { items, trail: Vec::new() }
    }

    #[inline]
    pub fn change(&mut self, index: usize) -> &mut T {
        self.trail.push((index, self.items[index]));
        &mut self.items[index]
    }

    /// The changes so far.
    pub fn changes(&self) -> usize {
        self.trail.len()
    }

    /// Takes back all but the first so many changes.
    pub fn keep(&mut self, changes: usize) {
        for (index, old) in self.trail.drain(changes..).rev() {
            self.items[index] = old;
        }
    }
}

impl<T> Deref for Undoable<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}
