//! The proof search as an oracle: how long it spends on each part of an answer.

use std::time::Duration;

use super::at_sight;
use super::choice::pick_by_seed;
use super::oracle::{Assessment, Choice, MoveVerdict, Oracle};
use crate::control::{Control, wants_answer_now};
use crate::game::{Bounds, Game, Outcome, Rules, Verdict};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::search::{Goal, MoveFinding, OtherWork, ProofSearch, RootSearch, best_moves};

/// No limit on visits.
pub(super) const THOROUGH: u64 = u64::MAX;
/// A visit takes a few microseconds, so this many are not noticed.
const GLANCE_VISITS: u64 = 3_000;
/// What `prove` spends on the distance and on the other moves, when the position itself was quick.
const SPARE_VISITS: u64 = 1_000;
/// This many take a few tenths of a second.
pub(super) const MODEST_VISITS: u64 = 60_000;
/// How long past the deadline the main line may take, if the table has lost some of the proof.
const GRACE: Duration = Duration::from_millis(200);
/// A game with no more positions than this, after symmetry, can often be settled move by move.
const MIDDLING_POSITIONS: u64 = 20_000_000;
/// The same goes for so many empty cells, where nothing vanishes.
const MIDDLING_EMPTY_CELLS: usize = 16;
const MIDDLING_VISITS: u64 = 1_000_000;

/// How much the exact distance of the position's win or loss is worth.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DistanceEffort {
    /// Only work that costs little beside the outcome.
    Slight,
    /// A part of the time limit, and all that the rest of the answer leaves of it.
    SpareTime,
    /// Any time, before the other moves.
    Full,
}

#[derive(Clone, Copy)]
pub(crate) struct SearchOracle<'a> {
    pub search: &'a ProofSearch,
    /// Whether the game is small enough that every move and distance is cheap.
    pub is_small: bool,
    pub distance_effort: DistanceEffort,
    pub control: &'a dyn Control,
    /// See [`RootSearch::between_rounds`].
    pub between_rounds: OtherWork<'a>,
}

impl<'a> SearchOracle<'a> {
    pub fn new(search: &'a ProofSearch, rules: &Rules, control: &'a dyn Control) -> Self {
        control.begin("searching", 0);
        let (is_small, distance_effort) = (rules.is_small(), DistanceEffort::Slight);
        Self { search, is_small, distance_effort, control, between_rounds: None }
    }

    /// Settles the position, and counts the visits. The moves are all settled too with `all` and on
    /// a small game, and otherwise as far as that costs little beside the position itself.
    pub fn prove(&self, game: &Game, all: bool, deadline: Deadline) -> Result<(Assessment, u64)> {
        if let Some(assessment) = self.assess_ended(game, deadline)? {
            return Ok((assessment, 0));
        }
        let mut root = self.start_reported(game);
        let is_shortest = self.distance_effort == DistanceEffort::Full;
        if is_shortest || !(all || self.is_small) {
            // If the position stays unknown, its moves get a look at the end, to rank them.
            root.work(Goal::Position, deadline.all_but_share(16), THOROUGH)?;
            root.work(Goal::BestMove, deadline, SPARE_VISITS.max(root.visits() / 16))?;
        }
        let spare_visits = SPARE_VISITS.max(root.visits() / 32);
        if is_shortest {
            self.shorten(&mut root, deadline)?;
        }
        if all || self.is_small {
            root.work(Goal::EveryMove, deadline, THOROUGH)?;
            root.work(Goal::EveryDistance, deadline, self.visits_unless_small(MODEST_VISITS))?;
        } else {
            let is_middling = game.rules().folded_positions() <= MIDDLING_POSITIONS
                || game.rules().marks_only_accumulate()
                    && game.legal_moves().len() <= MIDDLING_EMPTY_CELLS;
            root.work(Goal::Distance, deadline, spare_visits)?;
            let visits_for_moves = if is_middling { MIDDLING_VISITS } else { spare_visits };
            root.work(Goal::EveryMove, deadline, visits_for_moves)?;
        }
        Ok((self.assessment(&mut root, game, deadline)?, root.visits()))
    }

    pub(super) fn start<'g>(&'g self, game: &'g Game) -> RootSearch<'g> {
        let mut root = RootSearch::new(self.search, game, self.control);
        root.between_rounds = self.between_rounds;
        root.wants_safety = self.distance_effort != DistanceEffort::Slight && !self.is_small;
        root
    }

    /// Starts the search of a game that the user asked about, and not only a step on the way.
    pub(super) fn start_reported<'g>(&'g self, game: &'g Game) -> RootSearch<'g> {
        let mut root = self.start(game);
        root.is_reported = true;
        root
    }

    /// Whether no further search may start.
    pub(super) fn is_overdue(&self, deadline: Deadline) -> bool {
        deadline.is_overdue() || wants_answer_now(self.control)
    }

    /// Whether distances may have the time that is left. With no time limit they may not, as an
    /// exact distance can take longer than anyone would wait.
    pub(super) fn has_spare_time(&self, deadline: Deadline) -> bool {
        self.distance_effort != DistanceEffort::Slight && deadline.time_left() != Duration::MAX
    }

    /// Narrows the position's distance, for as long as the effort allows.
    fn shorten(&self, root: &mut RootSearch, deadline: Deadline) -> Result<()> {
        let most_visits = match self.distance_effort {
            DistanceEffort::Full => THOROUGH,
            _ if self.has_spare_time(deadline) => THOROUGH,
            _ => self.visits_unless_small(MODEST_VISITS),
        };
        root.work(Goal::Distance, deadline, most_visits)
    }

