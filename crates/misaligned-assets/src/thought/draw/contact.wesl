// The soft shadow where Thought touches the floor: a skirt around its outline. The mesh is that of a
// pool with POOL, of a baked frame with MORPH, and otherwise of a tube.

import bevy_pbr::render::mesh_view_bindings::view;
import package::render::{
    frame::roots,
    lighting::get_fog_transmittance,
    math::blend_max,
    vertex::{Vertex, get_rounding_error, project_offset, read_entry},
};
import package::thought::shape::{
    join::get_flow_depth,
    look::{get_contact_reach, liquid_looks},
    pool_shape::{get_outline, localize_pool, locate_in_pool, pool_shapes},
    ring::CASTER_SLOPES,
};
import super::ground::sample_ground;
import super::surface_point::{RingVertex, evaluate_ring_surface, read_ring_vertex};

// How far a skirt reaches in under the outline, in half-heights.
const OVERLAP: f32 = 0.45;
// The height of a skirt above the floor, and more where a route cuts into an edge that it turns over.
const CLEARANCE: f32 = 0.0015;
const EDGE_CLEARANCE: f32 = 0.015;
// The further height above uneven ground, which the skirt follows only roughly.
const GROUND_CLEARANCE: f32 = 0.012;

struct Varyings {
    @builtin(position) clip: vec4f,
    // Relative to the view, in the root's units. w: the root's scale
    @location(0) position: vec4f,
    // The distance aside from a line, the half-width of the liquid on it, the reach, the strength.
    @location(1) shadow: vec4f,
    // The flow's own area and the distance aside from its middle, its fillet's reach and weight.
    @location(2) join: vec4f,
    @location(3) @interpolate(flat) pool: u32,
    @location(4) @interpolate(flat) darkness: f32,
}

@vertex
fn vertex(vertex: Vertex) -> Varyings {
    let entry = read_entry(vertex);
    var out: Varyings;
    @if(POOL) {
        let shape = pool_shapes[entry.first];
        let root = roots[shape.root];
        let pool = localize_pool(shape, view.world_position, shape.scale);
        let reach = get_contact_reach(pool.rim.y);
        let outside = mix(-OVERLAP * pool.rim.y, reach, vertex.normal.z) * f32(shape.contact > 0.0);
        let direction = vertex.position.yz;
        let up = shape.up;
        // It stops at an edge, as the pool does.
        let outline = get_outline(pool, direction).x;
        let proximities = max(pool.limits * direction, vec4(1e-6));
        let distance = min(outline + outside, 1.0 / max(max(proximities.x, proximities.y), max(proximities.z, proximities.w)));
        let height = sample_ground(pool, direction * distance).z + GROUND_CLEARANCE * f32(pool.ground != 0u);
        var position = pool.center + pool.axes * vec3(direction * distance, height);
        out.shadow = vec4(distance - outline + 1.0, 1.0, reach, shape.contact);
    } @else {
        // Skirts reach straight across the route, and so never fold over themselves.
        let ring_vertex = read_ring_vertex(vertex, entry);
        let ring = ring_vertex.ring;
        let root = roots[ring.root];
        let up = ring.up;
        @if(MORPH) {
            let edge = evaluate_ring_surface(RingVertex(ring, vec2(ring_vertex.position.x, 0.0), vec3(ring_vertex.normal.xy, 0.0)));
            let side = dot(edge.normal, ring.across);
            let reach = get_contact_reach(ring.caster.y) * abs(ring_vertex.normal.z);
            let outside = select(-OVERLAP * ring.caster.y, reach, vertex.normal.z > 0.0);
            // At the ends of the window the skirts of its two banks overlap, and are enough.
            out.shadow = vec4(1.0 + outside, 1.0, reach, smoothstep(0.1, 0.8, abs(side)) * ring.contact);
            var position = edge.position + ring.across * (sign(side) * outside);
        } @else {
            let reach = get_contact_reach(ring.caster.y);
            let aside = ring_vertex.position.x * (max(ring.caster.x, 0.0) + reach + ring.fillet_reach * ring.fillet_weight) * f32(ring.contact > 0.0);
            out.shadow = vec4(aside, ring.caster.x, reach, ring.contact);
            var position = ring.center + ring.across * aside;
        }
        let ring_distance = dot(position - ring.center, ring.across);
        let height = ring.camber * ring_distance * ring_distance - dot(position - ring.center, up) + GROUND_CLEARANCE * saturate(10.0 * abs(ring.camber));
        position += up * (EDGE_CLEARANCE * length(up.xz) + height - ring.lift);
        out.join = vec4(ring.own.x, ring_distance - ring.own.z, ring.fillet_reach, ring.fillet_weight);
        out.pool = ring.pool;
    }
    position += up * (CLEARANCE + get_rounding_error() / root.scale);
    out.clip = project_offset(position * root.scale, entry.segment_count > 0u);
    out.position = vec4(position, root.scale);
    out.darkness = liquid_looks[root.look].contact;
    return out;
}

// The share of the light that is lost at the distance `outside` the outline. A low body takes less.
fn get_occlusion(outside: f32, reach: f32) -> f32 {
    let min_reach = get_contact_reach(0.0);
    let nearness = saturate(1.0 - outside / reach);
    return nearness * nearness * nearness * mix(0.55, 1.0, smoothstep(0.03, 0.2, reach)) * smoothstep(min_reach, 2.2 * min_reach, reach);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let outside = length(vec2(in.shadow.x, min(in.shadow.y, 0.0) / CASTER_SLOPES.x)) - max(in.shadow.y, 0.0);
    var alpha = in.darkness * get_occlusion(outside, in.shadow.z);
    @if(!POOL)
    if in.pool != 0u && in.join.w > 0.0 {
        // The shadow of flow and pool together, less the pool's own.
        let pool = localize_pool(pool_shapes[in.pool], view.world_position, in.position.w);
        let depth = locate_in_pool(pool, in.position.xyz).depth;
        let flow_depth = mix(get_flow_depth(in.join.x, in.join.y).x, -outside, smoothstep(0.15, 0.35, -depth));
        let joint = blend_max(flow_depth, depth, in.join.z);
        let pool_reach = get_contact_reach(pool.rim.y);
        let joint_alpha = in.darkness * get_occlusion(-joint.x, mix(pool_reach, in.shadow.z, joint.y));
        let pool_alpha = in.darkness * get_occlusion(-depth, pool_reach);
        alpha = mix(alpha, saturate((joint_alpha - pool_alpha) / (1.001 - pool_alpha)), in.join.w);
    }
    return vec4(vec3(0.0), saturate(alpha * in.shadow.w) * get_fog_transmittance(in.position.xyz * in.position.w, in.clip.xy));
}
