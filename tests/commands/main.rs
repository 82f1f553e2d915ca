//! The commands, run as a user would run them.

mod answers;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod content_hash;
mod diagram_files;
mod diagrams;
mod engines;
mod export;
mod large_solves;
#[cfg(unix)]
mod long_jobs;
#[cfg(target_os = "linux")]
mod memory_limits;
mod notation;
mod play;
mod printed_plan;
mod problem_codes;
mod puzzles;
mod search;
mod search_limits;
#[cfg(unix)]
mod search_words;
#[cfg(unix)]
mod special_files;
mod strategy;
#[cfg(unix)]
mod system;
mod transcripts;
mod usage;
mod verify;
mod verify_files;
mod verify_grades;
mod verify_live;
mod verify_search;
mod verify_sheet;
