// The buffer that motes accumulate in. Integer sums and maxima do not depend on the order of threads.
//
// A *cell* is a pixel, a *tile* is a square of cells, and a *region* is a square of tiles. A mote is
// one of four *facets*, by the direction that it faces. The buffer has:
//
// 1. The count of large motes.
// 2. For each tile and facet, the depth and the cell of its nearest mote. Light is sampled there.
// 3. For each cell, the optical depth of all its motes, and the attributes of the nearest one.

import super::view::dust_view;

// The cells along the side of a tile and of a region. view_uniform.rs has the same constants.
const TILE_SIZE: u32 = 8u;
const REGION_SIZE: u32 = 32u;
const FACET_COUNT: u32 = 4u;
const MAX_DEPTH_CODE: f32 = 65535.0;
// The fixed-point unit of optical depth.
const OPTICAL_DEPTH_ONE: f32 = 4096.0;

@if(COMPUTE)
@group(constants::EFFECT_GROUP) @binding(26) var<storage, read_write> splats: array<atomic<u32>>;
@else
@group(constants::EFFECT_GROUP) @binding(26) var<storage> splats: array<u32>;

struct SplatAttributes {
    view_depth: f32,
    look: u32,
    tone: f32,
    facet: u32,
}

fn get_tile_counts() -> vec2u {
    return dust_view.region_counts * (REGION_SIZE / TILE_SIZE);
}

fn get_light_sample_address(tile: vec2u, facet: u32) -> u32 {
    return 1u + FACET_COUNT * (tile.y * get_tile_counts().x + tile.x) + facet;
}

fn get_cell_address(cell: vec2u) -> u32 {
    return get_light_sample_address(vec2(0u, get_tile_counts().y), 0u) + 2u * (cell.y * dust_view.cell_counts.x + cell.x);
}

fn get_facet(normal: vec3f) -> u32 {
    return u32(normal.x > 0.0) + 2u * u32(normal.z > 0.0);
}

// From the top bit: 16 of depth, with the nearest greatest; 8 of look; 6 of tone; 2 of facet.
fn encode_attributes(attributes: SplatAttributes) -> u32 {
    let encoding = dust_view.depth_encoding;
    let depth_code = min(log2(1.0 + max(attributes.view_depth - encoding.x, 0.0) / encoding.y) * encoding.z, MAX_DEPTH_CODE);
    return ((u32(MAX_DEPTH_CODE) - u32(depth_code)) << 16u) | (attributes.look << 8u) | (u32(attributes.tone * 63.0 + 0.5) << 2u) | attributes.facet;
}

fn decode_attributes(bits: u32) -> SplatAttributes {
    let encoding = dust_view.depth_encoding;
    let view_depth = encoding.x + encoding.y * (exp2((MAX_DEPTH_CODE - f32(bits >> 16u)) / encoding.z) - 1.0);
    return SplatAttributes(view_depth, (bits >> 8u) & 255u, f32((bits >> 2u) & 63u) / 63.0, bits % FACET_COUNT);
}

// The depth of encoded `attributes`, and the position of `cell` in its tile. It is never 0.
fn encode_light_sample(attributes: u32, cell: vec2u) -> u32 {
    return (attributes & 0xffff0000u) | (TILE_SIZE * TILE_SIZE + cell.y % TILE_SIZE * TILE_SIZE + cell.x % TILE_SIZE);
}

fn decode_light_sample_cell(bits: u32, tile: vec2u) -> vec2u {
    return tile * TILE_SIZE + vec2(bits, bits / TILE_SIZE) % TILE_SIZE;
}
