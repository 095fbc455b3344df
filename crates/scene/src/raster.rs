//! Pictures made of pixels or cells. Both are shared, so a clone for each frame costs nothing.

use std::sync::Arc;

use crate::Ink;

/// Art with colours of its own: sRGB red, green, blue and (not premultiplied) alpha.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    width: u32,
    height: u32,
    rgba: Arc<[u8]>,
}

impl Bitmap {
    /// A bitmap from four bytes a pixel, row by row from the top.
    ///
    /// # Panics
    /// If `rgba` does not hold exactly `width * height` pixels.
    pub fn new(width: u32, height: u32, rgba: impl Into<Arc<[u8]>>) -> Self {
        let rgba = rgba.into();
        assert_eq!(
            rgba.len(),
            width as usize * height as usize * 4,
            "a bitmap has four bytes a pixel"
        );
        Self { width, height, rgba }
    }

    /// A bitmap whose pixel in column `x` and row `y` is `pixel(x, y)`.
    pub fn from_fn(width: u32, height: u32, pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        Self::new(width, height, row_by_row(width, height, pixel).into_flattened())
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes a pixel, row by row from the top. Clones share them, so a viewer can key its
    /// textures by their address.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }
}

/// A [`Bitmap`], or a part of one such as a frame of a sprite sheet, ready to be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    bitmap: Bitmap,
    source: [u32; 4],
    mirrored: bool,
}

impl Sprite {
    /// The part `[x, y, width, height]` of a bitmap, in pixels, cut short at the bitmap's edges.
    pub fn part(bitmap: &Bitmap, [x, y, width, height]: [u32; 4]) -> Self {
        let (x, y) = (x.min(bitmap.width), y.min(bitmap.height));
        let source = [x, y, width.min(bitmap.width - x), height.min(bitmap.height - y)];
        Self { bitmap: bitmap.clone(), source, mirrored: false }
    }

    /// Swaps left and right if `mirrored`.
    #[must_use]
    pub fn mirrored(self, mirrored: bool) -> Self {
        Self { mirrored, ..self }
    }

    /// The whole bitmap.
    pub fn bitmap(&self) -> &Bitmap {
        &self.bitmap
    }

    /// The part that is drawn, as `[x, y, width, height]`. It lies inside the bitmap.
    pub fn source(&self) -> [u32; 4] {
        self.source
    }

    /// Whether left and right are swapped.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    /// The pixel in column `x` and row `y` of the part, after mirroring.
    #[inline]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let [left, top, width, _] = self.source;
        let x = if self.mirrored { width - 1 - x } else { x };
        let index = (top + y) as usize * self.bitmap.width as usize + (left + x) as usize;
        self.bitmap.rgba.as_chunks().0[index]
    }
}

impl From<&Bitmap> for Sprite {
    fn from(bitmap: &Bitmap) -> Self {
        Self::part(bitmap, [0, 0, bitmap.width, bitmap.height])
    }
}

/// A grid of inks: a tile map, fog or a heat map. A cell without ink shows what lies beneath.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    columns: u32,
    rows: u32,
    inks: Arc<[Option<Ink>]>,
}

impl Cells {
    /// A grid whose cell in column `x` and row `y` is `ink(x, y)`.
    pub fn from_fn(columns: u32, rows: u32, ink: impl FnMut(u32, u32) -> Option<Ink>) -> Self {
        Self { columns, rows, inks: row_by_row(columns, rows, ink).into() }
    }

    /// The inks, row by row from the top. Clones share them, as with [`Bitmap::rgba`].
    pub fn inks(&self) -> &[Option<Ink>] {
        &self.inks
    }

    /// The grid as a bitmap with a pixel a cell, in a theme's colours.
    pub fn bitmap(&self, theme: crate::Theme) -> Bitmap {
        let pixels: Vec<[u8; 4]> =
            self.inks.iter().map(|ink| ink.map_or([0; 4], |ink| theme.colour(ink))).collect();
        Bitmap::new(self.columns, self.rows, pixels.into_flattened())
    }
}

fn row_by_row<T>(width: u32, height: u32, mut value: impl FnMut(u32, u32) -> T) -> Vec<T> {
    let mut values = Vec::with_capacity(width as usize * height as usize);
    for y in 0..height {
        values.extend((0..width).map(|x| value(x, y)));
    }
    values
}
