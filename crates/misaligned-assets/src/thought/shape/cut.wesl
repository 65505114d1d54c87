// Fits a section to the route's bends, ends and pools.

import package::instance::variation::{derive_variation, sample_wave};
import package::render::math::{HUGE, lerp, ramp, square};
import super::join::{Extent, Fillet, JOIN_REACH, get_fillet, get_flare};
import super::look::{LIFT, LiquidLook, get_half_height};
import super::profile::{Section, Tile, get_tile_detail};
import super::records::{END_IS_IN_JUNCTION, END_MERGES_WITH_POOL, END_ZONE, EXTENT_CAP, FAR, Flow};
import super::route::RouteFrame;
import package::render::culling::get_farness;

// The length over which a free end tapers shut, in half-widths.
const TAPER: f32 = 2.2;
// The same for an end in a junction, which is then stretched beyond it by this much.
const JUNCTION_TAPER: f32 = 0.7;
const JUNCTION_OVERSHOOT: f32 = 0.55;
// The length of the round front of a wet range, in half-widths, and the area that swells behind it.
const FRONT_LENGTH: f32 = 1.5;
const FRONT_SWELL: f32 = 0.45;
// The distance from a mouth in which the sheet and the meander reach full strength.
const CALM_ZONE: f32 = 0.55;
// The distance on either side of a mouth in which the fillet lies.
const MOUTH_ZONE: f32 = 0.26;
// This far past a mouth, a flow is wholly inside its pool.
const BURIAL_DEPTH: f32 = 0.55;
// The distance from a mouth in which a flow's marbling turns into the pool's.
const POOL_REACH: f32 = JOIN_REACH + 0.15;
// The length of one swing of the meander that is fixed to the floor.
const STANDING_MEANDER: f32 = 0.85;

// Where on the route a point of a tile lies.
struct Station {
    u: f32,
    // Downstream, and along the route.
    distance: f32,
    route_distance: f32,
    // From the nearer end of the route.
    end_distance: f32,
    // The route length for each unit of tile length. It falls to 0 at the ends.
    stretch: f32,
}

// The liquid at one station.
struct Cut {
    frame: RouteFrame,
    // The flow's own extent, and the one that a fillet has widened.
    own: Extent,
    extent: Extent,
    half_height: f32,
    // The distance from the liquid's edge to the centre of a bend.
    clearance: f32,
    plainness: f32,
    pool: u32,
    fillet: Fillet,
    burial: f32,
}

fn locate_station(flow: Flow, look: LiquidLook, tile: Tile, u: f32) -> Station {
    let length = flow.route.length;
    let linear = tile.start + u * look.cycle;
    let is_second_half = 2.0 * linear > length;
    let from_end = select(linear, length - linear, is_second_half);
    let stretch = saturate(0.5 + 0.5 * from_end / END_ZONE);
    let end_distance = select(from_end, END_ZONE * stretch * stretch, stretch < 1.0);
    let distance = select(end_distance, length - end_distance, is_second_half);
    return Station(u, distance, select(length - distance, distance, flow.direction > 0.0), end_distance, stretch);
}

// The range of `u` in which the tile is not inside a pool or beyond the route.
fn get_exposed_range(flow: Flow, look: LiquidLook, tile: Tile) -> vec2f {
    let depth = select(BURIAL_DEPTH, MOUTH_ZONE, tile.grade >= FAR);
    let first = max(select(flow.source.mouth - depth, -HUGE, flow.source.pool == 0u), -END_ZONE);
    let last = min(select(flow.sink.mouth + depth, HUGE, flow.sink.pool == 0u), flow.route.length + END_ZONE);
    let wet = flow.wet_range + vec2(-0.02, 0.02);
    return saturate((vec2(max(first, wet.x), min(last, wet.y)) - tile.start) / look.cycle);
}

// The height of a flow's widest point above its route.
fn get_lift(flow: Flow, look: LiquidLook) -> f32 {
    return LIFT * get_half_height(look, 0.7 * flow.half_width);
}

fn get_half_width(extent: Extent) -> f32 {
    return sqrt(max(extent.area, 0.0));
}

// Gives `area` a round front and a draining tail at the ends of the wet range. It is negative beyond.
fn limit_to_wet_range(flow: Flow, look: LiquidLook, distance: f32, area: f32) -> f32 {
    let full_half_width = 0.5 * look.width;
    let to_tail = (distance - flow.wet_range.x) / (2.0 * EXTENT_CAP * full_half_width);
    let to_front = (flow.wet_range.y - distance) / (FRONT_LENGTH * flow.half_width);
    let swell = FRONT_SWELL * square(flow.half_width) * flow.joining * ramp(4.0, 1.0, to_front);
    let tail = min(to_tail, 1.0) * (0.06 + 0.94 * ramp(0.0, 1.0, to_tail));
    let share = min(tail, 1.0 - square(1.0 - min(to_front, 1.0)));
    // Inside a gap between slugs, the area is negative already.
    return select(min(area + swell, (area + swell) * share), min(area, share * square(flow.half_width)), share < 0.0);
}

