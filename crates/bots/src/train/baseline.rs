//! Programmed navigators, against which to measure evolved ones.

use std::f32::consts::TAU;

use crate::arena::{Field, Outcome, Point, Run};
use crate::bot::Action;

/// A navigator that needs no training. It decides as often as the field's design says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Baseline {
    /// Turns to the goal and drives at it, whatever is in the way.
    Straight,
    /// A bug algorithm: heads for the goal, and follows a wall in its way until it is free to go
    /// on from a nearer point. It can feel in any direction, which a bot's sensors cannot.
    WallFollower,
}

impl Baseline {
    /// Makes the trip.
    pub fn run(self, field: &Field) -> Outcome {
        let (mut run, mut follower) = (Run::new(field), Follower::default());
        loop {
            if let Some(outcome) = run.outcome() {
                return outcome;
            }
            let to_goal = Point::from(field.trip.goal) - run.position().into();
            let action = match self {
                Self::Straight => steer(&run, to_goal, |_| true),
                Self::WallFollower => {
                    let way = follower.choose(&run, to_goal);
                    steer(&run, way, |heading| is_free(&run, heading, 1.0))
                }
            };
            run.advance(action);
        }
    }
}

/// Turns towards `way`, and drives once it nearly faces that way and `may_drive` along its heading.
fn steer(run: &Run, way: Point, may_drive: impl Fn(Point) -> bool) -> Action {
    let design = run.field().arena.design();
    let (ticks, sharpest) = (design.sensors.decide_every as f32, design.body.turn.to_radians());
    let heading = Point::at_angle(run.heading());
    let error = way.seen_along(heading).angle();
    let turn = (error / ticks).clamp(-sharpest, sharpest);
    let mut headings =
        [1.0, ticks].into_iter().map(|tick| heading.turned(Point::at_angle(turn * tick)));
    let drives = (error - turn * ticks).abs() < 0.5 && headings.all(may_drive);
    Action { turn, speed: if drives { design.body.speed } else { 0.0 } }
}

/// Whether the body can go along `way` for as long as it takes to make `decisions` decisions.
fn is_free(run: &Run, way: Point, decisions: f32) -> bool {
    let arena = &run.field().arena;
    let (body, ticks) = (arena.design().body, arena.design().sensors.decide_every as f32);
    let from = Point::from(run.position());
    arena.is_clear(from, from + way * (decisions * ticks * body.speed))
}

#[derive(Default)]
struct Follower(Option<Detour>);

struct Detour {
    /// The turn that leads away from the wall being followed.
    away: Point,
    way: Point,
    /// The distance to the goal where the wall was met.
    met_at: f32,
    /// How much ground may be lost before the other way round is tried. It triples at each try.
    leash: f32,
}

impl Follower {
    const DIRECTIONS: usize = 72;
    /// In body radii.
    const LEASH: f32 = 15.0;

    fn choose(&mut self, run: &Run, to_goal: Point) -> Point {
        let (direct, distance) = to_goal.split();
        let is_open = |way: &Point| is_free(run, *way, 2.0);
        let sweep = |from: Point, by: Point| {
            std::iter::successors(Some(from), move |way| Some(way.turned(by)))
                .take(Self::DIRECTIONS)
        };
        if is_open(&direct) && self.0.as_ref().is_none_or(|detour| distance < detour.met_at) {
            self.0 = None;
            return direct;
        }
        let leash = Self::LEASH * run.field().arena.design().body.radius;
        let detour = self.0.get_or_insert_with(|| {
            let turns =
                [1.0, -1.0].map(|side| Point::at_angle(side * TAU / Self::DIRECTIONS as f32));
            let [left, right] = turns.map(|by| sweep(direct, by).position(|way| is_open(&way)));
            Detour { away: turns[usize::from(right < left)], way: direct, met_at: distance, leash }
        });
        if distance > detour.met_at + detour.leash {
            (detour.away.y, detour.way) = (-detour.away.y, detour.way * -1.0);
            detour.leash *= 3.0;
        }
        // Turn towards the wall until it is in the way, then away until it is not.
        let towards = Point::new(detour.away.x, -detour.away.y);
        match sweep(detour.way, towards).find(|way| !is_open(way)) {
            Some(blocked) => {
                detour.way = sweep(blocked, detour.away).find(is_open).unwrap_or(blocked)
            }
            None => {
                self.0 = None;
                return direct;
            }
        }
        detour.way.split().0
    }
}
