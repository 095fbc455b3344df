//! What a plan achieves: a score to rank it by, and a niche that tells it from others.

use formicary_search::Stream;

use super::grid::Grid;
use super::prices::SKILL;
use crate::Layout;

/// What a nest cares about. Each restart draws new values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Values {
    /// The distance added for a lemming that dies.
    pub death: u32,
    /// The weight of the leading lemming's distance, in 16ths; the crowd's has the rest.
    pub pioneer: u32,
    /// Plans whose lemmings end in the same squares of this grid compete for one niche.
    pub regions: Grid,
}

impl Values {
    pub fn draw(layout: &Layout, stream: &mut Stream) -> Self {
        Self {
            death: u32::from(SKILL) << stream.below(4),
            pioneer: [1, 3, 6][stream.below(3)],
            regions: Grid::new(layout, layout.body << (1 + stream.below(2))),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// Lower is better.
    pub score: u32,
    /// Equal for plans whose lemmings end alike.
    pub niche: u64,
    /// The node where the crowd gets nearest to the exit.
    pub frontier: u32,
    /// Lemmings that are or will be saved.
    pub saved: usize,
    /// The first lemmings without a gene that die, and that stay behind.
    pub stragglers: [Option<u16>; 2],
    /// Whether too many die.
    pub is_fatal: bool,
}
