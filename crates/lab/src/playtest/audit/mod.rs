//! Audits levels for backroutes, starting from their designers' replays.

mod known;
mod outcome;
mod record;
mod remote;
mod report;
mod search;
mod tasks;

use std::path::{Path, PathBuf};

use formicary_playtest::{Backroute, Intent, Restrictions, Solution, Window, windows};
pub use outcome::{AuditStatus, Audited, Finding, Intended, Known};
use rayon::prelude::*;
use record::Record;
pub use tasks::{AuditTask, AuditTasks};

use super::case::Case;
use super::folder::{Folder, REPORT, Series};
use super::game::{Editable, play_through};
use super::inputs::weed;
use super::library::with_game;
use super::picture::{Easel, Size, Story, title_of};
use super::{Input, Library, Limit, Progress, Route, Status, challenges, counted, portable};
use crate::files::FileError;

/// A run of `audit` over some replays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The intended solutions. No output ever replaces one of them.
    pub replays: Vec<Input>,
    /// Play them on this level, whichever they name.
    pub level: Option<PathBuf>,
    /// Instead of searching, try the earlier findings in this folder again.
    pub known: Option<PathBuf>,
    /// The budget for each level.
    pub limit: Limit,
    /// The same seed and steps give the same result.
    pub seed: u64,
    /// What a backroute must keep to.
    pub restrictions: Restrictions,
    /// The output folder. Each level gets a folder in it.
    pub out: PathBuf,
    /// Keep the results that an earlier search with the same options left for unchanged files.
    pub resume: bool,
    /// Whether to draw pictures. Replays and reports are always written.
    pub pictures: bool,
    /// For the studio; not promised.
    #[doc(hidden)]
    pub spectator: Option<super::Spectator>,
}

/// The audit of one level that can be played.
struct Sitting<'a, G> {
    audit: &'a Audit,
    game: &'a G,
    level: &'a Path,
    folder: Folder<'a>,
    /// The intended replays that win.
    wins: Vec<(&'a Case, Solution)>,
}

/// A win that is about to be reported.
struct Catch {
    solution: Solution,
    summary: String,
    backroute: Option<Backroute>,
}

impl Audit {
    /// With seed 0 and pictures. Earlier findings that lie in a folder of replays are left out, so
    /// that they do not pass for intended.
    pub fn new(mut replays: Vec<Input>, limit: Limit, out: impl Into<PathBuf>) -> Self {
        weed(&mut replays, |path| Series::OF_AUDITS.iter().any(|series| series.holds(path)));
        let (level, known, restrictions) = Default::default();
        Self {
            replays,
            level,
            known,
            limit,
            seed: 0,
            restrictions,
            out: out.into(),
            resume: false,
            pictures: true,
            spectator: None,
        }
    }

