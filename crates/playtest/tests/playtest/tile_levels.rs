//! The built-in levels are what the papers describe.

use formicary_playtest::tiles::{BuiltIn, Complexity, Level, Replay, SKILLS};
use formicary_playtest::{Assignment, Colony, Ground, Rules};
use formicary_search::Seed;

fn solution(built_in: BuiltIn) -> Vec<Assignment> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/playtest/solutions");
    let text = std::fs::read_to_string(format!("{folder}/{}.txt", built_in.name)).unwrap();
    text.parse::<Replay>().unwrap().assignments
}

fn wins(level: &Level, assignments: &[Assignment]) -> bool {
    level.tally(&level.play(assignments)).saved >= level.layout().required
}

fn has(level: &Level, ground: Ground) -> bool {
    let (layout, state) = (level.layout(), level.start());
    (0..layout.height).any(|y| (0..layout.width).any(|x| level.ground(&state, x, y) == ground))
}

#[test]
fn each_known_solution_wins_and_has_nothing_to_spare() {
    for built_in in BuiltIn::all() {
        let (level, solution) = (built_in.level(), solution(built_in));
        assert!(wins(&level, &solution), "{}", built_in.name);
        for dropped in 0..solution.len() {
            let rest = [&solution[..dropped], &solution[dropped + 1..]].concat();
            assert!(!wins(&level, &rest), "{} without {:?}", built_in.name, solution[dropped]);
        }
    }
}

#[test]
fn doing_nothing_saves_nobody() {
    for level in BuiltIn::all().map(BuiltIn::level) {
        assert_eq!(level.tally(&level.play(&[])).saved, 0, "{}", level.title());
    }
}

#[test]
fn the_fourteen_fit_their_classes() {
    let mut counts = [0; 3];
    for &built_in in BuiltIn::EMPIRICAL {
        let (level, name) = (built_in.level(), built_in.name);
        let hard = built_in.complexity == Complexity::Hard;
        let (width, height, assignments) = if hard { (40, 24, 6) } else { (20, 12, 1) };
        assert!(level.layout().width >= width && level.layout().height >= height, "{name}");
        assert!(solution(built_in).len() >= assignments, "{name}");
        assert!(has(&level, Ground::Earth) && has(&level, Ground::Steel) != hard, "{name}");
        counts[built_in.complexity as usize] += 1;
    }
    assert_eq!(counts, [4, 5, 5]);
}

#[test]
fn the_five_of_2013_are_earth_only_and_ever_longer() {
    assert!(BuiltIn::OF_2013.iter().all(|built_in| !has(&built_in.level(), Ground::Steel)));
    let lengths = Vec::from_iter(BuiltIn::OF_2013.iter().map(|&level| solution(level).len()));
    assert_eq!(lengths, [1, 2, 3, 6, 7]);
}

/// The fewest assignments with which the colony first wins within `steps`.
fn search(level: &Level, steps: u64) -> Option<usize> {
    let mut colony = Colony::new(level, Default::default(), Seed::new(0));
    while colony.routes().is_empty() && colony.steps() < steps && !colony.is_exhausted() {
        colony.round();
    }
    colony.routes().iter().map(|route| route.assignments.len()).min()
}

#[test]
fn the_colony_solves_them_all_and_finds_no_shortcut_through_a_hard_one() {
    for built_in in BuiltIn::all() {
        let least = if built_in.complexity == Complexity::Hard { 6 } else { 1 };
        assert!(search(&built_in.level(), 200_000_000) >= Some(least), "{}", built_in.name);
    }
}

#[test]
fn every_skill_is_needed_somewhere() {
    let homes = [
        "way-back",
        "parachute",
        "short-fuse",
        "about-turn",
        "mind-the-gap",
        "doorway",
        "switchback",
        "short-fuse",
    ];
    assert_eq!(homes.len(), SKILLS.len());
    for (skill, name) in SKILLS.iter().zip(homes) {
        let built_in = BuiltIn::named(name).unwrap();
        assert!(solution(built_in).iter().any(|given| given.skill == *skill), "{name}");
        let without = built_in.text.replace(&format!("{skill}:"), "//").parse().unwrap();
        assert_eq!(search(&without, 3_000_000), None, "{name} without its {skill}");
    }
}
