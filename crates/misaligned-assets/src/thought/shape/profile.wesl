// The cross-section of a flow along one tile, at any rate and level. It mirrors profile.rs.

import package::instance::variation::{derive_variation, sample_signed, sample_unit, sample_wave};
import package::render::{culling::{get_closeness, get_farness}, math::{TAU, lerp, ramp, square}};
import super::comet::{Comet, HEAD, create_comet, get_far_section, get_far_sway, get_medium_area};
import super::look::{LiquidLook, sample_breathing, sample_envelope};
import super::records::{Flow, LodSample};
import super::slugs::Conditions;

// The cycles after which the marbling repeats. `GRAIN_PERIOD` in marble.wesl.
const GRAIN_PERIOD: i32 = 64;
// The position of the window in its cycle.
const WINDOW: f32 = 0.48;

// One cycle of a flow. Each pair of values is for its upstream and its downstream end.
struct Tile {
    comet: Comet,
    number: i32,
    // The distance of its upstream end.
    start: f32,
    grade: u32,
    detail: vec2f,
    contact: vec2f,
    plainness: vec2f,
    // From 0 for the rivulet to 1 for the open window.
    strain: f32,
    // The part of the strain that a baked frame shows. The rings make up the rest.
    baked_strain: f32,
    // 1 or −1: the side that the thin path takes.
    hand: f32,
    // 1 if distance alone would give it the close level.
    is_near: u32,
}

struct Section {
    // The squared half-width before the sheet spreads it. It is negative in a gap.
    area: f32,
    // The sheet's difference from a rivulet in centre, half-width and half-height, in half-widths.
    excess: vec3f,
    // The sideways offset from the travelling meander.
    sway: f32,
}

// From 0 while a front or a tail on the route is in the tile at `start` to 1 when both are well clear.
fn get_wet_weight(flow: Flow, look: LiquidLook, start: f32) -> f32 {
    let wet = clamp(flow.wet_range, vec2(0.0), vec2(flow.route.length));
    let gaps = vec2(start - wet.x, wet.y - start - look.cycle) / look.cycle;
    return max(ramp(0.0, 0.5, gaps.x), flow.wholeness.x) * max(ramp(0.0, 0.5, gaps.y), flow.wholeness.y);
}

// The `grain` at the upstream end of `tile`.
fn get_first_grain(flow: Flow, tile: Tile) -> f32 {
    return f32((i32(flow.direction) * tile.number) & (GRAIN_PERIOD - 1)) + sample_unit(flow.variation, 0) * f32(GRAIN_PERIOD);
}

fn create_tile(flow: Flow, look: LiquidLook, number: i32, start: f32, junction_clearance: f32, upstream: LodSample, downstream: LodSample) -> Tile {
    let variation = derive_variation(derive_variation(flow.variation, number), 0);
    // In cycles, from the source to the upstream end and from there to the sink.
    let distances = vec2(start - flow.source.mouth, flow.sink.mouth - start) / look.cycle;
    let window = distances + vec2(WINDOW, -WINDOW);
    let breath = window.x / look.breath + 0.1 * sample_signed(variation, 0);
    let breathing = sample_breathing(flow.look, 0.5 - 0.5 * sin(TAU * fract(breath)));

    var tile: Tile;
    tile.comet = create_comet(flow.half_width / look.cycle, 1.0 + 0.18 * sample_signed(variation, 1), distances + vec2(HEAD, -HEAD), flow.joining);
    tile.number = number;
    tile.start = start;
    tile.grade = min(upstream.grade, downstream.grade);
    tile.detail = vec2(upstream.detail, downstream.detail);
    tile.contact = vec2(upstream.contact, downstream.contact);
    tile.plainness = vec2(upstream.plainness, downstream.plainness);
    // A sheet cannot merge, and has no cap.
    let is_unbroken = ramp(0.25, 0.7, junction_clearance / look.cycle) * get_wet_weight(flow, look, start);
    tile.strain = is_unbroken * flow.straining * flow.directedness * ramp(-0.1, 0.52, min(window.x, window.y)) * breathing;
    tile.baked_strain = tile.strain * get_closeness(max(upstream.detail, downstream.detail)) * f32(look.frame_count > 0u);
    tile.hand = select(1.0, -1.0, sample_signed(variation, 2) < 0.0);
    return tile;
}

