// `Variation` of variation.rs, with its 64-bit arithmetic on pairs of words. The low word is x.

// The high word of the 64-bit product.
fn multiply_high(a: u32, b: u32) -> u32 {
    let cross_a = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let cross_b = (a & 0xffffu) * (b >> 16u) + (cross_a & 0xffffu);
    return (a >> 16u) * (b >> 16u) + (cross_a >> 16u) + (cross_b >> 16u);
}

fn multiply_wide(a: vec2u, b: vec2u) -> vec2u {
    return vec2(a.x * b.x, multiply_high(a.x, b.x) + a.x * b.y + a.y * b.x);
}

fn xor_shift(bits: vec2u, shift: u32) -> vec2u {
    return bits ^ vec2((bits.x >> shift) | (bits.y << (32u - shift)), bits.y >> shift);
}

// An independent variation for the part with this `index`.
fn derive_variation(variation: u32, index: i32) -> u32 {
    let multiplier = vec2(0x6659fd93u, 0xd6e8feb8u);
    let wide_index = bitcast<vec2u>(vec2(index, index >> 31u));
    var bits = vec2(0u, variation) ^ multiply_wide(wide_index, vec2(0x7f4a7c15u, 0x9e3779b9u));
    bits = multiply_wide(xor_shift(bits, 31u), multiplier);
    return multiply_wide(xor_shift(bits, 29u), multiplier).y;
}

// A number in [0, 1).
fn sample_unit(variation: u32, index: i32) -> f32 {
    return f32(derive_variation(variation, index) >> 8u) / 16777216.0;
}

// A number in [−1, 1).
fn sample_signed(variation: u32, index: i32) -> f32 {
    return sample_unit(variation, index) * 2.0 - 1.0;
}

// The weights of the four knots around `t` in a uniform cubic B-spline.
fn get_spline_weights(t: f32) -> vec4f {
    let s = 1.0 - t;
    return vec4(s * s * s / 6.0, 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), 2.0 / 3.0 - s * s * (1.0 - 0.5 * s), t * t * t / 6.0);
}

// Smooth noise, mostly within ±1, at the coordinate `origin + offset`.
fn sample_wave(variation: u32, origin: i32, offset: f32) -> f32 {
    let first_knot = origin + i32(floor(offset)) - 1;
    let knots = vec4(
        sample_signed(variation, first_knot),
        sample_signed(variation, first_knot + 1),
        sample_signed(variation, first_knot + 2),
        sample_signed(variation, first_knot + 3),
    );
    let swing = vec4(0.6, -0.6, 0.6, -0.6) * select(-1.0, 1.0, (first_knot & 1) == 0);
    return 1.4 * dot(get_spline_weights(fract(offset)), knots + swing);
}
