// The cross-sections that the vertex shader places tubes and baked frames on.

// The evenly spaced rings of a baked frame.
const SHEET_RINGS: u32 = 57u;
// The steepest slopes of the half-width and the half-height that cast a contact shadow. Steeper
// ones would streak the shadow beside a neck.
const CASTER_SLOPES: vec2f = vec2(1.8, 0.16);

struct Ring {
    center: vec3f,
    half_width: f32,
    across: vec3f,
    half_height: f32,
    up: vec3f,
    // The coordinate that marbling travels with, in cycles.
    grain: f32,
    // The downstream derivatives of the offset, the half-width and the half-height.
    slopes: vec3f,
    plainness: f32,
    // The scale and the offset from a vertex's position across the mesh to its marbling lane.
    lane: vec2f,
    // The strength of the parting vein, signed by its side.
    vein: f32,
    // From 0 at a baked frame's first pose to 1 at its last.
    morph: f32,
    pool: u32,
    fillet_weight: f32,
    // The distance that the liquid has moved since the previous frame.
    advance: f32,
    // Cycles for each unit of length, negative where the mesh is mirrored.
    frequency: f32,
    // The flow's own area within its fillet, that area's derivative, and its offset from `center`.
    own: vec3f,
    fillet_reach: f32,
    // The strength of the contact shadow, and its distance below `center`.
    contact: f32,
    lift: f32,
    // The half-width, negative in a gap, and the half-height that cast the contact shadow: at this
    // ring alone, and with the slopes between rings limited.
    raw_caster: vec2f,
    caster: vec2f,
    root: u32,
    // The ground rises by this times the square of the distance from `center`.
    camber: f32,
    // The nearest station, or 0 if its flow touches nothing.
    station: u32,
    // From 0 to 1 at an end in a junction, whose cap stays inside the other bodies.
    burial: f32,
}

// As much of a `Ring` as the plain grade needs.
struct PlainRing {
    center: vec3f,
    // The half-width and the half-height as two `f16`.
    size: u32,
    // Three `snorm8` each.
    across: u32,
    up: u32,
    advance: f32,
    root: u32,
}

@if(COMPUTE) {
@group(constants::EFFECT_GROUP) @binding(27) var<storage, read_write> rings: array<Ring>;
@group(constants::EFFECT_GROUP) @binding(28) var<storage, read_write> plain_rings: array<PlainRing>;
} @else {
@group(constants::EFFECT_GROUP) @binding(27) var<storage> rings: array<Ring>;
@group(constants::EFFECT_GROUP) @binding(28) var<storage> plain_rings: array<PlainRing>;
}
