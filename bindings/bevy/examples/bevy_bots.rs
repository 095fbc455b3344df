//! A bot turns round and drives to its goal, with no window.
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use formicary::bots::Bot;
use formicary_bevy::bots::*;

/// Where the goal lies from the agent, and which way the agent faces.
#[derive(Component)]
struct Body {
    to_goal: [f32; 2],
    heading: f32,
}

fn main() -> Result {
    let bot = Bot::load(include_str!("bot.json"))?;
    let mut app = App::new();
    app.add_plugins((TimePlugin, BotsPlugin)).add_systems(FixedUpdate, drive);
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let body = Body { to_goal: [-200.0, 100.0], heading: 0.0 };
    let agent = app.world_mut().spawn((Navigator::new(bot), body)).id();
    (0..200).for_each(|_| app.update());
    assert!(app.world().get_entity(agent).is_err(), "it has arrived");
    Ok(())
}

fn drive(
    mut commands: Commands,
    mut agents: Query<(Entity, &Navigator, &Steering, &mut Body, &mut Readings)>,
) {
    for (agent, navigator, Steering(action), mut body, mut readings) in &mut agents {
        body.heading += action.turn;
        let (sin, cos) = body.heading.sin_cos();
        let [x, y] = [body.to_goal[0] - action.speed * cos, body.to_goal[1] - action.speed * sin];
        body.to_goal = [x, y];
        if x.hypot(y) < 20.0 {
            commands.entity(agent).despawn();
        } else if navigator.wants_readings() {
            // A real game would cast a circle along each angle.
            let angles = &navigator.bot().design().sensors.angles;
            readings.0.extend(angles.iter().map(|_| f32::INFINITY));
            readings.0.extend([x * cos + y * sin, y * cos - x * sin]);
        }
    }
}
