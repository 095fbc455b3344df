//! Mends replays that an edit broke, and relinks those whose level has moved.

mod outcome;
mod relink;

use std::path::{Path, PathBuf};

use formicary_playtest::{Assignment, Order};
use formicary_search::Seed;
pub use outcome::{RepairStatus, Repaired};

use super::budget::{Meter, seconds};
use super::case::Case;
use super::folder::Folder;
use super::game::{Editable, play_through};
use super::inputs::{identity, spare, weed};
use super::library::with_game;
use super::picture::{Easel, Size, Story};
use super::{Input, Library, Limit, Progress, Status, portable};
use crate::files::FileError;

/// A run of `repair` over some replays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// The replays. No output ever replaces one of them.
    pub replays: Vec<Input>,
    /// Repair them for this level, whichever they name.
    pub level: Option<PathBuf>,
    /// The budget for each replay.
    pub limit: Limit,
    /// The same seed and steps give the same result.
    pub seed: u64,
    /// The output folder, which mirrors the replays' folders.
    pub out: PathBuf,
    /// Whether to draw each repaired replay.
    pub pictures: bool,
}

impl Repair {
    /// With seed 0 and pictures. Levels and earlier outputs that lie in a folder of replays are
    /// left out.
    pub fn new(
        library: &Library,
        mut replays: Vec<Input>,
        limit: Limit,
        out: impl Into<PathBuf>,
    ) -> Self {
        let out: PathBuf = out.into();
        weed(&mut replays, |path| identity(path).starts_with(identity(&out)));
        weed(&mut replays, |path| Case::read(library, path, None).is_level);
        Self { replays, level: None, limit, seed: 0, out, pictures: true }
    }

    /// Repairs one of the replays. `go_on` is asked between rounds, and can stop the search early.
    ///
    /// A replay that cannot be played is a result too; an error concerns the output.
    pub fn replay(
        &self,
        library: &Library,
        input: &Input,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<Repaired, FileError> {
        let mut case = Case::read(library, &input.path, self.level.as_deref());
        let mut result = Repaired { replay: portable(&input.path), ..Repaired::default() };
        result.warnings.clone_from(&case.warnings);
        let is_adrift = Case::read(library, &input.path, None).is_adrift();
        if is_adrift && self.level.is_none() {
            let found = relink::find(&case, library, &mut || {
                result.interrupted = !go_on(Progress { spent: 0.0, routes: 0 });
                !result.interrupted
            });
            if result.interrupted {
                result.message = Some("the search for its level was stopped early".into());
                return Ok(result);
            }
            case.level = found.map_or(case.level, Ok);
        }
        result.level = case.level.as_ref().ok().map(|file| portable(&file.path));
        match case.open(library, &mut result.warnings) {
            Ok((file, level)) => with_game!(&level, game => {
                result.relinked = is_adrift;
                let mut meter = Meter::start(self.limit, go_on);
                let text = self.mend(game, library, &case, input, &mut meter, &mut result);
                (result.seconds, result.interrupted) = (seconds(meter.elapsed()), meter.interrupted);
                match text {
                    Some(text) => self.write(game, &file.path, &text, input, &mut result)?,
                    None => result.relinked = false,
                }
            }),
            Err(refusal) if refusal.is_stale => {
                result.message =
                    Some("its level is gone, and no other fits it; name one with --level".into());
            }
            Err(refusal) => (result.message, result.is_bad_input) = (Some(refusal.cause), true),
        }
        Ok(result)
    }

    fn folder(&self, input: &Input) -> Folder<'_> {
        Folder::new(self.out.join(input.name.parent().unwrap_or(Path::new(""))), &self.replays)
    }

