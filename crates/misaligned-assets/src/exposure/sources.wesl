// Eases and culls the dust. One thread for each source, and then one for each scuff of a trail.

import package::instance::{easing::{Eased, evaluate_eased}, time::{Phase, evaluate_phase}};
import package::render::{
    culling::{Bounds, Placement, cull_item, get_local_eye, get_lod_distance},
    frame::{ROOT_CASTS_SHADOWS, ROOT_IS_VISIBLE, Root, frame, get_effect_time, get_real_time, roots},
    items::{Item, write_item},
    math::{HUGE, ramp},
};
import super::look::{dust_looks, sample_drift_growth};
import super::records::{Birth, DRIFT_ITEM, HAZE_ITEM, ITEMS_PER_SOURCE, PERIOD, Plume, SHADOW_ITEM, Stain, UPWIND, dust, plumes, stains};

// The haze that replaces the motes missing at the medium and at the far level, as optical depth for
// each unit of their area.
const SUBSTITUTE_HAZE: vec2f = vec2(0.06, 0.31);
// The LOD distances over which the shadow of haze fades out, as multiples of `far_from`.
const SHADOW_FADE: vec2f = vec2(2.0, 3.0);
// The LOD distance beyond which a drift lies on its coarse triangles, as a multiple of `far_from`.
const COARSE_FROM: f32 = 2.0;
// The farthest that a projected stain is above or below its head.
const PROJECTION_REACH: f32 = 5.0;
// The sine of the lowest angle of the sun at which haze casts a shadow.
const LOWEST_SUN: f32 = 0.15;

// `SourceRecord` in tables.rs.
struct Source {
    // Amount, emission and residue.
    inputs: Eased,
    wind: Eased,
    time: Phase,
    up: vec3f,
    root: u32,
    drift_head: vec3f,
    history: u32,
    drift_direction: vec3f,
    enclosure: u32,
    room_min: vec3f,
    first_triangle: u32,
    room_max: vec3f,
    // Two `u16`: of its exact triangles, and of the coarse ones that follow them.
    triangle_counts: u32,
    // The box that motes and haze stay in.
    air_center: vec3f,
    is_burst: u32,
    air_half_extents: vec3f,
    drift_enclosure: u32,
}

// `ScuffRecord` in tables.rs.
struct Scuff {
    stain: Stain,
    strength: Eased,
}

// `LevelRecord` in tables.rs. All zero is the far level.
struct Level {
    population: f32,
    growth: f32,
    closeness: f32,
    // 1 less the farness.
    nearness: f32,
}

@group(constants::EFFECT_GROUP) @binding(18) var<storage> sources: array<Source>;
@group(constants::EFFECT_GROUP) @binding(19) var<storage> levels: array<Level>;
@group(constants::EFFECT_GROUP) @binding(21) var<storage> scuffs: array<Scuff>;
// For each layer class, the direction to the brightest sun that casts shadows, or zero.
@group(constants::EFFECT_GROUP) @binding(22) var<uniform> sun_directions: array<vec4f, 256>;

// Dust is drawn only by cameras.
fn get_placement(root: Root) -> Placement {
    return Placement(root.origin, root.scale, root.layer_class, root.flags & ROOT_IS_VISIBLE);
}

fn write_stain(stain: Stain, index: u32, item_index: u32) {
    var placement = get_placement(roots[stain.root]);
    placement.origin = stain.head;
    let half = 0.5 * stain.length * stain.direction;
    let visibility = cull_item(item_index, placement, Bounds(half, abs(half) + stain.half_width + UPWIND * stain.length + abs(stain.up) * PROJECTION_REACH * f32(stain.triangle_count > 0u)));
    if stain.triangle_count > 0u {
        write_item(item_index, Item(dust.first_bin + ITEMS_PER_SOURCE, stain.first_triangle, select(0u, stain.triangle_count, stain.density > 0.0)));
    } else {
        write_item(item_index, Item(dust.first_bin + DRIFT_ITEM, index, u32(stain.density > 0.0)));
    }
    if visibility.in_camera {
        stains[index] = stain;
    }
}

// The least LOD distance of the segment from the root to `end`.
fn get_segment_lod_distance(placement: Placement, end: vec3f) -> f32 {
    var nearest = HUGE;
    for (var index = 0u; index < frame.camera_count; index++) {
        let eye = get_local_eye(index, placement);
        nearest = min(nearest, get_lod_distance(index, placement, distance(eye, end * saturate(dot(eye, end) / max(dot(end, end), 1e-12)))));
    }
    return nearest;
}

