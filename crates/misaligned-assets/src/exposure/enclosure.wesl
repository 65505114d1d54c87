// Reads an `Enclosure` of enclosure.rs. Positions are in the ground's axes, from the source. An
// enclosure is the index of its first word, and 0 is open ground.

import package::render::math::{TAU, smooth_min};

const DIRECTION_COUNT: u32 = 32u;
const RING_COUNT: u32 = 16u;

@group(constants::EFFECT_GROUP) @binding(28) var<storage> enclosures: array<u32>;

// The two directions on either side of a position, and the share of the second.
struct Bearing {
    directions: vec2u,
    share: f32,
}

fn get_bearing(position: vec2f) -> Bearing {
    let steps = (atan2(position.y, position.x + 1e-9) / TAU + 1.0) * f32(DIRECTION_COUNT);
    return Bearing((vec2(u32(steps)) + vec2(0u, 1u)) % DIRECTION_COUNT, fract(steps));
}

// The reciprocal of the distance to the wall.
fn get_wall_proximity(enclosure: u32, bearing: Bearing) -> f32 {
    let addresses = enclosure + 1u + bearing.directions;
    return mix(bitcast<f32>(enclosures[addresses.x]), bitcast<f32>(enclosures[addresses.y]), bearing.share);
}

fn load_heights(address: u32) -> vec2f {
    return unpack2x16snorm(enclosures[address]) * (32767.0 / 512.0);
}

// The heights of the floor and the ceiling.
fn get_heights(enclosure: u32, bearing: Bearing, distance: f32) -> vec2f {
    let ring = sqrt(min(distance / max(bitcast<f32>(enclosures[enclosure]), 1e-6), 0.999)) * f32(RING_COUNT - 1u);
    let addresses = enclosure + 1u + DIRECTION_COUNT + bearing.directions * RING_COUNT + u32(ring);
    let first = mix(load_heights(addresses.x), load_heights(addresses.x + 1u), fract(ring));
    return mix(first, mix(load_heights(addresses.y), load_heights(addresses.y + 1u), fract(ring)), bearing.share);
}

// Moves `position` inside the walls, and between the floor and the ceiling. `airborne` runs from 1 in
// full flight to 0 on the floor. `heading` is the direction in which the dust as a whole travels.
fn confine_position(enclosure: u32, position: vec3f, heading: vec2f, airborne: f32) -> vec3f {
    // What would have passed through a wall spreads along it, and climbs it a little.
    let distance = length(position.xy);
    let excess = max(distance - 1.0 / max(get_wall_proximity(enclosure, get_bearing(position.xy)), 1e-6), 0.0);
    let aside = position.xy - heading * dot(position.xy, heading);
    let spread = position.xy + aside * (min(excess, 3.0) * (1.0 + distance) / max(1.0 + distance - excess, 0.5));

    let bearing = get_bearing(spread);
    let reach = 1.0 / max(get_wall_proximity(enclosure, bearing), 1e-3);
    let free_distance = max(length(spread), 1e-6);
    let confined = max(smooth_min(free_distance, reach, 0.5 * min(reach, 1.5)), 0.0);
    let heights = get_heights(enclosure, bearing, confined);
    let above_floor = max(position.z + 0.12 * min(excess, 2.0) - heights.x, 0.15 * abs(position.z - heights.x)) * airborne;
    let headroom = max(heights.y - heights.x, 1e-3);
    return vec3(spread * (confined / free_distance), heights.x + max(smooth_min(above_floor, headroom, 0.7 * min(headroom, 1.5)), 0.0));
}

// From 1 inside the walls to 0 beyond them.
fn get_wall_coverage(enclosure: u32, position: vec2f) -> f32 {
    var coverage = 1.0;
    if enclosure != 0u {
        let proximity = max(get_wall_proximity(enclosure, get_bearing(position)), 1e-3);
        coverage = saturate((1.01 / proximity + 0.06 - length(position)) / 0.03);
    }
    return coverage;
}
