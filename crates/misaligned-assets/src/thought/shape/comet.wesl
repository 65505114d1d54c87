// The pulse of medium and far liquid: one teardrop in each cycle. It mirrors comet.rs.

import package::render::math::{TAU, lerp, ramp, smooth_max, square};

// The position of the leading slug in its cycle.
const HEAD: f32 = 0.785;
// The width of the thread between fast pulses, as a share of the head's.
const THREAD: f32 = 0.11;
// The area deep in a gap, at medium and at far.
const MEDIUM_GAP: f32 = -0.7;
const FAR_GAP: f32 = -1.3;

const COMET_STATIONS: u32 = 7u;

struct Comet {
    // The shares of a cycle behind and ahead of its widest point.
    tail: f32,
    nose: f32,
    size: f32,
    // From 0 with a thin tail to 1 with a round one.
    bluntness: f32,
    // From 0 alone to 1 on a full thread.
    threading: f32,
}

// `half_width`, and the distances of the head from the source and the sink, are in cycles.
fn create_comet(half_width: f32, size: f32, head_distances: vec2f, joining: f32) -> Comet {
    let threading = ramp(0.1, 0.9, joining);
    let arrival = ramp(0.42, 0.08, head_distances.y);
    return Comet(
        lerp(lerp(0.3, 0.145, arrival), 0.75, threading),
        min(half_width * lerp(lerp(1.9, 2.3, arrival), 3.1, threading), lerp(0.14, 0.2, threading)),
        size * (1.0 - lerp(0.15, 0.42, threading) * ramp(0.65, 0.05, head_distances.x)),
        arrival * (1.0 - threading),
        threading,
    );
}

// The positions in the cycle that outline the pulse, in ascending order of `index`.
fn get_comet_station(comet: Comet, index: u32) -> f32 {
    // In tails behind the head or noses ahead of it: for a lone pulse, and for one on a thread.
    var offsets = vec2(-0.98, -0.9);
    offsets = select(offsets, vec2(-0.45, -0.52), index == 1u);
    offsets = select(offsets, vec2(-0.16, -0.2), index == 2u);
    offsets = select(offsets, vec2(0.0, -0.02), index == 3u);
    offsets = select(offsets, vec2(0.5, 0.42), index == 4u);
    offsets = select(offsets, vec2(0.87, 0.8), index == 5u);
    offsets = select(offsets, vec2(1.05, 1.0), index == 6u);
    return HEAD + lerp(offsets.x, offsets.y, comet.threading) * select(comet.nose, comet.tail, index < 3u);
}

// The signed area at `u` of a teardrop whose widest point has area 1.
fn get_teardrop_area(comet: Comet, u: f32, tail: f32, nose: f32) -> f32 {
    let behind = (HEAD - u) / tail;
    let body = lerp(0.3, 1.0, square(ramp(1.0, 0.0, behind)));
    let tail_area = lerp(body * body * (1.0 - square(behind * behind)), 1.0 - behind * behind, comet.bluntness);
    return select(tail_area, 1.0 - square((u - HEAD) / nose), u > HEAD);
}

// The slug of the medium level, in squared half-widths.
fn get_medium_area(comet: Comet, u: f32) -> f32 {
    let tail = min(1.2 * comet.tail, 0.45);
    let sinking = 14.0 * square(max((HEAD - u) / tail - 0.85, 0.0));
    let area = get_teardrop_area(comet, u, tail, min(1.2 * comet.nose, 0.14)) - sinking;
    return lerp(MEDIUM_GAP, smooth_max(area, MEDIUM_GAP, 0.15), comet.size);
}

// The far pulse: its signed area in squared half-widths, and the factor that spreads it flat.
fn get_far_section(comet: Comet, u: f32) -> vec2f {
    let area = get_teardrop_area(comet, u, comet.tail, comet.nose);
    let root = sqrt(max(area, 0.0));
    let lobe = select(square(ramp(comet.tail, 0.0, HEAD - u)), root * sqrt(root), u > HEAD);
    let width = lerp(root * comet.size, lerp(THREAD, comet.size, lobe), comet.threading);
    let gap = clamp(8.0 * area, FAR_GAP, 0.0) * ramp(0.4, 0.0, comet.threading);
    let spread = 1.0 + 0.3 * lobe * comet.threading;
    return vec2(square(width / spread) + gap, spread);
}

// The sideways offset of the far pulse at `u`, in meanders.
fn get_far_sway(u: f32) -> f32 {
    return 2.6 * cos(TAU * (u - HEAD - 0.15));
}
