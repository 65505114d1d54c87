//! Proof that a file is an unmodified output: its last bytes hold a hash of all earlier bytes.
//!
//! Hashing the bytes, and not only the pixels, also detects added transparency, frames or metadata.

use std::{fs, path::Path};

use png::text_metadata::{EncodableTextChunk, TEXtChunk};
use twox_hash::XxHash64;

const KEYWORD: &str = "Misaligned checksum";

/// The last chunk of every PNG: its length, type and CRC.
const IEND_CHUNK: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";

/// A larger file is not one of ours, and is not read. 8192 × 8192 pixels are 192 MiB.
const MAX_FILE_BYTES: u64 = 512 << 20;

fn hash_bytes(bytes: &[u8]) -> String {
    format!("{:016x}", XxHash64::oneshot(0, bytes))
}

fn create_png_trailer(body: &[u8]) -> Vec<u8> {
    let mut trailer = Vec::new();
    TEXtChunk::new(KEYWORD, hash_bytes(body))
        .encode(&mut trailer)
        .expect("the keyword and the hash are short ASCII");
    trailer.extend(IEND_CHUNK);
    trailer
}

fn create_markdown_trailer(body: &[u8]) -> Vec<u8> {
    format!("\n<!-- {KEYWORD} {} -->\n", hash_bytes(body)).into_bytes()
}

/// Inserts the checksum into an encoded PNG, as a `tEXt` chunk before `IEND`.
pub fn add_png_checksum(mut png: Vec<u8>) -> Vec<u8> {
    png.truncate(png.len() - IEND_CHUNK.len());
    png.extend(create_png_trailer(&png));
    png
}

/// Appends the checksum to Markdown, as a comment.
pub fn add_markdown_checksum(text: &str) -> Vec<u8> {
    [text.as_bytes(), &create_markdown_trailer(text.as_bytes())].concat()
}

/// Whether `path` is a regular file that ends with the checksum of its other bytes.
pub fn has_valid_checksum(path: &Path) -> bool {
    let is_candidate =
        |metadata: fs::Metadata| metadata.is_file() && metadata.len() <= MAX_FILE_BYTES;
    path.metadata().is_ok_and(is_candidate)
        && fs::read(path).is_ok_and(|bytes| {
            ends_with_trailer(&bytes, create_png_trailer)
                || ends_with_trailer(&bytes, create_markdown_trailer)
        })
}

fn ends_with_trailer(bytes: &[u8], create_trailer: fn(&[u8]) -> Vec<u8>) -> bool {
    let body_length = bytes.len().saturating_sub(create_trailer(&[]).len());
    let (body, trailer) = bytes.split_at(body_length);
    trailer == create_trailer(body)
}
