// Evaluates a tile of any grade but plain, and converts the result to a ring.

import package::render::{culling::get_closeness, math::{lerp, ramp}};
import super::cut::{Cut, create_cut, get_half_width, get_lift, locate_station};
import super::join::cover_fillet;
import super::look::{LiquidLook, get_contact_reach, sample_envelope};
import super::pool_shape::{localize_pool, pool_shapes};
import super::profile::{Tile, finish_section, get_first_grain, get_near_section, get_slug_conditions, get_tile_detail, get_vein};
import super::records::{CLOSE, Flow};
import super::ring::Ring;
import super::route::{RouteFrame, evaluate_span, find_span, get_across, get_clearance, smooth_frame, spans};
import super::slugs::{Link, get_link_area};
import super::stations::STATION_SPACING;

// The step in `u` over which slopes are measured.
const SLOPE_STEP: f32 = 2e-4;
// The distance on either side of the start of a bend in which the liquid leans into it.
const BEND_SMOOTHING: f32 = 0.16;

// The links of the workgroup's tile, if it has slugs.
var<workgroup> links: array<Link, 3>;

fn has_slugs(flow: Flow, tile: Tile) -> bool {
    return flow.joining < 1.0 && tile.grade == CLOSE;
}

// A request for the liquid at `wet.x`, or with `search_steps` for the point where it ends.
struct Request {
    // A value of `u`, and the area there.
    wet: vec2f,
    dry: vec2f,
    search_steps: u32,
}

struct Sample {
    u: f32,
    cut: Cut,
    // The offset, the half-width and the half-height of the mesh.
    size: vec3f,
    // The downstream derivatives of those, and of the area, without the fillet.
    slopes: vec4f,
    // The envelope of the baked frame, which the mesh brings with it.
    baked_excess: vec3f,
    // The distance along the route, and the camber and the contact of its surface there.
    ground: vec3f,
}

fn get_mesh_size(tile: Tile, cut: Cut, baked_excess: vec3f) -> vec3f {
    let half_width = get_half_width(cut.extent) / (1.0 + baked_excess.y);
    return vec3(cut.extent.offset - tile.hand * baked_excess.x * half_width, half_width, cut.half_height / (1.0 + baked_excess.z));
}

// All evaluations share one loop, as a shader compiler inlines every call of so large a function.
fn sample_tile(flow: Flow, look: LiquidLook, tile: Tile, request: Request) -> Sample {
    let is_search = request.search_steps > 0u;
    var wet = request.wet;
    var dry = request.dry;
    var sample: Sample;
    var stretch = 1.0;
    for (var step = 0u; step < select(2u, request.search_steps, is_search); step++) {
        let u = select(wet.x + f32(step) * SLOPE_STEP, 0.5 * (wet.x + dry.x), is_search);
        let station = locate_station(flow, look, tile, u);
        let span_index = find_span(flow.route, station.route_distance);
        let span = spans[span_index];
        let smoothing = BEND_SMOOTHING * get_closeness(get_tile_detail(tile, u));
        let frame = smooth_frame(flow.route, span_index, evaluate_span(span, station.route_distance), station.route_distance, smoothing);
        var slug_area = 0.0;
        if has_slugs(flow, tile) {
            let position = u * look.cycle;
            let link_index = u32(position > links[0].ahead.center) + u32(position > links[1].ahead.center);
            slug_area = get_link_area(links[link_index], position, get_slug_conditions(flow, look, tile));
        }
        let section = finish_section(flow, look, tile, u, get_near_section(flow, look, tile, u, slug_area));
        var cut = create_cut(flow, look, tile, station, frame, get_clearance(flow.route, span_index, station.route_distance), section);
        let baked_excess = sample_envelope(flow.look, look.frame_count, tile.baked_strain, u);
        let own = vec4(get_mesh_size(tile, cut, baked_excess), cut.own.area);

        if cut.fillet.weight > 0.0 && (is_search || step == 0u) {
            let pool = localize_pool(pool_shapes[cut.pool], flow.placement.origin, flow.placement.scale);
            cut.extent = cover_fillet(pool, cut.frame, cut.own, cut.fillet, select(2u, 8u, tile.grade == CLOSE));
        }
        if is_search {
            wet = select(wet, vec2(u, cut.extent.area), cut.extent.area > 0.0);
            dry = select(vec2(u, cut.extent.area), dry, cut.extent.area > 0.0);
            sample.u = lerp(wet.x, dry.x, wet.y / (wet.y - dry.y));
        } else if step == 0u {
            sample = Sample(u, cut, get_mesh_size(tile, cut, baked_excess), own, baked_excess, vec3(station.route_distance, mix(span.cambers.x, span.cambers.y, saturate((station.route_distance - span.start) / span.length)), span.contact));
            stretch = max(station.stretch, 0.02);
        } else {
            let is_drawn = sample.cut.extent.area > 0.0 || tile.baked_strain > 0.0;
            sample.slopes = select(vec4(0.0), (own - sample.slopes) / (SLOPE_STEP * look.cycle * stretch), is_drawn);
        }
    }
    return sample;
}

