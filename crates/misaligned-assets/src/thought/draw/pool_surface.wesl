// The surface of a pool, for its own mesh and for the flows that blend into it.

import package::render::math::{TAU, blend_max, ramp, rotate_2d};
import package::thought::shape::pool_shape::{Pool, PoolPoint, PoolShape, get_outline};
import super::ground::sample_ground;

const RIPPLE_LENGTH: f32 = 0.22;
const RIPPLE_REACH: f32 = 0.55;
const SURGE_LENGTH: f32 = 0.9;
const RIPPLES_PER_CYCLE: f32 = 5.0;
// The steepest slopes of ripples, of the slow heave of the top and of a wall, and of the dome.
const RIPPLE_SLOPE: f32 = 0.3;
const HEAVE_SLOPE: f32 = 0.03;
const WALL_SLOPE: f32 = 0.09;
const DOME_SLOPE: f32 = 0.15;

// In a fillet, normals equal the pool's within this share of the reach, and so before heights do.
const SHADED_REACH: f32 = 0.8;
// How far a flow's mesh lies above the joint surface, and below it where the pool takes over.
const JOIN_CLEARANCE: f32 = 0.0005;
const JOIN_SINK: f32 = 0.005;

// `profile` is a point of `create_pool_profile` in meshes.rs.
fn evaluate_pool_surface(pool: Pool, direction: vec2f, profile: vec3f) -> vec3f {
    let outline = get_outline(pool, normalize(direction)).x;
    let distance = max(outline - pool.rim.x * (1.0 - profile.x), 0.1 * outline) * (1.0 - profile.z);
    let height = select(pool.wall.x, pool.wall.y, profile.y >= -1e-4) + pool.rim.y * profile.y;
    return pool.center + pool.axes * vec3(direction * distance, height + sample_ground(pool, direction * distance).z);
}

// The rim is the curve out³ + up² = 1, which leaves the flat top with no jump in curvature.
fn get_rim_out(pool: Pool, depth: f32) -> f32 {
    return max(1.0 - depth / pool.rim.x, 0.0);
}

// The normal of the rim in the pool's axes, and in w the signed distance from it. `rise` is the
// height above its widest point.
fn get_rim_normal(pool: Pool, depth: f32, outward: vec2f, rise: f32) -> vec4f {
    let out = get_rim_out(pool, depth);
    let up = rise / pool.rim.y;
    let level = sqrt(out * out * out + up * up);
    let gradient = vec3(outward * (1.5 * out * out / pool.rim.x), up / pool.rim.y + 1e-4);
    // Towards the top the normal depends on the depth alone, so that any two meshes agree on it.
    let true_up = mix(up, sqrt(saturate(1.0 - out * out * out)), smoothstep(0.3, 0.7, up));
    return vec4(normalize(vec3(gradient.xy, true_up / pool.rim.y + 1e-4)), (level - 1.0) * level / max(length(gradient), 1e-4));
}

// The offset from `point` to the joint surface of a pool and a flow, in the pool's axes.
// `flow_depth` is that of `SurfacePoint`. `side` is 1 for the top and −1 for the underside.
fn get_join_offset(pool: Pool, point: PoolPoint, flow_depth: vec4f, reach: f32, side: f32) -> vec3f {
    let joint = blend_max(flow_depth.w, point.depth, reach);
    let outward = mix(point.outward, -(flow_depth.xyz * pool.axes).xy, joint.y);
    // Between two rings a mesh may lie outside the outline.
    let correction = outward * (min(joint.x, 0.0) / max(dot(outward, outward), 0.3));
    let out = get_rim_out(pool, joint.x);
    let sinking = smoothstep(SHADED_REACH * reach, reach + 1e-6, point.depth - flow_depth.w);
    let rise = max(pool.rim.y * sqrt(saturate(1.0 - out * out * out)) + JOIN_CLEARANCE - JOIN_SINK * sinking, 0.0);
    return vec3(correction, pool.wall.x + side * rise - point.position.z);
}

// The normal of that surface, in the pool's axes.
fn get_join_normal(pool: Pool, point: PoolPoint, flow_depth: vec4f, reach: f32) -> vec3f {
    let joint = blend_max(flow_depth.w, point.depth, SHADED_REACH * reach);
    let outward = mix(point.outward, -(flow_depth.xyz * pool.axes).xy, joint.y);
    return get_rim_normal(pool, joint.x, outward, point.position.z - pool.wall.x).xyz;
}

// What the flows at its ports do to a pool's surface.
struct Agitation {
    // In the pool's axes.
    normal: vec3f,
    // Constant along the lines on which liquid runs to and from the ports.
    stream: f32,
    // From 0 with no such lines to 1.
    stream_weight: f32,
    // An estimate of the gradient of its marbling bands. `fwidth` cannot give it: lavapipe reads no
    // storage buffer for the pixels of a quad that are outside the triangle.
    band_slope: f32,
    // The position of the liquid before the eddies wound it round, in radii.
    stirred: vec2f,
    // The height of the ripples, from −2 to 2.
    wave: f32,
}

