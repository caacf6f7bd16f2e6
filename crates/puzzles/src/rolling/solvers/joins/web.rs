//! A tour in the making: which neighbouring tiles it joins, which it keeps apart, and what follows.
//!
//! Two more nodes, the tour's beginning and its end, are joined to each other, so that a tour is a cycle
//! through all nodes. Each node keeps the states that it may still have, as bits. A state needs a roll over
//! each joined way, and over two ways in all. A node with only two ways left must take both, and one with
//! fewer is a dead end.

use super::undo::Undoable;
use std::collections::VecDeque;

/// The most states of a node.
pub const STATES: usize = u64::BITS as usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Undecided,
    Joined,
    Apart,
}

/// From a node to a neighbour. Ways come in pairs, so `way ^ 1` leads back.
#[derive(Clone, Copy)]
pub struct Way {
    pub to: usize,
    pub status: Status,
    /// The states of its own node that can take it.
    users: u64,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub states: u64,
    /// Its ways that are joined, and those that are not apart.
    pub joined: u32,
    pub open: u32,
    /// If it ends a chain of joined nodes, the other end, and the chain's nodes.
    far_end: usize,
    chain: usize,
}

/// The nodes and ways of a web, as they are gathered.
pub struct Plan {
    nodes: Vec<Node>,
    ways: Vec<Way>,
    ways_of: Vec<Vec<usize>>,
    /// For each way between tiles, the state in which each of its users lands.
    landing: Vec<[u8; STATES]>,
    /// For each node, the states that can only begin or end a tour.
    pub outer: Vec<u64>,
}

impl Plan {
    /// Node `tiles` is the beginning, and the next is the end.
    pub fn new(tiles: usize) -> Plan {
        let node = |own| Node { states: 0, joined: 0, open: 0, far_end: own, chain: 1 };
        let mut plan = Plan {
            nodes: (0..tiles + 2).map(node).collect(),
            ways: Vec::new(),
            ways_of: vec![Vec::new(); tiles + 2],
            landing: Vec::new(),
            outer: vec![0; tiles + 2],
        };
        plan.add_roll((tiles, 0), (tiles + 1, 0));
        plan
    }

    /// Lets a node's state roll to another's, and back. The beginning and the end come second.
    pub fn add_roll(&mut self, (from, state): (usize, usize), (to, landed): (usize, usize)) {
        let known = self.ways_of[from].iter().copied().find(|&way| self.ways[way].to == to);
        let way = known.unwrap_or_else(|| {
            for (own, other) in [(from, to), (to, from)] {
                self.ways_of[own].push(self.ways.len());
                self.ways.push(Way { to: other, status: Status::Undecided, users: 0 });
                self.landing.push([0; STATES]);
                self.nodes[own].open += 1;
            }
            self.ways.len() - 2
        });
        for (own, way, state, landed) in [(from, way, state, landed), (to, way ^ 1, landed, state)] {
            self.nodes[own].states |= 1 << state;
            self.ways[way].users |= 1 << state;
            self.landing[way][state] = landed as u8;
        }
    }
}

pub struct Web {
    pub nodes: Undoable<Node>,
    pub ways: Undoable<Way>,
    pub ways_of: Vec<Vec<usize>>,
    landing: Vec<[u8; STATES]>,
    outer: Vec<u64>,
    pub tiles: usize,
    /// The nodes to look at again.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

/// The node at which a web has turned out to hold no tour.
pub struct Conflict(pub usize);

/// A moment to which a web can return.
#[derive(Clone, Copy)]
pub struct Moment(usize, usize);

pub fn bits(set: u64) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    rest.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

impl Web {
    pub fn new(Plan { nodes, ways, ways_of, landing, outer }: Plan) -> Result<Web, Conflict> {
        let mut web = Web {
            tiles: nodes.len() - 2,
            queue: (0..nodes.len()).collect(),
            is_queued: vec![true; nodes.len()],
            nodes: Undoable::new(nodes),
            ways: Undoable::new(ways),
            ways_of,
            landing,
            outer,
        };
        web.decide(0, Status::Joined)?;
        Ok(web)
    }

    pub fn moment(&self) -> Moment {
        Moment(self.nodes.changes(), self.ways.changes())
    }

    pub fn return_to(&mut self, Moment(nodes, ways): Moment) {
        self.nodes.keep(nodes);
        self.ways.keep(ways);
        self.queue.drain(..).for_each(|node| self.is_queued[node] = false);
    }

