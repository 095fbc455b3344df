//! What the four systems share: seeded random streams and evolutionary building blocks.

mod random;

pub use random::{Seed, Stream};
