//! What holds for any input.

use misaligned_preset::{Rgb, assign, clamp, describe, get, parse, set, to_toml, tunables};
use proptest::{collection::vec, num, prelude::*, sample::select};

use crate::scene::{Layer, Rig, Scene, Stack, seeded};

tunables! {
    struct Unbounded {
        value: f32 = 0.0;
    }
}

fn reloaded_bits(value: f32) -> u32 {
    let reloaded: Unbounded = parse(&to_toml(&Unbounded { value }), "shown").unwrap();
    reloaded.value.to_bits()
}

#[test]
fn awkward_f32s_reload_to_the_same_bits() {
    // The shortest decimal of the first rounds to its neighbour by way of an f64.
    for value in [7.038531e-26, -0.0, f32::MAX, f32::MIN, f32::from_bits(1)] {
        assert_eq!(reloaded_bits(value), value.to_bits(), "{value:e}");
    }
}

fn text() -> impl Strategy<Value = String> {
    vec(any::<char>(), 0..12).prop_map(String::from_iter)
}

prop_compose! {
    /// A scene whose numbers may be anything at all.
    fn wild_scene()(
        seed: u64,
        frames in 0..24_u32,
        ivory: [u8; 3],
        title in text(),
        rig in select(Rig::ALL),
        distance in num::f64::ANY,
        focus in [num::f32::ANY, num::f32::ANY, num::f32::ANY],
        width in -1.0..3.0_f32,
        layers in vec((text(), 0.0..1.0_f32), 0..5),
    ) -> Scene {
        let layers = layers.into_iter().map(|(effect, opacity)| Layer { effect, opacity });
        let mut scene = Scene { seed, title, rig, layers: Stack(layers.collect()), ..Scene::default() };
        (scene.camera.distance, scene.camera.focus) = (distance, focus);
        let thought = &mut scene.look.thought;
        (thought.width, thought.frames, thought.ivory) = (width, frames, Rgb(ivory));
        scene
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_finite_f32_reloads_to_the_same_bits(bits: u32) {
        prop_assume!(f32::from_bits(bits).is_finite());
        prop_assert_eq!(reloaded_bits(f32::from_bits(bits)), bits);
    }

    #[test]
    fn a_clamped_scene_is_settled_and_reloads_equal(mut scene in wild_scene()) {
        clamp(&mut scene);
        prop_assert!(clamp(&mut scene).is_empty());
        prop_assert_eq!(parse::<Scene>(&to_toml(&scene), "shown").unwrap(), scene);
    }

    #[test]
    fn copying_every_key_copies_the_scene(mut scene in wild_scene()) {
        clamp(&mut scene);
        let mut copy = Scene::default();
        for leaf in describe::<Scene>() {
            set(&mut copy, &leaf.key, get(&scene, &leaf.key).unwrap()).unwrap();
        }
        prop_assert_eq!(copy, scene);
    }

    #[test]
    fn any_assignment_stays_in_range_or_changes_nothing(
        leaf in select(describe::<Scene>()),
        value in prop_oneof![text(), "[-0-9.,e\\[\\]]{0,8}"],
    ) {
        let mut scene = Scene::default();
        match assign(&mut scene, &format!("{}={value}", leaf.key)) {
            Ok(()) => prop_assert!(clamp(&mut scene).is_empty()),
            Err(_) => prop_assert_eq!(scene, Scene::default()),
        }
    }

    #[test]
    fn a_damaged_preset_loads_in_range_or_fails_on_one_line(at: prop::sample::Index, junk in text()) {
        let mut preset = to_toml(&Scene::default());
        let at = at.index(preset.len());
        preset.replace_range(at..=at, &junk);
        match parse::<Scene>(&preset, "damaged") {
            Ok(mut scene) => prop_assert!(clamp(&mut scene).is_empty()),
            Err(error) => {
                prop_assert!(error.line.is_some(), "{}", error);
                prop_assert!(!error.to_string().contains(char::is_control), "{:?}", error);
            }
        }
    }
}
