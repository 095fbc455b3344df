//! Where the gadgets' trigger areas lie.

use std::ops::BitOrAssign;

use super::{Rect, Topology};
use crate::tiles::GadgetKind;

/// A set of gadget kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks(u8);

impl Marks {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn has(self, kind: GadgetKind) -> bool {
        self.0 >> kind as u8 & 1 != 0
    }
}

impl BitOrAssign for Marks {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The marks of every pixel, and a coarse map of the places where none need be looked up.
#[derive(Debug)]
pub(crate) struct MarkMap {
    topology: Topology,
    pixels: Vec<u8>,
    /// Row by row, a cell for each square of side [`Self::REACH`].
    calm: Vec<bool>,
    cells_across: u32,
}

impl MarkMap {
    /// How far from a calm place there is sure to be no mark, seam or deadly edge.
    pub const REACH: i32 = 8;

    pub fn new(topology: Topology, areas: impl Iterator<Item = (GadgetKind, Rect)>) -> Self {
        let (width, height) = (topology.x.length, topology.y.length);
        // A cell is calm only with a whole cell beside it on the map. The open bottom is harmless
        // for longer than that.
        let across = width / Self::REACH;
        let down = height / Self::REACH - i32::from(topology.y.wraps);
        let is_inner = |cell| cell >= across && (1..across - 1).contains(&(cell % across));
        let mut calm: Vec<bool> = (0..across * down).map(is_inner).collect();
        let mut pixels = vec![0; (width * height) as usize];
        for (kind, area) in areas {
            for (rows, _) in topology.y.runs(area.y, area.height.min(Topology::FAR)).take(2) {
                for (columns, _) in topology.x.runs(area.x, area.width.min(Topology::FAR)).take(2) {
                    for y in rows.clone() {
                        let run = (y * width + columns.start) as usize
                            ..(y * width + columns.end) as usize;
                        pixels[run].iter_mut().for_each(|marks| *marks |= 1 << kind as u8);
                    }
                    let near = |run: &std::ops::Range<i32>, cells: i32| {
                        (run.start / Self::REACH - 1).max(0)
                            ..((run.end - 1) / Self::REACH + 2).min(cells)
                    };
                    for row in near(&rows, down) {
                        near(&columns, across)
                            .for_each(|cell| calm[(row * across + cell) as usize] = false);
                    }
                }
            }
        }
        Self { topology, pixels, calm, cells_across: across as u32 }
    }

    #[inline]
    pub fn at(&self, x: i32, y: i32) -> Marks {
        let width = self.topology.x.length as usize;
        let row = self.topology.y.on_map(y);
        Marks(row.map_or(0, |y| self.pixels[y as usize * width + self.topology.x.column(x)]))
    }

    /// Whether a lix here can move by up to [`Self::REACH`] on each axis and meet nothing.
    #[inline]
    pub fn is_calm(&self, x: i32, y: i32) -> bool {
        let (column, row) = (x as u32 / Self::REACH as u32, y as u32 / Self::REACH as u32);
        let cell = u64::from(row) * u64::from(self.cells_across) + u64::from(column);
        column < self.cells_across
            && usize::try_from(cell).is_ok_and(|cell| self.calm.get(cell) == Some(&true))
    }
}
