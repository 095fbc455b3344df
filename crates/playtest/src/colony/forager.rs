//! Breeds and judges the children of one parent. This is the unit of parallel work.

use formicary_search::Stream;
use rustc_hash::FxHashSet;

use super::ColonySettings;
use super::ant::Ant;
use super::archive::{Archive, Elite, Spending};
use super::breeding::{Breeder, Operator};
use super::judge::Judge;
use super::outcome::Values;
use super::panel::Panel;
use super::pheromone::Pheromone;
use super::prices::{NO_WAY, SKILL};
use super::survey::Survey;
use super::trial::{Moment, Stage, Trial};
use super::tuning;
use crate::gene::Gene;
use crate::{Activity, Assignment, Pose, Rules, Skill};

/// What a forager may read of its nest.
pub(super) struct Errand<'a, R> {
    pub stage: Stage<'a, R>,
    pub settings: &'a ColonySettings,
    pub panel: Panel,
    pub values: &'a Values,
    pub archive: &'a Archive,
    /// The places that a plan can claim, if not all.
    pub claimable: Option<&'a [bool]>,
    /// The [`Trial::fingerprint`] of each child so far.
    pub played: &'a FxHashSet<u64>,
    pub pheromone: &'a Pheromone,
}

impl<R: Rules> Errand<'_, R> {
    /// The nest's skills that are still in supply.
    fn spare(&self, trial: &Trial<R::State>) -> Panel {
        self.panel.only(|skill| self.stage.rules.supply(&trial.now.state, skill) > 0)
    }
}

/// A child that the archive may want.
pub(super) struct Find {
    pub elite: Elite,
    /// The places that no cheaper plan has reached.
    pub places: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Haul {
    pub finds: Vec<Find>,
    pub win: Option<Vec<Assignment>>,
    /// Where the children were given new skills.
    pub tried: Vec<(Pose, Skill)>,
    pub played: Vec<u64>,
    pub steps: u64,
    pub plans: u64,
    /// Children that had been played before, and were skipped.
    pub repeats: u64,
}

/// Buffers only: no result depends on what a forager did before.
pub(super) struct Forager<S> {
    survey: Survey<S>,
    bench: Bench<S>,
}

/// Where one child after another is played and judged.
struct Bench<S> {
    trial: Trial<S>,
    /// A copy for judging a plan that an ant has yet to finish.
    draft: Trial<S>,
    judge: Judge,
    ant: Ant,
    haul: Haul,
}

impl<S: Clone> Forager<S> {
    /// The most work on one parent's children, so that a round stays short with a huge crowd.
    const MOST_STEPS: u64 = 5_000_000;
    const MOST_CHILDREN: usize = 48;

    pub fn new<R: Rules<State = S>>(rules: &R) -> Self {
        let start = Moment::start(rules);
        let (trial, draft) = (Trial::new(start.clone()), Trial::new(start.clone()));
        let bench = Bench {
            trial,
            draft,
            judge: Judge::default(),
            ant: Ant::default(),
            haul: Haul::default(),
        };
        Self { survey: Survey::new(start), bench }
    }

    /// Judges a plan that has no parent.
    pub fn adopt<R: Rules<State = S>>(&mut self, errand: &Errand<R>, genes: &[Gene]) -> Haul {
        self.survey.rewind(&errand.stage, &mut self.bench.trial);
        self.bench.trial.agenda.is_hasty = false;
        genes.iter().for_each(|gene| self.bench.trial.agenda.push(*gene));
        self.bench.finish(errand);
        self.bench.take_haul()
    }

