//! Searches every ply of a game, and lets what is proved of one ply speak for its neighbours.

use super::at_sight;
use super::oracle::MoveVerdict;
use super::search_oracle::{SearchOracle, THOROUGH, as_move_verdicts};
use crate::game::{Bounds, Cell, Game, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::search::Goal;

/// Players can see a win this short, so the review looks for all of them before anything else.
const SHORT_WIN_PLIES: u32 = 9;

impl SearchOracle<'_> {
    /// For each move that was played, what is known of all the moves that could have been.
    pub(super) fn search_each_ply(
        &self,
        game: &Game,
        deadline: Deadline,
    ) -> Result<Vec<Vec<MoveVerdict>>> {
        // The last entry is for the game's own position, which says what the last move was worth.
        let mut plies = vec![Vec::new(); game.moves().len() + 1];
        if !self.is_small {
            let first_half = deadline.share(2);
            from_the_end(game.clone(), &mut plies, first_half, |game, deadline| {
                if first_half.has_passed() || game.ending().is_some() || self.is_overdue(deadline) {
                    return Ok(Vec::new());
                }
                let mut root = self.start_reported(game);
                root.work(Goal::WinWithin(SHORT_WIN_PLIES), deadline, THOROUGH)?;
                Ok(as_move_verdicts(&root.move_findings()?))
            })?;
        }
        let mut before_last_move = game.clone();
        if before_last_move.undo().is_some() {
            from_the_end(before_last_move, &mut plies, deadline, |game, deadline| {
                match self.is_overdue(deadline) {
                    true => Ok(at_sight::move_verdicts(game)),
                    false => self.settle_moves(self.start_reported(game), deadline),
                }
            })?;
        }
        link(&mut plies, game.moves())?;
        plies.pop();
        Ok(plies)
    }
}

/// Shares the time among the game's position and all before it, and adds what `search` finds to
/// `plies`. It starts at the end, where proofs are short and serve the earlier plies.
fn from_the_end(
    mut game: Game,
    plies: &mut [Vec<MoveVerdict>],
    deadline: Deadline,
    search: impl Fn(&Game, Deadline) -> Result<Vec<MoveVerdict>>,
) -> Result<()> {
    loop {
        let played = game.moves().len();
        let found = search(&game, deadline.share(played + 1))?;
        let earlier = std::mem::replace(&mut plies[played], found);
        narrow(&mut plies[played], |cell| bounds_of(cell, &earlier))?;
        if game.undo().is_none() {
            return Ok(());
        }
    }
}

/// A played move is worth what the position after it is, and no move there is better than that.
fn link(plies: &mut [Vec<MoveVerdict>], played: &[Cell]) -> Result<()> {
    for (ply, &cell) in played.iter().enumerate().rev() {
        let after = Bounds::of_best(plies[ply + 1].iter().map(|legal| legal.bounds));
        narrow(&mut plies[ply], |legal| after.filter(|_| legal == cell).map(Bounds::before))?;
    }
    for (ply, &cell) in played.iter().enumerate() {
        let any_reply = bounds_of(cell, &plies[ply]).map(|bounds| bounds.after().of_any_move());
        narrow(&mut plies[ply + 1], |_| any_reply)?;
    }
    Ok(())
}

/// Adds what else is proved of the moves, and keeps them best first.
fn narrow(moves: &mut [MoveVerdict], proved: impl Fn(Cell) -> Option<Bounds>) -> Result<()> {
    for legal in moves.iter_mut() {
        if let Some(more) = proved(legal.cell) {
            let bounds = legal.bounds.narrowed_by(more)?;
            let estimate = legal.estimate.filter(|_| bounds.verdict() == Verdict::Unknown);
            *legal = MoveVerdict::new(legal.cell, bounds, estimate);
        }
    }
    MoveVerdict::sort(moves);
    Ok(())
}

fn bounds_of(cell: Cell, moves: &[MoveVerdict]) -> Option<Bounds> {
    moves.iter().find(|legal| legal.cell == cell).map(|legal| legal.bounds)
}
