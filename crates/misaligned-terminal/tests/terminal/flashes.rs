//! What the flash limit displays, judged by the analyser in `wcag`.

use std::sync::LazyLock;

use misaligned_terminal::{math::Dice, *};

use crate::{
    layer, raw, screen, size,
    wcag::{Analyser, TYPICAL_FIELDS_PER_SIDE},
};

/// The pixels of a tile that are sampled. They include every part of every block and braille dot.
const SAMPLED_COLUMNS: [usize; 4] = [0, 3, 5, 7];
const SAMPLED_ROWS: [usize; 6] = [2, 5, 8, 11, 14, 17];
const SAMPLE_COUNT: usize = SAMPLED_COLUMNS.len() * SAMPLED_ROWS.len();

/// The coverage of `glyph` at each sample, row by row.
///
/// WCAG exempts a fine, balanced pattern, as when strokes of text under 0.1° wide replace others.
/// The pixels of text are therefore sorted: any net change of ink remains, at full contrast.
fn sample_glyph(glyph: Glyph) -> [u8; SAMPLE_COUNT] {
    static SORTED_TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
        let mut tiles = Atlas::get().tiles().to_vec();
        tiles.iter_mut().for_each(|tile| tile.sort_unstable());
        tiles
    });
    let index = usize::from(Atlas::get().index(glyph));
    if glyph.is_text() {
        let tile = &SORTED_TILES[index];
        return std::array::from_fn(|sample| {
            tile[(2 * sample + 1) * tile.len() / (2 * SAMPLE_COUNT)]
        });
    }
    let tile = &Atlas::get().tiles()[index];
    std::array::from_fn(|sample| {
        let (row, column) = (
            sample / SAMPLED_COLUMNS.len(),
            sample % SAMPLED_COLUMNS.len(),
        );
        tile[SAMPLED_ROWS[row] * Atlas::TILE_WIDTH + SAMPLED_COLUMNS[column]]
    })
}

fn shade_pixel(cell: Cell, coverage: u8) -> Color {
    match coverage {
        0 => cell.bg,
        255 => cell.fg,
        _ => {
            let (fg, bg) = (cell.fg.to_linear(), cell.bg.to_linear());
            let weight = f32::from(coverage) / 255.0;
            Color::from_linear(
                [0, 1, 2].map(|channel| math::lerp(bg[channel], fg[channel], weight)),
            )
        }
    }
}

/// Analyses grids twice: as pixels at a typical distance, and as cell means at half that distance.
pub struct GridAnalyser {
    by_pixel: Analyser,
    by_cell: Analyser,
}

impl GridAnalyser {
    pub fn new(size: Size) -> Self {
        let (columns, rows) = (size.columns(), size.rows());
        let (width, height) = (columns * SAMPLED_COLUMNS.len(), rows * SAMPLED_ROWS.len());
        Self {
            by_pixel: Analyser::new(width, height, TYPICAL_FIELDS_PER_SIDE),
            by_cell: Analyser::new(columns, rows, 2 * TYPICAL_FIELDS_PER_SIDE),
        }
    }

    pub fn add_grid(&mut self, time: f64, grid: &Grid) {
        let (columns, rows) = (SAMPLED_COLUMNS.len(), SAMPLED_ROWS.len());
        let mut pixels = vec![[0; 3]; grid.cells().len() * SAMPLE_COUNT];
        for (line, strip) in grid
            .lines()
            .zip(pixels.chunks_mut(grid.columns() * columns * rows))
        {
            for (x, &cell) in line.iter().enumerate() {
                for (sample, coverage) in sample_glyph(cell.glyph).into_iter().enumerate() {
                    let index = (sample / columns * line.len() + x) * columns + sample % columns;
                    strip[index] = shade_pixel(cell, coverage).channels();
                }
            }
        }
        self.by_pixel.add_frame(time, &pixels);
        let get_mean = |cell: &Cell| Color::from_linear(cell.light(Atlas::get())).channels();
        let means: Vec<_> = grid.cells().iter().map(get_mean).collect();
        self.by_cell.add_frame(time, &means);
    }

    pub fn passes(&self) -> bool {
        self.by_pixel.passes() && self.by_cell.passes()
    }

