//! Writing films. Frames go to an unnamed spool file, and reach the destination only at the end.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use image::{ImageFormat, RgbImage};

use super::{
    destination::{Destination, Format, write_named_file},
    directory::{DirectoryUpdate, WriteReport, encode_png_with_checksum},
    error::{OutputError, attach_path},
};
use crate::encode::{FrameRate, GifEncoder, Histogram, Note, encode_png_fast, start_apng};

/// The most frames in a film. In a directory, `00000.png` to `03599.png` belong to the sequence.
pub const MAX_FRAME_COUNT: u32 = 3600;

const FILM_FORMATS: &[(&str, Format)] = &[("png", Format::Png), ("gif", Format::Gif)];

/// A validated destination for a film.
#[derive(Debug, Clone)]
pub struct FilmOutput {
    destination: Destination,
    frame_rate: FrameRate,
}

impl FilmOutput {
    /// Interprets `path` as [`Output::new`](super::Output::new) does, except that a PNG is animated,
    /// a JPEG is rejected, and a directory holds `00000.png` and so on.
    ///
    /// # Errors
    ///
    /// If `path` has another extension or cannot be written, or `frame_rate` is too high for a GIF.
    pub fn new(path: &Path, frame_rate: FrameRate) -> Result<Self, OutputError> {
        let destination = Destination::parse(path, "a film", FILM_FORMATS)?;
        let max_rate = FrameRate::MAX_FOR_GIF;
        if matches!(destination, Destination::File(_, Format::Gif)) && frame_rate > max_rate {
            return Err(OutputError::Unsupported(format!(
                "the limit for a GIF is {max_rate} fps, and --fps is {frame_rate}; lower it, or write a .png"
            )));
        }
        destination.check_writable()?;
        Ok(Self {
            destination,
            frame_rate,
        })
    }

    /// Every path that a film may replace or delete. For a directory they are in frame order.
    pub fn get_affected_paths(&self) -> Vec<PathBuf> {
        match &self.destination {
            Destination::File(path, _) => vec![path.clone()],
            Destination::Directory(directory) => (0..MAX_FRAME_COUNT)
                .map(|index| directory.get_image_path(&format!("{index:05}")))
                .collect(),
        }
    }

    /// Starts a film of exactly `frame_count` frames.
    ///
    /// # Errors
    ///
    /// If `frame_count` is not from 1 to [`MAX_FRAME_COUNT`], or the spool file cannot be created.
    pub fn start_film(self, frame_count: u32) -> Result<FilmWriter, OutputError> {
        if !(1..=MAX_FRAME_COUNT).contains(&frame_count) {
            return Err(OutputError::Unsupported(format!(
                "a film has 1 to {MAX_FRAME_COUNT} frames, and this has {frame_count}"
            )));
        }
        let spool = self.destination.create_spool_file();
        let spool = spool.map_err(attach_path(self.destination.as_path()))?;
        let encoding = match self.destination {
            Destination::Directory(_) => Encoding::Sequence,
            Destination::File(_, Format::Gif) => Encoding::Gif(Histogram::new()),
            Destination::File(..) => Encoding::Apng(None),
        };
        Ok(FilmWriter {
            output: self,
            encoding,
            spool: Spool {
                file: spool,
                frame_lengths: Vec::new(),
            },
            frame_count,
            written_count: 0,
            size: None,
        })
    }
}

/// A film in progress. Dropping it leaves the destination as it was.
pub struct FilmWriter {
    output: FilmOutput,
    encoding: Encoding,
    spool: Spool,
    frame_count: u32,
    written_count: u32,
    /// The size of the first frame.
    size: Option<(u32, u32)>,
}

enum Encoding {
    /// The spool holds the APNG, which starts with the first frame.
    Apng(Option<Box<png::Writer<BufWriter<File>>>>),
    /// The spool holds each frame as a PNG, until the palette of the whole film is known.
    Gif(Histogram),
    /// The spool holds each frame's file.
    Sequence,
}

struct Spool {
    file: File,
    frame_lengths: Vec<usize>,
}

