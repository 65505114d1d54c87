//! Rendered frames in an anonymous temporary file.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
};

use image::{
    ImageFormat,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use misaligned_assets::EffectStats;

use super::studio::Frame;

pub struct FrameSpool {
    file: File,
    /// The byte range of each frame's PNG, and its statistics.
    entries: Vec<(std::ops::Range<u64>, EffectStats)>,
}

impl FrameSpool {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile()?,
            entries: Vec::new(),
        })
    }

    pub fn push_frame(&mut self, frame: Frame) -> io::Result<()> {
        let start = self.file.seek(SeekFrom::End(0))?;
        let encoder =
            PngEncoder::new_with_quality(&self.file, CompressionType::Fast, FilterType::Up);
        frame
            .image
            .write_with_encoder(encoder)
            .map_err(io::Error::other)?;
        self.entries
            .push((start..self.file.stream_position()?, frame.stats));
        Ok(())
    }

    pub fn read_frame(&mut self, index: u32) -> io::Result<Frame> {
        let (range, stats) = self.entries[index as usize].clone();
        let mut bytes = vec![0; (range.end - range.start) as usize];
        self.file.seek(SeekFrom::Start(range.start))?;
        self.file.read_exact(&mut bytes)?;
        let image = image::load_from_memory_with_format(&bytes, ImageFormat::Png)
            .map_err(io::Error::other)?;
        Ok(Frame {
            image: image.into_rgb8(),
            stats,
        })
    }
}
