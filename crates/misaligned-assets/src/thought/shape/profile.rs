//! The cross-section of a flow along one tile, at any rate and level.
//!
//! It is continuous in every input, and from one tile into the next. `profile.wesl` draws it. This
//! copy gives the [`Gains`], and a test compares the two.

use bevy::prelude::*;
use misaligned_shapes::{Envelope, Extent, HEAD, curves::smoothstep};

use super::{
    comet::Comet,
    slugs::{Conditions, Slugs},
};
use crate::{
    instance::variation::Variation,
    lod::detail::Detail,
    settings::{lod::Level, thought::ThoughtLook},
};

/// Where in its cycle the window is.
const WINDOW: f32 = 0.48;

/// What all tiles of a flow share in one frame.
pub(crate) struct FlowParameters<'a> {
    pub look: &'a ThoughtLook,
    pub envelope: &'a Envelope,
    pub variation: Variation,
    /// The half-width of a rivulet, in metres.
    pub half_width: f32,
    pub regime: Regime,
    /// 1, or less while the flow is reversing. At 0 it is an even rivulet with no direction.
    pub directedness: f32,
    /// The widening of the medium and the far level that gives them the close level's footprint.
    pub gains: [f32; 2],
}

/// What a rate makes of a flow, each from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Regime {
    pub joining: f32,
    pub straining: f32,
}

impl Regime {
    pub fn from_rate(rate: f32, look: &ThoughtLook) -> Self {
        let joining = look.joining.at(rate);
        Self {
            joining,
            // Only a whole rivulet can carry the sheet.
            straining: look.straining.at(rate) * smoothstep(0.8, 1.0, joining),
        }
    }
}

/// The liquid at one position in a tile.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Section {
    /// The squared half-width before the sheet spreads it, in m². It is negative in a gap.
    pub area: f32,
    /// The sheet's outline, in units of that half-width.
    pub extent: Extent,
    /// How far the travelling meander moves it sideways, in metres.
    #[cfg_attr(not(test), expect(dead_code, reason = "the gains do not depend on it"))]
    pub sway: f32,
}

/// One cycle of a flow.
pub(crate) struct Tile<'a> {
    flow: &'a FlowParameters<'a>,
    number: i64,
    slugs: Option<Slugs>,
    size: f32,
    /// How far its head is from the source and from the sink, in cycles.
    head_distances: [f32; 2],
    /// The detail at the upstream and the downstream end.
    detail: [Detail; 2],
    /// How far the sheet has come, from the rivulet at 0 to the open window at 1.
    strain: f32,
    /// The part of the strain that a baked frame shows. The rings make up the rest.
    pub baked_strain: f32,
    /// 1 or −1: the side that the thin path takes.
    pub hand: f32,
}

impl<'a> Tile<'a> {
    /// `distances` holds the distances from the tile's upstream end to the two mouths of the route.
    pub fn new(
        flow: &'a FlowParameters<'a>,
        number: i64,
        distances: [f32; 2],
        detail: [Detail; 2],
    ) -> Self {
        let FlowParameters {
            look,
            variation,
            half_width,
            regime,
            directedness,
            ..
        } = *flow;
        let own = variation.derive(number).derive(0);

        let window = [
            distances[0] + WINDOW * look.cycle,
            distances[1] - WINDOW * look.cycle,
        ];
        let in_the_open = window.map(|gap| smoothstep(-0.1, 0.52, gap / look.cycle));
        let breath = window[0] / (look.breath * look.cycle) + 0.1 * own.sample_signed(0);
        let breathing = look
            .breathing
            .at(0.5 - 0.5 * (breath * std::f32::consts::TAU).sin());
        let strain =
            regime.straining * directedness * in_the_open[0].min(in_the_open[1]) * breathing;

        let closeness = detail.map(Detail::get_closeness);
        let has_slugs = regime.joining < 1.0 && closeness != [0.0; 2];
        let conditions = Conditions {
            half_width,
            cycle: look.cycle,
            travelled: distances[0],
            remaining: distances[1],
            snap_distance: look.cycle * 0.45.lerp(1.25, look.viscosity),
            crowding: regime.joining,
        };
        Self {
            flow,
            number,
            slugs: has_slugs.then(|| Slugs::new(variation.derive(-1), number, &conditions)),
            size: 1.0 + 0.18 * own.sample_signed(1),
            head_distances: [
                distances[0] / look.cycle + HEAD,
                distances[1] / look.cycle - HEAD,
            ],
            detail,
            strain,
            baked_strain: strain * closeness[0].min(closeness[1]),
            hand: own.sample_signed(2).signum(),
        }
    }

