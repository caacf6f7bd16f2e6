//! A tour in the making: which neighbouring tiles it joins, which it keeps apart, and what follows from that.
//!
//! The tiles are the nodes of a graph. Two more nodes, the tour's beginning and its end, are joined to each
//! other, so that a tour is a cycle through all nodes. Each node keeps the states that the solid may still
//! have there. After each decision these rules are applied until nothing changes:
//!
//! - A node needs two edges. If it has only two left it takes both, and if it has taken two it drops the rest.
//! - A state needs a roll over each joined edge of its node, and over two edges in all.
//! - An edge that no state can roll over is dropped.
//! - An edge that would close a cycle through only some of the nodes is dropped.

use super::undo::Undoable;
use std::collections::VecDeque;

/// Some states of one node, with a bit for each.
pub type StateSet = u64;
/// The most states that a node can have.
pub const MOST_STATES: usize = StateSet::BITS as usize;

/// The edge from the beginning to the end, which is the first to be added.
const BEGINNING_TO_END: usize = 0;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Undecided,
    /// The tour passes along the edge, in either direction.
    Joined,
    Dropped,
}

/// An edge as seen from one of its nodes.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: usize,
    pub status: Status,
    /// The states of the node that it leaves which can still roll over it.
    rollers: StateSet,
}

/// The number of an edge as seen from its other node. Edges are added in such pairs.
fn reverse(edge: usize) -> usize {
    edge ^ 1
}

#[derive(Clone, Copy)]
pub struct Node {
    pub states: StateSet,
    /// The number of its edges that are joined.
    pub joined: u32,
    /// The number of its edges that are joined or undecided.
    pub remaining: u32,
    /// If the node ends a chain of joined nodes: the chain's other end, and the number of its nodes.
    far_end: usize,
    chain_length: usize,
}

/// The nodes and edges, as they are gathered before the search.
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    edges_of: Vec<Vec<usize>>,
    /// For each edge between tiles, the state in which each of its rollers lands.
    landing: Vec<[u8; MOST_STATES]>,
    /// For each node, the states that can only begin or end a tour.
    pub outer: Vec<StateSet>,
}

impl Graph {
    /// A graph without rolls. Node `tiles` is the beginning, and the next is the end.
    pub fn new(tiles: usize) -> Graph {
        let lone = |node| Node { states: 0, joined: 0, remaining: 0, far_end: node, chain_length: 1 };
        let mut graph = Graph {
            nodes: (0..tiles + 2).map(lone).collect(),
            edges: Vec::new(),
            edges_of: vec![Vec::new(); tiles + 2],
            landing: Vec::new(),
            outer: vec![0; tiles + 2],
        };
        graph.add_roll((tiles, 0), (tiles + 1, 0));
        graph
    }

    /// Lets a state of one node roll to a state of another, and back. The beginning or the end must be
    /// given second, because their many edges would be slow to look through.
    pub fn add_roll(&mut self, (from, state): (usize, usize), (to, landed): (usize, usize)) {
        let known = self.edges_of[from].iter().copied().find(|&edge| self.edges[edge].to == to);
        let edge = known.unwrap_or_else(|| {
            self.add_edge(from, to);
            reverse(self.add_edge(to, from))
        });
        for (node, edge, state, landed) in [(from, edge, state, landed), (to, reverse(edge), landed, state)] {
            self.nodes[node].states |= 1 << state;
            self.edges[edge].rollers |= 1 << state;
            self.landing[edge][state] = landed as u8;
        }
    }

    fn add_edge(&mut self, from: usize, to: usize) -> usize {
        let edge = self.edges.len();
        self.edges.push(Edge { to, status: Status::Undecided, rollers: 0 });
        self.edges_of[from].push(edge);
        self.landing.push([0; MOST_STATES]);
        self.nodes[from].remaining += 1;
        edge
    }
}

/// A [`Graph`] with the decisions made so far, which can be taken back.
pub struct PartialTour {
    pub nodes: Undoable<Node>,
    pub edges: Undoable<Edge>,
    pub edges_of: Vec<Vec<usize>>,
    landing: Vec<[u8; MOST_STATES]>,
    outer: Vec<StateSet>,
    pub tiles: usize,
    /// The nodes to which the rules must be applied again.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

/// The node at which it turned out that the decisions allow no tour.
pub struct Conflict(pub usize);

/// A moment to which the search can return: the changes made so far to nodes and to edges.
#[derive(Clone, Copy)]
pub struct Moment(usize, usize);

pub fn members(set: StateSet) -> impl Iterator<Item = usize> {
    let without_lowest = |set: &StateSet| Some(set & set.wrapping_sub(1));
    let rests = std::iter::successors(Some(set), without_lowest).take_while(|&rest| rest != 0);
    rests.map(|rest| rest.trailing_zeros() as usize)
}

impl PartialTour {
    pub fn new(Graph { nodes, edges, edges_of, landing, outer }: Graph) -> Result<PartialTour, Conflict> {
        let mut tour = PartialTour {
            tiles: nodes.len() - 2,
            queue: (0..nodes.len()).collect(),
            is_queued: vec![true; nodes.len()],
            nodes: Undoable::new(nodes),
            edges: Undoable::new(edges),
            edges_of,
            landing,
            outer,
        };
        tour.decide(BEGINNING_TO_END, Status::Joined)?;
        Ok(tour)
    }

    /// Whether the node is neither the beginning nor the end.
    pub fn is_tile(&self, node: usize) -> bool {
        node < self.tiles
    }

    pub fn moment(&self) -> Moment {
        Moment(self.nodes.changes(), self.edges.changes())
    }

