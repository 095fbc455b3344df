//! Scenes as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};
use formicary_scene::{Anchor, Bitmap, Ink, Item, Point, Rect, Role, Scene, Shape, Theme};
use quick_xml::escape::escape;

use crate::RenderError;
use crate::canvas::encode_png;
use crate::lettering::BASELINE_DROP;

/// Shows one of the two copies of a grid, whose colours are baked into images.
const THEME_SWITCH: &str = "<style>.on-dark{display:none}\
    @media (prefers-color-scheme:dark){.on-dark{display:inline}.on-light{display:none}}</style>";

/// The scene as an SVG document, which can also stand inside an HTML page. With no `theme`, it
/// follows the reader's choice of light or dark.
pub fn svg(scene: &Scene, theme: Option<Theme>) -> Result<String, RenderError> {
    let (width, height) = (number(scene.width()), number(scene.height()));
    let mut document = Document {
        theme,
        text: format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="system-ui,sans-serif" stroke-linejoin="round" style="color-scheme:light dark">"#
        ),
    };
    document.item(&Item::Fill { shape: scene.bounds().into(), ink: Role::Background.into() })?;
    for item in scene.items() {
        document.item(item)?;
    }
    Ok(document.text + "</svg>")
}

struct Document {
    theme: Option<Theme>,
    text: String,
}

impl Document {
    fn item(&mut self, item: &Item) -> Result<(), RenderError> {
        let element = match item {
            Item::Fill { shape, ink } => {
                outline(shape).map(|outline| format!("<{outline} {}/>", self.paint("fill", *ink)))
            }
            Item::Stroke { shape, width, dash, ink } => outline(shape).map(|outline| {
                let ends = match dash {
                    Some(length) => format!(r#"stroke-dasharray="{}""#, number(*length)),
                    None => r#"stroke-linecap="round""#.to_owned(),
                };
                let (width, paint) = (number(*width), self.paint("stroke", *ink));
                format!(r#"<{outline} fill="none" stroke-width="{width}" {ends} {paint}/>"#)
            }),
            Item::Text { at, size, anchor, text, ink } => {
                Some(self.lettering(*at, *size, *anchor, text, *ink))
            }
            Item::Sprite { sprite, to } => {
                let [_, _, width, height] = sprite.source();
                Some(image(&Bitmap::from_fn(width, height, |x, y| sprite.pixel(x, y)), *to, "art")?)
            }
            Item::Cells { cells, to } => Some(match self.theme {
                Some(theme) => image(&cells.bitmap(theme), *to, "art")?,
                None => [
                    THEME_SWITCH,
                    &image(&cells.bitmap(Theme::Light), *to, "on-light")?,
                    &image(&cells.bitmap(Theme::Dark), *to, "on-dark")?,
                ]
                .concat(),
            }),
            _ => None,
        };
        self.text.extend(element);
        Ok(())
    }

    fn lettering(&self, [x, y]: Point, size: f32, anchor: Anchor, text: &str, ink: Ink) -> String {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        // XML cannot hold these characters, even escaped.
        let text = text.replace(
            |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
            " ",
        );
        let [x, y, size] = [x, y + BASELINE_DROP * size, size].map(number);
        let (paint, text) = (self.paint("fill", ink), escape(text));
        format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="{anchor}" {paint}>{text}</text>"#
        )
    }

    /// The plain attribute serves viewers that do not know CSS's `light-dark`.
    fn paint(&self, property: &str, ink: Ink) -> String {
        let hex = |theme: Theme| format!("#{:06x}", u32::from_be_bytes(theme.colour(ink)) >> 8);
        let plain = hex(self.theme.unwrap_or(Theme::Light));
        let mut attributes = format!(r#"{property}="{plain}""#);
        if self.theme.is_none() {
            attributes +=
                &format!(r#" style="{property}:light-dark({plain},{})""#, hex(Theme::Dark));
        }
        if ink.opacity < 1.0 {
            attributes += &format!(r#" opacity="{}""#, number(ink.opacity));
        }
        attributes
    }
}

/// An element's name and geometry; `None` if there is nothing to draw or a coordinate is not finite.
fn outline(shape: &Shape) -> Option<String> {
    match shape {
        Shape::Rect(rect) => Some(format!("rect {}", extent(*rect)?)),
        Shape::Circle { centre: [x, y], radius } if (x + y + radius).is_finite() => Some(format!(
            r#"circle cx="{}" cy="{}" r="{}""#,
            number(*x),
            number(*y),
            number(*radius)
        )),
        Shape::Line(points) | Shape::Polygon(points)
            if points.len() > 1 && points.as_flattened().iter().all(|value| value.is_finite()) =>
        {
            let name = if matches!(shape, Shape::Line(_)) { "polyline" } else { "polygon" };
            let points: Vec<_> =
                points.iter().map(|[x, y]| format!("{},{}", number(*x), number(*y))).collect();
            Some(format!(r#"{name} points="{}""#, points.join(" ")))
        }
        _ => None,
    }
}

fn extent(rect: Rect) -> Option<String> {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(number);
    ((x + y + width + height).is_finite() && width >= 0.0 && height >= 0.0)
        .then(|| format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#))
}

fn image(bitmap: &Bitmap, to: Rect, class: &str) -> Result<String, RenderError> {
    let Some(extent) = extent(to).filter(|_| !bitmap.rgba().is_empty()) else {
        return Ok(String::new());
    };
    let data = BASE64_STANDARD.encode(encode_png(bitmap)?);
    Ok(format!(
        r#"<image class="{class}" {extent} preserveAspectRatio="none" style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
    ))
}

/// Rounded to thousandths, which keeps files small.
fn number(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
