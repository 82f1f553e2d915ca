//! The commands, run as a user would run them.

mod answers;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod long_jobs;
mod play;
mod transcripts;
mod usage;
