//! Why a map was refused.

/// A map that cannot be used. The message gives the cause and, where known, the line and the fix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
#[non_exhaustive]
pub struct MapError {
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl MapError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(crate) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}
