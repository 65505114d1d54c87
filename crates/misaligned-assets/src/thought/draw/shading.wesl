// The colour of the liquid: marbling under a mirror that reflects the scene's lights, its
// environment maps and the studio.

import bevy_pbr::render::{mesh_view_bindings::view, pbr_functions::main_pass_post_lighting_processing};
import package::render::{
    lighting::{Coat, compensate_tonemapping, create_matte_surface, get_view_direction, light_coated_surface},
    math::{ramp, safe_normalize},
};
import package::thought::shape::look::LiquidLook;
import super::marble::get_marble_color;
import super::studio::sample_studio;

// The curvature of a flat top, with its ripples, in radians for each unit of length.
const TOP_CURVATURE: f32 = 1.0;
// How much less than its sides the top of a flow curves, and that of a pool.
const FLATNESS: vec2f = vec2(0.8, 0.99);
// The brightness of the studio against that of a white floor. Its ceiling is then about as bright.
const STUDIO_GAIN: f32 = 1.3;
// The factor on the saturation of the ivory under a tonemapper that desaturates bright colours.
const TONEMAPPING_COMPENSATION: f32 = 2.2;

// The liquid at one pixel. Lengths are in multiples of `scale`.
struct LiquidFragment {
    frag_coord: vec4f,
    // Relative to the view.
    position: vec3f,
    scale: f32,
    normal: vec3f,
    // The shares of silver and gunmetal.
    metals: vec2f,
    vein: f32,
    // In half-heights above the widest point.
    height: f32,
    half_height: f32,
    // From 0 on a flow to 1 on a pool.
    pool_weight: f32,
    // From 0 on a level run to 1 on a pour or the wall of a vessel.
    steepness: f32,
    wall_weight: f32,
    // A factor on the brightness, from ripples.
    sheen: f32,
}

fn shade_liquid(look: LiquidLook, in: LiquidFragment) -> vec4f {
    // `frag_coord.w` is the reciprocal of this on Vulkan and Metal, and not on DX12.
    let clip_w = view.clip_from_view[2].w * (view.view_from_world * vec4(in.position * in.scale, 0.0)).z + view.clip_from_view[3].w;
    let pixel_size = 2.0 * clip_w / (abs(view.clip_from_view[1][1]) * view.viewport.w * in.scale);
    // A thread as thin as a pixel takes its mean shading, or it would break into dots.
    let thinness = ramp(1.9, 0.6, in.half_height / pixel_size) * (1.0 - in.pool_weight);
    let normal = safe_normalize(mix(in.normal, vec3(0.0, 1.0, 0.0), thinness * (1.0 - in.steepness)));
    let height = mix(in.height, 0.42, thinness);
    let to_viewer = get_view_direction(in.position);
    let n_dot_v = dot(normal, to_viewer);
    let color = get_marble_color(look, compensate_tonemapping(look.ivory, TONEMAPPING_COMPENSATION), in.metals);

    // The turn of the normal from pixel to pixel. `fwidth` would show every triangle as stipple.
    // A filament is round, and has no flat top.
    let flatness = mix(FLATNESS.x * smoothstep(0.012, 0.05, in.half_height), FLATNESS.y, in.pool_weight);
    let curvature = TOP_CURVATURE + (1.0 - pow(saturate(normal.y), 5.0) * flatness) / max(in.half_height, 0.006);
    let pixel_turn = min(pixel_size * curvature / max(n_dot_v, 0.14), 0.85);
    let roughness = look.roughness * look.roughness;

    // The studio turns with the viewer, so that every side is lit like the best one.
    let right = safe_normalize(view.world_from_view[0].xyz * vec3(1.0, 0.0, 1.0));
    let handedness = sign(dot(cross(view.world_from_view[0].xyz, view.world_from_view[1].xyz), view.world_from_view[2].xyz));
    let ray = reflect(-to_viewer, normal);
    let studio_ray = vec3(dot(ray, right), ray.y, dot(ray, vec3(-right.z, 0.0, right.x))) * vec3(handedness, 1.0, handedness);
    let uprightness = smoothstep(0.45, 0.95, height);
    let studio = sample_studio(studio_ray, to_viewer.y, 0.6 * roughness + 0.95 * pixel_turn, uprightness, in.pool_weight);

    let grazing = pow(1.0 - saturate(n_dot_v + 0.5 * pixel_turn), 5.0);
    let mirror = mix(mix(vec3(0.04), color, look.metallic), vec3(1.0), grazing);
    // The banks of the window occlude the softboxes from each other.
    let openness = 1.0 - smoothstep(0.0, 0.5, abs(in.vein)) * max(ramp(0.75, 0.45, normal.y), smoothstep(0.2, 0.6, in.metals.y));
    let softboxes = mix(mirror, vec3(0.9), 0.6) * (studio.softboxes * look.softboxes * openness * smoothstep(0.03, 0.22, n_dot_v));
    let body = color * (1.0 - look.metallic) * (0.26 + 0.34 * max(normal.y, in.steepness) + 1.6 * uprightness * (1.0 - abs(normal.y)) * (1.0 - 0.6 * studio.shade));
    let albedo = STUDIO_GAIN * (mirror * studio.room + softboxes + body);

    // The studio is as bright as a white floor at the top of the liquid, so the liquid neither glows
    // nor shadows itself. An upright surface has no top nearby, and is lit from its own side.
    let wall_weight = max(in.steepness, in.wall_weight);
    let to_top = vec3(0.0, in.half_height * clamp(1.1 - in.height, 0.1, 1.5) * (1.0 - wall_weight), 0.0);
    let base_normal = safe_normalize(vec3(0.0, 1.0, 0.0) + 0.6 * wall_weight * in.normal);
    var surface = create_matte_surface(in.frag_coord, (in.position + to_top) * in.scale, base_normal);
    surface.world_normal = safe_normalize(mix(base_normal, in.normal, wall_weight));
    let coat = Coat(normal, mirror * openness, min(roughness + 0.25 * pixel_turn, 1.0));
    let lit = light_coated_surface(surface, albedo, coat, color * (1.0 - look.metallic) / max(albedo, vec3(1e-3)));

    // From afar the dark contact line keeps about a pixel's width, in place of the contact shadow.
    let widening = min(2.4 * pixel_size / max(in.half_height, 1e-4), 0.7) * smoothstep(0.006, 0.016, pixel_size);
    let occlusion = mix(0.3 + 0.2 * widening, 1.0, smoothstep(-0.35, 0.25 + widening, height));
    return main_pass_post_lighting_processing(surface, vec4(lit * (in.sheen * occlusion), 1.0));
}
