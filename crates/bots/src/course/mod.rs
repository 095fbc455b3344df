//! Where fields come from: the random generator, or maps.

mod map;
mod settings;
mod sticks;
mod trips;

use formicary_search::{Seed, Stream};

use crate::arena::{Field, Point};
use crate::design::Design;
use crate::error::Error;
use crate::train::Settings;
pub use map::Map;
pub use settings::{Cells, Fields, Layout};

/// How often a random draw is repeated before its conditions count as impossible.
const ATTEMPTS: u32 = 100;

/// An endless supply of fields. Those for training, validation and testing come from separate
/// random streams, whatever seeds are given.
#[derive(Clone, Debug)]
pub struct Course {
    settings: Settings,
    design: Design,
    maps: Vec<Map>,
}

/// What a field is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// With this many sticks, as a curriculum has it.
    Training(u32),
    Validation,
    Test,
}

impl Course {
    /// Fields on `maps`, each in turn; with no maps, random fields of sticks.
    pub fn new(settings: &Settings, maps: Vec<Map>) -> Result<Self, Error> {
        settings.check()?;
        let design = settings.design();
        if maps.iter().any(|map| map.arena.design() != &design) {
            return Err(Error::OtherDesign);
        }
        if maps.is_empty() && settings.fields.start.is_some() {
            return Err(Error::setting("fields.start", "used with a map", "set without one"));
        }
        Ok(Self { settings: settings.clone(), design, maps })
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Test field number `number`, which lies on map `number` modulo the number of maps.
    ///
    /// A set trip comes as it is the first time, and from a slightly different start after that.
    pub fn test_field(&self, seed: Seed, number: u64) -> Result<Field, Error> {
        self.field(Purpose::Test, seed, number)
    }

    /// How many trips are set, if every map has one.
    pub fn set_trips(&self) -> Option<usize> {
        let all_set = !self.maps.is_empty() && self.maps.iter().all(|map| map.set.is_some());
        all_set.then_some(self.maps.len())
    }

    /// How many different training fields there are, unless they are endless.
    pub(crate) fn variety(&self) -> Option<usize> {
        self.set_trips().filter(|_| !self.settings.training.draw_trips)
    }

    pub(crate) fn maps_checksum(&self) -> u32 {
        let mut checksum = crc32fast::Hasher::new();
        self.maps.iter().for_each(|map| map.add_to(&mut checksum));
        checksum.finalize()
    }

    pub(crate) fn field(&self, purpose: Purpose, seed: Seed, number: u64) -> Result<Field, Error> {
        let fields = &self.settings.fields;
        let (name, sticks) = match purpose {
            Purpose::Training(sticks) => ("training", sticks),
            Purpose::Validation => ("validation", fields.walls),
            Purpose::Test => ("test", fields.walls),
        };
        let stream = &mut seed.child(name).index(number).stream();
        let Some(place) = number.checked_rem(self.maps.len() as u64) else {
            return sticks::draw(&self.design, fields, sticks, stream);
        };
        let map = &self.maps[place as usize];
        let is_drawn = purpose != Purpose::Test && self.settings.training.draw_trips;
        Ok(match map.set.as_ref().filter(|_| !is_drawn) {
            None => trips::draw(&map.arena, fields, stream)?,
            Some(set) if purpose == Purpose::Test && number > place => trips::vary(set, stream),
            Some(set) => set.clone(),
        })
    }
}

fn between(stream: &mut Stream, low: f32, high: f32) -> f32 {
    stream.between(low.into(), high.into()) as f32
}

/// A random point between two corners that `is_free`.
fn free_place(
    [low, high]: [Point; 2],
    stream: &mut Stream,
    is_free: impl Fn(Point) -> bool,
) -> Option<Point> {
    (0..ATTEMPTS)
        .map(|_| Point::new(between(stream, low.x, high.x), between(stream, low.y, high.y)))
        .find(|&place| is_free(place))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn test_fields_are_never_those_of_training_or_validation() {
        let course = Course::new(&Settings::default(), Vec::new()).unwrap();
        let mut starts = Vec::new();
        for purpose in [Purpose::Training(30), Purpose::Validation, Purpose::Test] {
            for (seed, number) in (0..4).flat_map(|seed| (0..20).map(move |number| (seed, number)))
            {
                let field = course.field(purpose, Seed::new(seed), number).unwrap();
                assert!(!starts.contains(&field.trip.start));
                starts.push(field.trip.start);
            }
        }
    }
}
