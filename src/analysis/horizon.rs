//! What a player sees who looks only a few plies ahead. It needs no table and no proof search.

use super::choice::pick_by_seed;
use super::oracle::{Choice, MoveVerdict};
use crate::game::{Bounds, Cell, Game, Position, Value};

/// A random one of the moves that look best within `horizon` plies, unless the game is over.
pub(crate) fn choose_within(game: &Game, horizon: u32, seed: u64) -> Option<Choice> {
    let view = View::of(game, horizon, u64::MAX);
    pick_by_seed(view.best.clone(), game, seed).map(|cell| view.choice(cell))
}

/// The moves that look best, and what the look has proved of each of them.
pub(super) struct View {
    /// They are in ascending order.
    pub best: Vec<Cell>,
    pub bounds: Bounds,
}

impl View {
    /// Looks one ply further at a time, up to `horizon`. A ply that would take it past
    /// `most_positions` in all is left out whole, so that no move is seen further than another.
    pub fn of(game: &Game, horizon: u32, most_positions: u64) -> Self {
        let mut look = Look { game, positions_left: most_positions };
        let mut view = Self { best: game.legal_moves(), bounds: Bounds::undecided_for(0) };
        for plies in 1..=horizon.min(game.plies_left().unwrap_or(horizon)) {
            let (ending, lasting): (Vec<Cell>, _) = view.best.iter().partition(|&&cell| {
                look.ends_within(&game.position().after(game.rules(), cell), plies - 1)
            });
            if look.positions_left == 0 {
                break;
            }
            let is_won = plies % 2 == 1 && !ending.is_empty();
            if is_won || lasting.is_empty() {
                return Self { best: ending, bounds: Value::decided_in(plies).into() };
            }
            view = Self { best: lasting, bounds: Bounds::undecided_for(plies) };
        }
        view
    }

    /// The choice of one of the best moves.
    pub fn choice(&self, cell: Cell) -> Choice {
        let chosen = MoveVerdict::new(cell, self.bounds, None);
        Choice::new(chosen, chosen.verdict.outcome().is_some())
    }
}

struct Look<'a> {
    game: &'a Game,
    positions_left: u64,
}

impl Look<'_> {
    /// Whether the side to move wins within an odd number of plies, or loses within an even one.
    /// The answer means nothing once no positions are left.
    fn ends_within(&mut self, position: &Position, plies: u32) -> bool {
        let (game, rules) = (self.game, self.game.rules());
        let asks_for_win = plies % 2 == 1;
        if position.is_lost() {
            return !asks_for_win;
        }
        self.positions_left = self.positions_left.saturating_sub(1);
        if plies == 0 || self.positions_left == 0 || position.is_finished(rules) {
            return false;
        }
        let can_win_at_once = position.can_win_at_once(rules);
        if can_win_at_once || plies == 1 {
            return can_win_at_once && asks_for_win && !game.is_barred(position);
        }
        let mut children = position.moves(rules).map(|cell| position.after(rules, cell));
        let ends = match asks_for_win {
            true => children.any(|child| self.ends_within(&child, plies - 1)),
            false => children.all(|child| self.ends_within(&child, plies - 1)),
        };
        ends && !game.is_barred(position)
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
