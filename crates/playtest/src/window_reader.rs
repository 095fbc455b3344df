//! Reads a timing window back from the keys with which it is written.

use serde::{Deserialize, Deserializer};

use crate::{Assignment, Tick, Window};

#[derive(Deserialize)]
#[serde(remote = "Window")]
struct Keys {
    #[serde(flatten)]
    assignment: Assignment,
    early: Tick,
    late: Tick,
    tried: Tick,
    tick_perfect: bool,
}

impl<'de> Deserialize<'de> for Window {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Keys::deserialize(deserializer)
    }
}
