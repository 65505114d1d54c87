// What dust needs to know of one camera.

// `DustViewUniform` in view_uniform.rs.
struct DustView {
    // From an offset to the camera, in metres, to clip space.
    clip_from_offset: mat4x4f,
    eye: vec3f,
    // The index of the camera among the culling views.
    index: u32,
    forward: vec3f,
    // The width of a splat cell at a depth of 1 m, or under an orthographic projection at any depth.
    cell_width: f32,
    // The clip z and w of a view depth are `xy * depth + zw`.
    depth_projection: vec4f,
    // The nearest view depth of any mote, the offset of the logarithm, and the codes in a unit of it.
    depth_encoding: vec3f,
    // The pixels along the side of a splat cell. It is 1 unless the viewport is very large.
    cell_size: u32,
    viewport_origin: vec2u,
    cell_counts: vec2u,
    viewport_size: vec2f,
    // 1 in the pass that draws what is in front of the scene's transparent surfaces.
    is_front_pass: u32,
    // 1 if that pass also draws the motes over which there is no such surface.
    defers_motes: u32,
    region_counts: vec2u,
}

@group(constants::VIEW_GROUP) @binding(0) var<uniform> dust_view: DustView;
// In a draw, the depth of the nearest transparent surface, or 0. In a kernel, that of opaque ones.
@if(COMPUTE && MULTISAMPLED)
@group(constants::VIEW_GROUP) @binding(1) var scene_depth: texture_depth_multisampled_2d;
@else
@group(constants::VIEW_GROUP) @binding(1) var scene_depth: texture_depth_2d;

fn load_scene_depth(pixel: vec2u) -> f32 {
    return textureLoad(scene_depth, min(pixel, textureDimensions(scene_depth) - 1u), 0);
}

// The normalised device depth of a view depth.
fn project_depth(view_depth: f32) -> f32 {
    let clip = dust_view.depth_projection.xy * view_depth + dust_view.depth_projection.zw;
    return clip.x / max(clip.y, 1e-12);
}

// Whether this pass draws a fragment. `is_deferred` selects the pass where there is no surface.
fn is_in_pass(pixel: vec2f, depth: f32, is_deferred: bool) -> bool {
    let surface_depth = load_scene_depth(vec2u(pixel));
    let is_in_front = select(is_deferred, depth > surface_depth, surface_depth > 0.0);
    return is_in_front == (dust_view.is_front_pass != 0u);
}
