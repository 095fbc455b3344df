//! Distances over the graph of moves, where taking up a job costs more than carrying on with it.

use super::graph::{Edges, Graph};
use super::prices::{Cost, NO_WAY, Needs};
use crate::Skill;

#[derive(Debug)]
pub(super) struct Field {
    /// For each node, a row: the distance for a lemming that walks on, then for one at each job.
    rows: Vec<Cost>,
    row_length: usize,
    /// Each skill's place in a row, or 0 if it has no moves.
    slots: [u8; Skill::COUNT],
    /// What it costs to take up each skill, on top of its entry in a row.
    fees: [Cost; Skill::COUNT],
}

/// The best of a node's row, and what that route takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub cost: Cost,
    pub needs: Needs,
}

impl Field {
    /// Dijkstra's algorithm along `edges` from `sources`. Leaving a node costs its toll.
    pub fn spread(
        graph: &Graph,
        edges: &Edges,
        sources: &[u32],
        prices: &[Cost; Skill::COUNT],
        tolls: &[u8],
    ) -> (Self, Vec<Best>) {
        let mut row_length = 1;
        let slots = graph.shares.map(|share| {
            row_length += usize::from(share.is_some());
            share.map_or(0, |_| row_length as u8 - 1)
        });
        // A job that runs out is paid mostly by length; half a skill is lost to rounding up.
        let fees = std::array::from_fn(|skill| match graph.shares[skill] {
            Some(0) => prices[skill],
            Some(u8::MAX) | None => 0,
            Some(_) => prices[skill] / 2,
        });
        let mut field =
            Self { rows: vec![NO_WAY; edges.nodes() * row_length], row_length, slots, fees };
        let mut best = vec![Best { cost: NO_WAY, needs: Needs::default() }; edges.nodes()];
        let mut queue = Buckets::default();
        for &source in sources {
            best[source as usize].cost = 0;
            queue.push(0, (source, None, Needs::default()));
        }
        while let Some((distance, (node, job, needs))) = queue.pop() {
            let known =
                job.map_or(best[node as usize].cost, |_| field.carrying_on(node as usize, job));
            if usize::from(known) != distance {
                continue;
            }
            for edge in edges.at(node).iter().filter(|edge| job.is_none() || edge.skill == job) {
                let next = edge.other_end as usize;
                let (price, fee) = edge
                    .skill
                    .map_or((0, 0), |skill| (prices[skill as usize], fees[skill as usize]));
                let effort = usize::from(edge.ticks / 2).max(1) + usize::from(tolls[next / 2]);
                let cost = distance + usize::from(price) * usize::from(edge.share) / 255 + effort;
                let entry = field.entry(next, edge.skill);
                if price == NO_WAY || cost >= usize::from(field.rows[entry]) {
                    continue;
                }
                field.rows[entry] = cost as Cost;
                let needs = needs.plus(edge.skill, edge.share);
                if fee > 0 {
                    queue.push(cost, (edge.other_end, edge.skill, needs));
                }
                let started = cost + usize::from(fee);
                if started < usize::from(best[next].cost) {
                    let needs =
                        if edge.share == 0 { needs.plus(edge.skill, u8::MAX) } else { needs };
                    best[next] = Best { cost: started as Cost, needs };
                    queue.push(started, (edge.other_end, None, needs));
                }
            }
        }
        (field, best)
    }

    /// The distance for a lemming that carries on with its job, or walks on if it has none.
    #[inline]
    pub fn carrying_on(&self, node: usize, job: Option<Skill>) -> Cost {
        self.rows[self.entry(node, job)]
    }

    /// The distance for a lemming that is given `skill` here.
    #[inline]
    pub fn by_skill(&self, node: usize, skill: Skill) -> Cost {
        // Where the graph has no moves for a blocker, it stands in for the turn of a walker.
        let is_stand_in = skill == Skill::Blocker && self.slots[skill as usize] == 0;
        let skill = if is_stand_in { Skill::Walker } else { skill };
        match self.slots[skill as usize] {
            0 => NO_WAY,
            _ => self.carrying_on(node, Some(skill)).saturating_add(self.fees[skill as usize]),
        }
    }

    #[inline]
    fn entry(&self, node: usize, job: Option<Skill>) -> usize {
        node * self.row_length + job.map_or(0, |skill| usize::from(self.slots[skill as usize]))
    }
}

/// A priority queue for small whole keys that never fall (Dial's): a linked list for each key.
struct Buckets<T> {
    heads: Vec<u32>,
    items: Vec<(T, u32)>,
    /// The head of the list of items to reuse.
    spare: u32,
    least: usize,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { heads: Vec::new(), items: Vec::new(), spare: Self::END, least: 0 }
    }
}

impl<T> Buckets<T> {
    const END: u32 = u32::MAX;

    #[inline]
    fn push(&mut self, key: usize, item: T) {
        if self.heads.len() <= key {
            self.heads.resize(key + 1, Self::END);
        }
        if let Some(slot) = self.items.get_mut(self.spare as usize) {
            let next = std::mem::replace(&mut self.heads[key], self.spare);
            self.spare = std::mem::replace(slot, (item, next)).1;
        } else {
            let next = std::mem::replace(&mut self.heads[key], self.items.len() as u32);
            self.items.push((item, next));
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<(usize, T)>
    where
        T: Copy,
    {
        self.least += self.heads[self.least..].iter().position(|&head| head != Self::END)?;
        let index = self.heads[self.least];
        let (item, next) = &mut self.items[index as usize];
        self.heads[self.least] = std::mem::replace(next, self.spare);
        self.spare = index;
        Some((self.least, *item))
    }
}
