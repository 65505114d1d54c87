// The retained records of pools and flows, and what is derived from them in each frame.

import package::instance::{easing::{Eased, evaluate_eased}, time::Phase};
import package::render::{culling::{Placement, get_detail, get_farness}, frame::{frame, get_real_time}, math::ramp};
import super::join::Join;
import super::look::LiquidLook;
import super::route::Route;

// A flow with a smaller half-width is not drawn. `MIN_HALF_WIDTH` in flow.rs.
const MIN_HALF_WIDTH: f32 = 5e-4;
// Rings crowd together within this distance of an end, so that its cap stays round. Tiles reach
// this far beyond the route. `END_ZONE` in flow.rs.
const END_ZONE: f32 = 0.08;

// The length of the tail of a wet range, in widths at full amount. Its front is shorter.
const EXTENT_CAP: f32 = 3.5;

// The levels, with the far one split in two. A plain body has no marbling and no fillets.
const CLOSE: u32 = 0u;
const MEDIUM: u32 = 1u;
const FAR: u32 = 2u;
const PLAIN: u32 = 3u;
// The LOD distances between which far liquid turns plain, as multiples of `far_from`.
const PLAIN_FROM: vec2f = vec2(1.8, 2.4);

// The offsets from `first_bin` of the bins of each grade, and of each baked frame.
const TUBE_BINS: u32 = 0u;
const POOL_BINS: u32 = 4u;
const SHEET_BINS: u32 = 8u;

// The flags of one end of a flow, from contacts.rs.
const END_MERGES_WITH_POOL: u32 = 1u;
const END_IS_IN_JUNCTION: u32 = 2u;

// `LiquidUniform` in tables.rs.
struct LiquidUniform {
    pool_count: u32,
    flow_count: u32,
    tile_count: u32,
    first_pool_item: u32,
    first_tile_item: u32,
    first_bin: u32,
}

// `PoolRecord`.
struct PoolRecord {
    amount: Eased,
    churn: Phase,
    up: vec3f,
    root: u32,
    right: vec3f,
    // The head of a linked list. A port is twice the index of a flow, plus 1 at the end of its route.
    first_port: u32,
    // Radius and height, or zero on the floor.
    vessel: vec2f,
    // The index of its grid in `ground_grids` or 0, and the `lift` and the `limits` of its `Basin`.
    ground: u32,
    lift: f32,
    limits: mat2x4f,
    station: u32,
}

// `FlowRecord`.
struct FlowRecord {
    // Amount, rate, and the dry shares at the start and the end of the route.
    inputs: Eased,
    heading: Eased,
    // The distance along the route at which cycle 0 starts, in cycles.
    head: Phase,
    first_span: u32,
    end_span: u32,
    length: f32,
    root: u32,
    pools: vec2u,
    next_ports: vec2u,
    first_tile: u32,
    // The distance along the route of a point that stays in place when the route is edited.
    landmark: f32,
    first_station: u32,
    // Two bits for each end of the route.
    end_flags: u32,
}

// A flow in one frame. Distances run downstream.
struct Flow {
    placement: Placement,
    source: Join,
    sink: Join,
    route: Route,
    root: u32,
    look: u32,
    variation: u32,
    detail_range: vec2f,
    // The factors that give the medium and the far level the footprint of the close level.
    gains: vec2f,
    // 1 if the liquid runs forward along the route, or else −1.
    direction: f32,
    half_width: f32,
    joining: f32,
    straining: f32,
    // 1, or less during a reversal. At 0 the flow is an even rivulet with no direction.
    directedness: f32,
    // The distance that the liquid has moved since the previous frame.
    advance: f32,
    landmark: f32,
    // The slot, the cycle number and the start of the first tile.
    first_tile: u32,
    first_number: i32,
    first_start: f32,
    first_station: u32,
    // The wet range. It reaches beyond an end of the route that is fully wet.
    wet_range: vec2f,
    // For the source and the sink.
    end_flags: vec2u,
    // From 0 while part of that end is dry to 1 once an eased extent has come to rest there.
    wholeness: vec2f,
}

struct Motion {
    // The dry lengths at the start and the end of the route.
    dry_lengths: vec2f,
    // The wet range along the route.
    wet_range: vec2f,
    half_width: f32,
    rate: f32,
    // From 1 for forward to −1 for backward.
    heading: f32,
    speed: f32,
}

// How one point of the liquid is drawn.
struct LodSample {
    detail: f32,
    // The share of its contact shadow that is drawn.
    contact: f32,
    // The share of its marbling and its joins that is gone.
    plainness: f32,
    grade: u32,
}

@group(constants::EFFECT_GROUP) @binding(15) var<uniform> liquid: LiquidUniform;
@group(constants::EFFECT_GROUP) @binding(19) var<storage> pool_records: array<PoolRecord>;
@group(constants::EFFECT_GROUP) @binding(20) var<storage> flow_records: array<FlowRecord>;
@group(constants::EFFECT_GROUP) @binding(23) var<storage, read_write> flows: array<Flow>;

fn get_route(record: FlowRecord) -> Route {
    return Route(record.first_span, record.end_span, record.length);
}

fn get_motion(record: FlowRecord, look: LiquidLook) -> Motion {
    let inputs = saturate(evaluate_eased(record.inputs, get_real_time()));
    // An end that is nearly wet moves on quickly, until its cap has left the route.
    let dry_lengths = inputs.zw * record.length;
    let ends = dry_lengths - (look.width * EXTENT_CAP + END_ZONE) * vec2(ramp(0.2, 0.0, dry_lengths.x), ramp(0.2, 0.0, dry_lengths.y));
    let is_wet = inputs.z + inputs.w < 1.0;
    let heading = clamp(evaluate_eased(record.heading, get_real_time()).x, -1.0, 1.0);
    return Motion(dry_lengths, vec2(ends.x, record.length - ends.y), 0.5 * look.width * sqrt(inputs.x) * f32(is_wet), inputs.y, heading, abs(heading) * inputs.y * look.speed);
}

fn sample_lod(detail_range: vec2f, distance: f32) -> LodSample {
    let detail = get_detail(detail_range, distance);
    // The far level has no contact shadow, so it has faded before that swap begins.
    let contact_end = frame.far_from * (1.0 - 0.5 * frame.band);
    let contact = ramp(contact_end, 0.55 * contact_end, distance) * (1.0 - get_farness(detail));
    let plainness = ramp(PLAIN_FROM.x, PLAIN_FROM.y, distance / frame.far_from) * get_farness(detail);
    return LodSample(detail, contact, plainness, u32(detail) + u32(plainness >= 1.0));
}
