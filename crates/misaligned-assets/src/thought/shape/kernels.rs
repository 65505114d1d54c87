//! The buffers and the kernels that shape the liquid.

use bevy::render::render_resource::ShaderStages;

use crate::render::specs::{
    Bindings,
    BufferKind::{Input, Output, Uniform},
    BufferSpec, COUNTERS, FRAME, ITEMS, KernelSpec, ROOTS, VIEWS,
};

/// The sizes in bytes of the records that only shaders define.
pub(crate) const POOL_SHAPE_BYTES: u64 = 256;
pub(crate) const FLOW_BYTES: u64 = 240;
pub(crate) const TILE_JOB_BYTES: u64 = 80;
pub(crate) const RING_BYTES: u64 = 160;
pub(crate) const STATION_SAMPLE_BYTES: u64 = 64;
pub(crate) const PLAIN_RING_BYTES: u64 = 32;

pub(crate) static LIQUID: BufferSpec = BufferSpec::new("liquid uniform", 15, Uniform(0));
pub(crate) static LOOKS: BufferSpec = BufferSpec::new("liquid looks", 16, Uniform(256 * 112));
pub(crate) static LOOK_TABLES: BufferSpec = BufferSpec::new("liquid look tables", 17, Input);
pub(crate) static SPANS: BufferSpec = BufferSpec::new("route spans", 18, Input);
pub(crate) static POOL_RECORDS: BufferSpec = BufferSpec::new("pool records", 19, Input);
pub(crate) static FLOW_RECORDS: BufferSpec = BufferSpec::new("flow records", 20, Input);
pub(crate) static TILE_FLOWS: BufferSpec = BufferSpec::new("tile flows", 21, Input);
pub(crate) static POOL_SHAPES: BufferSpec = BufferSpec::new("pool shapes", 22, Output);
pub(crate) static FLOWS: BufferSpec = BufferSpec::new("flows", 23, Output);
pub(crate) static JOBS: BufferSpec = BufferSpec::new("tile jobs", 25, Output);
pub(crate) static JOB_DISPATCH: BufferSpec = BufferSpec::new("tile job dispatch", 26, Output);
pub(crate) static RINGS: BufferSpec = BufferSpec::new("rings", 27, Output);
pub(crate) static PLAIN_RINGS: BufferSpec = BufferSpec::new("plain rings", 28, Output);

pub(crate) static STATIONS: BufferSpec = BufferSpec::new("stations", 29, Input);
pub(crate) static STATION_SAMPLES: BufferSpec = BufferSpec::new("station samples", 30, Output);
pub(crate) static GROUND_GRIDS: BufferSpec = BufferSpec::new("ground grids", 31, Input);

pub(crate) static SHAPE_POOLS: KernelSpec = KernelSpec {
    shader: "thought/shape/pools.wesl",
    entry_point: "shape_pools",
    bindings: &Bindings(&[(
        ShaderStages::COMPUTE,
        &[
            &FRAME,
            &VIEWS,
            &LIQUID,
            &LOOKS,
            &ROOTS,
            &ITEMS,
            &SPANS,
            &POOL_RECORDS,
            &FLOW_RECORDS,
            &POOL_SHAPES,
        ],
    )]),
};

pub(crate) static SHAPE_FLOWS: KernelSpec = KernelSpec {
    shader: "thought/shape/flows.wesl",
    entry_point: "shape_flows",
    bindings: &Bindings(&[(
        ShaderStages::COMPUTE,
        &[
            &FRAME,
            &LIQUID,
            &LOOKS,
            &ROOTS,
            &LOOK_TABLES,
            &SPANS,
            &FLOW_RECORDS,
            &POOL_SHAPES,
            &FLOWS,
            &JOB_DISPATCH,
        ],
    )]),
};

pub(crate) static CLASSIFY_TILES: KernelSpec = KernelSpec {
    shader: "thought/shape/tiles.wesl",
    entry_point: "classify_tiles",
    bindings: &Bindings(&[(
        ShaderStages::COMPUTE,
        &[
            &FRAME,
            &VIEWS,
            &LIQUID,
            &LOOKS,
            &ITEMS,
            &COUNTERS,
            &LOOK_TABLES,
            &SPANS,
            &TILE_FLOWS,
            &FLOWS,
            &STATIONS,
            &JOBS,
            &JOB_DISPATCH,
            &PLAIN_RINGS,
        ],
    )]),
};

static JOB_BINDINGS: Bindings = Bindings(&[(
    ShaderStages::COMPUTE,
    &[
        &FRAME,
        &LIQUID,
        &LOOKS,
        &ITEMS,
        &COUNTERS,
        &LOOK_TABLES,
        &SPANS,
        &TILE_FLOWS,
        &POOL_SHAPES,
        &FLOWS,
        &JOBS,
        &RINGS,
    ],
)]);

pub(crate) static GENERATE_RINGS: KernelSpec = KernelSpec {
    shader: "thought/shape/rings.wesl",
    entry_point: "generate_rings",
    bindings: &JOB_BINDINGS,
};

pub(crate) static LIMIT_CASTER_SLOPES: KernelSpec = KernelSpec {
    shader: "thought/shape/casters.wesl",
    entry_point: "limit_caster_slopes",
    bindings: &JOB_BINDINGS,
};

pub(crate) static SAMPLE_STATIONS: KernelSpec = KernelSpec {
    shader: "thought/shape/station_samples.wesl",
    entry_point: "sample_stations",
    bindings: &Bindings(&[(
        ShaderStages::COMPUTE,
        &[
            &FRAME,
            &LIQUID,
            &LOOKS,
            &ITEMS,
            &SPANS,
            &FLOWS,
            &JOBS,
            &RINGS,
            &STATIONS,
            &STATION_SAMPLES,
        ],
    )]),
};
