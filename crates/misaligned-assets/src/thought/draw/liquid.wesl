// Thought, in every pass. The mesh is a pool with POOL, a baked frame with MORPH, and otherwise a
// tube. With PLAIN, a body has no marbling and does not blend into pools. With RIDGE, a tube has two
// faces and is shaded as if it were round. With FITTED, bodies merge and pools follow uneven ground.

import bevy_pbr::render::mesh_view_bindings::view;
import package::render::{frame::roots, math::{ramp, safe_normalize}, vertex::{Entry, Vertex, project_offset, read_entry}};
import package::thought::shape::{look::liquid_looks, pool_shape::{localize_pool, locate_in_pool, pool_shapes}};
import super::ground::{locate_on_ground, sample_ground, shear_normal};
@if(FITTED && !PLAIN)
import super::merge::merge_bodies;
import super::pool_surface::{DOME_SLOPE, get_agitation, get_join_normal, get_join_offset, get_rim_normal, get_ripple_sheen, evaluate_pool_surface};
import super::surface_point::{SurfacePoint, evaluate_ring_surface, read_ring_vertex};

@if(PREPASS_PIPELINE)
import package::render::prepass::{PrepassVertex, create_prepass_vertex};
@if(PREPASS_FRAGMENT)
import package::render::prepass::{PrepassFragment, create_prepass_fragment};
@if(!PREPASS_PIPELINE)
import super::marble::{POOL_METALS, get_flow_metals, get_mean_metals, get_metals, get_pool_bands};
@if(!PREPASS_PIPELINE)
import super::shading::{LiquidFragment, shade_liquid};

// The distances from a pool's surface within which a pour takes on its normal, and any flow its marbling.
const NORMAL_BLEND: f32 = 0.04;
const MARBLE_BLEND: f32 = 0.32;

fn transform_vertex(vertex: Vertex, entry: Entry) -> SurfacePoint {
    @if(POOL) {
        let shape = pool_shapes[entry.first];
        let pool = localize_pool(shape, view.world_position, shape.scale);
        let profile = vertex.normal;
        let slope = select(vec2(1.0, 0.0), vec2(DOME_SLOPE, 1.0), profile.y > 0.5);
        var point: SurfacePoint;
        point.position = evaluate_pool_surface(pool, vertex.position.yz, profile);
        let gradient = sample_ground(pool, ((point.position - pool.center) * pool.axes).xy).xy;
        point.normal = shear_normal(pool, vec3(vertex.position.yz * slope.x * (1.0 - profile.z), slope.y), gradient);
        // A vessel holds its liquid in shape.
        point.station = select(shape.station, 0u, pool.wall.y > pool.wall.x);
        point.height = profile.y;
        point.half_height = pool.rim.y;
        point.root = shape.root;
        point.pool = entry.first;
    } @else {
        var point = evaluate_ring_surface(read_ring_vertex(vertex, entry));
        @if(!PLAIN)
        if point.fillet_weight > 0.0 && point.pool != 0u {
            let pool = localize_pool(pool_shapes[point.pool], view.world_position, roots[point.root].scale);
            let side = clamp(12.0 * point.height, -1.0, 1.0);
            let offset = get_join_offset(pool, locate_in_pool(pool, point.position), point.depth, point.fillet_reach, side);
            point.position += pool.axes * offset * point.fillet_weight;
        }
    }
    @if(FITTED && !PLAIN) {
        let merge = merge_bodies(point.station, point.position, roots[point.root].scale, liquid_looks[roots[point.root].look], 0.0);
        point.position += merge.displacement * (ramp(1.0, 0.55, point.height) * (1.0 - point.burial));
    }
    return point;
}

