// The texture of lit haze colours. Each plume has a run of texels, along its mean path.

// `PROBES_PER_PLUME` and `PROBE_TEXTURE_WIDTH` in views.rs.
const PROBES_PER_PLUME: u32 = 4u;
const PROBE_TEXTURE_WIDTH: u32 = 256u;
// The shares of a flight at which the first and the last probe lie.
const PROBE_RANGE: vec2f = vec2(0.08, 0.74);

fn get_probe_texel(plume_index: u32, probe: u32) -> vec2u {
    let index = plume_index * PROBES_PER_PLUME + probe;
    return vec2(index % PROBE_TEXTURE_WIDTH, index / PROBE_TEXTURE_WIDTH);
}
