//! Holds the number of covered pixels equal between two sides.

use misaligned_capture::RgbImage;
use misaligned_stage::Failure;

/// The number of pixels in which a channel of `image` differs from `background` by more than 4.
pub fn count_covered_pixels(image: &RgbImage, background: &RgbImage) -> f64 {
    let pairs = image.pixels().zip(background.pixels());
    pairs
        .filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > 4))
        .count() as f64
}

/// Searches for a scale at which a peer covers `expected_pixels`, within 10%. `render` draws the
/// peer at a scale, and returns a value and its covered pixels. Returns the last such pair.
pub fn match_coverage<T>(
    expected_pixels: f64,
    mut render: impl FnMut(f32) -> Result<(T, f64), Failure>,
) -> Result<(T, f64), Failure> {
    let mut scale = 1.0;
    for _ in 0..8 {
        let (value, pixels) = render(scale)?;
        if (0.9..1.1).contains(&(pixels / expected_pixels)) {
            return Ok((value, pixels));
        }
        scale *= (expected_pixels / pixels.max(1.0))
            .powf(0.7)
            .clamp(0.25, 4.0) as f32;
    }
    Err(Failure::Environment(format!(
        "no scale made the peer cover {expected_pixels} pixels, as our side does"
    )))
}
