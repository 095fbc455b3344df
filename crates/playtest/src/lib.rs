//! Solves Lemmings-like levels. Games and solvers meet at the [`Rules`] trait.

mod rules;

pub use rules::{
    Abilities, Activity, Assignment, Facing, Fate, Ground, Layout, Lemming, Move, Pose, Rules,
    Skill, Tally, Tick, UNLIMITED,
};
