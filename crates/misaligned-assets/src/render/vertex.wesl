// What every vertex shader of an indirect draw shares. Positions are relative to the view, so their
// precision does not depend on the distance from the world's origin.

import bevy_pbr::render::mesh_view_bindings::view;

@group(constants::EFFECT_GROUP) @binding(8) var<storage> entries: array<u32>;

// `TemplateVertex` in template.rs.
struct Vertex {
    @builtin(instance_index) instance: u32,
    // The index of its entry within the instance, and the entries in an instance.
    @location(0) batch: vec2u,
    @location(1) position: vec3f,
    @location(2) normal: vec3f,
    @if(MORPH)
    @location(3) end_position: vec3f,
    @if(MORPH)
    @location(4) end_normal: vec3f,
}

// A strip of records. An entry with no segments pads the last instance of a draw.
struct Entry {
    first: u32,
    segment_count: u32,
}

fn read_entry(vertex: Vertex) -> Entry {
    let bits = entries[vertex.instance * vertex.batch.y + vertex.batch.x];
    return Entry(bits >> 5u, bits & 31u);
}

// The clip position of a point that is `offset` metres from the view. It is outside the clip volume
// unless `is_drawn`.
fn project_offset(offset: vec3f, is_drawn: bool) -> vec4f {
    let clip = view.clip_from_view * vec4((view.view_from_world * vec4(offset, 0.0)).xyz, 1.0);
    return select(vec4(2.0, 2.0, 0.0, 1.0), clip, is_drawn);
}

// The rounding error of a mesh's surface near the view, in metres. A decal has to clear it.
fn get_rounding_error() -> f32 {
    let magnitude = abs(view.world_position);
    return 2e-7 * max(magnitude.x, max(magnitude.y, magnitude.z));
}
