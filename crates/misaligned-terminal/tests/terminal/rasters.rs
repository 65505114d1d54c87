//! Closures as effects, through each raster.

use misaligned_terminal::*;

use crate::{at, frame, raw, size};

fn drawn(
    raster: Raster,
    dither: Dither,
    value: impl Fn(f32, f32, f64) -> f32 + Send + Sync + 'static,
) -> Grid {
    frame(
        Stack {
            raster,
            dither,
            ..raw([Layer::new(EffectId::field(value))])
        },
        size(80, 24),
        1.0,
        "",
    )
}

#[test]
fn circles_are_round_on_every_raster() {
    for &raster in Raster::ALL {
        let grid = drawn(raster, Dither::Auto, |x, y, _| f32::from(x.hypot(y) < 0.75));
        let lit = |x, y| at(&grid, x, y).flat(Atlas::get()).luma() > 20;
        let (across, down) = (
            (0..80).filter(|&x| lit(x, 12)).count(),
            (0..24).filter(|&y| lit(40, y)).count(),
        );
        assert_eq!((across, down), (36, 18), "{raster}");
    }
}

#[test]
fn a_corner_lights_the_top_left_pixel_of_a_cell() {
    // The corner is half way across and a quarter to a half of the way down cell (40, 12).
    for (raster, depth, expected) in [
        (Raster::Braille, 0.25, '⠁'),
        (Raster::Sextant, 0.33, '\u{1FB00}'),
        (Raster::Quadrant, 0.5, '▘'),
    ] {
        let grid = drawn(raster, Dither::Auto, move |x, y, _| {
            f32::from(x < 0.5 / 24.0 && y < depth / 12.0)
        });
        assert_eq!(at(&grid, 40, 12).glyph.char(), expected);
    }
}

#[test]
fn both_dithers_keep_the_mean_level() {
    for dither in [Dither::Ordered, Dither::FloydSteinberg] {
        for level in [0.0, 0.03, 0.3, 0.55, 1.0] {
            let grid = drawn(Raster::Braille, dither, move |_, _, _| level);
            let dots: u32 = grid
                .cells()
                .iter()
                .map(|cell| mosaic::braille_mask(cell.glyph).count_ones())
                .sum();
            assert!(
                (dots as f32 / (8.0 * 1920.0) - level).abs() < 0.012,
                "{dither} at {level}"
            );
        }
    }
}

#[test]
fn only_error_diffusion_carries_a_change_across_cells() {
    for (dither, spreads) in [(Dither::Ordered, false), (Dither::FloydSteinberg, true)] {
        let plain = drawn(Raster::Braille, dither, |_, _, _| 0.3);
        let marked = drawn(
            Raster::Braille,
            dither,
            |_, y, _| if y < -0.95 { 0.6 } else { 0.3 },
        );
        assert_eq!(plain.cells()[80..] != marked.cells()[80..], spreads);
    }
}

#[test]
fn quality_steps_down_by_itself_on_large_grids() {
    let chosen = [size(200, 80), size(200, 81), Size::MAX].map(|size| Quality::Auto.on(size));
    assert_eq!(chosen, [Quality::Full, Quality::Reduced, Quality::Minimal]);
    let calls = |quality| {
        let count = std::sync::Arc::new(std::sync::atomic::AtomicUsize::new(0));
        let counter = count.clone();
        let effect = EffectId::field(move |_, _, _| {
            counter.fetch_add(1, std::sync::atomic::Ordering::Relaxed) as f32
        });
        frame(
            Stack {
                quality,
                raster: Raster::Braille,
                ..raw([Layer::new(effect)])
            },
            size(20, 10),
            0.0,
            "",
        );
        count.load(std::sync::atomic::Ordering::Relaxed)
    };
    assert_eq!(
        [Quality::Full, Quality::Reduced, Quality::Minimal].map(calls),
        [1600, 400, 100]
    );
}