@if(PREPASS_PIPELINE) {
@vertex
fn vertex(vertex: Vertex) -> PrepassVertex {
    let entry = read_entry(vertex);
    let point = transform_vertex(vertex, entry);
    let scale = roots[point.root].scale;
    return create_prepass_vertex(point.position * scale, entry.segment_count > 0u, point.normal, point.motion * scale, point.root);
}

@if(PREPASS_FRAGMENT)
@fragment
fn fragment(in: PrepassVertex) -> PrepassFragment {
    return create_prepass_fragment(in);
}
} @else {
struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    // w: the fillet's weight
    @location(0) @interpolate(perspective, centroid) position: vec4f,
    // w: steepness
    @location(1) @interpolate(perspective, centroid) normal: vec4f,
    // w: plainness
    @location(2) marbling: vec4f,
    @location(3) @interpolate(perspective, centroid) depth: vec4f,
    // The fillet's reach, the half-height, the height, and the root's scale.
    @location(4) @interpolate(perspective, centroid) sizes: vec4f,
    // The pool, the look and the station.
    @location(5) @interpolate(flat) indices: vec3u,
    // At the centre of the pixel, which may be outside the triangle.
    @location(6) center_normal: vec3f,
    @location(7) center_position: vec3f,
}

@vertex
fn vertex(vertex: Vertex) -> Varyings {
    let entry = read_entry(vertex);
    let point = transform_vertex(vertex, entry);
    let scale = roots[point.root].scale;
    @if(RIDGE) {
        // A ridge passes on the parts of its normal, and in place of its height how far aside it is.
        let normals = array(point.lean, point.up);
        let height = abs(vertex.normal.y);
    } @else {
        let normals = array(point.normal, point.normal);
        let height = point.height;
    }
    return Varyings(
        project_offset(point.position * scale, entry.segment_count > 0u),
        vec4(point.position, point.fillet_weight),
        vec4(normals[0], point.steepness),
        vec4(point.marbling, point.plainness),
        point.depth,
        vec4(point.fillet_reach, point.half_height, height, scale),
        vec3(point.pool, roots[point.root].look, point.station),
        normals[1],
        point.position,
    );
}

// The marbling that a pool gives a fragment.
struct PoolMarbling {
    bands: f32,
    band_slope: f32,
    weight: f32,
    plainness: f32,
    strength: f32,
}

