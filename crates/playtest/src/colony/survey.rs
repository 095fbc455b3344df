//! A parent plan played once and watched, to learn where its children could differ.

use std::ops::Range;

use formicary_search::Stream;

use super::trial::{Moment, Stage, Trial};
use crate::gene::Gene;
use crate::{Activity, Lemming, Pose, Rules, Tick};

/// A lemming just before a tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub tick: Tick,
    pub lemming: Lemming,
}

/// Something that happens to a lemming, before which a skill might change its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Turn,
    Edge,
    Landing,
    Stroke,
    JobEnd,
    Death,
    Blocking,
}

/// The life of one lemming, a state for each tick.
#[derive(Default)]
pub(super) struct Track {
    pub id: usize,
    pub spots: Vec<Spot>,
    /// Events, each with the index of the last spot before it.
    pub events: Vec<(Event, usize)>,
    /// The first spot after the lemming's last gene.
    pub free_from: usize,
    /// A pose that it had after the plan's end, and until when it is kept; to notice a loop.
    landmark: Option<(Pose, Tick)>,
    is_complete: bool,
}

pub(super) struct Survey<S> {
    /// The parent's genes, anchored so that they repeat unless something changes their lemming's way.
    pub genes: Vec<Gene>,
    pub tracks: Vec<Track>,
    /// When the last job ended.
    pub settled_at: Tick,
    snapshots: Vec<Moment<S>>,
    taken: usize,
}

impl<S: Clone> Survey<S> {
    const MOST_SNAPSHOTS: usize = 48;
    /// For how many body lengths of walking the lemmings are watched after the last job.
    const TAIL: Tick = 150;

    pub fn new(start: Moment<S>) -> Self {
        Self {
            genes: Vec::new(),
            tracks: Vec::new(),
            settled_at: 0,
            snapshots: vec![start],
            taken: 1,
        }
    }

    /// Plays `genes` at their ticks, and tracks the `watched` lemmings, who include the workers.
    pub fn record<R: Rules<State = S>>(
        &mut self,
        stage: &Stage<R>,
        trial: &mut Trial<S>,
        genes: &[Gene],
        watched: &[usize],
    ) {
        let layout = stage.rules.layout();
        self.tracks.resize_with(watched.len(), Track::default);
        self.tracks.iter_mut().zip(watched).for_each(|(track, &id)| track.reset(id));
        self.genes.clear();
        self.taken = 1;
        self.fork(stage, trial, 0);
        let tail = Self::TAIL * layout.ticks_per_body;
        let expected = genes.last().map_or(0, |gene| gene.tick) + tail / 2;
        let interval = (expected / Self::MOST_SNAPSHOTS as Tick).max(2 * layout.ticks_per_body);
        self.settled_at = 0;
        while !trial.is_over(stage.rules) && trial.coming_tick() < self.settled_at + tail {
            let tick = trial.coming_tick();
            if tick.is_multiple_of(interval) && self.taken < Self::MOST_SNAPSHOTS {
                self.take_snapshot(&trial.now);
            }
            let is_settled = self.genes.len() == genes.len() && trial.now.tally.working == 0;
            let entered = trial.now.tally.entered;
            for track in
                self.tracks.iter_mut().filter(|track| track.id < entered && !track.is_complete)
            {
                track.add(
                    Spot { tick, lemming: stage.rules.lemming(&trial.now.state, track.id) },
                    is_settled && tick > self.settled_at + 1,
                );
            }
            if !is_settled {
                self.settled_at = tick;
            } else if self.tracks.iter().all(|track| track.is_complete) {
                break;
            }
            while let Some(&(mut gene)) =
                genes.get(self.genes.len()).filter(|gene| gene.tick == tick)
            {
                trial.assign(stage.rules, gene.lemming.into(), gene.skill);
                let track =
                    self.tracks.iter_mut().find(|track| track.id == usize::from(gene.lemming));
                let track = track.expect("every worker is watched");
                let now = track.spots.len() - 1;
                gene.anchor(
                    track.spots[track.free_from..now].iter().rev().map(|spot| spot.lemming.pose),
                    layout,
                );
                track.free_from = now;
                self.genes.push(gene);
            }
            trial.advance(stage);
        }
    }

    fn take_snapshot(&mut self, now: &Moment<S>) {
        match self.snapshots.get_mut(self.taken) {
            Some(snapshot) => snapshot.clone_from(now),
            None => self.snapshots.push(now.clone()),
        }
        self.taken += 1;
    }

    /// Brings `trial` to just before `tick` of the parent, and returns the genes still to come.
    pub fn fork<R: Rules<State = S>>(
        &self,
        stage: &Stage<R>,
        trial: &mut Trial<S>,
        tick: Tick,
    ) -> Range<usize> {
        let snapshot =
            self.snapshots[..self.taken].partition_point(|snapshot| snapshot.tally.tick < tick);
        trial.now.clone_from(&self.snapshots[snapshot.saturating_sub(1)]);
        trial.agenda.clear();
        trial.genes.clear();
        trial.genes.extend(self.genes.iter().take_while(|gene| gene.tick <= trial.now.tally.tick));
        while trial.coming_tick() < tick && !trial.now.tally.over {
            while let Some(gene) =
                self.genes.get(trial.genes.len()).filter(|gene| gene.tick == trial.coming_tick())
            {
                stage.rules.assign(&mut trial.now.state, gene.lemming.into(), gene.skill);
                trial.genes.push(*gene);
            }
            trial.advance(stage);
        }
        trial.visited.clear();
        trial.genes.len()..self.genes.len()
    }

    /// A watched lemming that has entered.
    pub fn any_track(&self, stream: &mut Stream) -> Option<&Track> {
        stream.pick(&self.tracks).filter(|track| !track.spots.is_empty())
    }
}

impl Track {
    fn reset(&mut self, id: usize) {
        self.spots.clear();
        self.events.clear();
        (self.id, self.free_from, self.landmark, self.is_complete) = (id, 0, None, false);
    }

    fn add(&mut self, spot: Spot, is_settled: bool) {
        let now = spot.lemming;
        if let Some(before) =
            self.spots.last().map(|spot| spot.lemming).filter(|before| *before != now)
        {
            let event = match (before.activity, now.activity) {
                (_, Activity::Lost) => Some(Event::Death),
                (Activity::Working(_), Activity::Working(_)) => {
                    (before.pose.y != now.pose.y || now.pose.x % 8 == 0).then_some(Event::Stroke)
                }
                (Activity::Working(_), _) => Some(Event::JobEnd),
                (Activity::Busy, Activity::Walking | Activity::Pausing) => Some(Event::Landing),
                (Activity::Walking, Activity::Busy) => Some(Event::Edge),
                (Activity::Walking, Activity::Walking) => {
                    (before.pose.facing != now.pose.facing).then_some(Event::Turn)
                }
                (_, Activity::Blocking) => Some(Event::Blocking),
                _ => None,
            };
            self.events.extend(event.map(|event| (event, self.spots.len() - 1)));
        }
        self.is_complete = !now.activity.is_alive();
        if !self.is_complete {
            self.spots.push(spot);
        }
        if is_settled && now.activity == Activity::Walking {
            // Brent's method: the landmark is renewed ever more rarely, until it lies on the loop.
            self.is_complete = self.landmark.is_some_and(|(pose, _)| pose == now.pose);
            if self.landmark.is_none_or(|(_, until)| spot.tick >= until) {
                self.landmark = Some((now.pose, spot.tick + 300));
            }
        }
        self.is_complete |= is_settled && now.activity == Activity::Blocking;
    }
}
