//! Grades the moves of a game.

use super::Analyst;
use super::oracle::{MoveVerdict, Oracle};
use crate::error::Error;
use crate::game::{Bounds, Cell, Estimate, Game, Outcome, Side, Value, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::short_list::sort_short;

/// How a move compares with the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// No move was better.
    Best,
    /// The outcome stands, but the win comes later or the loss sooner.
    Slower,
    /// It gave away a win or a draw.
    Mistake,
}

impl Grade {
    /// `best`, `slower` or `mistake`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Grades one of `moves`. No grade is given on a guess.
    pub(crate) fn of(played: Cell, moves: &[MoveVerdict]) -> Option<Self> {
        let played = moves.iter().find(|m| m.cell == played)?;
        if is_optimal(played, moves) {
            return Some(Self::Best);
        }
        let (bounds, others) = (played.bounds, best_of_others(played.cell, moves)?);
        if others.worst.outcome() > bounds.best.outcome() {
            return Some(Self::Mistake);
        }
        (!may_be_mistake(bounds, others) && others.worst > bounds.best).then_some(Self::Slower)
    }
}

fn is_optimal(one: &MoveVerdict, moves: &[MoveVerdict]) -> bool {
    moves.iter().all(|other| other.cell == one.cell || other.bounds.best <= one.bounds.worst)
}

/// The bounds of the best move other than this one, if there is another.
fn best_of_others(cell: Cell, moves: &[MoveVerdict]) -> Option<Bounds> {
    Bounds::of_best(moves.iter().filter(|m| m.cell != cell).map(|m| m.bounds))
}

fn may_be_mistake(played: Bounds, others: Bounds) -> bool {
    others.best.outcome() > played.worst.outcome()
}

/// The cells that are proved optimal, ascending.
pub(crate) fn optimal_cells(moves: &[MoveVerdict]) -> Vec<Cell> {
    moves.iter().filter(|one| is_optimal(one, moves)).map(|m| m.cell).collect()
}

/// The moves that are proved optimal, or else those that are sure to give the most. There are none
/// if even the best may lose, and may not. `moves` are best first.
fn best_known(moves: &[MoveVerdict]) -> Vec<&MoveVerdict> {
    let mut best = Vec::from_iter(moves.iter().filter(|one| is_optimal(one, moves)));
    if best.is_empty() {
        let outcome = moves[0].verdict.outcome();
        let is_known = |m: &&MoveVerdict| outcome.is_some() || m.bounds.worst == Value::Draw;
        best.extend(moves.iter().filter(|m| m.verdict.outcome() == outcome).filter(is_known));
        let surest = best.iter().map(|m| m.bounds.worst).max();
        best.retain(|m| Some(m.bounds.worst) == surest);
    }
    sort_short(&mut best, |m| m.cell);
    best
}

/// A move that was played, and what could have been.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedMove {
    /// Counts from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The move.
    pub cell: Cell,
    /// How it compares with the best.
    pub grade: Grade,
    /// Its value for `side`.
    pub value: Value,
    /// The best moves, ascending.
    pub best: Vec<Cell>,
    /// Their value for `side`.
    pub best_value: Value,
    /// Whether it is the game's last mistake, after which the outcome never changed.
    pub is_decisive: bool,
}

/// A move that was played, and what is known of it and of the others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Counts from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Side,
    /// The move.
    pub cell: Cell,
    /// How it compares with the best, or `None` if too little was settled to tell.
    pub grade: Option<Grade>,
    /// What is known of it, for `side`.
    pub verdict: Verdict,
    /// All that is proved of it, of which `verdict` is a part.
    pub bounds: Bounds,
    /// The search's guess, if the move is unknown.
    pub estimate: Option<Estimate>,
    /// The best moves that are known, ascending.
    pub best: Vec<Cell>,
    /// What is known of them, for `side`.
    pub best_verdict: Verdict,
    /// All that is proved of them. If there are none, it is about the move with the best estimate.
    pub best_bounds: Bounds,
    /// That estimate.
    pub best_estimate: Option<Estimate>,
    /// Whether some move is a proved win, and this one is not proved to win.
    pub missed_win: bool,
    /// Whether this move is a proved loss, and some other is not proved to lose.
    pub allowed_loss: bool,
    /// Where either flag is set, the move that seems best. That may be unknown.
    pub alternative: Option<Cell>,
    /// Whether it is the game's last mistake, after which the outcome never changed.
    pub is_decisive: bool,
}

