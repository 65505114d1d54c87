//! The status line and the list of keys, drawn over the picture.

use super::{KEYS, Player};
use crate::{Cell, Colors, Grid, Palette, grid::content::lay_out};

const HELP_WIDTH: usize = 39;

impl Player {
    /// Copies the frame to `overlaid`, and writes on it.
    pub(super) fn overlay(&mut self) {
        let (terminal, grid) = (&self.playback.terminal, &mut self.overlaid);
        grid.copy_from(self.screen.grid());
        let (colors, mood) = (Colors::named(Palette::Rosedust), terminal.mood);
        let pace = if self.paused {
            "paused".into()
        } else {
            format!("×{:.2}", self.speed)
        };
        let status = format!(
            " {} │ {pace} │ palette {} │ raster {} │ mood {:+} {:+} {:+} │ ? keys",
            terminal.effect,
            terminal.palette,
            terminal.raster,
            mood.pleasure,
            mood.arousal,
            mood.dominance,
        );
        let (columns, rows) = (grid.columns(), grid.rows());
        label(
            grid,
            &colors,
            (0, rows.saturating_sub(1)),
            &format!("{status:columns$}"),
        );
        if self.help {
            let (left, top) = (
                columns.saturating_sub(HELP_WIDTH) / 2,
                rows.saturating_sub(KEYS.len() + 2) / 2,
            );
            let margin = [("", "")];
            for (y, (keys, action)) in (top..).zip(margin.iter().chain(&KEYS).chain(&margin)) {
                let line = format!("  {keys:9} {action}");
                label(grid, &colors, (left, y), &format!("{line:HELP_WIDTH$}"));
            }
        }
        grid.tidy();
    }
}

fn label(grid: &mut Grid, colors: &Colors, (left, y): (usize, usize), text: &str) {
    for (x, glyph) in (left..).zip(lay_out(text)) {
        grid.put(
            x as isize,
            y as isize,
            Cell::new(glyph, colors.ramp(1.0), colors.ramp(0.14)),
        );
    }
}
