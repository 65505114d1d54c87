//! A loose grid over the roots that are shown.
//!
//! A root belongs to the cell that holds its centre, and a cell's bounds enclose its roots. Moving a
//! root costs two hash lookups, and a query tests each occupied cell and the roots of the near ones.

use bevy::{
    ecs::entity::EntityHashMap, platform::collections::HashMap, prelude::*, shape::RayCast3d,
};

use super::viewers::Viewers;

/// In metres.
const CELL_SIZE: f32 = 24.0;

#[derive(Debug, Clone, Copy)]
pub(crate) enum EffectKind {
    Pool,
    Flow,
    Dust,
    Trail,
    Screen,
}

/// The extent of one effect at its greatest amount, or of a group of effects.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Footprint {
    /// In world space.
    pub bounds: Aabb3d,
    /// The greatest divisor of its LOD distance.
    pub scale: f32,
    /// The tile slots of its flows.
    pub tile_count: u32,
}

impl Footprint {
    fn merge(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.merge(&other.bounds),
            scale: self.scale.max(other.scale),
            tile_count: self.tile_count + other.tile_count,
        }
    }

    fn get_cell_key(&self) -> IVec3 {
        (self.bounds.center() / CELL_SIZE).floor().as_ivec3()
    }

    fn is_near(&self, viewers: &Viewers, limit: f32) -> bool {
        viewers.is_near(self.bounds, self.scale, limit)
    }
}

struct Member {
    /// By [`EffectKind`].
    footprints: [Option<Footprint>; 5],
    /// The value of `SpatialIndex::query_count` when it was added.
    added_at: u32,
}

impl Member {
    fn merge_footprints(&self) -> Option<Footprint> {
        self.footprints
            .into_iter()
            .flatten()
            .reduce(Footprint::merge)
    }
}

#[derive(Default)]
struct Cell {
    members: EntityHashMap<Footprint>,
    /// That of all members, or `None` if they have changed.
    footprint: Option<Footprint>,
}

#[derive(Resource, Default)]
pub(crate) struct SpatialIndex {
    members: EntityHashMap<Member>,
    cells: HashMap<IVec3, Cell>,
    has_stale_cells: bool,
    query_count: u32,
}

impl SpatialIndex {
    /// Sets the footprint of one effect of `root`, or with `None` removes it.
    pub fn set_footprint(&mut self, root: Entity, kind: EffectKind, footprint: Option<Footprint>) {
        let current = self
            .members
            .get(&root)
            .and_then(|member| member.footprints[kind as usize]);
        if current == footprint {
            return;
        }
        let added_at = self.query_count;
        let member = self.members.entry(root).or_insert(Member {
            footprints: [None; 5],
            added_at,
        });
        let old = member.merge_footprints();
        member.footprints[kind as usize] = footprint;
        let new = member.merge_footprints();
        if let Some(cell) = old.and_then(|old| self.cells.get_mut(&old.get_cell_key())) {
            cell.members.remove(&root);
            cell.footprint = None;
        }
        if let Some(new) = new {
            let cell = self.cells.entry(new.get_cell_key()).or_default();
            cell.members.insert(root, new);
            cell.footprint = None;
        } else {
            self.members.remove(&root);
        }
        self.has_stale_cells = true;
    }

    pub(super) fn get_root_count(&self) -> u32 {
        self.members.len() as u32
    }

    pub(super) fn iter_roots(&self) -> impl Iterator<Item = Entity> {
        self.members.keys().copied()
    }

    pub(super) fn contains(&self, root: Entity) -> bool {
        self.members.contains_key(&root)
    }

    /// Whether `root` was shown and in view in the frame before the last [`refresh`](Self::refresh).
    pub(super) fn was_in_view(&self, root: Entity, viewers: &Viewers) -> bool {
        let member = self
            .members
            .get(&root)
            .filter(|member| member.added_at.wrapping_add(1) != self.query_count);
        member
            .and_then(Member::merge_footprints)
            .is_some_and(|footprint| viewers.was_in_view(footprint.bounds))
    }