// The cut before a fillet widens it. `bend_clearance` is the route's at this station.
fn create_cut(flow: Flow, look: LiquidLook, tile: Tile, station: Station, route_frame: RouteFrame, bend_clearance: f32, section: Section) -> Cut {
    var cut: Cut;
    cut.frame = RouteFrame(route_frame.position, route_frame.tangent * flow.direction, route_frame.up);
    cut.plainness = lerp(tile.plainness.x, tile.plainness.y, station.u);

    let to_mouths = vec2(station.distance - flow.source.mouth, flow.sink.mouth - station.distance);
    let strength = ramp(0.0, CALM_ZONE, to_mouths.x) * ramp(0.0, CALM_ZONE, to_mouths.y);
    // A lobe keeps some of its width into a pool, as a pinch at the mouth would look like a seam.
    let spread = 1.0 + section.excess.y * lerp(0.4, 1.0, strength);
    let body = sqrt(max(section.area, 0.0));

    let standing = sample_wave(derive_variation(flow.variation, -4), 0, (station.route_distance - flow.landmark) / STANDING_MEANDER);
    // A meander shears what it moves, which would give a lone slug corners.
    let meander = (section.sway + 0.5 * flow.direction * standing * look.meander * look.width) * lerp(0.25, 1.0, ramp(0.0, 0.4, flow.joining));
    let offset = (meander + section.excess.x * body) * strength;
    let reach = body * spread + abs(offset);
    let clearance = max(bend_clearance, 0.3 * flow.half_width);
    let narrowing = inverseSqrt(sqrt(1.0 + 2.5 * square(square(reach / clearance))));
    cut.clearance = clearance - reach * narrowing;

    let end_side = select(-1.0, 1.0, 2.0 * station.distance > flow.route.length);
    let is_in_junction = (select(flow.end_flags.x, flow.end_flags.y, end_side > 0.0) & END_IS_IN_JUNCTION) != 0u;
    let overshoot = JUNCTION_OVERSHOOT * flow.half_width * square(saturate(1.0 - station.end_distance / (3.0 * flow.half_width)));
    cut.frame.position += cut.frame.tangent * (end_side * overshoot * f32(is_in_junction));
    cut.burial = f32(is_in_junction) * ramp(0.7, 0.2, station.end_distance / flow.half_width);
    let taper = min(station.end_distance / (select(TAPER, JUNCTION_TAPER, is_in_junction) * flow.half_width), 1.0);
    var area = section.area * square(spread * narrowing);
    area = min(area, area * (1.0 - square(1.0 - taper)));

    let to_pools = select(to_mouths, vec2(HUGE), vec2(flow.source.pool, flow.sink.pool) == vec2(0u));
    let mouth_distance = min(to_pools.x, to_pools.y);
    var roundness = 0.0;
    if mouth_distance < POOL_REACH {
        var join = flow.source;
        if to_pools.y < to_pools.x {
            join = flow.sink;
        }
        // The weight falls to 0 as the pool dries, and midway between two pools that nearly touch.
        let weight = ramp(0.5, 1.5, join.radius / flow.half_width) * ramp(0.0, 0.1, max(to_pools.x, to_pools.y) - mouth_distance);
        // An end that merges as any other body does has no fillet of its own.
        let has_fillet = (select(flow.end_flags.x, flow.end_flags.y, to_pools.y < to_pools.x) & END_MERGES_WITH_POOL) == 0u;
        cut.pool = select(0u, join.pool, has_fillet);
        cut.fillet = get_fillet(join, cut.frame, mouth_distance, flow.half_width, clearance);
        cut.fillet.weight *= weight * (1.0 - cut.plainness) * f32(has_fillet);
        area += weight * get_flare(join, mouth_distance, flow.half_width, flow.joining);
        // A far pulse narrows to a neck. A plain one has no fillet, so its neck is too thin to show a seam.
        let necking = weight * max(cut.plainness, 0.25 * get_farness(get_tile_detail(tile, station.u))) * (1.0 - join.pouring);
        area *= square(1.0 - necking * ramp(POOL_REACH, -0.3, mouth_distance));
        // It ends soon after the rim.
        area -= 2.5 * square(min(mouth_distance + 0.45 * cut.fillet.reach, 0.0)) * cut.fillet.weight;
        area -= 0.5 * square(min(mouth_distance + 0.2, 0.0)) * weight * f32(!has_fillet);
        roundness = weight * join.pouring * ramp(POOL_REACH, 0.0, mouth_distance);
    }

    area = limit_to_wet_range(flow, look, station.distance, area);

    // On a wall the liquid is flatter, and runs straighter.
    let steepness = square(cut.frame.tangent.y);
    cut.own = Extent(area, offset * narrowing * (1.0 - 0.85 * steepness));
    cut.extent = cut.own;
    let half_width = get_half_width(cut.own);
    let flat_height = get_half_height(look, half_width / spread) * (1.0 + section.excess.z * strength) * (1.0 - 0.2 * steepness);
    cut.half_height = lerp(flat_height, half_width, roundness);
    return cut;
}
