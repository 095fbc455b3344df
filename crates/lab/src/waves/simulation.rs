//! A simulated player's campaign, and the files that it leaves.

use std::path::{Path, PathBuf};

use formicary_render::{RenderError, View};
use formicary_waves::shooter::{
    Campaign, CampaignError, DirectorKind, Flight, Game, Level, Player, Skill,
};
use formicary_waves::{Change, Enemy, Outcome, Settings};
use serde::Serialize;

use super::{pictures, report};
use crate::files::{self, FileError};

/// A campaign with the simulated player who plays it.
#[derive(Debug)]
pub struct Simulation {
    pub(super) campaign: Campaign,
    pub(super) kind: DirectorKind,
    pub(super) skill: Skill,
    pub(super) seed: u64,
    pub(super) target: f64,
    player: Player,
    /// The last level and its player as they were at its start, to play it again for the camera.
    last: Option<(Game, Player)>,
}

/// One level, as `formicary waves --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LevelRecord<'a> {
    /// Counted from 1.
    pub level: u32,
    /// The ships that it cost.
    pub ships_lost: u32,
    /// How long it lasted.
    pub seconds: f64,
    /// Its difficulty, from 0 to 1.
    pub rank: f64,
    /// How often something nearly hit the ship.
    pub near_misses: u32,
    /// How it ended.
    pub outcome: Outcome,
    /// Which way the difficulty moved before it.
    pub change: Change,
    /// Why its wave is as it is.
    pub reasons: &'a [String],
    /// Its enemies.
    pub enemies: &'a [Enemy],
}

impl<'a> From<&'a Level> for LevelRecord<'a> {
    fn from(Level { wave, results, .. }: &'a Level) -> Self {
        Self {
            level: wave.level,
            ships_lost: results.ships_lost,
            seconds: results.seconds,
            rank: wave.rank,
            near_misses: results.enemies.iter().map(|enemy| enemy.near_misses).sum(),
            outcome: results.outcome,
            change: wave.change,
            reasons: &wave.reasons,
            enemies: &wave.enemies,
        }
    }
}

/// Why a simulation's files could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// A file could not be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A picture could not be drawn.
    #[error(transparent)]
    Render(#[from] RenderError),
}

impl Simulation {
    /// A campaign before its first level.
    pub fn new(
        kind: DirectorKind,
        settings: Settings,
        skill: Skill,
        seed: u64,
    ) -> Result<Self, CampaignError> {
        let target = settings.target;
        let campaign = Campaign::new(kind, settings, seed)?;
        Ok(Self {
            campaign,
            kind,
            skill,
            seed,
            target,
            player: Player::new(skill, seed),
            last: None,
        })
    }

    /// Plays one more level.
    pub fn play(&mut self) -> LevelRecord<'_> {
        self.last = Some((self.campaign.game(), self.player.clone()));
        self.campaign.play(&mut self.player).into()
    }

    /// The result so far in one sentence.
    pub fn summary(&self) -> String {
        let figures = report::headlines(self).map(|(value, label)| format!("{value} {label}"));
        figures.join("; ") + "."
    }

    /// Writes the report, its pictures, and the patterns as JSON and BulletML. Returns the report's path.
    pub fn write(&self, folder: &Path) -> Result<PathBuf, SimulationError> {
        let levels = self.campaign.levels();
        let waves: Vec<_> = levels.iter().map(|level| &level.wave).collect();
        files::write(
            &folder.join("patterns.json"),
            serde_json::to_string_pretty(&waves).expect("waves are plain data"),
        )?;
        write_bulletml(levels, &folder.join("bulletml"))?;

        let generations = pictures::generations(levels);
        files::write(
            &folder.join("patterns.png"),
            formicary_render::png(&generations, View::default())?,
        )?;
        let film =
            self.last.clone().map(|(game, player)| pictures::film(game, player)).transpose()?;
        if let Some(film) = &film {
            files::write(&folder.join("level.gif"), film)?;
        }
        let path = folder.join("report.html");
        files::write(&path, report::page(self, &generations, film.as_deref())?.html())?;
        Ok(path)
    }
}

/// A file for each pattern, named for the level in which it first flew.
fn write_bulletml(levels: &[Level], folder: &Path) -> Result<(), FileError> {
    // An earlier run's exports would otherwise pass for this one's.
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(is_export) {
            std::fs::remove_file(entry.path())
                .map_err(|error| FileError::new(entry.path(), error))?;
        }
    }
    let mut before: Vec<Flight> = Vec::new();
    for level in levels {
        for (enemy, flight) in level
            .wave
            .enemies
            .iter()
            .zip(level.flights())
            .filter(|(_, flight)| !before.contains(flight))
        {
            files::write(
                &folder.join(format!("level-{:02}-enemy-{}.xml", level.wave.level, enemy.id)),
                flight.bulletml(),
            )?;
        }
        before = level.flights().collect();
    }
    Ok(())
}

fn is_export(name: &str) -> bool {
    let numbers = name
        .strip_prefix("level-")
        .and_then(|rest| rest.strip_suffix(".xml")?.split_once("-enemy-"));
    numbers.is_some_and(|(level, id)| level.parse::<u32>().is_ok() && id.parse::<u32>().is_ok())
}
