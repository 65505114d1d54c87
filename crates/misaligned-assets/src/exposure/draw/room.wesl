// Dust is gone at this distance outside its bounds.
const WALL_FADE: f32 = 0.02;

// The parameters are the offsets of a point from the two corners of the bounds.
fn get_room_coverage(from_room_min: vec3f, to_room_max: vec3f) -> f32 {
    let inside = min(from_room_min, to_room_max);
    return smoothstep(-WALL_FADE, 0.0, min(inside.x, min(inside.y, inside.z)));
}
