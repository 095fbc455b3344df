//! A bot from `formicary bot train` steers round a pillar to its goal.
use formicary::bots::{Action, Bot};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bot = Bot::load(include_str!("../examples/bot.json"))?; // Clone it for each agent.
    let (body, sensors) = (bot.design().body, bot.design().sensors.clone());
    let (pillar, reach, goal) = ([200.0, 5.0], 40.0 + body.radius, [400.0, 0.0]);
    let (mut x, mut y, mut heading, mut action) = (0.0_f32, 0.0_f32, 0.0_f32, Action::default());

    for tick in 0..600 {
        // How far a point lies along a direction, and how far to its side.
        let seen = |[px, py]: [f32; 2], angle: f32| {
            let (sin, cos) = angle.sin_cos();
            [(px - x) * cos + (py - y) * sin, (py - y) * cos - (px - x) * sin]
        };
        // In a real game, this is the physics engine's circle cast.
        let free = |degrees: &f32| match seen(pillar, heading + degrees.to_radians()) {
            [ahead, aside] if ahead < 0.0 || aside.abs() > reach => f32::INFINITY,
            [ahead, aside] => ahead - (reach * reach - aside * aside).sqrt(),
        };
        if tick % sensors.decide_every == 0 {
            let readings = sensors.angles.iter().map(free).chain(seen(goal, heading));
            action = bot.act(&readings.collect::<Vec<_>>())?;
        }
        heading += action.turn;
        (x, y) = (x + action.speed * heading.cos(), y + action.speed * heading.sin());
        let push = (reach / (x - pillar[0]).hypot(y - pillar[1])).max(1.0); // Bodies slide.
        (x, y) = (pillar[0] + push * (x - pillar[0]), pillar[1] + push * (y - pillar[1]));
        if (goal[0] - x).hypot(goal[1] - y) < 20.0 {
            println!("arrived in tick {tick}");
            return Ok(());
        }
    }
    Err("the bot did not arrive".into())
}
