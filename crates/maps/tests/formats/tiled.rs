use formicary_maps::{Ground, Map, MapError, Point};

use crate::{assert_refused, drawn};

/// Tiles 0, 1, 0, 2, 0 and a flipped 1, by compression.
const PACKED: [(&str, &str); 4] = [
    ("", "AAAAAAEAAAAAAAAAAgAAAAAAAAABAACA"),
    ("zlib", "eJxjYGBgYGSAACYoDeQ3AAAAyACF"),
    ("gzip", "H4sIAAAAAAACA2NgYGBgZIAAJigN5DcAALyLmX8YAAAA"),
    ("zstd", "KLUv/SAYwQAAAAAAAAEAAAAAAAAAAgAAAAAAAAABAACA"),
];

const CSV: &str = r#"<layer name="Walls"><data encoding="csv">0,1,0,2,0,2147483649</data></layer>"#;

const TILESET: &str = r#"<tileset>
  <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
  <tile id="1" type="supply">
    <properties><property name="solid" type="bool" value="false"/></properties>
    <objectgroup><object width="4" height="4"/></objectgroup>
  </tile>
</tileset>"#;

const TEMPLATE: &str = r#"<template>
  <tileset firstgid="7" source="../tiles.tsx"/><object gid="8" width="16" height="16"/>
</template>"#;

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" {attributes}>
           <tileset firstgid="1" source="tiles.tsx"/>{layers}</map>"#
    )
}

fn json(layer: &str) -> String {
    format!(
        r#"{{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{{"firstgid": 1, "source": "tiles.tsx"}}], "layers": [{{"name": "Walls", {layer}}}]}}"#
    )
}

fn load(text: &str, blocks: &str) -> Result<Map, MapError> {
    let blockers = blocks.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
    Map::from_tiled(text, &blockers, |path| match path {
        "tiles.tsx" | "things/../tiles.tsx" => Ok(TILESET.into()),
        "things/ore.tx" => Ok(TEMPLATE.into()),
        _ => Err("no such file".into()),
    })
}

fn check(text: &str, blocks: &str, expected: &str) -> Map {
    let map = load(text, blocks).unwrap();
    let Ground::Grid(grid) = &map.ground else { panic!("a Tiled map is a grid") };
    assert_eq!(drawn(grid), expected, "{blocks} in {text}");
    map
}

