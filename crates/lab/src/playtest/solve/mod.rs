//! Solves levels one after another, and writes replays, pictures and reports.

mod folder;
mod outcome;
mod pack;
mod report;
mod search;

use std::path::{Path, PathBuf};

pub(super) use folder::is_route_file;
use folder::{Folder, Record};
use formicary_playtest::{Rules, Skill, Solution};
pub use outcome::{Outcome, Route, SolveStatus};
pub use pack::Pack;
use rayon::prelude::*;
use report::Illustration;
use search::Found;
pub use search::{Limit, Method, Progress, Request};

use super::library::with_game;
use super::picture::{Easel, Size, Story, title_of};
use super::{Game, Input, Library, Status, counted};
use crate::files::FileError;

/// A page with more pictures than this is too heavy to open. Further routes get only a replay.
const MOST_PICTURES: usize = 24;

/// A run of `solve` over some levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// How to search.
    pub request: Request,
    /// The output folder. Each level gets a folder in it.
    pub out: PathBuf,
    /// The levels. No output ever replaces one of them.
    pub inputs: Vec<Input>,
    /// Keep the results that an earlier run with the same request left for unchanged levels.
    pub resume: bool,
    /// Whether to draw pictures. Replays and reports are always written.
    pub pictures: bool,
}

impl Solve {
    /// A fresh run, with pictures.
    pub fn new(request: Request, inputs: Vec<Input>, out: impl Into<PathBuf>) -> Self {
        Self { request, out: out.into(), inputs, resume: false, pictures: true }
    }

