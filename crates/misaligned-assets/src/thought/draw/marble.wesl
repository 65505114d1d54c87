// Marbling. Each body gives a smooth coordinate across its bands, which selects the metals.

import package::render::math::{TAU, ramp};
import package::thought::shape::look::LiquidLook;

// `GRAIN_PERIOD` in profile.wesl. Every wave along a flow fits it a whole number of times.
const GRAIN_PERIOD: f32 = 64.0;

// A pool has less gunmetal than a flow. Thin, dark veins would make it look like stone.
const POOL_METALS: vec2f = vec2(1.0, 0.45);

// The lane in which the two paths of the sheet part, and the half-width of the vein there.
const PARTING_LANE: f32 = 0.3;
const PARTING_WIDTH: f32 = 0.2;

// `grain` travels with the liquid, and `lane` runs from −1 to 1 across it.
fn get_flow_bands(look: LiquidLook, grain: f32, lane: f32) -> f32 {
    let along = grain * (TAU / GRAIN_PERIOD);
    let slow = sin(along * 19.0);
    return 0.95 * lane + look.wander * (
        0.6 * slow + 0.24 * sin(along * 71.0 + 1.4 * lane + slow) + 0.06 * sin(along * 163.0 - 2.2 * lane)
    );
}

// The first three parameters are those of an `Agitation`.
fn get_pool_bands(stirred: vec2f, stream: f32, stream_weight: f32, churn: f32, key: f32) -> f32 {
    let angle = TAU * (key + 2.0 * churn);
    let across = dot(stirred, vec2(cos(angle), sin(angle)));
    // Where the two terms cancelled, a band would spread into a patch.
    return 1.7 * stream + (1.5 - 1.1 * stream_weight) * across * exp(-0.8 * dot(stirred, stirred)) + 3.0 * key + 0.55 * sin(13.0 * TAU * churn);
}

// The coverage of a line at `x` = 0, filtered by the pixel's width in `x`.
fn get_line_coverage(x: f32, half_width: f32, pixel: f32) -> f32 {
    let blurred = half_width + pixel;
    return ramp(blurred, 0.0, abs(x)) * half_width / blurred;
}

// The mean of `get_metals` over all bands.
fn get_mean_metals(look: LiquidLook) -> vec2f {
    return vec2(0.55, 0.14 * look.marbling) * look.marbling;
}

// The shares of silver and gunmetal. `pixel` is the change in `bands` across a pixel.
fn get_metals(look: LiquidLook, bands: f32, pixel: f32) -> vec2f {
    let broad = sin(bands * 4.1) + 0.45 * sin(bands * 9.7 + 1.0);
    let edge = 1.55 - 1.7 * look.marbling;
    let silver = smoothstep(edge - 0.22 - 2.5 * pixel, edge + 0.2 + 2.5 * pixel, broad);
    // Gunmetal lies in the middle of a silver band. As its outline it would look like agate.
    let middle = smoothstep(edge + 0.35 - 2.5 * pixel, edge + 0.95 + 2.5 * pixel, broad);
    return mix(vec2(silver, 0.85 * middle), get_mean_metals(look), smoothstep(0.08, 0.4, pixel));
}

fn get_flow_metals(look: LiquidLook, grain: f32, lane: f32, vein: f32) -> vec2f {
    let parting = abs(vein) * get_line_coverage(lane - PARTING_LANE * sign(vein), PARTING_WIDTH * abs(vein) + 1e-4, fwidth(lane));
    let bands = get_flow_bands(look, grain, lane);
    return max(get_metals(look, bands, fwidth(bands)), vec2(saturate(1.6 * parting), 0.85 * parting * parting));
}

fn get_marble_color(look: LiquidLook, ivory: vec3f, metals: vec2f) -> vec3f {
    let shares = saturate(metals * min(vec2(4.0, 2.0) * look.marbling, vec2(1.0)));
    return mix(mix(ivory, look.silver, shares.x), look.gunmetal, shares.y);
}
