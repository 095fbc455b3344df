//! Smooth paths over a mesh: a search for a corridor of polygons, then a string pulled through it.

use super::{Mesh, Portal};
use crate::{NearestFirst, PlaceId, Point};

impl Mesh {
    /// A smooth path, from corner to corner; `None` if either point is off the mesh or there is
    /// no way. It is the shortest within its corridor, which is not always the best corridor.
    pub fn path(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let corridor = self.corridor((self.locate(from)?, from), (self.locate(to)?, to))?;
        let bends = pull_string(&self.gates(from, &corridor, to)?);
        let mut path: Vec<Point> = bends.into_iter().map(|(_, point)| point).collect();
        path.dedup();
        Some(path)
    }

    /// Where the shortest path from `from` to `to` through `corridor` enters each polygon after
    /// the first; `None` if two that follow each other share no portal.
    pub fn crossings(&self, from: Point, corridor: &[PlaceId], to: Point) -> Option<Vec<Point>> {
        let gates = self.gates(from, corridor, to)?;
        let mut crossings = Vec::new();
        for stretch in pull_string(&gates).windows(2) {
            let ((first, start), (last, end)) = (stretch[0], stretch[1]);
            let between = gates[first + 1..last].iter();
            crossings.extend(between.map(|&(left, right)| crossing(start, end, left, right)));
            crossings.push(end);
        }
        crossings.pop();
        Some(crossings)
    }

    /// The left and right ends of the portals along `corridor`, between the path's two ends.
    fn gates(&self, from: Point, corridor: &[PlaceId], to: Point) -> Option<Vec<(Point, Point)>> {
        let mut gates = vec![(from, from)];
        for pair in corridor.windows(2) {
            let portals = &self.polygons[pair[0].index()].portals;
            let portal = portals.iter().find(|portal| portal.to == pair[1])?;
            gates.push((portal.left, portal.right));
        }
        gates.push((to, to));
        Some(gates)
    }

    /// A* over the polygons, entering each as nearly in line with the goal as its portal allows.
    fn corridor(
        &self,
        (start, from): (PlaceId, Point),
        (goal, to): (PlaceId, Point),
    ) -> Option<Vec<PlaceId>> {
        #[derive(Clone, Copy)]
        struct Entry {
            parent: PlaceId,
            point: Point,
            walked: f64,
            settled: bool,
        }
        let unreached = Entry { parent: start, point: from, walked: f64::INFINITY, settled: false };
        let mut entries = vec![unreached; self.polygons.len()];
        let mut queue = NearestFirst::default();
        entries[start.index()].walked = 0.0;
        queue.push(0.0, start.0);
        loop {
            let parent = PlaceId(queue.pop()?);
            let here = entries[parent.index()];
            if parent == goal {
                break;
            }
            if std::mem::replace(&mut entries[parent.index()].settled, true) {
                continue;
            }
            for &Portal { to: next, left, right } in &self.polygons[parent.index()].portals {
                let point = crossing(here.point, to, left, right);
                let walked = here.walked + here.point.distance(point);
                let (old, estimate) = (entries[next.index()], walked + point.distance(to));
                if !old.settled && estimate < old.walked + old.point.distance(to) {
                    entries[next.index()] = Entry { parent, point, walked, settled: false };
                    queue.push(estimate, next.0);
                }
            }
        }
        let back = |&place: &PlaceId| (place != start).then(|| entries[place.index()].parent);
        let mut corridor: Vec<_> = std::iter::successors(Some(goal), back).collect();
        corridor.reverse();
        Some(corridor)
    }
}

/// The point between `left` and `right` that makes the way from `start` to `end` shortest.
fn crossing(start: Point, end: Point, left: Point, right: Point) -> Point {
    let along = |point: Point| {
        let dot = (point.x - left.x) * (right.x - left.x) + (point.y - left.y) * (right.y - left.y);
        dot / (left.distance(right) * left.distance(right))
    };
    // Taking distances from the line without their signs mirrors `end` to the far side of it.
    let (before, after) = (left.turn(right, start).abs(), left.turn(right, end).abs());
    let share = if before + after > 0.0 { before / (before + after) } else { 0.0 };
    let along = along(start.toward(end, share));
    if along.is_nan() { left } else { left.toward(right, along.clamp(0.0, 1.0)) }
}

/// The funnel algorithm: the points at which a string through `gates` bends, ends included, each
/// with the number of its gate.
fn pull_string(gates: &[(Point, Point)]) -> Vec<(usize, Point)> {
    let mut apex = (0, gates[0].0);
    let (mut left, mut right) = (apex, apex);
    let mut bends = vec![apex];
    let mut next = 1;
    while let Some(&(new_left, new_right)) = gates.get(next) {
        let tip = apex.1;
        let mut bend = None;
        if tip.turn(right.1, new_right) >= 0.0 {
            if tip.turn(left.1, new_right) > 0.0 {
                bend = Some(left);
            } else {
                right = (next, new_right);
            }
        }
        if bend.is_none() && tip.turn(left.1, new_left) <= 0.0 {
            if tip.turn(right.1, new_left) < 0.0 {
                bend = Some(right);
            } else {
                left = (next, new_left);
            }
        }
        if let Some(corner) = bend {
            (apex, left, right, next) = (corner, corner, corner, corner.0);
            bends.push(corner);
        }
        next += 1;
    }
    let last = gates.len() - 1;
    if apex.0 != last {
        bends.push((last, gates[last].0));
    }
    bends
}
