//! A picture assembled from the inside out.

use crate::{Grid, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Shell>(
    "shell",
    EffectKind::Filter,
    "Hides the picture, and builds it again as girders, then blocks, then itself.",
);

tunables! {
    struct Shell {
        /// How much of the frame stands: borders, and girders where the words will be.
        frame: f32 = 1.0, 0.0..=1.0;
        /// How much of it is filled with blocks.
        fill: f32 = 0.6, 0.0..=1.0;
        /// How much wears the real picture.
        skin: f32 = 0.3, 0.0..=1.0;
    }
}

const FILL: [Glyph; 5] = mosaic::glyphs(['░', '▒', '▓', '█', '▓']);

/// The girder at a cell: along each word, upright at its ends, and around the edge of the screen.
fn girder(source: &Grid, x: isize, y: isize) -> Glyph {
    let inked = |x, y| !source.glyph(x, y).is_blank();
    let arms = |sides: [bool; 4]| (0..4).fold(0, |arms, side| arms | u8::from(sides[side]) << side);
    if let Some((_, arms)) = lines::parse(source.glyph(x, y)) {
        return Border::Light.glyph(arms);
    }
    if inked(x, y) {
        let is_end = |y| inked(x, y) && !(inked(x - 1, y) && inked(x + 1, y));
        let joins = |other| inked(x, other) && (is_end(y) || is_end(other));
        let sides = [inked(x - 1, y), inked(x + 1, y), joins(y - 1), joins(y + 1)];
        return Border::Light.glyph(arms(sides).max(lines::LEFT));
    }
    Glyph::narrow(if x % 4 == 2 && y % 2 == 1 { '+' } else { ' ' })
}

impl Effect for Shell {
    type State = [Front; 3];

    fn draw(&self, [bones, flesh, skin]: &mut [Front; 3], frame: &mut Frame) {
        let bones = bones.turns(frame, Spread::Centre, 0.2);
        let flesh = flesh.turns(frame, Spread::Upward, 0.35);
        let skin = skin.turns(frame, Spread::Downward, 0.2);
        let (colors, columns) = (frame.colors, frame.extent().0);
        frame.remap(|x, y, source| {
            let index = (y * columns + x) as usize;
            let (real, void) = (source.cells()[index], colors.void());
            let stood = passed(bones[index], self.frame, 0.25);
            let filled = passed(flesh[index], self.fill, 0.7);
            let worn = passed(skin[index], self.skin, 0.25);
            // Each front leads with a bright edge.
            let glow = |share: f32, rest: f32| colors.ramp(lerp(1.0, rest, share));
            if worn > 0.0 {
                let paper = colors.ramp(0.22).mix(real.bg, worn);
                Cell::new(real.glyph, colors.ramp(1.0).mix(real.fg, worn), paper)
            } else if stood <= 0.0 {
                Cell::solid(void)
            } else if real.glyph.is_blank() {
                Cell::new(girder(source, x, y), glow(stood, 0.25), void)
            } else if filled > 0.0 && !lines::is_line(real.glyph) {
                let weight = lerp(0.55, 1.0, f32::from(real.fg.luma()) / 255.0);
                let grain = 0.75 + 0.25 * offset(flesh[index] * 97.0);
                Cell::new(rung(&FILL, filled), colors.ramp(weight * grain + 0.1), void)
            } else {
                Cell::new(girder(source, x, y), glow(stood, 0.72), void)
            }
        });
    }
}
