//! Stacks of layers, as plain data.

pub(crate) mod ambient;
mod blend;
mod check;
mod layer;
mod ramp;
mod stage;
mod terminal;
mod timing;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use ambient::{Ambient, AmbientScene};
pub use blend::Blend;
pub use layer::{Layer, Layers, Params, Region};
pub(crate) use ramp::Ramp;
pub use ramp::Ramps;
pub use stage::Stage;
pub(crate) use stage::{Schedule, length};
pub use terminal::Terminal;
pub(crate) use timing::{Clock, Moment};
pub use timing::{Easing, Timing};

use crate::{EffectId, Quality, effects};

/// Declares a group of tunables that ends with the style its layers inherit.
macro_rules! styled {
    ($(#[$($attribute:tt)*])* pub struct $name:ident { $($fields:tt)* }) => {
        misaligned_preset::tunables! {
            $(#[$($attribute)*])*
            pub struct $name {
                $($fields)*
                /// The palette. `auto` inherits one, or else takes what suits each effect.
                pub palette: $crate::Palette = $crate::Palette::Auto;
                /// A palette of your own, from dark to bright. It overrides `palette`.
                pub colors: Vec<misaligned_preset::Rgb> = Vec::new();
                /// How fields are drawn. `auto` inherits one, or else takes what suits each effect.
                pub raster: $crate::Raster = $crate::Raster::Auto;
                /// How dots and characters show levels. `auto` inherits one, or else is ordered.
                pub dither: $crate::Dither = $crate::Dither::Auto;
            }
        }
    };
}

/// As `styled!`, with the settings of a whole screen too.
macro_rules! screen_wide {
    ($(#[$($attribute:tt)*])* pub struct $name:ident { $($fields:tt)* }) => {
        $crate::stack::styled! {
            $(#[$($attribute)*])*
            pub struct $name {
                $($fields)*
                /// How much work effects do. `auto` steps down on very large grids.
                pub quality: Quality = Quality::Auto;
                /// Allows no more than three flashes a second. Without it, a stack can trigger
                /// seizures.
                pub flash_limit: bool = true;
                /// What the screen shows when it is left alone.
                pub ambient: Ambient = Ambient::default();
            }
        }
    };
}

pub(crate) use {screen_wide, styled};

screen_wide! {
    /// Everything that a [`Screen`](crate::Screen) draws, as plain serde data.
    pub struct Stack {
        /// The layers, from the bottom up.
        pub layers: Layers = Layers::default();
    }
}

impl Stack {
    /// The most layers in a stack, inner ones included.
    pub const MAX_LAYERS: usize = 64;
    /// The deepest that layers nest.
    pub const MAX_DEPTH: usize = 8;
    /// The most layers, such as `phosphor`, that draw everything beneath them a second time.
    pub const MAX_RECALLS: usize = 4;
    /// The most cells that those draw a second time, summed over the layers beneath them. Each such
    /// layer has its own working memory.
    pub const MAX_RECALLED_CELLS: usize = 32_000_000;

    /// A stack of these layers, from the bottom up.
    pub fn new(layers: impl IntoIterator<Item = Layer>) -> Self {
        Self {
            layers: layers.into_iter().collect(),
            ..Self::default()
        }
    }

    /// The screen's content, with these layers on top of it.
    pub fn over_content(layers: impl IntoIterator<Item = Layer>) -> Self {
        Self::new(
            [Layer::of(&effects::scenes::content::ENTRY)]
                .into_iter()
                .chain(layers),
        )
    }

    /// A stack that shows an effect at its best, for ever.
    ///
    /// Filters and transitions act on the screen's content, or on a built-in instrument panel when
    /// there is none. Transitions loop, and are half way through at two seconds. Sequences act on the
    /// same, and loop after a rest; [`EffectId::highlights`] gives the times worth showing.
    pub fn showcase(effect: EffectId) -> Self {
        Self::new((effect.info().showcase)(Layer::new(effect)))
    }

    /// A digest that equal stacks share, within one run of a program.
    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        // Floats and TOML values have no `Hash`, but their debug form is exact.
        format!("{self:?}").hash(&mut hasher);
        hasher.finish()
    }
}
