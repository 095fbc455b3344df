//! Rows of results, as text for people, JSON lines or CSV; and how numbers are shown.

use std::fmt;

use serde_json::Value;

use crate::statistics::Estimate;

/// Named columns of numbers and text. Displayed, it is aligned for a terminal.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Table {
    /// A table without rows. The columns are also the keys of its JSON.
    pub fn new(columns: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. A number that is not finite becomes null.
    ///
    /// # Panics
    /// Unless there is a cell for each column.
    pub fn push(&mut self, cells: impl IntoIterator<Item = Value>) {
        let row = Vec::from_iter(cells);
        assert_eq!(row.len(), self.columns.len(), "a row needs a cell for each column");
        self.rows.push(row);
    }

    /// One JSON object for each row, with its keys in the columns' order.
    pub fn json_lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| {
            let member = |(key, cell): (&String, _)| format!("{}:{cell}", Value::from(&**key));
            format!("{{{}}}", Vec::from_iter(self.columns.iter().zip(row).map(member)).join(","))
        })
    }

    /// The table as CSV, at full precision, with nothing for null.
    pub fn to_csv(&self) -> Vec<u8> {
        // A spreadsheet would run such text as a formula.
        let inert = |text: &String| match text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
            true => format!("'{text}"),
            false => text.clone(),
        };
        let field = |cell: &Value| match cell {
            Value::Null => String::new(),
            Value::String(text) => inert(text),
            other => other.to_string(),
        };
        let mut csv = csv::Writer::from_writer(Vec::new());
        let rows = self.rows.iter().map(|row| row.iter().map(field).collect());
        for row in [Vec::from_iter(self.columns.iter().map(inert))].into_iter().chain(rows) {
            csv.write_record(row).expect("rows are equally long");
        }
        csv.into_inner().expect("memory takes every write")
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |cell: &Value| match cell {
            Value::Null => "-".to_owned(),
            Value::String(text) => text.clone(),
            other => other.as_f64().map_or_else(|| other.to_string(), figure),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(shown).collect());
        let lines: Vec<Vec<String>> = [self.columns.clone()].into_iter().chain(rows).collect();
        let layout = |column: usize| {
            let width = lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
            // One very long name must not pad every row.
            (width.min(200), self.rows.iter().any(|row| row[column].is_string()))
        };
        let layouts: Vec<_> = (0..self.columns.len()).map(layout).collect();
        let padded = |(cell, &(width, is_text)): (&String, &(usize, bool))| match is_text {
            true => format!("{cell:<width$}"),
            false => format!("{cell:>width$}"),
        };
        for (number, line) in lines.iter().enumerate() {
            let line = Vec::from_iter(line.iter().zip(&layouts).map(padded)).join("  ");
            write!(f, "{}{}", if number == 0 { "" } else { "\n" }, line.trim_end())?;
        }
        Ok(())
    }
}

/// A number for people: three significant digits or all its whole ones, and `never` for infinity.
pub fn figure(value: f64) -> String {
    if !value.is_finite() {
        return "never".to_owned();
    }
    let decimals = (2.0 - libm::log10(value.abs()).floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// An estimate for people, such as `12.5 (11 to 14)`.
pub fn interval(Estimate { value, low, high }: Estimate) -> String {
    match low == high {
        true => figure(value),
        false => format!("{} ({} to {})", figure(value), figure(low), figure(high)),
    }
}

/// A p-value for people.
pub fn probability(p: f64) -> String {
    if p < 0.001 { format!("{p:.0e}") } else { format!("{p:.3}") }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn table() -> Table {
        let mut table = Table::new(["name", "score"]);
        table.push([json!("=a,\"b\""), json!(-1.23456)]);
        table.push([json!("c"), f64::INFINITY.into()]);
        table
    }

    #[test]
    fn text_in_csv_stays_text() {
        assert_eq!(table().to_csv(), b"name,score\n\"'=a,\"\"b\"\"\",-1.23456\nc,\n");
    }

    #[test]
    fn json_keeps_the_columns_order_and_the_terminal_aligns() {
        assert_eq!(table().json_lines().last().unwrap(), r#"{"name":"c","score":null}"#);
        assert_eq!(table().to_string(), "name    score\n=a,\"b\"  -1.23\nc           -");
    }

    #[test]
    fn figures_keep_three_digits_or_all_whole_ones() {
        let shown = [0.0, 10.0, 0.012345, 99.96, 12345.6, f64::INFINITY].map(figure);
        assert_eq!(shown, ["0", "10", "0.0123", "100", "12346", "never"]);
    }
}
