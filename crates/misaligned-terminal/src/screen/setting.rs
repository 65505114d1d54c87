//! The style that passes down from a stack to its layers.

use misaligned_preset::Rgb;

use crate::{
    Color, Colors, Dither, EffectKind, Layer, Palette, Raster, Stack, Stage, math::Dice,
    stack::Schedule,
};

/// What layers inherit from whatever encloses them.
#[derive(Clone)]
pub(super) struct Setting {
    colors: Option<Colors>,
    /// Set inside a sequence that was handed colours, which then replace its own.
    pinned: bool,
    pub(super) raster: Raster,
    pub(super) dither: Dither,
    dice: Dice,
    /// The stages of the enclosing layer.
    pub(super) stages: Vec<Stage>,
    /// The schedules of the enclosing layers, from the outermost in.
    pub(super) ancestors: Vec<Schedule>,
    /// Set inside a recalled frame, which recalls no further.
    pub(super) recalled: bool,
}

impl Setting {
    pub(super) fn of(stack: &Stack, seed: u64) -> Self {
        Self {
            colors: chosen(stack.palette, &stack.colors),
            pinned: false,
            stages: Vec::new(),
            raster: stack.raster,
            dither: stack.dither,
            dice: Dice::new(seed),
            ancestors: Vec::new(),
            recalled: false,
        }
    }

    pub(super) fn inside(&self, layer: &Layer, index: usize, schedule: &Schedule) -> Self {
        let own = chosen(layer.palette, &layer.colors).filter(|_| !self.pinned);
        let colors = own.or_else(|| self.colors.clone());
        Self {
            pinned: self.pinned
                || (layer.effect.kind() == EffectKind::Sequence && colors.is_some()),
            colors,
            stages: layer.script().stages.clone(),
            raster: or_inherited(layer.raster, self.raster),
            dither: or_inherited(layer.dither, self.dither),
            dice: self.dice.nth(index),
            ancestors: [&self.ancestors[..], std::slice::from_ref(schedule)].concat(),
            recalled: self.recalled,
        }
    }

    /// The dice of the layer that this is the inside of, apart from those of its inner layers.
    pub(super) fn own_dice(&self) -> Dice {
        self.dice.at(-1)
    }

    pub(super) fn colors_or(&self, palette: Palette) -> Colors {
        self.colors
            .clone()
            .unwrap_or_else(|| Colors::named(palette))
    }

    pub(super) fn void(&self) -> Color {
        self.colors_or(Palette::Auto).void()
    }
}

fn chosen(palette: Palette, own: &[Rgb]) -> Option<Colors> {
    Colors::own(own).or_else(|| (palette != Palette::Auto).then(|| Colors::named(palette)))
}

/// `choice`, unless it is `auto`.
pub(super) fn or_inherited<T: Default + PartialEq>(choice: T, inherited: T) -> T {
    if choice == T::default() {
        inherited
    } else {
        choice
    }
}
