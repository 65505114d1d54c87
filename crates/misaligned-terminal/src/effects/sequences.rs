//! The built-in sequences. Each is a timeline in `sequences/`, in the format of a preset's layer.

use std::sync::LazyLock;

use crate::{EffectInfo, EffectKind, Layer, effects::scenes::none::Nothing};

/// Declares each sequence's entry. Its file is read when it is first used.
macro_rules! sequences {
    ($($entry:ident = $id:literal: $summary:literal;)+) => {$(
        pub(crate) const $entry: EffectInfo = {
            let mut info = EffectInfo::new::<Nothing>($id, EffectKind::Sequence, $summary);
            info.timeline = Some(|| {
                static TIMELINE: LazyLock<Layer> =
                    LazyLock::new(|| read($id, include_str!(concat!("sequences/", $id, ".toml"))));
                &TIMELINE
            });
            info
        };
    )+};
}

fn read(id: &str, text: &str) -> Layer {
    misaligned_preset::parse(text, id).expect("the tests read every built-in sequence")
}

sequences! {
    BREAKTHROUGH = "breakthrough":
        "Colour rises, geometry opens into a flower and endless rooms, and a still entity waits.";
    DISSOLUTION = "dissolution":
        "Borders thin and break, dots fill the gaps, colours merge, and words come apart.";
    NEAR_DEATH = "near-death":
        "The edges dim, a tunnel opens on light, earlier frames flash by, and the screen returns.";
    ENTOPTIC = "entoptic":
        "Six forms of cave art, then figures seen in them, then a whole scene.";
    NIMITTA = "nimitta":
        "Scattered dots gather into a vague circle, which steadies and fills the screen with light.";
    LCL = "lcl":
        "The picture and a field of hexagons break up into one amber liquid.";
    DIVE = "dive":
        "The picture blurs and bubbles away, sinking from warm through cool to black.";
    SHELLING = "shelling":
        "The picture is built from the inside out: a green frame, a cyan fill, a warm skin.";
    SEPIA_WAKE = "sepia-wake":
        "Sepia gives way to greens, blues and full colour, too slowly to catch.";
    OVERFLOW = "overflow":
        "A meter fills and shatters, and the picture turns to dense braille in racing colours.";
    WORLDLINE = "worldline":
        "The scan tears, the channels split, and the picture freezes before it goes on.";
}
