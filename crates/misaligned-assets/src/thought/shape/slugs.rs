//! Low-rate Thought: slugs, the filaments that they drag, and the beads left when those snap.
//!
//! Shapes are given as a signed *area*: the square of the half-width where there is liquid, and
//! negative in the gaps. Wherever an area crosses zero, the liquid ends in a round cap.

use bevy::prelude::*;
use misaligned_shapes::{
    HEAD,
    curves::{smooth_max, smooth_min, smoothstep},
};

use crate::instance::variation::Variation;

/// Where in its cycle the smaller, trailing slug is.
const TRAILER: f32 = 0.32;

/// The area deep in a gap, in squared half-widths.
const GAP: f32 = -0.35;

/// The same at the sink, whose fillet would draw a shallow gap out into a needle.
const SINK_GAP: f32 = -1.8;

/// How far surface tension fillets a slug into its filament, in squared half-widths.
const FILLET: f32 = 0.55;

/// What shapes the slugs of one tile. Lengths are in metres.
pub(super) struct Conditions {
    /// The half-width of a rivulet of the same amount.
    pub half_width: f32,
    pub cycle: f32,
    /// How far the tile's upstream end has come from the source.
    pub travelled: f32,
    /// How far it has yet to go to the sink.
    pub remaining: f32,
    /// How far a slug gets before its filament snaps.
    pub snap_distance: f32,
    /// From 0 to 1, as a rising rate draws slugs out and packs them together.
    pub crowding: f32,
}

#[derive(Clone, Copy)]
struct Slug {
    centre: f32,
    radius: f32,
    nose: f32,
    tail: f32,
}

impl Slug {
    fn new(own: Variation, position: f32, size: f32, conditions: &Conditions) -> Self {
        let Conditions {
            half_width,
            cycle,
            crowding,
            ..
        } = *conditions;
        let radius = half_width * size * (1.0 + 0.12 * own.sample_signed(0));
        let stretch = (1.0 + 1.5 * crowding) * (1.0 + 0.15 * own.sample_signed(1));
        let centre = (position + 0.035 * own.sample_signed(2)) * cycle;
        // The sink draws its nose out, and then its tail in.
        let drawn = 1.0 + 0.4 * smoothstep(0.55, 0.2, conditions.remaining - centre);
        let swallowed = 1.0 - 0.45 * smoothstep(0.45, -0.05, conditions.remaining - centre);
        Self {
            centre,
            radius,
            nose: (1.6 * radius * stretch * drawn).min(0.14 * cycle),
            tail: (2.35 * radius * stretch * swallowed).min(0.3 * cycle),
        }
    }

    fn get_area(&self, at: f32) -> f32 {
        let ahead = (at - self.centre) / self.radius;
        let front = 0.5 + 0.5 * ahead / (ahead * ahead + 0.6).sqrt();
        let along = (at - self.centre) / self.tail.lerp(self.nose, front);
        self.radius * self.radius * (1.0 - along * along)
    }
}

#[derive(Clone, Copy)]
struct Bead {
    centre: f32,
    area: f32,
    /// Its length over its width. It is born as a spindle, and draws itself in.
    length: f32,
}

/// Two slugs, and what lies between them.
#[derive(Clone, Copy)]
struct Link {
    behind: Slug,
    ahead: Slug,
    /// The thinnest point of the filament, and its radius there.
    waist: f32,
    waist_radius: f32,
    /// The two ends of the snapped filament. They are both at the waist until it snaps.
    tips: [f32; 2],
    /// The area by which the filament is still short of snapping.
    hold: f32,
    beads: [Bead; 2],
    /// How round the ends are. They are drawn to points at the snap.
    bluntness: f32,
    /// Where the sink is.
    sink: f32,
}

