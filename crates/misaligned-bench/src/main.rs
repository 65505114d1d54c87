//! Times the effects side by side with their peers, and says which targets are met.

mod coverage;
mod cpu_time;
mod gpu_time;
mod hanabi;
mod machines;
mod rows;
mod scene;

/// The lab's scenes, so that a row measures what `misaligned-effects` shows.
#[path = "../../misaligned-assets/src/bin/misaligned-effects"]
#[expect(
    dead_code,
    unused_imports,
    reason = "the rest serves the lab's window and harness"
)]
mod lab {
    pub mod preset;
    pub mod scene;
}

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, value_parser};
use lab::preset;
use misaligned_bench::{case, report, timing};
use misaligned_stage::{Failure, output};

/// Times the effects side by side with their peers. A missed target is no failure.
#[derive(Parser)]
#[command(name = "misaligned-bench", version)]
struct Cli {
    /// The rows to run [default: all but 13]. Row 13 times the programs on small and large inputs
    #[arg(value_parser = value_parser!(u8).range(1..=14))]
    rows: Vec<u8>,
    /// Print a line of JSON for each case
    #[arg(long)]
    json: bool,
    /// Save an image from each side in this directory
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
}

fn main() -> ExitCode {
    #[expect(unsafe_code, reason = "it sets an environment variable")]
    // SAFETY: no other thread has been started.
    unsafe {
        misaligned_capture::hush_driver();
    }
    Failure::report(run(Cli::parse()))
}

/// The engine and the peers, as they are locked.
fn versions() -> String {
    let lock = include_str!("../../../Cargo.lock");
    let version = |name| {
        let after = lock.split_once(&format!("name = \"{name}\""))?.1;
        Some(format!("{name} {}", after.split('"').nth(1)?))
    };
    let names = [
        "bevy",
        "bevy_hanabi",
        "fast-surface-nets",
        "soft_ratatui",
        "tachyonfx",
    ];
    names
        .into_iter()
        .filter_map(version)
        .collect::<Vec<_>>()
        .join(", ")
}

fn run(mut cli: Cli) -> Result<(), Failure> {
    if cli.rows.is_empty() {
        cli.rows.extend((1..=12).chain([14]));
    }
    let mut session = scene::Session {
        image_directory: cli.pictures,
        ..Default::default()
    };
    if !cli.json {
        output::print(report::HEADING)?;
    }
    for row in cli.rows {
        for case in rows::measure_row(row, &mut session)? {
            output::print(&match cli.json {
                true => report::json(row, &case, session.adapter.as_deref()),
                false => report::line(row, &case),
            })?;
        }
    }
    let adapter = session.adapter.as_deref().unwrap_or("none was used");
    let summary = format!("\nAdapter: {adapter}\nVersions: {}", versions());
    if cli.json {
        output::tell(summary);
        return Ok(());
    }
    output::print(&(summary + "\n"))
}
