//! The levels that come with the program, made to the papers' descriptions.

use std::fmt;

use super::Level;

/// The empirical study's three classes of level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Complexity {
    /// A short way with one or two skills, along which steel guides the lemmings.
    Easy,
    /// Several skills, through parts that can be dug and parts that cannot.
    Medium,
    /// A large map of earth only, and six or more assignments.
    Hard,
}

impl fmt::Display for Complexity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

/// A level embedded in the program.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BuiltIn {
    /// What commands and replays call it.
    pub name: &'static str,
    /// Its class.
    pub complexity: Complexity,
    /// Its file.
    pub text: &'static str,
}

macro_rules! levels {
    ($($complexity:ident: $($name:literal)+,)+) => {
        &[$($(BuiltIn {
            name: $name,
            complexity: Complexity::$complexity,
            text: include_str!(concat!("../../levels/", $name, ".txt")),
        },)+)+]
    };
}

impl BuiltIn {
    /// Fourteen levels for the empirical study.
    pub const EMPIRICAL: &[Self] = levels! {
        Easy: "trapdoor" "doorway" "mind-the-gap" "about-turn",
        Medium: "quarry" "short-fuse" "parachute" "way-back" "switchback",
        Hard: "balconies" "viaduct" "terraces" "galleries" "round-trip",
    };

    /// Five levels of earth only for the 2013 paper, classed by size and length.
    pub const OF_2013: &[Self] = levels! {
        Easy: "molehill" "two-storeys",
        Medium: "ravine",
        Hard: "cascade" "long-haul",
    };

    /// Both sets.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::EMPIRICAL.iter().chain(Self::OF_2013).copied()
    }

    /// The level with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|level| level.name.eq_ignore_ascii_case(name))
    }

    /// The level, ready to play.
    pub fn level(self) -> Level {
        self.text.parse().expect("built-in levels are sound")
    }
}
