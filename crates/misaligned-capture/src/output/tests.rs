mod gif_quality;
mod ownership;
mod paths;
#[cfg(unix)]
mod signals;

use std::{fs, path::Path};

use image::{Rgb, RgbImage};

use super::{FilmOutput, OutputError, WriteReport};
use crate::encode::FrameRate;

fn create_image(level: u8) -> RgbImage {
    RgbImage::from_pixel(16, 9, Rgb([level, 100, 200]))
}

fn read_level(path: &Path) -> u8 {
    image::open(path).unwrap().into_rgb8()[(0, 0)][0]
}

fn write_film(path: &Path, frames: &[RgbImage]) -> Result<WriteReport, OutputError> {
    let output = FilmOutput::new(path, FrameRate::new(29.97).unwrap())?;
    let mut writer = output.start_film(frames.len() as u32)?;
    frames
        .iter()
        .try_for_each(|frame| writer.write_frame(frame, &[]))?;
    writer.finish()
}

/// The sorted names in `directory`.
fn list_names(directory: &Path) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn get_frame_names(frame_count: usize) -> Vec<String> {
    (0..frame_count)
        .map(|index| format!("{index:05}.png"))
        .collect()
}
