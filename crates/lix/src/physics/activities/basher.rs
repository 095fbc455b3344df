//! Bashers.

use crate::map::Shape;
use crate::physics::actor::Actor;
use crate::physics::lix::Activity;

impl Actor<'_> {
    pub(super) fn enter_basher(&mut self) {
        self.lix.frame = 2;
    }

    pub(super) fn bash(&mut self) {
        match self.cycle(0, 15) {
            7 => {
                // A square last stroke leaves no sliver of wall.
                let breaks_through = self.way_is_clear() && !self.column(16).any(-16..=1);
                let stroke =
                    self.order(if breaks_through { Shape::SquareBash } else { Shape::RoundBash });
                self.lix.job.struck_steel |= stroke.meets_steel(self.terrain);
            }
            10 if self.lix.job.struck_steel => {
                self.lix.turn();
                return self.start(Activity::Walker);
            }
            10 if self.way_is_clear() => return self.start(Activity::Walker),
            11..=15 => self.step(),
            _ => {}
        }
        self.keep_to_floor();
    }

    fn way_is_clear(&self) -> bool {
        let beyond = [16, 18, 20, 22].map(|ahead| self.column(ahead));
        beyond.iter().all(|column| !column.at(-12))
            && beyond.iter().map(|column| column.count(-14..=-3)).sum::<u32>() < 15
    }

    /// A basher follows a floor that slopes down gently. `sunk` counts half pixels here.
    fn keep_to_floor(&mut self) {
        let sunk = i32::from(self.lix.job.sunk);
        if let Some(gap) = self.gap((8 - sunk) / 2) {
            self.down(gap);
            self.lix.job.sunk = (sunk + 2 * gap - 1).max(0) as i8;
        } else if let Some(gap) = self.gap(2) {
            self.down(gap);
            self.start(Activity::Walker);
        } else {
            self.drop_off(2);
        }
    }
}
