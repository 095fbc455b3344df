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
    /// The distance added for each eight body lengths of walking that the plan takes.
    pub haste: u32,
    /// The distance added for the root of the number still to be saved, so that the last few count most.
    pub shortfall: u32,
    /// The handicap for each unit of [`Tedium`](super::tedium::Tedium).
    pub tedium: u32,
}

impl Values {
    pub fn draw(layout: &Layout, has_wishes: bool, stream: &mut Stream) -> Self {
        Self {
            death: u32::from(SKILL) << [1, 1, 2, 3][stream.below(4)],
            pioneer: [[0, 2, 5], [5, 8, 9]][usize::from(has_wishes)][stream.below(3)],
            haste: [1, 2, 5][stream.below(3)],
            shortfall: [0, 250, 400][stream.below(3)],
            tedium: [20, 50, 120][stream.below(3)],
            regions: Grid::new(layout, layout.body << (1 + stream.below(2))),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    /// Lower is better.
    pub score: u32,
    /// The crowd's part in it.
    pub crowd: u32,
    /// Equal for plans whose lemmings end alike.
    pub ending: u64,
    /// Equal if they have also come about as far.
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
