//! The manual's page that shows every terminal effect on a monitor.

use std::path::Path;

use bevy::math::{U64Vec2, UVec2};
use misaligned_assets::terminal::EffectId;
use misaligned_capture::output::OutputDirectory;
use misaligned_stage::{Failure, output::tell};

use super::{
    studio::Studio,
    tiles::{create_canvas, paste_tile},
};
use crate::{
    preset::{Layout, Orbit},
    request::Request,
    scene::props,
};

/// Five pixels to a column, in the shape of the glass.
const TILE: UVec2 = UVec2::new(300, 180);
const GRID: (usize, usize) = (60, 18);

/// The most moments in one row of a strip.
const ACROSS: u64 = 4;

pub fn gallery(directory: &Path) -> Result<(), Failure> {
    let page_directory = OutputDirectory::new(directory);
    let image_directory = OutputDirectory::new(directory.join("gallery"));
    page_directory.check_writable()?;
    image_directory.check_writable()?;

    let mut request = Request::named("terminal_close")?;
    let (monitor, place) = props::monitors(Layout::Desk)[0];
    request.preset.camera = Orbit {
        distance: 0.5 * monitor.0.y / 22.5f32.to_radians().tan(),
        yaw: 0.0,
        pitch: 0.0,
        focus: (place + monitor.glass()).into(),
        ..Orbit::default()
    };
    (
        request.preset.terminal.columns,
        request.preset.terminal.rows,
    ) = GRID;

    request.preset.look.screen.glass = 0.0;

    let mut page = String::from(
        "# Gallery\n\nEvery terminal effect on the lab's monitor, at a few moments. Filters and transitions act on a \
         demo picture.\nThe [reference](reference.md) has their parameters. `scripts/run gallery wiki/terminal` writes \
         this page.\n",
    );
    let mut studio = Studio::new(false)?;
    for effect in EffectId::catalog() {
        let moments = effect.highlights();
        let count = moments.len() as u64;
        let rows = count.div_ceil(ACROSS);
        let columns = count.div_ceil(rows);
        let mut strip = create_canvas(TILE, U64Vec2::new(columns, rows))?;
        request.preset.terminal.effect = effect.clone();
        for (index, moment) in (0..).zip(&moments) {
            request.preset.time = moment.time;
            paste_tile(
                &mut strip,
                &studio.render_still(&request, TILE)?.image,
                index % columns,
                index / columns,
            );
        }
        tell(image_directory.write_png(format!("{effect}.png"), &strip, &[])?);

        let captions: Vec<String> = moments
            .iter()
            .map(|moment| {
                moment
                    .stage
                    .map_or(format!("{:.1} s", moment.time), String::from)
            })
            .collect();
        page += &format!(
            "\n## {effect}\n\n{}\n\n![{effect}](gallery/{effect}.png)\n\n{}\n",
            effect.info().summary,
            captions.join(" · ")
        );
    }
    tell(page_directory.write_markdown("gallery.md", &page)?);
    Ok(())
}
