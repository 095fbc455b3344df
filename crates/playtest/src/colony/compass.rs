//! How far the exit is from everywhere, for lemmings that obey gravity and pay for skills.

use std::iter;

use formicary_search::Stream;

use super::favours::Favours;
use super::field::{Best, Field, Source};
use super::graph::Graph;
use super::grid::Grid;
use super::needs::Needs;
use super::prices::{Cost, NO_WAY, Party, Prices, SKILL, Tariff};
use super::tuning;
use super::wishes::{Offers, Wishes};
use crate::{Layout, Pose};

/// What a compass takes for possible. Each may be wrong, so nests differ in them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beliefs {
    /// The 16ths of a pioneer's way to a worksite that a favour costs. `None` leaves favours out.
    pub detour: Option<u32>,
    /// [`Tariff::deepest`] for the crowd.
    pub deepest: u8,
}

impl Beliefs {
    pub fn draw(layout: &Layout, stream: &mut Stream) -> Self {
        let safe = u8::try_from(layout.safe_fall / layout.grain).ok();
        Self {
            detour: tuning::DETOURS[stream.below(tuning::DETOURS.len())],
            deepest: safe.filter(|_| stream.chance(tuning::FEAR_OF_SHAFTS)).unwrap_or(u8::MAX),
        }
    }
}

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
    /// If there are any, a pioneer heads for their worksites and not for the exit.
    pub wishes: Wishes,
    /// [`Wishes::brinks`].
    pub brinks: Vec<Pose>,
}

impl Compass {
    /// How often prices are raised to find a route that the supply can pay for.
    const RATIONINGS: usize = 2;

    /// `tolls` has an entry for each pair of nodes.
    pub fn new(
        graph: &Graph,
        favours: &Favours,
        beliefs: Beliefs,
        mut prices: Prices,
        tolls: &[u8],
    ) -> Self {
        let exit = || [Source::at(graph.exit())];
        let entries = || graph.entries.iter().copied().map(Source::at);
        let no_leaps = |_| iter::empty();
        let offers = match beliefs.detour.filter(|_| !favours.list.is_empty()) {
            None => Offers::none(favours),
            Some(detour) => {
                let tariff = prices.for_access();
                let (_, access) =
                    Field::spread(graph, &graph.outgoing, no_leaps, entries(), &tariff, tolls);
                Offers::new(favours, &access, detour, &prices)
            }
        };

        let to_exit = |prices: &Prices| {
            let tariff = Tariff { deepest: beliefs.deepest, ..prices.of(Party::Crowd) };
            let leaps = |node| offers.leaps(node, false, &tariff);
            let (field, ahead) =
                Field::spread(graph, &graph.incoming, leaps, exit(), &tariff, tolls);
            let starts = graph.entries.iter().map(|&entry| ahead[entry as usize]);
            let farthest = starts.max_by_key(|best| best.cost).expect("a level has a hatch");
            (field, ahead, farthest)
        };
        let mut found = to_exit(&prices);
        for _ in 0..Self::RATIONINGS {
            if !prices.ration(found.2.needs) {
                break;
            }
            drop(found);
            found = to_exit(&prices);
        }
        let (crowd, ahead, farthest) = found;

        let tariff = prices.of(Party::Crowd);
        let leaps = |node| offers.leaps(node, true, &tariff);
        let (_, behind) = Field::spread(graph, &graph.outgoing, leaps, entries(), &tariff, tolls);
        let wishes = offers.wishes(&tariff, [&behind, &ahead], farthest.cost);
        let details =
            behind.into_iter().zip(&ahead).map(|(from, to)| (from.cost, to.needs)).collect();

        let (goals, tariff) = match wishes.is_empty() {
            true => (Vec::from(exit()), prices.of(Party::Pioneer)),
            false => (wishes.worksites().collect(), prices.for_access()),
        };
        let (pioneer, to_goal) =
            Field::spread(graph, &graph.incoming, no_leaps, goals, &tariff, tolls);
        let distances = capped(&to_goal).zip(capped(&ahead)).map(<[Cost; 2]>::from).collect();
        let brinks = wishes.brinks(graph.grid);
        Self { grid: graph.grid, fields: [pioneer, crowd], distances, details, wishes, brinks }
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
