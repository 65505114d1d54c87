// Phosphor behind glass. Every detail fades to its own mean before it is too fine for a pixel, so
// there is no moiré and the mean colour is the same at every distance and level.

import bevy_pbr::render::{
    forward_io::VertexOutput,
    mesh_functions::get_tag,
    mesh_view_bindings::view,
    pbr_functions::main_pass_post_lighting_processing,
};
import package::render::{lighting::{Coat, create_matte_surface, light_coated_surface}, math::{TAU, ramp}};

// `ScreenRecord` in records.rs.
struct Screen {
    size: vec2u,
    // The offsets of the pyramid and of the glyphs in `cells`.
    pyramid: u32,
    glyphs: u32,
    mean: vec3f,
    split: f32,
    closeness: f32,
    // 1 less the farness, so that an empty record is far.
    nearness: f32,
    brightness: f32,
    scanlines: f32,
    glow: f32,
    vignette: f32,
    glass: f32,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(100) var<storage> screens: array<Screen>;
@group(constants::MATERIAL_BIND_GROUP) @binding(102) var<storage> cells: array<u32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(103) var atlas: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(104) var atlas_sampler: sampler;

const ATLAS_COLUMNS: u32 = 128u;
const TILE: vec2f = vec2(10.0, 20.0);
// The finest scanlines in a row of cells, then those that take over as they get too fine.
const SCANLINES_IN_A_ROW: vec3f = vec3(8.0, 4.0, 2.0);
// The level of the pyramid that the glow is taken from.
const GLOW_LEVEL: f32 = 1.0;
// The cells that a pixel spans as glyphs give way to cell colours.
const GLYPHS_FADE: vec2f = vec2(0.3, 0.55);

// The GGX roughness of the glass.
const GLASS_BLUR: f32 = 0.078;
// The brightness of the ceiling in the glass, against a white wall in its place.
const CEILING: f32 = 9.0;

fn unpack_light(bits: u32) -> vec3f {
    let root = vec3f((vec3(bits) >> vec3(0u, 10u, 20u)) & vec3(1023u)) / 1023.0;
    return root * root;
}

fn unpack_color(bits: u32) -> vec3f {
    let srgb = unpack4x8unorm(bits).rgb;
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

// The light around a position, in cells, at one level of the pyramid.
fn sample_pyramid_level(screen: Screen, position: vec2f, level: u32) -> vec3f {
    var start = screen.pyramid;
    var size = screen.size;
    var point = position;
    for (var passed = 0u; passed < level && size.x * size.y > 1u; passed++) {
        start += size.x * size.y;
        size = (size + 1u) / 2u;
        point *= 0.5;
    }
    point = clamp(point - 0.5, vec2(0.0), vec2f(size - 1u));
    let low = vec2u(point);
    let high = min(low + 1u, size - 1u);
    let t = fract(point);
    let upper = mix(unpack_light(cells[start + low.y * size.x + low.x]), unpack_light(cells[start + low.y * size.x + high.x]), t.x);
    let lower = mix(unpack_light(cells[start + high.y * size.x + low.x]), unpack_light(cells[start + high.y * size.x + high.x]), t.x);
    return mix(upper, lower, t.y);
}

fn sample_pyramid(screen: Screen, position: vec2f, level: f32) -> vec3f {
    var light = sample_pyramid_level(screen, position, u32(level));
    if fract(level) > 0.0 {
        light = mix(light, sample_pyramid_level(screen, position, u32(level) + 1u), fract(level));
    }
    return light;
}

// `texels` is how many texels of the atlas a pixel spans.
fn sample_glyph(screen: Screen, unclamped: vec2f, texels: vec2f) -> vec3f {
    let position = clamp(unclamped, vec2(0.0), vec2f(screen.size) - 1e-3);
    let cell = vec2u(position);
    let address = screen.glyphs + 3u * (cell.y * screen.size.x + cell.x);
    let tile = vec2f(vec2(cells[address] % ATLAS_COLUMNS, cells[address] / ATLAS_COLUMNS));

    // When magnified, texels meet in an edge a pixel wide, or a soft fraction of a texel.
    let within = fract(position) * TILE;
    let seam = floor(within + 0.5);
    let crisp = seam + clamp((within - seam) / clamp(0.6 * texels, vec2(0.35), vec2(1.0)), vec2(-0.5), vec2(0.5));
    let uv = (tile * TILE + clamp(crisp, vec2(0.5), TILE - 0.5)) / vec2f(textureDimensions(atlas));
    let ink = textureSampleLevel(atlas, atlas_sampler, uv, 0.0).r;
    return mix(unpack_color(cells[address + 2u]), unpack_color(cells[address + 1u]), ink);
}

// The mean of four points in the pixel, whose sides are `right` and `down` in cells.
fn filter_glyphs(screen: Screen, position: vec2f, right: vec2f, down: vec2f) -> vec3f {
    let texels = (abs(right) + abs(down)) * TILE;
    // Wider than the pixel once glyphs are small, which trades a little sharpness for no beating.
    let reach = mix(0.8, 1.35, smoothstep(0.8, 3.0, max(texels.x, texels.y)));
    var offset = vec2(0.125, 0.375) * reach;
    var sum = vec3(0.0);
    for (var point = 0u; point < 4u; point++) {
        sum += sample_glyph(screen, position + right * offset.x + down * offset.y, texels);
        offset = vec2(-offset.y, offset.x);
    }
    return 0.25 * sum;
}

// From −1 on a line to 1 between two. `pixel` is the rows that a pixel spans.
fn get_scanlines(row: f32, pixel: f32) -> f32 {
    let shown = 1.0 - smoothstep(vec3(0.25), vec3(0.42), SCANLINES_IN_A_ROW * pixel);
    return dot(cos(TAU * SCANLINES_IN_A_ROW * row), shown - vec3(0.0, shown.xy));
}

fn get_phosphor_light(screen: Screen, uv: vec2f, uv_right: vec2f, uv_down: vec2f) -> vec3f {
    if screen.nearness <= 0.0 {
        return screen.mean;
    }
    let position = uv * vec2f(screen.size);
    let right = uv_right * vec2f(screen.size);
    let down = uv_down * vec2f(screen.size);
    let span = max(length(right), length(down));
    let level = max(log2(1.5 * span), 0.0);

    let sharpness = screen.closeness * ramp(GLYPHS_FADE.y, GLYPHS_FADE.x, span);
    var light = vec3(0.0);
    if sharpness < 1.0 {
        light = sample_pyramid(screen, position, level);
    }
    if sharpness > 0.0 {
        var sharp = filter_glyphs(screen, position, right, down);
        if screen.split != 0.0 {
            sharp.r = filter_glyphs(screen, position - vec2(screen.split, 0.0), right, down).r;
            sharp.b = filter_glyphs(screen, position + vec2(screen.split, 0.0), right, down).b;
        }
        sharp *= 1.0 - screen.scanlines * get_scanlines(position.y, length(vec2(right.y, down.y)));
        light = mix(light, mix(sharp, sample_pyramid(screen, position, GLOW_LEVEL), screen.glow), sharpness);
    }
    return mix(screen.mean, light, screen.nearness);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    @if(VERTEX_UVS_A)
    let uv = in.uv;
    @else
    let uv = vec2(0.5);
    let screen = screens[min(get_tag(in.instance_index), arrayLength(&screens) - 1u)];
    let light = get_phosphor_light(screen, uv, dpdx(uv), dpdy(uv));
    let off_centre = 2.0 * dot(uv - 0.5, uv - 0.5);
    let vignette = 1.0 - screen.vignette * (off_centre * off_centre - 0.16);

    @if(VERTEX_NORMALS)
    let normal = normalize(in.world_normal);
    @else
    let normal = vec3(0.0, 1.0, 0.0);
    let glass = create_matte_surface(in.position, in.world_position.xyz - view.world_position, normal);
    let grazing = pow(1.0 - saturate(dot(normal, glass.V)), 5.0);
    let mirror = screen.glass * mix(0.16 * screen.glass, 1.0, grazing);
    // The glass bulges, so its upper part mirrors the ceiling.
    let bulge = 0.9 * (0.5 - uv.y) - 0.35 * (uv.x - 0.2) * (uv.x - 0.2);
    let ceiling = smoothstep(0.0, 0.06, bulge - 0.6 * glass.V.y - 0.08) * (1.0 - 0.8 * uv.x);
    let reflection = light_coated_surface(glass, vec3(0.5 + CEILING * ceiling), Coat(normal, vec3(1.0), GLASS_BLUR), vec3(0.0));
    let lit = reflection * mirror + light * (vignette * screen.brightness);
    return main_pass_post_lighting_processing(glass, vec4(lit, 1.0));
}
