// The studio that the liquid reflects, so that it is wet in a scene with no environment map.
// Its brightness is a multiple of a white floor's in the same light.

// The darker parts are cool, as warm ones would turn the ivory to brass.
const FLOOR: vec3f = vec3(0.42, 0.44, 0.47);
const HORIZON: vec3f = vec3(0.02, 0.025, 0.035);
const WALL: vec3f = vec3(0.52, 0.53, 0.55);
const CEILING: vec3f = vec3(0.69, 0.685, 0.675);

// A rectangle of light towards `axis`. `size` is the tangent of its half-angles, long side first.
fn sample_softbox(ray: vec3f, axis: vec3f, long_side: vec3f, size: vec2f, blur: f32) -> f32 {
    let ahead = dot(ray, axis);
    let short_side = normalize(cross(axis, long_side));
    let position = vec2(dot(ray, cross(short_side, axis)), dot(ray, short_side)) / max(ahead, 1e-3);
    let inside = 1.0 - smoothstep(size * vec2(0.55, 1.0) - blur, size + 1.4 * blur, abs(position));
    // The brightness falls from one edge to the other, as that of a diffuser does.
    let gradient = saturate(0.5 + 0.5 * position.y / (size.y + blur));
    // Its edge is squared, as an image clips the brighter half of a plain ramp.
    return inside.x * inside.y * inside.y * size.y / (size.y + 0.8 * blur) * (0.14 + 0.86 * gradient * gradient);
}

struct Reflection {
    // How much of a dark stretch of floor a wall of liquid faces.
    shade: f32,
    room: vec3f,
    softboxes: f32,
}

// `direction` is to the viewer's right, up, and towards the viewer. `eye` is the sine of the viewer's
// angle above the floor. `upright` is 1 on a wall of liquid, and `pooled` on a pool.
fn sample_studio(direction: vec3f, eye: f32, blur: f32, upright: f32, pooled: f32) -> Reflection {
    // The back of the studio sinks for a low viewer, or every flat top would mirror its horizon.
    let lift = 0.75 * max(0.48 - abs(eye), 0.0) * smoothstep(0.0, 0.8, -direction.z);
    let ray = normalize(direction + vec3(0.0, lift, 0.0));
    let above_floor = smoothstep(-0.3 - blur, -0.12 + blur, ray.y);
    let band_top = 0.17 + 0.06 * sin(5.0 * ray.x + 2.0 * ray.z);
    let above_band = smoothstep(band_top - 0.03 - blur, band_top + 0.03 + blur, ray.y);
    let sky = mix(WALL, CEILING, smoothstep(0.12, 0.5, ray.y - 0.08 * ray.x)) * (1.0 - 0.22 * smoothstep(-0.5, 0.6, ray.z + 0.5 * ray.x));
    // Doorways break it, or it would outline the liquid like a drawn line.
    let horizon = mix(HORIZON, WALL, 0.75 * smoothstep(0.1, 1.0, sin(2.6 * ray.x - 1.2 * ray.z - 0.5)));
    let room = mix(FLOOR, mix(horizon, sky, above_band), above_floor);

    let key = sample_softbox(ray, normalize(vec3(-0.3, 0.93, 0.2)), vec3(1.0, 0.3, -0.25), vec2(1.5, 0.2), blur);
    let back = sample_softbox(ray, normalize(vec3(-0.15, 0.68, -0.73)), vec3(1.0, 0.16, -0.1), vec2(1.1, 0.085), blur);
    let low = sample_softbox(ray, normalize(vec3(0.1, 0.42, -0.9)), vec3(1.0, -0.2, 0.02), vec2(1.0, 0.05), blur);
    // Only a broad top is flat enough to show the low one well.
    let is_broad = pooled * (1.0 - smoothstep(0.03, 0.11, blur));
    let kicker = sample_softbox(ray, normalize(vec3(0.75, 0.42, 0.52)), vec3(-0.55, 0.0, 0.8), vec2(0.7, 0.08), blur);
    // A black flag beside the back softbox gives its edge something to stand against.
    let flag = sample_softbox(ray, normalize(vec3(-0.15, 0.83, -0.54)), vec3(-1.0, -0.16, 0.1), vec2(1.3, 0.15), 1.2 * blur);
    // Pools of light on the floor, for liquid that stands upright.
    let left = sample_softbox(ray, normalize(vec3(-0.72, -0.5, 0.48)), vec3(0.0, 1.0, 0.3), vec2(0.55, 0.13), blur);
    let right = sample_softbox(ray, normalize(vec3(0.55, -0.52, 0.65)), vec3(0.0, 1.0, 0.3), vec2(0.55, 0.05), blur);
    let bounce = 0.5 * (left + right) * (1.0 - above_floor);
    // Between those pools the floor is dark, or a wall of liquid would be as even as milk.
    let between = smoothstep(0.55, 0.85, sin(4.4 * ray.x + 1.5 * ray.y + 0.6)) * (1.0 - above_floor) * upright;
    return Reflection(between, room * (1.0 - mix(0.9, 0.6, pooled) * flag) * (1.0 - 0.75 * between), key + back + mix(0.15, 0.7, is_broad) * low + 0.7 * kicker + bounce * upright);
}