impl Link {
    fn new(behind: Slug, ahead: Slug, own: Variation, conditions: &Conditions) -> Self {
        let Conditions {
            half_width,
            travelled,
            remaining,
            snap_distance,
            crowding,
            ..
        } = *conditions;
        let (from, to) = (behind.centre + behind.nose, ahead.centre - ahead.tail);
        let span = (to - from).max(0.0);
        let waist = from + span * (0.36 + 0.1 * own.sample_signed(3));

        // 1 at the snap. A crowded flow never gets there.
        let stretch = (travelled + ahead.centre).max(0.0)
            / (snap_distance * (1.0 + 0.15 * own.sample_signed(4)));
        let age = stretch.min(2.0) * (1.0 - smoothstep(0.0, 0.8, crowding) * 0.8);
        let recoil = 1.0 - (1.0 - ((age - 1.0) / 0.5).clamp(0.0, 1.0)).powi(2);

        let stub = (-0.1).lerp(0.7, smoothstep(0.9, 0.3, remaining - ahead.centre));
        let bead = |position: f32, radius: f32| {
            // The sink snatches it over the last of the way.
            let free = waist + position * span;
            let centre = free
                + (0.24 * smoothstep(0.24, 0.1, remaining - free))
                    .min(to - free + ahead.tail * 0.5);
            let grown = (radius * half_width).powi(2) * smoothstep(0.92, 1.3, age)
                - 0.1 * half_width * half_width * smoothstep(0.97, 0.6, age);
            // One that luck leaves out stays deep in the gap.
            let grown =
                (SINK_GAP * half_width * half_width).lerp(grown, smoothstep(0.0, 0.1, radius));
            let taken = smoothstep(0.2, -0.12, remaining - centre);
            Bead {
                centre,
                area: grown.lerp(SINK_GAP * half_width * half_width, taken * taken),
                length: 6.0.lerp(1.0, smoothstep(0.9, 1.35, age)),
            }
        };
        Self {
            behind,
            ahead,
            sink: remaining,
            waist,
            waist_radius: half_width * 0.5.lerp(0.06, smoothstep(-0.3, 1.0, age)),
            tips: [
                waist - (2.2 * recoil).min(1.0) * (waist - from + 0.7 * behind.nose),
                waist + recoil * (to - waist + stub * ahead.tail).max(0.5 * span),
            ],
            hold: half_width * half_width * 0.9 * (1.0 - age).max(0.0).powi(2),
            bluntness: 0.035.lerp(0.4, recoil * recoil),
            beads: [
                bead(0.0, 0.25 + 0.05 * own.sample_signed(5)),
                bead(
                    0.27,
                    0.2 * smoothstep(-0.6, 0.2, own.sample_signed(6))
                        * (0.85 + 0.15 * own.sample_signed(7)),
                ),
            ],
        }
    }

    fn get_area(&self, at: f32, half_width: f32) -> f32 {
        let unit = half_width * half_width;
        let (anchor, length, flare) = if at > self.waist {
            (self.ahead.centre, self.ahead.tail, 0.7)
        } else {
            (self.behind.centre, self.behind.nose, 0.42)
        };
        let towards_slug = (at - self.waist) / (anchor - self.waist);
        let lengths = (at - anchor).abs() / length;
        let flare = flare * towards_slug.abs().powi(3) / (1.0 + 0.25 * lengths * lengths);
        let filament = self.waist_radius.powi(2) + unit * flare;
        // It is gone by the middle of a slug, where the next link takes over.
        let filament = filament - 1.2 * unit * smoothstep(0.8, -0.1, lengths);

        let beyond_tips = smooth_max(self.tips[0] - at, at - self.tips[1], 0.2 * half_width);
        let ends = self.hold + self.bluntness * half_width * (beyond_tips - 0.04 * half_width);
        let mut area = smooth_min(filament, ends, 0.12 * self.bluntness * unit);

        for bead in &self.beads {
            area = smooth_max(
                area,
                bead.area - ((at - bead.centre) / bead.length).powi(2),
                0.012 * unit,
            );
        }
        let gap = GAP.lerp(SINK_GAP, smoothstep(0.95, 0.4, self.sink - at));
        let slugs = smooth_max(
            self.behind.get_area(at),
            self.ahead.get_area(at),
            FILLET * unit,
        );
        smooth_max(
            smooth_max(area, gap * unit, 0.1 * unit),
            slugs,
            FILLET * unit,
        )
    }
}

/// The slugs of one tile, and the links to those of its neighbours.
pub(super) struct Slugs {
    links: [Link; 3],
    half_width: f32,
    cycle: f32,
}

