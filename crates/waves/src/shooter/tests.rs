//! The rules of the shooter, and its simulated players.

use super::flight::{COLUMNS, MIDDLE_COLUMN};
use super::*;
use crate::{Director, Enemy, Origin, Outcome};

const DIVER: Flight = Flight {
    directions: [0; 12],
    cooldown: 1.0,
    speed: 3.0,
    weapon: Weapon::Straight,
    retreat: None,
};

fn wave_of(flight: Flight) -> [Enemy; 1] {
    [Enemy { id: 1, origin: Origin::Bred(1), threat: 0.0, genes: flight.pattern() }]
}

fn first_wave() -> Vec<Enemy> {
    Director::new(settings(), 0).unwrap().wave().enemies.clone()
}

fn idle(game: &mut Game, ticks: u32) {
    (0..ticks).for_each(|_| game.step(Input::default()));
}

#[test]
fn an_enemy_enters_every_1_3_seconds_and_each_kind_in_turn() {
    let mut game = Game::new(&first_wave(), 0).unwrap();
    let spawned =
        |game: &Game| game.results().enemies.iter().map(|tally| tally.spawned).collect::<Vec<_>>();
    idle(&mut game, 6 * 78);
    assert_eq!(spawned(&game), [1; 6]);
    idle(&mut game, 1);
    assert_eq!(spawned(&game).iter().sum::<u32>(), 7);
}

#[test]
fn a_kill_takes_three_hits_and_thirty_clear_the_level() {
    let mut game = Game::new(&wave_of(DIVER), 0).unwrap();
    idle(&mut game, 1);
    (game.ship[0], game.shield) = (game.crafts[0].at[0], u32::MAX);
    let mut events = Vec::new();
    while game.kills == 0 {
        game.step(Input { fire: true, ..Input::default() });
        events.extend(game.events());
    }
    assert!(matches!(events[..], [Event::Hit(_), Event::Hit(_), Event::Kill(_)]), "{events:?}");

    let results = Player::new(Skill::EXPERT, 0).play(game, |_| {});
    assert_eq!((results.outcome, results.enemies[0].killed), (Outcome::Cleared, 30));
}

#[test]
fn each_weapon_fires_its_own_way() {
    let fired = |weapon| {
        let flight = Flight { weapon, ..DIVER };
        let angle = |[x, y]: Point| libm::atan2f(x, y).to_degrees().round();
        game::volley(&flight, [0.0, 0.0], [100.0, 100.0]).map(angle).collect::<Vec<_>>()
    };
    assert_eq!(fired(Weapon::Straight), [0.0]);
    assert_eq!(fired(Weapon::Aimed), [45.0]);
    assert_eq!(fired(Weapon::Spread), [45.0, 53.0, 37.0]);
}

#[test]
fn a_retreat_turns_at_its_row_and_leaves_by_the_top() {
    let path = Flight { retreat: Some(5), ..DIVER }.path(MIDDLE_COLUMN);
    assert_eq!(
        [path.at(path.ticks() / 2), path.at(path.ticks())],
        [[240.0, 250.0], [240.0, -20.0]]
    );
}

#[test]
fn paths_turn_back_at_the_sides() {
    for column in 0..COLUMNS {
        let path = Flight { directions: [1; 12], retreat: Some(11), ..DIVER }.path(column);
        assert!(path.corners.iter().all(|[x, _]| (40.0..=440.0).contains(x)), "{path:?}");
    }
}

#[test]
fn a_ship_that_sits_still_is_shot_and_the_level_fails_in_the_end() {
    let mut game = Game::new(&wave_of(Flight { weapon: Weapon::Aimed, ..DIVER }), 0).unwrap();
    idle(&mut game, 600);
    assert_eq!(game.results().outcome, Outcome::Abandoned);
    idle(&mut game, 20_000);
    let results = game.results();
    assert_eq!((results.outcome, results.seconds), (Outcome::Failed, 300.0));
    assert!(results.ships_lost > 100 && results.enemies[0].ships_destroyed == results.ships_lost);
}

#[test]
fn recorded_inputs_replay_the_level() {
    let (mut game, mut player) =
        (Game::new(&first_wave(), 5).unwrap(), Player::new(Skill::NOVICE, 5));
    let mut replay = game.clone();
    let mut inputs = Vec::new();
    while !game.is_over() {
        inputs.push(player.input(&game));
        game.step(inputs[inputs.len() - 1]);
    }
    inputs.into_iter().for_each(|input| replay.step(input));
    assert_eq!((replay.results(), replay.scene()), (game.results(), game.scene()));
}

#[test]
fn distance_and_turns_follow_the_path() {
    let slant = Flight { directions: [1; 12], ..DIVER };
    // The gap grows by 40 pixels a row, so it averages 6.5 columns.
    assert_eq!(slant.distance(&DIVER), 260.0);
    assert_eq!(slant.distance(&Flight { directions: [-1; 12], speed: 7.0, ..DIVER }), 0.0);
    let hook =
        Flight { directions: [0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0], retreat: Some(6), ..DIVER };
    assert_eq!([DIVER.turns(), hook.turns()], [0, 3]);
}

#[test]
fn a_player_does_better_against_patterns_that_it_has_met() {
    let wave = first_wave();
    let (mut first, mut fifth) = (0, 0);
    for seed in 0..40 {
        let mut player = Player::new(Skill::AVERAGE, seed);
        let lost: Vec<u32> = (0..5)
            .map(|level| {
                player.play(Game::new(&wave, 5 * seed + level).unwrap(), |_| {}).ships_lost
            })
            .collect();
        (first, fifth) = (first + lost[0], fifth + lost[4]);
    }
    assert!(4 * fifth < 3 * first, "{first} ships at first, and {fifth} in the fifth level");
}

#[test]
fn the_survival_check_refuses_a_wall_of_bullets() {
    assert!(survivable(&first_wave()));
    assert!(!survivable(&wave_of(Flight {
        cooldown: 0.1,
        speed: 15.0,
        weapon: Weapon::Spread,
        ..DIVER
    })));
}

#[test]
fn a_skill_is_a_name_or_a_number_from_0_to_1() {
    assert_eq!(" Expert".parse(), Ok(Skill::EXPERT));
    assert_eq!("0.5".parse(), Ok(Skill::AVERAGE));
    assert!(["1.5", "-0.1", "NaN", "pro", ""].iter().all(|text| text.parse::<Skill>().is_err()));
}

#[test]
fn genes_that_the_shooter_cannot_fly_are_refused_before_the_first_level() {
    let mut settings = settings();
    settings.genes[2] = crate::Gene::number("speed", 3.0..=50.0, 1.0);
    let error = Campaign::new(DirectorKind::Adaptive, settings, 0).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the built-in shooter needs the gene `speed` to be a number from 1 to 20"
    );
}
