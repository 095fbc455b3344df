//! A level in its own colours.

use std::collections::HashMap;
use std::sync::Arc;

use crate::map::{Rect, Terrain, Topology, row_mask};
use crate::tiles::{Image, Look, Piece, Placement};
use crate::{Level, World};

type Rgba = [u8; 4];

/// Two shades for the terrain that lix have added, so that single bricks show.
const BRICK: [Rgba; 2] = [[236, 200, 120, 255], [196, 152, 84, 255]];

/// Of 255, how much of dug-out terrain still shows, so that a tunnel can be told from a cave.
const GHOST: u8 = 56;

const PATCH_WIDTH: i32 = 64;

/// A level's scenery, painted once, from which any moment of a game can be pictured.
#[derive(Debug)]
pub struct Art {
    /// The background and the gadgets, which terrain hides.
    behind: Image,
    /// The whole level before play, and its terrain then.
    untouched: Image,
    terrain: Terrain,
}

impl Art {
    /// Paints the level's tiles.
    pub fn new(level: &Level) -> Self {
        let topology = level.topology();
        let [red, green, blue] = level.settings.background;
        let mut behind =
            Image::filled(topology.x.length, topology.y.length, [red, green, blue, 255]);
        for gadget in &level.gadgets {
            let (frame, (x, y)) = (&gadget.model.frame, gadget.position);
            let area = Rect { x, y, width: frame.width, height: frame.height };
            draw(&mut behind, topology, area, |x, y, below| over(frame.at(x, y), below));
        }
        let mut untouched = paint(&level.tiles, topology, &mut HashMap::new());
        for (pixel, &below) in untouched.pixels.iter_mut().zip(&behind.pixels) {
            *pixel = over(*pixel, below);
        }
        Self { behind, untouched, terrain: level.terrain.clone() }
    }

    /// The map before play, without the lix.
    pub fn untouched(&self) -> &Image {
        &self.untouched
    }

    /// The parts of the map that look different in `world`, a state of the same level, each with
    /// its top left corner. A game changes little of a map, so these are quick to make and to show.
    pub fn patches(&self, world: &World) -> Vec<((i32, i32), Image)> {
        let (width, height) = (self.untouched.width, self.untouched.height);
        let mut patches = Vec::new();
        for y in (0..height).step_by(32) {
            for x in (0..width).step_by(PATCH_WIDTH as usize) {
                let (width, height) = (PATCH_WIDTH.min(width - x), 32.min(height - y));
                patches
                    .extend(self.patch(world, Rect { x, y, width, height }).map(|it| ((x, y), it)));
            }
        }
        patches
    }

    /// An `area` of at most 32 rows, unless nothing in it has changed.
    fn patch(&self, world: &World, area: Rect) -> Option<Image> {
        let on_map = row_mask(0..area.height) as u32;
        let changed =
            |x| (world.terrain.solid_rows(x, area.y) ^ self.terrain.solid_rows(x, area.y)) & on_map;
        (area.x..area.x + area.width).find(|&x| changed(x) != 0)?;
        let mut patch = Image::filled(area.width, area.height, [0; 4]);
        for x in area.x..area.x + area.width {
            let (changed, solid) = (changed(x), world.terrain.solid_rows(x, area.y));
            for (row, y) in (0..area.height).zip(area.y..) {
                let before @ [red, green, blue, _] = self.untouched.at(x, y);
                *patch.at_mut(x - area.x, row) = match (changed >> row & 1, solid >> row & 1) {
                    (0, _) => before,
                    (_, 0) => over([red, green, blue, GHOST], self.behind.at(x, y)),
                    _ => BRICK[y as usize % 2],
                };
            }
        }
        Some(patch)
    }
}

fn paint(
    tiles: &[Placement],
    topology: Topology,
    groups: &mut HashMap<*const Piece, Image>,
) -> Image {
    let mut canvas = Image::filled(topology.x.length, topology.y.length, [0; 4]);
    for tile in tiles {
        let key = Arc::as_ptr(&tile.piece);
        let image = match &tile.piece.look {
            Look::Image(image) => image,
            Look::Group(members) => {
                if !groups.contains_key(&key) {
                    let (width, height) = tile.piece.size();
                    let image = paint(members, Topology::flat(width, height), groups);
                    groups.insert(key, image);
                }
                &groups[&key]
            }
        };
        draw(&mut canvas, topology, tile.full_box(), |x, y, below| {
            let (column, row) = tile.source(x, y);
            match image.at(column, row) {
                colour if colour[3] > 0 && tile.dark => [0; 4],
                colour => over(colour, below),
            }
        });
    }
    canvas
}

/// Replaces each pixel under `area` by `mix` of its place in the area and its old colour.
fn draw(canvas: &mut Image, topology: Topology, area: Rect, mix: impl Fn(i32, i32, Rgba) -> Rgba) {
    for (rows, above) in topology.y.runs(area.y, area.height) {
        for (columns, before) in topology.x.runs(area.x, area.width) {
            for (y, row) in rows.clone().zip(above..) {
                for (x, column) in columns.clone().zip(before..) {
                    let pixel = canvas.at_mut(x, y);
                    *pixel = mix(column, row, *pixel);
                }
            }
        }
    }
}

fn over(top: Rgba, below: Rgba) -> Rgba {
    match top[3] {
        0 => below,
        255 => top,
        alpha => {
            let (top_weight, below_weight) =
                (u32::from(alpha), u32::from(below[3]) * u32::from(255 - alpha) / 255);
            let total = top_weight + below_weight;
            let mix = |channel: usize| {
                (u32::from(top[channel]) * top_weight + u32::from(below[channel]) * below_weight)
                    / total
            };
            [mix(0), mix(1), mix(2), total].map(|value| value as u8)
        }
    }
}
