//! Everything between the systems and a front end: files, jobs, studies and reports.
//!
//! The systems touch no file, clock or terminal. This crate reads and writes for them; the
//! command line only translates arguments and prints.

pub mod bots;
pub mod files;
pub mod harvest;
#[doc(hidden)]
pub mod lemmings;
pub mod lix;
pub mod maps;
#[doc(hidden)]
pub mod optimiser;
pub mod page;
pub mod playtest;
#[doc(hidden)]
pub mod statistics;
pub mod study;
pub mod waves;