impl Slugs {
    pub fn new(flow: Variation, cycle_number: i64, conditions: &Conditions) -> Self {
        let [last_head, trailer, head, next_trailer] = [-1, 0, 1, 2].map(|index: i64| {
            let own = flow.derive(2 * cycle_number + index);
            let (position, size) = if index & 1 == 1 {
                (HEAD, 1.2)
            } else {
                (TRAILER, 0.9)
            };
            (
                Slug::new(own, position + index.div_euclid(2) as f32, size, conditions),
                own,
            )
        });
        let link = |behind: (Slug, _), (ahead, own)| Link::new(behind.0, ahead, own, conditions);
        Self {
            links: [
                link(last_head, trailer),
                link(trailer, head),
                link(head, next_trailer),
            ],
            half_width: conditions.half_width,
            cycle: conditions.cycle,
        }
    }

    /// The signed area at `u`, which runs from 0 to 1 downstream through the tile.
    pub fn get_area(&self, u: f32) -> f32 {
        let at = u * self.cycle;
        let passed = self.links[..2]
            .iter()
            .filter(|link| at > link.ahead.centre)
            .count();
        self.links[passed].get_area(at, self.half_width)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The widest half-width of each separate body in a tile, in half-widths of the rivulet.
    fn bodies(travelled: f32) -> Vec<f32> {
        let conditions = Conditions {
            half_width: 0.1,
            cycle: 1.8,
            travelled,
            remaining: 9.0,
            snap_distance: 4.0,
            crowding: 0.0,
        };
        let slugs = Slugs::new(Variation::from_seed(1), 0, &conditions);
        let areas: Vec<f32> = (0..=2000)
            .map(|i| slugs.get_area(i as f32 / 2000.0))
            .collect();
        let runs = areas
            .split(|&area| area <= 0.0)
            .filter(|run| !run.is_empty());
        runs.map(|run| run.iter().fold(0.0f32, |a, &b| a.max(b)).sqrt() / 0.1)
            .collect()
    }

    #[test]
    fn the_outline_has_no_step_where_one_link_hands_over_to_the_next() {
        for seed in 0..50 {
            let conditions = Conditions {
                half_width: 0.1,
                cycle: 2.3,
                travelled: 0.1 * seed as f32,
                remaining: 3.5 - 0.08 * seed as f32,
                snap_distance: 2.0,
                crowding: 0.0,
            };
            let Slugs { links, .. } = Slugs::new(Variation::from_seed(seed), 0, &conditions);
            for pair in links.windows(2) {
                let [before, after] =
                    [0, 1].map(|link| pair[link].get_area(pair[0].ahead.centre, 0.1));
                assert!((before - after).abs() < 1e-3 * before, "{before} {after}");
            }
        }
    }

    #[test]
    fn however_thin_the_flow_a_filament_only_widens_from_its_waist_into_a_slug() {
        for half_width in [0.02, 0.05, 0.1, 0.15] {
            let conditions = Conditions {
                half_width,
                cycle: 2.3,
                travelled: 0.0,
                remaining: 9.0,
                snap_distance: 4.0,
                crowding: 0.0,
            };
            let link = Slugs::new(Variation::from_seed(1), 0, &conditions).links[1];
            for edge in [
                link.behind.centre + 0.4 * link.behind.nose,
                link.ahead.centre - 0.4 * link.ahead.tail,
            ] {
                let area = |step: u16| {
                    link.get_area(link.waist.lerp(edge, f32::from(step) / 200.0), half_width)
                };
                let pinch = (0..200)
                    .map(|step| area(step) - area(step + 1))
                    .map(|fall| fall.max(0.0));
                assert!(
                    pinch.sum::<f32>() < 0.01 * half_width * half_width,
                    "{half_width}"
                );
            }
        }
    }

    #[test]
    fn young_slugs_hang_together() {
        assert_eq!(bodies(0.0).len(), 1);
    }

    #[test]
    fn old_slugs_have_parted_and_left_beads() {
        let bodies = bodies(10.0);
        assert_eq!(bodies.iter().filter(|&&width| width > 0.7).count(), 2);
        assert!(
            bodies.iter().filter(|&&width| width < 0.35).count() >= 2,
            "{bodies:?}"
        );
    }
}
