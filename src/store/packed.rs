//! Millions of short strings in one allocation, each kept once and known by its number.

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};
use std::ops::{Index, Range};

/// What the strings are kept in: a `String` for text, or a `Vec<u8>` for bytes.
pub trait Arena: Default + Index<Range<usize>, Output: Hash + Eq> {
    /// Returns the new length.
    fn add(&mut self, item: &Self::Output) -> usize;
}

impl Arena for String {
    fn add(&mut self, item: &str) -> usize {
        self.push_str(item);
        self.len()
    }
}

impl Arena for Vec<u8> {
    fn add(&mut self, item: &[u8]) -> usize {
        self.extend_from_slice(item);
        self.len()
    }
}

/// Strings, end to end.
#[derive(Default)]
pub struct List<A> {
    arena: A,
    ends: Vec<usize>,
}

impl<A: Arena> List<A> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &A::Output> {
        (0..self.len()).map(|number| &self[number])
    }

    pub fn push(&mut self, item: &A::Output) {
        self.ends.push(self.arena.add(item));
    }
}

impl<A: Arena> Index<usize> for List<A> {
    type Output = A::Output;

    fn index(&self, number: usize) -> &A::Output {
        let start = if number == 0 { 0 } else { self.ends[number - 1] };
        &self.arena[start..self.ends[number]]
    }
}

impl List<String> {
    pub fn to_vec(&self) -> Vec<String> {
        self.iter().map(String::from).collect()
    }
}

/// Distinct strings, numbered in order of appearance.
#[derive(Default)]
pub struct Set<A> {
    pub list: List<A>,
    numbers: HashTable<u32>,
}

impl<A: Arena> Set<A> {
    pub fn find(&self, item: &A::Output) -> Option<usize> {
        let is_it = |&number: &u32| self.list[number as usize] == *item;
        self.numbers.find(FxBuildHasher.hash_one(item), is_it).map(|&number| number as usize)
    }

    /// The number of a string, which is added if it is new.
    pub fn insert(&mut self, item: &A::Output) -> usize {
        if let Some(number) = self.find(item) {
            return number;
        }
        let number = self.list.len();
        self.list.push(item);
        let hash_of = |&number: &u32| FxBuildHasher.hash_one(&self.list[number as usize]);
        self.numbers.insert_unique(FxBuildHasher.hash_one(item), number as u32, hash_of);
        number
    }
}
