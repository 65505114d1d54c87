//! What holds for any edits of a file in any style.

use misaligned_preset::{Draft, Side, assign, describe, get, to_toml};
use proptest::{collection::vec, prelude::*, sample::select};

use super::{A, edit, settle};
use crate::scene::{Folder, LIBRARY, Scene, seeded};

/// Each comment is `#` and a number.
const STYLES: &[&str] = &[
    "",
    "#1",
    "#1\nbase = 'liquid' #2\n#3\nSeed = 2 #4\n\n#5\n[Camera] #6\n#7\nfocus.y = 1 #8\ndistance = 2\n\
     focus.x = 1\n#9\n[look.thought]\nwidth = 1 #10\n[look]\n#11\n",
    "look.thought.width = 1 #1\ncamera.distance = 2 #2\n'look' . \"thought\".frames = 8 #3\n\
     title = '''\n# text''' #4\n[camera.focus] #5\nz = 1 #6",
    "camera = { focus.x = 1, distance = 2, focus.y = 1, shift = { x = 1 } } #1\n\
     look = {thought={width=1,frames=8}}\nlayers = [{ effect = 'a', opacity = 1 }] #2\n",
    "camera = { #1\n  distance = 2 #2\n  , focus = [ #3\n 1, #4\n 1, 1 ] #5\n}\n\
     route = [ #6\n  [0, #7\n 0], #8\n  [1, 1] #9\n]\nlook = { thought.width = 1, } #10\n",
    "#1\n[[layers]] #2\neffect = 'a' #3\nopacity = 1\n[camera]\ndistance = 2 #4\n#5\n[[layers]]\n\
     #6\neffect = 'b'\nopacity = 0.5 #7\n#8",
];

fn styled() -> impl Strategy<Value = (String, bool)> {
    (select(STYLES), any::<bool>()).prop_map(|(text, windows)| match windows {
        true => (format!("\u{FEFF}#0\n{text}").replace('\n', "\r\n"), true),
        false => (text.to_owned(), false),
    })
}

/// Few values, so that keys often return to their base and sides often meet.
fn assignment() -> impl Strategy<Value = String> {
    let list = |key: &'static str, items: &'static [&str]| {
        vec(select(items), 0..4).prop_map(move |items| format!("{key}=[{}]", items.join(",")))
    };
    prop_oneof![
        3 => "seed=[127]|rig=(dark|bright)|title=[a'\"\\\\\r\né]{0,3}|camera\\.distance=[24]",
        3 => "camera\\.(focus\\.[xyz]|shift\\.[xy])=(0|0\\.2|1)|camera\\.focus=0,0\\.2,0",
        3 => "look\\.thought\\.(width=(0\\.3|0\\.5|1)|frames=(8|9|12)|ivory=F2EAD[89])",
        1 => list("route", &["[0,0]", "[1,1]", "[0.1,0.3]"]),
        1 => list("layers", &["{effect='a',opacity=1}", "{effect='b',opacity=0.5}"]),
    ]
}

fn apply(draft: &mut Draft<Scene>, assignments: &[String]) {
    edit(
        draft,
        &assignments.iter().map(String::as_str).collect::<Vec<_>>(),
    );
}

fn comments(text: &str) -> Vec<u32> {
    let numbers = text
        .lines()
        .filter_map(|line| line.rsplit_once('#')?.1.parse().ok());
    let mut numbers: Vec<_> = numbers.collect();
    numbers.sort_unstable();
    numbers
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn saved_edits_load_back_and_every_comment_stays(
        (text, windows) in styled(),
        rounds in vec(vec(assignment(), 1..8), 1..4),
    ) {
        let folder = Folder::of(&text);
        let mut draft = Draft::open(LIBRARY, folder.path(A).to_str().unwrap(), None).unwrap();
        for assignments in rounds {
            apply(&mut draft, &assignments);
            draft.save().unwrap();
            let saved = folder.read(A);
            prop_assert_eq!(&folder.load(A).unwrap(), draft.value());
            prop_assert_eq!(comments(&saved), comments(&text), "{}", saved);
            let line_ends = if windows { saved.matches('\n').count() } else { 0 };
            prop_assert_eq!(saved.matches("\r\n").count(), line_ends);
            prop_assert_eq!(saved.starts_with('\u{FEFF}'), windows);
        }
    }

    #[test]
    fn each_sides_edit_is_merged_or_is_a_conflict(
        ours in vec(assignment(), 0..6),
        others in vec(assignment(), 0..6),
    ) {
        let folder = Folder::of("");
        let mut draft = Draft::open(LIBRARY, folder.path(A).to_str().unwrap(), None).unwrap();
        apply(&mut draft, &ours);
        let (mine, mut theirs) = (draft.value().clone(), Scene::default());
        for assignment in &others {
            assign(&mut theirs, assignment).unwrap();
        }
        folder.write(A, &to_toml(&theirs));
        prop_assert!(settle(&mut draft));
        for leaf in describe::<Scene>() {
            let [mine, theirs, merged] = [&mine, &theirs, draft.value()].map(|side| get(side, &leaf.key).unwrap());
            let clashes = mine != leaf.default && theirs != leaf.default && mine != theirs;
            prop_assert_eq!(draft.conflicts().iter().any(|one| one.key == leaf.key), clashes);
            prop_assert_eq!(merged, if mine == leaf.default { theirs } else { mine });
            draft.resolve(&leaf.key, Side::Mine);
        }
        draft.save().unwrap();
        prop_assert_eq!(&folder.load(A).unwrap(), draft.value());
    }
}
