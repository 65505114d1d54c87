// Eases each flow's inputs, and finds its mouths and its first tile. One thread for each flow.

import package::instance::time::evaluate_phase;
import package::render::{culling::Placement, frame::{Root, frame, get_effect_time, roots}, math::ramp};
import super::jobs::reset_jobs;
import super::join::{Join, find_mouth};
import super::look::{liquid_looks, sample_regime};
import super::pool_shape::{is_dry, localize_pool, pool_shapes};
import super::records::{END_ZONE, Flow, flow_records, flows, get_motion, get_route, liquid};
import super::route::{Route, evaluate_route};

// `mouth` is along the route, and not yet downstream.
fn create_join(pool_index: u32, root: Root, route: Route, end: u32) -> Join {
    let shape = pool_shapes[pool_index];
    var join: Join;
    join.mouth = f32(end) * route.length;
    if pool_index != 0u && !is_dry(shape) {
        let pool = localize_pool(shape, root.origin, root.scale);
        let mouth = find_mouth(pool, route, end);
        let pouring = ramp(0.3, 0.8, abs(dot(evaluate_route(route, mouth).tangent, shape.up)));
        join = Join(pool.center, pool.radius, shape.up, pool.wall.x + pool.rim.y, pool_index, mouth, pouring);
    }
    return join;
}

@compute @workgroup_size(64)
fn shape_flows(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        reset_jobs();
    }
    if id.x >= liquid.flow_count {
        return;
    }
    let record = flow_records[id.x];
    let root = roots[record.root];
    let look = liquid_looks[root.look];
    let motion = get_motion(record, look);
    let regime = sample_regime(root.look, motion.rate);
    let is_forward = motion.heading >= 0.0;

    var flow: Flow;
    flow.placement = Placement(root.origin, root.scale, root.layer_class, root.flags);
    flow.route = get_route(record);
    flow.root = record.root;
    flow.look = root.look;
    flow.variation = root.variation;
    flow.detail_range = root.detail_range;
    flow.gains = regime.zw;
    flow.direction = select(-1.0, 1.0, is_forward);
    flow.half_width = motion.half_width;
    flow.joining = regime.x;
    flow.straining = regime.y;
    flow.directedness = ramp(0.0, 1.0, abs(motion.heading));
    flow.advance = motion.speed * frame.effect_delta;
    flow.landmark = record.landmark;
    flow.first_station = record.first_station;
    flow.wet_range = select(record.length - motion.wet_range.yx, motion.wet_range, is_forward);
    // The logarithm of an eased length falls at an even rate.
    flow.wholeness = 1.0 - smoothstep(vec2(log(1e-4)), vec2(log(0.1)), log(select(motion.dry_lengths.yx, motion.dry_lengths, is_forward) + 1e-9));
    flow.end_flags = (vec2(record.end_flags) >> select(vec2(2u, 0u), vec2(0u, 2u), is_forward)) & vec2(3u);

    for (var end = 0u; end < 2u; end++) {
        var join = create_join(select(record.pools.x, record.pools.y, end == 1u), root, flow.route, end);
        join.mouth = select(record.length - join.mouth, join.mouth, is_forward);
        if (end == 0u) == is_forward {
            flow.source = join;
        } else {
            flow.sink = join;
        }
    }

    // The cycles from the head to the upstream end of the route, less the head's whole cycles.
    let head = evaluate_phase(record.head, get_effect_time());
    let upstream = select(head.fraction - record.length / look.cycle, -head.fraction, is_forward);
    let first_cycle = floor(upstream - END_ZONE / look.cycle);
    flow.first_tile = record.first_tile;
    flow.first_number = i32(first_cycle) + select(head.whole, -head.whole, is_forward);
    flow.first_start = (first_cycle - upstream) * look.cycle;
    flows[id.x] = flow;
}
