//! Presets being edited.

mod properties;
mod recovering;
mod reloading;
mod saving;
mod saving_as;
mod undoing;

use misaligned_preset::{Draft, assign};

use crate::scene::{Folder, LIBRARY, Scene};

/// The preset that most tests edit.
const A: &str = "a.toml";

impl Folder {
    fn of(text: &str) -> Self {
        Self::with(&[(A, text)])
    }

    fn draft(&self, name: &str) -> Draft<Scene> {
        let recovery = self.path("recovery");
        Draft::open(LIBRARY, self.path(name).to_str().unwrap(), Some(&recovery)).unwrap()
    }
}

/// Makes the assignments and leaves the step open.
fn drag(draft: &mut Draft<Scene>, assignments: &[&str]) {
    let mut scene = draft.value().clone();
    for assignment in assignments {
        assign(&mut scene, assignment).unwrap();
    }
    draft.edit(scene);
}

fn edit(draft: &mut Draft<Scene>, assignments: &[&str]) {
    drag(draft, assignments);
    draft.finish_edit();
}

/// Polls as often as a change needs, and says whether it reloaded.
fn settle(draft: &mut Draft<Scene>) -> bool {
    assert!(!draft.poll(), "one poll was enough");
    draft.poll()
}

/// Each conflict as `key: mine, theirs`.
fn conflicts(draft: &Draft<Scene>) -> Vec<String> {
    let all = draft.conflicts().into_iter();
    all.map(|one| format!("{}: {}, {}", one.key, one.mine, one.theirs))
        .collect()
}
