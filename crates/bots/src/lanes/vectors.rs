//! The choice of vector instructions, and the kind that every processor has.

use super::Lanes;

/// The most lanes of any kind.
pub const MAX_LANES: usize = 8;

/// Work that can be done on any kind of lanes.
pub trait Task {
    type Output;

    /// Should be inlined whole, down to the arithmetic: only code that is inlined into the caller
    /// may use the instructions that the caller has enabled.
    fn perform<L: Lanes>(&self) -> Self::Output;
}

/// Which instructions make the runs. All give the same bits. For tests and benchmarks; not promised.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    Scalar,
    Portable,
    /// AVX2 where the processor has it, and the portable ones elsewhere.
    Best,
}

impl Instructions {
    pub(crate) fn perform<T: Task>(self, task: &T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Best
            && let Some(output) = super::avx::perform(task)
        {
            return output;
        }
        if self == Self::Scalar { task.perform::<f32>() } else { task.perform::<Portable>() }
    }
}

/// Two registers of SSE2, NEON or WebAssembly SIMD, none of which needs a newer processor.
type Portable = wide::f32x8;

impl Lanes for Portable {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn lanes(&self) -> &[f32] {
        self.as_array()
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [f32] {
        self.as_mut_array()
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self {
        self.simd_gt(other).select(yes, no)
    }

    // Processors differ only over NaN, which never arises, and the sign of a zero, which nothing
    // divides by or tests.
    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        self.fast_max(floor)
    }

    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        self.fast_min(ceiling)
    }
}
