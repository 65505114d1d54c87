// A pool: a disc with a rounded rim, whose outline is a short Fourier series.

import package::render::math::rotate_2d;

// What `pools.wesl` generates for each pool. Lengths are in multiples of `scale`.
struct PoolShape {
    origin: vec3f,
    radius: f32,
    up: vec3f,
    rim_width: f32,
    right: vec3f,
    rim_height: f32,
    // The heights between which the wall is upright. They are equal on the floor.
    wall: vec2f,
    scale: f32,
    root: u32,
    // The cosine and sine terms of six harmonics, as shares of the radius.
    harmonics: mat3x4f,
    // For each of three ports: its position, its beat and the strength of its ripples.
    ripples: mat3x4f,
    // The half-width of the neck at each port, or 0 where a flow does not cross the rim.
    necks: vec3f,
    // The share of the marbling that is gone.
    plainness: f32,
    // For each port, from 1 where liquid leaves to −1 where it arrives.
    outflows: vec3f,
    // The share of the contact shadow that is drawn.
    contact: f32,
    churn: f32,
    key: f32,
    look: u32,
    // Its grid in `ground_grids` and its station, or 0.
    ground: u32,
    // The x and the y of four half-planes. A point is inside while its dot product with each is below 1.
    limits: mat2x4f,
    station: u32,
}

@if(COMPUTE)
@group(constants::EFFECT_GROUP) @binding(22) var<storage, read_write> pool_shapes: array<PoolShape>;
@else
@group(constants::EFFECT_GROUP) @binding(22) var<storage> pool_shapes: array<PoolShape>;

// The geometry of a pool in another space, such as that of a flow.
struct Pool {
    center: vec3f,
    radius: f32,
    // From the pool's floor (x, y) and height (z) to that space.
    axes: mat3x3f,
    // Width and height.
    rim: vec2f,
    wall: vec2f,
    harmonics: mat3x4f,
    // The length of the pool's own unit.
    unit: f32,
    limits: mat2x4f,
    ground: u32,
}

// `shape` relative to the world position `origin`, in multiples of `scale`.
fn localize_pool(shape: PoolShape, origin: vec3f, scale: f32) -> Pool {
    let unit = shape.scale / scale;
    let axes = mat3x3(shape.right, cross(shape.right, shape.up), shape.up);
    return Pool((shape.origin - origin) / scale, shape.radius * unit, axes, vec2(shape.rim_width, shape.rim_height) * unit, shape.wall * unit, shape.harmonics, unit, shape.limits * (1.0 / unit), shape.ground);
}

fn is_dry(shape: PoolShape) -> bool {
    return shape.radius < 1e-3 || shape.rim_height < 1e-5;
}

fn get_top(pool: Pool) -> f32 {
    return pool.wall.y + pool.rim.y;
}

// The sum of harmonics `order` and `order + 1`, and its derivative. `rotation` is `direction` to
// the power of `order`.
fn sum_harmonic_pair(terms: vec4f, order: f32, rotation: vec2f, direction: vec2f) -> vec2f {
    let next = rotate_2d(rotation, direction);
    let derivative = order * (terms.y * rotation.x - terms.x * rotation.y) + (order + 1.0) * (terms.w * next.x - terms.z * next.y);
    return vec2(dot(terms, vec4(rotation, next)), derivative);
}

// The smooth minimum of a `free` outline and the half-planes: their reciprocals add as eighth powers.
fn limit_outline(free: vec2f, limits: mat2x4f, direction: vec2f) -> vec2f {
    let ratios = max(limits * direction, vec4(0.0)) * free.x;
    let squares = ratios * ratios;
    let seventh_powers = squares * squares * squares * ratios;
    let sum = 1.0 + dot(seventh_powers, ratios);
    let factor = inverseSqrt(sqrt(sqrt(sum)));
    let turn = dot(seventh_powers, limits * vec2(-direction.y, direction.x));
    return vec2(free.x, (free.y - free.x * free.x * turn) / sum) * factor;
}

// The distance to the outline in a `direction`, and its change for each radian.
fn get_outline(pool: Pool, direction: vec2f) -> vec2f {
    let double = rotate_2d(direction, direction);
    let triple = rotate_2d(double, direction);
    let sum = sum_harmonic_pair(pool.harmonics[0], 1.0, direction, direction)
        + sum_harmonic_pair(pool.harmonics[1], 3.0, triple, direction)
        + sum_harmonic_pair(pool.harmonics[2], 5.0, rotate_2d(triple, double), direction);
    return limit_outline((vec2(1.0, 0.0) + sum) * pool.radius, pool.limits, direction);
}

// A point in terms of a pool.
struct PoolPoint {
    // In the pool's axes.
    position: vec3f,
    // About how far inside the outline it is, and the direction in which that decreases.
    depth: f32,
    outward: vec2f,
    // From 0 at the centre to 1 at the outline.
    radial_share: f32,
}

fn locate_in_pool(pool: Pool, point: vec3f) -> PoolPoint {
    let position = (point - pool.center) * pool.axes;
    let radial = max(length(position.xy), 1e-5);
    let direction = position.xy / radial;
    let outline = get_outline(pool, direction);
    let outward = direction - vec2(-direction.y, direction.x) * outline.y / max(radial, 0.3 * pool.radius);
    return PoolPoint(position, outline.x - radial, outward, radial / outline.x);
}
