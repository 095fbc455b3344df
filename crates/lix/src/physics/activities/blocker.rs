//! Blockers, and what they do to the others.

use formicary_playtest::{Facing, Pose};

use crate::map::Topology;
use crate::physics::actor::Actor;
use crate::physics::lix::{Activity, Blocked, Lix};

impl Actor<'_> {
    pub(super) fn block(&mut self) {
        if !self.has_ground() {
            self.start(Activity::Faller);
        } else if self.lix.frame == 24 {
            self.start(Activity::Walker);
        } else {
            // A walker assignment jumps past this loop, to the frames of letting go.
            self.cycle(4, 19);
            self.ledger.counts.block = Some(self.lix.pose());
        }
    }
}

/// Turns `lix` away if it is in the field of the blocker. True if it is the first to do so or to
/// hold it in this tick.
#[inline]
pub(crate) fn hold_back(lix: &mut Lix, blocker: Pose, topology: Topology) -> bool {
    let across = topology.x.offset(lix.x, blocker.x);
    if across.abs() > 13
        || across == 0
        || !(-7..=15).contains(&topology.y.offset(lix.y, blocker.y))
        || !lix.activity.heeds_blockers()
    {
        return false;
    }
    let was_free = lix.blocked == Blocked::FREE;
    let side = if across > 0 { Facing::Right } else { Facing::Left };
    if lix.facing == side && !lix.blocked.was_turned() {
        lix.turn();
        lix.blocked.set_turned();
    }
    lix.blocked.hold_on(side);
    was_free
}
