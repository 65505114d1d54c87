//! For tests that need the process to themselves, to weigh its heap or to read its log.

use std::{alloc::System, env, process::Command};

#[global_allocator]
pub static HEAP: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

const IS_ALONE: &str = "MISALIGNED_TEST_ALONE";

/// Runs the test of this name in a new process, where it has to pass, and returns all that it
/// printed. In that process it returns `None`.
pub fn alone(name: &str) -> Option<String> {
    if env::var_os(IS_ALONE).is_some() {
        return None;
    }
    let mut test = Command::new(env::current_exe().unwrap());
    test.args(["--exact", name, "--nocapture"])
        .env(IS_ALONE, "1")
        .env("NO_COLOR", "1")
        .env_remove("RUST_LOG");
    let output = test.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(text.contains("ok. 1 passed"), "{text}");
    Some(text)
}
