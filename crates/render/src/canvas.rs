//! Paints a scene into pixels.

use formicary_scene::{Bitmap, Ink, Item, Rect, Role, Scene, Shape, Sprite};
use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash,
    Transform,
};

use crate::{RenderError, View, lettering, pixels};

/// The scene as an opaque bitmap.
pub fn bitmap(scene: &Scene, view: View) -> Result<Bitmap, RenderError> {
    let mut canvas = Canvas::new(view.size(scene)?, view);
    canvas.paint(scene);
    Ok(Bitmap::new(canvas.pixmap.width(), canvas.pixmap.height(), canvas.pixmap.take()))
}

/// The scene as the bytes of a PNG file.
pub fn png(scene: &Scene, view: View) -> Result<Vec<u8>, RenderError> {
    encode_png(&bitmap(scene, view)?)
}

/// As [`png`](fn@png), but several times as fast to make, and larger.
pub fn quick_png(scene: &Scene, view: View) -> Result<Vec<u8>, RenderError> {
    compress(&bitmap(scene, view)?, png::Compression::Fast)
}

pub(crate) fn encode_png(bitmap: &Bitmap) -> Result<Vec<u8>, RenderError> {
    compress(bitmap, png::Compression::Balanced)
}

fn compress(bitmap: &Bitmap, effort: png::Compression) -> Result<Vec<u8>, RenderError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, bitmap.width(), bitmap.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(effort);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(bitmap.rgba())?;
        writer.finish()
    });
    written.map_err(|error| RenderError::Png(error.into()))?;
    Ok(bytes)
}

/// Pixels that are always opaque, so premultiplied and plain alpha are the same thing.
pub(crate) struct Canvas {
    pixmap: Pixmap,
    view: View,
}

impl Canvas {
    pub fn new([width, height]: [u16; 2], view: View) -> Self {
        let pixmap = Pixmap::new(width.into(), height.into()).expect("a view's size is never zero");
        Self { pixmap, view }
    }

    pub fn pixels(&self) -> &[[u8; 4]] {
        self.pixmap.data().as_chunks().0
    }

    pub fn paint(&mut self, scene: &Scene) {
        let [red, green, blue, _] = self.view.theme.colour(Role::Background);
        self.pixmap.fill(Color::from_rgba8(red, green, blue, 255));
        for item in scene.items() {
            self.item(item);
        }
    }

    fn item(&mut self, item: &Item) {
        let View { scale, theme } = self.view;
        let transform = Transform::from_scale(scale, scale);
        match item {
            Item::Fill { shape, ink } => {
                let Some(path) = path(shape) else { return };
                let mut paint = self.paint_of(*ink);
                // Smoothed edges would leave seams between rectangles that touch.
                let thick = |rect: &Rect| rect.width.min(rect.height) * scale >= 1.0;
                paint.anti_alias = !matches!(shape, Shape::Rect(rect) if thick(rect));
                self.pixmap.fill_path(&path, &paint, FillRule::Winding, transform, None);
            }
            Item::Stroke { shape, width, dash, ink } => {
                let Some(path) = path(shape) else { return };
                let stroke = Stroke {
                    width: *width,
                    line_cap: if dash.is_some() { LineCap::Butt } else { LineCap::Round },
                    line_join: LineJoin::Round,
                    dash: dash.and_then(|length| StrokeDash::new(vec![length, length], 0.0)),
                    ..Stroke::default()
                };
                self.pixmap.stroke_path(&path, &self.paint_of(*ink), &stroke, transform, None);
            }
            Item::Text { at, size, anchor, text, ink } => {
                let at = at.map(|coordinate| coordinate * scale);
                lettering::write(
                    &mut self.pixmap,
                    at,
                    size * scale,
                    *anchor,
                    text,
                    theme.colour(*ink),
                );
            }
            Item::Sprite { sprite, to } => pixels::stretch(&mut self.pixmap, sprite, *to, scale),
            Item::Cells { cells, to } => {
                pixels::stretch(&mut self.pixmap, &Sprite::from(&cells.bitmap(theme)), *to, scale);
            }
            _ => {}
        }
    }

    fn paint_of(&self, ink: Ink) -> Paint<'static> {
        let [red, green, blue, alpha] = self.view.theme.colour(ink);
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    }
}

/// `None` if there is nothing to draw or a coordinate is not finite.
fn path(shape: &Shape) -> Option<Path> {
    match shape {
        Shape::Rect(rect) => tiny_skia::Rect::from_xywh(rect.x, rect.y, rect.width, rect.height)
            .map(PathBuilder::from_rect),
        Shape::Circle { centre: [x, y], radius } => PathBuilder::from_circle(*x, *y, *radius),
        Shape::Line(points) | Shape::Polygon(points) => {
            let ([x, y], rest) = points.split_first()?;
            let mut builder = PathBuilder::new();
            builder.move_to(*x, *y);
            rest.iter().for_each(|[x, y]| builder.line_to(*x, *y));
            if matches!(shape, Shape::Polygon(_)) {
                builder.close();
            }
            builder.finish()
        }
        _ => None,
    }
}
