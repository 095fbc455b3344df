//! What to draw, as plain data.
//!
//! A [`Scene`] is a list of [`Item`]s, painted in order. Each says what a thing *is*, by its
//! [`Role`]; the viewer picks the colour from a [`Theme`]. So one scene serves a PNG, a report in
//! light and dark, and a window.
//!
//! The origin is the top left and y grows downwards. Positions, line widths and text sizes are all
//! in the scene's own units (pixels, cells, metres), and the viewer scales them together.
//!
//! ```
//! use formicary_scene::{Anchor, Cells, Rect, Role, Scene, Shape};
//!
//! let mut scene = Scene::new(160.0, 80.0);
//! let map = Cells::from_fn(16, 8, |x, y| (x == 8 && y > 2).then(|| Role::Wall.into()));
//! scene.cells(&map, scene.bounds());
//! scene.fill(Shape::circle([140.0, 60.0], 6.0), Role::Goal);
//! scene.fill(Rect::new(20.0, 50.0, 30.0, 20.0), Role::Danger.faded(0.3));
//! scene.stroke(Shape::line([[10.0, 60.0], [85.0, 15.0], [140.0, 60.0]]), 1.5, Role::Series(0));
//! scene.marker([85.0, 15.0], 7.0, 1, Role::Series(0));
//! scene.text([4.0, 8.0], 10.0, Anchor::Start, "tick 120", Role::Text);
//! ```
//!
//! - Art goes in a shared [`Bitmap`], drawn whole or a frame at a time through [`Sprite`].
//! - Grid maps and heat maps go in [`Cells`], which costs far less than a rectangle a cell.
//! - [`LineChart`], [`BarChart`] and [`legend`] make scenes too.
//! - [`Scene::place`], [`Scene::above`] and [`Scene::grid`] put scenes together.

mod chart;
mod item;
mod raster;
mod role;
mod scene;
mod shape;
mod theme;

pub use chart::{BarChart, Bars, Line, LineChart, legend};
pub use item::{Anchor, Item};
pub use raster::{Bitmap, Cells, Sprite};
pub use role::{Ink, Role};
pub use scene::Scene;
pub use shape::{Point, Rect, Shape};
pub use theme::Theme;
