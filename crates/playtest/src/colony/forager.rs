//! Breeds and judges the children of one parent. This is the unit of parallel work.

use formicary_search::Stream;

use super::ant::{Ant, Panel};
use super::archive::{Archive, Elite, Spending};
use super::breeding::{Breeder, Operator};
use super::compass::{NO_WAY, SKILL};
use super::outcome::{Judge, Values};
use super::pheromone::Pheromone;
use super::survey::Survey;
use super::trial::{Moment, Stage, Trial};
use super::tune;
use crate::gene::Gene;
use crate::{Activity, Rules};

/// What a forager may read of its nest.
pub(super) struct Errand<'a, R> {
    pub stage: Stage<'a, R>,
    pub values: &'a Values,
    pub archive: &'a Archive,
    pub pheromone: &'a Pheromone,
    pub operators: [f64; Operator::ALL.len()],
}

/// A child that the archive may want.
pub(super) struct Find {
    pub elite: Elite,
    /// The places that no cheaper plan has reached.
    pub places: Vec<u32>,
    pub operator: Operator,
}

#[derive(Default)]
pub(super) struct Haul {
    pub finds: Vec<Find>,
    pub wins: Vec<Vec<Gene>>,
    pub steps: u64,
    pub plans: u64,
}

/// Buffers only: no result depends on what a forager did before.
pub(super) struct Forager<S> {
    trial: Trial<S>,
    spare_trial: Trial<S>,
    survey: Survey<S>,
    judge: Judge,
    ant: Ant,
}

impl<S: Clone> Forager<S> {
    pub fn new<R: Rules<State = S>>(rules: &R) -> Self {
        let start = Moment::start(rules);
        Self {
            trial: Trial::new(start.clone()),
            spare_trial: Trial::new(start.clone()),
            survey: Survey::new(start),
            judge: Judge::default(),
            ant: Ant::default(),
        }
    }

    /// Judges a plan that the archive has not seen.
    pub fn appraise<R: Rules<State = S>>(&mut self, errand: &Errand<R>, genes: &[Gene]) -> Haul {
        let mut haul = Haul::default();
        self.trial.steps = 0;
        self.survey.fork(&errand.stage, &mut self.trial, 0);
        for gene in genes {
            while self.trial.coming_tick() < gene.tick {
                self.trial.advance(&errand.stage);
            }
            self.trial.assign(errand.stage.rules, gene.lemming.into(), gene.skill);
        }
        self.trial.advance(&errand.stage);
        self.trial.settle(&errand.stage);
        report(errand, &mut self.judge, &mut self.trial, Operator::Blind, &mut haul);
        Haul { steps: self.trial.steps, ..haul }
    }

