//! Draws a level or a replay.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::inputs::spare;
use super::library::with_game;
use super::picture::{Easel, Size, Story};
use super::{Game, Input, LevelFile, Library, Recording, Verdict, portable};
use crate::files::{self, FileError};

/// What to draw, and where to put it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Show {
    /// The output folder.
    pub out: PathBuf,
    /// Play replays on this level, whichever they name.
    pub level: Option<PathBuf>,
    /// Also make an animated GIF. A level is then played with no assignments.
    pub animate: bool,
    /// The animation's speed, at 20 frames a second. By default it lasts at most 20 seconds.
    pub ticks_per_frame: Option<NonZeroU32>,
}

/// The files that were drawn for one input.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// The replay's path, unless the input was a level.
    pub replay: Option<String>,
    /// The level's path.
    pub level: String,
    /// The path of the PNG.
    pub picture: String,
    /// The path of the GIF, if one was asked for.
    pub animation: Option<String>,
    /// How the replay ends.
    #[serde(flatten)]
    pub verdict: Option<Verdict>,
}

impl Show {
    /// Still pictures into `out`.
    pub fn new(out: impl Into<PathBuf>) -> Self {
        Self { out: out.into(), level: None, animate: false, ticks_per_frame: None }
    }

    /// Draws one level or replay, and adds to `warnings`.
    pub fn draw(
        &self,
        library: &Library,
        input: &Input,
        warnings: &mut Vec<String>,
    ) -> Result<Shown, FileError> {
        let recording = library.read_replay(&input.path).ok().filter(|read| read.is_replay);
        let file = match &recording {
            Some(recording) => self.level_of(recording, &input.path, library, warnings)?,
            None => library.level_file(&input.path, None),
        };
        let opened = library.open(&file);
        warnings.extend(opened.warnings);
        let level = opened.level.map_err(|refusal| match file.path == input.path {
            true => FileError::new(&input.path, refusal.cause),
            false => {
                let follows_pointer = self.level.is_none();
                FileError::new(
                    &input.path,
                    library.lix.explain(&refusal, &file, follows_pointer).cause,
                )
            }
        })?;
        let replay = recording.as_ref().map(|recording| recording.text.as_str());
        with_game!(&level, game => self.draw_game(game, replay, input, &file.path))
    }

    /// The level that the replay names, as when verifying; failing that, the one that it embeds.
    fn level_of(
        &self,
        recording: &Recording,
        path: &Path,
        library: &Library,
        warnings: &mut Vec<String>,
    ) -> Result<LevelFile, FileError> {
        warnings.extend(recording.warnings.iter().cloned());
        match (&self.level, &recording.level) {
            (Some(level), _) => Ok(library.level_file(level, Some(path))),
            (None, Ok(file)) if file.path.is_file() || !recording.embeds_level => Ok(file.clone()),
            (None, Err(refusal)) if !recording.embeds_level => {
                Err(FileError::new(path, &refusal.cause))
            }
            (None, named) => {
                warnings.extend(named.iter().map(|file| {
                    let (replay, level) = (path.display(), file.path.display());
                    format!("{replay}: there is no {level}, so this shows the replay's own copy")
                }));
                Ok(library.level_file(path, None))
            }
        }
    }

    fn draw_game(
        &self,
        game: &impl Game,
        replay: Option<&str>,
        input: &Input,
        level: &Path,
    ) -> Result<Shown, FileError> {
        let write = |ending: &str, bytes: Result<Vec<u8>, _>| {
            let mut path = self.out.join(&input.name);
            path.as_mut_os_string().push(ending);
            spare(&path, [&input.path, level])?;
            files::write(&path, bytes.map_err(|error| FileError::new(&path, error))?)?;
            Ok(portable(&path))
        };
        let easel = Easel::new(game, level, Size::Full);
        let story = replay.map(|replay| Story::of(game, replay));
        if let Some(cause) = story.as_ref().and_then(|story| story.verdict.unplayable()) {
            return Err(FileError::new(&input.path, cause));
        }
        let picture = match &story {
            Some(story) => easel.story(story, &story.summary()),
            None => easel.level(),
        };
        let picture = write(".png", picture)?;
        let animate = || {
            let replay = replay.map_or_else(|| game.record(&[], None, &self.out), String::from);
            write(".gif", Easel::new(game, level, Size::Moving).film(&replay, self.ticks_per_frame))
        };
        Ok(Shown {
            replay: replay.map(|_| portable(&input.path)),
            level: portable(level),
            picture,
            animation: self.animate.then(animate).transpose()?,
            verdict: story.map(|story| story.verdict),
        })
    }
}
