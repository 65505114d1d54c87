// Evaluates each mote once for a camera, and accumulates its coverage in the splat buffer.
//
// A mote of about a cell is a bilinear splat of its area. A larger one is appended to a list, and a
// second kernel scan-converts it with several threads.

import package::exposure::{
    flight::get_ground_axes,
    look::dust_looks,
    mote::{Mote, evaluate_mote},
    records::{HAZE_ITEM, ITEMS_PER_SOURCE, Plume, dust, plumes},
};
import package::render::items::is_item_visible;
import super::splats::{
    FACET_COUNT,
    OPTICAL_DEPTH_ONE,
    SplatAttributes,
    TILE_SIZE,
    encode_attributes,
    encode_light_sample,
    get_cell_address,
    get_facet,
    get_light_sample_address,
    splats,
};
import super::view::{dust_view, load_scene_depth, project_depth};

// `MOTES_PER_THREAD` in plan.rs.
const MOTES_PER_THREAD: u32 = 16u;
const THREADS_PER_LARGE_MOTE: u32 = 8u;
// A mote within both limits, in cells, is a bilinear splat.
const MAX_SPLAT_AREA: f32 = 1.0;
const MAX_SPLAT_EXTENT: f32 = 2.6;
// A mote that is next to the camera shrinks to this share of the viewport's height.
const MAX_EXTENT: f32 = 0.125;
// The depth test moves a mote towards the camera by this many cells, as its depth is constant.
const DEPTH_BIAS: f32 = 3.0;
// The coverage whose optical depth is the most that one mote adds.
const MAX_COVERAGE: f32 = 0.995;

// `MoteJob` in tables.rs.
struct MoteJob {
    source: u32,
    first_thread: u32,
}

// A triangle in cells.
struct ScreenMote {
    corners: mat3x2f,
    // In normalised device coordinates, with its bias.
    depth: f32,
    attributes: u32,
}

@group(constants::EFFECT_GROUP) @binding(23) var<storage> mote_jobs: array<MoteJob>;
@group(constants::EFFECT_GROUP) @binding(27) var<storage, read_write> large_motes: array<ScreenMote>;

// `cell` may be outside the viewport. `dither` in [0, 1) makes the rounding unbiased.
fn accumulate(cell: vec2u, coverage: f32, mote: ScreenMote, dither: f32) {
    let optical_depth = u32(-log(1.0 - min(coverage, MAX_COVERAGE)) * OPTICAL_DEPTH_ONE + dither);
    let is_visible = mote.depth >= load_scene_depth(dust_view.viewport_origin + cell * dust_view.cell_size);
    if is_visible && optical_depth > 0u && all(cell < dust_view.cell_counts) {
        let address = get_cell_address(cell);
        atomicMax(&splats[address + 1u], mote.attributes);
        atomicAdd(&splats[address], optical_depth);
        atomicMax(&splats[get_light_sample_address(cell / TILE_SIZE, mote.attributes % FACET_COUNT)], encode_light_sample(mote.attributes, cell));
    }
}

fn splat_bilinear(mote: ScreenMote, area: f32, dither: f32) {
    let position = mote.corners * vec3(1.0 / 3.0) - 0.5;
    let cell = bitcast<vec2u>(vec2i(floor(position)));
    // A mote is shared only near the edge of a cell. Linear weights would blur grains into smoke.
    let t = smoothstep(vec2(0.2), vec2(0.8), fract(position));
    accumulate(cell, area * (1.0 - t.x) * (1.0 - t.y), mote, dither);
    accumulate(cell + vec2(1u, 0u), area * t.x * (1.0 - t.y), mote, dither);
    accumulate(cell + vec2(0u, 1u), area * (1.0 - t.x) * t.y, mote, dither);
    accumulate(cell + vec2(1u, 1u), area * t.x * t.y, mote, dither);
}

// The position in cells, and in z and w the clip z and w.
fn project_to_cells(offset: vec3f) -> vec4f {
    let clip = dust_view.clip_from_offset * vec4(offset, 1.0);
    return vec4((clip.xy / clip.w * vec2(0.5, -0.5) + 0.5) * dust_view.viewport_size / f32(dust_view.cell_size), clip.zw);
}

