//! A replay file, and the level to play it on.

use std::path::{Path, PathBuf};

use formicary_playtest::Mender;
use formicary_search::Seed;

use super::game::Editable;
use super::{AnyLevel, LevelFile, Library, Recording, Refusal};

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub path: PathBuf,
    pub text: String,
    pub level: Result<LevelFile, Refusal>,
    /// How it names its level.
    pub pointer: Option<String>,
    pub follows_pointer: bool,
    pub is_replay: bool,
    /// Whether the file is a level and no replay.
    pub is_level: bool,
    embeds_level: bool,
    pub warnings: Vec<String>,
}

impl Case {
    /// To be played on `level`, or without one on the level that it names.
    pub fn read(library: &Library, path: &Path, level: Option<&Path>) -> Self {
        let chosen = level.map(|level| library.level_file(level, Some(path)));
        let Recording { text, level, pointer, is_replay, embeds_level, warnings } =
            library.read_replay(path).unwrap_or_else(Recording::refused);
        Self {
            path: path.to_owned(),
            follows_pointer: chosen.is_none(),
            level: chosen.filter(|_| is_replay).map_or(level, Ok),
            is_level: !is_replay && (embeds_level || crate::lemmings::is_tile_text(&text)),
            text,
            pointer,
            is_replay,
            embeds_level,
            warnings,
        }
    }

    /// Opens its level, and adds to `warnings`.
    pub fn open(
        &self,
        library: &Library,
        warnings: &mut Vec<String>,
    ) -> Result<(&LevelFile, AnyLevel), Refusal> {
        let file = self.level.as_ref().map_err(Refusal::clone)?;
        let opened = library.open(file);
        warnings.extend(opened.warnings);
        let explain = |refusal| library.lix.explain(&refusal, file, self.follows_pointer);
        Ok((file, opened.level.map_err(explain)?))
    }

    /// Whether it names a level that is not there.
    pub fn is_adrift(&self) -> bool {
        match &self.level {
            Ok(file) => file.lix_root.is_some() && !file.path.exists(),
            Err(refusal) => refusal.is_stale,
        }
    }

    /// The copy of the level as it was recorded, if it has one that can be played.
    pub fn embedded(&self, library: &Library, lix_root: Option<PathBuf>) -> Option<AnyLevel> {
        let file = self.embeds_level.then(|| LevelFile { path: self.path.clone(), lix_root })?;
        library.open(&file).level.ok()
    }

    /// A search for a change that wins `game`, whose file is `level`. It is guided by the level as
    /// it was: the embedded copy, or else the level that the replay names, if that is another.
    pub fn mender<'a, G: Editable>(
        &self,
        game: &'a G,
        library: &Library,
        level: &Path,
        seed: Seed,
    ) -> Mender<'a, G::Rules> {
        let mender = Mender::new(game.rules(), &game.orders(&self.text), seed);
        let named = || {
            let file = library.read_replay(&self.path).ok()?.level.ok();
            library.open(&file.filter(|file| file.path != level)?).level.ok()
        };
        let old = self.embedded(library, library.level_file(level, Some(&self.path)).lix_root);
        match old.or_else(named).and_then(G::from_any) {
            Some(old) => mender.recorded_on(old.rules()),
            None => mender,
        }
    }
}
