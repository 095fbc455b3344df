//! Pieces of terrain, single or grouped, and their places in a level.

use std::sync::{Arc, OnceLock};

use super::{Allowance, Bitmap, Image, TooComplex};
use crate::map::{Rect, Topology};

/// A terrain tile or a group of them.
#[derive(Debug)]
pub(crate) struct Piece {
    pub look: Look,
    upright: Shape,
    /// The seven other orientations, each made on first use.
    turned: [OnceLock<Shape>; 7],
    depth: u32,
}

/// Where a piece gets its colours.
#[derive(Debug)]
pub(crate) enum Look {
    Image(Image),
    /// The members, placed from the corner of the cropped group.
    Group(Vec<Placement>),
}

#[derive(Debug)]
struct Shape {
    bitmap: Bitmap,
    tight_box: Option<Rect>,
}

impl From<Bitmap> for Shape {
    fn from(bitmap: Bitmap) -> Self {
        Self { tight_box: bitmap.tight_box(), bitmap }
    }
}

impl Piece {
    pub fn new(image: Image, steel: bool) -> Self {
        let bitmap = Bitmap::from_fn(image.width, image.height, |x, y| {
            let solid = image.at(x, y)[3] != 0;
            (solid, solid && steel)
        });
        Self {
            look: Look::Image(image),
            upright: bitmap.into(),
            turned: Default::default(),
            depth: 0,
        }
    }

    /// Paints the members into one piece, cropped to what stays solid, and tells where it lies
    /// among them. `None` if nothing stays solid.
    pub fn group(
        mut members: Vec<Placement>,
        allowance: &mut Allowance,
    ) -> Result<Option<(Arc<Self>, Rect)>, TooComplex> {
        let depth = 1 + members.iter().map(|member| member.piece.depth).max().unwrap_or(0);
        Allowance::nest(depth)?;
        let light = members.iter().filter(|member| !member.dark);
        let Some(bounds) = light.filter_map(Placement::tight_box).reduce(Rect::union) else {
            return Ok(None);
        };
        // Bitmaps are stored in bands of 64 rows, however flat they are.
        allowance.store_group(Rect { height: bounds.height.max(64), ..bounds }.pixels())?;
        members.iter_mut().for_each(|member| member.shift(-bounds.x, -bounds.y));
        let canvas =
            Placement::paint_all(&members, Topology::flat(bounds.width, bounds.height), allowance)?;
        Ok(canvas.tight_box().map(|crop| {
            members.iter_mut().for_each(|member| member.shift(-crop.x, -crop.y));
            let upright = canvas.cropped(crop).into();
            let piece =
                Self { look: Look::Group(members), upright, turned: Default::default(), depth };
            (Arc::new(piece), crop.moved(bounds.x, bounds.y))
        }))
    }

    pub fn size(&self) -> (i32, i32) {
        (self.upright.bitmap.width, self.upright.bitmap.height)
    }
}

/// A piece in a level or in a group.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    pub piece: Arc<Piece>,
    x: i32,
    y: i32,
    flipped: bool,
    /// Clockwise quarter turns, made after the flip.
    turns: usize,
    /// Whether it erases.
    pub dark: bool,
    pub no_overwrite: bool,
}

impl Placement {
    pub fn new(piece: Arc<Piece>, position: (i32, i32), modifiers: &str) -> Self {
        let (x, y) = Topology::flat(0, 0).wrap(position);
        let count = |letter| modifiers.matches(letter).count();
        let (flipped, dark, no_overwrite) =
            (count('f') % 2 == 1, count('d') % 2 == 1, count('n') % 2 == 1);
        Self { piece, x, y, flipped, turns: count('r') % 4, dark, no_overwrite }
    }

    /// Paints `tiles`, in order, onto air.
    pub fn paint_all(
        tiles: &[Self],
        topology: Topology,
        allowance: &mut Allowance,
    ) -> Result<Bitmap, TooComplex> {
        let mut canvas = Bitmap::air(topology.x.length, topology.y.length);
        for tile in tiles {
            allowance.paint(tile.full_box().pixels())?;
            canvas.paint(topology, &tile.shape().bitmap, (tile.x, tile.y), tile.dark);
        }
        Ok(canvas)
    }

    /// The box around the whole image.
    pub fn full_box(&self) -> Rect {
        let (width, height) = self.piece.size();
        let (width, height) = if self.turns % 2 == 1 { (height, width) } else { (width, height) };
        Rect { x: self.x, y: self.y, width, height }
    }

    /// The box around the solid pixels, if there are any.
    pub fn tight_box(&self) -> Option<Rect> {
        self.shape().tight_box.map(|tight| tight.moved(self.x, self.y))
    }

    /// The pixel of the upright piece that shows at (x, y) of the placed one.
    pub fn source(&self, x: i32, y: i32) -> (i32, i32) {
        let (width, height) = self.piece.size();
        let (column, row) = match self.turns {
            0 => (x, y),
            1 => (y, height - 1 - x),
            2 => (width - 1 - x, height - 1 - y),
            _ => (width - 1 - y, x),
        };
        (column, if self.flipped { height - 1 - row } else { row })
    }

    fn shift(&mut self, x: i32, y: i32) {
        (self.x, self.y) = (self.x + x, self.y + y);
    }

    fn shape(&self) -> &Shape {
        let upright = &self.piece.upright;
        let Some(index) = (self.turns * 2 + usize::from(self.flipped)).checked_sub(1) else {
            return upright;
        };
        self.piece.turned[index].get_or_init(|| {
            let Rect { width, height, .. } = self.full_box();
            let pixel = |x, y| {
                let (column, row) = self.source(x, y);
                upright.bitmap.at(column, row)
            };
            Bitmap::from_fn(width, height, pixel).into()
        })
    }
}
