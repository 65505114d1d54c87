//! What a save does to a file's text.

use std::{
    env,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use misaligned_preset::{Curve, Draft, SaveError, tunables};
use serde::{Deserialize, Serialize};

use super::{A, edit};
use crate::scene::{Folder, LIBRARY, Scene};

#[track_caller]
fn check(before: &str, assignments: &[&str], after: &str) {
    let folder = Folder::of(before);
    let mut draft = folder.draft(A);
    edit(&mut draft, assignments);
    draft.save().unwrap();
    assert_eq!(folder.read(A), after);
    assert_eq!(folder.load(A).unwrap(), *draft.value());
    assert!(!draft.is_dirty() && !draft.poll() && !draft.poll());
}

#[test]
fn only_the_changed_values_are_rewritten() {
    check(
        "# Mine\nlook.thought.width=1 # wide\nSEED  = 0x10\nlook . 'thought'.frames = 12\nrig = 'dark'\n",
        &["look.thought.width=0.7", "look.thought.viscosity=0.3"],
        "# Mine\nlook.thought.width=0.7 # wide\nSEED  = 0x10\nlook . 'thought'.frames = 12\n\
         look.thought.viscosity = 0.3\nrig = 'dark'\n",
    );
}

#[test]
fn a_bom_crlf_letter_case_and_a_missing_last_line_end_are_kept() {
    check(
        "\u{FEFF}Title = 'a'\r\n\r\n[Camera]\r\n  DISTANCE = 1\r\n\r\n[LOOK]",
        &[
            "title=b",
            "camera.distance=2",
            "camera.shift=1,0",
            "look.thought.frames=8",
        ],
        "\u{FEFF}Title = 'b'\r\n\r\n[Camera]\r\n  DISTANCE = 2.0\r\n  shift = [1.0, 0.0]\r\n\r\n\
         [LOOK]\r\n\r\n[LOOK.thought]\r\nframes = 8",
    );
}

#[test]
fn new_keys_and_tables_do_not_come_between_a_header_and_its_comment() {
    check(
        "# A preset\n\n# The art\n[look]\n\n# The view\n[camera]\n",
        &["seed=2", "look.thought.width=1", "camera.distance=3"],
        "# A preset\n\nseed = 2\n\n# The art\n[look]\n\n[look.thought]\nwidth = 1.0\n\n\
         # The view\n[camera]\ndistance = 3.0\n",
    );
}

#[test]
fn a_key_returned_to_its_base_leaves_and_its_comments_stay() {
    check(
        "base = 'liquid'\n# lucky\nseed = 3 # really\n\n[camera]\ndistance = 2\n\n\
         # The art\n[look.thought]\n# wide\nwidth = 1\n",
        &["seed=7", "camera.distance=4", "look.thought.width=0.5"],
        "base = 'liquid'\n# lucky\n# really\n\n# The art\n[look.thought]\n# wide\n",
    );
}

#[test]
fn inline_tables_stay_inline() {
    let text = "look = { thought = { width = 1, frames = 8 } }\ncamera = {}\n";
    check(
        text,
        &[
            "look.thought.width=0.3",
            "look.thought.viscosity=0.1",
            "camera.distance=1",
        ],
        "look = { thought = { frames = 8, viscosity = 0.1 } }\ncamera = { distance = 1.0 }\n",
    );
    check(
        text,
        &["look.thought.frames=12"],
        "look = { thought = { width = 1 } }\ncamera = {}\n",
    );
    check(
        text,
        &["look.thought.width=0.3", "look.thought.frames=12"],
        "camera = {}\n",
    );
}

#[test]
fn a_vector_stays_whole_or_in_parts() {
    check(
        "[camera]\nfocus.Y = 1 # up\nshift = [1, 0]\n",
        &["camera.focus=3,0.2,0", "camera.shift.y=0.3"],
        "[camera]\n# up\nfocus.x = 3.0\nshift = [1, 0.3]\n",
    );
}

#[test]
fn a_list_keeps_its_layout_and_the_text_of_its_other_items() {
    let text = "route = [\n  [0, 0], # start\n  [1, 1], # end\n]\n";
    check(
        text,
        &["route=[[0, 0], [0.3, 0.7], [1, 1]]"],
        "route = [\n  [0, 0], # start\n  [0.3, 0.7],\n  [1, 1], # end\n]\n",
    );
    check(
        text,
        &["route=[[1, 1]]"],
        "route = [\n  # start\n  [1, 1], # end\n]\n",
    );
    check(
        "route = [ # none\n]\n",
        &["route=[[1, 1]]"],
        "# none\nroute = [[1.0, 1.0]]\n",
    );
}

#[test]
fn an_array_of_tables_stays_one() {
    let rain = "# First\n[[layers]]\neffect = 'rain'\nopacity = 1 # full\n";
    let melt = "# Last\n[[layers]]\nopacity = 0.50\neffect = 'melt'\n";
    let text = format!("{rain}\n{melt}");
    let [r, m] = ["{effect='rain', opacity=1}", "{effect='melt', opacity=0.5}"];
    let snow = "{effect='snow', opacity=0.3}";
    check(
        &text,
        &[&format!("layers=[{r}, {snow}, {m}]")],
        &format!("{rain}\n[[layers]]\neffect = \"snow\"\nopacity = 0.3\n\n{melt}"),
    );
    check(
        &text,
        &[&format!("layers=[{snow}, {m}]")],
        &format!("# First\n[[layers]]\neffect = 'snow'\nopacity = 0.3 # full\n\n{melt}"),
    );
    check(
        &text,
        &[&format!("layers=[{m}]")],
        &format!("# First\n# full\n\n{melt}"),
    );
}

#[test]
fn a_hash_inside_a_string_is_no_comment() {
    check(
        "title = \"\"\"a \\\"\"\" # b\n# c\"\"\"\"\n[camera]\n",
        &["title=", "seed=2"],
        "seed = 2\n[camera]\n",
    );
}

#[test]
fn a_draft_with_no_file_needs_a_path() {
    let built_in = Draft::open(LIBRARY, "liquid", None).unwrap();
    for mut draft in [
        built_in,
        Draft::detached(LIBRARY, "shot", Scene::default(), None),
    ] {
        assert!(matches!(draft.save(), Err(SaveError::NeedsPath)));
    }
}

/// Data that can be written in two forms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Size {
    #[serde(alias = "w")]
    width: f32,
}

