//! The implicit surface of one cycle of the sheet.
//!
//! Coordinates are (along, across, up), in units that make the rivulet a cylinder of radius 1.
//! Two unequal paths swing apart and back, so the window is their parting and is never cut out.
//! The paths stay whole at every strain; a flat web and a lobe give the outline its mass.
//!
//! The field is the same above and below, and never falls with distance from the middle plane.
//! Sampling relies on both.

use glam::{FloatExt, Vec2};

use crate::{
    HEAD, SheetLook,
    curves::{Curves, Reach, smoothstep},
    lanes::{Lanes, Real, Vectors},
};

/// The length of a cycle.
pub(super) const LENGTH: f32 = 14.0;

/// Within this share of either end, the field is the plain rivulet at every strain.
pub(super) const PLAIN_END: f32 = 0.025;

/// The shares of the cycle between which the paths are apart.
pub(super) const PARTED: (f32, f32) = (0.08, 0.8);

/// The half-height of the flat sheet between the paths.
const WEB_HALF_HEIGHT: f32 = 0.6;

/// How far either side of the notch's tip its outline is rounded.
const NOTCH_ROUNDING: f32 = 1.7;

/// How far the web runs on along a path, for each unit that the path lies aside.
const NOTCH_DEPTH: f32 = 1.7;

/// The distance over which the flat web eases into the curve of its edge. A sudden start would be
/// a line where the curvature jumps, and triangles show such a line as a zigzag in a reflection.
const EDGE_EASING: f32 = 1.4;

/// An upright ellipse in a cross-section.
#[derive(Debug, Clone, Copy)]
struct Oval<T> {
    across: T,
    per_half_width: T,
    per_half_height: T,
    mean_radius: T,
}

impl<T: Real> Oval<T> {
    #[inline(always)]
    fn new(across: T, half_width: T, half_height: T) -> Self {
        Self {
            across,
            per_half_width: T::from(1.0) / half_width,
            per_half_height: T::from(1.0) / half_height,
            mean_radius: (half_width + half_height) * 0.5,
        }
    }

    /// The squared distance from its middle, in radii.
    #[inline(always)]
    fn radii_squared(&self, across: T, up: T) -> T {
        ((across - self.across) * self.per_half_width).squared()
            + (up * self.per_half_height).squared()
    }

    /// About the signed distance from its edge.
    #[inline(always)]
    fn distance(&self, radii_squared: T) -> T {
        (radii_squared.sqrt() - 1.0) * self.mean_radius
    }
}

impl Oval<f32> {
    #[inline(always)]
    fn splat<T: Real>(self) -> Oval<T> {
        Oval {
            across: self.across.into(),
            per_half_width: self.per_half_width.into(),
            per_half_height: self.per_half_height.into(),
            mean_radius: self.mean_radius.into(),
        }
    }
}

/// The field in one cross-section, or in one to a lane.
#[derive(Debug, Clone, Copy)]
pub(super) struct Section<T> {
    major: Oval<T>,
    minor: Oval<T>,
    /// The flat sheet between the paths: how far past the tip of its notch this cross-section lies.
    web: T,
    lobe: Oval<T>,
    /// The squared distance from the lobe's middle, in its own lengths.
    beyond_lobe: T,
    presence: T,
    /// Between the paths, from them to the web, and from all those to the lobe.
    tension: [Reach<T>; 3],
}

impl<T: Real> Section<T> {
    /// Where the major and the minor path cross it.
    #[inline(always)]
    pub fn paths(&self) -> [T; 2] {
        [self.major.across, self.minor.across]
    }

    /// The distances from the major path, the minor path and the lobe.
    #[inline(always)]
    pub fn distances(&self, across: T, up: T) -> [T; 3] {
        let Self {
            major, minor, lobe, ..
        } = self;
        [
            major.distance(major.radii_squared(across, up)),
            minor.distance(minor.radii_squared(across, up)),
            lobe.distance(lobe.radii_squared(across, up) + self.beyond_lobe),
        ]
    }

    /// Negative inside the liquid.
    #[inline(always)]
    pub fn value(&self, across: T, up: T) -> T {
        let [major, minor, lobe] = self.distances(across, up);
        let all = major
            .smooth_min(minor, self.tension[0])
            .smooth_min(self.web(across, up), self.tension[1])
            .smooth_min(lobe, self.tension[2]);
        let rivulet = (across.squared() + up.squared()).sqrt() - 1.0;
        rivulet.mix(all, self.presence)
    }

    #[inline(always)]
    fn web(&self, across: T, up: T) -> T {
        let [major, minor] = self.paths();
        let off_middle = across - (major + minor) * 0.5;
        let aside = (off_middle.abs() - (minor - major).abs() * 0.5).at_least(0.0);
        // The web clings to the paths, and tears first in its middle.
        let cling = ((off_middle - 0.2).squared() + NOTCH_ROUNDING.squared()).sqrt();
        let torn = (self.web - (cling - NOTCH_ROUNDING) * NOTCH_DEPTH) * 0.8;
        let torn = torn.smooth_max(T::from(0.0), Reach::new(EDGE_EASING.into()));
        (torn.squared() + aside.squared() + up.squared()).sqrt() - WEB_HALF_HEIGHT
    }
}

