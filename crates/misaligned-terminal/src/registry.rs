//! How effects are described, named and built.

mod cellwise;
mod id;
mod info;
pub(crate) mod showcase;

pub(crate) use cellwise::{Applier, Cellwise, Surface};
pub use id::EffectId;
pub use info::EffectInfo;
use misaligned_preset::choices;

use crate::Frame;

/// Something that draws. Its fields are its parameters.
///
/// The picture must follow from the parameters and the [`Frame`] alone: `State` is working memory
/// and cache, and may be dropped at any time. Once it has grown, `draw` must not allocate.
pub trait Effect: Send + Sync + 'static {
    /// What is kept between frames.
    type State: Default + Send + Sync;

    /// Draws one frame.
    fn draw(&self, state: &mut Self::State, frame: &mut Frame);
}

/// An effect together with its state.
pub(crate) type Drawer = Box<dyn FnMut(&mut Frame) + Send + Sync>;

choices! {
    /// The families of effect.
    pub enum EffectKind {
        /// A function of place and time, drawn through a raster.
        Field = "field",
        /// A simulation on a fixed tick, drawn through a raster.
        Automaton = "automaton",
        /// Moving marks on a clear background.
        Particles = "particles",
        /// Falling columns on a clear background.
        Columns = "columns",
        /// Writing on a clear background.
        Content = "content",
        /// Changes the layers beneath.
        Filter = "filter",
        /// Leads from the layers beneath to its inner layers, or to the content if it has none.
        Transition = "transition",
        /// Draws its inner layers as one.
        Group = "group",
        /// A timeline of layers that changes the layers beneath, stage by stage.
        Sequence = "sequence",
        /// A composed picture on a clear background.
        Scene = "scene",
    }
}
