use misaligned_shapes::curves::smoothstep;

use crate::settings::lod::{Level, LodPolicy};

/// A continuous level: 0 is close, 1 medium and 2 far.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Detail(pub f32);

impl Detail {
    /// The detail that the LOD `distance` alone gives.
    pub fn from_distance(distance: f32, policy: &LodPolicy) -> Self {
        let get_swap_share = |middle: f32| {
            let reach = 0.5 * policy.band * middle;
            smoothstep(middle - reach, middle + reach, distance)
        };
        Self(get_swap_share(policy.medium_from) + get_swap_share(policy.get_far_from()))
    }

    /// The weight of the close level, from 1 to 0.
    pub fn get_closeness(self) -> f32 {
        (1.0 - self.0).max(0.0)
    }

    /// The weight of the far level, from 0 to 1.
    pub fn get_farness(self) -> f32 {
        (self.0 - 1.0).max(0.0)
    }

    /// The level whose mesh is used. It morphs into the next level's outline before the swap.
    pub fn get_mesh_level(self) -> Level {
        Level::ALL[self.0 as usize]
    }

    pub fn get_dominant_level(self) -> Level {
        Level::ALL[self.0.round() as usize]
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self((self.0 + (other.0 - self.0) * t).clamp(0.0, 2.0))
    }
}

impl From<Level> for Detail {
    fn from(level: Level) -> Self {
        Self(f32::from(level as u8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_swap_is_half_done_at_its_distance() {
        let get_detail = |distance| Detail::from_distance(distance, &LodPolicy::default()).0;
        assert_eq!(
            [7.8, 9.0, 10.2, 21.0, 24.0, 27.0].map(get_detail),
            [0.0, 0.5, 1.0, 1.0, 1.5, 2.0]
        );
        assert_eq!(get_detail(f32::INFINITY), 2.0);
    }
}
