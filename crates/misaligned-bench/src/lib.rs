//! How `misaligned-bench` times a case, judges it and reports it.

pub mod case;
pub mod report;
pub mod timing;
