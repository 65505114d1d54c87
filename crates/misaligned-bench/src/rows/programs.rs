//! Rows 12 and 13: whole runs of the programs.

use std::{
    env, fs, io,
    path::PathBuf,
    process::{Command, Stdio},
    time::Instant,
};

use misaligned_stage::Failure;
use tempfile::TempDir;
use wait4::Wait4;

use super::Cases;
use crate::{
    case::{Case, Target},
    timing::Samples,
};

/// Environment variables that turn off the shader caches of Mesa and of NVIDIA's driver.
const NO_SHADER_CACHE: [(&str, &str); 2] = [
    ("MESA_SHADER_CACHE_DISABLE", "true"),
    ("__GL_SHADER_DISK_CACHE", "0"),
];

/// The median wall time and the greatest resident set size of the runs of one command.
#[derive(Clone, Copy)]
struct Usage {
    seconds: f64,
    peak_mib: f64,
}

struct Programs {
    program_directory: PathBuf,
    working_directory: TempDir,
}

fn convert_io_error(error: io::Error) -> Failure {
    Failure::Environment(error.to_string())
}

impl Programs {
    /// The programs are in this program's directory. Under `cargo run` they are built first.
    fn find() -> Result<Self, Failure> {
        let programs = Self {
            program_directory: env::current_exe()
                .map_err(convert_io_error)?
                .with_file_name(""),
            working_directory: TempDir::new().map_err(convert_io_error)?,
        };
        if let Some((cargo, package)) = env::var_os("CARGO").zip(env::var_os("CARGO_MANIFEST_DIR"))
        {
            let targets =
                ["effects", "bevy", "terminal"].map(|name| format!("--bin=misaligned-{name}"));
            programs.run_command(
                Command::new(cargo)
                    .current_dir(package)
                    .args(["build", "--workspace"])
                    .args(targets),
            )?;
        }
        Ok(programs)
    }

    /// Runs `command` to a successful exit, and returns its peak resident set size in bytes.
    fn run_command(&self, command: &mut Command) -> Result<u64, Failure> {
        let log_path = self.working_directory.path().join("stderr.log");
        let mut run = || {
            let log = fs::File::create(&log_path)?;
            let result = command.stdout(Stdio::null()).stderr(log).spawn()?.wait4()?;
            if !result.status.success() {
                return Err(io::Error::other(fs::read_to_string(&log_path)?));
            }
            Ok(result.rusage.maxrss)
        };
        run().map_err(|error| Failure::Environment(format!("{command:?} failed: {error}")))
    }

    /// Runs the command lines in turn, `run_count` times. Each starts with its program's suffix.
    fn measure_interleaved(
        &self,
        lines: [&str; 2],
        run_count: usize,
        variables: &[(&str, &str)],
    ) -> Result<[Usage; 2], Failure> {
        let mut results = [(); 2].map(|()| (Samples::default(), 0));
        for _ in 0..run_count {
            for (line, (times, peak_bytes)) in lines.iter().zip(&mut results) {
                let mut words = line.split(' ');
                let program = format!("misaligned-{}", words.next().unwrap_or_default());
                let mut command = Command::new(self.program_directory.join(program));
                command
                    .args(words)
                    .envs(variables.iter().copied())
                    .current_dir(&self.working_directory);
                let start = Instant::now();
                *peak_bytes = self.run_command(&mut command)?.max(*peak_bytes);
                times.push(start.elapsed());
            }
        }
        Ok(results.map(|(times, peak_bytes)| Usage {
            seconds: times.median() / 1e3,
            peak_mib: peak_bytes as f64 / f64::from(1 << 20),
        }))
    }
}

pub fn measure_shot() -> Cases {
    let programs = Programs::find()?;
    let lines = [
        "effects shot both_close",
        "effects shot both_close --amount 0",
    ];
    let [cold, _] = programs.measure_interleaved(lines, 1, &NO_SHADER_CACHE)?;
    let seconds = programs
        .measure_interleaved(lines, 5, &[])?
        .map(|usage| usage.seconds);
    Ok(vec![
        Case::new(
            "`shot both_close`",
            "the bare stage",
            seconds,
            Target::Within(1.5),
        )
        .with_unit("s")
        .note("s with a cold shader cache", cold.seconds),
    ])
}

/// Each program on a usual input, and on ten times as much. None may grow faster than its work.
pub fn measure_growth() -> Cases {
    let programs = Programs::find()?;
    let cases = [
        ("effects shot both_close --size {}", "960x540", "3036x1708"),
        ("effects shot building_auto --roots {}", "100", "1000"),
        ("effects shot building_auto --roots {}", "1000", "10000"),
        ("effects shot --all --size {}", "152x85", "480x270"),
        (
            "effects sheet both -o s.png --size 160x90 --vary rate=0:1:{}",
            "4",
            "40",
        ),
        (
            "effects film both -o f.gif --size 160x90 --fps 10 --seconds {}",
            "0.6",
            "6",
        ),
        ("terminal frame plasma --size {}", "80x24", "253x76"),
        ("bevy shot --machines {}", "10", "100"),
        ("bevy shot --machines {}", "1000", "10000"),
    ];
    let mut results = Vec::new();
    for (line, usual, large) in cases {
        let lines = [large, usual].map(|input| line.replace("{}", input));
        let usages = programs.measure_interleaved(lines.each_ref().map(String::as_str), 1, &[])?;
        let work = format!("`misaligned-{}`, and {usual}", lines[0]);
        let costs = [
            ("s", usages.map(|usage| usage.seconds)),
            ("MiB", usages.map(|usage| usage.peak_mib)),
        ];
        results.extend(costs.map(|(unit, costs)| {
            Case::new(&work, "a tenth of the work", costs, Target::Within(10.0)).with_unit(unit)
        }));
    }
    Ok(results)
}
