//! The papers' fitness functions, as printed.

use super::Paper;

/// Time, skills and lemmings: what a level gives, or what a walk uses up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Resources {
    pub steps: u32,
    pub skills: u32,
    pub lemmings: u32,
}

impl Paper {
    /// Equations 2 to 5 of the empirical study, or 1 to 4 of the 2013 paper, and each one's
    /// penalty for a walk that does not reach an exit.
    ///
    /// Both penalties reward failing in some way: the first ranks an early death highest, and the
    /// second wasting all time and skills.
    pub(super) fn fitness(self, given: Resources, used: Resources, reached_exit: bool) -> f64 {
        let saved = f64::from(given.lemmings.saturating_sub(used.lemmings));
        let time = match self {
            Self::Empirical => f64::from(given.steps) - f64::from(used.steps) * saved,
            Self::Of2013 => f64::from(given.steps) - f64::from(used.steps),
        };
        let actions = f64::from(given.skills - used.skills);
        let fitness =
            (time + actions + saved) / f64::from(given.steps + given.skills + given.lemmings);
        match self {
            _ if reached_exit => fitness,
            Self::Empirical => fitness - 1.0,
            Self::Of2013 => -fitness,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIVEN: Resources = Resources { steps: 110, skills: 12, lemmings: 6 };
    const USED: Resources = Resources { steps: 15, skills: 3, lemmings: 2 };

    #[test]
    fn the_empirical_study_charges_time_for_each_lemming_saved() {
        // S = 6 - 2, T = 110 - 15 * 4, A = 12 - 3.
        assert_eq!(Paper::Empirical.fitness(GIVEN, USED, true), (50.0 + 9.0 + 4.0) / 128.0);
        assert_eq!(Paper::Empirical.fitness(GIVEN, USED, false), -65.0 / 128.0);
    }

    #[test]
    fn the_2013_paper_charges_time_once() {
        assert_eq!(Paper::Of2013.fitness(GIVEN, USED, true), (95.0 + 9.0 + 4.0) / 128.0);
        assert_eq!(Paper::Of2013.fitness(GIVEN, USED, false), -108.0 / 128.0);
    }

    #[test]
    fn in_the_empirical_study_losing_a_lemming_can_pay() {
        let spared = Resources { lemmings: 0, ..USED };
        assert_eq!(Paper::Empirical.fitness(GIVEN, spared, true), (20.0 + 9.0 + 6.0) / 128.0);
    }
}