    pub fn forage<R: Rules<State = S>>(
        &mut self,
        errand: &Errand<R>,
        parent: &Elite,
        focus: Option<u32>,
        stream: &mut Stream,
    ) -> Haul {
        let Self { survey, bench } = self;
        let Errand { stage, archive, pheromone, panel: offered, .. } = errand;
        survey.record(
            stage,
            &mut bench.trial,
            &parent.genes,
            &bystanders(stage.rules, parent, stream),
        );
        let breeder = Breeder {
            stage,
            survey,
            archive,
            pheromone,
            offered: *offered,
            spare: errand.spare(&bench.trial),
            focus,
        };

        // The survey's cost is spread over several times as much work on children.
        let quota =
            (bench.trial.steps * tuning::BROOD_WORK).min(bench.trial.steps + Self::MOST_STEPS);
        for _ in 0..Self::MOST_CHILDREN {
            if bench.trial.steps > quota || bench.haul.win.is_some() {
                break;
            }
            let operator = Operator::draw(errand.settings, stream);
            bench.ant.hatch(stream);
            bench.trial.agenda.is_hasty = true;

            if let Some((id, may_lead)) =
                breeder.breed(operator, &mut bench.trial, &mut bench.ant, stream)
            {
                let share_led = if operator == Operator::Guided {
                    tuning::LEAD_GUIDED
                } else {
                    tuning::LEAD_OTHER
                };
                if errand.settings.ants && may_lead && stream.chance(share_led) {
                    bench.lead(errand, id, stream);
                }
                bench.finish(errand);
            }
        }
        bench.take_haul()
    }
}

impl<S: Clone> Bench<S> {
    /// Lets the ant give a lemming one skill after another, while they promise progress.
    fn lead<R: Rules<State = S>>(&mut self, errand: &Errand<R>, id: usize, stream: &mut Stream) {
        let Self { trial, draft, judge, ant, haul } = self;
        let (stage, rules) = (&errand.stage, errand.stage.rules);
        let (mut promised, mut stalls) = (NO_WAY, 0);
        let (mut jobs_left, mut last_skill) = (2 << stream.below(3), None);
        for _ in 0..tuning::LONGEST_LEAD {
            if jobs_left == 0 {
                return;
            }
            if trial.agenda.has_work_for(id)
                || id >= trial.now.tally.entered
                || trial.is_over(rules)
            {
                return;
            }
            let panel = errand.spare(trial);
            if ant.supervise(stage, trial, id, &panel, stream) {
                jobs_left -= 1;
                continue;
            }
            if !matches!(
                rules.lemming(&trial.now.state, id).activity,
                Activity::Walking | Activity::Pausing | Activity::Busy
            ) {
                return;
            }
            let Some(choice) = ant.look_ahead(stage, errand.pheromone, trial, id, &panel, stream)
            else {
                return;
            };
            stalls += usize::from(choice.distance.saturating_add(SKILL / 8) > promised);
            if stalls > stream.below(2) {
                return;
            }
            promised = promised.min(choice.distance);
            // A long stair is one job.
            jobs_left -=
                u32::from(ant.is_wild || last_skill.replace(choice.skill) != Some(choice.skill));
            if trial.agenda.is_empty() && trial.now.tally.working == 0 {
                // The plan so far is a child too, at the price of a forecast.
                draft.now.clone_from(&trial.now);
                draft.genes.clone_from(&trial.genes);
                draft.visited.clone_from(&trial.visited);
                haul.gather(errand, judge, draft);
            }
            trial.play_until(stage, choice.tick);
            trial.equip(rules, id, choice.skill, &panel, stream);
            if trial.assign(rules, id, choice.skill).is_none() {
                return;
            }
            if let Some(count) = choice.favour {
                return trial.queue(rules, id, choice.skill, usize::from(count) - 1);
            }
        }
    }

    fn finish<R: Rules<State = S>>(&mut self, errand: &Errand<R>) {
        self.haul.tried.append(&mut self.trial.novelties);
        let fingerprint = self.trial.fingerprint();
        if errand.played.contains(&fingerprint) || self.haul.played.contains(&fingerprint) {
            self.haul.repeats += 1;
            return;
        }
        self.haul.played.push(fingerprint);
        self.trial.advance(&errand.stage);
        self.trial.settle(&errand.stage);
        self.haul.gather(errand, &mut self.judge, &mut self.trial);
    }

    fn take_haul(&mut self) -> Haul {
        self.haul.steps =
            std::mem::take(&mut self.trial.steps) + std::mem::take(&mut self.draft.steps);
        std::mem::take(&mut self.haul)
    }
}

impl Haul {
    fn gather<R: Rules>(
        &mut self,
        errand: &Errand<R>,
        judge: &mut Judge,
        trial: &mut Trial<R::State>,
    ) {
        let outcome = judge.judge(&errand.stage, errand.values, trial);
        self.plans += 1;
        let spending = Spending::of(&trial.genes);
        let standing = errand.archive.standing(spending, &outcome);
        if trial.now.tally.saved >= errand.stage.rules.layout().required {
            self.win = Some(trial.genes.iter().map(Gene::assignment).collect());
            return;
        }
        let mut seen = FxHashSet::default();
        trial.visited.retain(|&place| {
            errand.claimable.is_none_or(|claimable| claimable[place as usize])
                && errand.archive.is_new_ground(place, standing)
                && seen.insert(place)
        });
        if !trial.visited.is_empty() || errand.archive.has_room_for(spending, &outcome) {
            self.finds.push(Find {
                elite: Elite::new(&trial.genes, outcome),
                places: trial.visited.clone(),
            });
        }
    }
}

/// A few lemmings to watch besides the workers: a crowd offers the same choices many times over.
fn bystanders<R: Rules>(rules: &R, parent: &Elite, stream: &mut Stream) -> Vec<usize> {
    let (crowd, hatches) = (rules.layout().crowd, rules.layout().hatches.len());
    let is_idle = |id: &usize| parent.genes.iter().all(|gene| usize::from(gene.lemming) != *id);
    let follower = stream.pick(&parent.genes).map_or(0, |gene| usize::from(gene.lemming) + hatches);
    let first_idle = (stream.below(hatches)..crowd).step_by(hatches).find(is_idle).unwrap_or(0);
    // Late ones are seldom watched, since every child would have to wait for them.
    let any = match stream.below(8) {
        0 => crowd.saturating_sub(1 + stream.below(hatches)),
        1 => stream.below(crowd),
        _ => stream.below(crowd.min(8 * hatches)),
    };
    let stragglers = parent.outcome.stragglers.into_iter().flatten().map(usize::from);
    [stream.below(hatches), follower, first_idle, any]
        .into_iter()
        .chain(stragglers)
        .filter(|&id| id < crowd)
        .collect()
}