fn get_slug_conditions(flow: Flow, look: LiquidLook, tile: Tile) -> Conditions {
    let snap_distance = look.cycle * lerp(0.45, 1.25, look.viscosity);
    return Conditions(flow.half_width, look.cycle, tile.start - flow.source.mouth, flow.sink.mouth - tile.start, snap_distance, flow.joining);
}

fn get_tile_detail(tile: Tile, u: f32) -> f32 {
    return lerp(tile.detail.x, tile.detail.y, ramp(0.0, 1.0, u));
}

// The strength of the vein along which the paths of the sheet part. It shows before they do.
fn get_vein(tile: Tile, u: f32) -> f32 {
    let t = saturate((max(u, 0.0) + 0.02) / 0.82);
    let arch = 4.0 * t * (1.0 - t);
    return ramp(0.0, 0.45, tile.strain) * arch * sqrt(0.65 * arch + 0.35);
}

// The section of the close and the medium level. `slug_area` is that of the close slugs at `u`.
fn get_near_section(flow: Flow, look: LiquidLook, tile: Tile, u: f32, slug_area: f32) -> Section {
    let closeness = get_closeness(get_tile_detail(tile, u));
    let unit = square(flow.half_width);
    let angle = (u - HEAD) * TAU;
    let swell = 0.14 * sample_wave(derive_variation(flow.variation, -2), 5 * tile.number, 5.0 * u)
        + 0.21 * cos(angle)
        + 0.31 * cos(2.0 * angle + 0.5 * cos(2.0 * angle));
    let taper = 0.74 + 0.11 * cos(angle - 1.3) + 0.05 * cos(2.0 * angle - 2.6);
    let rivulet = unit * square(lerp(0.9, taper, flow.straining) + swell * (1.0 - 0.62 * flow.straining));
    let slugs = lerp(get_medium_area(tile.comet, u) * unit, slug_area, closeness);
    let area = select(lerp(slugs, rivulet, ramp(0.0, 1.0, flow.joining)), rivulet, flow.joining >= 1.0);

    // A tube cannot show the window, so it takes only some of the width that the window adds.
    let tube_strain = min(tile.strain, lerp(look.sealed_until, tile.strain, 0.4));
    let excess = sample_envelope(flow.look, look.frame_count, max(tile.baked_strain, tube_strain), u);
    let swing = flow.joining * (1.3 * (1.0 - flow.straining) + 12.0 * (1.0 - flow.joining));
    let lean = sample_wave(derive_variation(flow.variation, -3), 3 * tile.number, 3.0 * u) + swing * cos(angle);
    return Section(area * square(lerp(flow.gains.x, 1.0, closeness)), excess * vec3(tile.hand, 1.0, 1.0), look.meander * flow.half_width * lean);
}

// Blends the far pulse into the `near` section, and applies a reversal.
fn finish_section(flow: Flow, look: LiquidLook, tile: Tile, u: f32, near: Section) -> Section {
    let farness = get_farness(get_tile_detail(tile, u));
    let unit = square(flow.half_width);
    let far = get_far_section(tile.comet, u);
    let far_area = far.x * unit * square(flow.gains.y);
    // Blending areas in place of widths would cover more floor than either.
    let width = lerp(sqrt(max(near.area, 0.0)), sqrt(max(far_area, 0.0)), farness);
    let area = width * width + lerp(min(near.area, 0.0), min(far_area, 0.0), farness);
    let sway = lerp(near.sway, look.meander * flow.half_width * get_far_sway(u), farness);
    return Section(lerp(0.6 * unit, area, flow.directedness), mix(near.excess, vec3(0.0, far.y - 1.0, 0.0), farness), sway * flow.directedness);
}
