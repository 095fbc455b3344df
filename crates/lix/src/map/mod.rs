//! The map during play: its shape, its terrain, and the gadgets' marks on it.

mod edit;
mod marks;
mod terrain;
mod topology;

pub(crate) use edit::{Edit, Shape};
pub(crate) use marks::{MarkMap, Marks};
pub(crate) use terrain::{Column, Terrain};
pub(crate) use topology::{Axis, Rect, Topology, row_mask, shifted};
