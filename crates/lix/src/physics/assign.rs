//! Which lix can take which skill, and what it does to them.

use formicary_playtest::Skill;

use super::actor::Actor;
use super::lix::{Activity, Lix};
use crate::map::Marks;

impl Lix {
    /// Whether it could take `skill`, given the supply. The terrain has no say in this.
    pub fn accepts(&self, skill: Skill) -> bool {
        self.activity.is_alive()
            && match Activity::of(skill) {
                None => !self.can(skill),
                Some(Activity::Imploder | Activity::Exploder) => self.armed.is_none(),
                Some(Activity::Walker) if self.activity == Activity::Blocker => true,
                Some(Activity::Walker | Activity::Builder | Activity::Platformer) => {
                    self.is_on_its_feet()
                }
                Some(job) => self.is_on_its_feet() && job != self.activity,
            }
    }
}

impl Actor<'_> {
    /// Gives a skill that the lix accepts.
    pub fn assign(&mut self, skill: Skill) {
        self.ledger.counts.spend(skill);
        match Activity::of(skill) {
            None => {
                self.lix.abilities = self.lix.abilities.with(skill);
                if skill == Skill::Runner && self.lix.activity == Activity::Walker {
                    self.start(Activity::Runner);
                    self.lix.frame = 2;
                }
            }
            Some(bomb @ (Activity::Imploder | Activity::Exploder)) => self.lix.armed = Some(bomb),
            Some(Activity::Walker) => self.assign_walker(),
            Some(job) if job == self.lix.activity => self.lix.job.queued += 1,
            Some(job) => {
                self.start(job);
                self.lix.frame -= 1;
            }
        }
        // What it met while taking the skill is forgotten before it acts.
        self.lix.encounters = Marks::NONE;
    }

    fn assign_walker(&mut self) {
        use Activity::*;
        match self.lix.activity {
            Blocker if self.lix.frame < 20 => self.lix.frame = 21,
            Blocker => self.lix.turn(),
            Platformer if self.lix.frame > 5 => self.stand_up(),
            Walker | Runner | Lander => {
                self.lix.turn();
                self.lix.frame = -1;
            }
            activity => {
                self.start(Walker);
                self.lix.frame = -1;
                if activity.job().is_none() {
                    self.lix.turn();
                }
            }
        }
    }
}
