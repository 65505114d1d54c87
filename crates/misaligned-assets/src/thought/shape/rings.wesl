// Generates the rings of one tile in each workgroup, closer together where its outline turns.
//
// There are three stages. The first samples the tile at fixed stations. The second finds the tips,
// where the liquid ends between two stations. Each interval is then subdivided by its curvature, and
// the third stage samples the rings. A baked frame has evenly spaced rings, and only the third stage.

import package::instance::variation::derive_variation;
import package::render::{items::{Item, counters, report_overflow, write_item}, math::{HUGE, lerp}};
import super::comet::{COMET_STATIONS, get_comet_station};
import super::cut::{MOUTH_ZONE, get_exposed_range};
import super::jobs::{RING_ALLOCATOR, jobs};
import super::look::{LiquidLook, liquid_looks};
import super::profile::{Tile, get_slug_conditions};
import super::records::{CLOSE, FAR, Flow, MEDIUM, SHEET_BINS, TUBE_BINS, flows, liquid};
import super::ring::{Ring, SHEET_RINGS, rings};
import super::sampling::{Request, SLOPE_STEP, Sample, create_ring, has_slugs, links, sample_tile};
import super::slugs::create_link;

const THREAD_COUNT: u32 = 32u;
const MAX_STATIONS: u32 = 128u;
const LANDMARKS_PER_LINK: u32 = 5u;
// The slope at a tip. It turns the normal along the route.
const TIP_SLOPE: f32 = 1e3;
// The rings of a round cap are at this power of evenly spaced distances from its tip.
const CAP_POWER: f32 = 1.9;
// The length that a contact shadow extends past the end of a route.
const SHADOW_OVERHANG: f32 = 0.25;

const STATION_STAGE: u32 = 0u;
const TIP_STAGE: u32 = 1u;
const RING_STAGE: u32 = 2u;

// How closely the rings of a grade follow the true shape.
struct Fidelity {
    even_intervals: u32,
    // The stations on either side of a mouth.
    mouth_stations: u32,
    // The largest distance between the mesh and the outline.
    error: f32,
    // The weight of a turn of the outline, against a bend of the route.
    flare_weight: f32,
    max_subdivisions: f32,
    search_steps: u32,
    // The most rings that subdivision adds. `MAX_RINGS` in plan.rs allows for them.
    max_added_rings: u32,
}

// The liquid at a station.
struct Node {
    tangent: vec3f,
    u: f32,
    area: f32,
    area_slope: f32,
    // The angles between the route and the outline, and between the route and the centreline.
    angles: vec2f,
    // For the interval up to the next node: the `u` of its tip, its subdivisions, and its first ring.
    tip: f32,
    subdivisions: u32,
    first_ring: u32,
}

var<workgroup> candidates: array<f32, MAX_STATIONS>;
var<workgroup> nodes: array<Node, MAX_STATIONS>;
var<workgroup> node_count: atomic<u32>;
// The index of the tile's first ring in `rings`, and its ring count.
var<workgroup> allocation: vec2u;

fn get_fidelity(tile: Tile) -> Fidelity {
    if tile.grade == CLOSE {
        return Fidelity(56u, 12u, 0.00007, 1.0, 24.0, 5u, 256u);
    } else if tile.grade == MEDIUM {
        return Fidelity(14u, 4u, 0.0017, 1.0, 8.0, 4u, 64u);
    } else if tile.is_near != 0u {
        // Forced, or demoted by the budget. It keeps its two faces, and gets a round outline.
        return Fidelity(8u, 3u, 0.003, 1.0, 4.0, 3u, 32u);
    }
    return Fidelity(1u, 1u, 0.0135, 0.5, 6.0, 2u, 24u);
}

// The `u` of a feature that is too small for even sampling to find.
fn get_landmark(flow: Flow, look: LiquidLook, tile: Tile, index: u32) -> f32 {
    if tile.grade == FAR {
        return get_comet_station(tile.comet, index);
    }
    let link = &links[index / LANDMARKS_PER_LINK];
    let beads = vec2((*link).first_bead.center, (*link).second_bead.center);
    let feature = index % LANDMARKS_PER_LINK;
    return select((*link).tips[feature & 1u], mix(beads.x, beads.y, 0.5 * f32(feature)), feature < 3u) / look.cycle;
}

