//! The effects lab: a window to judge effects in, and a harness that writes them to pictures.
//!
//! It reaches the effects only through the library's public API, as a game does.

mod cli;
mod harness;
mod origin;
mod preset;
mod ramp;
mod recipe;
mod request;
mod scene;
mod window;

use std::{env, process::ExitCode};

use clap::Parser;
use misaligned_stage::{Failure, output::print};

use cli::{Cli, Command};
use request::Request;

fn main() -> ExitCode {
    #[expect(unsafe_code, reason = "it changes environment variables")]
    // SAFETY: no other thread has been started.
    unsafe {
        misaligned_capture::hush_driver();
        misaligned_stage::window::prefer_x11();
    }
    Failure::report(run(Cli::parse()))
}

fn run(cli: Cli) -> Result<(), Failure> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    match cli.command {
        Some(Command::List) => {
            print(&(request::shot_names().collect::<Vec<_>>().join("\n") + "\n"))
        }
        Some(Command::Show { preset }) => print(&misaligned_preset::try_to_toml(
            &Request::named(&preset)?.preset,
            &preset,
        )?),
        Some(Command::Tunables) => print(&preset::reference()),
        Some(Command::Shot(shot)) => harness::shot(&shot),
        Some(Command::Sheet(sheet)) => harness::sheet(&sheet),
        Some(Command::Film(film)) => harness::film(&film),
        Some(Command::Gallery { dir }) => harness::gallery(&dir),
        Some(Command::Check(check)) => harness::check(&check),
        None => match (cli.preset, variable("MISALIGNED_SHOT")) {
            (None, Some(name)) => harness::one_shot(
                &name.to_string_lossy(),
                variable("MISALIGNED_SHOT_PATH").map(Into::into),
            ),
            (preset, _) => window::open(preset.as_deref().unwrap_or("both")),
        },
    }
}
