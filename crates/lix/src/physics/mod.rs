//! What happens in a tick.

mod activities;
mod actor;
mod assign;
mod encounters;
mod lix;
mod world;

pub(crate) use activities::{SAFE_FALL, hold_back, stroll};
pub(crate) use actor::{Actor, Ledger};
pub(crate) use lix::{Activity, Blocked, Lix};
pub use world::World;
