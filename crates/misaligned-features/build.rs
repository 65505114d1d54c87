//! Does nothing. Without a build script, Cargo would ignore the build dependencies.

use syn as _;

fn main() {}
