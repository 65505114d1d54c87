//! Rendered screens stay below WCAG's flash thresholds, however a game drives them.

use std::time::Duration;

use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*};
use misaligned_assets::{terminal::*, *};
use misaligned_capture::{Capture, RgbImage};

use crate::wcag::{Analyser, TYPICAL_FIELDS_PER_SIDE};

const IMAGE_SIZE: UVec2 = UVec2::new(12, 9);
const FRAME_TIME: Duration = Duration::from_millis(40);
const FRAME_COUNT: u32 = 40;

fn create_screen(layer: Layer, flash_limit: bool) -> TerminalScreen {
    TerminalScreen {
        size: Size::clamped(12, 6),
        stack: Stack {
            flash_limit,
            ..Stack::new([layer])
        },
        ..default()
    }
}

fn create_solid_layer(color: &str) -> Layer {
    let mut layer = Layer::named("solid").unwrap().with("level", 1.0);
    layer.colors = vec!["#000000".parse().unwrap(), color.parse().unwrap()];
    layer
}

fn create_strobe_layer(color: &str, hertz: f64) -> Layer {
    let mut layer = create_solid_layer(color).during(0.0, 0.5 / hertz);
    layer.timing.repeat = 1.0 / hertz;
    layer
}

/// Sparse, so that both screens are in one table and are updated in the order of spawning.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Neighbor;

/// A camera whose view is filled by one screen.
struct Display {
    capture: Capture,
    mesh: Handle<Mesh>,
}

/// Sets a screen's inputs before the frame with the given index.
type Driver<'a> = &'a dyn Fn(&mut World, Entity, u32, bool);

impl Display {
    fn new() -> Self {
        let mut capture = Capture::new(MaterialEffectsPlugin).unwrap();
        let world = capture.world_mut();
        let camera = (
            Camera3d::default(),
            Tonemapping::Linear,
            Msaa::Off,
            Capture::camera(),
        );
        world.spawn((camera, Transform::from_xyz(0.0, 0.0, 1.0)));
        let mut look = world.resource_mut::<EffectLook>();
        (
            look.screen.glass,
            look.screen.medium_refresh,
            look.screen.far_refresh,
        ) = (0.0, 0.0, 0.0);
        let mesh = world.add_asset(Rectangle::new(1.2, 0.9));
        Self { capture, mesh }
    }

    fn render_frames(&mut self, level: Level, flash_limit: bool, drive: Driver) -> Vec<RgbImage> {
        let world = self.capture.world_mut();
        world.insert_resource(EffectClock::default());
        world.insert_resource(ForcedLevel(Some(level)));
        // Screens behind the camera keep a steady channel open for each of the two colours.
        // The screen in view hides this one, which is updated first.
        let neighbor = (
            Neighbor,
            TerminalScreen::default(),
            Mesh3d(self.mesh.clone()),
        );
        let neighbor = world
            .spawn((neighbor, Transform::from_xyz(0.0, 0.0, -0.5)))
            .id();
        let mut screens = vec![
            world
                .spawn((TerminalScreen::default(), Mesh3d(self.mesh.clone())))
                .id(),
        ];
        for color in ["#000000", "#FFFFFF"] {
            let screen = create_screen(create_solid_layer(color), flash_limit);
            screens.push(
                world
                    .spawn((screen, Transform::from_xyz(0.0, 0.0, 5.0)))
                    .id(),
            );
        }
        drive(world, screens[0], 0, flash_limit);
        let settle = |world: &mut World| world.resource_mut::<EffectClock>().settle();
        let mut frames = vec![self.capture.still(IMAGE_SIZE, settle).unwrap()];
        for frame_index in 1..FRAME_COUNT {
            drive(
                self.capture.world_mut(),
                screens[0],
                frame_index,
                flash_limit,
            );
            frames.push(self.capture.frame(IMAGE_SIZE, FRAME_TIME).unwrap());
        }
        for screen in screens.into_iter().chain([neighbor]) {
            self.capture.world_mut().despawn(screen);
        }
        frames
    }
}

fn is_below_flash_thresholds(frames: &[RgbImage]) -> bool {
    let mut analyser = Analyser::new(
        IMAGE_SIZE.x as usize,
        IMAGE_SIZE.y as usize,
        TYPICAL_FIELDS_PER_SIDE,
    );
    for (index, frame) in (0..).zip(frames) {
        analyser.add_frame((FRAME_TIME * index).as_secs_f64(), frame.as_chunks().0);
    }
    analyser.passes()
}

fn set_screen(world: &mut World, entity: Entity, screen: TerminalScreen) {
    world
        .get_mut::<TerminalScreen>(entity)
        .unwrap()
        .set_if_neq(screen);
}

fn find_neighbor(world: &mut World) -> Entity {
    let mut neighbors = world.query_filtered::<Entity, With<Neighbor>>();
    neighbors.single(world).unwrap()
}

#[test]
fn a_stack_that_is_invalid_in_every_other_frame_does_not_flash() {
    let break_stack = |world: &mut World, entity, frame_index: u32, flash_limit| {
        let mut layer = create_solid_layer("#FFFFFF");
        layer.opacity = [1.0, 1.05][frame_index as usize % 2];
        set_screen(world, entity, create_screen(layer, flash_limit));
    };
    let frames = Display::new().render_frames(Level::Close, true, &break_stack);
    assert!(frames[0].get_pixel(6, 4)[1] > 200);
    assert!(frames.iter().all(|frame| *frame == frames[0]));
}

