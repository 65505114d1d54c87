//! Completes [`EffectStats`] with the renderer's counts, and reports both to Bevy's diagnostics.

use bevy::{
    diagnostic::{
        Diagnostic, DiagnosticMeasurement, DiagnosticPath, DiagnosticsStore, RegisterDiagnostic,
    },
    platform::time::Instant,
    prelude::*,
    render::renderer::RenderDevice,
};

use crate::{
    clock::EffectClock,
    render::{plan::FramePlan, readback::LatestReport, specs::MAX_BUFFER_BYTES},
    schedule::EffectSystems,
    stats::EffectStats,
    warning::{EffectWarning, WarningKind},
};

/// The last frame that settled. An overflow in an earlier one no longer applies.
#[derive(Resource, Default)]
pub(crate) struct LastSettledFrame(u32);

/// Copies the counts of the newest frame that the device has finished to [`EffectStats`].
///
/// The plugin does this in every frame, so the counts are a few frames late. A tool that has waited
/// for the device can call it to get those of the frame that it has just drawn.
pub fn receive_render_stats(world: &mut World) {
    world
        .run_system_cached(apply_render_report)
        .expect("`MaterialEffectsPlugin` has been added");
}

pub(crate) fn apply_render_report(
    (latest_report, plan, clock): (Res<LatestReport>, Res<FramePlan>, Res<EffectClock>),
    device: Option<Res<RenderDevice>>,
    mut last_settled: ResMut<LastSettledFrame>,
    mut stats: ResMut<EffectStats>,
) {
    if clock.is_settling() || plan.is_empty() {
        last_settled.0 = clock.get_frame_index();
    }
    let report = latest_report.get();
    stats.upload_bytes = report.uploaded_bytes;
    (stats.triangles, stats.draws) = match device {
        None => (stats.estimated_triangles, 0),
        Some(_) if plan.is_empty() => (0, 0),
        Some(_) => (report.counters.triangle_count.into(), report.draw_count),
    };
    if report.counters.has_overflowed != 0
        && report
            .frame_index
            .wrapping_sub(last_settled.0)
            .cast_signed()
            >= 0
    {
        let message = format!(
            "the effects in view need more than the limit of {} MiB for their shapes",
            MAX_BUFFER_BYTES >> 20
        );
        warn_once!("{message}; some of them are not drawn");
        stats.warning = Some(EffectWarning::new(WarningKind::RecordMemory, message));
    }
}

/// Adds the effects' times and counts to Bevy's [`DiagnosticsStore`], for `LogDiagnosticsPlugin` or
/// an overlay. Add it after [`MaterialEffectsPlugin`](crate::MaterialEffectsPlugin).
#[derive(Default)]
pub struct EffectDiagnosticsPlugin;

impl EffectDiagnosticsPlugin {
    /// The milliseconds from the start to the end of the [`EffectSystems`], plus those of uploading
    /// and queueing in the render world. Other systems may run meanwhile, so it is an upper bound.
    pub const CPU_TIME: DiagnosticPath = DiagnosticPath::const_new("effects/cpu_time");
    /// The milliseconds of the effects' compute passes and draws, without screens. It needs Bevy's
    /// `RenderDiagnosticsPlugin`, and an adapter with timestamps inside passes.
    pub const GPU_TIME: DiagnosticPath = DiagnosticPath::const_new("effects/gpu_time");
    /// The roots at all levels, from [`EffectStats::roots`].
    pub const ROOTS: DiagnosticPath = DiagnosticPath::const_new("effects/roots");
    /// [`EffectStats::demoted_roots`].
    pub const DEMOTED_ROOTS: DiagnosticPath = DiagnosticPath::const_new("effects/demoted_roots");
    /// [`EffectStats::triangles`].
    pub const TRIANGLES: DiagnosticPath = DiagnosticPath::const_new("effects/triangles");
    /// [`EffectStats::motes`].
    pub const MOTES: DiagnosticPath = DiagnosticPath::const_new("effects/motes");
    /// [`EffectStats::draws`].
    pub const DRAWS: DiagnosticPath = DiagnosticPath::const_new("effects/draws");
    /// [`EffectStats::upload_bytes`].
    pub const UPLOAD_BYTES: DiagnosticPath = DiagnosticPath::const_new("effects/upload_bytes");
}

#[derive(Resource)]
struct FrameStart(Instant);

impl Plugin for EffectDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        for path in [Self::CPU_TIME, Self::GPU_TIME] {
            app.register_diagnostic(Diagnostic::new(path).with_suffix("ms"));
        }
        for path in [
            Self::ROOTS,
            Self::DEMOTED_ROOTS,
            Self::TRIANGLES,
            Self::MOTES,
            Self::DRAWS,
            Self::UPLOAD_BYTES,
        ] {
            app.register_diagnostic(Diagnostic::new(path));
        }
        let start_timer = |mut start: ResMut<FrameStart>| start.0 = Instant::now();
        app.insert_resource(FrameStart(Instant::now())).add_systems(
            PostUpdate,
            (
                start_timer
                    .in_set(EffectSystems::Prepare)
                    .before(crate::clock::advance_clock),
                measure_effects.after(EffectSystems::Submit),
            ),
        );
    }
}

/// The sum of the effects' GPU time spans in the newest frame that Bevy has reported. A span is
/// measured once for each view, with one timestamp for all of a frame's measurements.
fn sum_gpu_spans(store: &DiagnosticsStore) -> Option<f64> {
    let is_effect_span = |diagnostic: &&Diagnostic| {
        let mut components = diagnostic.path().as_str().rsplit('/');
        components.next() == Some("elapsed_gpu")
            && components
                .next()
                .is_some_and(|name| name.starts_with("effects_"))
    };
    let iter_measurements = || {
        store
            .iter()
            .filter(is_effect_span)
            .flat_map(Diagnostic::measurements)
    };
    let newest_time = iter_measurements()
        .map(|measurement| measurement.time)
        .max()?;
    Some(
        iter_measurements()
            .filter(|measurement| measurement.time == newest_time)
            .map(|measurement| measurement.value)
            .sum(),
    )
}

fn measure_effects(
    mut store: ResMut<DiagnosticsStore>,
    stats: Res<EffectStats>,
    start: Res<FrameStart>,
    latest_report: Res<LatestReport>,
) {
    type Paths = EffectDiagnosticsPlugin;
    let time = Instant::now();
    let cpu_seconds = (time - start.0).as_secs_f64() + latest_report.get().cpu_seconds;
    let values = [
        (Paths::CPU_TIME, Some(1e3 * cpu_seconds)),
        (Paths::GPU_TIME, sum_gpu_spans(&store)),
        (
            Paths::ROOTS,
            Some((stats.roots.close + stats.roots.medium + stats.roots.far).into()),
        ),
        (Paths::DEMOTED_ROOTS, Some(stats.demoted_roots.into())),
        (Paths::TRIANGLES, Some(stats.triangles as f64)),
        (Paths::MOTES, Some(stats.motes.into())),
        (Paths::DRAWS, Some(stats.draws.into())),
        (Paths::UPLOAD_BYTES, Some(stats.upload_bytes as f64)),
    ];
    for (path, value) in values {
        if let Some((diagnostic, value)) = store
            .get_mut(&path)
            .filter(|diagnostic| diagnostic.is_enabled)
            .zip(value)
        {
            diagnostic.add_measurement(DiagnosticMeasurement { time, value });
        }
    }
}
