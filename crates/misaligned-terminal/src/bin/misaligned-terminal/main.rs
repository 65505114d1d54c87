//! Plays and prints terminal effects.

mod failure;
mod listing;
mod source;

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
    time::Duration,
};

use clap::{Args, Parser};
use failure::Failure;
use misaligned_terminal::{
    AnsiWriter, ColorDepth, EffectId, Size,
    player::{self, Playback},
};
use source::Source;

/// Demoscene effects for the terminal.
#[derive(Parser)]
#[command(name = "misaligned-terminal", version)]
enum Command {
    /// Prints the id of every effect, one to a line
    List {
        /// Describes this effect and its parameters instead
        effect: Option<EffectId>,
        /// Adds what each effect shows, and the plain blocks. This is the default in a terminal
        #[arg(short, long)]
        long: bool,
    },
    /// Plays an effect until you quit. Text piped in becomes its content
    #[command(after_help = listing::keys())]
    Play {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        view: View,
        /// The most frames a second
        #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..=240))]
        fps: u16,
        /// Stops after this long
        #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
        seconds: Option<f64>,
    },
    /// Prints one frame, the same every time
    Frame {
        #[command(flatten)]
        source: Source,
        #[command(flatten)]
        view: View,
    },
}

#[derive(Args)]
struct View {
    /// The grid in cells [default: the window for play, and 80x24 or the preset's for frame]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The time in seconds [default: 0 for play, 2 for frame]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<f64>,
    /// truecolor, 256, 16 or none [default: none under NO_COLOR; else what the terminal offers for
    /// play, and truecolor for frame]
    #[arg(long, value_name = "DEPTH")]
    color: Option<ColorDepth>,
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.ok_or("expected seconds, from 0 to 1000000000")
}

fn run(command: Command) -> Result<(), Failure> {
    match command {
        Command::List {
            effect: Some(effect),
            ..
        } => print(&listing::effect(&effect)),
        Command::List { long, .. } if long || io::stdout().is_terminal() => {
            print(&listing::table())
        }
        Command::List { .. } => print(&listing::ids()),
        Command::Play {
            source,
            view,
            fps,
            seconds,
        } => {
            let (terminal, seed) = source.load()?;
            Ok(player::play(Playback {
                terminal,
                seed,
                start: view.time.unwrap_or(0.0),
                size: view.size,
                fps,
                length: seconds.map(Duration::from_secs_f64),
                depth: view.color.unwrap_or_else(ColorDepth::detect),
            })?)
        }
        Command::Frame { source, view } => frame(&source, &view),
    }
}

fn frame(source: &Source, view: &View) -> Result<(), Failure> {
    let (mut terminal, seed) = source.load()?;
    let mut screen = terminal.screen(seed)?;
    screen.resize(view.size.unwrap_or(terminal.size()));
    if source.reads_stdin() {
        terminal.text =
            player::read_text(io::stdin().lock(), screen.size().rows()).map_err(Failure::Read)?;
    }
    let grid = screen.render(view.time.unwrap_or(2.0), terminal.mood, &terminal.content());
    let usual = if ColorDepth::is_refused() {
        ColorDepth::None
    } else {
        ColorDepth::True
    };
    print(AnsiWriter::new(view.color.unwrap_or(usual)).lines(grid))
}

fn print(text: &str) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    match output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush())
    {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Write(error)),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            // With standard error gone too, the exit code is all that can be said.
            let _ = writeln!(io::stderr(), "error: {failure}");
            failure.exit_code()
        }
    }
}
