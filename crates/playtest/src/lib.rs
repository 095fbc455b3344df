//! Solves Lemmings-like levels. Games and solvers meet at the [`Rules`] trait.

mod colony;
pub mod contract;
mod gene;
pub mod published;
mod routes;
mod rules;

pub mod tiles;

pub use colony::{Attempt, Colony, ColonySettings, NestCount};
pub use routes::Solution;
pub use rules::{
    Abilities, Activity, Assignment, Facing, Fate, Ground, Layout, Lemming, Move, Pose, Rules,
    Skill, Subject, Tally, Tick, UNLIMITED,
};
