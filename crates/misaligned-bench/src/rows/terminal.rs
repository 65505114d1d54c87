//! Rows 9 and 10: terminal effects against tachyonfx.

use std::{hint::black_box, ops::Range};

use misaligned_terminal::{
    Content, Dashboard, EffectId, EffectKind, Layer, Mood, Screen, Size, Stack,
};
use ratatui_core::{
    buffer::Buffer,
    layout::Rect,
    style::{Color, Style},
    widgets::Widget,
};
use tachyonfx::{ColorSpace, Duration, Effect, SimpleRng, fx};

use crate::{
    case::{Case, Target},
    timing::Samples,
};

const SMALL: Rect = Rect::new(0, 0, 80, 24);
const LARGE: Rect = Rect::new(0, 0, 200, 50);

/// The milliseconds of one frame: about 30 a second.
const FRAME: u32 = 33;
/// The frames that a fade, a hue shift or a dissolve takes.
const RUN: u32 = 60;
/// How many times each of those is played.
const RUNS: usize = 4;
/// The degrees that a hue shift turns through.
const HUE_TURN: f32 = 180.0;

/// How many bursts of frames are spread over an effect's duration.
const BURSTS: usize = 10;
/// The frames of a burst.
const BURST: usize = 6;
/// The frames that are played before a burst.
const HISTORY_FRAMES: u32 = 32;
/// How many times every burst is played.
const PASSES: usize = 3;
/// The least seconds over which an endless effect is sampled. Simulations start afresh within it.
const ENDLESS: f64 = 30.0;
/// When the showcase of a transition runs it.
const TRANSIT: Range<f64> = 1.0..3.0;

const FRACTALS: [&str; 3] = ["mandelbrot", "julia", "mandelbulb"];
const STANDARD_FILTERS: [&str; 5] = ["scanlines", "bloom", "chromatic", "phosphor", "noise-floor"];

/// Row 9: a fade, a hue shift and a dissolve over a live page in a ratatui buffer.
///
/// Both sides change foreground and background. Ours has its default flash limit, which
/// tachyonfx lacks, and a note gives our cost without it.
pub fn measure_filters() -> Vec<Case> {
    let grade = |name, values: [f64; 2]| layer("grade").ramping(name, values);
    let blank = Style::new().fg(Color::Black).bg(Color::Black);
    let works = [
        (
            "fade",
            grade("gain", [1.0, 0.0]),
            fx::fade_to(Color::Black, Color::Black, RUN * FRAME).with_color_space(ColorSpace::Rgb),
        ),
        (
            "hue shift",
            grade("hue", [0.0, HUE_TURN.into()]),
            hue_shift(),
        ),
        (
            "dissolve",
            layer("dissolve").holding([layer("none")]),
            fx::dissolve_to(blank, RUN * FRAME).with_rng(SimpleRng::new(0)),
        ),
    ];
    let mut cases = Vec::new();
    for (name, layer, peer) in works {
        let limited = Stack::over_content([layer.during(0.0, seconds(RUN))]);
        let unlimited = Stack {
            flash_limit: false,
            ..limited.clone()
        };
        for area in [SMALL, LARGE] {
            let work = format!("{name} over a buffer, {}", size(area));
            let [without_limit, _] = over_page(&unlimited, &peer, area);
            let costs = over_page(&limited, &peer, area);
            cases.push(
                Case::new(work, "tachyonfx", costs, Target::Faster(2.0))
                    .note("ms without the flash limit", without_limit),
            );
        }
    }
    cases
}

/// Row 10: the showcase of every effect and block, and the five standard filters together over a
/// live page in a ratatui buffer. The flash limit is on.
pub fn measure_all_effects() -> Vec<Case> {
    let mut cases: Vec<_> = EffectId::all().map(showcase).collect();
    let mut screen = screen(&Stack::over_content(STANDARD_FILTERS.map(layer)), LARGE);
    let mut buffer = Buffer::empty(LARGE);
    let work = "the five standard filters";
    cases.push(in_bursts(
        work,
        0.0..ENDLESS,
        5.0,
        |[time, presentation_time], samples| {
            draw_page(time, &mut buffer);
            let widget = screen.widget(time).presentation_time(presentation_time);
            samples.time(|| widget.render(LARGE, black_box(&mut buffer)));
        },
    ));
    cases
}

