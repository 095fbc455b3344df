//! Levels, and the plain text in which people draw them.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::SKILLS;
use super::grid::{Grid, Tile};
use super::text::{self, Line, ReadError};
use crate::{Facing, Layout, Pose, Skill, Tick};

pub(super) const MAX_SIDE: usize = 1000;
pub(super) const MAX_CROWD: u32 = 1000;
pub(super) const MAX_SUPPLY: u32 = 1000;
pub(super) const MAX_TIME: Tick = 100_000;

const NUMBERS: [&str; 5] = ["format", "lemmings", "save", "interval", "time"];
const SYMBOLS: &str = "`.` air, `#` earth, `=` steel, `>` or `<` a hatch, `E` an exit";

/// A level of the tile game. Read one with `str::parse`, and play it through [`Rules`](crate::Rules).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    title: String,
    pub(super) layout: Layout,
    pub(super) grid: Grid,
    pub(super) supply: [u32; Skill::COUNT],
    /// The ticks from one lemming's entry to the next.
    pub(super) interval: Tick,
    pub(super) time: Tick,
}

impl Level {
    /// The title, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether `text` is meant as a tile level, sound or not: some line looks like a row of a map.
    pub fn resembles(text: &str) -> bool {
        text::lines(text).any(is_row)
    }
}

impl FromStr for Level {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text::check_format(text)?;
        let (rows, others): (Vec<Line>, _) = text::lines(text).partition(|&line| is_row(line));
        let opens_with_words = text::lines(text).next().is_some_and(|line| !is_row(line));
        let keys = Keys::read(&others, opens_with_words)?;
        let Map { tiles, hatches, exits } = Map::read(&rows)?;

        let crowd = keys.number("lemmings", 1, MAX_CROWD)?.unwrap_or(10);
        let required = keys.number("save", 1, crowd)?.unwrap_or(crowd);
        let mut supply = [0; Skill::COUNT];
        for &skill in SKILLS {
            supply[skill as usize] = keys.number(skill.name(), 0, MAX_SUPPLY)?.unwrap_or(0);
        }
        let layout = Layout {
            width: tiles[0].len() as i32,
            height: tiles.len() as i32,
            body: 1,
            ticks_per_body: 1,
            safe_fall: super::physics::SAFE_FALL.into(),
            grain: 1,
            hatches,
            exits,
            crowd: crowd as usize,
            required: required as usize,
        };
        Ok(Self {
            title: keys.title.to_owned(),
            layout,
            grid: Grid::new(&tiles),
            supply,
            interval: keys.number("interval", 1, MAX_TIME)?.unwrap_or(3),
            time: keys.number("time", 1, MAX_TIME)?.unwrap_or(1000),
        })
    }
}

/// Whether the line is mostly map symbols and holds no word, so that a row with a slip in it is
/// still a row, and `=== Title ===` is none.
fn is_row(line: Line) -> bool {
    let marks = || line.text.chars().filter(|c| !c.is_whitespace());
    let is_word =
        |letters: &str| letters.len() > 2 && !letters.chars().all(|c| letters.starts_with(c));
    let has_word = line.text.split(|c: char| !c.is_alphabetic()).any(is_word);
    2 * marks().filter(|c| ".#=<>Ee".contains(*c)).count() > marks().count() && !has_word
}

struct Keys<'a> {
    title: &'a str,
    lines: BTreeMap<&'static str, Line<'a>>,
}

impl<'a> Keys<'a> {
    fn read(lines: &[Line<'a>], may_have_title: bool) -> Result<Self, ReadError> {
        let known = || NUMBERS.into_iter().chain(SKILLS.iter().map(|skill| skill.name()));
        let mut keys = Self { title: "", lines: BTreeMap::new() };
        for (place, &line) in lines.iter().enumerate() {
            let (key, value) = line.setting();
            let name = known().find(|&name| key == name || key.strip_suffix('s') == Some(name));
            // "Level 3" and "Save the day" are titles; "lemings: 5" and "time: soon" are slips.
            let has_number = value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            let has_sign = line.text.contains([':', '=']);
            let numeric = value.parse::<i64>().is_ok();
            let is_setting =
                if name.is_some() { has_number || has_sign } else { numeric && has_sign };
            match name {
                _ if (key == "title" || key == "name") && has_sign => keys.title = value,
                _ if place == 0 && may_have_title && !is_setting => keys.title = line.text,
                Some(name) if keys.lines.insert(name, line).is_none() => {}
                Some(name) => return Err(line.error(format!("`{name}` is given twice"))),
                None => {
                    let known = Vec::from_iter(known()).join(", ");
                    let cause = format!("expected a row of the map ({SYMBOLS}) or a key ({known})");
                    return Err(line.error(cause));
                }
            }
        }
        Ok(keys)
    }

    fn number(&self, key: &str, least: u32, most: u32) -> Result<Option<u32>, ReadError> {
        let read = |line: &Line| line.number(&format!("`{key}`"), line.setting().1, least..=most);
        self.lines.get(key).map(read).transpose()
    }
}

#[derive(Default)]
struct Map {
    tiles: Vec<Vec<Tile>>,
    hatches: Vec<Pose>,
    exits: Vec<(i32, i32)>,
}

impl Map {
    fn read(rows: &[Line]) -> Result<Self, ReadError> {
        if let Some(extra) = rows.get(MAX_SIDE) {
            return Err(
                extra.error(format!("the map is higher than the limit of {MAX_SIDE} cells"))
            );
        }
        let mut map = Self::default();
        for &row in rows {
            map.add(row)?;
        }
        // The commonest width is the one that was meant.
        let widths: Vec<usize> = map.tiles.iter().map(Vec::len).collect();
        let rows_of = |width: &&usize| widths.iter().filter(|other| other == width).count();
        let Some(usual) = widths.iter().rev().max_by_key(rows_of) else {
            return Err(ReadError::of_whole(&format!("there is no map; draw one with {SYMBOLS}")));
        };
        if let Some((row, width)) = rows.iter().zip(&widths).find(|(_, width)| *width != usual) {
            let cause = format!("this row has {width} cells where others have {usual}; air is `.`");
            return Err(row.error(cause));
        }
        match (map.hatches.is_empty(), map.exits.is_empty()) {
            (true, _) => Err(ReadError::of_whole("the map has no hatch; draw one with `>` or `<`")),
            (_, true) => Err(ReadError::of_whole("the map has no exit; draw one with `E`")),
            _ => Ok(map),
        }
    }

    fn add(&mut self, row: Line) -> Result<(), ReadError> {
        if row.text.chars().count() > MAX_SIDE {
            return Err(row.error(format!("the map is wider than the limit of {MAX_SIDE} cells")));
        }
        let (mut tiles, y) = (Vec::new(), self.tiles.len() as i32);
        for (symbol, x) in row.text.chars().zip(0..) {
            tiles.push(match symbol {
                '.' => Tile::Air,
                '#' => Tile::Earth,
                '=' => Tile::Steel,
                '>' | '<' => {
                    let facing = if symbol == '>' { Facing::Right } else { Facing::Left };
                    self.hatches.push(Pose { x, y, facing });
                    Tile::Hatch
                }
                'E' | 'e' => {
                    self.exits.push((x, y));
                    Tile::Exit
                }
                _ => {
                    let cause = format!("cell {} is {symbol:?}, but must be {SYMBOLS}", x + 1);
                    return Err(row.error(cause));
                }
            });
        }
        self.tiles.push(tiles);
        Ok(())
    }
}