    /// Solves one of the inputs. `go_on` is asked between rounds, and can stop the search early.
    ///
    /// A level that cannot be played is an [`Outcome`] too; an error concerns the output.
    pub fn level(
        &self,
        library: &Library,
        input: &Input,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Outcome, FileError> {
        let opened = library.open(&library.level_file(&input.path, None));
        let folder = Folder::new(self.out.join(&input.name), &self.inputs);
        let mut outcome = match opened.level {
            Ok(level) => with_game!(&level, game => {
                match self.earlier(game, opened.checksum, &folder) {
                    Some(outcome) => outcome,
                    None => self.play(game, &input.path, opened.checksum, &folder, go_on)?,
                }
            }),
            Err(refusal) => {
                folder.clear(0)?;
                Outcome::invalid(refusal.cause)
            }
        };
        outcome.level = super::portable(&input.path);
        outcome.warnings.splice(0..0, opened.warnings);
        Ok(outcome)
    }

    /// The result of an earlier run, if it answers this request and its replays still win.
    fn earlier(&self, game: &impl Game, checksum: u32, folder: &Folder) -> Option<Outcome> {
        let Record { outcome, request, level_checksum, .. } =
            self.resume.then(|| folder.record())??;
        let is_settled = self.request.first && outcome.status == SolveStatus::Solved;
        let limit = if is_settled { request.limit } else { self.request.limit };
        let is_same = level_checksum == checksum
            && request == Request { limit, ..self.request.clone() }
            && outcome.pictures.is_empty() != self.pictures
            && !outcome.interrupted;
        let outcome = is_same.then(|| folder.locate(outcome))?;
        let wins = |path: &String| {
            let text = crate::files::read_text(Path::new(path));
            text.is_ok_and(|text| game.play(&text, |_, _| {}).status == Status::Won)
        };
        outcome.replays.iter().all(wins).then_some(outcome)
    }

    fn play<G: Game>(
        &self,
        game: &G,
        path: &Path,
        checksum: u32,
        folder: &Folder,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Outcome, FileError> {
        let mut found = search::run(game.rules(), &self.request, go_on);
        found
            .routes
            .par_iter_mut()
            .for_each(|route| route.saved = saved_in_the_end(game.rules(), route));
        let mut warnings = Vec::new();
        let mut replays = Vec::new();
        // A win counts only once the game's own verifier accepts the very text that we write.
        found.routes.retain(|route| {
            let text = game.record(&route.assignments, Some(route.won_at), &folder.path);
            let verdict = game.play(&text, |_, _| {});
            match verdict.message {
                None => replays.push(text),
                Some(cause) => {
                    warnings.push(format!("{}: a win was dropped: {cause}", path.display()))
                }
            }
            verdict.status == Status::Won
        });
        let caveat = game.caveat().filter(|_| !replays.is_empty());
        warnings.extend(caveat.map(|caveat| format!("{}: {caveat}", path.display())));

        let mut outcome = Outcome::of(game, title_of(game, path), &found);
        outcome.level = super::portable(path);
        let pictures = match self.pictures {
            true => self
                .illustrate(game, path, &found, &replays)
                .map_err(|error| FileError::new(path, error))?,
            false => Vec::new(),
        };
        folder.clear(replays.len())?;
        for (index, text) in replays.iter().enumerate() {
            outcome.replays.push(folder.write(&folder::route_file(index, "txt"), text)?);
        }
        for picture in &pictures {
            outcome.pictures.push(folder.write(&picture.subject.file(), &picture.png)?);
        }
        let page = report::page(game, &self.request, &outcome, &found, &pictures);
        outcome.report = Some(folder.write(folder::REPORT, page)?);
        let record = Record::new(self.request.clone(), checksum, outcome);
        folder.keep(&record)?;
        Ok(Outcome { warnings, ..record.outcome })
    }

    fn illustrate<G: Game>(
        &self,
        game: &G,
        path: &Path,
        found: &Found,
        replays: &[String],
    ) -> Result<Vec<Illustration>, formicary_render::RenderError> {
        use report::Subject;
        // A first win often takes a tenth of a second, and drawing must not dwarf that.
        let easel =
            Easel::new(game, path, if self.request.first { Size::Compact } else { Size::Full });
        let mut subjects: Vec<_> =
            (0..replays.len().min(MOST_PICTURES)).map(Subject::Route).collect();
        subjects.extend(replays.is_empty().then_some(Subject::Closest));
        let shows_effort = !found.effort.is_empty() && (replays.is_empty() || !self.request.first);
        subjects.extend(shows_effort.then_some(Subject::Effort));
        subjects.extend(found.graph.as_ref().map(|_| Subject::Graph));
        let layout = game.rules().layout();
        let saved =
            |saved| format!("saves {saved} of {}, {} required", layout.crowd, layout.required);
        let draw = |subject| {
            let png = match subject {
                Subject::Route(index) => {
                    let route = &found.routes[index];
                    let skills = counted(route.assignments.len(), "skill");
                    let caption =
                        format!("route {} · {skills} · {}", index + 1, saved(route.saved));
                    easel.story(&Story::of(game, &replays[index]), &caption)
                }
                Subject::Closest => {
                    let story =
                        Story::of(game, &game.record(&found.closest.assignments, None, &self.out));
                    easel
                        .story(&story, &format!("closest attempt · {}", saved(found.closest.saved)))
                }
                Subject::Graph => easel.graph(found.graph.as_ref().expect("it is a subject")),
                Subject::Effort => easel.effort(&found.effort),
            };
            Ok(Illustration { subject, png: png? })
        };
        subjects.into_par_iter().map(draw).collect()
    }
}

/// A win ends as soon as enough are saved, but a designer wants to know how many follow.
fn saved_in_the_end(rules: &impl Rules, route: &Solution) -> usize {
    // Time enough to cross the widest map of Lix. Any left after that are taken to be stuck.
    let patience = 200 * rules.layout().ticks_per_body;
    let (mut state, mut due) = (rules.start(), route.assignments.iter().peekable());
    let (mut entered, mut saved, mut last_event) = (0, route.saved, route.won_at);
    loop {
        let tally = rules.tally(&state);
        if tally.entered > entered || tally.saved > saved {
            (entered, saved) = (tally.entered, saved.max(tally.saved));
            last_event = last_event.max(tally.tick);
        }
        if tally.over || tally.tick > last_event + patience {
            return saved;
        }
        while let Some(next) = due.next_if(|next| next.tick <= tally.tick + 1) {
            rules.assign(&mut state, next.lemming, next.skill);
        }
        rules.advance(&mut state);
    }
}

impl From<&Solution> for Route {
    fn from(solution: &Solution) -> Self {
        let uses = |skill| solution.assignments.iter().filter(|given| given.skill == skill).count();
        let skills = Skill::ALL.iter().map(|&skill| (skill, uses(skill)));
        let skills = skills.filter(|&(_, uses)| uses > 0).collect();
        Self { saved: solution.saved, won_at: solution.won_at, skills }
    }
}
