use formicary::bots::Bot;
use formicary_bevy::bots::*;

use super::*;

const READINGS: [f32; 10] = [40.0, 5.0, 9.0, 60.0, 60.0, 60.0, 60.0, 60.0, 90.0, -30.0];

fn agent() -> (App, Entity, Bot) {
    let bot = Bot::load(include_str!("../../../../crates/formicary/examples/bot.json")).unwrap();
    let mut app = app(BotsPlugin);
    let agent = app.world_mut().spawn(Navigator::new(bot.clone())).id();
    (app, agent, bot)
}

fn steer(app: &mut App, agent: Entity, readings: &[f32]) -> Steering {
    app.world_mut().entity_mut(agent).insert(Readings(readings.into()));
    frame(app, 1);
    *app.world().get(agent).unwrap()
}

#[test]
fn a_bot_decides_every_third_tick_as_it_was_trained_to() {
    let (mut app, agent, mut twin) = agent();
    let mut expected = Steering::default();
    assert_eq!(steer(&mut app, agent, &[]), expected);
    for tick in 0..12 {
        let readings = READINGS.map(|reading| reading + 3.0 * tick as f32);
        assert_eq!(app.world().get::<Navigator>(agent).unwrap().wants_readings(), tick % 3 == 0);
        if tick % 3 == 0 {
            expected = Steering(twin.act(&readings).unwrap());
        }
        assert_eq!(steer(&mut app, agent, &readings), expected);
    }
}

#[test]
fn a_restarted_bot_stops_and_then_acts_as_a_new_one() {
    let (mut app, agent, mut twin) = agent();
    steer(&mut app, agent, &[3.0; 10]);
    app.world_mut().write_message(Restart(agent));
    assert_eq!(steer(&mut app, agent, &[3.0; 10]), Steering::default());
    assert_eq!(steer(&mut app, agent, &READINGS).0, twin.act(&READINGS).unwrap());
}

#[test]
fn wrong_readings_are_refused() {
    let (mut app, agent, _) = agent();
    assert_eq!(steer(&mut app, agent, &READINGS[1..]), Steering::default());
    assert_refused(&mut app, agent, "takes 10 readings");
}
