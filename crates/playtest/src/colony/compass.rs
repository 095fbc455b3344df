//! How far the exit is from everywhere, for lemmings that obey gravity and pay for skills.

use formicary_search::Stream;

use super::graph::Graph;
use super::grid::Grid;
use crate::{Pose, Rules, Skill, UNLIMITED};

/// A distance to the exit. A skill costs about [`SKILL`], and a walk across the body 4.
pub(super) type Cost = u16;

pub(super) const SKILL: Cost = 400;
pub(super) const NO_WAY: Cost = Cost::MAX;

/// Who is to travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Party {
    /// One lemming, which may climb, float and jump.
    Pioneer,
    /// All that must be saved. They need changes of the terrain, or a personal skill each.
    Crowd,
}

/// What each skill costs one party.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prices([Cost; Skill::COUNT]);

impl Prices {
    /// Prices for the pioneer and the crowd: higher for scarce skills, and scattered so that each
    /// draw favours other routes.
    pub fn draw<R: Rules>(
        rules: &R,
        state: &R::State,
        scatter: f64,
        stream: &mut Stream,
    ) -> [Self; 2] {
        let required = rules.layout().required as u32;
        let (mut pioneer, mut crowd) = ([NO_WAY; Skill::COUNT], [NO_WAY; Skill::COUNT]);
        for &skill in Skill::ALL {
            let supply = rules.supply(state, skill);
            let scarcity =
                if supply == UNLIMITED { 0.6 } else { 0.6 + 1.0 / (1.0 + f64::from(supply)) };
            let price =
                f64::from(SKILL) * scarcity * libm::exp(scatter * stream.normal().clamp(-2.0, 2.0));
            let takers = match skill {
                Skill::Climber | Skill::Floater | Skill::Jumper | Skill::Walker
                    if supply >= required =>
                {
                    required.min(3)
                }
                Skill::Climber | Skill::Floater | Skill::Jumper | Skill::Walker => 12,
                Skill::Batter => required.min(4),
                _ => 1,
            };
            if supply > 0 {
                pioneer[skill as usize] = price as Cost;
                crowd[skill as usize] = (price * f64::from(takers)) as Cost;
            }
        }
        // The graph calls every turn a walker, though a blocker, a cube or a bump will do.
        [pioneer, crowd].map(|mut prices| {
            let turners =
                [Skill::Walker, Skill::Blocker, Skill::Cuber].map(|skill| prices[skill as usize]);
            prices[Skill::Walker as usize] = turners.into_iter().fold(3 * SKILL, Cost::min);
            Self(prices)
        })
    }
}

/// Distances for one party.
#[derive(Debug)]
struct Field {
    /// For each node, a row: the distance for a lemming that walks on, then for one at each job.
    costs: Vec<Cost>,
    /// What it costs to take up each skill, on top of its row entry.
    fees: [Cost; Skill::COUNT],
}

#[derive(Debug)]
pub(super) struct Compass {
    grid: Grid,
    /// Each skill's place in a row, or 0 if it has no moves.
    slots: [u8; Skill::COUNT],
    row: usize,
    fields: [Field; 2],
    /// The best entry of each row, for both parties. It is read far more often than the rows.
    distances: Vec<[Cost; 2]>,
}

impl Compass {
    pub fn new(graph: &Graph, prices: [Prices; 2]) -> Self {
        let shares = graph.shares();
        let mut row = 1;
        let slots = shares.map(|share| {
            row += usize::from(share.is_some());
            share.map_or(0, |_| row as u8 - 1)
        });
        let mut distances = vec![[NO_WAY; 2]; graph.exit() + 1];
        let fields = [0, 1].map(|party| {
            let Prices(prices) = prices[party];
            // A job that runs out is paid mostly by length; half a skill is lost to rounding up.
            let fees = std::array::from_fn(|skill| match shares[skill] {
                Some(0) => prices[skill],
                Some(u8::MAX) | None => 0,
                Some(_) => prices[skill] / 2,
            });
            let mut field = Field { costs: vec![NO_WAY; (graph.exit() + 1) * row], fees };
            let best = field.spread(graph, &prices, &slots, row);
            // Beyond all reach, it is still better to be near an exit than far from one.
            let beyond = best
                .iter()
                .filter(|&&cost| cost != NO_WAY)
                .max()
                .map_or(0, |most| most.saturating_add(SKILL));
            distances.iter_mut().zip(best).for_each(|(pair, cost)| pair[party] = cost.min(beyond));
            field
        });
        Self { grid: graph.grid, slots, row, fields, distances }
    }

