//! The JSON of a strategy.

use serde::Serialize;

use super::StrategyResponse;
use crate::analysis::strategy::{Branch, Mirror, Next, PlannedMove, Reason, Step, Strategy};
use crate::api::Engine;
use crate::api::fields::{
    LimitsFields, PositionFields, RulesFields, VerdictFields, numbers, serialize_as_fields,
};
use crate::game::{Cell, CellSet, Ending, Side};

serialize_as_fields!(StrategyResponse);

#[derive(Serialize)]
struct Fields {
    #[serde(flatten)]
    position: PositionFields,
    #[serde(flatten)]
    verdict: VerdictFields,
    winner: Option<&'static str>,
    ended_by: Option<&'static str>,
    steps: Vec<StepFields>,
    moves: Vec<DrawnMoveFields>,
    cut: bool,
    out_of_time: bool,
    #[serde(flatten)]
    limits: LimitsFields,
    rules: RulesFields,
    engines: [Engine; 1],
}

#[derive(Serialize)]
struct DrawnMoveFields {
    cell: usize,
    #[serde(flatten)]
    verdict: VerdictFields,
    refutation: Option<usize>,
}

#[derive(Serialize)]
struct StepFields {
    step: usize,
    #[serde(flatten)]
    position: PositionFields,
    after: Vec<usize>,
    moves: Vec<MoveFields>,
    branches: Vec<BranchFields>,
}

#[derive(Serialize)]
struct MoveFields {
    cell: usize,
    reasons: Vec<ReasonFields>,
    forced_reply: Option<usize>,
    finishes: Vec<usize>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum ReasonFields {
    Line { cells: Vec<usize> },
    Block,
    Threat { cells: Vec<usize> },
    DoubleThreat { cells: Vec<usize> },
    Unblockable { cell: usize },
    Builds { lines: Vec<Vec<usize>> },
    Waits { mark: Option<usize> },
    FadingThreat { cell: usize, mark: usize },
}

#[derive(Serialize)]
struct BranchFields {
    replies: Vec<usize>,
    mirror_images: Vec<usize>,
    #[serde(flatten)]
    next: NextFields,
}

#[derive(Serialize)]
#[serde(untagged)]
enum NextFields {
    Step { step: usize, mirror: Option<Mirror> },
    Line { finish: usize },
    Missing { wins_within: u32 },
}

impl StrategyResponse {
    fn fields(&self) -> Fields {
        let Strategy { game, verdict, plan, moves } = &self.strategy;
        let moves = moves.iter().map(|legal| DrawnMoveFields {
            cell: self.number(legal.cell),
            verdict: legal.verdict.into(),
            refutation: legal.refutation.map(|cell| self.number(cell)),
        });
        Fields {
            position: PositionFields::new(game.position(), self.numbering),
            verdict: (*verdict).into(),
            winner: self.strategy.attacker().map(Side::name),
            ended_by: game.ending().map(Ending::name),
            steps: (1..).zip(&plan.steps).map(|(number, step)| self.step(number, step)).collect(),
            moves: moves.collect(),
            cut: self.is_cut(),
            out_of_time: self.ran_out_of_time(),
            limits: game.limits().into(),
            rules: game.rules().into(),
            engines: [self.engine],
        }
    }

    fn step(&self, number: usize, step: &Step) -> StepFields {
        StepFields {
            step: number,
            position: PositionFields::new(&step.position, self.numbering),
            after: numbers(&step.path, self.numbering),
            moves: step.moves.iter().map(|planned| self.planned_move(planned)).collect(),
            branches: step.branches.iter().map(|branch| self.branch(branch)).collect(),
        }
    }

    fn planned_move(&self, planned: &PlannedMove) -> MoveFields {
        MoveFields {
            cell: self.number(planned.cell),
            reasons: planned.reasons.iter().map(|reason| self.reason(reason)).collect(),
            forced_reply: planned.forced_reply.map(|cell| self.number(cell)),
            finishes: self.numbers(planned.finishes),
        }
    }

    fn reason(&self, reason: &Reason) -> ReasonFields {
        match *reason {
            Reason::Line(cells) => ReasonFields::Line { cells: self.numbers(cells) },
            Reason::Block => ReasonFields::Block,
            Reason::Threat(cells) if cells.has_several() => {
                ReasonFields::DoubleThreat { cells: self.numbers(cells) }
            }
            Reason::Threat(cells) => ReasonFields::Threat { cells: self.numbers(cells) },
            Reason::Unblockable(cell) => ReasonFields::Unblockable { cell: self.number(cell) },
            Reason::Builds(ref lines) => {
                ReasonFields::Builds { lines: lines.iter().map(|&l| self.numbers(l)).collect() }
            }
            Reason::Waits(mark) => {
                ReasonFields::Waits { mark: mark.map(|(_, cell)| self.number(cell)) }
            }
            Reason::FadingThreat { cell, mark } => {
                ReasonFields::FadingThreat { cell: self.number(cell), mark: self.number(mark) }
            }
        }
    }

    fn branch(&self, branch: &Branch) -> BranchFields {
        BranchFields {
            replies: self.numbers(branch.replies),
            mirror_images: self.numbers(branch.mirror_images),
            next: match branch.next {
                Next::Step { index, mirror } => NextFields::Step { step: index + 1, mirror },
                Next::Line(cell) => NextFields::Line { finish: self.number(cell) },
                Next::Missing { within, .. } => NextFields::Missing { wins_within: within },
            },
        }
    }

    fn number(&self, cell: Cell) -> usize {
        self.numbering.number(cell)
    }

    fn numbers(&self, cells: CellSet) -> Vec<usize> {
        cells.iter().map(|cell| self.number(cell)).collect()
    }
}
