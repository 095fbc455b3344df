use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use super::super::flight::COLUMNS;
use super::super::{Game, Input, settings};
use super::*;
use crate::{Director, Enemy, Results};

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The designer's patterns, and bred ones from the mildest rank to the harshest.
fn enemies() -> Vec<Enemy> {
    let mut director = Director::new(settings(), 0).unwrap();
    let mut enemies = director.wave().enemies.clone();
    for ships_lost in [9, 9, 9, 9, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] {
        enemies.extend(director.next(&Results::new(ships_lost, 50.0)).unwrap().enemies.clone());
    }
    enemies
}

/// Plays one enemy against a ship that keeps still, here and there, and compares every position.
fn compare(enemy: Enemy, seed: u64, player: &Path, file: &Path) {
    let flight = Flight::try_from(&enemy.genes).unwrap();
    let mut game = Game::new(&[enemy], seed).unwrap();
    (game.ship, game.shield) = ([100.0, 500.0], u32::MAX);
    game.step(Input::default());
    let path = game.crafts[0].path.clone();
    let column = (0..COLUMNS).find(|&column| flight.path(column) == path).unwrap();
    std::fs::write(file, flight.bulletml_from(column)).unwrap();

    let numbers = [path.at(0), game.ship].into_iter().flatten().chain([path.ticks() as f32 + 1.0]);
    let theirs: BTreeMap<(u32, u32), Point> =
        output(Command::new(player).arg(file).args(numbers.map(|n| n.to_string())))
            .lines()
            .map(|line| {
                let fields: Vec<f32> =
                    line.split(' ').map(|field| field.parse().unwrap()).collect();
                ((fields[0] as u32, fields[1] as u32), [fields[2], fields[3]])
            })
            .collect();

    let mut last_object = 1;
    while game.tick() < path.ticks() {
        game.crafts.truncate(1);
        let bullets = game
            .bullets
            .iter()
            .filter(|bullet| bullet.age > 0)
            .map(|bullet| (bullet.serial + 2, bullet.at));
        for (object, ours) in bullets.chain([(1, game.crafts[0].at)]) {
            let gap = length(offset(ours, theirs[&(game.tick(), object)]));
            assert!(
                gap < 0.01,
                "{flight:?}: object {object} is {gap} pixels off at tick {}",
                game.tick()
            );
            last_object = last_object.max(object);
        }
        game.step(Input::default());
    }
    assert!(last_object > 1, "{flight:?} never fired");
    assert!(
        !theirs.contains_key(&(path.ticks() - 1, last_object + 1)),
        "{flight:?} fires too much"
    );
    assert!(!theirs.contains_key(&(path.ticks() + 1, 1)), "{flight:?} does not vanish");
}

#[test]
#[ignore = "needs g++, libbulletml-dev, xmllint and the outside data"]
fn exports_are_valid_and_libbulletml_plays_them_as_the_shooter_does() {
    let dtd = formicary_testkit::data_folder()
        .expect("the outside data")
        .join("bulletml/dtd/bulletml.dtd");
    let folder = tempfile::tempdir().unwrap();
    let (player, file) = (folder.path().join("player"), folder.path().join("enemy.xml"));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/src/shooter/bulletml/player.cpp");
    output(Command::new("g++").args([source, "-lbulletml", "-o"]).arg(&player));
    for (enemy, seed) in enemies().into_iter().zip(0..) {
        compare(enemy, seed, &player, &file);
        output(
            Command::new("xmllint").args(["--noout", "--nonet", "--dtdvalid"]).args([&dtd, &file]),
        );
    }
}

#[test]
fn the_waits_of_an_export_add_up_to_its_path() {
    for enemy in enemies() {
        let flight = Flight::try_from(&enemy.genes).unwrap();
        let document = flight.bulletml();
        let waits = document
            .split("<wait>")
            .skip(1)
            .map(|rest| rest.split_once('<').unwrap().0.parse::<u32>().unwrap());
        assert_eq!(waits.sum::<u32>(), flight.path(MIDDLE_COLUMN).ticks());
    }
}