    #[inline]
    pub fn node(&self, pose: Pose) -> usize {
        self.grid.node(pose)
    }

    /// For the pioneer, and for the crowd.
    #[inline]
    pub fn distances(&self, node: usize) -> [Cost; 2] {
        self.distances[node]
    }

    /// The distance for a lemming that carries on with its job, or walks on if it has none.
    #[inline]
    pub fn carrying_on(&self, party: Party, node: usize, job: Option<Skill>) -> Cost {
        let slot = job.map_or(0, |skill| self.slots[skill as usize]);
        self.fields[party as usize].costs[node * self.row + usize::from(slot)]
    }

    /// The distance for a lemming that is given `skill` here.
    #[inline]
    pub fn by_skill(&self, party: Party, node: usize, skill: Skill) -> Cost {
        let skill = if skill == Skill::Blocker { Skill::Walker } else { skill };
        match self.slots[skill as usize] {
            0 => NO_WAY,
            _ => self
                .carrying_on(party, node, Some(skill))
                .saturating_add(self.fields[party as usize].fees[skill as usize]),
        }
    }
}

impl Field {
    /// Dijkstra's algorithm from the exit, over nodes with a free lemming and nodes with one at a
    /// job. Returns the distances of the free ones.
    fn spread(
        &mut self,
        graph: &Graph,
        prices: &[Cost; Skill::COUNT],
        slots: &[u8; Skill::COUNT],
        row: usize,
    ) -> Vec<Cost> {
        let mut free = vec![NO_WAY; graph.exit() + 1];
        let mut queue: Vec<Vec<(u32, Option<Skill>)>> = vec![vec![(graph.exit() as u32, None)]];
        free[graph.exit()] = 0;
        let mut distance = 0;
        while distance < queue.len() {
            for (node, job) in std::mem::take(&mut queue[distance]) {
                let entry = |node: u32, job: Option<Skill>| {
                    node as usize * row + job.map_or(0, |skill| usize::from(slots[skill as usize]))
                };
                let known =
                    if job.is_some() { self.costs[entry(node, job)] } else { free[node as usize] };
                if usize::from(known) != distance {
                    continue;
                }
                for edge in graph
                    .edges_into(node as usize)
                    .iter()
                    .filter(|edge| job.is_none() || edge.skill == job)
                {
                    let (price, fee) = edge.skill.map_or((0, 0), |skill| {
                        (prices[skill as usize], self.fees[skill as usize])
                    });
                    let cost = distance
                        + usize::from(price) * usize::from(edge.share) / 255
                        + usize::from(edge.ticks / 2).max(1);
                    let slot = &mut self.costs[entry(edge.from, edge.skill)];
                    if price == NO_WAY || cost >= usize::from(*slot) {
                        continue;
                    }
                    *slot = cost as Cost;
                    let started = cost + usize::from(fee);
                    if queue.len() <= started {
                        queue.resize_with(started + 1, Vec::new);
                    }
                    if fee > 0 {
                        queue[cost].push((edge.from, edge.skill));
                    }
                    if started < usize::from(free[edge.from as usize]) {
                        free[edge.from as usize] = started as Cost;
                        queue[started].push((edge.from, None));
                    }
                }
            }
            distance += 1;
        }
        free
    }
}
