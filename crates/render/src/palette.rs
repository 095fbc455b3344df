//! Chooses the colours of one GIF frame.
//!
//! Every entry is a colour that really occurs, and common colours come first. Flat areas therefore
//! stay exact, and a moving thing leaves no ghost where the background is painted back.

use std::cmp::Reverse;
use std::collections::HashMap;

/// The entry for a pixel that stays as it was.
pub(crate) const UNCHANGED: u8 = 0;

/// A palette as red, green and blue bytes, and each pixel's entry in it. `None` is [`UNCHANGED`].
pub(crate) fn index(pixels: &[Option<[u8; 3]>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<[u8; 3], u64> = HashMap::new();
    for run in runs() {
        if let Some(colour) = run[0] {
            *counts.entry(colour).or_default() += run.len() as u64;
        }
    }
    let mut colours: Vec<Colour> = counts
        .into_iter()
        .map(|(rgb, count)| Colour { rgb, count, entry: UNCHANGED, error: 1 << 18 })
        .collect();

    let mut palette = vec![0; 3];
    for entry in 1..=u8::MAX {
        let worst =
            colours.iter().max_by_key(|colour| (colour.count * colour.error, Reverse(colour.rgb)));
        let Some(&Colour { rgb: chosen, error: 1.., .. }) = worst else { break };
        palette.extend(chosen);
        for colour in &mut colours {
            let error =
                colour.rgb.iter().zip(chosen).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
            if error < colour.error {
                (colour.entry, colour.error) = (entry, error);
            }
        }
    }

    let entries: HashMap<[u8; 3], u8> =
        colours.iter().map(|colour| (colour.rgb, colour.entry)).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in runs() {
        indices
            .resize(indices.len() + run.len(), run[0].map_or(UNCHANGED, |colour| entries[&colour]));
    }
    (palette, indices)
}

struct Colour {
    rgb: [u8; 3],
    count: u64,
    /// The nearest entry so far, and the squared distance to it.
    entry: u8,
    error: u64,
}
