//! What the rules alone say of a game. It is all that a search answers once its request is overdue.

use super::oracle::MoveVerdict;
use crate::game::{Cell, Game, Value, Verdict};

/// Knows a game that is over, and a win in one move.
pub(super) fn verdict(game: &Game) -> Verdict {
    match game.ending() {
        Some(ending) => ending.value().into(),
        None if game.position().can_win_at_once(game.rules()) => Value::Win(1).into(),
        None => Verdict::Unknown,
    }
}

/// Knows the moves that end the game, and those that let the opponent make a line at once. Grades
/// rely on an unknown move being neither.
pub(super) fn move_verdicts(game: &Game) -> Vec<MoveVerdict> {
    let as_move = |cell| {
        let verdict = move_verdict(game, cell);
        MoveVerdict { cell, verdict, without_history: verdict }
    };
    let mut moves: Vec<_> = game.legal_moves().into_iter().map(as_move).collect();
    moves.sort_by_key(|legal| (legal.verdict.best_first(), legal.cell));
    moves
}

fn move_verdict(game: &Game, cell: Cell) -> Verdict {
    let rules = game.rules();
    let after = game.position().after(rules, cell);
    if after.is_lost() {
        Value::Win(1).into()
    } else if after.is_finished(rules) || game.is_barred(&after) || game.plies_left() == Some(1) {
        Value::Draw.into()
    } else if after.can_win_at_once(rules) {
        Value::Loss(2).into()
    } else {
        Verdict::Unknown
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Limits, Repetition, Side, Vanish};
    use crate::testing::rules;
    use crate::{Analyst, Solver};

    #[test]
    fn it_knows_the_values_within_two_plies_and_says_nothing_false() {
        let mut random = fastrand::Rng::with_seed(7);
        let games = Vanish::ALL.map(|vanish| [2, 3, 5].map(|keep| rules(3, 3, 3, keep, vanish)));
        for rules in games.concat() {
            let table = Solver::new(&rules).solve().unwrap();
            for cap in 1..100 {
                let mut game =
                    Game::new(&rules, Limits::new(Repetition::default(), Some(cap)), Side::X);
                while let Some(cell) = random.choice(game.legal_moves()) {
                    let truth = Analyst::new(&table).moves(&game).unwrap();
                    assert!(!verdict(&game).contradicts(truth[0].value.into()));
                    for seen in move_verdicts(&game) {
                        let value = truth.iter().find(|m| m.cell == seen.cell).unwrap().value;
                        match seen.verdict {
                            Verdict::Unknown => assert!(value.plies().is_none_or(|n| n > 2)),
                            verdict => assert_eq!(verdict, value.into()),
                        }
                    }
                    game.play(cell).unwrap();
                }
            }
        }
    }
}
