//! Hands the state of a removed source or trail to a root that fades out in its place.

use bevy::prelude::*;

use super::{
    components::{ExposureDust, ExposureTrail, TrailPoint},
    state::{DustState, TrailState},
};
use crate::{
    instance::transient::{PrivateInput, StandInSpawner},
    lod::state::{Levels, Lod},
};

pub(super) fn fade_out_source(
    event: On<Remove<ExposureDust>>,
    mut sources: Query<(&ExposureDust, &mut DustState, Levels)>,
    mut spawner: StandInSpawner,
) {
    if let Ok((dust, mut state, levels)) = sources.get_mut(event.entity)
        && state.inputs.is_some()
        && let Some(mut stand_in) = spawner.spawn(event.entity, true)
    {
        let state = DustState {
            inputs: state.inputs,
            previous_birth: state.previous_birth,
            history: state.history.take(),
            enclosure: std::mem::take(&mut state.enclosure),
            ..default()
        };
        stand_in.insert((
            PrivateInput(ExposureDust {
                amount: 0.0,
                residue: 0.0,
                ..dust.clone()
            }),
            state,
        ));
        Lod::copy_to(&mut stand_in, levels);
    }
}

pub(super) fn fade_out_trail(
    event: On<Remove<ExposureTrail>>,
    mut trails: Query<(&ExposureTrail, &mut TrailState, Levels)>,
    mut spawner: StandInSpawner,
) {
    if let Ok((trail, mut state, levels)) = trails.get_mut(event.entity)
        && !state.strengths.is_empty()
        && let Some(mut stand_in) = spawner.spawn(event.entity, false)
    {
        let points = trail
            .points
            .iter()
            .map(|&point| TrailPoint {
                strength: 0.0,
                ..point
            })
            .collect();
        let state = TrailState {
            strengths: std::mem::take(&mut state.strengths),
            projections: state.projections.take(),
            jump_offset: state.jump_offset,
            ..default()
        };
        stand_in.insert((PrivateInput(ExposureTrail { points }), state));
        Lod::copy_to(&mut stand_in, levels);
    }
}
