//! Every rule of Lix on small levels of our own. Expected values are worked out from the rules.

mod fixture;
mod gadgets;
mod limits;
mod moves;
mod runs;
mod skills;
mod snapshots;
mod terrain;
