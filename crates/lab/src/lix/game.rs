//! Lix as the playtesting jobs see it.

use std::path::Path;
use std::sync::OnceLock;

use formicary_lix::{
    self as lix, Art, Level, LevelError, LevelLink, Playback, Replay, TooLong, Warning, World,
};
use formicary_playtest::{Assignment, Order, Pose, Rules, Solution, Tick};
use formicary_scene::{Bitmap, Point, Rect, Scene};

use super::installations::NO_ROOT;
use super::{Installations, amend, diagnosis};
use crate::playtest::{AnyLevel, Editable, Game, LevelFile, Recording, Refusal, Status, Verdict};

/// A file with more odd lines than this has one fault many times over.
const MOST_WARNINGS: usize = 10;

const LONE_CR: &str =
    "its lines end in CR alone, so Lix reads them as one; save it with LF or CRLF";

/// A level of Lix, from a file.
pub(crate) struct LixLevel {
    level: Level,
    text: String,
    /// Its path under `levels/`, if it lies there.
    pointer: Option<String>,
    /// With the map before play, which all scenes share.
    art: OnceLock<(Art, Bitmap)>,
}

impl LixLevel {
    pub fn open(
        text: String,
        file: &LevelFile,
        installations: &Installations,
    ) -> (Result<Self, Refusal>, Vec<String>) {
        let (level, warnings) = match &file.lix_root {
            Some(root) => installations.at(root).level(&text),
            None => Level::parse(&text, |_| Err(String::new())),
        };
        let level = level.map_err(|error| {
            let cause = match error {
                LevelError::MissingTiles(_) if file.lix_root.is_none() => {
                    format!("its tiles cannot be found: {NO_ROOT}")
                }
                LevelError::NoHatch if text.trim().is_empty() => {
                    "the file is empty, so it has no hatch".into()
                }
                LevelError::NoHatch if text.lines().any(|line| line.contains("\r:")) => {
                    LONE_CR.into()
                }
                LevelError::NoHatch if Replay::parse(&text).0.pointer().is_some() => {
                    "this is a replay, not a level: it has a $FILENAME and no hatch".into()
                }
                error => error.to_string(),
            };
            Refusal { required: lix::required_by(&text), ..Refusal::new(Status::BadLevel, cause) }
        });
        let pointer = installations.pointer_to(&file.path);
        let level = level.map(|level| Self { level, text, pointer, art: OnceLock::new() });
        (level, located(&file.path, &warnings))
    }

    /// Plays a replay with `run`, unless Lix would refuse it.
    fn judge(
        &self,
        replay: &str,
        run: impl FnOnce(&mut Playback) -> Result<lix::Verdict, TooLong>,
    ) -> Verdict {
        let (replay, required) = (Replay::parse(replay).0, self.level.layout().required);
        if replay.is_multiplayer() {
            let cause = "it declares several players; only single-player replays can be played";
            return Verdict::unplayed(Status::Multiplayer, required, cause);
        }
        let mut playback = Playback::new(&self.level, &replay);
        let end = match run(&mut playback) {
            Ok(end) => end,
            Err(cause) => return Verdict::unplayed(Status::TooLong, required, cause),
        };
        let status = match end.status {
            lix::Status::Won => Status::Won,
            lix::Status::TimedOut => Status::TimedOut,
            lix::Status::Crashed => Status::Crashed,
            _ => Status::Failed,
        };
        let lix::Verdict { saved, skills_used, ticks_used, .. } = end;
        let message = (status != Status::Won)
            .then(|| diagnosis::explain(&self.level, &replay, playback, end));
        Verdict { status, saved, required, skills_used, ticks_used, message }
    }
}

impl Game for LixLevel {
    type Rules = Level;

    const LEMMING: &'static str = "lix";
    const LEMMINGS: &'static str = "lix";
    const FOOT: Point = [1.0, 2.0];

    fn rules(&self) -> &Level {
        &self.level
    }

    fn title(&self) -> &str {
        self.level.title()
    }

    fn record(&self, assignments: &[Assignment], won_at: Option<Tick>, _: &Path) -> String {
        let link =
            self.pointer.as_deref().map_or(LevelLink::Embedded(&self.text), LevelLink::Pointer);
        Replay::write(&self.level, link, assignments, won_at.unwrap_or(0))
    }

    fn caveat(&self) -> Option<&str> {
        self.pointer.is_none().then_some(
            "the level is not under Lix's `levels`, so its replays embed it: Lix can play them but \
             not verify them, and `formicary verify` needs --level",
        )
    }

    fn play(&self, replay: &str, mut watch: impl FnMut(&World, &[(Assignment, Pose)])) -> Verdict {
        self.judge(replay, |playback| {
            playback.finish_watching(|game| watch(game.world(), game.carried_out()))
        })
    }

    fn trace(&self, replay: &str, write: impl FnMut(&str)) -> Verdict {
        self.judge(replay, |playback| playback.trace(write))
    }

