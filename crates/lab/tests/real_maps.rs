//! The readers and the harvesters on other people's maps.

use std::path::{Path, PathBuf};

use formicary_harvest::world::{Outcome, Policy, Scenario, World};
use formicary_harvest::{Seed, Settings};
use formicary_lab::maps::load;
use formicary_maps::{Blocker, Cell, Grid, Ground, Mesh, Point};

fn main() {
    formicary_testkit::run_with_data(&[
        ("every_map_loads_or_is_refused_with_the_reason", every_map_loads_or_is_refused),
        ("grid_lengths_agree_with_the_scenario_files", grid_lengths_agree),
        ("mesh_paths_are_near_the_any_angle_lengths", mesh_paths_are_near_the_shortest),
        ("tmx_and_json_give_the_same_grid", tmx_and_json_agree),
        ("flipped_tiles_block_and_negative_chunks_are_kept", flips_and_chunks),
        ("every_mesh_query_ends_and_reachability_is_transitive", reachability_is_transitive),
        ("every_vertex_and_edge_of_a_mesh_takes_a_depot", edges_are_on_the_mesh),
        ("the_oracle_is_within_3_percent_of_the_lower_bound", the_oracle_is_near_the_bound),
        ("the_colony_delivers_everything_on_every_game_map", the_colony_never_stalls),
    ]);
}

fn files(data: &Path, folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(data.join("maps").join(folder)).sort_by_file_name();
    let paths = entries.into_iter().map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| extensions.iter().any(|&it| path.extension() == Some(it.as_ref())))
        .collect()
}

fn grid(path: &Path, blocks: &str) -> Grid {
    match load(path, &[blocks.parse().unwrap()]).unwrap().ground {
        Ground::Grid(grid) => grid,
        _ => panic!("{} is no grid", path.display()),
    }
}

fn mesh(data: &Path, name: &str) -> Mesh {
    match load(&data.join("maps/navmesh").join(name), &[]).unwrap().ground {
        Ground::Mesh(mesh) => mesh,
        _ => panic!("{name} is no mesh"),
    }
}

/// The start, goal and shortest length of each query in a `.scen` file.
fn queries(path: &Path) -> Vec<(Point, Point, f64)> {
    let query = |line: &str| {
        let numbers: Vec<f64> =
            line.split_whitespace().skip(4).map(|it| it.parse().unwrap()).collect();
        let [x, y, to_x, to_y, length] = numbers[..].try_into().ok()?;
        Some((Point::new(x, y), Point::new(to_x, to_y), length))
    };
    std::fs::read_to_string(path).unwrap().lines().filter_map(query).collect()
}

fn every_map_loads_or_is_refused(data: &Path) {
    let refusals = [
        ("other-type/duskwood.map", "`octile-corner`"),
        ("recast/poly_mesh.json", "not a Tiled map"),
        ("all_layer_types/tileset.json", "not a Tiled map"),
        ("hexagonal-mini.tmx", "hexagonal"),
    ];
    let paths = files(data, "", &["map", "tmx", "json", "mesh", "obj"]);
    assert!(paths.len() > 150);
    for path in paths {
        let (result, refusal) =
            (load(&path, &[Blocker::Empty]), refusals.iter().find(|it| path.ends_with(it.0)));
        match refusal {
            Some((_, reason)) => assert!(result.unwrap_err().cause.contains(reason), "{path:?}"),
            None => drop(result.unwrap()),
        }
    }
}

fn grid_lengths_agree(data: &Path) {
    let scenarios = files(data, "movingai", &["scen"]);
    assert_eq!(scenarios.len(), 20);
    for path in scenarios {
        let (grid, queries) = (grid(&path.with_extension(""), "nothing"), queries(&path));
        for &(from, to, length) in queries.iter().step_by(queries.len() / 12) {
            let found = grid.distance(Cell::at(from), Cell::at(to)).unwrap();
            assert!(
                (found - length).abs() < 0.011 + 1e-4 * length,
                "{path:?}: {found} for {length}"
            );
        }
    }
}

