//! The result for one level.

use std::collections::BTreeMap;
use std::fmt;

use formicary_playtest::{Rules, Skill, Tick};
use serde::{Deserialize, Serialize};

use super::search::Found;
use crate::playtest::budget::seconds;
use crate::playtest::picture::supplies;
use crate::playtest::{Best, Game};

/// Whether a level was solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SolveStatus {
    /// At least one winning replay was written.
    Solved,
    /// The search found no win. That does not prove that there is none.
    NotFound,
    /// The file cannot be read or played.
    #[default]
    Invalid,
}

impl fmt::Display for SolveStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The result for one level. Paths are valid from the working directory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The level's path.
    pub level: String,
    /// Whether it was solved.
    pub status: SolveStatus,
    /// Its title, or else the name of its file. Empty if it is invalid.
    pub title: String,
    /// The path of a winning replay for each route.
    pub replays: Vec<String>,
    /// The number of distinct routes.
    pub routes: usize,
    /// What each of the replays does.
    pub solutions: Vec<Route>,
    /// The fewest skills found for each number saved.
    #[serde(default)]
    pub best: Vec<Best>,
    /// What looks like a slip in the level's design.
    #[serde(default)]
    pub smells: Vec<String>,
    /// The most lemmings that a route, or else the closest attempt, saves.
    pub saved: usize,
    /// How many must be saved.
    pub required: usize,
    /// The steps that the search took, which repeat it.
    pub steps: u64,
    /// The time that the search took.
    pub seconds: f64,
    /// The time to its first win.
    pub seconds_to_first_win: Option<f64>,
    /// Whether the user stopped the search.
    pub interrupted: bool,
    /// The paths of the pictures: the routes or the closest attempt, then where the search went.
    pub pictures: Vec<String>,
    /// The path of the level's page.
    pub report: Option<String>,
    /// How close the search came, or why the level is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// Things that did not stop the work, each with its file.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// The best win of one route.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Route {
    /// How many lemmings it saves if the game goes on after the win.
    pub saved: usize,
    /// The tick in which enough are saved.
    pub won_at: Tick,
    /// How often it gives each skill.
    pub skills: BTreeMap<Skill, usize>,
}

impl Route {
    /// How many skills it gives in all.
    pub fn skill_count(&self) -> usize {
        self.skills.values().sum()
    }

    /// The skills in words, such as "builder ×2, basher".
    pub fn skill_list(&self) -> String {
        let each = self.skills.iter().map(|(skill, uses)| match uses {
            1 => skill.to_string(),
            _ => format!("{skill} ×{uses}"),
        });
        each.reduce(|list, next| format!("{list}, {next}")).unwrap_or_else(|| "no skills".into())
    }
}

impl Outcome {
    pub(super) fn invalid(cause: String) -> Self {
        Self { message: Some(cause), ..Self::default() }
    }

    /// Still without its paths.
    pub(super) fn of(game: &impl Game, title: String, found: &Found) -> Self {
        let most_saved = found.routes.iter().map(|route| route.saved).max();
        Self {
            status: most_saved.map_or(SolveStatus::NotFound, |_| SolveStatus::Solved),
            title,
            routes: found.routes.len(),
            solutions: found.routes.iter().map(Route::from).collect(),
            saved: most_saved.unwrap_or(found.closest.saved),
            required: found.required,
            steps: found.steps,
            seconds: seconds(found.time),
            seconds_to_first_win: most_saved.and(found.first_win).map(seconds),
            interrupted: found.interrupted,
            message: most_saved.is_none().then(|| how_close(game, found)),
            ..Self::default()
        }
    }
}

fn how_close<G: Game>(game: &G, found: &Found) -> String {
    let (layout, closest) = (game.rules().layout(), &found.closest);
    let (saved, required) = (closest.saved, found.required);
    if layout.exits.is_empty() {
        return "the level has no exit, so it cannot be won".into();
    }
    let attempt = match supplies(game.rules()).is_empty() {
        true => "the level offers no skills, and doing nothing",
        false => "the closest attempt",
    };
    let nearest = closest.nearest.filter(|_| saved == 0);
    let nearest =
        nearest.map(|at| format!("; a {} got as far as x {}, y {}", G::LEMMING, at.x, at.y));
    format!("{attempt} saves {saved} of the {required} required{}", nearest.unwrap_or_default())
}
