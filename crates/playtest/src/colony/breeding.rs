//! The ways in which a child differs from its parent.

use formicary_search::Stream;

use super::ant::{Ant, Panel};
use super::archive::Archive;
use super::pheromone::Pheromone;
use super::survey::{Event, Survey, Track};
use super::trial::{Stage, Trial};
use super::tune;
use crate::gene::Gene;
use crate::{Activity, Rules, Skill, Tick};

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
    pub const ALL: [Self; 8] = [
        Self::Guided,
        Self::Reactive,
        Self::Blind,
        Self::Delete,
        Self::Shift,
        Self::SwapSkill,
        Self::SwapWorker,
        Self::Crossover,
    ];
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
        let steals = self.spare.skills().is_empty() || stream.chance(tune("steal", 0.15));
        let panel = if steals { &self.offered } else { &self.spare };
        let genes = &self.survey.genes;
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
                self.insert(trial, track.id, choice.tick, choice.skill, stream)
            }
            Operator::Reactive => {
                let track = self.survey.any_track(stream)?;
                let (tick, skill) = self.react(track, panel, stream)?;
                self.insert(trial, track.id, tick, skill, stream)
            }
            Operator::Blind => {
                let track = self.survey.any_track(stream)?;
                let from = if stream.chance(0.5) { track.free_from } else { 0 };
                let in_focus = |index: &usize| {
                    Some(self.stage.places.node(track.spots[*index].lemming.pose) as u32)
                        == self.focus
                };
                let start = from + stream.below(track.spots.len() - from);
                let index = match self.focus {
                    Some(_) => {
                        (start..track.spots.len()).chain(0..start).find(in_focus)? + stream.below(8)
                    }
                    None => start,
                };
                let spot = track
                    .spots
                    .get(index)
                    .filter(|spot| spot.lemming.activity != Activity::Busy)?;
                self.insert(trial, track.id, spot.tick, *stream.pick(panel.skills())?, stream)
            }
            Operator::Crossover => self.cross(trial, stream),
            _ if genes.is_empty() => None,
            _ => {
                // Late genes are cheaper to change and have had less polish.
                let index = stream.below(genes.len()).max(stream.below(genes.len()));
                self.mutate(operator, index, trial, panel, stream)
            }
        }
    }

    fn react(&self, track: &Track, panel: &Panel, stream: &mut Stream) -> Option<(Tick, Skill)> {
        let ending = track
            .events
            .last()
            .filter(|(event, _)| matches!(event, Event::Death | Event::Blocking));
        let recent = track.events.partition_point(|&(_, index)| index < track.free_from);
        let &(event, mut index) = match stream.below(3) {
            0 if ending.is_some() => ending?,
            0 | 1 => stream.pick(&track.events[recent..])?,
            _ => stream.pick(&track.events)?,
        };
        let mut weights = [0.0; Skill::COUNT];
        let weights = &mut weights[..panel.skills().len()];
        weights
            .iter_mut()
            .zip(panel.skills())
            .for_each(|(weight, &skill)| *weight = suitability(event, skill));
        let skill = panel.skills()[stream.weighted(weights)?];
        let body = self.stage.rules.layout().ticks_per_body as usize;
        match event {
            Event::Blocking if stream.chance(0.7) => {
                return Some((
                    self.survey
                        .settled_at
                        .saturating_sub((stream.below(2) * stream.below(30 * body)) as Tick)
                        + 1,
                    skill,
                ));
            }
            Event::Blocking => index += stream.below(track.spots.len() - index),
            Event::Landing => index += 1 + stream.below(2) * stream.below(2 * body),
            Event::JobEnd => index += stream.below(2),
            Event::Stroke => index += stream.below(body),
            Event::Turn | Event::Edge | Event::Death => {
                index = track.spots[..=index]
                    .iter()
                    .rposition(|spot| spot.lemming.activity != Activity::Busy)
                    .unwrap_or(index);
                let reach = match skill {
                    Skill::Basher | Skill::Climber | Skill::Floater | Skill::Runner => 1,
                    _ if event == Event::Death => [1, body, 4 * body, 20 * body][stream.below(4)],
                    _ => [1, body / 2 + 1, 2 * body, 7 * body][stream.below(4)],
                };
                index = index.saturating_sub(stream.below(reach));
            }
        }
        Some((track.spots.get(index)?.tick, skill))
    }

    fn insert(
        &self,
        trial: &mut Trial<R::State>,
        id: usize,
        tick: Tick,
        skill: Skill,
        stream: &mut Stream,
    ) -> Option<usize> {
        let rules = self.stage.rules;
        let rest = &self.survey.genes[self.survey.fork(self.stage, trial, tick)];
        let place = trial.assign(rules, id, skill)?;
        let keeps_own = stream.chance(tune("own", 0.5));
        if stream.chance(tune("keep", 0.8)) {
            let kept = rest.iter().filter(|gene| keeps_own || usize::from(gene.lemming) != id);
            kept.for_each(|gene| trial.agenda.push(*gene));
        }
        let supply = rules.supply(&trial.now.state, skill) as usize;
        let is_personal = matches!(
            skill,
            Skill::Climber | Skill::Floater | Skill::Jumper | Skill::Walker | Skill::Runner
        );
        if is_personal
            && supply * 2 + 1 >= rules.layout().required
            && stream.chance(tune("all", 0.25))
        {
            // Everybody who passes here gets the same.
            for other in (0..rules.layout().crowd).filter(|&other| other != id) {
                if !trial.agenda.has_work_for(other) {
                    trial.agenda.push(Gene::new(other, skill, place, tick));
                }
            }
        } else if matches!(skill, Skill::Builder | Skill::Platformer)
            && stream.chance(tune("chain", 0.2))
        {
            (0..=stream.below(3)).for_each(|_| _ = trial.assign(rules, id, skill));
        }
        Some(id)
    }

    fn mutate(
        &self,
        operator: Operator,
        index: usize,
        trial: &mut Trial<R::State>,
        panel: &Panel,
        stream: &mut Stream,
    ) -> Option<usize> {
        let (genes, layout) = (&self.survey.genes, self.stage.rules.layout());
        let gene = genes[index];
        let id = usize::from(gene.lemming);
        let reach = [layout.ticks_per_body / 4, layout.ticks_per_body, 4 * layout.ticks_per_body]
            [stream.below(3)];
        let shift = 1 + stream.below(reach as usize) as Tick;
        let other = if stream.chance(0.6) {
            (id + 2 * stream.below(2)).wrapping_sub(1)
        } else {
            stream.below(layout.crowd)
        };
        let tick = match operator {
            Operator::Shift if stream.chance(0.5) => gene.tick.saturating_sub(shift),
            Operator::SwapWorker if other < id => {
                gene.tick.saturating_sub(16 * layout.ticks_per_body * (id - other) as Tick)
            }
            _ => gene.tick,
        };
        let rest = self.survey.fork(self.stage, trial, tick);
        let drops_rest = operator == Operator::Delete && stream.chance(0.3);
        let push = |range: std::ops::Range<usize>, trial: &mut Trial<R::State>| {
            for at in range {
                let is_its = genes[at].lemming == gene.lemming && at >= index;
                if is_its && operator == Operator::SwapWorker {
                    trial.agenda.push(Gene { lemming: other as u16, not_before: 0, ..genes[at] });
                } else if at != index && !(is_its && drops_rest) {
                    trial.agenda.push(genes[at]);
                }
            }
        };
        match operator {
            Operator::SwapWorker if other >= layout.crowd || other == id => return None,
            Operator::SwapSkill => {
                _ = trial.assign(
                    self.stage.rules,
                    id,
                    *stream.pick(panel.skills()).filter(|&&skill| skill != gene.skill)?,
                )?
            }
            Operator::Shift => {
                let (own, _): (Vec<usize>, Vec<usize>) =
                    rest.clone().partition(|&at| genes[at].lemming == gene.lemming);
                rest.clone().filter(|at| !own.contains(at)).for_each(|at| push(at..at + 1, trial));
                (0..if tick == gene.tick { shift } else { 0 })
                    .for_each(|_| trial.advance(self.stage));
                trial.assign(self.stage.rules, id, gene.skill)?;
                // Jobs that followed without a walk between them move along.
                own.into_iter().for_each(|at| push(at..at + 1, trial));
                return Some(id);
            }
            _ => {}
        }
        push(rest, trial);
        Some(if operator == Operator::SwapWorker { other } else { id })
    }

    /// Adds the work of one of another plan's lemmings, in place of what ours did from then on.
    fn cross(&self, trial: &mut Trial<R::State>, stream: &mut Stream) -> Option<usize> {
        let donor = &self.archive.any(stream).genes;
        let first = stream.pick(donor)?;
        let is_ours = |gene: &Gene| {
            self.survey
                .genes
                .iter()
                .any(|ours| (ours.skill, ours.place) == (gene.skill, gene.place))
        };
        let mut graft =
            donor.iter().filter(|gene| gene.lemming == first.lemming && !is_ours(gene)).peekable();
        let tick = graft.peek()?.tick;
        let lead = 8 * self.stage.rules.layout().ticks_per_body;
        let rest =
            &self.survey.genes[self.survey.fork(self.stage, trial, tick.saturating_sub(lead))];
        graft.for_each(|gene| trial.agenda.push(Gene { not_before: 0, ..*gene }));
        rest.iter()
            .filter(|gene| gene.lemming != first.lemming)
            .for_each(|gene| trial.agenda.push(*gene));
        Some(first.lemming.into())
    }
}

/// How likely a skill is to help at an event, by common sense.
fn suitability(event: Event, skill: Skill) -> f64 {
    use Skill::*;
    match (event, skill) {
        (Event::Blocking, Walker | Imploder | Exploder) => 1.0,
        (Event::Blocking, _) => 0.0,
        (Event::Turn, Basher | Builder) => 4.0,
        (Event::Turn, Climber | Miner | Jumper) => 3.0,
        (Event::Turn, Floater | Blocker) => 0.3,
        (Event::Edge, Builder | Platformer) => 4.0,
        (Event::Edge, Jumper | Blocker) => 2.0,
        (Event::Death, Blocker) => 5.0,
        (Event::Death, Builder | Platformer | Walker | Cuber | Floater) => 3.0,
        (Event::Edge | Event::Death, Basher | Climber) => 0.3,
        (Event::Stroke | Event::JobEnd, Builder | Platformer | Walker | Basher | Miner) => 2.0,
        (Event::Stroke | Event::JobEnd, Climber | Floater | Runner | Batter) => 0.2,
        _ => 1.0,
    }
}
