//! Geometry.

/// A position `[x, y]` in scene units, with y growing downwards.
pub type Point = [f32; 2];

/// A rectangle with upright sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The left side.
    pub x: f32,
    /// The top side.
    pub y: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }
}

/// An outline, to be filled or stroked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rect(Rect),
    /// A circle.
    Circle {
        /// Its middle.
        centre: Point,
        /// Half its width.
        radius: f32,
    },
    /// Points joined in order, with the ends left open.
    Line(Vec<Point>),
    /// Points joined in order, and the last to the first.
    Polygon(Vec<Point>),
}

impl Shape {
    /// A circle.
    pub const fn circle(centre: Point, radius: f32) -> Self {
        Self::Circle { centre, radius }
    }

    /// An open polyline.
    pub fn line(points: impl IntoIterator<Item = Point>) -> Self {
        Self::Line(points.into_iter().collect())
    }

    /// A closed polygon.
    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        Self::Polygon(points.into_iter().collect())
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

/// Scales about the origin, then shifts.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub shift: Point,
    pub scale: f32,
}

impl Placement {
    pub fn point(self, [x, y]: Point) -> Point {
        [self.shift[0] + x * self.scale, self.shift[1] + y * self.scale]
    }

    pub fn rect(self, rect: Rect) -> Rect {
        let [x, y] = self.point([rect.x, rect.y]);
        Rect::new(x, y, rect.width * self.scale, rect.height * self.scale)
    }

    pub fn apply(self, shape: &mut Shape) {
        match shape {
            Shape::Rect(rect) => *rect = self.rect(*rect),
            Shape::Circle { centre, radius } => {
                *centre = self.point(*centre);
                *radius *= self.scale;
            }
            Shape::Line(points) | Shape::Polygon(points) => {
                points.iter_mut().for_each(|point| *point = self.point(*point));
            }
        }
    }
}
