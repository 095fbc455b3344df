//! Copies art onto the canvas without blurring it.

use std::ops::Range;

use formicary_scene::{Rect, Sprite};
use tiny_skia::Pixmap;

/// Draws `sprite` over `to`, which is in scene units.
pub(crate) fn stretch(pixmap: &mut Pixmap, sprite: &Sprite, to: Rect, scale: f32) {
    let [_, _, width, height] = sprite.source();
    let columns = spans(to.x * scale, to.width * scale, width, pixmap.width());
    let rows = spans(to.y * scale, to.height * scale, height, pixmap.height());
    let stride = pixmap.width() as usize;
    let canvas = pixmap.data_mut().as_chunks_mut().0;
    for (y, down) in rows {
        let row = &mut canvas[y * stride..][..stride];
        for (x, across) in &columns {
            let colour = if across.len() == 1 && down.len() == 1 {
                sprite.pixel(across.start, down.start)
            } else {
                average(sprite, across, &down)
            };
            blend(&mut row[*x], colour);
        }
    }
}

/// Lays a colour over an opaque pixel.
#[inline]
pub(crate) fn blend(pixel: &mut [u8; 4], colour: [u8; 4]) {
    match u32::from(colour[3]) {
        0 => {}
        255 => *pixel = colour,
        alpha => {
            for (under, over) in pixel.iter_mut().zip(colour).take(3) {
                *under = ((u32::from(over) * alpha + u32::from(*under) * (255 - alpha) + 127) / 255)
                    as u8;
            }
        }
    }
}

/// Along one axis: each canvas pixel that the art covers, with the art's pixels that fall in it.
fn spans(start: f32, length: f32, art: u32, canvas: u32) -> Vec<(usize, Range<u32>)> {
    if art == 0 {
        return Vec::new();
    }
    let (first, end) = (f64::from(start.round()), f64::from((start + length).round()));
    let step = f64::from(art) / (end - first);
    (first as u32..(end as u32).min(canvas))
        .map(|pixel| {
            let offset = f64::from(pixel) - first;
            let from = if step > 1.0 { offset * step } else { (offset + 0.5) * step };
            let from = (from as u32).min(art - 1);
            let until = if step > 1.0 { ((offset + 1.0) * step + 1e-6) as u32 } else { 0 };
            (pixel as usize, from..until.clamp(from + 1, art))
        })
        .collect()
}

/// Weighted by alpha, so that the colour of clear pixels does not tint the edges.
fn average(sprite: &Sprite, across: &Range<u32>, down: &Range<u32>) -> [u8; 4] {
    let (mut sums, mut weight) = ([0_u64; 3], 0);
    for y in down.clone() {
        for x in across.clone() {
            let [colour @ .., alpha] = sprite.pixel(x, y).map(u64::from);
            sums.iter_mut().zip(colour).for_each(|(sum, channel)| *sum += channel * alpha);
            weight += alpha;
        }
    }
    let [red, green, blue] = sums.map(|sum| (sum / weight.max(1)) as u8);
    [red, green, blue, (weight / (across.len() * down.len()) as u64) as u8]
}
