//! Finds, among many upright boxes, those that meet one: a tree that halves them along their longer extent.

use crate::shapes::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    low: Vec2,
    high: Vec2,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec2>, margin: f64) -> Bounds {
        let far = Vec2::repeat(f64::MAX);
        let (low, high) =
            points.into_iter().fold((far, -far), |(low, high), point| (low.inf(&point), high.sup(&point)));
        Bounds { low: low.add_scalar(-margin), high: high.add_scalar(margin) }
    }

    fn meets(&self, other: &Bounds) -> bool {
        self.low.x <= other.high.x
            && other.low.x <= self.high.x
            && self.low.y <= other.high.y
            && other.low.y <= self.high.y
    }
}

struct Node<T> {
    item: T,
    own: Bounds,
    /// Of the whole range whose middle this node is.
    all: Bounds,
}

pub(super) struct Boxes<T>(Vec<Node<T>>);

fn arrange<T>(nodes: &mut [Node<T>]) {
    if nodes.len() > 1 {
        let all = Bounds::around(nodes.iter().flat_map(|node| [node.own.low, node.own.high]), 0.0);
        let axis = (all.high - all.low).imax();
        let order = |a: &Node<T>, b: &Node<T>| a.own.low[axis].total_cmp(&b.own.low[axis]);
        let (before, middle, after) = nodes.select_nth_unstable_by(nodes.len() / 2, order);
        middle.all = all;
        arrange(before);
        arrange(after);
    }
}

fn search<T: Copy>(nodes: &[Node<T>], bounds: &Bounds, found: &mut Vec<T>) {
    let half = nodes.len() / 2;
    if let Some(middle) = nodes.get(half).filter(|middle| middle.all.meets(bounds)) {
        found.extend(middle.own.meets(bounds).then_some(middle.item));
        search(&nodes[..half], bounds, found);
        search(&nodes[half + 1..], bounds, found);
    }
}

impl<T: Copy + Ord> Boxes<T> {
    pub fn new(items: impl Iterator<Item = (T, Bounds)>) -> Boxes<T> {
        let mut nodes: Vec<_> = items.map(|(item, own)| Node { item, own, all: own }).collect();
        arrange(&mut nodes);
        Boxes(nodes)
    }

    /// In order.
    pub fn meeting(&self, bounds: &Bounds) -> Vec<T> {
        let mut found = Vec::new();
        search(&self.0, bounds, &mut found);
        found.sort_unstable();
        found
    }
}
