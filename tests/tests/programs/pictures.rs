//! Measures pictures.

use image::{ImageBuffer, Luma, Rgb, RgbImage, imageops};

/// How much each pixel differs between two pictures, summed over its channels, in 8-bit steps.
pub fn changes<'a>(a: &'a RgbImage, b: &'a RgbImage) -> impl Iterator<Item = f32> + 'a {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels()
        .zip(b.pixels())
        .map(|(a, b)| (0..3).map(|i| f32::from(a[i].abs_diff(b[i]))).sum())
}

/// The sum of all [`changes`]. Against the bare stage, this is the amount read.
pub fn read(a: &RgbImage, b: &RgbImage) -> f32 {
    changes(a, b).sum()
}

/// A pixel in linear light.
pub fn linear(Rgb(colour): &Rgb<u8>) -> [f32; 3] {
    colour.map(|c| f32::from(c) / 255.0).map(|c| {
        if c <= 0.04045 {
            c / 12.92
        } else {
            ((c + 0.055) / 1.055).powf(2.4)
        }
    })
}

/// Relative luminance, in linear light.
pub fn luminance(pixel: &Rgb<u8>) -> f32 {
    let linear = linear(pixel);
    0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
}

/// What an effect adds to the bare stage, over several moments.
pub struct Footprint {
    pub read: f32,
    /// The mean colour of the picture, weighted by the change in each pixel.
    pub colour: [f32; 3],
    blurred: Vec<f32>,
}

impl Footprint {
    /// `blur` is a standard deviation, in pixels.
    pub fn new(pictures: &[&RgbImage], bare: &RgbImage, blur: f32) -> Self {
        let mut map = ImageBuffer::<Luma<f32>, _>::new(bare.width(), bare.height());
        let (mut total, mut colour) = (0.0, [0.0; 3]);
        for picture in pictures {
            for ((change, pixel), sum) in changes(picture, bare)
                .zip(picture.pixels())
                .zip(map.iter_mut())
            {
                // Scaled to stay under 1, where the blur would clip it.
                *sum += change / (765.0 * pictures.len() as f32);
                total += change;
                (0..3).for_each(|i| colour[i] += change * f32::from(pixel[i]));
            }
        }
        Self {
            read: total / pictures.len() as f32,
            colour: colour.map(|sum| sum / total),
            blurred: imageops::blur(&map, blur).into_raw(),
        }
    }

    /// The intersection of two footprints over their union, from 0 to 1.
    pub fn overlap(&self, other: &Self) -> f32 {
        let sum = |pick: fn(f32, f32) -> f32| -> f32 {
            self.blurred
                .iter()
                .zip(&other.blurred)
                .map(|(&a, &b)| pick(a, b))
                .sum()
        };
        sum(f32::min) / sum(f32::max)
    }
}

/// How far apart two positive numbers are, as a share of the larger.
pub fn gap(a: f32, b: f32) -> f32 {
    (a - b).abs() / a.max(b)
}
