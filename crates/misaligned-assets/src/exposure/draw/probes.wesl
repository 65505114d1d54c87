// Lights the haze of each plume at a few points. Bevy's lights are visible only to fragment shaders,
// so each point is a texel of a small render target.

import bevy_pbr::render::mesh_view_bindings::view;
import package::exposure::{
    flight::{Flight, get_birth, get_ground_axes, get_puff_position},
    look::dust_looks,
    records::{dust, plumes},
};
import package::render::{lighting::{get_view_direction, shade_matte}, math::safe_normalize, vertex::project_offset};
import super::albedo::get_haze_albedo;
import super::probe_layout::{PROBES_PER_PLUME, PROBE_RANGE, PROBE_TEXTURE_WIDTH};

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(vec2f(vec2(index >> 1u, index & 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    let index = u32(texel.y) * PROBE_TEXTURE_WIDTH + u32(texel.x);
    let plume = plumes[min(index / PROBES_PER_PLUME, dust.source_count - 1u)];
    let look = dust_looks[plume.look];
    let axes = get_ground_axes(plume.up);
    let progress = mix(PROBE_RANGE.x, PROBE_RANGE.y, f32(index % PROBES_PER_PLUME) / f32(PROBES_PER_PLUME - 1u));
    let birth = get_birth(plume, 0.85 * progress);

    var flight: Flight;
    flight.start = (birth.position - plume.drift_head) * axes;
    flight.reach.z = 0.85 * look.height * mix(0.3, 1.0, birth.emission);
    flight.wind = birth.wind * axes * look.life;
    flight.duration = 0.92;
    let offset = plume.origin - view.world_position + get_puff_position(plume, axes, flight, progress) * plume.scale;

    // The pixel selects the light cluster. Outside the view it is the nearest one.
    let clip = project_offset(offset, true);
    let uv = clamp(clip.xy / max(clip.w, 1e-6) * vec2(0.5, -0.5) + 0.5, vec2(0.0), vec2(0.999));
    let normal = safe_normalize(plume.up + 0.5 * get_view_direction(offset));
    return vec4(shade_matte(vec4(view.viewport.xy + uv * view.viewport.zw, 0.0, 1.0), offset, normal, get_haze_albedo(look)), 1.0);
}
