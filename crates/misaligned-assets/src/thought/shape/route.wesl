// Evaluates a `Route` of route.rs.

import package::render::math::{HUGE, ramp, rotate_about_axis, safe_normalize};

// The spans on either side that may narrow a flow.
const NARROWING_SPANS: u32 = 6u;

// `SpanRecord`.
struct Span {
    position: vec3f,
    start: f32,
    tangent: vec3f,
    length: f32,
    up: vec3f,
    // How far liquid may reach sideways without folding over itself.
    clearance: f32,
    // The axis of the bend over its radius. It is zero on a straight span.
    curvature: vec3f,
    roll: f32,
    // The `camber` of a `RoutePoint` at its start and its end, and its `contact`.
    cambers: vec2f,
    contact: f32,
}

struct Route {
    first_span: u32,
    end_span: u32,
    length: f32,
}

struct RouteFrame {
    position: vec3f,
    tangent: vec3f,
    up: vec3f,
}

@group(constants::EFFECT_GROUP) @binding(18) var<storage> spans: array<Span>;

fn get_across(frame: RouteFrame) -> vec3f {
    return cross(frame.up, frame.tangent);
}

fn find_span(route: Route, distance: f32) -> u32 {
    var low = route.first_span;
    var high = route.end_span;
    while low + 1u < high {
        let middle = (low + high) / 2u;
        if spans[middle].start <= distance {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

// `distance` is from the start of the route, and is clamped to the span.
fn evaluate_span(span: Span, distance: f32) -> RouteFrame {
    let along = clamp(distance - span.start, 0.0, span.length);
    let axis = safe_normalize(span.curvature);
    let angle = along * length(span.curvature);
    // The chord, by a form that stays exact as the angle approaches 0.
    let half_angle = 0.5 * angle;
    let chord = along * select(sin(half_angle) / half_angle, 1.0 - half_angle * half_angle / 6.0, half_angle < 0.1);
    let tangent = rotate_about_axis(span.tangent, axis, angle);
    let up = rotate_about_axis(span.up, axis, angle);
    let roll = span.roll * ramp(0.0, span.length, along);
    return RouteFrame(span.position + rotate_about_axis(span.tangent, axis, half_angle) * chord, tangent, rotate_about_axis(up, tangent, roll));
}

fn evaluate_route(route: Route, distance: f32) -> RouteFrame {
    return evaluate_span(spans[find_span(route, distance)], distance);
}

// `frame`, which is in the span `index`, with its axes averaged over `radius` on either side. They
// then start to turn gradually, and a reflection has no kink where a bend begins.
fn smooth_frame(route: Route, index: u32, frame: RouteFrame, distance: f32, radius: f32) -> RouteFrame {
    var first = index;
    while first > route.first_span && spans[first].start > distance - radius {
        first--;
    }
    var sum = vec3(0.0);
    var end = first;
    for (; end < route.end_span && radius > 0.0 && spans[end].start <= distance + radius; end++) {
        let span = spans[end];
        let range = clamp(distance + vec2(-radius, radius) - span.start, vec2(0.0), vec2(span.length));
        let angle = 0.5 * (range.x + range.y) * length(span.curvature);
        sum += rotate_about_axis(span.tangent, safe_normalize(span.curvature), angle) * (range.y - range.x);
    }
    let tangent = safe_normalize(sum);
    let alignment = 1.0 + dot(frame.tangent, tangent);
    if end - first < 2u || dot(sum, sum) < 1e-14 || alignment < 1e-3 {
        return frame;
    }
    return RouteFrame(frame.position, tangent, frame.up - (frame.tangent + tangent) * (dot(frame.up, tangent) / alignment));
}

// How far liquid may reach sideways at `distance`, which is in the span `index`.
fn get_clearance(route: Route, index: u32, distance: f32) -> f32 {
    var clearance = HUGE;
    let first = max(index, route.first_span + NARROWING_SPANS) - NARROWING_SPANS;
    for (var other = first; other < min(index + NARROWING_SPANS + 1u, route.end_span); other++) {
        let along = distance - spans[other].start;
        let gap = max(max(-along, along - spans[other].length), 0.0);
        clearance = min(clearance, spans[other].clearance + 2.0 * gap * gap);
    }
    return clearance;
}
