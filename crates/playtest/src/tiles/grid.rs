//! The map.

/// What a cell holds. Lemmings pass through all that come before `Earth`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tile {
    Air,
    Hatch,
    Exit,
    Earth,
    Steel,
}

/// The cells, in a frame one cell thick that spares the physics any test for the edge: steel at
/// the sides and top, and air below.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Grid {
    stride: i32,
    height: i32,
    tiles: Vec<Tile>,
}

impl Grid {
    /// `rows` are equally long, and there is at least one.
    pub fn new(rows: &[Vec<Tile>]) -> Self {
        let width = rows[0].len();
        let (top, bottom) = (vec![Tile::Steel; width], vec![Tile::Air; width]);
        let framed = |row: &Vec<Tile>| [&[Tile::Steel], &row[..], &[Tile::Steel]].concat();
        let tiles = [&top].into_iter().chain(rows).chain([&bottom]).flat_map(framed).collect();
        Self { stride: width as i32 + 2, height: rows.len() as i32, tiles }
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.height
    }

    #[inline]
    pub fn tile(&self, x: i32, y: i32) -> Tile {
        self.tiles[self.index(x, y)]
    }

    #[inline]
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.tile(x, y) >= Tile::Earth
    }

    /// Turns the cell into `new` if it holds `old`.
    #[inline]
    pub fn replace(&mut self, x: i32, y: i32, old: Tile, new: Tile) {
        let index = self.index(x, y);
        if self.tiles[index] == old {
            self.tiles[index] = new;
        }
    }

    #[inline]
    fn index(&self, x: i32, y: i32) -> usize {
        ((y + 1) * self.stride + x + 1) as usize
    }
}

// A derived `clone_from` would allocate.
impl Clone for Grid {
    fn clone(&self) -> Self {
        Self { tiles: self.tiles.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.stride, self.height) = (source.stride, source.height);
        self.tiles.clone_from(&source.tiles);
    }
}