    pub fn get_detail(&self, u: f32) -> Detail {
        self.detail[0].lerp(self.detail[1], smoothstep(0.0, 1.0, u))
    }

    /// The section at `u`, which runs from 0 to 1 downstream through the tile.
    pub fn get_section(&self, u: f32) -> Section {
        let FlowParameters {
            look,
            envelope,
            variation,
            half_width,
            directedness,
            gains,
            ..
        } = *self.flow;
        let detail = self.get_detail(u);
        let (joining, closeness, farness) = (
            self.flow.regime.joining,
            detail.get_closeness(),
            detail.get_farness(),
        );
        let unit = half_width * half_width;
        let along = self.number as f64 + f64::from(u);
        let pulse = || self.get_comet().get_medium_area(u) * unit;

        let (mut area, mut extent, mut sway) = (0.0, Extent::PLAIN, 0.0);
        if farness < 1.0 {
            // The slugs live on in the rivulet as surges, steep in front, that lean to either side.
            let turn = (u - HEAD) * std::f32::consts::TAU;
            let swell = 0.14 * variation.derive(-2).sample_wave(along * 5.0)
                + 0.21 * turn.cos()
                + 0.31 * (2.0 * turn + 0.5 * (2.0 * turn).cos()).cos();
            // The sheet has a shape of its own, and is drawn thin between its lobes.
            let straining = self.flow.regime.straining;
            // Each lobe tapers away into the next cycle.
            let thin = 0.74 + 0.11 * (turn - 1.3).cos() + 0.05 * (2.0 * turn - 2.6).cos();
            let rivulet =
                unit * (0.9.lerp(thin, straining) + swell * (1.0 - straining * 0.62)).powi(2);
            let joined = smoothstep(0.0, 1.0, joining);
            area = match &self.slugs {
                _ if joining == 1.0 => rivulet,
                Some(slugs) => pulse()
                    .lerp(slugs.get_area(u), closeness)
                    .lerp(rivulet, joined),
                None => pulse().lerp(rivulet, joined),
            };
            area *= gains[0].lerp(1.0, closeness).powi(2);
            // A tube cannot show the window, so it takes only some of the width that the window adds.
            let filled = self
                .strain
                .min(envelope.sealed_until.lerp(self.strain, 0.4));
            let shown = self.baked_strain.max(filled);
            extent = envelope.at(shown, u).handed(self.hand).fade(1.0 - farness);
            // Slugs that are half joined swing widest, or they would be bulges in a hose.
            let swing = joining * (1.3 * (1.0 - straining) + 12.0 * (1.0 - joining));
            let lean = variation.derive(-3).sample_wave(along * 3.0) + swing * turn.cos();
            sway = look.meander * half_width * lean * (1.0 - farness);
        }
        if farness > 0.0 {
            let comet = self.get_comet();
            let (own, spread) = comet.get_section(u);
            area = blend_widths(area, own * unit * gains[1] * gains[1], farness);
            extent.spread += (spread - 1.0) * farness;
            sway += look.meander * half_width * Comet::get_sway(u) * farness;
        }
        Section {
            area: (0.6 * unit).lerp(area, directedness),
            extent,
            sway: sway * directedness,
        }
    }

    fn get_comet(&self) -> Comet {
        let FlowParameters {
            look,
            half_width,
            regime,
            ..
        } = *self.flow;
        Comet::new(
            half_width / look.cycle,
            self.size,
            self.head_distances,
            regime.joining,
        )
    }
}

