//! `formicary repair`: stale replays, mended and relinked.

use std::path::{Path, PathBuf};

use clap::Args;
use formicary_lab::lix::example;
use formicary_lab::playtest::{Progress, Repair, RepairStatus, Repaired, Wanted, counted};

use crate::console::{self, Answer};
use crate::flags::{Budget, Shared};
use crate::levels::{self, LixRoot};

#[derive(Args)]
pub struct Arguments {
    /// Replay files, or folders of them; they are left as they are [default: the built-in example]
    #[arg(value_name = "REPLAY|DIR")]
    replays: Vec<PathBuf>,
    /// Repair the replays for this level, whichever they name
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    /// Write replays and the report only
    #[arg(long)]
    no_pictures: bool,
    #[command(flatten)]
    lix_root: LixRoot,
}

pub fn run(arguments: &Arguments, shared: &Shared) -> anyhow::Result<Answer> {
    let out = shared.out_folder("repair");
    let install = example::install_with_stale_replays;
    let mut given =
        arguments.lix_root.gather(&arguments.replays, Wanted::Replays, &out, install)?;
    if given.is_example {
        // Inside the example's installation, its replays find their levels without --lix-root.
        let folder = Path::new(levels::EXAMPLE).join("repaired");
        for input in &mut given.inputs {
            input.name = folder.join(input.name.file_name().unwrap_or_default());
        }
    }
    let mut repair = Repair::new(&given.library, given.inputs, arguments.budget.limit(), out);
    (repair.level, repair.seed) = (arguments.level.clone(), shared.seed);
    repair.pictures = !arguments.no_pictures;

    let (mut answer, mut results) = (given.answer, Vec::new());
    let bar = console::progress(1000 * repair.replays.len() as u64);
    for (done, input) in (0..).zip(&repair.replays).take_while(|_| !console::interrupted()) {
        bar.set_message(console::inert(input.path.display()));
        let result = repair.replay(&given.library, input, &mut |Progress { spent, .. }| {
            bar.set_position(1000 * done + (1000.0 * spent) as u64);
            !console::interrupted()
        })?;
        answer = answer.max(bar.suspend(|| print(&result, shared))?);
        results.push(result);
    }
    drop(bar);
    if results.len() < repair.replays.len() {
        answer = answer.max(Answer::No);
    }
    // A mistyped path must not cost the report of the run before.
    if results.iter().any(|result| !result.is_bad_input) {
        let count = |status| results.iter().filter(|result| result.status == status).count();
        console::note(format!(
            "\n{}: {} ok, {} repaired, {} not repaired. Open {}",
            counted(results.len(), "replay"),
            count(RepairStatus::Ok),
            count(RepairStatus::Repaired),
            count(RepairStatus::NotRepaired),
            repair.write_report(&results)?
        ));
    }
    Ok(answer)
}

fn print(result: &Repaired, shared: &Shared) -> anyhow::Result<Answer> {
    let Repaired { replay, status, message, is_bad_input, .. } = result;
    result.warnings.iter().for_each(console::warn);
    if shared.json {
        console::json(result)?;
    } else {
        console::line(format!("{status:13} {replay}"))?;
        let written = result.repaired.as_ref().map(|path| format!("written to {path}"));
        for line in
            result.changes.iter().chain(&written).chain(message.iter().filter(|_| !is_bad_input))
        {
            console::line(format!("  {line}"))?;
        }
    }
    Ok(match message {
        Some(message) if *is_bad_input => console::error(anyhow::anyhow!("{replay}: {message}")),
        _ if *status == RepairStatus::NotRepaired => Answer::No,
        _ => Answer::Yes,
    })
}
