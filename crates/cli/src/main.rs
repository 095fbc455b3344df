//! The `formicary` program.

fn main() -> std::process::ExitCode {
    formicary_cli::run(std::env::args_os()).into()
}
