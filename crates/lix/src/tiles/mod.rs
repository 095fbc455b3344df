//! Tiles: the images from which a level's terrain and gadgets are put together.

mod allowance;
mod bitmap;
mod gadget;
mod image;
mod no_overwrite;
mod piece;

use std::sync::Arc;

pub(crate) use allowance::{Allowance, TooComplex};
pub(crate) use bitmap::Bitmap;
pub(crate) use gadget::{Gadget, GadgetKind, Model};
pub use image::Image;
pub(crate) use no_overwrite::painting_order;
pub(crate) use piece::{Look, Piece, Placement};

use crate::Warning;

/// A decoded tile, cheap to clone and to share between levels.
#[derive(Clone, Debug)]
pub struct Tile(pub(crate) Kind);

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Terrain(Arc<Piece>),
    Gadget(Arc<Model>),
}

impl Tile {
    /// Makes the tile that levels call `name`, such as `simon/hatch001.H`.
    ///
    /// `definition` is called for gadgets, and gives the text of the file `name` + `.txt` beside
    /// the image, or an empty text if there is none. An error says why the tile is missing.
    pub fn new(
        name: &str,
        image: Image,
        definition: impl FnOnce() -> Result<String, String>,
    ) -> Result<Self, String> {
        let letter = match name.as_bytes() {
            [.., b'.', letter] if letter.is_ascii_uppercase() => Some(*letter),
            _ => None,
        };
        let kind = match letter {
            None | Some(b'S') => {
                return Ok(Self(Kind::Terrain(Arc::new(Piece::new(image, letter.is_some())))));
            }
            Some(b'H') => GadgetKind::Hatch,
            Some(b'G') => GadgetKind::Goal,
            Some(b'T') => GadgetKind::Trap,
            Some(b'W') => GadgetKind::Water,
            Some(b'F') => GadgetKind::Fire,
            Some(_) => return Err("Lix knows only the endings .S, .H, .G, .T, .W and .F".into()),
        };
        Ok(Self(Kind::Gadget(Arc::new(Model::new(kind, &image, &definition()?)))))
    }

    pub(crate) fn image_pixels(&self) -> u64 {
        match &self.0 {
            Kind::Terrain(piece) => piece.size().0 as u64 * piece.size().1 as u64,
            Kind::Gadget(model) => model.sheet_pixels,
        }
    }

    /// The lines of its definition that Lix misreads.
    pub(crate) fn warnings(&self) -> &[Warning] {
        match &self.0 {
            Kind::Terrain(_) => &[],
            Kind::Gadget(model) => &model.warnings,
        }
    }
}
