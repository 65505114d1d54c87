//! Glyph encodings, the atlas, colours and content against known values.

use misaligned_terminal::{mosaic::*, *};

use crate::{frame, layer, raw, size};

#[test]
fn braille_dots_follow_unicode() {
    let single: String = (0..8).map(|pixel| braille(1 << pixel).char()).collect();
    assert_eq!(single, "⠁⠈⠂⠐⠄⠠⡀⢀");
    assert_eq!(braille(255).char(), '⣿');
    assert!((0..=255).all(|mask| braille_mask(braille(mask)) == mask));
}

#[test]
fn the_braille_ramp_gains_one_dot_a_step() {
    let masks: Vec<_> = (0..=8)
        .map(|dots| braille_mask(braille_ramp(dots)))
        .collect();
    assert!(
        masks
            .iter()
            .zip(0..)
            .all(|(mask, dots)| mask.count_ones() == dots)
    );
    assert!(masks.windows(2).all(|pair| pair[0] & pair[1] == pair[0]));
    assert_eq!(braille_ramp(4).char(), '⢕');
}

#[test]
fn sextants_skip_the_four_block_elements() {
    let known = [
        (0, ' '),
        (21, '▌'),
        (42, '▐'),
        (63, '█'),
        (1, '\u{1FB00}'),
        (20, '\u{1FB13}'),
        (22, '\u{1FB14}'),
        (41, '\u{1FB27}'),
        (43, '\u{1FB28}'),
        (62, '\u{1FB3B}'),
    ];
    for (mask, expected) in known {
        assert_eq!(sextant(mask).char(), expected);
    }
    let distinct: std::collections::HashSet<_> = (0..64).map(sextant).collect();
    assert_eq!(distinct.len(), 64);
    assert_eq!(
        [1, 2, 4, 8, 9, 14].map(|mask| quadrant(mask).char()),
        ['▘', '▝', '▖', '▗', '▚', '▟']
    );
}

#[test]
fn borders_blocks_and_braille_are_as_wide_as_ratatui_says() {
    use ratatui_core::buffer::CellWidth;

    for character in '\u{2400}'..='\u{2900}' {
        let text = character.to_string();
        let glyph = Glyph::from_cluster(&text).unwrap();
        assert_eq!(
            (glyph.char(), glyph.is_head()),
            (character, text.cell_width() == 2)
        );
    }
}

#[test]
fn tiles_cover_what_their_glyphs_do() {
    let atlas = Atlas::get();
    let coverage = |character| atlas.coverage(Glyph::narrow(character));
    assert_eq!(
        [' ', '░', '▒', '▓', '█', '▀', '▘', '▂'].map(coverage),
        [0, 64, 128, 191, 255, 128, 64, 64]
    );
    let tile = atlas.tiles()[usize::from(atlas.index(Glyph::narrow('▘')))];
    assert_eq!([tile[0], tile[9], tile[190], tile[199]], [255, 0, 0, 0]);
    assert!(coverage('.') < coverage('+') && coverage('+') < coverage('@'));
    assert_eq!(atlas.tiles().len(), atlas.mean_coverages().len());
}

#[test]
fn ornaments_have_bitmaps_and_the_rest_a_visible_box() {
    let atlas = Atlas::get();
    for character in "AéЖΩ─╬╭✧⬡⬢❧☙❦✿⚘◐⚠ｦﾝ".chars().map(Glyph::narrow)
    {
        assert!(
            atlas.index(character) != Atlas::FALLBACK && atlas.coverage(character) > 0,
            "{character}"
        );
    }
    assert_eq!(atlas.index(Glyph::narrow('𐍈')), Atlas::FALLBACK);
    assert!(atlas.mean_coverages()[usize::from(Atlas::FALLBACK)] > 20);
    for wide in ["ア", "人", "ｶﾞ", "🙂"] {
        let head = Glyph::from_cluster(wide).unwrap();
        assert!(
            head.is_head() && atlas.index(head) != atlas.index(head.tail()),
            "{wide}"
        );
        assert!(
            atlas.coverage(head) > 0 && atlas.coverage(head.tail()) > 0,
            "{wide}"
        );
    }
}

#[test]
fn the_mean_colour_is_that_of_the_drawn_pixels() {
    for id in ["plasma", "kluver", "demo"] {
        let grid = frame(raw([layer(id)]), size(40, 12), 2.0, "");
        let pixels = Atlas::get().draw(&grid);
        assert_eq!(pixels.len(), 400 * 240);
        for (channel, mean) in grid.mean_color().into_iter().enumerate() {
            let light = |&[r, g, b]: &[u8; 3]| f64::from(Color::rgb(r, g, b).to_linear()[channel]);
            let drawn = pixels.iter().map(light).sum::<f64>() / pixels.len() as f64;
            assert!((f64::from(mean) / drawn - 1.0).abs() < 0.02, "{id}");
        }
    }
}

#[test]
fn a_cell_is_three_words() {
    let cell = Cell::new(Glyph::narrow('A'), Color::hex(0x112233), Color::BLACK);
    let words: [u32; 3] = bytemuck::cast(cell);
    assert_eq!(
        [words[0], u32::from_le(words[1]), u32::from_le(words[2])],
        [65, 0xFF33_2211, 0xFF00_0000]
    );
}

#[test]
fn palettes_hold_their_named_colours() {
    let rosedust = Colors::named(Palette::Rosedust);
    assert_eq!(
        [0.0, 0.38, 1.0].map(|level| rosedust.ramp(level)),
        [0x060608, 0x585878, 0xC8B890].map(Color::hex)
    );
    let amber = Colors::named(Palette::Amber);
    assert_eq!(
        (amber.void(), amber.ramp(1.0)),
        (Color::BLACK, Color::hex(0xE6A020))
    );
    for color in (2..10).flat_map(|step| {
        [
            amber.ramp(step as f32 / 10.0),
            amber.hue(step as f32 / 10.0),
        ]
    }) {
        assert!(
            (f32::from(color.g) / f32::from(color.r) - 160.0 / 230.0).abs() < 0.03,
            "{color:?}"
        );
    }
}

#[test]
fn the_fast_sine_is_close_and_easing_keeps_its_ends() {
    for turns in (-2000..2000).map(|step| step as f32 / 777.0) {
        assert!((math::sin(turns) - (turns * std::f32::consts::TAU).sin()).abs() < 0.0012);
    }
    for easing in Easing::ALL {
        assert_eq!((easing.apply(0.0), easing.apply(1.0)), (0.0, 1.0));
    }
    assert_eq!(
        (Easing::In.apply(0.5), Easing::Out.apply(0.5)),
        (0.125, 0.875)
    );
}

#[test]
fn text_is_laid_out_by_cluster_without_its_controls() {
    let text = |source| String::from(Content::from_text(source));
    assert_eq!(Content::from_text("人ｶﾞe\u{301}").size(), size(5, 1));
    assert_eq!(text("人ｶﾞe\u{301}"), "人ｶﾞe\u{301}");
    assert_eq!(text("a\tb\r\nc"), "a       b\nc        ");
    assert_eq!(
        text("\x1b[31mred\x1b[0m\x1b]0;title\x07\u{9b}2J\x1b(B\x08\u{202e}!\x1b"),
        "red!"
    );
    assert_eq!(Content::from_text(&"x".repeat(5000)).size(), size(1000, 1));
    assert_eq!(Content::from_text(&"x\n".repeat(5000)).size(), size(1, 500));
}
