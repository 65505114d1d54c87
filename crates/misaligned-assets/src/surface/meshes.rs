//! Tracks the meshes that are marked as level geometry, and builds their hierarchies.

use std::sync::Arc;

use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        entity_disabling::Disabled,
        system::SystemParam,
    },
    math::Affine3A,
    mesh::PrimitiveTopology,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use parry3d::shape::TriMesh;

use super::surroundings::{Surroundings, transform_bounds};
use crate::instance::{
    bounds_tree::BoundsTree,
    root::{Root, is_in_world},
};

/// Marks this entity's `Mesh3d`, and those of all its descendants, as level geometry.
///
/// Flows drape over it, pools conform to it, dust stays on its side of it, and residue is projected
/// on to it. One insert covers a glTF scene, before or after it has loaded. A hidden mesh counts too,
/// so it may be a simplified proxy. Skinning and morph targets are ignored.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "misaligned_assets"]
pub struct EffectSurface;

/// One mesh asset.
#[derive(Default)]
struct Shape {
    users: EntityHashSet,
    triangles: Option<Arc<TriMesh>>,
    task: Option<Task<Option<TriMesh>>>,
    was_read: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Surfaces {
    instances: EntityHashMap<(AssetId<Mesh>, Affine3A)>,
    shapes: HashMap<AssetId<Mesh>, Shape>,
    tree: BoundsTree<Entity>,
    /// The shapes whose asset has yet to be read, and those that are being built.
    unread_shapes: HashSet<AssetId<Mesh>>,
    unbuilt_shapes: Vec<AssetId<Mesh>>,
    /// Entities that may have gained or lost a surface, with their descendants.
    stale_subtrees: Vec<Entity>,
    /// The old and the new bounds of the surfaces that changed in this frame.
    pub(super) changed_bounds: Vec<Aabb3d>,
}

/// Copies the triangles of `mesh`, and builds their hierarchy in the background.
fn start_build(mesh: &Mesh) -> Result<Task<Option<TriMesh>>, &'static str> {
    let positions = mesh
        .try_attribute_option(Mesh::ATTRIBUTE_POSITION)
        .map_err(|_| "its `RenderAssetUsages` lack `MAIN_WORLD`")?;
    let positions = positions
        .and_then(|values| values.as_float3())
        .ok_or("it has no `Float32x3` positions")?;
    let stride = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => 3,
        PrimitiveTopology::TriangleStrip => 1,
        _ => return Err("it has lines or points"),
    };
    let (vertices, indices) = (
        bytemuck::cast_slice::<_, Vec3>(positions).to_vec(),
        mesh.indices().cloned(),
    );
    Ok(AsyncComputeTaskPool::get().spawn(async move {
        let indices: Vec<u32> = match indices {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        let has_area = |corners: &[u32; 3]| match corners.map(|index| {
            vertices
                .get(index as usize)
                .copied()
                .filter(|&vertex| is_in_world(vertex))
        }) {
            [Some(a), Some(b), Some(c)] => (b - a).cross(c - a) != Vec3::ZERO,
            _ => false,
        };
        // The triangles of a strip alternate in winding.
        let order_corners = |(index, &[a, b, c]): (usize, &[u32; 3])| {
            if stride == 1 && index % 2 == 1 {
                [b, a, c]
            } else {
                [a, b, c]
            }
        };
        let triangles = indices
            .array_windows()
            .step_by(stride)
            .enumerate()
            .map(order_corners)
            .filter(has_area)
            .collect();
        TriMesh::new(vertices, triangles).ok()
    }))
}

impl Surfaces {
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    pub fn is_building(&self) -> bool {
        !self.unbuilt_shapes.is_empty()
    }

    /// Whether any surface intersects `bounds`, which are in world space.
    pub(super) fn has_any_in(&self, bounds: Aabb3d) -> bool {
        !self.tree.find_overlaps(bounds).is_empty()
    }

