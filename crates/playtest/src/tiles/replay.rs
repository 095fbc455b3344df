//! Replays: which level, and who is given what when.

use std::fmt;
use std::str::FromStr;

use super::SKILLS;
use super::text::{self, FORMAT, Line, ReadError};
use crate::{Assignment, Skill};

/// A play of a tile level. `str::parse` reads one and `to_string` writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The level's path from the replay's folder, or the name of a built-in level.
    pub level: String,
    /// In the order of their ticks.
    pub assignments: Vec<Assignment>,
}

impl Replay {
    /// A replay of `level`, with the assignments put in order.
    pub fn new(level: &str, mut assignments: Vec<Assignment>) -> Self {
        assignments.sort_by_key(|assignment| assignment.tick);
        Self { level: level.to_owned(), assignments }
    }

    /// Whether `text` is meant as a tile replay, sound or not: it has a line of one, and no map.
    pub fn resembles(text: &str) -> bool {
        let is_ours = |line| level_named(line).is_some() || assignment(line).is_ok();
        !super::Level::resembles(text) && text::lines(text).any(is_ours)
    }
}

impl FromStr for Replay {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text::check_format(text)?;
        let (mut level, mut assignments) = (None, Vec::new());
        for (place, line) in text::lines(text).enumerate() {
            if let Some(name) = level_named(line) {
                if level.replace(name).is_some() {
                    return Err(line.error("`level` is given twice"));
                }
            } else if line.setting().0 != "format" {
                let is_title = place == 0 && !line.text.starts_with(|c: char| c.is_ascii_digit());
                assignments.extend((!is_title).then(|| assignment(line)).transpose()?);
            }
        }
        let nameless = || ReadError::of_whole("the replay names no level; add `level: PATH`");
        Ok(Self::new(level.ok_or_else(nameless)?, assignments))
    }
}

fn level_named(line: Line<'_>) -> Option<&str> {
    let (key, name) = line.text.split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case("level").then_some(name.trim())
}

fn assignment(line: Line) -> Result<Assignment, ReadError> {
    let [tick, lemming, skill] = Vec::from_iter(line.text.split_whitespace().take(4))[..] else {
        return Err(line.error("expected a tick, a lemming and a skill, as in `12 0 builder`"));
    };
    let skill =
        Skill::from_name(skill).filter(|skill| SKILLS.contains(skill)).ok_or_else(|| {
            let known = Vec::from_iter(SKILLS.iter().map(|skill| skill.name())).join(", ");
            line.error(format!("the skill must be one of {known}"))
        })?;
    Ok(Assignment {
        tick: line.number("the tick", tick, 1..=u32::MAX)?,
        lemming: line.number("the lemming", lemming, 0..=u32::MAX)? as usize,
        skill,
    })
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "format: {FORMAT}\nlevel: {}\n\n// tick, lemming, skill", self.level)?;
        let mut lines = self.assignments.iter();
        lines.try_for_each(|given| writeln!(f, "{} {} {}", given.tick, given.lemming, given.skill))
    }
}
