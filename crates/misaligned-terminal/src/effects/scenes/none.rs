//! A layer with no effect of its own.

use crate::effects::prelude::*;

pub(crate) const ENTRY: EffectInfo = EffectInfo::new::<Nothing>(
    "none",
    EffectKind::Group,
    "Nothing but its inner layers, as one group.",
);

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Nothing {}

misaligned_preset::data_tunable!(Nothing);

impl Effect for Nothing {
    type State = ();

    fn draw(&self, (): &mut (), _: &mut Frame) {}
}
