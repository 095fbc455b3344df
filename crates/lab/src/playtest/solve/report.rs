//! The page of one level.

use formicary_playtest::Rules;

use super::search::Found;
use super::{Method, Outcome, Request};
use crate::page::{Cell, Figure, Page, Table};
use crate::playtest::folder::Series;
use crate::playtest::picture::supplies;
use crate::playtest::{Game, challenges, counted, options_for};

pub(super) const CLOSEST: &str = "closest.png";
pub(super) const EFFORT: &str = "search.png";
pub(super) const GRAPH: &str = "graph.png";

/// What a picture shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Route(usize),
    Closest,
    Effort,
    Graph,
}

impl Subject {
    pub fn file(self) -> String {
        match self {
            Self::Route(index) => Series::ROUTES.file(index + 1, "png"),
            Self::Closest => CLOSEST.into(),
            Self::Graph => GRAPH.into(),
            Self::Effort => EFFORT.into(),
        }
    }
}

pub(super) struct Illustration {
    pub subject: Subject,
    pub png: Vec<u8>,
}

pub(super) fn page<G: Game>(
    game: &G,
    request: &Request,
    outcome: &Outcome,
    found: &Found,
    pictures: &[Illustration],
) -> String {
    let layout = game.rules().layout();
    let mut page = Page::new(&outcome.title);
    let skills = supplies(game.rules());
    let skills = if skills.is_empty() { "none".into() } else { skills.join(", ") };
    let task = format!("Save {} of {} {}", outcome.required, layout.crowd, G::LEMMINGS);
    page.paragraph(format!("{task}. Skills: {skills}."));

    let routes =
        (outcome.routes.to_string(), if outcome.routes == 1 { "route" } else { "distinct routes" });
    let saved = (format!("{} of {}", outcome.saved, layout.crowd), "most saved");
    let fewest = found.routes.iter().chain(&found.best).map(|route| route.assignments.len()).min();
    let fewest = fewest.map(|skills| (skills.to_string(), "fewest skills"));
    let first =
        outcome.seconds_to_first_win.map(|time| (format!("{time:.2} s"), "to the first win"));
    let searched = (format!("{:.1} s", outcome.seconds), "searched");
    page.headlines([routes, saved].into_iter().chain(fewest).chain(first).chain([searched]));
    match (&outcome.message, game.caveat()) {
        (Some(message), _) => page.note(format!("No win was found: {message}.")),
        (None, Some(caveat)) => page.note(format!("Note: {caveat}.")),
        (None, None) => &mut page,
    };

    for smell in &outcome.smells {
        page.note(format!("Warning: {smell}."));
    }
    if outcome.routes > 0 {
        let mut table =
            Table::new(["Route", "Skills", "Assignments", "Saved", "Won in tick", "Replay"])
                .sortable();
        for (index, route) in outcome.solutions.iter().enumerate() {
            table.row([
                (index + 1).into(),
                route.skill_list().into(),
                route.skill_count().into(),
                route.saved.into(),
                route.won_at.into(),
                Cell::from(outcome.replays[index].as_str()),
            ]);
        }
        page.table(&table);
    }
    challenges::add_table(&mut page, &outcome.best);
    for Illustration { subject, png } in pictures {
        let (heading, caption) = match *subject {
            Subject::Route(index) => {
                let route = &outcome.solutions[index];
                let caption = format!("Saves {} and wins in tick {}.", route.saved, route.won_at);
                (format!("Route {}: {}", index + 1, route.skill_list()), caption)
            }
            Subject::Closest => {
                let skills = counted(found.closest.assignments.len(), "skill");
                ("The closest attempt".into(), format!("Saves {} with {skills}.", outcome.saved))
            }
            Subject::Graph => {
                let caption = "Every move that an ant of the best run made. The larger an arrow, \
                               the more pheromone there is for that skill, facing that way.";
                ("The constraint graph".into(), caption.into())
            }
            Subject::Effort => {
                let caption = "The brighter a place, the more plans the search built on with \
                               an assignment there.";
                ("Where the search went".into(), caption.into())
            }
        };
        page.heading(heading).figure(Figure::png(png).caption(caption));
    }

    page.heading("Repeating this search");
    let first = if request.first { " --first" } else { "" };
    page.paragraph(format!(
        "On {}, these options give the same replays on any machine, at any number of threads:",
        outcome.level
    ));
    page.code(format!(
        "--seed {} --steps {}{first}{}",
        request.seed,
        outcome.steps,
        options_for(&request.restrictions)
    ));
    match &request.method {
        Method::Colony(settings) if *settings == Default::default() => {}
        Method::Colony(settings) => {
            page.paragraph("With these settings in a --config file:");
            page.code(toml::to_string(settings).unwrap_or_default());
        }
        Method::Published(method, settings) => {
            page.paragraph(format!(
                "With --method {method}, and these settings in a --config file:"
            ));
            page.code(toml::to_string(settings).unwrap_or_default());
        }
    }
    page.html()
}
