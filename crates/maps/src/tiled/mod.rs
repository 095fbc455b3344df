//! Maps made in the Tiled editor, as TMX or JSON.
//!
//! Both forms are read into one [`document`], whose layers are then [`flatten`]ed onto a grid.

mod blocker;
mod document;
mod flatten;
mod load;
mod shape;
mod tile_data;
mod xml;

pub use blocker::Blocker;

use crate::{Map, MapError};

impl Map {
    /// Reads an orthogonal or isometric Tiled map, in TMX or JSON, as a grid with one cell a tile.
    ///
    /// Tiled does not say what blocks, so `blockers` must; with none, the error lists what the
    /// map offers. `read` is given the path of each tileset or template that the map names,
    /// relative to the map's folder and with `/` between its parts, and returns its text or why it cannot.
    pub fn from_tiled(
        text: &str,
        blockers: &[Blocker],
        mut read: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Self, MapError> {
        let document = document::Document::load(text, &mut read).map_err(MapError::new)?;
        flatten::flatten(&document, blockers).map_err(MapError::new)
    }
}