impl ReviewedMove {
    /// `moves` are best first, and `cell` is one of them.
    fn new(ply: usize, side: Side, cell: Cell, moves: &[MoveVerdict]) -> Self {
        let played = moves.iter().find(|m| m.cell == cell).expect("a played move is legal");
        let best = best_known(moves);
        let unknown = moves.iter().filter(|m| m.verdict == Verdict::Unknown);
        let best_guess = || unknown.rev().max_by_key(|m| m.estimate).unwrap_or(&moves[0]);
        let promising = best.first().copied().unwrap_or_else(best_guess);
        let best_bounds = best.iter().map(|m| m.bounds).fold(promising.bounds, Bounds::widened_by);
        let [outcome, best_outcome] = [played, &moves[0]].map(|m| m.verdict.outcome());
        let missed_win = best_outcome == Some(Outcome::Win) && outcome != best_outcome;
        let allowed_loss = outcome == Some(Outcome::Loss) && outcome != best_outcome;
        Self {
            ply,
            side,
            cell,
            grade: Grade::of(cell, moves),
            verdict: played.verdict,
            bounds: played.bounds,
            estimate: played.estimate,
            best: best.iter().map(|m| m.cell).collect(),
            best_verdict: best_bounds.verdict(),
            best_bounds,
            best_estimate: promising.estimate,
            missed_win,
            allowed_loss,
            alternative: (missed_win || allowed_loss).then_some(promising.cell),
            is_decisive: false,
        }
    }
}

/// Grades each move played, given the history up to it.
pub(crate) fn review(
    oracle: &dyn Oracle,
    game: &Game,
    deadline: Deadline,
) -> Result<Vec<ReviewedMove>> {
    let alternatives = oracle.alternatives(game, deadline)?;
    let mut review = Vec::with_capacity(alternatives.len());
    let mut last_suspect = None;
    for (earlier_plies, (&cell, moves)) in game.moves().iter().zip(&alternatives).enumerate() {
        let side = game.start().turn().after(earlier_plies);
        let reviewed = ReviewedMove::new(earlier_plies + 1, side, cell, moves);
        if best_of_others(cell, moves).is_some_and(|others| may_be_mistake(reviewed.bounds, others))
        {
            last_suspect = Some(earlier_plies);
        }
        review.push(reviewed);
    }
    // A mistake decided the game only if no later move may have been one too.
    if let Some(last) = last_suspect.map(|index| &mut review[index]) {
        last.is_decisive = last.grade == Some(Grade::Mistake);
    }
    Ok(review)
}

