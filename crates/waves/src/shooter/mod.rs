//! The paper's scrolling shooter, with simulated players: the director's demonstration world.
//!
//! An enemy enters every 1.3 seconds and takes three hits, and 30 kills clear a level. A [`Game`]
//! takes one [`Input`] a tick, from a person or from a [`Player`].
//!
//! ```
//! use formicary_waves::shooter::{self, Campaign, DirectorKind, Player, Skill};
//!
//! let mut campaign = Campaign::new(DirectorKind::Adaptive, shooter::settings(), 0)?;
//! let mut player = Player::new(Skill::EXPERT, 0);
//! for _ in 0..5 {
//!     let level = campaign.play(&mut player);
//!     println!("rank {:.2} cost {} ships", level.wave.rank, level.results.ships_lost);
//! }
//! # Ok::<(), shooter::CampaignError>(())
//! ```
//!
//! Simulated players show that a director controls difficulty. They cannot show that it is fun.

mod bulletml;
mod campaign;
mod design;
mod dodging;
mod draw;
mod flight;
mod game;
mod measures;
mod paper;
mod player;
mod scaling;
mod survival;
#[cfg(test)]
mod tests;

use formicary_scene::Point;

pub use campaign::{Campaign, CampaignError, DirectorKind, Level};
pub use design::settings;
pub use flight::{Flight, FlightError, Weapon};
pub use game::{Event, Game, Input};
pub use measures::{distinct_patterns, reversals};
pub use player::{Player, Skill, SkillError};
pub use survival::survivable;

/// The width of the field in pixels.
pub const WIDTH: f32 = 480.0;
/// The height of the field in pixels. Enemies come from the top, where y is 0.
pub const HEIGHT: f32 = 600.0;
/// The ticks in a second, as in BulletML.
pub const TICKS_PER_SECOND: u32 = 60;

// The simulation uses only arithmetic and square roots, which every machine rounds alike.

fn offset(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

fn towards(from: Point, to: Point, share: f32) -> Point {
    [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]
}