// From 1 on a floor, or on a wall between two, to 0 where the route may be in the air. There is
// known to be a floor at the heights of the root and of its pools.
fn get_groundedness(flow: Flow, frame: RouteFrame) -> f32 {
    let heights = frame.position.y - vec3(0.0, flow.source.center.y, flow.sink.center.y);
    let on_floor = ramp(0.08, 0.02, min(abs(heights.x), min(abs(heights.y), abs(heights.z))));
    let between = ramp(-0.02, 0.0, min(max(heights.x, max(heights.y, heights.z)), -min(heights.x, min(heights.y, heights.z))));
    let on_wall = between * (1.0 - max(flow.source.pouring, flow.sink.pouring));
    return lerp(on_wall, max(on_floor, between * ramp(0.999, 0.99, frame.up.y)), ramp(0.6, 1.0, frame.up.y));
}

fn create_ring(flow: Flow, look: LiquidLook, tile: Tile, sample: Sample) -> Ring {
    let cut = sample.cut;
    let direction = flow.direction;
    var ring: Ring;
    ring.across = get_across(cut.frame);
    ring.up = cut.frame.up;
    ring.lift = get_lift(flow, look);
    ring.center = cut.frame.position + ring.across * sample.size.x + ring.up * ring.lift;
    ring.half_width = sample.size.y;
    ring.half_height = sample.size.z;
    ring.grain = get_first_grain(flow, tile) + direction * sample.u;
    ring.slopes = sample.slopes.xyz;
    ring.plainness = cut.plainness;
    // The end of a slug cuts across its bands. Converging to a point, they would look like folds.
    let lane_scale = lerp(min(get_half_width(cut.own) / flow.half_width, 1.0), 1.0, flow.joining);
    ring.lane = vec2(1.0, -tile.hand * sample.baked_excess.x) * (direction * lane_scale / (1.0 + sample.baked_excess.y));
    ring.vein = direction * tile.hand * get_vein(tile, sample.u);
    ring.pool = cut.pool;
    ring.fillet_weight = cut.fillet.weight;
    ring.fillet_reach = cut.fillet.reach;
    ring.advance = flow.advance;
    ring.frequency = select(1.0, tile.hand, tile.baked_strain > 0.0) / look.cycle;
    ring.own = vec3(cut.own.area, sample.slopes.w, cut.own.offset - sample.size.x);
    ring.contact = lerp(tile.contact.x, tile.contact.y, sample.u) * select(sample.ground.z, get_groundedness(flow, cut.frame), sample.ground.z < 0.0);
    // A skirt that reached the centre of a bend would fold, and darken the floor twice.
    let caster_height = ring.half_height * clamp(0.6 * cut.clearance / get_contact_reach(ring.half_height), 0.3, 1.0);
    ring.raw_caster = vec2(select(ring.half_width, -1.0, cut.extent.area < 0.0), caster_height);
    ring.caster = ring.raw_caster;
    ring.root = flow.root;
    ring.burial = cut.burial;
    ring.camber = sample.ground.y;
    ring.station = select(0u, flow.first_station + u32(sample.ground.x / STATION_SPACING + 0.5), flow.first_station != 0u);
    return ring;
}
