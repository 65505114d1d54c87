//! The rows of the table.

mod bake;
mod cpu;
mod crowd;
mod particles;
mod programs;
mod screens;
mod surfaces;
mod terminal;

use misaligned_stage::Failure;

use crate::{case::Case, scene::Session};

pub type Cases = Result<Vec<Case>, Failure>;

pub fn measure_row(row: u8, session: &mut Session) -> Cases {
    match row {
        1 => [(12, 1.0), (100, 2.0), (1000, 5.0)]
            .into_iter()
            .map(|(root_count, speedup)| {
                particles::measure_particles(session, root_count, 1000, speedup)
            })
            .collect(),
        2 => Ok(vec![particles::measure_particles(session, 1000, 40, 2.0)?]),
        3 => particles::measure_dust_with_lod(session),
        4 => crowd::measure_building(session),
        5 => crowd::measure_far_roots(session),
        6 => Ok(bake::measure_bakes()),
        7 => cpu::measure_cpu_time(session),
        8 => screens::measure_screens(session),
        9 => Ok(terminal::measure_filters()),
        10 => Ok(terminal::measure_all_effects()),
        11 => crowd::measure_full_hd(session),
        12 => programs::measure_shot(),
        13 => programs::measure_growth(),
        _ => surfaces::measure_surfaces(session),
    }
}
