//! Values one row's position, tests its claims and grades its moves.

use super::claim::RowClaim;
use super::evaluator::{BestCells, Evaluator, OracleKind};
use super::finding::{Finding, PlayedMove, RowNote};
use super::input::{Role, RowCells, is_no_value, keyword};
use super::row_position::RowPosition;
use crate::analysis::{self, Oracle};
use crate::game::{Cell, Game, Limits, Rules, Side};
use crate::notation::{CellNames, Note, Numbering, Setup, whole_number};
use crate::platform::clock::Deadline;
use crate::problem::{Cause, Problem, Result};

/// How the rows of a file are read and answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// The repetition rule and the cap of every row's game.
    pub limits: Limits,
    /// How cells are numbered.
    pub numbering: Numbering,
    /// Who started, in the rows that do not say.
    pub first: Option<Side>,
    /// Find the optimal cells of every row, and not only of those that claim some.
    pub always_find_best: bool,
    /// Like `always_find_best`, but the search of a large game gets only a tenth of a second for it.
    pub find_best_if_cheap: bool,
}

/// The rules and settings under which every row is checked.
pub(crate) struct RowChecker {
    pub rules: Rules,
    pub options: VerifyOptions,
    pub oracle_kind: OracleKind,
    /// Whether a `move` column is read.
    pub grades_moves: bool,
    /// Whether the user chose the `move` column. If not, it may well hold something else.
    pub is_move_chosen: bool,
    /// Whether each of a row's `moves` is graded.
    pub reviews: bool,
}

impl RowChecker {
    /// A checker that only tests claims, against a table.
    pub fn new(rules: &Rules, options: VerifyOptions) -> Self {
        Self {
            rules: rules.clone(),
            options,
            oracle_kind: OracleKind::Table,
            grades_moves: false,
            is_move_chosen: false,
            reviews: false,
        }
    }

    pub fn is_search(&self) -> bool {
        self.oracle_kind != OracleKind::Table
    }

    pub(super) fn check(&self, row: &RowCells, oracle: &dyn Oracle) -> Result<Finding> {
        let VerifyOptions { numbering, always_find_best, find_best_if_cheap, .. } = self.options;
        let position = RowPosition::read(row, &self.rules, self.options)?;
        let game = &position.game;
        let claims = RowClaim::all_in(row, &self.rules, numbering).map_err(Cause::BadLine)?;
        let mut notes = Vec::from_iter(position.is_blank.then_some(RowNote::EmptyBoard));
        let played = self.played_cell(row, game, &mut notes)?;

        let cells: Vec<Cell> =
            claims.iter().flat_map(RowClaim::cells).copied().chain(played).collect();
        let best_cells = match (always_find_best, find_best_if_cheap) {
            (true, _) => BestCells::Wanted,
            (false, true) => BestCells::IfCheap,
            (false, false) => BestCells::Unwanted,
        };
        let evaluator = Evaluator::new(oracle, self.oracle_kind, &cells, best_cells);
        // The review takes half of the row's time at most.
        let half_time = || Deadline::after(Some(evaluator.deadline.time_left() / 2));
        let review = self.reviews.then(|| analysis::review(oracle, game, half_time()));
        let evaluation = evaluator.evaluate(&position)?;
        let mut finding = Finding {
            turn: game.position().turn(),
            verdict: evaluation.bounds.verdict(),
            bounds: evaluation.bounds,
            without_history: evaluator.without_history(game, evaluation.bounds.verdict())?,
            best: evaluator.compares_moves().then_some(evaluation.best),
            ok: None,
            wrong: Vec::new(),
            untested: Vec::new(),
            claimed_best: claims.iter().flat_map(RowClaim::cells).copied().collect(),
            not_best: None,
            played: evaluation.compared.iter().find(|m| Some(m.cell) == played).copied(),
            review: review.transpose()?,
            notes,
            reading: [position.reading, self.reading_of_cells(row)].concat(),
        };
        if finding.played.take_if(|m| evaluation.graded_unevenly.contains(&m.cell)).is_some() {
            finding.notes.push(RowNote::Ungraded("it may depend on the ages of the marks".into()));
        }
        self.test_claims(&claims, &evaluation.compared, &mut finding);
        Ok(finding)
    }

    /// How the row names its cells. Of a bad row, only the moves are asked.
    pub(super) fn names_in(&self, row: &RowCells, finding: &Result<Finding>) -> CellNames {
        let numbering = self.options.numbering;
        match finding {
            Ok(finding) => CellNames::new(&self.rules, numbering, &finding.reading),
            Err(_) => {
                let moves = row.moves().ok().flatten().unwrap_or_default();
                Setup { moves, numbering, ..Setup::default() }.cell_names(&self.rules)
            }
        }
    }

    /// Whether the row has zero-based digits run together, whose leading 0 a spreadsheet drops.
    pub(super) fn may_have_lost_zero(&self, row: &RowCells) -> bool {
        let is_run = |text: String| {
            let digits = whole_number(&text).unwrap_or(text);
            digits.len() > 1 && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        let lists = [Role::Moves, Role::X, Role::O, Role::Best];
        self.options.numbering == Numbering::FromZero
            && self.rules.cells() <= 10
            && lists.into_iter().filter_map(|role| row.get(role)).map(keyword).any(is_run)
    }

    fn test_claims(&self, claims: &[RowClaim], compared: &[PlayedMove], finding: &mut Finding) {
        for claim in claims {
            match claim.holds(finding.turn, finding.bounds, compared) {
                Some(true) => {}
                Some(false) => {
                    finding.wrong.push(claim.describe(self.options.numbering));
                    finding.not_best = finding.not_best.or(claim.worst_cell(compared));
                }
                None => finding.untested.push(claim.describe(self.options.numbering)),
            }
        }
        finding.ok = if finding.wrong.is_empty() {
            (!claims.is_empty() && finding.untested.is_empty()).then_some(true)
        } else {
            Some(false)
        };
    }

    /// The row's `move`. One that is not legal gets a note, or makes the row bad if it was chosen.
    fn played_cell(
        &self,
        row: &RowCells,
        game: &Game,
        notes: &mut Vec<RowNote>,
    ) -> Result<Option<Cell>> {
        let Some(text) = self.played_text(row) else { return Ok(None) };
        let numbering = self.options.numbering;
        let worded = |problem: Problem| {
            let notes = numbering.notes_on_move(&self.rules, text);
            problem.message(&CellNames::new(&self.rules, numbering, &notes))
        };
        match numbering.read_move(game, text).map_err(worded) {
            Ok(cell) => Ok(Some(cell)),
            Err(why) if self.is_move_chosen => Err(Cause::BadLine(format!("move: {why}")).into()),
            Err(why) => {
                notes.push(RowNote::Ungraded(why));
                Ok(None)
            }
        }
    }

    fn played_text<'a>(&self, row: &'a RowCells) -> Option<&'a str> {
        row.get(Role::Move).filter(|text| self.grades_moves && !is_no_value(text))
    }

    /// How the row's `best` and `move` are read.
    fn reading_of_cells(&self, row: &RowCells) -> Vec<Note> {
        let numbering = self.options.numbering;
        let best = row.get(Role::Best).map(|text| numbering.notes_on_cells(&self.rules, text));
        let played = self.played_text(row).map(|text| numbering.notes_on_move(&self.rules, text));
        best.into_iter().chain(played).flatten().collect()
    }
}