    /// Updates the bounds of the cells that changed. Call it once in each frame, before any query.
    pub(super) fn refresh(&mut self) {
        self.query_count = self.query_count.wrapping_add(1);
        if std::mem::take(&mut self.has_stale_cells) {
            self.cells.retain(|_, cell| {
                cell.footprint = cell
                    .footprint
                    .or_else(|| cell.members.values().copied().reduce(Footprint::merge));
                cell.footprint.is_some()
            });
        }
    }

    fn iter_near_cells(&self, viewers: &Viewers, limit: f32) -> impl Iterator<Item = &Cell> {
        // A cell that has changed since the refresh may be anywhere.
        (self.cells.values()).filter(move |cell| {
            cell.footprint
                .is_none_or(|footprint| footprint.is_near(viewers, limit))
        })
    }

    /// The roots that may be within the LOD distance `limit`.
    pub(super) fn iter_near_roots(
        &self,
        viewers: &Viewers,
        limit: f32,
    ) -> impl Iterator<Item = Entity> {
        let members = self
            .iter_near_cells(viewers, limit)
            .flat_map(|cell| &cell.members);
        members
            .filter(move |(_, footprint)| footprint.is_near(viewers, limit))
            .map(|(&root, _)| root)
    }

    /// The roots whose bounds `ray` passes through, and those bounds.
    pub fn iter_roots_on_ray(&self, ray: Ray3d) -> impl Iterator<Item = (Entity, Aabb3d)> {
        let is_hit = move |footprint: &Footprint| {
            RayCast3d::from_ray(ray, f32::MAX)
                .aabb_intersection_at(&footprint.bounds)
                .is_some()
        };
        let cells = self
            .cells
            .values()
            .filter(move |cell| cell.footprint.as_ref().is_none_or(is_hit));
        cells
            .flat_map(|cell| &cell.members)
            .filter(move |(_, footprint)| is_hit(footprint))
            .map(|(&root, footprint)| (root, footprint.bounds))
    }

    /// An upper bound on the tiles in view within the LOD distance `limit`.
    pub fn count_near_tiles(&self, viewers: &Viewers, limit: f32) -> u64 {
        let count_tiles = |cell: &Cell| match cell.footprint {
            Some(footprint) => footprint.tile_count,
            None => cell
                .members
                .values()
                .map(|footprint| footprint.tile_count)
                .sum(),
        };
        self.iter_near_cells(viewers, limit)
            .map(|cell| u64::from(count_tiles(cell)))
            .sum()
    }

    /// The root whose bounds are nearest, among those that `is_eligible` accepts. Ties go to the
    /// one with the least coordinates.
    pub(super) fn find_nearest_root(
        &self,
        viewers: &Viewers,
        is_eligible: impl Fn(Entity) -> bool,
    ) -> Option<Entity> {
        let get_distance =
            |footprint: &Footprint| viewers.get_min_lod_distance(footprint.bounds, footprint.scale);
        let mut cells: Vec<(f32, &Cell)> = (self.cells.values())
            .filter_map(|cell| Some((get_distance(&cell.footprint?), cell)))
            .collect();
        let first = (0..cells.len()).min_by(|&a, &b| cells[a].0.total_cmp(&cells[b].0))?;
        cells.swap(0, first);
        let mut nearest = (f32::INFINITY, [0.0; 3], None);
        for (cell_distance, cell) in cells {
            if cell_distance >= nearest.0 {
                continue;
            }
            for (&root, footprint) in &cell.members {
                let candidate = (
                    get_distance(footprint),
                    footprint.bounds.min.to_array(),
                    Some(root),
                );
                if candidate.0.is_finite() && candidate < nearest && is_eligible(root) {
                    nearest = candidate;
                }
            }
        }
        nearest.2
    }
}
