//! PNG and APNG encoding, and their text chunks.

use std::{
    fs::File,
    io::{self, BufReader, Write},
    path::Path,
};

use image::RgbImage;
use png::text_metadata::ITXtChunk;

use super::frame_rate::FrameRate;

/// A text chunk of a PNG.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    /// Up to 79 Latin-1 characters. Several notes may share one.
    pub keyword: String,
    /// Any text.
    pub text: String,
}

fn create_encoder<W: Write>(
    writer: W,
    (width, height): (u32, u32),
    notes: &[Note],
) -> io::Result<png::Encoder<'static, W>> {
    let mut info = png::Info::with_size(width, height);
    (info.color_type, info.bit_depth) = (png::ColorType::Rgb, png::BitDepth::Eight);
    for note in notes {
        let mut chunk = ITXtChunk::new(&note.keyword, &note.text);
        chunk.compressed = true;
        info.utf8_text.push(chunk);
    }
    Ok(png::Encoder::with_info(writer, info)?)
}

/// Encodes `image` as a PNG, with each note in a compressed `iTXt` chunk.
pub fn encode_png(image: &RgbImage, notes: &[Note]) -> io::Result<Vec<u8>> {
    encode_with_compression(image, notes, png::Compression::default())
}

/// Encodes `image` for temporary storage, favouring speed over size.
pub(crate) fn encode_png_fast(image: &RgbImage) -> io::Result<Vec<u8>> {
    encode_with_compression(image, &[], png::Compression::Fastest)
}

fn encode_with_compression(
    image: &RgbImage,
    notes: &[Note],
    compression: png::Compression,
) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = create_encoder(&mut bytes, image.dimensions(), notes)?;
    encoder.set_compression(compression);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    Ok(bytes)
}

/// Writes the header of a looping APNG of exactly `frame_count` frames.
pub(crate) fn start_apng<W: Write>(
    writer: W,
    size: (u32, u32),
    frame_count: u32,
    frame_rate: FrameRate,
    notes: &[Note],
) -> io::Result<png::Writer<W>> {
    let mut encoder = create_encoder(writer, size, notes)?;
    let (numerator, denominator) = frame_rate.get_apng_delay();
    encoder.set_animated(frame_count, 0)?;
    encoder.set_frame_delay(numerator, denominator)?;
    Ok(encoder.write_header()?)
}

/// Reads the `iTXt`, `zTXt` and `tEXt` chunks whose keywords start with `prefix`, before or after
/// the image data. No compressed note may expand to more than `max_bytes`.
pub fn read_notes(path: &Path, prefix: &str, max_bytes: usize) -> io::Result<Vec<Note>> {
    let file = File::open(path)?;
    // Chunks count against the decoder's memory limit twice: when buffered, and when parsed.
    let chunk_bytes = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut limits = png::Limits::default();
    limits.bytes = limits.bytes.saturating_add(chunk_bytes.saturating_mul(2));
    let mut reader = png::Decoder::new_with_limits(BufReader::new(file), limits).read_info()?;
    let trailing_chunks = reader.finish();

    let info = reader.info();
    let mut notes = Vec::new();
    let mut add_note = |keyword: &str, text| {
        notes.push(Note {
            keyword: keyword.to_owned(),
            text,
        });
    };
    for chunk in &info.utf8_text {
        if chunk.keyword.starts_with(prefix) {
            let mut chunk = chunk.clone();
            chunk.decompress_text_with_limit(max_bytes)?;
            add_note(&chunk.keyword, chunk.get_text()?);
        }
    }
    for chunk in &info.compressed_latin1_text {
        if chunk.keyword.starts_with(prefix) {
            let mut chunk = chunk.clone();
            chunk.decompress_text_with_limit(max_bytes)?;
            add_note(&chunk.keyword, reinterpret_as_utf8(chunk.get_text()?));
        }
    }
    for chunk in &info.uncompressed_latin1_text {
        if chunk.keyword.starts_with(prefix) {
            add_note(&chunk.keyword, reinterpret_as_utf8(chunk.text.clone()));
        }
    }
    // Damaged image data does not invalidate the notes that precede it.
    if notes.is_empty() {
        trailing_chunks?;
    }
    Ok(notes)
}

/// `tEXt` and `zTXt` are specified as Latin-1, but some tools copy the bytes of an `iTXt` into them.
fn reinterpret_as_utf8(latin1: String) -> String {
    let bytes = latin1.chars().map(|character| character as u8).collect();
    String::from_utf8(bytes).unwrap_or(latin1)
}

#[cfg(test)]
mod tests {
    use png::text_metadata::{EncodableTextChunk, TEXtChunk, ZTXtChunk};

    use super::*;

    const KEYWORD: &str = "Test recipe";

    fn read_texts(bytes: &[u8], max_bytes: usize) -> io::Result<Vec<String>> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(bytes).unwrap();
        let notes = read_notes(file.path(), "Test ", max_bytes)?;
        Ok(notes.into_iter().map(|note| note.text).collect())
    }

    fn assert_chunk_reads_as(chunk: &impl EncodableTextChunk, expected: &str) {
        for is_after_image_data in [false, true] {
            let mut bytes = Vec::new();
            let encoder = create_encoder(&mut bytes, (1, 1), &[]).unwrap();
            let mut writer = encoder.write_header().unwrap();
            writer
                .write_text_chunk(&TEXtChunk::new("Author", "other"))
                .unwrap();
            if is_after_image_data {
                writer.write_image_data(&[0; 3]).unwrap();
                writer.write_text_chunk(chunk).unwrap();
            } else {
                writer.write_text_chunk(chunk).unwrap();
                writer.write_image_data(&[0; 3]).unwrap();
            }
            writer.finish().unwrap();
            assert_eq!(read_texts(&bytes, 100).unwrap(), [expected]);
        }
    }

    #[test]
    fn every_type_of_text_chunk_is_read_before_and_after_the_image_data() {
        let utf8_as_latin1: String = "45° 人".bytes().map(char::from).collect();
        assert_chunk_reads_as(&ITXtChunk::new(KEYWORD, "45° 人"), "45° 人");
        for (stored, expected) in [("45°", "45°"), (utf8_as_latin1.as_str(), "45° 人")] {
            assert_chunk_reads_as(&TEXtChunk::new(KEYWORD, stored), expected);
            assert_chunk_reads_as(&ZTXtChunk::new(KEYWORD, stored), expected);
        }
    }

    #[test]
    fn a_note_reads_back_up_to_the_limit_even_from_a_truncated_file() {
        let note = Note {
            keyword: KEYWORD.into(),
            text: "\t".repeat(3 << 20),
        };
        let bytes = encode_png(&RgbImage::new(4, 4), std::slice::from_ref(&note)).unwrap();
        for bytes in [&bytes[..], &bytes[..bytes.len() - 20]] {
            assert!(read_texts(bytes, note.text.len()).unwrap() == [note.text.as_str()]);
            assert!(read_texts(bytes, note.text.len() - 1).is_err());
        }
    }
}
