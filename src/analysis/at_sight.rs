//! What the rules alone say of a game. It is all that a search answers once its request is overdue.

use super::oracle::MoveVerdict;
use crate::game::{Bounds, Cell, Game, Value};

/// Knows a game that is over, and a win in one move.
pub(super) fn bounds(game: &Game) -> Bounds {
    match game.ending() {
        Some(ending) => ending.value().into(),
        None if game.position().can_win_at_once(game.rules()) => Value::Win(1).into(),
        None => Bounds::undecided_for(1),
    }
}

/// Knows the moves that end the game, and those that let the opponent make a line at once.
pub(super) fn move_verdicts(game: &Game) -> Vec<MoveVerdict> {
    let as_move = |cell| MoveVerdict::new(cell, move_bounds(game, cell), None);
    let mut moves: Vec<_> = game.legal_moves().into_iter().map(as_move).collect();
    MoveVerdict::sort(&mut moves);
    moves
}

pub(super) fn move_bounds(game: &Game, cell: Cell) -> Bounds {
    let rules = game.rules();
    let after = game.position().after(rules, cell);
    if after.is_lost() {
        Value::Win(1).into()
    } else if after.is_finished(rules) || game.is_barred(&after) || game.plies_left() == Some(1) {
        Value::Draw.into()
    } else if after.can_win_at_once(rules) {
        Value::Loss(2).into()
    } else {
        Bounds::undecided_for(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Limits, Repetition, Side, Vanish, Verdict};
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
                    assert!(bounds(&game).allows(truth[0].value));
                    for seen in move_verdicts(&game) {
                        let value = truth.iter().find(|m| m.cell == seen.cell).unwrap().value;
                        assert!(seen.bounds.allows(value));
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
