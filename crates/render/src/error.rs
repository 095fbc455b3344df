//! What can go wrong.

/// The most pixels in one picture: 256 MB of memory.
pub(crate) const MOST_PIXELS: u64 = 64 << 20;

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The scene is too large at this scale.
    #[error(
        "a picture of {width} x {height} pixels is too large (at most 65535 a side and {MOST_PIXELS} in all); draw it at a smaller scale"
    )]
    TooLarge {
        /// The width asked for, in pixels.
        width: u32,
        /// The height asked for, in pixels.
        height: u32,
    },
    /// An animation was finished before its first frame.
    #[error("an animation needs at least one frame")]
    NoFrames,
    /// The PNG encoder failed.
    #[error("cannot encode the PNG: {0}")]
    Png(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The GIF encoder, or the writer behind it, failed.
    #[error("cannot write the GIF: {0}")]
    Gif(#[source] Box<dyn std::error::Error + Send + Sync>),
}