fn draw_mote(plume: Plume, mote: Mote, dither: f32) {
    let to_root = plume.origin - dust_view.eye;
    let offset = to_root + mote.corners[1] * plume.scale;
    let a = project_to_cells(to_root + mote.corners[0] * plume.scale);
    let b = project_to_cells(offset);
    let c = project_to_cells(to_root + mote.corners[2] * plume.scale);
    let low = min(a.xy, min(b.xy, c.xy));
    let high = max(a.xy, max(b.xy, c.xy));
    let clip_z = vec3(a.z, b.z, c.z);
    let is_in_frustum = all(clip_z >= vec3(0.0)) && all(clip_z <= vec3(a.w, b.w, c.w))
        && all(high > vec2(-1.0)) && all(low < vec2f(dust_view.cell_counts) + 1.0);
    if mote.size <= 0.0 || !is_in_frustum {
        return;
    }

    let extent = max(high.x - low.x, high.y - low.y);
    let shrink = min(max(MAX_EXTENT * f32(dust_view.cell_counts.y), 8.0) / max(extent, 1e-6), 1.0);
    let center = (a.xy + b.xy + c.xy) / 3.0;
    let signed_area = 0.5 * ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
    let facing = select(mote.normal, -mote.normal, dot(mote.normal, offset) > 0.0);
    let view_depth = dot(offset, dust_view.forward);
    let bias = 2.0 * mote.size * plume.scale + DEPTH_BIAS * dust_view.cell_width * b.w + 4e-7 * length(dust_view.eye);
    let screen_mote = ScreenMote(
        mat3x2(mix(center, a.xy, shrink), mix(center, b.xy, shrink), mix(center, c.xy, shrink)),
        project_depth(view_depth - bias),
        encode_attributes(SplatAttributes(view_depth, plume.look, mote.tone, get_facet(facing))),
    );

    var is_listed = false;
    if abs(signed_area) > MAX_SPLAT_AREA || extent > MAX_SPLAT_EXTENT {
        let index = atomicAdd(&splats[0], 1u);
        is_listed = index < arrayLength(&large_motes);
        if is_listed {
            large_motes[index] = screen_mote;
        }
    }
    if !is_listed {
        splat_bilinear(screen_mote, abs(signed_area), dither);
    }
}

fn find_job(thread: u32) -> MoteJob {
    var low = 0u;
    var high = dust.mote_job_count;
    while low + 1u < high {
        let middle = (low + high) / 2u;
        if mote_jobs[middle].first_thread <= thread {
            low = middle;
        } else {
            high = middle;
        }
    }
    return mote_jobs[low];
}

@compute @workgroup_size(64)
fn splat_motes(@builtin(global_invocation_id) id: vec3u) {
    let job = find_job(id.x);
    if id.x >= dust.mote_thread_count || !is_item_visible(dust.first_item + ITEMS_PER_SOURCE * job.source + HAZE_ITEM, dust_view.index) {
        return;
    }
    let plume = plumes[job.source];
    let look = dust_looks[plume.look];
    let axes = get_ground_axes(plume.up);
    let first_index = (id.x - job.first_thread) * MOTES_PER_THREAD;
    for (var index = first_index; index < first_index + MOTES_PER_THREAD; index++) {
        draw_mote(plume, evaluate_mote(plume, axes, look, index), f32((index * 0x6487ed51u) >> 8u) / 16777216.0);
    }
}

// The x at which the edge from `a` to `b` crosses four scanlines, and `missed` where it does not.
fn intersect_edge(a: vec2f, b: vec2f, y: vec4f, missed: f32) -> vec4f {
    let x = a.x + (y - a.y) * ((b.x - a.x) / (b.y - a.y));
    return select(vec4(missed), x, (y >= vec4(a.y)) != (y >= vec4(b.y)));
}

// Each row of cells is sampled by four scanlines, along which the coverage is exact.
fn rasterize_row(mote: ScreenMote, row: u32) {
    let y = f32(row) + vec4(0.125, 0.375, 0.625, 0.875);
    let a = mote.corners[0];
    let b = mote.corners[1];
    let c = mote.corners[2];
    let left = min(intersect_edge(a, b, y, 1e6), min(intersect_edge(b, c, y, 1e6), intersect_edge(c, a, y, 1e6)));
    let right = max(intersect_edge(a, b, y, -1.0), max(intersect_edge(b, c, y, -1.0), intersect_edge(c, a, y, -1.0)));
    let end = min(max(max(right.x, right.y), max(right.z, right.w)), f32(dust_view.cell_counts.x));
    for (var x = max(floor(min(min(left.x, left.y), min(left.z, left.w))), 0.0); x < end; x += 1.0) {
        let coverage = dot(max(min(right, vec4(x + 1.0)) - max(left, vec4(x)), vec4(0.0)), vec4(0.25));
        accumulate(vec2(u32(x), row), coverage, mote, 0.5);
    }
}

@compute @workgroup_size(64)
fn rasterize_large_motes(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) group_counts: vec3u) {
    let count = min(atomicLoad(&splats[0]), arrayLength(&large_motes));
    for (var index = id.x / THREADS_PER_LARGE_MOTE; index < count; index += group_counts.x * 64u / THREADS_PER_LARGE_MOTE) {
        let mote = large_motes[index];
        let y = transpose(mote.corners)[1];
        let end = min(max(y.x, max(y.y, y.z)), f32(dust_view.cell_counts.y));
        for (var row = u32(max(min(y.x, min(y.y, y.z)), 0.0)) + id.x % THREADS_PER_LARGE_MOTE; f32(row) < end; row += THREADS_PER_LARGE_MOTE) {
            rasterize_row(mote, row);
        }
    }
}
