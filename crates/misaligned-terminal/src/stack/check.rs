//! Refusing stacks that cannot be drawn.

use misaligned_preset::{Rgb, Tunable, clamp, get, set};

use super::{Layer, Schedule, Stack, Stage};
use crate::{EffectKind, Error, Size};

impl Stack {
    /// As [`check`](Self::check), and checks the memory that a grid of `size` would need.
    /// [`Screen::new`](crate::Screen::new) calls it.
    pub fn check_at_size(&self, size: Size) -> Result<(), Error> {
        self.check()?;
        let (layer_count, cell_count) = (count_recalled_layers(&self.layers), size.area());
        if layer_count * cell_count > Self::MAX_RECALLED_CELLS {
            return Err(Error::TooManyRecalledCells {
                layer_count,
                cell_count,
            });
        }
        Ok(())
    }

    /// Checks every limit, range and parameter that does not depend on the size of the grid.
    pub fn check(&self) -> Result<(), Error> {
        let depth = measure_depth(&self.layers);
        if depth > Self::MAX_DEPTH {
            return Err(Error::TooDeep(depth));
        }
        let mut all = Vec::new();
        flatten(&self.layers, &mut all);
        if all.len() > Self::MAX_LAYERS {
            return Err(Error::TooManyLayers(all.len()));
        }
        let recalls = all.iter().filter(|layer| layer.memory().is_some());
        if let Some(layer) = recalls.clone().nth(Self::MAX_RECALLS) {
            return Err(Error::TooManyRecalls {
                effect: layer.effect.name(),
                count: recalls.count(),
            });
        }
        check_ranges(self)?;
        check_colors(&self.colors)?;
        check_places(&self.layers, &[])?;
        all.into_iter().try_for_each(Layer::check)
    }
}

impl Layer {
    /// Checks this layer, but not its inner ones.
    pub(super) fn check(&self) -> Result<(), Error> {
        let nests = matches!(
            self.effect.kind(),
            EffectKind::Group | EffectKind::Transition
        );
        if !nests && !self.layers.is_empty() {
            return Err(Error::NoInnerLayers(self.effect.name()));
        }
        check_ranges(self)?;
        check_colors(&self.colors)?;
        self.check_stages()?;
        self.ramps.of_opacity(self.effect.info())?;
        self.effect.build(self).map(drop)
    }

    fn check_stages(&self) -> Result<(), Error> {
        if !self.stages.is_empty() && self.effect.kind() != EffectKind::Group {
            return Err(Error::NotATimeline(self.effect.name()));
        }
        for (index, stage) in self.stages.iter().enumerate() {
            check_ranges(stage)?;
            let same = |other: &Stage| other.name.eq_ignore_ascii_case(&stage.name);
            if stage.name.is_empty() || self.stages[..index].iter().any(same) {
                return Err(Error::StageName(index + 1));
            }
        }
        check_places(&self.layers, &self.stages)
    }
}

/// Checks that each layer's `stage` is among `stages`.
fn check_places(layers: &[Layer], stages: &[Stage]) -> Result<(), Error> {
    layers
        .iter()
        .try_for_each(|layer| Schedule::new(layer, stages).map(drop))
}

/// The number of `layers`, inner ones included.
fn count_layers(layers: &[Layer]) -> usize {
    layers
        .iter()
        .map(|layer| 1 + count_layers(&layer.layers))
        .sum()
}

/// The sum, over every layer that looks back, of the layers beneath it in its list.
fn count_recalled_layers(layers: &[Layer]) -> usize {
    let count_for = |(index, layer): (usize, &Layer)| {
        let own_count = layer.memory().map_or(0, |_| count_layers(&layers[..index]));
        own_count + count_recalled_layers(&layer.layers)
    };
    layers.iter().enumerate().map(count_for).sum()
}

/// The number of levels in `layers`.
fn measure_depth(layers: &[Layer]) -> usize {
    let depths = layers.iter().map(|layer| 1 + measure_depth(&layer.layers));
    depths.max().unwrap_or(0)
}

fn flatten<'a>(layers: &'a [Layer], all: &mut Vec<&'a Layer>) {
    for layer in layers {
        all.push(layer);
        flatten(&layer.layers, all);
    }
}

fn check_ranges<T: Tunable + Default + Clone>(group: &T) -> Result<(), Error> {
    let mut mended = group.clone();
    let refusal = |key: &String| set(&mut T::default(), key, get(group, key).ok()?).err();
    match clamp(&mut mended).iter().find_map(refusal) {
        Some(cause) => Err(Error::Setting(cause.into())),
        None => Ok(()),
    }
}

fn check_colors(colors: &[Rgb]) -> Result<(), Error> {
    match colors.len() {
        0 | 2..=256 => Ok(()),
        count => Err(Error::ColorCount(count)),
    }
}
