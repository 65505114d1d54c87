const TAU: f32 = 6.2831853;

// Larger than any distance, and small enough to square.
const HUGE: f32 = 1e18;

// `smoothstep` with its edges in either order.
fn ramp(start: f32, end: f32, x: f32) -> f32 {
    let t = saturate((x - start) / (end - start));
    return t * t * (3.0 - 2.0 * t);
}

// Unlike `mix`, it returns exactly `a` where `a == b`.
fn lerp(a: f32, b: f32, t: f32) -> f32 {
    return a + (b - a) * t;
}

fn square(x: f32) -> f32 {
    return x * x;
}

fn safe_normalize(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-20));
}

// The cubic smooth maximum in x, and the share that `a` has in its gradient in y.
fn blend_max(a: f32, b: f32, reach: f32) -> vec2f {
    let overlap = saturate(1.0 - abs(a - b) / max(reach, 1e-12));
    let lesser = 0.5 * overlap * overlap;
    return vec2(max(a, b) + lesser * overlap * reach / 3.0, select(lesser, 1.0 - lesser, a > b));
}

fn smooth_max(a: f32, b: f32, reach: f32) -> f32 {
    return blend_max(a, b, reach).x;
}

fn smooth_min(a: f32, b: f32, reach: f32) -> f32 {
    return -smooth_max(-a, -b, reach);
}

// The complex product: `v` rotated by the angle of `rotation`.
fn rotate_2d(v: vec2f, rotation: vec2f) -> vec2f {
    return vec2(v.x * rotation.x - v.y * rotation.y, v.x * rotation.y + v.y * rotation.x);
}

fn rotate_about_axis(v: vec3f, axis: vec3f, angle: f32) -> vec3f {
    let parallel = axis * dot(axis, v);
    return parallel + (v - parallel) * cos(angle) + cross(axis, v) * sin(angle);
}
