//! The groups of JSON fields that several responses share.

use serde::Serialize;

use super::rules::Variant;
use crate::game::{
    Bounds, Cell, Estimate, Keep, Limits, MarkLimit, Position, Rules, Side, Verdict,
};
pub(super) use crate::json::object;
use crate::notation::Numbering;

/// A number, or the word that stands in for one, such as `"all"` or `"never"`.
#[derive(Serialize)]
#[serde(untagged)]
enum NumberOrWord {
    Number(usize),
    Word(&'static str),
}

pub(super) fn rules_fields(rules: &Rules) -> impl Serialize {
    variant_fields(Variant::of(rules))
}

pub(super) fn variant_fields(variant: Variant) -> impl Serialize {
    let (keep, total) = match variant.limit {
        MarkLimit::EachSide(keep) => (keep, None),
        MarkLimit::Total(total) => (Keep::Marks(total.div_ceil(2)), Some(total)),
    };
    object! {
        board: variant.board.to_string(),
        line: variant.line,
        keep: match keep {
            Keep::Marks(marks) => NumberOrWord::Number(marks),
            Keep::All => NumberOrWord::Word("all"),
        },
        #[serde(flatten)]
        if_odd: total.map(|total| object! { keep_total: total }),
        vanish: variant.vanish.to_string(),
    }
}

pub(super) fn limits_fields(limits: Limits) -> impl Serialize {
    object! {
        repetition: match limits.repetition.occurrence() {
            Some(occurrence) => NumberOrWord::Number(occurrence as usize),
            None => NumberOrWord::Word("never"),
        },
        max_plies: limits.max_plies,
    }
}

pub(super) fn position_fields(position: Position, numbering: Numbering) -> impl Serialize {
    object! {
        x: numbers(&position.queue(Side::X), numbering),
        o: numbers(&position.queue(Side::O), numbering),
        turn: position.turn().name(),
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

/// All that is known of a position or a move. The default is as empty as that of a verdict.
#[derive(Serialize, Default)]
pub(super) struct ValueFields {
    #[serde(flatten)]
    pub verdict: VerdictFields,
    pub at_least: Option<u32>,
    pub safe_for: Option<u32>,
    pub estimate: Option<f64>,
}

impl ValueFields {
    pub fn new(bounds: Bounds, estimate: Option<Estimate>) -> Self {
        Self {
            verdict: bounds.verdict().into(),
            at_least: bounds.at_least(),
            safe_for: bounds.safe_for(),
            estimate: estimate.map(Estimate::as_f64),
        }
    }
}

pub(super) fn numbers(cells: &[Cell], numbering: Numbering) -> Vec<usize> {
    cells.iter().map(|&cell| numbering.number(cell)).collect()
}
