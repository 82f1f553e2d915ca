//! Files of positions: [`Export`] writes them and [`Verifier`] tests their claims.
//!
//! Both stream in constant memory, on the threads of the current rayon pool, and keep their rows
//! in order. `docs/input.md` describes the files.

mod claim;
mod export;
mod input;
mod judge;
mod order;
mod verify;

pub use export::{Export, ExportFile, Format};
pub use judge::{Answer, VerifyOptions};
pub use verify::{Row, Verifier};