    /// Audits one of the [tasks](Self::tasks). `go_on` is asked between rounds, and can stop the
    /// search early. A level that cannot be played is a result too; an error concerns the output.
    pub fn level(
        &self,
        library: &Library,
        task: &AuditTask,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Audited, FileError> {
        let first = &task.intended[0];
        let mut audited = Audited {
            level: first.level.as_ref().ok().map(|file| portable(&file.path)),
            title: portable(&task.name),
            warnings: task.intended.iter().flat_map(|case| case.warnings.clone()).collect(),
            ..Audited::default()
        };
        match first.open(library, &mut audited.warnings) {
            Ok((file, level)) => with_game!(&level, game => {
                let folder = Folder::new(self.out.join(&task.name), &self.replays);
                let sitting = Sitting { audit: self, game, level: &file.path, folder, wins: Vec::new() };
                sitting.hold(library, task, &mut audited, go_on)?;
            }),
            Err(refusal) => {
                let mut message = format!("{}: {}", portable(&first.path), refusal.cause);
                if refusal.is_stale {
                    audited.status = AuditStatus::IntentFails;
                    message += "; `formicary repair` can relink it";
                }
                audited.message = Some(message);
            }
        }
        Ok(audited)
    }
}

impl<'a, G: Editable> Sitting<'a, G> {
    fn hold(
        mut self,
        library: &Library,
        task: &'a AuditTask,
        audited: &mut Audited,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<(), FileError> {
        let (game, level) = (self.game, portable(self.level));
        audited.title = title_of(game, self.level);
        audited.smells = challenges::smells(game);
        match challenges::check(game, &self.audit.restrictions) {
            Ok(idle) => audited.warnings.extend(idle.iter().map(|why| format!("{level}: {why}"))),
            Err(cause) => {
                audited.message = Some(format!("{level}: {cause}"));
                return Ok(());
            }
        }
        let request = self.request(task);
        if self.audit.resume
            && self.audit.known.is_none()
            && let Some(earlier) = self.earlier(&request)
        {
            let warnings = std::mem::take(&mut audited.warnings);
            *audited = Audited { warnings, ..earlier };
            return Ok(());
        }
        audited.status = AuditStatus::NoneFound;
        task.intended.iter().for_each(|case| self.hear(case, audited));
        let wins: Vec<Solution> = self.wins.iter().map(|(_, win)| win.clone()).collect();
        let intent = (!wins.is_empty()).then(|| Intent::new(game.rules(), &wins));
        let (page, marker) = if self.audit.known.is_some() {
            self.retry(intent.as_ref(), library, &task.known, audited, go_on)?;
            (report::KNOWN, Series::STILL_OPEN.marker)
        } else if let Some(intent) = &intent {
            self.search(intent, audited, go_on)?;
            (REPORT, Series::BACKROUTES.marker)
        } else {
            // The earlier findings stay, for when the replay has been mended.
            audited.report = Some(self.folder.write(REPORT, report::page(&self, audited))?);
            return Ok(());
        };
        if audited.status == AuditStatus::NoneFound && !audited.backroutes.is_empty() {
            audited.status = AuditStatus::Backroutes;
        }
        audited.report = Some(self.folder.write(page, report::page(&self, audited))?);
        self.folder.write_json(marker, &Record::new(request, audited.clone()))
    }

    /// Plays an intended replay.
    fn hear(&mut self, case: &'a Case, audited: &mut Audited) {
        let (replay, (verdict, win)) = (portable(&case.path), play_through(self.game, &case.text));
        let timed = win.as_ref().filter(|_| self.audit.known.is_none());
        let windows = timed.map_or(Vec::new(), |win| windows(self.game.rules(), win));
        let trouble = match (win, verdict.status, &verdict.message) {
            (Some(win), ..) => {
                self.wins.push((case, win));
                None
            }
            (_, status, Some(cause)) if status.is_loss() => Some((
                AuditStatus::IntentFails,
                format!("{replay} does not win: {cause}; `formicary repair` may mend it"),
            )),
            (.., cause) => {
                let cause = cause.as_deref().unwrap_or(NEEDS_MORE);
                Some((AuditStatus::Invalid, format!("{replay}: {cause}")))
            }
        };
        if let Some((status, message)) = trouble.filter(|_| audited.status != AuditStatus::Invalid)
        {
            (audited.status, audited.message) = (status, Some(message));
        }
        audited.intended.push(Intended { replay, verdict, windows, picture: None });
    }

    /// Writes the replay and the picture of each catch that the game's verifier accepts.
    fn publish(
        &self,
        series: Series,
        catches: &[Catch],
        audited: &mut Audited,
    ) -> Result<(), FileError> {
        let (game, easel) = (self.game, Easel::new(self.game, self.level, Size::Full));
        let drawn = |&(case, _): &(&Case, _)| {
            self.audit.pictures.then(|| Story::of_route(game, &case.text))
        };
        let intended: Vec<_> = self.wins.iter().map(drawn).collect();
        let publish = |(index, catch): (usize, &Catch)| {
            let Catch { solution, summary, backroute } = catch;
            let text = game.record_with_level(solution, &self.folder.path);
            let saved = solution.saved_in_the_end(game.rules());
            let skills = counted(solution.assignments.len(), "skill");
            let caption = format!("backroute {} · {skills} · saves {saved}", index + 1);
            let png = self.audit.pictures.then(|| {
                let story = Story::of_route(game, &text);
                match backroute
                    .as_ref()
                    .and_then(|found| Some((found, intended[found.intended].as_ref()?)))
                {
                    Some((found, intended)) => easel.comparison(intended, story, found, &caption),
                    None => easel.story(&story, &caption),
                }
            });
            let png = png.transpose().map_err(|error| FileError::new(self.level, error))?;
            Ok(Finding {
                replay: self.folder.write(&series.file(index + 1, "txt"), text)?,
                summary: summary.clone(),
                advice: backroute.as_ref().map(|found| found.advice.clone()),
                leaves_at: backroute.as_ref().map(|found| (found.departure.x, found.departure.y)),
                picture: png
                    .map(|png| self.folder.write(&series.file(index + 1, "png"), png))
                    .transpose()?,
                route: Route { saved, ..solution.into() },
                assignments: solution.assignments.clone(),
            })
        };
        audited.backroutes =
            catches.par_iter().enumerate().map(publish).collect::<Result<_, FileError>>()?;
        let caveat = game.caveat().filter(|_| !catches.is_empty());
        audited.warnings.extend(caveat.map(|caveat| format!("{}: {caveat}", portable(self.level))));
        Ok(())
    }

    /// Whether the game's own verifier accepts the very text that we would write.
    fn is_verified(&self, win: &Solution) -> bool {
        let text = self.game.record_with_level(win, &self.folder.path);
        self.game.play(&text, |_, _| {}).status == Status::Won
    }
}

const NEEDS_MORE: &str = "it wins only with the nuke or a handicap, which the search cannot use";

/// The timing window of each assignment of a winning replay, played on `level` or the one it names.
pub fn timing_windows(
    library: &Library,
    replay: &Path,
    level: Option<&Path>,
) -> Result<Vec<Window>, FileError> {
    let case = Case::read(library, replay, level);
    let opened = case.open(library, &mut Vec::new());
    let (_, level) = opened.map_err(|refusal| FileError::new(replay, refusal.cause))?;
    with_game!(&level, game => {
        use super::Game;
        let (verdict, win) = play_through(game, &case.text);
        let cause = verdict.message.map_or(NEEDS_MORE.into(), |cause| format!("it does not win: {cause}"));
        Ok(windows(game.rules(), &win.ok_or_else(|| FileError::new(replay, cause))?))
    })
}
