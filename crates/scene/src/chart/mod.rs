//! Charts, laid out as scenes 720 units wide. At one pixel a unit, their text is 12 to 15 pixels high.

mod axis;
mod bars;
mod legend;
mod lines;

pub use bars::{BarChart, Bars};
pub use legend::legend;
pub use lines::{Line, LineChart};

use crate::{Anchor, Role, Scene};

const WIDTH: f32 = 720.0;
const MARGIN: f32 = 12.0;
const LABEL_SIZE: f32 = 12.5;
/// The height of the strip that [`titled`] takes.
const TITLE_HEIGHT: f32 = 34.0;

fn titled(title: &str, width: f32, height: f32) -> Scene {
    let mut scene = Scene::new(width, height);
    scene.text([MARGIN, 18.0], 15.0, Anchor::Start, title, Role::Text);
    scene
}

/// Adds a legend if any series has a name.
fn with_legend<'a>(chart: Scene, series: impl Iterator<Item = (&'a str, Role)>) -> Scene {
    let named: Vec<_> = series.filter(|(name, _)| !name.is_empty()).collect();
    let width = chart.width();
    if named.is_empty() { chart } else { chart.above(&legend(named, width)) }
}
