// The per-frame uniform, and the records of roots.

import package::instance::time::Time;

// `FrameUniform` in kernels.rs.
struct Frame {
    real_seconds: u32,
    real_fraction: f32,
    effect_seconds: u32,
    effect_fraction: f32,
    effect_delta: f32,
    index: u32,
    medium_from: f32,
    far_from: f32,
    band: f32,
    view_count: u32,
    camera_count: u32,
    item_count: u32,
    item_stride: u32,
    bin_count: u32,
    block_size: u32,
    block_count: u32,
    draw_count: u32,
}

// `RootRecord` in instance/root.rs. An effect's lengths are in multiples of `scale`, and its
// positions are relative to `origin`. Root 0 is in no view.
struct Root {
    origin: vec3f,
    scale: f32,
    detail_range: vec2f,
    look: u32,
    layer_class: u32,
    variation: u32,
    flags: u32,
    moved_in_frame: u32,
    rotation_to_previous: vec4f,
    offset_to_previous: vec3f,
}

const ROOT_IS_VISIBLE: u32 = 1u;
const ROOT_CASTS_SHADOWS: u32 = 2u;

@group(constants::EFFECT_GROUP) @binding(0) var<uniform> frame: Frame;
@group(constants::EFFECT_GROUP) @binding(1) var<storage> roots: array<Root>;

fn get_real_time() -> Time {
    return Time(frame.real_seconds, frame.real_fraction);
}

fn get_effect_time() -> Time {
    return Time(frame.effect_seconds, frame.effect_fraction);
}
