//! The user's word on what blocks movement in a Tiled map.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::document::{Document, Layer, Properties};
use crate::MapError;

/// Something in a Tiled map that blocks movement. Names match in any letter case.
///
/// It is written and parsed as shown for each kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Blocker {
    /// `layer:walls`: every tile and object in that layer or group.
    Layer(String),
    /// `property:collides` or `property:terrain=water`: tiles, objects and layers whose custom
    /// property has that value or, with no value, is anything but `false`, `0` or empty.
    Property(String, Option<String>),
    /// `tile:7` or `tile:7-12`: tiles with these global numbers, however they are flipped.
    Tiles(u32, u32),
    /// `shapes`: tiles that were given a collision shape.
    Shapes,
    /// `empty`: cells with no tile in any layer.
    Empty,
    /// `nothing`: the whole map is open.
    Nothing,
}

impl Blocker {
    pub(super) fn matches(&self, properties: &Properties) -> bool {
        let Self::Property(name, wanted) = self else { return false };
        let mut values = properties.0.iter().filter(|(key, _)| same_name(key, name));
        values.any(|(_, value)| match wanted {
            Some(wanted) => same_name(value, wanted),
            None => !["false", "0", ""].iter().any(|no| same_name(value, no)),
        })
    }
}

pub(super) fn same_name(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// Refuses to guess what blocks, and refuses a misspelt name or value, which would leave the map open.
pub(super) fn check(
    given: &[Blocker],
    document: &Document,
    layers: &[&Layer],
) -> Result<(), String> {
    let tiles = || document.tilesets.iter().flat_map(|tileset| tileset.tiles.0.values());
    let properties = || {
        let objects = layers.iter().flat_map(|layer| &layer.objects).map(|it| &it.properties);
        let all = tiles().map(|tile| &tile.properties).chain(objects);
        all.chain(layers.iter().map(|layer| &layer.properties))
    };

    let mut offered: BTreeSet<_> = layers.iter().map(|it| format!("layer:{}", it.name)).collect();
    offered
        .extend(properties().flat_map(|all| all.0.keys()).map(|name| format!("property:{name}")));
    offered.extend(tiles().any(|tile| tile.objectgroup.is_some()).then(|| "shapes".into()));
    let is_offered = |name: String| offered.iter().any(|offer| same_name(offer, &name));
    let unknown = given.iter().find(|blocker| match blocker {
        Blocker::Property(_, Some(_)) => !properties().any(|all| blocker.matches(all)),
        Blocker::Property(name, None) => !is_offered(format!("property:{}", name.trim())),
        Blocker::Layer(_) | Blocker::Shapes => !is_offered(blocker.to_string()),
        _ => false,
    });
    let problem = match unknown {
        Some(blocker) => format!("the map has no `{blocker}`"),
        None if given.is_empty() => "a Tiled map does not say what blocks movement".into(),
        None => return Ok(()),
    };
    let offers: String = offered.iter().take(40).map(|offer| format!("`{offer}`, ")).collect();
    Err(format!(
        "{problem}; set `blocks` (`--blocks` on the command line) to any of {offers}`tile:N-M`, \
         `empty` or `nothing`"
    ))
}

impl FromStr for Blocker {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        let blocker = match (kind.trim().to_lowercase().as_str(), rest.trim()) {
            ("shapes", "") => Some(Self::Shapes),
            ("empty", "") => Some(Self::Empty),
            ("nothing", "") => Some(Self::Nothing),
            (_, "") => None,
            ("layer", name) => Some(Self::Layer(name.into())),
            ("property", rest) => Some(match rest.split_once('=') {
                Some((name, value)) => Self::Property(name.into(), Some(value.into())),
                None => Self::Property(rest.into(), None),
            }),
            ("tile", range) => {
                let (first, last) = range.split_once('-').unwrap_or((range, range));
                let ends = first.trim().parse::<u32>().ok().zip(last.trim().parse().ok());
                ends.map(|(first, last)| Self::Tiles(first.min(last), first.max(last)))
            }
            _ => None,
        };
        let forms = "layer:NAME, property:NAME[=VALUE], tile:N[-M], shapes, empty or nothing";
        blocker.ok_or_else(|| MapError::new(format!("expected {forms}, but found `{text}`")))
    }
}

impl fmt::Display for Blocker {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(out, "layer:{name}"),
            Self::Property(name, None) => write!(out, "property:{name}"),
            Self::Property(name, Some(value)) => write!(out, "property:{name}={value}"),
            Self::Tiles(first, last) if first == last => write!(out, "tile:{first}"),
            Self::Tiles(first, last) => write!(out, "tile:{first}-{last}"),
            Self::Shapes => out.write_str("shapes"),
            Self::Empty => out.write_str("empty"),
            Self::Nothing => out.write_str("nothing"),
        }
    }
}

impl TryFrom<String> for Blocker {
    type Error = MapError;

    fn try_from(text: String) -> Result<Self, MapError> {
        text.parse()
    }
}

impl From<Blocker> for String {
    fn from(blocker: Blocker) -> Self {
        blocker.to_string()
    }
}
