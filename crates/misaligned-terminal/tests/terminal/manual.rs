//! The manual agrees with the code.

use std::{fs, path::PathBuf};

use misaligned_preset::{parse, reference, tunables};
use misaligned_terminal::*;

fn page(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap())
        .join("../../wiki/terminal")
        .join(name)
}

fn generated_reference() -> String {
    let mut text = String::from(
        "# Terminal reference\n\n\
         Generated from the registry. To update it, run\n\
         `UPDATE_REFERENCE=1 cargo test -p misaligned-terminal manual`.\n\n\
         ## Effects\n",
    );
    for (index, effect) in EffectId::all().enumerate() {
        let info = effect.info();
        if index == EffectId::catalog().len() {
            text += "\n## Blocks\n";
        }
        text += &format!(
            "\n### `{effect}`\n\n{}\n\nKind: {}. Palette: {}.",
            info.summary, info.kind, info.palette
        );
        if matches!(info.kind, EffectKind::Field | EffectKind::Automaton) {
            text += &format!(" Raster: {}.", info.raster);
        }
        if let Some(timeline) = info.timeline() {
            let stage = |stage: &Stage| format!("`{}` {} s", stage.name, stage.duration);
            let stages: Vec<_> = timeline.stages.iter().map(stage).collect();
            text += &format!(" Stages: {}.", stages.join(", "));
        }
        text += &format!("\n\n{}", info.reference());
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    for (title, tables) in [
        ("The `[terminal]` table", reference::<Terminal>()),
        ("A layer", reference::<Layer>()),
        ("A stage", reference::<Stage>()),
    ] {
        text += &format!("\n## {title}\n\n{}", tables.replace("## ", "### "));
    }
    text
}

#[test]
fn the_reference_is_current() {
    let (path, expected) = (page("reference.md"), generated_reference());
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        fs::write(&path, &expected).unwrap();
    }
    let written = fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(
        written == expected,
        "rerun this test with UPDATE_REFERENCE=1"
    );
}

tunables! {
    struct Preset {
        seed: u64 = 0;
        terminal: Terminal = Terminal::default();
    }
}

#[test]
fn every_preset_in_the_manual_draws() {
    let text = ["stacks.md", "sequences.md"]
        .map(|name| fs::read_to_string(page(name)).unwrap())
        .concat();
    let presets: Vec<_> = text
        .split("```toml")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    assert!(presets.len() >= 4);
    for preset in presets {
        let Preset { seed, terminal } = parse(preset, "the manual").unwrap();
        let mut screen = terminal.screen(seed).unwrap();
        let grid = screen.render(2.0, terminal.mood, &terminal.content());
        assert!(grid.cells().iter().any(|cell| !cell.glyph.is_blank()));
    }
}
