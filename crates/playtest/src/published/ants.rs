//! The ants: Algorithm 1 and Equation 6 of the empirical study.

use formicary_search::{Evaporation, PheromoneRule, Stream};

use super::CheckedSettings;
use super::graph::{ConstraintGraph, Decision};
use super::senses::Surroundings;
use super::walk::{End, Walk};
use crate::{Activity, Layout, Lemming, Rules, Skill};

pub(super) struct Ants {
    pub graph: ConstraintGraph,
    common_sense: bool,
    rule: PheromoneRule,
    evaporation: Evaporation,
    carry_on: f64,
    base_pheromone: f64,
    /// This round's deposits. They are laid at its end, so that all its ants see the same trails.
    pending: Vec<(Decision, f64)>,
    stream: Stream,
}

impl Ants {
    pub fn new(
        layout: &Layout,
        common_sense: bool,
        settings: &CheckedSettings,
        stream: Stream,
    ) -> Self {
        let values = &settings.values;
        Self {
            graph: ConstraintGraph::new(layout),
            common_sense,
            rule: PheromoneRule::new(values.alpha, values.beta),
            evaporation: settings.evaporation,
            carry_on: values.carry_on,
            base_pheromone: values.base_pheromone,
            pending: Vec::new(),
            stream,
        }
    }

    /// Sends one ant from the hatch.
    pub fn send<R: Rules>(&mut self, walk: &mut Walk<R>) -> End {
        walk.restart();
        loop {
            let (leader, before) = (walk.now.leader, walk.now.seen);
            let from = before.map(|lemming| walk.cells.node(lemming.pose));
            let mut job = None;
            if let Some((lemming, node)) = before.zip(from) {
                self.decide(walk, lemming, node);
                if let Activity::Working(skill) = walk.rules.lemming(&walk.state, leader).activity {
                    job = Some(skill);
                }
            }
            let end = walk.step();
            if let Some((from, after)) =
                from.zip(walk.now.seen).filter(|_| walk.now.leader == leader)
            {
                self.graph.link(from, walk.cells.node(after.pose), job);
            }
            if let Some(end) = end {
                return end;
            }
        }
    }

    /// Has the ant that just reached an exit mark its decisions with its fitness.
    pub fn reward(&mut self, decisions: &[Decision], fitness: f64) {
        // The empirical study's fitness is negative for a slow path, and a trail cannot be.
        if fitness > 0.0 {
            self.pending.extend(decisions.iter().map(|&decision| (decision, fitness)));
        }
    }

    pub fn end_round(&mut self) {
        self.graph.evaporate(self.evaporation);
        for (decision, fitness) in self.pending.drain(..) {
            self.graph.deposit(decision, fitness);
        }
    }

    #[inline]
    fn decide<R: Rules>(&mut self, walk: &mut Walk<R>, lemming: Lemming, node: u32) {
        let mut weights = [0.0; Skill::COUNT];
        let total = self.weigh(walk, lemming, node, &mut weights);
        if total == 0.0 {
            return;
        }
        // A skill that the rules refuse is drawn in vain, as in Algorithm 1, and frees no ant.
        let takes = |&(&(skill, _), &weight): &(&(Skill, u32), &f64)| {
            weight > 0.0 && walk.rules.accepts(&walk.state, walk.now.leader, skill)
        };
        if self.common_sense || walk.offered.iter().zip(&weights).any(|choice| takes(&choice)) {
            walk.stay_alert();
        }
        if self.stream.unit() * (total + self.carry_on) < total
            && let Some(choice) = self.stream.weighted(&weights[..walk.offered.len()])
        {
            walk.give(walk.offered[choice].0);
        }
    }

