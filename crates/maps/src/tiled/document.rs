//! The parts of a Tiled map that bear on movement, named as in Tiled's JSON format.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::xml::{self, FromXml};

/// Fetches a file that the map names.
type Read<'a> = dyn FnMut(&str) -> Result<String, String> + 'a;

/// The top four bits of a tile number hold its flips and rotation.
pub const TILE_BITS: u32 = u32::MAX >> 4;

#[derive(Deserialize)]
pub struct Document {
    pub orientation: String,
    pub width: usize,
    pub height: usize,
    pub tilewidth: f64,
    pub tileheight: f64,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
}

/// A tile layer, object layer or group: each fills its own fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub properties: Properties,
    pub compression: String,
    pub data: Option<TileData>,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u16,
    pub height: u16,
    pub data: TileData,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected tile numbers or base64 text")]
pub enum TileData {
    Numbers(Vec<u32>),
    Base64(String),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: Option<String>,
    #[serde(alias = "type")]
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub polygon: Option<Vec<Vertex>>,
    pub polyline: Option<Vec<Vertex>>,
    pub properties: Properties,
    pub template: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize)]
pub struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub tiles: Tiles,
    /// Where files from before Tiled 1.2 keep their tiles' properties.
    pub tileproperties: BTreeMap<u32, Properties>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub properties: Properties,
    pub objectgroup: Option<Shapes>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub objects: Vec<Object>,
}

/// Tiled 1.2 made lists of what had been tables.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list or a table")]
enum ListOrTable<Item, Entry> {
    List(Vec<Item>),
    Table(BTreeMap<String, Entry>),
}

/// The tiles of a set that have something to say, by their number within it.
#[derive(Default, Deserialize)]
#[serde(from = "ListOrTable<Tile, Tile>")]
pub struct Tiles(pub BTreeMap<u32, Tile>);

impl From<ListOrTable<Tile, Tile>> for Tiles {
    fn from(tiles: ListOrTable<Tile, Tile>) -> Self {
        Self(match tiles {
            ListOrTable::List(tiles) => tiles.into_iter().map(|tile| (tile.id, tile)).collect(),
            ListOrTable::Table(tiles) => {
                tiles.into_iter().filter_map(|(id, tile)| Some((id.parse().ok()?, tile))).collect()
            }
        })
    }
}

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "ListOrTable<Property, Value>")]
pub struct Properties(pub BTreeMap<String, String>);

impl From<ListOrTable<Property, Value>> for Properties {
    fn from(properties: ListOrTable<Property, Value>) -> Self {
        let pairs = match properties {
            ListOrTable::List(list) => list.into_iter().map(|it| (it.name, it.value)).collect(),
            ListOrTable::Table(table) => table,
        };
        let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        Self(pairs.into_iter().map(|(name, value)| (name, text(value))).collect())
    }
}

impl Properties {
    pub fn inherit(&mut self, parent: &Self) {
        for (name, value) in &parent.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

impl Document {
    /// Parses a map, and fills in its tilesets and templates from their own files.
    pub fn load(text: &str, read: &mut Read) -> Result<Self, String> {
        let mut document: Self = parse(text)?;
        for tileset in &mut document.tilesets {
            tileset.load(read)?;
        }
        let mut templates = BTreeMap::new();
        let mut layers: Vec<_> = document.layers.iter_mut().collect();
        while let Some(layer) = layers.pop() {
            for object in &mut layer.objects {
                let Some(path) = object.template.take() else { continue };
                if !templates.contains_key(&path) {
                    let template = load_template(&path, &mut document.tilesets, read)?;
                    templates.insert(path.clone(), template);
                }
                object.inherit(&templates[&path]);
            }
            layers.extend(&mut layer.layers);
        }
        document.tilesets.sort_by_key(|tileset| tileset.firstgid);
        Ok(document)
    }

    /// The tileset that holds the tile with this global number.
    pub fn tileset(&self, gid: u32) -> Option<&Tileset> {
        let after = self.tilesets.partition_point(|set| set.firstgid <= gid & TILE_BITS);
        self.tilesets.get(after.checked_sub(1)?)
    }

    pub fn tile(&self, gid: u32) -> Option<&Tile> {
        let tileset = self.tileset(gid)?;
        tileset.tiles.0.get(&((gid & TILE_BITS) - tileset.firstgid))
    }
}

impl Tileset {
    fn load(&mut self, read: &mut Read) -> Result<(), String> {
        if let Some(path) = &self.source {
            *self = Self { firstgid: self.firstgid, ..parse_file(path, read)? };
        }
        for (&id, properties) in &self.tileproperties {
            self.tiles.0.entry(id).or_default().properties.inherit(properties);
        }
        Ok(())
    }
}

/// A template numbers its tile within its own tileset, which therefore joins the map's.
fn load_template(
    path: &str,
    tilesets: &mut Vec<Tileset>,
    read: &mut Read,
) -> Result<Object, String> {
    let Template { mut object, tileset } = parse_file(path, read)?;
    if let (Some(gid), Some(mut tileset)) = (&mut object.gid, tileset) {
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        tileset.source = tileset.source.map(|source| {
            if source.starts_with('/') { source } else { format!("{folder}{source}") }
        });
        tileset.load(read)?;
        let tile = tileset.tiles.0.remove(&(*gid & TILE_BITS).saturating_sub(tileset.firstgid));
        // Counting down from the top keeps clear of the numbers that the map uses.
        *gid = TILE_BITS - tilesets.len() as u32;
        let tiles = Tiles(tile.map(|tile| (0, tile)).into_iter().collect());
        tilesets.push(Tileset { firstgid: *gid, tiles, ..tileset });
    }
    Ok(object)
}

impl Object {
    fn inherit(&mut self, template: &Self) {
        let template = template.clone();
        self.name = self.name.take().or(template.name);
        self.class = self.class.take().or(template.class);
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        self.gid = self.gid.or(template.gid);
        self.ellipse |= template.ellipse;
        self.polygon = self.polygon.take().or(template.polygon);
        self.polyline = self.polyline.take().or(template.polyline);
        self.properties.inherit(&template.properties);
    }
}

fn parse_file<T: DeserializeOwned + FromXml>(path: &str, read: &mut Read) -> Result<T, String> {
    read(path).and_then(|text| parse(&text)).map_err(|cause| format!("it needs {path}: {cause}"))
}

fn parse<T: DeserializeOwned + FromXml>(text: &str) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('<') {
        return xml::parse(text);
    }
    serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => format!("the file is cut off: {error}"),
        false => format!("not a Tiled {}: {error}", T::TAG),
    })
}
