//! Draws screens over time as one PNG, to judge them by eye.
//!
//! `contact_sheet OUT.png TIMES SCREEN…`, where `TIMES` is seconds parted by commas, or `best` for
//! each effect's highlights. Each `SCREEN` is a row: an effect's id, then any `,key=value` of the
//! `[terminal]` table, or `,.parameter=value` of the effect.

use std::{error::Error, fs::File, io::BufWriter};

use misaligned_preset::assign;
use misaligned_terminal::{Atlas, Cell, Color, Grid, Size, Terminal};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, times, screens @ ..] = &arguments[..] else {
        return Err("usage: contact_sheet OUT.png TIMES SCREEN…".into());
    };
    let screens: Vec<_> = screens
        .iter()
        .map(|row| settings(row))
        .collect::<Result<_, _>>()?;
    let times_of = |terminal: &Terminal| match times.as_str() {
        "best" => Ok(terminal
            .effect
            .highlights()
            .iter()
            .map(|best| best.time)
            .collect()),
        listed => listed.split(',').map(str::parse).collect(),
    };
    let times: Vec<Vec<f64>> = screens.iter().map(times_of).collect::<Result<_, _>>()?;
    let longest = times.iter().map(Vec::len).max().unwrap_or(0);
    let tile = screens.first().ok_or("no screen was given")?.size();
    let (across, down) = (tile.columns() + 2, tile.rows() + 1);
    let size = Size::new(longest * across, screens.len() * down)?;
    let mut sheet = Grid::new(size, Cell::solid(Color::hex(0x303030)));
    for (row, terminal) in screens.iter().enumerate() {
        let mut screen = terminal.screen(0)?;
        for (column, &time) in times[row].iter().enumerate() {
            let frame = screen.render(time, terminal.mood, &terminal.content());
            for (line, cells) in sheet.lines_mut().skip(row * down).zip(frame.lines()) {
                line[column * across..]
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(place, cell)| *place = *cell);
            }
        }
    }
    let (width, height) = (
        size.columns() * Atlas::TILE_WIDTH,
        size.rows() * Atlas::TILE_HEIGHT,
    );
    let mut png = png::Encoder::new(
        BufWriter::new(File::create(path)?),
        width as u32,
        height as u32,
    );
    png.set_color(png::ColorType::Rgb);
    png.set_compression(png::Compression::Fast);
    Ok(png
        .write_header()?
        .write_image_data(Atlas::get().draw(&sheet).as_flattened())?)
}

fn settings(row: &str) -> Result<Terminal, Box<dyn Error>> {
    let mut terminal = Terminal::default();
    for assignment in format!("effect={row}").split(',') {
        match assignment
            .strip_prefix('.')
            .and_then(|parameter| parameter.split_once('='))
        {
            Some((name, text)) => {
                let value = terminal.effect.info().parse_parameter(name, text)?;
                terminal.params.0.insert(name.into(), value);
            }
            None => assign(&mut terminal, assignment)?,
        }
    }
    Ok(terminal)
}
