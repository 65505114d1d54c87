//! What a screen does when it is left alone.

use misaligned_preset::{choices, tunables};

use crate::{
    Layer,
    effects::{swarms::rain, swarms::starfield, transitions::reveal},
    math::{tick, unit},
};

/// The seconds that the scene takes to come.
const SETTLING: f64 = 2.0;
/// The seconds that it takes to go.
const WAKING: f64 = 0.6;

choices! {
    /// What an idle screen shows.
    pub enum AmbientScene {
        /// Whatever it showed before.
        Off = "off",
        /// Falling characters.
        Rain = "rain",
        /// A drifting star map.
        Starfield = "starfield",
    }
}

tunables! {
    /// A screen saver. [`Screen::touch`](crate::Screen::touch) reports activity.
    #[derive(Copy)]
    pub struct Ambient {
        /// What an idle screen gives way to.
        pub scene: AmbientScene = AmbientScene::Off;
        /// How long after the last activity it does so.
        pub idle: f64 = 60.0, 0.1..=86_400.0, "s";
        /// How often the scene changes.
        pub fps: u8 = 12, 10..=15, "Hz";
    }
}

impl Ambient {
    /// The transition to the scene, if there is one.
    pub(crate) fn layer(&self) -> Option<Layer> {
        let scene = match self.scene {
            AmbientScene::Off => return None,
            AmbientScene::Rain => Layer::of(&rain::ENTRY),
            AmbientScene::Starfield => Layer::of(&starfield::ENTRY),
        };
        Some(Layer::of(&reveal::ENTRY).holding([scene]))
    }
}

/// The last activity on a screen, from which the depth of its sleep follows at any time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Activity {
    last: f64,
    /// How deeply the screen slept at that time.
    roused_from: f32,
}

impl Activity {
    pub(crate) fn touch(&mut self, time: f64, ambient: &Ambient) {
        *self = Self {
            last: time,
            roused_from: self.sleep(time, ambient),
        };
    }

    /// From 0, awake, to 1, when the scene alone shows.
    pub(crate) fn sleep(&self, time: f64, ambient: &Ambient) -> f32 {
        if ambient.scene == AmbientScene::Off || time < self.last {
            return 0.0;
        }
        let falling = unit(((time - self.last - ambient.idle) / SETTLING) as f32);
        falling.max(self.roused_from - ((time - self.last) / WAKING) as f32)
    }

    /// The time to draw: `time` itself, or the scene's last tick once the screen is asleep.
    pub(crate) fn frame_time(&self, time: f64, ambient: &Ambient) -> f64 {
        let fps = f64::from(ambient.fps);
        let ticked = tick(time, fps) as f64 / fps;
        let asleep = |time| self.sleep(time, ambient) >= 1.0;
        if asleep(time) && asleep(ticked) {
            ticked
        } else {
            time
        }
    }
}
