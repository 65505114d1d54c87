// What `sources.wesl` generates for the draws of dust.

// The lives after which a plume repeats. Whatever varies with time fits it a whole number of times.
const PERIOD: f32 = 64.0;

// `Birth` in history.rs: the inputs at the time that a mote left the source.
struct Birth {
    position: vec3f,
    amount: f32,
    wind: vec3f,
    emission: f32,
}

// The airborne dust of one source. Positions are relative to `origin`, in multiples of `scale`.
struct Plume {
    current: Birth,
    origin: vec3f,
    scale: f32,
    up: vec3f,
    // In lives, modulo `PERIOD`.
    time: f32,
    drift_head: vec3f,
    key: u32,
    drift_direction: vec3f,
    look: u32,
    room_min: vec3f,
    // The index of its history in `births`, or 0 if its inputs are steady.
    history: u32,
    room_max: vec3f,
    // The density of the haze's shadow.
    shadow_density: f32,
    to_light: vec3f,
    // The optical depth of the haze that replaces the motes of the finer levels.
    substitute_haze: f32,
    // The motes at amount 1, and the factor on their size.
    population: f32,
    growth: f32,
    enclosure: u32,
    // 1 for a one-shot cloud, whose `time` is its age.
    is_burst: u32,
}

// `StainRecord` in tables.rs: a patch of settled dust. `head` is in world space, and the rest is
// relative to it, in the root's units.
struct Stain {
    head: vec3f,
    length: f32,
    direction: vec3f,
    half_width: f32,
    up: vec3f,
    density: f32,
    room_min: vec3f,
    key: u32,
    room_max: vec3f,
    root: u32,
    // 1 for a scuff, and 0 for a drift.
    is_scuff: f32,
    // Its parts on level geometry. With none, it is a quad.
    first_triangle: u32,
    triangle_count: u32,
    // The enclosure whose walls bound it.
    enclosure: u32,
}

// The share of its length by which a stain reaches upwind of its head.
const UPWIND: f32 = 0.16;

// The draw items of a source, in this order.
const DRIFT_ITEM: u32 = 0u;
const SHADOW_ITEM: u32 = 1u;
const HAZE_ITEM: u32 = 2u;
const ITEMS_PER_SOURCE: u32 = 3u;

// `DustUniform` in tables.rs. The bins are in the order of a source's items, and then comes that of
// the projected stains.
struct DustUniform {
    source_count: u32,
    scuff_count: u32,
    first_item: u32,
    first_bin: u32,
    mote_job_count: u32,
    mote_thread_count: u32,
}

@group(constants::EFFECT_GROUP) @binding(15) var<uniform> dust: DustUniform;
@group(constants::EFFECT_GROUP) @binding(20) var<storage> births: array<Birth>;

@if(COMPUTE) {
@group(constants::EFFECT_GROUP) @binding(24) var<storage, read_write> plumes: array<Plume>;
@group(constants::EFFECT_GROUP) @binding(25) var<storage, read_write> stains: array<Stain>;
} @else {
@group(constants::EFFECT_GROUP) @binding(24) var<storage> plumes: array<Plume>;
@group(constants::EFFECT_GROUP) @binding(25) var<storage> stains: array<Stain>;
}