    /// Settles every move, and finds the distances that come cheap.
    pub(super) fn settle_moves(
        &self,
        root: &mut RootSearch,
        deadline: Deadline,
    ) -> Result<Vec<MoveVerdict>> {
        // Distances come cheapest while the outcomes are fresh, and must not wait for a hopeless move.
        for (most_visits, distance_visits) in
            [(MODEST_VISITS, GLANCE_VISITS), (THOROUGH, MODEST_VISITS)]
        {
            root.work(Goal::EveryMove, deadline, most_visits)?;
            root.work(Goal::EveryDistance, deadline, self.visits_unless_small(distance_visits))?;
        }
        Ok(as_move_verdicts(&root.move_findings()?))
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
            bounds: ending.value().into(),
            without_history: self.settle(&game.without_history(), deadline, visits)?.verdict(),
            moves: Vec::new(),
            recommended: None,
            main_line: Vec::new(),
        }))
    }

    fn settle(&self, game: &Game, deadline: Deadline, most_visits: u64) -> Result<Bounds> {
        if game.ending().is_some() || self.is_overdue(deadline) {
            return Ok(at_sight::bounds(game));
        }
        let mut root = self.start(game);
        root.work(Goal::Position, deadline, most_visits)?;
        match most_visits {
            THOROUGH => self.shorten(&mut root, deadline)?,
            _ => root.work(Goal::Distance, deadline, most_visits)?,
        }
        root.bounds()
    }

    fn assessment(
        &self,
        root: &mut RootSearch,
        game: &Game,
        deadline: Deadline,
    ) -> Result<Assessment> {
        let (moves, bounds) = (root.move_findings()?, root.bounds()?);
        let verdict = bounds.verdict();
        let choice = choose(&moves, |best| best.first().copied());
        let main_line = match verdict {
            Verdict::Unknown => Vec::new(),
            _ => root.main_line(choice.cell, choice.verdict, deadline.extended(GRACE)),
        };
        let mut assessment = Assessment {
            verdict,
            bounds,
            without_history: verdict,
            moves: as_move_verdicts(&moves),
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
        assessment.without_history = root.bounds()?.verdict();
        for MoveFinding { cell, bounds, .. } in root.move_findings()? {
            if let Some(legal) = assessment.moves.iter_mut().find(|legal| legal.cell == cell) {
                legal.without_history = bounds.verdict();
            }
        }
        Ok(())
    }
}

impl Oracle for SearchOracle<'_> {
    fn bounds(&self, game: &Game, deadline: Deadline) -> Result<Bounds> {
        self.settle(game, deadline, THOROUGH)
    }

    fn move_verdicts(&self, game: &Game, deadline: Deadline) -> Result<Vec<MoveVerdict>> {
        if game.ending().is_some() || self.is_overdue(deadline) {
            return Ok(at_sight::move_verdicts(game));
        }
        self.settle_moves(&mut self.start(game), deadline)
    }

    fn assess(&self, game: &Game, deadline: Deadline) -> Result<Assessment> {
        if let Some(assessment) = self.assess_ended(game, deadline)? {
            return Ok(assessment);
        }
        let mut root = self.start_reported(game);
        // The position comes first, and its distance must not wait for a move that takes all the time.
        root.work(Goal::Position, deadline.share(2), THOROUGH)?;
        root.work(Goal::BestMove, deadline.all_but_share(8), THOROUGH)?;
        let is_shortest = self.distance_effort == DistanceEffort::Full;
        self.shorten(&mut root, deadline.all_but_share(if is_shortest { 16 } else { 2 }))?;
        root.work(Goal::EveryMove, deadline.all_but_share(8), THOROUGH)?;
        root.work(Goal::EveryDistance, deadline, self.visits_unless_small(MODEST_VISITS))?;
        self.shorten(&mut root, deadline)?;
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
        let outcome = root.bounds()?.verdict().outcome();
        // One winning or drawing move is enough, but the longest defence takes a look at them all.
        if variety.is_some() || outcome == Some(Outcome::Loss) {
            for goal in [Goal::EveryMove, Goal::EveryDistance] {
                root.work(goal, deadline, self.visits_unless_small(4 * GLANCE_VISITS))?;
            }
        }
        if outcome == Some(Outcome::Win) && self.distance_effort != DistanceEffort::Slight {
            self.shorten(&mut root, deadline)?;
        }
        Ok(Some(choose(&root.move_findings()?, |best| match variety {
            Some(seed) => pick_by_seed(best, game, seed),
            None => best.first().copied(),
        })))
    }

    fn alternatives(&self, game: &Game, deadline: Deadline) -> Result<Vec<Vec<MoveVerdict>>> {
        self.search_each_ply(game, deadline)
    }
}

/// `moves` is best first, and `pick` takes one of those that are equally good.
fn choose(moves: &[MoveFinding], pick: impl Fn(Vec<MoveFinding>) -> Option<MoveFinding>) -> Choice {
    let chosen = pick(best_moves(moves)).expect("a game that goes on has a move");
    let mut others = moves.iter().filter(|other| other.cell != chosen.cell);
    let outcome = chosen.bounds.verdict().outcome().unwrap_or(Outcome::Loss);
    let is_proven = others.all(|other| other.bounds.best.outcome() <= outcome);
    Choice::new(as_move_verdict(&chosen), is_proven)
}

fn as_move_verdict(found: &MoveFinding) -> MoveVerdict {
    MoveVerdict::new(found.cell, found.bounds, found.estimate)
}

pub(super) fn as_move_verdicts(moves: &[MoveFinding]) -> Vec<MoveVerdict> {
    moves.iter().map(as_move_verdict).collect()
}
