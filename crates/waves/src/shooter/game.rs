//! One level of the shooter, a tick at a time.

use formicary_scene::Point;
use formicary_search::{Seed, Stream};

use super::flight::{COLUMNS, Path};
use super::{Flight, FlightError, HEIGHT, TICKS_PER_SECOND, WIDTH, Weapon, length, offset};
use crate::{Enemy, EnemyResults, Outcome, Results};

/// 1.3 seconds.
const SPAWN_TICKS: u32 = 78;
/// The kills that clear a level.
pub(super) const KILLS: u32 = 30;
pub(super) const HITS_TO_KILL: u8 = 3;
/// A level that is not cleared in five minutes has failed.
const TIME_LIMIT: u32 = 300 * TICKS_PER_SECOND;

pub(super) const SHIP_START: Point = [WIDTH / 2.0, HEIGHT - 60.0];
/// Pixels a tick, along each axis.
pub(super) const SHIP_SPEED: f32 = 3.5;
/// How near the ship's middle may come to the sides of the field.
pub(super) const SHIP_MARGIN: f32 = 16.0;
const SHIELD_TICKS: u32 = 90;
pub(super) const SHOT_SPEED: f32 = 11.0;
const RELOAD_TICKS: u32 = 10;

/// Distances between middles at which things touch.
pub(super) const BULLET_REACH: f32 = 9.0;
pub(super) const RAM_REACH: f32 = 20.0;
const SHOT_REACH: f32 = 20.0;
/// Passing within this much of touching is a near miss.
const NEAR_MISS: f32 = 7.0;

/// The angle between the bullets of a spread, and its sine and cosine.
pub(super) const SPREAD_DEGREES: f32 = 8.0;
const SPREAD_TURN: (f32, f32) = (0.139_173_1, 0.990_268_05);

/// The keys that are held during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Negative for left, positive for right.
    pub x: i8,
    /// Negative for up, positive for down.
    pub y: i8,
    /// Fires whenever the gun is ready.
    pub fire: bool,
}

/// Something that happened in the last tick, for sound and feedback.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A shot hit an enemy here without destroying it.
    Hit(Point),
    /// An enemy was destroyed here.
    Kill(Point),
    /// The player's ship was destroyed here.
    ShipLost(Point),
}

#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub flight: Flight,
    firing_ticks: Vec<u32>,
    pub tally: EnemyResults,
}

/// One enemy on the field.
#[derive(Clone, Debug)]
pub(super) struct Craft {
    pub kind: usize,
    pub path: Path,
    pub age: u32,
    pub at: Point,
    pub hits_left: u8,
    volleys: usize,
    grazed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Bullet {
    /// Counts the bullets of a level, so that a player can tell them apart.
    pub serial: u32,
    pub kind: usize,
    pub at: Point,
    pub velocity: Point,
    pub age: u32,
    grazed: bool,
}

/// One level. The same enemies, seed and inputs give the same game on every machine.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) kinds: Vec<Kind>,
    pub(super) crafts: Vec<Craft>,
    pub(super) bullets: Vec<Bullet>,
    pub(super) shots: Vec<Point>,
    pub(super) ship: Point,
    /// Ticks for which a new ship cannot be hit.
    pub(super) shield: u32,
    /// Recent events with their ticks, oldest first.
    pub(super) recent: Vec<(u32, Event)>,
    pub(super) ships_lost: u32,
    pub(super) kills: u32,
    tick: u32,
    reload: u32,
    bullets_fired: u32,
    /// The kinds still to come before any comes again.
    bag: Vec<usize>,
    stream: Stream,
}

impl Game {
    /// How many ticks an event stays in `recent`, which is how long its flash is drawn.
    pub(super) const AFTERGLOW: u32 = 24;

    /// A level against these kinds of enemy. The seed decides their order and their columns.
    pub fn new(enemies: &[Enemy], seed: u64) -> Result<Self, FlightError> {
        let kind = |enemy: &Enemy| {
            let flight = Flight::try_from(&enemy.genes)?;
            Ok(Kind {
                flight,
                firing_ticks: flight.firing_ticks(),
                tally: EnemyResults::new(enemy.id, 0),
            })
        };
        Ok(Self {
            kinds: enemies.iter().map(kind).collect::<Result<_, _>>()?,
            crafts: Vec::new(),
            bullets: Vec::new(),
            shots: Vec::new(),
            ship: SHIP_START,
            shield: 0,
            recent: Vec::new(),
            ships_lost: 0,
            kills: 0,
            tick: 0,
            reload: 0,
            bullets_fired: 0,
            bag: Vec::new(),
            stream: Seed::new(seed).child("spawns").stream(),
        })
    }

    /// Plays one tick, a sixtieth of a second. Once the level is over, nothing happens.
    pub fn step(&mut self, input: Input) {
        if self.is_over() {
            return;
        }
        if self.tick.is_multiple_of(SPAWN_TICKS) {
            self.spawn();
        }
        self.tick += 1;
        self.recent.retain(|(tick, _)| self.tick - tick < Self::AFTERGLOW);
        self.steer(input);
        self.move_bullets();
        self.move_crafts();
        self.move_shots();
        if self.shield == 0 {
            self.collide();
        }
    }

    /// Whether the level is cleared or its time is up.
    pub fn is_over(&self) -> bool {
        self.kills >= KILLS || self.tick >= TIME_LIMIT
    }

