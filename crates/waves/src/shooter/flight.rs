//! How one kind of enemy flies and fires: the paper's chromosome, and the path that it makes.

use formicary_scene::Point;

use super::{TICKS_PER_SECOND, WIDTH};
use crate::Pattern;

/// The rows that an enemy crosses, with a direction gene for each.
pub(super) const ROWS: usize = 12;
/// The columns in which an enemy can enter, counted from 0 at the left.
pub(super) const COLUMNS: u8 = 11;
pub(super) const MIDDLE_COLUMN: u8 = COLUMNS / 2;
const ROW_HEIGHT: f32 = 54.0;
const COLUMN_WIDTH: f32 = WIDTH / (COLUMNS + 1) as f32;
/// Just out of sight above the field.
const ENTRY_Y: f32 = -20.0;
/// Pixels of descent a tick for each unit of the speed gene.
const SPEED_UNIT: f64 = 0.4;
/// Enemies hold their fire below this line, since nobody can dodge a shot from point-blank range.
const CEASE_FIRE_Y: f32 = 380.0;

pub(super) const DIRECTIONS: [&str; 3] = ["left", "down", "right"];
pub(super) const WEAPONS: [(&str, Weapon); 3] =
    [("straight", Weapon::Straight), ("aimed", Weapon::Aimed), ("spread", Weapon::Spread)];

/// What an enemy fires. The paper numbers three weapons and describes none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Weapon {
    /// One bullet, straight down.
    Straight,
    /// One bullet at the ship.
    Aimed,
    /// One bullet at the ship, and one to each side of it.
    Spread,
}

impl Weapon {
    /// Its option in the `weapon` gene.
    pub fn name(self) -> &'static str {
        WEAPONS[self as usize].0
    }
}

/// A pattern whose genes the shooter cannot fly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the built-in shooter needs the gene `{gene}` to be {needed}")]
#[non_exhaustive]
pub struct FlightError {
    /// The gene that is missing or wrong.
    pub gene: &'static str,
    needed: &'static str,
}

/// One kind of enemy in the shooter: the chromosome of Park and Seo.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// For each row -1 (left), 0 (straight down) or 1 (right).
    pub(super) directions: [i8; ROWS],
    /// Seconds between shots.
    pub(super) cooldown: f64,
    pub(super) speed: f64,
    pub(super) weapon: Weapon,
    /// The row after which it turns back and leaves by the top.
    pub(super) retreat: Option<u8>,
}

impl TryFrom<&Pattern> for Flight {
    type Error = FlightError;

    /// The limits here are those of the simulation, and wider than the genes' usual ranges.
    fn try_from(pattern: &Pattern) -> Result<Self, FlightError> {
        let number = |gene, low, high, needed| {
            pattern
                .number(gene)
                .filter(|value| (low..=high).contains(value))
                .ok_or(FlightError { gene, needed })
        };
        let direction =
            |name: &String| Some(DIRECTIONS.iter().position(|known| known == name)? as i8 - 1);
        let directions = pattern
            .sequence("directions")
            .and_then(|names| {
                names.iter().map(direction).collect::<Option<Vec<_>>>()?.try_into().ok()
            })
            .ok_or(FlightError {
                gene: "directions",
                needed: "a sequence of 12 of left, down and right",
            })?;
        let (_, weapon) =
            WEAPONS.into_iter().find(|(name, _)| pattern.choice("weapon") == Some(name)).ok_or(
                FlightError { gene: "weapon", needed: "a choice of straight, aimed and spread" },
            )?;
        let retreat = match pattern.choice("retreats") {
            Some("no") => None,
            Some("yes") => {
                Some(number("retreat_row", 1.0, 11.0, "a number from 1 to 11")?.round() as u8)
            }
            _ => return Err(FlightError { gene: "retreats", needed: "a choice of no and yes" }),
        };
        let cooldown = number("cooldown", 0.1, 10.0, "a number from 0.1 to 10")?;
        let speed = number("speed", 1.0, 20.0, "a number from 1 to 20")?;
        Ok(Self { directions, cooldown, speed, weapon, retreat })
    }
}

impl Flight {
    /// The same genes by name, as a director holds them.
    pub fn pattern(&self) -> Pattern {
        Pattern::default()
            .with(
                "directions",
                self.directions.map(|direction| DIRECTIONS[(direction + 1) as usize]),
            )
            .with("cooldown", self.cooldown)
            .with("speed", self.speed)
            .with("weapon", self.weapon.name())
            .with("retreats", if self.retreat.is_some() { "yes" } else { "no" })
            .with("retreat_row", f64::from(self.retreat.unwrap_or(8)))
    }

