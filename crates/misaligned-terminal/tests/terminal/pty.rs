//! The player in a real pseudo-terminal, read back through a terminal emulator.

use std::{
    ffi::OsStr,
    io::{Read, Write},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use misaligned_terminal::{ColorDepth, EffectId, Terminal, player};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::program;

/// How long to wait before calling a hang a failure.
const PATIENCE: Duration = Duration::from_secs(60);

fn window(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn spawn(
    program: impl AsRef<OsStr>,
    arguments: &[&str],
) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
    let pty = native_pty_system().openpty(window(90, 16)).unwrap();
    let mut command = CommandBuilder::new(program);
    command.args(arguments);
    command.env("COLORTERM", "truecolor");
    command.env("TERM", "xterm");
    command.env("PLAYER", self::program());
    command.env_remove("NO_COLOR");
    let child = pty.slave.spawn_command(command).unwrap();
    (pty.master, child)
}

struct Session {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    bytes: Vec<u8>,
}

impl Session {
    fn start(program: impl AsRef<OsStr>, arguments: &[&str]) -> Self {
        let (master, child) = spawn(program, arguments);
        let (mut reader, (sender, output)) = (master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let (keyboard, emulator) = (
            master.take_writer().unwrap(),
            crate::create_emulator(16, 90),
        );
        Self {
            master,
            child,
            keyboard,
            output,
            emulator,
            bytes: Vec::new(),
        }
    }

    /// Takes in more output. Returns false once there will be none.
    fn read(&mut self, deadline: Instant) -> bool {
        let received = self
            .output
            .recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let late = received == Err(RecvTimeoutError::Timeout) || Instant::now() > deadline;
        assert!(!late, "gave up on:\n{}", self.emulator.screen().contents());
        received.is_ok_and(|bytes| {
            self.emulator.process(&bytes);
            self.bytes.extend(bytes);
            true
        })
    }

    fn until(&mut self, condition: impl Fn(&vt100::Screen) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !condition(self.emulator.screen()) {
            assert!(
                self.read(deadline),
                "ended on:\n{}",
                self.emulator.screen().contents()
            );
        }
    }

    fn until_shown(&mut self, text: &str) {
        self.until(|screen| screen.contents().contains(text));
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        let screen = self.emulator.screen_mut();
        screen.set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master.resize(window(columns, rows)).unwrap();
    }

    fn is_raw(&self) -> bool {
        !format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON")
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the exit code.
    fn finish(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while self.read(deadline) {}
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !self.is_raw());
        assert_eq!(screen.bgcolor(), vt100::Color::Default);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

fn playing(arguments: &[&str]) -> Session {
    let mut session = Session::start(program(), &[&["play"], arguments].concat());
    session.until(|screen| screen.alternate_screen() && screen.hide_cursor());
    assert!(session.is_raw());
    session
}

/// Polls until `condition` holds, and fails with `description` at the timeout.
fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !condition() {
        assert!(
            Instant::now() < deadline,
            "timed out waiting for {description}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Arguments whose first frame is larger than the buffer of any pipe.
const LARGE_PLAYBACK: [&str; 7] = [
    "play",
    "plasma",
    "--size",
    "400x200",
    "--color",
    "truecolor",
    "--fps=240",
];

fn send_signal(signal: &str, process_id: u32) {
    let script = format!("kill -{signal} {process_id}");
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_signal_ends_a_player_whose_pipe_is_stalled() {
    for signal in ["TERM", "INT", "HUP"] {
        let mut command = Command::new(program());
        command
            .args(LARGE_PLAYBACK)
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // After the first byte, the handlers are installed and the write cannot finish.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        send_signal(signal, child.id());
        wait_until(signal, || child.try_wait().unwrap().is_some());
        assert!(child.wait().unwrap().success(), "{signal}");
    }
}

#[test]
fn a_signal_or_a_key_ends_a_player_whose_terminal_is_stalled() {
    let check = |signal: Option<&str>| {
        let (master, mut child) = spawn(program(), &LARGE_PLAYBACK);
        master.resize(window(400, 200)).unwrap();
        let (mut reader, mut keyboard) = (
            master.try_clone_reader().unwrap(),
            master.take_writer().unwrap(),
        );
        // More than a frame of the initial window, so the stall is within a frame of the large one.
        reader.read_exact(&mut vec![0; 100_000]).unwrap();
        match signal {
            Some(signal) => send_signal(signal, child.process_id().unwrap()),
            None => keyboard.write_all(b"\x03").unwrap(),
        }
        wait_until(signal.unwrap_or("Ctrl-C"), || {
            child.try_wait().unwrap().is_some()
        });
        assert!(child.wait().unwrap().success(), "{signal:?}");
        assert!(format!("{:?}", master.get_termios().unwrap().local_flags).contains("ICANON"));
    };
    std::thread::scope(|scope| {
        for signal in [Some("TERM"), Some("INT"), Some("HUP"), None] {
            scope.spawn(move || check(signal));
        }
    });
}

#[test]
fn quitting_by_any_key_restores_the_terminal() {
    for keys in ["q", "\x03", "\x03\x03"] {
        let mut session = playing(&["plasma"]);
        session.press(keys);
        assert_eq!(session.finish(), 0);
    }
}

#[test]
fn signals_restore_the_terminal() {
    for signal in ["TERM", "INT", "QUIT"] {
        let mut session = playing(&["fire"]);
        let kill = format!("kill -{signal} {}", session.child.process_id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(session.finish(), 0);
    }
}

#[test]
#[ignore = "the child process of `a_panic_restores_the_terminal`"]
fn play_an_effect_that_panics() {
    if std::env::var_os("PLAYER").is_some() {
        let terminal = Terminal {
            effect: EffectId::field(|_, _, _| panic!("a faulty effect")),
            ..Terminal::default()
        };
        let (size, length, depth) = (None, None, ColorDepth::True);
        player::play(player::Playback {
            terminal,
            seed: 0,
            start: 0.0,
            size,
            fps: 30,
            length,
            depth,
        })
        .unwrap();
    }
}

#[test]
fn a_panic_restores_the_terminal() {
    let arguments = [
        "--ignored",
        "--nocapture",
        "--quiet",
        "play_an_effect_that_panics",
    ];
    let mut session = Session::start(std::env::current_exe().unwrap(), &arguments);
    assert_ne!(session.finish(), 0);
    let output = String::from_utf8_lossy(&session.bytes);
    let (_, after_restoring) = output.split_once("\x1b[?1049l").unwrap();
    assert!(after_restoring.contains("a faulty effect"));
}

#[test]
fn closing_the_terminal_ends_the_player_quietly() {
    for effect in ["plasma", "content"] {
        let (master, mut child) = spawn(program(), &["play", effect, "--seconds", "60"]);
        master
            .try_clone_reader()
            .unwrap()
            .read_exact(&mut [0; 100])
            .unwrap();
        let began = Instant::now();
        drop(master);
        assert!(child.wait().unwrap().success() && began.elapsed() < PATIENCE * 9 / 10);
    }
}

#[test]
fn live_keys_change_what_plays() {
    let mut session = playing(&["plasma"]);
    for (keys, shown) in [
        ("]", "plasma-wave"),
        ("\x1b[C", "tunnel"),
        ("pp", "palette nerv"),
        ("r", "raster braille"),
        ("44", "+0.5"),
        ("\x1b[A\x1b[A", "×2.00"),
        (" ", "paused"),
        ("?", "next dither"),
    ] {
        session.press(keys);
        session.until_shown(shown);
    }
    session.press("q");
    assert_eq!(session.finish(), 0);
}

#[test]
fn the_picture_follows_the_window() {
    let mut session = playing(&["demo", "--text", "@"]);
    let is_at = |row, column| {
        move |screen: &vt100::Screen| {
            screen.cell(row, column).unwrap().contents() == "@" && screen.contents().trim() == "@"
        }
    };
    session.until(is_at(7, 44));
    for (columns, rows) in [(21, 5), (101, 31)] {
        session.resize(columns, rows);
        session.until(is_at(rows / 2, columns / 2));
    }
}

#[test]
fn a_window_past_the_largest_grid_shows_that_grid() {
    let mut session = playing(&["demo", "--text", "@", "--color", "none"]);
    session.resize(1003, 501);
    session.until(|screen| screen.cell(249, 499).unwrap().contents() == "@");
    session.press("q");
    assert_eq!(session.finish(), 0);
}

#[test]
fn a_still_picture_is_written_once() {
    let mut session = Session::start(
        program(),
        &["play", "content", "--text", "still", "--seconds", "0.6"],
    );
    assert_eq!(session.finish(), 0);
    assert_eq!(
        String::from_utf8_lossy(&session.bytes)
            .matches("\x1b[?2026h")
            .count(),
        1
    );
}

#[test]
fn piped_text_plays_while_the_keys_still_work() {
    let script = r#"printf 'from\033]0;x\007 a pipe\n' | "$PLAYER" play content"#;
    let mut session = Session::start("sh", &["-c", script]);
    session.until_shown("from a pipe");
    session.press("q");
    assert_eq!(session.finish(), 0);
    assert!(!session.bytes.contains(&7));
}

#[test]
fn a_key_wakes_an_idle_player() {
    let mut session = playing(&[
        "content",
        "--text",
        "AWAKE",
        "--set",
        "ambient.scene=starfield",
        "--set",
        "ambient.idle=1.5",
    ]);
    session.until(|screen| {
        !screen.contents().contains("AWAKE") && screen.contents().contains(['⠁', '⠂', '⠄'])
    });
    session.press("x");
    session.until_shown("AWAKE");
}
