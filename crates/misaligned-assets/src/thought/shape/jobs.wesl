// The tiles that are waiting for rings. Their order varies from run to run, and affects no pixel.

import package::render::items::counters;
import super::profile::Tile;

// Indices into `counters.allocators`.
const JOB_ALLOCATOR: u32 = 0u;
const RING_ALLOCATOR: u32 = 1u;
const PLAIN_RING_ALLOCATOR: u32 = 2u;

struct TileJob {
    tile: Tile,
    flow: u32,
    slot: u32,
}

@group(constants::EFFECT_GROUP) @binding(25) var<storage, read_write> jobs: array<TileJob>;
// The indirect arguments that dispatch one workgroup for each job.
@group(constants::EFFECT_GROUP) @binding(26) var<storage, read_write> job_dispatch: array<atomic<u32>, 3>;
// For each tile slot, the index of its flow.
@group(constants::EFFECT_GROUP) @binding(21) var<storage> tile_flows: array<u32>;

// WebGPU's limit on the workgroups of a dispatch.
const MAX_JOBS: u32 = 65535u;

fn reset_jobs() {
    atomicStore(&job_dispatch[0], 0u);
    atomicStore(&job_dispatch[1], 1u);
    atomicStore(&job_dispatch[2], 1u);
}

// Returns whether there was capacity for `job`.
fn push_job(job: TileJob) -> bool {
    let index = atomicAdd(&counters.allocators[JOB_ALLOCATOR], 1u);
    let fits = index < min(arrayLength(&jobs), MAX_JOBS);
    if fits {
        jobs[index] = job;
        atomicMax(&job_dispatch[0], index + 1u);
    }
    return fits;
}
