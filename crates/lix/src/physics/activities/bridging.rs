//! Builders and platformers. Neither ever tests for ground.

use crate::map::{Column, Shape};
use crate::physics::actor::Actor;
use crate::physics::lix::{Activity, Lix};

const BRICKS: u8 = 12;
/// From this frame on, a kneeler is getting up.
const RISING: i8 = 9;

impl Actor<'_> {
    pub(super) fn enter_builder(&mut self) {
        (self.lix.job.bricks, self.lix.frame) = (BRICKS, 6);
    }

    pub(super) fn build(&mut self) {
        if self.lix.blocked.was_turned() {
            self.order(Shape::Brick);
        }
        let frame = self.cycle(0, 15);
        match frame {
            0 if !self.restock() => self.start(Activity::Shrugger),
            8 => {
                self.lix.job.buried = self.column(0).wall(2) == Column::FULL_WALL;
                self.up(2);
                self.lay(Shape::Brick);
            }
            12 if self.stair_is_obstructed() => {
                self.lix.turn();
                self.down(if self.lix.job.buried { 2 } else { 0 });
                self.start(Activity::Walker);
            }
            13 | 14 => self.step(),
            _ => {}
        }
    }

    fn stair_is_obstructed(&self) -> bool {
        let (here, near, far) = (self.column(0), self.column(2), self.column(4));
        let is_wall = |column: Column| column.at(1) && column.at(-2);
        is_wall(near) || is_wall(far) || here.and(near).and(far).at(1) || far.at(-16)
    }

    pub(super) fn enter_platformer(&mut self, before: &Lix) {
        let still_kneels = before.activity == Activity::Kneeler && before.frame < RISING;
        (self.lix.job.bricks, self.lix.frame) = (BRICKS, if still_kneels { 16 } else { 0 });
    }

    pub(super) fn platform(&mut self) {
        let last_frame = self.lix.frame;
        if self.lix.blocked.was_turned() {
            self.order(if last_frame == 2 { Shape::LongPlank } else { Shape::ShortPlank });
        }
        match self.cycle(10, 25) {
            2 => self.lay(Shape::LongPlank),
            5 if self.plank_meets(&[6, 8, 10], -1) => self.start(Activity::Walker),
            7 => {
                if self.solid(0, -1) {
                    self.stand_up()
                } else {
                    self.up(2)
                }
                // It creeps even if it has just stood up.
                self.creep();
            }
            8 | 22..=24 => self.creep(),
            10 if last_frame == 25 => {
                if !self.restock() {
                    self.start(Activity::Kneeler);
                } else if self.plank_meets(&[2, 4, 6], 1) {
                    self.stand_up();
                }
            }
            18 => self.lay(Shape::ShortPlank),
            _ => {}
        }
    }

    fn creep(&mut self) {
        if self.plank_meets(&[2], 1) { self.stand_up() } else { self.step() }
    }

    pub(crate) fn stand_up(&mut self) {
        self.start(Activity::Kneeler);
        self.lix.frame = RISING;
    }

    /// Whether all these columns hold more than a stray speck of terrain in `row`.
    fn plank_meets(&self, columns: &[i32], row: i32) -> bool {
        columns.iter().all(|&ahead| {
            self.solid(ahead, row)
                && (self.solid(ahead + 2, row) && self.solid(ahead + 4, row)
                    || [-2, 0, 2].into_iter().any(|beside| self.solid(ahead + beside, row - 2)))
        })
    }

    fn lay(&mut self, brick: Shape) {
        self.lix.job.bricks -= 1;
        self.order(brick);
    }

    /// Starts on a queued skill if the bricks have run out. False if the job is finished.
    fn restock(&mut self) -> bool {
        let job = &mut self.lix.job;
        if job.bricks == 0 && job.queued > 0 {
            (job.bricks, job.queued) = (BRICKS, job.queued - 1);
        }
        job.bricks > 0
    }
}
