// Limits the slopes of the outline that casts a tube's contact shadow. One workgroup for each tile.

import package::render::items::{Item, read_item};
import super::jobs::{jobs, tile_flows};
import super::records::{FAR, liquid};
import super::ring::{CASTER_SLOPES, rings};

const THREAD_COUNT: u32 = 32u;
// No ring affects the shadow of another beyond this distance.
const MAX_DISTANCE: f32 = 1.0;

// The rings of the tile in `slot` if it continues the tube of `own`, and otherwise none.
fn get_neighbour(own: Item, flow: u32, slot: u32) -> Item {
    if slot >= liquid.tile_count || tile_flows[slot] != flow {
        return Item();
    }
    let item = read_item(liquid.first_tile_item + slot);
    return Item(item.bin, item.first, select(0u, item.count, item.bin == own.bin));
}

@compute @workgroup_size(THREAD_COUNT)
fn limit_caster_slopes(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = jobs[group.x];
    let own = read_item(liquid.first_tile_item + job.slot);
    let has_shadow = job.tile.grade < FAR && job.tile.baked_strain == 0.0 && any(job.tile.contact > vec2(0.0)) && own.count > 0u;
    let previous = get_neighbour(own, job.flow, job.slot - 1u);
    let next = get_neighbour(own, job.flow, job.slot + 1u);

    for (var index = thread; has_shadow && index <= own.count; index += THREAD_COUNT) {
        let center = rings[own.first + index].center;
        var caster = rings[own.first + index].raw_caster;
        for (var side = -1; side <= 1; side += 2) {
            // The maximum is smooth, so steps that grow geometrically come close to it.
            var gap = 0.0;
            for (var step = 1; gap < MAX_DISTANCE; step += max(step / 3, 1)) {
                let position = i32(index) + side * step;
                if position < -i32(previous.count) || position > i32(own.count + next.count) {
                    break;
                }
                var other = i32(own.first) + position;
                if position < 0 {
                    other = i32(previous.first + previous.count) + position;
                } else if position > i32(own.count) {
                    other = i32(next.first) + position - i32(own.count);
                }
                gap = distance(center, rings[other].center);
                caster = max(caster, rings[other].raw_caster - CASTER_SLOPES * gap);
            }
        }
        rings[own.first + index].caster = caster;
    }
}
