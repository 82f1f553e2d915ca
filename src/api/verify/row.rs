//! One answered row, and its JSON.

use serde::{Serialize, Serializer};

use crate::analysis::{Grade, ReviewedMove};
use crate::api::fields::{numbers, object};
use crate::batch::{CheckedRow, Finding, PlayedMove};
use crate::notation::Numbering;

/// A row of a file, which serialises as one line of `verify --json`.
#[derive(Debug)]
pub struct VerifiedRow {
    /// The row, and what was found out about it.
    pub row: CheckedRow,
    pub(super) numbering: Numbering,
    pub(super) is_searched: bool,
}

impl Serialize for VerifiedRow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = self.row.number;
        let finding = match &self.row.finding {
            Ok(finding) => finding,
            Err(problem) => {
                return object! { row: row, error: problem.to_string() }.serialize(serializer);
            }
        };
        let review_fields = |played: &ReviewedMove| {
            object! {
                ply: played.ply,
                side: played.side.name(),
                cell: self.numbering.number(played.cell),
                grade: played.grade.map(Grade::name),
                best: numbers(&played.best, self.numbering),
                missed_win: played.missed_win,
                allowed_loss: played.allowed_loss,
                alternative: played.alternative.map(|cell| self.numbering.number(cell)),
            }
        };
        let fields = object! {
            row: row,
            result: finding.verdict.result_name(),
            plies: finding.verdict.plies(),
            #[serde(flatten)]
            if_searched: self.is_searched.then(|| object! {
                at_most: finding.verdict.at_most(),
                at_least: finding.bounds.at_least(),
                safe_for: finding.bounds.safe_for(),
            }),
            best: finding.best.as_ref().map(|cells| numbers(cells, self.numbering)),
            ok: finding.ok,
            #[serde(flatten)]
            if_any: (!finding.untested.is_empty()).then(|| object! { untested: &finding.untested }),
            #[serde(flatten)]
            if_not_best: finding.not_best.map(|claimed| object! {
                best_grade: grade_name(claimed).unwrap_or("illegal"),
            }),
            #[serde(flatten)]
            if_played: finding.played.map(|played| object! { grade: grade_name(played) }),
            #[serde(flatten)]
            if_asked: finding.review.as_ref().map(|moves| object! {
                review: Vec::from_iter(moves.iter().map(review_fields)),
            }),
            #[serde(flatten)]
            if_noted: note(finding).map(|note| object! { note: note }),
        };
        fields.serialize(serializer)
    }
}

fn grade_name(played: PlayedMove) -> Option<&'static str> {
    played.grade.map(Grade::name)
}

/// All of a row's notes in one text.
pub(super) fn note(finding: &Finding) -> Option<String> {
    finding.notes.iter().map(ToString::to_string).reduce(|earlier, last| earlier + "; " + &last)
}
