//! The game.

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, Parser, Subcommand, value_parser};
use misaligned_bevy::{look_file::WatchedLook, shot, view::View, window};
use misaligned_capture::output::{Output, check_stats_conflict};
use misaligned_core::{MachineId, Sim};
use misaligned_preset::parse_number;
use misaligned_stage::{Failure, Size};

/// By this tick the routes have filled, and the built-in basement has its jam.
const OPENING_TICK: u64 = 600;

/// The most ticks, times machines, that a shot may run first.
const MAX_WORK: u64 = 100_000_000;

/// B1, the Basement. With no command, it opens a window.
#[derive(Parser)]
#[command(name = "misaligned-bevy", version)]
struct Cli {
    /// Generate a floor of this many machines, in place of the built-in basement
    #[arg(long, global = true, value_name = "N")]
    machines: Option<usize>,
    /// A look, or a lab preset whose look to use. It is reloaded when it changes
    #[arg(long, global = true, value_name = "FILE")]
    look: Option<PathBuf>,
    /// Picks the generated floor, and where people start
    #[arg(long, global = true, value_name = "N", default_value_t = 7)]
    seed: u64,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a picture, without a window
    Shot(Shot),
}

#[derive(Args)]
struct Shot {
    /// A .png, .jpg or .gif file, a directory for basement.png, or - for a PNG on standard output
    #[arg(short, long, value_name = "PATH", default_value = ".")]
    output: PathBuf,
    /// The Sim's tick, of which there are ten a second
    #[arg(long, value_name = "N", default_value_t = OPENING_TICK)]
    tick: u64,
    /// Pixels in the picture [default: 960x540]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The orbit radius in metres, from 0.2 to 10000 [default: the whole floor]
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = parse_number)]
    distance: Option<f64>,
    /// The machine that a near camera looks at, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    machine: u32,
    /// Print a line of JSON with what was drawn
    #[arg(long)]
    stats: bool,
}

fn main() -> ExitCode {
    #[expect(unsafe_code, reason = "it sets an environment variable")]
    // SAFETY: no other thread has been started.
    unsafe {
        misaligned_capture::hush_driver();
    }
    Failure::report(run(Cli::parse()))
}

fn run(cli: Cli) -> Result<(), Failure> {
    let look = cli.look.as_deref().map(WatchedLook::open).transpose()?;
    let mut sim = match cli.machines {
        Some(count) => Sim::with_machines(count, cli.seed)
            .map_err(|error| Failure::Input(error.to_string()))?,
        None => Sim::basement(cli.seed),
    };
    let Some(Command::Shot(shot)) = cli.command else {
        sim.run(OPENING_TICK);
        return window::open(sim, look);
    };

    let machines = sim.layout().machines.len();
    let last_tick = MAX_WORK / machines as u64;
    if shot.tick > last_tick {
        return Err(Failure::Input(format!(
            "--tick {} is past the limit, which is {last_tick} for {machines} machines",
            shot.tick
        )));
    }
    if shot.machine as usize > machines {
        return Err(Failure::Input(format!(
            "there is no machine {}; the floor has {machines}",
            shot.machine
        )));
    }
    let view = match shot.distance {
        None => View::of_floor(sim.layout()),
        Some(distance @ 0.2..=10_000.0) => View::at_distance(
            sim.layout(),
            MachineId(shot.machine as usize - 1),
            distance as f32,
        ),
        Some(distance) => {
            return Err(Failure::Input(format!(
                "--distance {distance} is not from 0.2 to 10000"
            )));
        }
    };
    check_stats_conflict(&shot.output, shot.stats)?;
    let output = Output::new(&shot.output)?;
    sim.run(shot.tick);
    shot::write(
        &mut shot::capture(sim, look, view)?,
        &output,
        shot.size.unwrap_or_default(),
        shot.stats,
    )
}
