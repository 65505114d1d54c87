//! From a changing grid of cells to a drawn screen, against `soft_ratatui` and an image upload.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use misaligned_assets::{terminal::Terminal, *};
use misaligned_capture::Capture;
use misaligned_stage::Failure;
use soft_ratatui::{
    EmbeddedGraphics, SoftBackend, embedded_graphics_unicodefonts::mono_10x20_atlas,
};

use super::Cases;
use crate::{
    case::{Case, Target},
    scene::{BenchmarkScene, FRAME_TIME, IMAGE_SIZE, Session},
};

/// A view that one screen fills, and the mesh of that screen.
fn create_screen_scene(
    session: &mut Session,
    name: &str,
    build: impl FnOnce(&mut App, Mesh3d),
) -> Result<BenchmarkScene, Failure> {
    session.create_scene(name, |app| {
        app.add_plugins(MaterialEffectsPlugin);
        app.world_mut().spawn((
            Camera3d::default(),
            Transform::from_xyz(0.0, 0.0, 1.3),
            Capture::camera(),
        ));
        let glass = Mesh3d(app.world_mut().add_asset(Rectangle::new(1.8, 1.0)));
        build(app, glass);
    })
}

/// Draws the same cells with the same size of glyph, where the plugin would do its own work.
fn add_soft_screen(app: &mut App, glass: Mesh3d, settings: &Terminal) {
    let (columns, rows) = (settings.columns as u16, settings.rows as u16);
    let backend =
        SoftBackend::<EmbeddedGraphics>::new(columns, rows, mono_10x20_atlas(), None, None);
    let size = Extent3d {
        width: backend.get_pixmap_width() as u32,
        height: backend.get_pixmap_height() as u32,
        depth_or_array_layers: 1,
    };
    let image = Image::new_fill(
        size,
        TextureDimension::D2,
        &[0; 4],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let image = app.world_mut().add_asset(image);
    let material = StandardMaterial {
        base_color_texture: Some(image.clone()),
        unlit: true,
        ..default()
    };
    let material = MeshMaterial3d::<StandardMaterial>(app.world_mut().add_asset(material));
    app.world_mut().spawn((glass, material));

    let mut terminal = ratatui_core::terminal::Terminal::new(backend).expect("it cannot fail");
    let mut screen = settings.screen(0).expect("the default stack is valid");
    let (mood, content) = (settings.mood, settings.content());
    let draw = move |clock: Res<EffectClock>, mut images: ResMut<Assets<Image>>| -> Result {
        let grid = screen.advance_at(clock.seconds(), clock.seconds(), mood, &content);
        terminal.draw(|frame| frame.render_widget(grid, frame.area()))?;
        let mut image = images.get_mut(&image).ok_or("the image is gone")?;
        image.data = Some(terminal.backend().get_pixmap_data_as_rgba());
        Ok(())
    };
    app.add_systems(PostUpdate, draw.in_set(EffectSystems::Shape));
}

/// Both sides include the work of the effect that fills the grid.
pub fn measure_screens(session: &mut Session) -> Cases {
    let mut cases = Vec::new();
    for (columns, rows) in [(80, 24), (200, 50)] {
        let settings = Terminal {
            columns,
            rows,
            ..default()
        };
        let name = format!("screen-{columns}x{rows}");
        let mut ours = create_screen_scene(session, &format!("{name}-ours"), |app, glass| {
            app.world_mut()
                .spawn((glass, TerminalScreen::from(&settings)));
        })?;
        let mut peer =
            create_screen_scene(session, &format!("{name}-soft_ratatui"), |app, glass| {
                add_soft_screen(app, glass, &settings)
            })?;
        let mut bare = create_screen_scene(session, "screen-bare", |_, _| {})?;
        let mut scenes = [&mut ours, &mut peer, &mut bare];
        for scene in &mut scenes {
            scene.render_still(IMAGE_SIZE)?;
            // Only CPU time is compared, so the target can be small.
            scene.capture.frame(IMAGE_SIZE / 10, FRAME_TIME)?;
        }
        let [ours, peer, bare] = session.measure_interleaved(scenes, 300)?;
        cases.push(Case::new(
            format!("CPU time for a {columns}×{rows} screen"),
            "soft_ratatui",
            [ours.subtract(&bare).cpu, peer.subtract(&bare).cpu],
            Target::Faster(15.0),
        ));
    }
    Ok(cases)
}
