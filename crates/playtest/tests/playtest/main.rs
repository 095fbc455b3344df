//! The tile game and the solvers, through the public interface.

mod audit;
mod colony;
mod tile_files;
mod tile_levels;
mod tile_rules;
