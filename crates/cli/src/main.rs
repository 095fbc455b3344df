//! The `formicary` program. Each command translates its arguments, calls `formicary_lab` and prints.

mod bot;
mod console;
mod flags;
mod harvest;
mod levels;
mod show;
mod solve;
mod study;
mod verify;
mod waves;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use console::Answer;
use flags::Shared;

/// Ant-colony and evolutionary AI for people who make games.
///
/// With no input, each command runs on a built-in example. The exit status is 0 for yes, 1 if the
/// command ran and the answer is no, and 2 for bad input or usage.
#[derive(Parser)]
#[command(name = "formicary", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: Shared,
}

#[derive(Subcommand)]
enum Command {
    /// Solve levels from nothing, and write a replay and a picture of each distinct route
    Solve(solve::Arguments),
    /// Play replays, and give the game's own verdict on each
    Verify(verify::Arguments),
    /// Draw levels and replays, as pictures or animations
    Show(show::Arguments),
    /// Run RTS harvesters that explore and haul without knowing the map
    Harvest(harvest::Arguments),
    /// Evolve a shooter's enemy waves to fit the player
    Waves(waves::Arguments),
    /// Evolve a navigation bot, and test it on fields that it has not seen
    Bot(bot::Arguments),
    /// Repeat experiments and compare methods, with statistics
    Study(study::Arguments),
}

fn run(Arguments { command, shared }: Arguments) -> anyhow::Result<Answer> {
    shared.start_threads()?;
    match command {
        Command::Solve(arguments) => solve::run(&arguments, &shared),
        Command::Verify(arguments) => verify::run(&arguments, &shared),
        Command::Show(arguments) => show::run(&arguments, &shared),
        Command::Harvest(arguments) => harvest::run(&arguments, &shared),
        Command::Waves(arguments) => waves::run(&arguments, &shared),
        Command::Bot(arguments) => bot::run(&arguments, &shared),
        Command::Study(arguments) => study::run(&arguments, &shared),
    }
}

fn main() -> ExitCode {
    run(Arguments::parse()).unwrap_or_else(console::error).into()
}
