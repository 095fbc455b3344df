//! The colony, as a game and as the demonstration world use it.

mod conservation;
mod faults;
mod game;
mod interface;
mod policies;
mod scenarios;
mod support;
