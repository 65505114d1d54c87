// The dust too fine to be motes: a few ragged puffs that fly with them, and the shadows of those.

import bevy_pbr::render::mesh_view_bindings::view;
import package::exposure::{
    enclosure::{get_bearing, get_heights, get_wall_coverage},
    flight::{create_flight, get_birth, get_ground_axes, get_particle_key, get_puff_position},
    look::dust_looks,
    noise::sample_noise,
    records::plumes,
};
import package::render::{
    lighting::get_fog_transmittance,
    math::ramp,
    vertex::{Vertex, get_rounding_error, project_offset, read_entry},
};
import super::probe_layout::{PROBES_PER_PLUME, PROBE_RANGE, get_probe_texel};
import super::room::get_room_coverage;
import super::view::is_in_pass;

// `PUFF_COUNT` in meshes.rs.
const PUFF_COUNT: f32 = 10.0;
// In lives.
const MEAN_DURATION: f32 = 0.85;
// The optical depth through the middle of a puff, and of its shadow.
const OPACITY: f32 = 1.8;
const SHADOW_OPACITY: f32 = 0.45;
// The height over which haze fades in above the ground, and that of a shadow above it.
const GROUND_FADE: f32 = 0.12;
const CLEARANCE: f32 = 0.002;

@group(constants::VIEW_GROUP) @binding(2) var probes: texture_2d<f32>;

struct Varyings {
    @builtin(position) clip: vec4f,
    // The position in the puff, in radii, its height above the ground, and its age.
    @location(0) local: vec4f,
    // w: density
    @location(1) @interpolate(flat) color: vec4f,
    // The key, 1 for a shadow, and the enclosure.
    @location(2) @interpolate(flat) traits: vec3u,
    @location(3) from_room_min: vec3f,
    @location(4) to_room_max: vec3f,
    // The position on the ground, and the distance below the ceiling.
    @location(5) in_enclosure: vec3f,
    @if(DISTANCE_FOG)
    @location(6) offset: vec3f,
}

fn sample_probes(plume_index: u32, progress: f32) -> vec3f {
    let position = saturate((progress - PROBE_RANGE.x) / (PROBE_RANGE.y - PROBE_RANGE.x)) * f32(PROBES_PER_PLUME - 1u);
    let probe = min(u32(position), PROBES_PER_PLUME - 2u);
    let texel = get_probe_texel(plume_index, probe);
    return mix(textureLoad(probes, texel, 0).rgb, textureLoad(probes, texel + vec2(1u, 0u), 0).rgb, position - f32(probe));
}

