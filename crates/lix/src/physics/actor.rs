//! A lix in its surroundings: how it feels the terrain, moves, and changes activity.

use formicary_playtest::{Pose, Skill, Tick, UNLIMITED};

use super::lix::{Activity, Job, Lix};
use crate::Level;
use crate::map::{Column, Edit, MarkMap, Shape, Terrain};

/// All that a lix can change besides itself. The terrain changes only through `edits`, which
/// nobody sees until the end of the pass.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    pub counts: Counts,
    pub edits: Vec<Edit>,
    /// For each gadget up to the last trap or catapult, the tick from which it works again.
    pub ready_at: Vec<Tick>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    pub tick: Tick,
    pub supply: [u32; Skill::COUNT],
    pub skills_used: u32,
    pub alive: usize,
    pub saved: usize,
    pub nuked_at: Option<Tick>,
    /// The real game would have crashed.
    pub crashed: bool,
    /// The throw that the lix that has just acted offers to the others.
    pub throw: Option<Throw>,
    /// Where the lix that has just acted holds the others back.
    pub block: Option<Pose>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Throw {
    Blast(Pose),
    Bat { from: Pose, spares_batters: bool },
}

impl Counts {
    pub fn spend(&mut self, skill: Skill) {
        self.skills_used += 1;
        let supply = &mut self.supply[skill as usize];
        *supply -= u32::from(*supply != UNLIMITED);
    }

    fn refund(&mut self, skill: Skill, number: u32) {
        self.skills_used -= number;
        let supply = &mut self.supply[skill as usize];
        *supply = supply.saturating_add(number);
    }
}

pub(crate) struct Actor<'a> {
    pub lix: &'a mut Lix,
    pub level: &'a Level,
    pub terrain: &'a Terrain,
    pub ledger: &'a mut Ledger,
}

impl Actor<'_> {
    /// The terrain around the foot's height, `ahead` pixels in front.
    #[inline]
    pub(super) fn column(&self, ahead: i32) -> Column {
        self.terrain.column(self.lix.x + ahead * self.lix.facing as i32, self.lix.y)
    }

    #[inline]
    pub(super) fn solid(&self, ahead: i32, row: i32) -> bool {
        self.column(ahead).at(row)
    }

    #[inline]
    pub(super) fn has_ground(&self) -> bool {
        self.solid(0, 2)
    }

    /// The drop to the ground below, if it is at most `most`.
    #[inline]
    pub(super) fn gap(&self, most: i32) -> Option<i32> {
        self.column(0).gap(most)
    }

    /// Notes the marks at the foot.
    #[inline(always)]
    pub(super) fn sense(&mut self) {
        if !self.is_calm() {
            self.lix.encounters |= self.level.marks.at(self.lix.x, self.lix.y);
        }
    }

    #[inline]
    fn is_calm(&self) -> bool {
        self.level.marks.is_calm(self.lix.x, self.lix.y)
    }

    #[inline]
    pub(super) fn set_x(&mut self, x: i32) {
        self.lix.x = self.level.topology().x.wrap(x & !1);
        self.sense();
    }

    #[inline]
    pub(super) fn set_y(&mut self, y: i32) {
        self.lix.y = self.level.topology().y.wrap(y);
        self.sense();
    }

    /// Moves down, or up if `pixels` is negative, and senses every pixel on the way.
    #[inline]
    pub(super) fn down(&mut self, pixels: i32) {
        if pixels.abs() <= MarkMap::REACH && self.is_calm() {
            self.lix.y += pixels;
        } else {
            self.down_sensing(pixels);
        }
    }

    #[inline(never)]
    fn down_sensing(&mut self, pixels: i32) {
        (0..pixels.abs()).for_each(|_| self.set_y(self.lix.y + pixels.signum()));
    }

    #[inline]
    pub(super) fn up(&mut self, pixels: i32) {
        self.down(-pixels);
    }

    #[inline]
    pub(super) fn step(&mut self) {
        self.step_by(2);
    }

    pub(super) fn step_back(&mut self) {
        self.step_by(-2);
    }

    #[inline]
    fn step_by(&mut self, ahead: i32) {
        if !self.lix.blocked.is_wedged() {
            self.set_x(self.lix.x + ahead * self.lix.facing as i32);
        }
    }

    /// Goes to the next frame of an animation that repeats from `last` to `first`, and returns it.
    #[inline]
    pub(super) fn cycle(&mut self, first: i8, last: i8) -> i8 {
        self.lix.frame = if self.lix.frame == last { first } else { self.lix.frame + 1 };
        self.lix.frame
    }

    /// Goes to the next frame, or after the `last` one starts the `next` activity.
    #[inline]
    pub(super) fn play_once(&mut self, last: i8, next: Activity) {
        if self.lix.frame == last { self.start(next) } else { self.lix.frame += 1 }
    }

    /// Orders a change of the terrain at the foot.
    pub(super) fn order(&mut self, shape: Shape) -> Edit {
        let edit = Edit { shape, at: self.lix.pose() };
        self.ledger.edits.push(edit);
        edit
    }

    /// Ends the present activity and enters another, which may at once lead to a third.
    pub(super) fn start(&mut self, activity: Activity) {
        let before = *self.lix;
        if let Some(skill) = before.activity.job() {
            self.ledger.counts.refund(skill, before.job.queued);
        }
        if before.activity.is_alive() && !activity.is_alive() {
            self.ledger.counts.alive -= 1;
        }
        (self.lix.activity, self.lix.frame, self.lix.job) = (activity, 0, Job::default());
        self.enter(&before);
    }
}
