//! The tunables and the files that the tests share.

use std::{fs, path::PathBuf};

use misaligned_preset::{Library, PresetError, Rgb, choices, data_tunable, tunables};
use proptest::test_runner::{Config, RngSeed};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

choices! {
    /// A set of lights.
    #[derive(Default)]
    pub enum Rig {
        /// Even light.
        #[default]
        Bright = "bright",
        /// One lamp.
        Dark = "dark",
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub effect: String,
    pub opacity: f32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stack(pub Vec<Layer>);

data_tunable!(Stack);

tunables! {
    pub struct Scene {
        /// Seeds every random choice.
        pub seed: u64 = 1, 0..=u64::MAX;
        /// The camera.
        pub camera: Camera = Camera { distance: 4.0, ..Camera::default() };
        /// A caption.
        pub title: String = String::new();
        /// Which lights are on.
        pub rig: Rig = Rig::Bright;
        /// Whether time repeats.
        pub r#loop: bool = false;
        /// What the screen shows.
        pub layers: Stack = Stack(Vec::new());
        /// Where the flow runs.
        pub route: Vec<[f32; 2]> = vec![[0.1, 0.3]];
        /// The art.
        pub look: Look = Look::default();
    }

    #[derive(Copy)]
    pub struct Camera {
        /// Radius of the orbit.
        pub distance: f64 = 6.0, 0.1..=500.0, "m";
        /// The point it looks at.
        pub focus: [f32; 3] = [0.0, 0.2, 0.0], -100.0..=100.0, "m";
        /// Offset on screen.
        pub shift: [f32; 2] = [0.0, 0.0], -1.0..=1.0;
    }

    pub struct Look {
        /// The liquid.
        pub thought: Thought = Thought::default();
    }

    pub struct Thought {
        /// Width of the flow,
        ///   at full amount.
        #[serde(alias = "breadth")]
        pub width: f32 = 0.3, 0.05..=2.0, "m";
        /// Resistance to flow.
        pub viscosity: f32 = 0.2, 0.0..=0.7;
        /// Frames in a bake.
        pub frames: u32 = 12, 8..=16;
        /// The body colour.
        pub ivory: Rgb = Rgb::hex(0xF2EAD8);
    }
}

pub const LIBRARY: Library = Library {
    built_ins: &[
        (
            "liquid",
            "seed = 7\n[look.thought]\nwidth = 0.5\nframes = 9",
        ),
        ("night", "base = 'liquid'\nrig = 'dark'"),
    ],
    includes: &["look"],
};

/// The same cases on every run.
pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A temporary folder of presets.
pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.path(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn load(&self, name: &str) -> Result<Scene, PresetError> {
        LIBRARY.load(self.path(name).to_str().unwrap())
    }

    /// The message from loading `name`, with paths relative to the folder.
    pub fn error(&self, name: &str) -> String {
        let message = self.load(name).unwrap_err().to_string();
        message.replace(self.path("").to_str().unwrap(), "")
    }
}
