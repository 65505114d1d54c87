//! The `[terminal]` table of a preset.

use crate::{
    Ambient, Content, EffectId, Error, Layer, Layers, Mood, Params, Quality, Screen, Size, Stack,
    effects, stack::screen_wide,
};

screen_wide! {
    /// One screen as a preset describes it: an effect shown at its best, and any layers on top.
    pub struct Terminal {
        /// The effect at the bottom. A filter or a transition brings a picture to act on. `none`
        /// leaves the screen to `layers`.
        pub effect: EffectId = EffectId::from(&effects::fields::plasma::ENTRY);
        /// That effect's parameters, where they differ from its defaults.
        pub params: Params = Params::default();
        /// Layers over that effect, from the bottom up.
        pub layers: Layers = Layers::default();
        /// The screen's content.
        pub text: String = String::new();
        /// The grid's width. In a real terminal, `play` fills the window instead.
        pub columns: usize = 80, 1..=Size::MAX.columns(), "cells";
        /// The grid's height.
        pub rows: usize = 24, 1..=Size::MAX.rows(), "cells";
        /// How the machine behind the screen feels.
        pub mood: Mood = Mood::default();
    }
}

impl Terminal {
    /// The stack that these settings describe. It is checked when a screen is made.
    pub fn stack(&self) -> Stack {
        let subject = Layer {
            params: self.params.clone(),
            ..Layer::new(self.effect.clone())
        };
        // A bare `none` is no layer, and leaves the whole limit to `layers`.
        let base = if subject == Layer::default() {
            Vec::new()
        } else {
            (self.effect.info().showcase)(subject)
        };
        Stack {
            layers: base
                .into_iter()
                .chain(self.layers.iter().cloned())
                .collect(),
            quality: self.quality,
            flash_limit: self.flash_limit,
            ambient: self.ambient,
            palette: self.palette,
            colors: self.colors.clone(),
            raster: self.raster,
            dither: self.dither,
        }
    }

    /// The grid's size.
    pub fn size(&self) -> Size {
        Size::clamped(self.columns, self.rows)
    }

    /// The text, laid out.
    pub fn content(&self) -> Content {
        Content::from_text(&self.text)
    }

    /// A screen of this stack and size.
    pub fn screen(&self, seed: u64) -> Result<Screen, Error> {
        Screen::new(self.stack(), self.size(), seed)
    }

    /// Moves `steps` along the catalog, and drops the parameters of the effect it leaves.
    pub fn step_effect(&mut self, steps: isize) {
        self.effect = self.effect.stepped(steps);
        self.params = Params::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_effect_all_the_layers_are_the_presets_own() {
        let with = |count| Terminal {
            effect: "none".parse().unwrap(),
            layers: Layers(vec![Layer::named("rain").unwrap(); count]),
            ..Terminal::default()
        };
        assert!(with(Stack::MAX_LAYERS).stack().check().is_ok());
        assert!(with(Stack::MAX_LAYERS + 1).stack().check().is_err());
    }
}