/// Blends two signed areas by their widths. Blending the areas would cover more floor than either.
fn blend_widths(from: f32, to: f32, share: f32) -> f32 {
    let width = from.max(0.0).sqrt().lerp(to.max(0.0).sqrt(), share);
    width * width + from.min(0.0).lerp(to.min(0.0), share)
}

const GAIN_RATES: usize = 21;

/// For each of some rates, the [`FlowParameters::gains`] that keep the amount read equal across levels.
pub(crate) struct Gains([[f32; 2]; GAIN_RATES]);

impl Gains {
    pub fn new(look: &ThoughtLook, envelope: &Envelope) -> Self {
        Self(std::array::from_fn(|index| {
            let flow = FlowParameters {
                look,
                envelope,
                variation: Variation::default(),
                half_width: 0.4 * look.width,
                regime: Regime::from_rate(index as f32 / (GAIN_RATES - 1) as f32, look),
                directedness: 1.0,
                gains: [1.0; 2],
            };
            let [close, medium, far] = [Level::Close, Level::Medium, Level::Far]
                .map(|level| measure_footprint(&flow, level));
            [close / medium, close / far]
        }))
    }

    pub fn sample(&self, rate: f32) -> [f32; 2] {
        let position = rate.clamp(0.0, 1.0) * (GAIN_RATES - 1) as f32;
        let below = (position as usize).min(GAIN_RATES - 2);
        [0, 1].map(|i| self.0[below][i].lerp(self.0[below + 1][i], position - below as f32))
    }
}

/// The mean half-width of the liquid over a typical stretch of route.
fn measure_footprint(flow: &FlowParameters, level: Level) -> f32 {
    const TILES: i64 = 6;
    const SAMPLES: usize = 40;
    let mut sum = 0.0;
    for number in 0..TILES {
        let travelled = 0.5 * flow.look.cycle * number as f32;
        let mut tile = Tile::new(flow, number, [travelled, f32::MAX], [level.into(); 2]);
        // The window adds to the outline and not to the liquid.
        tile.baked_strain = 0.0;
        for sample in 0..SAMPLES {
            let section = tile.get_section((sample as f32 + 0.5) / SAMPLES as f32);
            sum += section.area.max(0.0).sqrt() * section.extent.spread;
        }
    }
    sum / (TILES as usize * SAMPLES) as f32
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..default() })]

        #[test]
        fn a_tile_ends_on_the_section_that_the_next_starts_with(
            seed: u64,
            number in -1_000_000i64..1_000_000,
            rate in 0.0f32..=1.0,
            amount in 0.01f32..=1.0,
            travelled in -2.0f32..6.0,
            remaining in -1.0f32..6.0,
            (width, cycle) in (0.02f32..=0.6, 0.5f32..=6.0),
            distances in prop::array::uniform3(5.0f32..30.0),
        ) {
            let (look, envelope) = (ThoughtLook { width, cycle, ..default() }, Envelope::default());
            let half_width = 0.5 * look.width * amount.sqrt();
            let variation = Variation::from_seed(seed);
            let flow = FlowParameters {
                look: &look, envelope: &envelope, variation, half_width, regime: Regime::from_rate(rate, &look), directedness: 1.0, gains: [0.9, 1.2],
            };
            let [a, b, c] = distances.map(|distance| Detail::from_distance(distance, &default()));
            let end = Tile::new(&flow, number, [travelled, remaining], [a, b]).get_section(1.0);
            let next = [travelled + look.cycle, remaining - look.cycle];
            let start = Tile::new(&flow, number + 1, next, [b, c]).get_section(0.0);
            prop_assert!((end.area - start.area).abs() < 1e-3 * half_width * half_width);
            prop_assert!((end.extent.spread - start.extent.spread).abs() < 1e-3);
            prop_assert!((end.sway - start.sway).abs() < 1e-5);
        }
    }
}
