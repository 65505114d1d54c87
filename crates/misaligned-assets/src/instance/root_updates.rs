//! Keeps each [`Root`] and its record up to date with the entity's components.

use bevy::{
    camera::visibility::RenderLayers,
    ecs::{entity_disabling::Disabled, query::QueryData, system::SystemParam},
    light::NotShadowCaster,
    math::Affine3A,
    prelude::*,
};

use super::{
    interner::MAX_INTERNED,
    looks::Looks,
    root::{EffectScale, EffectSeed, Root, RootRecord, RootTable, SnapInputs, is_valid_transform},
    variation::{Variation, get_position_seed},
};
use crate::{
    clock::EffectClock,
    settings::look::{EffectLook, LookOverride},
    warning::{WarningKind, Warnings},
};

/// A displacement in one frame is a jump, and not motion, if it exceeds this distance plus this
/// speed over the frame. Both are in root units.
const JUMP_DISTANCE: f32 = 8.0;
const JUMP_SPEED: f32 = 100.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct RootComponents {
    entity: Entity,
    root: &'static mut Root,
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    layers: Option<&'static RenderLayers>,
    seed: Option<&'static EffectSeed>,
    scale: Option<&'static EffectScale>,
    look: Option<&'static LookOverride>,
    snaps_inputs: Has<SnapInputs>,
    has_no_shadow: Has<NotShadowCaster>,
    is_disabled: Has<Disabled>,
}

type RootChanged = Or<(
    Changed<Root>,
    Changed<GlobalTransform>,
    Changed<InheritedVisibility>,
    Changed<RenderLayers>,
    Changed<EffectSeed>,
    Changed<EffectScale>,
    Changed<LookOverride>,
    Added<SnapInputs>,
    Added<NotShadowCaster>,
)>;

#[derive(SystemParam)]
pub(crate) struct RootWriter<'w> {
    table: ResMut<'w, RootTable>,
    looks: ResMut<'w, Looks>,
    warnings: ResMut<'w, Warnings>,
    clock: Res<'w, EffectClock>,
}

fn get_rotation(transform: Affine3A) -> Quat {
    let rotation = Quat::from_mat3a(&Mat3A::from_cols(
        transform.matrix3.x_axis.normalize_or_zero(),
        transform.matrix3.y_axis.normalize_or_zero(),
        transform
            .matrix3
            .x_axis
            .cross(transform.matrix3.y_axis)
            .normalize_or_zero(),
    ));
    Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W))
}

impl RootWriter<'_> {
    fn release(&mut self, root: &mut Root) {
        self.table.records.release(&mut root.slot);
        self.table
            .layer_classes
            .release(std::mem::take(&mut root.layer_class));
        self.looks
            .assets
            .release(std::mem::take(&mut root.look_row));
    }

    /// Moves `root` to the row of its look and the class of its layers. Returns whether it has a class.
    fn intern_shared_values(&mut self, item: &mut RootComponentsItem) -> bool {
        let look_id = item.look.map(|look| look.0.id());
        if *self.looks.assets.get(item.root.look_row) != look_id {
            self.looks.assets.release(item.root.look_row);
            item.root.look_row = self.looks.assets.acquire(&look_id).unwrap_or_else(|| {
                let message = format_args!(
                    "more than the limit of {MAX_INTERNED} looks are in use; it has the global look"
                );
                self.warnings
                    .warn_once(item.entity, WarningKind::Input, message);
                0
            });
        }
        let layers = item.layers.unwrap_or_default();
        if self.table.layer_classes.get(item.root.layer_class) == layers
            && item.root.layers == *layers
        {
            return true;
        }
        item.root.layers.clone_from(layers);
        self.table.layer_classes.release(item.root.layer_class);
        let class = self.table.layer_classes.acquire(layers);
        item.root.layer_class = class.unwrap_or(0);
        if class.is_none() {
            let message = format_args!(
                "roots have more than the limit of {MAX_INTERNED} distinct `RenderLayers`"
            );
            self.warnings
                .warn_once(item.entity, WarningKind::RecordMemory, message);
        }
        class.is_some()
    }

    fn update(&mut self, mut item: RootComponentsItem) {
        let (entity, transform) = (item.entity, item.transform.affine());
        let is_valid = is_valid_transform(transform);
        if !is_valid {
            let message = "its transform is not finite or is over 1,000 km out; it is not drawn";
            self.warnings.warn_once(entity, WarningKind::Input, message);
        }
        let is_shown = self.intern_shared_values(&mut item)
            && is_valid
            && item.visibility.get()
            && !item.is_disabled;

        let root = &mut *item.root;
        let scale = item.scale.map_or(1.0, |scale| scale.0);
        root.scale = self.warnings.clamp_input(
            entity,
            "its `EffectScale`",
            scale,
            EffectScale::MIN..=EffectScale::MAX,
        );
        root.snaps_inputs = item.snaps_inputs;
        let was_shown = root.is_shown();
        if !is_shown {
            return self.table.records.release(&mut root.slot);
        }
        let had_record = self.table.records.contains(&root.slot);
        let index = match self.table.records.allocate(&mut root.slot, 1) {
            Ok(index) => index,
            Err(error) => {
                return self
                    .warnings
                    .warn_once(entity, WarningKind::RecordMemory, error);
            }
        };

        let previous = std::mem::replace(&mut root.transform, transform);
        let displacement = Vec3::from(transform.translation - previous.translation);
        if was_shown
            && displacement.length()
                > root.scale * (JUMP_DISTANCE + JUMP_SPEED * self.clock.delta())
        {
            root.jump_offset += displacement;
        }
        self.table.records.modify(index, |record| {
            if !had_record {
                record.detail_range = RootRecord::FAR_ONLY;
            }
            if was_shown && previous != transform {
                record.moved_in_frame = self.clock.get_frame_index();
                record.rotation_to_previous =
                    get_rotation(previous) * get_rotation(transform).inverse();
                record.offset_to_previous = -displacement;
            }
            (record.origin, record.scale) = (root.get_origin(), root.scale);
            (record.look, record.layer_class) = (root.look_row, root.layer_class);
            record.variation = root.variation.to_bits();
            record.flags = RootRecord::IS_VISIBLE
                | if item.has_no_shadow {
                    0
                } else {
                    RootRecord::CASTS_SHADOWS
                };
        });
    }
}

