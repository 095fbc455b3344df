//! Random navigation graphs, on which the paper's scenarios run.

use formicary_maps::{Graph, Ground, Map, PlaceId, Point};
use formicary_search::Seed;
use serde::{Deserialize, Serialize};

use super::{Scenario, WorldError};
use crate::error::within;

/// The distance between neighbouring waypoints before they are shaken.
const SPACING: f64 = 10.0;

/// A random navigation graph: a shaken lattice of waypoints, with a diagonal in half of its squares.
/// The paper does not say how it made its graphs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Lattice {
    /// Waypoints across.
    pub columns: u32,
    /// Waypoints down.
    pub rows: u32,
    /// Waypoints that are blocked.
    pub obstacles: u32,
}

impl Default for Lattice {
    fn default() -> Self {
        Self { columns: 16, rows: 10, obstacles: 10 }
    }
}

impl Lattice {
    /// The paper's Table 1, by name: `plentiful`, `medium` and `little` supply. Ants see only the
    /// neighbouring waypoints.
    pub fn paper_scenarios() -> [(&'static str, Self, Scenario); 3] {
        [("plentiful", 20, 5), ("medium", 10, 10), ("little", 5, 20)].map(
            |(name, supplies, obstacles)| {
                let mut scenario = Scenario { sight: 0.0, ..Scenario::default() };
                scenario.scatter.supplies = supplies;
                (name, Self { obstacles, ..Self::default() }, scenario)
            },
        )
    }

    /// The graph for `seed`.
    pub fn map(&self, seed: Seed) -> Result<Map, WorldError> {
        let Self { columns, rows, obstacles } = *self;
        within("columns", columns, 2.0..=500.0)?;
        within("rows", rows, 2.0..=500.0)?;
        within("obstacles", obstacles, 0.0..=f64::from(columns * rows / 2))?;
        let (mut graph, mut stream) = (Graph::default(), seed.child("lattice").stream());
        for index in 0..columns * rows {
            let mut shaken = |step: u32| SPACING * (f64::from(step) + stream.between(-0.3, 0.3));
            graph.add_place(Point::new(shaken(index % columns), shaken(index / columns)));
        }
        let mut blocked: Vec<_> = (0..columns * rows).map(|index| index < obstacles).collect();
        stream.shuffle(&mut blocked);
        let mut join = |a: u32, b: u32| {
            if !blocked[a as usize] && !blocked[b as usize] {
                graph.connect(PlaceId(a), PlaceId(b));
            }
        };
        for index in 0..columns * rows {
            let (across, down) = (index % columns + 1 < columns, index / columns + 1 < rows);
            if across {
                join(index, index + 1);
            }
            if down {
                join(index, index + columns);
            }
            match stream.below(4) {
                0 if across && down => join(index, index + columns + 1),
                1 if across && down => join(index + 1, index + columns),
                _ => {}
            }
        }
        Ok(Ground::Graph(graph).into())
    }
}
