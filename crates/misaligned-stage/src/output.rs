//! Messages, progress and results on the standard streams.

use std::io::{self, IsTerminal, Write};

use crate::Failure;

/// Counts finished pictures on stderr: in place on a terminal, and in tenths in a log.
pub fn show_progress(what: &str, done: u64, total: u64) {
    let mut stderr = io::stderr();
    if stderr.is_terminal() {
        let end = if done == total { "\n" } else { "" };
        let _ = write!(stderr, "\r{what} {done}/{total}{end}");
    } else if done * 10 / total > (done - 1) * 10 / total {
        tell(format_args!("{what} {done}/{total}"));
    }
}

/// Writes a result to stdout. A reader that has seen enough, such as `head`, is no failure.
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Environment(
            format!("cannot write to standard output: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn tell(line: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints one line of JSON: a shot's name, its adapter, and the fields of `stats`.
pub fn print_stats(
    name: &str,
    stats: &impl serde::Serialize,
    adapter: &str,
) -> Result<(), Failure> {
    #[derive(serde::Serialize)]
    struct Line<'a, T> {
        name: &'a str,
        #[serde(flatten)]
        stats: T,
        adapter: &'a str,
    }
    let line = serde_json::to_string(&Line {
        name,
        stats,
        adapter,
    });
    print(&(line.map_err(|error| Failure::Environment(error.to_string()))? + "\n"))
}
