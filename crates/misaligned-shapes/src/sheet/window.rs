//! When the window opens, and how it is shut again.

use std::array;

use glam::{FloatExt, Vec3};

use super::{
    Field, SheetLook,
    field::{LENGTH, PARTED},
};
use crate::{
    curves::smoothstep,
    lanes::{LANES, Lanes, Real},
};

/// The field on the middle plane, on the line from the major path to the minor one.
struct Crossing<const BATCHES: usize> {
    paths: [f32; 2],
    values: [[f32; LANES]; BATCHES],
}

/// Fine enough to find the first pinprick of a window, and the groove that it opens in.
type FineCrossing = Crossing<12>;

impl<const BATCHES: usize> Crossing<BATCHES> {
    const SAMPLES: usize = BATCHES * LANES;

    fn new(field: &Field, along: f32) -> Self {
        let section = field.section(Lanes::splat(along));
        let [major, minor] = section.paths();
        Self {
            paths: [major, minor].map(|across| across.to_array()[0]),
            values: array::from_fn(|batch| {
                let share = Lanes::counting_from(batch * LANES) / (Self::SAMPLES - 1) as f32;
                section
                    .value(major.mix(minor, share), Lanes::ZERO)
                    .to_array()
            }),
        }
    }

    fn across(&self, sample: usize) -> f32 {
        self.paths[0].lerp(self.paths[1], sample as f32 / (Self::SAMPLES - 1) as f32)
    }

    /// Where the liquid is thinnest.
    fn groove(&self) -> f32 {
        let values = self.values.as_flattened().iter().enumerate();
        let thinnest = values.max_by(|a, b| a.1.total_cmp(b.1));
        self.across(thinnest.map_or(0, |(sample, _)| sample))
    }

    /// The span where there is no liquid, if any.
    fn window(&self) -> Option<[f32; 2]> {
        let (values, is_dry) = (self.values.as_flattened(), |&value: &f32| value > 0.0);
        let ends = [
            values.iter().position(is_dry)?,
            values.iter().rposition(is_dry)?,
        ];
        Some(ends.map(|sample| self.across(sample)))
    }
}

/// Whether the window passes through a cross-section. It may miss the very ends.
pub(super) fn is_open(field: &Field, along: f32) -> bool {
    Crossing::<3>::new(field, along).window().is_some()
}

/// Evenly spaced places along the part of the cycle where a window may be.
pub(super) fn places() -> [f32; 49] {
    array::from_fn(|place| LENGTH * PARTED.0.lerp(PARTED.1, place as f32 / 48.0))
}

/// The strain at which the paths first part, or 1 if they never do.
pub(super) fn opening_strain(look: &SheetLook) -> f32 {
    let open_among = |places: &[f32], strain: f32| -> Vec<f32> {
        let field = Field::new(look, strain);
        places
            .iter()
            .copied()
            .filter(|&along| FineCrossing::new(&field, along).window().is_some())
            .collect()
    };

    // A window too small to mesh is left shut.
    let (mut sealed, mut open) = (0.0, 0.9);
    let mut places = open_among(&places(), open);
    if places.is_empty() {
        return 1.0;
    }
    for _ in 0..12 {
        let middle = 0.5 * (sealed + open);
        // A window only grows with strain, so it starts within any later one.
        let still_open = open_among(&places, middle);
        if still_open.is_empty() {
            sealed = middle;
        } else {
            (open, places) = (middle, still_open);
        }
    }
    sealed
}

/// Draws the two banks of the `open` window together, in the groove of the film that spans it when
/// `sealed`.
pub(super) fn shut(points: &[Vec3], open: &Field, sealed: &Field, cell: f32) -> Vec<Vec3> {
    const STATIONS: usize = 128;
    let slits: [Option<Slit>; STATIONS + 1] = array::from_fn(|station| {
        Slit::new(
            open,
            sealed,
            LENGTH * station as f32 / STATIONS as f32,
            cell,
        )
    });
    let shut = points.iter().map(|&point| {
        let place = point.x / LENGTH * STATIONS as f32;
        let station = (place as usize).min(STATIONS - 1);
        let slit = match (slits[station], slits[station + 1]) {
            (Some(before), Some(after)) => Some(before.lerp(after, place - station as f32)),
            (before, after) => before.or(after),
        };
        slit.map_or(point, |slit| slit.shut(point, sealed))
    });
    shut.collect()
}

/// A cross-section of the window, and where it is to be shut.
#[derive(Clone, Copy)]
struct Slit {
    middle: f32,
    /// The distance from the middle within which points end in the groove.
    bank: f32,
    groove: f32,
}

impl Slit {
    fn new(open: &Field, sealed: &Field, along: f32, cell: f32) -> Option<Self> {
        let [left, right] = FineCrossing::new(open, along).window()?;
        Some(Self {
            middle: 0.5 * (left + right),
            bank: 0.5 * ((right - left).abs() + cell),
            groove: FineCrossing::new(sealed, along).groove(),
        })
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            middle: self.middle.lerp(other.middle, share),
            bank: self.bank.lerp(other.bank, share),
            groove: self.groove.lerp(other.groove, share),
        }
    }

    fn shut(self, point: Vec3, sealed: &Field) -> Vec3 {
        let Self {
            middle,
            bank,
            groove,
        } = self;
        let from_middle = point.y - middle;
        let pull = smoothstep(2.0 * bank + 0.5, bank, from_middle.abs());
        if pull == 0.0 {
            return point;
        }
        let across = middle.lerp(groove, pull)
            + (from_middle.abs() - pull * bank)
                .max(0.0)
                .copysign(from_middle);
        let section = sealed.section(Lanes::splat(point.x));
        let value = |up: Lanes| section.value(Lanes::splat(across), up);
        if from_middle.abs() > bank && value(Lanes::ZERO).below(-0.2) == 0 {
            return point.with_y(across);
        }

        // Straight up, as the nearest way to the film would fold the banks over.
        let (mut inside, mut step) = (0.0, 4.0);
        for _ in 0..4 {
            step /= (LANES + 1) as f32;
            let is_wet = value(Lanes::counting_from(1) * step + inside).below(0.0);
            inside += is_wet.trailing_ones() as f32 * step;
        }
        Vec3::new(point.x, across, inside + step)
    }
}
