//! The table as text.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::session::Session;
use crate::batch::{Export, ExportFile};
use crate::control::Control;
use crate::problem::Result;

/// Asks for positions and their values, as rows of text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportRequest {
    /// Which rows, and in what form.
    pub rows: Export,
    /// The file to write. It appears whole or not at all.
    pub out: Option<PathBuf>,
}

/// What was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ExportResponse {
    /// The number of rows. It is below the size of a sample only if there are no more.
    pub rows: u64,
}

impl Session {
    /// Writes the rows to the request's file or, if it names none, to `output`.
    ///
    /// Before a large export, `control` gets a note of the rows and the size to expect.
    pub fn export(
        &self,
        request: &ExportRequest,
        output: impl Write,
        control: &dyn Control,
    ) -> Result<ExportResponse> {
        let file = request.out.as_ref().map(ExportFile::create).transpose()?;
        let solve = || self.planner.solve_by_engine(control);
        let suits_diagram = request.rows.may_suit_diagram(self.rules());
        let table = self.planner.lasting_table_by(solve, suits_diagram, control)?;
        let rows =
            request.rows.write_within(table, file, output, self.options().memory, control)?;
        Ok(ExportResponse { rows })
    }
}
