//! The proof search as an oracle: how long it spends on each part of an answer.

use std::time::Duration;

use super::at_sight;
use super::choice::pick_by_seed;
use super::oracle::{Assessment, Choice, MoveVerdict, Oracle};
use crate::control::Control;
use crate::game::{Cell, Game, Outcome, Rules, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::search::{Goal, OtherWork, ProofSearch, RootSearch};

/// No limit on visits.
const THOROUGH: u64 = u64::MAX;
/// A visit takes a few microseconds, so this many are not noticed.
const GLANCE_VISITS: u64 = 3_000;
/// What `prove` spends on the distance and on the other moves, when the position itself was quick.
const SPARE_VISITS: u64 = 1_000;
/// This many take a few tenths of a second.
const MODEST_VISITS: u64 = 60_000;
/// How long past the deadline the main line may take, if the table has lost some of the proof.
const GRACE: Duration = Duration::from_millis(200);
/// A game with no more positions than this, after symmetry, can often be settled move by move.
const MIDDLING_POSITIONS: u64 = 20_000_000;
/// The same goes for so many empty cells, where nothing vanishes.
const MIDDLING_EMPTY_CELLS: usize = 16;
const MIDDLING_VISITS: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub(crate) struct SearchOracle<'a> {
    pub search: &'a ProofSearch,
    /// Whether the game is small enough that every move and distance is cheap.
    pub is_small: bool,
    pub control: &'a dyn Control,
    /// See [`RootSearch::between_rounds`].
    pub between_rounds: OtherWork<'a>,
}

impl<'a> SearchOracle<'a> {
    pub fn new(search: &'a ProofSearch, rules: &Rules, control: &'a dyn Control) -> Self {
        control.begin("searching", 0);
        Self { search, is_small: rules.is_small(), control, between_rounds: None }
    }

    /// Settles the position, and counts the visits. The moves are all settled too with `all` and on
    /// a small game, and otherwise as far as that costs little beside the position itself.
    pub fn prove(&self, game: &Game, all: bool, deadline: Deadline) -> Result<(Assessment, u64)> {
        if let Some(assessment) = self.assess_ended(game, deadline)? {
            return Ok((assessment, 0));
        }
        let mut root = self.start(game);
        if all || self.is_small {
            root.work(Goal::EveryMove, deadline, THOROUGH)?;
            root.work(Goal::EveryDistance, deadline, self.visits_unless_small(MODEST_VISITS))?;
        } else {
            root.work(Goal::Position, deadline, THOROUGH)?;
            let spare_visits = SPARE_VISITS.max(root.visits() / 32);
            let is_middling = game.rules().folded_positions() <= MIDDLING_POSITIONS
                || game.rules().marks_only_accumulate()
                    && game.legal_moves().len() <= MIDDLING_EMPTY_CELLS;
            root.work(Goal::Distance, deadline, spare_visits)?;
            let visits_for_moves = if is_middling { MIDDLING_VISITS } else { spare_visits };
            root.work(Goal::EveryMove, deadline, visits_for_moves)?;
        }
        Ok((self.assessment(&mut root, game, deadline)?, root.visits()))
    }

    fn start<'g>(&'g self, game: &'g Game) -> RootSearch<'g> {
        let mut root = RootSearch::new(self.search, game, self.control);
        root.between_rounds = self.between_rounds;
        root
    }

    /// On a small game every distance is cheap.
    fn visits_unless_small(&self, visits: u64) -> u64 {
        if self.is_small { THOROUGH } else { visits }
    }

    fn assess_ended(&self, game: &Game, deadline: Deadline) -> Result<Option<Assessment>> {
        let Some(ending) = game.ending() else { return Ok(None) };
        let visits = self.visits_unless_small(GLANCE_VISITS);
        Ok(Some(Assessment {
            verdict: ending.value().into(),
            without_history: self.settle(&game.without_history(), deadline, visits)?,
            moves: Vec::new(),
            recommended: None,
            main_line: Vec::new(),
        }))
    }

    fn settle(&self, game: &Game, deadline: Deadline, most_visits: u64) -> Result<Verdict> {
        if game.ending().is_some() || deadline.is_overdue() {
            return Ok(at_sight::verdict(game));
        }
        let mut root = self.start(game);
        root.work(Goal::Position, deadline, most_visits)?;
        let visits_for_distance = self.visits_unless_small(MODEST_VISITS).min(most_visits);
        root.work(Goal::Distance, deadline, visits_for_distance)?;
        Ok(root.verdict())
    }

    fn assessment(
        &self,
        root: &mut RootSearch,
        game: &Game,
        deadline: Deadline,
    ) -> Result<Assessment> {
        let verdicts = root.move_verdicts();
        let verdict = root.verdict();
        let choice = choose(root, &verdicts, |cells| cells.first().copied());
        let main_line = match verdict {
            Verdict::Unknown => Vec::new(),
            _ => root.main_line(choice.cell, choice.verdict, deadline.extended(GRACE)),
        };
        let mut assessment = Assessment {
            verdict,
            without_history: verdict,
            moves: as_move_verdicts(&verdicts),
            recommended: Some(choice),
            main_line,
        };
        if game.history_may_matter() {
            self.compare_without_history(game, &mut assessment, deadline)?;
        }
        Ok(assessment)
    }

