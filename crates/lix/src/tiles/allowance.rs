//! Limits on what one level may ask for, so that a small file cannot cost hours or gigabytes.

/// A limit was passed. The text names it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooComplex(pub &'static str);

/// What a level has asked for so far.
#[derive(Debug, Default)]
pub(crate) struct Allowance {
    tiles: u64,
    loaded: u64,
    stored: u64,
    painted: u64,
    comparisons: u64,
}

impl Allowance {
    pub fn place_tile(&mut self) -> Result<(), TooComplex> {
        spend(&mut self.tiles, 1, 200_000, "it places more than 200,000 tiles")
    }

    pub fn load_image(&mut self, pixels: u64) -> Result<(), TooComplex> {
        spend(&mut self.loaded, pixels, 100_000_000, "its images have more than 100 million pixels")
    }

    pub fn store_group(&mut self, pixels: u64) -> Result<(), TooComplex> {
        spend(
            &mut self.stored,
            pixels,
            100_000_000,
            "its groups cover more than 100 million pixels",
        )
    }

    pub fn paint(&mut self, pixels: u64) -> Result<(), TooComplex> {
        spend(&mut self.painted, pixels, 2_000_000_000, "it paints more than 2 billion pixels")
    }

    pub fn compare_tiles(&mut self, pairs: usize) -> Result<(), TooComplex> {
        let limit = "its no-overwrite tiles need more than 100 million overlap tests";
        spend(&mut self.comparisons, pairs as u64, 100_000_000, limit)
    }

    pub fn nest(depth: u32) -> Result<(), TooComplex> {
        spend(&mut 0, depth.into(), 256, "its groups nest more than 256 deep")
    }
}

fn spend(spent: &mut u64, amount: u64, most: u64, limit: &'static str) -> Result<(), TooComplex> {
    *spent = spent.saturating_add(amount);
    if *spent > most { Err(TooComplex(limit)) } else { Ok(()) }
}
