// The uneven ground under a pool: the `grid` of a `Basin` in basin.rs. The pool is sheared on to it.

import package::render::math::safe_normalize;
import package::thought::shape::pool_shape::{Pool, PoolPoint, locate_in_pool};

const GRID_SIZE: u32 = 20u;

@if(FITTED)
@group(constants::EFFECT_GROUP) @binding(31) var<storage> ground_grids: array<f32>;

@if(FITTED)
fn load_row(address: u32) -> vec3f {
    return vec3(ground_grids[address - 1u], ground_grids[address], ground_grids[address + 1u]);
}

// The gradient of the ground at `position`, which is in the pool's axes, and in z its height.
fn sample_ground(pool: Pool, position: vec2f) -> vec3f {
    var ground = vec3(0.0);
    @if(FITTED)
    if pool.ground != 0u {
        let cell_size = max(ground_grids[pool.ground], 1e-6);
        let point = clamp(position / (cell_size * pool.unit) + 0.5 * f32(GRID_SIZE - 1u), vec2(0.5), vec2(f32(GRID_SIZE) - 1.501));
        let center = floor(point + 0.5);
        let t = point - center;
        // A quadratic B-spline, whose gradient is continuous.
        let address = pool.ground + 1u + u32(center.y) * GRID_SIZE + u32(center.x);
        let heights = mat3x3(load_row(address - GRID_SIZE), load_row(address), load_row(address + GRID_SIZE));
        let weights = transpose(mat3x2(0.5 * (0.5 - t) * (0.5 - t), 0.75 - t * t, 0.5 * (0.5 + t) * (0.5 + t)));
        let slopes = transpose(mat3x2(t - 0.5, -2.0 * t, t + 0.5));
        ground = vec3(dot(slopes[0], heights * weights[1]) / cell_size, dot(weights[0], heights * slopes[1]) / cell_size, dot(weights[0], heights * weights[1]) * pool.unit);
    }
    return ground;
}

// A point in terms of a pool, with its height above the ground.
struct GroundPoint {
    point: PoolPoint,
    gradient: vec2f,
}

fn locate_on_ground(pool: Pool, position: vec3f) -> GroundPoint {
    var point = locate_in_pool(pool, position);
    let ground = sample_ground(pool, point.position.xy);
    point.position.z -= ground.z;
    return GroundPoint(point, ground.xy);
}

// Converts a `normal` of the level pool, in its axes, to that of the sheared one in the world's.
fn shear_normal(pool: Pool, normal: vec3f, gradient: vec2f) -> vec3f {
    return pool.axes * safe_normalize(normal - vec3(gradient * normal.z, 0.0));
}
