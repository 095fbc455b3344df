//! The report that every study gets: medians, tests and curves for each part.

use formicary_scene::{BarChart, Bars, Line, LineChart, Scene};
use serde_json::json;

use super::comparison::{tests_table, usual_pairs};
use super::{Case, Cause, Curve, Metric, Results, Sample, Table, compare, interval};
use crate::page::{self, Cell, Figure, Page};
use crate::statistics::{Estimate, bootstrap, median, quantile};

/// A chart shows no more series than there are colours, and a part no more charts of one curve.
const MOST_SERIES: usize = 8;
const MOST_CHARTS: usize = 30;
const MOST_POINTS: usize = 100;

const METHOD: &str = "Figures are medians over runs, with 95 % bootstrap intervals. Tests are \
    two-sided Mann-Whitney tests, with Holm's correction over all those of one measure in one \
    section. The effect is the chance that a run of the first case has a higher value than one of \
    the second, a tie counting half. A run that never reached a measure ranks last.";

pub(super) struct Report {
    pub html: String,
    pub medians: Table,
    pub tests: Table,
}

type Rows<'a> = Vec<(&'a Case, Vec<serde_json::Value>)>;

pub(super) fn make(results: &Results) -> Result<Report, Cause> {
    let header = &results.header;
    let mut page = Page::new(format!("Study: {}", header.name));
    let (system, seed, runs) = (&header.system, header.seed, header.jobs().count());
    page.paragraph(format!(
        "{runs} runs of {system} from seed {seed}, by Formicary {}.",
        header.formicary
    ));
    (results.system.report)(results, &mut page)?;

    let (mut medians, mut tests) = (Rows::new(), Rows::new());
    let samples: Vec<Sample> = results.samples().collect();
    for part in samples.chunk_by(|a, b| a.case.part == b.case.part) {
        let name = &part[0].case.part;
        page.heading(if name.is_empty() { "Results" } else { name });
        page.paragraph(format!("Medians of {} runs a case.", part[0].case.runs));
        let measured = |metric: &&Metric| {
            part.iter().flat_map(|sample| sample.outcomes()).any(|o| o.value(metric.key).is_some())
        };
        let metrics: Vec<&Metric> = results.system.metrics.iter().filter(measured).collect();
        add_medians(&mut page, part, &metrics, &mut medians)?;
        add_tests(&mut page, part, &metrics, &mut tests);
        for curve in results.system.curves {
            add_curves(&mut page, part, curve)?;
        }
    }
    page.heading("Method").paragraph(METHOD);
    page.paragraph("The first line of records.jsonl lists every setting of every case.");
    Ok(Report {
        html: page.html(),
        medians: results.by_case(["metric", "runs", "median", "low", "high"], medians),
        tests: results.by_case(["against", "metric", "u", "p", "p_holm", "effect"], tests),
    })
}

fn add_medians<'a>(
    page: &mut Page,
    part: &[Sample<'a>],
    metrics: &[&Metric],
    csv: &mut Rows<'a>,
) -> Result<(), Cause> {
    let labels = metrics.iter().map(|metric| metric.label);
    let mut table = page::Table::new(["Input", "Method"].into_iter().chain(labels)).sortable();
    let mut headlines = Vec::new();
    for &sample in part {
        let case = sample.case;
        let mut cells = vec![case.input.as_str().into(), case.label().into()];
        for (place, metric) in metrics.iter().enumerate() {
            let estimate @ Estimate { value, low, high } =
                bootstrap(&sample.values(metric.key), median);
            cells.push(Cell::measure(interval(estimate), value));
            let row = [json!(metric.key), json!(case.runs), json!(value), json!(low), json!(high)];
            csv.push((case, row.into()));
            headlines.extend((place == 0).then_some(estimate));
        }
        table.row(cells);
    }
    if let Some(chart) = metrics.first().and_then(|metric| bars(part, metric, &headlines)) {
        page.figure(Figure::drawing(&chart)?);
    }
    page.table(&table);
    Ok(())
}

