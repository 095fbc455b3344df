//! What to harvest: a bare map, a scenario file or a built-in scenario.

use std::path::{Path, PathBuf};

use formicary_harvest::world::{Lattice, Policy, Scenario, World, WorldError};
use formicary_harvest::{Seed, Settings};
use formicary_maps::{Blocker, Grid, Ground, Map};
use serde::Deserialize;
use toml::de::{DeTable, Deserializer};

use crate::files::{self, FileError};
use crate::maps;

/// The format of scenario files.
const VERSION: u32 = 1;

/// A scenario and the ground that it runs on.
#[derive(Clone, Debug)]
pub struct Input {
    /// The path, or the name of a built-in scenario.
    pub name: String,
    /// What is placed and what happens. A bare map has the standard scenario.
    pub scenario: Scenario,
    site: Site,
}

#[derive(Clone, Debug)]
enum Site {
    Map(Map),
    /// A new graph for each seed.
    Random(Lattice),
}

/// The keys of a scenario file that are not the [`Scenario`]'s.
#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
    map: Option<PathBuf>,
    #[serde(default)]
    blocks: Vec<Blocker>,
    graph: Option<Lattice>,
}

impl Input {
    /// The name of the built-in example.
    pub const EXAMPLE: &str = "valley";

    /// The names of the paper's three scenarios.
    pub fn paper_names() -> [&'static str; 3] {
        Lattice::paper_scenarios().map(|(name, ..)| name)
    }

    /// The example or one of the paper's scenarios, by name.
    pub fn built_in(name: &str) -> Option<Self> {
        let (site, scenario) = if name == Self::EXAMPLE {
            let grid = Grid::from_moving_ai(include_str!("valley.map")).expect("the map is valid");
            let (_, scenario) = parse(include_str!("valley.toml")).expect("the example is valid");
            (Site::Map(Ground::Grid(grid).into()), scenario)
        } else {
            let mut scenarios = Lattice::paper_scenarios().into_iter();
            let (_, lattice, scenario) = scenarios.find(|&(known, ..)| known == name)?;
            (Site::Random(lattice), scenario)
        };
        Some(Self { name: name.into(), scenario, site })
    }

    /// Loads a scenario file (`.toml`) or a bare map. Any `blockers` replace the file's own.
    pub fn load(path: &Path, blockers: &[Blocker]) -> Result<Self, FileError> {
        let name = path.display().to_string();
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            let site = Site::Map(maps::load(path, blockers)?);
            return Ok(Self { name, scenario: Scenario::default(), site });
        }
        let blame = |cause: String| FileError::new(path, cause);
        let (header, scenario) = parse(&files::read_text(path)?).map_err(blame)?;
        let site = match (header.map, header.graph) {
            (Some(map), None) => {
                let blockers = if blockers.is_empty() { &header.blocks } else { blockers };
                let map = maps::load(&path.with_file_name("").join(map), blockers);
                Site::Map(map.map_err(|error| blame(format!("its map {error}")))?)
            }
            (None, Some(lattice)) => Site::Random(lattice),
            _ => {
                return Err(blame(
                    "a scenario needs either `map = \"FILE\"` or a `[graph]`".into(),
                ));
            }
        };
        Ok(Self { name, scenario, site })
    }

    /// The world at its first tick.
    pub fn world(
        &self,
        policy: Policy,
        settings: &Settings,
        seed: Seed,
    ) -> Result<World, WorldError> {
        match &self.site {
            Site::Map(map) => World::new(map, &self.scenario, policy, settings, seed),
            Site::Random(graph) => {
                World::new(&graph.map(seed)?, &self.scenario, policy, settings, seed)
            }
        }
    }
}

fn parse(text: &str) -> Result<(Header, Scenario), String> {
    let header: Header = toml::from_str(text).map_err(|error| error.to_string())?;
    if let Some(version) = header.version.filter(|&version| version > VERSION) {
        return Err(format!(
            "this scenario is of version {version}, which needs a newer Formicary"
        ));
    }
    // Taking keys out of the parsed document keeps the lines for the errors in the rest.
    let mut document = DeTable::parse(text).map_err(|error| error.to_string())?;
    for key in ["version", "map", "blocks", "graph"] {
        document.get_mut().remove(key);
    }
    let scenario = Scenario::deserialize(Deserializer::from(document)).map_err(|mut error| {
        error.set_input(Some(text));
        error.to_string()
    })?;
    Ok((header, scenario))
}
