//! Finds and runs the programs.

use std::{
    collections::HashMap,
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
    sync::LazyLock,
};

use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

/// The root of this checkout. Several may share one build, so it is found at run time.
pub fn repository() -> PathBuf {
    env::current_dir().unwrap().parent().unwrap().into()
}

/// The path of each program in the workspace, by name, as Cargo reports it. The arguments select
/// the same build as `scripts/test`, so after that nothing is compiled.
static EXECUTABLES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "test",
        "--locked",
        "--workspace",
        "--no-run",
        "--message-format=json",
    ]);
    let [messages, _] = texts(&mut cargo, 0);
    json_lines(&messages)
        .iter()
        .filter(|artifact| artifact["profile"]["test"] == false)
        .filter_map(|artifact| {
            let name = artifact["target"]["name"].as_str()?;
            Some((name.into(), artifact["executable"].as_str()?.into()))
        })
        .collect()
});

/// An empty folder to run programs in, with no display.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(&EXECUTABLES[program]);
        command.current_dir(self.0.path());
        command.env("XDG_STATE_HOME", self.path("state"));
        for variable in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "MISALIGNED_SHOT",
            "MISALIGNED_SHOT_PATH",
            "NODEVICE_SELECT",
        ] {
            command.env_remove(variable);
        }
        command
    }

    /// The lab, with arguments that are parted by spaces.
    pub fn lab(&self, line: &str) -> Command {
        let mut command = self.command("misaligned-effects");
        command.args(line.split_whitespace());
        command
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn picture(&self, name: &str) -> RgbImage {
        image::load_from_memory(&self.bytes(name))
            .unwrap()
            .into_rgb8()
    }

    pub fn is_empty(&self) -> bool {
        fs::read_dir(self.0.path()).unwrap().next().is_none()
    }
}

pub trait Run {
    /// Runs it to its end, and returns its stdout. Success has to be free of warnings.
    fn succeeds(&mut self) -> String;

    /// Runs it to its end, and returns its stderr.
    fn exits(&mut self, code: i32) -> String;
}

fn texts(command: &mut Command, code: i32) -> [String; 2] {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(
        status.code(),
        Some(code),
        "{:?}\n{stderr}",
        command.get_args().collect::<Vec<&OsStr>>()
    );
    [stdout, stderr]
}

impl Run for Command {
    fn succeeds(&mut self) -> String {
        let [stdout, stderr] = texts(self, 0);
        assert!(
            !["WARN", "ERROR", "error"]
                .iter()
                .any(|word| stderr.contains(word)),
            "{stderr}"
        );
        stdout
    }

    fn exits(&mut self, code: i32) -> String {
        let [_, stderr] = texts(self, code);
        assert!(!stderr.contains("panicked"), "{stderr}");
        stderr
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Renders the text of each preset, all in one process. Returns each picture with its stats.
pub fn render(size: &str, presets: &[String]) -> Vec<(RgbImage, Value)> {
    let desk = Desk::new();
    let mut command = desk.lab(&format!("shot --stats --size {size} -o out"));
    for (index, preset) in presets.iter().enumerate() {
        desk.write(&format!("{index}.toml"), preset);
        command.arg(format!("{index}.toml"));
    }
    let stats = json_lines(&command.succeeds());
    (0..presets.len())
        .map(|index| desk.picture(&format!("out/{index}.png")))
        .zip(stats)
        .collect()
}

/// The lines of a preset that set every amount.
pub fn amounts(amount: f32) -> String {
    format!("thought.amount = {amount}\nexposure.amount = {amount}\nexposure.residue = {amount}\n")
}
