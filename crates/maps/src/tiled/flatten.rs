//! A Tiled map's layers, pressed into one grid.

use std::collections::BTreeSet;

use super::blocker::{self, Blocker, same_name};
use super::document::{Document, Layer, Object, TILE_BITS, TileData};
use super::shape::Shape;
use crate::{Cell, Grid, Ground, Map, Marker, Point};

/// The most cells that all layers and blocking objects may cover between them.
const MAX_WORK: f64 = 16.0 * Grid::MAX_CELLS as f64;

/// A layer, with what it takes from the groups around it.
struct Placed<'a> {
    layer: &'a Layer,
    /// Its offset, in cells.
    shift: Point,
    blocks: bool,
}

pub fn flatten(document: &Document, blockers: &[Blocker]) -> Result<Map, String> {
    if !matches!(document.orientation.as_str(), "orthogonal" | "isometric") {
        return Err(format!(
            "only orthogonal and isometric maps are grids of squares, but this is {}",
            document.orientation
        ));
    }
    if ![document.tilewidth, document.tileheight].iter().all(|side| (1.0..=1e6).contains(side)) {
        return Err("tiles must be from 1 to a million pixels wide and high".into());
    }
    let layers = place_layers(document, blockers);
    blocker::check(blockers, document, &Vec::from_iter(layers.iter().map(|placed| placed.layer)))?;
    let mut canvas = Canvas::new(document, &layers, blockers)?;
    for placed in &layers {
        canvas
            .add_layer(placed)
            .map_err(|cause| format!("layer `{}`: {cause}", placed.layer.name))?;
    }
    let Canvas { origin, width, height, blocked, tiled, markers, .. } = canvas;
    let empty_blocks = blockers.contains(&Blocker::Empty);
    let is_open = |cell: Cell| {
        let index = cell.y as usize * width + cell.x as usize;
        !blocked[index] && (tiled[index] || !empty_blocks)
    };
    let grid = Grid::new(width, height, is_open).map_err(|error| error.cause)?;
    Ok(Map { ground: Ground::Grid(grid), origin, markers })
}

fn place_layers<'a>(document: &'a Document, blockers: &[Blocker]) -> Vec<Placed<'a>> {
    let place = |layer: &'a Layer, outer: Point, outer_blocks: bool| {
        let (x, y) = (layer.offsetx / document.tilewidth, layer.offsety / document.tileheight);
        // Offsets are on the screen, where an isometric map's axes run diagonally.
        let (x, y) = if document.orientation == "isometric" { (y + x, y - x) } else { (x, y) };
        let blocks = outer_blocks || blockers.iter().any(|blocker| names(blocker, layer));
        Placed { layer, shift: Point::new(outer.x + x, outer.y + y), blocks }
    };
    let top = document.layers.iter().rev().map(|layer| place(layer, Point::default(), false));
    let (mut pending, mut placed): (Vec<_>, _) = (top.collect(), Vec::new());
    while let Some(group) = pending.pop() {
        let inner = group.layer.layers.iter().rev();
        pending.extend(inner.map(|layer| place(layer, group.shift, group.blocks)));
        placed.push(group);
    }
    placed
}

fn names(blocker: &Blocker, layer: &Layer) -> bool {
    matches!(blocker, Blocker::Layer(name) if same_name(name, &layer.name))
        || blocker.matches(&layer.properties)
}

/// The grid as it is being painted.
struct Canvas<'a> {
    document: &'a Document,
    blockers: &'a [Blocker],
    /// Tiles that block for a property or a shape, by global number.
    solid_tiles: BTreeSet<u32>,
    origin: Point,
    width: usize,
    height: usize,
    blocked: Vec<bool>,
    tiled: Vec<bool>,
    markers: Vec<Marker>,
    work: f64,
}

