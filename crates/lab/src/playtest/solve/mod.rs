//! Solves levels one after another, and writes replays, pictures and reports.

mod outcome;
mod pack;
mod record;
mod report;
mod search;

use std::path::{Path, PathBuf};

use formicary_playtest::{Restricted, Rules, Skill, Solution};
pub use outcome::{Outcome, Route, SolveStatus};
pub use pack::Pack;
use rayon::prelude::*;
use record::Record;
use report::Illustration;
use search::Found;
pub use search::{Method, Request};

use super::folder::{Folder, REPORT, Series};
use super::library::with_game;
use super::picture::{Easel, Size, Story, title_of};
use super::{Best, Editable, Game, Input, Library, Progress, Status, challenges, counted};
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
    /// For the studio; not promised.
    #[doc(hidden)]
    pub spectator: Option<super::Spectator>,
}

impl Solve {
    /// A fresh run, with pictures.
    pub fn new(request: Request, inputs: Vec<Input>, out: impl Into<PathBuf>) -> Self {
        Self { request, out: out.into(), inputs, resume: false, pictures: true, spectator: None }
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
                self.open(game, &input.path, opened.checksum, &folder, go_on)?
            }),
            Err(refusal) => {
                clear(&folder, &[])?;
                Outcome::invalid(refusal.cause)
            }
        };
        outcome.level = super::portable(&input.path);
        outcome.warnings.splice(0..0, opened.warnings);
        Ok(outcome)
    }

    fn open<G: Editable>(
        &self,
        game: &G,
        path: &Path,
        checksum: u32,
        folder: &Folder,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Outcome, FileError> {
        let remarks = match challenges::check(game, &self.request.restrictions) {
            Ok(remarks) => remarks,
            Err(cause) => return Ok(Outcome::invalid(cause)),
        };
        let mut outcome = match self.earlier(game, checksum, folder) {
            Some(outcome) => outcome,
            None => self.play(game, path, checksum, folder, go_on)?,
        };
        let remarks = remarks.iter().chain(&outcome.smells);
        outcome.warnings.extend(remarks.map(|remark| format!("{}: {remark}", path.display())));
        Ok(outcome)
    }

    /// The result of an earlier run, if it answers this request and its replays still win.
    fn earlier(&self, game: &impl Game, checksum: u32, folder: &Folder) -> Option<Outcome> {
        let Record { outcome, request, level_checksum, .. } =
            self.resume.then(|| Record::read(folder))??;
        let is_settled = self.request.first && outcome.status == SolveStatus::Solved;
        let limit = if is_settled { request.limit } else { self.request.limit };
        let is_same = level_checksum == checksum
            && request == Request { limit, ..self.request.clone() }
            && outcome.pictures.is_empty() != self.pictures
            && !outcome.interrupted;
        let wins = |path: &String| {
            let text = crate::files::read_text(Path::new(path));
            text.is_ok_and(|text| game.play(&text, |_, _| {}).status == Status::Won)
        };
        (is_same && outcome.replays.iter().all(wins)).then_some(outcome)
    }

    fn play<G: Editable>(
        &self,
        game: &G,
        path: &Path,
        checksum: u32,
        folder: &Folder,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Outcome, FileError> {
        let mut found = search::run(game.rules(), &self.request, self.spectator.as_ref(), go_on);
        let rules = Restricted::new(game.rules(), &self.request.restrictions);
        found.routes.par_iter_mut().for_each(|route| route.saved = route.saved_in_the_end(&rules));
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
        (outcome.level, outcome.smells) = (super::portable(path), challenges::smells(game));
        let pictures = match self.pictures {
            true => self
                .illustrate(game, path, &found, &replays)
                .map_err(|error| FileError::new(path, error))?,
            false => Vec::new(),
        };
        write_replays(game, &found, &replays, folder, &mut outcome)?;
        for picture in &pictures {
            outcome.pictures.push(folder.write(&picture.subject.file(), &picture.png)?);
        }
        let page = report::page(game, &self.request, &outcome, &found, &pictures);
        outcome.report = Some(folder.write(REPORT, page)?);
        let record = Record::new(self.request.clone(), checksum, outcome);
        record.keep(folder)?;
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
            |saved| format!("saves {saved} of {}, {} required", layout.crowd, found.required);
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

/// Clears away an earlier run, but for the replays that are about to be `replaced`.
fn clear(folder: &Folder, replaced: &[String]) -> Result<(), FileError> {
    let derived = [REPORT, report::CLOSEST, report::EFFORT, report::GRAPH];
    folder.clear(&[Series::ROUTES, Series::BEST], &derived, replaced)
}

/// Writes the `replays` of the routes, and those of the records that are not among them.
fn write_replays(
    game: &impl Game,
    found: &Found,
    replays: &[String],
    folder: &Folder,
    outcome: &mut Outcome,
) -> Result<(), FileError> {
    let numbered = (1..).zip(replays);
    let mut files: Vec<_> =
        numbered.map(|(number, text)| (Series::ROUTES.file(number, "txt"), text.clone())).collect();
    let mut best = Vec::new();
    for win in &found.best {
        let text = game.record(&win.assignments, Some(win.won_at), &folder.path);
        if let Some(index) = replays.iter().position(|route| *route == text) {
            best.push((win, index));
        } else if game.play(&text, |_, _| {}).status == Status::Won {
            best.push((win, files.len()));
            files.push((Series::BEST.file(win.saved, "txt"), text));
        }
    }
    clear(folder, &files.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>())?;
    let paths = files.iter().map(|(name, text)| folder.write(name, text));
    let paths: Vec<String> = paths.collect::<Result<_, _>>()?;
    let entry =
        |(win, index): (&Solution, usize)| Best { route: win.into(), replay: paths[index].clone() };
    outcome.best = best.into_iter().map(entry).collect();
    outcome.replays = paths[..replays.len()].to_vec();
    Ok(())
}

impl From<&Solution> for Route {
    fn from(solution: &Solution) -> Self {
        let uses = |skill| solution.assignments.iter().filter(|given| given.skill == skill).count();
        let skills = Skill::ALL.iter().map(|&skill| (skill, uses(skill)));
        let skills = skills.filter(|&(_, uses)| uses > 0).collect();
        Self { saved: solution.saved, won_at: solution.won_at, skills }
    }
}
