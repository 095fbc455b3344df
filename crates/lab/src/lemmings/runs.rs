//! One run of a solver, as a study records it.

use formicary_playtest::published::{self, Path, Search, Settings};
use formicary_playtest::{Colony, ColonySettings, Restricted, Restrictions, Rules};
use formicary_search::Seed;
use serde::Deserialize;

use super::keys;
use crate::study::{Cause, Outcome};

/// The points of a curve.
const POINTS: u32 = 40;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Ga,
    AntsRandom,
    AntsSense,
    Colony,
}

pub(super) fn run(
    rules: &impl Rules,
    method: Method,
    settings: &Settings,
    seed: Seed,
) -> Result<Outcome, Cause> {
    // The rank tests take the methods' runs to be independent.
    let seed = seed.index(method as u64);
    let method = match method {
        Method::Ga => published::Method::Ga,
        Method::AntsRandom => published::Method::AntsRandom,
        Method::AntsSense => published::Method::AntsSense,
        Method::Colony => return run_colony(rules, settings, seed),
    };
    let mut search = Search::new(rules, method, &settings.check()?, seed);
    let mut fitness = Vec::new();
    for round in 1..=settings.rounds {
        let mean = search.round().fitness;
        fitness.extend(charted(round, settings).map(|evaluations| (evaluations, mean)));
    }
    record(Outcome::default().curve("fitness", fitness), search.paths(), settings)
}

/// Gives the colony as many plans to judge as the others get walks.
fn run_colony(rules: &impl Rules, settings: &Settings, seed: Seed) -> Result<Outcome, Cause> {
    let budget = u64::from(settings.rounds) * u64::from(settings.population);
    // The same type as in `solve`, so that the colony is compiled only once for each game.
    let unrestricted = Restricted::new(rules, &Restrictions::default());
    let mut colony = Colony::new(&unrestricted, ColonySettings::default(), seed);
    let mut paths: Vec<Path> = Vec::new();
    while !colony.is_exhausted() {
        colony.round();
        // The round that passes the budget does not count.
        if colony.plans() > budget {
            break;
        }
        for win in colony.routes() {
            let path = Path::of_win(rules, win, colony.plans());
            if paths.iter().all(|known| known.key != path.key) {
                paths.push(path);
            }
        }
    }
    record(Outcome::default(), &paths, settings)
}

/// The evaluations made by the end of `round`, if the curves have a point there.
fn charted(round: u32, settings: &Settings) -> Option<f64> {
    let is_end = round == 1 || round == settings.rounds;
    (is_end || round.is_multiple_of(settings.rounds.div_ceil(POINTS)))
        .then(|| f64::from(round) * f64::from(settings.population))
}

fn record(outcome: Outcome, paths: &[Path], settings: &Settings) -> Result<Outcome, Cause> {
    let found_by = |at: f64| (at, paths.partition_point(|path| path.found_at as f64 <= at) as f64);
    let outcome = outcome
        .metric("first_path", paths.first().map(|path| path.found_at as f64))
        .metric("fewest", paths.iter().map(|path| path.needed).min().map(|count| count as f64))
        .curve(
            "distinct",
            (1..=settings.rounds).filter_map(|round| charted(round, settings)).map(found_by),
        );
    keys::record(outcome, paths)
}
