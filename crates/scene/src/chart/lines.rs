//! Line charts.

use super::axis::Axis;
use super::{LABEL_SIZE, MARGIN, TITLE_HEIGHT, WIDTH, titled, with_legend};
use crate::{Anchor, Point, Rect, Role, Scene, Shape};

const HEIGHT: f32 = 320.0;
/// A line with at most this many points shows each as a dot.
const MOST_DOTS: usize = 32;

/// One series of a [`LineChart`].
#[derive(Clone, Debug)]
pub struct Line {
    name: String,
    points: Vec<(f64, f64)>,
    band: Vec<(f64, f64, f64)>,
    role: Option<Role>,
    dashed: bool,
}

impl Line {
    /// A line through `(x, y)` points. One that is not finite leaves a gap. An empty name keeps
    /// the line out of the legend.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self {
            name: name.into(),
            points: points.into_iter().collect(),
            band: Vec::new(),
            role: None,
            dashed: false,
        }
    }

    /// Shades `(x, low, high)` behind the line, for an interval or a spread.
    #[must_use]
    pub fn band(mut self, band: impl IntoIterator<Item = (f64, f64, f64)>) -> Self {
        self.band =
            band.into_iter().filter(|(x, low, high)| (x + low + high).is_finite()).collect();
        self
    }

    /// Draws the line in dashes.
    #[must_use]
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    /// Sets the role, in place of the next [`Role::Series`].
    #[must_use]
    pub fn role(self, role: Role) -> Self {
        Self { role: Some(role), ..self }
    }

    fn extremes(&self) -> impl Iterator<Item = (f64, f64)> {
        let band = self.band.iter().flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        self.points.iter().copied().chain(band)
    }

    fn draw(&self, scene: &mut Scene, role: Role, locate: impl Fn(f64, f64) -> Point) {
        for run in self.points.split(|(x, y)| !(x + y).is_finite()) {
            let points = run.iter().map(|&(x, y)| locate(x, y));
            if self.dashed {
                scene.dashed(Shape::line(points.clone()), 1.6, role);
            } else {
                scene.stroke(Shape::line(points.clone()), 2.0, role);
            }
            if run.len() == 1 || (self.points.len() <= MOST_DOTS && !self.dashed) {
                points.for_each(|point| scene.fill(Shape::circle(point, 2.8), role));
            }
        }
    }
}

/// Lines over two linear axes that fit themselves to the data.
///
/// ```
/// use formicary_scene::{Line, LineChart};
///
/// let median = [(0.0, 1.0), (1.0, 4.0), (2.0, 5.0)];
/// let scene = LineChart::new("Fitness", "generation", "best of the population")
///     .line(Line::new("colony", median).band(median.map(|(x, y)| (x, y - 0.5, y + 0.5))))
///     .rule("optimum", 6.0)
///     .including_y(0.0)
///     .scene();
/// ```
#[derive(Clone, Debug)]
pub struct LineChart {
    title: String,
    x_label: String,
    y_label: String,
    lines: Vec<Line>,
    rules: Vec<(String, f64)>,
    included: Vec<f64>,
}

impl LineChart {
    /// A chart with no lines yet.
    pub fn new(
        title: impl Into<String>,
        x_label: impl Into<String>,
        y_label: impl Into<String>,
    ) -> Self {
        Self {
            title: title.into(),
            x_label: x_label.into(),
            y_label: y_label.into(),
            lines: Vec::new(),
            rules: Vec::new(),
            included: Vec::new(),
        }
    }

    /// Adds a series.
    #[must_use]
    pub fn line(mut self, line: Line) -> Self {
        self.lines.push(line);
        self
    }

    /// Adds a labelled horizontal rule, for a target or a baseline.
    #[must_use]
    pub fn rule(mut self, label: impl Into<String>, y: f64) -> Self {
        self.rules.push((label.into(), y));
        self.including_y(y)
    }

    /// Stretches the y axis to reach a value, usually 0.
    #[must_use]
    pub fn including_y(mut self, y: f64) -> Self {
        self.included.push(y);
        self
    }

    /// Lays the chart out, with a legend beneath it.
    pub fn scene(&self) -> Scene {
        self.scene_of_size(WIDTH, HEIGHT)
    }

