// Settled dust: flecks of several sizes, as dense as the wind left them. Flecks too small for a
// pixel fade to their mean, so the same stain serves at every distance and never sparkles.
// With PROJECTED it is drawn on triangles of level geometry, and otherwise on a quad.

import bevy_pbr::render::mesh_view_bindings::view;
import package::exposure::{
    enclosure::get_wall_coverage,
    flight::get_ground_axes,
    look::dust_looks,
    noise::{get_cell_key, hash_to_vec3, sample_noise},
    records::{UPWIND, dust, stains},
};
import package::render::{
    frame::roots,
    lighting::shade_matte,
    math::{ramp, safe_normalize},
    vertex::{Vertex, get_rounding_error, project_offset, read_entry},
};
import super::albedo::get_stain_albedo;
import super::room::get_room_coverage;
import super::view::is_in_pass;

// The height above the ground.
const CLEARANCE: f32 = 0.0015;
// The size of the finest grain, and its contrast.
const FINEST_GRAIN: f32 = 0.002;
const GRAIN_CONTRAST: f32 = 1.3;
// How much the grain varies the brightness, which keeps thick dust from looking like paint.
const GRAIN_SHADING: f32 = 1.4;
// The mean share of its cell that a fleck covers.
const FLECK_COVERAGE: f32 = 0.2;
// A fragment with less coverage is not lit.
const MIN_COVERAGE: f32 = 0.001;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The position from the head, along and across, and then the length and the half-width.
    @location(0) local: vec4f,
    // From the view, in metres.
    @location(1) offset: vec3f,
    @location(2) from_room_min: vec3f,
    @location(3) to_room_max: vec3f,
    // w: density
    @location(4) @interpolate(flat) up: vec4f,
    // The key, the look and the enclosure.
    @location(5) @interpolate(flat) indices: vec3u,
    // 1 for a scuff, and the strength of the streaks.
    @location(6) @interpolate(flat) style: vec2f,
    // From the source, in the ground's axes.
    @location(7) in_enclosure: vec2f,
}

// `DecalTriangle` in tables.rs. Its corners are relative to the head of its stain.
struct DecalTriangle {
    first_corner: vec3f,
    owner: u32,
    second_corner: vec3f,
    is_scuff: u32,
    third_corner: vec3f,
}

@group(constants::EFFECT_GROUP) @binding(29) var<storage> decal_triangles: array<DecalTriangle>;

// A vertex's position is its corner, from −1 to 1, or its triangle and its corner of that.
@vertex
fn vertex(vertex: Vertex) -> Varyings {
    let entry = read_entry(vertex);
    @if(PROJECTED) {
        let is_drawn = u32(vertex.position.x) < entry.segment_count;
        let triangle = decal_triangles[select(0u, entry.first + u32(vertex.position.x), is_drawn)];
        let stain = stains[min(triangle.owner + triangle.is_scuff * dust.source_count, dust.source_count + dust.scuff_count - 1u)];
        let corners = mat3x3(triangle.first_corner, triangle.second_corner, triangle.third_corner);
        let corner = corners[u32(vertex.position.y)];
        let normal = safe_normalize(cross(corners[1] - corners[0], corners[2] - corners[0]) * 1e6);
        let local = vec2(dot(corner, stain.direction), dot(corner, cross(stain.up, stain.direction)));
    } @else {
        let is_drawn = entry.segment_count > 0u;
        let stain = stains[entry.first];
        let normal = stain.up;
        let local = vec2(select(-UPWIND, 1.0, vertex.position.x > 0.0) * stain.length, vertex.position.y * stain.half_width);
        let corner = stain.direction * local.x + cross(stain.up, stain.direction) * local.y;
    }
    let root = roots[stain.root];
    let position = corner + stain.up * CLEARANCE;
    let offset = stain.head - view.world_position + position * root.scale + stain.up * get_rounding_error();
    return Varyings(
        project_offset(offset, is_drawn),
        vec4(local, stain.length, stain.half_width),
        offset,
        position - stain.room_min,
        stain.room_max - position,
        vec4(normal, stain.density),
        vec3(stain.key * 16u, root.look, stain.enclosure),
        vec2(stain.is_scuff, dust_looks[root.look].streaks),
        (((stain.head - root.origin) / root.scale + position) * get_ground_axes(stain.up)).xy,
    );
}

// Noise that fades out before it would alias.
fn sample_filtered_noise(point: vec2f, key: u32) -> f32 {
    let pixel = fwidth(point);
    return sample_noise(point, key) * ramp(1.1, 0.4, max(pixel.x, pixel.y));
}

// Noise a few pixels across at any distance, and fixed to the ground, so dust is never smooth.
fn sample_finest_grain(position: vec2f, pixel_size: f32, key: u32) -> f32 {
    let octave = log2(max(pixel_size * 0.9, FINEST_GRAIN));
    let point = vec2(dot(position, vec2(0.8, 0.6)), dot(position, vec2(-0.6, 0.8))) / exp2(floor(octave));
    let octave_key = bitcast<u32>(i32(floor(octave))) * 64u + key;
    let weights = sqrt(vec2(1.0 - fract(octave), fract(octave)));
    let grain = dot(weights, vec2(sample_noise(point, octave_key), sample_noise(0.5 * point, octave_key + 64u)));
    // From afar, a full contrast would shimmer.
    return grain * mix(1.0, 0.3, smoothstep(0.015, 0.05, pixel_size));
}