/// The headline metric of each case, unless there are too many to take in.
fn bars(part: &[Sample], metric: &Metric, estimates: &[Estimate]) -> Option<Scene> {
    let series = by_input(part).next()?;
    let inputs = by_input(part).map(|samples| samples[0].case.input.as_str());
    let mut chart = BarChart::new(metric.label, "median, with its 95 % interval", inputs);
    for (place, sample) in series.iter().enumerate() {
        let own = || estimates[place..].iter().step_by(series.len());
        let bars = Bars::new(sample.case.label(), own().map(|estimate| estimate.value));
        chart = chart.bars(bars.intervals(own().map(|estimate| (estimate.low, estimate.high))));
    }
    (series.len() <= MOST_SERIES && part.len() <= MOST_SERIES * MOST_SERIES).then(|| chart.scene())
}

fn add_tests<'a>(page: &mut Page, part: &[Sample<'a>], metrics: &[&Metric], csv: &mut Rows<'a>) {
    let pairs = usual_pairs(part);
    for (place, metric) in metrics.iter().enumerate() {
        let family = compare(&pairs, metric.key);
        if place == 0 && !family.is_empty() {
            page.subheading(format!("Tests: {}", metric.label)).table(&tests_table(&family));
            page.paragraph("tests.csv has the tests of every measure.");
        }
        for comparison in family {
            let ([first, second], test) = (comparison.pair, comparison.test);
            let names = [json!(second.case.label()), json!(metric.key)];
            let figures = [test.u, test.p, comparison.p, test.effect].map(|figure| json!(figure));
            csv.push((first.case, names.into_iter().chain(figures).collect()));
        }
    }
}

fn add_curves(page: &mut Page, part: &[Sample], curve: &Curve) -> Result<(), Cause> {
    let mut charts = Vec::new();
    for samples in by_input(part).flat_map(|samples| samples.chunks(MOST_SERIES)) {
        let lines: Vec<Line> = samples.iter().filter_map(|&s| median_line(s, curve.key)).collect();
        if !lines.is_empty() {
            let chart = LineChart::new(&samples[0].case.input, curve.across, curve.up);
            charts.push(lines.into_iter().fold(chart, LineChart::line));
        }
    }
    if charts.is_empty() {
        return Ok(());
    }
    page.subheading(format!("Course of a run: {}", curve.up));
    page.paragraph("Lines are medians over runs, and bands hold the middle half of them.");
    if charts.len() > MOST_CHARTS {
        page.note(format!("These are the first {MOST_CHARTS} of {} charts.", charts.len()));
    }
    charts.truncate(MOST_CHARTS);
    // Three to a row would be too small to read.
    for row in charts.chunks(2) {
        let figures = row.iter().map(|chart| Figure::drawing(&chart.scene()));
        page.gallery(figures.collect::<Result<Vec<_>, _>>()?);
    }
    Ok(())
}

fn median_line(sample: Sample, key: &str) -> Option<Line> {
    let runs: Vec<_> = sample.outcomes().map(|outcome| outcome.points(key)).collect();
    let mut places: Vec<f64> =
        runs.iter().flat_map(|points| *points).map(|point| point.0).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    let last = places.pop()?;
    let stride = places.len().div_ceil(MOST_POINTS).max(1);
    let quartiles = |x: f64| {
        let held = |points: &&[(f64, f64)]| {
            points[..points.partition_point(|p| p.0 <= x)].last().map(|p| p.1)
        };
        let values: Vec<f64> = runs.iter().filter_map(held).collect();
        (x, [0.25, 0.5, 0.75].map(|share| quantile(&values, share)))
    };
    let spread: Vec<_> = places.into_iter().step_by(stride).chain([last]).map(quartiles).collect();
    let line =
        Line::new(sample.case.label(), spread.iter().map(|&(x, [_, middle, _])| (x, middle)));
    Some(line.band(spread.iter().map(|&(x, [low, _, high])| (x, low, high))))
}

fn by_input<'a, 'b>(part: &'b [Sample<'a>]) -> impl Iterator<Item = &'b [Sample<'a>]> {
    part.chunk_by(|a, b| a.case.input == b.case.input)
}