fn rotate_in_eddy(position: vec2f, center: vec2f, angle_at_center: f32) -> vec2f {
    let arm = position - center;
    let angle = angle_at_center * exp(-4.5 * dot(arm, arm));
    return center + rotate_2d(arm, vec2(cos(angle), sin(angle)));
}

// Two eddies turn against each other, and orbit in the pool. They vanish at its outline.
fn stir_position(shape: PoolShape, position: vec2f, radial_share: f32) -> vec2f {
    let time = TAU * shape.churn;
    let shift = TAU * shape.key;
    let center = 0.4 * vec2(cos(3.0 * time + 7.0 * shift), sin(3.0 * time + 7.0 * shift));
    let angles = (vec2(1.9, -1.5) + 0.7 * sin(vec2(9.0, 13.0) * time + shift)) * ramp(1.05, 0.45, radial_share);
    return rotate_in_eddy(rotate_in_eddy(position / shape.radius, center, angles.x), -center, angles.y);
}

// The stream function of one port, and in y its slope. `port` is a column of `PoolShape::ripples`.
fn get_port_stream(port: vec4f, neck: f32, stirred: vec2f, radius: f32) -> vec2f {
    let outward = port.xy / max(length(port.xy), 1e-6);
    let inside = dot(port.xy - stirred * radius, outward);
    let aside = dot(stirred, vec2(-outward.y, outward.x)) * radius;
    // The lines follow the outline, and converge in the neck.
    let within = 0.5 * (inside + sqrt(inside * inside + 0.02));
    let funnel = 1.5 * neck + 0.75 * radius * (1.0 - exp(-2.6 * within / radius));
    // Each surge bends the lines, and the bend travels on through the pool.
    let surge = 0.2 * port.w * sin(TAU * (port.z - inside / SURGE_LENGTH)) * smoothstep(0.0, 0.3, inside);
    return vec2(aside, 1.0) / max(funnel, 1e-6) + vec2(surge, 0.0);
}

// The slope of one port's ripples, and in z their height.
fn get_port_ripple(port: vec4f, position: vec2f) -> vec3f {
    let offset = position - port.xy;
    let distance = max(length(offset), 1e-4);
    // The share of a cycle since this ripple left the port with a slug.
    let age = port.z - distance / (RIPPLE_LENGTH * RIPPLES_PER_CYCLE);
    let envelope = (0.75 + 0.25 * cos(TAU * (age - 0.15))) * smoothstep(0.1, 0.34, distance) * exp(-distance / RIPPLE_REACH);
    return vec3(offset * (RIPPLE_SLOPE / distance), 2.8) * (port.w * envelope * sin(TAU * RIPPLES_PER_CYCLE * age));
}

// `rest_normal` is the normal of the surface at rest, in the pool's axes.
fn get_agitation(shape: PoolShape, pool: Pool, point: PoolPoint, rest_normal: vec3f) -> Agitation {
    let position = point.position / pool.unit;
    let time = TAU * shape.churn;
    let shift = TAU * shape.key;
    let top = smoothstep(0.35, 0.8, rest_normal.z) * ramp(-0.3, 0.0, point.depth / pool.unit);
    let stirred = stir_position(shape, position.xy, point.radial_share);

    // Signed, so that the lines of an inflow continue into those of an outflow.
    let weights = shape.outflows * shape.necks * shape.necks / (dot(shape.necks, shape.necks) + 1e-4);
    let streams = mat3x2(
        get_port_stream(shape.ripples[0], shape.necks.x, stirred, shape.radius),
        get_port_stream(shape.ripples[1], shape.necks.y, stirred, shape.radius),
        get_port_stream(shape.ripples[2], shape.necks.z, stirred, shape.radius),
    );
    let ripple = get_port_ripple(shape.ripples[0], position.xy) + get_port_ripple(shape.ripples[1], position.xy) + get_port_ripple(shape.ripples[2], position.xy);

    let dome = DOME_SLOPE * position.xy / shape.radius * min(point.radial_share, 1.0);
    let heave = HEAVE_SLOPE * sin(vec2(dot(position.xy, vec2(6.1, 3.3)) + 17.0 * time + shift, dot(position.xy, vec2(-2.7, 7.3)) - 13.0 * time + 3.0 * shift));
    // The wall of a vessel heaves too, or it would look like a tin.
    let depth = shape.wall.y - position.z;
    let wall_heave = WALL_SLOPE * smoothstep(0.0, 0.08, min(depth, shape.wall.y - shape.wall.x)) * sin(14.0 * depth - 31.0 * time + dot(position.xy, vec2(7.0, 4.0)));
    let tilt = vec3((dome + heave + ripple.xy) * top + wall_heave * vec2(-rest_normal.y, rest_normal.x), 0.7 * wall_heave);
    return Agitation(normalize(rest_normal + tilt), (streams * weights).x, dot(abs(weights), vec3(1.0)), (1.7 * (streams * abs(weights)).y + 1.2 / shape.radius) / pool.unit, stirred, clamp(ripple.z * top, -2.0, 2.0));
}

// Under an even ceiling a ripple would hardly show, so its troughs are darker too.
fn get_ripple_sheen(agitation: Agitation) -> f32 {
    return 1.0 + 0.26 * (agitation.wave - 0.4 * abs(agitation.wave));
}
