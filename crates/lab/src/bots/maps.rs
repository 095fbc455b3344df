//! Maps from files, and the settings that suit them.

use std::path::{Path, PathBuf};

use formicary_bots::{Contact, Design, Map, Settings};
use formicary_maps::{Blocker, WallList};
use walkdir::WalkDir;

use crate::files::{self, FileError};

const WALL_LISTS: [&str; 2] = ["txt", "maze"];
const GRIDS: [&str; 4] = ["map", "tmx", "tmj", "json"];

/// A wall list, a Moving AI grid or a Tiled map.
#[derive(Clone, Debug)]
pub struct MapFile {
    path: PathBuf,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Walls(WallList),
    Grid(formicary_maps::Map),
}

impl MapFile {
    /// Reads the file `path`, or every map in and under the folder `path`, by name.
    pub fn load_all(path: &Path, blockers: &[Blocker]) -> Vec<Result<Self, FileError>> {
        if !path.is_dir() {
            return vec![Self::load(path, blockers)];
        }
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        let load = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
            Ok(entry) => (entry.file_type().is_file() && Self::is_map(entry.path()))
                .then(|| Self::load(entry.path(), blockers)),
            Err(error) => Some(Err(FileError::new(path, error))),
        };
        let maps: Vec<_> = entries.filter_entry(shown).filter_map(load).collect();
        if maps.is_empty() {
            vec![Err(FileError::new(path, "this folder holds no map"))]
        } else {
            maps
        }
    }

    /// Reads a map in the format that its extension names.
    pub fn load(path: &Path, blockers: &[Blocker]) -> Result<Self, FileError> {
        let content = if ends_in(path, &GRIDS) {
            Content::Grid(crate::maps::load(path, blockers)?)
        } else if ends_in(path, &WALL_LISTS) {
            let list = WallList::from_text(&files::read_text(path)?);
            Content::Walls(list.map_err(|error| FileError::new(path, error))?)
        } else {
            let cause = "a bot needs a wall list (.txt, .maze), a Moving AI grid (.map) or a Tiled \
                map (.tmx, .tmj, .json)";
            return Err(FileError::new(path, cause));
        };
        Ok(Self { path: path.to_owned(), content })
    }

    /// Where it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The map for bots with these settings. Its trip, if it has one, is checked.
    pub fn prepare(&self, settings: &Settings) -> Result<Map, FileError> {
        let map = match &self.content {
            Content::Walls(list) => Map::from_wall_list(list, settings),
            Content::Grid(map) => Map::from_grid(map, settings),
        };
        map.map_err(|error| FileError::new(&self.path, error))
    }

    pub(super) fn is_map(path: &Path) -> bool {
        ends_in(path, &WALL_LISTS) || ends_in(path, &GRIDS)
    }

    fn maze(&self) -> Option<&WallList> {
        match &self.content {
            Content::Walls(list) if list.trip.is_some() => Some(list),
            _ => None,
        }
    }
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension))
}

/// The settings to start from; see the functions of the same names on [`Settings`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Preset {
    Network,
    Table,
    Maze,
    Barn,
    Paper,
}

impl Preset {
    /// Every preset, by name.
    pub const NAMED: [(&str, Self); 5] = [
        ("network", Self::Network),
        ("table", Self::Table),
        ("maze", Self::Maze),
        ("barn", Self::Barn),
        ("paper", Self::Paper),
    ];

    /// The maze preset for mazes that have their own start and goal, and otherwise the default.
    pub fn for_maps(maps: &[MapFile]) -> Self {
        let all_mazes = !maps.is_empty() && maps.iter().all(|map| map.maze().is_some());
        if all_mazes { Self::Maze } else { Self::Network }
    }

    /// The preset whose body a bot has, if any, so that it is tested on fields of its own scale.
    pub fn for_design(design: &Design) -> Option<Self> {
        let has_body = |preset: &Self| {
            let body = preset.settings(&[]).body;
            (body.shape, body.radius) == (design.body.shape, design.body.radius)
        };
        Self::NAMED.map(|(_, preset)| preset).into_iter().find(has_body)
    }

    /// The settings under which to try a bot of this `design`: those of the `chosen` preset, or
    /// else of the one that suits it, with the bot's own body, sensors and brain.
    pub fn for_testing(chosen: Option<Self>, design: &Design, maps: &[MapFile]) -> Settings {
        let preset = chosen.or(Self::for_design(design)).unwrap_or(Self::for_maps(maps));
        let mut settings = preset.settings(maps);
        (settings.body, settings.sensors, settings.brain) =
            (design.body, design.sensors.clone(), design.brain);
        settings
    }

    /// Its settings, with the rule of contact that any of the `maps` asks for.
    pub fn settings(self, maps: &[MapFile]) -> Settings {
        let mut settings = match self {
            Self::Network => Settings::default(),
            Self::Table => Settings::table(),
            Self::Maze => Settings::maze(),
            Self::Barn => Settings::barn(),
            Self::Paper => Settings::paper(),
        };
        if maps.iter().filter_map(MapFile::maze).any(|maze| maze.contact_fails) {
            settings.body.contact = Contact::Fail;
        }
        settings
    }
}
