use std::process::ExitCode;

use misaligned_capture::{CaptureError, output::OutputError};
use misaligned_preset::{KeyError, PresetError};

/// Why the program stops, in one message.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// `check` found a difference.
    #[error("{0}")]
    Changed(String),
    /// The command line or a preset is wrong.
    #[error("{0}")]
    Input(String),
    /// The machine cannot do what was asked.
    #[error("{0}")]
    Environment(String),
}

impl Failure {
    /// Says what went wrong, if anything did, and gives the code to exit with.
    pub fn report(result: Result<(), Self>) -> ExitCode {
        let Err(failure) = result else {
            return ExitCode::SUCCESS;
        };
        crate::output::tell(format_args!("error: {failure}"));
        ExitCode::from(match failure {
            Self::Changed(_) => 1,
            Self::Input(_) => 2,
            Self::Environment(_) => 3,
        })
    }
}

impl From<CaptureError> for Failure {
    fn from(error: CaptureError) -> Self {
        Self::Environment(error.to_string())
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        match error {
            OutputError::Unsupported(message) => Self::Input(message),
            OutputError::Write { .. } => Self::Environment(error.to_string()),
        }
    }
}

impl From<PresetError> for Failure {
    fn from(error: PresetError) -> Self {
        Self::Input(error.to_string())
    }
}

impl From<KeyError> for Failure {
    fn from(error: KeyError) -> Self {
        Self::Input(error.to_string())
    }
}