#[test]
fn a_far_screen_is_limited_when_it_shares_a_sparse_strobe_with_a_close_one() {
    let share_strobe = |world: &mut World, entity, frame_index: u32, flash_limit| {
        // One column in seven is below the area threshold of the grid.
        let line = ["       ", "█      "][frame_index as usize % 2].repeat(12) + "\n";
        let screen = TerminalScreen {
            size: Size::clamped(84, 24),
            content: Content::from_text(&line.repeat(24)),
            ..create_screen(Layer::named("content").unwrap(), flash_limit)
        };
        world.resource_mut::<EffectLook>().screen.brightness = 2.0;
        let neighbor = find_neighbor(world);
        world
            .entity_mut(neighbor)
            .insert((screen.clone(), LevelOverride(Level::Close)));
        set_screen(world, entity, screen);
    };
    let mut display = Display::new();
    let results = [false, true].map(|flash_limit| {
        is_below_flash_thresholds(&display.render_frames(Level::Far, flash_limit, &share_strobe))
    });
    assert_eq!(results, [false, true]);
}

#[test]
fn a_merge_with_an_idle_channel_keeps_the_flash_history() {
    let strobe_late = |world: &mut World, entity, frame_index: u32, flash_limit| {
        let mut layer = create_strobe_layer("#FFFFFF", 12.5);
        layer.timing.start = 0.82;
        let screen = create_screen(layer, flash_limit);
        let neighbor = find_neighbor(world);
        world.entity_mut(neighbor).insert(Visibility::Hidden);
        set_screen(world, neighbor, screen.clone());
        // The change at frame 1 forks a channel, which is due to merge during the strobe.
        let activity = u64::from(frame_index == 0);
        set_screen(world, entity, TerminalScreen { activity, ..screen });
    };
    let mut display = Display::new();
    let results = [false, true].map(|flash_limit| {
        is_below_flash_thresholds(&display.render_frames(Level::Close, flash_limit, &strobe_late))
    });
    assert_eq!(results, [false, true]);
}

#[test]
fn a_screen_is_limited_at_any_speed_seek_edit_and_level() {
    let speed_up = |color: &'static str| {
        move |world: &mut World, entity, _, flash_limit| {
            world.resource_mut::<EffectClock>().speed = 4.0;
            set_screen(
                world,
                entity,
                create_screen(create_strobe_layer(color, 2.5), flash_limit),
            );
        }
    };
    let seek = |world: &mut World, entity, frame_index: u32, flash_limit| {
        world
            .resource_mut::<EffectClock>()
            .seek(10.0 + 50.0 * f64::from(frame_index % 2));
        set_screen(
            world,
            entity,
            create_screen(create_strobe_layer("#FFFFFF", 0.01), flash_limit),
        );
    };
    let replace_stack = |world: &mut World, entity, frame_index: u32, flash_limit| {
        let color = ["#000000", "#FFFFFF"][frame_index as usize % 2];
        set_screen(
            world,
            entity,
            create_screen(create_solid_layer(color), flash_limit),
        );
    };
    let follow_neighbor = |world: &mut World, entity, frame_index: u32, flash_limit| {
        let neighbor = find_neighbor(world);
        replace_stack(world, neighbor, frame_index, flash_limit);
        replace_stack(world, entity, frame_index.saturating_sub(1), flash_limit);
    };
    let cases: [(&str, Driver); 6] = [
        (
            "edits one frame after those of another screen",
            &follow_neighbor,
        ),
        ("a white strobe", &speed_up("#FFFFFF")),
        ("a red strobe", &speed_up("#900000")),
        // Its luminance is 0.087, and passes 0.1 only through the default brightness of 1.35.
        ("a dim strobe", &speed_up("#535353")),
        ("seeks", &seek),
        ("stack edits", &replace_stack),
    ];
    let mut display = Display::new();
    for (name, drive) in cases {
        for &level in Level::ALL {
            let results = [false, true].map(|flash_limit| {
                is_below_flash_thresholds(&display.render_frames(level, flash_limit, drive))
            });
            assert_eq!(results, [false, true], "{name} at the {level} level");
        }
    }
}

#[test]
fn a_gentle_screen_is_unchanged_and_a_limited_one_catches_up_when_paused() {
    let mut display = Display::new();
    let play_plasma = |world: &mut World, entity, _, flash_limit| {
        set_screen(
            world,
            entity,
            create_screen(Layer::named("plasma").unwrap(), flash_limit),
        );
    };
    let frames = [false, true]
        .map(|flash_limit| display.render_frames(Level::Close, flash_limit, &play_plasma));
    assert!(frames[0] == frames[1] && frames[0][0] != frames[0][39]);

    let strobe_then_pause = |world: &mut World, entity, frame_index: u32, flash_limit| {
        world.resource_mut::<EffectClock>().paused = true;
        let color = ["#000000", "#FFFFFF"][frame_index.min(9) as usize % 2];
        set_screen(
            world,
            entity,
            create_screen(create_solid_layer(color), flash_limit),
        );
    };
    for &level in Level::ALL {
        let [source, displayed] = [false, true]
            .map(|flash_limit| display.render_frames(level, flash_limit, &strobe_then_pause));
        assert!(source != displayed, "{level}");
        assert!(source.last() == displayed.last(), "{level}");
    }
}
