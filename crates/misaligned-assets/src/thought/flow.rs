//! Writes the record and the route of each flow whose inputs have changed.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};

use super::{
    components::{FlowDirection, FlowExtent, ThoughtFlow},
    contacts::{Body, BodyId, Contacts, Outline},
    route_updates::{FlowInputs, RouteUpdater},
    state::FlowState,
    tables::{FlowRecord, LiquidTables},
};
use crate::{
    clock::EffectClock,
    instance::{
        easing::Eased,
        looks::Looks,
        phase::{EffectPhase, validate_phase},
        root::{Root, sort_for_allocation},
        slots::TableFull,
        transient::{AnyInput, get_input},
        transition::Shared,
    },
    lod::index::{EffectKind, Footprint, SpatialIndex},
    settings::thought::ThoughtLook,
    warning::{WarningKind, Warnings},
};

/// A flow with a smaller half-width is not drawn. `MIN_HALF_WIDTH` in records.wesl.
const MIN_HALF_WIDTH: f32 = 5e-4;

/// Tiles reach this far beyond both ends of a route. `END_ZONE` in records.wesl.
const END_ZONE: f32 = 0.08;

/// The easing times that a reversal takes.
const REVERSAL_DURATION: f32 = 2.0;

/// The farthest that liquid and its contact shadow reach from the route, in root units.
pub(super) fn get_flow_margin(look: &ThoughtLook) -> f32 {
    2.5 * look.width + 2.6 * look.get_half_height(look.width)
}

/// Whether a flow with this `amount` is wide enough to be drawn.
pub(super) fn is_wet(amount: f32, look: &ThoughtLook) -> bool {
    0.5 * look.width * amount.max(0.0).sqrt() > MIN_HALF_WIDTH
}

#[derive(SystemParam)]
pub(super) struct FlowWriter<'w, 's> {
    routes: RouteUpdater<'w, 's>,
    tables: ResMut<'w, LiquidTables>,
    contacts: ResMut<'w, Contacts>,
    index: ResMut<'w, SpatialIndex>,
    warnings: ResMut<'w, Warnings>,
}

impl FlowWriter<'_, '_> {
    /// Writes every part of the flow's records but its phase, and returns its footprint.
    fn write_records(
        &mut self,
        flow: &FlowInputs,
        state: &mut FlowState,
        has_new_route: bool,
    ) -> Result<Option<Footprint>, TableFull> {
        let &FlowInputs { root, look, .. } = flow;
        let Some((route, inputs)) = state.route.get_shown().zip(state.inputs) else {
            return Ok(None);
        };
        let tables = &mut *self.tables;
        let is_new = !tables.flows.contains(&state.slot);
        let index = tables.flows.allocate(&mut state.slot, 1)?;
        let first_span = tables
            .spans
            .allocate(&mut state.span_slot, route.count_spans())?;
        if has_new_route || is_new {
            tables.spans.set_from(first_span, route.iter_records());
        }
        let tile_count = ((route.get_length() + 2.0 * END_ZONE) / look.cycle).ceil() as u32 + 1;
        if is_new || state.tile_slot.get_length() != tile_count {
            let first_tile = tables
                .tile_flows
                .allocate(&mut state.tile_slot, tile_count)?;
            tables
                .tile_flows
                .set_from(first_tile, std::iter::repeat_n(index, tile_count as usize));
        }
        let pools = flow.pools.map(|pool| {
            pool.and_then(|pool| self.routes.pools.get(pool).ok())
                .map_or(0, |pool| pool.slot.get_index())
        });
        tables.flows.modify(index, |record| {
            *record = FlowRecord {
                inputs,
                first_span,
                end_span: first_span + route.count_spans(),
                length: route.get_length(),
                root: root.get_index(),
                pools,
                first_tile: state.tile_slot.get_index(),
                ..*record
            }
        });
        let body = Body {
            index,
            origin: root.get_origin(),
            scale: root.scale,
            class: root.get_merge_class(),
            radius: 0.5 * look.width,
            reach: 0.8 * look.width,
            outline: Outline::Flow {
                route: Shared(route.clone()),
                pools: flow.pools,
            },
        };
        self.contacts
            .set_body(BodyId::Flow(flow.entity), Some(body), is_new);
        let bounds = root
            .convert_bounds_to_world(route.get_bounds().grow(Vec3::splat(get_flow_margin(look))));
        Ok(Some(Footprint {
            bounds,
            scale: root.scale,
            tile_count,
        }))
    }
}

type FlowComponents = (
    Entity,
    Ref<'static, Root>,
    AnyInput<ThoughtFlow>,
    Option<AnyInput<FlowExtent>>,
    &'static mut FlowState,
    &'static mut EffectPhase,
);
type FlowChanged = (
    Or<(
        Changed<ThoughtFlow>,
        Changed<FlowExtent>,
        Changed<Root>,
        Changed<EffectPhase>,
    )>,
    Allow<Disabled>,
);

/// The goals of [`FlowState::inputs`].
fn validate_inputs(
    entity: Entity,
    flow: &ThoughtFlow,
    extent: FlowExtent,
    warnings: &mut Warnings,
) -> [Vec4; 2] {
    let quantities = [
        ("the flow's amount", flow.amount),
        ("the flow's rate", flow.rate),
        ("the start of its extent", extent.start),
        ("the end of its extent", extent.end),
    ];
    let [amount, rate, start, end] =
        quantities.map(|(name, value)| warnings.clamp_quantity(entity, name, value));
    [
        Vec4::new(amount, rate, start, 1.0 - end),
        if flow.direction == FlowDirection::Forward {
            Vec4::X
        } else {
            Vec4::NEG_X
        },
    ]
}

