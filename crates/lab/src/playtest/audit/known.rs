//! "Did my fix work?": earlier findings, tried again as they are and retimed.

use formicary_playtest::{Intent, Mender, Solution};
use formicary_search::Seed;

use super::{AuditStatus, Audited, Catch, Known, Sitting, report};
use crate::files::FileError;
use crate::playtest::budget::{Meter, seconds};
use crate::playtest::case::Case;
use crate::playtest::folder::Series;
use crate::playtest::game::{Editable, play_through};
use crate::playtest::{Library, Progress, counted, portable};

impl<G: Editable> Sitting<'_, G> {
    /// Without an `intent`, any win counts. The findings share the level's budget.
    pub(super) fn retry(
        &self,
        intent: Option<&Intent<G::Rules>>,
        library: &Library,
        findings: &[Case],
        audited: &mut Audited,
        go_on: &mut dyn FnMut(Progress) -> bool,
    ) -> Result<(), FileError> {
        let (mut known, mut catches) = (Vec::new(), Vec::new());
        for (done, case) in findings.iter().enumerate() {
            let routes = catches.len();
            let mut ask = |Progress { spent, .. }| {
                go_on(Progress { spent: (done as f64 + spent) / findings.len() as f64, routes })
            };
            let mut meter = Meter::start(self.audit.limit.split(findings.len()), &mut ask);
            let (verdict, win) = play_through(self.game, &case.text);
            let (win, message) = match win {
                Some(win) if intent.is_some_and(|intent| intent.includes(&win)) => {
                    (None, "wins, but is an intended solution".to_owned())
                }
                Some(win) => (Some(win), "still wins as it is".to_owned()),
                None if verdict.status.is_loss() => {
                    self.retime(intent, library, case, &mut meter, &mut audited.steps)
                }
                None => {
                    let cause = verdict.message.unwrap_or(super::NEEDS_MORE.into());
                    audited.status = AuditStatus::Invalid;
                    audited.message = Some(format!("{}: {cause}", portable(&case.path)));
                    continue;
                }
            };
            audited.seconds += seconds(meter.elapsed());
            audited.interrupted |= meter.interrupted;
            let replay = portable(&case.path);
            let catch = win.map(|win| {
                let backroute = intent.and_then(|intent| intent.judge(&win.assignments));
                let how = backroute
                    .as_ref()
                    .map_or(String::new(), |found| format!("; it {}", found.summary));
                let solution = backroute.as_ref().map_or(win, |found| found.solution.clone());
                Catch { solution, summary: format!("{replay} {message}{how}"), backroute }
            });
            known.push(Known { replay, open: catch.is_some(), message });
            catches.extend(catch.filter(|catch| self.is_verified(&catch.solution)));
        }
        audited.known = Some(known);
        let replaced = (1..=catches.len()).map(|number| Series::STILL_OPEN.file(number, "txt"));
        self.folder.clear(
            &[Series::STILL_OPEN],
            &[report::KNOWN],
            &replaced.collect::<Vec<_>>(),
        )?;
        self.publish(Series::STILL_OPEN, &catches, audited)
    }

    fn retime(
        &self,
        intent: Option<&Intent<G::Rules>>,
        library: &Library,
        case: &Case,
        meter: &mut Meter,
        steps: &mut u64,
    ) -> (Option<Solution>, String) {
        let mut mender =
            case.mender(self.game, library, self.level, Seed::new(self.audit.seed)).retiming_only();
        if let Some(intent) = intent {
            mender = Mender::against(mender, intent);
        }
        loop {
            mender.round();
            if mender.is_done() || mender.mended().is_some() || !meter.goes_on(mender.steps(), 0) {
                break;
            }
        }
        *steps += mender.steps();
        match mender.mended() {
            Some(mended) => {
                let changed = counted(mended.changed, "assignment");
                (Some(mended.solution.clone()), format!("still wins with {changed} retimed"))
            }
            None => (None, "loses, and no retiming that wins was found".into()),
        }
    }
}
