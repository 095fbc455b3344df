//! Opens levels and replays, of whichever game they are.

use std::path::{Path, PathBuf};

use super::{Refusal, Status};
use crate::files::{self, FileError};
use crate::lemmings::{self, TileLevel};
use crate::lix::{self, Installations, LixLevel};

/// A level of any game that we know. [`with_game!`] gets at it.
#[expect(clippy::large_enum_variant, reason = "few levels are open at a time")]
pub(crate) enum AnyLevel {
    Lix(LixLevel),
    Tiles(TileLevel),
}

/// Evaluates an expression that is generic over [`Game`](super::Game) on an [`AnyLevel`].
macro_rules! with_game {
    ($level:expr, $game:ident => $body:expr) => {
        match $level {
            $crate::playtest::AnyLevel::Lix($game) => $body,
            $crate::playtest::AnyLevel::Tiles($game) => $body,
        }
    };
}
pub(crate) use with_game;

/// Where a level is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LevelFile {
    pub path: PathBuf,
    /// The Lix installation that has its tiles.
    pub lix_root: Option<PathBuf>,
}

/// A replay file, read but not yet played.
pub(crate) struct Recording {
    pub text: String,
    /// The level that it names.
    pub level: Result<LevelFile, Refusal>,
    /// How it names that, with forward slashes.
    pub pointer: Option<String>,
    /// Whether it has any line of a replay. A plain level has none.
    pub is_replay: bool,
    /// Whether it also holds a level.
    pub embeds_level: bool,
    pub warnings: Vec<String>,
}

impl Recording {
    /// Stands for a file that cannot be read.
    pub fn refused(refusal: Refusal) -> Self {
        let (text, pointer, warnings) = Default::default();
        Self { text, level: Err(refusal), pointer, is_replay: false, embeds_level: false, warnings }
    }
}

/// A level file, read.
pub(crate) struct Opened {
    pub level: Result<AnyLevel, Refusal>,
    /// Changes when the file does.
    pub checksum: u32,
    pub warnings: Vec<String>,
}

impl Opened {
    /// The level, or an error that names it as `path`. Adds to `warnings`.
    pub fn into_level(
        self,
        path: &Path,
        warnings: &mut Vec<String>,
    ) -> Result<AnyLevel, FileError> {
        warnings.extend(self.warnings);
        self.level.map_err(|refusal| FileError::new(path, refusal.cause))
    }
}

/// Finds the levels of replays and the tiles of levels. Each tile is decoded once.
#[derive(Debug)]
pub struct Library {
    pub(crate) lix: Installations,
}

impl Library {
    /// Lix files use the installation at `lix_root`, or without one the nearest above them.
    pub fn new(lix_root: Option<&Path>) -> Result<Self, FileError> {
        Ok(Self { lix: Installations::new(lix_root)? })
    }

    /// The level at `path`. If no installation lies above it, the one above `replay` serves.
    pub(crate) fn level_file(&self, path: &Path, replay: Option<&Path>) -> LevelFile {
        let lix_root = self.lix.root_for(path).or_else(|| self.lix.root_for(replay?));
        LevelFile { path: path.to_owned(), lix_root }
    }

    pub(crate) fn open(&self, file: &LevelFile) -> Opened {
        let text = match read_text(&file.path) {
            Ok(text) => text,
            Err(error) => {
                let level = Err(Refusal::new(Status::NoLevel, error.cause));
                return Opened { level, checksum: 0, warnings: Vec::new() };
            }
        };
        let checksum = crc32fast::hash(text.as_bytes());
        if lemmings::is_tile_text(&text) {
            let level = TileLevel::open(&text, &file.path).map(AnyLevel::Tiles);
            return Opened { level, checksum, warnings: Vec::new() };
        }
        let (level, warnings) = LixLevel::open(text, file, &self.lix);
        Opened { level: level.map(AnyLevel::Lix), checksum, warnings }
    }

    pub(crate) fn read_replay(&self, path: &Path) -> Result<Recording, Refusal> {
        let text = read_text(path).map_err(|error| Refusal::new(Status::NoPointer, error.cause))?;
        Ok(match lemmings::is_tile_text(&text) {
            true => lemmings::read_replay(text, path),
            false => lix::read_replay(text, path, &self.lix),
        })
    }
}

/// The text of a file or a built-in level. Lix reads only UTF-8; tile files may be UTF-16 too.
fn read_text(path: &Path) -> Result<String, FileError> {
    if let Some(level) = lemmings::built_in(path) {
        return Ok(level.text.to_owned());
    }
    let as_tiles = || files::read_text(path).ok().filter(|text| lemmings::is_tile_text(text));
    lix::read_text(path).or_else(|error| as_tiles().ok_or(error))
}
