//! The value of a position and of each move.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::fields::{VerdictFields, limits_fields, numbers, object, rules_fields};
use super::game::{GameRequest, Games};
use super::session::{Engine, Session};
use crate::analysis::{self, Assessment, Grade, MoveVerdict, ReviewedMove};
use crate::control::Control;
use crate::game::{Ending, Game, Outcome, Position, Side, Verdict};
use crate::notation::{Note, Numbering};
use crate::platform::clock::{Deadline, Instant};
use crate::problem::{Cause, Problem, Result};

/// Asks what a position and each of its moves are worth.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnalyzeRequest {
    /// The game.
    pub game: GameRequest,
    /// Whether to grade each move played.
    pub review: bool,
    /// How long a search may take for the whole request. It never bounds a solve.
    pub time_limit: Option<Duration>,
}

impl AnalyzeRequest {
    /// A request without a review, for which a search may take 10 seconds.
    pub fn new(game: GameRequest) -> Self {
        Self { game, review: false, time_limit: Some(Duration::from_secs(10)) }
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
        let before_solve = Instant::now();
        let (oracle, engine) = self.oracle(control)?;
        let deadline = deadline.extended(before_solve.elapsed());
        if games.is_ambiguous() {
            let verdict = |game: &Game, deadline| oracle.verdict(game, deadline);
            return AnalyzeResponse::of_grid(games, vec![engine], deadline, verdict);
        }
        let jobs = 1 + usize::from(request.review);
        let assessment = oracle.assess(&games.first, deadline.share(jobs))?;
        let review = request.review.then(|| analysis::review(&*oracle, &games.first, deadline));
        let response = AnalyzeResponse::of_game(games, assessment, vec![engine]);
        Ok(AnalyzeResponse { review: review.transpose()?, ..response })
    }

    /// Grades each move played, and spends no time on the position that they led to.
    pub fn review(
        &self,
        request: &AnalyzeRequest,
        control: &dyn Control,
    ) -> Result<Vec<ReviewedMove>> {
        let game = request.game.game(self.rules())?;
        let (oracle, _) = self.oracle(control)?;
        analysis::review(&*oracle, &game, Deadline::after(request.time_limit))
    }
}

impl AnalyzeResponse {
    /// What is known of the position, or of each order of the grid.
    pub fn verdicts(&self) -> Vec<Verdict> {
        match &self.assessment {
            Some(assessment) => vec![assessment.verdict],
            None => self.orders.iter().map(|order| order.verdict).collect(),
        }
    }

    pub(super) fn of_game(games: Games, assessment: Assessment, engines: Vec<Engine>) -> Self {
        let as_order = |position| OrderVerdict { position, verdict: assessment.verdict };
        Self {
            game: games.first,
            orders: games.orders.into_iter().map(as_order).collect(),
            assessment: Some(assessment),
            review: None,
            engines,
            numbering: games.numbering,
            notes: games.notes,
        }
    }

    /// The orders share the time, and what a quick one leaves goes to the rest.
    pub(super) fn of_grid(
        games: Games,
        engines: Vec<Engine>,
        deadline: Deadline,
        verdict: impl Fn(&Game, Deadline) -> Result<Verdict>,
    ) -> Result<Self> {
        let mut orders = Vec::with_capacity(games.orders.len());
        for &position in &games.orders {
            let deadline = deadline.share(games.orders.len() - orders.len());
            let game = Game::starting_at(games.first.rules(), games.first.limits(), position);
            let verdict = verdict(&game, deadline)?;
            orders.push(OrderVerdict { position, verdict });
        }
        let Games { first: game, numbering, notes, .. } = games;
        Ok(Self { game, assessment: None, orders, review: None, engines, numbering, notes })
    }

    fn move_fields(&self, legal: MoveVerdict) -> impl Serialize {
        object! {
            cell: self.numbering.number(legal.cell),
            #[serde(flatten)]
            verdict: VerdictFields::from(legal.verdict),
        }
    }

    fn review_fields(&self, played: &ReviewedMove) -> impl Serialize {
        object! {
            ply: played.ply,
            cell: self.numbering.number(played.cell),
            grade: played.grade.map(Grade::name),
            best: numbers(&played.best, self.numbering),
            side: played.side.name(),
            value: VerdictFields::from(played.verdict),
            best_value: VerdictFields::from(played.best_verdict),
            decisive: played.is_decisive,
        }
    }

    fn order_fields(&self, order: OrderVerdict) -> impl Serialize {
        object! {
            x: numbers(&order.position.queue(Side::X), self.numbering),
            o: numbers(&order.position.queue(Side::O), self.numbering),
            #[serde(flatten)]
            verdict: VerdictFields::from(order.verdict),
        }
    }
}

impl Serialize for AnalyzeResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { game, numbering, .. } = self;
        let assessment = self.assessment.as_ref();
        let queue = |side| assessment.map(|_| numbers(&game.queue(side), *numbering));
        let turn = game.position().turn();
        let (outcome, verdict) = shared_by_all(&self.verdicts());
        let recommended = assessment.and_then(|assessment| assessment.recommended);
        let moves = assessment.map_or(&[][..], |assessment| &assessment.moves);
        let main_line = assessment.map_or(&[][..], |assessment| &assessment.main_line);
        let review = self.review.as_ref();
        let review =
            review.map(|moves| Vec::from_iter(moves.iter().map(|m| self.review_fields(m))));
        let orders = Vec::from_iter(self.orders.iter().map(|order| self.order_fields(*order)));
        let fields = object! {
            x: queue(Side::X),
            o: queue(Side::O),
            turn: turn.name(),
            #[serde(flatten)]
            verdict: verdict,
            winner: outcome.and_then(|outcome| outcome.winner(turn)).map(Side::name),
            ended_by: game.ending().map(Ending::name),
            moves: Vec::from_iter(moves.iter().map(|legal| self.move_fields(*legal))),
            recommended: recommended.map(|choice| numbering.number(choice.cell)),
            proven: recommended.is_some_and(|choice| choice.is_proven),
            main_line: numbers(main_line, *numbering),
            #[serde(flatten)]
            limits: limits_fields(game.limits()),
            history_changed: assessment.is_some_and(Assessment::history_changed),
            rules: rules_fields(game.rules()),
            engines: &self.engines,
            #[serde(flatten)]
            if_asked: review.map(|moves| object! { review: moves }),
            #[serde(flatten)]
            if_grid: (!orders.is_empty()).then(|| object! { orders: orders }),
            #[serde(flatten)]
            if_any: (!self.notes.is_empty()).then(|| object! { notes: &self.notes }),
        };
        fields.serialize(serializer)
    }
}

/// The outcome and the fields that hold for every one of the verdicts, of which there is at least one.
fn shared_by_all(verdicts: &[Verdict]) -> (Option<Outcome>, VerdictFields) {
    let mut known = verdicts.iter().filter_map(|verdict| verdict.outcome());
    let outcome = known.next();
    if known.any(|other| Some(other) != outcome) {
        return (None, VerdictFields::default());
    }
    if verdicts.contains(&Verdict::Unknown) {
        return (None, Verdict::Unknown.into());
    }
    if verdicts.iter().all(|&verdict| verdict == verdicts[0]) {
        return (outcome, verdicts[0].into());
    }
    let has_bound = verdicts.iter().any(|verdict| verdict.at_most().is_some());
    let longest = verdicts.iter().filter_map(|verdict| verdict.longest()).max();
    let at_most = longest.filter(|_| has_bound);
    (outcome, VerdictFields { result: outcome.map(Outcome::name), plies: None, at_most })
}
