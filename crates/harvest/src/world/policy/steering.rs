//! Turns the colony's route through regions into steps from cell to cell.

use std::collections::HashMap;

use formicary_maps::{Cell, PlaceId, Regions};

use crate::world::body::Body;
use crate::world::fog::cell_part;
use crate::world::land::Land;
use crate::world::paths::{Pathfinder, Query};
use crate::world::terrain::{Leg, Spot};
use crate::{Colony, Intent, Order};

/// How many regions ahead a body steers for.
const AHEAD: usize = 4;

/// The most cells that one search looks at.
const SEARCH_LIMIT: usize = 3000;

/// No corner is cut through a place more dangerous than this.
const WARY: f64 = 0.02;

/// The most walks kept for reuse: about 4 MB.
const MAX_KEPT: usize = 20_000;

/// The region to steer for.
pub fn aim(order: Order) -> PlaceId {
    order.route.get(AHEAD - 1).copied().unwrap_or(order.goal)
}

/// Whether a body is safely on its way to a region further on than the one to steer for, as when it
/// has cut a corner. Turning back for the nearer one could make it pace for ever.
pub fn is_ahead_of_aim(course: Course) -> bool {
    let Course { land, colony, body, order, .. } = course;
    let is_safe =
        |leg: &Leg| land.terrain.place_of(leg.spot).is_some_and(|it| colony.danger(it) <= WARY);
    body.course.is_some_and(|(intent, old_aim)| {
        intent == order.intent
            && order.route.iter().skip(AHEAD).take(AHEAD).any(|&it| it == old_aim)
    }) && !body.legs.is_empty()
        && body.legs.iter().all(is_safe)
}

#[derive(Default)]
pub struct Steering {
    pathfinder: Pathfinder,
    /// Walks by start, target and size. Haulers on one trail soon fall into the same steps.
    kept: HashMap<(Spot, Spot, u8), Vec<Spot>>,
}

/// A body on a grid, and its order.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    pub land: &'a Land,
    pub regions: &'a Regions,
    pub colony: &'a Colony,
    pub body: &'a Body,
    pub order: Order<'a>,
}

impl Steering {
    /// Drops the walks that it has kept, when walls or dangers change.
    pub fn forget(&mut self) {
        self.kept.clear();
    }

    /// A walk to `target`, or else into the region aimed at; `None` if the body can get no nearer.
    pub fn lay_out(&mut self, course: Course, target: Option<Spot>) -> Option<Vec<Spot>> {
        self.walk(course, target).or_else(|| {
            // A wall may have gone up further on. Going nearer lets the colony see it.
            let (&goal, route) = (course.order.route.first()?, &course.order.route[..1]);
            let order = Order { intent: Intent::Obey, goal, route };
            self.walk(Course { order, ..course }, None)
        })
    }

    fn walk(&mut self, course: Course, target: Option<Spot>) -> Option<Vec<Spot>> {
        let Course { land, regions, body, order, .. } = course;
        let (grid, size) = (regions.grid(), body.harvester.size);
        let heart =
            || grid.index(Cell::at(regions.graph().position(aim(order)))).map(|it| it as Spot);
        let target = target.or_else(|| course.nearest_hidden()).or_else(heart)?;
        let key = (body.spot, target, size as u8);
        let is_allowed = |&spot: &Spot| course.allows(grid.cell(spot as usize));
        if let Some(path) = self.kept.get(&key).filter(|path| path.iter().all(is_allowed)) {
            return Some(path.clone());
        }
        let path = course.beeline(target).or_else(|| {
            let doors = land.terrain.around(target, size);
            let query = Query { from: body.spot, size, toward: Some(target), limit: SEARCH_LIMIT };
            let path = self.pathfinder.find(
                &land.terrain,
                query,
                |it| is_allowed(&it),
                |it| doors.contains(&it),
            )?;
            if self.kept.len() == MAX_KEPT {
                self.forget();
            }
            if path.len() > 1 {
                self.kept.insert(key, path.clone());
            }
            Some(path)
        })?;
        // A big body can touch its target and still be outside the region, or unable to see in.
        let has_errand = matches!(order.intent, Intent::Fetch(_) | Intent::Deliver(_));
        let has_arrived = order.route.is_empty() && land.fog.hidden(order.goal).parts == 0;
        (path.len() > 1 || has_arrived || has_errand && aim(order) == order.goal).then_some(path)
    }
}

impl Course<'_> {
    /// Bodies keep to the route's own regions, and to safe, seen ground beside them. A wider search
    /// could find ways that the colony does not know, and the two would pull against each other.
    #[inline]
    fn allows(&self, cell: Cell) -> bool {
        let Some(part) = cell_part(self.regions, cell) else { return false };
        let is_ahead = |place| self.order.route.iter().take(AHEAD).any(|&ahead| ahead == place);
        is_ahead(part.place)
            || Some(part.place) == self.land.terrain.place_of(self.body.spot)
            || !self.land.fog.hides(part)
                && self.colony.danger(part.place) <= WARY
                && self
                    .regions
                    .graph()
                    .links(part.place)
                    .iter()
                    .any(|link| is_ahead(link.to) || link.to == self.order.goal)
    }

    /// The straight line to `target`, if nothing is in the way. That spares most searches.
    fn beeline(&self, target: Spot) -> Option<Vec<Spot>> {
        let grid = self.regions.grid();
        let (start, end) = (grid.cell(self.body.spot as usize), grid.cell(target as usize));
        let (dx, dy) = (end.x - start.x, end.y - start.y);
        let (steps, size) = (dx.abs().max(dy.abs()), (self.body.harvester.size as u8).max(1));
        let mut path = Vec::with_capacity(steps as usize + 1);
        path.push(self.body.spot);
        let mut last = start;
        for step in 1..=steps {
            let along = |span: i32| (2 * span * step + steps).div_euclid(2 * steps);
            let cell = start.offset(along(dx), along(dy));
            let swept = [cell, Cell::new(last.x, cell.y), Cell::new(cell.x, last.y)];
            if !(swept.iter().all(|&cell| grid.room(cell) >= size) && self.allows(cell)) {
                return None;
            }
            path.push(grid.index(cell)? as Spot);
            last = cell;
        }
        Some(path)
    }

    /// What a scout has come to see, once it is in the place.
    fn nearest_hidden(&self) -> Option<Spot> {
        let Self { land, body, order, .. } = *self;
        if !matches!(order.intent, Intent::Explore | Intent::Patrol) || !order.route.is_empty() {
            return None;
        }
        let gap = |spot: &Spot| land.terrain.position(*spot).distance(body.position);
        land.fog.hidden(order.goal).spots(&land.terrain).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}