    /// The ticks played so far.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// What happened in the last tick.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.recent.iter().filter(|(tick, _)| *tick == self.tick).map(|(_, event)| *event)
    }

    /// What to tell a director. Before the level is over, it counts as abandoned.
    pub fn results(&self) -> Results {
        let mut results = Results::new(
            self.ships_lost,
            f64::from(self.tick.max(1)) / f64::from(TICKS_PER_SECOND),
        );
        results.enemies = self.kinds.iter().map(|kind| kind.tally.clone()).collect();
        if self.kills < KILLS {
            results.outcome = if self.is_over() { Outcome::Failed } else { Outcome::Abandoned };
        }
        results
    }

    fn spawn(&mut self) {
        if self.bag.is_empty() {
            self.bag.extend(0..self.kinds.len());
            self.stream.shuffle(&mut self.bag);
        }
        let Some(kind) = self.bag.pop() else { return };
        self.kinds[kind].tally.spawned += 1;
        let path = self.kinds[kind].flight.path(self.stream.below(COLUMNS.into()) as u8);
        let at = path.at(0);
        self.crafts.push(Craft {
            kind,
            path,
            age: 0,
            at,
            hits_left: HITS_TO_KILL,
            volleys: 0,
            grazed: false,
        });
    }

    fn steer(&mut self, input: Input) {
        let moved = |from: f32, key: i8| from + SHIP_SPEED * f32::from(key.signum());
        self.ship = within_reach([moved(self.ship[0], input.x), moved(self.ship[1], input.y)]);
        self.shield = self.shield.saturating_sub(1);
        self.reload = self.reload.saturating_sub(1);
        if input.fire && self.reload == 0 {
            self.shots.push(self.ship);
            self.reload = RELOAD_TICKS;
        }
    }

    fn move_bullets(&mut self) {
        self.bullets.retain_mut(|Bullet { at, velocity, age, .. }| {
            (*at, *age) = ([at[0] + velocity[0], at[1] + velocity[1]], *age + 1);
            (0.0..=WIDTH).contains(&at[0]) && (0.0..=HEIGHT).contains(&at[1])
        });
    }

    fn move_crafts(&mut self) {
        self.crafts.retain_mut(|craft| {
            craft.age += 1;
            craft.at = craft.path.at(craft.age);
            let Kind { flight, firing_ticks, .. } = &self.kinds[craft.kind];
            if firing_ticks.get(craft.volleys) == Some(&craft.age) {
                craft.volleys += 1;
                for velocity in volley(flight, craft.at, self.ship) {
                    let serial = self.bullets_fired;
                    self.bullets_fired += 1;
                    self.bullets.push(Bullet {
                        serial,
                        kind: craft.kind,
                        at: craft.at,
                        velocity,
                        age: 0,
                        grazed: false,
                    });
                }
            }
            craft.age < craft.path.ticks()
        });
    }

    fn move_shots(&mut self) {
        self.shots.retain_mut(|shot| {
            shot[1] -= SHOT_SPEED;
            let struck =
                self.crafts.iter().position(|craft| closer_than(SHOT_REACH, craft.at, *shot));
            let Some(index) = struck.filter(|_| self.kills < KILLS) else { return shot[1] > 0.0 };
            let craft = &mut self.crafts[index];
            craft.hits_left -= 1;
            if craft.hits_left > 0 {
                self.recent.push((self.tick, Event::Hit(*shot)));
            } else {
                self.recent.push((self.tick, Event::Kill(craft.at)));
                self.kinds[craft.kind].tally.killed += 1;
                self.kills += 1;
                self.crafts.remove(index);
            }
            false
        });
    }

    fn collide(&mut self) {
        let bullets = self
            .bullets
            .iter_mut()
            .map(|bullet| (bullet.kind, bullet.at, BULLET_REACH, &mut bullet.grazed));
        let crafts = self
            .crafts
            .iter_mut()
            .map(|craft| (craft.kind, craft.at, RAM_REACH, &mut craft.grazed));
        for (kind, at, reach, grazed) in bullets.chain(crafts) {
            if !closer_than(reach + NEAR_MISS, at, self.ship) {
                continue;
            }
            let tally = &mut self.kinds[kind].tally;
            if closer_than(reach, at, self.ship) {
                // What hits was no miss after all.
                tally.near_misses -= u32::from(std::mem::take(grazed));
                tally.ships_destroyed += 1;
                self.ships_lost += 1;
                self.recent.push((self.tick, Event::ShipLost(self.ship)));
                (self.ship, self.shield) = (SHIP_START, SHIELD_TICKS);
                return;
            }
            tally.near_misses += u32::from(!std::mem::replace(grazed, true));
        }
    }
}

/// The nearest place to which the ship can go.
pub(super) fn within_reach([x, y]: Point) -> Point {
    [x.clamp(SHIP_MARGIN, WIDTH - SHIP_MARGIN), y.clamp(SHIP_MARGIN, HEIGHT - SHIP_MARGIN)]
}

fn closer_than(reach: f32, a: Point, b: Point) -> bool {
    let [x, y] = offset(a, b);
    x * x + y * y < reach * reach
}

/// The velocities of the bullets that an enemy fires at once.
pub(super) fn volley(
    flight: &Flight,
    from: Point,
    ship: Point,
) -> impl Iterator<Item = Point> + use<> {
    let aim = if flight.weapon == Weapon::Straight || from == ship {
        [0.0, 1.0]
    } else {
        offset(from, ship)
    };
    let [x, y] = aim.map(|part| part / length(aim) * flight.bullet_speed());
    let (sin, cos) = SPREAD_TURN;
    let fan =
        [[x, y], [x * cos + y * sin, y * cos - x * sin], [x * cos - y * sin, y * cos + x * sin]];
    fan.into_iter().take(if flight.weapon == Weapon::Spread { 3 } else { 1 })
}
