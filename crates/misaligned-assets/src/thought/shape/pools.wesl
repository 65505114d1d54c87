// Generates the shape and the draw item of each pool. One thread for each pool.

import package::instance::{easing::evaluate_eased, time::evaluate_phase, variation::{derive_variation, sample_signed, sample_unit}};
import package::render::{
    culling::{Bounds, Placement, cull_item, get_closeness, get_farness, get_local_eye, get_lod_distance},
    frame::{Root, frame, get_effect_time, get_real_time, roots},
    items::{Item, write_item},
    math::{HUGE, TAU, ramp, rotate_2d, square},
};
import super::comet::HEAD;
import super::join::find_mouth;
import super::look::{LIFT, LiquidLook, get_contact_reach, get_half_height, liquid_looks};
import super::pool_shape::{PoolShape, is_dry, limit_outline, localize_pool, pool_shapes};
import super::records::{FAR, MIN_HALF_WIDTH, POOL_BINS, PoolRecord, flow_records, get_motion, get_route, liquid, pool_records, sample_lod};
import super::route::evaluate_route;

// The most that limits multiply the radius by. `MAX_SPREAD` in outline.rs.
const MAX_SPREAD: f32 = 1.5;
// The most flows that shape one pool.
const MAX_PORTS: u32 = 1024u;

// Where a flow meets a pool, in the pool's axes and units.
struct Port {
    position: vec2f,
    half_width: f32,
    // From 1 where liquid leaves the pool to −1 where it arrives.
    outflow: f32,
    speed: f32,
    // The share of a cycle since a leading slug passed.
    beat: f32,
}

// The radius at which a disc inside `limits` has the area of a free one. `spread_radius` in outline.rs.
fn spread_radius(radius: f32, limits: mat2x4f) -> f32 {
    var spread = radius;
    let has_limits = any(limits[0] != vec4(0.0)) || any(limits[1] != vec4(0.0));
    for (var iteration = 0; has_limits && iteration < 4; iteration++) {
        var mean_square = 1e-12;
        for (var index = 0.0; index < 16.0; index += 1.0) {
            mean_square += square(limit_outline(vec2(spread, 0.0), limits, vec2(cos(index * TAU / 16.0), sin(index * TAU / 16.0))).x) / 16.0;
        }
        spread = min(spread * radius * inverseSqrt(mean_square), MAX_SPREAD * radius);
    }
    return spread;
}

// A round pool with no ports.
fn create_disc(record: PoolRecord, root: Root, look: LiquidLook) -> PoolShape {
    let amount = saturate(evaluate_eased(record.amount, get_real_time()).x);
    let is_in_vessel = record.vessel.x > 0.0;
    let level = record.vessel.y * amount;
    var shape: PoolShape;
    shape.origin = root.origin + record.up * (record.lift * root.scale);
    shape.ground = record.ground;
    shape.limits = record.limits;
    shape.station = record.station;
    shape.scale = root.scale;
    shape.root = record.root;
    shape.look = root.look;
    shape.up = record.up;
    shape.right = record.right;
    // In a vessel, the first drops spread over the bottom before the level rises.
    shape.radius = select(look.pool_radius * sqrt(amount), record.vessel.x * ramp(0.0, 0.04, amount), is_in_vessel);
    shape.rim_height = min(get_half_height(look, shape.radius), select(HUGE, level / (1.0 + LIFT), is_in_vessel));
    shape.rim_width = min(2.6 * shape.rim_height, 0.7 * shape.radius);
    shape.radius = spread_radius(shape.radius, record.limits);
    let foot = LIFT * shape.rim_height;
    shape.wall = vec2(foot, select(foot, level - shape.rim_height, is_in_vessel));
    shape.churn = evaluate_phase(record.churn, get_effect_time()).fraction;
    shape.key = sample_unit(root.variation, 0);
    return shape;
}

// `get_local_distance` in pool.rs, over all cameras.
fn get_pool_lod_distance(shape: PoolShape, placement: Placement) -> f32 {
    var nearest = HUGE;
    for (var index = 0u; index < frame.camera_count; index++) {
        let eye = get_local_eye(index, placement);
        let height = dot(eye, shape.up);
        let outside = vec2(length(eye - shape.up * height) - shape.radius, max(height - shape.wall.y - shape.rim_height, -height));
        nearest = min(nearest, get_lod_distance(index, placement, length(max(outside, vec2(0.0)))));
    }
    return nearest;
}

fn locate_port(disc: PoolShape, port_id: u32) -> Port {
    let end = port_id % 2u;
    let record = flow_records[port_id / 2u];
    let root = roots[record.root];
    let look = liquid_looks[root.look];
    let motion = get_motion(record, look);
    let pool = localize_pool(disc, root.origin, root.scale);
    let mouth = find_mouth(pool, get_route(record), end);
    let position = (evaluate_route(get_route(record), mouth).position - pool.center) * pool.axes;
    let wetness = ramp(0.0, 0.3, min(mouth - motion.wet_range.x, motion.wet_range.y - mouth));
    let cycles = mouth / look.cycle - evaluate_phase(record.head, get_effect_time()).fraction;
    return Port(
        position.xy / pool.unit,
        select(0.0, wetness * motion.half_width / pool.unit, motion.half_width > MIN_HALF_WIDTH),
        select(motion.heading, -motion.heading, end == 1u),
        motion.speed,
        fract(HEAD - select(cycles, -cycles, motion.heading < 0.0)),
    );
}

