//! A dynamic bounding volume hierarchy with keys.

use std::hash::Hash;

use bevy::{platform::collections::HashMap, prelude::*};
use parry3d::{bounding_volume::Aabb, partitioning::Bvh};

pub(crate) fn convert_bounds(bounds: Aabb3d) -> Aabb {
    Aabb::new(bounds.min.into(), bounds.max.into())
}

pub(crate) struct BoundsTree<K> {
    bvh: Bvh,
    leaves: HashMap<K, (u32, Aabb3d)>,
    /// By leaf index.
    keys: Vec<K>,
    free_leaves: Vec<u32>,
}

impl<K> Default for BoundsTree<K> {
    fn default() -> Self {
        Self {
            bvh: Bvh::new(),
            leaves: default(),
            keys: Vec::new(),
            free_leaves: Vec::new(),
        }
    }
}

impl<K: Copy + Eq + Hash> BoundsTree<K> {
    pub fn get_bounds(&self, key: K) -> Option<Aabb3d> {
        self.leaves.get(&key).map(|&(_, bounds)| bounds)
    }

    /// Sets the `bounds` of `key`, or with `None` removes it. Returns its previous bounds.
    pub fn set_bounds(&mut self, key: K, bounds: Option<Aabb3d>) -> Option<Aabb3d> {
        let previous = self.get_bounds(key);
        if previous == bounds {
            return previous;
        }
        if let Some((leaf, _)) = self.leaves.remove(&key) {
            self.bvh.remove(leaf);
            self.free_leaves.push(leaf);
        }
        if let Some(bounds) = bounds {
            let leaf = self.free_leaves.pop().unwrap_or_else(|| {
                self.keys.push(key);
                self.keys.len() as u32 - 1
            });
            self.keys[leaf as usize] = key;
            self.leaves.insert(key, (leaf, bounds));
            self.bvh.insert(convert_bounds(bounds), leaf);
        }
        previous
    }

    /// The keys whose bounds intersect `bounds`, in no defined order.
    pub fn find_overlaps(&self, bounds: Aabb3d) -> Vec<K> {
        self.find_some_overlaps(bounds, usize::MAX)
    }

    /// At most `max_count` of those keys.
    pub fn find_some_overlaps(&self, bounds: Aabb3d, max_count: usize) -> Vec<K> {
        self.bvh
            .intersect_aabb(&convert_bounds(bounds))
            .take(max_count)
            .map(|leaf| self.keys[leaf as usize])
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..default() })]

        #[test]
        fn queries_agree_with_a_linear_search_after_any_edits(
            edits in prop::collection::vec((0..12usize, prop::option::weighted(0.7, -9.0f32..9.0)), 1..80),
        ) {
            let create_bounds = |x: f32| Aabb3d::new(Vec3::X * x, Vec3::ONE);
            let (mut tree, mut positions) = (BoundsTree::default(), [None; 12]);
            for (key, position) in edits {
                tree.set_bounds(key, position.map(create_bounds));
                positions[key] = position;
                let mut found = tree.find_overlaps(create_bounds(0.0));
                found.sort_unstable();
                let expected: Vec<_> = (0..12).filter(|&key| positions[key].is_some_and(|x| x.abs() <= 2.0)).collect();
                prop_assert_eq!(found, expected);
            }
        }
    }
}