    /// The surfaces that intersect `bounds`, in the space with this `origin` and unit of length.
    pub(super) fn collect_surroundings(
        &self,
        bounds: Aabb3d,
        origin: Vec3,
        scale: f32,
    ) -> Surroundings {
        let mut entities = self.tree.find_overlaps(bounds);
        // Ties between coplanar surfaces then do not depend on entity ids.
        let get_corners = |bounds: Aabb3d| {
            [bounds.min, bounds.max].map(|corner| corner.to_array().map(f32::to_bits))
        };
        entities.sort_by_cached_key(|&entity| self.tree.get_bounds(entity).map(get_corners));
        let mut surroundings = Surroundings::default();
        for (id, transform) in entities.iter().map(|entity| self.instances[entity]) {
            let root_from_mesh = Affine3A {
                matrix3: transform.matrix3 / scale,
                translation: (transform.translation - Vec3A::from(origin)) / scale,
            };
            surroundings.add_mesh(
                self.shapes[&id].triangles.clone().expect("it has bounds"),
                root_from_mesh,
            );
        }
        surroundings
    }

    fn refresh_bounds(&mut self, entity: Entity) {
        let bounds = self.instances.get(&entity).and_then(|(id, transform)| {
            let local = self.shapes[id].triangles.as_ref()?.local_aabb();
            let bounds = transform_bounds(
                transform,
                Aabb3d {
                    min: local.mins.into(),
                    max: local.maxs.into(),
                },
            );
            (transform.inverse().is_finite() && bounds.half_size().is_finite()).then_some(bounds)
        });
        self.changed_bounds.extend(
            self.tree
                .set_bounds(entity, bounds)
                .into_iter()
                .chain(bounds),
        );
    }

    fn set_instance(&mut self, entity: Entity, instance: Option<(AssetId<Mesh>, Affine3A)>) {
        let previous = match instance {
            Some(instance) => self.instances.insert(entity, instance),
            None => self.instances.remove(&entity),
        };
        if previous == instance {
            return;
        }
        let [old_id, new_id] = [previous, instance].map(|instance| instance.map(|(id, _)| id));
        if let Some(id) = new_id {
            if !self.shapes.contains_key(&id) {
                self.unread_shapes.insert(id);
            }
            self.shapes.entry(id).or_default().users.insert(entity);
        }
        if let Some(id) = old_id.filter(|_| old_id != new_id)
            && let Some(shape) = self.shapes.get_mut(&id)
            && shape.users.remove(&entity)
            && shape.users.is_empty()
        {
            self.shapes.remove(&id);
        }
        self.refresh_bounds(entity);
    }

    /// Replaces the triangles of a shape, or reports why it has none.
    fn set_triangles(&mut self, id: AssetId<Mesh>, triangles: Result<TriMesh, &str>) {
        let shape = self.shapes.get_mut(&id).expect("the caller has checked");
        let users: Vec<Entity> = shape.users.iter().copied().collect();
        let report = |cause: &&str| {
            warn!(
                "effect surface {}: the mesh is skipped, as {cause}",
                users[0]
            )
        };
        (shape.task, shape.triangles) = (None, triangles.inspect_err(report).ok().map(Arc::new));
        users
            .into_iter()
            .for_each(|entity| self.refresh_bounds(entity));
    }

    fn advance_builds(&mut self, meshes: &Assets<Mesh>) {
        for id in std::mem::take(&mut self.unread_shapes) {
            let Some(shape) = self.shapes.get_mut(&id) else {
                continue;
            };
            shape.was_read |= meshes.contains(id);
            // An asset that changes in every frame is read again once its last build has finished.
            match meshes
                .get(id)
                .filter(|_| shape.task.is_none())
                .map(start_build)
            {
                // A missing asset is read on its event.
                None if shape.task.is_none() => {}
                None => _ = self.unread_shapes.insert(id),
                Some(Ok(task)) => {
                    shape.task = Some(task);
                    self.unbuilt_shapes.push(id);
                }
                Some(Err(cause)) => self.set_triangles(id, Err(cause)),
            }
        }
    }

