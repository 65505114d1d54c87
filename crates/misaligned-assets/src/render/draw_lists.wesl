// Turns the draw items into one list of entries for each view and bin, and indirect arguments.
//
// A list is in the order of the items, which a prefix sum over blocks of items preserves. Only the
// position of a whole list in the buffer is allocated atomically, and that affects no pixel.

import super::frame::frame;
import super::items::{counters, is_item_visible, read_item, report_overflow};

const THREAD_COUNT: u32 = 64u;
// Lists start at multiples of this many entries. Every batch size divides it.
const LIST_ALIGNMENT: u32 = 64u;
const NO_LIST: u32 = 0xffffffffu;

// `DrawRecord` in kernels.rs.
struct DrawRecord {
    bin: u32,
    first_index: u32,
    index_count: u32,
    batch_size: u32,
}

struct IndirectArguments {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

// For each bin, the most segments in one entry.
@group(constants::EFFECT_GROUP) @binding(5) var<storage> strip_lengths: array<u32>;
@group(constants::EFFECT_GROUP) @binding(6) var<storage> draws: array<DrawRecord>;
// For each view, bin and block: an entry count, and after `allocate_lists` an offset in `entries`.
@group(constants::EFFECT_GROUP) @binding(7) var<storage, read_write> block_offsets: array<u32>;
@group(constants::EFFECT_GROUP) @binding(8) var<storage, read_write> entries: array<u32>;
@group(constants::EFFECT_GROUP) @binding(9) var<storage, read_write> arguments: array<IndirectArguments>;

var<workgroup> thread_totals: array<u32, THREAD_COUNT>;
var<workgroup> list_start: u32;

fn get_block_address(view_index: u32, bin: u32, block: u32) -> u32 {
    return (view_index * frame.bin_count + bin) * frame.block_count + block;
}

fn divide_up(a: u32, b: u32) -> u32 {
    return (a + b - 1u) / b;
}

@compute @workgroup_size(THREAD_COUNT)
fn count_entries(@builtin(global_invocation_id) id: vec3u) {
    let block = id.x;
    if block >= frame.block_count {
        return;
    }
    for (var bin = 0u; bin < frame.bin_count; bin++) {
        block_offsets[get_block_address(id.y, bin, block)] = 0u;
    }
    for (var index = block * frame.block_size; index < min((block + 1u) * frame.block_size, frame.item_count); index++) {
        if is_item_visible(index, id.y) {
            let item = read_item(index);
            block_offsets[get_block_address(id.y, item.bin, block)] += divide_up(item.count, strip_lengths[item.bin]);
        }
    }
}

// Reserves `entry_count` entries, and writes the arguments of the bin's draws. Returns the offset.
fn allocate_list(view_index: u32, bin: u32, entry_count: u32) -> u32 {
    let padded_count = divide_up(entry_count, LIST_ALIGNMENT) * LIST_ALIGNMENT;
    let start = atomicAdd(&counters.list_length, padded_count);
    let fits = start + padded_count <= arrayLength(&entries);
    if !fits {
        report_overflow();
    }
    let drawn_count = select(0u, entry_count, fits);
    for (var index = 0u; index < frame.draw_count; index++) {
        if draws[index].bin == bin {
            let draw = draws[index];
            arguments[view_index * frame.draw_count + index] =
                IndirectArguments(draw.index_count, divide_up(drawn_count, draw.batch_size), draw.first_index, 0u, start / draw.batch_size);
            if view_index < frame.camera_count {
                atomicAdd(&counters.triangle_count, drawn_count * (draw.index_count / (3u * draw.batch_size)));
            }
        }
    }
    for (var index = drawn_count; fits && index < padded_count; index++) {
        entries[start + index] = 0u;
    }
    return select(NO_LIST, start, fits);
}

// One workgroup for each bin and view.
@compute @workgroup_size(THREAD_COUNT)
fn allocate_lists(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let blocks_per_thread = divide_up(frame.block_count, THREAD_COUNT);
    let first = get_block_address(group.y, group.x, min(thread * blocks_per_thread, frame.block_count));
    let end = get_block_address(group.y, group.x, min((thread + 1u) * blocks_per_thread, frame.block_count));
    var total = 0u;
    for (var address = first; address < end; address++) {
        total += block_offsets[address];
    }
    thread_totals[thread] = total;
    workgroupBarrier();

    if thread == 0u {
        var sum = 0u;
        for (var index = 0u; index < THREAD_COUNT; index++) {
            let count = thread_totals[index];
            thread_totals[index] = sum;
            sum += count;
        }
        list_start = allocate_list(group.y, group.x, sum);
    }
    workgroupBarrier();

    let start = list_start;
    var offset = start + thread_totals[thread];
    for (var address = first; address < end; address++) {
        let count = block_offsets[address];
        block_offsets[address] = select(offset, NO_LIST, start == NO_LIST);
        offset += count;
    }
}

@compute @workgroup_size(THREAD_COUNT)
fn write_entries(@builtin(global_invocation_id) id: vec3u) {
    let block = id.x;
    for (var index = block * frame.block_size; index < min((block + 1u) * frame.block_size, frame.item_count); index++) {
        if !is_item_visible(index, id.y) {
            continue;
        }
        let item = read_item(index);
        let address = get_block_address(id.y, item.bin, block);
        var offset = block_offsets[address];
        let strip_length = strip_lengths[item.bin];
        for (var segment = 0u; segment < item.count && offset != NO_LIST; segment += strip_length) {
            // `read_entry` in vertex.wesl decodes it.
            entries[offset] = ((item.first + segment) << 5u) | min(strip_length, item.count - segment);
            offset++;
        }
        block_offsets[address] = offset;
    }
}
