//! The value of a position and of each move.

use std::time::Duration;

use super::game::{GameRequest, Games};
use super::session::Session;
use crate::analysis::{self, Assessment, DistanceEffort, ReviewedMove};
use crate::control::Control;
use crate::game::{Bounds, Game, Position, Verdict};
use crate::notation::{CellNames, Note, Numbering};
use crate::planner::{Adviser, Certainty, Engine, Question};
use crate::platform::clock::Deadline;
use crate::problem::{Cause, Problem, Result};

/// Asks what a position and each of its moves are worth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnalyzeRequest {
    /// The game.
    pub game: GameRequest,
    /// Whether to grade each move played.
    pub review: bool,
    /// Whether a search puts the position's exact distance before its other moves. If not, the
    /// distance gets a part of the time limit, and all that the moves leave.
    pub shortest: bool,
    /// How long a search may take for the whole request. It never bounds a solve.
    pub time_limit: Option<Duration>,
}

impl AnalyzeRequest {
    /// A request without a review, for which a search may take 10 seconds.
    pub fn new(game: GameRequest) -> Self {
        Self { game, review: false, shortest: false, time_limit: Some(Duration::from_secs(10)) }
    }
}

/// What is known of a game, or of each order of a grid.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct AnalyzeResponse {
    /// The game. For a grid, it is that of the first order.
    pub game: Game,
    /// The position and its moves. It is `None` for a grid whose marks can have several orders.
    pub assessment: Option<Assessment>,
    /// Each order of a grid. It is empty for moves and queues.
    pub orders: Vec<OrderVerdict>,
    /// The grade of each move played, if that was asked for.
    pub review: Option<Vec<ReviewedMove>>,
    /// The engines that ran.
    pub engines: Vec<Engine>,
    /// How the cells are numbered in the JSON.
    pub numbering: Numbering,
    /// How the text of the game was read, where it could be read in more than one way.
    pub notes: Vec<Note>,
}

/// One way to give ages to the marks of a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrderVerdict {
    /// The marks with these ages.
    pub position: Position,
    /// What is known of it.
    pub verdict: Verdict,
    /// All that is proved of it, of which `verdict` is a part.
    pub bounds: Bounds,
}

impl OrderVerdict {
    fn new(position: Position, bounds: Bounds) -> Self {
        Self { position, verdict: bounds.verdict(), bounds }
    }
}

impl Session {
    /// Values a position and each of its moves, or each order of a grid.
    pub fn analyze(
        &self,
        request: &AnalyzeRequest,
        control: &dyn Control,
    ) -> Result<AnalyzeResponse> {
        let deadline = Deadline::after(request.time_limit);
        let games = request.game.games(self.rules())?;
        if games.is_ambiguous() && request.review {
            return Err(Problem::new(Cause::ReviewOfGrid));
        }
        let question = Question {
            game: (!games.is_ambiguous()).then_some(&games.first),
            takes_glance: !request.review,
            distance_effort: match request.shortest {
                true => DistanceEffort::Full,
                false => DistanceEffort::SpareTime,
            },
            ..Question::new(deadline, AnalyzeResponse::certainty)
        };
        self.planner.ask(question, control, |adviser @ &Adviser { deadline, .. }| {
            let (oracle, engines) = (adviser.oracle(), vec![adviser.engine()]);
            if games.is_ambiguous() {
                let bounds = |game: &Game, deadline| oracle.bounds(game, deadline);
                return AnalyzeResponse::of_grid(&games, engines, deadline, bounds);
            }
            let jobs = 1 + usize::from(request.review);
            let assessment = oracle.assess(&games.first, deadline.share(jobs))?;
            let review = request.review.then(|| analysis::review(oracle, &games.first, deadline));
            let response = AnalyzeResponse::of_game(&games, assessment, engines);
            Ok(AnalyzeResponse { review: review.transpose()?, ..response })
        })
    }

    /// Grades each move played, and spends no time on the position that they led to.
    pub fn review(
        &self,
        request: &AnalyzeRequest,
        control: &dyn Control,
    ) -> Result<Vec<ReviewedMove>> {
        let deadline = Deadline::after(request.time_limit);
        let game = request.game.game(self.rules())?;
        let question = Question {
            distance_effort: DistanceEffort::SpareTime,
            ..Question::new(deadline, |moves: &Vec<_>| certainty_of_review(moves))
        };
        self.planner.ask(question, control, |it| analysis::review(it.oracle(), &game, it.deadline))
    }
}

fn certainty_of_review(moves: &[ReviewedMove]) -> Certainty {
    let verdicts = |played: &ReviewedMove| match played.grade {
        Some(_) => [played.verdict, played.best_verdict],
        None => [Verdict::Unknown; 2],
    };
    Certainty::of(moves.iter().flat_map(verdicts))
}

impl AnalyzeResponse {
    /// How a text about this position should name the cells.
    pub fn cell_names(&self) -> CellNames {
        CellNames::new(self.game.rules(), self.numbering, &self.notes)
    }

    /// What is known of the position, or of each order of the grid.
    pub fn verdicts(&self) -> Vec<Verdict> {
        match &self.assessment {
            Some(assessment) => vec![assessment.verdict],
            None => self.orders.iter().map(|order| order.verdict).collect(),
        }
    }

    pub(super) fn certainty(&self) -> Certainty {
        let position = self.assessment.as_ref().map(Certainty::of_assessment);
        let review = certainty_of_review(self.review.as_deref().unwrap_or_default());
        position.unwrap_or_else(|| Certainty::of(self.verdicts())).min(review)
    }

    pub(super) fn of_game(games: &Games, assessment: Assessment, engines: Vec<Engine>) -> Self {
        let as_order = |&position| OrderVerdict::new(position, assessment.bounds);
        let orders = games.orders.iter().map(as_order).collect();
        Self { assessment: Some(assessment), ..Self::of_orders(games, orders, engines) }
    }

    /// The orders share the time, and what a quick one leaves goes to the rest.
    pub(super) fn of_grid(
        games: &Games,
        engines: Vec<Engine>,
        deadline: Deadline,
        bounds: impl Fn(&Game, Deadline) -> Result<Bounds>,
    ) -> Result<Self> {
        let mut orders = Vec::with_capacity(games.orders.len());
        for &position in &games.orders {
            let deadline = deadline.share(games.orders.len() - orders.len());
            let game = Game::starting_at(games.first.rules(), games.first.limits(), position);
            orders.push(OrderVerdict::new(position, bounds(&game, deadline)?));
        }
        Ok(Self::of_orders(games, orders, engines))
    }

    fn of_orders(games: &Games, orders: Vec<OrderVerdict>, engines: Vec<Engine>) -> Self {
        let (game, numbering, notes) = (games.first.clone(), games.numbering, games.notes.clone());
        Self { game, assessment: None, orders, review: None, engines, numbering, notes }
    }
}