fn update_seed(item: &mut RootComponentsItem) {
    let seed = (item.seed.map(|seed| seed.0))
        .or(item.root.seed)
        .unwrap_or_else(|| get_position_seed(item.transform.translation().into()));
    if item.root.seed.replace(seed) != Some(seed) {
        item.root.variation = Variation::from_seed(seed);
    }
}

type RootQueries<'w, 's> = (
    Query<'w, 's, RootComponents, RootChanged>,
    Query<'w, 's, RootComponents>,
);

/// Updates the roots that changed, and the looks that they use. A frame that settles assigns every
/// slot again, in an order that depends only on the roots' seeds and positions.
pub(crate) fn update_roots(
    mut queries: ParamSet<RootQueries>,
    mut writer: RootWriter,
    global_look: Res<EffectLook>,
    look_assets: Option<Res<Assets<EffectLook>>>,
) {
    let update_all = |mut items: Vec<RootComponentsItem>, writer: &mut RootWriter| {
        items.iter_mut().for_each(update_seed);
        if items
            .iter()
            .any(|item| !writer.table.records.contains(&item.root.slot))
        {
            items.sort_by_cached_key(|item| {
                (
                    item.root.seed,
                    item.transform.translation().to_array().map(f32::to_bits),
                )
            });
        }
        items.into_iter().for_each(|item| writer.update(item));
    };
    if writer.clock.is_settling() {
        writer.table.records.clear();
        let mut all = queries.p1();
        for mut item in &mut all {
            writer
                .looks
                .assets
                .release(std::mem::take(&mut item.root.look_row));
        }
        update_all(all.iter_mut().collect(), &mut writer);
    } else {
        update_all(queries.p0().iter_mut().collect(), &mut writer);
    }

    let stale_rows = writer
        .looks
        .refresh_rows(&global_look, look_assets.as_deref());
    if !stale_rows.is_empty() {
        for mut item in &mut queries.p1() {
            if stale_rows.contains(&item.root.look_row) {
                item.root.set_changed();
            }
        }
    }
}

/// Any root, disabled or not.
pub(crate) type AnyRoot<'w, 's> = Query<'w, 's, &'static mut Root, Allow<Disabled>>;

pub(crate) fn mark_root_changed(entity: Entity, roots: &mut AnyRoot) {
    if let Ok(mut root) = roots.get_mut(entity) {
        root.set_changed();
    }
}

type OptionalComponents = (
    RenderLayers,
    EffectScale,
    LookOverride,
    SnapInputs,
    NotShadowCaster,
    Disabled,
);

/// Adds observers for the changes that change detection does not report.
pub(crate) fn add_root_observers(app: &mut App) {
    app.add_observer(
        |event: On<Remove<OptionalComponents>>, mut roots: AnyRoot| {
            mark_root_changed(event.entity, &mut roots)
        },
    )
    .add_observer(|event: On<Add<Disabled>>, mut roots: AnyRoot| {
        mark_root_changed(event.entity, &mut roots)
    })
    .add_observer(
        |event: On<Remove<Root>>, mut roots: AnyRoot, mut writer: RootWriter| {
            if let Ok(mut root) = roots.get_mut(event.entity) {
                writer.release(&mut root);
            }
            writer.warnings.remove_root(event.entity);
        },
    );
}

/// An observer that removes the `State` of an effect along with its `Input`.
pub(crate) fn remove_state<Input: Component, State: Component>(
    event: On<Remove<Input>>,
    mut commands: Commands,
) {
    commands.entity(event.entity).try_remove::<State>();
}
