//! Coordinates on a map that may wrap.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub length: i32,
    pub wraps: bool,
}

impl Axis {
    #[inline]
    pub fn contains(self, at: i32) -> bool {
        (at as u32) < self.length as u32
    }

    #[inline]
    pub fn wrap(self, at: i32) -> i32 {
        if self.wraps && !self.contains(at) { at.rem_euclid(self.length) } else { at }
    }

    /// Where a write at `at` lands, unless it is off the map.
    #[inline]
    pub fn on_map(self, at: i32) -> Option<i32> {
        Some(self.wrap(at)).filter(|&at| self.contains(at))
    }

    /// The column that a read at `at` sees. Without wrapping, the edge goes on outwards.
    #[inline]
    pub fn column(self, at: i32) -> usize {
        self.wrap(at).clamp(0, self.length - 1) as usize
    }

    /// The shortest way from one coordinate to another.
    #[inline]
    pub fn offset(self, from: i32, to: i32) -> i32 {
        let direct = to - from;
        if self.wraps && 2 * direct.abs() > self.length {
            direct - self.length * direct.signum()
        } else {
            direct
        }
    }

    /// The shifts at which the map's contents repeat near the map.
    pub fn repeats(self) -> impl Iterator<Item = i32> {
        [0, -self.length, self.length].into_iter().take(if self.wraps { 3 } else { 1 })
    }

    /// The parts of the map that `size` pixels from `start` cover, each with the number of pixels
    /// before it.
    pub fn runs(self, start: i32, size: i32) -> impl Iterator<Item = (Range<i32>, i32)> {
        let first = self.wrap(start);
        let laps = if self.wraps { (first + size) / self.length } else { 0 };
        (0..=laps).filter_map(move |lap| {
            let start = first - lap * self.length;
            let run = start.max(0)..(start + size).min(self.length);
            (!run.is_empty()).then(|| (run.clone(), run.start - start))
        })
    }

    #[inline]
    fn spans(self, start: i32, size: i32, at: i32) -> bool {
        (0..size).contains(&self.wrap(at - start))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Topology {
    pub x: Axis,
    pub y: Axis,
}

impl Topology {
    /// Further out than this nothing reaches the map, and sums of coordinates cannot overflow.
    pub const FAR: i32 = 1 << 28;

    pub fn flat(width: i32, height: i32) -> Self {
        Self { x: Axis { length: width, wraps: false }, y: Axis { length: height, wraps: false } }
    }

    pub fn wrap(self, (x, y): (i32, i32)) -> (i32, i32) {
        (self.x.wrap(x).clamp(-Self::FAR, Self::FAR), self.y.wrap(y).clamp(-Self::FAR, Self::FAR))
    }

    #[inline]
    pub fn is_inside(self, area: Rect, x: i32, y: i32) -> bool {
        self.x.spans(area.x, area.width, x) && self.y.spans(area.y, area.height, y)
    }

    /// Whether two rectangles, neither empty, share a pixel.
    pub fn touch(self, a: Rect, b: Rect) -> bool {
        (self.x.spans(a.x, a.width, b.x) || self.x.spans(b.x, b.width, a.x))
            && (self.y.spans(a.y, a.height, b.y) || self.y.spans(b.y, b.height, a.y))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }

    /// The box around both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }

    pub fn pixels(self) -> u64 {
        self.width as u64 * self.height as u64
    }
}

/// A word of 64 rows, moved `down` rows. Row 0 is the lowest bit.
#[inline]
pub(crate) fn shifted(rows: u64, down: i32) -> u64 {
    if down >= 0 {
        rows.unbounded_shl(down as u32)
    } else {
        rows.unbounded_shr(down.unsigned_abs())
    }
}

/// Those of the rows `0..64` that are in `rows`.
#[inline]
pub(crate) fn row_mask(rows: Range<i32>) -> u64 {
    shifted(u64::MAX, rows.start.max(0)) & shifted(u64::MAX, (rows.end - 64).min(0))
}
