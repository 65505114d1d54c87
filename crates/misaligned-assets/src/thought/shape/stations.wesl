// The stations of contacts.rs, and the liquid that a flow has at each of them in this frame.

const STATION_SPACING: f32 = 0.06;
const MAX_NEIGHBORS: u32 = 8u;

// `StationRecord`.
struct Station {
    // The nearest station of each body that may reach this one. A 0 ends the list.
    neighbors: array<u32, MAX_NEIGHBORS>,
    // That of its body's root.
    origin: vec3f,
    // The distance along the route to the nearest station that has a neighbour.
    clearance: f32,
    // The first and the last station of its body.
    range: vec2u,
    // Its pool, or 0 on a flow.
    pool: u32,
}

struct StationSample {
    center: vec3f,
    // The signed, squared half-width.
    area: f32,
    // Towards the next station.
    tangent: vec3f,
    area_slope: f32,
    up: vec3f,
    half_height: f32,
    grain: f32,
    // The marbling lane at the edge that `cross(up, tangent)` points to.
    lane_scale: f32,
    plainness: f32,
    // The frame that it was written in. A tile that is culled or plain writes none.
    frame_index: u32,
}

@group(constants::EFFECT_GROUP) @binding(29) var<storage> stations: array<Station>;
@if(COMPUTE)
@group(constants::EFFECT_GROUP) @binding(30) var<storage, read_write> station_samples: array<StationSample>;
@else
@group(constants::EFFECT_GROUP) @binding(30) var<storage> station_samples: array<StationSample>;
