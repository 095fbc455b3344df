//! Turns a scene's items into egui's shapes, as `render` turns them into pixels.

use egui::emath::TSTransform;
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, Ui, vec2};
use formicary_scene::{Anchor, Ink, Item, Point, Scene, Shape, Sprite, Theme};

use super::textures::{Sheet, Textures};
use crate::shell::theme;

/// Larger letters would crowd the font atlas.
const LARGEST_TEXT: f32 = 160.0;

pub struct Brush {
    painter: Painter,
    to_screen: TSTransform,
    theme: Theme,
    shapes: Vec<egui::Shape>,
}

impl Brush {
    pub fn new(ui: &Ui, clip: Rect, to_screen: TSTransform) -> Self {
        Self { painter: ui.painter_at(clip), to_screen, theme: theme(ui), shapes: Vec::new() }
    }

    pub fn paint(mut self, scene: &Scene, textures: &mut Textures) {
        let (window, scale) = (self.painter.ctx().clone(), self.to_screen.scaling);
        for item in scene.items() {
            match item {
                Item::Fill { shape, ink } => self.fill(shape, self.colour(*ink)),
                Item::Stroke { shape, width, dash, ink } => {
                    let stroke = Stroke::new(width * scale, self.colour(*ink));
                    self.stroke(shape, stroke, dash.map(|length| (length * scale).max(2.0)));
                }
                Item::Text { at, size, anchor, text, ink } => {
                    self.text(self.point(*at), size * scale, *anchor, text, self.colour(*ink));
                }
                Item::Sprite { sprite, to } => {
                    self.art(
                        textures.of_bitmap(&window, sprite.bitmap()),
                        Some(sprite),
                        self.rect(to),
                    );
                }
                Item::Cells { cells, to } => {
                    self.art(textures.of_cells(&window, cells, self.theme), None, self.rect(to));
                }
                _ => {}
            }
        }
        textures.sweep();
        self.painter.extend(self.shapes);
    }

    fn colour(&self, ink: Ink) -> Color32 {
        let [red, green, blue, alpha] = self.theme.colour(ink);
        Color32::from_rgba_unmultiplied(red, green, blue, alpha)
    }

    fn point(&self, point: Point) -> Pos2 {
        self.to_screen * Pos2::from(point)
    }

    fn rect(&self, rect: &formicary_scene::Rect) -> Rect {
        self.to_screen * Rect::from_min_size([rect.x, rect.y].into(), vec2(rect.width, rect.height))
    }

    /// On the screen, and without the repeats that would leave a join no direction.
    fn points(&self, points: &[Point]) -> Vec<Pos2> {
        let mut points: Vec<_> = points.iter().map(|&point| self.point(point)).collect();
        points.dedup_by(|a, b| a.distance_sq(*b) < 0.25);
        points
    }

    fn fill(&mut self, shape: &Shape, colour: Color32) {
        self.shapes.push(match shape {
            Shape::Rect(rect) => egui::Shape::rect_filled(self.rect(rect), 0, colour),
            Shape::Circle { centre, radius } => egui::Shape::circle_filled(
                self.point(*centre),
                radius * self.to_screen.scaling,
                colour,
            ),
            Shape::Line(points) | Shape::Polygon(points) => polygon(self.points(points), colour),
            _ => return,
        });
    }

    fn stroke(&mut self, shape: &Shape, stroke: Stroke, dash: Option<f32>) {
        let mut points = match shape {
            Shape::Line(points) | Shape::Polygon(points) => self.points(points),
            Shape::Rect(rect) => {
                let rect = self.rect(rect);
                vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
            }
            Shape::Circle { centre, radius } => {
                let (centre, radius) = (self.point(*centre), radius * self.to_screen.scaling);
                let corners = (6.0 * radius.sqrt()).clamp(12.0, 256.0) as u16;
                let angle = |corner| std::f32::consts::TAU * f32::from(corner) / f32::from(corners);
                (0..corners)
                    .map(|corner| centre + radius * egui::Vec2::angled(angle(corner)))
                    .collect()
            }
            _ => return,
        };
        if !Rect::from_points(&points).expand(stroke.width).intersects(self.painter.clip_rect()) {
            return;
        }
        match (dash, shape) {
            (Some(dash), _) => {
                points.extend(points.first().copied().filter(|_| !matches!(shape, Shape::Line(_))));
                egui::Shape::dashed_line_many(&points, stroke, dash, dash, &mut self.shapes);
            }
            (None, Shape::Line(_)) => self.line(&points, stroke),
            (None, _) => self.shapes.push(egui::Shape::closed_line(points, stroke)),
        }
    }

