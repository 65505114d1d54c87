// The draw items that effects write. An item is a run of records, the bin whose meshes draw them,
// and one visibility bit for each view.

import super::frame::frame;

// The words before an item's visibility bits.
const ITEM_HEADER: u32 = 2u;

// `DeviceCounters` in readback.rs.
struct Counters {
    list_length: atomic<u32>,
    triangle_count: atomic<u32>,
    has_overflowed: atomic<u32>,
    // For the effects, to allocate their own records with.
    allocators: array<atomic<u32>, 3>,
}

struct Item {
    bin: u32,
    first: u32,
    // In segments for a tube, and otherwise 1. An item with 0 is not drawn.
    count: u32,
}

@group(constants::EFFECT_GROUP) @binding(3) var<storage, read_write> items: array<u32>;
@group(constants::EFFECT_GROUP) @binding(4) var<storage, read_write> counters: Counters;

fn write_item(index: u32, item: Item) {
    items[index * frame.item_stride] = (item.bin << 16u) | item.count;
    items[index * frame.item_stride + 1u] = item.first;
}

fn read_item(index: u32) -> Item {
    let header = items[index * frame.item_stride];
    return Item(header >> 16u, items[index * frame.item_stride + 1u], header & 0xffffu);
}

fn is_item_visible(index: u32, view_index: u32) -> bool {
    return (items[index * frame.item_stride + ITEM_HEADER + view_index / 32u] & (1u << (view_index % 32u))) != 0u;
}

// Records that a buffer was too small for this frame.
fn report_overflow() {
    atomicStore(&counters.has_overflowed, 1u);
}
