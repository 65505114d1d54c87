// Slugs, their filaments, and the beads left when those snap. It mirrors slugs.rs, which explains
// the constants.

import package::instance::variation::{derive_variation, sample_signed};
import package::render::math::{lerp, ramp, smooth_max, smooth_min, square};
import super::comet::HEAD;

const TRAILER: f32 = 0.32;
const GAP: f32 = -0.35;
const SINK_GAP: f32 = -1.8;
const SLUG_FILLET: f32 = 0.55;

struct Conditions {
    half_width: f32,
    cycle: f32,
    // The distances of the tile's upstream end from the source and the sink.
    travelled: f32,
    remaining: f32,
    snap_distance: f32,
    crowding: f32,
}

struct Slug {
    center: f32,
    radius: f32,
    nose: f32,
    tail: f32,
}

struct Bead {
    center: f32,
    area: f32,
    elongation: f32,
}

// Two slugs, and what lies between them.
struct Link {
    behind: Slug,
    ahead: Slug,
    first_bead: Bead,
    second_bead: Bead,
    tips: vec2f,
    waist: f32,
    waist_radius: f32,
    hold: f32,
    bluntness: f32,
}

// `index` is 0 for the trailing slug of the tile, and 1 for the leading one.
fn create_slug(variation: u32, index: i32, conditions: Conditions) -> Slug {
    let is_head = (index & 1) == 1;
    let radius = conditions.half_width * select(0.9, 1.2, is_head) * (1.0 + 0.12 * sample_signed(variation, 0));
    let stretch = (1.0 + 1.5 * conditions.crowding) * (1.0 + 0.15 * sample_signed(variation, 1));
    let center = (select(TRAILER, HEAD, is_head) + f32(index >> 1u) + 0.035 * sample_signed(variation, 2)) * conditions.cycle;
    let nose_factor = 1.0 + 0.4 * ramp(0.55, 0.2, conditions.remaining - center);
    let tail_factor = 1.0 - 0.45 * ramp(0.45, -0.05, conditions.remaining - center);
    return Slug(
        center,
        radius,
        min(1.6 * radius * stretch * nose_factor, 0.14 * conditions.cycle),
        min(2.35 * radius * stretch * tail_factor, 0.3 * conditions.cycle),
    );
}

fn get_slug_area(slug: Slug, position: f32) -> f32 {
    let ahead = (position - slug.center) / slug.radius;
    let front = 0.5 + 0.5 * ahead * inverseSqrt(ahead * ahead + 0.6);
    return square(slug.radius) * (1.0 - square((position - slug.center) / lerp(slug.tail, slug.nose, front)));
}

// The sink may pull the bead from `position` as far as `limit`. `radius` is in half-widths.
fn create_bead(position: f32, limit: f32, radius: f32, age: f32, conditions: Conditions) -> Bead {
    let unit = square(conditions.half_width);
    let center = position + min(0.24 * ramp(0.24, 0.1, conditions.remaining - position), limit - position);
    let grown = unit * (square(radius) * ramp(0.92, 1.3, age) - 0.1 * ramp(0.97, 0.6, age));
    let area = lerp(SINK_GAP * unit, grown, ramp(0.0, 0.1, radius));
    let absorption = square(ramp(0.2, -0.12, conditions.remaining - center));
    return Bead(center, lerp(area, SINK_GAP * unit, absorption), lerp(6.0, 1.0, ramp(0.9, 1.35, age)));
}

// One of the three links of the tile with this `cycle_number`. `index` is that of the slug ahead.
fn create_link(flow_variation: u32, cycle_number: i32, index: i32, conditions: Conditions) -> Link {
    let variation = derive_variation(flow_variation, 2 * cycle_number + index);
    var link: Link;
    link.behind = create_slug(derive_variation(flow_variation, 2 * cycle_number + index - 1), index - 1, conditions);
    link.ahead = create_slug(variation, index, conditions);
    let start = link.behind.center + link.behind.nose;
    let end = link.ahead.center - link.ahead.tail;
    let span = max(end - start, 0.0);
    link.waist = start + span * (0.36 + 0.1 * sample_signed(variation, 3));

    let stretch = max(conditions.travelled + link.ahead.center, 0.0) / (conditions.snap_distance * (1.0 + 0.15 * sample_signed(variation, 4)));
    let age = min(stretch, 2.0) * (1.0 - 0.8 * ramp(0.0, 0.8, conditions.crowding));
    let recoil = 1.0 - square(1.0 - saturate(2.0 * (age - 1.0)));
    let stub = lerp(-0.1, 0.7, ramp(0.9, 0.3, conditions.remaining - link.ahead.center));
    link.waist_radius = conditions.half_width * lerp(0.5, 0.06, ramp(-0.3, 1.0, age));
    link.tips = link.waist + vec2(
        -min(2.2 * recoil, 1.0) * (link.waist - start + 0.7 * link.behind.nose),
        recoil * max(end - link.waist + stub * link.ahead.tail, 0.5 * span),
    );
    link.hold = 0.9 * square(conditions.half_width * max(1.0 - age, 0.0));
    link.bluntness = lerp(0.035, 0.4, recoil * recoil);

    let limit = end + 0.5 * link.ahead.tail;
    let second_radius = 0.2 * ramp(-0.6, 0.2, sample_signed(variation, 6)) * (0.85 + 0.15 * sample_signed(variation, 7));
    link.first_bead = create_bead(link.waist, limit, 0.25 + 0.05 * sample_signed(variation, 5), age, conditions);
    link.second_bead = create_bead(link.waist + 0.27 * span, limit, second_radius, age, conditions);
    return link;
}

fn get_bead_area(bead: Bead, position: f32) -> f32 {
    return bead.area - square((position - bead.center) / bead.elongation);
}

// The signed area at `position`, which is from the tile's upstream end.
fn get_link_area(link: Link, position: f32, conditions: Conditions) -> f32 {
    let half_width = conditions.half_width;
    let unit = square(half_width);
    let is_ahead = position > link.waist;
    let anchor = select(link.behind.center, link.ahead.center, is_ahead);
    let towards_slug = abs((position - link.waist) / (anchor - link.waist));
    let slug_lengths = abs(position - anchor) / select(link.behind.nose, link.ahead.tail, is_ahead);
    let flare = select(0.42, 0.7, is_ahead) * towards_slug * square(towards_slug) / (1.0 + 0.25 * square(slug_lengths));
    let filament = square(link.waist_radius) + unit * (flare - 1.2 * ramp(0.8, -0.1, slug_lengths));

    let beyond_tips = smooth_max(link.tips.x - position, position - link.tips.y, 0.2 * half_width);
    let ends = link.hold + link.bluntness * half_width * (beyond_tips - 0.04 * half_width);
    var area = smooth_min(filament, ends, 0.12 * link.bluntness * unit);
    area = smooth_max(area, get_bead_area(link.first_bead, position), 0.012 * unit);
    area = smooth_max(area, get_bead_area(link.second_bead, position), 0.012 * unit);

    let gap = lerp(GAP, SINK_GAP, ramp(0.95, 0.4, conditions.remaining - position));
    let slugs = smooth_max(get_slug_area(link.behind, position), get_slug_area(link.ahead, position), SLUG_FILLET * unit);
    return smooth_max(smooth_max(area, gap * unit, 0.1 * unit), slugs, SLUG_FILLET * unit);
}