fn length(path: &[Point]) -> f64 {
    path.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

fn mesh_paths_are_near_the_shortest(data: &Path) {
    let harvest = mesh(data, "v3/scene_mp_2p_01.mesh");
    let queries = queries(&data.join("maps/navmesh/v3/scene_mp_2p_01.mesh.scen"));
    let ratio =
        |&(from, to, shortest): &(_, _, f64)| length(&harvest.path(from, to).unwrap()) / shortest;
    let ratios: Vec<_> = queries.iter().map(ratio).collect();
    let (mean, worst) =
        (ratios.iter().sum::<f64>() / 2000.0, ratios.iter().copied().fold(0.0, f64::max));
    println!("{} paths over the shortest: mean {mean:.4}, worst {worst:.3}", ratios.len());
    assert!(ratios.len() == 2000 && ratios.iter().all(|&ratio| ratio > 1.0 - 1e-4) && mean < 1.02);
}

fn tmx_and_json_agree(data: &Path) {
    let twins: Vec<_> = files(data, "tiled", &["tmx"])
        .into_iter()
        .filter(|it| it.with_extension("json").exists())
        .collect();
    assert_eq!(twins.len(), 6);
    for path in twins {
        let blocks = if path.to_string_lossy().contains("phaser") {
            "property:collides"
        } else {
            "tile:3-20"
        };
        let tmx = grid(&path, blocks);
        assert!(tmx == grid(&path.with_extension("json"), blocks), "{path:?}");
        assert!(tmx.cells().any(|cell| !tmx.is_open(cell)), "{path:?}");
    }
}

fn flips_and_chunks(data: &Path) {
    let folder = data.join("maps/tiled/rs-tiled");
    let flipped = grid(&folder.join("tiled_flipped.tmx"), "tile:3");
    assert!(flipped.cells().all(|cell| !flipped.is_open(cell)));

    let path = folder.join("tiled_base64_zlib_infinite.tmx");
    let (map, tiled) = (load(&path, &[Blocker::Empty]).unwrap(), grid(&path, "empty"));
    assert_eq!((map.origin, tiled.width()), (Point::new(-32.0, 0.0), 64));
    assert!(tiled.cells().any(|cell| cell.x < 32 && tiled.is_open(cell)));
    // The first object is 285 by 135 pixels at (14, 9), and tiles are 32 pixels.
    assert_eq!(map.markers[0].position, Point::new(32.0 + 156.5 / 32.0, 76.5 / 32.0));
}

/// Every corner and every edge's middle.
fn rim(mesh: &Mesh) -> Vec<Point> {
    let of = |corners: &[Point]| {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.flat_map(|(&a, &b)| [a, a.toward(b, 0.5)]).collect::<Vec<_>>()
    };
    mesh.graph().places().flat_map(|place| of(mesh.corners(place))).collect()
}

fn reachability_is_transitive(data: &Path) {
    for (name, step) in [("v2/bad-ambig.mesh", 1), ("v2/hard.mesh", 7), ("obj/level.nav.obj", 97)] {
        let mesh = mesh(data, name);
        let points: Vec<_> = rim(&mesh).into_iter().step_by(step).collect();
        let from = |&from: &Point| points.iter().map(|&to| mesh.path(from, to).is_some()).collect();
        let reach: Vec<Vec<_>> = points.iter().map(from).collect();
        for (a, row) in reach.iter().enumerate() {
            assert!(row[a] && (0..row.len()).all(|b| !row[b] || reach[b] == *row), "{name}");
        }
    }
    let around =
        mesh(data, "v2/bad-ambig.mesh").path(Point::new(0.99, 1.01), Point::new(1.01, 0.99));
    assert!((length(&around.unwrap()) - 4.0).abs() < 0.1);
}

fn edges_are_on_the_mesh(data: &Path) {
    let map = load(&data.join("maps/navmesh/v2/arena.mesh"), &[]).unwrap();
    let mut scenario = Scenario::default();
    scenario.depots = rim(&mesh(data, "v2/arena.mesh"))
        .into_iter()
        .map(formicary_harvest::world::DepotSpec::new)
        .collect();
    scenario.scatter.supplies = 0;
    assert!(scenario.depots.len() > 600);
    World::new(&map, &scenario, Policy::Colony, &Settings::default(), Seed::new(0)).unwrap();
}

fn standard_run(path: &Path, policy: Policy, seed: u64) -> Outcome {
    let (map, settings) = (load(path, &[]).unwrap(), Settings::default());
    World::new(&map, &Scenario::default(), policy, &settings, Seed::new(seed))
        .unwrap()
        .run()
        .unwrap()
}

fn the_oracle_is_near_the_bound(data: &Path) {
    for (name, seed) in
        ["dao/den312d", "dao/lak303d", "sc1/IceFloes", "sc1/Aftershock"].iter().zip(0..)
    {
        let outcome =
            standard_run(&data.join(format!("maps/movingai/{name}.map")), Policy::Oracle, seed);
        let ratio = outcome.ticks_to_90.unwrap() as f64 / outcome.lower_bound;
        assert!((1.0..=1.03).contains(&ratio), "{name}: {ratio}");
    }
}

fn the_colony_never_stalls(data: &Path) {
    let games =
        ["movingai/dao", "movingai/sc1", "movingai/wc3"].map(|it| files(data, it, &["map"]));
    let meshes = ["v3/scene_mp_2p_01.mesh", "obj/level.nav.obj"]
        .map(|it| data.join("maps/navmesh").join(it));
    for (path, seed) in games.concat().iter().chain(&meshes).zip(0..) {
        let outcome = standard_run(path, Policy::Colony, seed);
        assert_eq!(outcome.delivered, 200, "{path:?}: {outcome:?}");
    }
}
