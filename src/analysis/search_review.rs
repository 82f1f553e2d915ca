//! Searches every ply of a game, and lets what is proved of one ply speak for its neighbours.

use super::at_sight;
use super::oracle::MoveVerdict;
use super::review::Grade;
use super::search_oracle::{MODEST_VISITS, SearchOracle, THOROUGH, as_move_verdicts};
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
        let played = game.moves();
        // The last entry is for the game's own position, which says what the last move was worth.
        let mut plies = vec![Vec::new(); played.len() + 1];
        if !self.is_small {
            let every_position = Vec::from_iter(0..plies.len());
            let look = |game: &Game, deadline| self.find_short_win(game, deadline);
            from_the_end(game, &every_position, &mut plies, deadline.share(2), look)?;
        }
        let every_move = Vec::from_iter(0..played.len());
        from_the_end(game, &every_move, &mut plies, deadline, |game, deadline| {
            match self.is_overdue(deadline) {
                true => Ok(at_sight::move_verdicts(game)),
                false => self.settle_moves(&mut self.start_reported(game), deadline),
            }
        })?;
        link(&mut plies, played)?;
        if self.has_spare_time(deadline) {
            let is_ungraded = |&ply: &usize| Grade::of(played[ply], &plies[ply]).is_none();
            let ungraded = Vec::from_iter(every_move.into_iter().filter(is_ungraded));
            let grade =
                |game: &Game, deadline| self.grade(game, played[game.moves().len()], deadline);
            from_the_end(game, &ungraded, &mut plies, deadline, grade)?;
            link(&mut plies, played)?;
        }
        plies.pop();
        Ok(plies)
    }

    /// Finds nothing if its time is already up.
    fn find_short_win(&self, game: &Game, deadline: Deadline) -> Result<Vec<MoveVerdict>> {
        if game.ending().is_some() || deadline.has_passed() || self.is_overdue(deadline) {
            return Ok(Vec::new());
        }
        let mut root = self.start_reported(game);
        root.work(Goal::WinWithin(SHORT_WIN_PLIES), deadline, THOROUGH)?;
        Ok(as_move_verdicts(&root.move_findings()?))
    }

    /// Works on the moves and their distances until `played` has a grade, or nothing is left to do.
    fn grade(&self, game: &Game, played: Cell, deadline: Deadline) -> Result<Vec<MoveVerdict>> {
        let mut moves = Vec::new();
        let mut search = None;
        let mut visits = MODEST_VISITS;
        while Grade::of(played, &moves).is_none()
            && !deadline.has_passed()
            && !self.is_overdue(deadline)
        {
            let root = search.get_or_insert_with(|| self.start_reported(game));
            let visits_before = root.visits();
            for goal in [Goal::EveryMove, Goal::EveryDistance] {
                root.work(goal, deadline, visits)?;
            }
            moves = as_move_verdicts(&root.move_findings()?);
            if root.visits() - visits_before < visits {
                break;
            }
            visits = visits.saturating_mul(2);
        }
        Ok(moves)
    }
}

/// Shares the time among the positions after the `chosen` numbers of moves, which ascend, and adds
/// what `search` finds to `plies`. It starts at the end, where proofs are short and serve the rest.
fn from_the_end(
    game: &Game,
    chosen: &[usize],
    plies: &mut [Vec<MoveVerdict>],
    deadline: Deadline,
    search: impl Fn(&Game, Deadline) -> Result<Vec<MoveVerdict>>,
) -> Result<()> {
    let mut game = game.clone();
    for (others_to_come, &ply) in chosen.iter().enumerate().rev() {
        while game.moves().len() > ply {
            game.undo();
        }
        let found = search(&game, deadline.share(others_to_come + 1))?;
        if !found.is_empty() {
            let earlier = std::mem::replace(&mut plies[ply], found);
            narrow(&mut plies[ply], |cell| bounds_of(cell, &earlier))?;
        }
    }
    Ok(())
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