pub(super) fn update_flows(
    mut flows: Query<FlowComponents, FlowChanged>,
    mut writer: FlowWriter,
    (clock, looks): (Res<EffectClock>, Res<Looks>),
) {
    // The plugin's own writes to the phase count as changes too.
    let get_flow_phase = |phase: &EffectPhase| (phase.flow, phase.route_start);
    let mut changed: Vec<_> = (flows.iter_mut())
        .filter(|(_, root, (flow, _), extent, state, phase)| {
            root.is_changed()
                || flow.as_ref().is_some_and(Ref::is_changed)
                || extent
                    .as_ref()
                    .is_some_and(|(extent, _)| extent.as_ref().is_some_and(Ref::is_changed))
                || get_flow_phase(&state.phase) != get_flow_phase(phase)
        })
        .collect();
    sort_for_allocation(
        &mut changed,
        |item| !writer.tables.flows.contains(&item.4.slot),
        |item| &item.1,
    );

    for (entity, root, input, extent, mut state, mut phase) in changed {
        let (flow, look) = (get_input(&input), looks.get(root.look_row));
        let duration = root.get_easing_duration(state.inputs.is_none(), look, &clock);
        let goals = validate_inputs(
            entity,
            flow,
            extent.as_ref().map(get_input).copied().unwrap_or_default(),
            &mut writer.warnings,
        );
        let [quantities, heading] = state
            .inputs
            .get_or_insert([Eased::new(goals[0].with_x(0.0)), Eased::new(goals[1])]);
        quantities.set_goal(goals[0], duration, &clock);
        heading.set_goal(goals[1], REVERSAL_DURATION * duration, &clock);
        validate_phase(entity, &mut phase, &mut writer.warnings);

        let pools = [flow.from, flow.to].map(|pool| {
            pool.map(|pool| {
                writer
                    .tables
                    .stand_in_pools
                    .get(&pool)
                    .copied()
                    .filter(|_| !writer.routes.pools.contains(pool))
                    .unwrap_or(pool)
            })
        });
        let inputs = FlowInputs {
            entity,
            root: &root,
            flow,
            pools,
            look: &look.thought,
            easing_duration: duration,
            is_stand_in: input.0.is_none(),
        };
        let mut footprint = None;
        if root.is_shown() {
            let (has_new_route, is_draped) =
                writer
                    .routes
                    .update_route(&inputs, &mut state, &mut phase, &mut writer.warnings);
            writer.tables.set_draped(&mut state, is_draped);
            match writer.write_records(&inputs, &mut state, has_new_route) {
                Ok(written) => footprint = written,
                Err(error) => writer
                    .warnings
                    .warn_once(entity, WarningKind::RecordMemory, error),
            }
        }
        if footprint.is_none() {
            writer.tables.release_flow(&mut state);
            writer.contacts.set_body(BodyId::Flow(entity), None, false);
        }
        writer
            .index
            .set_footprint(entity, EffectKind::Flow, footprint);
        writer.tables.set_links(entity, &mut state, pools);
        if !std::mem::replace(&mut state.is_easing, true) {
            writer.tables.easing_flows.push(entity);
        }
    }
}

/// Integrates the velocity of the flows whose inputs are being eased. Easing runs on real time and
/// travel on effect time, so their phase has no closed form until the easing has finished.
pub(super) fn advance_easing_flows(
    mut flows: Query<(&Root, &mut FlowState, &mut EffectPhase), Allow<Disabled>>,
    mut tables: ResMut<LiquidTables>,
    (clock, looks): (Res<EffectClock>, Res<Looks>),
) {
    let tables = &mut *tables;
    tables
        .flow_speeds
        .resize(tables.flows.get_length() as usize, 0.0);
    tables.easing_flows.retain(|&entity| {
        let Ok((root, mut state, mut phase)) = flows.get_mut(entity) else {
            return false;
        };
        let Some([quantities, heading]) = state.inputs else {
            return false;
        };
        let look = &looks.get(root.look_row).thought;
        let [amount, rate, ..] = quantities
            .get_value(&clock)
            .clamp(Vec4::ZERO, Vec4::ONE)
            .to_array();
        let velocity = heading.get_value(&clock).x.clamp(-1.0, 1.0) * rate * look.speed;
        state.velocity.set(
            phase.reborrow().map_unchanged(|phase| &mut phase.flow),
            clock.seconds(),
            velocity,
        );
        state.phase = *phase;

        if !state.slot.is_empty() {
            let index = state.slot.get_index();
            tables.flows.modify(index, |record| {
                record.head = state
                    .velocity
                    .get_phase(phase.flow, phase.route_start, look.cycle);
                record.landmark = phase.route_start;
            });
            let speed = if is_wet(amount, look) {
                velocity.abs()
            } else {
                0.0
            };
            if std::mem::replace(&mut tables.flow_speeds[index as usize], speed) != speed {
                tables
                    .stirred_pools
                    .extend(state.links.0.into_iter().flatten());
            }
        }
        state.is_easing = !(quantities.has_arrived(&clock) && heading.has_arrived(&clock));
        state.is_easing
    });
}

pub(super) fn release_flow(
    event: On<Remove<FlowState>>,
    mut flows: Query<&mut FlowState, Allow<Disabled>>,
    (mut tables, mut index, mut contacts): (
        ResMut<LiquidTables>,
        ResMut<SpatialIndex>,
        ResMut<Contacts>,
    ),
) {
    contacts.set_body(BodyId::Flow(event.entity), None, false);
    if let Ok(mut state) = flows.get_mut(event.entity) {
        tables.release_flow(&mut state);
        tables.set_links(event.entity, &mut state, [None; 2]);
        index.set_footprint(event.entity, EffectKind::Flow, None);
    }
}
