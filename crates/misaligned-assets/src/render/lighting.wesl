// The effects' inputs to Bevy's lighting.

import bevy_pbr::render::{
    mesh_types::MESH_FLAGS_SHADOW_RECEIVER_BIT,
    mesh_view_bindings::view,
    pbr_ambient::ambient_light,
    pbr_functions::{apply_pbr_lighting, calculate_view, main_pass_post_lighting_processing},
    pbr_lighting::F_Schlick,
    pbr_types::{PbrInput, STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT, pbr_input_new},
};
import super::math::safe_normalize;

@if(DISTANCE_FOG)
import bevy_pbr::render::{mesh_view_bindings::fog, pbr_functions::apply_fog};

// At this roughness Bevy's diffuse term is close to Lambert's from every direction.
const MATTE_ROUGHNESS: f32 = 0.7;
// The reflectance of Bevy's clearcoat at normal incidence.
const COAT_REFLECTANCE: f32 = 0.04;

// The direction to the viewer from a point that is `offset` metres from the view.
fn get_view_direction(offset: vec3f) -> vec3f {
    return select(safe_normalize(-offset), calculate_view(vec4(0.0), true), view.clip_from_view[3].w == 1.0);
}

// A white surface with no specular reflection, `offset` metres from the view.
fn create_matte_surface(frag_coord: vec4f, offset: vec3f, normal: vec3f) -> PbrInput {
    var surface = pbr_input_new();
    surface.frag_coord = frag_coord;
    surface.world_position = vec4(view.world_position + offset, 1.0);
    surface.world_normal = normal;
    surface.N = normal;
    surface.is_orthographic = view.clip_from_view[3].w == 1.0;
    surface.V = get_view_direction(offset);
    surface.flags = MESH_FLAGS_SHADOW_RECEIVER_BIT;
    surface.material.flags |= STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;
    surface.material.perceptual_roughness = MATTE_ROUGHNESS;
    surface.material.reflectance = vec3(0.0);
    return surface;
}

// The lit, fogged and tonemapped colour of a matte surface.
fn shade_matte(frag_coord: vec4f, offset: vec3f, normal: vec3f, albedo: vec3f) -> vec3f {
    let surface = create_matte_surface(frag_coord, offset, normal);
    let color = albedo * apply_pbr_lighting(surface).rgb;
    return main_pass_post_lighting_processing(surface, vec4(color, 1.0)).rgb;
}

// A mirror over a matte base. The mirror has its own normal.
struct Coat {
    normal: vec3f,
    reflectance: vec3f,
    // The GGX alpha.
    roughness: f32,
}

fn get_ambient_light(surface: PbrInput, albedo: vec3f, occlusion: vec3f) -> vec3f {
    let n_dot_v = max(dot(surface.N, surface.V), 1e-4);
    return view.exposure * ambient_light(surface.world_position, surface.N, surface.V, n_dot_v, albedo, vec3(0.0), MATTE_ROUGHNESS, occlusion);
}

// Lights both layers in one pass, with Bevy's clearcoat as the mirror. The result is scaled up to
// `coat.reflectance`, and `albedo` down by the same factor. `environment_share` is the share of
// `albedo` that environment maps light. It needs `STANDARD_MATERIAL_CLEARCOAT`.
fn light_coated_surface(base: PbrInput, albedo: vec3f, coat: Coat, environment_share: vec3f) -> vec3f {
    let fresnel = F_Schlick(COAT_REFLECTANCE, 1.0, saturate(dot(coat.normal, base.V)));
    let gain = max(coat.reflectance, vec3(1e-3)) / fresnel;
    var surface = base;
    surface.material.base_color = vec4(albedo / (gain * (1.0 - COAT_REFLECTANCE)), 1.0);
    surface.material.clearcoat = 1.0;
    surface.material.clearcoat_perceptual_roughness = sqrt(coat.roughness);
    surface.clearcoat_N = coat.normal;
    @if(ENVIRONMENT_MAP)
    surface.diffuse_occlusion = environment_share;
    // The ambient term is not proportional to the albedo, so it cannot be scaled with the rest.
    let scaled_ambient = get_ambient_light(surface, surface.material.base_color.rgb, surface.diffuse_occlusion);
    let ambient = albedo * get_ambient_light(surface, vec3(1.0), vec3(1.0));
    return max(gain * (apply_pbr_lighting(surface).rgb - scaled_ambient), vec3(0.0)) + ambient;
}

// Raises the saturation of an albedo by the factor `strength` under a tonemapper that lowers it.
fn compensate_tonemapping(albedo: vec3f, strength: f32) -> vec3f {
    @if(DESATURATING_TONEMAPPER) {
        let peak = max(albedo.r, max(albedo.g, albedo.b)) + 1e-6;
        return peak * pow(albedo / peak + 1e-6, vec3(strength));
    } @else {
        return albedo;
    }
}

// The share of a colour that passes through the camera's fog.
fn get_fog_transmittance(offset: vec3f, pixel: vec2f) -> f32 {
    @if(DISTANCE_FOG) {
        let position = view.world_position + offset;
        let white = apply_fog(fog, vec4(1.0), position, view.world_position, pixel);
        let black = apply_fog(fog, vec4(0.0, 0.0, 0.0, 1.0), position, view.world_position, pixel);
        return white.g - black.g;
    } @else {
        return 1.0;
    }
}