    fn draw_map(&self, world: &World) -> Scene {
        let bitmap = |image: &lix::Image| Bitmap::new(image.size().0, image.size().1, image.rgba());
        let (art, untouched) = self.art.get_or_init(|| {
            let art = Art::new(&self.level);
            let untouched = bitmap(art.untouched());
            (art, untouched)
        });
        let mut scene = Scene::new(untouched.width() as f32, untouched.height() as f32);
        scene.sprite(untouched, scene.bounds());
        for ((x, y), patch) in art.patches(world) {
            let (width, height) = patch.size();
            scene.sprite(
                &bitmap(&patch),
                Rect::new(x as f32, y as f32, width as f32, height as f32),
            );
        }
        scene
    }
}

impl Editable for LixLevel {
    fn from_any(level: AnyLevel) -> Option<Self> {
        if let AnyLevel::Lix(level) = level { Some(level) } else { None }
    }

    fn orders(&self, replay: &str) -> Vec<Order> {
        amend::orders(replay)
    }

    fn amend(&self, replay: &str, orders: &[Option<Order>], won_at: Tick, folder: &Path) -> String {
        let record = |assignments: &[Assignment]| self.record(assignments, None, folder);
        let amend = |nuke_from| amend::amend(replay, orders, nuke_from, record);
        // A nuke before the win often does no harm.
        let wins = |text: &String| self.play(text, |_, _| {}).status == Status::Won;
        Some(amend(0)).filter(wins).unwrap_or_else(|| amend(won_at + 1))
    }

    fn record_with_level(&self, win: &Solution, _: &Path) -> String {
        let link = LevelLink::Embedded(&self.text);
        let pointer = self.pointer.iter().map(|pointer| format!("$FILENAME {pointer}\n"));
        pointer.chain([Replay::write(&self.level, link, &win.assignments, win.won_at)]).collect()
    }

    fn written_quota(&self) -> usize {
        self.level.written_quota()
    }
}

/// Reads the text of the replay at `path`, and finds the level that it names.
pub(crate) fn read_replay(text: String, path: &Path, installations: &Installations) -> Recording {
    let (replay, warnings) = Replay::parse(&text);
    let embeds_level = text.lines().any(|line| line.starts_with(':'));
    let has_play = text.lines().any(|line| line.starts_with(['!', '+']));
    let is_replay = has_play || replay.pointer().is_some();
    let no_pointer = |cause: &str| Err(Refusal::new(Status::NoPointer, cause));
    let level = match (replay.pointer(), installations.root_for(path)) {
        (None, _) if text.contains("\r$FILENAME") => no_pointer(LONE_CR),
        (None, _) => no_pointer(match (is_replay, embeds_level) {
            (true, true) => {
                "it has no $FILENAME and only embeds its level, so Lix can play but not verify it; \
                 name the level, or this file itself, with --level"
            }
            (true, false) => "it has no $FILENAME line to name its level; add one, or use --level",
            (false, true) => "it has no $FILENAME: this is a level, not a replay",
            (false, false) if text.trim().is_empty() => "it is empty, so it has no $FILENAME",
            (false, false) => "it has no $FILENAME, nor any other line of a replay",
        }),
        (Some(pointer), _) if pointer.contains('\r') => no_pointer(LONE_CR),
        (Some(_), None) => {
            Err(Refusal::new(Status::NoLevel, format!("its level cannot be found: {NO_ROOT}")))
        }
        (Some(pointer), Some(root)) => {
            let level = installations.at(&root).level_path(pointer);
            match level.canonicalize().ok() == path.canonicalize().ok() {
                true => {
                    no_pointer("its $FILENAME names the file itself; to play it so, use --level")
                }
                false => Ok(LevelFile { path: level, lix_root: Some(root) }),
            }
        }
    };
    let pointer = replay.pointer().map(String::from);
    Recording { level, pointer, is_replay, embeds_level, warnings: located(path, &warnings), text }
}

fn located(path: &Path, warnings: &[Warning]) -> Vec<String> {
    let (shown, hidden) = warnings.split_at(warnings.len().min(MOST_WARNINGS));
    let more = (!hidden.is_empty()).then(|| format!("and at least {} more warnings", hidden.len()));
    let lines = shown.iter().map(Warning::to_string).chain(more);
    lines.map(|line| format!("{}: {line}", path.display())).collect()
}

#[cfg(test)]
mod tests {
    use crate::lix::{Installation, example, read_text};

    #[test]
    fn lix_keeps_the_contract() {
        let root = tempfile::tempdir().unwrap();
        for file in example::install(root.path()).unwrap().read_dir().unwrap() {
            let text = read_text(&file.unwrap().path()).unwrap();
            let level = Installation::at(root.path()).level(&text).0.unwrap();
            formicary_playtest::contract::check(&level, 20);
        }
    }
}
