//! A real window on a virtual display, worked with real keys and a real mouse.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use image::{Rgb, RgbImage};

use crate::program::Desk;

const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Window {
    program: Running,
    _server: Running,
    display: String,
    id: String,
    pub desk: Desk,
}

impl Window {
    /// Starts a program, and waits for its window, whose title holds `title`.
    pub fn open(program: &str, arguments: &[&str], title: &str) -> Self {
        Self::open_at(Desk::new(), program, arguments, title)
    }

    /// Kills the program, as a crash would, and leaves its folder.
    pub fn crash(self) -> Desk {
        self.desk
    }

    pub fn open_at(desk: Desk, program: &str, arguments: &[&str], title: &str) -> Self {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "640x480x24",
                // By default it resets when its last client leaves, as `xdotool` does on each poll,
                // and drops a program that is connecting.
                "-noreset",
                "-nolisten",
                "tcp",
                "-fbdir",
            ])
            .arg(desk.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb should be installed; `scripts/test` installs it");
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let display = format!(":{number}");
        let program = Running(
            desk.command(program)
                .args(arguments)
                .env("DISPLAY", &display)
                .spawn()
                .unwrap(),
        );

        let mut window = Self {
            program,
            _server: server,
            display,
            id: String::new(),
            desk,
        };
        window.id = window.wait_for("a window", |window| {
            window
                .xdotool(&format!("search --onlyvisible --name {title}"))
                .lines()
                .next()
                .map(String::from)
        });
        let id = &window.id;
        window.xdotool(&format!(
            "windowmove {id} 0 0 windowsize {id} 640 480 windowfocus {id} mousemove 600 270"
        ));
        window
    }

    pub fn xdotool(&self, line: &str) -> String {
        let output = Command::new("xdotool")
            .args(line.split_whitespace())
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xdotool should be installed").stdout).unwrap()
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.id))
    }

    #[track_caller]
    pub fn wait_for<T>(&mut self, what: &str, mut find: impl FnMut(&Self) -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            assert!(
                self.program.0.try_wait().unwrap().is_none(),
                "the program ended before {what}"
            );
            if let Some(found) = find(self) {
                return found;
            }
            assert!(
                started.elapsed() < PATIENCE,
                "waited in vain for {what}; the title is {}",
                self.title()
            );
            sleep(Duration::from_millis(100));
        }
    }

    /// Does something, and waits for the title to show its result.
    #[track_caller]
    pub fn expect(&mut self, action: &str, in_title: &str) {
        self.xdotool(action);
        self.wait_for(in_title, |window| {
            window.title().contains(in_title).then_some(())
        });
    }

    /// Does something, and waits for the title to end in some words.
    #[track_caller]
    pub fn expect_end(&mut self, action: &str, words: &str) {
        self.xdotool(action);
        self.wait_for(words, |window| {
            window.title().trim_end().ends_with(words).then_some(())
        });
    }

    /// A part of the stage that no panel covers.
    pub fn view(&self) -> RgbImage {
        // An XWD file: a header of big-endian words, a colour table, and then BGRX pixels.
        let dump = self.desk.bytes("Xvfb_screen0");
        let word =
            |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (pixels, stride) = (word(0) + 12 * word(19), word(12));
        RgbImage::from_fn(210, 120, |x, y| {
            let at = pixels + (160 + y as usize) * stride + (430 + x as usize) * 4;
            Rgb([dump[at + 2], dump[at + 1], dump[at]])
        })
    }

    /// Waits until the view differs from `old`.
    #[track_caller]
    pub fn view_after(&mut self, old: &RgbImage) -> RgbImage {
        self.wait_for("the picture to change", |window| {
            Some(window.view()).filter(|view| view != old)
        })
    }

    /// Waits until the view has stopped changing.
    #[track_caller]
    pub fn frozen_view(&mut self) -> RgbImage {
        self.wait_for("the picture to freeze", |window| {
            let before = window.view();
            sleep(Duration::from_secs(2));
            (before == window.view()).then_some(before)
        })
    }
}
