//! A level in memory, for front ends that play and draw it without writing files.

use std::path::{Path, PathBuf};

use formicary_playtest::{Assignment, Layout, Rules, Skill, Tick, tiles};
use formicary_render::RenderError;

use super::picture::{Easel, Size, Story, title_of};
use super::{AnyLevel, Game, LevelFile, Library, Verdict, with_game};
use crate::files::FileError;
use crate::lemmings;

/// A level of any game, loaded with its tiles. Replays are passed to it as their text.
pub struct OpenLevel {
    pub(super) level: AnyLevel,
    file: LevelFile,
}

impl OpenLevel {
    /// Opens a file or a built-in level, and adds to `warnings`.
    pub fn open(
        library: &Library,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Self, FileError> {
        // The working directory may change while the level is open.
        let place = std::path::absolute(path).ok().filter(|_| lemmings::built_in(path).is_none());
        let mut file = library.level_file(place.as_deref().unwrap_or(path), None);
        file.lix_root = file.lix_root.map(|root| std::path::absolute(&root).unwrap_or(root));
        Ok(Self { level: library.open(&file).into_level(path, warnings)?, file })
    }

    /// Opens the level that a replay file names.
    pub fn named_by(
        library: &Library,
        replay: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Self, FileError> {
        let file = library.read_replay(replay).and_then(|recording| recording.level);
        let file = file.map_err(|refusal| FileError::new(replay, refusal.cause))?;
        let library = Library::new(file.lix_root.as_deref())?;
        Self::open(&library, &file.path, warnings)
            .map_err(|error| FileError::new(replay, format!("level {error}")))
    }

    /// The text of a replay file that can be played on this level.
    pub fn read_replay(
        &self,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<String, FileError> {
        let recording = Library::new(None)?.read_replay(path);
        let recording = recording.map_err(|refusal| FileError::new(path, refusal.cause))?;
        if !recording.is_replay {
            return Err(FileError::new(path, "this is not a replay"));
        } else if lemmings::is_tile_text(&recording.text) == self.is_lix() {
            return Err(FileError::new(path, "this replay is of another game than the level"));
        }
        warnings.extend(recording.warnings);
        Ok(recording.text)
    }

    /// Its absolute path, or the name of a built-in level.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// The installation that has its tiles.
    pub fn lix_root(&self) -> Option<PathBuf> {
        self.file.lix_root.clone().filter(|_| self.is_lix())
    }

    /// Whether it is a level of Lix, as opposed to the tile game.
    pub fn is_lix(&self) -> bool {
        matches!(self.level, AnyLevel::Lix(_))
    }

    /// Its title, or else the name of its file.
    pub fn title(&self) -> String {
        with_game!(&self.level, game => title_of(game, self.path()))
    }

    /// What never changes in it.
    pub fn layout(&self) -> &Layout {
        with_game!(&self.level, game => game.rules().layout())
    }

    /// The last tick that can be played, if it has a time limit.
    pub fn time_limit(&self) -> Option<Tick> {
        with_game!(&self.level, game => game.rules().time_limit())
    }

    /// The skills on offer, each with its supply.
    pub fn skills(&self) -> Vec<(Skill, u32)> {
        with_game!(&self.level, game => {
            let start = game.rules().start();
            let supplies = Skill::ALL.iter().map(|&it| (it, game.rules().supply(&start, it)));
            supplies.filter(|&(_, supply)| supply > 0).collect()
        })
    }

    /// The text of a replay of `assignments`, which win in the tick `won_at` if that is known.
    pub fn record(&self, assignments: &[Assignment], won_at: Option<Tick>) -> String {
        let mut in_order = assignments.to_vec();
        in_order.sort_by_key(|assignment| assignment.tick);
        with_game!(&self.level, game => game.record(&in_order, won_at, Path::new(".")))
    }

    /// The text with which a replay finds this level from `folder`. Lix's need no change.
    pub fn replay_in(&self, replay: &str, folder: &Path) -> String {
        match (&self.level, replay.parse::<tiles::Replay>()) {
            (AnyLevel::Tiles(game), Ok(replay)) => game.record(&replay.assignments, None, folder),
            _ => replay.to_owned(),
        }
    }

    /// The game's verdict on a replay and the assignments that took effect, or why it cannot be
    /// played at all.
    pub fn play(&self, replay: &str) -> Result<(Verdict, Vec<Assignment>), String> {
        let mut done = Vec::new();
        let verdict = with_game!(&self.level, game => game.play(replay, |_, carried_out| {
            done.extend(carried_out[done.len()..].iter().map(|&(assignment, _)| assignment));
        }));
        match verdict.unplayable() {
            Some(cause) => Err(cause.to_owned()),
            None => Ok((verdict, done)),
        }
    }

    /// A PNG of a replay, or without one of the level before play.
    pub fn picture(&self, replay: Option<&str>) -> Result<Vec<u8>, RenderError> {
        with_game!(&self.level, game => {
            let easel = Easel::new(game, self.path(), Size::Moving);
            match replay.map(|replay| Story::of(game, replay)) {
                Some(story) => easel.story(&story, &story.summary()),
                None => easel.level(),
            }
        })
    }

    /// A GIF of a replay, which lasts at most 20 seconds.
    pub fn animation(&self, replay: &str) -> Result<Vec<u8>, RenderError> {
        with_game!(&self.level, game => Easel::new(game, self.path(), Size::Moving).film(replay, None))
    }
}