    fn receive_builds(&mut self) {
        for id in std::mem::take(&mut self.unbuilt_shapes) {
            match self
                .shapes
                .get_mut(&id)
                .and_then(|shape| shape.task.as_mut())
                .map(check_ready)
            {
                None => {}
                Some(None) => self.unbuilt_shapes.push(id),
                Some(Some(triangles)) => {
                    self.set_triangles(id, triangles.ok_or("it has no triangle with an area"))
                }
            }
        }
    }
}

type MeshChanged = Or<(Changed<Mesh3d>, Changed<GlobalTransform>)>;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    markers: Query<'w, 's, (), With<EffectSurface>>,
    meshes: Query<'w, 's, (&'static Mesh3d, &'static GlobalTransform)>,
    changed_meshes: Query<'w, 's, (Entity, Ref<'static, Mesh3d>), MeshChanged>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
}

impl Hierarchy<'_, '_> {
    fn get_instance(&self, entity: Entity) -> Option<(AssetId<Mesh>, Affine3A)> {
        let (mesh, transform) = self.meshes.get(entity).ok()?;
        let is_marked = std::iter::once(entity)
            .chain(self.parents.iter_ancestors(entity))
            .any(|entity| self.markers.contains(entity));
        is_marked.then(|| (mesh.id(), transform.affine()))
    }
}

pub(crate) fn update_surfaces(
    mut surfaces: ResMut<Surfaces>,
    hierarchy: Hierarchy,
    meshes: Option<Res<Assets<Mesh>>>,
    mesh_events: Option<MessageReader<AssetEvent<Mesh>>>,
    mut roots: Query<&mut Root>,
) {
    let (stale_subtrees, was_empty) = (
        std::mem::take(&mut surfaces.stale_subtrees),
        surfaces.is_empty(),
    );
    surfaces.changed_bounds.clear();
    let Some((meshes, mut mesh_events)) = meshes.zip(mesh_events) else {
        return;
    };
    if was_empty && hierarchy.markers.is_empty() {
        return mesh_events.clear();
    }
    for top in stale_subtrees {
        for entity in std::iter::once(top).chain(hierarchy.children.iter_descendants(top)) {
            surfaces.set_instance(entity, hierarchy.get_instance(entity));
        }
    }
    for (entity, mesh) in &hierarchy.changed_meshes {
        if mesh.is_changed() || surfaces.instances.contains_key(&entity) {
            surfaces.set_instance(entity, hierarchy.get_instance(entity));
        }
    }
    surfaces.receive_builds();
    for event in mesh_events.read() {
        let is_unread = |id| {
            surfaces
                .shapes
                .get(id)
                .is_some_and(|shape: &Shape| !shape.was_read)
        };
        if let AssetEvent::Modified { id } | AssetEvent::Added { id } = event
            && (is_unread(id) || matches!(event, AssetEvent::Modified { .. }))
        {
            surfaces.unread_shapes.insert(*id);
        }
    }
    surfaces.advance_builds(&meshes);
    // Roots register no queries while there is no surface.
    if was_empty != surfaces.is_empty() {
        roots.iter_mut().for_each(|mut root| root.set_changed());
    }
}

pub(crate) fn add_surface_observers(app: &mut App) {
    app.add_observer(
        |event: On<Insert<(EffectSurface, ChildOf, Disabled)>>, mut surfaces: ResMut<Surfaces>| {
            surfaces.stale_subtrees.push(event.entity)
        },
    )
    .add_observer(
        |event: On<Remove<(EffectSurface, ChildOf, Disabled, Mesh3d)>>,
         mut surfaces: ResMut<Surfaces>| surfaces.stale_subtrees.push(event.entity),
    );
}
