//! Bar charts. The bars lie flat, so that long names and many categories stay readable.

use super::axis::Axis;
use super::{LABEL_SIZE, MARGIN, TITLE_HEIGHT, WIDTH, titled, with_legend};
use crate::{Anchor, Rect, Role, Scene, Shape};

const BAR: f32 = 16.0;
const GAP: f32 = 10.0;
const LONGEST_NAME: usize = 40;

/// One series of a [`BarChart`]: a bar in each category.
#[derive(Clone, Debug)]
pub struct Bars {
    name: String,
    values: Vec<f64>,
    intervals: Vec<(f64, f64)>,
}

impl Bars {
    /// Values in the order of the categories. One that is not finite gets no bar. An empty name
    /// keeps the series out of the legend.
    pub fn new(name: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self { name: name.into(), values: values.into_iter().collect(), intervals: Vec::new() }
    }

    /// Adds a `(low, high)` whisker to each bar.
    #[must_use]
    pub fn intervals(self, intervals: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { intervals: intervals.into_iter().collect(), ..self }
    }

    fn draw(
        &self,
        scene: &mut Scene,
        category: usize,
        y: f32,
        role: Role,
        locate: impl Fn(f64) -> f32,
    ) {
        let Some(&value) = self.values.get(category).filter(|value| value.is_finite()) else {
            return;
        };
        let (zero, end) = (locate(0.0), locate(value));
        scene.fill(Rect::new(zero.min(end), y + 1.0, (end - zero).abs(), BAR - 2.0), role);
        let (mut reach, middle) = (zero.max(end), y + BAR / 2.0);
        if let Some(&(low, high)) =
            self.intervals.get(category).filter(|(low, high)| (low + high).is_finite())
        {
            scene.stroke(
                Shape::line([[locate(low), middle], [locate(high), middle]]),
                1.2,
                Role::Text,
            );
            for x in [locate(low), locate(high)] {
                scene.stroke(Shape::line([[x, middle - 3.0], [x, middle + 3.0]]), 1.2, Role::Text);
            }
            reach = reach.max(locate(high));
        }
        scene.text([reach + 6.0, middle], 11.5, Anchor::Start, rounded(value), Role::Muted);
    }
}

/// Bars from zero, grouped by category.
///
/// ```
/// use formicary_scene::{BarChart, Bars};
///
/// let scene = BarChart::new("Levels solved", "share of runs", ["easy", "hard"])
///     .bars(Bars::new("ants", [0.9, 0.4]).intervals([(0.8, 1.0), (0.3, 0.5)]))
///     .bars(Bars::new("ga", [0.8, 0.1]))
///     .scene();
/// ```
#[derive(Clone, Debug)]
pub struct BarChart {
    title: String,
    value_label: String,
    categories: Vec<String>,
    series: Vec<Bars>,
}

impl BarChart {
    /// A chart with no bars yet.
    pub fn new(
        title: impl Into<String>,
        value_label: impl Into<String>,
        categories: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let categories = categories.into_iter().map(|name| shortened(name.into())).collect();
        Self {
            title: title.into(),
            value_label: value_label.into(),
            categories,
            series: Vec::new(),
        }
    }

    /// Adds a series.
    #[must_use]
    pub fn bars(mut self, bars: Bars) -> Self {
        self.series.push(bars);
        self
    }

    /// Lays the chart out, as tall as its bars need, with a legend beneath it.
    pub fn scene(&self) -> Scene {
        let values = self.series.iter().flat_map(|bars| {
            bars.intervals
                .iter()
                .flat_map(|&(low, high)| [low, high])
                .chain(bars.values.iter().copied())
        });
        let axis = Axis::spanning(values.chain([0.0]), 7);
        let widest = self
            .categories
            .iter()
            .map(|name| Scene::text_width(name, LABEL_SIZE))
            .fold(0.0, f32::max);
        let left = MARGIN + widest + 10.0;
        let width = WIDTH - left - 56.0;
        let group = BAR * self.series.len().max(1) as f32;
        let bottom = TITLE_HEIGHT + GAP + (group + GAP) * self.categories.len() as f32;

        let mut scene = titled(&self.title, WIDTH, bottom + 40.0);
        for (share, label) in axis.ticks() {
            let x = left + share * width;
            scene.stroke(Shape::line([[x, TITLE_HEIGHT], [x, bottom]]), 1.0, Role::Grid);
            scene.text([x, bottom + 12.0], LABEL_SIZE, Anchor::Middle, label, Role::Muted);
        }
        scene.text(
            [left + width / 2.0, bottom + 30.0],
            LABEL_SIZE,
            Anchor::Middle,
            &self.value_label,
            Role::Muted,
        );
        for (category, name) in self.categories.iter().enumerate() {
            let top = TITLE_HEIGHT + GAP + (group + GAP) * category as f32;
            scene.text([left - 10.0, top + group / 2.0], LABEL_SIZE, Anchor::End, name, Role::Text);
            for (index, bars) in self.series.iter().enumerate() {
                let locate = |value| left + axis.share(value) * width;
                bars.draw(
                    &mut scene,
                    category,
                    top + BAR * index as f32,
                    Role::Series(index),
                    locate,
                );
            }
        }
        with_legend(
            scene,
            self.series
                .iter()
                .enumerate()
                .map(|(index, bars)| (bars.name.as_str(), Role::Series(index))),
        )
    }
}

/// Keeps the end of a long name, which is where paths differ.
fn shortened(name: String) -> String {
    match name.chars().count().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => std::iter::once('…').chain(name.chars().skip(excess + 1)).collect(),
        _ => name,
    }
}

fn rounded(value: f64) -> String {
    let decimals = match value.abs() {
        size if size >= 100.0 || size.fract() == 0.0 => 0,
        10.0.. => 1,
        0.1.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
}
