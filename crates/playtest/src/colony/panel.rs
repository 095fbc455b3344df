//! A set of skills to draw from.

use crate::Skill;

#[derive(Clone, Copy)]
pub(super) struct Panel {
    skills: [Skill; Skill::COUNT],
    count: usize,
}

impl Panel {
    pub fn of(is_offered: impl Fn(Skill) -> bool) -> Self {
        Self { skills: std::array::from_fn(|skill| Skill::ALL[skill]), count: Skill::COUNT }
            .only(is_offered)
    }

    pub fn only(&self, is_kept: impl Fn(Skill) -> bool) -> Self {
        let mut panel = Self { count: 0, ..*self };
        for &skill in self.skills().iter().filter(|&&skill| is_kept(skill)) {
            panel.skills[panel.count] = skill;
            panel.count += 1;
        }
        panel
    }

    pub fn skills(&self) -> &[Skill] {
        &self.skills[..self.count]
    }
}
