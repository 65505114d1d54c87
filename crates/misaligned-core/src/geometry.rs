//! Places on the floor plan.

use std::ops::{Add, Mul, Sub};

/// A place or a direction on the floor plan, in metres.
///
/// `x` runs east and `y` south, so a Y-up frontend that looks from +Z draws it at `(x, 0, y)`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    /// Metres east.
    pub x: f32,
    /// Metres south.
    pub y: f32,
}

impl Point {
    /// The point `x` metres east and `y` metres south of the floor's north-west corner.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The signed area of the parallelogram on both directions.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// How far away `other` is.
    pub fn distance(self, other: Self) -> f32 {
        // Unlike `hypot`, `sqrt` rounds the same way on every platform.
        (other - self).dot(other - self).sqrt()
    }

    /// The unit direction to `other`, which must be a different point.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * self.distance(other).recip()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, scale: f32) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}

/// A rectangle whose sides run north-south and east-west.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    /// The north-west corner.
    pub min: Point,
    /// The south-east corner.
    pub max: Point,
}

impl Rect {
    /// The rectangle between two opposite corners.
    pub fn between(a: Point, b: Point) -> Self {
        Self {
            min: Point::new(a.x.min(b.x), a.y.min(b.y)),
            max: Point::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// The middle.
    pub fn centre(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// The extent from west to east, and from north to south.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The floor under a box whose front, `width` across, faces a compass point.
    pub(crate) fn footprint(centre: Point, facing: Point, width: f32, depth: f32) -> Self {
        let half = (facing * depth + Point::new(-facing.y, facing.x) * width) * 0.5;
        Self::between(centre - half, centre + half)
    }
}
