//! The ways in which a child differs from its parent.

use formicary_search::Stream;

use super::ColonySettings;
use super::ant::Ant;
use super::archive::Archive;
use super::panel::Panel;
use super::pheromone::Pheromone;
use super::reflex::react;
use super::survey::Survey;
use super::track::{Spot, Track};
use super::trial::{Stage, Trial};
use super::tuning;
use crate::gene::Gene;
use crate::{Rules, Skill, Tick};

/// How a child is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    /// A new gene where the compass points.
    Guided,
    /// A new gene just before something happens, with a skill that suits it.
    Reactive,
    /// A new gene anywhere. Backroutes are what no rule foresaw.
    Blind,
    Delete,
    Shift,
    SwapSkill,
    SwapWorker,
    Crossover,
}

impl Operator {
    pub fn draw(settings: &ColonySettings, stream: &mut Stream) -> Self {
        let mutation = f64::from(settings.mutation);
        let shares = [
            (Self::Guided, 4.5),
            (Self::Reactive, 4.0),
            (Self::Blind, 2.0),
            (Self::Delete, 0.5 * mutation),
            (Self::Shift, 0.8 * mutation),
            (Self::SwapSkill, 0.3 * mutation),
            (Self::SwapWorker, 0.2 * mutation),
            (Self::Crossover, 0.3 * f64::from(settings.crossover)),
        ];
        stream
            .weighted(&shares.map(|(_, share)| share))
            .map_or(Self::Blind, |index| shares[index].0)
    }
}

pub(super) struct Breeder<'a, R: Rules> {
    pub stage: &'a Stage<'a, R>,
    pub survey: &'a Survey<R::State>,
    pub archive: &'a Archive,
    pub pheromone: &'a Pheromone,
    /// The skills that the level offers, and those that the parent leaves over.
    pub offered: Panel,
    pub spare: Panel,
    /// The place for which the parent was chosen.
    pub focus: Option<u32>,
}

impl<R: Rules> Breeder<'_, R> {
    /// Starts a child in `trial`. Returns the lemming whose way has changed, unless the draw came
    /// to nothing.
    pub fn breed(
        &self,
        operator: Operator,
        trial: &mut Trial<R::State>,
        ant: &mut Ant,
        stream: &mut Stream,
    ) -> Option<usize> {
        // Taking a skill that a later gene needs is the only way on once all are spent.
        let steals = self.spare.skills().is_empty() || stream.chance(tuning::STEAL);
        let panel = if steals { &self.offered } else { &self.spare };
        match operator {
            Operator::Guided => {
                let track = self.survey.any_track(stream)?;
                let from = match stream.below(4) {
                    0 => stream.below(track.spots.len()),
                    1 => track.spots.partition_point(|spot| spot.tick < self.survey.settled_at),
                    _ => track.free_from,
                };
                let choice =
                    ant.choose(self.stage, self.pheromone, &track.spots[from..], panel, stream)?;
                self.insert(trial, track.id, choice.tick, choice.skill, panel, stream)
            }

            Operator::Reactive | Operator::Blind => {
                let body = self.stage.rules.layout().ticks_per_body as usize;
                let mut draw = || {
                    let track = self.survey.any_track(stream)?;
                    let (spot, skill) = match operator {
                        Operator::Reactive => {
                            react(track, panel, self.survey.settled_at, body, stream)?
                        }
                        _ => (self.stray(track, stream)?, *stream.pick(panel.skills())?),
                    };
                    let scent = self.pheromone.at(self.stage.places.node(spot.lemming.pose), skill);
                    spot.could_take(skill)
                        .then(|| (scent * stream.unit(), track.id, spot.tick, skill))
                };
                let draws = (0..tuning::DRAWS).filter_map(|_| draw());
                let (_, id, tick, skill) = draws.max_by(|a, b| a.0.total_cmp(&b.0))?;
                self.insert(trial, id, tick, skill, panel, stream)
            }
            Operator::Crossover => self.cross(trial, stream),
            Operator::Delete => self.delete(trial, self.late_gene(stream)?, stream),
            Operator::Shift => self.shift(trial, self.late_gene(stream)?, stream),
            Operator::SwapSkill => {
                self.swap_skill(trial, self.late_gene(stream)?, *stream.pick(panel.skills())?)
            }
            Operator::SwapWorker => self.swap_worker(trial, self.late_gene(stream)?, stream),
        }
    }

    /// Any spot, though often one in the place for which the parent was chosen.
    fn stray(&self, track: &Track, stream: &mut Stream) -> Option<Spot> {
        let spots = &track.spots[if stream.chance(0.6) { track.free_from } else { 0 }..];
        let mut index = stream.below(spots.len());
        if self.focus.is_some() && stream.chance(0.5) {
            let in_focus = |&index: &usize| {
                Some(self.stage.places.node(spots[index].lemming.pose) as u32) == self.focus
            };
            index = (index..spots.len()).chain(0..index).step_by(2).find(in_focus)?
                + stream.below(self.stage.rules.layout().ticks_per_body as usize);
        }
        spots.get(index).copied()
    }

    fn insert(
        &self,
        trial: &mut Trial<R::State>,
        id: usize,
        tick: Tick,
        skill: Skill,
        panel: &Panel,
        stream: &mut Stream,
    ) -> Option<usize> {
        let rules = self.stage.rules;
        let rest = &self.survey.genes[self.survey.fork(self.stage, trial, tick)];
        trial.equip(rules, id, skill, panel, stream);
        let place = trial.assign(rules, id, skill)?;
        let keeps_own = stream.chance(tuning::KEEP_OWN);
        if stream.chance(tuning::KEEP_LATER) {
            let kept = rest.iter().filter(|gene| keeps_own || usize::from(gene.lemming) != id);
            kept.for_each(|gene| trial.agenda.push(*gene));
        }
        let supply = rules.supply(&trial.now.state, skill) as usize;
        let is_personal = matches!(
            skill,
            Skill::Climber | Skill::Floater | Skill::Jumper | Skill::Walker | Skill::Runner
        );
        if is_personal
            && rules.layout().crowd <= tuning::LARGEST_CROWD_FOR_EVERYBODY
            && supply * 2 + 1 >= rules.layout().required
            && stream.chance(tuning::EVERYBODY)
        {
            // Everybody who passes here gets the same.
            for other in (0..rules.layout().crowd).filter(|&other| other != id) {
                if !trial.agenda.has_work_for(other) {
                    trial.agenda.push(Gene::new(other, skill, place, tick));
                }
            }
        } else if matches!(skill, Skill::Builder | Skill::Platformer)
            && stream.chance(tuning::CHAIN)
        {
            (0..=stream.below(3)).for_each(|_| _ = trial.assign(rules, id, skill));
        }
        Some(id)
    }
}