tunables! {
    struct Odd {
        sizes: Vec<Size> = Vec::new();
        swell: Curve = Curve::default();
    }
}

#[test]
fn data_in_another_form_is_rewritten_whole_and_what_cannot_load_is_refused() {
    let folder = Folder::of("sizes = [{ w = 1 }] # one\n");
    let mut draft = Draft::open(LIBRARY, folder.path(A).to_str().unwrap(), None).unwrap();
    let odd = |width| Odd {
        sizes: vec![Size { width }],
        swell: Curve(vec![[0.0, 0.3], [1.0, 0.7]]),
    };
    let saved = "sizes = [{ width = 2.0 }] # one\nswell = [[0.0, 0.3], [1.0, 0.7]]\n";
    draft.edit(odd(2.0));
    draft.save().unwrap();
    assert_eq!(folder.read(A), saved);
    draft.edit(odd(f32::NAN));
    assert!(matches!(draft.save(), Err(SaveError::Unfaithful(_))));
    assert_eq!(folder.read(A), saved);
}

/// The test starts a copy of itself, which saves until it is killed.
#[test]
fn killed_while_saving_leaves_the_old_or_the_new_file_whole() {
    const VICTIM: &str = "PRESET_TO_SAVE_UNTIL_KILLED";
    if let Ok(path) = env::var(VICTIM) {
        let mut draft = Draft::open(LIBRARY, &path, None).unwrap();
        for seed in 2..10_000 {
            edit(&mut draft, &[&format!("seed={seed}")]);
            draft.save().unwrap();
            eprintln!("{seed}");
        }
        return;
    }
    let text = |seed| format!("{}seed = {seed}\n", "# Something to lose.\n".repeat(2000));
    for round in 0..16 {
        let folder = Folder::of(&text(0));
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["killed_while_saving", "--nocapture"])
            .env(VICTIM, folder.path(A))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut saves = BufReader::new(child.stderr.take().unwrap()).lines();
        let first = saves.next();
        thread::sleep(Duration::from_micros(round * 370));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success());
        let old: u64 = saves.last().or(first).unwrap().unwrap().parse().unwrap();
        assert!(
            [text(old), text(old + 1)].contains(&folder.read(A)),
            "round {round}"
        );
    }
}
