//! Everything that a key or a button can do.

use bevy::prelude::*;
use misaligned_assets::EffectClock;
use misaligned_preset::SaveError;

use super::{
    Desk, View, desk,
    panel::{Errand, Panel},
    snapshot,
    view::Swept,
};
use crate::preset::{LIBRARY, LevelChoice};

/// What one press of an arrow key changes.
const NUDGE: f32 = 0.05;

/// The length of a frame when stepping, in seconds.
const FRAME: f64 = 1.0 / 60.0;

/// The speeds that the clock steps through.
pub const SPEEDS: [f32; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];

/// A signed field says which way to go.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    BuiltIn(usize),
    StepPreset(isize),
    StepEffect(isize),
    Amounts(f32),
    Rates(f32),
    Undo,
    Redo,
    Revert,
    Save,
    Ask(Errand),
    Snapshot,
    Pin,
    Flip,
    AdoptPinned,
    Force(LevelChoice),
    SideBySide,
    ShowLevels,
    ShowRoute,
    Reframe,
    KeepView,
    Pause,
    StepFrame(f64),
    StepSpeed(isize),
    NextSweep,
    HidePanel,
    ListKeys,
}

fn nudge<const N: usize>(quantities: [&mut f32; N], way: f32) {
    for quantity in quantities {
        *quantity = (((*quantity + way * NUDGE) * 1e3).round() / 1e3).clamp(0.0, 1.0);
    }
}

impl Action {
    /// Whether holding its key does it again and again.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(
            self,
            StepEffect(_) | Amounts(_) | Rates(_) | Undo | Redo | StepFrame(_)
        )
    }
}

type Controls<'w> = (
    ResMut<'w, Desk>,
    ResMut<'w, View>,
    ResMut<'w, Panel>,
    ResMut<'w, EffectClock>,
);

fn perform(
    In(action): In<Action>,
    (mut desk, mut view, mut panel, mut clock): Controls,
    mut commands: Commands,
) {
    match action {
        Action::BuiltIn(index) => LIBRARY
            .names()
            .nth(index)
            .into_iter()
            .for_each(|name| commands.queue(desk::open(name.into()))),
        Action::StepPreset(steps) => {
            let Desk { draft, shelf, .. } = &mut *desk;
            shelf.restock(draft.path());
            commands.queue(desk::open(shelf.step(draft.name(), draft.path(), steps)));
        }
        Action::Snapshot => commands.queue(snapshot::take),
        Action::StepEffect(steps) => desk.edit(|preset| preset.terminal.step_effect(steps)),
        Action::Amounts(way) => desk.edit(|preset| {
            let exposure = &mut preset.exposure;
            nudge(
                [
                    &mut preset.thought.amount,
                    &mut exposure.amount,
                    &mut exposure.residue,
                ],
                way,
            );
        }),
        Action::Rates(way) => desk.edit(|preset| {
            nudge(
                [&mut preset.thought.rate, &mut preset.exposure.emission],
                way,
            )
        }),
        Action::Undo => desk.travel(|draft| draft.undo()),
        Action::Redo => desk.travel(|draft| draft.redo()),
        Action::Revert => desk.travel(|draft| draft.revert()),
        Action::Save => {
            if let Err(SaveError::NeedsPath) = desk.save(None, false) {
                panel.ask(Errand::SaveAs, &desk);
            }
        }
        Action::Ask(errand) => panel.ask(errand, &desk),
        Action::Pin => desk.pin(),
        Action::Flip => desk.flip(),
        Action::AdoptPinned => desk.adopt_pinned(),
        Action::Force(level) => (view.level, view.side_by_side) = (Some(level), false),
        Action::SideBySide => view.side_by_side ^= true,
        Action::ShowLevels => view.shows_levels ^= true,
        Action::ShowRoute => view.shows_route ^= true,
        Action::Reframe => view.camera = desk.draft.value().camera.clone(),
        Action::KeepView => desk.edit(|preset| preset.camera = view.camera.clone()),
        Action::Pause => clock.paused ^= true,
        Action::StepFrame(way) => {
            clock.paused = true;
            let time = (clock.seconds() + way * FRAME).max(0.0);
            clock.seek(time);
        }
        Action::StepSpeed(way) => {
            let here = SPEEDS.partition_point(|&speed| speed < clock.speed);
            clock.speed = SPEEDS[here.saturating_add_signed(way).min(SPEEDS.len() - 1)];
        }
        Action::NextSweep => {
            view.sweep.quantity = Swept::ALL[(view.sweep.quantity as usize + 1) % Swept::ALL.len()]
        }
        Action::HidePanel => panel.is_hidden ^= true,
        Action::ListKeys => panel.lists_keys ^= true,
    }
}

impl Command for Action {
    type Out = Result;

    fn apply(self, world: &mut World) -> Result {
        Ok(world.run_system_cached_with(perform, self)?)
    }
}
