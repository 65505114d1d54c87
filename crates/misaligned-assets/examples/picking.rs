//! Click the liquid to select it. `EffectPickingPlugin` sends pointer events to roots, and
//! `EffectGeometry` gives their displayed shapes.

mod support;

use bevy::prelude::*;
use misaligned_assets::prelude::*;

const SELECTION_COLOR: Color = Color::srgb(1.0, 0.5, 0.0);

#[derive(Resource, Default)]
struct Selection(Option<Entity>);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, MaterialEffectsPlugin, EffectPickingPlugin))
        .init_resource::<Selection>()
        .add_systems(Startup, (support::spawn_stage, spawn_effects))
        .add_systems(Update, draw_selection)
        .run()
}

fn spawn_effects(mut commands: Commands) {
    for x in [-1.5, 1.5] {
        commands
            .spawn((ThoughtPool::new(0.8), Transform::from_xyz(x, 0.0, -0.8)))
            .observe(select_root);
    }
    let route = [Vec3::new(-2.5, 0.0, 1.2), Vec3::new(2.5, 0.0, 1.2)];
    commands
        .spawn(ThoughtFlow::new(route, 0.8, 0.5))
        .observe(select_root);
}

fn select_root(click: On<PointerClick>, mut selection: ResMut<Selection>) {
    selection.0 = Some(click.entity);
}

fn draw_selection(selection: Res<Selection>, geometry: EffectGeometry, mut gizmos: Gizmos) {
    let Some(root) = selection.0 else {
        return;
    };
    // Above the liquid, which would otherwise occlude the lines.
    let raise_point = |point: Vec3| point + Vec3::Y * 0.15;
    if let Some(outline) = geometry.get_pool_outline(root) {
        gizmos.lineloop(outline.into_iter().map(raise_point), SELECTION_COLOR);
    }
    if let Some(centerline) = geometry.get_flow_centerline(root) {
        gizmos.linestrip(centerline.into_iter().map(raise_point), SELECTION_COLOR);
    }
}
