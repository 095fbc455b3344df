//! Maps made of square cells.

use std::f64::consts::SQRT_2;

use crate::{MapError, NearestFirst, Point};

/// A cell of a [`Grid`]. It covers the square from (`x`, `y`) to (`x` + 1, `y` + 1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from the left.
    pub x: i32,
    /// The row, from the top.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that covers `point`.
    pub fn at(point: Point) -> Self {
        Self::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    /// The middle of the cell.
    pub fn centre(self) -> Point {
        Point::new(f64::from(self.x) + 0.5, f64::from(self.y) + 0.5)
    }

    /// The cell `dx` to the right and `dy` down.
    #[must_use]
    #[inline]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add(dx), self.y.wrapping_add(dy))
    }

    /// Every cell of the rectangle from this corner to `last`, row by row.
    pub fn through(self, last: Self) -> impl Iterator<Item = Self> {
        (self.y..=last.y).flat_map(move |y| (self.x..=last.x).map(move |x| Self::new(x, y)))
    }
}

/// A rectangle of cells, each open or blocked. Everything outside it is blocked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    room: Vec<u8>,
}

impl Grid {
    /// The most cells in a grid: 4,096 by 4,096.
    pub(crate) const MAX_CELLS: usize = 1 << 24;

    /// [`Grid::room`] counts no higher than this.
    pub const MAX_ROOM: u8 = 4;

    /// A grid whose open cells are those for which `is_open` is true.
    pub fn new(
        width: usize,
        height: usize,
        is_open: impl Fn(Cell) -> bool,
    ) -> Result<Self, MapError> {
        Self::check_size(width, height)?;
        let mut grid = Self { width, height, room: Vec::new() };
        grid.room = grid.cells().map(|cell| is_open(cell).into()).collect();
        grid.room = grid.cells().map(|cell| grid.measure_room(cell)).collect();
        Ok(grid)
    }

    pub(crate) fn check_size(width: usize, height: usize) -> Result<(), MapError> {
        if (1..=Self::MAX_CELLS).contains(&width.saturating_mul(height)) {
            return Ok(());
        }
        let most = Self::MAX_CELLS;
        Err(MapError::new(format!("a grid has 1 to {most} cells, but this is {width} by {height}")))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::new(0, 0).through(Cell::new(self.width as i32 - 1, self.height as i32 - 1))
    }

    /// The position of `cell` in [`Grid::cells`]; `None` outside the grid.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The reverse of [`Grid::index`].
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, self.width as u32);
        Cell::new((index % width) as i32, (index / width) as i32)
    }

    /// Whether `cell` can be walked on.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.room(cell) > 0
    }

    /// The side of the largest square unit that can stand on `cell`: 0 if it is blocked. A unit
    /// is centred on its cell; one with an even side reaches further right and down.
    #[inline]
    pub fn room(&self, cell: Cell) -> u8 {
        self.index(cell).map_or(0, |index| self.room[index])
    }

    /// Opens or blocks `cell`. Outside the grid nothing changes.
    pub fn set_open(&mut self, cell: Cell, open: bool) {
        let Some(index) = self.index(cell) else { return };
        self.room[index] = open.into();
        for near in cell.offset(-2, -2).through(cell.offset(1, 1)) {
            if let Some(index) = self.index(near) {
                self.room[index] = self.measure_room(near);
            }
        }
    }

    fn measure_room(&self, cell: Cell) -> u8 {
        let fits = |&side: &i32| {
            let (back, ahead) = ((side - 1) / 2, side / 2);
            (-back..=ahead).all(|dy| (-back..=ahead).all(|dx| self.is_open(cell.offset(dx, dy))))
        };
        (1..=Self::MAX_ROOM.into()).take_while(fits).count() as u8
    }

    /// The cells to which a unit `size` cells wide can step from `from`: eight directions,
    /// straight ones first, never across a blocked corner.
    #[inline]
    pub fn steps(&self, from: Cell, size: u8) -> impl Iterator<Item = Cell> + use<> {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let mut fits = 0_u8;
        for (bit, (dx, dy)) in STEPS.into_iter().enumerate() {
            fits |= u8::from(self.room(from.offset(dx, dy)) >= size.max(1)) << bit;
        }
        // Each diagonal lies between a straight step and the next one round.
        let straight = fits & 0xf;
        let mut allowed = straight | fits & (straight & (straight >> 1 | straight << 3)) << 4;
        std::iter::from_fn(move || {
            let (dx, dy) = *STEPS.get(allowed.trailing_zeros() as usize)?;
            allowed &= allowed - 1;
            Some(from.offset(dx, dy))
        })
    }

    /// The length of the shortest walk by [`Grid::steps`], a diagonal counting √2, as in the
    /// Moving AI benchmarks; `None` if there is none.
    pub fn distance(&self, from: Cell, to: Cell) -> Option<f64> {
        let octile = |a: Cell, b: Cell| {
            let (dx, dy) = (a.x.abs_diff(b.x), a.y.abs_diff(b.y));
            f64::from(dx.max(dy)) + (SQRT_2 - 1.0) * f64::from(dx.min(dy))
        };
        let start = self.index(from).filter(|_| self.is_open(from))?;
        let mut walked = vec![f64::INFINITY; self.room.len()];
        let mut queue = NearestFirst::default();
        walked[start] = 0.0;
        queue.push(0.0, start as u32);
        while let Some(index) = queue.pop() {
            let (cell, so_far) = (self.cell(index as usize), walked[index as usize]);
            if cell == to {
                return Some(so_far);
            }
            for next in self.steps(cell, 1) {
                let (index, length) = (self.index(next)?, so_far + octile(cell, next));
                // The margin keeps rounding from reopening a cell for an equal walk.
                if length < walked[index] - 1e-6 {
                    walked[index] = length;
                    queue.push(length + octile(next, to), index as u32);
                }
            }
        }
        None
    }
}
