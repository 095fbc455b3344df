//! Air, earth and steel at two bits a pixel, painted 64 rows at a time.

use crate::map::{Rect, Topology, row_mask, shifted};

/// Bands of 64 rows from the top down; in each, a word for every column.
#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    pub width: i32,
    pub height: i32,
    solid: Vec<u64>,
    steel: Vec<u64>,
}

impl Bitmap {
    pub fn air(width: i32, height: i32) -> Self {
        let words = vec![0; width as usize * (height as usize).div_ceil(64)];
        Self { width, height, solid: words.clone(), steel: words }
    }

    /// `pixel` says of (x, y) whether it is solid, and whether it is steel.
    pub fn from_fn(width: i32, height: i32, pixel: impl Fn(i32, i32) -> (bool, bool)) -> Self {
        let mut bitmap = Self::air(width, height);
        for y in 0..height {
            let band = bitmap.band(y / 64);
            let words = bitmap.solid[band.clone()].iter_mut().zip(&mut bitmap.steel[band]);
            for (x, (solid, steel)) in (0..).zip(words) {
                let (is_solid, is_steel) = pixel(x, y);
                *solid |= u64::from(is_solid) << (y % 64);
                *steel |= u64::from(is_steel) << (y % 64);
            }
        }
        bitmap
    }

    /// Whether the pixel is solid, and whether it is steel.
    pub fn at(&self, x: i32, y: i32) -> (bool, bool) {
        let is_set = |plane: &[u64]| plane[(y / 64 * self.width + x) as usize] >> (y % 64) & 1 != 0;
        (is_set(&self.solid), is_set(&self.steel))
    }

    /// The box around the solid pixels, if there are any.
    pub fn tight_box(&self) -> Option<Rect> {
        let boxes =
            (0..).zip(self.solid.chunks(self.width as usize)).filter_map(|(band, words)| {
                let left = words.iter().position(|&word| word != 0)? as i32;
                let right = words.iter().rposition(|&word| word != 0)? as i32;
                let rows = words.iter().fold(0, |rows, word| rows | word);
                let (top, bottom) = (rows.trailing_zeros() as i32, rows.ilog2() as i32);
                Some(Rect {
                    x: left,
                    y: band * 64 + top,
                    width: right + 1 - left,
                    height: bottom + 1 - top,
                })
            });
        boxes.reduce(Rect::union)
    }

    pub fn cropped(&self, to: Rect) -> Self {
        let mut part = Self::air(to.width, to.height);
        part.paint(Topology::flat(to.width, to.height), self, (-to.x, -to.y), false);
        part
    }

    /// Sets in `solid` and `steel` the 64 rows from `top`.
    pub fn add_rows_to(&self, top: i32, solid: &mut [u64], steel: &mut [u64]) {
        for band in self.bands_over(top) {
            let first = self.band(band).start;
            for (words, plane) in [(&mut *solid, &self.solid), (&mut *steel, &self.steel)] {
                let rows = words.iter_mut().zip(&plane[first..]);
                rows.for_each(|(word, &rows)| *word |= shifted(rows, band * 64 - top));
            }
        }
    }

    /// Replaces our pixels with the solid ones of `tile`, or with air if it is `dark`.
    pub fn paint(&mut self, topology: Topology, tile: &Self, (x, y): (i32, i32), dark: bool) {
        let kept = if dark { 0 } else { u64::MAX };
        // A tile that laps a wrapping map covers itself from the top down, then from the left.
        for source in 0..(tile.height + 63) / 64 {
            let top = topology.y.wrap(y + source * 64);
            for top in topology.y.repeats().map(|shift| top + shift) {
                for band in self.bands_over(top) {
                    let on_map = row_mask(0..self.height - band * 64);
                    for (columns, skipped) in topology.x.runs(x, tile.width) {
                        let from = tile.band(source).start + skipped as usize;
                        let to = self.band(band).start + columns.start as usize;
                        let ours =
                            self.solid[to..][..columns.len()].iter_mut().zip(&mut self.steel[to..]);
                        let theirs = tile.solid[from..].iter().zip(&tile.steel[from..]);
                        let place = |rows| shifted(rows, top - band * 64) & on_map;
                        for ((solid, steel), (&new_solid, &new_steel)) in ours.zip(theirs) {
                            let covered = place(new_solid);
                            *solid = *solid & !covered | covered & kept;
                            *steel = *steel & !covered | place(new_steel) & kept;
                        }
                    }
                }
            }
        }
    }

    fn band(&self, band: i32) -> std::ops::Range<usize> {
        (band * self.width) as usize..((band + 1) * self.width) as usize
    }

    /// The bands that hold any of the 64 rows from `top`.
    fn bands_over(&self, top: i32) -> std::ops::RangeInclusive<i32> {
        (top >> 6).max(0)..=((top + 63) >> 6).min((self.height - 1) >> 6)
    }
}
