//! GIF encoding with one global palette.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use image::RgbImage;

use super::{
    frame_rate::FrameRate,
    palette::{Histogram, Palette},
};

/// Marks a pixel that keeps its colour from the previous frame.
const TRANSPARENT_INDEX: u8 = Palette::MAX_LENGTH;

/// Writes a looping GIF. Each frame after the first stores only the pixels that changed.
pub(crate) struct GifEncoder<W: Write> {
    encoder: gif::Encoder<W>,
    palette: Palette,
    frame_rate: FrameRate,
    frame_index: u32,
    size: (u16, u16),
    /// The palette index that each pixel shows after the frames written so far.
    displayed_indices: Vec<u8>,
}

impl<W: Write> GifEncoder<W> {
    /// Writes the header. `histogram` must hold every frame that will be written.
    pub fn new(
        writer: W,
        (width, height): (u32, u32),
        frame_rate: FrameRate,
        histogram: Histogram,
    ) -> io::Result<Self> {
        let to_u16 = |side| u16::try_from(side).map_err(io::Error::other);
        let size = (to_u16(width)?, to_u16(height)?);
        let palette = histogram.into_palette();
        let mut colors = palette.colors.clone();
        colors.resize(usize::from(TRANSPARENT_INDEX) + 1, [0; 3]);
        let mut encoder = gif::Encoder::new(writer, size.0, size.1, colors.as_flattened())
            .map_err(to_io_error)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(to_io_error)?;
        Ok(Self {
            encoder,
            palette,
            frame_rate,
            frame_index: 0,
            size,
            displayed_indices: vec![TRANSPARENT_INDEX; width as usize * height as usize],
        })
    }

    pub fn write_frame(&mut self, image: &RgbImage) -> io::Result<()> {
        let pixels = image
            .as_chunks::<3>()
            .0
            .iter()
            .zip(&mut self.displayed_indices);
        let indices = pixels.map(|(&color, displayed_index)| {
            let index = self.palette.get_index(color);
            let is_unchanged = std::mem::replace(displayed_index, index) == index;
            if is_unchanged {
                TRANSPARENT_INDEX
            } else {
                index
            }
        });
        let frame = gif::Frame {
            width: self.size.0,
            height: self.size.1,
            delay: self.frame_rate.get_gif_delay(self.frame_index),
            dispose: gif::DisposalMethod::Keep,
            transparent: (self.frame_index > 0).then_some(TRANSPARENT_INDEX),
            buffer: Cow::Owned(indices.collect()),
            ..gif::Frame::default()
        };
        self.frame_index += 1;
        self.encoder.write_frame(&frame).map_err(to_io_error)
    }

    /// Writes the trailer, and flushes.
    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(to_io_error)?.flush()
    }
}

/// Encodes `image` as a GIF of one frame.
pub(crate) fn encode_gif(image: &RgbImage) -> io::Result<Vec<u8>> {
    let mut histogram = Histogram::new();
    histogram.add_frame(image);
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes, image.dimensions(), FrameRate::MIN, histogram)?;
    encoder.write_frame(image)?;
    encoder.finish()?;
    Ok(bytes)
}

fn to_io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
