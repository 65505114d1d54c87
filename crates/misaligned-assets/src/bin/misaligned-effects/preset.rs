//! Everything that decides a picture: the look, which ships in a game, and the lab's demo scene.

mod data;

use misaligned_assets::{EffectLook, Level, Rgb, terminal::Terminal};
use misaligned_preset::{KeyError, Library, choices, set_number, tunables};

pub use data::{ROUTE_REACH, RootPhase, Route};

/// The built-in presets, in the order of their number keys.
pub const LIBRARY: Library = Library {
    built_ins: &[
        ("liquid", include_str!("presets/liquid.toml")),
        ("dust", include_str!("presets/dust.toml")),
        ("both", include_str!("presets/both.toml")),
        ("stress", include_str!("presets/stress.toml")),
        ("terminal", include_str!("presets/terminal.toml")),
        ("gestures", include_str!("presets/gestures.toml")),
        ("building", include_str!("presets/building.toml")),
        ("level", include_str!("presets/level.toml")),
    ],
    includes: &["look"],
};

choices! {
    /// A forced level, or none.
    pub enum LevelChoice {
        /// Forces the close level.
        Close = "close",
        /// Forces the medium level.
        Medium = "medium",
        /// Forces the far level.
        Far = "far",
        /// Leaves it to the camera's distance.
        Auto = "auto",
    }

    /// What stands on the stage.
    pub enum Layout {
        /// A source, a sink and a vent.
        Machine = "machine",
        /// A vessel, a pour, a corner, a climb, a shared pool and a trail.
        Gestures = "gestures",
        /// Three monitors on a desk.
        Desk = "desk",
        /// Machines with all three materials, each under a load of its own.
        Building = "building",
        /// Stairs, slopes, rough ground, a table, walls and a branching network, as surfaces.
        Level = "level",
    }

    /// How the stage is lit.
    pub enum Rig {
        /// A clinical room.
        Bright = "bright",
        /// A dark room with one lamp.
        Dark = "dark",
    }

    /// How light becomes colour on screen.
    pub enum Tonemapper {
        /// Khronos PBR Neutral, which keeps colours as authored.
        Neutral = "neutral",
        /// Bevy's default.
        TonyMcMapface = "tony-mc-mapface",
        /// AgX.
        Agx = "agx",
        /// Fitted ACES.
        Aces = "aces",
        /// None.
        Linear = "linear",
    }
}

impl LevelChoice {
    pub fn forced(self) -> Option<Level> {
        Level::ALL.get(self as usize).copied()
    }
}

