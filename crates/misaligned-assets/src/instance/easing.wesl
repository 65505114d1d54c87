// Evaluates an `Eased` of easing.rs.

import super::time::{Time, subtract_times};

// `ARRIVAL` in easing.rs.
const ARRIVAL: f32 = 14.0;

struct Eased {
    gap: vec4f,
    velocity: vec4f,
    goal: vec4f,
    start: Time,
    stiffness: f32,
}

fn evaluate_eased(eased: Eased, real_time: Time) -> vec4f {
    let t = subtract_times(real_time, eased.start) * eased.stiffness;
    let gap = (eased.gap + (eased.velocity + eased.gap) * t) * exp(-t);
    return select(eased.goal + gap, eased.goal, t >= ARRIVAL);
}
