//! The line syntax that levels, replays and gadget definitions share.
//!
//! Lix never rejects a line: it skips or misreads it. We read it the same way, and warn.

use std::fmt;

/// A file that is not what it is taken for can have a fault in each of millions of lines.
const MOST_WARNINGS: usize = 1000;

pub(crate) const INDENTED: &str = "Lix skips an indented line";

/// A line that Lix reads differently from what its author probably meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line's number, from 1.
    pub line: usize,
    /// What Lix makes of it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

/// A line that means something. Its first byte decides the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line<'a> {
    /// `$KEY text`
    Text { key: &'a str, text: &'a str },
    /// `#KEY number`
    Number { key: &'a str, value: i32 },
    /// `:name: x y modifiers`
    Tile { name: &'a str, x: i32, y: i32, modifiers: &'a str },
    /// `+KEY number word text`
    Player { key: &'a str, number: i32, word: &'a str, text: &'a str },
    /// `! tick player word lix`
    Command { tick: i32, player: i32, word: &'a str, lix: i32 },
}

/// Hands each line to `read`, with a list for its remarks, and returns the first warnings.
///
/// `reads` tells from a line's first field, such as `#SIZE_X`, `:` or `!`, whether this kind of
/// file has a use for the line. Other lines are skipped, and only near misses get a warning.
pub(crate) fn for_each_line<'a>(
    text: &'a str,
    reads: impl Fn(&str) -> bool,
    mut read: impl FnMut(Line<'a>, &mut Vec<String>),
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut remarks = Vec::new();
    for (index, mut raw) in text.split('\n').map(str::trim_end).enumerate() {
        if let Some(rest) = raw.strip_prefix('\u{feff}').filter(|_| index == 0) {
            remarks
                .push("Lix skips a first line behind a byte-order mark; save without one".into());
            raw = rest;
        }
        if raw.contains('\r') {
            remarks.push("Lix does not end a line at a lone CR; save with LF or CRLF".into());
        }
        if reads(head(raw)) {
            if let Some(line) = (Fields { rest: &raw[1..], remarks: &mut remarks }).parse(raw) {
                read(line, &mut remarks);
            }
        } else {
            remarks.extend(near_miss(raw, &reads));
        }
        remarks.dedup();
        remarks.truncate(MOST_WARNINGS - warnings.len());
        warnings.extend(remarks.drain(..).map(|message| Warning { line: index + 1, message }));
    }
    warnings
}

fn head(line: &str) -> &str {
    match line.as_bytes().first() {
        Some(b':' | b'!') => &line[..1],
        _ => line.split(' ').next().unwrap_or_default(),
    }
}

/// Why Lix skips a line that was evidently meant to count.
fn near_miss(line: &str, reads: impl Fn(&str) -> bool) -> Option<String> {
    let trimmed = line.trim_start();
    let head = head(trimmed);
    let key_end = |c: char| !c.is_ascii_alphanumeric() && !"_#$+:!".contains(c);
    let key = head.split(key_end).next().unwrap_or_default();
    let meant = key.to_ascii_uppercase();
    reads(&meant).then(|| {
        if trimmed.len() < line.len() {
            INDENTED.into()
        } else if key.len() < head.len() {
            format!(
                "Lix skips this line: {meant} must be followed by a plain space, not a tab or sign"
            )
        } else {
            format!("Lix skips this line: write {meant} in capitals")
        }
    })
}

struct Fields<'a, 'r> {
    rest: &'a str,
    remarks: &'r mut Vec<String>,
}

impl<'a> Fields<'a, '_> {
    fn parse(mut self, line: &str) -> Option<Line<'a>> {
        Some(match line.as_bytes()[0] {
            b'$' => Line::Text { key: self.word(), text: self.rest },
            b'#' => Line::Number { key: self.word(), value: self.number() },
            b':' => {
                let (name, rest) = self.rest.split_once(':').unwrap_or((self.rest, ""));
                self.rest = rest.trim_start_matches(':').trim_start_matches(' ');
                Line::Tile { name, x: self.number(), y: self.number(), modifiers: self.rest }
            }
            b'+' => {
                let (key, number, word) = (self.word(), self.number(), self.word());
                Line::Player { key, number, word, text: self.rest }
            }
            b'!' => {
                self.rest = self.rest.trim_start_matches(' ');
                let (tick, player) = (self.number(), self.number());
                Line::Command { tick, player, word: self.word(), lix: self.number() }
            }
            _ => return None,
        })
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_once(' ').unwrap_or((self.rest, ""));
        self.rest = rest.trim_start_matches(' ');
        word
    }

    fn number(&mut self) -> i32 {
        let field = self.word();
        let digits = field.bytes().filter(|&byte| byte != b'-');
        let size = digits.fold(0_i32, |sum, byte| {
            sum.wrapping_mul(10).wrapping_add(i32::from(byte) - i32::from(b'0'))
        });
        let value = if field.contains('-') { size.wrapping_neg() } else { size };
        if field.is_empty() {
            self.remarks.push("a number is missing, and Lix reads it as 0".into());
        } else if field.contains('\t') {
            self.remarks.push(format!("a tab does not separate: Lix reads {field:?} as {value}"));
        } else if field.parse() != Ok(value) {
            self.remarks.push(format!("Lix reads the malformed number {field:?} as {value}"));
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> (Vec<Line<'_>>, Vec<String>) {
        let mut lines = Vec::new();
        let reads = |head: &str| ["#SIZE_X", ":", "!"].contains(&head);
        let warnings = for_each_line(text, reads, |line, _| lines.push(line));
        (lines, warnings.iter().map(Warning::to_string).collect())
    }

    #[test]
    fn clean_lines_comments_and_titles_give_no_warning() {
        let (lines, warnings) = read("My level\r\n\r\n# a comment\r\n:a b::  3  -4 fr \r\n");
        assert_eq!(lines, [Line::Tile { name: "a b", x: 3, y: -4, modifiers: "fr" }]);
        assert_eq!(warnings, [""; 0]);
    }

    #[test]
    fn a_malformed_number_is_read_as_lix_reads_it() {
        let (lines, warnings) = read("#SIZE_X 1O-");
        assert_eq!(lines, [Line::Number { key: "SIZE_X", value: -41 }]);
        assert_eq!(warnings, ["line 1: Lix reads the malformed number \"1O-\" as -41"]);
    }

    #[test]
    fn a_line_that_lix_skips_is_skipped_with_its_cause() {
        for (text, cause) in [
            ("#size_x 5", "capitals"),
            ("#SIZE_X\t5", "tab"),
            ("#SIZE_X=5", "plain space"),
            ("  #SIZE_X 5", "indented"),
            ("\t! 1 0 NUKE 0", "indented"),
            ("title\r#SIZE_X 5", "lone CR"),
        ] {
            let (lines, warnings) = read(text);
            assert!(lines.is_empty() && warnings[0].contains(cause), "{text}: {warnings:?}");
        }
    }

    #[test]
    fn warnings_are_bounded_and_the_rest_is_still_read() {
        let text = "!\n".repeat(5000);
        let (lines, warnings) = read(&text);
        assert_eq!((lines.len(), warnings.len()), (5000, 1000));
    }

    #[test]
    fn a_line_behind_a_byte_order_mark_is_read_as_meant() {
        let (lines, warnings) = read("\u{feff}#SIZE_X 5");
        assert_eq!(lines, [Line::Number { key: "SIZE_X", value: 5 }]);
        assert!(warnings[0].contains("byte-order mark"));
    }
}
