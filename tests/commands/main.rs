//! The commands, run as a user would run them.

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod export;
#[cfg(unix)]
mod long_jobs;
mod notation;
mod play;
mod transcripts;
mod usage;
mod verify;
