//! The thesis's playing field (its section 2.3): sticks strewn at random inside a border.

use std::f32::consts::PI;

use formicary_search::Stream;

use super::{ATTEMPTS, Fields, Layout, between, free_place};
use crate::arena::{Arena, Field, Point, Wall};
use crate::design::Design;
use crate::error::Error;

/// A field of `sticks` sticks. Those in which the goal cannot be reached are drawn again.
pub fn draw(
    design: &Design,
    fields: &Fields,
    sticks: u32,
    stream: &mut Stream,
) -> Result<Field, Error> {
    let size = Point::from(fields.size);
    let nearest = fields.nearest.min(0.5 * size.length());
    // As shares of the field, for the start and for the goal.
    let zones = match fields.layout {
        Layout::Anywhere => [[(0.0, 0.0), (1.0, 1.0)]; 2],
        Layout::LeftToRight => [[(0.1, 0.5), (0.1, 0.5)], [(0.75, 0.05), (0.95, 0.95)]],
    };
    let zones = zones.map(|zone| zone.map(|(x, y)| Point::new(x * size.x, y * size.y)));
    for _ in 0..ATTEMPTS {
        let arena =
            Arena::bordered(fields.size, (0..sticks).map(|_| stick(fields, stream)), design)?;
        let mut pairs = (0..ATTEMPTS).map_while(|_| {
            let [start, goal] = zones.map(|zone| free_place(zone, stream, |at| arena.fits(at)));
            start.zip(goal)
        });
        let apart = |(start, goal): &(Point, Point)| (*goal - *start).length();
        let Some((start, goal)) =
            pairs.find(|ends| (nearest..=fields.farthest).contains(&apart(ends)))
        else {
            continue;
        };
        let turned = fields.layout == Layout::Anywhere;
        let heading = if turned { between(stream, -180.0, 180.0) } else { 0.0 };
        match Field::new(arena, fields.trip(start.into(), heading, goal.into())) {
            Err(Error::UnreachableGoal { .. }) => {}
            result => return result,
        }
    }
    Err(Error::NoRoom { nearest, radius: design.body.radius })
}

fn stick(fields: &Fields, stream: &mut Stream) -> Wall {
    let centre = Point::from(fields.size.map(|side| between(stream, 0.0, side)));
    let half_line = (fields.wall_length - fields.wall_thickness).max(0.0) / 2.0;
    let half = Point::at_angle(between(stream, 0.0, PI)) * half_line;
    Wall::new((centre - half).into(), (centre + half).into(), fields.wall_thickness)
}
