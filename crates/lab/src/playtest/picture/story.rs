//! One game, watched from start to end.

use formicary_playtest::Rules;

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
        let rules = game.rules();
        let (mut end, mut cast) = (rules.start(), Cast::default());
        let (mut steps, mut trails) = (Steps::default(), Trails::new(rules.layout()));
        let verdict = game.play(replay, |state, carried_out| {
            steps.catch_up(carried_out, rules.layout().body);
            for id in 0..rules.tally(state).entered {
                trails.follow(id, rules.lemming(state, id), steps.colour_of(id));
            }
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
