//! A game that can be looked at in any of its ticks. For the studio; not promised.

use std::ops::RangeInclusive;
use std::sync::Arc;

use formicary_playtest::{Assignment, Pose, Rules, Tick};
use formicary_scene::{Role, Scene, Shape};

use super::steps::Steps;
use super::trails::Trails;
use super::{Lens, Moment, Story};
use crate::playtest::game::State;
use crate::playtest::{Game, Verdict};

/// Beyond so many states, every other one is dropped.
const MOST_CHECKPOINTS: usize = 256;

/// An assignment that took effect.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// What was given to whom, and when.
    pub assignment: Assignment,
    /// Its number on the map. The same skill in the same place has the same.
    pub number: usize,
    /// Its colour there.
    pub role: Role,
}

/// One replay, played until the game's verifier stopped.
pub struct Playthrough {
    /// The text of its file.
    pub text: String,
    /// How it ends.
    pub verdict: Verdict,
    /// From before the first tick to the last.
    pub ticks: RangeInclusive<Tick>,
    /// In order.
    pub marks: Vec<Mark>,
    moment_at: Box<dyn Fn(Tick) -> Moment + Send + Sync>,
    trails: Trails,
    steps: Steps,
    lens: Lens,
}

impl Playthrough {
    pub(in crate::playtest) fn of<G: Game + Send + 'static>(game: Arc<G>, text: String) -> Self {
        let Story { verdict, steps, mut trails, .. } = Story::of(&*game, &text);
        trails.seal();
        let (reel, body) = (Reel::record(game, &text), |game: &G| game.rules().layout().body);
        let mark = |&(assignment, pose): &(Assignment, Pose)| {
            let (number, colour) = steps.number_of(assignment, pose, body(&reel.game));
            Mark { assignment, number, role: Role::Series(colour) }
        };
        let first = reel.checkpoints[0].tick;
        Self {
            text,
            ticks: first..=verdict.ticks_used.max(first),
            verdict,
            marks: reel.done.iter().map(mark).collect(),
            lens: Lens::natural(&*reel.game),
            moment_at: Box::new(move |tick| {
                let [before, state] = reel.around(tick);
                Moment::of(&*reel.game, &before, &state)
            }),
            trails,
            steps,
        }
    }

    /// Those that took effect.
    pub fn assignments(&self) -> Vec<Assignment> {
        self.marks.iter().map(|mark| mark.assignment).collect()
    }

    /// The game after a tick, or after the nearest of its [`ticks`](Self::ticks).
    pub fn moment(&self, tick: Tick) -> Moment {
        (self.moment_at)(tick.clamp(*self.ticks.start(), *self.ticks.end()))
    }

    /// A layer with the ways that its lemmings take, and their deaths.
    pub fn trails(&self, zoom: f32) -> Scene {
        self.layer(zoom, |map, lens| self.trails.draw(map, lens))
    }

    /// A layer with all those ways in one colour, `weight` times as wide as usual.
    pub fn outline(&self, zoom: f32, weight: f32, role: Role) -> Scene {
        self.layer(zoom, |map, lens| self.trails.draw_plain(map, lens, weight, role))
    }

    /// A layer with the numbers of its assignments, and a ring around any `spot` of the level.
    pub fn numbers(&self, zoom: f32, spot: Option<(i32, i32)>) -> Scene {
        self.layer(zoom, |map, lens| {
            if let Some(spot) = spot {
                let ring = Shape::circle(lens.knee(spot), 14.0 + 0.6 * lens.body);
                map.stroke(ring.clone(), 7.0, Role::Background.faded(0.8));
                map.stroke(ring, 3.5, Role::Highlight);
            }
            self.steps.draw(Tick::MAX, map, lens);
        })
    }

    /// In the units of a [`Moment`], with marks that have their usual size when seen at `zoom`.
    fn layer(&self, zoom: f32, draw: impl FnOnce(&mut Scene, Lens)) -> Scene {
        let Lens { scale, body, size: [width, height], .. } = self.lens;
        let size = [width * zoom, height * zoom];
        let mut drawn = Scene::new(size[0], size[1]);
        draw(&mut drawn, Lens { scale: scale * zoom, body: body * zoom, size, ..self.lens });
        let mut layer = Scene::new(width, height);
        layer.place(&drawn, [0.0, 0.0], 1.0 / zoom);
        layer
    }
}

