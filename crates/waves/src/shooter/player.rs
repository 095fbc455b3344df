//! Simulated players. They press the keys that a person would, and lose ships only by being hit.

use std::str::FromStr;

use formicary_scene::Point;
use formicary_search::{Seed, Stream};
use serde::{Deserialize, Serialize};

use super::dodging::{Hazard, safest};
use super::game::{BULLET_REACH, Craft, RAM_REACH, SHIP_SPEED, SHIP_START, SHOT_SPEED};
use super::{Flight, Game, Input, WIDTH, offset, towards};
use crate::Results;

/// Ticks between a player's decisions.
const THINKING_TICKS: u32 = 5;
/// The most patterns that a player remembers.
const MEMORY: usize = 48;
/// Meeting a pattern this many times makes it half known.
const MEETINGS_TO_HALF_KNOW: f32 = 25.0;
/// Paths this many pixels apart teach nothing about each other.
const UNLIKE: f32 = 30.0;

/// How well a simulated player plays, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Skill(f64);

/// What was given in place of a [`Skill`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a skill is novice, average, expert or a number from 0 to 1, but this is `{0}`")]
pub struct SkillError(String);

impl Skill {
    /// Slow to react, with a poor aim: 0.2.
    pub const NOVICE: Self = Self(0.2);
    /// 0.5.
    pub const AVERAGE: Self = Self(0.5);
    /// Quick, accurate and far-sighted: 0.85.
    pub const EXPERT: Self = Self(0.85);
    pub(super) const BEST: Self = Self(1.0);

    /// The skill as a number.
    pub fn value(self) -> f64 {
        self.0
    }

    fn between(self, worst: f32, best: f32) -> f32 {
        worst + (best - worst) * self.0 as f32
    }

    /// The usual number of ticks before something new is noticed.
    fn reaction_delay(self) -> f32 {
        self.between(36.0, 13.5)
    }

    /// The usual error in pixels, both in aiming and in judging where a bullet will pass.
    fn aim_error(self) -> f32 {
        self.between(22.0, 6.0)
    }

    /// How many ticks ahead the player sees danger coming.
    fn look_ahead(self) -> f32 {
        self.between(22.0, 36.0)
    }
}

impl TryFrom<f64> for Skill {
    type Error = SkillError;

    fn try_from(value: f64) -> Result<Self, SkillError> {
        if (0.0..=1.0).contains(&value) {
            Ok(Self(value))
        } else {
            Err(SkillError(value.to_string()))
        }
    }
}

impl FromStr for Skill {
    type Err = SkillError;

    fn from_str(text: &str) -> Result<Self, SkillError> {
        match text.trim().to_lowercase().as_str() {
            "novice" => Ok(Self::NOVICE),
            "average" => Ok(Self::AVERAGE),
            "expert" => Ok(Self::EXPERT),
            number => number.parse::<f64>().map_err(|_| SkillError(text.to_owned()))?.try_into(),
        }
    }
}

/// How a player takes in one bullet.
#[derive(Clone, Copy, Debug)]
struct Glimpse {
    noticed_at_age: f32,
    /// Pixels by which it seems to lie to the right of where it is.
    error: f32,
}

/// A simulated player, who gets to know the patterns that it meets.
#[derive(Clone, Debug)]
pub struct Player {
    skill: Skill,
    reckless: bool,
    stream: Stream,
    /// Patterns and how often each was met, the latest last.
    memory: Vec<(Flight, u32)>,
    /// For each kind in this level, how well it is known, from 0 to 1.
    familiarity: Vec<f32>,
    /// By the bullets' serial numbers.
    glimpses: Vec<Glimpse>,
    hazards: Vec<Hazard>,
    aim_offset: f32,
    destination: Point,
}

impl Player {
    /// A player who has met no pattern yet.
    pub fn new(skill: Skill, seed: u64) -> Self {
        Self {
            skill,
            reckless: false,
            stream: Seed::new(seed).child("player").stream(),
            memory: Vec::new(),
            familiarity: Vec::new(),
            glimpses: Vec::new(),
            hazards: Vec::new(),
            aim_offset: 0.0,
            destination: SHIP_START,
        }
    }

    /// Changes the skill and keeps the memory, as when somebody tires or warms up.
    pub fn set_skill(&mut self, skill: Skill) {
        self.skill = skill;
    }

    /// A reckless player steers into danger, to lose ships on purpose.
    pub fn set_reckless(&mut self, reckless: bool) {
        self.reckless = reckless;
    }

    /// Plays a level to its end, calling `watch` after every tick, and remembers its patterns.
    pub fn play(&mut self, mut game: Game, mut watch: impl FnMut(&Game)) -> Results {
        while !game.is_over() {
            game.step(self.input(&game));
            watch(&game);
        }
        self.remember(&game);
        game.results()
    }

