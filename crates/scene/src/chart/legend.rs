//! A key to the colours.

use super::{LABEL_SIZE, MARGIN};
use crate::{Anchor, Rect, Role, Scene};

const ROW: f32 = 20.0;
const SWATCH: f32 = 11.0;

/// A swatch and a name for each entry, in rows that wrap at `width`. Its text is 12.5 units high:
/// join it to a picture measured in pixels with [`Scene::above`], or scale it with [`Scene::place`].
pub fn legend<N: AsRef<str>>(entries: impl IntoIterator<Item = (N, Role)>, width: f32) -> Scene {
    let mut rows = Scene::new(width, 0.0);
    let [mut x, mut y] = [MARGIN, 0.7 * ROW];
    for (name, role) in entries {
        let name = name.as_ref();
        let extent = SWATCH + 6.0 + Scene::text_width(name, LABEL_SIZE);
        if x > MARGIN && x + extent > width - MARGIN {
            [x, y] = [MARGIN, y + ROW];
        }
        rows.fill(Rect::new(x, y - SWATCH / 2.0, SWATCH, SWATCH), role);
        rows.text([x + SWATCH + 6.0, y], LABEL_SIZE, Anchor::Start, name, Role::Text);
        x += extent + 16.0;
    }
    let mut scene = Scene::new(width, y + 0.7 * ROW);
    scene.place(&rows, [0.0, 0.0], 1.0);
    scene
}
