//! What a player can do, by key or from the panel.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_panorbit_camera::PanOrbitCamera;
use misaligned_core::{Command, MachineId, MachineState, Percent};

use crate::{basement::Basement, selection::Selected, view::View};

/// What the panel lists.
pub const LEGEND: &[(&str, &str)] = &[
    ("Click  N  P", "select a machine; the next; the previous"),
    ("Up  Down", "throttle"),
    ("S", "stop or start"),
    ("R", "reroute"),
    ("Space  -  =", "pause; slower; faster"),
    ("F  Home", "look at the machine; at the floor"),
    ("Drag", "orbit; with the right button, pan"),
    ("Scroll", "zoom"),
];

/// The speeds that the game runs at.
pub const SPEEDS: [f32; 5] = [0.25, 1.0, 2.0, 4.0, 8.0];

const THROTTLE_STEP: u8 = 10;

#[derive(Event, Debug, Clone, Copy)]
pub enum Action {
    SelectNext,
    SelectPrevious,
    Throttle(Percent),
    StopOrStart,
    Reroute,
    Pause,
    Speed(f32),
    LookAtMachine,
    LookAtFloor,
}

pub fn press(mut keys: MessageReader<KeyboardInput>, mut commands: Commands) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let (code, repeat) = (key.key_code, key.repeat);
        // Queued, so that each key sees what the one before it did.
        commands.queue(move |world: &mut World| {
            if let Some(action) = action_of(code, repeat, world) {
                world.trigger(action);
            }
        });
    }
}

fn action_of(key: KeyCode, repeat: bool, world: &World) -> Option<Action> {
    let throttle = world
        .resource::<Basement>()
        .throttle(world.resource::<Selected>().0)
        .0;
    let speed = world.resource::<Time<Virtual>>().relative_speed();
    Some(match key {
        KeyCode::ArrowUp => {
            Action::Throttle(Percent((throttle + THROTTLE_STEP).min(Percent::FULL.0)))
        }
        KeyCode::ArrowDown => Action::Throttle(Percent(throttle.saturating_sub(THROTTLE_STEP))),
        KeyCode::KeyN => Action::SelectNext,
        KeyCode::KeyP => Action::SelectPrevious,
        _ if repeat => return None,
        KeyCode::KeyS => Action::StopOrStart,
        KeyCode::KeyR => Action::Reroute,
        KeyCode::Space => Action::Pause,
        KeyCode::Minus | KeyCode::NumpadSubtract => {
            Action::Speed(SPEEDS.into_iter().rfind(|&slower| slower < speed)?)
        }
        KeyCode::Equal | KeyCode::NumpadAdd => {
            Action::Speed(SPEEDS.into_iter().find(|&faster| faster > speed)?)
        }
        KeyCode::KeyF => Action::LookAtMachine,
        KeyCode::Home => Action::LookAtFloor,
        _ => return None,
    })
}

pub fn act(
    action: On<Action>,
    (mut sim, mut selected): (ResMut<Basement>, ResMut<Selected>),
    mut time: ResMut<Time<Virtual>>,
    mut camera: Single<&mut PanOrbitCamera>,
) {
    let (machine, count) = (selected.0, sim.layout().machines.len());
    let mut fly_to = |view: View| {
        (camera.target_focus, camera.target_radius) = (view.focus, view.distance);
        (camera.target_yaw, camera.target_pitch) = (view.yaw.to_radians(), view.pitch.to_radians());
    };
    let command = match *action {
        Action::SelectNext => return selected.0 = MachineId((machine.0 + 1) % count),
        Action::SelectPrevious => return selected.0 = MachineId((machine.0 + count - 1) % count),
        Action::Pause if time.is_paused() => return time.unpause(),
        Action::Pause => return time.pause(),
        Action::Speed(speed) => return time.set_relative_speed(speed),
        Action::LookAtMachine => return fly_to(View::of_machine(sim.layout(), machine)),
        Action::LookAtFloor => return fly_to(View::of_floor(sim.layout())),
        Action::Throttle(percent) => Command::Throttle(percent),
        Action::StopOrStart if sim.machine_state(machine) == MachineState::Off => Command::Start,
        Action::StopOrStart => Command::Stop,
        Action::Reroute => {
            let [first, second] = sim.layout()[machine].routes;
            Command::Reroute(if sim.chosen_route(machine) == first {
                second
            } else {
                first
            })
        }
    };
    // Only stopping a machine that is already shutting down is refused, and that needs no answer.
    let _ = sim.command(machine, command);
}