    /// The keys for the next tick. A player who is driven tick by tick should
    /// [`remember`](Self::remember) each level when it ends.
    pub fn input(&mut self, game: &Game) -> Input {
        if game.tick() == 0 || self.familiarity.len() != game.kinds.len() {
            self.familiarity =
                game.kinds.iter().map(|kind| self.familiarity_with(&kind.flight)).collect();
            self.glimpses.clear();
        }
        if game.tick().is_multiple_of(THINKING_TICKS) {
            self.think(game);
        }
        let key = |gap: f32| if gap.abs() > SHIP_SPEED / 2.0 { gap.signum() as i8 } else { 0 };
        let [x, y] = offset(game.ship, self.destination).map(key);
        Input { x, y, fire: true }
    }

    /// Adds a level's patterns to the player's memory.
    pub fn remember(&mut self, game: &Game) {
        for kind in &game.kinds {
            let known = self.memory.iter().position(|(flight, _)| *flight == kind.flight);
            let before = known.map_or(0, |index| self.memory.remove(index).1);
            self.memory.push((kind.flight, before.saturating_add(kind.tally.spawned)));
        }
        self.memory.drain(..self.memory.len().saturating_sub(MEMORY));
    }

    fn familiarity_with(&self, flight: &Flight) -> f32 {
        let likeness = |known: &Flight| (1.0 - known.distance(flight) / UNLIKE).max(0.0);
        let meetings: f32 =
            self.memory.iter().map(|(known, met)| likeness(known) * *met as f32).sum();
        meetings / (meetings + MEETINGS_TO_HALF_KNOW)
    }

    fn think(&mut self, game: &Game) {
        // The aim wanders, so its error lasts long enough to make shots miss.
        self.aim_offset = 0.9 * self.aim_offset + 0.44 * self.skill.aim_error() * self.wobble();
        self.see_hazards(game);
        let wish = [self.firing_position(game) + self.aim_offset, SHIP_START[1]];
        let caution = if self.reckless { -1.0 } else { 1.0 };
        self.destination = safest(game.ship, wish, &self.hazards, self.skill.look_ahead(), caution);
    }

    /// A bell-shaped deviate with a standard deviation of 1.
    fn wobble(&mut self) -> f32 {
        (2.0 * (self.stream.unit() + self.stream.unit() + self.stream.unit() - 1.5)) as f32
    }

    fn see_hazards(&mut self, game: &Game) {
        self.hazards.clear();
        for bullet in &game.bullets {
            while self.glimpses.len() <= bullet.serial as usize {
                let glimpse = self.glimpse(self.familiarity[bullet.kind]);
                self.glimpses.push(glimpse);
            }
            let Glimpse { noticed_at_age, error } = self.glimpses[bullet.serial as usize];
            if bullet.age as f32 >= noticed_at_age {
                let at = [bullet.at[0] + error, bullet.at[1]];
                self.hazards.push(Hazard { at, velocity: bullet.velocity, reach: BULLET_REACH });
            }
        }
        for craft in &game.crafts {
            let (at, soon) = (self.expected(craft, 0), self.expected(craft, 16));
            let velocity = offset(at, soon).map(|part| part / 16.0);
            self.hazards.push(Hazard { at, velocity, reach: RAM_REACH + 26.0 });
        }
    }

    fn glimpse(&mut self, familiarity: f32) -> Glimpse {
        // As with people, most reactions are prompt and a few are very late.
        let lateness = 0.55 - 0.45 * libm::log(1.0 - self.stream.unit()) as f32;
        Glimpse {
            noticed_at_age: self.skill.reaction_delay() * lateness * (1.0 - 0.15 * familiarity),
            error: 0.35 * self.skill.aim_error() * self.wobble(),
        }
    }

    /// Where the player thinks an enemy will be in `ticks`. A strange one is expected to fly on as
    /// it did a reaction's delay ago; a well-known one is expected where it will really be.
    fn expected(&self, craft: &Craft, ticks: u32) -> Point {
        let seen = craft.age.saturating_sub(self.skill.reaction_delay() as u32);
        let straight_on = towards(
            craft.path.at(seen),
            craft.path.at(seen + 1),
            (craft.age + ticks - seen) as f32,
        );
        towards(straight_on, craft.path.at(craft.age + ticks), self.familiarity[craft.kind])
    }

    /// The x from which shots would meet the enemy that is quickest to finish.
    fn firing_position(&self, game: &Game) -> f32 {
        let [x, y] = game.ship;
        let targets =
            game.crafts.iter().filter(|craft| (0.0..y - 90.0).contains(&craft.at[1])).map(
                |craft| {
                    let [lead, _] = self.expected(craft, ((y - craft.at[1]) / SHOT_SPEED) as u32);
                    ((lead - x).abs() + 30.0 * f32::from(craft.hits_left), lead)
                },
            );
        targets.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(WIDTH / 2.0, |(_, lead)| lead)
    }
}
