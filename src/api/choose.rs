//! The computer's move.

use std::time::Duration;

use serde::{Serialize, Serializer};

use super::fields::{ValueFields, object};
use super::game::GameRequest;
use super::session::Session;
use crate::analysis::{
    Choice, DistanceEffort, Level, Oracle, Player, choose_among, choose_within, ladder,
};
use crate::control::Control;
use crate::game::Game;
use crate::notation::Numbering;
use crate::planner::{Certainty, Question};
use crate::platform::clock::Deadline;
use crate::problem::Result;
use crate::search::Workload;

/// In this much memory, the search values every move of a small game quickly.
const ROOMY_BYTES: u64 = 32 << 20;
/// That takes milliseconds on 3x3, and is not worth a longer wait than this on any game.
const PATIENCE: Duration = Duration::from_secs(2);

/// Asks for the computer's move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChooseRequest {
    /// The game.
    pub game: GameRequest,
    /// How well the computer plays.
    pub level: Level,
    /// Decides the random choices. The same seed and game give the same move.
    pub seed: u64,
    /// Whether the perfect player picks by the seed among equally good moves.
    pub vary: bool,
    /// How long a search may take, and what it has left goes to a shorter win. It never bounds a solve.
    pub time_limit: Option<Duration>,
}

impl ChooseRequest {
    /// A request for the perfect move, with a random seed, for which a search may take a second.
    pub fn new(game: GameRequest) -> Self {
        Self {
            game,
            level: Level::Perfect,
            seed: fastrand::u64(..),
            vary: false,
            time_limit: Some(Duration::from_secs(1)),
        }
    }
}

/// The computer's move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChooseResponse {
    /// The move, unless the game is over.
    pub choice: Option<Choice>,
    /// The level that chose it.
    pub level: Level,
    /// How the cells are numbered in the JSON.
    pub numbering: Numbering,
}

impl Session {
    /// Chooses a move. Only the perfect player ever makes the session solve a table.
    pub fn choose(&self, request: &ChooseRequest, control: &dyn Control) -> Result<ChooseResponse> {
        let game = request.game.game(self.rules())?;
        let choice = self.choose_in(&game, request, control)?;
        Ok(ChooseResponse { choice, level: request.level, numbering: request.game.setup.numbering })
    }

    /// Chooses as `request` says, but in `game`.
    pub(super) fn choose_in(
        &self,
        game: &Game,
        request: &ChooseRequest,
        control: &dyn Control,
    ) -> Result<Option<Choice>> {
        let seed = request.seed;
        match request.level.player() {
            Player::ShortSighted { horizon } => {
                self.choose_short_sighted(game, horizon, seed, control)
            }
            Player::Fallible(skill) => Ok(ladder::choose(game, skill, seed)),
            Player::Perfect => {
                let variety = request.vary.then_some(seed);
                let deadline = Deadline::after(request.time_limit);
                let question = Question {
                    distance_effort: DistanceEffort::SpareTime,
                    ..Question::new(deadline, Certainty::of_choice)
                };
                self.planner.ask(question, control, |adviser| {
                    adviser.oracle().best_move(game, variety, adviser.deadline)
                })
            }
        }
    }

    /// The seed picks from the moves in the order of their exact values wherever those come cheap,
    /// so that a seed plays the same game with a table and without one.
    fn choose_short_sighted(
        &self,
        game: &Game,
        horizon: u32,
        seed: u64,
        control: &dyn Control,
    ) -> Result<Option<Choice>> {
        let planner = &self.planner;
        let is_roomy = self.options().memory.is_none_or(|bytes| bytes >= ROOMY_BYTES);
        let moves = if self.has_table() && (self.had_table_at_start || self.rules().is_small()) {
            planner.look_up(control, |table| {
                planner.analyst(table, control).move_verdicts(game, Deadline::NEVER)
            })?
        } else if self.rules().is_small() && is_roomy {
            planner.with_search(Workload::ManyGames, control, |search| {
                search.move_verdicts(game, Deadline::after(Some(PATIENCE)))
            })?
        } else {
            Vec::new()
        };
        Ok(choose_among(&moves, game, horizon, seed).or_else(|| choose_within(game, horizon, seed)))
    }
}

impl Serialize for ChooseResponse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = object! {
            cell: self.choice.map(|choice| self.numbering.number(choice.cell)),
            level: self.level.to_string(),
            #[serde(flatten)]
            value: self.choice.map(|it| ValueFields::new(it.bounds, it.estimate)).unwrap_or_default(),
            proven: self.choice.is_some_and(|choice| choice.is_proven),
        };
        fields.serialize(serializer)
    }
}
