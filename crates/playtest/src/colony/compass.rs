//! How far the exit is from everywhere, for lemmings that obey gravity and pay for skills.

use super::field::{Best, Field};
use super::graph::Graph;
use super::grid::Grid;
use super::prices::{Cost, NO_WAY, Needs, Party, Prices, SKILL};
use crate::Pose;

/// The least distances to the exit that a lemming has had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub pioneer: Cost,
    pub crowd: Cost,
    /// Where the crowd's distance was least.
    pub node: u32,
}

impl Reading {
    pub const NONE: Self = Self { pioneer: NO_WAY, crowd: NO_WAY, node: 0 };

    #[inline]
    pub fn improve(&mut self, other: Self) {
        self.pioneer = self.pioneer.min(other.pioneer);
        if other.crowd < self.crowd {
            (self.crowd, self.node) = (other.crowd, other.node);
        }
    }
}

#[derive(Debug)]
pub(super) struct Compass {
    pub grid: Grid,
    fields: [Field; 2],
    /// For both parties. This is read far more often than the fields.
    distances: Vec<[Cost; 2]>,
    /// For the crowd: the distance from the hatches, and the needs from here on.
    details: Vec<(Cost, Needs)>,
}

impl Compass {
    /// How often prices are raised to find a route that the supply can pay for.
    const RATIONINGS: usize = 3;

    /// `tolls` has an entry for each pair of nodes.
    pub fn new(graph: &Graph, mut prices: Prices, tolls: &[u8]) -> Self {
        let to_exit = |prices: &Prices, party| {
            Field::spread(graph, &graph.incoming, &[graph.exit()], &prices.of(party), tolls)
        };
        let mut crowd = to_exit(&prices, Party::Crowd);
        for _ in 0..Self::RATIONINGS {
            let farthest = graph
                .entries
                .iter()
                .map(|&entry| crowd.1[entry as usize])
                .max_by_key(|best| best.cost);
            if !farthest.is_some_and(|best| prices.ration(best.needs)) {
                break;
            }
            drop(crowd);
            crowd = to_exit(&prices, Party::Crowd);
        }
        let from_hatch =
            Field::spread(graph, &graph.outgoing, &graph.entries, &prices.of(Party::Crowd), tolls)
                .1;
        let details =
            from_hatch.into_iter().zip(&crowd.1).map(|(from, to)| (from.cost, to.needs)).collect();
        let pioneer = to_exit(&prices, Party::Pioneer);
        let distances = capped(&pioneer.1).zip(capped(&crowd.1)).map(<[Cost; 2]>::from).collect();
        Self { grid: graph.grid, fields: [pioneer.0, crowd.0], distances, details }
    }

    #[inline]
    pub fn read(&self, pose: Pose) -> Reading {
        let node = self.grid.node(pose);
        let [pioneer, crowd] = self.distances[node];
        Reading { pioneer, crowd, node: node as u32 }
    }

    #[inline]
    pub fn distance(&self, party: Party, node: usize) -> Cost {
        self.distances[node][party as usize]
    }

    #[inline]
    pub fn field(&self, party: Party) -> &Field {
        &self.fields[party as usize]
    }

    pub fn behind(&self, node: u32) -> Cost {
        self.details[node as usize].0
    }

    pub fn needs(&self, node: u32) -> Needs {
        self.details[node as usize].1
    }
}

/// Where the graph knows no way, the distance is only a little worse than anywhere else, since
/// the graph may be wrong.
fn capped(best: &[Best]) -> impl Iterator<Item = Cost> {
    let costs = best.iter().map(|best| best.cost);
    let beyond = costs
        .clone()
        .filter(|&cost| cost != NO_WAY)
        .max()
        .map_or(0, |most| most.saturating_add(SKILL).min(NO_WAY - 1));
    costs.map(move |cost| cost.min(beyond))
}