#[test]
fn every_encoding_gives_the_same_grid_and_a_flipped_wall_still_blocks() {
    let tiles = r#"<tile/><tile gid="1"/><tile/><tile gid="2"/><tile/><tile gid="2147483649"/>"#;
    let mut texts = vec![
        tmx("", CSV),
        format!("\u{feff}{}", tmx("", CSV).replace(',', ",\r\n")),
        tmx("", &format!("<layer><data>{tiles}</data></layer>")),
        json(r#""data": [0, 1, 0, 2, 0, 2147483649]"#),
    ];
    for (compression, data) in PACKED {
        let data_tag =
            format!(r#"<data encoding="base64" compression="{compression}"> {data} </data>"#);
        texts.push(tmx("", &format!("<layer>{data_tag}</layer>")));
        texts.push(json(&format!(r#""compression": "{compression}", "data": "{data}""#)));
    }
    texts.iter().for_each(|text| drop(check(text, "property:solid", ".#./..#")));
}

#[test]
fn the_user_names_what_blocks() {
    let cases = [
        ("layer:walls", ".#./#.#"),
        ("layer:Outer", ".#./#.#"),
        ("property:SOLID=false", ".../#.."),
        ("tile:1", ".#./..#"),
        ("tile:2-1", ".#./#.#"),
        ("shapes", ".../#.."),
        ("empty tile:2-9", "#.#/##."),
        ("nothing", ".../..."),
    ];
    let text = tmx("", &format!(r#"<group name="Outer">{CSV}</group>"#));
    cases.iter().for_each(|(blocks, expected)| drop(check(&text, blocks, expected)));
}

#[test]
fn an_infinite_map_keeps_negative_chunks_and_its_objects_stay_aligned() {
    let layers = r#"<layer name="Walls"><data encoding="csv">
          <chunk x="-4" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>
        </data></layer>
        <objectgroup><object name="Depot" x="-40" y="-8"><point/></object></objectgroup>"#;
    let map = check(&tmx(r#"infinite="1""#, layers), "layer:walls", "#...../.....#");
    assert_eq!(
        (map.origin, map.markers[0].position),
        (Point::new(-4.0, -1.0), Point::new(1.5, 0.5))
    );
    assert!(map.markers[0].is("depot"));
}

#[test]
fn objects_block_the_cells_that_they_cover() {
    let cases = [
        (r#"<object x="16" width="32" height="16"/>"#, ".##/..."),
        (r#"<object x="17" width="2" height="32"/>"#, ".#./.#."),
        (r#"<object x="16" width="32" height="16" rotation="90"/>"#, "#../#.."),
        (r#"<object gid="1" x="32" y="32" width="16" height="16"/>"#, ".../..#"),
        (r#"<object y="20"><polyline points="1,0 47,0"/></object>"#, ".../###"),
        (r#"<object><polygon points="0,0 48,0 0,32"/></object>"#, "##./#.."),
    ];
    for (object, expected) in cases {
        check(
            &tmx("", &format!(r#"<objectgroup name="O">{object}</objectgroup>"#)),
            "layer:o",
            expected,
        );
    }
}

#[test]
fn a_marker_inherits_from_its_template_and_its_tile() {
    let objects = r#"<objectgroup offsetx="16"><object template="things/ore.tx" x="16" y="16"/></objectgroup>"#;
    let marker = &check(&tmx("", objects), "nothing", ".../...").markers[0];
    assert!(marker.is("supply") && marker.properties["solid"] == "false");
    assert_eq!(marker.position, Point::new(2.5, 0.5));
}

#[test]
fn a_faulty_map_is_refused_with_the_reason() {
    let (text, nested) = (tmx("", CSV), "<group>".repeat(5000) + &"</group>".repeat(5000));
    let huge = r#"<objectgroup name="O"><object width="1e12" height="1e12"/></objectgroup>"#;
    let wide_chunk = r#"<layer><data><chunk x="0" y="0" width="9000" height="9000"/>
        <tile/><tile/><tile/><tile/><tile/><tile/></data></layer>"#;
    let cases = [
        (
            text.clone(),
            "",
            "does not say what blocks movement; set `blocks` (`--blocks` on the command line) to any of `layer:Walls`",
        ),
        (text.clone(), "layer:wall", "the map has no `layer:wall`"),
        (text.clone(), "property:solid=ture", "the map has no `property:solid=ture`"),
        (text.clone(), "walls", "expected layer:NAME"),
        (text[..text.len() - 30].into(), "nothing", "cut"),
        (json(r#""data": [0, 1"#).replace("}]}", ""), "nothing", "cut off"),
        (text.replace("0,1,0,", ""), "nothing", "layer `Walls`: it has only 3 of its 6 tiles"),
        (text.replace("0,1,0,", "0,x,0,"), "nothing", "line 2: <data> has `x`"),
        (text.replace("tiles.tsx", "lost.tsx"), "nothing", "it needs lost.tsx: no such file"),
        (text.replace("orthogonal", "hexagonal"), "nothing", "this is hexagonal"),
        (text.replace(r#"width="3""#, r#"width="99999999""#), "nothing", "99999999 by 2"),
        (tmx("", &nested), "nothing", "nested more than 60 deep"),
        (tmx("", huge), "layer:o", "cover more than"),
        (tmx("", &huge.replace("1e12", "NaN")), "nothing", "`NaN` where a finite number belongs"),
        (format!(r#"<!DOCTYPE map [<!ENTITY a "b">]>{text}"#), "nothing", "XML entities"),
        (tmx("", wide_chunk), "nothing", "this is 9000 by 9000"),
        (r#"{"vertices": []}"#.into(), "nothing", "not a Tiled map"),
    ];
    cases.iter().for_each(|(text, blocks, cause)| assert_refused(load(text, blocks), cause));
}

#[test]
fn a_path_may_be_written_as_on_windows() {
    let objects = r#"<objectgroup><object template="things\ore.tx"/></objectgroup>"#;
    let text = tmx("", objects).replace("tiles.tsx", r"things\..\tiles.tsx");
    assert!(check(&text, "nothing", ".../...").markers[0].is("supply"));
}

#[test]
fn a_large_template_cannot_be_copied_without_end() {
    let template = format!(r#"<template><object name="{}"/></template>"#, "x".repeat(1 << 20));
    let objects = r#"<object template="big.tx"/>"#.repeat(257);
    let text = tmx("", &format!("<objectgroup>{objects}</objectgroup>"));
    let read = |path: &str| Ok(if path == "big.tx" { template.clone() } else { TILESET.into() });
    assert_refused(
        Map::from_tiled(&text, &["nothing".parse().unwrap()], read),
        "more than 256 MiB",
    );
}
