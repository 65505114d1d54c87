use std::fs;

use crate::program::{Desk, Run, repository};

#[test]
fn the_page_of_tunables_is_current() {
    let page = fs::read_to_string(repository().join("wiki/art/tunables.md")).unwrap();
    assert!(
        page == Desk::new().lab("tunables").succeeds(),
        "run `scripts/run tunables > wiki/art/tunables.md`"
    );
}
