//! Solves Lemmings-like levels. Games and solvers meet at the [`Rules`] trait.

mod colony;
pub mod contract;
mod gene;
pub mod published;
mod rules;
mod solution;
pub mod tiles;

pub use colony::{Attempt, Colony, ColonySettings};
pub use rules::{
    Abilities, Activity, Assignment, Facing, Fate, Ground, Layout, Lemming, Move, Pose, Rules,
    Skill, Tally, Tick, UNLIMITED,
};
pub use solution::Solution;
