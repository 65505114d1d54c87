//! A flash analyser for frames of sRGB pixels, written from the definition of "general flash and
//! red flash thresholds" in WCAG 2. It uses only the standard library.
//!
//! Where the text leaves a choice, it takes the strict one:
//!
//! - Seven transitions in one second are "more than three flashes".
//! - Pixels flash "concurrently" if they do so in the same second, whatever their phase.
//! - Both working definitions of a red flash apply: that of WCAG 2.1 and that of WCAG 2.2.
//! - There is no exception for fine patterns. A caller that wants it must filter its frames.

/// The fraction of a 10° visual field that may flash.
pub const MAX_FLASHING_FRACTION: f64 = 0.25;
/// WCAG estimates a 10° field as 341×256 of 1024×768 pixels: a third of each side.
pub const TYPICAL_FIELDS_PER_SIDE: usize = 3;

const MAX_TRANSITIONS: usize = 6;
/// Chromaticity is undefined at black. It is evaluated from this `R + G + B` up.
const MIN_CHROMATIC_SUM: f64 = 0.1;

/// One colour, in the terms of the definition.
#[derive(Clone, Copy)]
struct State {
    luminance: f64,
    /// `(R − G − B) × 320`, and 0 if that is negative.
    red_value: f64,
    is_saturated_red: bool,
    /// `u′` and `v′` in the CIE 1976 UCS diagram.
    chromaticity: Option<[f64; 2]>,
}

impl State {
    fn new([r, g, b]: [f64; 3]) -> Self {
        let x = 0.4124 * r + 0.3576 * g + 0.1805 * b;
        let y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
        let z = 0.0193 * r + 0.1192 * g + 0.9505 * b;
        let denominator = x + 15.0 * y + 3.0 * z;
        Self {
            luminance: y,
            red_value: ((r - g - b) * 320.0).max(0.0),
            is_saturated_red: r > 0.0 && r / (r + g + b) >= 0.8,
            chromaticity: (r + g + b >= MIN_CHROMATIC_SUM)
                .then(|| [4.0 * x / denominator, 9.0 * y / denominator]),
        }
    }
}

/// Finds the changes between adjacent peaks and valleys of one quantity.
#[derive(Clone, Copy)]
struct Extrema {
    /// The value, and whether it lets a transition count, at the latest valley and peak.
    valley: (f64, bool),
    peak: (f64, bool),
    is_rising: Option<bool>,
    is_counted: bool,
}

impl Extrema {
    fn new(value: f64, qualifies: bool) -> Self {
        Self {
            valley: (value, qualifies),
            peak: (value, qualifies),
            is_rising: None,
            is_counted: false,
        }
    }

    /// Returns whether a transition counts from this sample on: it spans at least `threshold`, and
    /// one of its ends `qualifies`.
    fn update(&mut self, value: f64, qualifies: bool, threshold: f64) -> bool {
        let sample = (value, qualifies);
        let floor = if self.is_rising == Some(true) {
            f64::INFINITY
        } else {
            self.valley.0
        };
        let ceiling = if self.is_rising == Some(false) {
            f64::NEG_INFINITY
        } else {
            self.peak.0
        };
        if value - floor >= threshold {
            (self.peak, self.is_rising, self.is_counted) = (sample, Some(true), false);
        } else if ceiling - value >= threshold {
            (self.valley, self.is_rising, self.is_counted) = (sample, Some(false), false);
        } else if value > self.peak.0 && self.is_rising != Some(false) {
            self.peak = sample;
        } else if value < self.valley.0 && self.is_rising != Some(true) {
            self.valley = sample;
        }
        let counts = self.is_rising.is_some() && (self.valley.1 || self.peak.1);
        counts && !std::mem::replace(&mut self.is_counted, true)
    }
}

struct Pixel {
    color: [u8; 3],
    luminance: Extrema,
    red_value: Extrema,
    /// The most extreme chromaticity since the last transition, and whether it is saturated red.
    chromaticity: Option<([f64; 2], bool)>,
    /// For each of the three definitions, the times of the latest transitions, oldest first.
    times: [[f64; MAX_TRANSITIONS + 1]; 3],
}

impl Pixel {
    fn new(color: [u8; 3], state: State) -> Self {
        Self {
            color,
            luminance: Extrema::new(state.luminance, state.luminance < 0.8),
            red_value: Extrema::new(state.red_value, state.is_saturated_red),
            chromaticity: state.chromaticity.map(|uv| (uv, state.is_saturated_red)),
            times: [[f64::NEG_INFINITY; MAX_TRANSITIONS + 1]; 3],
        }
    }

    fn update(&mut self, state: State, time: f64) {
        let transitions = [
            self.luminance
                .update(state.luminance, state.luminance < 0.8, 0.1),
            self.red_value
                .update(state.red_value, state.is_saturated_red, 20.0),
            self.update_chromaticity(state),
        ];
        for (times, is_transition) in self.times.iter_mut().zip(transitions) {
            if is_transition {
                times.rotate_left(1);
                times[MAX_TRANSITIONS] = time;
            }
        }
    }

    /// Returns whether the pixel has moved by more than 0.2, to or from a saturated red.
    fn update_chromaticity(&mut self, state: State) -> bool {
        const PURE_RED: [f64; 2] = [0.4507, 0.5229];
        let distance = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2);
        let Some(uv) = state.chromaticity else {
            return false;
        };
        let (extreme, was_red) = *self
            .chromaticity
            .get_or_insert((uv, state.is_saturated_red));
        let is_transition = was_red != state.is_saturated_red && distance(uv, extreme) > 0.2 * 0.2;
        let is_redder = distance(uv, PURE_RED) < distance(extreme, PURE_RED);
        if is_transition || (was_red == state.is_saturated_red && is_redder == was_red) {
            self.chromaticity = Some((uv, state.is_saturated_red));
        }
        is_transition
    }

    /// The time until which the last second holds more than three flashes of one kind.
    fn get_flashing_end(&self) -> f64 {
        let oldest = self.times.iter().map(|times| times[0]);
        oldest.fold(f64::NEG_INFINITY, f64::max) + 1.0
    }
}

