//! Batters and bombs.

use formicary_playtest::{Facing, Pose};

use crate::map::{Rect, Shape, Topology};
use crate::physics::actor::{Actor, Throw};
use crate::physics::lix::{Activity, Lix};

const SWING_FRAME: i8 = 2;
const BLAST_RADIUS: i32 = 58;

impl Actor<'_> {
    pub(super) fn bat(&mut self) {
        if !self.has_ground() {
            return self.start(Activity::Faller);
        }
        if self.lix.frame == SWING_FRAME {
            let spares_batters = self.lix.pending_throw.is_some();
            self.ledger.counts.throw = Some(Throw::Bat { from: self.lix.pose(), spares_batters });
        }
        self.play_once(9, Activity::Walker);
    }

    pub(super) fn detonate(&mut self) {
        if self.lix.activity == Activity::Exploder {
            self.order(Shape::Explosion);
            self.ledger.counts.throw = Some(Throw::Blast(self.lix.pose()));
        } else {
            self.order(Shape::Implosion);
        }
        self.start(Activity::Gone);
    }
}

/// The first throw of a tick that reaches a lix is the one that counts.
pub(crate) fn offer_throw(throw: Throw, lix: &mut Lix, topology: Topology) {
    if lix.activity.is_alive() && lix.pending_throw.is_none() {
        lix.pending_throw = match throw {
            Throw::Blast(from) => blast(from, lix, topology),
            Throw::Bat { from, spares_batters } => {
                let is_spared =
                    spares_batters && lix.activity == Activity::Batter && lix.frame == SWING_FRAME;
                let is_hit = topology.is_inside(bat_zone(from, lix), lix.x, lix.y);
                (is_hit && !is_spared).then_some((10 * from.facing as i8, -12))
            }
        };
    }
}

fn bat_zone(batter: Pose, target: &Lix) -> Rect {
    let (behind, width) = if target.activity == Activity::Blocker { (12, 40) } else { (6, 26) };
    let left = if batter.facing == Facing::Right { -behind } else { behind + 2 - width };
    Rect { x: batter.x + left, y: batter.y - 16, width, height: 25 }
}

fn blast(from: Pose, lix: &Lix, topology: Topology) -> Option<(i8, i8)> {
    let (across, down) = (topology.x.offset(from.x, lix.x), topology.y.offset(from.y + 4, lix.y));
    if across.abs().max(down.abs()) > BLAST_RADIUS {
        return None;
    }
    let distance = f64::from(across * across + down * down).sqrt();
    let push = |strength: i32| {
        if distance == 0.0 { 0.0 } else { f64::from(strength) / (distance * (distance + 20.0)) }
    };
    let lift = match push(330 * down) {
        speed if speed > -10.0 => speed - 5.0,
        speed if speed > -20.0 => speed + (-20.0 - speed) / 2.0,
        speed => speed,
    };
    let round = |speed: f64| (speed + 0.5).floor() as i8;
    (distance <= f64::from(BLAST_RADIUS)).then(|| (round(push(350 * across)), round(lift)))
}
