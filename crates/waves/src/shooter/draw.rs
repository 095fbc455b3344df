//! The shooter as scenes.

use formicary_scene::{Anchor, Ink, Point, Rect, Role, Scene, Shape};
use formicary_search::Seed;

use super::flight::MIDDLE_COLUMN;
use super::game::{Craft, HITS_TO_KILL, KILLS};
use super::{Event, Flight, Game, HEIGHT, TICKS_PER_SECOND, WIDTH, Weapon};

const STARS: usize = 36;
/// The right half of the player's ship, from the nose round to the tail.
const SHIP: &[Point] =
    &[[0.0, -16.0], [4.0, -4.0], [14.0, 8.0], [14.0, 13.0], [4.0, 9.0], [0.0, 12.0]];

impl Weapon {
    /// The right half of its carrier. The outline tells the weapon, so colour need not.
    fn hull(self) -> &'static [Point] {
        match self {
            Self::Straight => &[[0.0, 17.0], [14.0, -13.0], [0.0, -6.0]],
            Self::Aimed => &[[0.0, 18.0], [5.0, 6.0], [17.0, 0.0], [6.0, -6.0], [0.0, -15.0]],
            Self::Spread => {
                &[[0.0, 15.0], [6.0, 4.0], [15.0, 15.0], [18.0, -4.0], [8.0, -13.0], [0.0, -10.0]]
            }
        }
    }
}

impl Game {
    /// The field as it is now, in pixels. The enemy at index `i` of the wave is [`Role::Series`]`(i)`.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(WIDTH, HEIGHT);
        self.draw_stars(&mut scene);
        for &[x, y] in &self.shots {
            scene.fill(Rect::new(x - 1.5, y - 12.0, 3.0, 14.0), Role::Highlight);
        }
        self.crafts.iter().for_each(|craft| self.draw_craft(&mut scene, craft));
        if self.shield > 0 {
            scene.stroke(Shape::circle(self.ship, 22.0), 2.0, Role::Agent.faded(0.7));
        }
        scene.fill(symmetric(SHIP, self.ship, 1.0), Role::Text);
        scene.fill(Shape::circle(self.ship, 3.5), Role::Agent);
        for bullet in &self.bullets {
            scene.fill(Shape::circle(bullet.at, 5.5), Role::Danger);
            scene.fill(Shape::circle(bullet.at, 2.5), Role::Text);
        }
        for &(tick, event) in &self.recent {
            draw_flash(&mut scene, event, (self.tick() - tick) as f32 / Self::AFTERGLOW as f32);
        }
        self.draw_counters(&mut scene);
        scene
    }

    fn draw_stars(&self, scene: &mut Scene) {
        let mut sky = Seed::new(0).child("stars").stream();
        for _ in 0..STARS {
            let [x, y, nearness] =
                [sky.unit(), sky.unit(), sky.between(0.3, 1.0)].map(|share| share as f32);
            let y = (y * HEIGHT + nearness * self.tick() as f32) % HEIGHT;
            scene.fill(Rect::new(x * WIDTH, y, 2.0, 2.0), Role::Muted.faded(0.6 * nearness));
        }
    }

    fn draw_craft(&self, scene: &mut Scene, craft: &Craft) {
        let hull = symmetric(self.kinds[craft.kind].flight.weapon.hull(), craft.at, 1.0);
        let (role, health) =
            (Role::Series(craft.kind), f32::from(craft.hits_left) / f32::from(HITS_TO_KILL));
        scene.fill(hull.clone(), role.faded(health));
        scene.stroke(hull, 2.0, role);
    }

    fn draw_counters(&self, scene: &mut Scene) {
        scene.fill(Rect::new(0.0, 0.0, WIDTH, 28.0), Role::Panel);
        scene.fill(Rect::new(0.0, 26.0, WIDTH * self.kills as f32 / KILLS as f32, 2.0), Role::Goal);
        let counters = [
            (10.0, Anchor::Start, format!("kills {} / {KILLS}", self.kills)),
            (WIDTH / 2.0, Anchor::Middle, format!("{} s", self.tick() / TICKS_PER_SECOND)),
            (WIDTH - 10.0, Anchor::End, format!("ships lost {}", self.ships_lost)),
        ];
        for (x, anchor, text) in counters {
            scene.text([x, 13.0], 16.0, anchor, text, Role::Text);
        }
    }
}

impl Flight {
    /// Its path over the field from the middle column, a quarter of life size, with a dot wherever
    /// it fires and its hull at the entry.
    pub fn scene(&self, role: Role) -> Scene {
        const SCALE: f32 = 0.25;
        const MARGIN: f32 = 15.0;
        let mut scene = Scene::new(WIDTH * SCALE, HEIGHT * SCALE + 2.0 * MARGIN);
        let small = |[x, y]: Point| [x * SCALE, y * SCALE + MARGIN];
        let path = self.path(MIDDLE_COLUMN);
        let (descent, retreat) =
            path.corners.split_at(self.retreat.map_or(path.corners.len(), usize::from));
        scene.fill(scene.bounds(), Role::Panel);
        scene.stroke(
            Shape::line(descent.iter().chain(retreat.first()).copied().map(small)),
            2.2,
            role,
        );
        scene.dashed(Shape::line(retreat.iter().copied().map(small)), 1.3, role);
        for tick in self.firing_ticks() {
            scene.fill(Shape::circle(small(path.at(tick)), 2.4), Role::Text);
        }
        scene.fill(symmetric(self.weapon.hull(), small(path.at(0)), 0.5), role);
        scene
    }
}

/// `faded` runs from 0 when it happens to 1 when it is gone.
fn draw_flash(scene: &mut Scene, event: Event, faded: f32) {
    let (at, radius, role) = match event {
        Event::Hit(at) => (at, 9.0, Role::Highlight),
        Event::Kill(at) => (at, 34.0, Role::Resource),
        Event::ShipLost(at) => (at, 80.0, Role::Danger),
    };
    let ink: Ink = role.faded(1.0 - faded);
    scene.stroke(
        Shape::circle(at, radius * (0.35 + 0.65 * faded)),
        1.0 + radius / 10.0 * (1.0 - faded),
        ink,
    );
}

fn symmetric(half: &[Point], [x, y]: Point, scale: f32) -> Shape {
    let side = |sign: f32| {
        half.iter().map(move |[right, down]| [x + sign * right * scale, y + down * scale])
    };
    Shape::polygon(side(1.0).chain(side(-1.0).rev()))
}
