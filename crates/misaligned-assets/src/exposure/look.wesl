// The rows of `look_rows.rs`.

// `DustLookRecord`.
struct DustLook {
    haze_color: vec3f,
    haze: f32,
    mote_size: f32,
    life: f32,
    height: f32,
    spread: f32,
    // The eddies that leave the source in one life, and the angle that one turns by.
    eddy_count: f32,
    eddy_angle: f32,
    tumble: f32,
    trails: f32,
    drift_size: vec2f,
    streaks: f32,
    // The total area of the close motes at amount 1.
    mote_area: f32,
}

// Each look's table has samples of its colours in xyz, and of `drift_growth` in w.
const TABLE_LENGTH: u32 = 101u;

@group(constants::EFFECT_GROUP) @binding(16) var<uniform> dust_looks: array<DustLook, 256>;
@group(constants::EFFECT_GROUP) @binding(17) var<storage> look_tables: array<vec4f>;

// The albedo of dust, from the darkest at `tone` 0 to the lightest at 1.
fn sample_dust_color(look_index: u32, tone: f32) -> vec3f {
    return look_tables[look_index * TABLE_LENGTH + u32(saturate(tone) * f32(TABLE_LENGTH - 1u) + 0.5)].rgb;
}

fn sample_drift_growth(look_index: u32, residue: f32) -> f32 {
    let position = residue * f32(TABLE_LENGTH - 1u);
    let index = min(u32(position), TABLE_LENGTH - 2u);
    let address = look_index * TABLE_LENGTH + index;
    return mix(look_tables[address].w, look_tables[address + 1u].w, position - f32(index));
}
