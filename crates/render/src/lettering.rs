//! Text in pixels.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use formicary_scene::{Anchor, Point};
use tiny_skia::Pixmap;

use crate::pixels::blend;

/// From the middle of a capital or a digit down to the baseline, as a share of the font size.
pub(crate) const BASELINE_DROP: f32 = 0.35;

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the built-in font is valid")
});

/// Writes one line. `at` and `size` are in pixels.
pub(crate) fn write(
    pixmap: &mut Pixmap,
    at: Point,
    size: f32,
    anchor: Anchor,
    text: &str,
    colour: [u8; 4],
) {
    let (width, height) = (pixmap.width() as f32, pixmap.height() as f32);
    if !(size > 0.0 && size < 4.0 * width.max(height) && (at[0] + at[1]).is_finite()) {
        return;
    }
    // A font size measures the em, but ab_glyph scales from descender to ascender.
    let em = FONT.units_per_em().expect("the built-in font states its em");
    let font = FONT.as_scaled(size * FONT.height_unscaled() / em);
    let glyphs =
        || text.chars().map(|letter| font.glyph_id(if letter.is_control() { ' ' } else { letter }));
    let length: f32 = glyphs().map(|glyph| font.h_advance(glyph)).sum();
    let mut pen = match anchor {
        Anchor::Start => at[0],
        Anchor::Middle => at[0] - length / 2.0,
        Anchor::End => at[0] - length,
    };
    let baseline = (at[1] + BASELINE_DROP * size).round();
    let canvas = pixmap.data_mut().as_chunks_mut().0;
    for glyph in glyphs() {
        if let Some(outline) =
            font.outline_glyph(glyph.with_scale_and_position(font.scale(), point(pen, baseline)))
        {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (corner.x + x as f32, corner.y + y as f32);
                if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
                    // The font is thin; more ink at its edges keeps small text legible.
                    let alpha = (f32::from(colour[3]) * (1.6 * coverage).min(1.0)) as u8;
                    let pixel = &mut canvas[y as usize * width as usize + x as usize];
                    blend(pixel, [colour[0], colour[1], colour[2], alpha]);
                }
            });
        }
        pen += font.h_advance(glyph);
    }
}