// The thickness of the dust, from 0 to about 1.
fn get_thickness(local: vec4f, key: u32, is_scuff: f32, streak_strength: f32) -> f32 {
    let along = local.x / local.z;
    let meander = sample_noise(vec2(local.x * 1.1, 0.5), key + 7u) * 0.16 * saturate(2.0 * along);
    let fan = mix(0.46 + 0.54 * smoothstep(0.0, 0.6, along), 0.95, is_scuff);
    let across = (local.y / local.w - meander) / fan;

    // Streaks fan out from the source. Their positions do not depend on the drift's size.
    let lane = local.y / mix(0.38 + 0.62 * sqrt(max(local.x, 0.0) * 0.3 + 0.02), 0.55, is_scuff) - meander * 0.5;
    let ripple = sample_filtered_noise(local.xy * vec2(5.0, 7.0), key + 3u);
    let clumps = sample_filtered_noise(local.xy * vec2(1.9, 4.2), key + 6u);
    let streaks = 0.9 * sample_filtered_noise(vec2(local.x * 0.8, lane * 6.5 + 0.12 * ripple), key)
        + 0.7 * sample_filtered_noise(vec2(local.x * 1.7, lane * 17.0 + 0.3 * ripple), key + 1u)
        + 0.5 * sample_filtered_noise(vec2(local.x * 4.0, lane * 43.0), key + 2u);

    let lengthwise = smoothstep(-UPWIND, 0.08, along) * pow(saturate(1.0 - along), 1.2) * 1.15;
    let body = lengthwise * pow(saturate(1.0 - across * across), 2.3) * ramp(1.0, 0.85, abs(local.y / local.w));
    return body * exp(streak_strength * streaks * (1.5 - 0.8 * body) + 0.4 * ripple + 0.55 * clumps);
}

// The coverage of angular flecks, in cells of `cell_size` of which the share `density` hold one.
fn get_fleck_coverage(position: vec2f, pixel_size: f32, cell_size: f32, rotation: vec2f, density: f32, key: u32) -> f32 {
    let point = vec2(dot(position, rotation), dot(position, vec2(-rotation.y, rotation.x))) / cell_size;
    let pixel = pixel_size / cell_size;
    let cell = floor(point);
    let random = hash_to_vec3(get_cell_key(cell, key));
    let inside = point - cell - 0.5 + (random.yz - 0.5) * 0.3;

    // The edge normals of a triangle with a random rotation.
    let a = normalize(fract(random.yz * 37.0) - 0.501);
    let b = vec2(-0.45 * a.x - 0.89 * a.y, 0.89 * a.x - 0.45 * a.y);
    let c = vec2(-0.6 * a.x + 0.8 * a.y, -0.8 * a.x - 0.6 * a.y);
    let edge = 0.15 + 0.1 * random.y - max(dot(inside, a), max(dot(inside, b), dot(inside, c)));
    let coverage = saturate(0.5 + edge / max(0.75 * pixel, 1e-4)) * saturate((density - random.x) * 20.0);
    return mix(coverage, FLECK_COVERAGE * saturate(density), smoothstep(0.55, 1.3, pixel));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let key = in.indices.x;
    let position = in.local.xy;
    let pixel_size = sqrt(0.5) * length(vec4(dpdx(position), dpdy(position)));
    let thickness = get_thickness(in.local, key, in.style.x, in.style.y) * in.up.w;

    let grain = sample_finest_grain(position, pixel_size, key + 4u);
    let fine = 1.0 - exp(-2.6 * pow(thickness, 1.25));
    var transmittance = 1.0 - 0.95 * saturate(fine + GRAIN_CONTRAST * grain * sqrt(fine * (1.0 - fine)));
    transmittance *= 1.0 - get_fleck_coverage(position, pixel_size, 0.016, vec2(0.96, -0.28), 1.6 * thickness, key + 9u);
    let coarse = max(
        get_fleck_coverage(position, pixel_size, 0.028, vec2(0.38, 0.925), 0.75 * pow(thickness, 0.7), key + 10u),
        get_fleck_coverage(position, pixel_size, 0.05, vec2(0.88, -0.475), 0.13 * sqrt(thickness), key + 11u),
    );
    let coverage = (1.0 - transmittance * (1.0 - coarse)) * get_room_coverage(in.from_room_min, in.to_room_max) * get_wall_coverage(in.indices.z, in.in_enclosure);
    if coverage < MIN_COVERAGE || !is_in_pass(in.clip.xy, in.clip.z, false) {
        discard;
    }
    let albedo = get_stain_albedo(in.indices.y, 0.8 - 0.35 * thickness - 0.5 * grain - 0.5 * coarse) * exp(-GRAIN_SHADING * grain);
    return vec4(shade_matte(in.clip, in.offset, in.up.xyz, albedo), 1.0) * coverage;
}