// A vertex's position is its corner and its puff. Its normal's x is 1 for a shadow.
@vertex
fn vertex(vertex: Vertex) -> Varyings {
    let entry = read_entry(vertex);
    let plume = plumes[entry.first];
    let look = dust_looks[plume.look];
    let axes = get_ground_axes(plume.up);
    let corner = vertex.position.xy;
    let is_shadow = vertex.normal.x != 0.0;

    let is_burst = plume.is_burst != 0u;
    let life_time = select(plume.time - vertex.position.z / PUFF_COUNT, clamp(plume.time, 0.0, 0.9999), is_burst);
    let age = fract(life_time);
    // Puffs linger near the source, where the dust is thickest.
    let progress = 0.95 * select(age * (0.28 + 0.72 * age), sqrt(age), is_burst);
    // A puff takes the flight of the motes that are there now, so that it is never without them.
    let birth = get_birth(plume, progress * MEAN_DURATION);
    let key = get_particle_key(plume, u32(vertex.position.z), floor(life_time));
    let flight = create_flight(plume, axes, look, birth, select(plume.time - progress * MEAN_DURATION, vertex.position.z / PUFF_COUNT, is_burst), key, 0.2);
    let center = get_puff_position(plume, axes, flight, progress);
    let radius = (0.2 + 1.05 * look.spread) * mix(0.3, 1.25, pow(progress, 0.65));

    let fade_in = smoothstep(0.0, select(0.07, 0.015, is_burst), age);
    let near_source = fade_in * ramp(1.0, 0.55, age) * (1.0 - 0.55 * age);
    // The haze that replaces motes follows them all the way down.
    let substitute = plume.substitute_haze * fade_in * ramp(1.0, 0.88, age) * (0.55 + 1.1 * age);
    var density = birth.amount * select(OPACITY * look.haze * near_source + substitute, SHADOW_OPACITY * plume.shadow_density * near_source, is_shadow);

    var position = center + (normalize(view.world_from_view[0].xyz) * corner.x + normalize(view.world_from_view[1].xyz) * corner.y) * radius;
    // The heights of the floor and the ceiling, above the root.
    var heights = vec2(dot(plume.drift_head, plume.up), 1e6);
    if plume.enclosure != 0u {
        let on_floor = (center * axes).xy;
        heights = get_heights(plume.enclosure, get_bearing(on_floor), length(on_floor));
        // A flat shadow cannot follow uneven ground.
        let beside = on_floor + radius * normalize(on_floor + 1e-4);
        density *= select(1.0, ramp(0.03, 0.0, abs(get_heights(plume.enclosure, get_bearing(beside), length(beside)).x - heights.x)), is_shadow);
    }
    var height = dot(position, plume.up) - heights.x;
    var color = sample_probes(entry.first, progress);
    if is_shadow {
        let on_ground = center - plume.to_light * ((dot(center, plume.up) - heights.x) / dot(plume.to_light, plume.up));
        position = on_ground + axes * vec3(corner * radius, CLEARANCE + get_rounding_error() / plume.scale);
        height = 1.0;
        color = vec3(0.0);
    }

    let offset = plume.origin - view.world_position + position * plume.scale;
    var out: Varyings;
    out.clip = project_offset(offset, entry.segment_count > 0u && density > 0.0);
    out.local = vec4(corner, height, age);
    out.color = vec4(color, density);
    out.traits = vec3(key >> 8u, u32(is_shadow), plume.enclosure);
    out.in_enclosure = vec3((position * axes).xy, heights.y - dot(position, plume.up));
    out.from_room_min = position - plume.room_min;
    out.to_room_max = plume.room_max - position;
    @if(DISTANCE_FOG)
    out.offset = offset;
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let key = in.traits.x;
    let position = in.local.xy;
    let age = in.local.w;
    let body = saturate(1.0 - dot(position, position));
    let billow = sample_noise(position * 1.9 + vec2(0.0, -2.0 * age), key);
    let wisps = sample_noise(position * vec2(3.4, 5.2) + 0.6 * billow + vec2(-3.0 * age, 0.0), key + 1u);
    let grit_point = position * vec2(10.0, 13.0) + 0.5 * wisps;
    let grit = sample_noise(grit_point, key + 2u) * ramp(1.0, 0.3, length(fwidth(grit_point)));
    let tear_point = mat2x2(3.7, 2.6, -2.9, 5.2) * position + 0.8 * vec2(wisps, grit);
    let tears = clamp(5.0 * sample_noise(tear_point, key + 3u), -1.0, 1.0) * ramp(1.4, 0.6, length(fwidth(tear_point)));
    let thickness = body * saturate(body * (0.6 + 0.5 * billow + 0.4 * wisps + 0.55 * grit)) * (1.0 + 0.6 * tears);

    var alpha = (1.0 - exp(-thickness * in.color.w)) * smoothstep(0.0, GROUND_FADE, in.local.z) * get_room_coverage(in.from_room_min, in.to_room_max);
    alpha *= get_wall_coverage(in.traits.z, in.in_enclosure.xy) * smoothstep(-0.05, 0.05, in.in_enclosure.z);
    // The probes include the fog. A shadow has no colour to hold it.
    @if(DISTANCE_FOG)
    if in.traits.y != 0u {
        alpha *= get_fog_transmittance(in.offset, in.clip.xy);
    }
    return vec4(in.color.rgb, 1.0) * (alpha * f32(is_in_pass(in.clip.xy, in.clip.z, false)));
}
