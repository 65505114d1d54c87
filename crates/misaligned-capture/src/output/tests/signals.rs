//! A signal in the middle of a write. Each test runs itself again as a child process, which writes.

use std::{
    env,
    os::unix::process::ExitStatusExt,
    path::Path,
    process::{Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::{create_image, get_frame_names, list_names, read_level, write_film};

/// Set in the child process, to the directory that it writes to.
const DIRECTORY_VARIABLE: &str = "MISALIGNED_TEST_FILM_DIRECTORY";

const TIMEOUT: Duration = Duration::from_secs(60);

/// The frame count of the film whose frames have this level.
fn get_frame_count(level: u8) -> usize {
    usize::from(level) * 40
}

/// In the child process, writes two films in turn until it is terminated.
fn write_films_if_child() {
    let Some(directory) = env::var_os(DIRECTORY_VARIABLE) else {
        return;
    };
    let start = Instant::now();
    for level in [1, 2]
        .into_iter()
        .cycle()
        .take_while(|_| start.elapsed() < TIMEOUT)
    {
        write_film(
            directory.as_ref(),
            &vec![create_image(level); get_frame_count(level)],
        )
        .unwrap();
    }
    std::process::exit(1);
}

/// Runs the current test as a child after `shell_setup`, and sends it each of `signals` at a time
/// when temporary files exist.
fn interrupt_child(directory: &Path, shell_setup: &str, signals: &[i32]) -> ExitStatus {
    let mut child = Command::new("sh")
        .args(["-c", &format!("{shell_setup}\nexec \"$@\""), "sh"])
        .arg(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap()])
        .env(DIRECTORY_VARIABLE, directory)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    for signal in signals {
        let get_temporary_name = || {
            list_names(directory)
                .into_iter()
                .find(|name| name.starts_with('.'))
        };
        let previous_name = get_temporary_name();
        while get_temporary_name().is_none()
            || previous_name
                .as_ref()
                .is_some_and(|name| directory.join(name).exists())
        {
            assert_eq!(
                child.try_wait().unwrap(),
                None,
                "exited before signal {signal}"
            );
        }
        send_signal(child.id(), *signal);
    }
    child.wait().unwrap()
}

#[expect(unsafe_code, reason = "the standard library sends only SIGKILL")]
fn send_signal(process_id: u32, signal: i32) {
    // SAFETY: `kill` has no memory preconditions, and the child has not been reaped.
    assert_eq!(unsafe { libc::kill(process_id as i32, signal) }, 0);
}

/// Restores the default actions in the child, which inherits any that the test runner ignores.
#[expect(unsafe_code, reason = "no safe API resets a signal's disposition")]
fn reset_signal_actions_if_child() {
    if env::var_os(DIRECTORY_VARIABLE).is_some() {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            // SAFETY: no handler has been installed in this process yet.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
    }
}

#[test]
fn a_signal_leaves_one_whole_film_and_no_temporary_file() {
    reset_signal_actions_if_child();
    write_films_if_child();
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        let root = tempfile::tempdir().unwrap();
        assert_eq!(
            interrupt_child(root.path(), "", &[signal]).signal(),
            Some(signal)
        );

        let names = list_names(root.path());
        let level = read_level(&root.path().join("00000.png"));
        assert_eq!(names, get_frame_names(get_frame_count(level)));
        assert!(
            names
                .iter()
                .all(|name| read_level(&root.path().join(name)) == level)
        );
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    write_films_if_child();
    let root = tempfile::tempdir().unwrap();
    let status = interrupt_child(root.path(), "trap '' HUP", &[SIGHUP, SIGTERM]);
    assert_eq!(status.signal(), Some(SIGTERM));
}
