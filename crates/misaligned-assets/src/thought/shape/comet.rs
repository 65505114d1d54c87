//! The pulse of far Thought: one teardrop in each cycle, whose round head shows which way it runs.
//!
//! A slow one travels alone. Where slugs have joined, it is a long lobe on a thread.

use std::f32::consts::TAU;

use bevy::prelude::*;
use misaligned_shapes::{
    HEAD,
    curves::{smooth_max, smoothstep},
};

/// The width of the thread against that of the head.
const THREAD: f32 = 0.11;

/// The area deep in a gap, at medium and at far. A shallow one leaves a nub on the rim of a pool.
const GAP: f32 = -0.7;
const FAR_GAP: f32 = -1.3;

pub(super) struct Comet {
    /// The shares of a cycle behind and ahead of its widest point.
    tail: f32,
    nose: f32,
    size: f32,
    /// From 0 with a thin tail to 1 with a round one.
    bluntness: f32,
    /// From 0 alone to 1 on a full thread.
    threading: f32,
}

impl Comet {
    /// `size` is its width against the usual `half_width`. That is in cycles, as are the distances
    /// of its head from the source and from the sink.
    pub fn new(half_width: f32, size: f32, [travelled, remaining]: [f32; 2], joining: f32) -> Self {
        let threading = smoothstep(0.1, 0.9, joining);
        // The sink draws out the nose of a lone one, and draws in its tail.
        let arrival = smoothstep(0.42, 0.08, remaining);
        Self {
            tail: 0.3.lerp(0.145, arrival).lerp(0.75, threading),
            nose: (half_width * 1.9.lerp(2.3, arrival).lerp(3.1, threading))
                .min(0.14.lerp(0.2, threading)),
            bluntness: arrival * (1.0 - threading),
            // It swells as it leaves, or it would come out of the pool as a stump.
            size: size * (1.0 - 0.15.lerp(0.42, threading) * smoothstep(0.65, 0.05, travelled)),
            threading,
        }
    }

    /// The signed area at `u` in the cycle of a teardrop whose widest is 1.
    fn get_teardrop_area(&self, u: f32, tail: f32, nose: f32) -> f32 {
        if u > HEAD {
            return 1.0 - ((u - HEAD) / nose).powi(2);
        }
        let behind = (HEAD - u) / tail;
        let body = 0.3.lerp(1.0, smoothstep(1.0, 0.0, behind).powi(2));
        (body * body * (1.0 - behind.powi(4))).lerp(1.0 - behind * behind, self.bluntness)
    }

    /// The slug of the medium level, in squared half-widths. It is smooth in its gaps too, as they
    /// fill when the rate rises.
    pub fn get_medium_area(&self, u: f32) -> f32 {
        // It is slimmer than the pulse, as a stout one would show a corner in a bend.
        let (tail, nose) = ((1.2 * self.tail).min(0.45), (1.2 * self.nose).min(0.14));
        let sinking = 14.0 * ((HEAD - u) / tail - 0.85).max(0.0).powi(2);
        GAP.lerp(
            smooth_max(self.get_teardrop_area(u, tail, nose) - sinking, GAP, 0.15),
            self.size,
        )
    }

    /// The far pulse: its signed area in squared half-widths, and how far that is spread flat.
    pub fn get_section(&self, u: f32) -> (f32, f32) {
        let drop = self.get_teardrop_area(u, self.tail, self.nose);
        let lobe = if u > HEAD {
            drop.max(0.0).powf(0.75)
        } else {
            let body = smoothstep(self.tail, 0.0, HEAD - u);
            body * body
        };
        let alone = drop.max(0.0).sqrt() * self.size;
        let width = alone.lerp(THREAD.lerp(self.size, lobe), self.threading);
        let gap = (8.0 * drop).clamp(FAR_GAP, 0.0) * smoothstep(0.4, 0.0, self.threading);
        let spread = 1.0 + 0.3 * lobe * self.threading;
        ((width / spread).powi(2) + gap, spread)
    }

    /// How far it swings aside at `u`, in meanders. A straight one would look rigid.
    pub fn get_sway(u: f32) -> f32 {
        2.6 * (TAU * (u - HEAD - 0.15)).cos()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn widths(joining: f32) -> Vec<f32> {
        let comet = Comet::new(0.05, 1.0, [2.0; 2], joining);
        let sections = (0..=1000).map(|step| comet.get_section(step as f32 / 1000.0));
        sections
            .map(|(area, spread)| area.max(0.0).sqrt() * spread)
            .collect()
    }

    #[test]
    fn at_any_rate_more_of_it_trails_its_widest_point_than_leads_it() {
        for joining in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let widths = widths(joining);
            let (behind, ahead) = widths.split_at((1000.0 * HEAD) as usize);
            assert!((ahead[0] - 1.0).abs() < 1e-3);
            let body = |part: &[f32]| part.iter().filter(|&&width| width > 0.25).count();
            assert!(body(behind) > 2 * body(ahead), "{joining}");
        }
    }

    #[test]
    fn a_slow_one_is_alone_and_a_fast_one_is_on_a_thread() {
        let thinnest = |joining| widths(joining).into_iter().fold(1.0, f32::min);
        assert_eq!([thinnest(0.0), thinnest(1.0)], [0.0, THREAD]);
    }
}
