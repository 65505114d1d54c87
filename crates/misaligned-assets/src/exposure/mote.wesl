// A mote: one tumbling, matte triangle.

import package::render::math::{TAU, ramp};
import super::flight::{create_flight, get_birth, get_mote_position, get_particle_key, get_progress};
import super::look::DustLook;
import super::noise::hash_to_vec3;
import super::records::Plume;

// The last share of a plume's motes, which shrink as its level thins them out.
const THINNING: f32 = 0.25;
// The lives in which a burst throws out its motes.
const BURST_DURATION: f32 = 0.02;
// The range of the heights that settled motes lie at.
const REST_HEIGHTS: vec2f = vec2(0.002, 0.007);

// Positions are in the root's space.
struct Mote {
    corners: mat3x3f,
    normal: vec3f,
    // 0 if it is not drawn.
    size: f32,
    // From 0 to 1 over the colours that motes have.
    tone: f32,
}

fn get_corner_offset(key: u32, corner: u32, hinge: vec3f, flap: vec3f) -> vec3f {
    let jitter = hash_to_vec3(key + 4u + corner);
    let angle = TAU * (f32(corner) + 0.6 * jitter.x) / 3.0;
    return (hinge * cos(angle) + flap * sin(angle)) * (0.55 + 0.9 * jitter.y);
}

fn evaluate_mote(plume: Plume, axes: mat3x3f, look: DustLook, index: u32) -> Mote {
    // The golden ratio spreads the births of any number of motes evenly through a life.
    let birth_phase = f32((index * 0x9e3779b9u) >> 8u) / 16777216.0;
    let is_burst = plume.is_burst != 0u;
    let life_number = select(floor(plume.time - birth_phase), 0.0, is_burst);
    let age = plume.time - birth_phase * select(1.0, BURST_DURATION, is_burst) - life_number;
    let birth = get_birth(plume, age);
    let count = birth.amount * plume.population;
    var mote: Mote;
    if f32(index) >= count || age < 0.0 || age > 1.0 {
        return mote;
    }

    let key = get_particle_key(plume, index, life_number);
    let flight = create_flight(plume, axes, look, birth, life_number + birth_phase, key, 1.0);
    let progress = get_progress(plume, flight, age);
    let traits = hash_to_vec3(key + 2u);
    let spin = hash_to_vec3(key + 3u);

    // It grows out of the source, and once it has settled it shrinks into the drift.
    let presence = smoothstep(0.0, 0.004, age) * ramp(1.0, flight.duration, age) * saturate((1.0 - f32(index) / count) / THINNING);
    let rarity = saturate(16.0 * traits.x - 15.0);
    mote.size = look.mote_size * (0.72 + 0.7 * traits.x * traits.x + 1.3 * rarity * rarity) * plume.growth * presence;
    mote.tone = traits.y * traits.y;

    // It turns about a level axis, ever more slowly, and comes to lie flat.
    let heading = TAU * spin.x + 3.0 * (spin.z - 0.5) * (1.0 - progress);
    let hinge = axes * vec3(cos(heading), sin(heading), 0.0);
    let turns = look.tumble * look.life * flight.duration * (0.3 + spin.y) * (1.0 - progress) * (1.0 - 0.4 * progress);
    let flap = cross(plume.up, hinge) * cos(TAU * turns) + plume.up * sin(TAU * turns);
    mote.normal = cross(hinge, flap);

    let center = get_mote_position(plume, axes, flight, progress);
    // One corner of some motes lags behind, so a trail is as long as its mote is fast.
    var trailing = center;
    if traits.z > 0.8 {
        let lag = look.trails * presence * (1.0 - 0.7 * traits.x) / look.life;
        trailing = get_mote_position(plume, axes, flight, get_progress(plume, flight, age - lag));
    }
    let lift = plume.up * mix(REST_HEIGHTS.x, REST_HEIGHTS.y, spin.y);
    mote.corners = mat3x3(
        trailing + lift + get_corner_offset(key, 0u, hinge, flap) * mote.size,
        center + lift + get_corner_offset(key, 1u, hinge, flap) * mote.size,
        center + lift + get_corner_offset(key, 2u, hinge, flap) * mote.size,
    );
    return mote;
}
