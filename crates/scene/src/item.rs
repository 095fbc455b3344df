//! The things that a viewer must know how to paint.

use crate::shape::Placement;
use crate::{Cells, Ink, Point, Rect, Shape, Sprite};

/// Which part of a line of text sits at its position. Vertically, text is always centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// Its left end.
    Start,
    /// Its middle.
    Middle,
    /// Its right end.
    End,
}

/// One thing to paint. Make them through the methods of [`Scene`](crate::Scene).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Item {
    /// The inside of a shape.
    Fill {
        /// Where.
        shape: Shape,
        /// What it is.
        ink: Ink,
    },
    /// The outline of a shape, with round joins.
    Stroke {
        /// Where.
        shape: Shape,
        /// The thickness of the line.
        width: f32,
        /// The length of each dash and of each gap, or `None` for an unbroken line.
        dash: Option<f32>,
        /// What it is.
        ink: Ink,
    },
    /// One line of text.
    Text {
        /// Where the anchor sits.
        at: Point,
        /// The font size.
        size: f32,
        /// Which part of the text sits at `at`.
        anchor: Anchor,
        /// The words.
        text: String,
        /// What it is.
        ink: Ink,
    },
    /// Art stretched over a rectangle, with hard edges between its pixels.
    Sprite {
        /// The art.
        sprite: Sprite,
        /// Where.
        to: Rect,
    },
    /// A grid stretched over a rectangle.
    Cells {
        /// The grid.
        cells: Cells,
        /// Where.
        to: Rect,
    },
}

impl Item {
    pub(crate) fn placed(mut self, placement: Placement) -> Self {
        match &mut self {
            Self::Fill { shape, .. } => placement.apply(shape),
            Self::Stroke { shape, width, dash, .. } => {
                placement.apply(shape);
                *width *= placement.scale;
                *dash = dash.map(|length| length * placement.scale);
            }
            Self::Text { at, size, .. } => {
                *at = placement.point(*at);
                *size *= placement.scale;
            }
            Self::Sprite { to, .. } | Self::Cells { to, .. } => *to = placement.rect(*to),
        }
        self
    }
}
