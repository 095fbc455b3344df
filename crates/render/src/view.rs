//! How large and in which colours.

use formicary_scene::{Scene, Theme};

use crate::error::{MOST_PIXELS, RenderError};

/// The scale and the theme of a picture made of pixels. The theme starts as [`Theme::Dark`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub(crate) scale: f32,
    pub(crate) theme: Theme,
}

impl View {
    /// So many pixels to a scene unit.
    pub fn scaled(scale: f32) -> Self {
        Self { scale, theme: Theme::default() }
    }

    /// As large as fits in `width` x `height` pixels. An enlargement is rounded down to a whole
    /// factor, so that all pixels of the art come out the same size.
    pub fn fitting(scene: &Scene, width: u32, height: u32) -> Self {
        let scale = (width as f32 / scene.width()).min(height as f32 / scene.height());
        Self::scaled(if scale > 1.0 { scale.floor() } else { scale })
    }

    /// The same view in another theme.
    #[must_use]
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    pub(crate) fn size(self, scene: &Scene) -> Result<[u16; 2], RenderError> {
        let [width, height] =
            [scene.width(), scene.height()].map(|side| ((side * self.scale).round() as u32).max(1));
        match (u16::try_from(width), u16::try_from(height)) {
            (Ok(across), Ok(down)) if u64::from(width) * u64::from(height) <= MOST_PIXELS => {
                Ok([across, down])
            }
            _ => Err(RenderError::TooLarge { width, height }),
        }
    }
}

impl Default for View {
    fn default() -> Self {
        Self::scaled(1.0)
    }
}
