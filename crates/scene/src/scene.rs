//! The list of things to paint, and ways to combine lists.

use crate::shape::Placement;
use crate::{Anchor, Cells, Ink, Item, Point, Rect, Role, Shape, Sprite};

/// A picture as data: a size, and items painted in order over [`Role::Background`].
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    width: f32,
    height: f32,
    items: Vec<Item>,
}

impl Scene {
    /// An empty scene. Viewers cut off whatever lies outside it.
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, items: Vec::new() }
    }

    /// The width in scene units.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The height in scene units.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// The whole scene as a rectangle.
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width, self.height)
    }

    /// What to paint, from back to front.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Fills a shape.
    pub fn fill(&mut self, shape: impl Into<Shape>, ink: impl Into<Ink>) {
        self.items.push(Item::Fill { shape: shape.into(), ink: ink.into() });
    }

    /// Draws a line, or the outline of a shape.
    pub fn stroke(&mut self, shape: impl Into<Shape>, width: f32, ink: impl Into<Ink>) {
        self.items.push(Item::Stroke { shape: shape.into(), width, dash: None, ink: ink.into() });
    }

    /// As [`stroke`](Self::stroke), in dashes.
    pub fn dashed(&mut self, shape: impl Into<Shape>, width: f32, ink: impl Into<Ink>) {
        let dash = Some(3.5 * width);
        self.items.push(Item::Stroke { shape: shape.into(), width, dash, ink: ink.into() });
    }

    /// Writes one line of text, centred vertically on `at`.
    pub fn text(
        &mut self,
        at: Point,
        size: f32,
        anchor: Anchor,
        text: impl Into<String>,
        ink: impl Into<Ink>,
    ) {
        self.items.push(Item::Text { at, size, anchor, text: text.into(), ink: ink.into() });
    }

    /// About how wide a text comes out, for layout. The viewer's font decides exactly.
    pub fn text_width(text: &str, size: f32) -> f32 {
        text.chars().count() as f32 * size * 0.55
    }

    /// Draws a numbered disc, with a rim that keeps it readable on any art.
    pub fn marker(&mut self, at: Point, radius: f32, number: usize, ink: impl Into<Ink>) {
        let digits = number.to_string();
        let size = radius * (2.6 / digits.len() as f32).min(1.45);
        self.fill(Shape::circle(at, radius * 1.18), Role::Background);
        self.fill(Shape::circle(at, radius), ink);
        self.text(at, size, Anchor::Middle, digits, Role::Background);
    }

    /// Draws a `&Bitmap` or a [`Sprite`] over `to`.
    pub fn sprite(&mut self, sprite: impl Into<Sprite>, to: Rect) {
        self.items.push(Item::Sprite { sprite: sprite.into(), to });
    }

    /// Draws a grid over `to`.
    pub fn cells(&mut self, cells: &Cells, to: Rect) {
        self.items.push(Item::Cells { cells: cells.clone(), to });
    }

    /// Draws all of `other`, `scale` times its size, with its origin at `at`. Nothing is cut off
    /// at the edges of `other`. A negative `at` shows a detail of a large scene.
    pub fn place(&mut self, other: &Scene, at: Point, scale: f32) {
        let placement = Placement { shift: at, scale };
        self.items.extend(other.items.iter().map(|item| item.clone().placed(placement)));
    }

    /// This scene with another beneath it, such as a [`legend`](crate::legend).
    #[must_use]
    pub fn above(mut self, below: &Scene) -> Self {
        let top = self.height;
        self.width = self.width.max(below.width);
        self.height += below.height;
        // Covers whatever hung over the old lower edge.
        self.fill(Rect::new(0.0, top, self.width, below.height), Role::Background);
        self.place(below, [0.0, top], 1.0);
        self
    }

    /// Scenes side by side, `columns` to a row and `gap` apart, each in a cell the size of the largest.
    pub fn grid(scenes: &[Scene], columns: usize, gap: f32) -> Self {
        let columns = columns.clamp(1, scenes.len().max(1));
        let rows = scenes.len().div_ceil(columns).max(1);
        let pitch = |extent: fn(&Scene) -> f32| scenes.iter().map(extent).fold(0.0, f32::max) + gap;
        let (across, down) = (pitch(Scene::width), pitch(Scene::height));
        let mut whole = Self::new(across * columns as f32 - gap, down * rows as f32 - gap);
        for (index, scene) in scenes.iter().enumerate() {
            whole.place(
                scene,
                [(index % columns) as f32 * across, (index / columns) as f32 * down],
                1.0,
            );
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placing_scales_positions_and_widths_together() {
        let mut small = Scene::new(4.0, 4.0);
        small.dashed(Shape::circle([1.0, 2.0], 1.0), 0.5, Role::Goal);
        let mut placed = Scene::new(30.0, 30.0);
        placed.place(&small, [10.0, 20.0], 2.0);
        let mut expected = Scene::new(30.0, 30.0);
        expected.dashed(Shape::circle([12.0, 24.0], 2.0), 1.0, Role::Goal);
        assert_eq!(placed, expected);
    }

    #[test]
    fn a_grid_has_gaps_between_its_cells_only() {
        let grid = Scene::grid(&vec![Scene::new(10.0, 5.0); 5], 3, 2.0);
        assert_eq!((grid.width(), grid.height()), (34.0, 12.0));
    }
}
