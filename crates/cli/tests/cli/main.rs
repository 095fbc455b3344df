//! Runs the real program as a user would. One module a command.

mod program;
mod study;
mod usage;
