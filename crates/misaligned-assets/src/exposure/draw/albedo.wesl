// The albedo of each form of dust.

import package::exposure::look::{DustLook, sample_dust_color};
import package::render::lighting::compensate_tonemapping;

// The factor on the saturation of dust under a tonemapper that desaturates it.
const TONEMAPPING_COMPENSATION: f32 = 1.25;
// Motes take the darker part of the look's colours.
const MAX_MOTE_TONE: f32 = 0.62;
// The share of the light that is not lost to self-shadowing in haze, and in settled dust.
const HAZE_TRANSMITTANCE: f32 = 0.34;
const STAIN_TRANSMITTANCE: f32 = 0.4;

fn get_mote_albedo(look_index: u32, tone: f32) -> vec3f {
    return compensate_tonemapping(sample_dust_color(look_index, MAX_MOTE_TONE * tone), TONEMAPPING_COMPENSATION);
}

fn get_haze_albedo(look: DustLook) -> vec3f {
    return HAZE_TRANSMITTANCE * compensate_tonemapping(look.haze_color, TONEMAPPING_COMPENSATION);
}

fn get_stain_albedo(look_index: u32, tone: f32) -> vec3f {
    return STAIN_TRANSMITTANCE * compensate_tonemapping(sample_dust_color(look_index, tone), TONEMAPPING_COMPENSATION);
}