// Writes the plume and its items, and returns the drift.
fn shape_source(index: u32) -> Stain {
    let source = sources[index];
    let level = levels[index];
    let root = roots[source.root];
    let look = dust_looks[root.look];
    let placement = get_placement(root);
    let inputs = saturate(evaluate_eased(source.inputs, get_real_time()).xyz);
    let time = evaluate_phase(source.time, get_effect_time());
    let sun_direction = sun_directions[root.layer_class].xyz;
    let to_light = select(source.up, sun_direction, any(sun_direction != vec3(0.0)));
    let sun_height = dot(to_light, source.up);
    let distance = get_segment_lod_distance(placement, source.drift_head + source.drift_direction * (0.6 * look.drift_size.x));

    var plume: Plume;
    plume.current = Birth(vec3(0.0), inputs.x, evaluate_eased(source.wind, get_real_time()).xyz, inputs.y);
    plume.origin = root.origin;
    plume.scale = root.scale;
    plume.up = source.up;
    plume.time = f32(select(time.whole & (i32(PERIOD) - 1), time.whole, source.is_burst != 0u)) + time.fraction;
    plume.enclosure = source.enclosure;
    plume.is_burst = source.is_burst;
    plume.drift_head = source.drift_head;
    plume.key = root.variation >> 8u;
    plume.drift_direction = source.drift_direction;
    plume.look = root.look;
    plume.room_min = source.room_min;
    plume.room_max = source.room_max;
    plume.history = source.history;
    plume.to_light = to_light;
    plume.shadow_density = look.haze * ramp(LOWEST_SUN, 0.4, sun_height) * ramp(SHADOW_FADE.y, SHADOW_FADE.x, distance / frame.far_from)
        * f32((root.flags & ROOT_CASTS_SHADOWS) != 0u);
    plume.substitute_haze = mix(SUBSTITUTE_HAZE.y, SUBSTITUTE_HAZE.x * (1.0 - level.closeness), level.nearness) * look.mote_area;
    plume.population = level.population;
    plume.growth = level.growth;
    plumes[index] = plume;

    let is_airborne = source.root != 0u && (inputs.x > 0.0 || source.history != 0u);
    let first_item = dust.first_item + ITEMS_PER_SOURCE * index;
    let shadow_reach = -0.4 * look.height * (to_light - source.up * sun_height) / max(sun_height, LOWEST_SUN);
    let has_shadow = is_airborne && plume.shadow_density > 0.0;
    var shadow_placement = placement;
    shadow_placement.flags = select(0u, placement.flags, has_shadow);
    cull_item(first_item + SHADOW_ITEM, shadow_placement, Bounds(source.air_center + shadow_reach, source.air_half_extents + abs(shadow_reach)));
    write_item(first_item + SHADOW_ITEM, Item(dust.first_bin + SHADOW_ITEM, index, u32(has_shadow)));
    cull_item(first_item + HAZE_ITEM, placement, Bounds(source.air_center, source.air_half_extents));
    write_item(first_item + HAZE_ITEM, Item(dust.first_bin + HAZE_ITEM, index, u32(is_airborne && look.haze + plume.substitute_haze > 0.0)));

    let size = look.drift_size * max(sample_drift_growth(root.look, inputs.z), 0.01);
    let density = ramp(0.0, 0.15, inputs.z) * mix(0.5, 1.0, inputs.z);
    let counts = vec2(source.triangle_counts & 0xffffu, source.triangle_counts >> 16u);
    let is_coarse = counts.y > 0u && distance > COARSE_FROM * frame.far_from;
    let triangles = select(vec2(source.first_triangle, counts.x), vec2(source.first_triangle + counts.x, counts.y), is_coarse);
    let head = root.origin + source.drift_head * root.scale;
    return Stain(head, size.x, source.drift_direction, 0.5 * size.y, source.up, density, source.room_min - source.drift_head, plume.key, source.room_max - source.drift_head, source.root, 0.0, triangles.x, triangles.y, source.drift_enclosure);
}

@compute @workgroup_size(64)
fn shape_dust(@builtin(global_invocation_id) id: vec3u) {
    var stain: Stain;
    var item_index = dust.first_item + ITEMS_PER_SOURCE * id.x + DRIFT_ITEM;
    if id.x < dust.source_count {
        stain = shape_source(id.x);
    } else if id.x < dust.source_count + dust.scuff_count {
        let scuff = scuffs[id.x - dust.source_count];
        stain = scuff.stain;
        stain.density = saturate(evaluate_eased(scuff.strength, get_real_time()).x);
        stain.length *= mix(0.55, 1.0, stain.density);
        stain.half_width *= mix(0.55, 1.0, stain.density);
        item_index = dust.first_item + (ITEMS_PER_SOURCE - 1u) * dust.source_count + id.x;
    } else {
        return;
    }
    write_stain(stain, id.x, item_index);
}
