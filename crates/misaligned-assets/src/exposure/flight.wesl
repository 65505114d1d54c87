// The flight of anything that a plume carries: a mote, or a puff of haze.

import package::render::math::{TAU, ramp, rotate_about_axis};
import super::enclosure::confine_position;
import super::look::DustLook;
import super::noise::{hash, hash_to_vec3};
import super::records::{Birth, PERIOD, Plume, births};

// `SAMPLES_PER_LIFE` in history.rs.
const SAMPLES_PER_LIFE: f32 = 32.0;
// The rate at which the initial velocity decays.
const DRAG: f32 = 1.3;
const SOURCE_RADIUS: f32 = 0.13;

// Two axes in the ground, which do not turn with the root, and up.
fn get_ground_axes(up: vec3f) -> mat3x3f {
    let north = normalize(cross(up, select(vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), abs(up.x) > 0.9)));
    return mat3x3(cross(north, up), north, up);
}

// The inputs of `age` lives ago. `History::write_records` has the layout.
fn get_birth(plume: Plume, age: f32) -> Birth {
    if plume.history == 0u {
        return plume.current;
    }
    let newest_age = births[plume.history].amount;
    let samples = age * SAMPLES_PER_LIFE;
    let position = select(1.0 + samples - newest_age, samples / max(newest_age, 1e-6), samples < newest_age);
    let newer = births[plume.history + 1u + u32(position)];
    let older = births[plume.history + 2u + u32(position)];
    let t = fract(position);
    return Birth(mix(newer.position, older.position, t), mix(newer.amount, older.amount, t), mix(newer.wind, older.wind, t), mix(newer.emission, older.emission, t));
}

// The first of eight keys for the particle `index` in its life with this number.
fn get_particle_key(plume: Plume, index: u32, life_number: f32) -> u32 {
    return hash(plume.key + index * 64u + u32(life_number + PERIOD) % u32(PERIOD)) * 8u;
}

// One flight, in the ground's axes and from the head of the drift.
struct Flight {
    start: vec3f,
    // The displacement from the initial velocity alone.
    reach: vec3f,
    // The displacement from the wind in one life.
    wind: vec3f,
    // In lives.
    duration: f32,
    // The final offset from the line that motes follow.
    deviation: vec3f,
    // The further offset after its eddy has released it.
    fallout: vec3f,
    // The share of the flight by which its eddy is ahead, the eddy's axis, and its angle.
    lead: f32,
    axis: vec3f,
    angle: f32,
}

// Motes follow each other along a line. A row of eddies travels with them, and winds that line up
// into curls. `scatter` is 1 for a mote, and less for a puff, which stays near the middle.
fn create_flight(plume: Plume, axes: mat3x3f, look: DustLook, birth: Birth, birth_time: f32, key: u32, scatter: f32) -> Flight {
    let choice = hash_to_vec3(key);
    let jitter = hash_to_vec3(key + 1u);
    let offset = vec3(jitter.xy + fract(jitter.yx * 41.0) - 1.0, choice.y + fract(choice.y * 43.0) - 1.0) * scatter;
    let source = (birth.position - plume.drift_head) * axes;
    let wind = birth.wind * axes;

    let eddy_position = birth_time * look.eddy_count;
    let eddy_period = PERIOD * look.eddy_count;
    let eddy = hash_to_vec3(plume.key + u32((floor(eddy_position) + eddy_period) % eddy_period));
    // From −1 to 1 through the dust that the eddy holds.
    let in_eddy = 2.0 * fract(eddy_position) - 1.0;
    // Most stay close to the line, and a few deviate far.
    let looseness = jitter.z * jitter.z * jitter.z * jitter.z;

    var flight: Flight;
    flight.wind = wind * look.life;
    flight.lead = 0.5 * in_eddy / look.eddy_count;
    flight.axis = normalize(vec3(wind.y, -wind.x, 0.0) + (eddy - 0.5) * vec3(0.3, 0.3, 0.2) + 1e-4);
    let hand = select(-1.0, 1.0, fract(eddy.x * 37.0) < 0.65);
    flight.angle = look.eddy_angle * hand * (0.7 + 0.3 * eddy.z) * (1.0 - abs(in_eddy) * in_eddy * in_eddy) * (1.25 - 0.6 * abs(in_eddy)) * (1.0 - 0.6 * looseness);
    // The term along the axis makes an eddy a roll and not a thread.
    flight.deviation = (offset * (0.07 + 1.3 * looseness) + flight.axis * (0.35 * offset.x)) * look.spread;
    flight.fallout = offset.zxy * look.spread * vec3(2.4, 1.0, 1.3);
    if plume.is_burst != 0u {
        // Jets, one for each eddy, fill a dome.
        let angle = TAU * (fract(eddy_position) * 0.35 + fract(floor(eddy_position) * 0.618) + 0.3 * choice.x);
        let rise = choice.z * choice.z;
        let force = look.height * mix(0.25, 1.0, sqrt(jitter.z)) * mix(0.6, 1.0, scatter);
        flight.start = source + vec3(offset.xy * SOURCE_RADIUS, 0.0);
        flight.reach = force * vec3(vec2(cos(angle), sin(angle)) * 0.85 * sqrt(1.0 - rise * rise), 0.12 + 0.8 * rise);
        flight.duration = 0.92;
        flight.lead *= 0.3;
    } else if choice.z < 1.05 * sqrt(birth.emission) {
        // The source's direction and force oscillate.
        let beat = birth_time * (TAU / PERIOD);
        let lean = vec2(sin(beat * 131.0), sin(beat * 167.0 + 1.0));
        let force = (0.85 + 0.08 * lean.x) * mix(0.55, 1.0, birth.emission);
        flight.start = source + vec3(offset.xy * SOURCE_RADIUS, 0.0);
        flight.reach = vec3(0.35 * lean * look.spread, look.height * force);
        flight.duration = 0.92;
    } else {
        // It is lifted from the drift.
        let along = 0.05 + 0.45 * fract(jitter.z * 29.0);
        let on_drift = look.drift_size * vec2(along, offset.y * 0.55 * sqrt(along));
        let direction = (plume.drift_direction * axes).xy;
        flight.start = vec3(source.xy + direction * on_drift.x + vec2(-direction.y, direction.x) * on_drift.y, 0.0);
        flight.reach = vec3(0.0, 0.0, look.height * (0.06 + 0.42 * choice.y * choice.y));
        flight.duration = mix(0.9, mix(0.72, 0.92, choice.x), scatter);
        flight.wind *= 0.4;
    }
    return flight;
}

