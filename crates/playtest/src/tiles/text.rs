//! What the level and replay formats share: lines, keys, numbers and errors.

use std::fmt;
use std::ops::RangeInclusive;

/// The newest version of both formats.
pub(super) const FORMAT: u32 = 1;

/// Why a level or a replay cannot be read. It shows the offending line, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    line: Option<(usize, String)>,
    cause: String,
}

impl ReadError {
    pub(super) fn of_whole(cause: &str) -> Self {
        Self { line: None, cause: cause.to_owned() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.line {
            Some((number, text)) => write!(f, "line {number}: {}\n    {text}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

/// A line with something on it, trimmed.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: usize,
    pub text: &'a str,
}

/// The lines of `text` that are neither blank nor only a `//` comment.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let numbered = lines.zip(1..).map(|(text, number)| Line { number, text: text.trim() });
    numbered.filter(|line| !line.text.is_empty() && !line.text.starts_with("//"))
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl ToString) -> ReadError {
        let shown = self.text.chars().take(100).map(|c| if c.is_control() { ' ' } else { c });
        ReadError { line: Some((self.number, shown.collect())), cause: cause.to_string() }
    }

    /// The key in lower case and the value of `key: value`, `key = value` or `key value`.
    pub fn setting(self) -> (String, &'a str) {
        let separates = |c: char| c == ':' || c == '=' || c.is_whitespace();
        let (key, value) = self.text.split_once(separates).unwrap_or((self.text, ""));
        (key.to_lowercase(), value.trim_start_matches(separates))
    }

    pub fn number(
        self,
        what: &str,
        text: &str,
        range: RangeInclusive<u32>,
    ) -> Result<u32, ReadError> {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            self.error(format!("{what} must be a whole number from {least} to {most}"))
        })
    }
}

/// Refuses a file of a later format, before anything else in it can be misread.
pub(super) fn check_format(text: &str) -> Result<(), ReadError> {
    for line in lines(text) {
        let (key, value) = line.setting();
        if key == "format" && line.number("`format`", value, 1..=u32::MAX)? > FORMAT {
            return Err(
                line.error(format!("this needs a newer Formicary; ours reads format {FORMAT}"))
            );
        }
    }
    Ok(())
}