/// Some states of a game, from which the assignments lead to all the others.
struct Reel<G: Game> {
    game: Arc<G>,
    checkpoints: Vec<Checkpoint<State<G>>>,
    done: Vec<(Assignment, Pose)>,
}

struct Checkpoint<S> {
    tick: Tick,
    state: S,
    /// No assignment leads here: the replay has used the nuke, say.
    is_needed: bool,
}

impl<G: Game> Reel<G> {
    fn record(game: Arc<G>, replay: &str) -> Self {
        let rules = game.rules();
        let (mut shadow, mut done, mut interval) = (rules.start(), Vec::new(), 16);
        let tick = rules.tally(&shadow).tick;
        let mut checkpoints = vec![Checkpoint { tick, state: shadow.clone(), is_needed: true }];
        game.play(replay, |state, carried_out| {
            done.extend_from_slice(&carried_out[done.len()..]);
            advance(rules, &mut shadow, &done);
            let (tick, is_needed) = (rules.tally(state).tick, !look_alike(rules, &shadow, state));
            if is_needed || tick.is_multiple_of(interval) {
                shadow.clone_from(state);
                checkpoints.push(Checkpoint { tick, state: state.clone(), is_needed });
            }
            if (tick / interval) as usize > MOST_CHECKPOINTS {
                interval *= 2;
                checkpoints.retain(|kept| kept.is_needed || kept.tick.is_multiple_of(interval));
            }
        });
        Self { game, checkpoints, done }
    }

    /// The states before and after a tick.
    fn around(&self, tick: Tick) -> [State<G>; 2] {
        let step = |state: &mut _| advance(self.game.rules(), state, &self.done);
        let next = self.checkpoints.partition_point(|checkpoint| checkpoint.tick < tick);
        let from = &self.checkpoints[next.saturating_sub(1)];
        let mut before = from.state.clone();
        (from.tick + 1..tick).for_each(|_| step(&mut before));
        let kept = self.checkpoints.get(next).filter(|checkpoint| checkpoint.tick == tick);
        let mut after = kept.map_or(&before, |kept| &kept.state).clone();
        if kept.is_none() {
            step(&mut after);
        }
        [before, after]
    }
}

/// Plays one tick, with those of the assignments that belong to it.
fn advance<R: Rules>(rules: &R, state: &mut R::State, done: &[(Assignment, Pose)]) {
    let tick = rules.tally(state).tick + 1;
    let due = &done[done.partition_point(|(given, _)| given.tick < tick)..];
    for (given, _) in due.iter().take_while(|(given, _)| given.tick == tick) {
        rules.assign(state, given.lemming, given.skill);
    }
    rules.advance(state);
}

fn look_alike<R: Rules>(rules: &R, one: &R::State, other: &R::State) -> bool {
    let tally = rules.tally(one);
    tally == rules.tally(other)
        && (0..tally.entered).all(|id| rules.lemming(one, id) == rules.lemming(other, id))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lix::example;
    use crate::playtest::{AnyLevel, Library};

    #[test]
    fn each_tick_is_as_the_game_played_it_even_with_the_nuke() {
        let folder = tempfile::tempdir().unwrap();
        let replays = example::install_with_replays(folder.path()).unwrap();
        let won = std::fs::read_to_string(replays.join("1-first-steps.txt")).unwrap();
        let library = Library::new(None).unwrap();
        let file = library.level_file(&folder.path().join("levels/1-first-steps.txt"), None);
        let Ok(AnyLevel::Lix(game)) = library.open(&file).level else {
            panic!("it is a level of Lix")
        };
        let game = Arc::new(game);
        for (replay, has_nuke) in [(won.as_str(), false), ("! 203 0 NUKE 0\n", true), ("", false)] {
            let reel = Reel::record(game.clone(), replay);
            game.play(replay, |state, _| {
                let tick = game.rules().tally(state).tick;
                assert!(
                    look_alike(game.rules(), &reel.around(tick)[1], state),
                    "{replay} at {tick}"
                );
            });
            assert_eq!(reel.checkpoints[1..].iter().any(|it| it.is_needed), has_nuke, "{replay}");
        }
    }
}