fn get_wobble_term(variation: u32, index: i32, churn: f32) -> vec2f {
    let turns = f32(select(-2 - index, 2 + index, index % 2 == 0));
    let angle = TAU * (sample_unit(variation, index) + turns * churn);
    return vec2(cos(angle), sin(angle)) * (0.75 + 0.25 * sample_signed(variation, index + 8));
}

// The harmonics that make an outline uneven.
fn get_wobble(variation: u32, churn: f32) -> mat3x4f {
    return mat3x4(
        vec4(vec2(0.0), 0.12 * get_wobble_term(variation, 1, churn)),
        vec4(0.085 * get_wobble_term(variation, 2, churn), 0.03 * get_wobble_term(variation, 3, churn)),
        vec4(0.026 * get_wobble_term(variation, 4, churn), 0.008 * get_wobble_term(variation, 5, churn)),
    );
}

// From 1 where a port is at the rim to 0 where liquid falls in near the centre.
fn get_rim_weight(port: Port, radius: f32) -> f32 {
    return ramp(0.3, 0.8, length(port.position) / radius);
}

// The harmonics that swell the rim towards a port with a full pull.
fn get_swell(port: Port, radius: f32) -> mat3x4f {
    let first = port.position / max(length(port.position), 1e-9);
    let second = rotate_2d(first, first);
    let fourth = rotate_2d(second, second);
    let pulse = 1.0 + 0.25 * abs(port.outflow) * cos(TAU * (port.beat + 0.1 * port.outflow));
    let strength = (0.2 + 0.06 * port.outflow) * pulse * get_rim_weight(port, radius);
    return strength * mat3x4(
        vec4(0.34 * first, 0.27 * second),
        vec4(0.13 * rotate_2d(second, first), 0.04 * fourth),
        vec4(0.01 * rotate_2d(fourth, first), vec2(0.0)),
    );
}

fn get_ripples(port: Port, look: LiquidLook, closeness: f32) -> vec4f {
    let arrival = (0.6 - 0.4 * port.outflow) * abs(port.outflow);
    let force = port.half_width / (0.4 * look.width) * ramp(0.0, 0.1, port.speed);
    return vec4(port.position, port.beat, look.ripples * arrival * force * closeness);
}

@compute @workgroup_size(64)
fn shape_pools(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= liquid.pool_count {
        return;
    }
    let record = pool_records[id.x];
    let root = roots[record.root];
    let look = liquid_looks[root.look];
    let placement = Placement(root.origin, root.scale, root.layer_class, root.flags);
    let disc = create_disc(record, root, look);
    let lod = sample_lod(root.detail_range, get_pool_lod_distance(disc, placement));

    let item_index = liquid.first_pool_item + id.x;
    let reach = 1.7 * disc.radius + max(disc.wall.y + disc.rim_height, get_contact_reach(disc.rim_height));
    let visibility = cull_item(item_index, placement, Bounds(record.up * record.lift, vec3(reach)));
    let is_wet = record.root != 0u && !is_dry(disc);
    write_item(item_index, Item(liquid.first_bin + POOL_BINS + lod.grade, id.x, u32(is_wet)));

    // A near flow depends on the outline of its pool, even if the pool is out of view.
    let needs_ports = is_wet && (visibility.in_any_view || root.detail_range.x < f32(FAR));
    var port_id = select(0u, record.first_port, needs_ports);
    var swell = mat3x4f();
    var total_pull = 0.0;
    // The three widest ports shape the ripples and the marbling.
    var first: Port;
    var second: Port;
    var third: Port;
    for (var count = 0u; port_id != 0u && count < MAX_PORTS; count++) {
        let port = locate_port(disc, port_id);
        let pull = min(port.half_width / (0.2 * disc.radius), 1.0);
        swell += get_swell(port, disc.radius) * pull;
        total_pull += pull;
        if port.half_width > first.half_width {
            third = second;
            second = first;
            first = port;
        } else if port.half_width > second.half_width {
            third = second;
            second = port;
        } else if port.half_width > third.half_width {
            third = port;
        }
        port_id = flow_records[port_id / 2u].next_ports[port_id % 2u];
    }

    var shape = disc;
    shape.plainness = lod.plainness;
    shape.contact = lod.contact;
    let closeness = get_closeness(lod.detail);
    shape.ripples = mat3x4(get_ripples(first, look, closeness), get_ripples(second, look, closeness), get_ripples(third, look, closeness));
    shape.outflows = vec3(first.outflow, second.outflow, third.outflow);
    if is_wet && record.vessel.x == 0.0 {
        let harmonics = get_wobble(derive_variation(root.variation, 1), disc.churn) * look.wobble + swell * (1.0 / max(total_pull, 1.0));
        // The far mesh has too few faces for the upper three harmonics.
        let fine = 1.0 - get_farness(lod.detail);
        shape.harmonics = mat3x4(harmonics[0], harmonics[1] * vec4(1.0, 1.0, fine, fine), harmonics[2] * fine);
        shape.necks = vec3(
            first.half_width * get_rim_weight(first, disc.radius),
            second.half_width * get_rim_weight(second, disc.radius),
            third.half_width * get_rim_weight(third, disc.radius),
        );
    }
    shape.radius = select(0.0, shape.radius, is_wet);
    pool_shapes[id.x] = shape;
}