    /// As [`scene`](Self::scene) at another size, with text as large. The legend adds to the height.
    pub fn scene_of_size(&self, width: f32, height: f32) -> Scene {
        let ticks = |length: f32, pitch: f32| (length / pitch).clamp(3.0, 10.0) as _;
        let extremes = || self.lines.iter().flat_map(Line::extremes);
        let across = Axis::spanning(extremes().map(|(x, _)| x), ticks(width, 72.0));
        let up = Axis::spanning(
            extremes().map(|(_, y)| y).chain(self.included.iter().copied()),
            ticks(height, 53.0),
        );
        let widest =
            up.ticks().map(|(_, label)| Scene::text_width(&label, LABEL_SIZE)).fold(20.0, f32::max);
        let left = MARGIN + widest + 8.0;
        let top = TITLE_HEIGHT + if self.y_label.is_empty() { 6.0 } else { 24.0 };
        // The rules' labels stand beside the plot, where no line can cross them.
        let beside = self
            .rules
            .iter()
            .map(|(label, _)| Scene::text_width(label, LABEL_SIZE) + 16.0)
            .fold(24.0, f32::max);
        let plot =
            Rect::new(left, top, width - left - beside.min(width / 3.0), height - top - 42.0);
        let locate =
            |x, y| [left + across.share(x) * plot.width, top + (1.0 - up.share(y)) * plot.height];

        let mut scene = titled(&self.title, width, height);
        self.draw_axes(&mut scene, plot, &across, &up);
        for (line, role) in self.roles().filter(|(line, _)| !line.band.is_empty()) {
            let upper = line.band.iter().map(|&(x, _, high)| locate(x, high));
            let lower = line.band.iter().rev().map(|&(x, low, _)| locate(x, low));
            scene.fill(Shape::polygon(upper.chain(lower)), role.faded(0.17));
        }
        for (label, y) in self.rules.iter().filter(|(_, y)| y.is_finite()) {
            let [_, y] = locate(0.0, *y);
            scene.dashed(Shape::line([[left, y], [left + plot.width, y]]), 1.2, Role::Muted);
            scene.text([left + plot.width + 6.0, y], LABEL_SIZE, Anchor::Start, label, Role::Muted);
        }
        for (line, role) in self.roles() {
            line.draw(&mut scene, role, locate);
        }
        with_legend(scene, self.roles().map(|(line, role)| (line.name.as_str(), role)))
    }

    fn roles(&self) -> impl Iterator<Item = (&Line, Role)> {
        self.lines
            .iter()
            .enumerate()
            .map(|(index, line)| (line, line.role.unwrap_or(Role::Series(index))))
    }

    fn draw_axes(&self, scene: &mut Scene, plot: Rect, across: &Axis, up: &Axis) {
        let (right, bottom) = (plot.x + plot.width, plot.y + plot.height);
        scene.text(
            [MARGIN, TITLE_HEIGHT + 4.0],
            LABEL_SIZE,
            Anchor::Start,
            &self.y_label,
            Role::Muted,
        );
        for (share, label) in up.ticks() {
            let y = bottom - share * plot.height;
            scene.stroke(Shape::line([[plot.x, y], [right, y]]), 1.0, Role::Grid);
            scene.text([plot.x - 8.0, y], LABEL_SIZE, Anchor::End, label, Role::Muted);
        }
        for (share, label) in across.ticks() {
            let x = plot.x + share * plot.width;
            scene.stroke(Shape::line([[x, bottom], [x, bottom + 4.0]]), 1.0, Role::Muted);
            scene.text([x, bottom + 14.0], LABEL_SIZE, Anchor::Middle, label, Role::Muted);
        }
        scene.stroke(Shape::line([[plot.x, bottom], [right, bottom]]), 1.0, Role::Muted);
        scene.text(
            [plot.x + plot.width / 2.0, bottom + 32.0],
            LABEL_SIZE,
            Anchor::Middle,
            &self.x_label,
            Role::Muted,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Item;

    #[test]
    fn a_missing_value_leaves_a_gap() {
        let points = [(0.0, 1.0), (1.0, 2.0), (2.0, f64::NAN), (3.0, 1.0), (4.0, 0.0), (5.0, 1.0)];
        let scene = LineChart::new("", "", "").line(Line::new("", points)).scene();
        let runs: Vec<usize> = scene
            .items()
            .iter()
            .filter_map(|item| match item {
                Item::Stroke { shape: Shape::Line(run), ink, .. }
                    if ink.role == Role::Series(0) =>
                {
                    Some(run.len())
                }
                _ => None,
            })
            .collect();
        assert_eq!(runs, [2, 3]);
    }
}
