//! Which Lix installation a file belongs to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Installation;
use crate::files::FileError;
use crate::playtest::{LevelFile, Refusal, from_here, portable, spellings};

/// What to tell the user when no installation is found.
pub(super) const NO_ROOT: &str = "no folder above it holds Lix's `images` and `levels`; \
                                  name your Lix installation with --lix-root";

/// Whether a folder is a Lix installation.
pub(crate) fn is_root(folder: &Path) -> bool {
    folder.join("images").is_dir() && folder.join("levels").is_dir()
}

/// The installations in use, each with its decoded tiles.
#[derive(Debug)]
pub(crate) struct Installations {
    chosen: Option<PathBuf>,
    open: Mutex<HashMap<PathBuf, Arc<Installation>>>,
}

impl Installations {
    pub fn new(chosen: Option<&Path>) -> Result<Self, FileError> {
        if let Some(root) = chosen.filter(|root| !root.join("images").is_dir()) {
            let cause = "--lix-root must be the folder that holds Lix's `images` and `levels`";
            return Err(FileError::new(root, cause));
        }
        Ok(Self { chosen: chosen.map(Path::to_owned), open: Mutex::default() })
    }

    /// The installation that the user chose, else the nearest above `file`.
    pub fn root_for(&self, file: &Path) -> Option<PathBuf> {
        let nearest =
            |file: PathBuf| file.ancestors().skip(1).find(|up| is_root(up)).map(from_here);
        self.chosen.clone().or_else(|| spellings(file).find_map(nearest))
    }

    pub fn at(&self, root: &Path) -> Arc<Installation> {
        let mut open = self.open.lock().expect("nothing panics under this lock");
        open.entry(root.to_owned()).or_insert_with(|| Installation::at(root).into()).clone()
    }

    /// What a replay must say to name this level, if it lies under its installation's `levels`.
    pub fn pointer_to(&self, level: &Path) -> Option<String> {
        let folders: Vec<PathBuf> = spellings(&self.root_for(level)?.join("levels")).collect();
        let pointer = spellings(level).find_map(|level| {
            let below = folders.iter().find_map(|folder| level.strip_prefix(folder).ok())?;
            below.to_str().map(|_| portable(below))
        })?;
        let survives_a_line = pointer.trim() == pointer && !pointer.contains(['\\', '\n', '\r']);
        survives_a_line.then_some(pointer)
    }

    /// Why a replay cannot be played on a level that was refused. If its pointer leads nowhere,
    /// says where the level may have gone.
    pub fn explain(&self, refusal: &Refusal, level: &LevelFile, follows_pointer: bool) -> Refusal {
        let path = portable(&level.path);
        if !follows_pointer || level.path.exists() {
            return Refusal {
                cause: format!("level {path}: {}", refusal.cause),
                ..refusal.clone()
            };
        }
        let guess = level.lix_root.as_ref().and_then(|root| self.at(root).level_like(&level.path));
        let advice = match guess {
            Some(guess) => format!("if it is now {}, change $FILENAME", portable(&guess)),
            None => "if it was moved or renamed, change $FILENAME, or try one with --level".into(),
        };
        Refusal {
            cause: format!("there is no level {path}; {advice}"),
            is_stale: true,
            ..refusal.clone()
        }
    }
}
