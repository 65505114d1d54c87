//! Why a command failed, and its exit code.

use std::{io, process::ExitCode};

use misaligned_preset::{KeyError, PresetError};
use misaligned_terminal::{Error, player::PlayError};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{name:?} is neither an effect nor a file; {}", advice(*nearest))]
    UnknownSource {
        name: String,
        nearest: Option<&'static str>,
    },
    #[error(transparent)]
    Preset(#[from] PresetError),
    #[error(transparent)]
    Key(#[from] KeyError),
    #[error(transparent)]
    Screen(#[from] Error),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("cannot read standard input: {0}")]
    Read(io::Error),
    #[error("cannot write to standard output: {0}")]
    Write(io::Error),
}

fn advice(nearest: Option<&str>) -> String {
    match nearest {
        Some(id) => format!("did you mean `{id}`?"),
        None => "`misaligned-terminal list` prints the effects".into(),
    }
}

impl Failure {
    /// 3 for the environment, and 2 for bad input.
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Read(_) | Self::Write(_) | Self::Play(PlayError::Terminal(_)) => 3.into(),
            _ => 2.into(),
        }
    }
}
