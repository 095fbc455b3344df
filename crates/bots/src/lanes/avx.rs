//! Eight lanes in one AVX2 register, on processors that are found to have it when the program runs.
//!
//! `wide` picks its instructions at compile time, and builds set no processor flags. The
//! `steps` benchmark measures what this module gains over it.
#![allow(unsafe_code, reason = "intrinsics are the only way to AVX2 without build flags")]

use std::arch::x86_64::*;
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Lanes, Row, Task};

/// Does `task` on AVX2, if the processor has it.
pub fn perform<T: Task>(task: &T) -> Option<T::Output> {
    #[target_feature(enable = "avx2")]
    fn enabled<T: Task>(task: &T) -> T::Output {
        task.perform::<Avx>()
    }
    // SAFETY: AVX2 has just been found.
    is_x86_feature_detected!("avx2").then(|| unsafe { enabled(task) })
}

/// SAFETY of every intrinsic below: the type is private and only `enabled` names it, so none of
/// its methods runs on a processor without AVX2.
#[derive(Clone, Copy)]
struct Avx(__m256);

macro_rules! operators {
    ($($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl $operator for Avx {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
operators!(Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);

impl Neg for Avx {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(unsafe { _mm256_xor_ps(self.0, _mm256_set1_ps(-0.0)) })
    }
}

impl Default for Avx {
    #[inline(always)]
    fn default() -> Self {
        Self::splat(0.0)
    }
}

impl Lanes for Avx {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn lanes(&self) -> &[f32] {
        bytemuck::cast_ref::<_, [f32; 8]>(&self.0)
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_mut::<_, [f32; 8]>(&mut self.0)
    }

    #[inline(always)]
    fn root(self) -> Self {
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    #[inline(always)]
    fn if_above(self, other: Self, yes: Self, no: Self) -> Self {
        Self(unsafe { _mm256_blendv_ps(no.0, yes.0, _mm256_cmp_ps::<_CMP_GT_OQ>(self.0, other.0)) })
    }

    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        Self(unsafe { _mm256_max_ps(self.0, floor.0) })
    }

    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        Self(unsafe { _mm256_min_ps(self.0, ceiling.0) })
    }

    #[inline(always)]
    fn columns(rows: &[&Row]) -> [Self; 6] {
        let [a, b, c, d] = four_columns(rows, 0);
        let [_, _, e, f] = four_columns(rows, 2);
        [a, b, c, d, e, f]
    }
}

/// Transposes four columns of eight rows, in each half of the register at once.
#[inline(always)]
fn four_columns(rows: &[&Row], first: usize) -> [Avx; 4] {
    let part = |row: usize| -> __m128 {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&rows[row][first..first + 4]))
    };
    unsafe {
        let (a, b) = (_mm256_set_m128(part(4), part(0)), _mm256_set_m128(part(5), part(1)));
        let (c, d) = (_mm256_set_m128(part(6), part(2)), _mm256_set_m128(part(7), part(3)));
        let (front, back) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let (next_front, next_back) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        [
            Avx(_mm256_shuffle_ps::<0x44>(front, next_front)),
            Avx(_mm256_shuffle_ps::<0xee>(front, next_front)),
            Avx(_mm256_shuffle_ps::<0x44>(back, next_back)),
            Avx(_mm256_shuffle_ps::<0xee>(back, next_back)),
        ]
    }
}
