//! Ant-colony and evolutionary AI for people who make games.
//!
//! | Feature | Module | Job |
//! |---|---|---|
//! | `harvest` | `harvest` | RTS harvesters that explore and haul without knowing the map |
//! | `waves` | `waves` | A director that evolves a shooter's enemies to fit the player |
//! | `bots` | `bots` | Runs an evolved navigation bot from one small file |
//! | `train` | `bots` | Evolves such bots, on threads |
//! | `playtest` | `playtest` | Solves Lemmings-like levels, on threads |
//! | `lix` | `lix` | The game Lix, for the playtester |
//! | `tiled`, `obj` | `maps` | Reads Tiled maps, and meshes in Wavefront OBJ |
//!
//! All are on by default. The first three are for use inside a game: they touch no file, clock or
//! thread, give the same results on every machine, and build for `wasm32-unknown-unknown`.
//!
//! Each module's page opens with a whole program.

/// Re-exports a system, with its example at the top of its page.
macro_rules! system {
    ($feature:literal, $package:ident as $name:ident, $summary:literal) => {
        #[doc = $summary]
        #[doc = concat!("\n```no_run\n", include_str!(concat!("../examples/", $feature, ".rs")), "```\n")]
        #[cfg(feature = $feature)]
        #[doc(inline)]
        pub use $package as $name;
    };
}

system!("harvest", formicary_harvest as harvest, "RTS harvesters.");
system!("waves", formicary_waves as waves, "Adaptive enemy waves.");
system!("bots", formicary_bots as bots, "Navigation bots.");
system!("playtest", formicary_playtest as playtest, "The playtester.");

#[cfg(feature = "lix")]
#[doc(inline)]
pub use formicary_lix as lix;
#[doc(inline)]
pub use {formicary_maps as maps, formicary_scene as scene, formicary_search as search};