    /// egui's ends are square, and its joins pinch where a line turns back.
    fn line(&mut self, points: &[Pos2], stroke: Stroke) {
        let has_caps = stroke.width > 3.0 && stroke.color.is_opaque();
        let mut first = 0;
        for last in 1..points.len() {
            let turns_back =
                |next: &Pos2| (points[last] - points[last - 1]).dot(*next - points[last]) < 0.0;
            if points.get(last + 1).is_none_or(turns_back) {
                self.shapes.push(egui::Shape::line(points[first..=last].to_vec(), stroke));
                let cap = |end: usize| {
                    egui::Shape::circle_filled(points[end], stroke.width / 2.0, stroke.color)
                };
                self.shapes.extend([first, last].into_iter().filter(|_| has_caps).map(cap));
                first = last;
            }
        }
    }

    fn text(&mut self, at: Pos2, size: f32, anchor: Anchor, text: &str, colour: Color32) {
        let anchor = match anchor {
            Anchor::Start => Align2::LEFT_CENTER,
            Anchor::Middle => Align2::CENTER_CENTER,
            Anchor::End => Align2::RIGHT_CENTER,
        };
        // Each size is drawn into the atlas anew, so zooming uses only a few.
        let grain = if size < 24.0 { 0.5 } else { 4.0 };
        let font = FontId::proportional(((size / grain).round() * grain).clamp(1.0, LARGEST_TEXT));
        let shape = self
            .painter
            .fonts_mut(|fonts| egui::Shape::text(fonts, at, anchor, text, font, colour));
        self.shapes.push(shape);
    }

    /// The part of a sheet that a `sprite` names, or else all of it.
    fn art(&mut self, sheet: &Sheet, sprite: Option<&Sprite>, to: Rect) {
        let source = sprite.map_or(sheet.bounds, |sprite| {
            let [x, y, width, height] = sprite.source().map(|length| length as f32);
            Rect::from_min_size([x, y].into(), vec2(width, height))
        });
        for (area, texture) in &sheet.pieces {
            let part = area.intersect(source);
            if part.is_positive() {
                let within = |whole: Rect| {
                    Rect::from_min_max(
                        ((part.min - whole.min) / whole.size()).to_pos2(),
                        ((part.max - whole.min) / whole.size()).to_pos2(),
                    )
                };
                let mut share = within(source);
                if sprite.is_some_and(Sprite::is_mirrored) {
                    (share.min.x, share.max.x) = (1.0 - share.min.x, 1.0 - share.max.x);
                }
                let [min, max] = [share.min, share.max].map(|it| to.min + it.to_vec2() * to.size());
                self.shapes.push(egui::Shape::image(
                    texture.id(),
                    Rect { min, max },
                    within(*area),
                    Color32::WHITE,
                ));
            }
        }
    }
}

/// egui fills only convex polygons, and smooths only those that run clockwise.
fn polygon(mut corners: Vec<Pos2>, colour: Color32) -> egui::Shape {
    let turn = |index: usize| {
        let [a, b, c] = [0, 1, 2].map(|ahead| corners[(index + ahead) % corners.len()]);
        (b - a).x * (c - b).y - (b - a).y * (c - b).x
    };
    let turns_only = |way: f32| (0..corners.len()).all(|index| way * turn(index) >= 0.0);
    let [is_clockwise, is_anticlockwise] = [1.0, -1.0].map(turns_only);
    if is_anticlockwise {
        corners.reverse();
    }
    if is_clockwise || is_anticlockwise {
        return egui::Shape::convex_polygon(corners, colour, Stroke::NONE);
    }
    let flat: Vec<f32> = corners.iter().flat_map(|corner| [corner.x, corner.y]).collect();
    let mut mesh = Mesh::default();
    corners.iter().for_each(|&corner| mesh.colored_vertex(corner, colour));
    mesh.indices
        .extend(earcutr::earcut(&flat, &[], 2).into_iter().flatten().map(|index| index as u32));
    // A mesh has ragged edges, which a hairline hides.
    let edge = Stroke::new(if colour.is_opaque() { 1.0 } else { 0.0 }, colour);
    egui::Shape::Vec(vec![egui::Shape::mesh(mesh), egui::Shape::closed_line(corners, edge)])
}