// Blends the surface of the pool `in.indices.x` into `out`.
fn apply_pool(in: Varyings, out: ptr<function, LiquidFragment>) -> PoolMarbling {
    let shape = pool_shapes[in.indices.x];
    let pool = localize_pool(shape, view.world_position, (*out).scale);
    let on_ground = locate_on_ground(pool, (*out).position);
    let point = on_ground.point;
    let height = point.position.z;
    let rim = get_rim_normal(pool, point.depth, point.outward, height - clamp(height, pool.wall.x, pool.wall.y));
    @if(POOL) {
        let rest_normal = rim.xyz;
        let surface_weight = 1.0;
        let marble_weight = 1.0;
    } @else {
        let fillet_weight = saturate(in.position.w);
        // A pour, or a flow at the wall of a vessel, has no fillet of the right shape.
        let has_wall = saturate(8.0 * (pool.wall.y - pool.wall.x));
        let presence = smoothstep(0.0, 0.1, pool.radius);
        let touch_weight = presence * ramp(NORMAL_BLEND, 0.0, rim.w) * max(1.0 - fillet_weight, has_wall);
        let surface_weight = fillet_weight + touch_weight - fillet_weight * touch_weight;
        let join_normal = get_join_normal(pool, point, in.depth, in.sizes.x);
        let rest_normal = safe_normalize(mix(join_normal, rim.xyz, touch_weight / (surface_weight + 1e-6)));
        let marble_weight = presence * ramp(MARBLE_BLEND, 0.03, rim.w) * (1.0 - in.marbling.w);
    }
    let agitation = get_agitation(shape, pool, point, rest_normal);
    let depth = max(pool.wall.y - height, 0.0) / pool.unit;
    let wall_weight = smoothstep(0.0, 0.06, min(depth, shape.wall.y - shape.wall.x));
    (*out).normal = safe_normalize(mix((*out).normal, shear_normal(pool, agitation.normal, on_ground.gradient), surface_weight * (1.0 - shape.plainness)));
    (*out).height = mix((*out).height, (height - pool.wall.x) / pool.rim.y, marble_weight);
    (*out).pool_weight = marble_weight * marble_weight;
    (*out).half_height = mix((*out).half_height, pool.rim.y, (*out).pool_weight);
    (*out).steepness *= 1.0 - marble_weight;
    (*out).wall_weight = wall_weight * marble_weight;
    (*out).sheen = mix(1.0, get_ripple_sheen(agitation), surface_weight);
    // In a vessel the bands wind on down the wall, with less contrast.
    let bands = get_pool_bands(agitation.stirred, agitation.stream, agitation.stream_weight, shape.churn, shape.key)
        + 4.2 * depth + 0.9 * sin(9.0 * depth) * point.position.x / pool.unit;
    let band_slope = agitation.band_slope + 4.2 * wall_weight / pool.unit;
    return PoolMarbling(bands, band_slope, marble_weight, shape.plainness, 1.0 - 0.55 * wall_weight);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let look = liquid_looks[in.indices.y];
    var out: LiquidFragment;
    out.frag_coord = in.clip;
    out.scale = in.sizes.w;
    out.half_height = in.sizes.y;
    out.steepness = in.normal.w;
    out.vein = in.marbling.z;
    out.sheen = 1.0;
    @if(POOL)
    out.pool_weight = 1.0;
    @if(RIDGE) {
        let aside = in.sizes.z * in.sizes.z;
        out.position = in.center_position;
        out.height = 1.45 * (1.0 - aside) - 0.3;
        out.normal = safe_normalize(in.normal.xyz + in.center_normal * sqrt(saturate(1.0 - 0.9 * aside)));
    } @else {
        // Centroids alone would stipple a highlight, and centres alone would sparkle at the outline.
        let extrapolation = smoothstep(0.12, 0.3, distance(in.center_normal, in.normal.xyz));
        out.position = mix(in.center_position, in.position.xyz, extrapolation);
        out.height = in.sizes.z;
        out.normal = safe_normalize(mix(in.center_normal, in.normal.xyz, extrapolation));
    }

    @if(PLAIN) {
        out.metals = get_mean_metals(look);
    } @else {
        @if(!POOL)
        out.metals = mix(get_flow_metals(look, in.marbling.x, in.marbling.y, in.marbling.z), get_mean_metals(look), in.marbling.w);
        // A bead that lay wholly in a silver band would be as grey as the floor.
        out.metals *= max(smoothstep(0.015, 0.04, out.half_height), saturate(4.0 * abs(out.vein)));
        var marbling: PoolMarbling;
        if in.indices.x != 0u {
            marbling = apply_pool(in, &out);
        }
        let pixel_size = 0.3 * (length(dpdx(in.center_position)) + length(dpdy(in.center_position)));
        let pool_metals = mix(get_metals(look, marbling.bands, marbling.band_slope * pixel_size) * POOL_METALS, get_mean_metals(look), marbling.plainness);
        out.metals = mix(out.metals, pool_metals * marbling.strength, marbling.weight);
        @if(FITTED) {
            let merge = merge_bodies(in.indices.z, out.position, out.scale, look, pixel_size);
            let weight = merge.weight;
            let shading = mix(vec4(out.height, out.half_height, out.pool_weight, out.sheen), merge.shading, weight);
            out.normal = safe_normalize(mix(out.normal, merge.normal, weight));
            out.metals = mix(out.metals, merge.metals, weight);
            out.height = shading.x;
            out.half_height = shading.y;
            out.pool_weight = shading.z;
            out.sheen = shading.w;
            out.vein *= 1.0 - weight;
        }
    }
    return shade_liquid(look, out);
}
}