impl Analyst<'_> {
    /// Grades each move played, given the history up to it.
    pub fn review(&self, game: &Game) -> Result<Vec<GradedMove>, Error> {
        let exact = |m: ReviewedMove| {
            Some(GradedMove {
                ply: m.ply,
                side: m.side,
                cell: m.cell,
                grade: m.grade?,
                value: m.verdict.value()?,
                best: m.best,
                best_value: m.best_verdict.value()?,
                is_decisive: m.is_decisive,
            })
        };
        let moves = review(self, game, Deadline::NEVER)?.into_iter();
        Ok(moves.map(|m| exact(m).expect("a table's verdicts are exact")).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Value::{Draw, Loss, Win};
    use crate::testing::between;

    /// Reviews the first of moves with these bounds.
    fn reviewed(bounds: &[Bounds]) -> ReviewedMove {
        let as_move =
            |(index, &bounds)| MoveVerdict::new(Cell::from_index(index).unwrap(), bounds, None);
        let mut moves: Vec<_> = bounds.iter().enumerate().map(as_move).collect();
        let played = moves[0].cell;
        MoveVerdict::sort(&mut moves);
        ReviewedMove::new(1, Side::X, played, &moves)
    }

    fn grade(bounds: &[Bounds]) -> Option<Grade> {
        reviewed(bounds).grade
    }

    #[test]
    fn exact_values_always_give_a_grade() {
        let [fast, slow, draw] = [Win(3), Win(7), Draw].map(Bounds::from);
        assert_eq!(grade(&[fast, slow, draw]), Some(Grade::Best));
        assert_eq!(grade(&[slow, fast, draw]), Some(Grade::Slower));
        assert_eq!(grade(&[draw, fast, slow]), Some(Grade::Mistake));
    }

    #[test]
    fn a_grade_is_given_just_where_all_values_within_the_bounds_agree_on_it() {
        let values = [Loss(2), Loss(4), Loss(6), Loss(8), Draw, Win(7), Win(5), Win(3), Win(1)];
        let from = |worst| values.iter().filter(move |&&best| best >= worst);
        let all =
            values.iter().flat_map(|&worst| from(worst).map(move |&best| between(worst, best)));
        let all: Vec<Bounds> = all.collect();
        let within = |bounds: Bounds| values.into_iter().filter(move |&it| bounds.allows(it));
        for (&played, &other) in all.iter().flat_map(|one| all.iter().map(move |two| (one, two))) {
            let exact_grades =
                |ours: Value| within(other).map(move |it| grade(&[ours.into(), it.into()]));
            let grades: Vec<_> = within(played).flat_map(exact_grades).collect();
            let agreed = grades[0].filter(|_| grades.iter().all(|&it| it == grades[0]));
            assert_eq!(grade(&[played, other]), agreed, "{played} against {other}");
        }
    }

    #[test]
    fn the_last_move_that_may_hold_is_best_only_if_it_outlasts_the_others() {
        let lost = between(Loss(4), Loss(8));
        assert_eq!(grade(&[Bounds::undecided_for(5), lost]), None);
        assert_eq!(grade(&[Bounds::undecided_for(7), lost]), Some(Grade::Best));
    }

    #[test]
    fn the_best_known_moves_are_those_that_earn_the_grade() {
        let best =
            |bounds: &[Bounds]| Vec::from_iter(reviewed(bounds).best.iter().map(|it| it.index()));
        let (loose, long) = (between(Loss(4), Loss(20)), between(Loss(8), Loss(12)));
        assert_eq!(best(&[Loss(4).into(), loose, long]), [2]);
        assert_eq!(best(&[Loss(4).into(), Bounds::undecided_for(3), between(Draw, Win(9))]), [2]);
        assert_eq!(best(&[Loss(8).into(), between(Loss(4), Loss(8))]), [0]);
        assert_eq!(
            best(&[Loss(4).into(), Bounds::undecided_for(3), Bounds::undecided_for(9)]),
            [0; 0]
        );
    }

    #[test]
    fn a_flag_needs_less_proof_than_a_grade() {
        let flags = |bounds: &[Bounds]| {
            let ReviewedMove { grade, missed_win, allowed_loss, alternative, .. } =
                reviewed(bounds);
            (grade, missed_win, allowed_loss, alternative.map(Cell::index))
        };
        let (unknown, won, lost) = (Bounds::undecided_for(4), Win(5).into(), Loss(2).into());
        assert_eq!(flags(&[unknown, won]), (None, true, false, Some(1)));
        assert_eq!(flags(&[lost, lost, unknown]), (None, false, true, Some(2)));
        assert_eq!(flags(&[lost, won]), (Some(Grade::Mistake), true, true, Some(1)));
        assert_eq!(flags(&[unknown, unknown]), (None, false, false, None));
    }
}
