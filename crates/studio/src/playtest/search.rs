//! Solving and auditing, as the command line does them, with what they find on show meanwhile.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use formicary_lab::files;
use formicary_lab::playtest::{
    self as lab, Audit, Audited, Input, Library, Limit, Method, Playthrough, Progress, Request,
    Solve, SolveStatus, Spectator, Stage, Wanted, counted, find_inputs,
};
use formicary_playtest::Solution;
use formicary_scene::Scene;

use super::Playtest;
use super::opening::{library_for, lix_root, warn};
use super::routes::{Kind, Route};
use crate::shell::{CommandLine, Desk, Worker};

pub const SOLVING: &str = "Solving";
pub const SOLVING_PACK: &str = "Solving the pack";
pub const AUDITING: &str = "Auditing";
pub const RETIMING: &str = "Retiming the backroutes";

const NEWS_INTERVAL: Duration = Duration::from_millis(250);
/// As many as there are colours to tell them apart.
const MOST_LIVE_ROUTES: usize = 7;
const RETIMING_TIME: Duration = Duration::from_secs(3);

pub struct Search {
    pub seconds: u32,
    /// The first routes of the search that is under way, and how many it has in all.
    pub live: Option<(Vec<Arc<Playthrough>>, usize)>,
    pub heat: Option<Scene>,
    /// What the last search came to, in sentences.
    pub result: Vec<String>,
    pub report: Option<PathBuf>,
    pub command: Option<CommandLine>,
}

impl Default for Search {
    fn default() -> Self {
        let (live, heat, result, report, command) = Default::default();
        Self { seconds: 10, live, heat, result, report, command }
    }
}

impl Search {
    pub fn forget(&mut self) {
        *self = Self { seconds: self.seconds, ..Self::default() };
    }

    fn limit(&self) -> Limit {
        Limit::Time(Duration::from_secs(self.seconds.into()))
    }
}

/// The command `name`, followed by the `level`.
pub fn command<T>(name: &str, desk: &Desk<T>, level: &Path) -> CommandLine {
    let mut line = CommandLine::new(name);
    line.path(level).flag("seed", desk.seed);
    lix_root(desk, level).into_iter().for_each(|root| _ = line.word("--lix-root").path(root));
    line
}

pub fn read_routes(stage: &Stage, kind: Kind, replays: &[String]) -> Result<Vec<Route>> {
    let read = |(number, path): (usize, &String)| {
        let name =
            format!("{} {number}", if kind == Kind::Backroute { "Backroute" } else { "Route" });
        let play = stage.play(files::read_text(Path::new(path))?);
        Ok(Route { file: Some(path.into()), ..Route::new(kind, name, play) })
    };
    (1..).zip(replays).map(read).collect()
}

/// A `go_on` for a search, which now and then shows the tab what the `spectator` sees.
fn broadcast<'a>(
    worker: &'a Worker<Playtest>,
    stage: &'a Stage,
    spectator: &'a Spectator,
) -> impl FnMut(Progress) -> bool {
    let (mut told, mut shown) = (None::<Instant>, Vec::<(Solution, Arc<Playthrough>)>::new());
    move |progress| {
        if told.is_none_or(|told| told.elapsed() > NEWS_INTERVAL) {
            let glimpse = spectator.glimpse().clone();
            let played = |win: &Solution| match shown.iter().find(|(known, _)| known == win) {
                Some(known) => known.clone(),
                None => {
                    (win.clone(), Arc::new(stage.play_plan(&win.assignments, Some(win.won_at))))
                }
            };
            shown = glimpse.wins.iter().take(MOST_LIVE_ROUTES).map(played).collect();
            let (plays, heat) =
                (shown.iter().map(|(_, play)| play.clone()).collect(), stage.heat(&glimpse));
            worker.post(move |tab, _| {
                (tab.search.live, tab.search.heat) = (Some((plays, progress.routes)), heat);
                Ok(())
            });
            told = Some(Instant::now());
        }
        worker.progress(progress.spent)
    }
}

fn solver<T>(desk: &Desk<T>, limit: Limit, inputs: Vec<Input>) -> Solve {
    let mut request = Request::new(Method::Colony(Default::default()), limit);
    request.seed = desk.seed;
    Solve::new(request, inputs, desk.launch.out.join("solve"))
}

