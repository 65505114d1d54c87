//! From an id or a preset file, and the flags after it, to a screen's settings.

use std::path::Path;

use clap::Args;
use misaligned_preset::{KeyError, Library, Value, assign, data_tunable, set_text, tunables};
use misaligned_terminal::{EffectId, Terminal};

use crate::failure::Failure;

/// A table that belongs to the lab, and is accepted whatever it holds.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
struct Foreign(Value);

data_tunable!(Foreign);

const UNREAD: Foreign = Foreign(Value::Boolean(false));

tunables! {
    /// The player's view of a preset, which it shares with the lab.
    struct Preset {
        seed: u64 = 0;
        terminal: Terminal = Terminal::default();
        time: Foreign = UNREAD;
        level: Foreign = UNREAD;
        layout: Foreign = UNREAD;
        roots: Foreign = UNREAD;
        thought: Foreign = UNREAD;
        exposure: Foreign = UNREAD;
        camera: Foreign = UNREAD;
        stage: Foreign = UNREAD;
        look: Foreign = UNREAD;
    }
}

/// The lab's built-in presets, which a file may name as its `base`. Here they set nothing.
const LIBRARY: Library = Library {
    built_ins: &[
        ("liquid", ""),
        ("dust", ""),
        ("both", ""),
        ("stress", ""),
        ("terminal", ""),
        ("gestures", ""),
        ("building", ""),
    ],
    includes: &[],
};

#[derive(Args)]
pub struct Source {
    /// An id from `list`, or a preset file
    effect: String,
    /// The seed of everything random [default: 0, or the preset's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// rosedust, nerv, amber, sepia, green, fire or hue
    #[arg(long, value_name = "NAME")]
    palette: Option<String>,
    /// braille, sextant, quadrant, half-block, rim, shade or ascii
    #[arg(long, value_name = "NAME")]
    raster: Option<String>,
    /// The content; `-` reads it from standard input
    #[arg(long)]
    text: Option<String>,
    /// Sets a parameter of the effect; `list EFFECT` prints them
    #[arg(short, long, value_name = "NAME=VALUE")]
    param: Vec<String>,
    /// Sets a key of the preset's [terminal] table, such as mood.arousal=0.8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Source {
    /// The settings and the seed. Later wins: the file, `--set`, the other flags.
    pub fn load(&self) -> Result<(Terminal, u64), Failure> {
        let mut preset = self.preset()?;
        for assignment in &self.set {
            if assignment.starts_with("terminal.") || assignment.starts_with("seed=") {
                assign(&mut preset, assignment)?;
            } else {
                assign(&mut preset.terminal, assignment)?;
            }
        }
        let Preset {
            mut terminal, seed, ..
        } = preset;
        let text = self.text.as_ref().filter(|_| !self.reads_stdin());
        for (key, value) in [
            ("palette", self.palette.as_ref()),
            ("raster", self.raster.as_ref()),
            ("text", text),
        ] {
            if let Some(value) = value {
                set_text(&mut terminal, key, value)?;
            }
        }
        for assignment in &self.param {
            let not_one = || KeyError::NotAnAssignment(assignment.clone());
            let (name, text) = assignment.split_once('=').ok_or_else(not_one)?;
            let value = terminal.effect.info().parse_parameter(name, text)?;
            terminal.params.0.insert(name.to_lowercase(), value);
        }
        Ok((terminal, self.seed.unwrap_or(seed)))
    }

    pub fn reads_stdin(&self) -> bool {
        self.text.as_deref() == Some("-")
    }

    fn preset(&self) -> Result<Preset, Failure> {
        let path = Path::new(&self.effect);
        match self.effect.parse::<EffectId>() {
            Ok(effect) => Ok(Preset {
                terminal: Terminal {
                    effect,
                    ..Terminal::default()
                },
                ..Preset::default()
            }),
            Err(_) if path.exists() || path.extension().is_some() => Ok(LIBRARY.load_file(path)?),
            Err(unknown) => Err(Failure::UnknownSource {
                name: unknown.name,
                nearest: unknown.nearest,
            }),
        }
    }
}
