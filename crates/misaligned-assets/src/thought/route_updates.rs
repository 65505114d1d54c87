//! Builds the route of a flow from its inputs, drapes it, and blends it with the previous one.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    components::ThoughtFlow,
    fit::drape::Drape,
    shape::route::Route,
    state::{FlowState, PoolState, RouteInputs},
};
use crate::{
    clock::EffectClock,
    instance::{
        phase::EffectPhase,
        root::{Root, is_in_world},
        transition::{Shared, TransitioningRoots, is_same},
    },
    settings::thought::ThoughtLook,
    surface::fits::Fits,
    warning::{WarningKind, Warnings},
};

fn build_route(
    entity: Entity,
    root: &Root,
    inputs: &RouteInputs,
    warnings: &mut Warnings,
) -> Option<Route> {
    let [source, sink] = inputs.pool_centers;
    let mut points: Vec<Vec3> = source
        .into_iter()
        .chain(inputs.points.iter().map(|&point| inputs.axes * point))
        .chain(sink)
        .collect();
    let given_count = points.len();
    points.retain(|&point| is_in_world(root.get_origin() + point * root.scale));
    if points.len() < given_count {
        warnings.warn_once(
            entity,
            WarningKind::Input,
            "its route has points that are not finite or are over 1,000 km out; they are skipped",
        );
    }
    let route = Route::new(&points, root.get_up(), inputs.corner_radius)?;
    if route.get_length() > ThoughtFlow::MAX_LENGTH {
        let [length, limit] = [route.get_length(), ThoughtFlow::MAX_LENGTH]
            .map(|length| (length * root.scale).ceil());
        warnings.warn_once(
            entity,
            WarningKind::Route,
            format_args!("the route is {length} m long, and the limit is {limit} m"),
        );
        return None;
    }
    Some(route)
}

#[derive(SystemParam)]
pub(super) struct RouteUpdater<'w, 's> {
    pub pools: Query<'w, 's, &'static PoolState>,
    fits: Fits<'w, Drape>,
    transitioning: ResMut<'w, TransitioningRoots>,
    clock: Res<'w, EffectClock>,
}

/// One flow's inputs in this frame.
pub(super) struct FlowInputs<'a> {
    pub entity: Entity,
    pub root: &'a Root,
    pub flow: &'a ThoughtFlow,
    /// Its pools, or the stand-ins for them.
    pub pools: [Option<Entity>; 2],
    pub look: &'a ThoughtLook,
    pub easing_duration: f32,
    /// A stand-in keeps the route that it was given.
    pub is_stand_in: bool,
}

impl RouteUpdater<'_, '_> {
    /// Builds the given route again if its inputs have changed. Returns whether the root has moved.
    fn update_given_route(
        &self,
        inputs: &FlowInputs,
        state: &mut FlowState,
        warnings: &mut Warnings,
    ) -> bool {
        let &FlowInputs {
            entity, root, flow, ..
        } = inputs;
        let (count, limit) = (flow.route.len(), ThoughtFlow::MAX_POINTS);
        if count > limit {
            warnings.warn_once(
                entity,
                WarningKind::Route,
                format_args!("the route has {count} points, and the limit is {limit}"),
            );
            (state.route_inputs, state.given_route) = default();
            return false;
        }
        let (axes, corner_radius) = (
            root.transform.matrix3 * root.scale.recip(),
            inputs.look.corner_radius,
        );
        let pool_centers = inputs
            .pools
            .map(|pool| Some(root.convert_to_root_space(self.pools.get(pool?).ok()?.origin?)));
        let old = &state.route_inputs;
        let has_moved = std::mem::replace(&mut state.route_origin, root.get_origin())
            != root.get_origin()
            || old.axes != axes;
        if (&old.points, old.axes, old.pool_centers, old.corner_radius)
            != (&flow.route, axes, pool_centers, corner_radius)
        {
            state.route_inputs = RouteInputs {
                points: flow.route.clone(),
                axes,
                pool_centers,
                corner_radius,
            };
            state.given_route =
                build_route(entity, root, &state.route_inputs, warnings).map(Arc::new);
        }
        has_moved
    }

    /// Updates the route that is drawn. Returns whether it has changed, and whether it is draped. If a
    /// stretch of the old route remains, `phase` changes so that the pattern stays in place on it.
    pub fn update_route(
        &mut self,
        inputs: &FlowInputs,
        state: &mut FlowState,
        phase: &mut Mut<EffectPhase>,
        warnings: &mut Warnings,
    ) -> (bool, bool) {
        let &FlowInputs {
            entity, root, look, ..
        } = inputs;
        let previous_given = state.given_route.clone();
        let has_moved = !inputs.is_stand_in && self.update_given_route(inputs, state, warnings);
        let create_query = |route| {
            (
                Drape {
                    route: Shared(route),
                    up: root.get_up(),
                    half_width: 0.6 * look.width,
                    corner_radius: look.corner_radius,
                },
                root.get_origin(),
            )
        };
        let draped = self.fits.request(entity, root.scale, || {
            state.given_route.clone().map(create_query)
        });
        let draped = draped.unwrap_or(
            state
                .route
                .get_target()
                .filter(|_| is_same(&previous_given, &state.given_route)),
        );
        let (is_draped, previous) = (draped.is_some(), state.route.get_shown().cloned());
        // A root that moves or turns takes its route along at once.
        let duration = if has_moved {
            0.0
        } else {
            inputs.easing_duration
        };
        let has_changed = state.route.advance(
            draped.or(state.given_route.clone()),
            || None,
            duration,
            &self.clock,
        );
        self.transitioning
            .0
            .extend(state.route.is_running().then_some(entity));

        // A still does not depend on when a fit arrived, so there only the given routes count.
        let routes = if self.clock.real_delta() > 0.0 {
            state.route.get_shown().zip(previous.as_ref())
        } else {
            state.given_route.as_ref().zip(previous_given.as_ref())
        };
        if let Some(shift) = routes
            .filter(|(new, old)| !has_moved && !Arc::ptr_eq(new, old))
            .and_then(|(new, old)| new.find_shift_from(old))
        {
            phase.route_start += shift;
        }
        (has_changed, is_draped)
    }
}
