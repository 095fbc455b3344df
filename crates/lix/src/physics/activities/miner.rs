//! Miners.

use crate::map::Shape;
use crate::physics::actor::Actor;
use crate::physics::lix::Activity;

impl Actor<'_> {
    pub(super) fn mine(&mut self) {
        match self.cycle(0, 23) {
            1 => {
                self.note_floor_ahead();
                self.settle(3);
            }
            2 => {
                if self.order(Shape::Mine).meets_steel(self.terrain) {
                    self.lix.turn();
                    self.start(Activity::Walker);
                }
                // The new walker settles too, and may so begin to fall.
                self.lix.job.sunk = 0;
                self.settle(4);
            }
            3..=6 => self.settle(4),
            frame @ 7..=11 => self.descend(frame),
            _ => self.settle(3),
        }
    }

    /// A miner walks on floor that it saw before its swing, even if that is gone afterwards.
    fn note_floor_ahead(&mut self) {
        let sunk = i32::from(self.lix.job.sunk);
        let has_floor = |step: i32| self.solid(2 * step + 2, 3 + step + (sunk - step).max(0));
        self.lix.job.floor_ahead = (0..4).map(|step| u8::from(has_floor(step)) << step).sum();
    }

    fn descend(&mut self, frame: i8) {
        let step = [0, 1, 1, 2, 3][frame as usize - 7];
        let saw_floor = self.lix.job.floor_ahead >> step & 1 != 0;
        let mut fallen = 0;
        if frame != 9 {
            self.step();
            if self.lix.job.sunk == 0 {
                self.down(1);
                fallen = 1;
            } else {
                self.lix.job.sunk -= 1;
            }
        }
        if saw_floor {
            fallen += self.sink(3);
        }
        let is_supported =
            saw_floor || self.has_ground() || matches!(frame, 7 | 10) && self.solid(0, 3);
        if self.lix.job.sunk > 3 || !is_supported {
            self.start_falling(fallen);
        }
    }

    /// Drops to ground within `most` pixels, and returns how far it moved.
    fn sink(&mut self, most: i32) -> i32 {
        let gap = self.gap(most);
        self.lix.job.sunk += gap.unwrap_or(most) as i8;
        self.down(gap.unwrap_or(0));
        gap.unwrap_or(0)
    }

    fn settle(&mut self, most: i32) {
        let fallen = self.sink(most);
        if !self.has_ground() || i32::from(self.lix.job.sunk) > most {
            self.start_falling(fallen);
        }
    }
}
