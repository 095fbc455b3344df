//! Lix's files on disk.

mod installation;

pub use installation::{Installation, read_text};
