//! Why a stack or a size was refused.

use misaligned_preset::KeyError;

use crate::{Size, Stack};

/// Bad input. Each message names the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A grid past [`Size::MAX`].
    #[error("a grid of {columns}x{rows} cells is past the limit of {}", Size::MAX)]
    GridTooLarge {
        /// The width asked for.
        columns: usize,
        /// The height asked for.
        rows: usize,
    },
    /// Text that is not `COLUMNSxROWS`.
    #[error("{0:?} is not a size; write columns and rows, as in 80x24")]
    NotASize(String),
    /// More than [`Stack::MAX_LAYERS`] layers.
    #[error("a stack holds at most {limit} layers, and this one has {0}", limit = Stack::MAX_LAYERS)]
    TooManyLayers(usize),
    /// Layers nested deeper than [`Stack::MAX_DEPTH`].
    #[error("layers nest at most {limit} deep, and these nest {0} deep", limit = Stack::MAX_DEPTH)]
    TooDeep(usize),
    /// More than [`Stack::MAX_RECALLS`] layers that redraw an earlier frame.
    #[error(
        "a stack holds at most {} layers that recall an earlier frame, as `{effect}` does, and this one has {count}",
        Stack::MAX_RECALLS
    )]
    TooManyRecalls {
        /// The id of the first effect past the limit.
        effect: &'static str,
        /// How many such layers the stack has.
        count: usize,
    },
    /// More than [`Stack::MAX_RECALLED_CELLS`] in the layers beneath those that redraw an earlier frame.
    #[error(
        "the layers that recall an earlier frame redraw {layer_count} layers of {cell_count} cells, and the limit is {} cells in total",
        Stack::MAX_RECALLED_CELLS
    )]
    TooManyRecalledCells {
        /// The layers that are drawn a second time.
        layer_count: usize,
        /// The cells of the grid.
        cell_count: usize,
    },
    /// Inner layers under an effect that cannot use them.
    #[error("`{0}` takes no inner layers; only a transition or `none` does")]
    NoInnerLayers(&'static str),
    /// Stages on a layer that is not a group.
    #[error("`{0}` takes no stages; only `none` does")]
    NotATimeline(&'static str),
    /// A stage, counted from 1, whose name is empty or taken.
    #[error("stage {0} needs a name that no other stage has")]
    StageName(usize),
    /// A layer names a stage, and what encloses it has none.
    #[error("a layer is placed on the stage {0:?}, but whatever holds it has no `stages`")]
    NoStages(String),
    /// A layer names a stage that its timeline lacks.
    #[error("there is no stage {name:?}; the stages are {known}")]
    UnknownStage {
        /// The name asked for.
        name: String,
        /// The names that there are.
        known: String,
    },
    /// A run of stages that ends before it starts.
    #[error("the stages {0:?} end before they start")]
    BackwardStages(String),
    /// A ramp with nowhere to go.
    #[error("the ramp of {0:?} needs at least two values")]
    ShortRamp(String),
    /// A list of own colours that makes no gradient.
    #[error("`colors` takes 2 to 256 colours, from dark to bright, and has {0}")]
    ColorCount(usize),
    /// An effect's parameter is unknown, or its value does not suit it.
    #[error("in the parameters of `{effect}`: {cause}")]
    Parameter {
        /// The effect's id.
        effect: &'static str,
        /// What is wrong.
        cause: Box<KeyError>,
    },
    /// A setting is out of range.
    #[error(transparent)]
    Setting(Box<KeyError>),
}
