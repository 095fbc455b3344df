//! The outline of a Tiled object, and the cells that it covers.

use std::f64::consts::TAU;

use super::document::{Document, Object};
use crate::{Cell, Point};

/// An object's outline, in cells.
pub struct Shape {
    outline: Vec<Point>,
    closed: bool,
}

impl Shape {
    /// `shift` is added to every point, in cells.
    pub fn of(object: &Object, document: &Document, shift: Point) -> Self {
        let isometric = document.orientation == "isometric";
        let (width, height) = (object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let boxed = |[x, y]: [f64; 2]| [x * width, y * height];
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let drawn = object.polygon.as_ref().or(object.polyline.as_ref());
        let outline: Vec<[f64; 2]> = match (drawn, object.gid) {
            (Some(vertices), _) => vertices.iter().map(|vertex| [vertex.x, vertex.y]).collect(),
            // The picture stands upright on its anchor, whose cell is all that it covers.
            (_, Some(_)) if isometric => vec![[-1.0, -1.0]],
            (_, Some(gid)) => {
                let [left, top] = anchor(document.tileset(gid).map_or("", |s| &s.objectalignment));
                corners.map(|[x, y]| boxed([x - left, y - top])).into()
            }
            _ if object.ellipse => {
                let rim = (0..32).map(|step| libm::sincos(f64::from(step) * TAU / 32.0));
                rim.map(|(sin, cos)| boxed([0.5 + cos / 2.0, 0.5 + sin / 2.0])).collect()
            }
            _ => corners.map(boxed).into(),
        };
        // Isometric objects are measured in tile heights along both axes.
        let across = if isometric { document.tileheight } else { document.tilewidth };
        let (sin, cos) = libm::sincos(object.rotation.unwrap_or(0.0).to_radians());
        let place = |[x, y]: [f64; 2]| {
            let (x, y) = (object.x + x * cos - y * sin, object.y + x * sin + y * cos);
            Point::new(shift.x + x / across, shift.y + y / document.tileheight)
        };
        Self {
            outline: outline.into_iter().map(place).collect(),
            closed: object.polyline.is_none(),
        }
    }

    /// The top left and bottom right corners of the box around it.
    pub fn bounds(&self) -> (Point, Point) {
        let first = self.outline.first().copied().unwrap_or_default();
        self.outline.iter().fold((first, first), |(low, high), point| {
            let low = Point::new(low.x.min(point.x), low.y.min(point.y));
            (low, Point::new(high.x.max(point.x), high.y.max(point.y)))
        })
    }

    /// About how many cells [`Shape::cover`] looks at.
    pub fn work(&self) -> f64 {
        let (low, high) = self.bounds();
        let (width, height) = (high.x - low.x + 1.0, high.y - low.y + 1.0);
        width * height + self.outline.len() as f64 * (width + height)
    }

    /// Visits the cells whose centres it holds. A line, or a shape so thin that it could slip
    /// between centres, covers the cells along its outline.
    pub fn cover(&self, mut visit: impl FnMut(Cell)) {
        let closing = self.outline.first().filter(|_| self.closed);
        let edges = || self.outline.iter().zip(self.outline.iter().skip(1).chain(closing));
        let (low, high) = self.bounds();
        let area = edges().map(|(&a, &b)| low.turn(a, b)).sum::<f64>().abs() / 2.0;
        let thin = area < 0.99 * (high.x - low.x).max(high.y - low.y).max(1.0);
        if thin || !self.closed {
            // Drawn in a little, so that an edge along a cell's border stays out of the next cell.
            let middle = low.toward(high, 0.5);
            for (a, b) in edges() {
                let steps = (2.0 * a.distance(*b)).ceil().max(1.0);
                let points = (0..=steps as u32).map(|step| a.toward(*b, f64::from(step) / steps));
                points.for_each(|point| visit(Cell::at(point.toward(middle, 1e-9))));
            }
            return;
        }
        for row in Cell::at(low).y..=Cell::at(high).y {
            let y = f64::from(row) + 0.5;
            let cut = edges().filter(|(a, b)| (a.y <= y) != (b.y <= y));
            let mut xs: Vec<_> =
                cut.map(|(a, b)| a.toward(*b, (y - a.y) / (b.y - a.y)).x).collect();
            xs.sort_by(f64::total_cmp);
            for &[left, right] in xs.as_chunks().0 {
                let columns = (left - 0.5).ceil() as i32..(right - 0.5).ceil() as i32;
                columns.for_each(|column| visit(Cell::new(column, row)));
            }
        }
    }
}

/// Where a tile object's position lies within its picture, as shares of its width and height.
fn anchor(alignment: &str) -> [f64; 2] {
    if matches!(alignment, "" | "unspecified") {
        return [0.0, 1.0];
    }
    let share = |start, end| match (alignment.contains(start), alignment.contains(end)) {
        (true, _) => 0.0,
        (_, true) => 1.0,
        _ => 0.5,
    };
    [share("left", "right"), share("top", "bottom")]
}
