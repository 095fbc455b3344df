//! Jumpers and tumblers, who fly on a parabola.

use std::ops::ControlFlow::{self, Break, Continue};

use formicary_playtest::Skill;

use crate::map::Marks;
use crate::physics::actor::Actor;
use crate::physics::lix::{Activity, Lix};

pub(super) fn with_gravity(speed_y: i32) -> i32 {
    match speed_y {
        ..=12 => speed_y + 2,
        13..=31 => speed_y + 1,
        _ => speed_y,
    }
}

/// What a collision may have to undo.
#[derive(Clone, Copy)]
struct Checkpoint {
    x: i32,
    y: i32,
    fallen: i32,
    encounters: Marks,
}

impl Actor<'_> {
    pub(super) fn enter_jumper(&mut self) {
        let (speed_x, speed_y, frame) =
            if self.lix.can(Skill::Runner) { (8, -12, 13) } else { (6, -8, 0) };
        (self.lix.job.speed_x, self.lix.job.speed_y, self.lix.frame) = (speed_x, speed_y, frame);
        if self.column(0).any(-15..=-4) {
            self.start(Activity::Stunner);
        }
    }

    pub(super) fn enter_tumbler(&mut self, before: &Lix) {
        if before.activity == Activity::Ascender && self.solid(0, 1) {
            self.leave_ledge();
        }
        if self.solid(0, 1) {
            self.start(Activity::Stunner);
        } else if before.activity == Activity::Jumper {
            (self.lix.job, self.lix.frame) = (before.job, 3);
        } else {
            self.lix.frame = 7;
        }
    }

    /// An ascender's foot is inside its ledge: takes the nearer way out, up or back.
    fn leave_ledge(&mut self) {
        for distance in 1..=12 {
            if !self.solid(0, 1 - distance) {
                return self.up(distance);
            }
            if !self.solid(-(distance & !1), 1) {
                return (0..distance / 2).for_each(|_| self.step_back());
            }
        }
    }

    /// Carries out the pending throw, if there is one.
    pub(crate) fn launch(&mut self) {
        let Some((x, y)) = self.lix.pending_throw.take().filter(|_| self.lix.activity.is_alive())
        else {
            return;
        };
        if i32::from(x) * (self.lix.facing as i32) < 0 {
            self.lix.turn();
        }
        self.start(Activity::Tumbler);
        if self.lix.activity == Activity::Tumbler {
            let job = &mut self.lix.job;
            (job.speed_x, job.speed_y) = (i32::from(x).abs(), y.into());
            // A throw downwards counts as the fall that would have given this speed.
            job.fallen = match job.speed_y {
                ..=2 => 0,
                speed @ 3..=14 => [1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 36, 42][speed as usize - 3],
                speed => speed.min(32) * (speed.min(32) - 1) / 2 - 49,
            };
            self.tumble_frame();
        }
    }

    pub(super) fn fly(&mut self) {
        let activity = self.lix.activity;
        self.lix.job.speed_x += self.lix.job.speed_x % 2;
        let _ = self.follow_arc();
        if self.lix.activity != activity {
            return;
        }
        self.lix.job.speed_y = with_gravity(self.lix.job.speed_y);
        if activity == Activity::Jumper {
            self.jump_frame()
        } else {
            self.tumble_frame()
        }
        if self.lix.job.speed_y >= 15 {
            if self.lix.can(Skill::Floater) {
                self.start(Activity::Floater);
            } else if activity == Activity::Jumper {
                self.start(Activity::Tumbler);
            }
        }
    }

    /// Moves pixel by pixel through this tick's part of the flight, until a collision halts it.
    fn follow_arc(&mut self) -> ControlFlow<()> {
        let (across, vertical) = (self.lix.job.speed_x, self.lix.job.speed_y.abs());
        let sign = if self.lix.job.speed_y >= 0 { 1 } else { -1 };
        for i in 0..across.max(vertical) {
            let Lix { x, y, encounters, job, .. } = *self.lix;
            if vertical >= across {
                if (i + 1) * across / (2 * vertical) > i * across / (2 * vertical) {
                    self.step();
                }
                self.fly_down(sign);
            } else {
                self.fly_down(sign * ((i + 1) * vertical / across - i * vertical / across));
                if i % 2 == 1 {
                    self.step();
                }
            }
            self.collide(Checkpoint { x, y, fallen: job.fallen, encounters })?;
        }
        Continue(())
    }

    fn fly_down(&mut self, pixels: i32) {
        self.down(pixels);
        self.lix.job.fallen =
            if pixels < 0 { 0 } else { self.lix.job.fallen.saturating_add(pixels) };
    }

    fn collide(&mut self, before: Checkpoint) -> ControlFlow<()> {
        let here = self.column(0);
        if !here.any(-14..=2) {
            return Continue(());
        }
        let (ahead, behind) = (self.column(2), self.column(-2));
        let thick = here.and(behind);
        let speed_y = self.lix.job.speed_y;
        let is_jumper = self.lix.activity == Activity::Jumper;
        let climbs = self.lix.can(Skill::Climber);
        let body_hit = here.any(-10..=-1);
        let is_floor = |row| here.at(row) && (speed_y > 0 || ahead.at(row - 1));
        let is_in_reach = |ledge| ledge >= -8 || climbs && !thick.at(ledge);

        if here.wall(0) <= 2 && (is_floor(1) || is_floor(2)) {
            self.touch_down();
            self.sense_afresh(before);
        } else if is_jumper && here.surface(-14..=-1).is_some_and(is_in_reach) {
            self.start(Activity::Ascender);
            self.sense_afresh(before);
        } else if speed_y < 2 && thick.any(-8..=-1) || speed_y < 0 && here.at(-12) && !body_hit {
            self.hit_ceiling(before);
        } else if body_hit && is_jumper && climbs {
            self.step_back();
            self.start(Activity::Climber);
        } else if body_hit
            && (is_jumper || here.at(1) || (-2..=0).any(|row| here.at(row) && !behind.at(row)))
        {
            self.lix.turn();
            if !is_jumper && self.lix.x == before.x {
                return Continue(());
            }
            self.roll_back(before);
        } else {
            return Continue(());
        }
        Break(())
    }

    fn touch_down(&mut self) {
        while self.solid(0, 1) {
            self.up(1);
        }
        if self.fell_too_far() {
            self.start(Activity::Splatter);
        } else if self.lix.activity == Activity::Tumbler {
            self.start(Activity::Stunner);
        } else {
            let is_soft = self.lix.job.speed_y < 12;
            self.start(Activity::Lander);
            self.lix.frame = i8::from(is_soft);
        }
    }

    fn hit_ceiling(&mut self, before: Checkpoint) {
        let foot_is_stuck = self.solid(0, 1);
        if self.lix.activity == Activity::Jumper {
            // Here Lix takes the stunner that results for a tumbler, and crashes.
            self.ledger.counts.crashed |= foot_is_stuck;
            self.start(Activity::Tumbler);
        }
        (self.lix.job.speed_x, self.lix.job.speed_y) = (self.lix.job.speed_x / 2, 4);
        if foot_is_stuck {
            self.roll_back(before);
        }
    }

    fn sense_afresh(&mut self, before: Checkpoint) {
        self.lix.encounters = before.encounters;
        self.sense();
    }

    fn roll_back(&mut self, before: Checkpoint) {
        self.lix.encounters = before.encounters;
        self.set_x(before.x);
        self.set_y(before.y);
        self.lix.job.fallen = before.fallen;
        if self.solid(0, 1) {
            self.start(Activity::Stunner);
        }
    }

    fn jump_frame(&mut self) {
        self.lix.frame = match self.lix.frame {
            10 | 15 if self.lix.can(Skill::Runner) => 12,
            frame @ (10 | 15) => frame - 1,
            frame => frame + 1,
        };
    }

    /// A tumbler's frame follows the angle of its flight, and flickers at the steepest angles.
    fn tumble_frame(&mut self) {
        let Lix { job, frame, .. } = *self.lix;
        let (target, flickers) = match 12 * job.speed_y / job.speed_x.max(2) {
            19.. => (13, true),
            10..=18 => (11, true),
            4..=9 => (9, true),
            2..=3 => (8, false),
            0..=1 => (7, false),
            -3..=-1 => (6, false),
            -9..=-4 => (5, false),
            -14..=-10 => (4, false),
            -29..=-15 => (3, false),
            -41..=-30 => (2, false),
            _ => (0, true),
        };
        let target = if frame > 0 { target.min(frame + 1 + i8::from(flickers)) } else { target };
        self.lix.frame = target + i8::from(flickers && target == frame);
    }
}