// Fills `nodes` with the stations in `range`, in ascending order.
fn distribute_stations(flow: Flow, look: LiquidLook, tile: Tile, fidelity: Fidelity, range: vec2f, thread: u32) {
    let per_mouth = 2u * fidelity.mouth_stations + 1u;
    let first_mouth_station = fidelity.even_intervals + 1u;
    let first_landmark = first_mouth_station + 2u * per_mouth;
    let landmark_count = select(select(0u, 3u * LANDMARKS_PER_LINK, has_slugs(flow, tile)), COMET_STATIONS, tile.grade == FAR);
    let candidate_count = select(0u, first_landmark + landmark_count, range.x < range.y);
    for (var index = thread; index < candidate_count; index += THREAD_COUNT) {
        var u = f32(index) / f32(fidelity.even_intervals);
        if index >= first_landmark {
            u = get_landmark(flow, look, tile, index - first_landmark);
        } else if index >= first_mouth_station {
            let is_sink = index - first_mouth_station >= per_mouth;
            let share = f32((index - first_mouth_station) % per_mouth) / f32(fidelity.mouth_stations) - 1.0;
            let mouth = select(flow.source.mouth, flow.sink.mouth, is_sink);
            let has_pool = select(flow.source.pool, flow.sink.pool, is_sink) != 0u;
            u = select(HUGE, (mouth + MOUTH_ZONE * share * (0.5 + 0.5 * abs(share)) - tile.start) / look.cycle, has_pool);
        }
        u = select(HUGE, u, range.x + 4.0 * SLOPE_STEP < u && u < range.y - 4.0 * SLOPE_STEP);
        candidates[index] = select(select(u, range.y, index == fidelity.even_intervals), range.x, index == 0u);
    }
    workgroupBarrier();
    for (var index = thread; index < candidate_count; index += THREAD_COUNT) {
        let u = candidates[index];
        var rank = 0u;
        for (var other = 0u; other < candidate_count && u < HUGE; other++) {
            let other_u = candidates[other];
            rank += u32(other_u < u || (other_u == u && other < index));
        }
        if u < HUGE {
            nodes[rank].u = u;
            atomicAdd(&node_count, 1u);
        }
    }
}

// The number of equal arcs that keep the interval between two nodes within the error. A dry node
// stands for the tip.
fn count_subdivisions(look: LiquidLook, fidelity: Fidelity, before: Node, after: Node, tip: f32) -> u32 {
    let is_wet = vec2(before.area, after.area) > vec2(0.0);
    let u = select(vec2(tip), vec2(before.u, after.u), is_wet);
    let half_widths = sqrt(max(vec2(before.area, after.area), vec2(0.0)));
    let flares = select(vec2(1.57, -1.57), vec2(before.angles.x, after.angles.x), is_wet);
    let run = (u.y - u.x) * look.cycle;
    let bend = distance(before.tangent, after.tangent) * (u.y - u.x) / max(after.u - before.u, 1e-9);
    let turn = fidelity.flare_weight * abs(flares.y - flares.x) + abs(after.angles.y - before.angles.y) + bend;
    let chord = length(vec2(run, half_widths.y - half_widths.x));
    let count = clamp(ceil(sqrt(chord * turn / (8.0 * fidelity.error))), 1.0, fidelity.max_subdivisions);
    return select(1u, u32(count), any(is_wet) && u.y - u.x > 2.0 * SLOPE_STEP);
}

