//! The user's word on what blocks movement in a Tiled map.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::document::Properties;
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
                let ends = first.trim().parse().ok().zip(last.trim().parse().ok());
                ends.map(|(first, last)| Self::Tiles(first, last))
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
