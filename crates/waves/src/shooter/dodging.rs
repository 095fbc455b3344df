//! Where a simulated player goes next, given what it has noticed.

use formicary_scene::Point;

use super::game::{SHIP_SPEED, within_reach};
use super::{length, offset};

/// Sidesteps to try, in pixels. Staying put is among them.
const SIDESTEPS: [Point; 11] = [
    [0.0, 0.0],
    [-22.0, 0.0],
    [22.0, 0.0],
    [-50.0, 0.0],
    [50.0, 0.0],
    [-34.0, -34.0],
    [34.0, -34.0],
    [-34.0, 34.0],
    [34.0, 34.0],
    [0.0, -34.0],
    [0.0, 34.0],
];
/// The gap that a player likes to keep from anything harmful, in pixels.
const COMFORT: f32 = 14.0;
/// How many pixels of lost position a certain and imminent hit is worth.
const FEAR: f32 = 3000.0;

/// Something harmful, as the player believes it to be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hazard {
    pub at: Point,
    pub velocity: Point,
    pub reach: f32,
}

/// The destination that best trades nearness to `wish` against danger in the next `look_ahead`
/// ticks. A negative `caution` seeks danger.
pub(super) fn safest(
    ship: Point,
    wish: Point,
    hazards: &[Hazard],
    look_ahead: f32,
    caution: f32,
) -> Point {
    let [dx, dy] = offset(ship, wish);
    let towards_wish = [dx.clamp(-60.0, 60.0), dy.clamp(-20.0, 20.0)];
    let mut best = (f32::INFINITY, ship);
    for [x, y] in std::iter::once(towards_wish).chain(SIDESTEPS) {
        let destination = within_reach([ship[0] + x, ship[1] + y]);
        let [x, y] = offset(destination, wish);
        let displacement = x.abs() + 0.7 * y.abs();
        if caution > 0.0 && displacement >= best.0 {
            continue;
        }
        let danger: f32 =
            hazards.iter().map(|hazard| hazard.danger(ship, destination, look_ahead)).sum();
        let cost = displacement + caution * FEAR * danger;
        if cost < best.0 {
            best = (cost, destination);
        }
    }
    best.1
}

impl Hazard {
    /// From 0 to 1, for a ship that goes to `destination` and waits there.
    fn danger(&self, ship: Point, destination: Point, look_ahead: f32) -> f32 {
        let way = offset(ship, destination);
        let travel = (way[0].abs().max(way[1].abs()) / SHIP_SPEED).max(1.0);
        let closing = [0, 1].map(|axis| self.velocity[axis] - way[axis] / travel);
        let start = offset(ship, self.at);
        let on_arrival = [0, 1].map(|axis| start[axis] + closing[axis] * travel);
        let under_way = self.danger_of_pass(start, closing, 0.0, travel);
        under_way.max(self.danger_of_pass(on_arrival, self.velocity, travel, look_ahead))
    }

    /// Judges the closest approach between the ticks `from` and `until`, given the position at
    /// `from` and the velocity, both relative to the ship.
    fn danger_of_pass(&self, [x, y]: Point, [dx, dy]: Point, from: f32, until: f32) -> f32 {
        let ticks = (-(x * dx + y * dy) / (dx * dx + dy * dy + 1e-6)).min(until - from).max(1.0);
        let room = self.reach + COMFORT;
        let intrusion = (1.0 - length([x + dx * ticks, y + dy * ticks]) / room).max(0.0);
        intrusion * intrusion * 10.0 / (10.0 + from + ticks)
    }
}
