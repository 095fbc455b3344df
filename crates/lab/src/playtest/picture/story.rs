//! One game, watched from start to end.

use std::collections::BTreeMap;

use formicary_playtest::{Activity, Lemming, Rules, Tick};

use super::sprites::Cast;
use super::steps::Steps;
use super::trails::Trails;
use crate::playtest::game::State;
use crate::playtest::{Game, Verdict, counted};

/// All that a picture of a replay shows.
pub(in crate::playtest) struct Story<G: Game> {
    pub verdict: Verdict,
    pub(super) end: State<G>,
    pub(super) steps: Steps,
    pub(super) trails: Trails,
    pub(super) cast: Cast,
}

impl<G: Game> Story<G> {
    /// Plays the text of a replay file.
    pub fn of(game: &G, replay: &str) -> Self {
        Self::following(game, replay, &|_, _, _| true)
    }

    /// The same, with only the trails that matter: of the saved, and of others up to their last job.
    pub fn of_route(game: &G, replay: &str) -> Self {
        let (rules, mut until) = (game.rules(), BTreeMap::new());
        let mut heard = 0;
        game.play(replay, |state, carried_out| {
            until.extend(carried_out[heard..].iter().map(|(given, _)| (given.lemming, given.tick)));
            heard = carried_out.len();
            let is_saved = |&id: &usize| rules.lemming(state, id).activity == Activity::Saved;
            until
                .extend((0..rules.tally(state).entered).filter(is_saved).map(|id| (id, Tick::MAX)));
        });
        Self::following(game, replay, &|id, lemming, tick| {
            matches!(lemming.activity, Activity::Working(_)) || until.get(&id) >= Some(&tick)
        })
    }

    fn following(
        game: &G,
        replay: &str,
        is_followed: &dyn Fn(usize, Lemming, Tick) -> bool,
    ) -> Self {
        let mut seen = 0;
        let rules = game.rules();
        let (mut end, mut cast) = (rules.start(), Cast::default());
        let (mut steps, mut trails) = (Steps::default(), Trails::new(rules.layout()));
        let verdict = game.play(replay, |state, carried_out| {
            steps.catch_up(carried_out, rules.layout().body);
            let tally = rules.tally(state);
            for (id, lemming) in (0..tally.entered).map(|id| (id, rules.lemming(state, id))) {
                if id >= seen || is_followed(id, lemming, tally.tick) {
                    trails.follow(id, lemming, steps.colour_of(id));
                }
            }
            seen = tally.entered;
            cast.watch(rules, state);
            end.clone_from(state);
        });
        Self { verdict, end, steps, trails, cast }
    }

    /// The verdict in a few words.
    pub fn summary(&self) -> String {
        let Verdict { status, saved, required, skills_used, ticks_used, .. } = self.verdict;
        let skills = counted(skills_used as usize, "skill");
        format!(
            "{status} · saved {saved} of the {required} required · {skills} · tick {ticks_used}"
        )
    }
}
