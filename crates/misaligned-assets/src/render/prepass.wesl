// The outputs of the prepass and the shadow pass.

import bevy_pbr::render::mesh_view_bindings::view;
import super::frame::{frame, roots};
import super::vertex::project_offset;

@if(MOTION_VECTOR_PREPASS)
import bevy_pbr::prepass::bindings::previous_view_uniforms;

struct PrepassVertex {
    @builtin(position) @invariant clip: vec4f,
    @if(NORMAL_PREPASS)
    @location(0) normal: vec3f,
    @if(MOTION_VECTOR_PREPASS)
    @location(1) current_clip: vec4f,
    @if(MOTION_VECTOR_PREPASS)
    @location(2) previous_clip: vec4f,
    @if(EMULATE_UNCLIPPED_DEPTH)
    @location(3) unclipped_depth: f32,
}

@if(PREPASS_FRAGMENT)
struct PrepassFragment {
    @if(NORMAL_PREPASS)
    @location(0) normal: vec4f,
    @if(MOTION_VECTOR_PREPASS)
    @location(1) motion_vector: vec2f,
    @if(EMULATE_UNCLIPPED_DEPTH)
    @builtin(frag_depth) depth: f32,
}

// The previous frame's position of a point that is fixed to a root. Both are relative to the view.
fn undo_root_motion(root_index: u32, offset: vec3f) -> vec3f {
    let root = roots[root_index];
    let arm = offset + (view.world_position - root.origin);
    let rotation = root.rotation_to_previous;
    let turn = 2.0 * cross(rotation.xyz, cross(rotation.xyz, arm) + rotation.w * arm);
    return select(offset, offset + turn + root.offset_to_previous, root.moved_in_frame == frame.index);
}

// `offset` is relative to the view. `motion` is its change since the previous frame, within its root.
fn create_prepass_vertex(offset: vec3f, is_drawn: bool, normal: vec3f, motion: vec3f, root_index: u32) -> PrepassVertex {
    var out: PrepassVertex;
    out.clip = project_offset(offset, is_drawn);
    @if(EMULATE_UNCLIPPED_DEPTH) {
        out.unclipped_depth = out.clip.z;
        out.clip.z = min(out.clip.z, 1.0);
    }
    @if(NORMAL_PREPASS)
    out.normal = normal;
    @if(MOTION_VECTOR_PREPASS) {
        let previous_offset = undo_root_motion(root_index, offset - motion);
        out.current_clip = view.unjittered_clip_from_world * vec4(view.world_position + offset, 1.0);
        out.previous_clip = previous_view_uniforms.unjittered_clip_from_world * vec4(view.world_position + previous_offset, 1.0);
    }
    return out;
}

@if(PREPASS_FRAGMENT)
fn create_prepass_fragment(in: PrepassVertex) -> PrepassFragment {
    var out: PrepassFragment;
    @if(NORMAL_PREPASS)
    out.normal = vec4(normalize(in.normal) * 0.5 + 0.5, 1.0);
    @if(MOTION_VECTOR_PREPASS)
    out.motion_vector = (in.current_clip.xy / in.current_clip.w - in.previous_clip.xy / in.previous_clip.w) * vec2(0.5, -0.5);
    @if(EMULATE_UNCLIPPED_DEPTH)
    out.depth = in.unclipped_depth;
    return out;
}
