use image::{Rgb, RgbImage, imageops};

/// Fine grain differs between adapters and is blurred away, by this many pixels.
const GRAIN_SIGMA: f32 = 1.2;

/// The side of the patches that are judged one by one, so that a small subject on a large
/// unchanged background still counts.
const PATCH: u32 = 16;

/// The worst patch score that two renderings of one scene may have.
const TOLERANCE: f32 = 0.05;

/// How far two pictures differ to the eye: in structure, as measured by SSIM, or in colour.
pub struct Difference {
    /// The mean dissimilarity of the most changed patch, from 0 for none to about 1.
    pub worst_patch: f32,
    /// The first picture, dimmed, with the changes in red.
    pub picture: RgbImage,
}

impl Difference {
    /// Compares two pictures. `None` if their sizes differ.
    pub fn between(expected: &RgbImage, actual: &RgbImage) -> Option<Self> {
        let soft = [expected, actual].map(|picture| imageops::blur(picture, GRAIN_SIGMA));
        let map = image_compare::rgb_hybrid_compare(&soft[0], &soft[1]).ok()?;
        let map = map.image.to_color_map().into_rgb32f();
        let change = |x, y| {
            let (Rgb(a), Rgb(b)) = (soft[0].get_pixel(x, y), soft[1].get_pixel(x, y));
            // SSIM hardly notices an even change of brightness.
            let shift = (0..3).map(|i| f32::from(a[i].abs_diff(b[i])) / 255.0);
            shift.chain(map.get_pixel(x, y).0).fold(0.0, f32::max)
        };

        let (width, height) = expected.dimensions();
        let columns = width.div_ceil(PATCH);
        let mut patches = vec![0.0; (columns * height.div_ceil(PATCH)) as usize];
        let patch_area = (PATCH.min(width) * PATCH.min(height)) as f32;
        let picture = RgbImage::from_fn(width, height, |x, y| {
            let change = change(x, y);
            patches[(y / PATCH * columns + x / PATCH) as usize] += change / patch_area;
            let dim = expected.get_pixel(x, y)[1] / 4;
            let red = (change / TOLERANCE * 64.0) as u8;
            Rgb([dim.saturating_add(red), dim, dim])
        });
        Some(Self {
            worst_patch: patches.into_iter().fold(0.0, f32::max),
            picture,
        })
    }

    /// Whether a person who flipped between the two pictures would see a change.
    pub fn is_visible(&self) -> bool {
        self.worst_patch > TOLERANCE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wall_with_spot(grey: u8, spot: u32) -> RgbImage {
        RgbImage::from_fn(320, 180, |x, y| {
            let inside = x.abs_diff(spot) < 4 && y.abs_diff(90) < 4;
            Rgb(if inside { [90, 10, 20] } else { [grey; 3] })
        })
    }

    fn differs(a: &RgbImage, b: &RgbImage) -> bool {
        Difference::between(a, b).unwrap().is_visible()
    }

    #[test]
    fn a_small_subject_that_moved_is_seen() {
        assert!(differs(
            &wall_with_spot(180, 100),
            &wall_with_spot(180, 104)
        ));
    }

    #[test]
    fn an_even_change_of_brightness_is_seen() {
        assert!(differs(
            &wall_with_spot(180, 100),
            &wall_with_spot(160, 100)
        ));
    }

    #[test]
    fn rounding_noise_is_not_seen() {
        let clean = wall_with_spot(180, 100);
        let noisy = RgbImage::from_fn(320, 180, |x, y| {
            Rgb(clean
                .get_pixel(x, y)
                .0
                .map(|c| c + ((x * 7 + y * 13) % 3) as u8 - 1))
        });
        assert!(!differs(&clean, &noisy));
    }

    #[test]
    fn pictures_of_different_sizes_do_not_compare() {
        assert!(Difference::between(&RgbImage::new(4, 4), &RgbImage::new(4, 5)).is_none());
    }
}
