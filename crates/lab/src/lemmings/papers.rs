//! What each paper ran, printed and claimed.

use formicary_playtest::published::Paper;
use formicary_playtest::tiles::BuiltIn;
use formicary_playtest::tiles::Complexity::{Easy, Hard, Medium};

use super::claims::Claim;
use crate::study::{Part, Study};

const GA: &str = "ga";
const RANDOM: &str = "ants-random";
const SENSE: &str = "ants-sense";
const METHODS: [&str; 3] = [GA, RANDOM, SENSE];
const RUNS: u32 = 50;

pub(crate) trait Publication: 'static {
    const SYSTEM: &'static str;
    const PAPER: Paper;
    const CITATION: &'static str;
    /// Our stand-ins for its unpublished levels.
    const LEVELS: &'static [BuiltIn];
    /// The paths that it counted on its own levels, for each of the three methods.
    const TABLE: &'static [[u32; 3]];
    const CLAIMS: &'static [Claim];

    /// The printed count in the row for which `level` stands in.
    fn printed(level: &str, method: &str) -> Option<u32> {
        let row = Self::LEVELS.iter().position(|built_in| built_in.name == level)?;
        Some(Self::TABLE[row][METHODS.iter().position(|&name| name == method)?])
    }
}

pub(crate) struct Empirical;

impl Publication for Empirical {
    const SYSTEM: &str = "lemmings";
    const PAPER: Paper = Paper::Empirical;
    const CITATION: &str =
        "Table 3 of “An Empirical Study on CI Algorithms for Video Games Problem-solving”";
    const LEVELS: &[BuiltIn] = BuiltIn::EMPIRICAL;
    const TABLE: &[[u32; 3]] = &[
        [3219, 3868, 2516],
        [12629, 4463, 4042],
        [2364, 446, 1330],
        [649, 2128, 2560],
        [370, 1130, 2487],
        [162, 575, 2520],
        [54, 35, 157],
        [1, 12, 228],
        [7, 348, 326],
        [2, 15, 32],
        [0, 3, 7],
        [2, 18, 62],
        [164, 26, 35],
        [1, 4, 23],
    ];
    const CLAIMS: &[Claim] = &[
        Claim {
            more: &[RANDOM, SENSE],
            fewer: GA,
            on: &[Medium],
            words: "Ants beat the GA on medium levels",
        },
        Claim {
            more: &[RANDOM, SENSE],
            fewer: GA,
            on: &[Hard],
            words: "Ants beat the GA on hard levels",
        },
        Claim {
            more: &[SENSE],
            fewer: RANDOM,
            on: &[Medium],
            words: "Common sense helps on medium levels",
        },
        Claim {
            more: &[SENSE],
            fewer: RANDOM,
            on: &[Hard],
            words: "Common sense helps on hard levels",
        },
        Claim {
            more: &[RANDOM],
            fewer: SENSE,
            on: &[Easy],
            words: "Common sense costs variety on easy levels",
        },
        Claim {
            more: &[GA],
            fewer: SENSE,
            on: &[Easy],
            words: "The GA beats common sense on easy levels",
        },
    ];
}

pub(crate) struct Of2013;

impl Publication for Of2013 {
    const SYSTEM: &str = "lemmings-2013";
    const PAPER: Paper = Paper::Of2013;
    const CITATION: &str = "Table 1 of González-Pardo and Camacho, “Environmental influence in bio-inspired game level solver algorithms”";
    const LEVELS: &[BuiltIn] = BuiltIn::OF_2013;
    const TABLE: &[[u32; 3]] =
        &[[3219, 3868, 2516], [12629, 4463, 4042], [370, 1130, 2487], [2, 15, 32], [0, 3, 7]];
    const CLAIMS: &[Claim] = &[
        Claim {
            more: &[RANDOM, SENSE],
            fewer: GA,
            on: &[Hard],
            words: "Ants beat the GA on levels 4 and 5",
        },
        Claim {
            more: &[SENSE],
            fewer: RANDOM,
            on: &[Medium, Hard],
            words: "Common sense helps on levels 3 to 5",
        },
        Claim {
            more: &[RANDOM],
            fewer: SENSE,
            on: &[Easy],
            words: "Common sense costs variety on levels 1 and 2",
        },
    ];
}

fn system_and_levels(paper: Paper) -> (&'static str, &'static [BuiltIn]) {
    match paper {
        Paper::Of2013 => (Of2013::SYSTEM, Of2013::LEVELS),
        _ => (Empirical::SYSTEM, Empirical::LEVELS),
    }
}

/// The names of the easy levels that we made for `paper`.
pub fn easy_levels(paper: Paper) -> impl Iterator<Item = &'static str> {
    let levels = system_and_levels(paper).1.iter();
    levels.filter(|level| level.complexity == Easy).map(|level| level.name)
}

/// The experiment of `paper` on our levels, and if asked our own solver at equal evaluations.
pub fn study(paper: Paper, with_colony: bool) -> Study {
    let (system, levels) = system_and_levels(paper);
    let methods = METHODS.into_iter().chain(with_colony.then_some("colony"));
    let part = Part::new("", levels.iter().map(|level| level.name), methods, RUNS);
    Study::new(system, system, vec![part])
}

/// A study that takes a second or two.
pub fn example() -> Study {
    let part = Part::new("", ["trapdoor", "about-turn", "quarry"], METHODS, 10).set("rounds", 30);
    Study::new("example", Empirical::SYSTEM, vec![part])
}
