// A graduated glass that stands on the floor.

import bevy_pbr::render::{
    forward_io::VertexOutput,
    mesh_view_bindings::{lights, view},
    pbr_functions::calculate_view,
};

const TINT: vec3<f32> = vec3(0.2, 0.36, 0.42);
const INK: vec3<f32> = vec3(0.05, 0.06, 0.07);
// In metres.
const FOOT: f32 = 0.035;
const GRADUATION: f32 = 0.07;

// 1 within a half-width of 0, with an edge a pixel wide.
fn band(x: f32, half_width: f32, pixel: f32) -> f32 {
    return saturate((half_width - abs(x)) / pixel + 0.5);
}

@fragment
fn fragment(in: VertexOutput, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let normal = normalize(in.world_normal.xz);
    let eye = normalize(calculate_view(in.world_position, view.clip_from_view[3].w == 1.0).xz + 1e-5);
    // From −1 at one edge of the glass to 1 at the other.
    let across = normal.x * eye.y - normal.y * eye.x;
    let height = in.world_position.y;
    let pixel = vec2(fwidth(across), fwidth(height));
    let light = 1.5 * lights.ambient_color.rgb * view.exposure;

    let thickness = 0.045 + 0.6 * pow(abs(across), 14.0);
    var colour = vec4(TINT * thickness, thickness);
    let streaks = band(across + 0.62, 0.07, 0.03 + pixel.x) + band(across + 0.46, 0.014, pixel.x) + 0.6 * band(across - 0.78, 0.025, pixel.x);
    colour = mix(colour, vec4(1.1, 1.1, 1.1, 1.0), select(0.12, 0.55, is_front) * saturate(streaks));

    let mark = round(height / GRADUATION);
    let reach = select(0.07, 0.15, mark % 2.0 == 0.0);
    let scale = band(height - mark * GRADUATION, 0.004, pixel.y) * band(normal.x - 0.62 + reach, reach, pixel.x) * f32(normal.y > 0.0 && height < 0.73);
    colour = mix(colour, vec4(INK, 1.0), max(scale, band(height, FOOT, pixel.y)));
    return vec4(colour.rgb * light, colour.a);
}