    /// The worst flashing fractions of a field, by pixel and by cell.
    pub fn get_worst_fractions(&self) -> [f64; 2] {
        [&self.by_pixel, &self.by_cell].map(Analyser::get_worst_fraction)
    }
}

/// A white layer that covers the screen for half of each period.
pub fn create_strobe(hertz: f64) -> Layer {
    let mut light = layer("solid").with("level", 1.0).during(0.0, 0.5 / hertz);
    light.timing.repeat = 1.0 / hertz;
    light.colors = ["#000000", "#FFFFFF"]
        .map(|color| color.parse().unwrap())
        .to_vec();
    light
}

/// A rectangle of cells that alternate between two states.
#[derive(Debug)]
struct RandomStrobe {
    dice: Dice,
    columns: std::ops::Range<usize>,
    rows: std::ops::Range<usize>,
    states: [Cell; 2],
    hertz: f64,
    duty_cycle: f64,
    is_smooth: bool,
    phase_pattern: usize,
    stripe_width: usize,
}

impl RandomStrobe {
    fn new(dice: Dice, size: Size) -> Self {
        let pick_span = |key: i64, length: usize| {
            let span = length / 6 + dice.at(key).below(length - length / 6) + 1;
            let start = dice.at(key + 1).below(length - span + 1);
            start..start + span
        };
        let pick_color = |key: i64| {
            let [r, g, b, kind, ..] = dice.at(key).bits().to_le_bytes();
            match kind % 6 {
                0 => Color::BLACK,
                1 => Color::WHITE,
                2 => Color::rgb(r, r, r),
                3 => Color::rgb(r, g / 6, b / 6),
                _ => Color::rgb(r, g, b),
            }
        };
        let pick_cell = |key: i64| {
            let mask = dice.at(key).bits() as u8;
            let glyph = dice.at(key + 1).pick(&[
                Glyph::BLANK,
                mosaic::UPPER_HALF,
                mosaic::SHADES[usize::from(mask) % 5],
                mosaic::quadrant(mask % 16),
                mosaic::sextant(mask % 64),
                mosaic::braille(mask),
                mosaic::ASCII_RAMP[usize::from(mask) % 10],
            ]);
            Cell::new(glyph, pick_color(key + 2), pick_color(key + 3))
        };
        let (first, other) = (pick_cell(10), pick_cell(20));
        let second = dice.at(4).pick(&[
            other,
            Cell {
                fg: other.fg,
                ..first
            },
            Cell {
                bg: other.bg,
                ..first
            },
            Cell {
                glyph: other.glyph,
                ..first
            },
            Cell::new(first.glyph, first.bg, first.fg),
        ]);
        Self {
            dice,
            columns: pick_span(0, size.columns()),
            rows: pick_span(2, size.rows()),
            states: [first, second],
            hertz: dice.range(5, 1.0, 15.0).into(),
            duty_cycle: dice.range(6, 0.15, 0.85).into(),
            is_smooth: dice.at(7).below(3) == 0,
            phase_pattern: dice.at(8).below(5),
            stripe_width: 1 + dice.at(9).below(6),
        }
    }

    fn draw(&self, time: f64, grid: &mut Grid) {
        for (x, y) in self
            .rows
            .clone()
            .flat_map(|y| self.columns.clone().map(move |x| (x, y)))
        {
            let offset = match self.phase_pattern {
                0 => 0.0,
                1 => (x / self.stripe_width) as f64 / 2.0,
                2 => (x / self.stripe_width + y) as f64 / 2.0,
                3 => x as f64 / (3 * self.stripe_width) as f64,
                _ => self.dice.nth(100 + x + 1000 * y).unit().into(),
            };
            let phase = (time * self.hertz + offset).rem_euclid(1.0);
            let mut cell = self.states[usize::from(phase < self.duty_cycle)];
            if self.is_smooth {
                let ([from, to], weight) = (self.states, math::swell(phase as f32));
                (cell.fg, cell.bg) = (from.fg.mix(to.fg, weight), from.bg.mix(to.bg, weight));
            }
            grid.put(x as isize, y as isize, cell);
        }
    }
}

