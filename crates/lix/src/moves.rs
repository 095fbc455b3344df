//! Where a lix could go from each small cell of the map: the graph that guides the search.
//!
//! Walking, falling, climbing and jumping are played with the real physics. Jobs change the
//! terrain, so each is estimated one stroke at a time, and may go on in mid-air or inside earth.

use std::ops::RangeInclusive;

use formicary_playtest::{Facing, Move, Pose, Skill, Tick};

use crate::Level;
use crate::map::{Column, Terrain};
use crate::physics::{Actor, Ledger, Lix, stroll};
use crate::tiles::GadgetKind;

pub(crate) const GRAIN: i32 = 4;

/// A trip that has not reached another cell by then is a loop or an endless fall.
const LONGEST_TRIP: Tick = 400;

pub(crate) fn list(level: &Level, terrain: &Terrain, cell: Pose, visit: impl FnMut(Move)) {
    // Stand on the real ground if the cell has any.
    let surface = terrain.column(cell.x, cell.y).surface(2..=GRAIN + 1);
    let from = match surface {
        Some(row) => Pose { y: cell.y + row - 2, ..cell },
        // At the end of a bridge or a tunnel, the next step leads out of the cell.
        None if cell.facing == Facing::Right => {
            Pose { x: cell.x + 2, y: cell.y + GRAIN / 2, ..cell }
        }
        None => Pose { y: cell.y + GRAIN / 2, ..cell },
    };
    if !level.topology().x.contains(from.x) {
        return;
    }
    let marks = level.marks.at(from.x, from.y);
    if marks.has(GadgetKind::Fire) || marks.has(GadgetKind::Water) {
        return;
    }
    let mut lister = Lister { level, terrain, from, visit };
    if marks.has(GadgetKind::Goal) {
        return (lister.visit)(Move { to: None, skill: None, share: 0.0, ticks: 1 });
    }
    lister.turns(surface.is_some());
    if !lister.is_buried() {
        lister.trips(surface.is_some());
    } else if lister.column(0, 0).gap(3).is_none() {
        // A tunnel breaks through a ceiling here.
        let below = Pose { y: from.y + 2, ..from };
        Lister { level, terrain, from: below, visit: &mut lister.visit }.trips(false);
    }
    lister.bridges();
    lister.tunnels();
}

struct Lister<'a, Visit> {
    level: &'a Level,
    terrain: &'a Terrain,
    from: Pose,
    visit: Visit,
}

