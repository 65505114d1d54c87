//! A game that knows only the README. `scripts/install-trial` builds it against the package.

include!("readme.rs");

use bevy::{
    app::ScheduleRunnerPlugin,
    camera::RenderTarget,
    core_pipeline::tonemapping::Tonemapping,
    render::{
        RenderPlugin,
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
};

#[derive(Resource)]
struct Target(Handle<Image>);

fn main() -> AppExit {
    let no_window = WindowPlugin {
        primary_window: None,
        exit_condition: ExitCondition::DontExit,
        ..default()
    };
    let no_waiting = RenderPlugin {
        synchronous_pipeline_compilation: true,
        ..default()
    };
    App::new()
        .add_plugins(DefaultPlugins.set(no_window).set(no_waiting))
        .add_plugins((ScheduleRunnerPlugin::default(), effects))
        .add_systems(Startup, spawn_room)
        .add_systems(Update, photograph)
        .run()
}

/// A green floor, on which none of the three materials could be mistaken for another.
fn spawn_room(world: &mut World) {
    let target = Image::new_target_texture(480, 270, TextureFormat::Rgba8UnormSrgb, None);
    let target = world.add_asset(target);
    world.insert_resource(Target(target.clone()));
    let floor = Mesh3d(world.add_asset(Plane3d::new(Vec3::Y, Vec2::splat(50.0))));
    let green = world.add_asset::<StandardMaterial>(Color::srgb(0.4, 0.7, 0.4));
    world.spawn((floor, MeshMaterial3d(green)));
    world.spawn((
        DirectionalLight {
            illuminance: 3500.0,
            ..default()
        },
        Transform::from_xyz(1.0, 4.0, 1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    world.spawn((
        Camera3d::default(),
        Tonemapping::Linear,
        RenderTarget::from(target),
        Transform::from_xyz(1.0, 4.0, 4.5).looking_at(Vec3::X, Vec3::Y),
    ));
}

fn photograph(target: Res<Target>, mut frame: Local<u32>, mut commands: Commands) {
    *frame += 1;
    if *frame == 30 {
        commands
            .spawn(Screenshot::image(target.0.clone()))
            .observe(judge);
    }
}

fn judge(shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>) {
    let picture = shot.image.clone().try_into_dynamic().unwrap().into_rgb8();
    picture.save("stranger.png").unwrap();
    let count = |is_so: fn([u8; 3]) -> bool| picture.pixels().filter(|p| is_so(p.0)).count();
    let ivory = count(|[red, green, blue]| blue > 180 && red >= green);
    let crimson = count(|[red, green, blue]| green < 120 && blue < 60 && blue + 8 < red);
    let glass = count(|[red, green, blue]| red > green && blue > green.saturating_add(20));
    println!("{ivory} pixels of liquid, {crimson} of dust and {glass} of screen");
    exit.write(match ivory.min(crimson).min(glass) {
        100.. => AppExit::Success,
        _ => AppExit::error(),
    });
}
