// Frustum culling for every view, and the level of detail.

import super::frame::{ROOT_CASTS_SHADOWS, ROOT_IS_VISIBLE, frame};
import super::items::{ITEM_HEADER, items};
import super::math::{HUGE, ramp};

// `CullingView` in views.rs. Cameras come before shadow views.
struct CullingView {
    planes: array<vec4f, 10>,
    layer_classes: array<vec4u, 2>,
    eye: vec3f,
    // The LOD distance of a point is `zoom` times its distance from `eye`, plus `lod_offset`.
    zoom: f32,
    lod_offset: f32,
    plane_count: u32,
}

@group(constants::EFFECT_GROUP) @binding(2) var<uniform> views: array<CullingView, 256>;

// The members of a `Root` that culling reads.
struct Placement {
    origin: vec3f,
    scale: f32,
    layer_class: u32,
    flags: u32,
}

// A box in a root's space.
struct Bounds {
    center: vec3f,
    half_extents: vec3f,
}

struct Visibility {
    in_any_view: bool,
    in_camera: bool,
}

fn is_on_layers(view_index: u32, layer_class: u32) -> bool {
    let word = views[view_index].layer_classes[layer_class / 128u][layer_class / 32u % 4u];
    return (word & (1u << (layer_class % 32u))) != 0u;
}

fn is_in_view(view_index: u32, placement: Placement, bounds: Bounds) -> bool {
    let center = vec4(placement.origin + bounds.center * placement.scale, 1.0);
    let half_extents = bounds.half_extents * placement.scale;
    var is_inside = is_on_layers(view_index, placement.layer_class);
    for (var index = 0u; is_inside && index < views[view_index].plane_count; index++) {
        let plane = views[view_index].planes[index];
        is_inside = dot(plane, center) + dot(abs(plane.xyz), half_extents) >= 0.0;
    }
    return is_inside;
}

// Writes the visibility bits of the item at `item_index`.
fn cull_item(item_index: u32, placement: Placement, bounds: Bounds) -> Visibility {
    let casts_shadows = (placement.flags & ROOT_CASTS_SHADOWS) != 0u;
    let is_visible = (placement.flags & ROOT_IS_VISIBLE) != 0u;
    let view_count = select(0u, select(frame.camera_count, frame.view_count, casts_shadows), is_visible);
    var visibility: Visibility;
    for (var word = 0u; word + ITEM_HEADER < frame.item_stride; word++) {
        var bits = 0u;
        for (var index = 32u * word; index < min(32u * word + 32u, view_count); index++) {
            let is_inside = is_in_view(index, placement, bounds);
            bits |= u32(is_inside) << (index % 32u);
            visibility.in_any_view |= is_inside;
            visibility.in_camera |= is_inside && index < frame.camera_count;
        }
        items[item_index * frame.item_stride + ITEM_HEADER + word] = bits;
    }
    return visibility;
}

// The position of a camera in a root's space.
fn get_local_eye(camera_index: u32, placement: Placement) -> vec3f {
    return (views[camera_index].eye - placement.origin) / placement.scale;
}

// The LOD distance of a shape that is `local_distance` from a camera. Both are in the root's units.
fn get_lod_distance(camera_index: u32, placement: Placement, local_distance: f32) -> f32 {
    let distance = local_distance * views[camera_index].zoom + views[camera_index].lod_offset / placement.scale;
    return select(HUGE, min(distance, HUGE), is_on_layers(camera_index, placement.layer_class));
}

// The least LOD distance of `point` over all cameras.
fn get_point_lod_distance(placement: Placement, point: vec3f) -> f32 {
    var nearest = HUGE;
    for (var index = 0u; index < frame.camera_count; index++) {
        nearest = min(nearest, get_lod_distance(index, placement, distance(get_local_eye(index, placement), point)));
    }
    return nearest;
}

// `Lod::get_detail`: from 0 at close through 1 at medium to 2 at far.
fn get_detail(detail_range: vec2f, distance: f32) -> f32 {
    let edges = vec2(1.0 - 0.5 * frame.band, 1.0 + 0.5 * frame.band);
    let by_distance = ramp(edges.x, edges.y, distance / frame.medium_from) + ramp(edges.x, edges.y, distance / frame.far_from);
    return min(max(by_distance, detail_range.x), detail_range.y);
}

fn get_closeness(detail: f32) -> f32 {
    return saturate(1.0 - detail);
}

fn get_farness(detail: f32) -> f32 {
    return saturate(detail - 1.0);
}
