//! The JSON of an analysis.

use serde::{Serialize, Serializer};

use super::analyze::{AnalyzeResponse, OrderVerdict};
use super::fields::{ValueFields, limits_fields, numbers, object, rules_fields};
use crate::analysis::{Assessment, Grade, MoveVerdict, ReviewedMove};
use crate::game::{Bounds, Ending, Outcome, Side};

impl AnalyzeResponse {
    fn move_fields(&self, legal: MoveVerdict) -> impl Serialize {
        object! {
            cell: self.numbering.number(legal.cell),
            #[serde(flatten)]
            value: ValueFields::new(legal.bounds, legal.estimate),
        }
    }

    fn review_fields(&self, played: &ReviewedMove) -> impl Serialize {
        object! {
            ply: played.ply,
            cell: self.numbering.number(played.cell),
            grade: played.grade.map(Grade::name),
            best: numbers(&played.best, self.numbering),
            side: played.side.name(),
            value: ValueFields::new(played.bounds, played.estimate),
            best_value: ValueFields::new(played.best_bounds, played.best_estimate),
            decisive: played.is_decisive,
            missed_win: played.missed_win,
            allowed_loss: played.allowed_loss,
            alternative: played.alternative.map(|cell| self.numbering.number(cell)),
        }
    }

    fn order_fields(&self, order: OrderVerdict) -> impl Serialize {
        object! {
            x: numbers(&order.position.queue(Side::X), self.numbering),
            o: numbers(&order.position.queue(Side::O), self.numbering),
            #[serde(flatten)]
            value: ValueFields::new(order.bounds, None),
        }
    }
}

impl Serialize for AnalyzeResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game, numbering, .. } = self;
        let assessment = self.assessment.as_ref();
        let queue = |side| assessment.map(|_| numbers(&game.queue(side), *numbering));
        let turn = game.position().turn();
        let (outcome, value) = match assessment {
            Some(assessment) => shared_by_all(&[assessment.bounds]),
            None => shared_by_all(&Vec::from_iter(self.orders.iter().map(|order| order.bounds))),
        };
        let recommended = assessment.and_then(|assessment| assessment.recommended);
        let moves = assessment.map_or(&[][..], |assessment| &assessment.moves);
        let main_line = assessment.map_or(&[][..], |assessment| &assessment.main_line);
        let review = self.review.as_ref();
        let review =
            review.map(|moves| Vec::from_iter(moves.iter().map(|m| self.review_fields(m))));
        let orders = Vec::from_iter(self.orders.iter().map(|order| self.order_fields(*order)));
        let fields = object! {
            x: queue(Side::X),
            o: queue(Side::O),
            turn: turn.name(),
            #[serde(flatten)]
            value: value,
            winner: outcome.and_then(|outcome| outcome.winner(turn)).map(Side::name),
            ended_by: game.ending().map(Ending::name),
            moves: Vec::from_iter(moves.iter().map(|legal| self.move_fields(*legal))),
            recommended: recommended.map(|choice| numbering.number(choice.cell)),
            proven: recommended.is_some_and(|choice| choice.is_proven),
            main_line: numbers(main_line, *numbering),
            #[serde(flatten)]
            limits: limits_fields(game.limits()),
            history_changed: assessment.is_some_and(Assessment::history_changed),
            rules: rules_fields(game.rules()),
            lineless: game.rules().is_lineless(),
            engines: &self.engines,
            #[serde(flatten)]
            if_asked: review.map(|moves| object! { review: moves }),
            #[serde(flatten)]
            if_grid: (!orders.is_empty()).then(|| object! { orders: orders }),
            #[serde(flatten)]
            if_any: (!self.notes.is_empty()).then(|| object! { notes: &self.notes }),
        };
        fields.serialize(serializer)
    }
}

/// The outcome and the fields that hold for every one of the positions, of which there is at least one.
fn shared_by_all(positions: &[Bounds]) -> (Option<Outcome>, ValueFields) {
    let mut known = positions.iter().filter_map(|bounds| bounds.verdict().outcome());
    let first = known.next();
    if known.any(|other| Some(other) != first) {
        return (None, ValueFields::default());
    }
    let shared = positions.iter().copied().fold(positions[0], Bounds::widened_by);
    let mut fields = ValueFields::new(shared, None);
    // Exact distances that differ are no bounds that more search could narrow.
    if positions.iter().all(|bounds| bounds.verdict().value().is_some()) {
        (fields.verdict.at_most, fields.at_least) = (None, None);
    }
    (shared.verdict().outcome(), fields)
}
