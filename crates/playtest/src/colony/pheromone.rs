//! What the ants have learnt about which skill pays where.

use crate::Skill;

pub(super) struct Pheromone(Vec<[f32; Skill::COUNT]>);

impl Pheromone {
    pub fn new(places: usize) -> Self {
        Self(vec![[1.0; Skill::COUNT]; places])
    }

    #[inline]
    pub fn at(&self, place: usize, skill: Skill) -> f64 {
        self.0[place][skill as usize].into()
    }

    /// Moves the trail a share of the way to `target`.
    pub fn update(&mut self, place: usize, skill: Skill, target: f32, share: f32) {
        let trail = &mut self.0[place][skill as usize];
        *trail += share * (target - *trail);
    }
}
