//! Formicary's [harvesters](harvest), [waves] and [bots] as plugins for Bevy 0.19.
//!
//! Each plugin decides in `FixedPreUpdate` and listens in `FixedPostUpdate`. So a game's own systems
//! go in `FixedUpdate`, with no ordering: they follow the orders, and say what happened.
//!
//! The plugins move nothing and know no `Transform`, so they suit any physics, in two dimensions
//! or three. Each module's page opens with a whole program.

pub mod bots;
pub mod harvest;
pub mod waves;

use bevy_ecs::prelude::*;
pub use formicary;

/// The set that holds every system of these plugins, to order them or to pause them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FormicarySystems;

/// Sent, and logged as a warning, when a plugin cannot use what the game gave it.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity whose component or message was at fault.
    pub entity: Entity,
    /// What was wrong. The wording may change.
    pub reason: String,
}

type Refusals<'w> = MessageWriter<'w, Refused>;

/// Passes an error on to the game.
fn accept<T>(
    refusals: &mut Refusals,
    entity: Entity,
    result: Result<T, impl ToString>,
) -> Option<T> {
    let refuse = |reason: String| {
        log::warn!("{entity}: {reason}");
        refusals.write(Refused { entity, reason });
    };
    result.map_err(|error| error.to_string()).map_err(refuse).ok()
}
