//! Tile numbers from a layer's encoded data.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::document::TileData;

impl TileData {
    /// Exactly `count` tile numbers, with their flips.
    pub fn decode(&self, compression: &str, count: usize) -> Result<Cow<'_, [u32]>, String> {
        let numbers = match self {
            Self::Numbers(numbers) => Cow::from(numbers),
            Self::Base64(text) => {
                let packed = STANDARD.decode(text.split_whitespace().collect::<String>());
                let packed = packed.map_err(|error| format!("damaged base64: {error}"))?;
                // One tile too many is enough to tell, however far the data would expand.
                let bytes = unpack(&packed, compression, 4 * (count as u64 + 1))?;
                bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
            }
        };
        match numbers.len() {
            found if found < count => Err(format!("it has only {found} of its {count} tiles")),
            found if found > count => Err(format!("it has more than its {count} tiles")),
            _ => Ok(numbers),
        }
    }
}

fn unpack(packed: &[u8], compression: &str, limit: u64) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("damaged {compression} data: {error}");
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|e| damaged(&e))?)
        }
        other => return Err(format!("unknown compression `{other}`")),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
