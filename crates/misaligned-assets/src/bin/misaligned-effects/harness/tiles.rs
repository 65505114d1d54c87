//! A grid of tiles in one image.

use bevy::math::{U64Vec2, UVec2};
use image::imageops;
use misaligned_capture::RgbImage;
use misaligned_stage::{Failure, Size};

/// A black image for `grid` columns and rows of tiles that are each `tile_size` pixels.
pub fn create_canvas(tile_size: UVec2, grid: U64Vec2) -> Result<RgbImage, Failure> {
    let size = tile_size.as_u64vec2().saturating_mul(grid);
    if size.max_element() > Size::MAX_SIDE.into() {
        return Err(Failure::Input(format!(
            "the image would be {}x{} px, and the limit is {} px a side; use fewer tiles or a smaller --size",
            size.x,
            size.y,
            Size::MAX_SIDE
        )));
    }
    Ok(RgbImage::new(size.x as u32, size.y as u32))
}

pub fn paste_tile(canvas: &mut RgbImage, tile: &RgbImage, column: u64, row: u64) {
    imageops::replace(
        canvas,
        tile,
        column as i64 * i64::from(tile.width()),
        row as i64 * i64::from(tile.height()),
    );
}
