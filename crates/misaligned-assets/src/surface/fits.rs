//! Runs the roots' queries in the background, nearest to a camera first, and keeps their results.

use std::sync::Arc;

use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        system::SystemParam,
    },
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{meshes::Surfaces, surroundings::Surroundings};
use crate::{
    clock::EffectClock,
    instance::{
        bounds_tree::BoundsTree,
        root::Root,
        root_updates::{AnyRoot, mark_root_changed},
    },
    lod::viewers::Viewers,
    schedule::{EffectSystems, InternalSystems},
    stats::EffectStats,
};

/// In a running game, a batch of queries of one kind has this share of those that wait, within
/// these limits. Their results all arrive in one frame.
const BATCH_DIVISOR: usize = 32;
const BATCH_SIZES: [usize; 2] = [2, 64];

/// A query against the surfaces near a root. Positions are in the space that it is requested in.
pub(crate) trait Fit: Clone + PartialEq + Send + Sync + 'static {
    type Output: Send + Sync + 'static;

    /// Surfaces outside these cannot affect the result.
    fn get_bounds(&self) -> Aabb3d;

    /// `None` if the effect stays as it would be with no surfaces.
    fn run(&self, surroundings: &Surroundings) -> Option<Self::Output>;
}

struct Entry<F: Fit> {
    /// The query, its origin in the world, and its unit of length.
    request: (F, Vec3, f32),
    /// The newest result. It may be that of an earlier request.
    result: Fitted<F::Output>,
}

type Results<F> = Vec<(Entity, Option<<F as Fit>::Output>)>;

#[derive(Resource)]
pub(crate) struct FitTable<F: Fit> {
    entries: EntityHashMap<Entry<F>>,
    tree: BoundsTree<Entity>,
    queue: EntityHashSet,
    task: Option<Task<Results<F>>>,
}

impl<F: Fit> FitTable<F> {
    pub fn remove(&mut self, entity: Entity) {
        if self.entries.remove(&entity).is_some() {
            self.tree.set_bounds(entity, None);
            self.queue.remove(&entity);
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Fits<'w, F: Fit> {
    table: ResMut<'w, FitTable<F>>,
    surfaces: Res<'w, Surfaces>,
}

/// The result of a query.
pub(crate) enum Fitted<T> {
    /// Its first result has not arrived.
    Pending,
    Ready(Option<Arc<T>>),
}

impl<T> Fitted<T> {
    /// The result, or `fallback` until there is one.
    pub fn unwrap_or(self, fallback: Option<&Arc<T>>) -> Option<Arc<T>> {
        match self {
            Self::Pending => fallback.cloned(),
            Self::Ready(result) => result,
        }
    }
}

impl<T> Clone for Fitted<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Pending => Self::Pending,
            Self::Ready(result) => Self::Ready(result.clone()),
        }
    }
}

impl<F: Fit> Fits<'_, F> {
    /// Sets the query of `entity`, and returns its newest result. The root is marked as changed
    /// whenever a new one arrives.
    pub fn request(
        &mut self,
        entity: Entity,
        scale: f32,
        create_query: impl FnOnce() -> Option<(F, Vec3)>,
    ) -> Fitted<F::Output> {
        let table = &mut *self.table;
        let Some((query, origin)) = (!self.surfaces.is_empty()).then(create_query).flatten() else {
            table.remove(entity);
            return Fitted::Ready(None);
        };
        let request = (query, origin, scale);
        if let Some(entry) = table
            .entries
            .get(&entity)
            .filter(|entry| entry.request == request)
        {
            return entry.result.clone();
        }
        let local = request.0.get_bounds();
        let bounds = Aabb3d::new(
            Vec3A::from(origin) + local.center() * scale,
            local.half_size() * scale,
        );
        let is_queued = self.surfaces.has_any_in(bounds);
        let result = if is_queued {
            table
                .entries
                .remove(&entity)
                .map_or(Fitted::Pending, |entry| entry.result)
        } else {
            Fitted::Ready(None)
        };
        table.entries.insert(
            entity,
            Entry {
                request,
                result: result.clone(),
            },
        );
        table.tree.set_bounds(entity, Some(bounds));
        // A result that is on its way is out of date, and another has to follow it.
        if is_queued || table.task.is_some() {
            table.queue.insert(entity);
        }
        result
    }
}

fn receive_results<F: Fit>(
    mut table: ResMut<FitTable<F>>,
    surfaces: Res<Surfaces>,
    mut roots: AnyRoot,
) {
    let table = &mut *table;
    for &bounds in &surfaces.changed_bounds {
        table.queue.extend(table.tree.find_overlaps(bounds));
    }
    let Some(results) = table.task.as_mut().and_then(check_ready) else {
        return;
    };
    table.task = None;
    for (entity, result) in results {
        if let Some(entry) = table
            .entries
            .get_mut(&entity)
            .filter(|entry| !matches!((&entry.result, &result), (Fitted::Ready(None), None)))
        {
            entry.result = Fitted::Ready(result.map(Arc::new));
            mark_root_changed(entity, &mut roots);
        }
    }
}

fn start_queries<F: Fit>(
    mut table: ResMut<FitTable<F>>,
    (surfaces, viewers, clock): (Res<Surfaces>, Res<Viewers>, Res<EffectClock>),
    mut stats: ResMut<EffectStats>,
) {
    let table = &mut *table;
    stats.baking |= surfaces.is_building() || table.task.is_some() || !table.queue.is_empty();
    if table.task.is_some() || table.queue.is_empty() {
        return;
    }
    let locate_request = |&entity: &Entity| {
        let bounds = table
            .tree
            .get_bounds(entity)
            .expect("a queued entity has an entry");
        (viewers.get_min_lod_distance(bounds, 1.0), entity, bounds)
    };
    let mut batch: Vec<_> = table.queue.iter().map(locate_request).collect();
    let batch_size = (batch.len() / BATCH_DIVISOR).clamp(BATCH_SIZES[0], BATCH_SIZES[1]);
    // A still has no frame time to keep.
    if clock.real_delta() > 0.0 && batch.len() > batch_size {
        // Half are the nearest. The rest take turns, so that a near surface that never stops moving
        // starves no root.
        let rotation =
            clock.get_frame_index() as usize * batch_size % (batch.len() - batch_size / 2);
        batch.select_nth_unstable_by(batch_size / 2, |a, b| a.0.total_cmp(&b.0));
        batch[batch_size / 2..].rotate_left(rotation);
        batch.truncate(batch_size);
    }
    let prepare_job = |(_, entity, bounds)| {
        table.queue.remove(&entity);
        let (query, origin, scale) = table.entries[&entity].request.clone();
        (
            entity,
            query,
            surfaces.collect_surroundings(bounds, origin, scale),
        )
    };
    let jobs: Vec<_> = batch.into_iter().map(prepare_job).collect();
    table.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        jobs.into_iter()
            .map(|(entity, query, surroundings)| (entity, query.run(&surroundings)))
            .collect()
    }));
}

/// Adds the table of the query `F`. A root's entry is removed with its component `State`.
pub(crate) fn add_fit<F: Fit, State: Component>(app: &mut App) {
    app.insert_resource(FitTable::<F> {
        entries: default(),
        tree: default(),
        queue: default(),
        task: None,
    })
    .add_observer(
        |event: On<Remove<(State, Root)>>, mut table: ResMut<FitTable<F>>| {
            table.remove(event.entity)
        },
    )
    .add_systems(
        PostUpdate,
        (
            receive_results::<F>.in_set(InternalSystems::ReceiveFits),
            start_queries::<F>.in_set(EffectSystems::Shape),
        ),
    );
}
