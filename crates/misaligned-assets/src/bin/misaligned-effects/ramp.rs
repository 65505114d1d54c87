//! Keys that change from tile to tile, or from frame to frame.

use std::{fmt, str::FromStr};

/// A key that runs from one value to another, both included.
#[derive(Debug, Clone)]
pub struct Ramp {
    pub key: String,
    from: f64,
    to: f64,
}

impl Ramp {
    /// The `index`th of `count` evenly spaced values.
    pub fn value(&self, index: u32, count: u32) -> f64 {
        let share = f64::from(index) / f64::from((count - 1).max(1));
        let value = self.from * (1.0 - share) + self.to * share;
        value.clamp(self.from.min(self.to), self.from.max(self.to))
    }
}

impl FromStr for Ramp {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.is_finite());
        let ramp = || {
            let (key, ends) = text.split_once('=')?;
            let (from, to) = ends.split_once(':')?;
            Some(Self {
                key: key.trim().into(),
                from: number(from)?,
                to: number(to)?,
            })
        };
        ramp().ok_or("write a key and two numbers, such as rate=0:1")
    }
}

impl fmt::Display for Ramp {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}={}:{}", self.key, self.from, self.to)
    }
}

/// A [`Ramp`] in a number of tiles.
#[derive(Debug, Clone)]
pub struct Series {
    pub ramp: Ramp,
    pub tiles: u32,
}

impl fmt::Display for Series {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.ramp, self.tiles)
    }
}

impl FromStr for Series {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let series = || {
            let (ramp, tiles) = text.rsplit_once(':')?;
            let tiles = tiles.trim().parse().ok().filter(|&tiles| tiles > 0)?;
            Some(Self {
                ramp: ramp.parse().ok()?,
                tiles,
            })
        };
        series().ok_or("write a key, two numbers and a count of tiles, such as rate=0:1:5")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_includes_both_ends() {
        let Series { ramp, tiles } = "camera.yaw=-30:30:3".parse().unwrap();
        assert_eq!(
            [0, 1, 2].map(|index| ramp.value(index, tiles)),
            [-30.0, 0.0, 30.0]
        );
        assert_eq!(ramp.value(0, 1), -30.0);
    }
}