    pub fn forage<R: Rules<State = S>>(
        &mut self,
        errand: &Errand<R>,
        parent: &Elite,
        focus: Option<u32>,
        stream: &mut Stream,
    ) -> Haul {
        let Self { trial, spare_trial, survey, judge, ant } = self;
        let (stage, mut haul) = (&errand.stage, Haul::default());
        let rules = stage.rules;
        (trial.steps, spare_trial.steps) = (0, 0);
        survey.fork(stage, trial, 0);
        let offered = Panel::of(|skill| rules.supply(&trial.now.state, skill) > 0);
        survey.record(stage, trial, &parent.genes, &watch_list(rules, parent, stream));
        let spare = Panel::of(|skill| rules.supply(&trial.now.state, skill) > 0);
        let breeder = Breeder {
            stage,
            survey,
            archive: errand.archive,
            pheromone: errand.pheromone,
            offered,
            spare,
            focus,
        };

        // The survey's cost is spread over several times as much work on children.
        let quota = trial.steps * tune("quota", 6.0) as u64;
        for _ in 0..tune("children", 200.0) as usize {
            if trial.steps > quota || !haul.wins.is_empty() {
                break;
            }
            let Some(operator) =
                stream.weighted(&errand.operators).map(|index| Operator::ALL[index])
            else {
                break;
            };
            ant.hatch(stream);
            let Some(id) = breeder.breed(operator, trial, ant, stream) else { continue };
            let is_led = stream.chance(if operator == Operator::Guided {
                tune("gled", 0.7)
            } else {
                tune("led", 0.3)
            });
            let (mut promised, mut stalls) = (NO_WAY, 0);
            for _ in 0..if is_led { 2 << stream.below(4) } else { 0 } {
                if trial.agenda.has_work_for(id)
                    || id >= trial.now.tally.entered
                    || trial.is_over(rules)
                {
                    break;
                }
                let panel = Panel::of(|skill| rules.supply(&trial.now.state, skill) > 0);
                if ant.supervise(stage, trial, id, &panel, stream) {
                    continue;
                }
                let activity = rules.lemming(&trial.now.state, id).activity;
                if !matches!(activity, Activity::Walking | Activity::Pausing | Activity::Busy) {
                    break;
                }
                let Some(choice) =
                    ant.look_ahead(stage, errand.pheromone, trial, id, &panel, stream)
                else {
                    break;
                };
                stalls += u32::from(choice.distance.saturating_add(SKILL / 8) > promised);
                if stalls > stream.below(2) as u32 {
                    break;
                }
                promised = promised.min(choice.distance);
                if trial.agenda.is_empty() && trial.now.tally.working == 0 {
                    // The plan so far is a child too, at the price of a forecast.
                    spare_trial.now.clone_from(&trial.now);
                    spare_trial.genes.clone_from(&trial.genes);
                    spare_trial.visited.clear();
                    spare_trial.visited.extend(&trial.visited);
                    report(errand, judge, spare_trial, operator, &mut haul);
                }
                while trial.coming_tick() < choice.tick && !trial.is_over(rules) {
                    trial.advance(stage);
                }
                if trial.assign(rules, id, choice.skill).is_none() {
                    break;
                }
            }
            trial.advance(stage);
            trial.settle(stage);
            report(errand, judge, trial, operator, &mut haul);
        }
        Haul { steps: trial.steps + spare_trial.steps, ..haul }
    }
}

fn report<R: Rules>(
    errand: &Errand<R>,
    judge: &mut Judge,
    trial: &mut Trial<R::State>,
    operator: Operator,
    haul: &mut Haul,
) {
    let outcome = judge.judge(&errand.stage, errand.values, trial);
    haul.plans += 1;
    if outcome.is_won {
        return haul.wins.push(trial.genes.clone());
    }
    let spending = Spending::of(&trial.genes);
    let size = spending.size();
    trial.visited.retain(|&place| errand.archive.is_new_ground(place, size, outcome.is_fatal));
    if !trial.visited.is_empty() || errand.archive.has_room_for(spending, &outcome) {
        haul.finds.push(Find {
            elite: Elite::new(&trial.genes, outcome),
            places: trial.visited.clone(),
            operator,
        });
    }
}

/// The workers, and a few others: a crowd on one path offers the same choices many times over.
fn watch_list<R: Rules>(rules: &R, parent: &Elite, stream: &mut Stream) -> Vec<usize> {
    let layout = rules.layout();
    let (crowd, hatches) = (layout.crowd, layout.hatches.len());
    let mut watched: Vec<usize> = parent.genes.iter().map(|gene| gene.lemming.into()).collect();
    let follower = stream.pick(&watched).map_or(0, |worker| worker + hatches);
    let first_idle =
        (stream.below(hatches)..crowd).step_by(hatches).find(|id| !watched.contains(id));
    watched.extend([stream.below(hatches), follower, first_idle.unwrap_or(0), stream.below(crowd)]);
    if stream.chance(0.3) {
        watched.push(crowd.saturating_sub(1 + stream.below(hatches)));
    }
    watched.extend(parent.outcome.stragglers.into_iter().flatten().map(usize::from));
    watched.retain(|&id| id < crowd);
    watched.sort_unstable();
    watched.dedup();
    watched
}
