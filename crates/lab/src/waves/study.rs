//! Waves as a system of studies, and the built-in study.

use std::path::Path;

use formicary_search::Seed;
use formicary_waves::Settings;
use formicary_waves::shooter::{
    self, Campaign, DirectorKind, Level, Player, Skill, distinct_patterns, reversals,
};
use serde::{Deserialize, Serialize};

use super::report::ships;
use super::{FIRST_SETTLED_LEVEL, study_report};
use crate::page::Page;
use crate::statistics::mean;
use crate::study::{Cause, Curve, Experiment, Metric, Outcome, Part, Results, Study, Table};

pub(super) const PAPER_PART: &str = "The paper's experiment";
pub(super) const SKILLS_PART: &str = "Across skills";

/// The first level that is played at a new skill, or thrown.
pub(super) const EVENT_LEVEL: usize = 16;
/// Recovery is measured over this many levels, after as many have passed since the event.
const RECOVERY_LEVELS: usize = 5;
const MOST_LEVELS: usize = 1000;

/// The paper's experiment, all directors across skills, and their answers to sudden changes.
pub fn study() -> Study {
    const RUNS: u32 = 20;
    let skills = ["0.15", "0.3", "0.45", "0.6", "0.75", "0.9"];
    let changes = ["novice to expert", "expert to novice", "0.5 to 0.9", "0.5 to 0.15"];
    let parts = vec![
        // The eleventh wave is the tenth generation after the designer's.
        Part::new(PAPER_PART, ["expert", "novice"], ["paper", "adaptive"], RUNS).set("levels", 11),
        Part::new(SKILLS_PART, skills, ["adaptive", "paper", "fixed", "scaling"], RUNS),
        Part::new("Sudden changes of skill", changes, ["adaptive", "scaling"], RUNS)
            .set("levels", 25),
        Part::new("Dying on purpose", ["average throws 1", "average throws 3"], ["adaptive"], RUNS),
        Part::new(
            "Without near misses",
            ["0.15", "0.9", changes[0], changes[1]],
            ["adaptive"],
            RUNS,
        )
        .set("near_misses", false),
    ];
    Study::new("waves", Waves::SYSTEM, parts)
}

pub(crate) struct Waves;

/// A simulated player: `SKILL`, `SKILL to SKILL` or `SKILL throws LEVELS`.
pub(crate) struct Script {
    skill: Skill,
    later: Skill,
    thrown: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    levels: usize,
    /// Whether the director is told of near misses.
    near_misses: bool,
    director: Settings,
}

impl Experiment for Waves {
    const SYSTEM: &str = "waves";
    const METRICS: &[Metric] = &[
        Metric::lower("ships", "Ships lost a level, from level 6"),
        Metric::lower("ships_after", "Ships, 6 to 10 levels after the change"),
        Metric::lower("reversals", "Reversals"),
        Metric::higher("distinct", "Clearly different paths"),
        Metric::higher("turns", "Turns a path, last level"),
    ];
    const CURVES: &[Curve] = &[Curve::new("rank", "level", "rank")];
    type Input = Script;
    type Method = DirectorKind;
    type Settings = Setup;

    fn preset(_: &DirectorKind) -> Setup {
        Setup { levels: 30, near_misses: true, director: shooter::settings() }
    }

    fn check(setup: &Setup) -> Result<(), Cause> {
        if !(FIRST_SETTLED_LEVEL..=MOST_LEVELS).contains(&setup.levels) {
            return Err(format!(
                "levels must be from {FIRST_SETTLED_LEVEL} to {MOST_LEVELS}, but is {}",
                setup.levels
            )
            .into());
        }
        Campaign::new(DirectorKind::Adaptive, setup.director.clone(), 0)?;
        Ok(())
    }

    fn load(input: &str, _: &Path) -> Result<Script, Cause> {
        let (skill, later, thrown) =
            match input.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
                [skill] => (skill.parse()?, skill.parse()?, 0),
                [skill, "to", later] => (skill.parse()?, later.parse()?, 0),
                [skill, "throws", levels] => {
                    (skill.parse()?, skill.parse()?, levels.parse::<u16>()?.into())
                }
                _ => {
                    return Err(
                        "expected a player such as `0.4`, `novice to expert` or `average throws 2`"
                            .into(),
                    );
                }
            };
        Ok(Script { skill, later, thrown })
    }

    fn run(
        script: &Script,
        kind: &DirectorKind,
        setup: &Setup,
        seed: Seed,
    ) -> Result<Outcome, Cause> {
        let seed = seed.stream().word();
        let mut campaign = Campaign::new(*kind, setup.director.clone(), seed)?;
        let mut player = Player::new(script.skill, seed);
        for level in 1..=setup.levels {
            player.set_skill(if level < EVENT_LEVEL { script.skill } else { script.later });
            player.set_reckless((EVENT_LEVEL..EVENT_LEVEL + script.thrown).contains(&level));
            let mut results = player.play(campaign.game(), |_| {});
            if !setup.near_misses {
                results.enemies.iter_mut().for_each(|enemy| enemy.near_misses = 0);
            }
            campaign.finish(results)?;
        }
        measure(campaign.levels(), script)
    }

    fn report(results: &Results, page: &mut Page) -> Result<(), Cause> {
        study_report::add(results, page)
    }

    fn summary(results: &Results) -> Result<Table, Cause> {
        Ok(study_report::means(results))
    }
}

fn measure(levels: &[Level], script: &Script) -> Result<Outcome, Cause> {
    let lost = ships(levels);
    let recovered = EVENT_LEVEL - 1 + script.thrown + RECOVERY_LEVELS;
    let after = lost
        .get(recovered..recovered + RECOVERY_LEVELS)
        .filter(|_| script.later != script.skill || script.thrown > 0);
    let turns = |level: &Level| {
        mean(&level.flights().map(|flight| flight.turns() as f64).collect::<Vec<_>>())
    };
    let numbered = || (1..).map(f64::from);
    let last = &levels[levels.len() - 1];
    Outcome::default()
        .metric("ships", mean(&lost[FIRST_SETTLED_LEVEL - 1..]))
        .metric("ships_after", after.map(mean))
        .metric("reversals", reversals(levels) as f64)
        .metric("distinct", distinct_patterns(levels).len() as f64)
        .metric("turns", turns(last))
        .curve("rank", numbered().zip(levels.iter().map(|level| level.wave.rank)))
        .curve("turns", numbered().zip(levels.iter().map(turns)))
        .curve("ships", numbered().zip(lost))
        .detail(
            &[&levels[0], last].map(|level| {
                level.wave.enemies.iter().map(|enemy| &enemy.genes).collect::<Vec<_>>()
            }),
        )
}
