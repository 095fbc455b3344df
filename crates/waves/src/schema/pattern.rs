//! An enemy's genes, by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The value of one [`Gene`](crate::Gene).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, an option in quotes, or a list of options in quotes")]
#[non_exhaustive]
pub enum Value {
    /// The value of a number.
    Number(#[serde(serialize_with = "without_needless_fraction")] f64),
    /// The option that a choice took.
    Choice(String),
    /// The option at each place of a sequence.
    Sequence(Vec<String>),
}

/// Writes 7 and not 7.0, which typed JSON readers refuse for an integer.
fn without_needless_fraction<S: serde::Serializer>(
    number: &f64,
    out: S,
) -> Result<S::Ok, S::Error> {
    let whole = *number as i32;
    if f64::from(whole) == *number { out.serialize_i32(whole) } else { out.serialize_f64(*number) }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Value {
    fn from(option: &str) -> Self {
        Self::Choice(option.to_owned())
    }
}

impl<const N: usize> From<[&str; N]> for Value {
    fn from(options: [&str; N]) -> Self {
        Self::Sequence(options.map(str::to_owned).into())
    }
}

/// A value for each gene: all that the game needs to make one kind of enemy.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pattern(BTreeMap<String, Value>);

impl Pattern {
    /// This pattern with a gene set.
    #[must_use]
    pub fn with(mut self, gene: &str, value: impl Into<Value>) -> Self {
        self.0.insert(gene.to_owned(), value.into());
        self
    }

    /// The value of a gene, if there is one of this name.
    pub fn get(&self, gene: &str) -> Option<&Value> {
        self.0.get(gene)
    }

    /// Every gene's name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(gene, value)| (gene.as_str(), value))
    }

    /// The value of a gene, if it is a number.
    pub fn number(&self, gene: &str) -> Option<f64> {
        if let Value::Number(number) = self.get(gene)? { Some(*number) } else { None }
    }

    /// The value of a gene, if it is a choice.
    pub fn choice(&self, gene: &str) -> Option<&str> {
        if let Value::Choice(option) = self.get(gene)? { Some(option) } else { None }
    }

    /// The value of a gene, if it is a sequence.
    pub fn sequence(&self, gene: &str) -> Option<&[String]> {
        if let Value::Sequence(options) = self.get(gene)? { Some(options) } else { None }
    }
}
