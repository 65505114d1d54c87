//! Image and film codecs. [`output`](crate::output) chooses among them and writes the files.

mod frame_rate;
mod gif_codec;
mod palette;
mod png_codec;

use std::io;

use image::{RgbImage, codecs::jpeg::JpegEncoder};

pub use frame_rate::FrameRate;
pub(crate) use gif_codec::{GifEncoder, encode_gif};
pub(crate) use palette::Histogram;
pub use png_codec::{Note, encode_png, read_notes};
pub(crate) use png_codec::{encode_png_fast, start_apng};

/// From 1 to 100.
const JPEG_QUALITY: u8 = 95;

pub(crate) fn encode_jpeg(image: &RgbImage) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
        .encode_image(image)
        .map_err(io::Error::other)?;
    Ok(bytes)
}
