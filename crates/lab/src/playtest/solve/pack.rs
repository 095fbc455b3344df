//! The page of a whole run.

use std::path::{Path, PathBuf};

use super::{Outcome, Route, Solve, SolveStatus};
use crate::files::{self, FileError};
use crate::page::{Cell, Figure, Page, Table};
use crate::playtest::folder::{Folder, REPORT};
use crate::playtest::{Input, counted, portable};

/// A pack of up to so many levels is shown in pictures too.
const MOST_PICTURED: usize = 12;

/// The levels of a run that are done so far.
#[derive(Debug, Default)]
pub struct Pack {
    levels: Vec<(PathBuf, Outcome)>,
}

impl Pack {
    /// Adds a level's result.
    pub fn add(&mut self, input: &Input, outcome: Outcome) {
        self.levels.push((input.name.clone(), outcome));
    }

    /// The results, in the order in which they were added.
    pub fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.levels.iter().map(|(_, outcome)| outcome)
    }

    /// How many levels ended so.
    pub fn count(&self, status: SolveStatus) -> usize {
        self.outcomes().filter(|outcome| outcome.status == status).count()
    }

    /// Writes the `report.html` of the output folder, and gives its path. That is a table of the
    /// levels so far or, if the run has one level, that level's page.
    pub fn write_report(&self, run: &Solve) -> Result<String, FileError> {
        let page = match &self.levels[..] {
            [(_, Outcome { report: Some(page), .. })] if run.inputs.len() == 1 => {
                files::read_bytes(Path::new(page))?
            }
            _ => self.page(run.inputs.len()).html().into(),
        };
        Folder::new(run.out.clone(), &run.inputs).write(REPORT, page)
    }

    fn page(&self, planned: usize) -> Page {
        let (done, solved) = (self.levels.len(), self.count(SolveStatus::Solved));
        let mut page = Page::new(format!("{solved} of {} solved", counted(done, "level")));
        page.headlines([
            (solved.to_string(), "solved"),
            (self.count(SolveStatus::NotFound).to_string(), "not found"),
            (self.count(SolveStatus::Invalid).to_string(), "invalid"),
            (self.outcomes().map(|outcome| outcome.routes).sum::<usize>().to_string(), "routes"),
            (
                format!("{:.1} s", self.outcomes().map(|outcome| outcome.seconds).sum::<f64>()),
                "searched",
            ),
        ]);
        if done < planned {
            let left = counted(planned - done, "level");
            page.note(format!("{left} still to do. If the run has stopped, --resume goes on."));
        }
        let header =
            ["Level", "File", "Result", "Routes", "Saved", "Fewest skills", "First win (s)"];
        let mut table = Table::new(header).sortable();
        for (name, outcome) in &self.levels {
            table.row(row(name, outcome));
        }
        page.table(&table);
        if self.count(SolveStatus::Invalid) > 0 {
            let invalid = self.outcomes().filter(|outcome| outcome.status == SolveStatus::Invalid);
            page.heading("Invalid levels").list(invalid.map(
                |Outcome { level, message, .. }| {
                    format!("{level}: {}", message.as_deref().unwrap_or_default())
                },
            ));
        }
        if planned <= MOST_PICTURED {
            for outcome in self.outcomes() {
                let first = outcome.pictures.first().map(|path| files::read_bytes(Path::new(path)));
                if let Some(Ok(png)) = first {
                    let caption = match outcome.routes {
                        0 => "The closest attempt.".into(),
                        1 => "The one route that was found.".into(),
                        routes => format!(
                            "The first of {routes} routes; the level's page has the others."
                        ),
                    };
                    page.heading(&outcome.title).figure(Figure::png(&png).caption(caption));
                }
            }
        }
        page
    }
}

fn row(name: &Path, outcome: &Outcome) -> [Cell; 7] {
    let Outcome { status, title, saved, required, .. } = outcome;
    let fewest = outcome.solutions.iter().map(Route::skill_count).min();
    [
        match outcome.report {
            Some(_) => Cell::link(title, portable(&name.join(REPORT))),
            None => "–".into(),
        },
        portable(name).into(),
        match status {
            SolveStatus::Solved => Cell::good("solved"),
            SolveStatus::NotFound => "not found".into(),
            SolveStatus::Invalid => Cell::bad("invalid"),
        },
        outcome.routes.into(),
        match required {
            0 => Cell::number(f64::NAN, 0),
            _ => Cell::measure(format!("{saved} / {required}"), *saved as f64 / *required as f64),
        },
        Cell::number(fewest.map_or(f64::NAN, |skills| skills as f64), 0),
        Cell::number(outcome.seconds_to_first_win.unwrap_or(f64::NAN), 2),
    ]
}