    /// Fills in the numerator of Equation 6 for each skill on offer, and returns their sum.
    #[inline]
    fn weigh<R: Rules>(
        &self,
        walk: &Walk<R>,
        lemming: Lemming,
        node: u32,
        weights: &mut [f64],
    ) -> f64 {
        let (rules, state) = (walk.rules, &walk.state);
        let around = self.common_sense.then(|| Surroundings::of(rules, state, lemming));
        let deposits = self.graph.deposits(node, lemming.pose.facing);
        let mut total = 0.0;
        for (&(skill, supply), weight) in walk.offered.iter().zip(weights) {
            let left = supply - walk.now.spent[skill as usize];
            let sensible = |around: Surroundings| {
                around.suit(skill) && rules.accepts(state, walk.now.leader, skill)
            };
            if left > 0 && around.is_none_or(sensible) {
                let pheromone = self.base_pheromone + deposits[skill as usize];
                *weight = self.rule.weight(pheromone, f64::from(left) / f64::from(supply));
                total += *weight;
            }
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use formicary_search::Seed;

    use super::*;
    use crate::Facing;
    use crate::published::{Paper, Settings};
    use crate::tiles::Level;

    const LEVEL: &str = "climber: 1\nbasher: 4\ndigger: 2\n>..=E\n###==\n=====";
    const DIG: Decision = Decision { node: 0, facing: Facing::Right, skill: Skill::Digger };

    fn ants(level: &Level, common_sense: bool) -> Ants {
        let settings = Settings { alpha: 2.0, carry_on: 8.25, ..Settings::of(Paper::Empirical) };
        Ants::new(level.layout(), common_sense, &settings.check().unwrap(), Seed::new(0).stream())
    }

    /// A leader at the hatch that has wasted a basher, and ants that have left 2 for digging there.
    fn at_the_hatch(level: &Level, common_sense: bool) -> (Ants, Walk<'_, Level>) {
        let (mut ants, mut walk) = (ants(level, common_sense), Walk::new(level, 0));
        ants.reward(&[DIG], 2.0);
        ants.end_round();
        walk.restart();
        walk.step();
        walk.give(Skill::Basher);
        walk.step();
        (ants, walk)
    }

    #[test]
    fn a_skill_weighs_its_pheromone_times_the_share_left() {
        let level = LEVEL.parse().unwrap();
        // Climber 1^2 * 1, basher 1^2 * 3/4, digger (1 + 2)^2 * 1; only digging makes sense.
        for (common_sense, expected) in [(false, [1.0, 0.75, 9.0]), (true, [0.0, 0.0, 9.0])] {
            let (ants, walk) = at_the_hatch(&level, common_sense);
            let mut weights = [0.0; 3];
            ants.weigh(&walk, walk.now.seen.unwrap(), 0, &mut weights);
            assert_eq!(weights, expected);
        }
    }

    #[test]
    fn choices_follow_equation_6() {
        let level = LEVEL.parse().unwrap();
        let mut ants = at_the_hatch(&level, false).0;
        let digs = (0..4000).filter(|_| {
            let mut walk = at_the_hatch(&level, false).1;
            let lemming = walk.now.seen.unwrap();
            ants.decide(&mut walk, lemming, 0);
            walk.decisions.last() == Some(&DIG)
        });
        // 9 / (1 + 0.75 + 9 + 8.25) of 4,000 is 1,895, with a standard deviation of 32.
        assert!(digs.count().abs_diff(1895) < 100);
    }

    #[test]
    fn deposits_add_up_and_fade_by_a_hundredth_a_round() {
        let mut ants = ants(&LEVEL.parse().unwrap(), false);
        for fitness in [0.5, 0.25, -0.4] {
            ants.reward(&[DIG], fitness);
        }
        ants.end_round();
        ants.end_round();
        let left: Vec<_> =
            ants.graph.pheromones().map(|p| (p.cell, p.facing, p.skill, p.value)).collect();
        assert_eq!(left, [((0, 0), Facing::Right, Skill::Digger, 0.99 * 0.75)]);
    }

    #[test]
    fn skills_add_edges_to_the_graph() {
        let edges = |keys: &str| {
            let level: Level = format!("{keys}\n>#E\n===").parse().unwrap();
            let (mut ants, mut walk) = (ants(&level, true), Walk::new(&level, 0));
            ants.send(&mut walk);
            Vec::from_iter(ants.graph.edges().map(|edge| (edge.from.0, edge.to.0, edge.job)))
        };
        assert_eq!(edges("basher: 0"), []);
        assert_eq!(edges("basher: 1"), [(0, 1, Some(Skill::Basher)), (1, 2, None)]);
    }
}
