//! Fallers, floaters, and stunners, who lie where they came down.

use formicary_playtest::Skill;

use super::flight::with_gravity;
use crate::physics::actor::Actor;
use crate::physics::lix::{Activity, Lix};

/// The longest fall that a lix survives without an umbrella.
pub(crate) const SAFE_FALL: i32 = 126;

impl Actor<'_> {
    pub(super) fn enter_faller(&mut self) {
        self.lix.job.speed_y = 4;
    }

    /// Becomes a faller that has already fallen this far.
    pub(super) fn start_falling(&mut self, fallen: i32) {
        self.start(Activity::Faller);
        self.lix.job.fallen = fallen;
    }

    /// Moves down, and falls on from there.
    pub(super) fn drop_off(&mut self, pixels: i32) {
        self.down(pixels);
        self.start_falling(pixels);
    }

    pub(super) fn fell_too_far(&self) -> bool {
        self.lix.job.fallen > SAFE_FALL && !self.lix.can(Skill::Floater)
    }

    pub(super) fn fall(&mut self) {
        let speed = self.lix.job.speed_y;
        let gap = self.gap(speed);
        self.down(gap.unwrap_or(speed));
        self.lix.job.fallen = self.lix.job.fallen.saturating_add(gap.unwrap_or(speed));
        let (fallen, frame) = (self.lix.job.fallen, self.lix.frame);
        if gap.is_none() {
            self.lix.job.speed_y = (speed + 1).min(8);
            self.cycle(4, 5);
            if self.lix.can(Skill::Floater) && fallen >= 60 {
                self.start(Activity::Floater);
            }
        } else if self.fell_too_far() {
            self.start(Activity::Splatter);
        } else if fallen == 0 || frame < 2 {
            self.start(Activity::Walker);
        } else {
            self.start(Activity::Lander);
            self.lix.frame = i8::from(frame == 2);
        }
    }

    pub(super) fn enter_floater(&mut self, before: &Lix) {
        let job = &mut self.lix.job;
        (job.speed_x, job.speed_y) = (before.job.speed_x, before.job.speed_y);
        job.ballistic = before.activity != Activity::Faller;
    }

    pub(super) fn float(&mut self) {
        let frame = self.cycle(9, 17);
        let job = &mut self.lix.job;
        match frame {
            1..=3 if job.ballistic => job.speed_y = with_gravity(job.speed_y),
            1 => job.speed_y = 6,
            3 | 6 => job.speed_y = 2,
            4 => (job.speed_x, job.speed_y) = (0, 0),
            7 => job.speed_y = 4,
            _ => {}
        }
        self.glide();
    }

    fn glide(&mut self) {
        let (mut ahead, mut down) = (0, 0);
        let speed_y = self.lix.job.speed_y;
        while ahead < self.lix.job.speed_x || down < speed_y {
            if self.has_ground() {
                return self.start(Activity::Lander);
            }
            if self.lix.job.speed_x > 0 && self.solid(2, 0) {
                (self.lix.job.speed_x, ahead) = (0, 0);
                if down >= speed_y {
                    return;
                }
            }
            let speed_x = self.lix.job.speed_x;
            let leans_ahead = if ahead == 0 && down == 0 {
                speed_x >= speed_y
            } else {
                speed_x * down >= speed_y * ahead
            };
            if ahead < speed_x && (down >= speed_y || leans_ahead) {
                self.step();
                ahead += 2;
            } else {
                self.down(1);
                down += 1;
            }
        }
    }

    pub(super) fn lie_stunned(&mut self) {
        let is_done = self.lix.frame == 17;
        self.lix.job.waited += u8::from(self.lix.frame == 8);
        if !is_done && (self.lix.frame != 8 || self.lix.job.waited == 17) {
            self.lix.frame += 1;
        }
        if let Some(gap) = self.gap(4) {
            self.down(gap);
        } else {
            self.down(1);
            self.start(Activity::Tumbler);
            self.lix.job.speed_y = 2;
        }
        // Even one that has just begun to tumble gets up.
        if is_done {
            self.start(Activity::Walker);
        }
    }
}