impl Spool {
    fn append_frame(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.frame_lengths.push(bytes.len());
        self.file.write_all(bytes)
    }

    fn into_frames(mut self) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>>> {
        self.file.rewind()?;
        Ok(self.frame_lengths.into_iter().map(move |length| {
            let mut bytes = vec![0; length];
            self.file.read_exact(&mut bytes).map(|()| bytes)
        }))
    }
}

impl FilmWriter {
    /// Adds the next frame. A sequence stores the `notes` of each frame, an APNG those of the
    /// first, and a GIF none.
    ///
    /// # Panics
    ///
    /// If `image` differs in size from the first frame.
    pub fn write_frame(&mut self, image: &RgbImage, notes: &[Note]) -> Result<(), OutputError> {
        let size = image.dimensions();
        assert_eq!(
            *self.size.get_or_insert(size),
            size,
            "frames must have one size"
        );
        self.written_count += 1;
        let result = self.spool_frame(image, notes);
        result.map_err(attach_path(self.output.destination.as_path()))
    }

    fn spool_frame(&mut self, image: &RgbImage, notes: &[Note]) -> io::Result<()> {
        match &mut self.encoding {
            Encoding::Apng(apng_writer) => {
                let writer = match apng_writer {
                    Some(writer) => writer,
                    None => apng_writer.insert(Box::new(start_apng(
                        BufWriter::new(self.spool.file.try_clone()?),
                        image.dimensions(),
                        self.frame_count,
                        self.output.frame_rate,
                        notes,
                    )?)),
                };
                Ok(writer.write_image_data(image)?)
            }
            Encoding::Gif(histogram) => {
                histogram.add_frame(image);
                self.spool.append_frame(&encode_png_fast(image)?)
            }
            Encoding::Sequence => self
                .spool
                .append_frame(&encode_png_with_checksum(image, notes)?),
        }
    }

    /// Writes the film to its destination. In a directory, it also deletes the frames of an earlier
    /// film that are beyond the end of this one.
    ///
    /// # Panics
    ///
    /// If the number of frames written is not the number that the film was started with.
    pub fn finish(self) -> Result<WriteReport, OutputError> {
        assert_eq!(
            self.written_count, self.frame_count,
            "every frame must be written"
        );
        let path = self.output.destination.as_path();
        let encoded_file = match self.encoding {
            Encoding::Sequence => return commit_sequence(&self.output, self.spool),
            Encoding::Apng(writer) => writer
                .map_or(Ok(()), |writer| writer.finish())
                .map(|()| self.spool.file)
                .map_err(io::Error::from),
            Encoding::Gif(histogram) => transcode_to_gif(
                &self.output,
                self.spool,
                self.size.unwrap_or_default(),
                histogram,
            ),
        };
        encoded_file
            .and_then(|mut file| file.rewind().and_then(|()| write_named_file(path, file)))
            .map_err(attach_path(path))
    }
}

/// Encodes into a second spool file, so that a signal is not deferred for the whole encoding.
fn transcode_to_gif(
    output: &FilmOutput,
    spool: Spool,
    size: (u32, u32),
    histogram: Histogram,
) -> io::Result<File> {
    let file = output.destination.create_spool_file()?;
    let mut encoder = GifEncoder::new(BufWriter::new(&file), size, output.frame_rate, histogram)?;
    for bytes in spool.into_frames()? {
        let frame = image::load_from_memory_with_format(&bytes?, ImageFormat::Png);
        encoder.write_frame(&frame.map_err(io::Error::other)?.into_rgb8())?;
    }
    encoder.finish()?;
    Ok(file)
}

fn commit_sequence(output: &FilmOutput, spool: Spool) -> Result<WriteReport, OutputError> {
    let directory = output.destination.as_path();
    let mut frames = spool.into_frames().map_err(attach_path(directory))?;
    let mut update = DirectoryUpdate::begin(directory);
    for path in output.get_affected_paths() {
        match frames.next() {
            Some(bytes) => update.stage_file(&path, &bytes.map_err(attach_path(&path))?)?,
            None => update.stage_removal(&path)?,
        }
    }
    update.commit()
}
