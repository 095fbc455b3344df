//! A bot's test on fields that training never sees.

use std::path::{Path, PathBuf};

use formicary_bots::{Bot, Course, Run, Summary, Trial};
use formicary_search::Seed;

use super::{BotError, report};

/// The trials of one bot, and what it takes to show any of them again.
#[derive(Clone, Debug)]
pub struct Test {
    pub(super) bot: Bot,
    pub(super) course: Course,
    pub(super) seed: u64,
    pub(super) maps: Vec<String>,
    pub(super) trials: Vec<Trial>,
}

impl Test {
    /// The most fields in one test.
    pub const MAX_FIELDS: u32 = 1_000_000;

    /// Tries `bot` on a number of fields: by default 1,000 or, if all trips are set, each once.
    /// `maps` names the course's maps.
    pub fn run(
        bot: &Bot,
        course: &Course,
        maps: Vec<String>,
        seed: u64,
        fields: Option<usize>,
    ) -> Result<Self, BotError> {
        let count = fields.or(course.set_trips()).unwrap_or(1000);
        let trials = course.test(Seed::new(seed), count, |field| field.run(bot))?;
        Ok(Self { bot: bot.clone(), course: course.clone(), seed, maps, trials })
    }

    /// All trials in a few numbers.
    pub fn summary(&self) -> Summary {
        Summary::of(&self.trials)
    }

    /// The name and the summary of each map.
    pub fn by_map(&self) -> impl Iterator<Item = (&str, Summary)> {
        self.maps.iter().enumerate().map(|(place, name)| {
            let own = self.trials.iter().skip(place).step_by(self.maps.len());
            (name.as_str(), Summary::of(&own.copied().collect::<Vec<_>>()))
        })
    }

    /// Writes the report, its pictures and `trials.csv` into `folder`. Returns the report's path.
    pub fn write_report(&self, folder: &Path) -> Result<PathBuf, BotError> {
        report::write(self, None, folder)
    }

    pub(super) fn map_of(&self, trial: &Trial) -> Option<&str> {
        Some(&self.maps[(trial.field as usize).checked_rem(self.maps.len())?])
    }

    /// Makes a trial's run again, showing it to `watch` at the start and after each decision.
    pub(super) fn replay(
        &self,
        trial: &Trial,
        mut watch: impl FnMut(&Run) -> Result<(), BotError>,
    ) -> Result<Run, BotError> {
        let mut run = Run::new(&self.course.test_field(Seed::new(self.seed), trial.field)?);
        let mut bot = self.bot.clone();
        bot.reset();
        watch(&run)?;
        while run.outcome().is_none() {
            run.advance(bot.act(run.readings())?);
            watch(&run)?;
        }
        Ok(run)
    }
}
