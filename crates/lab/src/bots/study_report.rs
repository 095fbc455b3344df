//! The sections that the study of bots adds to the general report.

use formicary_bots::Generation;
use formicary_scene::{Line, LineChart};

use super::study::{SIX_RUNS, THIRTY_GENERATIONS};
use crate::page::{Cell, Figure, Page, Table};
use crate::statistics::mean;
use crate::study::{Cause, Results, Sample};

/// The generations at which the thesis's six runs met its stop rule.
const PUBLISHED_STOPS: [u32; 6] = [62, 26, 7, 40, 5, 12];

pub fn add(results: &Results, page: &mut Page) -> Result<(), Cause> {
    for sample in results.samples() {
        match sample.case.part.as_str() {
            SIX_RUNS => add_stops(sample, page)?,
            THIRTY_GENERATIONS => add_graphs(sample, page)?,
            _ => {}
        }
    }
    let mazes: Vec<Sample> =
        results.samples().filter(|sample| sample.case.method.starts_with("maze")).collect();
    if !mazes.is_empty() {
        page.heading("Mazes solved").table(&solved_table(&mazes));
    }
    if results.samples().any(|sample| sample.case.method.starts_with("barn")) {
        page.note(
            "On BARN our body is a disc with no inertia, no noise and no delay. That is simpler than \
             the challenge's robot, so these figures do not compare with its entrants'.",
        );
    }
    Ok(())
}

fn add_stops(sample: Sample, page: &mut Page) -> Result<(), Cause> {
    let columns = [
        "Run",
        "Generations in which the goal was found",
        "Stopped at",
        "Unseen fields reached, %",
    ];
    let mut table = Table::new(columns);
    for (run, outcome) in (1_usize..).zip(sample.outcomes()) {
        let history: Vec<Generation> = outcome.read_detail::<Option<_>>()?.unwrap_or_default();
        let found = history.iter().filter(|generation| generation.reached > 0.0);
        let found: Vec<String> = found.map(|generation| generation.number.to_string()).collect();
        let number = |key, decimals| Cell::number(outcome.value(key).unwrap_or(f64::NAN), decimals);
        table.row([
            run.into(),
            found.join(", ").into(),
            number("generations", 0),
            number("reached", 1),
        ]);
    }
    let published = PUBLISHED_STOPS.map(|stop| stop.to_string()).join(", ");
    page.heading("When the thesis's rule stops").paragraph(format!(
        "A run stops once some bot has found the goal in three generations in a row. The thesis's \
         runs stopped at {published}. Luck can meet that rule, so the last column tests the last \
         generation's best bot on fields that it has not seen."
    ));
    page.table(&table);
    Ok(())
}

fn add_graphs(sample: Sample, page: &mut Page) -> Result<(), Cause> {
    let mut figures = Vec::new();
    for (run, outcome) in (1..).zip(sample.outcomes()) {
        let history: Vec<Generation> = outcome.read_detail::<Option<_>>()?.unwrap_or_default();
        let line = |name, value: fn(&Generation) -> f64| {
            Line::new(
                name,
                history.iter().map(|generation| (generation.number as f64, value(generation))),
            )
        };
        let chart =
            LineChart::new(format!("Run {run}"), "generation", "1000 / distance + seconds left")
                .line(line("best", |generation| generation.best))
                .line(line("mean", |generation| generation.mean));
        figures.push(Figure::drawing(&chart.including_y(0.0).scene())?);
    }
    page.heading("The thesis's graphs of fitness").gallery(figures);
    Ok(())
}

fn solved_table(samples: &[Sample]) -> Table {
    let mut table = Table::new(["Maze", "Method", "Solved", "Mean evaluations of those", "Most"]);
    for sample in samples {
        let solved: Vec<f64> =
            sample.outcomes().filter_map(|run| run.value("evaluations")).collect();
        table.row([
            sample.case.input.as_str().into(),
            sample.case.label().into(),
            Cell::measure(format!("{} of {}", solved.len(), sample.case.runs), solved.len() as f64),
            Cell::number(mean(&solved), 0),
            Cell::number(solved.iter().copied().fold(f64::NAN, f64::max), 0),
        ]);
    }
    table
}
