//! The players that see only a few plies ahead. They need no table and no search.

use super::choice::pick_by_seed;
use super::oracle::{Choice, MoveVerdict};
use crate::game::{Bounds, Game, Position, Value};

/// A random one of the moves that look best within `horizon` plies, unless the game is over.
pub(crate) fn choose_within(game: &Game, horizon: u32, seed: u64) -> Option<Choice> {
    let horizon = horizon.min(game.plies_left().unwrap_or(horizon));
    let cells = game.legal_moves();
    let value_of = |&cell| {
        let child = game.position().after(game.rules(), cell);
        let plies = (0..horizon).find(|&plies| ends_within(game, &child, plies));
        // Within the horizon, all that is not decided looks as good as a draw.
        plies.map_or(Value::Draw, |plies| Value::decided_in(plies + 1))
    };
    let values: Vec<Value> = cells.iter().map(value_of).collect();
    let best = *values.iter().max()?;
    let equals = cells.iter().zip(values).filter(|&(_, value)| value == best);
    let cell = pick_by_seed(equals.map(|(&cell, _)| cell).collect(), game, seed)?;
    let is_decided = best != Value::Draw;
    let bounds = if is_decided { best.into() } else { Bounds::undecided_for(horizon) };
    Some(Choice::new(MoveVerdict::new(cell, bounds, None), is_decided))
}

/// Whether the side to move wins within an odd number of plies, or loses within an even one.
fn ends_within(game: &Game, position: &Position, plies: u32) -> bool {
    let rules = game.rules();
    let asks_for_win = plies % 2 == 1;
    if position.is_lost() {
        return !asks_for_win;
    }
    if plies == 0 || position.is_finished(rules) || game.is_barred(position) {
        return false;
    }
    if position.can_win_at_once(rules) {
        return asks_for_win;
    }
    let mut children = position.moves(rules).map(|cell| position.after(rules, cell));
    match asks_for_win {
        true => plies > 1 && children.any(|child| ends_within(game, &child, plies - 1)),
        false => children.all(|child| ends_within(game, &child, plies - 1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Limits, Rules, Side};
    use crate::{Analyst, Solver};

    #[test]
    fn the_choice_is_among_the_tables_best_within_the_horizon() {
        let rules = Rules::default();
        let table = Solver::new(&rules).solve().unwrap();
        let mut random = fastrand::Rng::with_seed(4);
        for seed in 0..300 {
            let mut game = Game::new(&rules, Limits::default(), Side::X);
            while let Some(choice) = choose_within(&game, 4, seed) {
                let moves = Analyst::new(&table).moves(&game).unwrap();
                let chosen = moves.iter().find(|m| m.cell == choice.cell).unwrap();
                assert_eq!(chosen.value.capped(Some(4)), moves[0].value.capped(Some(4)));
                assert!(!choice.verdict.contradicts(chosen.value.into()));
                game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
            }
        }
    }
}