// Numbers the rings of each interval, and returns their total. A tube with a skirt starts and ends
// with a cap, and has rings in its gaps, which the contact shadow reaches into.
fn number_rings(fidelity: Fidelity, count: u32, has_skirt: bool) -> u32 {
    var added_count = 0u;
    for (var index = 0u; index + 1u < count; index++) {
        added_count += nodes[index].subdivisions - 1u;
    }
    var was_wet = nodes[0].area > 0.0;
    var total = u32(has_skirt) + u32(has_skirt || was_wet);
    for (var index = 0u; index + 1u < count; index++) {
        let subdivisions = 1u + (nodes[index].subdivisions - 1u) * fidelity.max_added_rings / max(added_count, fidelity.max_added_rings);
        let is_wet = nodes[index + 1u].area > 0.0;
        nodes[index].subdivisions = subdivisions;
        nodes[index].first_ring = total;
        total += select(0u, subdivisions, was_wet || is_wet) + u32(is_wet && !was_wet) + u32(has_skirt && !is_wet);
        was_wet = is_wet;
    }
    nodes[max(count, 1u) - 1u].first_ring = total;
    return select(0u, total + u32(has_skirt), count > 1u);
}

fn get_frame_position(look: LiquidLook, tile: Tile) -> vec2f {
    let position = tile.baked_strain * f32(look.frame_count);
    let frame = min(floor(position), f32(look.frame_count) - 1.0);
    return vec2(frame, position - frame);
}

fn allocate_rings(look: LiquidLook, tile: Tile, item_index: u32, ring_count: u32) {
    let first = atomicAdd(&counters.allocators[RING_ALLOCATOR], ring_count);
    let fits = first + ring_count <= arrayLength(&rings);
    allocation = vec2(first, select(0u, ring_count, fits));
    if !fits {
        report_overflow();
    } else if tile.baked_strain > 0.0 {
        write_item(item_index, Item(liquid.first_bin + SHEET_BINS + look.first_frame + u32(get_frame_position(look, tile).x), first, 1u));
    } else {
        write_item(item_index, Item(liquid.first_bin + TUBE_BINS + tile.grade, first, max(ring_count, 1u) - 1u));
    }
}

// What one ring of a tube is.
struct RingPlan {
    u: f32,
    // At a tip, 1 if the liquid is downstream of it and −1 if it is upstream. Otherwise 0.
    tip_side: f32,
    // The wet node beside a tip.
    wet_node: u32,
}

fn plan_ring(index: u32, count: u32) -> RingPlan {
    if index < nodes[0].first_ring {
        return RingPlan(nodes[0].u, 0.0, 0u);
    }
    var low = 0u;
    var high = count;
    while low + 1u < high {
        let middle = (low + high) / 2u;
        if nodes[middle].first_ring <= index {
            low = middle;
        } else {
            high = middle;
        }
    }
    let before = nodes[low];
    let after = nodes[min(low + 1u, count - 1u)];
    let step = index - before.first_ring;
    let subdivisions = f32(max(before.subdivisions, 1u));
    if low + 1u == count || (after.area <= 0.0 && (before.area <= 0.0 || step == before.subdivisions)) {
        return RingPlan(after.u, 0.0, 0u);
    } else if after.area <= 0.0 {
        let from_tip = 1.0 - f32(step + 1u) / subdivisions;
        let is_tip = step + 1u == before.subdivisions;
        return RingPlan(lerp(before.tip, before.u, pow(max(from_tip, 1e-6), CAP_POWER)), -f32(is_tip), low);
    } else if before.area <= 0.0 {
        return RingPlan(lerp(before.tip, after.u, pow(max(f32(step) / subdivisions, 1e-6), CAP_POWER)), f32(step == 0u), low + 1u);
    }
    return RingPlan(lerp(before.u, after.u, f32(step + 1u) / subdivisions), 0.0, 0u);
}

fn collapse_to_tip(sample: Sample, look: LiquidLook, tile: Tile, plan: RingPlan) -> Sample {
    let wet = nodes[plan.wet_node];
    // A far tail is one long face, which a steep normal would darken all along.
    let is_round = tile.grade < FAR || abs(wet.u - plan.u) * look.cycle < sqrt(wet.area);
    let slope = select(0.0, TIP_SLOPE * plan.tip_side, is_round);
    var tip = sample;
    tip.size = vec3(sample.size.x, 0.0, 0.0);
    tip.slopes = vec4(0.0, slope, slope, wet.area_slope);
    tip.cut.extent.area = 0.0;
    return tip;
}

