// Places a mesh in route space on the rings of a tile. Positions are relative to the view, in the
// units of the flow's root.

import bevy_pbr::render::mesh_view_bindings::view;
import package::render::{frame::roots, math::{safe_normalize, square}, vertex::{Entry, Vertex}};
import package::thought::shape::{join::get_flow_depth, ring::{Ring, SHEET_RINGS, plain_rings, rings}};

// A point on the surface of the liquid.
struct SurfacePoint {
    position: vec3f,
    normal: vec3f,
    // The change in `position` since the previous frame.
    motion: vec3f,
    // Grain, lane and vein.
    marbling: vec3f,
    // In half-heights above the widest point.
    height: f32,
    half_height: f32,
    root: u32,
    pool: u32,
    fillet_weight: f32,
    fillet_reach: f32,
    // The gradient of the flow's own depth, and in w that depth.
    depth: vec4f,
    plainness: f32,
    // From 0 on a level run to 1 on an upright one.
    steepness: f32,
    // The normal in two parts: the ring's up, and its lean from that at the edge of a ridge.
    up: vec3f,
    lean: vec3f,
    station: u32,
    burial: f32,
}

fn unpack_plain_ring(index: u32) -> Ring {
    let plain = plain_rings[index];
    let size = unpack2x16float(plain.size);
    var ring: Ring;
    ring.center = plain.center;
    ring.half_width = size.x;
    ring.half_height = size.y;
    ring.across = unpack4x8snorm(plain.across).xyz;
    ring.up = unpack4x8snorm(plain.up).xyz;
    ring.advance = plain.advance;
    ring.root = plain.root;
    return ring;
}

fn interpolate_rings(a: Ring, b: Ring, t: f32) -> Ring {
    var ring = a;
    ring.center = mix(a.center, b.center, t);
    ring.half_width = mix(a.half_width, b.half_width, t);
    ring.across = mix(a.across, b.across, t);
    ring.half_height = mix(a.half_height, b.half_height, t);
    ring.up = mix(a.up, b.up, t);
    ring.grain = mix(a.grain, b.grain, t);
    ring.slopes = mix(a.slopes, b.slopes, t);
    ring.lane = mix(a.lane, b.lane, t);
    ring.vein = mix(a.vein, b.vein, t);
    ring.pool = select(a.pool, b.pool, t > 0.5);
    ring.fillet_weight = mix(a.fillet_weight, b.fillet_weight, t);
    ring.own = mix(a.own, b.own, t);
    ring.fillet_reach = mix(a.fillet_reach, b.fillet_reach, t);
    ring.contact = mix(a.contact, b.contact, t);
    ring.caster = mix(a.caster, b.caster, t);
    ring.camber = mix(a.camber, b.camber, t);
    ring.station = select(a.station, b.station, t > 0.5);
    return ring;
}

// A vertex of a tube or a baked frame, and the ring that it lies on.
struct RingVertex {
    ring: Ring,
    // Across and up, in half-widths and half-heights.
    position: vec2f,
    // Along in cycles, and across and up in the units of `position`.
    normal: vec3f,
}

fn read_ring_vertex(vertex: Vertex, entry: Entry) -> RingVertex {
    @if(MORPH) {
        let morph = rings[entry.first].morph;
        let position = mix(vertex.position, vertex.end_position, morph);
        let along = saturate(position.x) * f32(SHEET_RINGS - 1u);
        let segment = min(u32(along), SHEET_RINGS - 2u);
        let ring = interpolate_rings(rings[entry.first + segment], rings[entry.first + segment + 1u], along - f32(segment));
        var out = RingVertex(ring, position.yz, mix(vertex.normal, vertex.end_normal, morph));
    } @else {
        let index = entry.first + min(u32(vertex.position.x), entry.segment_count);
        @if(PLAIN)
        var out = RingVertex(unpack_plain_ring(index), vertex.position.yz, vertex.normal);
        @else
        var out = RingVertex(rings[index], vertex.position.yz, vertex.normal);
    }
    out.ring.center += (roots[out.ring.root].origin - view.world_position) / roots[out.ring.root].scale;
    return out;
}

fn evaluate_ring_surface(vertex: RingVertex) -> SurfacePoint {
    let ring = vertex.ring;
    // A half turn about the route mirrors a frame, and keeps its winding.
    let hand = select(1.0, -1.0, ring.frequency < 0.0);
    let position = vertex.position * hand;
    let size = vec2(ring.half_width, ring.half_height);
    let tangent = cross(ring.across, ring.up);

    // The gradient of the scaled and sheared surface, times the half-width.
    let radial = vertex.normal.yz * hand * vec2(1.0, (size.x + 1e-6) / (size.y + 1e-6));
    let along = vertex.normal.x * abs(ring.frequency) * size.x - dot(radial, vec2(ring.slopes.x, 0.0) + ring.slopes.yz * position);

    var point: SurfacePoint;
    point.position = ring.center + ring.across * (position.x * size.x) + ring.up * (position.y * size.y + ring.camber * square(position.x * size.x));
    point.normal = safe_normalize(tangent * along + ring.across * radial.x + ring.up * radial.y);
    point.up = ring.up;
    let lean = (tangent * along + ring.across * radial.x) * mix((size.y + 1e-6) / (size.x + 1e-6), 1.0, 0.35);
    point.lean = lean * min(1.0, 1.3 / (length(lean) + 1e-6));
    point.motion = tangent * ring.advance;
    point.marbling = vec3(ring.grain, position.x * ring.lane.x + ring.lane.y, ring.vein);
    point.height = position.y * f32(size.x > 0.0);
    // Where the sheet parts, its paths are thinner than the whole.
    point.half_height = size.y * (1.0 - 0.7 * abs(ring.vein));
    point.root = ring.root;
    point.pool = ring.pool;
    point.station = ring.station;
    point.burial = ring.burial;
    point.fillet_weight = ring.fillet_weight;
    point.fillet_reach = ring.fillet_reach;
    let depth = get_flow_depth(ring.own.x, position.x * size.x - ring.own.z);
    point.depth = vec4(tangent * (depth.y * ring.own.y) + ring.across * depth.z, depth.x);
    point.plainness = ring.plainness;
    point.steepness = tangent.y * tangent.y;
    return point;
}
