//! The search for new backroutes, and the notes that come with it.

use formicary_playtest::{Findings, Intent, Rules, Skill, Solution, UNLIMITED};
use formicary_search::Seed;

use super::{Audited, Catch, Sitting};
use crate::files::FileError;
use crate::playtest::budget::{Meter, seconds};
use crate::playtest::folder::{REPORT, Series};
use crate::playtest::game::Editable;
use crate::playtest::picture::{Easel, Size, Story};
use crate::playtest::{Best, Progress, Route, Status, counted, portable};

impl<G: Editable> Sitting<'_, G> {
    pub(super) fn search(
        &self,
        intent: &Intent<G::Rules>,
        audited: &mut Audited,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<(), FileError> {
        let mut meter = Meter::start(self.audit.limit, go_on);
        let Findings { mut backroutes, records, leanest, steps, .. } =
            intent.audit(&self.audit.restrictions, Seed::new(self.audit.seed), &mut |found| {
                if let Some(spectator) = &self.audit.spectator {
                    let wins = found.backroutes.iter().map(|found| found.solution.clone());
                    spectator.glimpse().wins = wins.collect();
                }
                meter.goes_on(found.steps, found.backroutes.len())
            });
        (audited.steps, audited.seconds) = (steps, seconds(meter.elapsed()));
        audited.interrupted = meter.interrupted;

        backroutes.retain(|found| self.is_verified(&found.solution));
        backroutes.sort_by_key(|found| found.solution.assignments.len());
        let catches = backroutes.into_iter().map(|found| Catch {
            solution: found.solution.clone(),
            summary: found.summary.clone(),
            backroute: Some(found),
        });
        let catches: Vec<Catch> = catches.collect();
        let best = || records.best().iter().filter(|win| self.is_verified(win));
        let shortest = (0..self.wins.len())
            .map(|index| self.wins[index].1.assignments.len() - intent.spare_count(index))
            .min();
        let variant =
            leanest.filter(|win| Some(win.assignments.len()) < shortest && self.is_verified(win));

        let replaced = (1..=catches.len()).map(|number| Series::BACKROUTES.file(number, "txt"));
        let replaced =
            replaced.chain(best().map(|win| Series::AUDITED_BEST.file(win.saved, "txt")));
        let replaced = replaced.chain(variant.iter().map(|_| Series::VARIANTS.file(1, "txt")));
        let series = [Series::BACKROUTES, Series::INTENDED, Series::VARIANTS, Series::AUDITED_BEST];
        self.folder.clear(&series, &[REPORT], &replaced.collect::<Vec<_>>())?;
        self.publish(Series::BACKROUTES, &catches, audited)?;
        let write = |name: String, win: &Solution| {
            let text = self.game.record(&win.assignments, Some(win.won_at), &self.folder.path);
            self.folder.write(&name, text)
        };
        for win in best() {
            let replay = write(Series::AUDITED_BEST.file(win.saved, "txt"), win)?;
            audited.best.push(Best { route: win.into(), replay });
        }
        audited.notes = self.notes(intent);
        if let Some(win) = variant {
            let (route, replay) =
                (Route::from(&win), write(Series::VARIANTS.file(1, "txt"), &win)?);
            let (count, skills) = (counted(route.skill_count(), "skill"), route.skill_list());
            audited.notes.push(format!("your route can be won with {count} ({skills}): {replay}"));
        }
        self.draw_intended(audited)
    }

    fn notes(&self, intent: &Intent<G::Rules>) -> Vec<String> {
        let (rules, mut notes) = (self.game.rules(), Vec::new());
        let start = rules.start();
        for (index, (case, _)) in self.wins.iter().enumerate() {
            let spare = intent.spare_steps(index).join(", ");
            let who =
                if self.wins.len() == 1 { "your replay".into() } else { portable(&case.path) };
            notes.extend((!spare.is_empty()).then(|| format!("{who} also wins without {spare}")));
        }
        let unused = Skill::ALL.iter().filter_map(|&skill| {
            let uses = |win: &Solution| win.assignments.iter().filter(|a| a.skill == skill).count();
            let most = self.wins.iter().map(|(_, win)| uses(win)).max()?;
            match rules.supply(&start, skill) {
                UNLIMITED => Some(format!("{skill} (unlimited)")),
                supply => {
                    (supply as usize > most).then(|| format!("{skill} ×{}", supply as usize - most))
                }
            }
        });
        let unused = unused.collect::<Vec<_>>().join(", ");
        notes.extend((!unused.is_empty()).then(|| format!("spare skills: {unused}")));
        let saved = self.wins.iter().map(|(_, win)| win.saved_in_the_end(rules)).min().unwrap_or(0);
        let required = rules.layout().required;
        notes.extend((saved > required).then(|| {
            let verb = if required == 1 { "is" } else { "are" };
            format!(
                "spare {}: your route saves {saved}, and {required} {verb} required",
                G::LEMMINGS
            )
        }));
        notes
    }

    fn draw_intended(&self, audited: &mut Audited) -> Result<(), FileError> {
        let easel = Easel::new(self.game, self.level, Size::Full);
        let won = audited.intended.iter_mut().filter(|own| own.verdict.status == Status::Won);
        for ((number, own), (case, _)) in
            (1..).zip(won).zip(&self.wins).filter(|_| self.audit.pictures)
        {
            let story = Story::of(self.game, &case.text);
            let png = easel.story(&story, &format!("intended · {}", story.summary()));
            let png = png.map_err(|error| FileError::new(self.level, error))?;
            own.picture = Some(self.folder.write(&Series::INTENDED.file(number, "png"), png)?);
        }
        Ok(())
    }
}
