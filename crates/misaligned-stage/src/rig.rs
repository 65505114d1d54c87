//! The camera and the lights that make chalk look clinical.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{
        CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap,
        ShadowFilteringMethod,
    },
    prelude::*,
};

/// Few, large texels, once filtered, make a soft shadow.
const SHADOW_MAP_SIZE: usize = 512;

/// The general light of the set. Change the resource, and the lights follow.
#[derive(Resource, Debug, Clone, PartialEq)]
pub struct Lighting {
    /// The light that casts shadows, in lux.
    pub key: f32,
    /// Its colour.
    pub key_color: Color,
    /// Its yaw and pitch, in degrees.
    pub key_bearing: [f32; 2],
    /// The light from all round, in candela for each square metre.
    pub fill: f32,
    /// What shows beyond the set.
    pub backdrop: Color,
    /// The distances from the camera between which there are shadows, in metres.
    pub shadows: [f32; 2],
}

/// A bright, clinical room.
impl Default for Lighting {
    fn default() -> Self {
        Self {
            key: 2300.0,
            key_color: Color::srgb(1.0, 0.985, 0.965),
            key_bearing: [122.0, 52.0],
            fill: 640.0,
            backdrop: Color::srgb_u8(58, 62, 67),
            shadows: [0.05, 10.0],
        }
    }
}

impl Lighting {
    /// Has shadows within `reach` metres of a focus that is `distance` from the camera.
    pub fn shadows_around(distance: f32, reach: f32) -> [f32; 2] {
        [(distance - reach).max(0.05), distance + reach]
    }
}

/// Stands in for the light that the floor throws onto walls and machines.
#[derive(Component)]
struct Bounce;

/// Adds the lights.
pub fn plugin(app: &mut App) {
    app.insert_resource(DirectionalLightShadowMap {
        size: SHADOW_MAP_SIZE,
    })
    .init_resource::<Lighting>()
    .add_systems(
        PostUpdate,
        light
            .run_if(resource_changed::<Lighting>)
            .before(TransformSystems::Propagate),
    );
    let world = app.world_mut();
    world.spawn(DirectionalLight {
        shadow_maps_enabled: true,
        shadow_depth_bias: 0.012,
        shadow_normal_bias: 1.6,
        ..default()
    });
    world.spawn((
        Bounce,
        DirectionalLight::default(),
        Transform::from_rotation(bearing(-18.0, 9.0)),
    ));
}

/// A camera with soft shadows, which keeps colours as they were authored.
pub fn camera() -> impl Bundle {
    (
        Camera3d::default(),
        Tonemapping::KhronosPbrNeutral,
        DebandDither::Disabled,
        ShadowFilteringMethod::Gaussian,
    )
}

/// The turn that takes +Z to a direction given in degrees.
pub fn bearing(yaw: f32, pitch: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), -pitch.to_radians(), 0.0)
}

/// The place of a camera on an orbit. Angles are in degrees.
pub fn on_orbit(focus: Vec3, distance: f32, yaw: f32, pitch: f32) -> Transform {
    let rotation = bearing(yaw, pitch);
    Transform::from_translation(focus + rotation * Vec3::Z * distance).with_rotation(rotation)
}

fn light(
    lighting: Res<Lighting>,
    key: Single<
        (
            &mut DirectionalLight,
            &mut Transform,
            &mut CascadeShadowConfig,
        ),
        Without<Bounce>,
    >,
    mut bounce: Single<&mut DirectionalLight, With<Bounce>>,
    (mut ambient, mut backdrop): (ResMut<GlobalAmbientLight>, ResMut<ClearColor>),
) {
    let (mut light, mut transform, mut cascades) = key.into_inner();
    (light.illuminance, light.color) = (lighting.key, lighting.key_color);
    transform.rotation = bearing(lighting.key_bearing[0], lighting.key_bearing[1]);
    let [minimum_distance, maximum_distance] = lighting.shadows;
    *cascades = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance,
        maximum_distance,
        ..default()
    }
    .build();

    bounce.illuminance = 3.3 * lighting.fill;
    (ambient.color, ambient.brightness) = (Color::srgb(0.95, 0.975, 1.0), lighting.fill);
    backdrop.0 = lighting.backdrop;
}
