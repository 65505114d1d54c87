//! A window with a panel and an orbit camera.

use std::{
    env,
    num::NonZero,
    panic::{self, AssertUnwindSafe},
};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
    winit::WinitPlugin,
};
use bevy_egui::{EguiPlugin, egui};
use bevy_panorbit_camera::{PanOrbitCamera, PanOrbitCameraPlugin};
use misaligned_capture::Capture;

use crate::Failure;

/// Makes winit connect to X11 if there is an X display, XWayland included. Under Wayland it does
/// not report dropped files.
///
/// # Safety
///
/// This removes environment variables, so no other thread may be running.
#[expect(
    unsafe_code,
    reason = "Bevy lets only the environment select winit's backend"
)]
pub unsafe fn prefer_x11() {
    if env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            // SAFETY: the caller guarantees that this is the only thread.
            unsafe { env::remove_var(name) };
        }
    }
}

/// Opens the window, lets `build` fill it, and runs until it is closed.
///
/// `without_display` is a command that the user could run instead, should there be none.
pub fn run(without_display: &str, build: impl FnOnce(&mut App)) -> Result<(), Failure> {
    let mut app = App::new();
    app.add_plugins(LogPlugin {
        level: Level::WARN,
        filter: Capture::LOG_FILTER.into(),
        ..default()
    });
    misaligned_capture::probe_adapter()?;

    // Bevy panics if there is no display, and offers no way to ask first.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let connected = panic::catch_unwind(AssertUnwindSafe(|| {
        _ = app.add_plugins(WinitPlugin::default())
    }));
    panic::set_hook(usual_hook);
    if connected.is_err() {
        return Err(Failure::Environment(format!(
            "no display could be opened (on Linux, check DISPLAY or WAYLAND_DISPLAY, and that libxkbcommon-x11, libXcursor and libXi \
             are installed); `{without_display}` takes a picture without one"
        )));
    }

    let no_asset_folder = AssetPlugin {
        watch_for_changes_override: Some(false),
        ..default()
    };
    // With no frames waiting in line, a change is seen as soon as it can be drawn.
    let prompt_window = WindowPlugin {
        primary_window: Some(Window {
            desired_maximum_frame_latency: Some(NonZero::<u32>::MIN),
            ..default()
        }),
        ..default()
    };
    app.add_plugins((
        DefaultPlugins
            .set(no_asset_folder)
            .set(prompt_window)
            .disable::<PipelinedRenderingPlugin>()
            .disable::<LogPlugin>()
            .disable::<WinitPlugin>(),
        EguiPlugin::default(),
        PanOrbitCameraPlugin,
    ));
    build(&mut app);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Failure::Environment(
            "the window closed because of the error above".into(),
        )),
    }
}

/// A mouse-driven camera at rest on an orbit. Angles are in degrees.
pub fn orbit(focus: Vec3, distance: f32, yaw: f32, pitch: f32) -> PanOrbitCamera {
    let (yaw, pitch) = (yaw.to_radians(), pitch.to_radians());
    PanOrbitCamera {
        focus,
        target_focus: focus,
        yaw: Some(yaw),
        target_yaw: yaw,
        pitch: Some(pitch),
        target_pitch: pitch,
        radius: Some(distance),
        target_radius: distance,
        pitch_lower_limit: Some((-5.0f32).to_radians()),
        pitch_upper_limit: Some(90.0f32.to_radians()),
        zoom_lower_limit: 0.2,
        zoom_upper_limit: Some(10_000.0),
        use_real_time: true,
        initialized: true,
        ..default()
    }
}

/// Rows of a label and its text, for a panel.
pub fn table<'a>(
    ui: &mut egui::Ui,
    id: &str,
    rows: impl IntoIterator<Item = (&'a str, impl Into<egui::WidgetText>)>,
) {
    egui::Grid::new(id).min_row_height(0.0).show(ui, |ui| {
        for (label, text) in rows {
            ui.strong(label);
            ui.label(text);
            ui.end_row();
        }
    });
}
