//! Parses a map with the files that it names, and gives each object what it inherits.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::document::{
    Document, Layer, Object, Properties, TILE_BITS, Template, Tiles, Tileset, Vertex,
};
use super::xml::{self, FromXml};

/// Fetches a file that the map names.
type Read<'a> = dyn FnMut(&str) -> Result<String, String> + 'a;

/// The most bytes that all objects may copy from their templates and tiles.
const MAX_INHERITED: usize = 256 << 20;

impl Document {
    pub fn load(text: &str, read: &mut Read) -> Result<Self, String> {
        let mut document: Self = parse(text)?;
        for tileset in &mut document.tilesets {
            tileset.load(read)?;
        }
        let mut inherited = 0;
        let mut count = |bytes| {
            inherited += bytes;
            if inherited <= MAX_INHERITED {
                return Ok(());
            }
            let most = MAX_INHERITED >> 20;
            Err(format!("its objects take more than {most} MiB from their templates and tiles"))
        };

        let (mut layers, mut templates) = (std::mem::take(&mut document.layers), BTreeMap::new());
        for object in objects(&mut layers) {
            let Some(path) = object.template.take().as_deref().map(portable) else { continue };
            if !templates.contains_key(&path) {
                let template = load_template(&path, &mut document.tilesets, read)?;
                templates.insert(path.clone(), template);
            }
            count(templates[&path].bytes())?;
            object.inherit(&templates[&path]);
        }
        document.tilesets.sort_by_key(|tileset| tileset.firstgid);
        for object in objects(&mut layers) {
            let Some(tile) = object.gid.and_then(|gid| document.tile(gid)) else { continue };
            count(tile.class.len() + tile.properties.bytes())?;
            object.properties.inherit(&tile.properties);
            if object.class.as_ref().is_none_or(String::is_empty) {
                object.class = Some(tile.class.clone());
            }
        }
        Ok(Self { layers, ..document })
    }
}

fn objects(layers: &mut [Layer]) -> Vec<&mut Object> {
    let (mut layers, mut objects) = (Vec::from_iter(layers), Vec::new());
    while let Some(layer) = layers.pop() {
        objects.extend(&mut layer.objects);
        layers.extend(&mut layer.layers);
    }
    objects
}

/// Tiled writes `/` everywhere, but other tools on Windows write `\`.
fn portable(path: &str) -> String {
    path.replace('\\', "/")
}

impl Tileset {
    fn load(&mut self, read: &mut Read) -> Result<(), String> {
        if let Some(path) = &self.source {
            *self = Self { firstgid: self.firstgid, ..parse_file(&portable(path), read)? };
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
            let is_absolute = source.starts_with(['/', '\\']) || source.get(1..2) == Some(":");
            if is_absolute { source } else { format!("{folder}{source}") }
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

impl Properties {
    /// About what a copy takes in memory.
    fn bytes(&self) -> usize {
        self.0.iter().map(|(name, value)| 128 + name.len() + value.len()).sum()
    }

    fn inherit(&mut self, parent: &Self) {
        for (name, value) in &parent.0 {
            self.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }
}

impl Object {
    /// About what a copy takes in memory, beyond an empty object.
    fn bytes(&self) -> usize {
        let texts = [&self.name, &self.class].into_iter().flatten().map(String::len);
        let outlines = [&self.polygon, &self.polyline].into_iter().flatten();
        let outlines = outlines.map(|outline| outline.len() * size_of::<Vertex>());
        texts.chain(outlines).sum::<usize>() + self.properties.bytes()
    }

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
