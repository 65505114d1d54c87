// Culls each tile and selects its grade. A plain tile gets its rings here, and any other becomes a
// job for rings.wesl. One thread for each tile slot.

import package::render::{
    culling::{Bounds, cull_item, get_point_lod_distance},
    frame::frame,
    items::{Item, counters, report_overflow, write_item},
    math::{HUGE, square},
};
import super::comet::{COMET_STATIONS, HEAD, get_comet_station};
import super::cut::{create_cut, get_exposed_range, get_half_width, get_lift, locate_station};
import super::jobs::{PLAIN_RING_ALLOCATOR, TileJob, push_job, tile_flows};
import super::look::{LiquidLook, get_contact_reach, get_half_height, liquid_looks};
import super::profile::{Section, Tile, create_tile, finish_section};
import super::records::{END_ZONE, FAR, Flow, MIN_HALF_WIDTH, PLAIN, TUBE_BINS, flows, liquid, sample_lod};
import super::ring::{PlainRing, plain_rings};
import super::route::{evaluate_route, get_across};
import super::stations::{STATION_SPACING, stations};

// The farthest that liquid reaches from its route, in widths.
const REACH: f32 = 2.5;
// `MAX_PLAIN_RINGS` in plan.rs.
const MAX_PLAIN_RINGS: u32 = COMET_STATIONS + 2u;

fn get_downstream_position(flow: Flow, distance: f32) -> vec3f {
    return evaluate_route(flow.route, select(flow.route.length - distance, distance, flow.direction > 0.0)).position;
}

// The distance from the middle of the tile at `start` to the nearest point that touches another body.
fn get_junction_clearance(flow: Flow, look: LiquidLook, start: f32) -> f32 {
    let middle = start + 0.5 * look.cycle;
    let position = clamp(select(flow.route.length - middle, middle, flow.direction > 0.0), 0.0, 0.9999 * flow.route.length) / STATION_SPACING;
    let index = select(0u, flow.first_station + u32(position), flow.first_station != 0u);
    return select(HUGE, mix(stations[index].clearance, stations[index + 1u].clearance, fract(position)), flow.first_station != 0u);
}

// Writes a ring at each station of the far pulse, from `first_ring` on. Returns their number.
fn write_plain_rings(flow: Flow, look: LiquidLook, tile: Tile, first_ring: u32) -> u32 {
    // A lone pulse has no liquid behind its tail or ahead of its nose.
    let is_alone = tile.comet.threading < 0.3 && flow.directedness >= 1.0;
    let wet_range = select(vec2(0.0, 1.0), HEAD + vec2(-tile.comet.tail, 1.05 * tile.comet.nose), is_alone);
    let exposed = get_exposed_range(flow, look, tile);
    let range = vec2(max(exposed.x, wet_range.x), min(exposed.y, wet_range.y));

    var ring_count = 0u;
    var previous_u = -1.0;
    for (var index = 0u; index < MAX_PLAIN_RINGS && range.x < range.y; index++) {
        let unclamped = select(select(get_comet_station(tile.comet, index - 1u), 1.0, index > COMET_STATIONS), 0.0, index == 0u);
        let u = clamp(unclamped, range.x, range.y);
        if u <= previous_u {
            continue;
        }
        previous_u = u;
        let station = locate_station(flow, look, tile, u);
        let section = finish_section(flow, look, tile, u, Section());
        let cut = create_cut(flow, look, tile, station, evaluate_route(flow.route, station.route_distance), HUGE, section);
        let across = get_across(cut.frame);
        plain_rings[first_ring + ring_count] = PlainRing(
            cut.frame.position + across * cut.own.offset + cut.frame.up * get_lift(flow, look),
            pack2x16float(vec2(get_half_width(cut.own), cut.half_height)),
            pack4x8snorm(vec4(across, 0.0)),
            pack4x8snorm(vec4(cut.frame.up, 0.0)),
            flow.advance,
            flow.root,
        );
        ring_count++;
    }
    return ring_count;
}

@compute @workgroup_size(64)
fn classify_tiles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid.tile_count {
        return;
    }
    let flow_index = tile_flows[id.x];
    let flow = flows[flow_index];
    let look = liquid_looks[flow.look];
    let index = id.x - flow.first_tile;
    let start = flow.first_start + f32(index) * look.cycle;
    let upstream = get_downstream_position(flow, start);
    let downstream = get_downstream_position(flow, start + look.cycle);

    // A curve of this length is within `slack` of its chord.
    let length_on_route = max(min(start + look.cycle, flow.route.length) - max(start, 0.0), 0.0);
    let slack = 0.5 * sqrt(max(square(length_on_route) - square(distance(upstream, downstream)), 0.0));
    let margin = slack + REACH * look.width + get_contact_reach(get_half_height(look, look.width));
    let item_index = liquid.first_tile_item + id.x;
    let visibility = cull_item(item_index, flow.placement, Bounds(0.5 * (upstream + downstream), 0.5 * abs(downstream - upstream) + margin));

    var item = Item(liquid.first_bin + TUBE_BINS + PLAIN, 0u, 0u);
    if visibility.in_any_view && flow.half_width > MIN_HALF_WIDTH && start < flow.route.length + END_ZONE {
        let distances = vec2(get_point_lod_distance(flow.placement, upstream), get_point_lod_distance(flow.placement, downstream));
        let lod_samples = array(sample_lod(flow.detail_range, distances.x), sample_lod(flow.detail_range, distances.y));
        var tile = create_tile(flow, look, flow.first_number + i32(index), start, get_junction_clearance(flow, look, start), lod_samples[0], lod_samples[1]);
        tile.is_near = u32(min(distances.x, distances.y) < frame.medium_from);

        // A far tile that only casts a shadow needs no more than its outline.
        if tile.grade == PLAIN || (tile.grade == FAR && !visibility.in_camera) {
            tile.plainness = vec2(1.0);
            item.first = atomicAdd(&counters.allocators[PLAIN_RING_ALLOCATOR], MAX_PLAIN_RINGS);
            if item.first + MAX_PLAIN_RINGS <= arrayLength(&plain_rings) {
                item.count = max(write_plain_rings(flow, look, tile, item.first), 1u) - 1u;
            } else {
                report_overflow();
            }
        } else if !push_job(TileJob(tile, flow_index, id.x)) {
            report_overflow();
        }
    }
    write_item(item_index, item);
}
