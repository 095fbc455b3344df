//! A level that is open in a window, whatever its game. For the studio; not promised.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use formicary_playtest::tiles::Sketch;
use formicary_playtest::{Assignment, Rules, Solution, Tick, Window, windows};
use formicary_scene::Scene;

use super::case::Case;
use super::picture::{Moment, Playthrough, effort_cells, title_of};
use super::{AnyLevel, Game, Library};
use crate::files::{self, FileError};
use crate::lemmings::{self, TileLevel};

/// A [`Game`] without its types.
trait Staged: Send + Sync {
    fn opening(&self) -> Moment;
    fn play(self: Arc<Self>, replay: String) -> Playthrough;
    fn record(&self, assignments: &[Assignment], won_at: Option<Tick>, folder: &Path) -> String;
    fn windows(&self, assignments: &[Assignment]) -> Vec<Window>;
    fn heat(&self, effort: &[(i32, i32, u64)]) -> Scene;
}

impl<G: Game + Send + 'static> Staged for G {
    fn opening(&self) -> Moment {
        Moment::of(self, &self.rules().start(), &self.rules().start())
    }

    fn play(self: Arc<Self>, replay: String) -> Playthrough {
        Playthrough::of(self, replay)
    }

    fn record(&self, assignments: &[Assignment], won_at: Option<Tick>, folder: &Path) -> String {
        Game::record(self, assignments, won_at, folder)
    }

    fn windows(&self, assignments: &[Assignment]) -> Vec<Window> {
        let win = Solution::of(self.rules(), assignments);
        win.map_or(Vec::new(), |win| windows(self.rules(), &win))
    }

    fn heat(&self, effort: &[(i32, i32, u64)]) -> Scene {
        effort_cells(self.rules().layout(), effort)
    }
}

/// An open level. Clones share it.
#[derive(Clone)]
pub struct Stage {
    /// Its file, or the name of a built-in level.
    pub path: PathBuf,
    /// Its title, or else the name of its file.
    pub title: String,
    /// Such as "Save 5 of 10 lix".
    pub task: String,
    /// What players call one lemming.
    pub lemming: &'static str,
    /// The speed at which it is meant to be watched.
    pub ticks_a_second: f64,
    /// A tile level, ready to be painted on.
    pub sketch: Option<Sketch>,
    game: Arc<dyn Staged>,
}

impl Stage {
    /// Opens a level, or a replay and the level that it names or else embeds. Adds to `warnings`.
    pub fn open(
        library: &Library,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<(Self, Option<Playthrough>), FileError> {
        let named = Case::read(library, path, None);
        if !named.is_replay {
            return Ok((Self::open_level(library, path, warnings)?, None));
        }
        warnings.extend(named.warnings.iter().cloned());
        let stage = match named.open(library, warnings) {
            Ok((file, level)) => Self::new(level, &file.path),
            Err(refusal) => {
                let own = named.embedded(library, library.level_file(path, None).lix_root);
                let own = own.ok_or_else(|| FileError::new(path, refusal.cause))?;
                Self::new(own, path)
            }
        };
        let play = stage.play(named.text);
        match play.verdict.unplayable() {
            Some(cause) => Err(FileError::new(path, cause)),
            None => Ok((stage, Some(play))),
        }
    }

    /// Opens a file as a level, even if it also holds a replay.
    pub fn open_level(
        library: &Library,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<Self, FileError> {
        let level = library.open(&library.level_file(path, None)).into_level(path, warnings)?;
        Ok(Self::new(level, path))
    }

    /// The level that the replay at `path` names, or else that file itself.
    pub fn level_of(library: &Library, path: &Path) -> PathBuf {
        Case::read(library, path, None).level.map_or(path.to_owned(), |file| file.path)
    }

    /// A painted level that belongs at `path`, or why it cannot be played. Nothing is written.
    pub fn painted(sketch: &Sketch, path: &Path) -> Result<Self, String> {
        let level = TileLevel::open(&sketch.to_string(), path).map_err(|refusal| refusal.cause)?;
        Ok(Self::of(level, path, 5.0, Some(sketch.clone())))
    }

    fn new(level: AnyLevel, path: &Path) -> Self {
        match level {
            AnyLevel::Lix(level) => Self::of(level, path, 15.0, None),
            AnyLevel::Tiles(level) => {
                let built_in = lemmings::built_in(path).map(|level| level.text.to_owned());
                let text = built_in.or_else(|| files::read_text(path).ok());
                Self::of(level, path, 5.0, text.and_then(|text| text.parse().ok()))
            }
        }
    }

    fn of<G: Game + Send + 'static>(
        game: G,
        path: &Path,
        ticks_a_second: f64,
        sketch: Option<Sketch>,
    ) -> Self {
        let layout = game.rules().layout();
        Self {
            path: path.to_owned(),
            title: title_of(&game, path),
            task: format!("Save {} of {} {}", layout.required, layout.crowd, G::LEMMINGS),
            lemming: G::LEMMING,
            ticks_a_second,
            sketch,
            game: Arc::new(game),
        }
    }

    /// The level before play.
    pub fn opening(&self) -> Moment {
        self.game.opening()
    }

    /// Plays the text of a replay file, whichever level it names.
    pub fn play(&self, replay: String) -> Playthrough {
        self.game.clone().play(replay)
    }

    /// Plays assignments that are in order, and win in the tick `won_at` if that is known.
    pub fn play_plan(&self, assignments: &[Assignment], won_at: Option<Tick>) -> Playthrough {
        self.play(self.game.record(assignments, won_at, Path::new(".")))
    }

    /// Writes a replay of this level.
    pub fn save(&self, play: &Playthrough, path: &Path) -> Result<(), FileError> {
        if path.exists() && path.canonicalize().ok() == self.path.canonicalize().ok() {
            return Err(FileError::new(path, "this is the level itself; choose another name"));
        }
        match self.sketch {
            // A tile replay names its level from its own folder.
            Some(_) => files::write(
                path,
                self.game.record(&play.assignments(), None, &path.with_file_name(".")),
            ),
            None => files::write(path, &play.text),
        }
    }

    /// The timing window of each of a win's [marks](Playthrough::marks), or none at all.
    pub fn windows(&self, play: &Playthrough) -> Vec<Window> {
        self.game.windows(&play.assignments())
    }

    /// A layer for a [`Moment`] that shows where a search has been at work, if it tells.
    pub fn heat(&self, glimpse: &Glimpse) -> Option<Scene> {
        (!glimpse.effort.is_empty()).then(|| self.game.heat(&glimpse.effort))
    }
}

/// What a running search has so far.
#[derive(Clone, Debug, Default)]
pub struct Glimpse {
    /// Its routes or backroutes, which the game's verifier has yet to see.
    pub wins: Vec<Solution>,
    pub(super) effort: Vec<(i32, i32, u64)>,
}

/// Is shown a [`Glimpse`] after each round of a search. Clones see the same.
#[derive(Clone, Debug, Default)]
pub struct Spectator(Arc<Mutex<Glimpse>>);

impl Spectator {
    /// The latest.
    pub fn glimpse(&self) -> MutexGuard<'_, Glimpse> {
        self.0.lock().expect("nothing panics under this lock")
    }
}
