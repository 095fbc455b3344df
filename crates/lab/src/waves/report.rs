//! The page of one simulated campaign.

use formicary_render::RenderError;
use formicary_scene::{Line, LineChart, Role, Scene};
use formicary_waves::shooter::{Level, distinct_patterns, reversals};

use super::pictures::{FILM_SECONDS, KEY};
use super::{CAVEAT, FIRST_SETTLED_LEVEL, LevelRecord, Simulation};
use crate::page::{Cell, Figure, Page, Table};
use crate::statistics::mean;

/// The levels in the moving average of ships lost.
const WINDOW: usize = 5;

pub(super) fn headlines(simulation: &Simulation) -> [(String, String); 3] {
    let levels = simulation.campaign.levels();
    let first = if levels.len() >= FIRST_SETTLED_LEVEL { FIRST_SETTLED_LEVEL } else { 1 };
    [
        (
            format!("{:.2}", mean(&ships(&levels[first - 1..]))),
            format!("ships lost a level from level {first} on (target {})", simulation.target),
        ),
        (reversals(levels).to_string(), "reversals of direction".to_owned()),
        (distinct_patterns(levels).len().to_string(), "clearly different paths".to_owned()),
    ]
}

pub(super) fn page(
    simulation: &Simulation,
    generations: &Scene,
    film: Option<&[u8]>,
) -> Result<Page, RenderError> {
    let levels = simulation.campaign.levels();
    let mut page = Page::new(format!("Waves: the {} director", simulation.kind));
    let (count, skill, seed) = (levels.len(), simulation.skill.value(), simulation.seed);
    page.paragraph(format!("Levels 1 to {count} against a simulated player of skill {skill}, from seed {seed}. The director never sees the skill."));
    page.headlines(headlines(simulation)).note(CAVEAT);

    page.heading("Difficulty over time");
    for chart in charts(levels, simulation.target) {
        page.figure(Figure::drawing(&chart.scene())?);
    }

    page.heading("Patterns by generation").paragraph(KEY);
    page.figure(
        Figure::drawing(generations)?
            .caption("Every pattern is in patterns.json and, as BulletML, in the bulletml folder."),
    );
    if let Some(film) = film {
        page.heading("The last level");
        page.figure(
            Figure::gif(film)
                .caption(format!("The first {FILM_SECONDS} seconds of level {count}.")),
        );
    }

    let mut table =
        Table::new(["Level", "Rank", "Why this wave", "Ships lost", "Near misses", "Seconds"]);
    for record in levels.iter().map(LevelRecord::from) {
        table.row([
            record.level.into(),
            Cell::number(record.rank, 2),
            record.reasons.join(" ").into(),
            record.ships_lost.into(),
            record.near_misses.into(),
            Cell::number(record.seconds, 1),
        ]);
    }
    page.heading("Level by level").table(&table);
    Ok(page)
}

pub(super) fn ships(levels: &[Level]) -> Vec<f64> {
    levels.iter().map(|level| level.results.ships_lost.into()).collect()
}

/// The rank and the ships lost, level by level.
pub fn charts(levels: &[Level], target: f64) -> [LineChart; 2] {
    let by_level = |values: Vec<f64>| (1..).map(f64::from).zip(values);
    let ranks = Line::new("", by_level(levels.iter().map(|level| level.wave.rank).collect()));
    let rank = LineChart::new("Rank, from 0 (mildest) to 1 (harshest)", "level", "").line(ranks);
    let lost = ships(levels);
    let smoothed =
        (1..=lost.len()).map(|end| mean(&lost[end.saturating_sub(WINDOW)..end])).collect();
    let losses = LineChart::new("Ships lost", "level", "")
        .line(Line::new("in each level", by_level(lost)).role(Role::Muted))
        .line(Line::new("mean of the last five", by_level(smoothed)))
        .rule("target", target);
    [rank.including_y(0.0).including_y(1.0), losses.including_y(0.0)]
}
