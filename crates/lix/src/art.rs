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

    /// The map as it is in `world`, a state of the same level, without the lix.
    pub fn picture(&self, world: &World) -> Image {
        let mut picture = self.untouched.clone();
        for top in (0..picture.height).step_by(32) {
            let on_map = row_mask(0..picture.height - top) as u32;
            for x in 0..picture.width {
                let solid = world.terrain.solid_rows(x, top);
                let mut changed = (solid ^ self.terrain.solid_rows(x, top)) & on_map;
                while changed != 0 {
                    let row = changed.trailing_zeros();
                    let y = top + row as i32;
                    let [red, green, blue, _] = picture.at(x, y);
                    *picture.at_mut(x, y) = match solid >> row & 1 {
                        0 => over([red, green, blue, GHOST], self.behind.at(x, y)),
                        _ => BRICK[y as usize % 2],
                    };
                    changed &= changed - 1;
                }
            }
        }
        picture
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
