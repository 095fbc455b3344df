//! One action of a lix, and what the map's edges and the gadgets then do to it.

use super::actor::Actor;
use super::lix::Activity;
use crate::map::Marks;
use crate::tiles::{Gadget, GadgetKind};

impl Actor<'_> {
    /// Lets the lix act once, and returns the marks that it met.
    #[inline(never)]
    pub fn act(&mut self) -> Marks {
        self.sense();
        self.perform();
        if self.lix.activity.is_alive() && self.is_out_of_bounds() {
            self.start(Activity::Gone);
        }
        if self.lix.encounters != Marks::NONE && self.lix.activity.is_alive() {
            self.meet_gadgets();
        }
        std::mem::take(&mut self.lix.encounters)
    }

    fn is_out_of_bounds(&self) -> bool {
        let (width, height) = (self.level.layout.width, self.level.layout.height);
        // A floater's umbrella is still in sight for a while.
        let depth = if self.lix.activity == Activity::Floater { 23 } else { 15 };
        !(-1..height + depth).contains(&self.lix.y) || !(-3..width + 4).contains(&self.lix.x)
    }

    /// Fire and water catch a lix anywhere on its path; the others only where it ends up.
    #[cold]
    fn meet_gadgets(&mut self) {
        let met = self.lix.encounters;
        if met.has(GadgetKind::Fire) {
            self.start(Activity::Burner);
        } else if met.has(GadgetKind::Water) {
            self.start(Activity::Drowner);
        } else if met.has(GadgetKind::Trap) && self.spring_trap() {
            self.start(Activity::Gone);
        } else {
            if met.has(GadgetKind::Catapult) || met.has(GadgetKind::Steam) {
                self.meet_flingers();
            }
            if self.lix.encounters.has(GadgetKind::Goal) && self.may_exit() {
                self.start(Activity::Exiter);
                self.ledger.counts.saved += 1;
            }
        }
    }

    fn spring_trap(&mut self) -> bool {
        let mut traps = self.level.gadgets_at(GadgetKind::Trap, self.lix.x, self.lix.y);
        traps.any(|(number, trap)| self.fire_if_ready(number, trap))
    }

    fn fire_if_ready(&mut self, number: usize, gadget: &Gadget) -> bool {
        let now = self.ledger.counts.tick;
        match self.ledger.ready_at.get_mut(number) {
            Some(ready_at) if *ready_at > now => false,
            Some(ready_at) => {
                *ready_at = now + gadget.model.cooldown.max(1);
                true
            }
            // A lix that is only imagined has no clocks. It is thrown, and passes traps.
            None => gadget.model.kind == GadgetKind::Catapult,
        }
    }

    fn meet_flingers(&mut self) {
        for kind in [GadgetKind::Catapult, GadgetKind::Steam] {
            for (number, flinger) in self.level.gadgets_at(kind, self.lix.x, self.lix.y) {
                if kind == GadgetKind::Steam || self.fire_if_ready(number, flinger) {
                    let (across, down) = flinger.model.throw(self.lix.facing);
                    let (x, y) = self.lix.pending_throw.get_or_insert_default();
                    (*x, *y) = (x.wrapping_add(across), y.wrapping_add(down));
                }
            }
        }
        self.launch();
    }

    fn may_exit(&self) -> bool {
        let counts = &self.ledger.counts;
        self.lix.is_on_its_feet()
            && counts.nuked_at.is_none_or(|tick| tick == counts.tick)
            && self.level.gadgets_at(GadgetKind::Goal, self.lix.x, self.lix.y).next().is_some()
    }
}
