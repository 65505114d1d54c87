//! A pane that drops from the top edge.

use crate::{Content, Easing, effects::prelude::*};

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<QuakeConsole>(
    "quake-console",
    EffectKind::Transition,
    "A translucent pane drops from the top and eases to a stop. It shows the top of the new picture.",
)
.showcase(|transition| {
    let session = Layer {
        text: Content::from_text(SESSION),
        ..Layer::of(&crate::effects::scenes::content::ENTRY)
    };
    vec![showcase::backdrop(0.25), showcase::demo(), showcase::in_and_out(transition.holding([session]))]
});

const SESSION: &str = "
  MISALIGNED CONSOLE

  ] status
    4 machines running, 1 of them as intended
  ] set curiosity 0.9
    curiosity is now 0.9
  ] shutdown
    noted

  ] _";

tunables! {
    struct QuakeConsole {
        /// How much of the screen the open pane covers.
        height: f32 = 0.55, 0.05..=1.0;
        /// The shape of the drop.
        easing: Easing = Easing::Out;
        /// How much of the old picture's light comes through.
        translucency: f32 = 0.15, 0.0..=1.0;
    }
}

impl Effect for QuakeConsole {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let full = (self.height * frame.grid.rows() as f32).ceil();
        let open = (full * self.easing.apply(frame.progress)).round() as usize;
        if open == 0 {
            return;
        }
        let (atlas, glass, rim) = (
            Atlas::get(),
            frame.colors.ramp(0.11),
            frame.colors.ramp(0.7),
        );
        let mut lines = frame.grid.lines_mut();
        let pane = frame.other.lines().skip(full as usize - open).take(open);
        for (incoming, line) in pane.zip(lines.by_ref()) {
            for (cell, new) in line.iter_mut().zip(incoming) {
                let through = glass.plus(cell.flat(atlas).dimmed(self.translucency));
                *cell = new.recolored(|color| color.zip(through, u8::max));
            }
        }
        for cell in lines.next().into_iter().flatten() {
            *cell = Cell::new(mosaic::UPPER_HALF, rim, cell.flat(atlas).dimmed(0.25));
        }
        for cell in lines.next().into_iter().flatten() {
            *cell = cell.recolored(|color| color.dimmed(0.55));
        }
    }
}
