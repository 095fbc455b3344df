//! The page that `formicary harvest` leaves.

use formicary_harvest::world::Outcome;
use formicary_render::RenderError;
use formicary_scene::{Line, LineChart};

use super::run::{Record, Run, png};
use crate::page::{Cell, Figure, Page, Table};
use crate::statistics::mean;

const MOST_POINTS: usize = 400;

const MEASURES: [&str; 6] = [
    "Lower bound: the round trips for the nearest nine tenths of the starting loads, shared evenly.",
    "Backtracking: steps onto ground that the same harvester crossed in its last 32 steps.",
    "Idle: the share of their ticks in which harvesters did nothing.",
    "Route: the length walked with a load, over the shortest way.",
    "These three stop counting when nine tenths are delivered.",
    "Repeated deaths: those at an ambush that had killed before.",
];

/// The report on some runs, as HTML. Runs on one input must follow each other.
pub fn report(runs: &[Run]) -> Result<String, RenderError> {
    let mut page = Page::new("Harvest");
    for runs in runs.chunk_by(|a, b| a.record.input == b.record.input) {
        let Record { input, seed, policy, outcome, .. } = &runs[0].record;
        page.heading(format!("{input}, seed {seed}"));
        let (name, to_90) = (policy.name(), outcome.ticks_to_90);
        page.headlines([
            (
                format!("{} of {}", outcome.delivered, outcome.total),
                format!("loads delivered by {name}"),
            ),
            (to_90.map_or("never".into(), |ticks| ticks.to_string()), "ticks to 90 %".into()),
            (format!("{:.0}", outcome.lower_bound), "lower bound, in ticks".into()),
        ]);
        page.table(&figures(runs));
        let chart = LineChart::new("Deliveries", "tick", "loads delivered");
        let chart = runs.iter().map(curve).fold(chart, LineChart::line);
        page.figure(Figure::drawing(&chart.rule("90 %", 0.9 * outcome.total as f64).scene())?);
        for run in runs {
            add_pictures(&mut page, run)?;
        }
    }
    page.heading("Measures").list(MEASURES);
    Ok(page.html())
}

fn figures(runs: &[Run]) -> Table {
    let header = [
        "Policy",
        "Delivered",
        "Ticks to 90 %",
        "Backtracking",
        "Idle",
        "Route",
        "Deaths",
        "Repeated deaths",
    ];
    let mut table = Table::new(header);
    let percent = |share: f64| Cell::measure(format!("{:.1} %", 100.0 * share), share);
    for Record { policy, outcome, .. } in runs.iter().map(|run| &run.record) {
        table.row([
            policy.name().into(),
            outcome.delivered.into(),
            outcome.ticks_to_90.map_or(Cell::bad("never"), Cell::from),
            percent(outcome.backtracking),
            percent(outcome.idle),
            Cell::number(outcome.route_ratio.unwrap_or(f64::NAN), 3),
            outcome.deaths.into(),
            outcome.repeated_deaths.into(),
        ]);
    }
    table
}

/// At most about `most` points of a delivery curve, from the start to the last delivery.
pub(super) fn thinned(deliveries: &[(u64, u64)], most: usize) -> impl Iterator<Item = (f64, f64)> {
    let kept = deliveries.iter().rev().step_by(deliveries.len() / most + 1).rev();
    [&(0, 0)].into_iter().chain(kept).map(|&(tick, loads)| (tick as f64, loads as f64))
}

fn curve(run: &Run) -> Line {
    let Outcome { ticks, delivered, .. } = run.record.outcome;
    let points = thinned(&run.deliveries, MOST_POINTS).chain([(ticks as f64, delivered as f64)]);
    Line::new(run.record.policy.name(), points)
}

fn add_pictures(page: &mut Page, run: &Run) -> Result<(), RenderError> {
    page.subheading(run.record.policy.name());
    let first = match (&run.gif, &run.early) {
        (Some(gif), _) => Some(Figure::gif(gif).caption("The whole run.")),
        (None, Some(early)) => Some(Figure::png(&png(early)?).caption("Early in the hauling.")),
        (None, None) => None,
    };
    page.gallery(first.into_iter().chain([Figure::png(&png(&run.last)?).caption("The end.")]));
    if !run.genes.is_empty() {
        let mut table = Table::new(["Gene in the last pool", "Least", "Mean", "Most"]);
        for (name, values) in &run.genes {
            let end = |pick| values.iter().copied().reduce(pick).unwrap_or(f64::NAN);
            let cells = [end(f64::min as fn(_, _) -> _), mean(values), end(f64::max)]
                .map(|it| Cell::number(it, 2));
            table.row([Cell::from(*name)].into_iter().chain(cells));
        }
        page.table(&table);
    }
    Ok(())
}
