//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use misaligned_capture::encode::FrameRate;
use misaligned_preset::parse_number;
use misaligned_stage::Size;

use crate::{
    preset::LevelChoice,
    ramp::{Ramp, Series},
};

/// The effects lab. With no command, it opens a window.
#[derive(Parser)]
#[command(
    name = "misaligned-effects",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "MISALIGNED_SHOT=NAME takes one shot in place of opening the window, and writes it to \
                  MISALIGNED_SHOT_PATH, which follows the rules of -o, or to NAME.png.\n\n\
                  Exit codes: 1 a difference was found, 2 bad input, 3 the environment."
)]
pub struct Cli {
    /// A built-in preset, a preset file, or a PNG that the lab wrote [default: both]
    pub preset: Option<String>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the names of the built-in shots
    List,
    /// Print a whole preset, with its base applied and every key explained
    Show {
        /// A built-in preset, a shot name, a preset file or a PNG
        preset: String,
    },
    /// Print every key of a preset as Markdown, with its default, range, unit and help
    Tunables,
    /// Write a picture of each name
    Shot(Shot),
    /// Write one picture with a tile for each name and value
    Sheet(Sheet),
    /// Write an animated PNG, a GIF or a folder of frames
    Film(Film),
    /// Write a page that shows every terminal effect, and its pictures
    Gallery {
        /// The folder for gallery.md and gallery/
        dir: PathBuf,
    },
    /// Draw a folder of pictures again, and report those that have changed
    Check(Check),
}

#[derive(Args)]
pub struct Shot {
    /// Shot names, as `list` prints them, preset files, or PNGs that the lab wrote
    #[arg(required_unless_present = "all", conflicts_with = "all")]
    pub names: Vec<String>,
    /// Every name that `list` prints
    #[arg(long)]
    pub all: bool,
    /// A .png, .jpg or .gif file, a directory, or - for a PNG on standard output
    #[arg(short, long, value_name = "PATH", default_value = ".")]
    pub output: PathBuf,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Sheet {
    /// Shot names or preset files. Several stand side by side
    #[arg(required = true)]
    pub names: Vec<String>,
    /// A .png, .jpg or .gif file, a directory, or - for a PNG on standard output
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// Any numeric preset key, or time, distance, amount or rate. With one name the first runs
    /// across; all others run down
    #[arg(long, value_name = "KEY=FROM:TO:TILES")]
    pub vary: Vec<Series>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Film {
    /// Shot names or preset files. Several stand side by side
    #[arg(required = true)]
    pub names: Vec<String>,
    /// An animated .png or a .gif file, a directory of frames, or - for a PNG on standard output
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// The length of the film
    #[arg(long, default_value_t = 4.0, allow_negative_numbers = true, value_parser = parse_number)]
    pub seconds: f64,
    /// Frames per second, from 1 to 1000; it may be fractional, such as 29.97
    #[arg(long, default_value = "30", allow_negative_numbers = true)]
    pub fps: FrameRate,
    /// Any numeric preset key, or time, distance, amount or rate, from the first frame to the last
    #[arg(long, value_name = "KEY=FROM:TO")]
    pub ramp: Vec<Ramp>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Check {
    /// The references of the built-in shots, or any folder of PNGs that the lab wrote
    #[arg(default_value = "shots")]
    pub dir: PathBuf,
    /// Replace the pictures that are missing or have changed
    #[arg(long)]
    pub update: bool,
}

/// What `shot`, `sheet` and `film` share. Flags win over `--set`, and that over the name.
#[derive(Args, Default)]
#[command(next_help_heading = "Picture")]
pub struct Options {
    /// Pixels in each picture or tile [default: 960x540]
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// The effect time, in seconds [default: 2]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = parse_number)]
    pub time: Option<f64>,
    /// Picks the details that are left to chance
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// close, medium, far or auto
    #[arg(long, value_name = "L")]
    pub level: Option<LevelChoice>,
    /// The camera's orbit radius, in metres
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = parse_number)]
    pub distance: Option<f64>,
    /// Every amount and residue, from 0 to 1. 0 leaves the bare stage
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = parse_number)]
    pub amount: Option<f64>,
    /// Every rate and emission, from 0 to 1
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = parse_number)]
    pub rate: Option<f64>,
    /// The number of machines
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub roots: Option<String>,
    /// Any preset key, as `show` prints them
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Print a line of JSON for each picture, with what was drawn
    #[arg(long)]
    pub stats: bool,
}
