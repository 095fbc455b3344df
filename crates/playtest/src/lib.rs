//! Solves Lemmings-like levels. Games and solvers meet at the [`Rules`] trait.

pub mod contract;
pub mod published;
mod rules;
pub mod tiles;

pub use rules::{
    Abilities, Activity, Assignment, Facing, Fate, Ground, Layout, Lemming, Move, Pose, Rules,
    Skill, Tally, Tick, UNLIMITED,
};