tunables! {
    /// A whole preset.
    pub struct Preset {
        /// Picks the details that are left to chance.
        pub seed: u64 = 7, 0..=9_223_372_036_854_775_807, "";
        /// The effect time of a shot, and of a film's first frame.
        pub time: f64 = 2.0, 0.0..=1e9, "s";
        /// Forces every root to one level.
        pub level: LevelChoice = LevelChoice::Auto;
        /// What stands on the stage.
        pub layout: Layout = Layout::Machine;
        /// How many times the layout is repeated.
        pub roots: u32 = 1, 1..=100_000, "machines";
        /// Where the liquid had got to when a picture was taken in the window, after changes of rate
        /// or route. The lab writes it.
        pub phases: Vec<RootPhase> = Vec::new();
        /// The demo readouts of the liquid.
        pub thought: ThoughtInputs = ThoughtInputs::default();
        /// The demo readouts of the dust.
        pub exposure: ExposureInputs = ExposureInputs::default();
        /// What the main monitor shows.
        pub terminal: Terminal = Terminal::default();
        /// The orbit camera.
        pub camera: Orbit = Orbit::default();
        /// The set and its light.
        pub stage: Stage = Stage::default();
        /// What ships in a game.
        pub look: EffectLook = EffectLook::default();
    }

    /// The demo readouts of the liquid.
    pub struct ThoughtInputs {
        /// Whether the stage has liquid.
        pub enabled: bool = true;
        /// How much is in the pools and on the route.
        pub amount: f32 = 0.7, 0.0..=1.0, "";
        /// How fast it runs: slugs, then a rivulet, then the sheet.
        pub rate: f32 = 0.8, 0.0..=1.0, "";
        /// Forward at 0 and above, backward below. Ramp it through 0 to film a reversal.
        pub direction: f32 = 1.0, -1.0..=1.0, "";
        /// Moves amount from the sinks to the sources, as a jam does. Below 0 it drains them.
        pub backlog: f32 = 0.0, -1.0..=1.0, "";
        /// A machine's source pool, the corners of its flow, and its sink pool, in metres.
        pub route: Route = Route::default();
    }

    /// The demo readouts of the dust.
    pub struct ExposureInputs {
        /// Whether the stage has dust.
        pub enabled: bool = true;
        /// How much is in the air.
        pub amount: f32 = 0.6, 0.0..=1.0, "";
        /// How much of that the vent throws up, and how high.
        pub emission: f32 = 0.7, 0.0..=1.0, "";
        /// How much has settled.
        pub residue: f32 = 0.65, 0.0..=1.0, "";
        /// The wind.
        pub wind: [f32; 3] = [0.48, 0.0, 0.03], -20.0..=20.0, "m/s";
    }

    /// The orbit camera.
    pub struct Orbit {
        /// The orbit radius.
        pub distance: f32 = 4.15, 0.2..=10_000.0, "m";
        /// The turn about the focus. At 0 the camera faces the back wall.
        pub yaw: f32 = 0.0, -360.0..=360.0, "°";
        /// The angle above the floor.
        pub pitch: f32 = 31.0, -5.0..=90.0, "°";
        /// The point that the camera looks at.
        pub focus: [f32; 3] = [0.0, 0.28, 0.15], -10_000.0..=10_000.0, "m";
        /// The angle from the bottom of the picture to its top.
        pub field_of_view: f32 = 45.0, 10.0..=100.0, "°";
        /// Blurs what is nearer or farther than the focus. An orthographic camera stays sharp.
        pub defocus: f32 = 0.0, 0.0..=1.0, "";
        /// Drops perspective, and keeps the size of things at the focus.
        pub orthographic: bool = false;
    }

    /// The set and its light.
    pub struct Stage {
        /// How the stage is lit.
        pub rig: Rig = Rig::Bright;
        /// The strength of the light that casts shadows.
        pub key: f32 = 1.0, 0.0..=10.0, "×";
        /// Its colour.
        pub key_color: Rgb = Rgb::hex(0xFFFBF6);
        /// The strength of the light from all round.
        pub fill: f32 = 1.0, 0.0..=10.0, "×";
        /// The direction that the key light comes from, measured like the camera's yaw.
        pub key_yaw: f32 = 122.0, -360.0..=360.0, "°";
        /// The angle of the key light above the floor.
        pub key_pitch: f32 = 52.0, 5.0..=90.0, "°";
        /// Brightens the picture.
        pub exposure: f32 = 0.0, -8.0..=8.0, "stops";
        /// How light becomes colour on screen.
        pub tonemapper: Tonemapper = Tonemapper::Neutral;
        /// The colour of the floor.
        pub floor: Rgb = Rgb::hex(0xA4AAAF);
    }
}

impl Preset {
    /// Sets a numeric key, or one of the shorthands `distance`, `amount` and `rate`.
    pub fn set_quantity(&mut self, key: &str, value: f64) -> Result<(), KeyError> {
        let keys: &[&str] = match key.to_ascii_lowercase().as_str() {
            "distance" => &["camera.distance"],
            "amount" => &["thought.amount", "exposure.amount", "exposure.residue"],
            "rate" => &["thought.rate", "exposure.emission"],
            _ => &[key],
        };
        keys.iter().try_for_each(|key| set_number(self, key, value))
    }
}

/// The manual's page of tunables.
pub fn reference() -> String {
    format!(
        "# Tunables\n\n\
         Every key of a [preset](presets.md). Those under `look` ship in a game, and the rest \
         are the lab's demo scene.\n`misaligned-effects tunables` prints this page.\n\n{}",
        misaligned_preset::reference::<Preset>()
    )
}