    /// Decides a way, and draws all conclusions.
    pub fn decide(&mut self, way: usize, status: Status) -> Result<(), Conflict> {
        match status {
            Status::Joined => self.join(way)?,
            _ => self.set(way, status),
        }
        while let Some(node) = self.queue.pop_front() {
            self.is_queued[node] = false;
            self.revise(node)?;
        }
        Ok(())
    }

    /// The nodes in the order of the tour, each with its state, if all ways are decided and the first
    /// tile has this state.
    pub fn tour(&self, mut state: usize) -> Vec<(usize, usize)> {
        let mut tour = Vec::new();
        let mut way = self.first_way();
        while self.ways[way].to < self.tiles {
            let node = self.ways[way].to;
            tour.push((node, state));
            way = self.onward(way);
            state = self.landing[way][state].into();
        }
        tour
    }

    /// The way from the beginning to the first tile, if all ways are decided.
    pub fn first_way(&self) -> usize {
        // Way 1 leads from the end to the beginning.
        self.onward(1)
    }

    fn onward(&self, way: usize) -> usize {
        let is_onward = |&next: &usize| next != way ^ 1 && self.ways[next].status == Status::Joined;
        self.ways_of[self.ways[way].to].iter().copied().find(is_onward).expect("a finished tour goes on")
    }

    #[inline]
    fn enqueue(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_queued[node], true) {
            self.queue.push_back(node);
        }
    }

    fn set(&mut self, way: usize, status: Status) {
        for own in [way, way ^ 1] {
            self.ways.change(own).status = status;
            let to = self.ways[own].to;
            let node = self.nodes.change(to);
            if status == Status::Joined {
                node.joined += 1
            } else {
                node.open -= 1
            }
            self.enqueue(to);
        }
    }

    fn join(&mut self, way: usize) -> Result<(), Conflict> {
        let ends = [way ^ 1, way].map(|own| self.ways[own].to);
        if let Some(&full) = ends.iter().find(|&&node| self.nodes[node].joined == 2) {
            return Err(Conflict(full));
        }
        self.set(way, Status::Joined);
        let [a, b] = ends.map(|node| self.nodes[node].far_end);
        let chain = self.nodes[a].chain + self.nodes[b].chain;
        for (own, far_end) in [(a, b), (b, a)] {
            *self.nodes.change(own) = Node { far_end, chain, ..self.nodes[own] };
        }
        // Only a chain through all nodes may be closed. The ways of a tile are fewer to look through.
        let closes =
            |&own: &usize| self.ways[own].to == a.max(b) && self.ways[own].status == Status::Undecided;
        if let Some(closing) = self.ways_of[a.min(b)].iter().copied().find(closes)
            && chain < self.nodes.len()
        {
            self.set(closing, Status::Apart);
        }
        Ok(())
    }

    fn revise(&mut self, node: usize) -> Result<(), Conflict> {
        let Node { states: before, joined, open, .. } = self.nodes[node];
        if open < 2 {
            return Err(Conflict(node));
        }
        // The beginning and the end have many ways, and only their number matters.
        if node >= self.tiles && (joined < 2) == (open > 2) {
            return Ok(());
        }
        let (mut states, mut once, mut twice, mut at_an_end) = (before, 0, 0, 0);
        for &way in &self.ways_of[node] {
            let Way { to, status, users } = self.ways[way];
            if status != Status::Apart {
                twice |= once & users;
                once |= users;
                at_an_end |= if to >= self.tiles { users } else { 0 };
                states &= if status == Status::Joined { users } else { u64::MAX };
            }
        }
        states &= twice & (at_an_end | !self.outer[node]);
        if states == 0 {
            return Err(Conflict(node));
        }
        if states != before {
            self.nodes.change(node).states = states;
        }
        for place in 0..self.ways_of[node].len() {
            let way = self.ways_of[node][place];
            let Way { to, status, users } = self.ways[way];
            let lost = users & before & !states;
            if status == Status::Undecided && (self.nodes[node].joined == 2 || users & states == 0) {
                self.set(way, Status::Apart);
                continue;
            }
            if status != Status::Apart && lost != 0 && to < self.tiles {
                let landed = bits(lost).fold(0, |set, state| set | 1 << self.landing[way][state]);
                self.ways.change(way ^ 1).users &= !landed;
                self.enqueue(to);
            }
            if status == Status::Undecided && self.nodes[node].open == 2 {
                self.join(way)?;
            }
        }
        Ok(())
    }
}
