//! Figures by which directors are compared.

use super::{Flight, Level};
use crate::Change;

/// Two paths are clearly different if [`Flight::distance`] is more than this: one column of the
/// field, or the width of an enemy.
const CLEARLY_DIFFERENT: f32 = 40.0;

/// How often the difficulty turned round: a harder level whose last change was easier, or the
/// reverse. Levels that held are passed over.
pub fn reversals(levels: &[Level]) -> usize {
    let moves =
        || levels.iter().map(|level| level.wave.change).filter(|&change| change != Change::Held);
    moves().zip(moves().skip(1)).filter(|(before, after)| before != after).count()
}

/// The patterns, in order of appearance, whose paths lie more than 40 pixels
/// ([`Flight::distance`]) from that of every one listed before.
pub fn distinct_patterns(levels: &[Level]) -> Vec<Flight> {
    let mut distinct: Vec<Flight> = Vec::new();
    for flight in levels.iter().flat_map(Level::flights) {
        if distinct.iter().all(|known| known.distance(&flight) > CLEARLY_DIFFERENT) {
            distinct.push(flight);
        }
    }
    distinct
}
