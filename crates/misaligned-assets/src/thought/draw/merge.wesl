// Merges the bodies that touch at a station into one surface.
//
// Each body has an analytic *member* for any point: how deep inside its outline the point is, and its
// normal and marbling there. Near another body, a mesh takes the weighted mean of all members, its own
// included. That mean depends only on the position, so two meshes agree wherever they cross. Their
// rims also move out to the smooth maximum of the depths, which fills the corner between them.

import bevy_pbr::render::mesh_view_bindings::view;
import package::render::{frame::frame, math::{ramp, safe_normalize}};
import package::thought::shape::{
    look::LiquidLook,
    pool_shape::{is_dry, localize_pool, pool_shapes},
    stations::{MAX_NEIGHBORS, STATION_SPACING, StationSample, station_samples, stations},
};
import super::ground::{locate_on_ground, shear_normal};
import super::marble::{GRAIN_PERIOD, POOL_METALS, get_flow_bands, get_metals, get_pool_bands};
import super::pool_surface::{get_agitation, get_ripple_sheen};

// The differences in depth that change a member's weight by a factor of e: for the shape and the
// normal, and for the marbling.
const SHAPE_SOFTNESS: f32 = 0.065;
const MARBLE_SOFTNESS: f32 = 0.09;
// The depths over which a member loses its weight. `MERGE_GAP` in contacts.rs allows for them.
const WEIGHT_FADE: vec2f = vec2(-0.3, -0.08);
// The half-widths over which a thin flow gains its weight, so that a thread does not swell.
const PRESENCE: vec2f = vec2(0.005, 0.07);
// A rim follows the joint outline until its weight is this share of the greatest, so that two meshes
// overlap there and leave no notch.
const OVERLAP: f32 = 0.6;
// The half-heights over which a rim starts to move. The thin tip of a slug would grow wings.
const THICKNESS: vec2f = vec2(0.025, 0.065);
const SEARCH_STEPS: u32 = 4u;

struct Member {
    depth: f32,
    // From 0 to 1. It is 0 where the body is dry, culled or plain.
    presence: f32,
    // The direction in which `depth` decreases.
    outward: vec3f,
    normal: vec3f,
    metals: vec2f,
    // The `height`, `half_height`, `pool_weight` and `sheen` of a `LiquidFragment`.
    shading: vec4f,
}

// The sample at the nearest point of a flow to `position`, searched for from the station `start`.
fn find_flow_sample(start: u32, position: vec3f) -> StationSample {
    let range = vec2f(vec2i(stations[start].range) - i32(start));
    var offset = 0.0;
    for (var step = 0u; step < SEARCH_STEPS; step++) {
        let lower = min(floor(offset), range.y - 1.0);
        let a = &station_samples[i32(start) + i32(lower)];
        let b = &station_samples[i32(start) + i32(lower) + 1];
        // The point is where its distance ahead of the stations crosses 0.
        let ahead = vec2(dot(position - (*a).center, (*a).tangent), dot(position - (*b).center, (*b).tangent));
        let advance = clamp(ahead.x / max(ahead.x - ahead.y, 0.2 * STATION_SPACING), -8.0, 9.0);
        offset = select(offset, clamp(lower + advance, range.x, range.y), (*a).frame_index == frame.index && (*b).frame_index == frame.index);
    }
    let lower = min(floor(offset), range.y - 1.0);
    let a = station_samples[i32(start) + i32(lower)];
    let b = station_samples[i32(start) + i32(lower) + 1];
    let t = offset - lower;
    let grain_step = b.grain - a.grain - GRAIN_PERIOD * round((b.grain - a.grain) / GRAIN_PERIOD);
    if a.frame_index != frame.index || b.frame_index != frame.index {
        return StationSample();
    }
    return StationSample(
        mix(a.center, b.center, t),
        mix(a.area, b.area, t),
        safe_normalize(mix(a.tangent, b.tangent, t)),
        mix(a.area_slope, b.area_slope, t),
        safe_normalize(mix(a.up, b.up, t)),
        mix(a.half_height, b.half_height, t),
        a.grain + grain_step * t,
        mix(a.lane_scale, b.lane_scale, t),
        mix(a.plainness, b.plainness, t),
        frame.index,
    );
}

fn evaluate_flow_member(station: u32, view_position: vec3f, scale: f32, look: LiquidLook, pixel_size: f32) -> Member {
    let position = view_position + (view.world_position - stations[station].origin) / scale;
    let sample = find_flow_sample(station, position);
    let axes = mat3x3(sample.tangent, cross(sample.up, sample.tangent), sample.up);
    let local = (position - sample.center) * axes;
    let half_width = sqrt(max(sample.area, 0.0));
    let size = vec2(half_width, sample.half_height) + 0.004;

    // The distance to the outline, by a form that is exact for a disc.
    let level = dot(local.xy, local.xy) - sample.area;
    let gradient = 2.0 * local.xy - vec2(sample.area_slope, 0.0);
    let depth = -2.0 * level / (length(gradient) + sqrt(max(dot(gradient, gradient) - 4.0 * level, 0.0)) + 1e-4);
    let separation = max(abs(local.z) - 1.5 * size.y - 0.03, 0.0);
    let aspect = size.x / size.y;
    // A tip is as present as the body behind it.
    let girth = sqrt(max(sample.area + 0.25 * sample.area_slope * sample.area_slope, 0.0));

    var member: Member;
    member.depth = depth - 2.0 * separation;
    member.presence = ramp(PRESENCE.x, PRESENCE.y, girth) * (1.0 - sample.plainness);
    member.outward = axes * vec3(gradient / max(length(gradient), 0.3 * size.x), 0.0);
    member.normal = safe_normalize(axes * vec3(gradient, 2.0 * local.z * aspect * aspect));
    let lane = clamp(local.y / size.x, -1.3, 1.3) * sample.lane_scale;
    member.metals = get_metals(look, get_flow_bands(look, sample.grain, lane), 2.0 * pixel_size / max(half_width, 0.05)) * smoothstep(0.015, 0.04, sample.half_height);
    member.shading = vec4(clamp(local.z / size.y, -1.0, 1.0), sample.half_height, 0.0, 1.0);
    return member;
}

