//! What each [`Favour`] costs one nest, and which of them the crowd's best ways call for.

use super::favours::{Favour, Favours};
use super::field::{Best, Leap, Source};
use super::grid::Grid;
use super::prices::{Cost, NO_WAY, Prices, SKILL, Tariff};
use super::tuning;
use crate::{Pose, Skill};

/// The favours, each with what it costs beyond its own skills; `None` if no pioneer gets there.
pub(super) struct Offers<'a> {
    favours: &'a Favours,
    surcharges: Vec<Option<u32>>,
}

impl<'a> Offers<'a> {
    pub fn none(favours: &'a Favours) -> Self {
        Self { favours, surcharges: vec![None; favours.list.len()] }
    }

    /// Each favour is charged `detour` 16ths of a pioneer's distance to its worksite.
    pub fn new(favours: &'a Favours, access: &[Best], detour: u32, prices: &Prices) -> Self {
        let surcharge = |favour: &Favour| {
            let Best { cost, needs } = access[favour.worksite as usize];
            let missing = prices.missing(needs.plus_whole(favour.skill, favour.count));
            let effort = u32::from(cost) * detour / 16 + u32::from(favour.ticks / 2);
            (cost != NO_WAY).then_some(effort + missing * u32::from(tuning::OVERDRAFT))
        };
        Self { favours, surcharges: favours.list.iter().map(surcharge).collect() }
    }

    /// The favours that end at `node`, or with `onwards` those that start there.
    pub fn leaps(&self, node: u32, onwards: bool, tariff: &Tariff) -> impl Iterator<Item = Leap> {
        let index = if onwards { &self.favours.by_start } else { &self.favours.by_end };
        index.at(node).iter().filter_map(move |edge| {
            let Favour { from, to, skill, count, .. } = self.favours.list[edge.other_end as usize];
            let cost = self.cost(edge.other_end as usize, tariff)?;
            Some(Leap { other_end: if onwards { to } else { from }, cost, skill, count })
        })
    }

    fn cost(&self, number: usize, tariff: &Tariff) -> Option<Cost> {
        let Favour { skill, count, .. } = self.favours.list[number];
        let skills = u32::from(tariff.each[skill as usize]) * u32::from(count);
        Cost::try_from(self.surcharges[number]? + skills).ok()
    }

    /// The favours on ways from a hatch that are hardly longer than `whole_way`.
    pub fn wishes(
        &self,
        tariff: &Tariff,
        [behind, ahead]: [&[Best]; 2],
        whole_way: Cost,
    ) -> Wishes {
        let wish = |(number, &favour): (usize, &Favour)| {
            let (from, to) = (favour.from as usize, favour.to as usize);
            let onwards = self.cost(number, tariff)?.saturating_add(ahead[to].cost);
            let through = behind[from].cost.saturating_add(onwards);
            let regret =
                onwards.saturating_sub(ahead[from].cost).max(through.saturating_sub(whole_way));
            (regret < SKILL / 4 && through < NO_WAY).then_some((favour, regret))
        };
        let mut list = Vec::from_iter(self.favours.list.iter().enumerate().filter_map(wish));
        list.sort_by_key(|&(favour, regret)| (favour.worksite, regret));
        Wishes(list)
    }
}

/// Favours by worksite, each with the distance that it adds to the crowd's best way.
#[derive(Debug)]
pub(super) struct Wishes(Vec<(Favour, Cost)>);

impl Wishes {
    const MOST_BRINKS: usize = 3;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How often `skill` must be given at `node`, if that grants a wish.
    pub fn at(&self, node: usize, skill: Skill) -> Option<u8> {
        let first = self.0.partition_point(|(favour, _)| (favour.worksite as usize) < node);
        let favours = self.0[first..].iter().map(|(favour, _)| favour);
        let mut here = favours.take_while(|favour| favour.worksite as usize == node);
        here.find(|favour| favour.skill == skill).map(|favour| favour.count)
    }

    pub fn worksites(&self) -> impl Iterator<Item = Source> {
        self.0.iter().map(|&(favour, cost)| Source {
            node: favour.worksite,
            skill: Some(favour.skill),
            cost,
        })
    }

    /// Where the crowd would fall on the best of the landings.
    pub fn brinks(&self, grid: Grid) -> Vec<Pose> {
        let mut landings =
            Vec::from_iter(self.0.iter().filter(|(favour, _)| favour.skill != Skill::Miner));
        landings.sort_by_key(|(_, regret)| regret);
        let mut brinks: Vec<Pose> = Vec::new();
        for brink in landings.into_iter().map(|(favour, _)| grid.corner(favour.from as usize)) {
            if brinks.len() < Self::MOST_BRINKS && brinks.iter().all(|known| known.x != brink.x) {
                brinks.push(brink);
            }
        }
        brinks
    }
}
