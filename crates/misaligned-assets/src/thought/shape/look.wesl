// The rows of `look_rows.rs`.

import package::instance::variation::get_spline_weights;

// `LiquidLookRecord`.
struct LiquidLook {
    ivory: vec3f,
    marbling: f32,
    silver: vec3f,
    softboxes: f32,
    gunmetal: vec3f,
    metallic: f32,
    roughness: f32,
    wander: f32,
    contact: f32,
    width: f32,
    pool_radius: f32,
    depth: f32,
    speed: f32,
    cycle: f32,
    viscosity: f32,
    breath: f32,
    meander: f32,
    wobble: f32,
    ripples: f32,
    sealed_until: f32,
    // The baked frames, or 0 while there is no bake, and the index of the first among all bakes.
    frame_count: u32,
    first_frame: u32,
}

// `ThoughtLook::LIFT`.
const LIFT: f32 = 0.3;

// Each look's table has the regime curves, then the breathing curve, then the sheet's envelope.
const CURVE_SAMPLES: u32 = 101u;
const ENVELOPE_STATIONS: u32 = 27u;
const MAX_POSES: u32 = 17u;
const TABLE_LENGTH: u32 = 2u * CURVE_SAMPLES + MAX_POSES * ENVELOPE_STATIONS;

@group(constants::EFFECT_GROUP) @binding(16) var<uniform> liquid_looks: array<LiquidLook, 256>;
@group(constants::EFFECT_GROUP) @binding(17) var<storage> look_tables: array<vec4f>;

// `ThoughtLook::get_half_height`.
fn get_half_height(look: LiquidLook, half_width: f32) -> f32 {
    let limit = look.depth / (1.0 + LIFT);
    return half_width * limit * inverseSqrt(half_width * half_width + limit * limit);
}

// The distance that a contact shadow reaches beyond liquid of this half-height.
fn get_contact_reach(half_height: f32) -> f32 {
    return 2.6 * half_height + 0.025;
}

fn sample_curve(first_sample: u32, x: f32) -> vec4f {
    let position = saturate(x) * f32(CURVE_SAMPLES - 1u);
    let index = min(u32(position), CURVE_SAMPLES - 2u);
    let below = look_tables[first_sample + index];
    return below + (look_tables[first_sample + index + 1u] - below) * (position - f32(index));
}

// Joining, straining, and the width gains of the medium and the far level.
fn sample_regime(look_index: u32, rate: f32) -> vec4f {
    return sample_curve(look_index * TABLE_LENGTH, rate);
}

fn sample_breathing(look_index: u32, x: f32) -> f32 {
    return sample_curve(look_index * TABLE_LENGTH + CURVE_SAMPLES, x).x;
}

// `Envelope::at`, as the difference from a plain rivulet in centre, half-width and half-height.
fn sample_envelope(look_index: u32, frame_count: u32, strain: f32, u: f32) -> vec3f {
    let knot_count = select(0u, 4u, strain > 0.0 && frame_count > 0u);
    let pose_position = strain * f32(frame_count);
    let pose = min(u32(pose_position), max(frame_count, 1u) - 1u);
    let first_station = look_index * TABLE_LENGTH + 2u * CURVE_SAMPLES + pose * ENVELOPE_STATIONS;
    let position = saturate(u) * f32(ENVELOPE_STATIONS - 1u);
    var weights = get_spline_weights(fract(position));
    var excess = vec3(0.0);
    for (var knot = 0u; knot < knot_count; knot++) {
        let station = first_station + min(max(u32(position) + knot, 1u) - 1u, ENVELOPE_STATIONS - 1u);
        excess += weights.x * mix(look_tables[station].xyz, look_tables[station + ENVELOPE_STATIONS].xyz, pose_position - f32(pose));
        weights = weights.yzwx;
    }
    return excess;
}
