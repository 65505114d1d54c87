//! The screen's content as a layer.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Writing>(
    "content",
    EffectKind::Content,
    "The screen's text or user interface.",
)
.in_place();

tunables! {
    struct Writing {
        /// Centres the content, in place of starting at the top left.
        centered: bool = false;
    }
}

impl Effect for Writing {
    type State = ();

    fn draw(&self, (): &mut (), frame: &mut Frame) {
        let origin = if self.centered {
            frame.content.centered_on(frame.grid.size())
        } else {
            (0, 0)
        };
        frame.content.draw(frame.grid, origin, frame.colors);
    }
}