fn run_audit(
    audit: &Audit,
    library: &Library,
    go_on: &mut dyn FnMut(Progress) -> bool,
) -> Result<Audited> {
    let tasks = audit.tasks(library);
    Ok(audit.level(library, tasks.levels.first().context("There is no intended route.")?, go_on)?)
}

impl Playtest {
    fn begin_search(&mut self, desk: &mut Desk<Self>) -> Result<(Stage, Library)> {
        let stage = self.stage_on_disk()?;
        let library = library_for(desk, &stage.path)?;
        self.search.forget();
        (self.easel.is_open, self.clock.is_playing) = (false, false);
        desk.abandon(RETIMING);
        desk.dismiss();
        Ok((stage, library))
    }

    pub(super) fn solve(&mut self, desk: &mut Desk<Self>) -> Result<()> {
        let (stage, library) = self.begin_search(desk)?;
        let (inputs, _) = find_inputs(std::slice::from_ref(&stage.path), Wanted::Levels, &library);
        let (mut solve, mut line) =
            (solver(desk, self.search.limit(), inputs), command("solve", desk, &stage.path));
        let search = move |worker: &Worker<Self>| {
            let spectator = solve.spectator.insert(Spectator::default()).clone();
            let outcome = solve.level(
                &library,
                &solve.inputs[0],
                &mut broadcast(worker, &stage, &spectator),
            )?;
            Ok((
                read_routes(&stage, Kind::Found, &outcome.replays)?,
                stage.heat(&spectator.glimpse()),
                outcome,
            ))
        };
        desk.spawn(SOLVING, search, move |tab, desk, (routes, heat, outcome)| {
            let result = match &outcome.message {
                Some(message) => {
                    format!("No win was found in {:.1} s: {message}.", outcome.seconds)
                }
                None => format!(
                    "Found {} in {:.1} s.",
                    counted(outcome.routes, "route"),
                    outcome.seconds
                ),
            };
            line.flag("steps", outcome.steps);
            // Where the search went is all that there is to see of one that failed.
            tab.view.shows_heat = routes.is_empty();
            tab.search.heat = heat;
            tab.conclude(desk, Kind::Found, routes, (line, outcome.report), vec![result]);
            warn(desk, &outcome.warnings);
            Ok(())
        });
        Ok(())
    }

    /// The intended routes are written out afresh, since some were never files.
    fn prepare_audit(
        &self,
        desk: &Desk<Self>,
        stage: &Stage,
        library: &Library,
        limit: Limit,
    ) -> Result<Audit> {
        let mut replays = Vec::new();
        for (number, route) in (1..).zip(self.routes.of_kind(Kind::Intended)) {
            let stem = stage.path.file_stem().unwrap_or_default().display();
            let file = desk.launch.out.join(format!("intended/{stem}-{number}.txt"));
            stage.save(&route.play, &file)?;
            replays.push(file);
        }
        let (inputs, _) = find_inputs(&replays, Wanted::Replays, library);
        let mut audit = Audit::new(inputs, limit, desk.launch.out.join("audit"));
        (audit.level, audit.seed) = (Some(stage.path.clone()), desk.seed);
        Ok(audit)
    }

    pub(super) fn audit(&mut self, desk: &mut Desk<Self>) -> Result<()> {
        let (stage, library) = self.begin_search(desk)?;
        let mut audit = self.prepare_audit(desk, &stage, &library, self.search.limit())?;
        let mut line = command("audit --level", desk, &stage.path);
        audit.replays.iter().for_each(|replay| _ = line.path(&replay.path));
        let search = move |worker: &Worker<Self>| {
            let spectator = audit.spectator.insert(Spectator::default()).clone();
            let audited = run_audit(&audit, &library, &mut broadcast(worker, &stage, &spectator))?;
            let replays: Vec<_> =
                audited.backroutes.iter().map(|found| found.replay.clone()).collect();
            let mut routes = read_routes(&stage, Kind::Backroute, &replays)?;
            for (route, found) in routes.iter_mut().zip(audited.backroutes.clone()) {
                (route.summary, route.advice, route.leaves_at) =
                    (Some(found.summary), found.advice, found.leaves_at);
            }
            Ok((routes, audited))
        };
        desk.spawn(AUDITING, search, move |tab, desk, (routes, audited)| {
            let mut result = vec![format!("Audit: {}. {}", audited.headline(), audited.caveat())];
            result.extend(
                audited
                    .message
                    .iter()
                    .chain(&audited.smells)
                    .map(|text| format!("Warning: {text}.")),
            );
            line.flag("steps", audited.steps);
            tab.conclude(desk, Kind::Backroute, routes, (line, audited.report), result);
            warn(desk, &audited.warnings);
            Ok(())
        });
        Ok(())
    }