impl<'a> Canvas<'a> {
    fn new(
        document: &'a Document,
        layers: &[Placed],
        blockers: &'a [Blocker],
    ) -> Result<Self, String> {
        let (origin, width, height) = match chunk_bounds(layers) {
            Some(bounds) if document.infinite => bounds,
            _ => (Point::default(), document.width, document.height),
        };
        Grid::check_size(width, height).map_err(|error| error.cause)?;
        let mut solid_tiles = BTreeSet::new();
        for tileset in &document.tilesets {
            for (id, tile) in &tileset.tiles.0 {
                let shaped = tile.objectgroup.as_ref().is_some_and(|it| !it.objects.is_empty());
                if shaped && blockers.contains(&Blocker::Shapes)
                    || blockers.iter().any(|blocker| blocker.matches(&tile.properties))
                {
                    solid_tiles.insert(tileset.firstgid.saturating_add(*id));
                }
            }
        }
        let (blocked, tiled) = (vec![false; width * height], vec![false; width * height]);
        let (markers, work) = (Vec::new(), 0.0);
        Ok(Self {
            document,
            blockers,
            solid_tiles,
            origin,
            width,
            height,
            blocked,
            tiled,
            markers,
            work,
        })
    }

    fn spend(&mut self, cells: f64) -> Result<(), String> {
        self.work += cells;
        if self.work <= MAX_WORK {
            return Ok(());
        }
        Err(format!("the layers and blocking objects cover more than {MAX_WORK} cells in all"))
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    fn is_solid(&self, gid: u32) -> bool {
        let gid = gid & TILE_BITS;
        let listed =
            |it: &_| matches!(it, &Blocker::Tiles(low, high) if (low..=high).contains(&gid));
        self.solid_tiles.contains(&gid) || self.blockers.iter().any(listed)
    }

    fn add_layer(&mut self, placed: &Placed) -> Result<(), String> {
        let layer = placed.layer;
        let shift = Point::new(placed.shift.x - self.origin.x, placed.shift.y - self.origin.y);
        let corner = Cell::at(Point::new(shift.x + 0.5, shift.y + 0.5));
        if let Some(data) = layer.data.as_ref().filter(|_| !self.document.infinite) {
            self.add_tiles(placed, data, corner, self.width, self.height)?;
        }
        for chunk in &layer.chunks {
            let corner = corner.offset(chunk.x, chunk.y);
            self.add_tiles(placed, &chunk.data, corner, chunk.width.into(), chunk.height.into())?;
        }
        layer.objects.iter().try_for_each(|object| self.add_object(object, shift, placed.blocks))
    }

    fn add_tiles(
        &mut self,
        placed: &Placed,
        data: &TileData,
        corner: Cell,
        width: usize,
        height: usize,
    ) -> Result<(), String> {
        // A chunk may claim a size that its map does not have.
        Grid::check_size(width.max(1), height.max(1)).map_err(|error| error.cause)?;
        self.spend(width as f64 * height as f64)?;
        let gids = data.decode(&placed.layer.compression, width * height)?;
        for (slot, &gid) in gids.iter().enumerate().filter(|&(_, gid)| gid & TILE_BITS != 0) {
            let cell = corner.offset((slot % width) as i32, (slot / width) as i32);
            if let Some(index) = self.index(cell) {
                self.tiled[index] = true;
                self.blocked[index] |= placed.blocks || self.is_solid(gid);
            }
        }
        Ok(())
    }

    fn add_object(&mut self, object: &Object, shift: Point, blocks: bool) -> Result<(), String> {
        let shape = Shape::of(object, self.document, shift);
        if blocks
            || object.gid.is_some_and(|gid| self.is_solid(gid))
            || self.blockers.iter().any(|blocker| blocker.matches(&object.properties))
        {
            self.spend(shape.work())?;
            shape.cover(|cell| {
                if let Some(index) = self.index(cell) {
                    self.blocked[index] = true;
                }
            });
        }
        let (low, high) = shape.bounds();
        self.markers.push(Marker {
            name: object.name.clone().unwrap_or_default(),
            class: object.class.clone().unwrap_or_default(),
            position: low.toward(high, 0.5),
            properties: object.properties.0.clone(),
        });
        Ok(())
    }
}

/// The top left corner, width and height of the box around every chunk.
fn chunk_bounds(layers: &[Placed]) -> Option<(Point, usize, usize)> {
    let boxes = layers.iter().flat_map(|Placed { layer, shift, .. }| {
        layer.chunks.iter().map(|chunk| {
            let x = (f64::from(chunk.x) + shift.x + 0.5).floor();
            let y = (f64::from(chunk.y) + shift.y + 0.5).floor();
            [x, y, x + f64::from(chunk.width), y + f64::from(chunk.height)]
        })
    });
    let [left, top, right, bottom] =
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some((Point::new(left, top), (right - left) as usize, (bottom - top) as usize))
}
