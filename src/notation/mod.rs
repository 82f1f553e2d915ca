//! Text to positions and back. `docs/input.md` lists the forms.

mod grid;
mod moves;
mod numbering;
mod setup;
mod spreadsheet;
mod tokens;

pub use numbering::Numbering;
pub use setup::Setup;
pub(crate) use tokens::{excerpt, narrowed};