fn showcase(effect: EffectId) -> Case {
    let last_highlight = effect.highlights().last().map_or(0.0, |best| best.time);
    let duration = match effect.kind() {
        EffectKind::Transition => TRANSIT,
        _ => 0.0..effect.length().unwrap_or(last_highlight.max(ENDLESS)),
    };
    let name = effect.name();
    let most = if FRACTALS.contains(&name) { 25.0 } else { 5.0 };
    let (mut screen, content) = (screen(&Stack::showcase(effect), LARGE), Content::default());
    in_bursts(
        name,
        duration,
        most,
        |[time, presentation_time], samples| {
            samples.time(|| {
                _ = black_box(screen.advance_at(time, presentation_time, Mood::default(), &content))
            });
        },
    )
}

/// The median milliseconds of a frame of `stack` and of `peer`, each over a page drawn afresh.
fn over_page(stack: &Stack, peer: &Effect, area: Rect) -> [f64; 2] {
    let (mut screen, mut buffer) = (screen(stack, area), Buffer::empty(area));
    let [mut ours, mut theirs] = [(); 2].map(|()| Samples::default());
    for run in 0..RUNS {
        let mut peer = peer.clone();
        for time in (1..RUN).map(seconds) {
            draw_page(time, &mut buffer);
            let presentation_time = seconds(RUN) * run as f64 + time;
            let widget = screen.widget(time).presentation_time(presentation_time);
            ours.time(|| widget.render(area, black_box(&mut buffer)));
            draw_page(time, &mut buffer);
            time_peer(&mut peer, &mut buffer, &mut theirs);
        }
    }
    [ours.median(), theirs.median()]
}

/// Compares `draw`, which times the frame at an effect time and a presentation time, with tachyonfx's hue shift.
///
/// Our cost is the mean over all frames of each frame's median. One median of them all would hide
/// heavy stages, and work that is done on some frames only.
fn in_bursts(
    name: &str,
    duration: Range<f64>,
    most: f64,
    mut draw: impl FnMut([f64; 2], &mut Samples),
) -> Case {
    let spacing = (duration.end - duration.start - seconds(BURST as u32)) / (BURSTS - 1) as f64;
    let mut bursts = vec![[(); BURST].map(|()| Samples::default()); BURSTS];
    let (mut theirs, mut page) = (Samples::default(), Buffer::empty(LARGE));
    draw_page(0.0, &mut page);
    let mut frame_count = 0;
    let mut draw = |time: f64, samples: &mut Samples| {
        frame_count += 1;
        draw([time, seconds(frame_count)], samples);
    };
    for _ in 0..PASSES {
        let mut peer = hue_shift();
        for (index, burst) in bursts.iter_mut().enumerate() {
            let start = duration.start + spacing * index as f64;
            // The seek is not counted, nor the second in which the flash limiter builds its history.
            for frames_before in (0..=HISTORY_FRAMES).rev() {
                draw(start - seconds(frames_before), &mut Samples::default());
            }
            for (frame, samples) in (1..).zip(burst) {
                draw(start + seconds(frame), samples);
            }
            time_peer(&mut peer, &mut page.clone(), &mut theirs);
        }
    }
    let mean =
        |burst: &[Samples; BURST]| burst.iter().map(Samples::median).sum::<f64>() / BURST as f64;
    let means = bursts.iter().map(mean);
    let costs = [means.clone().sum::<f64>() / BURSTS as f64, theirs.median()];
    let work = format!("{name}, {}", size(LARGE));
    Case::new(work, "tachyonfx's hue shift", costs, Target::Within(most))
        .note("ms in its heaviest burst", means.fold(0.0, f64::max))
}

/// Times the next frame of `peer`.
fn time_peer(peer: &mut Effect, buffer: &mut Buffer, samples: &mut Samples) {
    let area = buffer.area;
    samples.time(|| _ = peer.process(Duration::from_millis(FRAME), black_box(buffer), area));
}

fn hue_shift() -> Effect {
    let change = Some([HUE_TURN, 0.0, 0.0]);
    fx::hsl_shift(change, change, RUN * FRAME)
}

/// What an application does before its effects: it clears the buffer and draws its interface.
fn draw_page(time: f64, buffer: &mut Buffer) {
    buffer.reset();
    Dashboard { time }.render(buffer.area, buffer);
}

fn seconds(frames: u32) -> f64 {
    f64::from(frames * FRAME) / 1e3
}

fn size(area: Rect) -> Size {
    Size::clamped(area.width.into(), area.height.into())
}

fn layer(id: &str) -> Layer {
    Layer::named(id).expect("the effect is built in")
}

fn screen(stack: &Stack, area: Rect) -> Screen {
    Screen::new(stack.clone(), size(area), 0).expect("the stack is valid")
}
