//! The thesis's brain (its section 2.1): the blocked sensors spell the address of an action, in
//! one of two tables chosen by the side on which the goal lies.
//!
//! The genes are the first table, then the second; an entry is a turn, then a speed.

use crate::design::Sensors;
use crate::lanes::Lanes;

/// Each sensor doubles the table, and training must visit every entry.
pub const MAX_SENSORS: usize = 10;

pub fn gene_count(sensors: &Sensors) -> usize {
    4 << sensors.angles.len()
}

#[inline(always)]
pub fn decide<L: Lanes>(sensors: &Sensors, genes: &[L], readings: &[L]) -> [L; 2] {
    let (walls, goal) = readings.split_at(sensors.angles.len());
    // The thesis compares radians with 180 here, and so never uses its second table.
    let side = goal[1].is_above(L::splat(0.0));
    let range = L::splat(sensors.range);
    let mut entry = side;
    for &free in walls.iter().rev() {
        entry = entry + entry + range.is_above(free);
    }
    let gene = |lane: usize, part: usize| {
        genes[2 * entry.lanes()[lane] as u16 as usize + part].lanes()[lane]
    };
    [L::from_fn(|lane| gene(lane, 0)), L::from_fn(|lane| gene(lane, 1))]
}
