//! Steps of a known win that are carried out by themselves.
//!
//! A solver forgets the later steps of a plan once a change keeps their lemming from arriving. As
//! part of the level they stay, so the solver has only to find a way back to any one of them.

use crate::gene::Gene;
use crate::{Rules, Skill, Tick};

/// The most steps in a routine.
pub(crate) const LONGEST_ROUTINE: usize = 48;

/// For how many body lengths of walking the next step is waited for. It may still come after that.
const PATIENCE: Tick = 30;

/// How far a routine has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    /// A bit for each step that is still to come, and for each that the last tick carried out.
    pending: u64,
    pub just_done: u64,
    /// How long each step's lemming has been at its place.
    waited: [u16; LONGEST_ROUTINE],
    /// The skills that the pending steps need.
    reserved: [u8; Skill::COUNT],
    /// The most that any step has come after its tick.
    delay: Tick,
    /// The step after the last one carried out.
    next: usize,
    /// When the routine began, and when the solver last gave a skill.
    pub begun: Tick,
    pub last_touched: Tick,
}

impl Progress {
    pub fn new(routine: &[Gene], begun: Tick) -> Self {
        let mut reserved = [0; Skill::COUNT];
        routine.iter().for_each(|gene| reserved[gene.skill as usize] += 1);
        let pending = (1 << routine.len()) - 1;
        Self {
            pending,
            just_done: 0,
            waited: [0; LONGEST_ROUTINE],
            reserved,
            delay: 0,
            next: 0,
            begun,
            last_touched: 0,
        }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.pending | self.just_done == 0
    }

    #[inline]
    pub fn reserved(&self, skill: Skill) -> u32 {
        self.reserved[skill as usize].into()
    }

    /// Whether a step may well come after `tick`.
    #[inline]
    pub fn is_awaited(&self, routine: &[Gene], tick: Tick, ticks_per_body: Tick) -> bool {
        if self.pending == 0 {
            return false;
        }
        let next = indices(self.pending >> self.next << self.next).next();
        let expected = next.map_or(0, |next| routine[next].tick + self.delay);
        tick < expected.max(self.last_touched) + PATIENCE * ticks_per_body
    }

    /// Gives the skills that are due in the coming tick.
    pub fn serve<R: Rules>(&mut self, routine: &[Gene], level: &R, game: &mut R::State) {
        let tally = level.tally(game);
        let tick = tally.tick + 1;
        self.just_done = 0;
        for index in indices(self.pending) {
            let gene = &routine[index];
            let id = usize::from(gene.lemming);
            if id >= tally.entered || tick < gene.not_before {
                continue;
            }
            let lemming = level.lemming(game, id);
            if !lemming.activity.is_alive() {
                self.settle(routine, index);
                continue;
            }
            let waited = &mut self.waited[index];
            *waited =
                if gene.is_at(lemming.pose, level.layout()) { waited.saturating_add(1) } else { 0 };
            let is_due =
                Tick::from(*waited) > gene.linger || gene.skill.is_lasting() && tick >= gene.tick;
            if is_due && level.assign(game, id, gene.skill) {
                self.just_done |= 1 << index;
                self.next = self.next.max(index + 1);
                self.delay = self.delay.max(tick.saturating_sub(gene.tick));
                self.settle(routine, index);
                // The lemming has got here without its earlier steps, so their skills are free.
                let is_passed = |&earlier: &usize| {
                    let other = &routine[earlier];
                    other.lemming == gene.lemming
                        && !other.skill.is_lasting()
                        && !gene.skill.is_lasting()
                };
                for earlier in indices(self.pending & ((1 << index) - 1)).filter(is_passed) {
                    self.settle(routine, earlier);
                }
            }
        }
    }

    fn settle(&mut self, routine: &[Gene], index: usize) {
        self.pending &= !(1 << index);
        self.reserved[routine[index].skill as usize] -= 1;
    }
}

/// The bits that are set, from the lowest.
pub(super) fn indices(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
