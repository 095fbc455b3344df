//! The shooter as a designer would describe it to the director.

use super::flight::{DIRECTIONS, ROWS, WEAPONS};
use super::{Flight, Weapon};
use crate::{DesignedPattern, Gene, Settings};

/// The limit ranges of the paper's Table 2.
pub(super) const COOLDOWN: std::ops::RangeInclusive<f64> = 0.6..=1.0;
pub(super) const SPEED: std::ops::RangeInclusive<f64> = 3.0..=7.0;
pub(super) const RETREAT_ROW: std::ops::RangeInclusive<i32> = 5..=11;

/// The usual [`Settings`], with the paper's genes and six starting patterns.
///
/// The paper's retreat gene is -1 or 5 to 11. Here it is a switch and a row, so that mutation can
/// cross the gap. The ratings are rounded from a regression of ships lost on random patterns.
pub fn settings() -> Settings {
    let mut settings = Settings::new([
        Gene::sequence("directions", ROWS, DIRECTIONS.into_iter().zip([0.1, 0.0, 0.1]), 0.7),
        Gene::number("cooldown", COOLDOWN, -0.4),
        Gene::number("speed", SPEED, 1.6),
        Gene::choice("weapon", WEAPONS.map(|(name, _)| name).into_iter().zip([0.0, 0.7, 2.0])),
        Gene::choice("retreats", [("no", 0.0), ("yes", 0.0)]),
        Gene::whole("retreat_row", RETREAT_ROW, 0.4),
    ]);
    settings.patterns =
        STARTING_PATTERNS.map(|(name, flight)| DesignedPattern::new(name, flight.pattern())).into();
    settings
}

const fn flight(
    directions: [i8; ROWS],
    cooldown: f64,
    speed: f64,
    weapon: Weapon,
    retreat: Option<u8>,
) -> Flight {
    Flight { directions, cooldown, speed, weapon, retreat }
}

/// The paper shows its six only in a figure, so these are our own.
const STARTING_PATTERNS: [(&str, Flight); 6] = [
    ("dive", flight([0; ROWS], 0.8, 6.0, Weapon::Straight, None)),
    ("slant", flight([1; ROWS], 0.8, 5.0, Weapon::Aimed, None)),
    ("weave", flight([1, 1, -1, -1, 1, 1, -1, -1, 1, 1, -1, -1], 0.7, 5.0, Weapon::Aimed, None)),
    ("bow", flight([-1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1], 1.0, 5.0, Weapon::Spread, None)),
    ("feint", flight([0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0], 0.8, 5.0, Weapon::Aimed, Some(6))),
    (
        "swoop",
        flight([0, 0, 0, 0, 0, 0, -1, -1, -1, -1, -1, -1], 0.9, 4.0, Weapon::Spread, Some(9)),
    ),
];