    /// Most of this has been worked out along the way, so it gets little time of its own.
    fn compare_without_history(
        &self,
        game: &Game,
        assessment: &mut Assessment,
        deadline: Deadline,
    ) -> Result<()> {
        let plain = game.without_history();
        let mut root = self.start(&plain);
        for goal in [Goal::EveryMove, Goal::EveryDistance] {
            root.work(goal, deadline, self.visits_unless_small(GLANCE_VISITS))?;
        }
        assessment.without_history = root.verdict();
        for (cell, verdict) in root.move_verdicts() {
            if let Some(legal) = assessment.moves.iter_mut().find(|legal| legal.cell == cell) {
                legal.without_history = verdict;
            }
        }
        Ok(())
    }
}

impl Oracle for SearchOracle<'_> {
    fn verdict(&self, game: &Game, deadline: Deadline) -> Result<Verdict> {
        self.settle(game, deadline, THOROUGH)
    }

    fn move_verdicts(&self, game: &Game, deadline: Deadline) -> Result<Vec<MoveVerdict>> {
        if game.ending().is_some() || deadline.is_overdue() {
            return Ok(at_sight::move_verdicts(game));
        }
        let mut root = self.start(game);
        // Distances come cheapest while the outcomes are fresh, and must not wait for a hopeless move.
        for (most_visits, distance_visits) in
            [(MODEST_VISITS, GLANCE_VISITS), (THOROUGH, MODEST_VISITS)]
        {
            root.work(Goal::EveryMove, deadline, most_visits)?;
            root.work(Goal::EveryDistance, deadline, self.visits_unless_small(distance_visits))?;
        }
        Ok(as_move_verdicts(&root.move_verdicts()))
    }

    fn assess(&self, game: &Game, deadline: Deadline) -> Result<Assessment> {
        if let Some(assessment) = self.assess_ended(game, deadline)? {
            return Ok(assessment);
        }
        let mut root = self.start(game);
        // The position comes first, and its distance must not wait for a move that takes all the time.
        root.work(Goal::Position, deadline.share(2), THOROUGH)?;
        root.work(Goal::Distance, deadline.share(4), self.visits_unless_small(MODEST_VISITS))?;
        root.work(Goal::EveryMove, deadline.all_but_share(8), THOROUGH)?;
        root.work(Goal::EveryDistance, deadline, self.visits_unless_small(MODEST_VISITS))?;
        self.assessment(&mut root, game, deadline)
    }

    fn best_move(
        &self,
        game: &Game,
        variety: Option<u64>,
        deadline: Deadline,
    ) -> Result<Option<Choice>> {
        if game.ending().is_some() {
            return Ok(None);
        }
        let mut root = self.start(game);
        root.work(Goal::Position, deadline.share(2), THOROUGH)?;
        root.work(Goal::BestMove, deadline, THOROUGH)?;
        root.work(Goal::Distance, deadline, self.visits_unless_small(4 * GLANCE_VISITS))?;
        // One winning or drawing move is enough, but the longest defence takes a look at them all.
        if variety.is_some() || root.verdict().outcome() == Some(Outcome::Loss) {
            for goal in [Goal::EveryMove, Goal::EveryDistance] {
                root.work(goal, deadline, self.visits_unless_small(4 * GLANCE_VISITS))?;
            }
        }
        let verdicts = root.move_verdicts();
        Ok(Some(choose(&root, &verdicts, |cells| match variety {
            Some(seed) => pick_by_seed(cells, game, seed),
            None => cells.first().copied(),
        })))
    }

    /// The game is reviewed from its end, where proofs are short and serve the earlier plies.
    fn alternatives(&self, game: &Game, deadline: Deadline) -> Result<Vec<Vec<MoveVerdict>>> {
        let mut earlier = game.clone();
        let mut alternatives = Vec::with_capacity(game.moves().len());
        while earlier.undo().is_some() {
            alternatives
                .push(self.move_verdicts(&earlier, deadline.share(earlier.moves().len() + 1))?);
        }
        alternatives.reverse();
        Ok(alternatives)
    }
}

/// `verdicts` is best first, and `pick` takes one of the moves that are equally good.
fn choose(
    root: &RootSearch,
    verdicts: &[(Cell, Verdict)],
    pick: impl Fn(Vec<Cell>) -> Option<Cell>,
) -> Choice {
    let verdict = verdicts[0].1;
    Choice {
        cell: pick(root.best_moves(verdicts)).expect("a game that goes on has a move"),
        verdict,
        is_proven: verdict != Verdict::Unknown && verdict.outcome() == root.verdict().outcome(),
    }
}

fn as_move_verdicts(verdicts: &[(Cell, Verdict)]) -> Vec<MoveVerdict> {
    let as_move = |&(cell, verdict)| MoveVerdict { cell, verdict, without_history: verdict };
    verdicts.iter().map(as_move).collect()
}
