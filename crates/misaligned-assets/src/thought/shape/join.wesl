// How a flow leaves a pool, and enters one.
//
// Seen from above, each has a depth at every point: about how far inside its outline that is.
// Together they have the smooth maximum of the two, which makes a fillet for a rivulet and a neck
// for a slug alike, at any slant. The flow's rings widen to cover all that this adds to the pool,
// and the draw takes heights and normals from the same depth, so the meshes cross unseen.

import package::render::math::{lerp, ramp, smooth_max, square};
import super::pool_shape::{Pool, get_top, locate_in_pool};
import super::route::{Route, RouteFrame, evaluate_route, get_across};

// Upper limits on the reach of the smooth maximum: absolute, in pool radii, in flow half-widths,
// and as a share of the clearance of a bend.
const FILLET: f32 = 0.34;
const FILLET_IN_RADII: f32 = 0.6;
const FILLET_IN_HALF_WIDTHS: f32 = 3.6;
const FILLET_IN_CLEARANCE: f32 = 0.55;
// An area that rounds the ridge of a thin flow's depth, so that it does not pull a pool to a point.
const BLUNTING: f32 = 0.032;
// The distance before the fillet in which a flow takes on the pool's section.
const APPROACH: f32 = 0.3;
// Beyond this distance from a mouth there is no fillet.
const JOIN_REACH: f32 = FILLET + APPROACH;
// The area that a rivulet gains towards a pool, in squared half-widths.
const FUNNEL: f32 = 1.3;
// The height and the spread of the foot of a pour, in half-widths.
const FOOT_HEIGHT: f32 = 2.2;
const FOOT_SPREAD: f32 = 1.5;

// A pool at one end of a flow, in the flow's space.
struct Join {
    center: vec3f,
    radius: f32,
    up: vec3f,
    // The height of the pool, or what it would be without the walls of its vessel.
    puddle_height: f32,
    // 0 if the end is free.
    pool: u32,
    // The distance downstream at which the route crosses the rim.
    mouth: f32,
    // From 0 where the flow runs in over the rim to 1 where it falls in from above.
    pouring: f32,
}

// The liquid on a line across the route.
struct Extent {
    // The signed, squared half-width.
    area: f32,
    // The distance of its middle from the route.
    offset: f32,
}

struct Fillet {
    // The reach of the smooth maximum.
    reach: f32,
    // From 0 where the section is the flow's own to 1 where the joint depth determines it.
    weight: f32,
}

// The depth of a flow at the distance `aside` from its middle, and its derivatives by `area` and `aside`.
fn get_flow_depth(area: f32, aside: f32) -> vec3f {
    let scale = inverseSqrt(aside * aside + BLUNTING + 2.0 * max(area, 0.0));
    let depth = (area - aside * aside) * scale;
    let bend = depth * scale * scale;
    return vec3(depth, scale - bend * smoothstep(-0.004, 0.004, area), -aside * (2.0 * scale + bend));
}

// The distance along `route` at which it crosses the rim, near its start (0) or its `end` (1).
fn find_mouth(pool: Pool, route: Route, end: u32) -> f32 {
    var inward = 0.0;
    for (var iteration = 0; iteration < 3; iteration++) {
        let point = locate_in_pool(pool, evaluate_route(route, select(inward, route.length - inward, end == 1u)).position);
        let above = point.position.z - get_top(pool);
        // Along the floor only the depth counts, so that the search finds the rim.
        let is_low = point.position.z < 0.5 * get_top(pool) + select(0.0, length(point.position.xy), pool.ground != 0u);
        let gap = max(-point.depth, select(above, min(above, -pool.radius), is_low));
        inward = clamp(inward - gap, 0.0, 0.5 * route.length);
    }
    return select(inward, route.length - inward, end == 1u);
}

// The area that a flow gains at `mouth_distance` before the mouth. A rivulet widens in proportion to
// `joining`, and a pour spreads into the surface.
fn get_flare(join: Join, mouth_distance: f32, half_width: f32, joining: f32) -> f32 {
    let size = min(half_width, 0.25 * join.radius);
    let lowness = clamp(1.0 - mouth_distance / (FOOT_HEIGHT * size), 0.0, 1.05);
    let spread = FOOT_SPREAD * size * join.pouring * square(square(lowness));
    let nearness = square(ramp(JOIN_REACH, -0.3, mouth_distance));
    return spread * (spread + 2.0 * size) + FUNNEL * joining * (1.0 - join.pouring) * nearness * size * size;
}

// The fillet vanishes with the flow, and where the flow does not lie on the pool's floor.
fn get_fillet(join: Join, frame: RouteFrame, mouth_distance: f32, half_width: f32, clearance: f32) -> Fillet {
    let reach = min(min(FILLET, FILLET_IN_RADII * join.radius), min(FILLET_IN_HALF_WIDTHS * half_width, FILLET_IN_CLEARANCE * clearance));
    let height = abs(dot(frame.position - join.center, join.up));
    let levelness = ramp(0.7, 0.98, dot(frame.up, join.up)) * ramp(join.puddle_height, 0.0, height);
    return Fillet(reach, ramp(reach + APPROACH, 0.6 * reach, mouth_distance) * levelness);
}

// Positive in the liquid that the flow's mesh has to cover, at the distance `aside` from its middle.
fn get_covered_depth(pool: Pool, frame: RouteFrame, own: Extent, reach: f32, aside: f32) -> f32 {
    let flow_depth = get_flow_depth(own.area, aside).x;
    let pool_depth = locate_in_pool(pool, frame.position + get_across(frame) * (own.offset + aside)).depth;
    return min(smooth_max(flow_depth, pool_depth, reach), flow_depth - pool_depth + reach);
}

// The extent that covers the flow's `own` and all that its fillet adds to the pool.
fn cover_fillet(pool: Pool, frame: RouteFrame, own: Extent, fillet: Fillet, step_count: u32) -> Extent {
    // False position on both sides at once. The depth is nearly linear in the squared distance.
    var wet = vec2(0.0);
    var wet_depth = vec2(get_covered_depth(pool, frame, own, fillet.reach, 0.0));
    var dry = vec2(square(1.5 * sqrt(max(own.area, 0.0)) + fillet.reach + 0.1));
    var dry_depth = vec2(0.0);
    var covering = Extent(0.1 * wet_depth.x, own.offset);
    if wet_depth.x > 0.0 {
        var guess = dry;
        for (var step = 0u; step <= step_count; step++) {
            let depth = vec2(
                get_covered_depth(pool, frame, own, fillet.reach, -sqrt(guess.x)),
                get_covered_depth(pool, frame, own, fillet.reach, sqrt(guess.y)),
            );
            if step == 0u {
                dry_depth = min(depth, vec2(-1e-4));
            } else {
                let is_wet = depth > vec2(0.0);
                // The Anderson–Björck factor keeps the retained end from stalling the search.
                let factor = max(1.0 - depth / select(min(dry_depth, vec2(-1e-12)), wet_depth, is_wet), vec2(0.3));
                wet = select(wet, guess, is_wet);
                wet_depth = select(wet_depth * factor, depth, is_wet);
                dry = select(guess, dry, is_wet);
                dry_depth = select(depth, dry_depth * factor, is_wet);
            }
            guess = wet + (dry - wet) * wet_depth / max(wet_depth - dry_depth, vec2(1e-12));
        }
        let edges = sqrt(guess);
        covering = Extent(square(0.5 * (edges.x + edges.y)), own.offset + 0.5 * (edges.y - edges.x));
    }
    return Extent(lerp(own.area, covering.area, fillet.weight), lerp(own.offset, covering.offset, fillet.weight));
}