    fn conclude(
        &mut self,
        desk: &mut Desk<Self>,
        kind: Kind,
        routes: Vec<Route>,
        (command, report): (CommandLine, Option<String>),
        result: Vec<String>,
    ) {
        let heat = self.search.heat.take();
        let (command, report) = (Some(command), report.map(PathBuf::from));
        self.search =
            Search { seconds: self.search.seconds, live: None, heat, result, report, command };
        self.routes.replace(|old| old.kind == kind, routes);
        self.rewind(desk);
    }

    /// After a change of the level, tries whether the backroutes win with other timing.
    pub(super) fn retime_backroutes(&mut self, desk: &mut Desk<Self>) -> Result<()> {
        let findings =
            self.routes.of_kind(Kind::Backroute).find_map(|route| route.file.as_ref()?.parent());
        let Some(findings) = findings.filter(|_| self.routes.of_kind(Kind::Intended).count() > 0)
        else {
            return Ok(());
        };
        let stage = self.stage_on_disk()?;
        let library = library_for(desk, &stage.path)?;
        let mut audit = self.prepare_audit(desk, &stage, &library, Limit::Time(RETIMING_TIME))?;
        (audit.known, audit.pictures) = (Some(findings.to_owned()), false);
        let retry = move |worker: &Worker<Self>| {
            run_audit(&audit, &library, &mut |it| worker.progress(it.spent))
        };
        desk.spawn(RETIMING, retry, |tab, _, audited| {
            // A retry that was cut short has closed nothing.
            for known in
                audited.known.iter().flatten().filter(|known| known.open || !audited.interrupted)
            {
                let is_it = |route: &&mut Route| {
                    route.kind == Kind::Backroute
                        && route.file.as_deref() == Some(Path::new(&known.replay))
                };
                tab.routes
                    .all
                    .iter_mut()
                    .filter(is_it)
                    .for_each(|route| route.retried = Some((known.open, known.message.clone())));
            }
            tab.search.result =
                vec![format!("After the change: {}. {}", audited.headline(), audited.caveat())];
            tab.search.report = audited.report.map(PathBuf::from);
            Ok(())
        });
        Ok(())
    }

    /// Looks for one win on each level of the pack.
    pub(super) fn solve_pack(&mut self, desk: &mut Desk<Self>) -> Result<()> {
        let library = library_for(desk, &self.pack.folder)?;
        let files: Vec<_> = self.pack.entries.iter().map(|entry| entry.path.clone()).collect();
        let mut solve = solver(desk, self.search.limit(), Vec::new());
        (solve.request.first, solve.out) = (true, desk.launch.out.join("pack"));
        let search = move |worker: &Worker<Self>| {
            let levels: Vec<_> = files.iter().map(|file| Stage::level_of(&library, file)).collect();
            solve.inputs = find_inputs(&levels, Wanted::Levels, &library).0;
            let (mut pack, count) = (lab::Pack::default(), solve.inputs.len());
            for (done, input) in
                solve.inputs.iter().enumerate().take_while(|_| !worker.is_cancelled())
            {
                let mut go_on =
                    |it: Progress| worker.progress((done as f64 + it.spent) / count as f64);
                let outcome = solve.level(&library, input, &mut go_on)?;
                pack.add(input, outcome.clone());
                let entries: Vec<_> =
                    (0..levels.len()).filter(|&index| levels[index] == input.path).collect();
                worker.post(move |tab, _| {
                    entries
                        .into_iter()
                        .for_each(|index| tab.pack.entries[index].outcome = Some(outcome.clone()));
                    Ok(())
                });
            }
            let (solved, tried) = (pack.count(SolveStatus::Solved), pack.outcomes().count());
            Ok((
                format!(
                    "Solved {solved} of {}. The list above marks each.",
                    counted(tried, "level")
                ),
                pack.write_report(&solve)?,
            ))
        };
        desk.spawn(SOLVING_PACK, search, |tab, _, (result, report)| {
            (tab.search.result, tab.search.report) = (vec![result], Some(report.into()));
            Ok(())
        });
        Ok(())
    }
}