/// Takes the frames of one display in order, and keeps the worst result.
pub struct Analyser {
    width: usize,
    height: usize,
    fields_per_side: usize,
    linear_values: [f64; 256],
    pixels: Vec<Pixel>,
    flashing_ends: Vec<f64>,
    worst_fraction: f64,
}

impl Analyser {
    /// For frames of `width` by `height` pixels that span `fields_per_side` visual fields each way.
    pub fn new(width: usize, height: usize, fields_per_side: usize) -> Self {
        let decode = |byte: usize| match byte as f64 / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        Self {
            width,
            height,
            fields_per_side,
            linear_values: std::array::from_fn(decode),
            pixels: Vec::new(),
            flashing_ends: vec![f64::NEG_INFINITY; width * height],
            worst_fraction: 0.0,
        }
    }

    /// Adds the `frame`, row by row, that is displayed from `time` seconds on.
    pub fn add_frame(&mut self, time: f64, frame: &[[u8; 3]]) {
        assert_eq!(frame.len(), self.width * self.height, "frame.len()");
        let decode =
            |color: [u8; 3]| State::new(color.map(|byte| self.linear_values[byte as usize]));
        if self.pixels.is_empty() {
            self.pixels = frame
                .iter()
                .map(|&color| Pixel::new(color, decode(color)))
                .collect();
        }
        let mut has_grown = false;
        for ((pixel, end), &color) in self
            .pixels
            .iter_mut()
            .zip(&mut self.flashing_ends)
            .zip(frame)
        {
            if pixel.color != color {
                pixel.color = color;
                pixel.update(decode(color), time);
                has_grown |= *end < time && pixel.get_flashing_end() >= time;
                *end = pixel.get_flashing_end();
            }
        }
        if has_grown {
            self.worst_fraction = self.worst_fraction.max(self.measure_worst_field(time));
        }
    }

    /// The largest fraction of any field that has had more than three flashes in the same second.
    pub fn get_worst_fraction(&self) -> f64 {
        self.worst_fraction
    }

    /// Whether the frames so far are below the thresholds.
    pub fn passes(&self) -> bool {
        self.worst_fraction <= MAX_FLASHING_FRACTION
    }

    fn measure_worst_field(&self, time: f64) -> f64 {
        let [field_width, field_height] =
            [self.width, self.height].map(|side| side.div_ceil(self.fields_per_side));
        let count =
            |x: usize, y: usize| usize::from(self.flashing_ends[y * self.width + x] >= time);
        // The flashing pixels of each column, in the last `field_height` rows.
        let (mut column_counts, mut worst_count) = (vec![0; self.width], 0);
        for y in 0..self.height {
            for (x, column_count) in column_counts.iter_mut().enumerate() {
                *column_count += count(x, y);
                *column_count -= y.checked_sub(field_height).map_or(0, |y| count(x, y));
            }
            let mut field_count = 0;
            for x in 0..self.width {
                field_count += column_counts[x];
                field_count -= x.checked_sub(field_width).map_or(0, |x| column_counts[x]);
                worst_count = worst_count.max(field_count);
            }
        }
        worst_count as f64 / (field_width * field_height) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BLACK_AND_WHITE: [[u8; 3]; 2] = [[0; 3], [255; 3]];

    /// Whether a 30×30 frame passes, in whose corner `columns`×10 pixels alternate at `hertz`.
    fn check_strobe(colors: [[u8; 3]; 2], hertz: f64, columns: usize) -> bool {
        let mut analyser = Analyser::new(30, 30, TYPICAL_FIELDS_PER_SIDE);
        for step in 0..40 {
            let is_inside = |index: usize| index % 30 < columns && index / 30 < 10;
            let get_color = |index| colors[step % 2 * usize::from(is_inside(index))];
            let frame: Vec<_> = (0..900).map(get_color).collect();
            analyser.add_frame(step as f64 / (2.0 * hertz), &frame);
        }
        analyser.passes()
    }

    #[test]
    fn the_frequency_and_the_area_decide() {
        assert!(check_strobe(BLACK_AND_WHITE, 2.9, 30));
        assert!(!check_strobe(BLACK_AND_WHITE, 3.1, 30));
        assert!(check_strobe(BLACK_AND_WHITE, 10.0, 2));
        assert!(!check_strobe(BLACK_AND_WHITE, 10.0, 3));
    }

    #[test]
    fn the_colors_decide() {
        for (colors, expected, reason) in [
            ([[0; 3], [88; 3]], true, "a luminance of 0.098"),
            ([[0; 3], [90; 3]], false, "a luminance of 0.102"),
            ([[232; 3], [255; 3]], true, "the darker state is above 0.8"),
            ([[230; 3], [255; 3]], false, "the darker state is below 0.8"),
            ([[0; 3], [70, 0, 0]], true, "a red value of 19.6"),
            ([[0; 3], [72, 0, 0]], false, "a red value of 20.7"),
            ([[0; 3], [120, 0, 90]], true, "the red is not saturated"),
            (
                [[90, 0, 0], [170, 0, 149]],
                false,
                "only the chromaticity changes",
            ),
        ] {
            assert_eq!(check_strobe(colors, 10.0, 30), expected, "{reason}");
        }
    }
}