// The share of its flight that has passed at `age`. A burst starts fast.
fn get_progress(plume: Plume, flight: Flight, age: f32) -> f32 {
    let progress = saturate(age / flight.duration);
    return select(progress, 0.35 * progress / (0.06 + 0.94 * progress) + 0.65 * progress, plume.is_burst != 0u);
}

// The position from the initial velocity and the wind alone. `progress` runs from 0 to 1.
fn get_ballistic_position(flight: Flight, progress: f32) -> vec3f {
    let drag = 1.0 / (1.0 + DRAG * progress);
    let spent = 1.0 - drag * drag * drag;
    // The wind takes over as the velocity decays, and weakens near the ground.
    let late = progress * progress;
    let blown = progress - spent * (1.0 + 0.5 * spent) / (4.0 * DRAG) - 0.16 * late * late * progress;
    let thrown = vec3(flight.reach.xy * mix(spent, progress, 0.4), flight.reach.z * spent);
    return flight.start + thrown + flight.wind * (1.3 * max(blown, 0.0) * flight.duration);
}

// Lowers `position` to the ground as the flight ends, and converts it to the root's space.
fn settle_in_room(plume: Plume, axes: mat3x3f, position: vec3f, progress: f32) -> vec3f {
    let airborne = ramp(1.0, 0.45, progress);
    var settled = plume.drift_head + axes * vec3(position.xy, abs(position.z) * airborne);
    if plume.enclosure != 0u {
        let heading = (plume.current.wind * axes).xy;
        settled = axes * confine_position(plume.enclosure, plume.drift_head * axes + vec3(position.xy, abs(position.z)), heading / max(length(heading), 0.05), airborne);
    }
    return clamp(settled, plume.room_min, plume.room_max);
}

// The position of a puff, which is too large for the eddies.
fn get_puff_position(plume: Plume, axes: mat3x3f, flight: Flight, progress: f32) -> vec3f {
    return settle_in_room(plume, axes, get_ballistic_position(flight, progress) + flight.deviation * progress, progress);
}

fn get_mote_position(plume: Plume, axes: mat3x3f, flight: Flight, progress: f32) -> vec3f {
    let center = get_ballistic_position(flight, max(progress + flight.lead / flight.duration, 0.0));
    let growth = 1.5 * progress * (2.0 - progress);
    let arm = (get_ballistic_position(flight, progress) - center) * (1.0 + growth) + flight.deviation * growth;
    let angle = flight.angle * flight.duration * progress * smoothstep(0.0, 0.15, progress) * (1.4 - 0.7 * progress);
    let fallout = flight.fallout * (progress * smoothstep(0.45, 1.0, progress));
    return settle_in_room(plume, axes, center + rotate_about_axis(arm, flight.axis, angle) + fallout, progress);
}
