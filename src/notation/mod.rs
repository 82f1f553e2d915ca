//! Text to positions and back. `docs/input.md` lists the forms.

mod any_text;
mod bits;
mod cell_list;
mod foreign;
mod grid;
mod labels;
mod moves;
mod names;
mod note;
mod numbering;
mod planes;
mod scanner;
mod setup;
mod size;
mod spreadsheet;
mod squares;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

pub(crate) use grid::is_grid;
pub use names::CellNames;
pub use note::Note;
pub use numbering::Numbering;
pub use setup::Setup;
pub(crate) use spreadsheet::whole_number;
pub(crate) use text::{excerpt, narrowed};