    pub fn return_to(&mut self, Moment(nodes, edges): Moment) {
        self.nodes.keep(nodes);
        self.edges.keep(edges);
        self.queue.drain(..).for_each(|node| self.is_queued[node] = false);
    }

    /// Decides an edge, and draws all conclusions.
    pub fn decide(&mut self, edge: usize, status: Status) -> Result<(), Conflict> {
        match status {
            Status::Joined => self.join(edge)?,
            _ => self.set_status(edge, status),
        }
        while let Some(node) = self.queue.pop_front() {
            self.is_queued[node] = false;
            self.apply_rules(node)?;
        }
        Ok(())
    }

    /// Once all edges are decided, the tour for each state that its first tile can have. A tour lists its
    /// tiles in order, each with its state.
    pub fn finished_tours(&self) -> impl Iterator<Item = Vec<(usize, usize)>> {
        let first_edge = self.edge_after(reverse(BEGINNING_TO_END));
        members(self.nodes[self.edges[first_edge].to].states).map(move |mut state| {
            let mut stops = Vec::new();
            let mut edge = first_edge;
            while self.is_tile(self.edges[edge].to) {
                stops.push((self.edges[edge].to, state));
                edge = self.edge_after(edge);
                state = self.landing[edge][state].into();
            }
            stops
        })
    }

    fn edge_after(&self, edge: usize) -> usize {
        let is_onward = |&next: &usize| next != reverse(edge) && self.edges[next].status == Status::Joined;
        self.edges_of[self.edges[edge].to].iter().copied().find(is_onward).expect("a finished tour goes on")
    }

    #[inline]
    fn enqueue(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_queued[node], true) {
            self.queue.push_back(node);
        }
    }

    fn set_status(&mut self, edge: usize, status: Status) {
        for direction in [edge, reverse(edge)] {
            self.edges.change(direction).status = status;
            let to = self.edges[direction].to;
            let node = self.nodes.change(to);
            if status == Status::Joined {
                node.joined += 1
            } else {
                node.remaining -= 1
            }
            self.enqueue(to);
        }
    }

    /// Joins two chains into one, and drops the edge that would close it too early.
    fn join(&mut self, edge: usize) -> Result<(), Conflict> {
        let ends = [self.edges[reverse(edge)].to, self.edges[edge].to];
        if let Some(&full) = ends.iter().find(|&&node| self.nodes[node].joined == 2) {
            return Err(Conflict(full));
        }
        self.set_status(edge, Status::Joined);
        let [head, tail] = ends.map(|node| self.nodes[node].far_end);
        let chain_length = self.nodes[head].chain_length + self.nodes[tail].chain_length;
        for (end, far_end) in [(head, tail), (tail, head)] {
            *self.nodes.change(end) = Node { far_end, chain_length, ..self.nodes[end] };
        }
        // The lesser node is a tile if either is, and a tile has fewer edges to look through.
        let (from, to) = (head.min(tail), head.max(tail));
        let closes =
            |&edge: &usize| self.edges[edge].to == to && self.edges[edge].status == Status::Undecided;
        if let Some(closing) = self.edges_of[from].iter().copied().find(closes)
            && chain_length < self.nodes.len()
        {
            self.set_status(closing, Status::Dropped);
        }
        Ok(())
    }

    /// The states of a node that can still be rolled into and out of.
    fn possible_states(&self, node: usize) -> StateSet {
        let mut possible = self.nodes[node].states;
        let mut with_one_edge = 0;
        let mut with_two_edges = 0;
        let mut at_an_end = 0;
        for &edge in &self.edges_of[node] {
            let Edge { to, status, rollers } = self.edges[edge];
            if status == Status::Dropped {
                continue;
            }
            with_two_edges |= with_one_edge & rollers;
            with_one_edge |= rollers;
            if !self.is_tile(to) {
                at_an_end |= rollers;
            }
            if status == Status::Joined {
                possible &= rollers;
            }
        }
        possible & with_two_edges & (at_an_end | !self.outer[node])
    }

    fn apply_rules(&mut self, node: usize) -> Result<(), Conflict> {
        let Node { states: before, joined, remaining, .. } = self.nodes[node];
        if remaining < 2 {
            return Err(Conflict(node));
        }
        // The beginning and the end have one state and many edges, which are only worth a look if their
        // number forces something.
        let must_drop_the_rest = joined == 2 && remaining > 2;
        let must_join_the_rest = joined < 2 && remaining == 2;
        if !self.is_tile(node) && !must_drop_the_rest && !must_join_the_rest {
            return Ok(());
        }
        let states = self.possible_states(node);
        if states == 0 {
            return Err(Conflict(node));
        }
        if states != before {
            self.nodes.change(node).states = states;
        }
        for place in 0..self.edges_of[node].len() {
            let edge = self.edges_of[node][place];
            let Edge { to, status, rollers } = self.edges[edge];
            if status == Status::Undecided && (self.nodes[node].joined == 2 || rollers & states == 0) {
                self.set_status(edge, Status::Dropped);
                continue;
            }
            // The neighbour can no longer roll into the states that this node has lost.
            let lost = rollers & before & !states;
            if status != Status::Dropped && lost != 0 && self.is_tile(to) {
                let landed = members(lost).fold(0, |set, state| set | 1 << self.landing[edge][state]);
                self.edges.change(reverse(edge)).rollers &= !landed;
                self.enqueue(to);
            }
            if status == Status::Undecided && self.nodes[node].remaining == 2 {
                self.join(edge)?;
            }
        }
        Ok(())
    }
}