fn evaluate_pool_member(index: u32, position: vec3f, scale: f32, look: LiquidLook, pixel_size: f32) -> Member {
    let shape = pool_shapes[index];
    var member: Member;
    if is_dry(shape) {
        return member;
    }
    let pool = localize_pool(shape, view.world_position, scale);
    let on_ground = locate_on_ground(pool, position);
    let point = on_ground.point;
    let rise = point.position.z - clamp(point.position.z, pool.wall.x, pool.wall.y);
    let out = clamp(1.0 - point.depth / pool.rim.x, 0.0, 1.5);
    // Inside the outline the normal depends on the depth alone, as that of the pool's own mesh does.
    let up = mix(rise / pool.rim.y, sqrt(saturate(1.0 - out * out * out)), ramp(0.0, 0.3 * pool.rim.x, point.depth) * ramp(0.0, 0.5, rise / pool.rim.y));
    let rest_normal = safe_normalize(vec3(point.outward * (1.5 * out * out / pool.rim.x), up / pool.rim.y + 1e-4));
    let agitation = get_agitation(shape, pool, point, rest_normal);
    let bands = get_pool_bands(agitation.stirred, agitation.stream, agitation.stream_weight, shape.churn, shape.key);

    member.depth = point.depth - 2.0 * max(abs(rise) - 1.5 * pool.rim.y - 0.03, 0.0);
    member.presence = ramp(PRESENCE.x, PRESENCE.y, pool.radius) * (1.0 - shape.plainness);
    member.outward = pool.axes * vec3(point.outward / max(length(point.outward), 1e-6), 0.0);
    member.normal = shear_normal(pool, agitation.normal, on_ground.gradient);
    member.metals = get_metals(look, bands, agitation.band_slope * pixel_size) * POOL_METALS;
    member.shading = vec4(clamp(rise / pool.rim.y, -1.0, 1.0), pool.rim.y, 1.0, get_ripple_sheen(agitation));
    return member;
}

struct Merge {
    // From 0 where the mesh is on its own to 1 where it is wholly the mean of the members.
    weight: f32,
    // How far its rim moves.
    displacement: vec3f,
    normal: vec3f,
    metals: vec2f,
    shading: vec4f,
}

// `position` is relative to the view, in multiples of `scale`. `station` is 0 if it touches nothing.
fn merge_bodies(station: u32, position: vec3f, scale: f32, look: LiquidLook, pixel_size: f32) -> Merge {
    var merge: Merge;
    var own: Member;
    var other_depth = -1.0;
    // For the shape and for the marbling.
    var own_weights = vec2(0.0);
    var total_weights = vec2(1e-12);
    var peak_weight = 1e-12;
    var member_station = select(0u, station, stations[station].neighbors[0] != 0u);
    for (var index = 0u; member_station != 0u; index++) {
        var member: Member;
        if stations[member_station].pool != 0u {
            member = evaluate_pool_member(stations[member_station].pool, position, scale, look, pixel_size);
        } else {
            member = evaluate_flow_member(member_station, position, scale, look, pixel_size);
        }
        let weights = member.presence * ramp(WEIGHT_FADE.x, WEIGHT_FADE.y, member.depth) * exp(min(member.depth, 1.5) / vec2(SHAPE_SOFTNESS, MARBLE_SOFTNESS));
        if index == 0u {
            own = member;
            own_weights = weights;
        } else if member.presence > 0.0 {
            other_depth = max(other_depth, member.depth);
        }
        total_weights += weights;
        peak_weight = max(peak_weight, weights.x);
        merge.displacement += member.outward * weights.x;
        merge.normal += member.normal * weights.x;
        merge.shading += member.shading * weights.x;
        merge.metals += member.metals * weights.y;
        member_station = select(0u, stations[station].neighbors[min(index, MAX_NEIGHBORS - 1u)], index < MAX_NEIGHBORS);
    }
    let outward = merge.displacement / total_weights.x;
    let growth = SHAPE_SOFTNESS * log(total_weights.x / max(own_weights.x, OVERLAP * peak_weight));
    let others_weight = total_weights.y - own_weights.y - 1e-12;
    // A rim stays where it is if it is deep inside another body, or faces away from the joint outline.
    let exposure = ramp(0.05 * OVERLAP, 0.7 * OVERLAP, own_weights.x / peak_weight) * ramp(-0.1, 0.15, dot(own.outward, outward));
    return Merge(
        // A bead is too small for its stations, and keeps its own shading until it touches.
        ramp(0.0, 0.2, others_weight / (total_weights.y + 1e-3)) * max(own.presence, ramp(-0.06, 0.0, other_depth)),
        outward * (growth * exposure * own.presence * ramp(THICKNESS.x, THICKNESS.y, own.shading.y) / max(dot(outward, outward), 0.4)),
        safe_normalize(merge.normal / total_weights.x),
        merge.metals / total_weights.y,
        merge.shading / total_weights.x,
    );
}
