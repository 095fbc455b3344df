//! The queue behind every shortest-path search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

/// Numbered items, handed back by rising distance and, among equals, by number.
///
/// Distances are compared at single precision, so that an entry is one word.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NearestFirst(BinaryHeap<Reverse<u64>>);

impl NearestFirst {
    /// Adds `item` at `distance`, which is not negative.
    #[inline]
    pub fn push(&mut self, distance: f64, item: u32) {
        // The bits of floats that are not negative sort as their values do.
        self.0.push(Reverse(u64::from((distance as f32).to_bits()) << 32 | u64::from(item)));
    }

    /// Takes out the nearest item.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.0.pop().map(|Reverse(entry)| entry as u32)
    }

    /// Empties the queue and keeps its memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}
