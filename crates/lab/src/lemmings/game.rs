//! The tile game as the playtesting jobs see it.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use formicary_playtest::tiles::{BuiltIn, Level, Replay, State};
use formicary_playtest::{Assignment, Lemming, Order, Pose, Rules, Tick};
use formicary_scene::{Point, Scene};

use super::picture;
use crate::playtest::{
    AnyLevel, Editable, Game, LevelFile, Recording, Refusal, Status, Verdict, from_here, portable,
};

/// A tile level, from a file or built in.
pub(crate) struct TileLevel {
    level: Level,
    path: PathBuf,
}

/// The built-in level that `path` names, unless a file has that name.
pub(crate) fn built_in(path: &Path) -> Option<BuiltIn> {
    BuiltIn::named(path.to_str()?).filter(|_| !path.is_file())
}

/// Whether `text` is meant as a tile level or replay. Lix's files have lines that in ours
/// only a title could look like.
pub(crate) fn is_tile_text(text: &str) -> bool {
    let mut after_title = text.lines().filter(|line| !line.trim().is_empty()).skip(1);
    !after_title.any(|line| line.starts_with(['$', ':', '!']))
        && (Level::resembles(text) || Replay::resembles(text))
}

fn refusal(status: Status, cause: impl ToString) -> Refusal {
    Refusal { required: 0, ..Refusal::new(status, cause) }
}

impl TileLevel {
    pub fn open(text: &str, path: &Path) -> Result<Self, Refusal> {
        if Replay::resembles(text) {
            return Err(refusal(Status::BadLevel, "this is a replay, not a level"));
        }
        let level = text.parse().map_err(|error| refusal(Status::BadLevel, error))?;
        Ok(Self { level, path: path.to_owned() })
    }

    /// What a replay in `folder` must say to name this level.
    fn pointer_from(&self, folder: &Path) -> String {
        match self.path.canonicalize().ok().filter(|level| level.is_file()) {
            Some(level) => {
                portable(&pathdiff::diff_paths(&level, resolved(folder)).unwrap_or(level))
            }
            None => portable(&self.path),
        }
    }
}

/// The absolute path, without links, of a folder that may not exist yet.
fn resolved(folder: &Path) -> PathBuf {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let from_existing =
        |above: &Path| Some(above.canonicalize().ok()?.join(folder.strip_prefix(above).ok()?));
    folder.ancestors().find_map(from_existing).unwrap_or_default()
}

impl Game for TileLevel {
    type Rules = Level;

    const LEMMING: &'static str = "lemming";
    const LEMMINGS: &'static str = "lemmings";
    const FOOT: Point = [0.5, 1.0];

    fn rules(&self) -> &Level {
        &self.level
    }

    fn title(&self) -> &str {
        self.level.title()
    }

    fn record(&self, assignments: &[Assignment], _: Option<Tick>, folder: &Path) -> String {
        Replay::new(&self.pointer_from(folder), assignments.to_vec()).to_string()
    }

    fn play(&self, replay: &str, mut watch: impl FnMut(&State, &[(Assignment, Pose)])) -> Verdict {
        let (level, required) = (&self.level, self.level.layout().required);
        let assignments = match replay.parse::<Replay>() {
            Ok(replay) => replay.assignments,
            Err(error) => return Verdict::unplayed(Status::NoPointer, required, error),
        };
        let (mut state, mut due) = (level.start(), assignments.into_iter().peekable());
        let (mut done, mut refused) = (Vec::new(), None);
        let mut tally = level.tally(&state);
        while tally.saved < required && !tally.over {
            while let Some(given) = due.next_if(|given| given.tick == tally.tick + 1) {
                match level.assign(&mut state, given.lemming, given.skill) {
                    true => done.push((given, level.lemming(&state, given.lemming).pose)),
                    false => refused = refused.or(Some(given)),
                }
            }
            level.advance(&mut state);
            watch(&state, &done);
            tally = level.tally(&state);
        }

        let (status, cause) = match level.time_limit() {
            _ if tally.saved >= required => (Status::Won, None),
            Some(last) if tally.tick >= last => (Status::TimedOut, Some("the time runs out")),
            _ => (Status::Failed, Some("no lemming is left")),
        };
        let hint = refused.map(|Assignment { tick, lemming, skill }| {
            format!("; lemming {lemming} could not take its {skill} in tick {tick}")
        });
        let message = cause.map(|cause| cause.to_owned() + &hint.unwrap_or_default());
        let (saved, skills_used, ticks_used) = (tally.saved, done.len() as u32, tally.tick);
        Verdict { status, saved, required, skills_used, ticks_used, message }
    }

    fn trace(&self, replay: &str, mut write: impl FnMut(&str)) -> Verdict {
        self.play(replay, |state, _| {
            let (tally, mut lines) = (self.level.tally(state), String::new());
            for id in 0..tally.entered {
                let Lemming { pose: Pose { x, y, facing }, activity, .. } =
                    self.level.lemming(state, id);
                writeln!(lines, "{} {id} {x} {y} {facing:?} {activity:?}", tally.tick)
                    .expect("a string takes it");
            }
            write(&lines.to_lowercase());
        })
    }

    fn draw_map(&self, state: &State) -> Scene {
        picture::map(&self.level, state, 1.0)
    }
}

impl Editable for TileLevel {
    fn from_any(level: AnyLevel) -> Option<Self> {
        if let AnyLevel::Tiles(level) = level { Some(level) } else { None }
    }

    fn orders(&self, replay: &str) -> Vec<Order> {
        let assignments = replay.parse().map_or(Vec::new(), |replay: Replay| replay.assignments);
        assignments.into_iter().map(Order::from).collect()
    }

    fn amend(&self, _: &str, orders: &[Option<Order>], _: Tick, folder: &Path) -> String {
        let assignments: Vec<_> = orders.iter().flatten().map(|order| order.assignment).collect();
        self.record(&assignments, None, folder)
    }
}

/// Reads the text of the replay at `path`, and finds the level that it names.
pub(crate) fn read_replay(text: String, path: &Path) -> Recording {
    let is_replay = Replay::resembles(&text);
    let pointer = text.parse::<Replay>().map(|replay| replay.level.replace('\\', "/"));
    let level = match &pointer {
        _ if !is_replay => Err(refusal(Status::NoPointer, "this is a level, not a replay")),
        Ok(pointer) => find_level(pointer, path),
        Err(error) => Err(refusal(Status::NoPointer, error)),
    };
    Recording {
        text,
        level,
        pointer: pointer.ok(),
        is_replay,
        embeds_level: false,
        warnings: Vec::new(),
    }
}

fn find_level(pointer: &str, replay: &Path) -> Result<LevelFile, Refusal> {
    let beside = replay.with_file_name("").join(pointer);
    let path = match beside.canonicalize().ok().filter(|level| level.is_file()) {
        Some(level) => from_here(&level),
        None if built_in(Path::new(pointer)).is_some() => pointer.into(),
        None => {
            let cause = format!(
                "there is no level {}; change `level:`, or name one with --level",
                portable(&beside)
            );
            return Err(Refusal { is_stale: true, ..refusal(Status::NoLevel, cause) });
        }
    };
    Ok(LevelFile { path, lix_root: None })
}
