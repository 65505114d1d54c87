// Draws the regions of the splat buffer that have motes.
//
// With LIGHT_SAMPLES, it lights each tile's nearest mote of each facet, into a texel of its own.
// With DEPTH_ONLY, it writes the depth of the cells that are mostly covered, for effects such as
// depth of field. Otherwise it blends the motes over the scene.

import bevy_pbr::render::{mesh_view_bindings::view, pbr_functions::{apply_pbr_lighting, main_pass_post_lighting_processing}};
import package::render::lighting::create_matte_surface;
import super::albedo::get_mote_albedo;
import super::splats::{
    OPTICAL_DEPTH_ONE,
    REGION_SIZE,
    TILE_SIZE,
    decode_attributes,
    decode_light_sample_cell,
    get_cell_address,
    get_light_sample_address,
    splats,
};
import super::view::{dust_view, is_in_pass, project_depth};

// The coverage above which a cell has the depth of its nearest mote.
const OPAQUE_COVERAGE: f32 = 0.25;
// The horizontal components of a facet's normal. It points upwards, so that a mote that faces away
// from the light is not black.
const FACET_LEAN: f32 = 0.4;

// Two by two texels for each tile.
@group(constants::VIEW_GROUP) @binding(3) var light_samples: texture_2d<f32>;

fn has_motes(region: vec2u) -> bool {
    const SIDE = REGION_SIZE / TILE_SIZE;
    var bits = 0u;
    for (var index = 0u; index < SIDE * SIDE && bits == 0u; index++) {
        let address = get_light_sample_address(region * SIDE + vec2(index % SIDE, index / SIDE), 0u);
        bits = splats[address] | splats[address + 1u] | splats[address + 2u] | splats[address + 3u];
    }
    return bits != 0u;
}

// Six vertices for each region.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let region = vec2(index / 6u % dust_view.region_counts.x, index / 6u / dust_view.region_counts.x);
    let corner = vec2f(region + ((vec2(0x2cu, 0x1au) >> vec2(index % 6u)) & vec2(1u)));
    @if(LIGHT_SAMPLES)
    let uv = corner / vec2f(dust_view.region_counts);
    @else
    let uv = corner * f32(REGION_SIZE * dust_view.cell_size) / dust_view.viewport_size;
    return select(vec4(2.0, 2.0, 0.0, 1.0), vec4((uv - 0.5) * vec2(2.0, -2.0), 1.0, 1.0), has_motes(region));
}

// The offset from the view of a `pixel` of the viewport, at a normalised device `depth`.
fn unproject_pixel(pixel: vec2f, depth: f32) -> vec3f {
    let in_view = view.view_from_clip * vec4((pixel / dust_view.viewport_size - 0.5) * vec2(2.0, -2.0), depth, 1.0);
    return (view.world_from_view * vec4(in_view.xyz / in_view.w, 0.0)).xyz;
}

@if(LIGHT_SAMPLES) {
@fragment
fn fragment(@builtin(position) texel: vec4f) -> @location(0) vec4f {
    let tile = vec2u(texel.xy) / 2u;
    let side = vec2u(texel.xy) % 2u;
    let bits = splats[get_light_sample_address(tile, side.x + 2u * side.y)];
    if bits == 0u {
        return vec4(0.0);
    }
    let pixel = (vec2f(decode_light_sample_cell(bits, tile)) + 0.5) * f32(dust_view.cell_size);
    let depth = project_depth(decode_attributes(bits).view_depth);
    let lean = FACET_LEAN * (2.0 * vec2f(side) - 1.0);
    let normal = vec3(lean.x, sqrt(1.0 - dot(lean, lean)), lean.y);
    return apply_pbr_lighting(create_matte_surface(vec4(pixel + vec2f(dust_view.viewport_origin), depth, 1.0), unproject_pixel(pixel, depth), normal));
}
} @else {
struct Output {
    @location(0) color: vec4f,
    @if(DEPTH_ONLY)
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(@builtin(position) frag_coord: vec4f) -> Output {
    let pixel = frag_coord.xy - vec2f(dust_view.viewport_origin);
    let cell = min(vec2u(pixel / f32(dust_view.cell_size)), dust_view.cell_counts - 1u);
    let address = get_cell_address(cell);
    let coverage = 1.0 - exp(-f32(splats[address]) / OPTICAL_DEPTH_ONE);
    let attributes = decode_attributes(splats[address + 1u]);
    let depth = project_depth(attributes.view_depth);
    if coverage <= 0.0 || !is_in_pass(frag_coord.xy, depth, dust_view.defers_motes != 0u) {
        discard;
    }
    @if(DEPTH_ONLY) {
        if coverage < OPAQUE_COVERAGE {
            discard;
        }
        return Output(vec4(0.0), depth);
    } @else {
        let light = textureLoad(light_samples, cell / TILE_SIZE * 2u + vec2(attributes.facet % 2u, attributes.facet / 2u), 0).rgb;
        let surface = create_matte_surface(vec4(frag_coord.xy, depth, 1.0), unproject_pixel(pixel, depth), vec3(0.0, 1.0, 0.0));
        let color = main_pass_post_lighting_processing(surface, vec4(light * get_mote_albedo(attributes.look, attributes.tone), 1.0));
        return Output(vec4(color.rgb, 1.0) * coverage);
    }
}
}
