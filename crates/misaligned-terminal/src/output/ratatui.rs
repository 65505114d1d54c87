//! Screens in ratatui: buffers as content, and frames as widgets.

mod capture;
mod dashboard;
mod export;
mod surface;
#[cfg(feature = "tachyonfx")]
mod tachyon;
mod widget;

pub use dashboard::Dashboard;
use ratatui_core::layout::Rect;
pub use widget::ScreenWidget;

use crate::Size;

fn size_of(area: Rect) -> Size {
    Size::clamped(area.width.into(), area.height.into())
}
