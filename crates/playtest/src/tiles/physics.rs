//! What one lemming does in one tick.

use super::grid::{Grid, Tile};
use crate::{Abilities, Activity, Lemming, Pose, Skill};

/// The longest fall, in cells, that a lemming survives without an umbrella.
pub(super) const SAFE_FALL: u16 = 4;
/// The length of a builder's stair.
pub(super) const BRICKS: u16 = 4;
/// The ticks from an exploder's assignment to its blast.
pub(super) const FUSE: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Walking,
    Falling,
    Climbing,
    Blocking,
    Building,
    Bashing,
    Mining,
    Digging,
    Saved,
    Lost,
}

impl Action {
    /// What a lemming starts to do when it is given `skill`, if that is a job.
    #[inline]
    pub fn of(skill: Skill) -> Option<Self> {
        match skill {
            Skill::Blocker => Some(Self::Blocking),
            Skill::Builder => Some(Self::Building),
            Skill::Basher => Some(Self::Bashing),
            Skill::Miner => Some(Self::Mining),
            Skill::Digger => Some(Self::Digging),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Body {
    pub pose: Pose,
    pub action: Action,
    pub abilities: Abilities,
    /// Cells fallen or bricks laid.
    progress: u16,
    /// Ticks until the blast; 0 if no fuse burns.
    pub fuse: u8,
}

impl Body {
    /// A walker, or a faller if nothing is under `pose`.
    #[inline]
    pub fn entering(pose: Pose, grid: &Grid) -> Self {
        let mut body = Self::standing(pose);
        body.settle(grid);
        body
    }

    /// A walker, whatever is under `pose`.
    #[inline]
    pub fn standing(pose: Pose) -> Self {
        let abilities = Abilities::default();
        Self { pose, action: Action::Walking, abilities, progress: 0, fuse: 0 }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        !matches!(self.action, Action::Saved | Action::Lost)
    }

    #[inline]
    pub fn view(&self) -> Lemming {
        let activity = match self.action {
            Action::Walking => Activity::Walking,
            Action::Falling | Action::Climbing => Activity::Busy,
            Action::Blocking => Activity::Blocking,
            Action::Building => Activity::Working(Skill::Builder),
            Action::Bashing => Activity::Working(Skill::Basher),
            Action::Mining => Activity::Working(Skill::Miner),
            Action::Digging => Activity::Working(Skill::Digger),
            Action::Saved => Activity::Saved,
            Action::Lost => Activity::Lost,
        };
        Lemming { pose: self.pose, activity, abilities: self.abilities }
    }

    #[inline]
    pub fn begin(&mut self, action: Action) {
        (self.action, self.progress) = (action, 0);
    }

    #[inline]
    pub fn has_ground(&self, grid: &Grid) -> bool {
        grid.is_solid(self.pose.x, self.pose.y + 1)
    }

    /// The first half of a tick for a living lemming: it moves, or does a stroke of its job.
    #[inline]
    pub fn act(&mut self, grid: &mut Grid) {
        match self.action {
            Action::Building | Action::Bashing | Action::Mining | Action::Digging => {
                if self.has_ground(grid) {
                    self.work(grid);
                }
            }
            _ => self.roam(grid),
        }
    }

    /// [`act`](Self::act) for a lemming without a job.
    #[inline]
    pub fn roam(&mut self, grid: &Grid) {
        match (self.action, self.has_ground(grid)) {
            (Action::Walking, true) => self.walk(grid),
            (Action::Falling, false) => {
                self.pose.y += 1;
                self.progress += 1;
            }
            (Action::Climbing, _) => self.climb(grid),
            _ => {}
        }
    }

    /// The second half of a tick: the lemming loses its footing, lands, dies or leaves.
    #[inline]
    pub fn settle(&mut self, grid: &Grid) {
        if self.pose.y == grid.height() {
            self.pose.y -= 1;
            return self.begin(Action::Lost);
        }
        let hurt = self.progress > SAFE_FALL && !self.abilities.has(Skill::Floater);
        let at_exit = grid.tile(self.pose.x, self.pose.y) == Tile::Exit;
        match (self.action, self.has_ground(grid)) {
            (Action::Falling, true) if hurt => self.begin(Action::Lost),
            (_, true) if at_exit => self.begin(Action::Saved),
            (Action::Falling, true) => self.begin(Action::Walking),
            (Action::Falling | Action::Climbing, _) | (_, true) => {}
            (_, false) => self.begin(Action::Falling),
        }
    }

    /// Burns a lit fuse for a tick. The blast clears the earth of the eight cells around.
    #[inline]
    pub fn burn(&mut self, grid: &mut Grid) {
        self.fuse -= 1;
        if self.fuse == 0 {
            let Pose { x, y, .. } = self.pose;
            for (across, down) in
                (-1..=1).flat_map(|across| (-1..=1).map(move |down| (across, down)))
            {
                grid.replace(x + across, y + down, Tile::Earth, Tile::Air);
            }
            self.begin(Action::Lost);
        }
    }

    #[inline]
    pub fn walk(&mut self, grid: &Grid) {
        let (Pose { x, y, facing }, ahead) = (self.pose, self.ahead());
        if !grid.is_solid(ahead, y) {
            self.pose.x = ahead;
        } else if !grid.is_solid(ahead, y - 1) && !grid.is_solid(x, y - 1) {
            (self.pose.x, self.pose.y) = (ahead, y - 1);
        } else if self.abilities.has(Skill::Climber) {
            self.begin(Action::Climbing);
        } else {
            self.pose.facing = facing.turned();
        }
    }

    #[inline]
    fn climb(&mut self, grid: &Grid) {
        let (Pose { x, y, facing }, ahead) = (self.pose, self.ahead());
        if !grid.is_solid(ahead, y) {
            self.pose.x = ahead;
            self.begin(Action::Walking);
        } else if grid.is_solid(x, y - 1) {
            self.pose.facing = facing.turned();
            self.begin(Action::Falling);
        } else {
            self.pose.y -= 1;
        }
    }

    fn work(&mut self, grid: &mut Grid) {
        let Some((x, y)) = self.stroke(grid) else { return self.begin(Action::Walking) };
        if self.action == Action::Building {
            grid.replace(x, y + 1, Tile::Air, Tile::Earth);
            self.progress += 1;
            if self.progress == BRICKS {
                self.begin(Action::Walking);
            }
        } else {
            // A miner clears headroom too. For the others this is the cell they enter or leave.
            grid.replace(x, self.pose.y, Tile::Earth, Tile::Air);
            grid.replace(x, y, Tile::Earth, Tile::Air);
        }
        (self.pose.x, self.pose.y) = (x, y);
    }

    /// The cell to which the next stroke of the job leads, if the ground allows one.
    #[inline]
    pub fn stroke(&self, grid: &Grid) -> Option<(i32, i32)> {
        let (Pose { x, y, .. }, ahead) = (self.pose, self.ahead());
        let earth = |x, y| (grid.tile(x, y) == Tile::Earth).then_some((x, y));
        match self.action {
            Action::Building => {
                let headroom = !grid.is_solid(x, y - 1) && !grid.is_solid(ahead, y - 1);
                (headroom && grid.tile(ahead, y) == Tile::Air).then_some((ahead, y - 1))
            }
            Action::Bashing => earth(ahead, y),
            Action::Mining if grid.tile(ahead, y) != Tile::Steel => earth(ahead, y + 1),
            Action::Digging => earth(x, y + 1),
            _ => None,
        }
    }

    #[inline]
    pub fn ahead(&self) -> i32 {
        self.pose.x + self.pose.facing as i32
    }
}
