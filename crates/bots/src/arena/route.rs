//! Shortest routes for a disc: A* over points that ring the ends of walls.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f32::consts::TAU;

use super::point::Point;
use super::{Arena, Field};

const RING_POINTS: usize = 16;
/// The cosine and sine of half the angle between neighbours on a ring, each with some slack.
const HALF_STEP: Point = Point::new(0.978, 0.2);

struct Node {
    place: Point,
    /// Away from the wall's end; zero at the start, which may be left in any direction.
    outward: Point,
    to_goal: f32,
}

/// The length of the shortest route, or `None` if there is none that the body has time for.
pub fn shortest(field: &Field) -> Option<f32> {
    let longest = field.longest_route();
    // Most routes are nearly straight, and a tight bound leaves few walls to consider.
    let mut bound = 1.1 * field.straight_line() + field.arena.design.body.radius;
    loop {
        let found = shortest_within(field, bound.min(longest));
        if found.is_some() || bound >= longest {
            return found;
        }
        bound *= 1.5;
    }
}

fn shortest_within(Field { arena, trip }: &Field, bound: f32) -> Option<f32> {
    let (start, goal) = (Point::from(trip.start), Point::from(trip.goal));
    let to_goal = |place: Point| ((goal - place).length() - trip.goal_radius).max(0.0);
    let mut nodes = vec![Node { place: start, outward: Point::default(), to_goal: to_goal(start) }];
    let slack = |place: Point| bound - (place - start).length() - to_goal(place);
    ring_ends(arena, slack, |place, outward| {
        nodes.push(Node { place, outward, to_goal: to_goal(place) });
    });
    // A chord between neighbours on a ring dips inside it, and must still count as clear.
    let is_clear = |from, to| arena.keeps_away(from, to, HALF_STEP.x);

    let mut cost = vec![f32::MAX; nodes.len()];
    cost[0] = 0.0;
    // Lengths are not negative, so their bits sort as they do.
    let mut open = BinaryHeap::from([Reverse((nodes[0].to_goal.to_bits(), 0))]);
    while let Some(Reverse((estimate, number))) = open.pop() {
        let (node, so_far) = (&nodes[number], cost[number]);
        let total = so_far + node.to_goal;
        if estimate != total.to_bits() || total > bound {
            continue;
        }
        let rim = node.place + (goal - node.place).split().0 * node.to_goal;
        if is_clear(node.place, rim) {
            return Some(total);
        }
        for (next, other) in nodes.iter().enumerate() {
            // A shortest route only ever grazes a ring.
            let leg = other.place - node.place;
            let steepest = leg.dot(node.outward).abs().max(leg.dot(other.outward).abs());
            if steepest * steepest > leg.dot(leg) * (HALF_STEP.y * HALF_STEP.y) {
                continue;
            }
            let through = so_far + leg.length();
            if through < cost[next]
                && through + other.to_goal <= bound
                && is_clear(node.place, other.place)
            {
                cost[next] = through;
                open.push(Reverse(((through + other.to_goal).to_bits(), next)));
            }
        }
    }
    None
}

/// Visits the free points around each wall's end that have `slack` to spare, with their outward
/// directions.
fn ring_ends(arena: &Arena, slack: impl Fn(Point) -> f32, mut visit: impl FnMut(Point, Point)) {
    let body = arena.design.body.radius;
    let ring: [Point; RING_POINTS] =
        std::array::from_fn(|step| Point::at_angle(TAU * step as f32 / RING_POINTS as f32));
    let mut ends: Vec<_> = (arena.index.walls())
        .flat_map(|wall| [wall.start, wall.end()].map(|end| (end, wall.radius, wall.along)))
        .filter(|&(end, radius, _)| slack(end) >= -2.0 * (body + radius))
        .collect();
    ends.sort_by_key(|(end, radius, _)| [end.x, end.y, *radius].map(f32::to_bits));
    ends.dedup_by_key(|&mut (end, radius, _)| (end, radius));
    for &(end, radius, along) in &ends {
        for outward in ring.map(|way| way.turned(along)) {
            let place = end + outward * (body + radius);
            if slack(place) >= 0.0
                && !arena.index.near(place).in_reach().any(|wall| wall.touches(place, 0.99 * body))
            {
                visit(place, outward);
            }
        }
    }
}
