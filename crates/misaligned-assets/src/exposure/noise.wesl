fn hash(key: u32) -> u32 {
    var bits = (key ^ (key >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Three numbers in [0, 1).
fn hash_to_vec3(key: u32) -> vec3f {
    return vec3f((vec3(hash(key)) >> vec3(0u, 11u, 22u)) & vec3(2047u, 2047u, 1023u)) / vec3(2048.0, 2048.0, 1024.0);
}

fn get_cell_key(cell: vec2f, key: u32) -> u32 {
    let index = bitcast<vec2u>(vec2i(cell));
    return index.x * 0x9e3779b1u + index.y * 0x85ebca77u + key;
}

// Value noise from −1 to 1, with one lattice point for each unit.
fn sample_noise(point: vec2f, key: u32) -> f32 {
    let cell = floor(point);
    let t = smoothstep(vec2(0.0), vec2(1.0), point - cell);
    var bits = vec4(get_cell_key(cell, key)) + vec4(0u, 0x9e3779b1u, 0x85ebca77u, 0x24234428u);
    bits = (bits ^ (bits >> vec4(15u))) * 0x846ca68bu;
    bits = (bits ^ (bits >> vec4(13u))) * 0x7feb352du;
    let corners = vec4f(bits >> vec4(16u)) / 32768.0 - 1.0;
    let rows = mix(corners.xz, corners.yw, t.x);
    return mix(rows.x, rows.y, t.y);
}
