//! Turns a [`Scene`](formicary_scene::Scene) into a PNG, an SVG or an animated GIF.
//!
//! ```
//! use formicary_render::{Animation, View};
//! use formicary_scene::{Role, Scene, Shape, Theme};
//! use std::time::Duration;
//!
//! let frame = |tick: u8| {
//!     let mut scene = Scene::new(64.0, 32.0);
//!     scene.fill(Shape::circle([f32::from(tick), 16.0], 4.0), Role::Agent);
//!     scene
//! };
//!
//! let view = View::fitting(&frame(0), 320, 320).theme(Theme::Light);
//! let png: Vec<u8> = formicary_render::png(&frame(9), view)?;
//! let svg: String = formicary_render::svg(&frame(9), None)?;
//!
//! let mut animation = Animation::new(Vec::new(), view);
//! for tick in 0..64 {
//!     animation.frame(&frame(tick), Duration::from_millis(40))?;
//! }
//! let gif: Vec<u8> = animation.finish()?;
//! # Ok::<(), formicary_render::RenderError>(())
//! ```
//!
//! Enlarged art keeps hard edges between its pixels; reduced art is averaged, so that thin walls
//! do not vanish. Nothing here opens a file.

mod animation;
mod canvas;
mod error;
mod lettering;
mod palette;
mod pixels;
mod svg;
mod view;

pub use animation::Animation;
pub use canvas::{bitmap, png, quick_png};
pub use error::RenderError;
pub use svg::svg;
pub use view::View;
