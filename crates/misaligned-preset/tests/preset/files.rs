//! Presets that load.

use misaligned_preset::{MAX_BYTES, parse};

use crate::scene::{Folder, LIBRARY, Look, Rig, Scene};

#[test]
fn an_empty_preset_is_the_default() {
    assert_eq!(
        Folder::with(&[("a.toml", "")]).load("a.toml").unwrap(),
        Scene::default()
    );
}

#[test]
fn a_built_in_is_found_in_any_case_and_inherits_from_another() {
    let scene: Scene = LIBRARY.load("NIGHT").unwrap();
    assert_eq!((scene.seed, scene.rig), (7, Rig::Dark));
}

#[test]
fn each_base_is_relative_to_the_file_that_names_it() {
    let folder = Folder::with(&[
        (
            "top.toml",
            "base = 'shared/middle.toml'\ncamera.focus.x = 9",
        ),
        ("shared/middle.toml", "base = 'bottom.toml'\nseed = 2"),
        (
            "shared/bottom.toml",
            "base = 'Night'\nseed = 3\ncamera.focus = [1, 2, 3]",
        ),
    ]);
    let scene = folder.load("top.toml").unwrap();
    assert_eq!((scene.seed, scene.rig), (2, Rig::Dark));
    assert_eq!(
        (scene.camera.focus, scene.camera.distance),
        ([9.0, 2.0, 3.0], 4.0)
    );
}

#[test]
fn an_included_file_lies_between_the_base_and_the_presets_own_keys() {
    let folder = Folder::with(&[
        (
            "a.toml",
            "base = 'liquid'\n[look.thought]\nviscosity = 0.6\n[look]\nfile = 'looks/cold.toml'",
        ),
        (
            "looks/cold.toml",
            "version = 1\n[thought]\nviscosity = 0.1\nwidth = 1.5",
        ),
    ]);
    let thought = folder.load("a.toml").unwrap().look.thought;
    assert_eq!(
        (thought.frames, thought.width, thought.viscosity),
        (9, 1.5, 0.6)
    );
}

#[test]
fn a_look_file_also_parses_by_itself() {
    let look: Look = parse("version = 1\n[thought]\nviscosity = 0.1", "cold.toml").unwrap();
    assert_eq!((look.thought.viscosity, look.thought.width), (0.1, 0.3));
}

#[test]
fn an_untidy_preset_gives_the_same_result_as_a_clean_one() {
    let folder = Folder::with(&[
        (
            "clean.toml",
            "base = 'liquid'\nrig = 'dark'\ntitle = '''a\nb'''\n[camera]\ndistance = 1.0\n",
        ),
        (
            "mes préréglages/été 1.toml",
            "\u{FEFF}Version = 1.0\r\nBASE = 'Liquid'\r\nRig = 'DARK'\r\ntitle = '''a\r\nb'''\r\n\
             [Camera]\r\nDistance = 1\r\n",
        ),
    ]);
    let untidy: Scene = LIBRARY
        .load_file(&folder.path("mes préréglages/été 1.toml"))
        .unwrap();
    assert_eq!(untidy, folder.load("clean.toml").unwrap());
    assert_eq!(untidy.title, "a\nb");
}

#[test]
fn data_may_be_an_array_of_tables_and_replaces_the_bases_whole() {
    let layer = |effect| format!("[[layers]]\neffect = '{effect}'\nopacity = 1\n");
    let folder = Folder::with(&[
        (
            "a.toml",
            &format!("base = 'b.toml'\n{}{}", layer("rain"), layer("melt")),
        ),
        ("b.toml", &layer("static")),
    ]);
    let layers = folder.load("a.toml").unwrap().layers.0;
    assert_eq!(
        layers.iter().map(|layer| &layer.effect).collect::<Vec<_>>(),
        ["rain", "melt"]
    );
}

#[test]
fn a_preset_of_exactly_the_limit_loads() {
    let text = "seed = 5".to_owned() + &" ".repeat(MAX_BYTES - 8);
    assert_eq!(
        Folder::with(&[("a.toml", &text)])
            .load("a.toml")
            .unwrap()
            .seed,
        5
    );
}
