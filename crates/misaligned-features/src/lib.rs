//! Holds no code. Its manifest names the Bevy features that every program here is built with.

use bevy_panorbit_camera as _;
