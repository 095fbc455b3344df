//! What the colony promises its callers.

use formicary_playtest::tiles::{BuiltIn, Level};
use formicary_playtest::{Colony, ColonySettings, Skill};
use formicary_search::Seed;

const WALL: &str = "
    .......#.......
    >......#......E
    ===============";

fn search(level: &Level, steps: u64) -> Colony<'_, Level> {
    let mut colony = Colony::new(level, ColonySettings::default(), Seed::new(1));
    while colony.steps() < steps && !colony.is_exhausted() {
        colony.round();
    }
    colony
}

#[test]
fn the_thread_count_changes_nothing() {
    let level = BuiltIn::named("quarry").unwrap().level();
    let results = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let colony = search(&level, 3_000_000);
            (colony.steps(), colony.routes().to_vec(), colony.closest(), colony.effort())
        })
    });
    assert!(!results[0].1.is_empty());
    assert!(results[0] == results[1] && results[1] == results[2]);
}

#[test]
fn a_level_with_one_way_has_one_route_however_long_the_search() {
    let level = format!("basher: 3\nfloater: 3\nblocker: 3\n{WALL}").parse().unwrap();
    assert_eq!(search(&level, 2_000_000).routes().len(), 1);
}

#[test]
fn each_way_past_a_wall_is_found() {
    let level =
        format!("lemmings: 2\nbasher: 1\nclimber: 2\n...............{WALL}").parse().unwrap();
    let colony = search(&level, 1_000_000);
    let mut skills: Vec<_> =
        colony.routes().iter().map(|route| route.assignments[0].skill).collect();
    skills.sort();
    assert_eq!(skills, [Skill::Climber, Skill::Basher]);
}

#[test]
fn a_failed_search_tells_how_close_it_came() {
    let level = format!("lemmings: 4\nclimber: 3\n...............{WALL}").parse().unwrap();
    let colony = search(&level, 500_000);
    assert!(colony.routes().is_empty());
    assert_eq!(colony.closest().saved, 3);
}

#[test]
fn without_skills_the_search_ends_at_once() {
    let level = WALL.parse().unwrap();
    assert!(search(&level, u64::MAX).is_exhausted());
}
