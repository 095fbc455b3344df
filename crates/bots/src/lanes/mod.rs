//! Arithmetic on one number, or on several at once.
//!
//! A bot's step is one long chain (sense, decide, turn, move) with little to do side by side. So
//! the vectors run across bots instead: rays, brains and collisions are written once, against
//! [`Lanes`], and each lane carries another run.
//!
//! Every lane does the same correctly rounded operations in the same order, with no fused
//! multiply-add, no approximate reciprocal and no sum across lanes. A run therefore gives the same
//! bits alone or in any lane, on every processor.

#[cfg(all(feature = "train", target_arch = "x86_64"))]
mod avx;
#[cfg(feature = "train")]
mod vectors;

use std::ops::{Add, Div, Mul, Neg, Sub};

#[cfg(feature = "train")]
pub use vectors::{Instructions, MAX_LANES, Task};

/// The numbers that describe a wall.
#[cfg(feature = "train")]
pub type Row = [f32; 6];

pub trait Lanes:
    Copy
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const COUNT: usize;

    fn splat(value: f32) -> Self;
    fn lanes(&self) -> &[f32];
    fn lanes_mut(&mut self) -> &mut [f32];
    fn root(self) -> Self;
    /// `yes` where `self` is above `other`, and `no` elsewhere.
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self;

    #[inline(always)]
    fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut all = Self::default();
        for lane in 0..Self::COUNT {
            all.lanes_mut()[lane] = value(lane);
        }
        all
    }

    /// Puts each row in a lane.
    #[cfg(feature = "train")]
    #[inline(always)]
    fn columns(rows: &[&Row]) -> [Self; 6] {
        std::array::from_fn(|column| Self::from_fn(|lane| rows[lane][column]))
    }

    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        self.if_above(floor, self, floor)
    }

    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        ceiling.if_above(self, self, ceiling)
    }

    #[inline(always)]
    fn clip(self, floor: f32, ceiling: f32) -> Self {
        self.at_least(Self::splat(floor)).at_most(Self::splat(ceiling))
    }

    #[inline(always)]
    fn size(self) -> Self {
        self.at_least(-self)
    }

    /// 1 where `self` is above `other`, and 0 elsewhere.
    #[inline(always)]
    fn is_above(self, other: Self) -> Self {
        self.if_above(other, Self::splat(1.0), Self::splat(0.0))
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}

impl Lanes for f32 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn lanes(&self) -> &[f32] {
        std::slice::from_ref(self)
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [f32] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self {
        if self > other { yes } else { no }
    }
}
