//! Maps from files.

use std::path::Path;

use formicary_maps::{Blocker, Grid, Ground, Map, Mesh};

use crate::files::{self, FileError};

/// Loads a map in the format that its extension names: Moving AI (`.map`), Tiled (`.tmx`,
/// `.tmj`, `.json`), Polyanya (`.mesh`) or Wavefront (`.obj`).
///
/// `blockers` say what blocks movement in a Tiled map; the other formats say so themselves.
pub fn load(path: &Path, blockers: &[Blocker]) -> Result<Map, FileError> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let text = || files::read_text(path);
    let map = match extension.to_str().unwrap_or_default() {
        "map" => Grid::from_moving_ai(&text()?).map(|grid| Ground::Grid(grid).into()),
        "mesh" => Mesh::from_polyanya(&text()?).map(|mesh| Ground::Mesh(mesh).into()),
        "obj" => Mesh::from_obj(&text()?).map(|mesh| Ground::Mesh(mesh).into()),
        "tmx" | "tmj" | "json" => Map::from_tiled(&text()?, blockers, |name| {
            let folder = path.parent().unwrap_or(path);
            files::read_text(&folder.join(name)).map_err(|error| error.cause)
        }),
        _ => {
            let cause = "not a known kind of map: expected .map, .tmx, .tmj, .json, .mesh or .obj";
            return Err(FileError::new(path, cause));
        }
    };
    map.map_err(|error| FileError::new(path, error))
}
