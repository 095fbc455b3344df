//! Cubers, who turn into a block of earth.

use formicary_playtest::Facing;

use crate::map::Shape;
use crate::physics::actor::Actor;
use crate::physics::lix::Activity;

impl Actor<'_> {
    pub(super) fn enter_cuber(&mut self) {
        if self.lix.facing == Facing::Left {
            self.lix.turn();
            self.step();
        }
    }

    pub(super) fn cube(&mut self) {
        if let frame @ 2..=5 = self.lix.frame {
            self.order(Shape::Block([2, 4, 6, 16][frame as usize - 2]));
        }
        self.play_once(5, Activity::Gone);
    }
}
