//! An analysis as a picture.

use std::path::Path;

use super::analyze::{AnalyzeRequest, AnalyzeResponse};
use super::session::Session;
use crate::control::Control;
use crate::picture::values_picture;
use crate::platform::atomic_file::AtomicFile;
use crate::problem::Result;

impl Session {
    /// Like [`analyze`](Self::analyze), and also saves the [picture](AnalyzeResponse::svg).
    ///
    /// A picture shows ages, so a grid must have only one order of its marks.
    pub fn analyze_to_svg(
        &self,
        request: &AnalyzeRequest,
        path: &Path,
        control: &dyn Control,
    ) -> Result<AnalyzeResponse> {
        request.game.game(self.rules())?;
        let file = AtomicFile::create(path)?;
        let response = self.analyze(request, control)?;
        file.commit_with(response.svg().expect("there is one game"))?;
        Ok(response)
    }
}

impl AnalyzeResponse {
    /// The board with the ages and the value of each move, unless a grid left the ages open.
    pub fn svg(&self) -> Option<String> {
        let assessment = self.assessment.as_ref()?;
        Some(values_picture(&self.game, assessment, self.cell_names()))
    }
}