    /// Its speed gene; it descends 0.4 pixels a tick for each unit.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// What it fires.
    pub fn weapon(&self) -> Weapon {
        self.weapon
    }

    /// Its path from a column of entry.
    pub(super) fn path(&self, column: u8) -> Path {
        let last = i32::from(COLUMNS) - 1;
        let (mut column, mut row, mut mirror) = (i32::from(column), 0, 1);
        let corner = |column: i32, row: i32| {
            [(column + 1) as f32 * COLUMN_WIDTH, ENTRY_Y + row as f32 * ROW_HEIGHT]
        };
        let mut corners = vec![corner(column, row)];
        for (direction, descent) in self.legs() {
            // At a side of the field the rest of the path is mirrored, so it keeps its shape.
            if !(0..=last).contains(&(column + mirror * direction)) {
                mirror = -mirror;
            }
            (column, row) = (column + mirror * direction, row + descent);
            corners.push(corner(column, row));
        }
        Path {
            corners,
            leg_ticks: (f64::from(ROW_HEIGHT) / (SPEED_UNIT * self.speed)).round() as u32,
        }
    }

    /// The ticks after its entry at which it fires, in order.
    pub(super) fn firing_ticks(&self) -> Vec<u32> {
        let path = self.path(0);
        let period = (self.cooldown * f64::from(TICKS_PER_SECOND)).round() as u32;
        let may_fire = |tick: &u32| (0.0..CEASE_FIRE_Y).contains(&path.at(*tick)[1]);
        (period / 2..path.ticks()).step_by(period as usize).filter(may_fire).collect()
    }

    /// Pixels a tick. A fast enemy fires fast bullets, and a straight gun slower ones.
    pub(super) fn bullet_speed(&self) -> f32 {
        let muzzle = if self.weapon == Weapon::Straight { 0.8 } else { 3.0 };
        (muzzle + 0.8 * self.speed) as f32
    }

    /// How complex its movement is: the number of turns in its path, a retreat included.
    pub fn turns(&self) -> usize {
        self.legs().zip(self.legs().skip(1)).filter(|(before, after)| before != after).count()
    }

    /// How differently two enemies move: the mean distance between their paths, in pixels, from
    /// the same entry and at equal shares of the way. Speed, weapon and the field's sides play no
    /// part, and mirror images count as the same.
    pub fn distance(&self, other: &Self) -> f32 {
        let (mine, theirs) = (self.outline(), other.outline());
        let gap = |mirror: f32| {
            let gaps = mine
                .iter()
                .zip(&theirs)
                .map(|(a, b)| super::length([a[0] - mirror * b[0], a[1] - b[1]]));
            gaps.sum::<f32>() / ROWS as f32
        };
        gap(1.0).min(gap(-1.0))
    }

    /// Twelve evenly spaced points of the path on a field without sides.
    fn outline(&self) -> [Point; ROWS] {
        let (mut corners, mut count) = ([[0.0; 2]; 2 * ROWS], 0);
        for (direction, descent) in self.legs() {
            let [x, y] = corners[count];
            count += 1;
            corners[count] = [x + direction as f32 * COLUMN_WIDTH, y + descent as f32 * ROW_HEIGHT];
        }
        std::array::from_fn(|index| {
            let reach = (index + 1) * count;
            super::towards(
                corners[reach / ROWS],
                corners[reach / ROWS + 1],
                (reach % ROWS) as f32 / ROWS as f32,
            )
        })
    }

    /// Each leg in columns to the right and rows down. A retreat reads on through the directions.
    fn legs(&self) -> impl Iterator<Item = (i32, i32)> {
        let (down, all) =
            self.retreat.map_or((ROWS, ROWS), |row| (row.into(), 2 * usize::from(row)));
        (0..all)
            .map(move |leg| (self.directions[leg % ROWS].into(), if leg < down { 1 } else { -1 }))
    }
}

/// Straight legs of equal duration, from an enemy's entry to where it leaves the field.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    pub corners: Vec<Point>,
    pub leg_ticks: u32,
}

impl Path {
    /// How long the whole path takes.
    pub fn ticks(&self) -> u32 {
        (self.corners.len() as u32 - 1) * self.leg_ticks
    }

    /// The position so many ticks after entry, or the path's end if that is sooner.
    #[inline]
    pub fn at(&self, tick: u32) -> Point {
        let leg = (tick / self.leg_ticks) as usize;
        match self.corners.get(leg..leg + 2) {
            Some(&[from, to]) => {
                super::towards(from, to, (tick % self.leg_ticks) as f32 / self.leg_ticks as f32)
            }
            _ => self.corners[self.corners.len() - 1],
        }
    }
}