/// The [`Field`] in one cross-section.
#[derive(Debug, Clone, Copy)]
pub struct Slice(Section<f32>);

impl Slice {
    /// The field at a point across and up. It is negative inside the liquid.
    #[inline]
    pub fn value(&self, point: Vec2) -> f32 {
        self.0.value(point.x, point.y)
    }
}

/// The implicit surface of the sheet at one strain, in units that make the rivulet a cylinder of
/// radius 1.
#[derive(Debug, Clone)]
pub struct Field {
    strain: f32,
    parting: f32,
    notch: f32,
    minor: Oval<f32>,
    /// How far aside the minor path lies flush with the rivulet's edge.
    flush: f32,
    lobe: Oval<f32>,
    tension: f32,
}

impl Field {
    /// The length of a cycle.
    pub const LENGTH: f32 = LENGTH;

    /// The field at a strain from 0, the rivulet, to 1.
    pub fn new(look: &SheetLook, strain: f32) -> Self {
        // The lobe swells from inside the rivulet.
        let grown = 1.0 - (1.0 - strain).squared();
        Self {
            strain,
            parting: look.parting * strain,
            notch: look.web * LENGTH,
            minor: Oval::new(0.0, look.minor_path, 0.3 + 0.75 * look.minor_path),
            flush: 0.9 - look.minor_path.max(WEB_HALF_HEIGHT),
            lobe: Oval::new(
                0.3 * grown,
                0.6.lerp(look.lobe, grown),
                0.6.lerp(0.45 + 0.52 * look.lobe, grown),
            ),
            tension: look.tension * smoothstep(0.0, 0.5, strain),
        }
    }

    /// The cross-section at a distance along the cycle, from 0 to [`Self::LENGTH`].
    pub fn slice(&self, along: f32) -> Slice {
        Slice(self.section(along))
    }

    pub(super) fn strain(&self) -> f32 {
        self.strain
    }

    #[inline(always)]
    pub(super) fn section<T: Real>(&self, along: T) -> Section<T> {
        let (u, one) = (along * LENGTH.recip(), T::from(1.0));
        // The paths are out of step, so the window leans and its two ends differ.
        let apart = [swing(u, 0.0, 0.76), swing(u, 0.01, PARTED.1 + 0.06)];
        // They cross in the lobe, and leave it each on the other's side.
        let crossed = u.hill(0.66, 0.95) * self.strain;
        // The minor one sets out from the rivulet's edge, as it would break through it with a kink.
        let flush = (one - u.smoothstep(0.02, 0.3)) * (self.flush * self.strain);
        // A little behind the head, which leaves its nose room to taper.
        let past_head = u - (HEAD - 0.03);
        let lobe_length = past_head.smoothstep(-0.1, 0.1) * -0.03 + 0.16;
        Section {
            major: Oval::new(
                crossed * 0.3 - apart[0] * (0.38 * self.parting),
                one + apart[0] * (0.12 * self.strain),
                one - u.hill(0.0, 0.5) * (0.28 * self.strain),
            ),
            minor: Oval {
                across: apart[1] * (0.62 * self.parting) + flush - crossed * 0.9,
                ..self.minor.splat()
            },
            web: along - self.notch,
            lobe: self.lobe.splat(),
            beyond_lobe: (past_head / lobe_length).squared(),
            presence: u.smoothstep(PLAIN_END, 0.19) * (one - u).smoothstep(PLAIN_END, 0.115),
            tension: [
                // Widest where the paths part, so that the groove between them spans several cells.
                Reach::new((apart[1] * 1.2 + 0.55) * self.tension),
                Reach::new(T::from(0.9 * self.tension)),
                Reach::new(T::from(2.6 * self.tension)),
            ],
        }
    }

    /// The values and the gradients at some points.
    #[inline]
    pub(super) fn probe(&self, Vectors { x, y, z }: Vectors) -> (Lanes, Vectors) {
        const STEP: f32 = 2e-3;
        let section = self.section(x);
        let value = section.value(y, z);
        let slope = |nudged: Lanes| (nudged - value) * STEP.recip();
        let gradient = Vectors {
            y: slope(section.value(y + STEP, z)),
            z: slope(section.value(y, z + STEP)),
            x: slope(self.section(x + STEP).value(y, z)),
        };
        (value, gradient)
    }
}

/// How far out a path is, from 0 at `from` and `to` up to 1.
#[inline(always)]
fn swing<T: Real>(u: T, from: f32, to: f32) -> T {
    let arch = u.arch(from, to);
    arch.squared() * (arch * -0.25 + 1.25)
}