impl<Visit: FnMut(Move)> Lister<'_, Visit> {
    fn offers(&self, skill: Skill) -> bool {
        self.level.settings.supply[skill as usize] > 0
    }

    fn is_wall(&self, ahead: i32) -> bool {
        self.column(ahead, 0).wall(0) == Column::FULL_WALL
    }

    fn is_buried(&self) -> bool {
        self.is_wall(0) && self.is_wall(2)
    }

    /// Turning takes a skill, unless a stair or a tunnel ends here by itself.
    fn turns(&mut self, on_ground: bool) {
        let is_free = match (on_ground, self.is_buried()) {
            (_, true) => self.is_steel(14, -12..=0) || self.is_steel(0, 2..=5),
            (false, _) => {
                self.is_wall(2)
                    || self.is_wall(4)
                    || self.column(4, -2).at(-16) && !self.column(0, 0).at(-16)
            }
            _ => false,
        };
        let to = Some(Pose { facing: self.from.facing.turned(), ..self.from });
        let (skill, ticks) = if is_free { (None, 60) } else { (Some(Skill::Walker), 1) };
        (self.visit)(Move { to, skill, share: 1.0, ticks });
    }

    /// The moves that change no terrain.
    fn trips(&mut self, on_ground: bool) {
        if !self.trip(&[]) && self.offers(Skill::Floater) {
            self.trip(&[Skill::Floater]);
        }
        if (self.is_wall(2) || self.is_wall(4)) && self.offers(Skill::Climber) {
            self.trip(&[Skill::Climber]);
        }
        for skills in [
            &[Skill::Jumper][..],
            &[Skill::Runner, Skill::Jumper],
            &[Skill::Climber, Skill::Jumper],
        ] {
            if on_ground && skills.iter().all(|&skill| self.offers(skill)) {
                self.trip(skills);
            }
        }
        if on_ground && self.offers(Skill::Batter) {
            self.trip(&[Skill::Batter]);
        }
    }

    /// Plays a walker with these skills until it stands in another cell. False if it dies first.
    fn trip(&mut self, skills: &[Skill]) -> bool {
        let Self { level, terrain, from, .. } = *self;
        let mut lix = Lix::walker(from);
        let mut ledger = Ledger::default();
        (ledger.counts.alive, ledger.counts.supply) = (1, [1; Skill::COUNT]);
        let mut actor = Actor { lix: &mut lix, level, terrain, ledger: &mut ledger };
        for &skill in skills {
            if skill == Skill::Batter {
                actor.lix.pending_throw = Some((10 * from.facing as i8, -12));
                actor.launch();
            } else {
                actor.assign(skill);
            }
        }
        let cell = |pose: Pose| (pose.x / GRAIN, pose.y / GRAIN, pose.facing);
        // Most cells are in mid-air, and on a tall map following each to the end takes seconds.
        let longest = match (terrain.column(from.x, from.y).gap(GRAIN), skills) {
            (Some(_), _) => LONGEST_TRIP,
            (None, []) => LONGEST_TRIP / 10,
            (None, _) => LONGEST_TRIP / 4,
        };
        for ticks in 1..=longest {
            if !stroll(actor.lix, level, terrain) {
                actor.act();
            }
            let is_saved = actor.ledger.counts.saved > 0;
            let pose = actor.lix.pose();
            let is_on_map =
                level.topology().x.contains(pose.x) && level.topology().y.contains(pose.y);
            // A lix that has moved off the cells' left columns gets two ticks to step onto one.
            let is_elsewhere = pose.x % GRAIN < 2 && cell(pose) != cell(from) || ticks > 2;
            if is_saved || actor.lix.is_on_its_feet() && is_on_map && is_elsewhere {
                let (skill, ticks) = (skills.last().copied(), ticks + trap_toll(level, pose));
                (self.visit)(Move { to: (!is_saved).then_some(pose), skill, share: 1.0, ticks });
                return true;
            }
            if !actor.lix.activity.is_alive() {
                break;
            }
        }
        false
    }

    fn bridges(&mut self) {
        let is_open = |ahead, down| {
            let column = self.column(ahead, down);
            !(column.at(1) && column.at(-2))
        };
        let has_headroom = |ahead, down| !self.column(ahead, down).at(-16);
        let stair = is_open(2, -2)
            && is_open(4, -2)
            && is_open(6, -4)
            && is_open(8, -4)
            && has_headroom(4, -2)
            && has_headroom(8, -4);
        let is_last_brick = is_open(2, -2) && is_open(4, -2) && has_headroom(4, -2);
        let plank = self.column(4, 0).wall(0) < 3 && self.column(2, 0).wall(0) < 3;
        if stair {
            self.stroke(Skill::Builder, (8, -4), 2.0 / 12.0, 32);
        } else if is_last_brick {
            self.stroke(Skill::Builder, (4, -2), 2.0 / 12.0, 16);
        }
        if plank {
            self.stroke(Skill::Platformer, (4, 0), 4.0 / 72.0, 11);
        }
        if self.column(0, 0).at(2) && !self.column(0, -16).any(-6..=1) {
            self.stroke(Skill::Cuber, (0, -12), 1.0, 8);
        }
    }

    fn tunnels(&mut self) {
        let has_floor = |ahead| self.column(ahead, 0).gap(3).is_some();
        let is_on_bridge = !has_floor(0);
        // From a bridge, only the wall at its end can be dug into.
        if is_on_bridge && !has_floor(4) && !has_floor(8) {
            return;
        }
        let faces_earth = [2, 4, 12].into_iter().any(|ahead| self.column(ahead, 0).any(-12..=0));
        if is_on_bridge && (!faces_earth || self.is_buried()) {
            return;
        }
        if faces_earth && !self.is_steel(2, -12..=-1) && !self.is_steel(4, -12..=-1) {
            self.stroke(Skill::Basher, (4, 0), 0.0, 6);
        }
        if !self.is_steel(4, -10..=3) && !self.is_steel(8, -10..=5) {
            self.stroke(Skill::Miner, (8, 4), 0.0, 24);
        }
        if !is_on_bridge && !self.is_steel(0, 2..=5) {
            self.stroke(Skill::Digger, (0, 4), 0.0, 16);
            // Those who drop into the pit turn at its walls.
            if self.is_buried() && self.offers(Skill::Digger) {
                let to = Some(Pose { facing: self.from.facing.turned(), ..self.from });
                (self.visit)(Move { to, skill: Some(Skill::Digger), share: 0.0, ticks: 100 });
                // A pit beside a cliff or a cave is open on that side.
                if !self.column(8, 0).any(-8..=0) {
                    self.stroke(Skill::Digger, (8, 0), 0.0, 100);
                }
            }
        }
        for (bomb, reach) in [(Skill::Imploder, 16), (Skill::Exploder, 20)] {
            if !self.offers(bomb) {
                continue;
            }
            if faces_earth && (2..=reach).step_by(2).all(|ahead| !self.is_steel(ahead, -2..=0)) {
                self.stroke(bomb, (reach, 0), 1.0, 8);
            }
            if !is_on_bridge && !self.is_steel(0, 2..=17) {
                self.stroke(bomb, (0, 16), 1.0, 8);
            }
        }
    }

    fn is_steel(&self, ahead: i32, rows: RangeInclusive<i32>) -> bool {
        let (x, top) = (self.from.x + ahead * self.from.facing as i32, self.from.y + rows.start());
        let steel = self.terrain.steel_rows(x, top) | self.terrain.steel_rows(x + 1, top);
        steel.trailing_zeros() as usize <= (rows.end() - rows.start()) as usize
    }

    fn stroke(&mut self, skill: Skill, (ahead, down): (i32, i32), share: f32, ticks: Tick) {
        let topology = self.level.topology();
        let x = topology.x.on_map(self.from.x + ahead * self.from.facing as i32);
        if let (Some(x), Some(y), true) =
            (x, topology.y.on_map(self.from.y + down), self.offers(skill))
        {
            let to = Pose { x, y, ..self.from };
            let ticks = ticks + trap_toll(self.level, to);
            (self.visit)(Move { to: Some(to), skill: Some(skill), share, ticks });
        }
    }

    fn column(&self, ahead: i32, down: i32) -> Column {
        self.terrain.column(self.from.x + ahead * self.from.facing as i32, self.from.y + down)
    }
}

/// A trap takes only some of a crowd, so it lengthens a way without closing it.
fn trap_toll(level: &Level, at: Pose) -> Tick {
    let is_trap = |dx| level.marks.at(at.x + dx, at.y).has(GadgetKind::Trap);
    if is_trap(0) || is_trap(2) { 1000 } else { 0 }
}
