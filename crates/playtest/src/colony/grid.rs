//! Numbers the squares of a map, once for each facing.

use crate::{Facing, Layout, Pose};

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    shift: u32,
    columns: i32,
    rows: i32,
}

impl Grid {
    /// `side` is rounded down to a power of two.
    pub fn new(layout: &Layout, side: i32) -> Self {
        let shift = side.max(1).ilog2();
        let cells = |length: i32| ((length - 1) >> shift) + 1;
        Self { shift, columns: cells(layout.width), rows: cells(layout.height) }
    }

    pub fn len(self) -> usize {
        (2 * self.columns * self.rows) as usize
    }

    /// A pose off the map counts as in the nearest square. The lowest bit is the facing.
    #[inline]
    pub fn node(self, pose: Pose) -> usize {
        let column = (pose.x >> self.shift).min(self.columns - 1).max(0);
        let row = (pose.y >> self.shift).min(self.rows - 1).max(0);
        (2 * (row * self.columns + column)) as usize + usize::from(pose.facing == Facing::Right)
    }

    /// A node and those under it.
    pub fn downwards(self, node: u32) -> impl Iterator<Item = u32> {
        (node..self.len() as u32).step_by(2 * self.columns as usize)
    }

    /// The node of the square that this one faces.
    pub fn ahead(self, node: u32) -> Option<u32> {
        let sign = if node % 2 == 1 { 1 } else { -1 };
        (0..self.columns)
            .contains(&(node as i32 / 2 % self.columns + sign))
            .then(|| node.wrapping_add_signed(2 * sign))
    }

    pub fn corner(self, node: usize) -> Pose {
        let cell = node as i32 / 2;
        let facing = if node % 2 == 1 { Facing::Right } else { Facing::Left };
        Pose {
            x: (cell % self.columns) << self.shift,
            y: (cell / self.columns) << self.shift,
            facing,
        }
    }
}