// Closes a tube at `ring`. At a dry end of the route it moves by `overhang`, to carry the shadow on.
fn convert_to_cap(ring: Ring, overhang: f32) -> Ring {
    var cap = ring;
    if ring.half_width == 0.0 && overhang != 0.0 {
        cap.center += cross(ring.across, ring.up) * overhang;
        cap.raw_caster = vec2(-1.0, 0.0);
        cap.caster = cap.raw_caster;
    }
    cap.half_width = 0.0;
    cap.half_height = 0.0;
    cap.fillet_weight = 0.0;
    cap.contact = 0.0;
    return cap;
}

@compute @workgroup_size(THREAD_COUNT)
fn generate_rings(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = jobs[group.x];
    let tile = job.tile;
    let flow = flows[job.flow];
    let look = liquid_looks[flow.look];
    let fidelity = get_fidelity(tile);
    let is_sheet = tile.baked_strain > 0.0;
    let has_skirt = tile.grade < FAR;
    let range = select(get_exposed_range(flow, look, tile), vec2(0.0), is_sheet);

    if thread == 0u {
        atomicStore(&node_count, 0u);
    }
    if thread < 3u && has_slugs(flow, tile) {
        links[thread] = create_link(derive_variation(flow.variation, -1), tile.number, i32(thread), get_slug_conditions(flow, look, tile));
    }
    workgroupBarrier();
    distribute_stations(flow, look, tile, fidelity, range, thread);
    workgroupBarrier();
    let count = atomicLoad(&node_count);

    for (var stage = STATION_STAGE; stage <= RING_STAGE; stage++) {
        if stage == RING_STAGE && thread == 0u {
            let ring_count = select(number_rings(fidelity, count, has_skirt), SHEET_RINGS, is_sheet);
            allocate_rings(look, tile, liquid.first_tile_item + job.slot, ring_count);
        }
        workgroupBarrier();
        let task_count = select(max(count, stage) - stage, allocation.y, stage == RING_STAGE);
        for (var task = thread; task < task_count; task += THREAD_COUNT) {
            var plan = RingPlan(f32(task) / f32(SHEET_RINGS - 1u), 0.0, 0u);
            var request: Request;
            if stage == STATION_STAGE {
                plan.u = nodes[task].u;
            } else if stage == RING_STAGE && !is_sheet {
                plan = plan_ring(task, count);
            }
            request.wet.x = plan.u;
            if stage == TIP_STAGE {
                let before = vec2(nodes[task].u, nodes[task].area);
                let after = vec2(nodes[task + 1u].u, nodes[task + 1u].area);
                let has_tip = (before.y > 0.0) != (after.y > 0.0);
                request = Request(select(after, before, before.y > 0.0), select(before, after, before.y > 0.0), select(0u, fidelity.search_steps, has_tip));
            }

            var sample: Sample;
            if stage != TIP_STAGE || request.search_steps > 0u {
                sample = sample_tile(flow, look, tile, request);
            }

            if stage == STATION_STAGE {
                nodes[task] = Node(sample.cut.frame.tangent, sample.u, sample.cut.extent.area, sample.slopes.w, atan(sample.slopes.yx), 0.0, 1u, 0u);
            } else if stage == TIP_STAGE {
                nodes[task].tip = sample.u;
                nodes[task].subdivisions = count_subdivisions(look, fidelity, nodes[task], nodes[task + 1u], sample.u);
            } else {
                if plan.tip_side != 0.0 {
                    sample = collapse_to_tip(sample, look, tile, plan);
                }
                var ring = create_ring(flow, look, tile, sample);
                if is_sheet {
                    ring.morph = get_frame_position(look, tile).y;
                } else if has_skirt && (task == 0u || task + 1u == task_count) {
                    ring = convert_to_cap(ring, SHADOW_OVERHANG * select(f32(range.y < 1.0), -f32(range.x > 0.0), task == 0u));
                }
                rings[allocation.x + task] = ring;
            }
        }
        workgroupBarrier();
    }
}