    /// The text of a copy that wins, if one is needed and found.
    fn mend<G: Editable>(
        &self,
        game: &G,
        library: &Library,
        case: &Case,
        input: &Input,
        meter: &mut Meter,
        result: &mut Repaired,
    ) -> Option<String> {
        let (folder, orders) = (self.folder(input).path, game.orders(&case.text));
        let level = &case.level.as_ref().ok()?.path;
        let (verdict, win) = play_through(game, &case.text);
        result
            .changes
            .extend(result.relinked.then(|| format!("its level is now {}", portable(level))));
        if verdict.status == Status::Won {
            (result.status, result.assignments) =
                (RepairStatus::Ok, win.map_or(Vec::new(), |win| win.assignments));
            let same: Vec<_> = orders.into_iter().map(Some).collect();
            return result
                .relinked
                .then(|| game.amend(&case.text, &same, verdict.ticks_used, &folder));
        }
        let cause = verdict.message.unwrap_or_default();
        if !verdict.status.is_loss() {
            (result.message, result.is_bad_input) = (Some(cause), true);
            return None;
        }
        let mut mender = case.mender(game, library, level, Seed::new(self.seed));
        loop {
            mender.round();
            if mender.is_done() || !meter.goes_on(mender.steps(), mender.mended().is_some().into())
            {
                break;
            }
        }
        result.steps = mender.steps();
        let Some(mended) = mender.mended() else {
            result.changes.clear();
            let time = meter.elapsed().as_secs_f64();
            result.message = Some(format!(
                "no small change that wins was found in {time:.1} s; as it is, {cause}"
            ));
            return None;
        };
        let changes = mended
            .orders
            .iter()
            .enumerate()
            .filter_map(|(index, &new)| describe(orders.get(index).copied(), new, G::LEMMING));
        result.changes.extend(changes);
        if mended.changed == 0 {
            result.changes.push("no assignment had to change: a nuke came too early, or the verifier gave up too soon".into());
        }
        let win = &mended.solution;
        (result.changed, result.assignments) = (mended.changed, win.assignments.clone());
        // The file may hold more than orders, such as a handicap. A clean one then has to do.
        let texts = [
            game.amend(&case.text, &mended.orders, win.won_at, &folder),
            game.record(&win.assignments, Some(win.won_at), &folder),
        ];
        let text = texts.into_iter().find(|text| game.play(text, |_, _| {}).status == Status::Won);
        result.message =
            text.is_none().then(|| "the game's verifier refuses the mended replay".into());
        text
    }

    fn write<G: Editable>(
        &self,
        game: &G,
        level: &Path,
        text: &str,
        input: &Input,
        result: &mut Repaired,
    ) -> Result<(), FileError> {
        let (folder, name) =
            (self.folder(input), input.name.file_name().unwrap_or_default().to_string_lossy());
        spare(&folder.path.join(format!("{name}.txt")), [level])?;
        result.repaired = Some(folder.write(&format!("{name}.txt"), text)?);
        result.status = RepairStatus::Repaired;
        result
            .warnings
            .extend(game.caveat().map(|caveat| format!("{}: {caveat}", portable(level))));
        if self.pictures {
            let story = Story::of(game, text);
            let png = Easel::new(game, level, Size::Compact)
                .story(&story, &format!("repaired · {}", story.summary()));
            let png = png.map_err(|error| FileError::new(level, error))?;
            result.picture = Some(folder.write(&format!("{name}.png"), png)?);
        }
        Ok(())
    }
}

/// What became of one order, if anything.
fn describe(old: Option<Order>, new: Option<Order>, lemming: &str) -> Option<String> {
    let name = |given: Assignment| {
        format!("{} for {lemming} {} in tick {}", given.skill, given.lemming, given.tick)
    };
    match (old.map(|order| order.assignment), new.map(|order| order.assignment)) {
        (old, new) if old == new => None,
        (Some(old), Some(new)) if (old.skill, old.lemming) == (new.skill, new.lemming) => {
            let way = if new.tick < old.tick { "earlier" } else { "later" };
            let by = super::counted(old.tick.abs_diff(new.tick) as usize, "tick");
            Some(format!("the {} comes {by} {way}", name(old)))
        }
        (Some(old), Some(new)) => Some(format!("the {} becomes the {}", name(old), name(new))),
        (Some(old), None) => Some(format!("the {} is dropped", name(old))),
        (None, new) => new.map(|new| format!("the {} is added", name(new))),
    }
}
