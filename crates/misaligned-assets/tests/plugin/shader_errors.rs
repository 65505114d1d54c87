//! A shader that can never compile fails a capture with its name, and not with a timeout.

use bevy::{
    asset::uuid_handle, prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef,
};
use misaligned_capture::{Capture, CaptureError};

const SHADER: Handle<Shader> = uuid_handle!("0b6f3c52-7d0e-4b1a-9a55-2f4c8e91d3a7");

#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
struct TestMaterial<const HAS_SHADER_FILE: bool> {}

impl<const HAS_SHADER_FILE: bool> Material for TestMaterial<HAS_SHADER_FILE> {
    fn fragment_shader() -> ShaderRef {
        if HAS_SHADER_FILE {
            SHADER.into()
        } else {
            "embedded://plugin/absent.wesl".into()
        }
    }
}

fn create_capture<M: Material<Data = ()> + Default>() -> Capture {
    let mut capture = Capture::new(MaterialPlugin::<M>::default()).unwrap();
    let world = capture.world_mut();
    let mesh = Mesh3d(world.add_asset(Sphere::new(1.0)));
    let material = MeshMaterial3d::<M>(world.add_asset(M::default()));
    world.spawn((mesh, material, Transform::from_xyz(0.0, 0.0, -3.0)));
    world.spawn((Camera3d::default(), Capture::camera()));
    capture
}

fn get_shader_error(capture: &mut Capture) -> String {
    match capture.still(UVec2::splat(8), |_| {}) {
        Err(CaptureError::Shader(message)) => message,
        other => panic!("expected a shader error, got {other:?}"),
    }
}

#[test]
fn a_wrong_import_is_named_and_a_right_one_compiles() {
    let mut capture = create_capture::<TestMaterial<true>>();
    let set_module = |capture: &mut Capture, module: &str| {
        let source = format!(
            "import {module}::VertexOutput;
            @fragment fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {{ return vec4(1.0); }}"
        );
        let mut shaders = capture.world_mut().resource_mut::<Assets<Shader>>();
        shaders
            .insert(&SHADER, Shader::from_wesl(source, "white.wesl"))
            .unwrap();
    };
    set_module(&mut capture, "bevy_pbr::forward_io");
    assert_eq!(
        get_shader_error(&mut capture),
        "white.wesl imports `bevy_pbr::forward_io::VertexOutput`, which does not exist"
    );

    set_module(&mut capture, "bevy_pbr::render::forward_io");
    let image = capture.still(UVec2::splat(8), |_| {}).unwrap();
    assert_eq!(image.get_pixel(4, 4).0, [255; 3]);
}

#[test]
fn a_missing_shader_file_is_named() {
    let message = get_shader_error(&mut create_capture::<TestMaterial<false>>());
    assert!(message.contains("absent.wesl"), "{message}");
}
