// Resamples the rings of a flow at its stations. One workgroup for each tile.

import package::render::{frame::frame, items::read_item, math::safe_normalize};
import super::cut::JUNCTION_TAPER;
import super::jobs::jobs;
import super::look::liquid_looks;
import super::profile::get_first_grain;
import super::records::{END_IS_IN_JUNCTION, END_ZONE, FAR, flows, liquid};
import super::ring::{SHEET_RINGS, rings};
import super::route::evaluate_route;
import super::stations::{STATION_SPACING, StationSample, station_samples, stations};

const THREAD_COUNT: u32 = 32u;

// Interpolates the rings from `first` to `last` at `grain`, which rises along them if `direction` is 1.
fn interpolate_rings(first: u32, last: u32, grain: f32, direction: f32) -> StationSample {
    var low = first;
    var high = last;
    while low + 1u < high {
        let middle = (low + high) / 2u;
        if (rings[middle].grain - grain) * direction <= 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    let a = rings[low];
    let b = rings[high];
    let t = saturate((grain - a.grain) * direction / max((b.grain - a.grain) * direction, 1e-5));
    let across = mix(a.across, b.across, t);
    let up = mix(a.up, b.up, t);
    let own = mix(a.own, b.own, t);
    return StationSample(
        mix(a.center, b.center, t) + across * own.z,
        own.x,
        safe_normalize(cross(across, up) + across * mix(a.slopes.x, b.slopes.x, t)) * direction,
        own.y * direction,
        up,
        mix(a.half_height, b.half_height, t),
        grain,
        mix(a.lane.x, b.lane.x, t) * direction,
        mix(a.plainness, b.plainness, t),
        frame.index,
    );
}

// The inverse of `locate_station` in cut.wesl: the position among the tiles of a downstream `distance`.
fn get_linear_distance(length: f32, distance: f32) -> f32 {
    let end_distance = max(min(distance, length - distance), 0.0);
    let from_end = select(end_distance, 2.0 * sqrt(end_distance * END_ZONE) - 0.99 * END_ZONE, end_distance < END_ZONE);
    return select(from_end, length - from_end, 2.0 * distance > length);
}

@compute @workgroup_size(THREAD_COUNT)
fn sample_stations(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = jobs[group.x];
    let flow = flows[job.flow];
    if flow.first_station == 0u {
        return;
    }
    let cycle = liquid_looks[flow.look].cycle;
    let item = read_item(liquid.first_tile_item + job.slot);
    let last_ring = item.first + select(item.count, SHEET_RINGS - 1u, job.tile.baked_strain > 0.0);
    // Consecutive tiles calculate their common end alike, so each station belongs to one.
    let ends = flow.first_start + (f32(job.slot - flow.first_tile) + vec2(0.0, 1.0)) * cycle;
        let length = flow.route.length;
    let along_route = select(length - ends.yx, ends, flow.direction > 0.0) + vec2(-1.0, 1.0) * (END_ZONE + STATION_SPACING + flow.half_width);
    let range = vec2u(max(ceil(along_route / STATION_SPACING), vec2(0.0)));
    let end = min(range.y, stations[flow.first_station].range.y + 1u - flow.first_station);
    // A tube with a skirt has a cap at each end, which is not on its surface.
    let cap_count = u32(job.tile.grade < FAR && job.tile.baked_strain == 0.0 && item.count > 2u);
    for (var index = range.x + thread; index < end; index += THREAD_COUNT) {
        let distance = min(f32(index) * STATION_SPACING, length);
        // An end in a junction is a half sphere, and its stations are all at the centre of that.
        let caps = select(vec2(0.0), vec2(min(JUNCTION_TAPER * flow.half_width, 0.5 * length)), (flow.end_flags & vec2(END_IS_IN_JUNCTION)) != vec2(0u));
        let linear = get_linear_distance(length, clamp(select(length - distance, distance, flow.direction > 0.0), caps.x, length - caps.y));
        if linear < ends.x || linear >= ends.y {
            continue;
        }
        let grain = get_first_grain(flow, job.tile) + flow.direction * (linear - job.tile.start) / cycle;
        let overshoot = max((rings[item.first].grain - grain) * flow.direction, (grain - rings[last_ring].grain) * flow.direction) * cycle;
        var sample = interpolate_rings(item.first + cap_count, last_ring - cap_count, grain, flow.direction);
        if item.count == 0u || overshoot > 0.5 * STATION_SPACING {
            let route_frame = evaluate_route(flow.route, distance);
            sample = StationSample(route_frame.position, -0.01, route_frame.tangent, 0.0, route_frame.up, 0.0, grain, 0.0, 0.0, frame.index);
        }
        station_samples[flow.first_station + index] = sample;
    }
}
