//! A level that is being drawn.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::grid::Tile;
use super::level::{MAX_CROWD, MAX_SIDE, MAX_SUPPLY, MAX_TIME};
use super::text::FORMAT;
use super::{Level, ReadError, SKILLS};
use crate::Facing;

/// A level in an editor, which may still lack a hatch or an exit. `to_string` writes its file.
/// For the studio; not promised.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// The title, which may be empty.
    pub title: String,
    /// Each key of the file, with its value and the range of that.
    pub numbers: Vec<(&'static str, u32, RangeInclusive<u32>)>,
    /// The comments of the file that it was read from.
    comments: Vec<String>,
    rows: Vec<Vec<char>>,
}

impl Sketch {
    /// The lengths that a side may have.
    pub const SIDES: RangeInclusive<usize> = 2..=MAX_SIDE;

    /// Each symbol of the map, by name.
    pub const BRUSHES: [(&str, char); 6] = [
        ("Earth", '#'),
        ("Steel", '='),
        ("Air", '.'),
        ("Hatch >", '>'),
        ("Hatch <", '<'),
        ("Exit", 'E'),
    ];

    /// The symbols, row by row from the top.
    pub fn rows(&self) -> &[Vec<char>] {
        &self.rows
    }

    /// The width and the height.
    pub fn size(&self) -> [usize; 2] {
        [self.rows[0].len(), self.rows.len()]
    }

    /// Cuts the map short, or adds air, at the right and at the top.
    pub fn resize(&mut self, size: [usize; 2]) {
        let [width, height] = size.map(|side| side.clamp(1, MAX_SIDE));
        self.rows.reverse();
        self.rows.resize(height, Vec::new());
        self.rows.reverse();
        self.rows.iter_mut().for_each(|row| row.resize(width, '.'));
    }

    /// Puts one of the [`BRUSHES`](Self::BRUSHES) into a cell, if that is on the map.
    pub fn paint(&mut self, [x, y]: [usize; 2], symbol: char) {
        if let Some(cell) = self.rows.get_mut(y).and_then(|row| row.get_mut(x)) {
            *cell = symbol;
        }
    }
}

/// A floor with a hatch and an exit.
impl Default for Sketch {
    fn default() -> Self {
        let [air, earth, steel] = [".", "#", "="].map(|symbol| symbol.repeat(32) + "\n");
        let ends = format!("...>{}E...\n", ".".repeat(24));
        let keys = "title: New level\nbuilder: 2\nbasher: 2\ndigger: 2\n";
        let text = [keys, &air.repeat(11), &ends, &earth.repeat(3), &steel].concat();
        text.parse().expect("the blank level is sound")
    }
}

impl FromStr for Sketch {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let level: Level = text.parse()?;
        let layout = &level.layout;
        let symbol = |x, y| match level.grid.tile(x, y) {
            Tile::Air => '.',
            Tile::Earth => '#',
            Tile::Steel => '=',
            Tile::Exit => 'E',
            Tile::Hatch => {
                let hatch = layout.hatches.iter().find(|hatch| (hatch.x, hatch.y) == (x, y));
                if hatch.is_some_and(|hatch| hatch.facing == Facing::Left) { '<' } else { '>' }
            }
        };
        let row = |y| (0..layout.width).map(|x| symbol(x, y)).collect();
        let rules = [
            ("lemmings", layout.crowd as u32, 1..=MAX_CROWD),
            ("save", layout.required as u32, 1..=MAX_CROWD),
            ("interval", level.interval, 1..=MAX_TIME),
            ("time", level.time, 1..=MAX_TIME),
        ];
        let skills =
            SKILLS.iter().map(|&it| (it.name(), level.supply[it as usize], 0..=MAX_SUPPLY));
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
        Ok(Self {
            title: level.title().to_owned(),
            numbers: rules.into_iter().chain(skills).collect(),
            comments: lines.filter(|line| line.starts_with("//")).map(String::from).collect(),
            rows: (0..layout.height).map(row).collect(),
        })
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.comments.iter().try_for_each(|comment| writeln!(f, "{comment}"))?;
        writeln!(f, "format: {FORMAT}\ntitle: {}", self.title.replace(['\n', '\r'], " "))?;
        for (key, value, _) in self.numbers.iter().filter(|(_, value, _)| *value > 0) {
            writeln!(f, "{key}: {value}")?;
        }
        writeln!(f)?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(row)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tiles::BuiltIn;

    #[test]
    fn every_built_in_level_is_written_as_it_was_read() {
        for built_in in BuiltIn::all() {
            let sketch: Sketch = built_in.text.parse().unwrap();
            assert_eq!(sketch.to_string().parse(), Ok(built_in.level()), "{}", built_in.name);
        }
    }

    #[test]
    fn resizing_keeps_the_floor_and_the_comments() {
        let mut sketch: Sketch = "// mine\n<.E\n===".parse().unwrap();
        sketch.resize([4, 3]);
        sketch.paint([3, 0], '#');
        sketch.paint([4, 0], '#');
        let text = sketch.to_string();
        assert!(text.starts_with("// mine\n") && text.ends_with("\n...#\n<.E.\n===.\n"), "{text}");
    }
}
