//! What the fuzz targets share: how an input becomes files, and how it is mutated.

pub use libfuzzer_sys;

/// Numbers at which arithmetic breaks, and which changes of single bytes seldom spell.
const EXTREMES: &str = "0 -1 1 255 256 1000 32767 -32768 65536 1000000 1073741824 2147483647 \
    -2147483648 4294967295 9223372036854775807 18446744073709551615 0.5 1e-30 1e-320 1e9 1e38 \
    1e308 -1e308 inf NaN";

/// Declares a target whose input is two texts parted by a zero byte, such as a level and a replay.
#[macro_export]
macro_rules! target {
    ($check:path) => {
        $crate::libfuzzer_sys::fuzz_target!(|data: &[u8]| {
            let text = String::from_utf8_lossy(data);
            let (first, second) = text.split_once('\0').unwrap_or((&text, ""));
            $check(first, second);
        });
        $crate::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8],
                                              size: usize,
                                              most: usize,
                                              seed: u32| {
            $crate::swap_number(data, size, most, seed as usize)
                .unwrap_or_else(|| $crate::libfuzzer_sys::fuzzer_mutate(data, size, most))
        });
    };
}

/// For one seed in three, puts an extreme in the place of a number, and gives the new size.
pub fn swap_number(data: &mut [u8], size: usize, most: usize, seed: usize) -> Option<usize> {
    if !seed.is_multiple_of(3) {
        return None;
    }
    let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
    let text = &data[..size];
    let is_start =
        |&at: &usize| text[at].is_ascii_digit() && !text[..at].last().is_some_and(is_numeric);
    let starts = Vec::from_iter((0..size).filter(is_start));
    let start = starts[(seed >> 12).checked_rem(starts.len())?];
    let end = start + text[start..].iter().take_while(|byte| is_numeric(byte)).count();
    let extremes = Vec::from_iter(EXTREMES.split(' '));
    let extreme = extremes[seed / 3 % extremes.len()];
    let changed = [&text[..start], extreme.as_bytes(), &text[end..]].concat();
    data[..most].get_mut(..changed.len())?.copy_from_slice(&changed);
    Some(changed.len())
}
