use std::str::FromStr;

use bevy::math::UVec2;

/// The size of a picture in pixels, written `960x540`.
#[derive(Debug, Clone, Copy)]
pub struct Size(pub UVec2);

impl Size {
    /// The longest side of any picture.
    pub const MAX_SIDE: u32 = 8192;
}

impl Default for Size {
    fn default() -> Self {
        Self(UVec2::new(960, 540))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| {
                Some([
                    width.trim().parse::<u64>().ok()?,
                    height.trim().parse().ok()?,
                ])
            });
        match sides {
            None | Some([0, _] | [_, 0]) => {
                Err("write the width and the height in pixels, such as 960x540".into())
            }
            Some([width, height]) if width.max(height) > Self::MAX_SIDE.into() => {
                Err(format!("the limit is {} px a side", Self::MAX_SIDE))
            }
            Some([width, height]) => Ok(Self(UVec2::new(width as u32, height as u32))),
        }
    }
}
