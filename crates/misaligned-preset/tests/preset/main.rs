//! The public API, exercised on one scene that has every kind of tunable.

mod advice;
mod declaring;
mod drafts;
mod files;
mod keys;
mod mistakes;
mod printing;
mod properties;
mod ramps;
mod round_trip;
mod scene;
mod table_watcher;
mod writing;
