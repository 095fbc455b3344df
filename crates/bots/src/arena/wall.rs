//! A wall, as users give it.

/// A straight wall with round ends. If its ends coincide it is a round post.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// One end of its middle line.
    pub from: [f32; 2],
    /// The other end.
    pub to: [f32; 2],
    /// Its full thickness, which may be 0.
    pub thickness: f32,
}

impl Wall {
    /// A wall whose middle line runs between two points.
    pub fn new(from: [f32; 2], to: [f32; 2], thickness: f32) -> Self {
        Self { from, to, thickness }
    }
}
