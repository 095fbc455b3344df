//! Diggers.

use crate::map::Shape;
use crate::physics::actor::Actor;
use crate::physics::lix::Activity;

const STROKE_DEPTH: u8 = 4;

impl Actor<'_> {
    pub(super) fn dig(&mut self) {
        if self.cycle(4, 19) == 16 {
            self.dig_stroke();
        } else if self.is_hollow_below() {
            self.start(Activity::Faller);
        }
    }

    fn dig_stroke(&mut self) {
        let (mut depth, mut next) = (0, None);
        while depth < STROKE_DEPTH && next.is_none() {
            if self.is_on_steel() {
                next = Some(Activity::Walker);
            } else {
                self.down(1);
                depth += 1;
                next = self.is_hollow_below().then_some(Activity::Faller);
            }
        }
        if depth > 0 {
            // The first stroke also clears the ground beside the lix, and so does one onto steel.
            let clears_above = !self.lix.job.has_dug || next == Some(Activity::Walker);
            self.order(Shape::Dig(depth + if clears_above { 4 } else { 0 }));
        }
        self.lix.job.has_dug = true;
        if let Some(activity) = next {
            self.start(activity);
        }
    }

    fn is_hollow_below(&self) -> bool {
        [0, -2, 2].into_iter().all(|ahead| !self.solid(ahead, 2))
    }

    fn is_on_steel(&self) -> bool {
        let is_steel =
            |beside| self.terrain.steel_rows(self.lix.x + beside, self.lix.y + 2) & 1 != 0;
        [-4, -2, 0, 2, 4].into_iter().any(is_steel)
    }
}
