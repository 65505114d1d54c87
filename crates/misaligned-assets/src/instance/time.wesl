// Times and phases whose precision does not depend on their magnitude. See time.rs.

import super::variation::multiply_high;

const FIXED_POINT_ONE: f32 = 4294967296.0;

struct Time {
    seconds: u32,
    fraction: f32,
}

// Both members are 32.32 fixed-point numbers, with the fraction in x.
struct Phase {
    base: vec2u,
    frequency: vec2u,
}

struct Cycles {
    whole: i32,
    fraction: f32,
}

fn subtract_times(later: Time, earlier: Time) -> f32 {
    return f32(bitcast<i32>(later.seconds - earlier.seconds)) + (later.fraction - earlier.fraction);
}

fn evaluate_phase(phase: Phase, time: Time) -> Cycles {
    let low = phase.base.x + phase.frequency.x * time.seconds;
    let carry = u32(low < phase.base.x);
    let high = phase.base.y + phase.frequency.y * time.seconds + multiply_high(phase.frequency.x, time.seconds) + carry;
    let frequency = f32(bitcast<i32>(phase.frequency.y)) + f32(phase.frequency.x) / FIXED_POINT_ONE;
    let remainder = f32(low) / FIXED_POINT_ONE + frequency * time.fraction;
    return Cycles(bitcast<i32>(high) + i32(floor(remainder)), fract(remainder));
}
