//! Draws the tile game.

use formicary_playtest::tiles::{Level, State};
use formicary_playtest::{Activity, Ground, Lemming, Pose, Rules, Skill};
use formicary_scene::{Cells, Point, Rect, Role, Scene, Shape};

/// The side of a cell, in scene units.
pub(crate) const CELL: f32 = 16.0;

/// The level before the first tick.
pub(crate) fn opening(level: &Level) -> Scene {
    frame(level, &level.start())
}

/// The level in play. Tunnels stay faintly visible, and bricks stand out.
pub(crate) fn frame(level: &Level, state: &State) -> Scene {
    let (layout, opening) = (level.layout(), level.start());
    let mut scene = Scene::new(layout.width as f32 * CELL, layout.height as f32 * CELL);
    let ground = Cells::from_fn(layout.width as u32, layout.height as u32, |x, y| {
        // The chequer lets a reader count cells.
        let shade = if (x + y) % 2 == 0 { 1.0 } else { 0.88 };
        let [was, is] = [&opening, state].map(|state| level.ground(state, x as i32, y as i32));
        Some(match (was, is) {
            (_, Ground::Steel) => Role::Wall.faded(shade),
            (Ground::Air, Ground::Earth) => Role::Resource.faded(0.8),
            (_, Ground::Earth) => Role::Earth.faded(shade),
            (Ground::Earth, Ground::Air) => Role::Earth.faded(0.25),
            (_, Ground::Air) => Role::Panel.faded(shade),
        })
    });
    scene.cells(&ground, scene.bounds());

    for &(x, y) in &layout.exits {
        let door = [[-7.0, 8.0], [-7.0, -4.0], [0.0, -10.0], [7.0, -4.0], [7.0, 8.0]];
        scene.fill(Shape::polygon(around(middle(x, y), 1.0, door)), Role::Goal);
        let [x, y] = middle(x, y);
        scene.fill(Rect::new(x - 3.0, y - 2.0, 6.0, 10.0), Role::Background);
    }
    for &Pose { x, y, facing } in &layout.hatches {
        let chute = [[-8.0, -8.0], [8.0, -8.0], [8.0, -4.0], [2.0, -4.0], [8.0, 4.0], [-8.0, -4.0]];
        scene.fill(Shape::polygon(around(middle(x, y), facing as i32 as f32, chute)), Role::Start);
    }
    for lemming in 0..level.tally(state).entered {
        draw_lemming(&mut scene, level.lemming(state, lemming));
    }
    scene
}

fn draw_lemming(scene: &mut Scene, Lemming { pose, activity, abilities }: Lemming) {
    let (at, ahead) = (middle(pose.x, pose.y), pose.facing as i32 as f32);
    let line = |points: [Point; 2]| Shape::line(around(at, ahead, points));
    let role = match activity {
        Activity::Saved => return,
        Activity::Lost => {
            scene.stroke(line([[-4.0, -1.0], [4.0, 7.0]]), 2.0, Role::Danger);
            return scene.stroke(line([[4.0, -1.0], [-4.0, 7.0]]), 2.0, Role::Danger);
        }
        Activity::Blocking | Activity::Working(_) => Role::Highlight,
        _ => Role::Agent,
    };
    scene.fill(
        Shape::polygon(around(at, ahead, [[-4.0, 8.0], [-1.5, -2.0], [2.5, -2.0], [4.0, 8.0]])),
        role,
    );
    scene.fill(Shape::circle([at[0] + 1.5 * ahead, at[1] - 4.0], 3.2), Role::Text);
    match activity {
        Activity::Blocking => scene.stroke(line([[-8.0, 1.0], [8.0, 1.0]]), 2.0, role),
        Activity::Busy if abilities.has(Skill::Floater) => {
            let umbrella = [[-8.0, -8.0], [-4.0, -13.0], [4.0, -13.0], [8.0, -8.0]];
            scene.fill(Shape::polygon(around(at, ahead, umbrella)), Role::Trail);
        }
        _ => scene.stroke(line([[0.0, 1.0], [6.0, 3.0]]), 1.8, role),
    }
}

/// The middle of a cell.
pub(crate) fn middle(x: i32, y: i32) -> Point {
    [(x as f32 + 0.5) * CELL, (y as f32 + 0.5) * CELL]
}

/// `outline` moved to `at`, and mirrored if `ahead` is -1.
fn around<const N: usize>(at: Point, ahead: f32, outline: [Point; N]) -> [Point; N] {
    outline.map(|[x, y]| [at[0] + x * ahead, at[1] + y])
}
