//! The JSON of a strategy.

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::StrategyResponse;
use crate::api::fields::{
    VerdictFields, limits_fields, numbers, object, position_fields, rules_fields,
};
use crate::game::{Cell, CellSet, Ending, Side};
use crate::teaching::strategy::{Branch, Next, PlannedMove, Reason, Step, Strategy};

impl Serialize for StrategyResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Strategy { game, verdict, plan, moves, .. } = &self.strategy;
        let fields = object! {
            #[serde(flatten)]
            position: position_fields(*game.position(), self.names.numbering()),
            #[serde(flatten)]
            verdict: VerdictFields::from(*verdict),
            winner: self.strategy.attacker().map(Side::name),
            ended_by: game.ending().map(Ending::name),
            steps: Vec::from_iter((1..).zip(&plan.steps).map(|(nth, step)| self.step(nth, step))),
            moves: Vec::from_iter(moves.iter().map(|legal| object! {
                cell: self.number(legal.cell),
                #[serde(flatten)]
                verdict: VerdictFields::from(legal.verdict),
                refutation: legal.refutation.map(|cell| self.number(cell)),
            })),
            cut: self.is_cut(),
            out_of_time: self.ran_out_of_time(),
            #[serde(flatten)]
            limits: limits_fields(game.limits()),
            rules: rules_fields(game.rules()),
            engines: [self.engine],
        };
        fields.serialize(serializer)
    }
}

impl StrategyResponse {
    fn step(&self, number: usize, step: &Step) -> impl Serialize {
        object! {
            step: number,
            #[serde(flatten)]
            position: position_fields(step.position, self.names.numbering()),
            after: numbers(&step.path, self.names.numbering()),
            moves: Vec::from_iter(step.moves.iter().map(|planned| self.planned_move(planned))),
            branches: Vec::from_iter(step.branches.iter().map(|branch| self.branch(branch))),
        }
    }

    fn planned_move(&self, planned: &PlannedMove) -> impl Serialize {
        object! {
            cell: self.number(planned.cell),
            reasons: Vec::from_iter(planned.reasons.iter().map(|reason| self.reason(reason))),
            forced_reply: planned.forced_reply.map(|cell| self.number(cell)),
            finishes: self.numbers(planned.finishes),
        }
    }

    fn reason(&self, reason: &Reason) -> Json {
        match *reason {
            Reason::Line(cells) => json!({"kind": "line", "cells": self.numbers(cells)}),
            Reason::Block => json!({"kind": "block"}),
            Reason::Threat(cells) => {
                let kind = if cells.has_several() { "double-threat" } else { "threat" };
                json!({"kind": kind, "cells": self.numbers(cells)})
            }
            Reason::Unblockable(cell) => json!({"kind": "unblockable", "cell": self.number(cell)}),
            Reason::Builds(ref lines) => {
                let lines: Vec<_> = lines.iter().map(|&line| self.numbers(line)).collect();
                json!({"kind": "builds", "lines": lines})
            }
            Reason::Waits(mark) => {
                json!({"kind": "waits", "mark": mark.map(|(_, cell)| self.number(cell))})
            }
            Reason::FadingThreat { cell, mark } => {
                json!({"kind": "fading-threat", "cell": self.number(cell), "mark": self.number(mark)})
            }
        }
    }

    fn branch(&self, branch: &Branch) -> impl Serialize {
        object! {
            replies: self.numbers(branch.replies),
            mirror_images: self.numbers(branch.mirror_images),
            #[serde(flatten)]
            next: match branch.next {
                Next::Step { index, mirror } => json!({"step": index + 1, "mirror": mirror}),
                Next::Line(cell) => json!({"finish": self.number(cell)}),
                Next::Missing { within, .. } => json!({"wins_within": within}),
            },
        }
    }

    fn number(&self, cell: Cell) -> usize {
        self.names.numbering().number(cell)
    }

    fn numbers(&self, cells: CellSet) -> Vec<usize> {
        cells.iter().map(|cell| self.number(cell)).collect()
    }
}
