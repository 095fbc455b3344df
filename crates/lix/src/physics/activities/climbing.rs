//! Climbers, and ascenders, who pull themselves up a low ledge.

use crate::physics::actor::Actor;
use crate::physics::lix::{Activity, Lix};

impl Actor<'_> {
    pub(super) fn enter_ascender(&mut self) {
        // The ledge may be higher than one column reaches, so look from further up.
        const LIFT: i32 = 9;
        let column = self.terrain.column(self.lix.x, self.lix.y - LIFT);
        let Some(surface) = column.surface(LIFT - 23..=LIFT + 2) else {
            return self.start(Activity::Faller);
        };
        let height = LIFT + 2 - surface;
        let frame = (6 - height / 2).clamp(0, 5);
        self.lix.frame = frame as i8;
        self.up(height - (10 - 2 * frame));
    }

    pub(super) fn ascend(&mut self) {
        if self.lix.frame < 5 {
            self.up(2);
        }
        self.play_once(5, Activity::Walker);
    }

    pub(super) fn enter_climber(&mut self, before: &Lix) {
        self.lix.frame = if before.activity == Activity::Jumper { 0 } else { 3 };
        let (here, wall) = (self.column(0), self.column(2));
        for height in 8..=17 {
            if here.at(-height) {
                self.lix.turn();
                return self.start(if self.has_ground() {
                    Activity::Walker
                } else {
                    Activity::Faller
                });
            }
            if height >= 10 && !wall.at(-height) {
                return self.hoist();
            }
        }
    }

    pub(super) fn climb(&mut self) {
        const HEAD: i32 = -16;
        let rise = match self.cycle(4, 19) {
            9 | 11 | 17 | 19 => 2,
            10 | 18 => 4,
            _ => 0,
        };
        for _ in 0..rise {
            if self.solid(0, HEAD) {
                self.lix.turn();
                return self.start(Activity::Faller);
            }
            if !self.solid(2, HEAD) {
                break;
            }
            self.up(1);
        }
        if !self.solid(2, HEAD) {
            self.hoist();
        }
    }

    fn hoist(&mut self) {
        self.step();
        self.start(Activity::Ascender);
    }
}
