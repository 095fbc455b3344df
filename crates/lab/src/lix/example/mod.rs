//! The built-in example: a small Lix installation with levels and tiles of our own.

mod art;
mod texture;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::files::{self, FileError};

macro_rules! levels {
    ($($name:literal),*) => {
        [$((
            $name,
            include_str!(concat!("levels/", $name, ".txt")),
            include_str!(concat!("replays/", $name, ".txt")),
        )),*]
    };
}

/// Each level's name, its text, and a replay that wins it.
const LEVELS: [(&str, &str, &str); 4] =
    levels!["1-first-steps", "2-many-ways-home", "3-round-the-world", "4-down-the-well"];

/// A trap that is never sprung, which is how a level of Lix gets scenery that is not solid.
const SCENERY: &str = "#TRIGGER_AREA_SIZE_X 0\n#TRIGGER_AREA_SIZE_Y 0\n";

/// Writes the example's `images` and `levels` into `root`, and gives the folder of levels.
pub fn install(root: &Path) -> Result<PathBuf, FileError> {
    for (name, image) in art::tiles() {
        let path = |ending| root.join(format!("images/formicary/{name}.{ending}"));
        let mut png = Cursor::new(Vec::new());
        let encoded = image.write_to(&mut png, image::ImageFormat::Png);
        encoded.map_err(|error| FileError::new(path("png"), error))?;
        files::write(&path("png"), png.get_ref())?;
        if name.ends_with(".T") {
            files::write(&path("txt"), SCENERY)?;
        }
    }
    let folder = root.join("levels");
    for (name, level, _) in LEVELS {
        files::write(&folder.join(format!("{name}.txt")), level)?;
    }
    Ok(folder)
}

/// Like [`install`], but adds a winning replay for each level, and gives the folder of those.
pub fn install_with_replays(root: &Path) -> Result<PathBuf, FileError> {
    install(root)?;
    let folder = root.join("replays");
    for (name, _, replay) in LEVELS {
        files::write(&folder.join(format!("{name}.txt")), replay)?;
    }
    Ok(folder)
}

/// Like [`install_with_replays`], but one replay names its level wrongly, and two are mistimed.
pub fn install_with_stale_replays(root: &Path) -> Result<PathBuf, FileError> {
    const SLIPS: [(&str, &str); 4] =
        [("! 267 ", "! 279 "), ("2-many-ways-home", "many-ways"), ("", ""), ("! 1517 ", "! 1480 ")];
    let folder = install_with_replays(root)?;
    for ((name, _, replay), (right, wrong)) in LEVELS.into_iter().zip(SLIPS) {
        files::write(&folder.join(format!("{name}.txt")), replay.replacen(right, wrong, 1))?;
    }
    Ok(folder)
}