#[test]
fn random_strobes_are_limited_and_steady_cells_are_not_changed() {
    const CASE_COUNT: u64 = 300;
    let (size, mut unlimited_failure_count) = (size(24, 12), 0);
    let background = Cell::new(Glyph::narrow('a'), Color::WHITE, Color::hex(0x405060));
    let mut failures = Vec::new();
    for seed in 0..CASE_COUNT {
        let dice = Dice::new(seed);
        let strobes: Vec<_> = (0..=dice.at(0).below(3))
            .map(|index| RandomStrobe::new(dice.nth(10 + index), size))
            .collect();
        let fps = dice.at(1).pick(&[10.0, 24.0, 30.0, 60.0, 144.0]);
        let speed = dice.at(2).pick(&[0.5, 1.0, 1.0, 2.0, 8.0]);
        let jitter = dice.at(3).pick(&[0.0, 0.9]);
        let seek_probability = dice.at(4).pick(&[0.0, 0.0, 0.05, 0.5]);

        let [mut limited, mut unlimited] = [(); 2].map(|()| GridAnalyser::new(size));
        let (mut limiter, mut time, mut effect_time) = (FlashLimiter::default(), 0.0, 0.0);
        for frame_dice in (0..(3.5 * fps) as usize).map(|index| dice.nth(100 + index)) {
            let mut source = Grid::new(size, background);
            strobes
                .iter()
                .for_each(|strobe| strobe.draw(effect_time, &mut source));
            let displayed = limiter.limit(&source, time);
            for (cell, expected) in displayed.cells().iter().zip(source.cells()) {
                assert!(*expected != background || cell == expected, "seed {seed}");
            }
            limited.add_grid(time, displayed);
            if unlimited.passes() {
                unlimited.add_grid(time, &source);
            }
            let step = f64::from(frame_dice.range(0, 1.0 - jitter, 1.0 + jitter)) / fps;
            time += step;
            effect_time += speed * step;
            if frame_dice.at(1).unit() < seek_probability {
                effect_time = frame_dice.range(2, 0.0, 100.0).into();
            }
        }
        if !limited.passes() {
            failures.push(format!(
                "seed {seed}: {:?} with {strobes:?}",
                limited.get_worst_fractions()
            ));
        }
        unlimited_failure_count += u64::from(!unlimited.passes());
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(
        unlimited_failure_count > CASE_COUNT / 2,
        "{unlimited_failure_count}"
    );
}

/// Plays `stack` at `speed` for `seconds` of presentation time, at 30 frames a second.
fn analyse_stack(stack: Stack, speed: f64, seconds: f64) -> GridAnalyser {
    let size = size(48, 18);
    let (mut screen, mut analyser) = (screen(stack, size), GridAnalyser::new(size));
    for time in (0..(30.0 * seconds) as u32).map(|index| f64::from(index) / 30.0) {
        let grid = screen.advance_at(speed * time, time, Mood::default(), &Content::default());
        analyser.add_grid(time, grid);
    }
    analyser
}

fn check_every_effect(speed: f64) {
    let mut failures = Vec::new();
    for effect in EffectId::all() {
        let seconds = effect.length().map_or(6.0, |length| (length + 4.0) / speed);
        let analyser = analyse_stack(Stack::showcase(effect.clone()), speed, seconds.max(4.0));
        if !analyser.passes() {
            failures.push((effect.name(), analyser.get_worst_fractions()));
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

#[test]
fn every_effect_passes_at_normal_speed() {
    check_every_effect(1.0);
}

#[test]
fn every_effect_passes_at_eight_times_the_speed() {
    check_every_effect(8.0);
}

#[test]
fn fast_effects_fail_without_the_limit() {
    for layer in [create_strobe(2.5), layer("tunnel"), layer("doom-fire")] {
        assert!(
            !analyse_stack(raw([layer.clone()]), 8.0, 3.0).passes(),
            "{}",
            layer.effect
        );
        assert!(analyse_stack(Stack::new([layer]), 8.0, 3.0).passes());
    }
}

#[test]
fn stripes_in_opposite_phase_are_limited() {
    let create_stripe = |index: u8| {
        let mut stripe = create_strobe(8.0);
        stripe.timing.start = f64::from(index % 2) / 16.0;
        (stripe.region.x, stripe.region.width) = (f32::from(index) / 6.0, 1.0 / 6.0);
        stripe
    };
    assert!(!analyse_stack(raw((0..6).map(create_stripe)), 1.0, 3.0).passes());
    assert!(analyse_stack(Stack::new((0..6).map(create_stripe)), 1.0, 3.0).passes());
}
