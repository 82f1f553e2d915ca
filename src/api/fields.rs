//! The groups of JSON fields that several responses share.

use serde::Serialize;

use crate::game::{Cell, Keep, Limits, Position, Rules, Side, Verdict};
use crate::notation::Numbering;

/// Makes a response serialise as the private struct that its `fields` method returns.
///
/// So a response can hold games and verdicts for Rust callers, and still be plain JSON for others.
macro_rules! serialize_as_fields {
    ($response:ty) => {
        impl serde::Serialize for $response {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.fields().serialize(serializer)
            }
        }
    };
}
pub(super) use serialize_as_fields;

/// A number, or the word that stands in for one, such as `"all"` or `"never"`.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum NumberOrWord {
    Number(usize),
    Word(&'static str),
}

#[derive(Serialize)]
pub(super) struct RulesFields {
    board: String,
    line: usize,
    keep: NumberOrWord,
    #[serde(skip_serializing_if = "Option::is_none")]
    keep_total: Option<usize>,
    vanish: String,
}

impl From<&Rules> for RulesFields {
    fn from(rules: &Rules) -> Self {
        Self {
            board: format!("{}x{}", rules.width(), rules.height()),
            line: rules.line(),
            keep: match rules.keep() {
                Keep::Marks(marks) => NumberOrWord::Number(marks),
                Keep::All => NumberOrWord::Word("all"),
            },
            keep_total: rules.keep_total(),
            vanish: rules.vanish().to_string(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct LimitsFields {
    repetition: NumberOrWord,
    max_plies: Option<u32>,
}

impl From<Limits> for LimitsFields {
    fn from(limits: Limits) -> Self {
        let repetition = match limits.repetition.occurrence() {
            Some(occurrence) => NumberOrWord::Number(occurrence as usize),
            None => NumberOrWord::Word("never"),
        };
        Self { repetition, max_plies: limits.max_plies }
    }
}

#[derive(Serialize)]
pub(super) struct PositionFields {
    x: Vec<usize>,
    o: Vec<usize>,
    turn: &'static str,
}

impl PositionFields {
    pub fn new(position: &Position, numbering: Numbering) -> Self {
        Self {
            x: numbers(&position.queue(Side::X), numbering),
            o: numbers(&position.queue(Side::O), numbering),
            turn: position.turn().name(),
        }
    }
}

/// The default has no result at all, as a grid has none when its orders differ.
#[derive(Serialize, Default)]
pub(super) struct VerdictFields {
    pub result: Option<&'static str>,
    pub plies: Option<u32>,
    pub at_most: Option<u32>,
}

impl From<Verdict> for VerdictFields {
    fn from(verdict: Verdict) -> Self {
        let result = Some(verdict.result_name());
        Self { result, plies: verdict.plies(), at_most: verdict.at_most() }
    }
}

pub(super) fn numbers(cells: &[Cell], numbering: Numbering) -> Vec<usize> {
    cells.iter().map(|&cell| numbering.number(cell)).collect()
}
