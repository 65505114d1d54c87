//! Copies a finished render target back from the device.

use bevy::{
    prelude::*,
    render::{
        render_asset::RenderAssets,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
};
use image::RgbImage;

use crate::CaptureError;

const BYTES_PER_PIXEL: usize = 4;

/// Blocks until the device has finished all that was submitted.
pub(crate) fn wait_for(device: &RenderDevice) -> Result<(), CaptureError> {
    device
        .poll(wgpu::PollType::wait_indefinitely())
        .map(drop)
        .map_err(|error| CaptureError::Device(error.to_string()))
}

/// Reads an 8-bit RGBA target out of the render world, and drops its alpha.
pub(crate) fn read(render: &World, target: &Handle<Image>) -> Result<RgbImage, CaptureError> {
    let device = render.resource::<RenderDevice>();
    let texture = &render
        .resource::<RenderAssets<GpuImage>>()
        .get(target)
        .ok_or_else(|| CaptureError::Device("the render target was not allocated".into()))?
        .texture;
    let (width, height) = (texture.width(), texture.height());
    let stride = RenderDevice::align_copy_bytes_per_row(width as usize * BYTES_PER_PIXEL);

    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("capture readback"),
        size: stride as u64 * u64::from(height),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(stride as u32),
                ..default()
            },
        },
        texture.size(),
    );
    render.resource::<RenderQueue>().submit([encoder.finish()]);

    let (sender, mapped) = std::sync::mpsc::channel();
    buffer
        .slice(..)
        .map_async(wgpu::MapMode::Read, move |result| drop(sender.send(result)));
    wait_for(device)?;
    if !matches!(mapped.recv(), Ok(Ok(()))) {
        return Err(CaptureError::Device(
            "the picture could not be read back".into(),
        ));
    }

    let bytes = buffer
        .slice(..)
        .get_mapped_range()
        .map_err(|error| CaptureError::Device(error.to_string()))?;
    Ok(RgbImage::from_fn(width, height, |x, y| {
        let at = y as usize * stride + x as usize * BYTES_PER_PIXEL;
        image::Rgb([bytes[at], bytes[at + 1], bytes[at + 2]])
    }))
}
